"""Divergent loops, switches, private stacks, irreducible flow and recursion."""

import math

import numpy as np
from numpy import float32 as f32
from numpy import int32 as i32
from numpy import uint32 as u32

from .case import Buffer, Case, Rng, blank, exact, seeded, words


def picture(scale: int, width: int, height: int) -> tuple[int, int]:
    """About `scale` times as many pixels, in much the same proportions."""
    across = math.isqrt(scale)
    return width * across, height * round(scale / across)


def mandelbrot(scale: int, rng: Rng) -> Case:
    (width, height), limit = picture(scale, 32, 16), 48
    left, top, dx, dy = f32(-2), f32(-1.1), f32(2.6 / width), f32(2.2 / height)
    cx, cy = np.meshgrid(left + np.arange(width, dtype=f32) * dx, top + np.arange(height, dtype=f32) * dy)
    x, y, counts = np.zeros_like(cx), np.zeros_like(cx), np.zeros(cx.shape, np.uint16)
    for _ in range(limit):
        inside = x * x + y * y <= 4
        x, y = np.where(inside, x * x - y * y + cx, x), np.where(inside, 2 * x * y + cy, y)
        counts += inside
    return Case(
        "mandelbrot", (width // 16, height // 8), (16, 8), [exact(counts), i32(width), left, top, dx, dy, i32(limit)]
    )


def raytrace(scale: int, rng: Rng) -> Case:
    (width, height), leaves = picture(scale, 16, 16), 32
    cells = np.array([(i >> 3 & 2 | i >> 2 & 1, i >> 2 & 2 | i >> 1 & 1, i & 1) for i in range(leaves)])
    centres = cells * (1, 1, 2) + (-1.5, -1.5, 4) + rng.uniform(-0.1, 0.1, (leaves, 3))
    spheres = np.column_stack([centres, rng.uniform(0.25, 0.4, leaves)]).astype(f32)
    boxes = np.zeros((2 * leaves, 2, 4), f32)
    boxes[leaves:] = spheres[:, None] + spheres[:, None, 3:] * f32([[-1.001], [1.001]])
    for node in range(leaves - 1, 0, -1):
        boxes[node] = boxes[2 * node : 2 * node + 2, 0].min(0), boxes[2 * node : 2 * node + 2, 1].max(0)

    y, x = np.indices((height, width))
    rays = np.stack([(x + 0.5) / width - 0.5, (y + 0.5) / height - 0.5, np.ones(x.shape)], 2)
    rays /= np.linalg.norm(rays, axis=2, keepdims=True)
    expected, grazing = np.zeros((height, width, 2)), np.zeros(x.shape, bool)
    for *centre, radius in spheres.astype(float):
        along = rays @ centre
        chord = radius**2 - np.dot(centre, centre) + along**2
        distance = along - np.sqrt(abs(chord))
        hit = (chord > 0) & ((expected[..., 0] == 0) | (distance < expected[..., 0]))
        normals = (distance[hit, None] * rays[hit] - centre) / radius
        expected[hit] = np.column_stack([distance[hit], 0.1 + np.maximum(normals @ (0.48, 0.6, -0.64), 0)])
        grazing |= abs(chord) < 1e-4  # rounding may decide these few either way

    def check(got: np.ndarray) -> bool:
        return bool(np.isfinite(got).all() and np.all(abs(got - expected)[~grazing] <= 2e-4))

    image = Buffer(blank(expected.shape, f32), check)
    args = [Buffer(boxes[:leaves]), Buffer(spheres), i32(leaves), image, i32(width), i32(height)]
    return Case("raytrace", (width // 8, height // 8), (8, 8), args)


def interpreter(scale: int, rng: Rng) -> Case:
    """Six programs, each a loop on register 7 around all the operations in random order."""
    n, programs, halt, add, skip_if_less, loop = 96 * scale, 6, 0, 2, 15, 16
    code = rng.integers(0, (1, 7, 8, 256), (programs, 18, 4)).astype(np.uint8)
    code[..., 0] = [[*rng.permutation(15) + 1, add, loop, halt] for _ in range(programs)]
    code[:, 16, 1], code[:, 16, 3] = 7, 17
    code, entries, table = code.reshape(-1, 4), 18 * rng.integers(0, programs, n, u32), words(rng, 256)
    start = words(rng, n, 8)
    start[:, 7] = rng.integers(1, 5, n)

    registers, pc = start.copy(), entries.astype(int)
    while len(live := np.flatnonzero(code[pc, 0] != halt)):
        op, target, source, k = code[pc[live]].T.astype(u32)
        a, b = registers[live, target], registers[live, source]
        results = [a, k * 0x01010101, a + b + k, a - b, a * (b | 1), a // ((b & 0xFFF) + 1), a ^ b, a & (b | k)]
        results += [a + (b << (k & 31)), a + (b.view(i32) >> (k & 31)).astype(u32), a << (b & 31) | a >> (-b & 31)]
        results += [
            np.minimum(a.view(i32), b.view(i32)).view(u32),
            a + np.bitwise_count(b),
            a + 32 - np.frexp(b)[1].view(u32),
        ]
        registers[live, target] = np.choose(op, [*results, a ^ table[b & 255], a, a - 1])
        pc[live] += 1 + ((op == skip_if_less) & (a < b)) - ((op == loop) & (a != 1)) * k
    return Case("interpreter", (scale,), (96,), [Buffer(code), Buffer(entries), Buffer(table), exact(registers, start)])


def tokenizer(scale: int, rng: Rng) -> Case:
    n, length, space, word, string = 128 * scale, 24, 0, 1, 2
    text, states = (
        rng.choice(np.frombuffer(b'    ""etaoinshrd', np.uint8), (n, length)),
        rng.integers(0, 3, n, np.uint8),
    )
    state, (begun, strings, digest) = states, np.zeros((3, n), u32)
    for c in text.T:
        quote, quoted = c == ord('"'), state == string
        letter = ~quoted & ~quote & (c != ord(" "))
        begun, strings = begun + (letter & (state == space)), strings + (quote & ~quoted)
        digest = np.select([letter, quoted & ~quote], [digest * 31 + c, digest * 33 ^ c], digest)
        state = np.select([quoted != quote, letter], [string, word], space)
    out = exact(np.stack([begun, strings, digest, state], 1).astype(u32))
    return Case("tokenizer", (2 * scale,), (64,), [Buffer(text), Buffer(states), out, i32(length)])


def game_search(scale: int, rng: Rng) -> Case:
    keys, values = (0x9E3779B9, 0x7F4A7C15, 0x85EBCA6B), np.array([0, 100, -320, 330, -500, 900, -90, 45])

    def search(position: np.ndarray, depth: int, alpha: np.ndarray, beta: np.ndarray) -> tuple[np.ndarray, ...]:
        """The score, the best move and the nodes visited."""
        best, choice, nodes = alpha.copy(), np.full(len(position), -1), np.ones(len(position), u32)
        if depth == 0:
            return sum(values[position >> 29 - 3 * square & 7] * (square + 1) for square in range(3)), choice, nodes
        for move, key in enumerate(keys):
            at = np.flatnonzero((move < 2 + (position >> 16 & 1)) & (best < beta))
            reply, _, below = search(
                ((position ^ position >> 13 ^ key) * 0xC2B2AE35)[at], depth - 1, -beta[at], -best[at]
            )
            choice[at[-reply > best[at]]] = move
            best[at] = np.maximum(best[at], -reply)
            nodes[at] += below
        return best, choice, nodes

    positions, depth, bound = words(rng, 64 * scale), 4, np.full(64 * scale, 30000)
    scores, moves, nodes = search(positions, depth, -bound, bound)
    outcomes = exact(np.stack([scores, moves], 1).astype(i32))
    return Case("game_search", (scale,), (64,), [Buffer(positions), i32(depth), outcomes, exact(nodes)])


CASES = seeded(mandelbrot, raytrace, interpreter, tokenizer, game_search)

"""The grid, the arguments and the numpy reference of each build. Triton decides the rest of the launch."""

import numpy as np
from cases.case import Buffer, Case, Rng, exact, floats, groups, near, seeded
from numpy import float32 as f32
from numpy import int32 as i32

from .formats import brains, e4m3, e4m3_bits, halves, near_brain, near_half, wide


def case(grid: tuple[int, ...], *args: np.generic | np.ndarray | Buffer) -> Case:
    """An array is an input."""
    return Case("", grid, (), [Buffer(arg) if isinstance(arg, np.ndarray) else arg for arg in args])


def normalised(x: np.ndarray) -> np.ndarray:
    e = np.exp(x - x.max(-1, keepdims=True))
    return e / e.sum(-1, keepdims=True)


def swiglu(scale: int, rng: Rng) -> Case:
    n = 11008 * scale
    gate, up = brains(rng, n, low=-8, high=8), brains(rng, n)
    return case(
        (groups(n, 2048),), gate, up, near_brain(wide(gate) / (1 + np.exp(-wide(gate))) * wide(up), 1e-6), i32(n)
    )


def softmax(scale: int, rng: Rng) -> Case:
    rows, width = 6 * scale, 2000
    scores, lengths = halves(rng, rows, width, low=-4, high=4), rng.integers(1, width, rows, i32)
    out = normalised(np.where(np.arange(width) < lengths[:, None], wide(scores) / 0.75, -np.inf))
    return case((rows,), scores, lengths, near_half(out, out * 1e-5), i32(width), f32(0.75))


def rmsnorm(scale: int, rng: Rng) -> Case:
    rows, width = 4 * scale, 3584
    x, residual, weight = brains(rng, rows, width), brains(rng, rows, width), brains(rng, width)
    total = wide(x) + wide(residual)
    inverse = ((total**2).mean(1) + 1e-5) ** -0.5
    out = near_brain(total * inverse[:, None] * wide(weight), 1e-6)
    return case((rows,), x, near_brain(total, 0, residual), weight, out, near(inverse, 1e-5), i32(width), f32(1e-5))


def layernorm_backward(scale: int, rng: Rng) -> Case:
    rows, width = 22 * scale, 1600
    x, dy, weight = halves(rng, rows, width, high=2), halves(rng, rows, width), halves(rng, width)
    means, inverses = wide(x).mean(1, keepdims=True).astype(f32), (1 / wide(x).std(1, keepdims=True)).astype(f32)
    normal, g = (wide(x) - means) * inverses, wide(dy) * wide(weight)
    dx = inverses * (g - g.mean(1, keepdims=True) - normal * (g * normal).mean(1, keepdims=True))
    sums = (near(terms.sum(0), 1e-6 * rows, np.zeros(width, f32)) for terms in (wide(dy) * normal, wide(dy)))
    return case((3 * scale,), x, dy, weight, means, inverses, near_half(dx, 1e-6), *sums, i32(rows), i32(width))


def cross_entropy(scale: int, rng: Rng) -> Case:
    rows, classes = 4 * scale, 32000
    logits, labels = brains(rng, rows, classes, low=-9, high=9), rng.integers(0, classes, rows)
    labels[1::4] = -100
    p, hot = normalised(wide(logits)), np.arange(classes) == labels[:, None]
    losses, gradient = -(np.log(p) * hot).sum(1), (p - hot) * (labels >= 0)[:, None]
    return case((rows,), logits, labels, near(losses, 2e-5), near_brain(gradient, p * 2e-5), i32(classes))


def recurrence(scale: int, rng: Rng) -> Case:
    rows, steps = 3 * scale, 4000
    decays, drives = floats(rng, rows, steps, low=0.98), floats(rng, rows, steps)
    states, state = np.zeros((rows, steps)), np.zeros(rows)
    for step in range(steps):
        states[:, step] = state = decays[:, step] * state + drives[:, step]
    return case((rows,), decays, drives, near(states, 1e-4), near(wide(drives).cumsum(1), 1e-4), i32(steps))


def philox(seed: int, counters: np.ndarray) -> np.ndarray:
    """The first word of Philox4x32-10."""
    c0, (c1, c2, c3), mask = counters.astype(np.uint64), np.zeros((3, len(counters)), np.uint64), 2**32 - 1
    for step in range(10):
        k0, k1 = (seed + step * 0x9E3779B9) & mask, ((seed >> 32) + step * 0xBB67AE85) & mask
        p0, p2 = c0 * 0xD2511F53, c2 * 0xCD9E8D57
        c0, c1, c2, c3 = p2 >> 32 ^ c1 ^ k0, p2 & mask, p0 >> 32 ^ c3 ^ k1, p0 & mask
    return c0.astype(np.uint32)


def dropout(scale: int, rng: Rng) -> Case:
    n, seed = 5008 * scale, 0x1234_5678_9ABC_DEF1
    x, residual, word = halves(rng, n), halves(rng, n), philox(seed, np.arange(n)).view(i32)
    kept = np.where(word < 0, ~word, word).astype(f32) * f32(4.6566127342e-10) >= f32(0.1)
    out = near_half(wide(residual) + kept * wide(x) / 0.9, 1e-6)
    return case((groups(n, 1024),), x, residual, out, exact(kept.astype(np.uint8)), i32(n), f32(0.1), np.int64(seed))


def top_k(scale: int, rng: Rng) -> Case:
    tokens = 41 * scale
    scores = halves(rng, tokens, 128, low=-3, high=0.4)
    chosen = np.argsort(scores, 1, kind="stable")[:, :-9:-1]
    weights = normalised(np.take_along_axis(wide(scores), chosen, 1))
    return case((groups(tokens, 16),), scores, near(weights, 1e-6), exact(chosen.astype(i32)), i32(tokens))


def summing(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """What the order and the rounding of sums in float may change in a @ b."""
    return np.abs(a) @ np.abs(b) * 2.0**-20


def tiled(m: int, n: int, k: int, tile: tuple[int, int], *args: np.ndarray | Buffer) -> Case:
    return case((groups(m, tile[0]) * groups(n, tile[1]),), *args, i32(m), i32(n), i32(k))


def matmul_f16(scale: int, rng: Rng) -> Case:
    m, n, k = 200 * scale, 176, 1024
    a, b = halves(rng, m, k), halves(rng, k, n)
    return tiled(m, n, k, (128, 128), a, b, near_half(wide(a) @ wide(b), summing(wide(a), wide(b))))


def matmul_256(scale: int, rng: Rng) -> Case:
    m, n, k = 300 * scale, 256, 1024
    a, b = halves(rng, m, k), halves(rng, n, k)
    return tiled(m, n, k, (256, 256), a, b, near_half(wide(a) @ wide(b).T, summing(wide(a), wide(b).T)))


def linear_bf16(scale: int, rng: Rng) -> Case:
    m, n, k = 200 * scale, 176, 1024
    a, b, bias = brains(rng, m, k), brains(rng, n, k, low=-0.1, high=0.1), brains(rng, n)
    x = wide(a) @ wide(b).T + wide(bias)
    out = 0.5 * x * (1 + np.tanh(0.7978845608 * (x + 0.044715 * x**3)))
    return tiled(m, n, k, (128, 128), a, b, bias, near_brain(out, 2 * summing(wide(a), wide(b).T)))


def scaled(rng: Rng, a: np.ndarray, b: np.ndarray, x: np.ndarray, w: np.ndarray, unit: float) -> Case:
    """The bytes a and b stand for the numbers x and w."""
    (m, k), n = a.shape, len(b)
    row_scales, column_scales = floats(rng, m, 1, low=unit / 2, high=unit), floats(rng, n, low=0.5)
    factor = wide(row_scales) * column_scales
    return tiled(
        m, n, k, (128, 128), a, b, row_scales, column_scales, near_half(x @ w.T * factor, summing(x, w.T) * factor)
    )


def matmul_int8(scale: int, rng: Rng) -> Case:
    a, b = (rng.integers(-128, 128, (rows, 2048), np.int8) for rows in (200 * scale, 176))
    return scaled(rng, a, b, wide(a), wide(b), 1e-4)


def matmul_fp8_fnuz(scale: int, rng: Rng) -> Case:
    a, b = e4m3_bits(rng, 200 * scale, 2048), e4m3_bits(rng, 176, 2048)
    return scaled(rng, a, b, e4m3(a), e4m3(b), 1)


def matmul_int4(scale: int, rng: Rng) -> Case:
    m, n, k = 40 * scale, 112, 1024
    a, levels = halves(rng, m, k), rng.integers(0, 16, (k, n), np.uint32)
    scales, zeros = halves(rng, k // 128, n, low=0.01, high=0.05), rng.integers(6, 10, (k // 128, n), np.int8)
    packed = (levels.reshape(-1, 8, n) << 4 * np.arange(8)[:, None]).sum(1).astype(np.uint32)
    w = wide((levels.astype(i32) - zeros.repeat(128, 0)).astype(np.float16) * scales.repeat(128, 0))
    return tiled(m, n, k, (32, 64), a, packed, scales, zeros, near_half(wide(a) @ w, summing(wide(a), w)))


def attention(scale: int, rng: Rng) -> Case:
    heads, length, factor = 2 * scale, 512, f32(0.5)
    queries, keys, values = (halves(rng, heads, length, 128) for _ in range(3))
    scores = np.where(np.tri(length, dtype=bool), wide(queries) @ wide(keys).swapaxes(1, 2) * factor, -np.inf)
    weights = normalised(scores * np.log(2))
    # The weights are rounded to halves before the second product.
    outs = near_half(weights @ wide(values), weights @ np.abs(wide(values)) * 2.0**-11 + 1e-5)
    return case(
        (length // 128, heads),
        queries,
        keys,
        values,
        outs,
        near(np.log2(np.exp2(scores).sum(2)), 1e-4),
        i32(length),
        factor,
    )


CASES = seeded(swiglu, softmax, rmsnorm, layernorm_backward, cross_entropy, recurrence, dropout, top_k)
CASES |= seeded(matmul_f16, matmul_256, linear_bf16, matmul_int8, matmul_fp8_fnuz, matmul_int4, attention)

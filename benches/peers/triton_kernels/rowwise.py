"""Kernels that map, reduce, scan or sort rows. Tensors are contiguous by rows."""

import triton
import triton.language as tl
from triton.language import constexpr, tensor


@triton.jit
def swiglu(gate: tensor, up: tensor, out: tensor, n: tensor, BLOCK: constexpr) -> None:
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    g = tl.load(gate + at, at < n).to(tl.float32)
    u = tl.load(up + at, at < n).to(tl.float32)
    tl.store(out + at, g * tl.sigmoid(g) * u, at < n)


@triton.jit
def softmax(scores: tensor, lengths: tensor, out: tensor, width: tensor, temperature: tensor, BLOCK: constexpr) -> None:
    """Over the start of each row. The rest becomes zero."""
    row, column = tl.program_id(0), tl.arange(0, BLOCK)
    x = tl.load(scores + row * width + column, column < width).to(tl.float32) / temperature
    x = tl.where(column < tl.load(lengths + row), x, -float("inf"))
    e = tl.exp(x - tl.max(x, 0))
    tl.store(out + row * width + column, e / tl.sum(e, 0), column < width)


@triton.jit
def rmsnorm(
    x: tensor,
    residual: tensor,
    weight: tensor,
    out: tensor,
    inverse: tensor,
    width: tensor,
    epsilon: tensor,
    BLOCK: constexpr,
) -> None:
    """Adds x to the residual in place, and normalises the sum."""
    row, column = tl.program_id(0), tl.arange(0, BLOCK)
    at, inside = row * width + column, column < width
    total = tl.load(x + at, inside, 0.0).to(tl.float32) + tl.load(residual + at, inside, 0.0).to(tl.float32)
    tl.store(residual + at, total, inside)
    r = tl.rsqrt(tl.sum(total * total, 0) / width + epsilon)
    tl.store(inverse + row, r)
    tl.store(out + at, total * r * tl.load(weight + column, inside).to(tl.float32), inside)


@triton.jit
def layernorm_backward(
    x: tensor,
    dy: tensor,
    weight: tensor,
    means: tensor,
    inverses: tensor,
    dx: tensor,
    dweight: tensor,
    dbias: tensor,
    rows: tensor,
    width: tensor,
    BLOCK: constexpr,
) -> None:
    column = tl.arange(0, BLOCK)
    inside = column < width
    w = tl.load(weight + column, inside, 0.0).to(tl.float32)
    dw, db = tl.zeros([BLOCK], tl.float32), tl.zeros([BLOCK], tl.float32)
    for row in range(tl.program_id(0), rows, tl.num_programs(0)):
        at, r = row * width + column, tl.load(inverses + row)
        normal = tl.where(inside, (tl.load(x + at, inside, 0.0).to(tl.float32) - tl.load(means + row)) * r, 0.0)
        g = tl.load(dy + at, inside, 0.0).to(tl.float32)
        dw += g * normal
        db += g
        g *= w
        tl.store(dx + at, r * (g - (tl.sum(g, 0) + normal * tl.sum(g * normal, 0)) / width), inside)
    tl.atomic_add(dweight + column, dw, inside, sem="relaxed")
    tl.atomic_add(dbias + column, db, inside, sem="relaxed")


@triton.jit
def cross_entropy(
    logits: tensor, labels: tensor, losses: tensor, gradient: tensor, classes: tensor, BLOCK: constexpr
) -> None:
    """A row with a negative label is ignored. Rows are found with 64 bits, as a large vocabulary needs."""
    row = tl.program_id(0).to(tl.int64)
    logits += row * classes
    gradient += row * classes
    label = tl.load(labels + row)
    top, total = -float("inf"), 0.0
    for start in range(0, classes, BLOCK):
        column = start + tl.arange(0, BLOCK)
        x = tl.load(logits + column, column < classes, -float("inf")).to(tl.float32)
        higher = tl.maximum(top, tl.max(x, 0))
        total = total * tl.exp(top - higher) + tl.sum(tl.exp(x - higher), 0)
        top = higher
    normaliser, loss = top + tl.log(total), 0.0
    if label >= 0:
        loss = normaliser - tl.load(logits + label).to(tl.float32)
    tl.store(losses + row, loss)
    for start in range(0, classes, BLOCK):
        column = start + tl.arange(0, BLOCK)
        p = tl.exp(tl.load(logits + column, column < classes).to(tl.float32) - normaliser)
        tl.store(gradient + column, tl.where(label >= 0, p - (column == label), 0.0), column < classes)


@triton.jit
def compose(decay1: tensor, drive1: tensor, decay2: tensor, drive2: tensor) -> tuple[tensor, tensor]:
    return decay1 * decay2, drive1 * decay2 + drive2


@triton.jit
def recurrence(decays: tensor, drives: tensor, states: tensor, sums: tensor, steps: tensor, BLOCK: constexpr) -> None:
    """state = decay * state + drive, as in a state-space model, and the running sum of the drives."""
    base, step = tl.program_id(0) * steps, tl.arange(0, BLOCK)
    state, before = 0.0, 0.0
    for start in range(0, steps, BLOCK):
        at, inside = base + start + step, start + step < steps
        drive = tl.load(drives + at, inside, 0.0)
        decay, local = tl.associative_scan((tl.load(decays + at, inside, 1.0), drive), 0, compose)
        now = decay * state + local
        tl.store(states + at, now, inside)
        tl.store(sums + at, before + tl.cumsum(drive, 0), inside)
        state = tl.sum(tl.where(step == BLOCK - 1, now, 0.0), 0)
        before += tl.sum(drive, 0)


@triton.jit
def dropout(
    x: tensor, residual: tensor, out: tensor, kept: tensor, n: tensor, chance: tensor, seed: tensor, BLOCK: constexpr
) -> None:
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    keep = tl.rand(seed, at) >= chance
    scaled = tl.load(x + at, at < n).to(tl.float32) * (1 / (1 - chance))
    tl.store(out + at, tl.load(residual + at, at < n).to(tl.float32) + tl.where(keep, scaled, 0.0), at < n)
    tl.store(kept + at, keep, at < n)


@triton.jit
def top_k(
    scores: tensor, weights: tensor, chosen: tensor, tokens: tensor, TOKENS: constexpr, EXPERTS: constexpr, K: constexpr
) -> None:
    """Routes each token to its best experts, by sorting keys that hold the score above the expert's number."""
    token, expert = tl.program_id(0) * TOKENS + tl.arange(0, TOKENS)[:, None], tl.arange(0, EXPERTS)[None, :]
    bits = tl.load(scores + token * EXPERTS + expert, token < tokens, 0.0).to(tl.uint16, bitcast=True).to(tl.uint32)
    best = tl.topk((bits ^ tl.where(bits >= 0x8000, 0xFFFF, 0x8000)) << 16 | expert, K)
    high = best >> 16
    score = (high ^ tl.where(high >= 0x8000, 0x8000, 0xFFFF)).to(tl.uint16).to(tl.float16, bitcast=True).to(tl.float32)
    e = tl.exp(score - tl.max(score, 1)[:, None])
    at = token * K + tl.arange(0, K)[None, :]
    tl.store(weights + at, e / tl.sum(e, 1)[:, None], token < tokens)
    tl.store(chosen + at, best & 0xFFFF, token < tokens)

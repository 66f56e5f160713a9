"""Neural-network layers, in float, half, bfloat16 and small integers."""

import math

import numpy as np
from numpy import float32 as f32
from numpy import int32 as i32
from numpy import uint32 as u32

from .case import EPSILON, Buffer, Case, Rng, blank, floats, groups, near, seeded


def softmax(scores: np.ndarray) -> np.ndarray:
    weights = np.exp(scores - scores.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True)


def softmax_f16(scale: int, rng: Rng) -> Case:
    rows, width = 2 * scale, 300
    logits = floats(rng, rows, width, low=-4, high=4).astype(np.float16)
    mask = np.where(rng.random(width) < 0.1, -1000, floats(rng, width)).astype(np.float16)
    expected = softmax((logits + mask).astype(float))
    out = near(expected, np.maximum(2**-11 * expected, 2**-25) + 4e-6 * expected, dtype=np.float16)
    return Case(
        "softmax_f16", (rows,), (128,), [Buffer(logits), Buffer(mask), out, u32(width // 2)], shared_bytes=4 * width
    )


def layernorm_bf16(scale: int, rng: Rng) -> Case:
    def widen(bits: np.ndarray) -> np.ndarray:
        return (bits.astype(u32) << 16).view(f32).astype(float)

    rows, width = 6 * scale, 150
    inputs = [
        (floats(rng, *shape, high=2).view(u32) >> 16).astype(np.uint16) for shape in ((rows, width), (width,), (width,))
    ]
    x, gain, bias = map(widen, inputs)
    expected = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + 1e-5) * gain + bias
    half_ulp = 2 ** (np.floor(np.log2(abs(expected))) - 8)
    out = Buffer(blank(x.shape, np.uint16), lambda got: bool(np.all(abs(widen(got) - expected) <= half_ulp + 4e-6)))
    return Case("layernorm_bf16", (2 * scale,), (128,), [*map(Buffer, inputs), out, u32(rows), u32(width), f32(1e-5)])


def attention(scale: int, rng: Rng) -> Case:
    q, k, v = floats(rng, 3, scale, 64, 16, low=-2, high=2)
    scores = np.where(np.tri(64, dtype=bool), 0.25 * q.astype(float) @ k.transpose(0, 2, 1), -np.inf)
    out = near(softmax(scores) @ v, 5e-6)
    return Case("attention", (scale,), (64,), [Buffer(q), Buffer(k), Buffer(v), out, i32(64), f32(0.25)])


def matvec_q4(scale: int, rng: Rng) -> Case:
    rows, blocks = 90 * scale, 4
    nibbles, x = rng.integers(0, 16, (rows, blocks, 32), np.uint8), rng.integers(-128, 128, (blocks, 32), np.int8)
    weight_scales, x_scales = floats(rng, rows, blocks).astype(np.float16), floats(rng, blocks, low=0.01, high=0.1)
    terms = np.einsum("rbi,bi->rb", nibbles.astype(i32) - 8, x) * weight_scales.astype(float) * x_scales
    packed = (nibbles[..., ::2] | nibbles[..., 1::2] << 4).view(u32)
    y = near(terms.sum(1), (blocks + 2) * EPSILON * abs(terms).sum(1))
    args = [*map(Buffer, (packed, weight_scales, x, x_scales)), y, i32(rows), i32(blocks)]
    return Case("matvec_q4", (groups(rows, 64),), (64,), args)


def activations(scale: int, rng: Rng) -> Case:
    values = floats(rng, 1000 * scale, low=-6, high=6)
    x = values.astype(float)
    gelu, mish = x / 2 * (1 + np.vectorize(math.erf)(x / math.sqrt(2))), x * np.tanh(np.log1p(np.exp(x)))
    args = [Buffer(values), near(gelu, 1e-6 * abs(x)), near(mish, 1.5e-6 * abs(mish)), u32(len(x))]
    return Case("activations", (2 * scale,), (256,), args, needs_device_libs=True)


CASES = seeded(softmax_f16, layernorm_bf16, attention, matvec_q4, activations)

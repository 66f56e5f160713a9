"""Kernels that multiply matrices. Tensors are contiguous by rows."""

import triton
import triton.language as tl
from triton.language import constexpr, tensor
from triton.language.extra import libdevice


@triton.jit
def tile(m: tensor, n: tensor, BM: constexpr, BN: constexpr) -> tuple[tensor, tensor]:
    """This program's rows and columns. Programs walk bands of four rows of tiles, so that neighbours share operands."""
    program, across = tl.program_id(0), tl.cdiv(n, BN)
    first = program // (4 * across) * 4
    height, within = tl.minimum(tl.cdiv(m, BM) - first, 4), program % (4 * across)
    return (first + within % height) * BM + tl.arange(0, BM), within // height * BN + tl.arange(0, BN)


@triton.jit
def product(
    a: tensor,
    b: tensor,
    rows: tensor,
    columns: tensor,
    m: tensor,
    n: tensor,
    k: tensor,
    total: tensor,
    BK: constexpr,
    TRANSPOSED: constexpr,
) -> tensor:
    """BK divides k. Beyond the edges, rows and columns wrap around."""
    depth = tl.arange(0, BK)
    a += (rows % m)[:, None] * k + depth[None, :]
    if TRANSPOSED:
        b += (columns % n)[None, :] * k + depth[:, None]
    else:
        b += depth[:, None] * n + (columns % n)[None, :]
    for _ in range(k // BK):
        total = tl.dot(tl.load(a), tl.load(b), total, out_dtype=total.dtype)
        a += BK
        b += BK if TRANSPOSED else BK * n
    return total


@triton.jit
def put(c: tensor, values: tensor, rows: tensor, columns: tensor, m: tensor, n: tensor) -> None:
    tl.store(c + rows[:, None] * n + columns[None, :], values, (rows < m)[:, None] & (columns < n)[None, :])


@triton.jit
def matmul(
    a: tensor,
    b: tensor,
    c: tensor,
    m: tensor,
    n: tensor,
    k: tensor,
    BM: constexpr,
    BN: constexpr,
    BK: constexpr,
    TRANSPOSED: constexpr,
) -> None:
    rows, columns = tile(m, n, BM, BN)
    put(c, product(a, b, rows, columns, m, n, k, tl.zeros([BM, BN], tl.float32), BK, TRANSPOSED), rows, columns, m, n)


@triton.jit
def linear_gelu(
    a: tensor,
    b: tensor,
    bias: tensor,
    c: tensor,
    m: tensor,
    n: tensor,
    k: tensor,
    BM: constexpr,
    BN: constexpr,
    BK: constexpr,
) -> None:
    rows, columns = tile(m, n, BM, BN)
    x = product(a, b, rows, columns, m, n, k, tl.zeros([BM, BN], tl.float32), BK, True)
    x += tl.load(bias + columns, columns < n, 0.0).to(tl.float32)[None, :]
    put(c, 0.5 * x * (1 + libdevice.tanh(0.7978845608 * (x + 0.044715 * x * x * x))), rows, columns, m, n)


@triton.jit
def scaled_matmul(
    a: tensor,
    b: tensor,
    row_scales: tensor,
    column_scales: tensor,
    c: tensor,
    m: tensor,
    n: tensor,
    k: tensor,
    BM: constexpr,
    BN: constexpr,
    BK: constexpr,
) -> None:
    """Operands of eight bits, with a scale for each token and each channel."""
    rows, columns = tile(m, n, BM, BN)
    total = tl.zeros([BM, BN], tl.int32 if a.dtype.element_ty == tl.int8 else tl.float32)
    x = product(a, b, rows, columns, m, n, k, total, BK, True).to(tl.float32)
    x *= (
        tl.load(row_scales + rows, rows < m, 0.0)[:, None] * tl.load(column_scales + columns, columns < n, 0.0)[None, :]
    )
    put(c, x, rows, columns, m, n)


@triton.jit
def int4_matmul(
    a: tensor,
    packed: tensor,
    scales: tensor,
    zeros: tensor,
    c: tensor,
    m: tensor,
    n: tensor,
    k: tensor,
    BM: constexpr,
    BN: constexpr,
    BK: constexpr,
) -> None:
    """A word holds eight weights of one column. Each 128 of them share a scale and a zero."""
    rows, columns = tile(m, n, BM, BN)
    depth, total = tl.arange(0, BK), tl.zeros([BM, BN], tl.float32)
    for start in range(0, k, BK):
        x = tl.load(a + rows[:, None] * k + (start + depth)[None, :], (rows < m)[:, None], 0.0)
        words = tl.load(packed + ((start + depth) // 8)[:, None] * n + (columns % n)[None, :])
        group = start // 128 * n + columns % n
        levels = (words >> (depth % 8 * 4)[:, None] & 15) - tl.load(zeros + group)[None, :]
        total = tl.dot(x, levels.to(tl.float16) * tl.load(scales + group)[None, :], total)
    put(c, total, rows, columns, m, n)


@triton.jit
def attend(
    query: tensor,
    keys: tensor,
    values: tensor,
    out: tensor,
    top: tensor,
    total: tensor,
    rows: tensor,
    begin: tensor,
    end: tensor,
    scale: tensor,
    BN: constexpr,
    D: constexpr,
    DIAGONAL: constexpr,
) -> tuple[tensor, tensor, tensor]:
    feature = tl.arange(0, D)
    for start in range(begin, end, BN):
        position = tl.multiple_of(start, BN) + tl.arange(0, BN)
        score = tl.dot(query, tl.load(keys + position[None, :] * D + feature[:, None])) * scale
        if DIAGONAL:
            score = tl.where(position[None, :] <= rows[:, None], score, -float("inf"))
        higher = tl.maximum(top, tl.max(score, 1))
        weight, shrink = tl.exp2(score - higher[:, None]), tl.exp2(top - higher)
        value = tl.load(values + position[:, None] * D + feature[None, :])
        out = tl.dot(weight.to(value.dtype), value, out * shrink[:, None])
        top, total = higher, total * shrink + tl.sum(weight, 1)
    return out, top, total


@triton.jit
def attention(
    queries: tensor,
    keys: tensor,
    values: tensor,
    outs: tensor,
    normalisers: tensor,
    length: tensor,
    scale: tensor,
    BM: constexpr,
    BN: constexpr,
    D: constexpr,
) -> None:
    """Causal flash attention. BM divides the length, and the scale is for powers of two."""
    first, head = tl.program_id(0) * BM, tl.program_id(1) * length
    rows = first + tl.arange(0, BM)
    at = (head + rows)[:, None] * D + tl.arange(0, D)[None, :]
    query, keys, values = tl.load(queries + at), keys + head * D, values + head * D
    out, top, total = (
        tl.zeros([BM, D], tl.float32),
        tl.full([BM], -float("inf"), tl.float32),
        tl.zeros([BM], tl.float32),
    )
    out, top, total = attend(query, keys, values, out, top, total, rows, 0, first, scale, BN, D, False)
    out, top, total = attend(query, keys, values, out, top, total, rows, first, first + BM, scale, BN, D, True)
    tl.store(outs + at, out / total[:, None])
    tl.store(normalisers + head + rows, top + tl.log2(total))

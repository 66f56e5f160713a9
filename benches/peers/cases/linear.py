"""Dense and sparse linear algebra, and stencils."""

import struct

import numpy as np
from numpy import float32 as f32
from numpy import int32 as i32
from numpy import uint32 as u32

from .case import EPSILON, Buffer, Case, Rng, counter, exact, floats, groups, near, seeded


def saxpy(scale: int, rng: Rng) -> Case:
    n = 2000 * scale + 7
    x, y = floats(rng, n), floats(rng, n)
    args = [i32(n), f32(2.5), Buffer(x), near(2.5 * x.astype(float) + y, 6 * EPSILON, y)]
    return Case("saxpy", (groups(n, 256),), (256,), args)


def matmul(kernel: str, rng: Rng, m: int, n: int, k: int, tile: int, side: int) -> Case:
    a, b = floats(rng, m, k), floats(rng, k, n)
    c = near(a.astype(float) @ b, k * EPSILON * (abs(a) @ abs(b)))
    return Case(
        kernel, (groups(n, tile), groups(m, tile)), (side, side), [Buffer(a), Buffer(b), c, i32(m), i32(n), i32(k)]
    )


def matmul_naive(scale: int, rng: Rng) -> Case:
    return matmul("matmul_naive", rng, 16 * scale - 3, 27, 21, 16, 16)


def matmul_tiled(scale: int, rng: Rng) -> Case:
    return matmul("matmul_tiled", rng, 16 * scale - 3, 28, 27, 16, 16)


def matmul_blocked(scale: int, rng: Rng) -> Case:
    return matmul("matmul_blocked", rng, 32 * scale, 64, 32, 32, 8)


def transpose(scale: int, rng: Rng) -> Case:
    rows, cols = 32 * scale - 5, 50
    matrix = floats(rng, rows, cols)
    return Case("transpose", (2, scale), (32, 8), [Buffer(matrix), exact(matrix.T.copy()), i32(rows), i32(cols)])


def spmv_csr(scale: int, rng: Rng) -> Case:
    rows = 300 * scale
    lengths = np.minimum(rng.geometric(0.12, rows) - 1, 60)
    starts, owners = np.append(0, lengths.cumsum()).astype(i32), np.repeat(np.arange(rows), lengths)
    columns, values, x = rng.integers(0, rows, len(owners), i32), floats(rng, len(owners)), floats(rng, rows)
    terms = values.astype(float) * x[columns]
    y = near(np.bincount(owners, terms, rows), (lengths + 1) * EPSILON * np.bincount(owners, abs(terms), rows))
    return Case("spmv_csr", (groups(rows, 64),), (64,), [i32(rows), *map(Buffer, (starts, columns, values, x)), y])


def stencil2d(scale: int, rng: Rng) -> Case:
    width, height, weights = 37, 11 * scale, f32([0.4, 0.1, 0.2, 0.05, 0.25])
    start = floats(rng, height, width)
    fields = [start.astype(float)]
    for _ in range(3):
        shifts = ((0, 0), (0, 1), (0, -1), (1, 0), (-1, 0))
        fields.append(
            sum(weight * np.roll(fields[-1], shift, (0, 1)) for weight, shift in zip(weights, shifts, strict=True))
        )
    plan = struct.pack("<IIB3x5f", width, height, 3, *weights)
    args = [near(fields[2], 10 * EPSILON, start), near(fields[3], 15 * EPSILON), plan, counter(3 * 4)]
    return Case("stencil2d", (4,), (128,), args, cooperative=True, schedule_dependent=True)


def stencil3d(scale: int, rng: Rng) -> Case:
    nx, ny, nz = 15, 11, 8 * scale - 1
    field = floats(rng, nz, ny, nx)
    old, new, inner = field.astype(float), field.astype(float), np.s_[1:-1, 1:-1, 1:-1]
    new[inner] += 0.125 * (sum(np.roll(old, by, axis) for by in (1, -1) for axis in range(3)) - 6 * old)[inner]
    args = [Buffer(field), near(new, 6 * EPSILON), i32(nx), i32(ny), i32(nz), f32(0.125)]
    return Case("stencil3d", (2, 3, 2 * scale), (8, 4, 4), args)


def conv2d(scale: int, rng: Rng) -> Case:
    width, height = 29, 16 * scale - 2
    image, taps = rng.integers(0, 256, (height, width), np.uint8), floats(rng, 5, 5)
    padded = np.pad(image, 2, "edge").astype(float)
    expected = sum(taps[y, x] * padded[y : y + height, x : x + width] for y, x in np.ndindex(5, 5))
    out = near(expected, 8 * EPSILON * 255 * abs(taps).sum())
    return Case("conv2d", (2, scale), (16, 16), [Buffer(image), Buffer(taps), out, i32(width), i32(height)])


def fft_stage(scale: int, rng: Rng) -> Case:
    """The last stage, so that the result is the whole transform."""
    n, batch = 256, 8 * scale
    signal = (floats(rng, batch, n) + 1j * floats(rng, batch, n)).astype(complex)
    quarters = np.hstack([np.fft.fft(signal[:, phase::4]) for phase in range(4)]).astype(np.complex64)
    out = near(np.fft.fft(signal).view(float), 4e-6 * abs(quarters).max())  # hardware sines are good to about 1e-6
    return Case("fft_stage", (1, batch), (64, 1), [Buffer(quarters.view(f32)), out, u32(n), u32(n // 4)])


CASES = seeded(
    saxpy, matmul_naive, matmul_tiled, matmul_blocked, transpose, spmv_csr, stencil2d, stencil3d, conv2d, fft_stage
)

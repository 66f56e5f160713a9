"""The floats that numpy lacks, held as unsigned integers, and checks for results that are rounded to 16 bits."""

import numpy as np
from cases.case import Buffer, Rng, floats, near
from numpy.typing import ArrayLike


def halves(rng: Rng, *shape: int, low: float = -1, high: float = 1) -> np.ndarray:
    return floats(rng, *shape, low=low, high=high).astype(np.float16)


def brains(rng: Rng, *shape: int, low: float = -1, high: float = 1) -> np.ndarray:
    """The bits of bfloat16s."""
    return (floats(rng, *shape, low=low, high=high).view(np.uint32) >> 16).astype(np.uint16)


def wide(x: np.ndarray) -> np.ndarray:
    """As doubles. Unsigned shorts count as bfloat16."""
    return ((x.astype(np.uint32) << 16).view(np.float32) if x.dtype == np.uint16 else x).astype(np.float64)


def e4m3(bits: np.ndarray) -> np.ndarray:
    """In gfx942's format, whose bias is 8. Its NaN is not told apart."""
    exponent, fraction = (bits >> 3 & 15).astype(int), (bits & 7) / 8
    return np.where(bits & 128, -1, 1) * (fraction + (exponent > 0)) * 2.0 ** (np.maximum(exponent, 1) - 8)


def e4m3_bits(rng: Rng, *shape: int) -> np.ndarray:
    """Below 4 in size, with subnormals, and with no NaN."""
    return rng.integers(1, 72, shape, np.uint8) | rng.integers(0, 2, shape, np.uint8) << 7


def near_half(expected: np.ndarray, slack: ArrayLike) -> Buffer:
    """Within one rounding to nearest, and the slack."""
    return near(expected, np.abs(expected) * 2.0**-11 * 1.01 + 2.0**-25 + slack, dtype=np.float16)


def near_brain(expected: np.ndarray, slack: ArrayLike, initial: np.ndarray | None = None) -> Buffer:
    """Within one rounding to nearest, and the slack."""
    initial = np.full(expected.shape, 0x7FC0, np.uint16) if initial is None else initial
    return Buffer(
        initial, lambda got: bool(np.all(np.abs(wide(got) - expected) <= np.abs(expected) * 2.0**-8 * 1.01 + slack))
    )

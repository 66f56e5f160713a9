"""What a workload is, and the usual ways to state what a buffer must hold."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

Rng = np.random.Generator
EPSILON = 2.0**-24  # the relative error of one rounding to float


@dataclass(frozen=True)
class Buffer:
    initial: np.ndarray
    check: Callable[[np.ndarray], bool] | None = None  # None: it must come back unchanged

    def accepts(self, final: np.ndarray) -> bool:
        final = final.reshape(self.initial.shape)
        return bool(self.check(final)) if self.check else final.tobytes() == self.initial.tobytes()


@dataclass(frozen=True)
class Case:
    kernel: str
    grid: tuple[int, ...]  # in workgroups
    block: tuple[int, ...]
    args: list[np.generic | bytes | Buffer | None]  # None: a null pointer
    shared_bytes: int = 0
    needs_device_libs: bool = False
    cooperative: bool = False  # all groups must be resident at once
    schedule_dependent: bool = False  # the count of executed instructions depends on scheduling


def seeded(*builders: Callable[[int, Rng], Case]) -> dict[str, Callable[[int], Case]]:
    """Each builder by its name, drawing from a generator seeded with that name."""

    def bind(build: Callable[[int, Rng], Case]) -> Callable[[int], Case]:
        return lambda scale: build(scale, np.random.default_rng(zlib.crc32(build.__name__.encode())))

    return {build.__name__: bind(build) for build in builders}


def groups(items: int, size: int) -> int:
    return -(-items // size)


def floats(rng: Rng, *shape: int, low: float = -1, high: float = 1) -> np.ndarray:
    return rng.uniform(low, high, shape).astype(np.float32)


def words(rng: Rng, *shape: int) -> np.ndarray:
    return rng.integers(0, 2**32, shape, np.uint32)


def blank(shape: int | tuple[int, ...], dtype: DTypeLike) -> np.ndarray:
    """What an output holds before the launch: NaN, or a pattern for integers."""
    if np.dtype(dtype).kind == "f":
        return np.full(shape, np.nan, dtype)
    return np.full(shape, 0xA5A5A5A5A5A5A5A5, np.uint64).astype(dtype)


def exact(expected: np.ndarray, initial: np.ndarray | None = None) -> Buffer:
    initial = blank(expected.shape, expected.dtype) if initial is None else initial
    return Buffer(initial, lambda got: np.array_equal(got, expected))


def near(
    expected: np.ndarray, tolerance: ArrayLike, initial: np.ndarray | None = None, dtype: DTypeLike = np.float32
) -> Buffer:
    """The tolerance is absolute, for all elements or for each."""
    initial = blank(expected.shape, dtype) if initial is None else initial
    return Buffer(initial, lambda got: bool(np.all(np.abs(got.astype(np.float64) - expected) <= tolerance)))


def appended(items: np.ndarray, capacity: int) -> Buffer:
    """The items in any order, and nothing written after them."""
    initial, n = blank(capacity, items.dtype), len(items)
    return Buffer(
        initial, lambda got: np.array_equal(np.sort(got[:n]), np.sort(items)) and np.array_equal(got[n:], initial[n:])
    )


def counter(final: int, dtype: DTypeLike = np.uint32) -> Buffer:
    return exact(np.array([final], dtype), np.zeros(1, dtype))

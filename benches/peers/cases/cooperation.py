"""Reductions, scans, sorts and shared data structures."""

import numpy as np
from numpy import int32 as i32
from numpy import uint32 as u32

from .case import EPSILON, Buffer, Case, Rng, appended, counter, exact, floats, groups, near, seeded, words


def strided_sums(values: np.ndarray, count: int, size: int) -> np.ndarray:
    """What each of `count` groups of `size` adds up in a grid-stride loop."""
    return np.pad(values, (0, -len(values) % (count * size))).reshape(-1, count, size).sum((0, 2))


def reduce_lds(scale: int, rng: Rng) -> Case:
    values = floats(rng, 2000 * scale)
    sums = near(
        strided_sums(values.astype(float), 2 * scale, 256), 2 * EPSILON * strided_sums(abs(values), 2 * scale, 256)
    )
    return Case("reduce_lds", (2 * scale,), (256,), [Buffer(values), sums, u32(len(values))])


def reduce_wave(scale: int, rng: Rng) -> Case:
    """Small multiples of a quarter, so that the sum is exact in any order."""
    a, b = (rng.integers(-8, 9, (2, 1000 * scale)) / 4).astype(np.float32)
    total = exact(np.array([1 + a.astype(float) @ b], np.float32), np.ones(1, np.float32))
    return Case(
        "reduce_wave", (2 * scale,), (128,), [Buffer(a), Buffer(b), u32(len(a)), total], schedule_dependent=True
    )


def reduce_single_pass(scale: int, rng: Rng) -> Case:
    values = words(rng, 2500 * scale).view(i32)
    partials = strided_sums(values.astype(np.int64), 4 * scale, 128)
    args = [Buffer(values), u32(len(values)), exact(partials), exact(partials.sum(keepdims=True))]
    return Case("reduce_single_pass", (4 * scale,), (128,), args)


def scan(scale: int, rng: Rng) -> Case:
    values = words(rng, 2 * scale, 256)
    sums = values.cumsum(1, u32)
    return Case("scan", (2 * scale,), (128,), [Buffer(values), exact(sums - values), exact(sums[:, -1].copy())])


def scan_lookback(scale: int, rng: Rng) -> Case:
    tiles = 5 * scale
    values = words(rng, tiles * 512)
    sums = values.cumsum(dtype=u32)
    status = exact(sums[511::512].astype(np.uint64) | 2 << 32, np.zeros(tiles, np.uint64))
    return Case(
        "scan_lookback",
        (tiles,),
        (128,),
        [Buffer(values), exact(sums), status, counter(tiles)],
        schedule_dependent=True,
    )


def histogram(scale: int, rng: Rng) -> Case:
    data = rng.normal(128, 50, 8000 * scale).clip(0, 255).astype(np.uint8)
    bins = exact(np.bincount(data, minlength=256).astype(u32), np.zeros(256, u32))
    return Case("histogram", (3 * scale,), (128,), [Buffer(data), u32(len(data) // 4), bins])


def hash_insert(scale: int, rng: Rng) -> Case:
    n, size = 1500 * scale, 1000 * scale + 9
    keys, values = rng.choice(words(rng, 800 * scale) | 1, n), rng.integers(1, 2**20, n, u32)
    distinct, which = np.unique(keys, return_inverse=True)
    unused = np.zeros(size - len(distinct), u32)

    def holds_each_key_where_a_probe_finds_it(slots: np.ndarray) -> bool:
        at, free_before = np.flatnonzero(slots), np.tile(slots == 0, 2).cumsum()
        home = (slots[at] ^ slots[at] >> 15) * u32(0x9E3779B1) % size
        reachable = free_before[home + (at - home) % size] == free_before[home] - (slots[home] == 0)
        return np.array_equal(np.sort(slots[at]), distinct) and bool(reachable.all())

    totals = np.sort(np.append(unused, np.bincount(which, values)))
    slots = Buffer(np.zeros(size, u32), holds_each_key_where_a_probe_finds_it)
    sums = Buffer(np.zeros(size, u32), lambda got: np.array_equal(np.sort(got), totals))
    args = [Buffer(keys), Buffer(values), u32(n), slots, sums, u32(size)]
    return Case("hash_insert", (groups(n, 256),), (256,), args, schedule_dependent=True)


def work_queue(scale: int, rng: Rng) -> Case:
    count, workers = 6 * scale, min(2 * scale, 64)
    jobs = np.stack([rng.integers(1, 10**6, count), rng.integers(5, 80, count)], 1)
    starts = np.append(0, jobs[:-1, 1].cumsum())
    n = np.repeat(jobs[:, 0] - starts, jobs[:, 1]) + np.arange(jobs[:, 1].sum())
    steps, live = np.zeros(len(n), u32), np.arange(len(n))
    while len(n):
        live, n = live[n != 1], n[n != 1]
        n = np.where(n & 1, 3 * n + 1, n >> 1)
        steps[live] += 1
    longest = exact(np.maximum.reduceat(steps, starts), np.zeros(count, u32))
    args = [Buffer(jobs.astype(u32)), u32(count), counter(count + workers), longest]
    return Case("work_queue", (workers,), (64,), args, schedule_dependent=True)


def bitonic_sort(scale: int, rng: Rng) -> Case:
    keys = words(rng, scale, 256).view(i32)
    return Case("bitonic_sort", (scale,), (128,), [exact(np.sort(keys), keys)])


def radix_pass(scale: int, rng: Rng) -> Case:
    count, shift = 3 * scale, 12
    keys = words(rng, count * 256)
    digits = (keys >> shift & 15).astype(int)
    sizes = np.bincount(digits * count + np.arange(len(keys)) // 256, minlength=16 * count)
    offsets = (sizes.cumsum() - sizes).reshape(16, count).T.astype(u32, "C")
    out = exact(keys[digits.argsort(kind="stable")])
    return Case("radix_pass", (count,), (256,), [Buffer(keys), Buffer(offsets), out, u32(shift)])


def bfs_step(scale: int, rng: Rng) -> Case:
    vertices, depth = 2000 * scale, 3
    degrees, levels = rng.integers(0, 14, vertices), rng.choice(i32([-1, 2, depth]), vertices, p=[0.65, 0.15, 0.2])
    starts, edges = np.append(0, degrees.cumsum()).astype(i32), rng.integers(0, vertices, degrees.sum(), i32)
    frontier = rng.permutation(np.flatnonzero(levels == depth)).astype(i32)
    reached = np.unique(edges[np.repeat(levels == depth, degrees) & (levels[edges] == -1)])
    after = levels.copy()
    after[reached] = depth + 1
    args = [Buffer(starts), Buffer(edges), Buffer(frontier), i32(len(frontier)), i32(depth)]
    args += [exact(after, levels), appended(reached, vertices), counter(len(reached), i32)]
    return Case("bfs_step", (groups(len(frontier), 128),), (128,), args, schedule_dependent=True)


CASES = seeded(reduce_lds, reduce_wave, reduce_single_pass, scan, scan_lookback, histogram)
CASES |= seeded(hash_insert, work_queue, bitonic_sort, radix_pass, bfs_step)

"""Arithmetic-heavy kernels: physics, finance, hashing and wide integers."""

import hashlib
import math

import numpy as np
from numpy import float32 as f32
from numpy import int32 as i32
from numpy import uint32 as u32
from numpy import uint64 as u64

from .case import EPSILON, Buffer, Case, Rng, exact, floats, groups, near, seeded, words


def nbody(scale: int, rng: Rng) -> Case:
    size, softening = 64, 2**-6
    bodies = floats(rng, scale, size, 4, low=0)
    expected, magnitude = np.zeros((2, scale, size, 4))
    for j in range(size):
        r = bodies[:, j, None, :3].astype(float) - bodies[..., :3]
        pull = r * bodies[:, j, None, 3:] * ((r * r).sum(-1, keepdims=True) + softening) ** -1.5
        expected[..., :3] += pull
        magnitude[..., :3] += abs(pull)
    args = [Buffer(bodies), near(expected, 32 * EPSILON * magnitude), i32(size), f32(softening)]
    return Case("nbody", (size // 32, scale), (32, 1), args)


def black_scholes(scale: int, rng: Rng) -> Case:
    n, rate, volatility = 700 * scale, 0.03, 0.3
    inputs = floats(rng, n, low=20, high=60), floats(rng, n, low=10, high=90), floats(rng, n, low=0.25, high=5)
    spot, strike, years = (values.astype(float) for values in inputs)
    spread, discounted = volatility * np.sqrt(years), strike * np.exp(-rate * years)
    d = np.log(spot / discounted) / spread + spread / 2
    n1, n2 = np.vectorize(math.erfc)(-np.stack([d, d - spread]) / math.sqrt(2)) / 2
    calls, tolerance = spot * n1 - discounted * n2, 1e-6 * (spot + strike)
    prices = near(calls, tolerance), near(calls - spot + discounted, tolerance)
    return Case(
        "black_scholes", (groups(n, 128),), (128,), [*map(Buffer, inputs), *prices, f32(rate), f32(volatility), i32(n)]
    )


def haversine(scale: int, rng: Rng) -> Case:
    n, latitude, longitude = 800 * scale, 0.875, -0.25
    places = np.stack([floats(rng, n, low=-0.5, high=1.4), floats(rng, n, low=0.1, high=1.7)], 1)
    north, east = places[:, 0].astype(float), places[:, 1].astype(float) - longitude
    angles = np.arccos(np.sin(latitude) * np.sin(north) + np.cos(latitude) * np.cos(north) * np.cos(east))
    up = np.cos(latitude) * np.sin(north) - np.sin(latitude) * np.cos(north) * np.cos(east)
    bearings = np.arctan2(np.sin(east) * np.cos(north), up)
    args = [Buffer(places), near(angles, 3e-6), near(bearings, 3e-6), f32(latitude), f32(longitude), i32(n)]
    return Case("haversine", (groups(n, 256),), (256,), args, needs_device_libs=True)


def morse_f64(scale: int, rng: Rng) -> Case:
    n, count, box, stiffness, rest = 128 * scale, 10, 5.0, 1.3, 1.5
    atoms = rng.uniform(0, box, (n, 4))
    neighbours = ((np.arange(n)[:, None] + rng.integers(1, n, (n, count))) % n).astype(i32)
    d = atoms[neighbours, :3] - atoms[:, None, :3]
    d -= box * np.rint(d / box)
    r = np.linalg.norm(d, axis=2, keepdims=True)
    e = np.exp(stiffness * (rest - r))
    expected = np.concatenate([2 * stiffness * e * (1 - e) / r * d, e * (e - 2)], 2).sum(1)
    out = near(expected, 4e-15 * (e + e * e).sum(1), dtype=float)
    args = [Buffer(atoms), Buffer(neighbours), out, i32(count), *map(np.float64, (box, stiffness, rest))]
    return Case("morse_f64", (2 * scale,), (64,), args)


def lorenz96(scale: int, rng: Rng) -> Case:
    start, forcing, dt, steps = floats(rng, scale, 288, 32, low=-4, high=4), 8, 2**-6, 3
    x = start.astype(float)
    for _ in range(steps):
        x = x + dt * ((np.roll(x, -1, 1) - np.roll(x, 2, 1)) * np.roll(x, 1, 1) - x + forcing)
    return Case("lorenz96", (scale,), (32,), [Buffer(start), near(x, 1.5e-6), f32(forcing), f32(dt), i32(steps)])


def sha256(scale: int, rng: Rng) -> Case:
    messages = words(rng, 64 * scale, 12)
    digests = np.frombuffer(b"".join(hashlib.sha256(message).digest() for message in messages), u32)
    return Case("sha256", (scale,), (64,), [Buffer(messages), exact(digests)])


def philox(scale: int, rng: Rng) -> Case:
    n, draws, seed = 256 * scale, 3, int(rng.integers(2**63))
    a, c = np.indices((draws, n), u64)
    b = d = np.zeros_like(a)
    for step in range(10):
        low, high = (seed + step * 0x9E3779B9) % 2**32, ((seed >> 32) + step * 0xBB67AE85) % 2**32
        p, q = a * 0xD2511F53, c * 0xCD9E8D57
        a, b, c, d = q >> 32 ^ b ^ low, q % 2**32, p >> 32 ^ d ^ high, p % 2**32
    return Case("philox", (2 * scale,), (128,), [exact(np.stack([a, b, c, d], 2).astype(u32)), u64(seed), u32(draws)])


def divrem64(scale: int, rng: Rng) -> Case:
    n, period = 150 * scale, 86_400_000_000_007
    fractions = rng.integers(0, 2**44, (n, 2), u64) >> rng.integers(0, 40, (n, 2), u64) | 1
    fractions *= rng.integers(1, 2**20, (n, 1), u64)
    stamps = rng.integers(-(2**63), 2**63, n) >> rng.integers(0, 40, n)
    reduced = exact(fractions // np.gcd.reduce(fractions, 1, keepdims=True), fractions)
    args = [reduced, Buffer(stamps), np.int64(period), exact(np.stack(np.divmod(stamps, period), 1)), i32(n)]
    return Case("divrem64", (groups(n, 64),), (64,), args)


CASES = seeded(nbody, black_scholes, haversine, morse_f64, lorenz96, sha256, philox, divrem64)

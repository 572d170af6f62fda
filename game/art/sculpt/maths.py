"""Vectors, colours and filters. The last axis of an array holds x, y, z or red, green, blue."""

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]
Vector: TypeAlias = Array | Sequence[float]

_GRIT = np.random.default_rng(5).uniform(-1, 1, (32, 32, 32)).astype(np.float32)


def vec(*parts: ArrayLike) -> Array:
    """A vector from numbers, or a matrix from rows."""
    return np.array(parts, np.float32)


def xyz(*parts: ArrayLike) -> Array:
    """Vectors from one array (or number) per axis."""
    return np.stack(np.broadcast_arrays(*parts), -1)


def rgb(code: str) -> Array:
    """The colour "#rrggbb", from 0 to 1."""
    return vec(*(byte / 255 for byte in bytes.fromhex(code[1:])))


def unit(vectors: ArrayLike) -> Array:
    """The same directions at length 1."""
    v = np.asarray(vectors, np.float32)
    scaled: Array = v / (np.sqrt(np.einsum("...i,...i->...", v, v))[..., None] + 1e-9)
    return scaled


def cross(a: Array, b: Array) -> Array:
    """The cross product of two single vectors, ten times as quick as numpy's."""
    (x, y, z), (p, q, r) = a.tolist(), b.tolist()
    return vec(y * r - z * q, z * p - x * r, x * q - y * p)


def mix(a: Array, b: Array, share: ArrayLike) -> Array:
    """Colours or points, `share` of the way from a to b."""
    mixed: Array = a + (b - a) * np.asarray(share, np.float32)[..., None]
    return mixed


def step(start: float, end: float, x: Array) -> Array:
    """0 at `start`, 1 at `end`, and a smooth ramp between. `end` may be the lower."""
    t = np.clip((x - start) / (end - start), 0, 1)
    ramp: Array = t * t * (3 - 2 * t)
    return ramp


def spin(angle: float) -> Array:
    """Turn x towards y, in radians. Like every matrix here it acts as `point @ matrix`."""
    c, s = math.cos(angle), math.sin(angle)
    return vec((c, s, 0), (-s, c, 0), (0, 0, 1))


def pitch(angle: float) -> Array:
    """Turn y towards z."""
    c, s = math.cos(angle), math.sin(angle)
    return vec((1, 0, 0), (0, c, s), (0, -s, c))


def roll(angle: float) -> Array:
    """Turn z towards x."""
    c, s = math.cos(angle), math.sin(angle)
    return vec((c, 0, -s), (0, 1, 0), (s, 0, c))


def grit(points: Array, grain: float) -> Array:
    """Fixed noise from -1 to 1, in cubes of side `grain`."""
    cell = np.floor(points / grain).astype(np.int32) & 31
    noise: Array = _GRIT[cell[..., 0], cell[..., 1], cell[..., 2]]
    return noise


def blur(image: Array, radius: float) -> Array:
    """A two-dimensional array, box-blurred twice each way."""
    r = max(1, round(radius))
    for _ in range(4):
        rows = np.clip(np.arange(-r - 1, len(image) + r), 0, len(image) - 1)
        sums = np.cumsum(image[rows], 0, dtype=np.float32)
        image = ((sums[2 * r + 1 :] - sums[: -2 * r - 1]) / (2 * r + 1)).T
    return image


def halve(image: Array) -> Array:
    """An image of even size, averaged down to half of it."""
    rows = image[::2] + image[1::2]
    halved: Array = (rows[:, ::2] + rows[:, 1::2]) / 4
    return halved

"""Flat devices for shields and banners. Each says which of the points x, z (-1 to 1) it covers."""

from collections.abc import Callable, Sequence

import numpy as np

from game.art.sculpt import Array

Emblem = Callable[[Array, Array], Array]

# Of a symmetrical outline, only the right half is given.
_RAVEN = (
    (0, 0.46), (0.14, 0.44), (0.2, 0.3), (0.42, 0.5), (0.62, 0.58), (0.82, 0.3), (0.62, 0.28),
    (0.8, 0.04), (0.58, 0.08), (0.68, -0.22), (0.46, -0.1), (0.44, -0.34), (0.24, -0.26),
    (0.12, -0.42), (0.36, -0.72), (0.12, -0.68), (0, -0.84),
)  # fmt: skip
_RAVENS_HEAD = (
    (-0.14, 0.4), (-0.16, 0.66), (0, 0.8), (0.16, 0.76), (0.42, 0.64), (0.12, 0.56), (0.14, 0.4),
)  # fmt: skip
_HAMMER = (
    (0, 0.82), (0.24, 0.76), (0.24, 0.6), (0.13, 0.54), (0.17, -0.26), (0.62, -0.16), (0.62, -0.56),
    (0, -0.8),
)  # fmt: skip


def _inside(outline: Sequence[tuple[float, float]], x: Array, z: Array) -> Array:
    crossings = np.zeros(np.broadcast(x, z).shape, np.float32)
    for (x1, z1), (x2, z2) in zip(outline, (*outline[1:], outline[0]), strict=True):
        if z1 != z2:
            crossings += ((z1 > z) != (z2 > z)) & (x < x1 + (z - z1) * (x2 - x1) / (z2 - z1))
    odd: Array = crossings % 2
    return odd


def _raven(x: Array, z: Array) -> Array:
    return np.maximum(_inside(_RAVEN, abs(x), z), _inside(_RAVENS_HEAD, x, z))


def _sun(x: Array, z: Array) -> Array:
    ray = abs(np.arctan2(z, x) / np.pi * 4 % 1 - 0.5)
    disc: Array = np.hypot(x, z) < 0.42 + ray * ray * 2
    return disc


def _serpent(x: Array, z: Array) -> Array:
    body = (abs(z - 0.42 * np.sin(x * 6)) < 0.24 + 0.17 * x) & (x > -1.1) & (x < 0.36)
    head = np.hypot((x - 0.56) * 0.7, z - 0.4) < 0.25
    eye, jaws = np.hypot(x - 0.52, z - 0.48) < 0.08, abs(z - 0.36) < (x - 0.62) * 0.4
    whole: Array = (body | head) & ~(eye | jaws)
    return whole


EMBLEMS: dict[str, Emblem] = {
    "plain": lambda x, z: x * z * 0,
    "raven": _raven,
    "hammer": lambda x, z: _inside(_HAMMER, abs(x), z),
    "cross": lambda x, z: np.minimum(abs(x), abs(z)) < 0.22,
    "sun": _sun,
    "serpent": _serpent,
    "stripes": lambda x, z: (x * 1.25 + z * 0) % 1 > 0.5,
}

"""Caps and helms, for a head at the origin that looks along +y."""

import numpy as np

from game.art.figures.paints import (
    BONE,
    BRASS,
    GOLD,
    HIDE,
    INK,
    STEEL,
    banded,
    hemmed,
    mail,
    mottled,
)
from game.art.sculpt import Array, Pattern, Sculpture, mix, rgb, xyz

_BROW = 2.9


def _ribbed(plate: Array, ribs: Array) -> Pattern:
    return lambda u, v, p: mix(plate, ribs, (u < 0.2) | (abs((v * 4 + 0.5) % 1 - 0.5) < 0.08))


def _dome(clay: Sculpture, top: float, paint: Pattern, shine: float) -> None:
    clay.tube((0, 0, _BROW), (0, 0, top), [8.3, 8.2, 7.7, 6.8, 5.4, 3.4, 0.1], paint, shine)


def _brim(clay: Sculpture, radius: float, paint: Array | Pattern, shine: float = 0) -> None:
    def path(u: Array) -> Array:
        return xyz(8.2 * np.sin(u * 6.3), -8.2 * np.cos(u * 6.3), _BROW + radius * 0.7)

    clay.cord(path, 60, radius, paint, shine)


def _nasal(clay: Sculpture, metal: Array) -> None:
    clay.limb([(0, 8.6, 3.5), (0, 9.6, -1.4)], [1.1, 0.9], metal, 0.6)


def _leather_cap(clay: Sculpture) -> None:
    _dome(clay, 10.2, _ribbed(HIDE * 1.15, rgb("#c9ab7c")), 0)
    _brim(clay, 1.2, mottled(HIDE * 0.7))
    for x in (-1, 1):
        clay.ball((x * 7.4, 0.5, 0), (1.4, 3.2, 4.6), HIDE)


def _metal_cap(clay: Sculpture) -> None:
    _dome(clay, 11, _ribbed(STEEL * 1.05, STEEL * 0.6), 0.85)
    _brim(clay, 0.8, STEEL * 0.7, 0.6)


def _helmet(clay: Sculpture) -> None:
    paint = _ribbed(STEEL * 1.05, STEEL * 0.62)
    clay.tube((0, 0, _BROW), (0, 0, 15), [8.4, 8, 6.9, 5.1, 2.8, 0.1], paint, 0.85)
    _nasal(clay, STEEL)


def _helm(clay: Sculpture) -> None:
    """The spectacled helm, with a curtain of mail."""

    def from_eye(p: Array) -> Array:
        distance: Array = np.hypot((abs(p[..., 0]) - 3.3) / 2.5, (p[..., 2] - 0.7) / 1.9)
        return distance

    _dome(clay, 12.5, _ribbed(STEEL * 1.05, BRASS), 0.8)
    clay.tube((0, 0, 12), (0, 0, 15.5), [1.4, 0.1], BRASS, 0.6)
    clay.tube(
        (0, 0.2, 3.4), (0, 0.2, -2.6), 8.3, BRASS, 0.5,
        keep=lambda u, v, p: (abs(from_eye(p) - 1.25) < 0.25) & (p[..., 1] > 0),
    )  # fmt: skip
    clay.tube(
        (0, 0, 3), (0, -1, -8), [8.2, 8.6, 9.6], mail(1), 0.15, keep=lambda u, v, p: p[..., 1] < 2.8
    )
    _nasal(clay, BRASS)


def _horned_helmet(clay: Sculpture) -> None:
    _dome(clay, 11, _ribbed(STEEL, BRASS), 0.85)
    for x in (-1, 1):
        joints = [(x * 7, 0, 6), (x * 12, 0.5, 7.5), (x * 14.4, 1, 12), (x * 13, 1.5, 17.5)]
        clay.limb(joints, [2.6, 2.3, 1.6, 0.3], BONE)
        clay.tube((x * 7.4, 0, 6.1), (x * 9, 0.2, 6.6), 2.9, BRASS, 0.6)


def _full_helm(clay: Sculpture) -> None:
    def paint(u: Array, v: Array, p: Array) -> Array:
        x, z, front = abs(p[..., 0]), p[..., 2], p[..., 1] > 0
        slit = (abs(z - 0.9) < 1) & (x > 1) & (x < 6.6)
        breaths = (abs(z + 4.6) < 1.7) & (x % 1.9 > 1.1) & (x > 2) & (x < 6)
        cross = (x < 1) | (abs(z - 0.9) < 2)
        return mix(mix(STEEL, BRASS, cross), INK, (slit | breaths) & front)

    clay.tube((0, 0.6, -9), (0, 0.4, 7), [8.6, 9.2, 9.2, 8.5], paint, 0.6)
    clay.tube((0, 0.4, 7), (0, 0.4, 10), [8.5, 7, 4, 0.1], STEEL, 0.85)


HEADGEAR = {
    "leather-cap": _leather_cap,
    "metal-cap": _metal_cap,
    "helm": _helm,
    "helmet": _helmet,
    "horned-helmet": _horned_helmet,
    "full-helm": _full_helm,
}


def pointed_hat(clay: Sculpture, colour: Array) -> None:
    """A magician's."""
    clay.tube((0, -1, 4.2), (0, -1, 5.6), [12, 7], colour * 0.7)
    clay.tube((0, -1, 13), (0, -1, 5), [3.9, 5.4, 7.4], hemmed(colour * 0.8, GOLD, 0.7))
    clay.limb([(0, -1, 12.5), (-2, -1, 17), (-7, -1, 18)], [4, 2.2, 0.6], colour * 0.8)


def bobble_hat(clay: Sculpture, colour: Array) -> None:
    """The knitted cap of a Celt who has turned to song."""
    _dome(clay, 12, banded(BONE, colour, 2.6), 0)
    _brim(clay, 1.6, mottled(rgb("#3f9a4a"), 0.15, 1))
    clay.ball((0, 0, 14), 3.3, mottled(colour * 1.15, 0.25, 1))

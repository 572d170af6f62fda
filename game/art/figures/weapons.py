"""Weapons, each gripped at the origin, pointing along z, with its edge to +x and flat to +y."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from game.art.figures.paints import (
    BONE,
    BRASS,
    HIDE,
    IRON,
    STEEL,
    STRAP,
    WOOD,
    banded,
    mottled,
    shaded,
)
from game.art.sculpt import Array, Pattern, Sculpture, Vector, mix, rgb, step, vec, xyz

_ASH = rgb("#c9995a")
_MIRROR = np.diag(vec(-1, 1, 1))


def _bevelled(metal: Array) -> Pattern:
    """A blade's two bevels, one bright and one dark."""
    return lambda u, v, p: shaded(
        metal, np.where(np.cos(v * 2 * np.pi) < 0, 1.15, 0.76) + 0.1 * np.sin(u * 9)
    )


def _blade(clay: Sculpture, metal: Array, start: float, end: float, widths: Vector) -> None:
    clay.tube((0, 0, start), (0, 0, end), widths, _bevelled(metal), 0.3, flat=0.3)


def _shaft(clay: Sculpture, start: float, end: float, radius: float, wood: Array = _ASH) -> None:
    clay.limb([(0, 0, start), (0, 0, end)], radius, wood)


def _hilt(clay: Sculpture, guard: float, fittings: Array) -> None:
    clay.tube((0, 0, -5), (0, 0, 4), 1.5, banded(HIDE, STRAP, 5))
    clay.limb([(-guard, 0, 4.8), (0, 0, 4), (guard, 0, 4.8)], [1.2, 1.6, 1.2], fittings, 0.5)
    clay.ball((0, 0, -5.6), (guard * 0.3 + 1.4, 1.8, 2), fittings, 0.5)


def _axe_head(clay: Sculpture, metal: Array, height: float, size: float, beard: float) -> None:
    """A flaring head. The lower `beard` is, the more it sweeps upwards."""

    def surface(u: Array, v: Array) -> Array:
        out = (u * 14 - 2 + u * 10 * v * (1 - v)) * size
        up = (v - 0.5) * 5 + (v - beard) * 15 * u**2.2
        return xyz(out, 2.2 * (1 - u) + 0.8 * np.sin(v * np.pi), height + up * size)

    def paint(u: Array, v: Array, p: Array) -> Array:
        return mix(metal * 0.66, metal * 1.3, step(0.68, 0.78, u))

    clay.sheet(surface, 30 * size, 23 * size, paint, 0.35)


def _dagger(clay: Sculpture, metal: Array) -> None:
    _hilt(clay, 3, IRON)
    _blade(clay, metal, 4, 18, [2.3, 1.9, 1.2, 0.1])


def _sax(clay: Sculpture, metal: Array) -> None:
    def surface(u: Array, v: Array) -> Array:
        back = np.interp(u, (0, 0.62, 1), (-1.8, -3.4, 2.3))
        return xyz(back + (2.4 - back) * v, 1 - v, 4 + u * 22)

    clay.sheet(surface, 27, 7, lambda u, v, p: mix(metal * 0.8, metal * 1.25, v > 0.5), 0.3)
    _shaft(clay, -6, 3, 1.8, BONE)
    clay.ball((0, 0, 4), (2.7, 2, 1.1), BRASS, 0.5)


def _short_sword(clay: Sculpture, metal: Array) -> None:
    _hilt(clay, 3.4, BRASS)
    _blade(clay, metal, 4, 27, [2.5, 2.3, 2.9, 3.3, 2.5, 0.1])


def _sword(clay: Sculpture, metal: Array) -> None:
    _hilt(clay, 5.4, BRASS)
    _blade(clay, metal, 4, 38, [2.8, 2.8, 2.7, 2.6, 2.5, 2.4, 2.1, 0.1])


def _spear(clay: Sculpture, metal: Array) -> None:
    _shaft(clay, -27, 28, 1.3)
    _blade(clay, metal, 25, 46, [1.6, 1.4, 3.5, 3.3, 2.4, 1.3, 0.1])


def _javelin(clay: Sculpture, metal: Array) -> None:
    _shaft(clay, -18, 16, 1, BONE * 0.85)
    clay.tube((0, 0, 6), (0, 0, 15), 1.5, banded(STRAP, BONE, 3))
    _shaft(clay, 16, 28, 0.7, metal * 0.8)
    _blade(clay, metal, 26, 34, [2.8, 0.1])


def _pole_arm(clay: Sculpture, metal: Array) -> None:
    _shaft(clay, -27, 35, 1.5, WOOD * 0.8)
    _blade(clay, metal, 33, 50, [1.8, 2.3, 1.3, 0.1])
    _axe_head(clay, metal, 29, 0.72, 0.5)
    clay.limb([(0, 0, 30), (-5, 0, 30), (-9, 0, 26)], [2, 1.5, 0.3], metal, 0.4)


def _axe(
    clay: Sculpture, metal: Array, butt: float, length: float, size: float, beard: float
) -> None:
    _shaft(clay, butt, length + 3, 1.15 + size * 0.45)
    clay.tube((0, 0, butt), (0, 0, butt + 6), 1.4 + size * 0.45, banded(STRAP, HIDE, 3))
    _axe_head(clay, metal, length - 1, size, beard)


def _throwing_axe(clay: Sculpture, metal: Array) -> None:
    clay.cord(lambda u: xyz(-3 * np.sin(u * 4 - 1) * u, 0, u * 22 - 6), 27, 1.3, BONE * 0.85)
    _axe_head(clay, metal, 14, 0.6, -0.1)


def _battle_axe(clay: Sculpture, metal: Array) -> None:
    _axe(clay, metal, -13, 27, 0.8, 0.5)
    with clay.placed(_MIRROR):
        _axe_head(clay, metal, 26, 0.8, 0.5)


def _club(clay: Sculpture, metal: Array) -> None:
    wood = mottled(WOOD * 0.8, 0.16, 1.6)
    clay.limb([(0, 0, -6), (0, 0, 7), (0.6, 0, 17), (0, 0, 25)], [1.8, 2, 3.8, 5.2], wood)
    for x, y, z in ((-4.6, 1, 22), (4.8, 1, 26), (0, 4.8, 24), (3.6, 1.5, 17), (-2.5, 2, 29)):
        clay.ball((x, y, z), 1.5, metal, 0.5)


def _arrow(clay: Sculpture, metal: Array, nock: float, length: float) -> None:
    _shaft(clay, nock, nock + length - 6, 0.7, BONE)
    _blade(clay, metal, nock + length - 7, nock + length, [2.4, 0.1])
    clay.tube((0, 0, nock + 1), (0, 0, nock + 7), [2.2, 2, 0.6], BONE, flat=0.3)


def _stave(clay: Sculpture, span: float, curl: float, wood: Array, draw: float) -> None:
    """A bow across x, with its string pulled back by `draw`."""
    bend = 8 + draw * 0.2

    def path(u: Array) -> Array:
        t = 2 * u - 1
        return xyz(t * span, 0, -(bend + curl) * t**2 + curl * t**6)

    clay.cord(path, span * 3.2, [0.9, 1.6, 1.9, 1.6, 0.9], wood)
    for end in (-span, span):
        clay.tube((end, 0, -bend), (0, 0, -bend - draw), 0.45, BONE)


def _nock(clay: Sculpture, metal: Array, draw: float) -> None:
    if draw:
        _arrow(clay, metal, -8 - draw * 1.2, 24 + draw * 0.8)


def _bow(clay: Sculpture, metal: Array, draw: float = 0) -> None:
    _stave(clay, 21, 7, rgb("#c47f3c"), draw)
    _nock(clay, metal, draw)


def _longbow(clay: Sculpture, metal: Array, draw: float = 0) -> None:
    _stave(clay, 32, 0, rgb("#e0b268"), draw)
    _nock(clay, metal, draw)


def _crossbow(clay: Sculpture, metal: Array) -> None:
    clay.limb([(0, 0, -13), (0, 0, 0), (0, 0, 17)], [2.8, 2.1, 1.9], WOOD)
    with clay.placed(at=(0, 1.5, 16)):
        _stave(clay, 14, 0, metal * 0.85, 4)
    with clay.placed(at=(0, 2.4, 0)):
        _arrow(clay, metal, 2, 22)


def _sling(clay: Sculpture, metal: Array) -> None:
    for side in (-1, 1):
        clay.limb([(0, 0, 0), (side * 2.4, 0, 11), (side * 3.6, 0, 21)], 0.6, BONE)
    clay.ball((0, 0, 23), (4.8, 2.6, 3.6), HIDE * 1.2)
    clay.ball((0, 2, 22), 2.8, metal)


Grip = Literal["swung", "hurled", "thrust", "two-hands", "bow", "crossbow"]
Outline = Literal["blade", "axe", "spear", "stick", "bow"]


@dataclass(frozen=True)
class WeaponShape:
    """How a weapon looks and is held. What it does is in each rule set's kit table."""

    sculpt: Callable[[Sculpture, Array], None]
    outline: Outline  # how it is drawn until the art is baked
    grip: Grip
    one_hand_grip: Grip = "swung"  # in place of "two-hands", when the other hand is busy
    long: bool = False  # a spare is carried at the back, and not at the belt
    quiver: bool = False
    drawn: Callable[[Sculpture, Array], None] | None = None  # its sculpt as it shoots


_plain_axe = partial(_axe, butt=-7, length=25, size=0.82, beard=0.78)
_hand_axe = partial(_axe, butt=-5, length=16, size=0.6, beard=0.6)
_great_axe = partial(_axe, butt=-21, length=33, size=1.15, beard=0.52)
_drawn_bow = partial(_bow, draw=12)
_drawn_longbow = partial(_longbow, draw=12)

WEAPONS = {
    "dagger": WeaponShape(_dagger, "blade", "swung"),
    "sax": WeaponShape(_sax, "blade", "swung"),
    "short-sword": WeaponShape(_short_sword, "blade", "swung"),
    "sword": WeaponShape(_sword, "blade", "swung"),
    "spear": WeaponShape(_spear, "spear", "thrust", long=True),
    "javelin": WeaponShape(_javelin, "spear", "thrust", long=True),
    "pole-arm": WeaponShape(_pole_arm, "spear", "two-hands", one_hand_grip="thrust", long=True),
    "axe": WeaponShape(_plain_axe, "axe", "swung"),
    "hand-axe": WeaponShape(_hand_axe, "axe", "swung"),
    "throwing-axe": WeaponShape(_throwing_axe, "axe", "hurled"),
    "battle-axe": WeaponShape(_battle_axe, "axe", "two-hands", long=True),
    "great-axe": WeaponShape(_great_axe, "axe", "two-hands", long=True),
    "club": WeaponShape(_club, "stick", "swung"),
    "bow": WeaponShape(_bow, "bow", "bow", long=True, quiver=True, drawn=_drawn_bow),
    "longbow": WeaponShape(_longbow, "bow", "bow", long=True, quiver=True, drawn=_drawn_longbow),
    "crossbow": WeaponShape(_crossbow, "bow", "crossbow", long=True, quiver=True),
    "sling": WeaponShape(_sling, "stick", "hurled"),
}


def broken_hilt(clay: Sculpture) -> None:
    """What is left in the hand of a sword that has snapped."""
    _hilt(clay, 5.4, BRASS)
    clay.tube(
        (0, 0, 4), (0, 0, 17), 2.8, _bevelled(STEEL), 0.3, flat=0.3,
        keep=lambda u, v, p: p[..., 2] < 12 + 2.2 * abs(p[..., 0] % 2.6 - 1.3) + p[..., 0] * 0.7,
    )  # fmt: skip


def broken_weapon(clay: Sculpture) -> None:
    """Both halves of a snapped sword."""
    broken_hilt(clay)
    clay.tube((5, 0, 17), (17, 0, 31), [2.7, 2.6, 2.4, 2.1, 0.1], _bevelled(STEEL), 0.3, flat=0.3)


def quiver(clay: Sculpture) -> None:
    """A quiver of arrows, with its mouth at the origin."""
    clay.tube((0, 0, -22), (0, 0, 0), [3, 3.8], banded(HIDE, BRASS, 2.99))
    for x in (-2.4, 0, 2.4):
        clay.tube((x * 0.7, 0, -1), (x * 1.6, 0, 10 - abs(x)), [0.5, 0.6, 1.7, 1.5, 0.4], BONE)

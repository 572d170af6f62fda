"""Things that tell a figure's state: a banner, loot, flames, notes, sparkles and blood."""

import numpy as np

from game.art.figures.emblems import EMBLEMS
from game.art.figures.features import Features
from game.art.figures.paints import BLOOD, BONE, GLOW, GOLD, INK, STRAP, WOOD, mottled
from game.art.sculpt import Array, Sculpture, Vector, mix, rgb, step, xyz
from game.core.colours import SIDE_COLOURS, showing_on


def banner(clay: Sculpture, who: Features) -> None:
    """On a pole that rises from the origin. Only a leader's is swallow-tailed and edged in gold."""
    own, leads = who.model.paint, who.shows("leader")
    if not (own.banner or own.banner_colour):
        _usual_banner(clay, who.tunic)
        return
    field = own.banner_colour or own.tunic or SIDE_COLOURS[who.model.side]
    emblem, device = EMBLEMS[own.banner or "raven"], rgb(showing_on(field, own.design_colour))

    def surface(u: Array, v: Array) -> Array:
        return xyz(-u * 28, 1.6 * np.sin(u * 8), 46 - v * 19 + 0.9 * np.sin(u * 7))

    def margin(u: Array, v: Array) -> Array:
        fly = 0.76 + abs(v - 0.5) * 0.5 if leads else 0.88 - abs(v * 5 % 1 - 0.5) * 0.2
        width: Array = fly - u
        return width

    def paint(u: Array, v: Array, p: Array) -> Array:
        cloth = mix(rgb(field), device, emblem((0.39 - u) * 3.3, (0.5 - v) * 2.2))
        edge = (abs(v - 0.5) > 0.44) | (margin(u, v) < 0.04)
        return mix(cloth, GOLD if leads else device, edge)

    clay.tube((0, 0, 0), (0, 0, 47), 1, WOOD)
    clay.ball((0, 0, 48), 2 if leads else 1.4, GOLD if leads else WOOD, 0.6)
    clay.sheet(surface, 38, 20, paint, keep=lambda u, v, p: margin(u, v) > 0)


def _usual_banner(clay: Sculpture, colour: Array) -> None:
    def surface(u: Array, v: Array) -> Array:
        return xyz(-u * 21, 1.8 * np.sin(u * 8), 44 - v * 14 + 1.5 * np.sin(u * 7))

    def notch(u: Array, v: Array) -> Array:
        depth: Array = 0.72 + abs(v - 0.5) * 0.6 - u
        return depth

    def paint(u: Array, v: Array, p: Array) -> Array:
        raven = abs(v - 0.62 + abs(u - 0.36) * 1.1) < 0.17 - abs(u - 0.36) * 0.6
        border = (abs(v - 0.5) > 0.38) | (notch(u, v) < 0.08)
        return mix(mix(GOLD, INK, raven), colour, border)

    clay.tube((0, 0, 0), (0, 0, 46), 1, WOOD)
    clay.ball((0, 0, 47), 2, GOLD, 0.6)
    clay.sheet(surface, 30, 15, paint, keep=lambda u, v, p: notch(u, v) > 0)


def loot(clay: Sculpture) -> None:
    """A sack that spills gold, standing at the origin."""
    sacking = mottled(rgb("#b99a62"), 0.1, 1)
    clay.tube((0, 0, 0), (0, 0, 17), [5, 8.6, 9.2, 8.2, 5.4, 4.6, 7], sacking, folds=0.09)
    clay.tube((0, 0, 12), (0, 0, 13.6), 5.8, STRAP)
    clay.ball((0, 0, 16.5), (5.6, 5.6, 3.4), mottled(GOLD, 0.3, 1.5), 0.4)
    for x, y, z in ((4, 11, 1), (8, 9, 1), (6, 10, 2.2), (-1, 12, 1), (11, 5, 1), (2, 3, 19.5)):
        clay.ball((x, y, z), (2.7, 2.7, 0.9), GOLD, 0.4)


def flames(clay: Sculpture) -> None:
    """A berserker's rage, in a fan round the origin in the plane of x and z."""

    def surface(u: Array, v: Array) -> Array:
        angle = (v - 0.5) * 4.4
        tongue = 1 - 2 * abs(v * 9 % 1 - 0.5)
        reach = u * (18 + 11 * tongue**1.6)
        return xyz(reach * np.sin(angle), 0, reach * np.cos(angle) * 1.12)

    def paint(u: Array, v: Array, p: Array) -> Array:
        return mix(rgb("#ffe25a"), rgb("#ff4a14"), step(0.62, 0.92, u)) * 1.15

    clay.sheet(surface, 33, 330, paint, rough=0)


def note(clay: Sculpture, at: Vector) -> None:
    """A quaver, in the plane of x and z."""
    with clay.placed(at=at):
        clay.ball((0, 0, 0), (2.8, 1, 2.2), BONE * 1.2)
        clay.limb([(2, 0, 0), (2, 0, 10), (6, 0, 6.5)], [0.8, 0.9, 1.1], BONE * 1.2)


def sparkle(clay: Sculpture, at: Vector, size: float) -> None:
    """A four-pointed star, in the plane of x and z."""
    with clay.placed(at=at):
        for x, z in ((size, 0), (0, size * 1.3)):
            widths = [0.1, 0.5, size * 0.35, 0.5, 0.1]
            clay.tube((-x, 0, -z), (x, 0, z), widths, GLOW * 1.3, side=(z, 0, x), flat=0.3)


def blood(clay: Sculpture, at: Vector, size: float) -> None:
    """A puddle."""
    with clay.placed(at=at):
        for x, y, share in ((0, 0, 1), (0.7, 0.45, 0.55), (-0.8, 0.3, 0.45), (0.1, 1.05, 0.2)):
            radii = (size * share, size * share * 0.75, 0.5)
            clay.ball((x * size, y * size, 0), radii, BLOOD * 0.62, 0.2, rough=0)

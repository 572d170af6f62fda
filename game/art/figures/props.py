"""Small things that appear in close-ups, seen from the side."""

import numpy as np

from game.art.figures.paints import (
    BONE,
    BRASS,
    GOLD,
    INK,
    LINEN,
    SIDES,
    STEEL,
    WOOD,
    banded,
    knitwear,
    mottled,
)
from game.art.sculpt import Sculpture, rgb, xyz

_FEATHERS = rgb("#2b2d3a")


def arrow(clay: Sculpture) -> None:
    """Pointing up, with its middle at the origin."""
    clay.limb([(0, 0, -16), (0, 0, 11)], 0.8, WOOD * 1.3)
    clay.tube((0, 0, 10), (0, 0, 17), [2.5, 0.1], STEEL, 0.4, flat=0.3)
    clay.tube((0, 0, -16), (0, 0, -8), [2.8, 2.6, 0.6], LINEN, flat=0.3)


def stone(clay: Sculpture) -> None:
    clay.ball((0, 0, 0), 3.4, STEEL * 0.8, cuts=7)


def drinking_horn(clay: Sculpture) -> None:
    """Gripped at the origin, with its mouth upwards."""
    clay.cord(
        lambda u: xyz(9 * (1 - u) ** 2.2 - 2, 0, u * 22 - 12), 30, [0.3, 2.8, 4.6, 5.8],
        banded(rgb("#3a2416"), rgb("#7a4a28"), 2.6),
    )  # fmt: skip
    clay.tube((-2, 0, 8.6), (-2, 0, 10.4), 6.1, BRASS, 0.6)
    for x, z, size in ((-4.4, 11, 2.4), (-1.6, 12, 2.9), (1, 11, 2.2)):
        clay.ball((x, 0, z), size, LINEN)


def knitting(clay: Sculpture) -> None:
    """Two needles and a length of scarf, held at the origin."""
    clay.sheet(lambda u, v: xyz(2 + u * 12, np.sin(v * 9), 4 - v * 20), 13, 24, knitwear(SIDES[0]))
    for start, end in (((-6, 2, -2), (18, 2, 9)), ((20, 3, -1), (-2, 3, 10))):
        clay.limb([start, end], 0.7, STEEL, 0.6)
        clay.ball(start, 1.5, GOLD, 0.5)


def raven(clay: Sculpture, flying: bool) -> None:
    """Facing right, with its feet at the origin."""
    plumage = mottled(_FEATHERS, 0.25, 1.4)
    clay.limb([(-12, 0, 4), (-3, 0, 7), (2, 0, 8.5), (5, 0, 13)], [1, 3.8, 4.4, 3.2], plumage, 0.2)
    clay.tube((7, 0, 13), (14, 0, 11.6), [1.7, 0.1], GOLD * 0.9)
    clay.ball((5.8, 2.6, 14), 1.2, LINEN)
    clay.ball((6.1, 3.5, 14), 0.6, INK)
    tips = ((-12, 24), (-7, 26), (-2, 25)) if flying else ((-12, 6), (-10, 4))
    for x, z in tips:
        clay.tube((1, 3.5, 9), (x, 4, z), [2.6, 3.2, 0.3], plumage, 0.2, flat=0.4)
    for leg in (-1, 1.6):
        clay.limb([(leg, 0, 5), (leg, 0, 0.4), (leg + 2.2, 0, 0.2)], 0.5, GOLD * 0.8)


def thumb(clay: Sculpture) -> None:
    """Held up from a fist at the origin, in far more linen than it needs."""
    clay.limb([(0, 0, 3), (0, 0, 12)], [2.8, 4], banded(LINEN, BONE * 0.85, 4, 1))
    for x in (-1, 1):
        clay.tube((0, 2, 15), (x * 6, 2, 19), [0.8, 2.4, 1], LINEN, flat=0.4)


def eye(clay: Sculpture) -> None:
    clay.ball((0, 0, 0), 3, LINEN, 0.2)
    clay.ball((0.8, 2.2, 0), (1.5, 1, 1.5), SIDES[1])
    clay.ball((0.9, 2.9, 0), 0.7, INK)


def tooth(clay: Sculpture) -> None:
    clay.ball((0, 0, 1), (2, 1.6, 1.6), LINEN, power=3)
    for x in (-1, 1):
        clay.tube((x, 0, 0.5), (x * 1.2, 0, -3), [1, 0.2], LINEN)

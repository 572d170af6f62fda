"""The horse and the war sled, standing at the origin and heading along +x."""

import numpy as np

from game.art.figures.features import pick_by_name
from game.art.figures.paints import BONE, BRASS, HIDE, INK, STRAP, WOOD, mottled, shaded, strands
from game.art.sculpt import Array, Sculpture, mix, rgb, vec, xyz

# Coat and mane.
_HORSES = (
    ("#d8d2c4", "#4a403a"),
    ("#8a4f2a", "#2a1f1a"),
    ("#c9a267", "#3a2a20"),
    ("#a85f30", "#e6d3a3"),
)


def horse(clay: Sculpture, name: str, colour: Array, step: int = 0) -> None:
    """A shaggy northern horse with a saddle cloth. At a trot, `step` is 1 and -1 by turns."""
    coat, mane = (rgb(code) for code in pick_by_name(name, "horse", _HORSES))
    _beast(clay, coat, mane, step)
    for share in np.linspace(0, 1, 11):
        root = mix(vec(13, 0, 46), vec(31, 0, 63), share)
        for y in (-6, 6):
            tip = root + vec(-6, y, -clay.random.uniform(1, 5))
            clay.tube(root, tip, [2.2, 2.9, 0.3], mane * clay.random.uniform(0.85, 1.25))
    tail = (-44, 5 * step, 21) if step else (-37, 2, 15)
    clay.limb([(-29, 0, 39), (-35, 0, 34), tail], [2.5, 4.2, 1.4], strands(mane, 5))

    def cloth(u: Array, v: Array, p: Array) -> Array:
        return mix(colour, BONE, (abs(u - 0.5) > 0.41) | (p[..., 2] < 27.5))

    clay.tube(
        (-17, 0, 33), (10, 0, 33), 13.4, cloth, side=(0, 1, 0), keep=lambda u, v, p: p[..., 2] > 25
    )


def sled(clay: Sculpture, colour: Array, step: int = 0) -> None:
    """A sled with curled runners, behind a reindeer. Its deck is at z = 9."""

    def side_board(u: Array, v: Array) -> Array:
        return xyz(-33 + 42 * u, 0, 8 + v * (7 + 26 * (u - 0.45) ** 2))

    def painted(u: Array, v: Array, p: Array) -> Array:
        return mix(mix(colour, BONE, abs(u * 8 % 1 - 0.5) * 1.3 > v), WOOD, abs(v - 0.5) > 0.34)

    def runner(u: Array) -> Array:
        curl = np.maximum(u - 0.6, 0) * 11
        return xyz(-37 + 76 * np.minimum(u, 0.6) + 7 * np.sin(curl), 0, 8.5 - 7 * np.cos(curl))

    clay.sheet(
        lambda u, v: xyz(-33 + 42 * u, 24 * v - 12, 9), 42, 24,
        lambda u, v, p: shaded(WOOD, 1 - 0.4 * (u * 7 % 1 < 0.12)),
    )  # fmt: skip
    for y in (-12, 12):
        with clay.placed(at=(0, y, 0)):
            clay.sheet(side_board, 50, 16, painted)
            clay.cord(runner, 84, 1.7, WOOD * 1.25)
            for x in (-28, -12, 4):
                clay.tube((x, 0, 1), (x, 0, 9), 1.5, WOOD * 0.7)
        clay.tube((8, y, 14), (33, y * 0.7 + 4, 30), 0.8, STRAP)
    with clay.placed(np.diag(vec(0.56, 0.76, 0.82)), (25, 5, 0)):
        _beast(clay, rgb("#8d7458"), rgb("#e9e0cc"), step)
        clay.ball((24, 0, 38), (11, 9.5, 12), mottled(rgb("#e9e0cc")))
        for y in (-1, 1):
            beam = [(32, y * 3, 61), (24 + y * 7, y * 10, 73), (27 + y * 11, y * 13, 88)]
            clay.limb(beam, [2, 1.8, 1], BONE)
            for share in (0, 0.5):
                root = mix(vec(*beam[1]), vec(*beam[2]), share)
                clay.tube(root, root + vec(12, 0, 6), [1.8, 0.7], BONE)


def _beast(clay: Sculpture, colour: Array, points: Array, step: int) -> None:
    """Four legs, a body and a bridled head."""
    coat = mottled(colour, 0.05, 1.8)
    clay.limb([(-18, 0, 34), (-2, 0, 32), (14, 0, 34)], [12.6, 11.6, 12.2], coat)
    clay.limb([(16, 0, 37), (26, 0, 50), (32, 0, 57)], [10, 7.2, 6.2], coat)
    clay.limb([(33, 0, 56), (43, 0, 46)], [6.4, 4], coat)
    clay.ball((44, 0, 44.8), 4, mix(colour, INK, 0.55))
    clay.tube((40, 0, 49), (41.3, 0, 47.7), 5.1, STRAP, side=(0, 1, 0))
    for y in (-1, 1):
        clay.tube((31, y * 3.3, 60), (30, y * 4.4, 69), [2, 2, 0.2], colour)
        clay.ball((36, y * 5.3, 56), 1.3, INK)
        clay.limb([(41, y * 5, 47), (24, y * 9.5, 45), (9, y * 8, 52)], 0.7, HIDE * 0.6)
        clay.ball((41, y * 5.2, 47), 1.3, BRASS, 0.6)
        for x, swing, joint in ((15, y * 4 + 2, 2), (-20, -y * 4, -4)):
            knee, hoof = (x + swing + joint, y * 7, 17), (x + swing, y * 7, 4)
            # At a trot the legs move in diagonal pairs.
            if x * y * step > 0:
                knee, hoof = (x + 12 + joint, y * 7, 22), (x + 13, y * 7, 10)
            elif step:
                knee, hoof = (x - 6 + joint, y * 7, 17), (x - 14, y * 7, 5)
            clay.limb([(x, y * 6, 31), knee, hoof], [6.8, 3.3, 2.5], coat)
            clay.tube(vec(*hoof) + vec(0, 0, 4), vec(*hoof) - vec(0, 0, 2), [2.7, 3.7], points)
            clay.ball(vec(*hoof) + vec(0.6, 0, -2.4), (3.7, 3.4, 2), INK * 2)

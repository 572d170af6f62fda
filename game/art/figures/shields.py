"""Shields, centred on the origin with their face to +y: round, Norman kite or Celtic oval."""

from collections.abc import Callable

import numpy as np

from game.art.figures.emblems import EMBLEMS
from game.art.figures.features import Features, pick_by_name
from game.art.figures.paints import STEEL, shaded
from game.art.sculpt import Array, Mask, Sculpture, mix, rgb, roll, vec, xyz
from game.core.colours import SIDE_COLOURS, showing_on

RADIUS = 13.5
_RIM, _RAW_WOOD = rgb("#4b3320"), rgb("#e3c58c")
_SECOND_COLOURS = ("#ecdfc0", "#ecdfc0", "#e6b84e", "#ecdfc0", "#2a2320")

# Where the second colour goes, given the radius and the turn (0 to 1), and x and z (-1 to 1).
_DESIGNS: dict[str, Callable[[Array, Array, Array, Array], Array]] = {
    "rays": lambda r, turn, x, z: turn * 4 % 1 > 0.5,
    "swirl": lambda r, turn, x, z: (turn * 4 + r * 0.8) % 1 > 0.58,
    "cross": lambda r, turn, x, z: np.minimum(abs(x), abs(z)) < 0.06 + 0.18 * r,
    "ring": lambda r, turn, x, z: abs(r - 0.6) < 0.12,
    "quarters": lambda r, turn, x, z: x * z > 0,
    "triskele": lambda r, turn, x, z: (turn * 3 - r * 0.9) % 1 > 0.6,
    "saltire": lambda r, turn, x, z: abs(abs(x) - abs(z)) < 0.2,
    "star": lambda r, turn, x, z: r < 0.82 - abs(turn * 8 % 1 - 0.5) * 0.9,
    "chevrons": lambda r, turn, x, z: (z + abs(x) * 0.8) * 1.5 % 1 > 0.6,
    "spots": lambda r, turn, x, z: np.hypot(r - 0.6, (turn * 6 % 1 - 0.5) * 0.63) < 0.17,
    "halves": lambda r, turn, x, z: x > 0,
    "stripes": lambda r, turn, x, z: (x * 1.4 + 0.75) % 1 > 0.5,
    "checks": lambda r, turn, x, z: (x * 1.2 % 1 > 0.5) ^ (z * 1.2 % 1 > 0.5),
    "plain": lambda r, turn, x, z: EMBLEMS["plain"](x, z),
    "raven": lambda r, turn, x, z: EMBLEMS["raven"](x, z),
    "hammer": lambda r, turn, x, z: EMBLEMS["hammer"](x, z),
}
_PICKED_BY_NAME = tuple(_DESIGNS)[:10]  # to add to these would change old figures' shields


def shield(clay: Sculpture, who: Features, piece: Mask | None = None) -> None:
    """His shield, or only a `piece` of it."""
    name, people, colour, own = who.model.name, who.model.people, who.shield, who.model.paint
    device = _DESIGNS[own.design or pick_by_name(name, "device", _PICKED_BY_NAME)]
    usual = pick_by_name(name, "second colour", _SECOND_COLOURS)
    if own.design:
        usual = showing_on(own.shield or SIDE_COLOURS[who.model.side])
    second = rgb(own.design_colour or usual)

    def surface(u: Array, v: Array) -> Array:
        x, z = _outline(people, v * 2 * np.pi)
        dome = 2.2 * (1 - u * u) + 0.9 * np.exp(-(((u - 0.94) * 16) ** 2))
        return xyz(RADIUS * u * x, dome, RADIUS * u * z)

    def paint(u: Array, v: Array, p: Array) -> Array:
        x, z = p[..., 0] / RADIUS, p[..., 2] / RADIUS
        face = mix(colour, second, device(u, v, x, z))
        planks = shaded(face, 0.96 - 0.16 * ((x * 2.8 + 0.5) % 1 < 0.08))
        whole = mix(planks, mix(_RIM, STEEL, v * 12 % 1 < 0.16), u > 0.88)
        if piece is None:
            return whole
        inside = piece(u, v, p + vec(1.3, 0, 0)) & piece(u, v, p - vec(1.3, 0, 0))
        return mix(_RAW_WOOD, whole, inside)

    boss = vec(4.3, 3.4, 3.1, 2.3, 0.1) * (0.6 if own.design in ("raven", "hammer") else 1)
    stretch = {"norman": 1.7, "celt": 1.3}.get(people, 1.05)
    clay.sheet(surface, RADIUS * stretch, 6.3 * RADIUS * stretch, paint, keep=piece)
    clay.tube((0, 2, 0), (0, 5.4, 0), boss, STEEL, 0.8, keep=piece)


def splintered(u: Array, v: Array, p: Array) -> Array:
    """The piece of a shield that lies left of a jagged split."""
    left: Array = p[..., 0] < abs(p[..., 2] % 7 - 3.5) * 1.5 - 3 + p[..., 2] * 0.15
    return left


def broken_shield(clay: Sculpture, who: Features) -> None:
    """Both pieces, fallen apart."""
    with clay.placed(roll(-0.2), (-5, 0, 0)):
        shield(clay, who, splintered)
    with clay.placed(roll(0.2), (5, 0, -1)):
        shield(clay, who, lambda u, v, p: ~splintered(u, v, p))


def _outline(people: str, angle: Array) -> tuple[Array, Array]:
    x, z = np.cos(angle), np.sin(angle)
    if people == "norman":
        below = np.minimum(z, 0)
        return x * 0.8 * (1 - 0.55 * below**2), z * 0.85 + below * 0.8
    return (x * 0.76, z * 1.28) if people == "celt" else (x, z)

"""The colours, and the patterns that cloth, mail and hair are painted in."""

import numpy as np

from game.art.sculpt import Array, Colouring, Pattern, grit, mix, rgb, step
from game.core.colours import SIDE_COLOURS

SIDES = tuple(map(rgb, SIDE_COLOURS))
STEEL, IRON, BRASS, GOLD = rgb("#b4bdc6"), rgb("#5d646c"), rgb("#d9a843"), rgb("#ffd24a")
WOOD, HIDE, STRAP, BONE = rgb("#a87844"), rgb("#7a4a28"), rgb("#3d2817"), rgb("#f1e7cc")
BLOOD, INK, WOAD, GLOW = rgb("#a50f0f"), rgb("#1d1612"), rgb("#2f6fc0"), rgb("#5ff2ff") * 1.25
LINEN = rgb("#fffaf0")


def mail(bright: float) -> Pattern:
    """Staggered rings."""

    def paint(u: Array, v: Array, p: Array) -> Array:
        y = (p[..., 2] - p[..., 1] * 0.4) / 2.0
        x = (p[..., 0] + p[..., 1] * 0.3) / 2.3 + np.floor(y) * 0.5
        ring = step(0.26, 0.06, abs(np.hypot(x % 1 - 0.5, y % 1 - 0.35) - 0.4))
        return mix(rgb("#343a42"), rgb("#d3dbe2") * bright, ring)

    return paint


def studded(u: Array, v: Array, p: Array) -> Array:
    """Dark leather with rows of bright studs."""
    y = p[..., 2] / 4.2
    x = p[..., 0] / 4.6 + np.floor(y) * 0.5
    return mix(HIDE * 0.7, BONE * 1.1, step(0.27, 0.19, np.hypot(x % 1 - 0.5, y % 1 - 0.5)))


def leather(u: Array, v: Array, p: Array) -> Array:
    """A quilted jerkin, laced up the front."""
    x, z = p[..., 0], p[..., 2]
    seam = np.minimum(abs((x + z) / 7 % 1 - 0.5), abs((x - z) / 7 % 1 - 0.5)) < 0.06
    lace = (abs(x) < 2.2) & (abs((z + abs(x)) / 3.2 % 1 - 0.5) < 0.17) & (z > 38)
    return mix(mix(rgb("#a8692f"), HIDE * 0.85, seam), BONE, lace)


def cloth(colour: Array) -> Pattern:
    """Wool, with its creases shaded in."""

    def paint(u: Array, v: Array, p: Array) -> Array:
        x, y, z = p[..., 0], p[..., 1], p[..., 2]
        crease = np.sin(z * 0.9 - abs(x) * 0.6 + 2 * np.sin(y * 0.5 + x * 0.3))
        return shaded(colour, 0.97 + 0.12 * crease**3)

    return paint


def tartan(colour: Array) -> Pattern:
    """A check of dark bands and thin yellow lines."""

    def paint(u: Array, v: Array, p: Array) -> Array:
        x, z = p[..., 0] / 6.5 % 1, p[..., 2] / 6.5 % 1
        bands = shaded(colour, 1.2 - 0.38 * (x < 0.45) - 0.38 * (z < 0.45))
        return mix(bands, GOLD, 0.75 * ((abs(x - 0.72) < 0.08) | (abs(z - 0.72) < 0.08)))

    return paint


def knitwear(colour: Array) -> Pattern:
    """Cream ribbing with zigzags of colour."""

    def paint(u: Array, v: Array, p: Array) -> Array:
        row = (p[..., 2] + abs(p[..., 0] % 5 - 2.5)) / 13 % 1
        wool = mix(mix(BONE, colour, row < 0.24), rgb("#3f9a4a"), abs(row - 0.62) < 0.09)
        return shaded(wool, 0.96 + 0.08 * np.sin(p[..., 0] * 4))

    return paint


def strands(colour: Array, count: int = 13) -> Pattern:
    """Hair, combed along u."""
    return lambda u, v, p: shaded(
        colour, 0.92 + 0.18 * np.sin(v * 2 * np.pi * count + 3 * np.sin(u * 7))
    )


def mottled(colour: Array, amount: float = 0.1, grain: float = 2.2) -> Pattern:
    """Fur, sacking or a dappled coat."""
    return lambda u, v, p: shaded(colour, 1 + amount * grit(p, grain))


def banded(first: Array, second: Array, count: float, twist: float = 0) -> Pattern:
    """Rings along u, or with a twist of 1 a winding strip."""
    return lambda u, v, p: mix(first, second, (u * count + v * twist) % 1 > 0.62)


def striped(first: Array, second: Array, count: float) -> Pattern:
    """Stripes that run the length of u."""
    return lambda u, v, p: mix(first, second, (v * count + u * 0) % 1 > 0.6)


def hemmed(main: Colouring, hem: Array, start: float = 0.85) -> Pattern:
    """`main`, with a border from `start` to the end of u."""
    return lambda u, v, p: mix(main(u, v, p) if callable(main) else main, hem, u > start)


def bandage(u: Array, v: Array, p: Array) -> Array:
    """Linen round a tube, with the blood soaking through at the front."""
    stain = np.hypot((u - 0.5) * 0.55, np.cos(v * 2 * np.pi) * 0.5) + 0.05 * grit(p, 1.2)
    return mix(shaded(LINEN, 0.95 + 0.07 * np.sin(u * 20)), BLOOD * 1.2, stain < 0.18)


def dressing(clean: bool) -> Pattern:
    """A bandage, with or without its stain."""
    return (lambda u, v, p: shaded(LINEN, 0.95 + 0.07 * np.sin(u * 20))) if clean else bandage


def shaded(colour: Array, brightness: Array) -> Array:
    """The colour, lighter or darker at each point."""
    result: Array = colour * brightness[..., None]
    return result

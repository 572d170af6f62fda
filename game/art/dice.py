"""Dice as they lie in the tray: solids with worn edges, the rolled face towards the viewer."""

import math
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from itertools import product

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from game.art.sculpt import (
    Array,
    Look,
    Picture,
    Sculpture,
    blur,
    camera,
    cross,
    mix,
    pitch,
    render,
    rgb,
    roll,
    spin,
    step,
    unit,
    vec,
    xyz,
)
from game.core.errors import BadInput, unknown

# Body and markings.
COLOURS = {
    "red": (rgb("#c03326"), rgb("#fff6e0")),
    "blue": (rgb("#2a66b0"), rgb("#fff6e0")),
    "bone": (rgb("#e4d8b8"), rgb("#241810")),
}
_PIPS = ((4,), (0, 8), (0, 4, 8), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))
_LOOK = Look(camera(90), unit((-0.45, -0.5, 0.75)), shadow=0, outline=0.5, wash=0.5, density=2.4)
_FRAME = 64  # the picture's side, in the units that the dice are sculpted in
_STENCIL = 192  # pixels across a numeral's square
_PHI = (1 + math.sqrt(5)) / 2


@dataclass(frozen=True)
class _Solid:
    """A die's shape. Each face is `depth` from the centre, along one of the `normals`."""

    normals: Array
    corners: Array  # a numeral's top points at the nearest of these
    depth: float
    sharpness: float
    numeral: float  # the side of a numeral's square
    tilt: float
    nearness: float = 0


def _signs(*point: float) -> list[tuple[float, ...]]:
    """The point with every choice of signs, in every rotation of its axes."""
    signed = product(*((x, -x) for x in point))
    return sorted({p[i:] + p[:i] for p in signed for i in range(3)})


def _ring(count: int, height: float, start: float = 0) -> list[tuple[float, ...]]:
    angles = (math.tau * (i + start) / count for i in range(count))
    return [(math.cos(angle), math.sin(angle), height) for angle in angles]


_AXES, _DIAGONALS = unit(_signs(1, 0, 0)), unit(_signs(1, 1, 1))
_TETRAD = _DIAGONALS[_DIAGONALS.prod(1) > 0]
_TWELVE = unit(_signs(0, 1, _PHI))
_TWENTY = unit(_signs(1, 1, 1) + _signs(0, _PHI, 1 / _PHI))
_POLES = vec((0, 0, 1), (0, 0, -1))
_TEN = unit(_ring(5, 0.85) + _ring(5, -0.85, 0.5))
# The hundred-sider is all but a ball: one broad face to read, and rings of small facets.
_FACETS = [p for k in range(-4, 4) for p in _ring(12, math.tan(k * 0.27), k / 2)]
_SOLIDS = {
    2: _Solid(unit([*_POLES * 3, *_ring(24, 0)]) * vec(0.3, 0.3, 1), _AXES, 6.4, 30, 40, 0.3),
    3: _Solid(_AXES, _AXES, 20, 12, 42, 0.25),
    4: _Solid(_TETRAD, -_TETRAD, 11, 14, 31, 0.55),
    6: _Solid(_AXES, _AXES, 20, 10, 40, 0.25),
    8: _Solid(_DIAGONALS, _AXES, 17.5, 40, 28, 0.2),
    10: _Solid(_TEN, _POLES, 18.5, 50, 26, 0.12, 0.25),
    12: _Solid(_TWELVE, _TWENTY, 21.5, 60, 28, 0.16, 0.15),
    20: _Solid(_TWENTY, _TWELVE, 23.2, 130, 22.5, 0.06, 0.18),
    100: _Solid(np.vstack([_POLES[:1] * 1.35, unit(_FACETS)]), _AXES[::-1], 26, 200, 32, 0.14),
}


def die(sides: int, face: int, colour: str, size: int) -> Picture:
    """A die that shows `face`, on a clear square whose centre is the origin."""
    if sides not in _SOLIDS or not 1 <= face <= sides:
        raise BadInput(f"there is no die of {sides} sides that shows {face}")
    if colour not in COLOURS:
        raise BadInput(unknown("colour of die", colour, COLOURS))
    solid, clay = _SOLIDS[sides], Sculpture()
    # No two faces lie quite alike, as if thrown.
    askew = spin(math.sin(face * 2.4 + sides) * 0.2) @ pitch(solid.tilt) @ roll(-solid.tilt * 0.5)
    with clay.placed(askew, (-1, -1, 0)):
        _carve(clay, sides, face, colour)
    half = size // 2
    return _with_shadow(render(clay, size / _FRAME, _LOOK, (-half, -half, size, size)))


def _with_shadow(picture: Picture) -> Picture:
    """A short shadow, which unlike the sun's stays inside the square."""
    pixels, size = picture.pixels / 255, picture.size[0]
    alpha, slide = pixels[..., 3], round(size * 0.03)
    shadow = blur(np.pad(alpha, (slide, 0))[:size, :size], size * 0.018) * 0.55
    both = alpha + shadow * (1 - alpha)
    return Picture.of(pixels[..., :3] * (alpha / (both + 1e-6))[..., None], both, picture.origin)


def _carve(clay: Sculpture, sides: int, face: int, colour: str) -> None:
    solid, (plastic, ink) = _SOLIDS[sides], COLOURS[colour]
    frames = [_frame(normal, solid.corners) for normal in solid.normals]
    normals, frames = solid.normals @ frames[0].T, [frame @ frames[0].T for frame in frames]
    numbers, visible = _numbers(normals, sides, face), normals[normals[:, 2] > -0.9]

    def surface(u: Array, v: Array) -> Array:
        # The underside is never seen, so it is left off.
        down, round_ = u * 2.2 + 0.002, v * math.tau
        ray = xyz(np.sin(down) * np.cos(round_), np.sin(down) * np.sin(round_), np.cos(down))
        # A high power of the distance to each face rounds off the edges where faces meet.
        floor = 10 ** (-25 / solid.sharpness)
        worn = sum(np.maximum(ray @ normal, floor) ** solid.sharpness for normal in visible)
        points: Array = ray * (solid.depth / worn ** (1 / solid.sharpness))[..., None]
        points[..., :2] *= magnified(points)
        return points

    def magnified(points: Array) -> Array:
        """Perspective, which makes the rolled face larger than the rest."""
        return 1 + solid.nearness * (points[..., 2:] / solid.depth - 0.3)

    def paint(u: Array, v: Array, p: Array) -> Array:
        p = np.hstack([p[:, :2] / magnified(p), p[:, 2:]])
        reach = p @ normals.T / solid.depth
        owner, marks = reach.argmax(1), np.zeros(len(p), np.float32)
        for index, number in enumerate(numbers):
            x, y = frames[index][:2] @ p[owner == index].T / solid.numeral
            mark = _pips(number, x, y) if sides == 6 else _numeral(number, sides, x, y, index == 0)
            # The other faces' marks are dimmed, so that there is no doubt which was rolled.
            marks[owner == index] = mark * (0.42 if index else 1)
        swirl = np.sin(p[:, 0] * 0.2 + 2.5 * np.sin(p[:, 1] * 0.17 + p[:, 2] * 0.2))
        edge = step(1 - 4 / solid.sharpness, 1, np.sort(reach)[:, -2]) * (sides != 100)
        tone = np.where(owner == 0, 0.94, 0.86) + 0.04 * swirl
        return mix(mix(plastic * tone[:, None], ink * 0.3 + plastic, edge * 0.6), ink, marks)

    clay.sheet(surface, 150 if sides in (2, 4) else 75, 230, paint, 0.12, rough=0.01)


def _frame(normal: Array, corners: Array) -> Array:
    """A face's own right, down and out."""
    out = unit(normal)
    closeness = corners @ out
    corner = corners[np.where(closeness > 0.99, -1, closeness).argmax()]
    down = unit(out * (corner @ out) - corner)
    return vec(cross(down, out), down, out)


def _numbers(normals: Array, sides: int, face: int) -> list[int]:
    """The number on each marked face, the rolled one first. Opposite faces add to sides + 1."""
    if sides in (2, 3, 100):
        return [face]
    numbers, unused = [0] * sides, [face, *(n for n in range(1, sides + 1) if n != face)]
    for index, normal in enumerate(normals):
        if not numbers[index]:
            numbers[index] = unused.pop(len(unused) * 2 // 3 if index else 0)
            opposite = int((normals @ normal).argmin())
            if sides != 4:
                numbers[opposite] = sides + 1 - numbers[index]
                unused.remove(numbers[opposite])
    return numbers


def _pips(number: int, x: Array, y: Array) -> Array:
    spots = _PIPS[number - 1]
    distances = [np.hypot(x - (s % 3 - 1) * 0.255, y - (s // 3 - 1) * 0.255) for s in spots]
    return step(0.108, 0.096, np.min(distances, 0))


def _numeral(number: int, sides: int, x: Array, y: Array, rolled: bool) -> Array:
    shrink = 1.0 if rolled else 1.45
    column, row = (np.clip((t * shrink + 0.5) * _STENCIL, 0, _STENCIL - 1) for t in (x, y))
    text = f"{number}." if number in (6, 9) and sides > 8 else str(number)
    cover: Array = _stencil(text)[row.astype(int), column.astype(int)] / 255
    return cover


@lru_cache(maxsize=32)
def _stencil(text: str) -> Array:
    height = (0.8, 0.66, 0.56)[len(text.rstrip(".")) - 1] * _STENCIL
    typeface = files("fontpkg_acme").joinpath("files/Acme-Regular.ttf").read_bytes()
    font = ImageFont.truetype(BytesIO(typeface), height)
    left, top, right, bottom = font.getbbox(text.rstrip("."))
    image = Image.new("L", (_STENCIL, _STENCIL))
    corner = (_STENCIL - left - right) / 2, (_STENCIL - top - bottom) / 2
    ImageDraw.Draw(image).text(corner, text, 255, font)
    return np.asarray(image)

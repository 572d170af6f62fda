"""The table's fittings: panels, braid, rivets, tags, badges and banners.

Rectangles and points are in pixels. `scale` is 1 at 1080p, and sizes the details.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

import pygame
from pygame import Rect, Surface, Vector2

from game.scene.drawing import materials, palette, text
from game.scene.drawing.cache import cached_surface
from game.scene.drawing.materials import Material as Material
from game.scene.drawing.palette import Colour

Point = Sequence[float] | Vector2
Paint = Colour | tuple[int, int, int, int]
_Shape = tuple[tuple[float, float], ...]

OAK = Material(palette.OAK, "upright wood", 8, rim=(77, 58, 38))
FRAME = Material(palette.FRAME, "wood", 10)
PARCHMENT = Material(palette.PARCHMENT, "paper", bevel=0.2)
FELT = Material(palette.FELT, "cloth", bevel=-0.8, shadow=False)
IRON = Material((78, 83, 89), radius=7, bevel=1.2)
GOLD = Material((234, 182, 72), radius=7, bevel=1.3)
WELL = Material((24, 18, 13), "cloth", bevel=-0.5, shadow=False)
NICHE = Material((117, 102, 78), radius=5, bevel=-0.5, shadow=False)
CHOSEN = Material((80, 58, 34), rim=palette.GOLD, bevel=0.2)
TAG = Material(palette.SOOT, bevel=0.3)

_BANNERS = (Material((158, 42, 32), "cloth", 5), Material((35, 86, 154), "cloth", 5))
_BADGE_COLOURS = ((143, 33, 25), (29, 76, 136))
_BADGE_SHAPES = (
    ((-0.9, -0.88), (0.9, -0.88), (0.9, 0.45), (0, 1.15), (-0.9, 0.45)),
    tuple((math.cos(i * math.tau / 40), math.sin(i * math.tau / 40)) for i in range(40)),
)
_FINE = 4  # shapes are drawn this many times too large, then reduced


def backdrop(surface: Surface, scale: float) -> None:
    """Cover the surface with the dark boards on which everything stands."""
    materials.veneer(surface, surface.get_rect(), Material(palette.BACKDROP, "wood"), scale, (0, 0))


def plate(surface: Surface, rect: Rect, material: Material, scale: float) -> None:
    """A panel with its bevel and shadow."""
    if min(rect.size) < 2:
        return
    scale = round(scale, 2)
    reach, depth = materials.margin(scale), materials.edge_depth(material, scale)
    whole = Rect((0, 0), rect.size).inflate(2 * reach, 2 * reach)
    parts, piece = [whole], materials.small_plate
    if material.grain != "metal" and min(rect.size) > 8 * depth:
        # Only a large panel's border is kept, and its middle needs no blending.
        materials.veneer(
            surface, rect.inflate(-2 * depth, -2 * depth), material, scale, rect.topleft
        )
        border, piece = reach + depth, materials.border
        parts = [
            Rect(whole.x, whole.y, whole.width, border),
            Rect(whole.x, whole.bottom - border, whole.width, border),
            Rect(whole.x, depth, border, rect.height - 2 * depth),
            Rect(whole.right - border, depth, border, rect.height - 2 * depth),
        ]
    for part in parts:
        picture = piece(rect.size, material, scale, (*part.topleft, *part.size))
        surface.blit(picture, part.move(rect.topleft))


def _thick_line(surface: Surface, points: Sequence[Vector2], colour: Paint, width: float) -> None:
    for start, end in pairwise(points):
        if start != end:
            aside = (end - start).normalize().rotate(90) * width / 2
            corners = [start - aside, end - aside, end + aside, start + aside]
            pygame.draw.polygon(surface, colour, corners)
    for point in points:
        pygame.draw.circle(surface, colour, point, width / 2)


def _canvas(size: tuple[int, int], colour: Paint, fine: int = _FINE) -> Surface:
    """Clear, but tinted, so that reducing it leaves no dark fringe."""
    canvas = Surface((size[0] * fine, size[1] * fine), pygame.SRCALPHA)
    canvas.fill((*colour[:3], 0))
    return canvas


@cached_surface(megabytes=6)
def _shape(points: _Shape, colour: Paint, width: float) -> Surface:
    across, down = (math.ceil(max(axis) + width / 2) + 1 for axis in zip(*points, strict=True))
    fine = _FINE if across * down < 40_000 else 2
    canvas = _canvas((across, down), colour, fine)
    large = [Vector2(point) * fine for point in points]
    if width:
        _thick_line(canvas, large, colour, width * fine)
    else:
        pygame.draw.polygon(canvas, colour, large)
    return pygame.transform.smoothscale(canvas, (across, down))


def _place(surface: Surface, points: Sequence[Point], colour: Paint, width: float) -> None:
    left = math.floor(min(point[0] for point in points) - width / 2) - 1
    top = math.floor(min(point[1] for point in points) - width / 2) - 1
    shape = tuple((round(point[0] - left, 1), round(point[1] - top, 1)) for point in points)
    surface.blit(_shape(shape, colour, width), (left, top))


def polygon(surface: Surface, points: Sequence[Point], colour: Paint) -> None:
    """A filled shape with smooth edges. The colour may have an alpha."""
    _place(surface, points, colour, 0)


def stroke(
    surface: Surface, points: Sequence[Point], colour: Paint, width: float, closed: bool = False
) -> None:
    """A smooth line with round joints."""
    _place(surface, [*points, points[0]] if closed else points, colour, max(width, 0.5))


@cached_surface(megabytes=1)
def _twist(length: int, height: int, thickness: float, colour: Colour) -> Surface:
    """One crossing of two cords, the second passing over the first."""
    canvas = _canvas((length, height), colour)
    swing = (height - thickness - 1) / 2

    def cord(sign: int) -> list[Vector2]:
        return [
            Vector2(step / 12 * length, height / 2 + sign * swing * math.cos(step / 12 * math.pi))
            * _FINE
            for step in range(-1, 14)
        ]

    _thick_line(canvas, cord(-1), colour, thickness * _FINE)
    _thick_line(canvas, cord(1)[6:-6], (*colour, 0), thickness * _FINE * 2.2)
    _thick_line(canvas, cord(1), colour, thickness * _FINE)
    return pygame.transform.smoothscale(canvas, (length, height))


def braid(surface: Surface, rect: Rect, scale: float, colour: Colour = (160, 124, 62)) -> None:
    """A plaited cord along the middle of a rectangle."""
    length = max(4, round(16 * scale))
    twist = _twist(length, max(4, round(13 * scale)), round(2.3 * scale, 1), colour)
    starts = range(rect.x + rect.width % length // 2, rect.right - length + 1, length)
    surface.fblits([(twist, (x, rect.centery - twist.height // 2)) for x in starts])


def rivet(surface: Surface, at: Point, scale: float) -> None:
    for shift, radius, colour in ((1, 5, "#0e0b09"), (0, 4, "#6c7177"), (-1, 1.6, "#d3d8dc")):
        centre = (at[0] + shift * scale, at[1] + shift * scale)
        pygame.draw.aacircle(surface, colour, centre, max(1, radius * scale))


def rivet_corners(surface: Surface, rect: Rect, scale: float) -> None:
    for corner in (rect.topleft, rect.topright, rect.bottomleft, rect.bottomright):
        rivet(surface, corner, scale)


def tag(
    surface: Surface,
    words: str,
    at: Point,
    scale: float,
    colour: Colour = palette.PARCHMENT,
    ground: Colour = palette.SOOT,
    size: int = 18,
    face: text.Face = "bold",
    anchor: str = "center",
) -> Rect:
    """A few words on a small plate, with its `anchor` at a point."""
    style = text.Style(round(size * scale), colour, face)
    rect = Rect(0, 0, text.width(words, style) + round(16 * scale), round((size + 8) * scale))
    setattr(rect, anchor, (round(at[0]), round(at[1])))
    plate(surface, rect, TAG._replace(colour=ground), scale)
    text.draw(surface, words, rect.center, style, "center")
    return rect


@cached_surface(megabytes=1)
def _blank_badge(side: int, scale: float) -> Surface:
    half = math.ceil(21 * scale)
    canvas = _canvas((2 * half, 2 * half), palette.BACKDROP)
    coats = ((17, palette.BACKDROP), (15, palette.PARCHMENT), (13, _BADGE_COLOURS[side]))
    for radius, colour in coats:
        outline = [Vector2(point) * radius * scale + (half, half) for point in _BADGE_SHAPES[side]]
        pygame.draw.polygon(canvas, colour, [point * _FINE for point in outline])
    return pygame.transform.smoothscale(canvas, (2 * half, 2 * half))


@cached_surface(megabytes=1)
def _badge(side: int, words: str, scale: float) -> Surface:
    picture = _blank_badge(side, scale).copy()
    _number(picture, words, picture.get_rect(), scale)
    return picture


def badge(surface: Surface, at: Point, side: int, words: str, scale: float) -> Rect:
    """A side's mark, with a number on it: a shield for the first side, a disc for the second."""
    picture = _badge(side, "" if text.auditing() else words, round(scale, 2))
    rect = picture.get_rect(center=(round(at[0]), round(at[1])))
    surface.blit(picture, rect)
    if text.auditing():
        _number(surface, words, rect, scale)
    return rect


def _number(surface: Surface, words: str, badge: Rect, scale: float) -> None:
    style = text.Style(round((19 if len(words) < 3 else 13) * scale), palette.CREAM, "bold")
    text.draw(surface, words, badge.center, style, "center")


def banner(surface: Surface, rect: Rect, side: int, scale: float) -> None:
    """A side's cloth: saw-toothed for the first side, striped for the second."""
    plate(surface, rect, _BANNERS[side], scale)
    hem = rect.inflate(-6 * scale, -2 * scale)
    if side:
        surface.fill(
            palette.PARCHMENT, (hem.x, hem.bottom - 6 * scale, hem.width, max(2, 3 * scale))
        )
        return
    tooth = max(4, round(14 * scale))
    for x in range(hem.x + hem.width % tooth // 2, hem.right - tooth + 1, tooth):
        tip = (x + tooth / 2, hem.bottom - tooth / 2)
        polygon(surface, [(x, hem.bottom), tip, (x + tooth, hem.bottom)], palette.PARCHMENT)

"""The name and mark that a claimed figure wears. Each mark has a shape and a colour of its own."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from game.scene.drawing import furniture, palette, text
from game.scene.drawing.palette import Colour


def _star(points: int, inner: float) -> list[Vector2]:
    corners = range(2 * points)
    return [Vector2(0, -inner if n % 2 else -1).rotate(180 * n / points) for n in corners]


def _outline(*corners: tuple[float, float]) -> list[Vector2]:
    return [Vector2(corner) for corner in corners]


def _arc(centre: float, radius: float, degrees: range) -> list[Vector2]:
    return [Vector2(radius, 0).rotate(turn) + Vector2(centre, 0) for turn in degrees]


_ARM = _outline((-0.3, -0.3), (-0.3, -0.9), (0.3, -0.9))
# No mark is red or blue, or a shield or a disc: those are the sides'.
MARKS: tuple[tuple[Colour, list[Vector2]], ...] = (
    ((255, 221, 64), _star(5, 0.45)),
    ((126, 224, 112), _outline((0, -0.9), (0.92, 0.72), (-0.92, 0.72))),
    ((255, 158, 214), _outline((0, -1), (0.72, 0), (0, 1), (-0.72, 0))),
    ((112, 232, 232), [corner.rotate(turn) for turn in range(0, 360, 90) for corner in _ARM]),
    ((255, 255, 255), _arc(0.1, 0.9, range(50, 311, 13)) + _arc(0.55, 0.68, range(270, 89, -15))),
    ((255, 164, 64), _outline((-0.68, -0.68), (0.68, -0.68), (0.68, 0.68), (-0.68, 0.68))),
    (
        (196, 168, 255),
        _outline((0.4, -1), (-0.65, 0.2), (-0.1, 0.2), (-0.4, 1), (0.65, -0.25), (0.1, -0.25)),
    ),
    (
        (204, 214, 150),
        _outline((-0.7, -0.85), (0.7, -0.85), (0.15, 0), (0.7, 0.85), (-0.7, 0.85), (-0.15, 0)),
    ),
)


class Visitor(NamedTuple):
    name: str
    mark: int

    @property
    def colour(self) -> Colour:
        return MARKS[self.mark % len(MARKS)][0]


NO_VISITORS: Mapping[int, Visitor] = MappingProxyType({})


def _draw_shape(surface: Surface, rect: Rect, visitor: Visitor) -> None:
    outline, radius = MARKS[visitor.mark % len(MARKS)][1], rect.height * 0.39
    corners = [Vector2(rect.center) + corner * radius for corner in outline]
    furniture.polygon(surface, corners, palette.SOOT)


def _draw_plate(surface: Surface, rect: Rect, visitor: Visitor) -> None:
    radius, rim = rect.height // 4, max(1, rect.height // 16)
    pygame.draw.rect(surface, visitor.colour, rect, border_radius=radius)
    pygame.draw.rect(surface, palette.SOOT, rect, rim, radius)


def draw_mark(surface: Surface, square: Rect, visitor: Visitor) -> None:
    _draw_plate(surface, square, visitor)
    _draw_shape(surface, square, visitor)


def _style(height: int) -> text.Style:
    return text.Style(round(height * 0.72), palette.SOOT, "bold")


def tag_width(visitor: Visitor, height: int) -> int:
    return text.width(visitor.name, _style(height)) + round(height * 1.4)


def draw_tag(surface: Surface, rect: Rect, visitor: Visitor) -> None:
    """The mark and then the name, on the mark's colour."""
    text.cover(surface, rect)
    _draw_plate(surface, rect, visitor)
    square = Rect(rect.x + rect.height // 10, rect.y, rect.height, rect.height)
    _draw_shape(surface, square, visitor)
    room = Rect(square.right, rect.y, rect.right - square.right - rect.height // 5, rect.height)
    text.fit(surface, visitor.name, room, _style(rect.height))

"""The body diagram: where a blow may land, or has landed."""

from collections.abc import Sequence

import pygame
from pygame import Rect, Vector2

from game.art.figures.pictures import BODY_POINTS
from game.core.cards import Location, percent
from game.core.model import Model
from game.scene.board import markings
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.canvas import Canvas
from game.scene.shown_figure import short_name

_SHAPE = 0.73  # its width, as a share of its height
_HEADROOM = 0.1  # the share above a plain helmet, which may rise out of its box


def draw_body(canvas: Canvas, box: Rect, model: Model, share: float) -> Rect:
    """Stand him at the left of a box, in up to a share of its width. Returns where he is."""
    height = round(min(box.height / (1 - _HEADROOM / 2), box.width * share / _SHAPE))
    picture = canvas.studio.body(model, max(height, 8)).surface
    bottom = min(box.bottom, box.centery + height // 2)
    rect = picture.get_rect(bottomleft=(box.x - canvas.px(6), bottom))
    shade = markings.blot(max(2, rect.width // 3), palette.INK, 0.3)
    shade = pygame.transform.smoothscale(shade, (shade.width, max(2, shade.height // 7)))
    markings.centre(canvas.surface, shade, Vector2(rect.centerx, rect.y + rect.height * 0.96))
    canvas.surface.blit(picture, rect)
    return rect


def _point(body: Rect, location: str) -> Vector2:
    across, down = BODY_POINTS[location]
    return Vector2(body.x + body.width * across, body.y + body.height * down)


def light(canvas: Canvas, body: Rect, location: str) -> None:
    if location in BODY_POINTS:
        at, radius = _point(body, location), body.height // 14
        markings.centre(canvas.surface, markings.blot(radius * 2, (255, 60, 30), 0.6), at)
        markings.centre(canvas.surface, markings.ring(radius, palette.GOLD, canvas.scale, 4, 0), at)


def draw_locations(canvas: Canvas, box: Rect, model: Model, locations: Sequence[Location]) -> None:
    """The body, with a line from each location to its chance and armour."""
    step = box.height // len(locations)
    two_lines = step >= canvas.px(44)
    spare = (box.width - box.height * _SHAPE) / canvas.scale
    left = box.right - canvas.px(172 if two_lines else min(max(spare, 212), 250))
    body = draw_body(canvas, box, model, max(left - box.x, canvas.px(60)) / box.width)
    pin = min(6 * canvas.scale, body.height / 40)
    for row, location in enumerate(sorted(locations, key=lambda each: BODY_POINTS[each.name][1])):
        colour = palette.INK if location.value else palette.BLOOD
        tall = min(step // 2, canvas.px(27)) if two_lines else step
        top = box.y + row * step + (step - 2 * tall) // 2 * two_lines
        line = Rect(left, top, box.right - left, tall)
        end = Vector2(left - canvas.px(6), line.centery)
        _leader(canvas, _point(body, location.name), end, colour, pin)
        _caption(canvas, line, location, colour, two_lines)


def lead_to(canvas: Canvas, body: Rect, location: str, end: tuple[int, int], lit: bool) -> None:
    """A line from a location to whatever stands for it."""
    colour = palette.BLOOD if lit else palette.INK
    _leader(canvas, _point(body, location), Vector2(end), colour, 6 * canvas.scale)


def _leader(
    canvas: Canvas, start: Vector2, end: Vector2, colour: palette.Colour, pin: float
) -> None:
    bend = (min(start.x + abs(end.y - start.y), end.x - 1), end.y)
    furniture.stroke(canvas.surface, [start, bend, end], colour, 1.6 * canvas.scale)
    pygame.draw.aacircle(canvas.surface, colour, start, pin)
    pygame.draw.aacircle(canvas.surface, palette.CREAM, start, 0.6 * pin)


def _caption(
    canvas: Canvas, line: Rect, location: Location, colour: palette.Colour, two_lines: bool
) -> None:
    surface, large = canvas.surface, 1 if two_lines else 0.85
    text.fit(surface, location.name.capitalize(), line, canvas.style(22 * large, colour, "bold"))
    text.fit(
        surface, percent(location.chance), line, canvas.style(25 * large, colour, "title"), "right"
    )
    if two_lines:
        room = line.move(0, line.height)
    else:
        room = Rect(line.x + canvas.px(55), line.y, line.width - canvas.px(99), line.height)
    if location.value:
        side = min(canvas.px(24), room.height - 1)
        plate = Rect(room.right - side, room.centery - side // 2, side, side)
        canvas.plate(plate, furniture.IRON._replace(radius=5, shadow=False))
        text.fit(
            surface, str(location.value), plate, canvas.style(18, palette.CREAM, "bold"), "centre"
        )
        room.width -= side + canvas.px(4)
    armour = location.armour.replace("-", " ").capitalize() if location.value else "Unarmoured"
    style = canvas.style(18, colour)
    text.fit(surface, short_name(armour, round(room.width * 1.2), style).capitalize(), room, style)

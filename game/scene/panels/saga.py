"""The saga panel: the latest lines, drawn from the bottom up until it is full."""

from collections.abc import Sequence

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.core.battle import NOBODY
from game.core.events import Event
from game.saga import Line
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.canvas import Canvas

SagaPlace = tuple[Rect, int, str]  # a line's rectangle, its event's index and its rule
_Row = list[text.Run]

_BRAID = (111, 86, 46)
_RULE_ROOM = 40


def draw_saga(
    canvas: Canvas, rect: Rect, events: Sequence[Event], lines: Sequence[Line], told: int, back: int
) -> tuple[SagaPlace, ...]:
    box = canvas.box(rect).inflate(-canvas.px(12), 0)
    _heading(canvas, box.cut_top(32 if rect.height > canvas.px(160) else 26, 0))
    step, gap = canvas.px(22), canvas.px(2)
    shown: list[tuple[int, list[_Row]]] = []
    room = box.height + gap
    for index in range(told - back - 1, -1, -1):
        rows, fit = _rows(canvas, lines[index], box.width, not shown), (room - gap) // step
        if shown and len(rows) > fit:  # the oldest gives up its workings to stay in sight
            rows = _rows(canvas, replace(lines[index], why="", quip=""), box.width, False)
        if fit < 1 or (shown and len(rows) > fit):
            break
        shown.append((index, rows[:fit]))
        room -= len(rows[:fit]) * step + gap
    places, top = [], box.y
    for index, rows in reversed(shown):
        place = Rect(box.x, top, box.width, len(rows) * step)
        _entry(canvas, place, events[index], lines[index], rows)
        places.append((place, index, events[index].rule))
        top = place.bottom + gap
    return tuple(places)


def _heading(canvas: Canvas, line: Rect) -> None:
    style = canvas.style(line.height / canvas.scale - 6, palette.GOLD, "title")
    left = text.fit(canvas.surface, "The Saga", line, style).right
    cord = Rect(left, line.y, line.right - left, line.height).inflate(-canvas.px(16), 0)
    furniture.braid(canvas.surface, cord, 0.8 * canvas.scale, _BRAID)


def _rows(canvas: Canvas, line: Line, width: int, newest: bool) -> list[_Row]:
    room = width - canvas.px(13 + _RULE_ROOM)
    if line.cue == "round":
        parts = [(line.say, canvas.style(19, palette.GOLD, "title"))]
    elif line.weight == 0:
        parts = [(f"{line.say} {line.why}".strip(), canvas.style(18, palette.DIM))]
    else:
        colour = palette.GOLD if line.weight > 2 else palette.CREAM if newest else palette.PARCHMENT
        parts = [
            (line.say, canvas.style(19, colour, "bold")),
            (line.why, canvas.style(18, palette.DIM)),
            (line.quip, canvas.style(18, palette.PARCHMENT)),
        ]
    rows = [
        [(row, style)] for words, style in parts if words for row in text.wrap(words, room, style)
    ]
    if len(parts) > 1 and line.why:
        together = [(f"{line.say} ", parts[0][1]), parts[1]]
        if sum(text.width(*part) for part in together) <= room:
            rows[:2] = [together]
    return rows


def _entry(canvas: Canvas, place: Rect, event: Event, line: Line, rows: Sequence[_Row]) -> None:
    step = place.height // len(rows)
    if event.side != NOBODY:
        _side_mark(
            canvas, Rect(place.x, place.y + 2, max(3, canvas.px(5)), place.height - 4), event.side
        )
    for number, row in enumerate(rows):
        strip = Rect(place.x + canvas.px(13), place.y + number * step, place.width, step)
        text.runs(canvas.surface, row, strip)
    at = place.right, place.y + step // 2
    text.draw(canvas.surface, event.rule, at, canvas.style(18, (176, 144, 88)), "midright")


def _side_mark(canvas: Canvas, bar: Rect, side: int) -> None:
    """Saw-teeth for the first side and a plain stripe for the second, as on their banners."""
    colour = palette.SIDE_ON_OAK[side]
    if side:
        pygame.draw.rect(canvas.surface, colour, bar.inflate(-1, 0), border_radius=2)
        return
    teeth = max(1, round(bar.height / canvas.px(9)))
    for tooth in range(teeth):
        top, tall = bar.y + tooth * bar.height / teeth, bar.height / teeth
        corners = [(bar.x, top), (bar.right + canvas.px(2), top + tall / 2), (bar.x, top + tall)]
        furniture.polygon(canvas.surface, corners, colour)

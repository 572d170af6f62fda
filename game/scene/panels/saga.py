"""The saga panel: the latest lines, drawn from the bottom up until it is full."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.core.battle import NOBODY
from game.core.events import Event
from game.saga import Line
from game.saga.lines import UMPIRES_WORD
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.canvas import Canvas
from game.scene.panels.saga_folds import UMPIRES_MARK, fold_ending_at
from game.scene.shown_figure import known_as

_Row = list[text.Run]

_BRAID = (111, 86, 46)
_RULE = (176, 144, 88)
_RULE_ROOM = 40
_STEP, _GAP = 22, 2
_FURTHEST_BACK = 600  # events, which is more than two turns have


class SagaPlace(NamedTuple):
    rect: Rect
    event: int  # its index; of a folded line, the last one's
    rule: str
    folded: bool


def draw_saga(
    canvas: Canvas,
    rect: Rect,
    events: Sequence[Event],
    lines: Sequence[Line],
    end: int,
    folding: bool,
) -> tuple[SagaPlace, ...]:
    """As many as fit of the lines before `end`."""
    box = canvas.box(rect).inflate(-canvas.px(12), 0)
    _heading(canvas, box.cut_top(32 if rect.height > canvas.px(160) else 26, 0))
    step, gap = canvas.px(_STEP), canvas.px(_GAP)
    entries = partial(_newest_first, events, lines, end, folding)
    shown = _fitting(canvas, box.size, lines, entries())
    # A death stays at the top until the turn after it is over, whatever has been told since.
    death = _recent_death(lines, end) if folding else None
    if death is not None and shown and death < shown[-1][0]:
        shown = _fitting(canvas, (box.width, box.height - step - gap), lines, entries())
        style = canvas.style(19, palette.GOLD, "bold")
        name = known_as(events[death].after.figures[events[death].actor].name)
        row = _one_row(canvas, (lines[death].say, f"{name} falls."), box.width, style)
        shown.append((death, False, [row]))
    places, top = [], box.y
    for index, folded, rows in reversed(shown):
        place = Rect(box.x, top, box.width, len(rows) * step)
        _entry(canvas, place, events[index], rows, folded)
        places.append(SagaPlace(place, index, events[index].rule, folded))
        top = place.bottom + gap
    return tuple(places)


def _fitting(
    canvas: Canvas,
    size: tuple[int, int],
    lines: Sequence[Line],
    entries: Iterator[tuple[int, tuple[str, ...]]],
) -> list[tuple[int, bool, list[_Row]]]:
    """The entries that there is room for: each one's event, whether it is a fold, and its rows."""
    step, gap, width = canvas.px(_STEP), canvas.px(_GAP), size[0]
    shown: list[tuple[int, bool, list[_Row]]] = []
    room = size[1] + gap
    for index, wordings in entries:
        fit = (room - gap) // step
        if wordings:
            rows = [_one_row(canvas, wordings, width, canvas.style(18, palette.DIM))]
        else:
            rows = _rows(canvas, lines[index], width, not shown)
        if shown and len(rows) > fit:  # the oldest gives up its workings to stay in sight
            rows = _rows(canvas, replace(lines[index], why="", quip=""), width, False)
        if fit < 1 or (shown and len(rows) > fit):
            break
        shown.append((index, bool(wordings), rows[:fit]))
        room -= len(rows[:fit]) * step + gap
    return shown


def _recent_death(lines: Sequence[Line], end: int) -> int | None:
    """The latest of this turn or the one before."""
    turns = 0
    for index in range(end - 1, max(end - _FURTHEST_BACK, 0) - 1, -1):
        if lines[index].cue == "fall":
            return index
        turns += lines[index].cue == "turn"
        if turns == 2:
            break
    return None


def _newest_first(
    events: Sequence[Event], lines: Sequence[Line], end: int, folding: bool
) -> Iterator[tuple[int, tuple[str, ...]]]:
    """The last event of each entry, with its wordings if it is a fold."""
    while end > 0:
        fold = fold_ending_at(events, lines, end - 1) if folding else None
        yield end - 1, fold.wordings if fold else ()
        end = fold.first if fold else end - 1


def _one_row(canvas: Canvas, wordings: Sequence[str], width: int, style: text.Style) -> _Row:
    """The first wording that fits."""
    room = width - canvas.px(13 + _RULE_ROOM)
    fitting = (words for words in wordings if text.width(words, style) <= room)
    return [(next(fitting, text.shorten(wordings[-1], room, style)), style)]


def _heading(canvas: Canvas, line: Rect) -> None:
    style = canvas.style(line.height / canvas.scale - 6, palette.GOLD, "title")
    left = text.fit(canvas.surface, "The Saga", line, style).right
    cord = Rect(left, line.y, line.right - left, line.height).inflate(-canvas.px(16), 0)
    furniture.braid(canvas.surface, cord, 0.8 * canvas.scale, _BRAID)


def _rows(canvas: Canvas, line: Line, width: int, newest: bool) -> list[_Row]:
    room = width - canvas.px(13 + _RULE_ROOM)
    if line.why == UMPIRES_WORD:  # a whole game may be his, so it is kept short
        line = replace(line, why=UMPIRES_MARK)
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


def _entry(canvas: Canvas, place: Rect, event: Event, rows: Sequence[_Row], folded: bool) -> None:
    step = place.height // len(rows)
    if event.side != NOBODY:
        _side_mark(
            canvas, Rect(place.x, place.y + 2, max(3, canvas.px(5)), place.height - 4), event.side
        )
    for number, row in enumerate(rows):
        strip = Rect(place.x + canvas.px(13), place.y + number * step, place.width, step)
        text.runs(canvas.surface, row, strip)
    at = place.right, place.y + step // 2
    if folded:
        x, y, size = at[0] - canvas.px(10), at[1], canvas.px(7)
        corners = [(x - size, y - size / 2), (x + size, y - size / 2), (x, y + size * 0.7)]
        furniture.polygon(canvas.surface, corners, _RULE)
    else:
        text.draw(canvas.surface, event.rule, at, canvas.style(18, _RULE), "midright")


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

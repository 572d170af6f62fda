"""A side's roster: its banner, its goals and its figures."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.core.cards import Reserve
from game.core.victory import Progress
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.scene.drawing.canvas import Canvas
from game.scene.drawing.palette import Colour
from game.scene.drawing.visitor_marks import Visitor, draw_mark
from game.scene.panels.roster_row import Row, draw_compact_row, draw_row, name_style
from game.scene.shown_figure import ShownFigure, known_as, short_name

_LEAST_TWO_LINES = 39  # six a side keep their full rows for as long as these can be read
_TALLEST_ROW, _LEAST_FULL_ROW, _COMPACT_ROW = 68, 46, 32
_LEAST_CHIP, _WIDEST_CHIP = 48, 96
_RULE = (67, 51, 35)
_URGENT = ("Berserk", "Singing", "Dying", "Fleeing")


class Roster(NamedTuple):
    """All that a roster shows."""

    side: int
    name: str
    player: str
    goals: tuple[Progress, ...]
    band: tuple[ShownFigure, ...]
    captions: tuple[str, ...]
    has_turn: bool
    asked: bool
    selected: int
    target: int
    ready: frozenset[int]
    scroll: int
    strip: bool  # figures go across, not down
    visitors: tuple[Visitor | None, ...]  # who has claimed each of the band

    @property
    def strongest(self) -> int:
        """The most pips in any row. All rows are to one scale, so that they compare."""
        return max(max(each.card.full, each.card.strength, 1) for each in self.band)


class Rows(NamedTuple):
    figures: dict[int, Rect]
    most_scroll: int


def bands_of(cast: Sequence[ShownFigure]) -> list[tuple[ShownFigure, ...]]:
    """Each side's figures, without their places, so that a move repaints no roster."""
    unplaced = [each._replace(figure=replace(each.figure, at=(0, 0), marks=())) for each in cast]
    return [tuple(each for each in unplaced if each.figure.side == side) for side in (0, 1)]


def draw_roster(canvas: Canvas, rect: Rect, roster: Roster) -> Rows:
    box = canvas.box(rect).inflate(-canvas.px(4), 0)
    roomy = rect.height > canvas.px(420)
    _banner(canvas, box.cut_top(34 if roster.strip else 46 if roomy else 40, 0), roster)
    _goals(canvas, box, roster)
    if not roster.strip:
        _reserve(canvas, box, roster)
    count, axis = max(len(roster.band), 1), 0 if roster.strip else 1
    step = box.size[axis] // count
    draw: Callable[[Canvas, Rect, Row], None]
    if roster.strip:
        # Six always fit. More scroll sooner than lose their names.
        across = count if count <= 6 else max(4, box.width // max(_name_widths(canvas, roster)))
        step, draw = (
            min(box.width // min(count, across), canvas.px(_WIDEST_CHIP)),
            partial(_chip, roster),
        )
    elif step >= canvas.px(_LEAST_FULL_ROW if count > 6 else _LEAST_TWO_LINES):
        step, draw = min(step, canvas.px(_TALLEST_ROW)), draw_row
    else:
        step, draw = max(step, canvas.px(_COMPACT_ROW)), draw_compact_row
    most = max(0, step * count - box.size[axis])
    scroll = min(max(roster.scroll, 0), most)
    if most:
        box = _scroll_bar(canvas, box, axis, scroll / (step * count), most / (step * count))
    places, left = {}, box.x
    widths = _chip_widths(canvas, roster, step) if roster.strip else []
    # Only whole rows show, so that none is ever cut through its words.
    first = round(scroll / most * (count - box.size[axis] // step)) if most else 0
    for row, index in enumerate(
        range(first, min(len(roster.band), first + box.size[axis] // step))
    ):
        if roster.strip:
            cell = Rect(left, box.y, step if most else widths[index], box.height)
            left = cell.right
        else:
            cell = Rect(box.x, box.y + row * step, box.width, step)
        shown = roster.band[index]
        _backing(canvas, cell, shown, roster)
        entry = Row(shown, roster.strongest, roster.captions[index], *_status(shown, roster))
        draw(canvas, cell, entry._replace(visitor=roster.visitors[index]))
        places[shown.figure.id] = cell
    return Rows(places, most)


def _name_widths(canvas: Canvas, roster: Roster) -> list[int]:
    pairs = zip(roster.captions, roster.visitors, strict=True)
    names = (visitor.name if visitor else known_as(name) for name, visitor in pairs)
    widths = (text.width(name, canvas.style(16)) for name in names)
    return [max(width + canvas.px(6), canvas.px(_LEAST_CHIP), 1) for width in widths]


def _chip_widths(canvas: Canvas, roster: Roster, mean: int) -> list[int]:
    """All alike, unless a long name needs to borrow from the short ones."""
    wanted = [min(width, round(mean * 1.5)) for width in _name_widths(canvas, roster)]
    if max(wanted) <= mean:
        return [mean] * len(wanted)
    return [width * mean * len(wanted) // sum(wanted) for width in wanted]


def _banner(canvas: Canvas, rect: Rect, roster: Roster) -> None:
    furniture.banner(canvas.surface, rect, roster.side, canvas.scale)
    line = Rect(
        rect.x + canvas.px(10), rect.y, rect.width - canvas.px(18), rect.height - canvas.px(6)
    )
    style = canvas.style(28 if rect.height > canvas.px(42) else 23, palette.CREAM, "title", True)
    # A long name comes before a long note.
    brief = 0.8 * text.width(roster.name, style) > line.width - canvas.px(130)
    if roster.asked or roster.has_turn:
        words = "IN PLAY" if not roster.asked else "YOUR TURN" if roster.has_turn else "YOUR CALL"
        words = words.replace("PLAY", "TURN").split()[-1] if brief else words
        ink, ground = (palette.INK, palette.GOLD) if roster.asked else (palette.GOLD, palette.SOOT)
        note = furniture.tag(
            canvas.surface, words, line.midright, canvas.scale, ink, ground, anchor="midright"
        )
    else:
        count = sum(each.figure.fighting for each in roster.band)
        words, plain = f"{count} {'left' if brief else 'standing'}", canvas.style(18, palette.CREAM)
        note = text.draw(canvas.surface, words, line.midright, plain, "midright")
    line.width = note.left - line.x - canvas.px(6)
    text.fit(canvas.surface, roster.name, line, style)


def _goals(canvas: Canvas, box: Box, roster: Roster) -> None:
    nearest_first = sorted(roster.goals, key=lambda goal: -goal.done / max(goal.needed, 1))
    for row, goal in enumerate(nearest_first[:1] if roster.strip else roster.goals):
        line = box.cut_top(23 if row or roster.strip else 28, 0).inflate(-canvas.px(12), 0)
        parts = [
            (f"{'or: ' * bool(row)}{goal.label} ", canvas.style(18, palette.DIM)),
            (f"{goal.done}/{goal.needed}", canvas.style(18, palette.GOLD, "bold")),
        ]
        if roster.strip and (reserve := _reserve_of(roster)):
            line.width = _points(canvas, line, reserve) - line.x - canvas.px(8)
        elif roster.player and not row:
            third = Rect(line.right - line.width // 3, line.y, line.width // 3, line.height)
            style = canvas.style(18, palette.PARCHMENT, "bold")
            line.width -= text.fit(canvas.surface, roster.player, third, style, "right").width
            line.width -= canvas.px(8)
        text.runs(canvas.surface, parts, line)


def _reserve_of(roster: Roster) -> Reserve | None:
    return roster.band[0].card.reserve if roster.band else None


def _reserve(canvas: Canvas, box: Box, roster: Roster) -> None:
    if reserve := _reserve_of(roster):
        _points(canvas, box.cut_top(23, 0).inflate(-canvas.px(12), 0), reserve)


def _points(canvas: Canvas, line: Rect, reserve: Reserve) -> int:
    """At the right of a line, with those spent left hollow. Returns where the label starts."""
    step, radius = canvas.px(16), canvas.px(6)
    left = line.right - step * reserve.full
    for point in range(reserve.full):
        at = left + step * (point + 0.5), line.centery
        if point < reserve.left:
            pygame.draw.aacircle(canvas.surface, palette.GOLD, at, radius)
        else:
            pygame.draw.aacircle(canvas.surface, palette.DIM, at, radius, 1)
    end, style = (left - canvas.px(4), line.centery), canvas.style(18, palette.DIM)
    return text.draw(canvas.surface, reserve.label, end, style, "midright").left


def _scroll_bar(canvas: Canvas, box: Box, axis: int, before: float, hidden: float) -> Box:
    """Draw it along one edge of a box, and return the rest."""
    thick, length = canvas.px(5), box.size[axis]
    for start, share, colour in ((0, 1, _RULE), (before, 1 - hidden, palette.DIM)):
        if axis:
            bar = Rect(box.right - thick, box.y + start * length, thick, share * length)
        else:
            bar = Rect(box.x + start * length, box.bottom - thick, share * length, thick)
        pygame.draw.rect(canvas.surface, colour, bar, border_radius=thick // 2)
    return canvas.box(box.x, box.y, box.width - 2 * thick * axis, box.height - thick * (1 - axis))


def _backing(canvas: Canvas, cell: Rect, shown: ShownFigure, roster: Roster) -> None:
    if shown.figure.id == roster.selected:
        canvas.plate(cell, furniture.CHOSEN)
    elif shown.figure.id == roster.target:
        canvas.plate(cell, furniture.CHOSEN._replace(rim=palette.PARCHMENT))
    elif not roster.strip:
        canvas.surface.fill(_RULE, (cell.x + 6, cell.bottom - 1, cell.width - 12, 1))


def _status(shown: ShownFigure, roster: Roster) -> tuple[str, Colour]:
    number, word = shown.figure.id, next(iter(shown.status), "")
    if not shown.figure.on_table:
        return word, palette.DIM
    if number == roster.target:
        return "Target", palette.CREAM
    if number in roster.ready:
        return "Acting" if number == roster.selected else word or "Ready", palette.GOLD
    return word, palette.WARNING if word in _URGENT else palette.DIM


def _chip(roster: Roster, canvas: Canvas, cell: Rect, row: Row) -> None:
    shown, caption = row.shown, row.name
    name = Rect(cell.x + 1, cell.bottom - canvas.px(21), cell.width - 2, canvas.px(20))
    side = name.top - cell.y - canvas.px(3)
    niche = Rect(cell.centerx - side // 2 - canvas.px(5), cell.y + canvas.px(3), side, side)
    niche.left = max(niche.left, cell.left + canvas.px(2))
    canvas.portrait(shown, niche, not shown.figure.on_table)
    roomy = name.width >= max(canvas.px(62), text.width(known_as(caption), canvas.style(18)))
    style = name_style(canvas, shown, 18 if roomy else 15)._replace(face="text")
    if shown.figure.id in roster.ready:
        style = style._replace(colour=palette.GOLD)
    caption = short_name(caption, name.width, style)
    if visitor := row.visitor:
        caption, style = visitor.name, style._replace(colour=visitor.colour, face="bold")
        draw_mark(canvas.surface, Rect(niche.topleft, (canvas.px(20),) * 2), visitor)
    text.fit(canvas.surface, caption, name, style, "centre")
    if shown.figure.on_table:
        at = min(niche.right, cell.right - canvas.px(11)), niche.bottom - canvas.px(9)
        strength = str(max(shown.card.strength, 0))
        furniture.badge(canvas.surface, at, roster.side, strength, 0.7 * canvas.scale)

"""One figure in a list: his portrait, name, strength and kit."""

from typing import NamedTuple

import pygame
from pygame import Rect

from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.scene.drawing.canvas import Canvas, greyed
from game.scene.drawing.palette import Colour
from game.scene.drawing.visitor_marks import Visitor, draw_mark
from game.scene.shown_figure import ShownFigure, known_as, short_name

_LOST = (123, 106, 82)


class Row(NamedTuple):
    shown: ShownFigure
    strongest: int  # the most pips in any row of the list, or 0 for a badge in their place
    name: str
    status: str = ""
    status_colour: Colour = palette.GOLD
    note: str = ""  # in place of his kit
    strength: str = ""  # on the badge, in place of the number on his card
    visitor: Visitor | None = None  # who has claimed him


def name_style(canvas: Canvas, shown: ShownFigure, size: int) -> text.Style:
    return canvas.style(size, palette.CREAM if shown.figure.on_table else (150, 140, 124), "bold")


def _face(canvas: Canvas, cell: Rect, shown: ShownFigure, margin: int) -> Box:
    """Draw his portrait at the left of a row, and return the rest of it."""
    side = min(cell.height - 2 * canvas.px(margin), cell.width // 4)
    niche = Rect(cell.x + canvas.px(5), cell.y + (cell.height - side) // 2, side, side)
    canvas.portrait(shown, niche, not shown.figure.on_table)
    left = niche.right + canvas.px(9)
    return canvas.box(left, niche.y, cell.right - left - canvas.px(7), side)


def _name_line(canvas: Canvas, line: Rect, row: Row, size: int) -> None:
    room = max(line.width // 2, min(canvas.px(96), line.width - canvas.px(50)))
    most = Rect(line.right - room, line.y, room, line.height)
    used = canvas.label(most, row.status, 18, row.status_colour, "bold", "right").width
    rest = Rect(line.x, line.y, line.width - used - canvas.px(6), line.height)
    style = name_style(canvas, row.shown, size)
    if row.visitor:
        rest = _visitor(canvas, rest, row.visitor, style)
        style = canvas.style(18, palette.DIM)
        if text.width(known_as(row.name), style) > rest.width:
            return
    text.fit(canvas.surface, short_name(row.name, round(rest.width * 1.05), style), rest, style)


def _visitor(canvas: Canvas, line: Rect, visitor: Visitor, style: text.Style) -> Box:
    """Draw a visitor's mark and name, and return the rest of the line."""
    rest = canvas.box(line)
    side = min(rest.units[1], 26)
    draw_mark(canvas.surface, rest.cut_left(side, 5).centred(side, side), visitor)
    used = text.fit(canvas.surface, visitor.name, rest, style._replace(colour=visitor.colour))
    rest.cut_left(used.width / canvas.scale, 8)
    return rest


def draw_row(canvas: Canvas, cell: Rect, row: Row) -> None:
    tall, shown = cell.height > canvas.px(56), row.shown
    lower = _face(canvas, cell, shown, 4 if tall else 2)
    if not row.strongest:
        _badge(canvas, lower.cut_right(38, 4), row)
    upper = lower.cut_top(lower.units[1] / 2, 0)
    _name_line(canvas, upper, row, 23 if tall else 20)
    if row.note:
        canvas.label(lower, row.note, 19, palette.DIM)
        return
    words = shown.icons
    if not row.strongest:
        _kit(canvas, lower.cut_left(32 * len(words)), shown, words)
        return
    # Icons have what the side's longest row of pips leaves.
    room = max(lower.units[0] - 36 - 9 * min(row.strongest, 11), lower.units[0] * 0.4)
    _kit(canvas, lower.cut_right(room, 4), shown, words)
    _strength(canvas, lower, row, 24 if tall else 20)


def _badge(canvas: Canvas, box: Rect, row: Row) -> None:
    figure, strength = row.shown.figure, row.strength or str(row.shown.card.strength)
    if row.strength or not figure.fallen:
        furniture.badge(canvas.surface, box.center, row.shown.model.side, strength, canvas.scale)


def _kit(canvas: Canvas, line: Rect, shown: ShownFigure, words: tuple[str, ...]) -> None:
    """Icons from the right, which shrink before they crowd."""
    step = min(canvas.px(32), line.height + canvas.px(3), line.width / max(len(words), 1))
    size = max(int(step), canvas.px(20))
    for place, word in enumerate(reversed(words)):
        icon = canvas.studio.kit(word, shown.model, size).surface
        at = icon.get_rect(midright=(line.right - place * step, line.centery))
        canvas.surface.blit(icon if shown.figure.on_table else greyed(icon), at)


def draw_compact_row(canvas: Canvas, cell: Rect, row: Row) -> None:
    line = _face(canvas, cell, row.shown, 2)
    gauge = line.cut_right(line.units[0] * 0.3, 4)
    _name_line(canvas, line, row, 19)
    _strength(canvas, gauge, row, 20)


def _strength(canvas: Canvas, rect: Rect, row: Row, size: int) -> None:
    """His number, and a pip for each point: or a bar, where pips would be too thin to count."""
    shown, strongest = row.shown, row.strongest
    now = 0 if shown.figure.fallen else max(shown.card.strength, 0)
    full, present = max(shown.card.full, now, 1), shown.figure.on_table
    style = canvas.style(size, palette.PARCHMENT if present else _LOST, "title")
    number = Rect(rect.x, rect.y, canvas.px(28), rect.height)
    text.fit(canvas.surface, str(now), number, style, "centre")
    left, tall = number.right + canvas.px(3), min(canvas.px(17), rect.height - canvas.px(8))
    room, top = rect.right - left, rect.centery - tall // 2
    step = min(canvas.px(12), room // strongest)
    colour = palette.SIDE_ON_OAK[shown.figure.side] if present else _LOST
    if step < max(4, canvas.px(5)):
        pygame.draw.rect(canvas.surface, _LOST, (left, top, room * full // strongest, tall), 1, 2)
        pygame.draw.rect(canvas.surface, colour, (left, top, room * now // strongest, tall), 0, 2)
        return
    for pip in range(full):
        shape = (left + pip * step, top, step - max(1, step // 4), tall)
        pygame.draw.rect(canvas.surface, colour if pip < now else _LOST, shape, pip >= now, 2)

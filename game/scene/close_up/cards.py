"""The words of a close-up: each fighter's name and strength, and a card for each roll."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.core.dice import Roll
from game.saga import Line
from game.saga.close_ups import Caption
from game.scene.drawing import furniture, materials, palette, text
from game.scene.drawing.cache import cached_surface
from game.scene.drawing.canvas import Canvas
from game.scene.drawing.visitor_marks import Visitor, draw_tag, tag_width
from game.scene.panels.tray import draw_dice
from game.scene.shown_figure import short_name

_MOST_PIPS = 16
_LEAST_SLOTS, _MOST_SLOTS = 4, 5
_HEADING = (110, 66, 30)
_ROW = 58


class Card(NamedTuple):
    caption: Caption
    rolls: tuple[Roll, ...]
    tumble: int  # counts down to 0 as the dice come to rest
    told: bool  # its reason and verdict show
    harm: bool


class Nameplate(NamedTuple):
    name: str
    side: int
    strength: int
    full: int


def draw_nameplate(canvas: Canvas, rect: Rect, plate: Nameplate) -> None:
    """It fills a rectangle of any size."""
    if text.auditing():
        _paint_nameplate(canvas.surface, canvas.scale, rect, plate)
    else:
        picture = _nameplate(plate, rect.size, canvas.scale)
        canvas.surface.blit(picture, picture.get_rect(center=rect.center))


def draw_visitor(canvas: Canvas, nameplate: Rect, visitor: Visitor) -> None:
    """A tag that hangs from his figure's nameplate."""
    height = max(round(nameplate.height * 0.5), canvas.px(26))
    tag = Rect(0, 0, min(tag_width(visitor, height), nameplate.width), height)
    tag.midtop = nameplate.centerx, nameplate.bottom + height // 10
    draw_tag(canvas.surface, tag, visitor)


@cached_surface(megabytes=3)
def _nameplate(plate: Nameplate, size: tuple[int, int], scale: float) -> Surface:
    margin = materials.margin(scale)
    rect = Rect((margin, margin), size)
    picture = Surface(rect.inflate(2 * margin, 2 * margin).size, pygame.SRCALPHA)
    _paint_nameplate(picture, scale, rect, plate)
    return picture


def _paint_nameplate(surface: Surface, scale: float, rect: Rect, plate: Nameplate) -> None:
    unit = rect.height / 110
    furniture.banner(surface, rect, plate.side, min(unit, scale))
    inside = rect.inflate(-24 * unit, -16 * unit)
    name = inside.move_to(height=inside.height * 0.6, top=rect.top + 2 * unit)
    style = text.Style(round(54 * unit), palette.CREAM, "title", shadow=True)
    text.fit(surface, short_name(plate.name, name.width, style), name, style, "centre")
    full, tall = max(plate.full, plate.strength, 1), max(4, round(23 * unit))
    left = max(plate.strength, 0)
    if full > _MOST_PIPS:
        bar = Rect(inside.x, name.bottom + 4 * unit, inside.width, tall)
        pygame.draw.rect(surface, palette.CREAM, bar, max(1, round(2 * unit)), 3)
        pygame.draw.rect(surface, palette.CREAM, bar.move_to(width=bar.width * left / full), 0, 3)
        return
    step = min(inside.width / full, 36 * unit)
    for pip in range(full):
        x = inside.centerx + (pip - full / 2 + 0.08) * step
        shape = Rect(x, name.bottom + 4 * unit, step * 0.84, tall)
        hollow = 0 if pip < left else max(1, round(2 * unit))
        pygame.draw.rect(surface, palette.CREAM, shape, hollow, max(1, round(4 * unit)))


def _paper(canvas: Canvas, rect: Rect, newest: bool) -> None:
    canvas.plate(rect, furniture.PARCHMENT._replace(rim=palette.GOLD if newest else None))


def _dice(canvas: Canvas, box: Rect, card: Card) -> None:
    count = sum(len(roll.faces) for roll in card.rolls)
    for roll in card.rolls:
        own = box.move_to(width=box.width * len(roll.faces) // count)
        draw_dice(canvas, own, roll, card.tumble)
        box, count = (
            Rect(own.right, box.y, box.width - own.width, box.height),
            count - len(roll.faces),
        )


def _centred(canvas: Canvas, box: Rect, words: str, style: text.Style, align: text.Align) -> None:
    """A paragraph in the middle of a box's height, at the largest size that fits."""
    while style.size > 10 and text.height(words, box.width, style) > box.height:
        style = style._replace(size=style.size - 1)
    spare = max(0, box.height - text.height(words, box.width, style))
    text.paragraph(canvas.surface, words, box.inflate(0, -spare + spare % 2), style, align)


def _verdict_colour(card: Card) -> palette.Colour:
    return palette.BLOOD if card.harm else palette.INK


def _draw_card(canvas: Canvas, rect: Rect, card: Card, newest: bool) -> None:
    _paper(canvas, rect, newest)
    canvas = Canvas(canvas.surface, min(rect.width / 330, rect.height / 230), canvas.studio)
    box, caption = canvas.box(rect).inset(18, 8), card.caption
    canvas.label(box.cut_top(48, 0), caption.step, 40, _HEADING, "title")
    verdict = box.cut_bottom(70, 0)
    if faces := sum(len(roll.faces) for roll in card.rolls):
        if box.units[1] > 150:
            _dice(canvas, box.cut_top(box.units[1] * 0.5, 0), card)
        else:
            _dice(canvas, box.cut_left(min(84 * faces, box.units[0] * 0.48), 4), card)
    if card.told:
        _centred(canvas, box, caption.reason, canvas.style(31, palette.INK, "bold"), "centre")
        canvas.label(verdict, caption.verdict, 64, _verdict_colour(card), "title", "centre")


def _slots(count: int) -> int:
    return min(max(count, _LEAST_SLOTS), _MOST_SLOTS)


def width_used(rect: Rect, count: int, moment: Line | None) -> int:
    """How much of a row so many cards take."""
    return rect.width if moment else rect.width * min(count, _slots(count)) // _slots(count)


def draw_cards_across(
    canvas: Canvas, rect: Rect, cards: Sequence[Card], moment: Line | None
) -> None:
    """A staged moment's words take the room of all but the newest card."""
    slots = _slots(len(cards))
    cells = [cell.inset(7) for cell in canvas.box(rect).columns(*[1] * slots, gap=0)]
    shown = cards[-1 if moment else -slots :]
    for cell, card in zip(cells, shown, strict=False):
        _draw_card(canvas, cell, card, card is cards[-1] and not moment)
    if moment:
        draw_moment(canvas, cells[len(shown)].union(cells[-1]), moment)


def draw_moment(canvas: Canvas, rect: Rect, line: Line) -> None:
    _paper(canvas, rect, True)
    canvas = Canvas(canvas.surface, min(rect.width / 900, rect.height / 230), canvas.studio)
    box = canvas.box(rect).inset(30, 10)
    canvas.label(box.cut_top(66, 0), line.title or line.say, 56, palette.INK, "title", "centre")
    if line.title:
        canvas.label(box.cut_bottom(38, 0), line.say, 29, palette.FADED_INK, "bold", "centre")
    _centred(canvas, box, line.quip or line.why, canvas.style(54, palette.BLOOD, "title"), "centre")


def draw_cards_down(canvas: Canvas, rect: Rect, cards: Sequence[Card]) -> None:
    """As many of the latest as fit, each a row."""
    box = canvas.box(rect).inset(2, 0)
    rows = max(1, round(box.units[1] / _ROW))
    height = box.units[1] / rows
    for card in cards[-rows:]:
        row = box.cut_top(height, 0).inset(0, 2)
        _paper(canvas, row, card is cards[-1])
        row = row.inset(12, 2)
        _dice(canvas, row.cut_left(80, 6), card)
        verdict = row.cut_right(row.units[0] * 0.39, 4)
        canvas.label(row.cut_top(row.units[1] * 0.42, 0), card.caption.step, 19, _HEADING, "title")
        if card.told:
            _centred(canvas, row, card.caption.reason, canvas.style(18, palette.INK), "left")
            style = canvas.style(27, _verdict_colour(card), "title")
            _centred(canvas, verdict, card.caption.verdict, style, "right")

"""A side's roster: its banner, its goals and its figures."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.art.figures.pictures import ICONS
from game.core.victory import Progress
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.easel import Easel, ShownFigure, greyed, known_as, short_name
from game.scene.drawing.palette import Colour

_TALLEST_ROW, _LEAST_FULL_ROW, _COMPACT_ROW = 68, 46, 32
_LEAST_CHIP, _WIDEST_CHIP = 48, 96
_RULE = (67, 51, 35)
_LOST = (123, 106, 82)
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


def icon_word(kit_word: str) -> str:
    """The icon for a word of kit, or nothing if it has none.

    >>> icon_word("off-hand=axe"), icon_word("mounted"), icon_word("luck")
    ('axe', 'horse', '')
    """
    word = {"mounted": "horse"}.get(kit_word, kit_word.rpartition("=")[2])
    return word if word in ICONS else ""


def draw_roster(easel: Easel, rect: Rect, roster: Roster) -> Rows:
    box = rect.inflate(-easel.px(4), 0)
    roomy = rect.height > easel.px(420)
    _banner(easel, easel.cut(box, 34 if roster.strip else 46 if roomy else 40), roster)
    _goals(easel, box, roster)
    count, axis = max(len(roster.band), 1), 0 if roster.strip else 1
    step = box.size[axis] // count
    if roster.strip:
        # Six always fit. More scroll sooner than lose their names.
        across = count if count <= 6 else max(4, box.width // max(_name_widths(easel, roster)))
        step, draw = min(box.width // min(count, across), easel.px(_WIDEST_CHIP)), _chip
    elif step >= easel.px(_LEAST_FULL_ROW) or count <= 6:
        step, draw = min(step, easel.px(_TALLEST_ROW)), _full_row
    else:
        step, draw = max(step, easel.px(_COMPACT_ROW)), _compact_row
    most = max(0, step * count - box.size[axis])
    scroll = min(max(roster.scroll, 0), most)
    if most:
        box = _scroll_bar(easel, box, axis, scroll / (step * count), most / (step * count))
    places, left = {}, box.x
    widths = _chip_widths(easel, roster, step) if roster.strip else []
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
        player = roster.band[index]
        _backing(easel, cell, player, roster)
        draw(easel, cell, player, roster.captions[index], roster)
        places[player.figure.id] = cell
    return Rows(places, most)


def _name_widths(easel: Easel, roster: Roster) -> list[int]:
    names = (text.width(known_as(name), easel.style(16)) for name in roster.captions)
    return [max(width + easel.px(6), easel.px(_LEAST_CHIP), 1) for width in names]


def _chip_widths(easel: Easel, roster: Roster, mean: int) -> list[int]:
    """All alike, unless a long name needs to borrow from the short ones."""
    wanted = [min(width, round(mean * 1.5)) for width in _name_widths(easel, roster)]
    if max(wanted) <= mean:
        return [mean] * len(wanted)
    return [width * mean * len(wanted) // sum(wanted) for width in wanted]


def _banner(easel: Easel, rect: Rect, roster: Roster) -> None:
    furniture.banner(easel.surface, rect, roster.side, easel.scale)
    line = Rect(rect.x + easel.px(10), rect.y, rect.width - easel.px(18), rect.height - easel.px(6))
    style = easel.style(28 if rect.height > easel.px(42) else 23, palette.CREAM, "title", True)
    # A long name comes before a long note.
    brief = 0.8 * text.width(roster.name, style) > line.width - easel.px(130)
    if roster.asked or roster.has_turn:
        words = "IN PLAY" if not roster.asked else "YOUR TURN" if roster.has_turn else "YOUR CALL"
        words = words.replace("PLAY", "TURN").split()[-1] if brief else words
        ink, ground = (palette.INK, palette.GOLD) if roster.asked else (palette.GOLD, palette.SOOT)
        note = furniture.tag(
            easel.surface, words, line.midright, easel.scale, ink, ground, anchor="midright"
        )
    else:
        count = sum(each.figure.fighting for each in roster.band)
        words, plain = f"{count} {'left' if brief else 'standing'}", easel.style(18, palette.CREAM)
        note = text.draw(easel.surface, words, line.midright, plain, "midright")
    line.width = note.left - line.x - easel.px(6)
    text.fit(easel.surface, roster.name, line, style)


def _goals(easel: Easel, box: Rect, roster: Roster) -> None:
    nearest_first = sorted(roster.goals, key=lambda goal: -goal.done / max(goal.needed, 1))
    for row, goal in enumerate(nearest_first[:1] if roster.strip else roster.goals):
        line = easel.cut(box, 23 if row or roster.strip else 28).inflate(-easel.px(12), 0)
        parts = [
            (f"{'or: ' * bool(row)}{goal.label} ", easel.style(18, palette.DIM)),
            (f"{goal.done}/{goal.needed}", easel.style(18, palette.GOLD, "bold")),
        ]
        if roster.player and not row:
            third = Rect(line.right - line.width // 3, line.y, line.width // 3, line.height)
            style = easel.style(18, palette.PARCHMENT, "bold")
            line.width -= text.fit(easel.surface, roster.player, third, style, "right").width
            line.width -= easel.px(8)
        text.runs(easel.surface, parts, line)


def _scroll_bar(easel: Easel, box: Rect, axis: int, before: float, hidden: float) -> Rect:
    """Draw it along one edge of a box, and return the rest."""
    thick, length = easel.px(5), box.size[axis]
    for start, share, colour in ((0, 1, _RULE), (before, 1 - hidden, palette.DIM)):
        if axis:
            bar = Rect(box.right - thick, box.y + start * length, thick, share * length)
        else:
            bar = Rect(box.x + start * length, box.bottom - thick, share * length, thick)
        pygame.draw.rect(easel.surface, colour, bar, border_radius=thick // 2)
    return Rect(box.x, box.y, box.width - 2 * thick * axis, box.height - thick * (1 - axis))


def _backing(easel: Easel, cell: Rect, player: ShownFigure, roster: Roster) -> None:
    if player.figure.id == roster.selected:
        easel.plate(cell, furniture.CHOSEN)
    elif player.figure.id == roster.target:
        easel.plate(cell, furniture.CHOSEN._replace(rim=palette.PARCHMENT))
    elif not roster.strip:
        easel.surface.fill(_RULE, (cell.x + 6, cell.bottom - 1, cell.width - 12, 1))


def _status(player: ShownFigure, roster: Roster) -> tuple[str, Colour]:
    number, word = player.figure.id, next(iter(player.status), "")
    if not player.figure.on_table:
        return word, palette.DIM
    if number == roster.target:
        return "Target", palette.CREAM
    if number in roster.ready:
        return "Acting" if number == roster.selected else word or "Ready", palette.GOLD
    return word, palette.WARNING if word in _URGENT else palette.DIM


def _name_style(easel: Easel, player: ShownFigure, size: int) -> text.Style:
    return easel.style(size, palette.CREAM if player.figure.on_table else (150, 140, 124), "bold")


def _face(easel: Easel, cell: Rect, player: ShownFigure, margin: int) -> Rect:
    """Draw his portrait at the left of a row, and return the rest of it."""
    side = cell.height - 2 * easel.px(margin)
    niche = Rect(cell.x + easel.px(5), cell.y + easel.px(margin), side, side)
    easel.portrait(player, niche, not player.figure.on_table)
    left = niche.right + easel.px(9)
    return Rect(left, niche.y, cell.right - left - easel.px(7), side)


def _name_line(
    easel: Easel, line: Rect, player: ShownFigure, caption: str, roster: Roster, size: int
) -> None:
    word, colour = _status(player, roster)
    room = max(line.width // 2, min(easel.px(96), line.width - easel.px(50)))
    most = Rect(line.right - room, line.y, room, line.height)
    used = text.fit(easel.surface, word, most, easel.style(18, colour, "bold"), "right").width
    rest = Rect(line.x, line.y, line.width - used - easel.px(6), line.height)
    style = _name_style(easel, player, size)
    text.fit(easel.surface, short_name(caption, round(rest.width * 1.05), style), rest, style)


def _full_row(easel: Easel, cell: Rect, player: ShownFigure, caption: str, roster: Roster) -> None:
    tall = cell.height > easel.px(56)
    lower = _face(easel, cell, player, 4 if tall else 2)
    upper = easel.cut(lower, lower.height / easel.scale / 2)
    _name_line(easel, upper, player, caption, roster, 23 if tall else 20)
    # Icons have what the side's longest row of pips leaves, and shrink before they crowd.
    words = [word for word in map(icon_word, player.card.kit) if word]
    room = max(lower.width - easel.px(36 + 9 * min(roster.strongest, 11)), lower.width * 0.4)
    step = min(easel.px(32), lower.height + easel.px(3), room / max(len(words), 1))
    size = max(int(step), easel.px(20))
    for place, word in enumerate(reversed(words)):
        icon = easel.studio.kit(word, player.model, size).surface
        at = icon.get_rect(midright=(lower.right - place * step, lower.centery))
        easel.surface.blit(icon if player.figure.on_table else greyed(icon), at)
    lower.width -= round(room) + easel.px(4)
    _strength(easel, lower, player, roster.strongest, 24 if tall else 20)


def _compact_row(
    easel: Easel, cell: Rect, player: ShownFigure, caption: str, roster: Roster
) -> None:
    line = _face(easel, cell, player, 2)
    gauge = Rect(line.right - line.width * 0.3, line.y, line.width * 0.3, line.height)
    line.width -= gauge.width + easel.px(4)
    _name_line(easel, line, player, caption, roster, 19)
    _strength(easel, gauge, player, roster.strongest, 20)


def _chip(easel: Easel, cell: Rect, player: ShownFigure, caption: str, roster: Roster) -> None:
    name = Rect(cell.x + 1, cell.bottom - easel.px(21), cell.width - 2, easel.px(20))
    side = name.top - cell.y - easel.px(3)
    niche = Rect(cell.centerx - side // 2 - easel.px(5), cell.y + easel.px(3), side, side)
    niche.left = max(niche.left, cell.left + easel.px(2))
    easel.portrait(player, niche, not player.figure.on_table)
    roomy = name.width >= max(easel.px(62), text.width(known_as(caption), easel.style(18)))
    style = _name_style(easel, player, 18 if roomy else 15)._replace(face="text")
    if player.figure.id in roster.ready:
        style = style._replace(colour=palette.GOLD)
    text.fit(easel.surface, short_name(caption, name.width, style), name, style, "centre")
    if player.figure.on_table:
        at = min(niche.right, cell.right - easel.px(11)), niche.bottom - easel.px(9)
        strength = str(max(player.card.strength, 0))
        furniture.badge(easel.surface, at, roster.side, strength, 0.7 * easel.scale)


def _strength(easel: Easel, rect: Rect, player: ShownFigure, strongest: int, size: int) -> None:
    """His number, and a pip for each point: or a bar, where pips would be too thin to count."""
    now = 0 if player.figure.fallen else max(player.card.strength, 0)
    full, present = max(player.card.full, now, 1), player.figure.on_table
    style = easel.style(size, palette.PARCHMENT if present else _LOST, "title")
    number = Rect(rect.x, rect.y, easel.px(28), rect.height)
    text.fit(easel.surface, str(now), number, style, "centre")
    left, tall = number.right + easel.px(3), min(easel.px(17), rect.height - easel.px(8))
    room, top = rect.right - left, rect.centery - tall // 2
    step = min(easel.px(12), room // strongest)
    colour = palette.SIDE_ON_OAK[player.figure.side] if present else _LOST
    if step < max(4, easel.px(5)):
        pygame.draw.rect(easel.surface, _LOST, (left, top, room * full // strongest, tall), 1, 2)
        pygame.draw.rect(easel.surface, colour, (left, top, room * now // strongest, tall), 0, 2)
        return
    for pip in range(full):
        shape = (left + pip * step, top, step - max(1, step // 4), tall)
        pygame.draw.rect(easel.surface, colour if pip < now else _LOST, shape, pip >= now, 2)

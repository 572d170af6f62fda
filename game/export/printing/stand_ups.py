"""Paper figures to cut, fold and stand on bases of the true size."""

from collections.abc import Callable, Iterator
from functools import partial
from math import cos, pi, sin
from typing import NamedTuple

from pygame import FRect

from game.core.battle import AnyBattle
from game.core.board import INCH
from game.core.ruleset import AnyRules
from game.core.victory import LOOT_RADIUS
from game.export.printing import emblems
from game.export.printing.emblems import Passage
from game.export.printing.likeness import EYE_MM, EYE_POINTS, likeness
from game.export.printing.paper import POINTS, RULED, TINT, WHITE, Paper, Pen
from game.scene.drawing import palette
from game.scene.drawing.palette import INK
from game.scene.shown_figure import ShownFigure, known_as, shown_figures

_SCALE = POINTS / INCH
_PLINTH, _HEADROOM, _GAP, _NARROWEST = 11, 4, 6, 62
_RULER, _STEPS = 7, 52  # inches long; points high
_HOW = (
    "**1 Cut** out each figure and base along the solid line.",
    "**2 Fold** at the heads. Glue the halves together, but not the tabs.",
    "**3 Bend** the tabs out, and glue them to the base with his number.",
)


class Piece(NamedTuple):
    """Something to cut out."""

    width: float
    height: float
    draw: Callable[[float, float], None]  # given its top left


class _StandUp:
    """The back hangs upside down over the front, and each has a plinth and a tab at its feet."""

    def __init__(self, paper: Paper, shown: ShownFigure, number: int, blood: bool) -> None:
        self.paper, self.figure, self.number = paper, shown.figure, str(number)
        self.front, self.back = (likeness(shown.model, blood, behind) for behind in (False, True))
        self.radius = shown.figure.radius * _SCALE
        self.width = max(self.front.width + 4, _NARROWEST)
        self.panel = _HEADROOM + self.front.height + _PLINTH
        self.tab = min(self.radius * 0.42, 18)  # its depth, which keeps it within the base
        self.foot = min(self.radius * 0.72, self.width / 2)  # half its width

    def strip(self) -> Piece:
        return Piece(self.width, 2 * (self.panel + self.tab), self._draw_strip)

    def base(self) -> Piece:
        return Piece(2 * self.radius, 2 * self.radius, self._draw_base)

    def _name(self, room: float, pen: Pen) -> str:
        name = self.figure.name
        return name if self.paper.width(name, pen) <= room * 1.15 else known_as(name)

    def _draw_strip(self, left: float, top: float) -> None:
        x, fold = left + self.width / 2, top + self.tab + self.panel
        self._draw_half(x, fold, behind=False)
        with self.paper.pdf.rotation(180, x, fold):
            self._draw_half(x, fold, behind=True)
        self.paper.line([(left, fold), (left + self.width, fold)], 0.5, INK, 2.5)

    def _draw_half(self, x: float, fold: float, behind: bool) -> None:
        paper, view = self.paper, self.back if behind else self.front
        half, ground = self.width / 2, fold + self.panel
        plinth = FRect(x - half + 1, ground - _PLINTH, self.width - 2, _PLINTH - 1)
        place = FRect(x - view.width / 2, plinth.top - view.height, view.width, view.height)
        paper.picture(view.surface, place)
        name = self._name(plinth.width - _PLINTH - 3, Pen(7.5, "title"))
        emblems.banner(paper, plinth, self.figure.side, name, 7.5, self.number)
        edge = [(half, fold), (half, ground), (self.foot, ground)]
        edge.append((self.foot * 0.8, ground + self.tab))
        outline = [(x + dx, y) for dx, y in edge] + [(x - dx, y) for dx, y in reversed(edge)]
        paper.polygon(outline[2:6], TINT)
        paper.line(outline, 0.4, INK)
        paper.line([outline[2], outline[5]], 0.5, INK, 2.5)

    def _draw_base(self, left: float, top: float) -> None:
        paper, radius, side = self.paper, self.radius, self.figure.side
        x, y, rim = left + radius, top + radius, min(radius * 0.16, 6)
        draw_rim(paper, x, y, radius, rim, side)
        glued = [(self.foot, 0), (self.foot * 0.8, self.tab), (-self.foot * 0.8, self.tab)]
        glued += [(-dx, -dy) for dx, dy in glued]
        paper.polygon([(x + dx, y + dy) for dx, dy in glued], TINT, RULED, 0.3)
        pen = Pen(min(12, self.tab * 1.3), "bold", palette.FADED_INK)
        paper.centre(self.number, x, y + pen.size * 0.34, pen)
        pen, room = Pen(min(radius * 0.23, 11), "bold"), radius * 1.05
        if pen.size >= 5:
            paper.fit_centred(self._name(room, pen), x, y + self.tab + pen.size * 0.9, room, pen)
            paper.centre(f'{self.figure.radius * 2 / INCH:g}"', x, y - self.tab - 2.5, pen)


def draw_rim(paper: Paper, x: float, y: float, radius: float, rim: float, side: int) -> None:
    """As on the screen, the first side's rim is dark and toothed, and the second's is striped."""
    colour = palette.SIDE_ON_PAPER[side]
    paper.disc(x, y, radius, colour)
    if side:
        paper.disc(x, y, radius - rim * 0.2, WHITE)
        paper.ring(x, y, radius - rim * 0.8, rim * 0.2, colour)
        return
    count = 2 * round(radius * 0.7)
    spokes = ((radius - rim * (0.45 if n % 2 else 1.1), 2 * pi * n / count) for n in range(count))
    paper.polygon([(x + far * cos(turn), y + far * sin(turn)) for far, turn in spokes], WHITE)


def _draw_sack(paper: Paper, side: int, left: float, top: float) -> None:
    radius = LOOT_RADIUS * _SCALE
    draw_rim(paper, left + radius, top + radius, radius, 3, side)
    paper.centre("Loot", left + radius, top + radius + 2.6, Pen(8, "title"))


def _draw_steps(paper: Paper, room: FRect) -> None:
    """Each step beside a sketch of the strip, seen from its edge."""
    width = (room.width - 40) / len(_HOW)
    for number, words in enumerate(_HOW):
        x, y = room.x + number * width + 16, room.top + 38
        if number == 0:
            paper.box(FRect(x - 7, y - 35, 14, 35), rim=INK)
            paper.line([(x - 7, y - 17.5), (x + 7, y - 17.5)], 0.5, INK, 2)
        elif number == 1:
            paper.line([(x - 9, y), (x, y - 33), (x + 9, y)], 1.2, INK)
        else:
            halves = [(x - 9, y - 3), (x - 1, y - 3), (x, y - 33), (x + 1, y - 3), (x + 9, y - 3)]
            paper.line(halves, 1.2, INK)
            paper.line([(x - 14, y), (x + 14, y)], 2.2, palette.BLOOD)
        Passage(paper, words, width - 42, 9.5).draw(x + 20, room.top + 2)


def _draw_ruler(paper: Paper, room: FRect) -> None:
    """It checks the scale, and once cut out it measures moves."""
    ruler = FRect(room.x, room.bottom - 26, _RULER * POINTS, 26)
    paper.box(ruler, rim=INK)
    for quarter in range(1, 4 * _RULER):
        x, length = ruler.x + quarter * POINTS / 4, (12, 4, 7, 4)[quarter % 4]
        paper.line([(x, ruler.top), (x, ruler.top + length)], 0.5, INK)
        if quarter % 4 == 0:
            paper.write(str(quarter // 4), x + 2, ruler.top + 12, Pen(9, "bold"))
    check = (
        f"Print at 100%. This ruler must measure {_RULER} inches ({_RULER * 25.4:.0f} mm), and a "
        f"man {EYE_MM} mm from foot to eye. Cut it out to measure moves."
    )
    paper.fit_centred(check, ruler.centerx, ruler.bottom - 4, ruler.width - 8, Pen(8))
    x = room.right - 6
    top = room.top + _STEPS + 8
    paper.line([(x - 4, top), (x, top), (x, top + EYE_POINTS), (x - 4, top + EYE_POINTS)], 0.6, INK)
    with paper.pdf.rotation(90, x - 3, top + EYE_POINTS / 2):
        paper.centre(f"{EYE_MM} mm", x - 3, top + EYE_POINTS / 2, Pen(8))


def _shelves(pieces: list[Piece], width: float) -> list[list[Piece]]:
    shelves: list[list[Piece]] = [[]]
    for piece in pieces:
        if sum(it.width + _GAP for it in shelves[-1]) + piece.width > width:
            shelves.append([])
        shelves[-1].append(piece)
    return shelves


def print_stand_ups(
    paper: Paper, rules: AnyRules, battle: AnyBattle, blood: bool
) -> Iterator[float]:
    """Each side has its own sheets. Yields the share that is done."""
    cast, done = shown_figures(rules, battle), 0
    for side in (0, 1):
        men = []
        for number, shown in enumerate((it for it in cast if it.figure.side == side), 1):
            yield done / len(cast)
            men.append(_StandUp(paper, shown, number, blood))
            done += 1
        across = 2 * LOOT_RADIUS * _SCALE
        sack = Piece(across, across, partial(_draw_sack, paper, side))
        bases = [man.base() for man in men] + [sack for it in battle.loot if it.side == side]
        width = paper.room.width - 20
        shelves = _shelves([man.strip() for man in men], width) + _shelves(bases, width)
        _draw_shelves(paper, shelves, battle.setup.sides[side].name)


def _draw_shelves(paper: Paper, shelves: list[list[Piece]], band: str) -> None:
    """Each page takes every shelf that still fits, so bases fill the room under the figures."""
    while shelves:
        room = paper.page(band, f"Stand-ups at {EYE_MM} mm")
        _draw_steps(paper, room)
        _draw_ruler(paper, room)
        top, later = room.top + _STEPS, []
        for shelf in shelves:
            height = max(piece.height for piece in shelf)
            if top + height > room.bottom - 26 - _GAP:
                later.append(shelf)
                continue
            x = room.x
            for piece in shelf:
                piece.draw(x, top + (height - piece.height) / 2)
                x += piece.width + _GAP
            top += height + _GAP
        shelves = later

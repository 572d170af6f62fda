"""The painted board at true size, on as many pages as it takes."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise, product
from math import ceil
from string import ascii_uppercase

from pygame import FRect, Rect, Surface

from game.art.requests import board_size
from game.art.studio import Studio
from game.core.battle import NOBODY, AnyBattle
from game.core.board import INCH, UNPAINTED, Board, Path, inches
from game.core.geometry import middle
from game.core.victory import LOOT_RADIUS
from game.export.printing import key
from game.export.printing.paper import POINTS, RULED, TINT, WHITE, Paper, Pen
from game.export.printing.wording import reference_of
from game.scene.drawing import palette
from game.scene.drawing.palette import Colour

PPI = 144
FLAP = 25  # hundredths of an inch repeated to the right and below, to go under the next sheet
_SCALE = POINTS / INCH
_BORDER, _FOOT = 14, 104  # points round a tile for its marks, and below it for the test inch
_NOTE = Pen(8)


def cuts(length: int, most: int) -> list[int]:
    """Where a side of the board is cut: into the fewest pieces, alike and at whole inches.

    >>> cuts(1200, 700), cuts(3600, 700), cuts(1250, 700), cuts(500, 700)
    ([0, 600, 1200], [0, 600, 1200, 1800, 2400, 3000, 3600], [0, 700, 1250], [0, 500])
    """
    step = ceil(length / ceil(length / most) / INCH) * INCH
    return [*range(0, length, step), length]


def _label(column: int, row: int) -> str:
    return f"{ascii_uppercase[column]}{row + 1}"


def print_board(paper: Paper, battle: AnyBattle, studio: Studio) -> Iterator[float]:
    """Yields the share that is done, since painting takes seconds for each sheet."""
    board, room = battle.setup.board, paper.room
    widest, tallest = (
        int(length // POINTS) * INCH
        for length in (room.width - 2 * _BORDER, room.height - 27 - 2 * _BORDER - _FOOT)
    )
    xs, ys = cuts(board.width, widest), cuts(board.height, tallest)
    sheets = list(product(range(len(ys) - 1), range(len(xs) - 1)))
    kinds = key.kinds_on(battle.setup, reference_of(battle).indoors)
    ground = partial(_ground, studio, board)
    for done, (row, column) in enumerate(sheets):
        yield done / len(sheets)
        note = f"Sheet {_label(column, row)} of a board {inches(xs[-1])} by {inches(ys[-1])}"
        tile = _Tile(paper, battle, xs, ys, column, row, paper.page(battle.setup.title, note))
        tile.draw_ground(studio, kinds)
        tile.draw_marks()
        tile.draw_foot()
    # No other sheet is laid over the foot of the last.
    top = tile.place.bottom + _BORDER
    spare = FRect(room.x, top, room.width, room.bottom - POINTS - 2 - top)
    while kinds:
        if key.height_of(kinds) > spare.height:
            spare = paper.page(battle.setup.title, "The terrain")
        kinds, spare = key.draw_key(paper, kinds, spare, ground), FRect()


def _ground(studio: Studio, board: Board, part: Rect) -> Surface:
    """A part of the board, given in hundredths of an inch, or the nearest that is on it."""
    part = part.clamp(0, 0, board.width, board.height)
    left, top, right, bottom = (round(it * PPI / INCH) for it in (*part.topleft, *part.bottomright))
    pixels = Rect(left, top, right - left, bottom - top).clip((0, 0), board_size(board, PPI))
    return studio.board_part(board, PPI, pixels)


class _Tile:
    def __init__(
        self,
        paper: Paper,
        battle: AnyBattle,
        xs: list[int],
        ys: list[int],
        column: int,
        row: int,
        room: FRect,
    ) -> None:
        self.paper, self.battle, self.room = paper, battle, room
        self.xs, self.ys, self.column, self.row = xs, ys, column, row
        self.part = Rect(xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row])
        flapped = Rect(self.part.topleft, (self.part.width + FLAP, self.part.height + FLAP))
        self.shown = flapped.clip(0, 0, xs[-1], ys[-1])
        self.place = FRect(0, 0, self.shown.width * _SCALE, self.shown.height * _SCALE)
        self.place.midtop = room.centerx, room.top + _BORDER
        self.tags: list[tuple[int, int]] = []

    def at(self, x: float, y: float) -> tuple[float, float]:
        """A point of the board on this page."""
        return self.place.x + (x - self.part.x) * _SCALE, self.place.y + (y - self.part.y) * _SCALE

    def draw_ground(self, studio: Studio, kinds: list[key.Kind]) -> None:
        board, place = self.battle.setup.board, self.place
        self.paper.picture(_ground(studio, board, self.shown), place)
        with self.paper.pdf.rect_clip(place.x, place.y, place.width, place.height):
            self._draw_edges()
            self._draw_places(kinds)
            self._draw_numbers(kinds)

    def _draw_edges(self) -> None:
        board = self.battle.setup.board
        for shape in board.shapes:
            # A painted obstacle is its own line.
            if shape.terrain != "obstacle" or shape.look == UNPAINTED or board.is_photograph:
                key.draw_edge(self.paper, shape, [self.at(*point) for point in shape.points])

    def _draw_numbers(self, kinds: list[key.Kind]) -> None:
        for kind in kinds:
            for _, (x, y) in kind.pieces:
                if any(abs(x - across) < INCH and abs(y - down) < 25 for across, down in self.tags):
                    y += 35  # clear of a name
                if self.shown.inflate(20, 20).collidepoint(x, y):
                    key.draw_number(self.paper, *self.at(x, y), kind.number)

    def _draw_places(self, kinds: list[key.Kind]) -> None:
        """Objectives, sacks of loot, and where each side starts."""
        battle, board = self.battle, self.battle.setup.board
        for shape, spot in (piece for kind in kinds for piece in kind.pieces):
            if shape.terrain == "objective" and not shape.only_shows:
                self._outline(shape.points, WHITE)
                self._tag(shape.name, spot, palette.INK)
        for loot in battle.loot:
            if loot.carrier == NOBODY:
                for width, paint in ((2, WHITE), (1, palette.SIDE_ON_PAPER[loot.side])):
                    self.paper.ring(*self.at(*loot.at), LOOT_RADIUS * _SCALE, width, paint)
        for side in (0, 1):
            colour = palette.SIDE_ON_PAPER[side]
            placed = [figure for figure in battle.side(side) if battle.recruit(figure).at]
            for figure in placed:
                for width, paint in ((2, WHITE), (1, colour)):
                    self.paper.ring(*self.at(*figure.at), figure.radius * _SCALE, width, paint)
                self._tag(figure.name, figure.at, colour)
            if len(placed) < len(battle.side(side)):
                self._outline(board.zone(side), colour)
                self._tag(f"Side {side + 1} sets up here", middle(board.zone(side)), colour)

    def _outline(self, points: Path, colour: Colour) -> None:
        corners = [self.at(*point) for point in (*points, points[0])]
        self.paper.line(corners, 1.8, palette.INK if colour == WHITE else WHITE, 6)
        self.paper.line(corners, 0.9, colour, 6)

    def _tag(self, words: str, point: tuple[int, int], colour: Colour) -> None:
        self.tags.append(point)
        pen = Pen(7, "bold", colour)
        tag = FRect(0, 0, min(self.paper.width(words, pen), 140) + 6, 10)
        tag.center = self.at(*point)
        own = FRect(self.place.topleft, (self.part.width * _SCALE, self.part.height * _SCALE))
        tag.clamp_ip(own.inflate(-16, -16))  # clear of the joins
        if words and self.part.collidepoint(point):
            self.paper.box(tag, WHITE)
            self.paper.fit(words, tag.x + 3, tag.y + 7.5, tag.width - 6, pen)

    def draw_marks(self) -> None:
        """Inches along two edges, crop marks at the corners, and targets along each join."""
        paper, part, place = self.paper, self.part, self.place
        for x in range(part.left, part.right + 1, INCH):
            across = self.at(x, 0)[0]
            paper.line([(across, place.top - 1), (across, place.top - 4)], 0.4, palette.INK)
            paper.write(str(x // INCH), across + 1.5, place.top - 4, Pen(6))
        for y in range(part.top, part.bottom + 1, INCH):
            down = self.at(0, y)[1]
            paper.line([(place.left - 1, down), (place.left - 4, down)], 0.4, palette.INK)
            paper.centre(str(y // INCH), place.left - 7, down - 1.5, Pen(6))
        for across, down in (self.at(*part.topleft), self.at(*part.bottomright)):
            for edge, way in ((place.top, -1), (place.bottom, 1)):
                paper.line([(across, edge + way), (across, edge + way * 11)], 0.4, palette.INK)
            for edge, way in ((place.left, -1), (place.right, 1)):
                paper.line([(edge + way, down), (edge + way * 11, down)], 0.4, palette.INK)
        for x in {part.left, part.right} & set(self.xs[1:-1]):
            for share in (0.2, 0.8):
                self._target(x, part.top + part.height * share)
        for y in {part.top, part.bottom} & set(self.ys[1:-1]):
            for share in (0.2, 0.8):
                self._target(part.left + part.width * share, y)

    def _target(self, across: float, down: float) -> None:
        x, y = self.at(across, down)
        for width, colour in ((1.4, WHITE), (0.4, palette.INK)):
            self.paper.ring(x, y, 3.5, width, colour)
            self.paper.line([(x - 6, y), (x + 6, y)], width, colour)
            self.paper.line([(x, y - 6), (x, y + 6)], width, colour)

    def draw_foot(self) -> None:
        paper, room = self.paper, self.room
        square = FRect(room.left, room.bottom - POINTS, POINTS, POINTS)
        paper.box(square, rim=(0, 0, 0))
        paper.centre("One inch", square.centerx, square.centery - 1, Pen(10, "bold"))
        paper.centre("25.4 mm", square.centerx, square.centery + 10, _NOTE)
        plan = FRect(0, 0, self.xs[-1], self.ys[-1]).fit(square.move_to(right=room.right))
        self._draw_plan(plan)
        advice = (
            "Print at 100%, not fitted to the page, and measure the square.",
            "Trim each sheet to the painting along its top and left. Lay it over the edges of "
            "the sheets above it and to its left, so that the half targets make whole ones.",
        )
        width = room.width - 2 * POINTS - 36
        lines = [line for words in advice for line in paper.wrap(words, width, Pen(9))]
        for number, line in enumerate(lines):
            paper.write(line, square.right + 18, square.top + 22 + 12 * number, Pen(9))

    def _draw_plan(self, plan: FRect) -> None:
        """Where this sheet lies among the others."""
        scale = plan.width / self.xs[-1]
        for column, (left, right) in enumerate(pairwise(self.xs)):
            for row, (top, bottom) in enumerate(pairwise(self.ys)):
                cell = FRect([n * scale for n in (left, top, right - left, bottom - top)])
                cell.move_ip(plan.topleft)
                here = (column, row) == (self.column, self.row)
                self.paper.box(cell, palette.BLOOD if here else TINT, RULED)
                pen = Pen(min(9, cell.width / 2), "bold", WHITE if here else palette.INK)
                self.paper.centre(
                    _label(column, row), cell.centerx, cell.centery + pen.size / 3, pen
                )

"""The key to a printed board: each kind of terrain on it, with a number and a sample."""

from collections.abc import Callable
from itertools import pairwise, product
from typing import NamedTuple

from pygame import FRect, Rect, Surface

from game.core.board import INCH, UNPAINTED, Board, Point, Shape
from game.core.english import capital
from game.core.geometry import between, bounds, distance, edges, inside, nearest_on
from game.core.setup import Setup
from game.export.printing.paper import RULED, WHITE, Paper, Pen
from game.scene.drawing.palette import BLOOD, INK

_HEADING, _ROW, _SAMPLE, _COLUMNS = 17, 30, 27, 2
_TRIED = 9  # spots along each side of a piece, among which its number is placed
_DASHES = {"rough": 1.5, "impassable": 0, "obstacle": 0, "indoors": 4}


class Kind(NamedTuple):
    """All the pieces that look and play alike."""

    number: int
    title: str
    effect: str
    pieces: tuple[tuple[Shape, Point], ...]  # each with a spot where it shows, the clearest first


def _title(shape: Shape) -> str:
    words = shape.called
    if shape.terrain == "objective" and shape.name:
        words = shape.name + f" ({shape.look})" * (
            shape.look not in (UNPAINTED, *shape.name.split())
        )
    elif shape.terrain == "indoors":
        words = "indoors"
    elif shape.terrain != "objective" and words != shape.terrain:
        words += f": {shape.terrain}"
    return capital(words)


def _clearest(board: Board, shape: Shape) -> tuple[float, Point]:
    """The spot farthest inside a piece, under no other if that can be, and how far inside."""
    if shape.terrain == "obstacle":
        start, end = max(pairwise(shape.points), key=lambda leg: distance(*leg))
        return distance(start, end), between(start, end, 0.5)
    left, top, right, bottom = bounds(shape.points)
    left, top = max(left, 0), max(top, 0)
    right, bottom = min(right, board.width), min(bottom, board.height)
    others = [
        other.points
        for other in board.shapes
        if other is not shape and other.terrain in ("rough", "impassable")
        if Rect(left, top, right - left, bottom - top).colliderect(_box(other))
    ]

    def depth(spot: Point) -> float:
        if not inside(spot, shape.points):
            return -1
        rims = (edge for points in (shape.points, *others) for edge in edges(points))
        clear = min(distance(spot, nearest_on(spot, *edge)) for edge in rims)
        clear = min(clear, spot[0], spot[1], board.width - spot[0], board.height - spot[1])
        return clear / 100 if any(inside(spot, points) for points in others) else clear

    shares = [(n + 0.5) / _TRIED for n in range(_TRIED)]
    spots = [
        (round(left + (right - left) * across), round(top + (bottom - top) * down))
        for across, down in product(shares, shares)
    ]
    return max((depth(spot), spot) for spot in spots)


def _box(shape: Shape) -> Rect:
    left, top, right, bottom = bounds(shape.points)
    return Rect(left, top, right - left, bottom - top)


def kinds_on(setup: Setup, indoors: str) -> list[Kind]:
    """`indoors` is what a roof does under these rules."""
    board, places = setup.board, [goal.place for side in setup.sides for goal in side.goals]
    fought_for = [board.place(name) for name in (*places, setup.tie_break) if name]
    alike: dict[tuple[str, str], list[Shape]] = {}
    for shape in board.shapes:
        effect = indoors if shape.terrain == "indoors" else shape.effect
        if shape.terrain == "objective" and not shape.only_shows and shape not in fought_for:
            effect = "It changes nothing in this battle."
        if shape.terrain != "deploy":
            alike.setdefault((_title(shape), effect), []).append(shape)
    kinds = []
    for number, ((title, effect), shapes) in enumerate(alike.items(), 1):
        spots = sorted(((_clearest(board, it), it) for it in shapes), key=lambda it: -it[0][0])
        kinds.append(Kind(number, title, effect, tuple((it, spot) for (_, spot), it in spots)))
    return kinds


def draw_edge(paper: Paper, shape: Shape, corners: list[tuple[float, float]]) -> None:
    """Paint has soft edges, and a player must see where the rule begins."""
    if shape.terrain in _DASHES:
        closed = corners if shape.terrain == "obstacle" else [*corners, corners[0]]
        paper.line(closed, 1.5, WHITE)
        paper.line(closed, 0.7, INK, _DASHES[shape.terrain])


def draw_number(paper: Paper, x: float, y: float, number: int) -> None:
    paper.disc(x, y, 6.4, INK)
    paper.disc(x, y, 5.7, WHITE)
    paper.fit_centred(str(number), x, y + 2.9, 10, Pen(8.5, "bold"))


def height_of(kinds: list[Kind]) -> float:
    return _HEADING + _ROW * -(-len(kinds) // _COLUMNS)


def draw_key(
    paper: Paper, kinds: list[Kind], room: FRect, ground: Callable[[Rect], Surface]
) -> list[Kind]:
    """Returns those that did not fit. `ground` paints a part of the board, given in hundredths."""
    paper.write("Key", room.x, room.y + 11, Pen(14, "title", BLOOD))
    note, pen = "Whatever has no number is open ground.", Pen(9)
    paper.write(note, room.x + 30, room.y + 11, pen)
    start = room.x + 36 + paper.width(note, pen)
    paper.line([(start, room.y + 8), (room.right, room.y + 8)], 0.6, RULED)
    fitting, width = _COLUMNS * int((room.height - _HEADING) // _ROW), room.width / _COLUMNS
    for place, kind in enumerate(kinds[:fitting]):
        row, column = divmod(place, _COLUMNS)
        x, y = room.x + column * width, room.y + _HEADING + row * _ROW
        sample, (shape, spot) = FRect(x + 16, y, _SAMPLE * 1.4, _SAMPLE), kind.pieces[0]
        paper.picture(ground(Rect(0, 0, INCH * 0.98, INCH * 0.7).move_to(center=spot)), sample)
        if shape.terrain in ("rough", "impassable", "indoors"):
            corners = [sample.topleft, sample.topright, sample.bottomright, sample.bottomleft]
            draw_edge(paper, shape, corners)
        draw_number(paper, x + 6.5, sample.centery, kind.number)
        left, words = sample.right + 6, width - sample.width - 26
        paper.fit(kind.title, left, y + 11, words, Pen(11, "bold"))
        paper.fit(kind.effect, left, y + 22.5, words, Pen(9.5))
    return kinds[fitting:]

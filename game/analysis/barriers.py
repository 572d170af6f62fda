"""All that stops a base's centre: exactly along rays, and roughly on a grid of cells."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.core.board import Board, Point
from game.core.contact import CONTACT
from game.core.geometry import bounds, distance, edges, heading
from game.core.ground import HALF_OBSTACLE, outline
from game.core.routes import Search

CELL = 4
NEVER = np.float32(1e6)
_TOUCHING = 1  # how far into a barrier rounding may put a base

Grid = NDArray[np.float32]
Window = tuple[slice, slice]  # rows and columns


def grid_shape(board: Board) -> tuple[int, int]:
    return board.height // CELL + 1, board.width // CELL + 1


def window_round(board: Board, points: tuple[Point, ...], margin: float = 0) -> Window:
    (left, top, right, bottom), (rows, columns) = bounds(points), grid_shape(board)

    def span(low: float, high: float, most: int) -> slice:
        return slice(*(min(max(int(end // CELL), 0), most) for end in (low, high + CELL)))

    return span(top - margin, bottom + margin, rows), span(left - margin, right + margin, columns)


def centres(window: Window, origin: tuple[float, float] = (0, 0)) -> tuple[Grid, Grid]:
    """The cells' centres from an origin, as a row of xs and a column of ys."""
    xs, ys = (
        np.arange(span.start, span.stop, dtype=np.float32) * CELL + np.float32(CELL / 2 - zero)
        for span, zero in zip(window[::-1], origin, strict=True)
    )
    return xs[None, :], ys[:, None]


def _terrain(board: Board, radius: int) -> Iterator[tuple[Point, Point, float]]:
    """Each edge, with how far from it his centre must keep."""
    for shape in (*board.of("impassable"), *board.of("obstacle")):
        for a, b in outline(shape):
            yield a, b, radius + HALF_OBSTACLE * (shape.terrain == "obstacle")


def _crowd(room: Grid, board: Board, a: Point, b: Point, clearance: float) -> None:
    window = window_round(board, (a, b), clearance + 2 * CELL)
    xs, ys = centres(window, a)
    if a != b:
        dx, dy = b[0] - a[0], b[1] - a[1]
        along = ((xs * dx + ys * dy) / (dx * dx + dy * dy)).clip(0, 1)
        xs, ys = xs - along * dx, ys - along * dy
    np.minimum(room[window], np.sqrt(xs * xs + ys * ys) - clearance, out=room[window])


@lru_cache(maxsize=4)
def _room_in_terrain(board: Board, radius: int) -> Grid:
    rows, columns = grid_shape(board)
    xs, ys = centres((slice(0, rows), slice(0, columns)))
    room = np.minimum(np.minimum(xs, board.width - xs), np.minimum(ys, board.height - ys)) - radius
    for edge in _terrain(board, radius):
        _crowd(room, board, *edge)
    return room.astype(np.float32)


class Barriers:
    """For one figure. `room` is how far each cell is clear of them, true up to two cells."""

    def __init__(self, search: Search, limit: float) -> None:
        board, figure = search.battle.setup.board, search.figure
        r = figure.radius
        bases = {other.at: float(r + other.radius) for other in search.near}
        bases |= {foe.at: r + foe.radius + CONTACT - 1.0 for foe in search.foes}
        self.room = _room_in_terrain(board, r).copy()
        for centre, clearance in bases.items():
            _crowd(self.room, board, centre, centre, clearance)
        circles = {(*centre, clearance) for centre, clearance in bases.items()}
        right, bottom = board.width - r, board.height - r
        frame = (r, r), (r, bottom), (right, bottom), (right, r)
        lines = [_line(a, b, 0) for a, b in edges(frame)]
        for a, b, clearance in _terrain(board, r):
            if distance(figure.at, a) - distance(a, b) < limit + clearance:
                circles |= {(*a, clearance), (*b, clearance)}
                lines += [_line(a, b, clearance), _line(b, a, clearance)]
        self._circles = np.array(sorted(circles), np.float32).reshape(-1, 3)
        self._lines = np.array(lines, np.float32)

    def free_run(self, at: Point, ways: Grid, most: float) -> Grid:
        """How far each ray goes before it strikes something. `ways` is a row of xs and of ys."""
        here = np.array(at, np.float32)
        middles = self._circles[:, :2] - here
        outside = np.maximum((middles * middles).sum(1) - self._circles[:, 2] ** 2, 0)
        abreast = middles @ ways
        lines = self._lines
        starts = lines[:, :2] - here
        depths = (starts * lines[:, 2:4]).sum(1)
        faced = (depths > -_TOUCHING) & (depths < most)
        lines, starts = lines[faced], starts[faced]
        # Whatever misses comes out as not a number, which `fmin` passes over.
        with np.errstate(divide="ignore", invalid="ignore"):
            rounds = abreast - np.sqrt(abreast * abs(abreast) - outside[:, None])
            hits = np.maximum(depths[faced, None], 0) / np.maximum(lines[:, 2:4] @ ways, 0)
            along = hits * (lines[:, 4:] @ ways) - (starts * lines[:, 4:]).sum(1, keepdims=True)
            hits[~(abs(along) <= 1)] = np.nan
        run: Grid = np.fmin.reduce(np.concatenate((rounds, hits)), initial=most)
        return run


def _line(a: Point, b: Point, clearance: float) -> tuple[float, ...]:
    """A one-sided line beside an edge: its middle, the way into it, and the way along it."""
    (dx, dy), half = heading(a, b), distance(a, b) / 2
    x, y = (a[0] + b[0]) / 2 + dy * clearance, (a[1] + b[1]) / 2 - dx * clearance
    return x, y, -dy, dx, dx / half, dy / half

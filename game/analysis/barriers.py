"""All that stops a base's centre: exactly along rays, and roughly on a grid of cells."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.board import Board, Point
from game.core.contact import CONTACT
from game.core.geometry import between, bounds, distance, heading
from game.core.ground import HALF_OBSTACLE, outline
from game.core.routes import Search

CELL = 8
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


@lru_cache(maxsize=4)
def _walls(board: Board, radius: int) -> tuple[Grid, Grid]:
    """The terrain's corners, and its edges: each a middle, a bounding radius and more."""
    terrain = list(_terrain(board, radius))
    corners = sorted({(*end, clearance) for a, b, clearance in terrain for end in (a, b)})
    sides = [
        (*between(a, b, 0.5), half + clearance, *heading(a, b), half, clearance)
        for a, b, clearance in terrain
        for half in [distance(a, b) / 2]
    ]
    return np.array(corners, np.float32).reshape(-1, 3), np.array(sides, np.float32).reshape(-1, 7)


class Rays(NamedTuple):
    """Each has a start, a heading, a length and what has been paid at its start."""

    x: Grid
    y: Grid
    dx: Grid
    dy: Grid
    far: Grid
    paid: Grid


class Barriers:
    """For one figure. `room` is how far each cell is clear of them, true up to two cells."""

    def __init__(self, search: Search, limit: float) -> None:
        board, figure = search.battle.setup.board, search.figure
        r = figure.radius
        bases = {other.at: float(r + other.radius) for other in search.near}
        # Slightly too wide, or a ray would pass through gaps that the router cannot.
        bases |= {foe.at: r + foe.radius + CONTACT + 0.5 for foe in search.foes}
        self.room = _room_in_terrain(board, r).copy()
        for centre, clearance in bases.items():
            _crowd(self.room, board, centre, centre, clearance)
        corners, sides = _walls(board, r)
        circles = np.array([(*centre, gap) for centre, gap in bases.items()], np.float32)
        self._circles, self._sides = (
            each[np.hypot(*(each[:, :2] - figure.at).T) < limit + each[:, 2]].T.copy()
            for each in (np.concatenate((corners, circles.reshape(-1, 3))), sides)
        )
        self._frame = r, board.width - r, board.height - r

    def free_run(self, rays: Rays) -> Grid:
        """How far each ray goes before it strikes something."""
        (least, right, bottom), (x, y, dx, dy, far, _) = self._frame, rays
        # A miss comes out as NaN, which `fmin` ignores.
        with np.errstate(divide="ignore", invalid="ignore"):
            run: Grid = np.fmin(far, abs((np.where(dx > 0, right - x, least - x)) / dx))
            run = np.fmin(run, abs((np.where(dy > 0, bottom - y, least - y)) / dy))
            for things, strike in ((self._circles, _strike_circle), (self._sides, _strike_side)):
                thing, ray = _passing(things, rays)
                met = things.take(thing, 1)
                met[0] -= x.take(ray)
                met[1] -= y.take(ray)
                hits = strike(met, dx.take(ray), dy.take(ray))
                np.minimum.at(run, ray, np.fmin(hits, NEVER))
        return run


def _passing(things: Grid, rays: Rays) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The pairs of a thing and a ray whose line crosses the thing's bounding circle."""
    aside = things[:2].T @ np.array((rays.dy, -rays.dx))
    aside += rays.y * rays.dx - rays.x * rays.dy
    pairs = np.flatnonzero(np.abs(aside, out=aside) < things[2][:, None])
    thing = pairs // len(rays.x)
    return thing, pairs - thing * len(rays.x)


def _strike_circle(circles: Grid, dx: Grid, dy: Grid) -> Grid:
    x, y, radius = circles
    abreast, outside = x * dx + y * dy, np.maximum(x * x + y * y - radius * radius, 0)
    return np.asarray(abreast - np.sqrt(abreast * abs(abreast) - outside))


def _strike_side(sides: Grid, dx: Grid, dy: Grid) -> Grid:
    x, y, _, along_x, along_y, half, clearance = sides
    across = x * along_y - y * along_x
    depth, closing = abs(across) - clearance, (dx * along_y - dy * along_x) * np.sign(across)
    hits = np.maximum(depth, 0) / np.maximum(closing, 0)
    place = (hits * dx - x) * along_x + (hits * dy - y) * along_y
    return np.where((abs(place) <= half) & (depth > -_TOUCHING), hits, np.float32(np.inf))

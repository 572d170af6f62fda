"""The places where a good route may bend: round corners and bases, and at the edge of the rough."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from game.core.board import Board, Point, Shape
from game.core.geometry import COMPASS, Vector, between, distance, heading, offset
from game.core.ground import HALF_OBSTACLE, Ground, ground_of, outline

# A twelve-sided ring this much wider than a circle stays outside it, even after rounding.
_RING, _MARGIN = 1.036, 1.5
_ROUGH_SPACING = 40
_SKIRT_SPACING = 55


class Waypoint(NamedTuple):
    at: Point
    outward: Vector | None = None  # away from what it skirts; a useful leg runs across this


def ring(centre: Point, clearance: float) -> Iterator[Waypoint]:
    for way in COMPASS:
        yield Waypoint(offset(centre, way, clearance * _RING + _MARGIN), way)


@lru_cache(maxsize=32)
def waypoints(board: Board, radius: int) -> tuple[Waypoint, ...]:
    """Those that the terrain gives a base of this size."""
    ground = ground_of(board)
    found = (*_corners(board, radius), *_rough_edges(ground))
    return tuple(dict.fromkeys(point for point in found if ground.fits(point.at, radius)))


def _clearance(shape: Shape, radius: int) -> float:
    """An obstacle is kept as a line, but has a thickness."""
    return radius + HALF_OBSTACLE if shape.terrain == "obstacle" else radius


def _corners(board: Board, radius: int) -> Iterator[Waypoint]:
    for shape in (*board.of("impassable"), *board.of("obstacle")):
        clearance = _clearance(shape, radius)
        ways: dict[Point, list[Vector]] = {}
        for a, b in outline(shape):
            ways.setdefault(a, []).append(heading(a, b))
            ways.setdefault(b, []).append(heading(b, a))
        for corner, along in ways.items():
            for point, (x, y) in zip(ring(corner, clearance), COMPASS, strict=True):
                if all(x * dx + y * dy < 0.27 for dx, dy in along):
                    yield point


def _rough_edges(ground: Ground) -> Iterator[Waypoint]:
    seen = set()
    for shape in ground.board.of("rough"):
        for a, b in outline(shape):
            pieces = int(distance(a, b) / _ROUGH_SPACING) + 1
            for piece in range(pieces):
                edge = between(a, b, piece / pieces)
                cell = (edge[0] // 15, edge[1] // 15)
                if cell not in seen and (spot := _just_outside(ground, edge)):
                    seen.add(cell)
                    yield Waypoint(spot)


def _just_outside(ground: Ground, edge: Point) -> Point | None:
    """Two hundredths off the rough, away from the bulk of it."""
    firm = [way for way in COMPASS if not ground.rough_at(offset(edge, way, 6))]
    x = y = 0.0
    for way in firm:
        x, y = x + way[0], y + way[1]
    return offset(edge, heading((0, 0), (x, y)), 2.5) if firm else None


def _flanks(shape: Shape, clearance: float) -> Iterator[tuple[Point, Point]]:
    """Pairs of points facing each other across a shape's outline, all along it."""
    for a, b in outline(shape):
        dx, dy = heading(a, b)
        pieces = int(distance(a, b) / _SKIRT_SPACING) + 1
        for piece in range(pieces):
            foot = between(a, b, (piece + 0.5) / pieces)
            yield offset(foot, (dy, -dx), clearance), offset(foot, (-dy, dx), clearance)


def skirting(board: Board, radius: int) -> list[Point]:
    """Places where such a base just clears the terrain: along every edge and round every corner."""
    found = [corner.at for corner in _corners(board, radius)]
    for shape in (*board.of("impassable"), *board.of("obstacle")):
        clearance = _clearance(shape, radius) + 2
        found += [point for pair in _flanks(shape, clearance) for point in pair]
    ground = ground_of(board)
    return [point for point in found if ground.fits(point, radius)]


def crossing_places(board: Board, radius: int) -> list[tuple[Point, Point]]:
    """Places along the obstacles, in pairs, where such a base could go over."""
    fits, clearance = ground_of(board).fits, radius + HALF_OBSTACLE + 2
    pairs = (pair for shape in board.of("obstacle") for pair in _flanks(shape, clearance))
    return [(near, far) for near, far in pairs if fits(near, radius) and fits(far, radius)]

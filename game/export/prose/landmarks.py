"""Where a point of the board is, as a player would say it: "in the ford", "by the wall"."""

from typing import NamedTuple

from game.core.board import INCH, UNPAINTED, Board, Path, Point, Shape
from game.core.english import the
from game.core.geometry import bounds, crossing, distance, edges, inside, nearest_on
from game.export.prose.phrases import phrases

_NEAR = 1.1 * INCH  # from the middle of a base
_BESIDE_A_GOAL = 0.6  # a place that is fought for seems this much nearer than other terrain


class Place(NamedTuple):
    name: str  # "the ford"
    at: str  # "in the ford"
    to: str  # "into the ford"
    within: bool = False


def _gap(point: Point, shape: Shape) -> float:
    return min(distance(point, nearest_on(point, a, b)) for a, b in _sides(shape))


def _sides(shape: Shape) -> list[tuple[Point, Point]]:
    sides = list(edges(shape.points))
    return sides[:-1] if shape.terrain == "obstacle" else sides


def _is_goal(shape: Shape) -> bool:
    return shape.terrain == "objective" and bool(shape.name)


def _area(shape: Shape) -> int:
    left, top, right, bottom = bounds(shape.points)
    return (right - left) * (bottom - top)


def _place(shape: Shape, within: bool) -> Place:
    noun, on, by = phrases().looks.get(shape.look, (shape.look, "in", "by"))
    name = the(shape.name.strip() or noun)
    on = phrases().named_places.get(name.split()[-1].lower(), on)
    if within:
        return Place(name, f"{on} {name}", f"{'into' if on == 'in' else 'on to'} {name}", True)
    if _is_goal(shape) and on == "in":
        return Place(name, f"at the edge of {name}", f"to the edge of {name}")
    return Place(name, f"{by} {name}", f"to {name}")


class Landmarks:
    def __init__(self, board: Board) -> None:
        self.shapes = [
            shape
            for shape in board.shapes
            if shape.terrain not in ("deploy", "indoors")
            and (shape.name.strip() or shape.look != UNPAINTED)
        ]
        self.shapes.sort(key=lambda shape: (not _is_goal(shape), _area(shape)))
        self._areas = [s for s in self.shapes if s.terrain in ("rough", "objective")]

    def at(self, point: Point) -> Place | None:
        """None in the open."""
        if shape := next((s for s in self._areas if inside(point, s.points)), None):
            return _place(shape, True)
        gaps = [_gap(point, s) * (_BESIDE_A_GOAL if _is_goal(s) else 1) for s in self.shapes]
        if gaps and min(gaps) <= _NEAR:
            return _place(self.shapes[gaps.index(min(gaps))], False)
        return None

    def obstacle_at(self, point: Point) -> str:
        """The nearest, for one who is climbing it."""
        obstacles = [shape for shape in self.shapes if shape.terrain == "obstacle"]
        nearest = min(obstacles, key=lambda shape: _gap(point, shape), default=None)
        return _place(nearest, False).name if nearest else "what is in the way"

    def goal_ahead(self, path: Path) -> str:
        """The named place that a move makes for, if it gains on one by most of its length."""
        start, end = path[0], path[-1]
        for shape in filter(_is_goal, self.shapes):
            gained = _gap(start, shape) - _gap(end, shape)
            if gained > distance(start, end) / 2 and not inside(start, shape.points):
                return _place(shape, False).name
        return ""

    def between(self, start: Point, end: Point) -> str:
        """The chief thing on the straight way from one point to another."""
        for shape in self.shapes:
            crossed = any(crossing(start, end, a, b) is not None for a, b in _sides(shape))
            if crossed and not (inside(start, shape.points) or inside(end, shape.points)):
                return _place(shape, False).name
        return ""

"""The way to somewhere several turns off: straight if that is clear, and else by the chart."""

from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache
from heapq import heappush
from math import inf
from operator import itemgetter

from msgspec import Struct

from game.ai.chart import SPACING, Chart, chart_of
from game.core import victory
from game.core.battle import NOBODY, ON_TABLE, AnyBattle, AnyFigure
from game.core.best_first import best_first
from game.core.board import INCH, Board, Path, Point, Shape
from game.core.contact import CONTACT, CONTACT_OVER_OBSTACLE
from game.core.geometry import comes_within, distance, inside, towards
from game.core.movement import crossings
from game.core.setup import BoardEdge

PATIENCE = 120  # nodes looked at before he settles for getting nearer
_AHEAD_WEIGHT = (
    1.4  # how much more the way ahead counts than the way behind, to keep a search short
)
_LAST_LEG = 2 * INCH
_WORTH_A_STEP = 30


class Way(Struct, frozen=True):
    path: Path = ()  # towards the goal, or as far as the place where he should cross
    crossing: Point | None = None  # where he should land, if he can cross at once
    arrives: bool = False


class Destination(Struct, frozen=True):
    nodes: Callable[[Chart], tuple[int, ...]]
    spot: Callable[[Point], Point | None]  # where to end, coming from a point
    foe: int = NOBODY


def to_enemy(figure: AnyFigure, foe: AnyFigure) -> Destination:
    reach = figure.radius + foe.radius + CONTACT - 2
    return Destination(
        lambda chart: chart.nearest(foe.at), lambda here: towards(foe.at, here, reach), foe.id
    )


def to_point(point: Point, short: int = 0) -> Destination:
    return Destination(lambda chart: chart.nearest(point), lambda here: towards(point, here, short))


def to_place(place: Shape) -> Destination:
    return Destination(
        lambda chart: _nodes_in(chart, place),
        lambda here: here if inside(here, place.points) else None,
    )


def to_edge(board: Board, figure: AnyFigure, edge: BoardEdge) -> Destination:
    x, y = victory.at_edge(board, figure, edge)
    axis, line = (1, y) if edge in ("top", "bottom") else (0, x)
    return Destination(
        lambda chart: _nodes_on(chart, axis, line),
        lambda here: (here[0], y) if axis else (x, here[1]),
    )


@lru_cache(maxsize=16)
def _nodes_in(chart: Chart, place: Shape) -> tuple[int, ...]:
    nodes = tuple(n for n, point in enumerate(chart.points) if inside(point, place.points))
    return nodes or chart.nearest(place.points[0])


@lru_cache(maxsize=16)
def _nodes_on(chart: Chart, axis: int, line: int) -> tuple[int, ...]:
    return tuple(n for n, point in enumerate(chart.points) if abs(point[axis] - line) < SPACING / 2)


@lru_cache(maxsize=1024)
def _covered(chart: Chart, at: Point, clearance: int) -> list[int]:
    return [node for far, node in chart.around(at, clearance) if far < clearance]


def cost_to(battle: AnyBattle, radius: int, start: Point, destination: Destination) -> float:
    """About how far it is, by the terrain alone."""
    chart = chart_of(battle.setup.board, radius)
    field = chart.field(destination.nodes(chart))
    return min((field[node] for node in chart.nearest(start)), default=inf)


class Wayfinder:
    """Ways for one figure among the other bases. `eager`: meeting any enemy is arriving."""

    def __init__(self, battle: AnyBattle, figure: AnyFigure, eager: bool = False) -> None:
        self.battle, self.figure, self.eager = battle, figure, eager
        self.ground = battle.ground
        self.bases: list[tuple[int, int, int, AnyFigure]] = []
        (x, y), radius, side = figure.at, figure.radius, figure.side
        for other in battle.figures:
            if other.id != figure.id and other.fate in ON_TABLE:
                (ox, oy), clearance = other.at, radius + other.radius
                touching = clearance + CONTACT
                dx, dy = ox - x, oy - y
                if other.side != side and dx * dx + dy * dy > touching * touching:
                    clearance = touching + 1
                self.bases.append((ox, oy, clearance, other))
        self.bases.sort(key=itemgetter(0))
        self._across = [base[0] for base in self.bases]
        self._widest = max(map(itemgetter(2), self.bases), default=0)

    def blocker(self, a: Point, b: Point, but: int = NOBODY) -> AnyFigure | None:
        """A base that stops him on the way: a friend's, if there is one."""
        (ax, ay), (bx, by) = a, b
        left, right = (ax, bx) if ax < bx else (bx, ax)
        top, bottom = (ay, by) if ay < by else (by, ay)
        found = None
        first = bisect_left(self._across, left - self._widest)
        last = bisect_left(self._across, right + self._widest, first)
        for x, y, clearance, other in self.bases[first:last]:
            if (
                top - clearance < y < bottom + clearance
                and left - clearance < x < right + clearance
                and other.id != but
                and comes_within(other.at, a, b, clearance)
            ):
                if other.side == self.figure.side or not other.fighting:
                    return other
                found = other
        return found

    def clear(self, a: Point, b: Point, but: int = NOBODY) -> bool:
        radius = self.figure.radius
        return (
            self.ground.on_board(b, radius)
            and not self.blocker(a, b, but)
            and not self.ground.barrier(a, b, radius)
        )

    def way(self, destination: Destination, allowance: int, patience: int = PATIENCE) -> Way:
        """The way there. Only about the first `allowance` of it is straightened."""
        start = self.figure.at
        end = self._last_leg(start, destination)
        if end and self.ground.rough_length(start, end) < INCH:
            return Way((end,), arrives=True)
        chart = chart_of(self.battle.setup.board, self.figure.radius)
        points, arrives = self._search(chart, destination, patience)
        for number, (point, over) in enumerate(points):
            if over:
                if number <= 1 and (landing := self._landing(point)):
                    return Way(crossing=landing)
                points, arrives = points[:number], False
                break
        path = self._straightened([point for point, _ in points], allowance, destination.foe)
        return Way(path, arrives=arrives)

    def _last_leg(self, here: Point, destination: Destination) -> Point | None:
        end = destination.spot(here)
        if end is None or end == here:
            return end
        if self.clear(here, end, destination.foe):
            return end
        if destination.foe != NOBODY:
            foe = self.battle.figures[destination.foe]
            end = towards(foe.at, here, self.figure.radius + foe.radius + CONTACT_OVER_OBSTACLE - 2)
            if any(self.ground.obstacles_between(end, foe.at)) and self.clear(here, end, foe.id):
                return end
        return None

    def _landing(self, wanted: Point) -> Point | None:
        spots = [s for s in crossings(self.battle, self.figure) if distance(s, wanted) < INCH]
        return min(spots, key=lambda spot: distance(spot, wanted), default=None)

    def _search(
        self, chart: Chart, destination: Destination, patience: int
    ) -> tuple[list[tuple[Point, bool]], bool]:
        """A* on the chart. Each point says whether it is reached over an obstacle."""
        to_go, points = chart.field(destination.nodes(chart)), chart.points
        start, side = self.figure.at, self.figure.side
        first = chart.around(start)
        queue = sorted(
            [(far + _AHEAD_WEIGHT * to_go[n], n, NOBODY, far, False) for far, n in first]
        )
        came: dict[int, tuple[int, bool]] = {}
        closed: set[int] = set()  # been to, or under the base of a friend near enough to matter
        for x, y, clearance, base in self.bases:
            if base.side == side and abs(x - start[0]) + abs(y - start[1]) < INCH + 8 * patience:
                closed.update(_covered(chart, base.at, clearance))
        nearest = NOBODY
        least = min([to_go[node] + far for far, node in first], default=inf) - _WORTH_A_STEP

        def trail(node: int) -> list[tuple[Point, bool]]:
            steps = []
            while node != NOBODY:
                before, over = came[node]
                steps.append((points[node], over))
                node = before
            return steps[::-1]

        for rank, node, before, cost, over in best_first(queue, closed):
            if len(came) >= patience or rank == inf:
                break
            here = points[node]
            last = here if over else start if before == NOBODY else points[before]
            if before == NOBODY and self.ground.barrier(start, here, self.figure.radius):
                continue
            if other := self.blocker(last, here):
                wanted = self.eager or other.id == destination.foe
                if wanted and other.side != side and other.fighting and not over:
                    return [*trail(before), (here, False)], True
                continue
            came[node] = before, over
            closed.add(node)
            ahead = to_go[node]
            if ahead <= _LAST_LEG and (end := self._last_leg(here, destination)):
                return [*trail(node), (end, False)], True
            if ahead < least:
                nearest, least = node, ahead
            for onward, toll, over in chart.links(node):
                if onward not in closed:
                    total = cost + toll
                    heappush(
                        queue, (total + _AHEAD_WEIGHT * to_go[onward], onward, node, total, over)
                    )
        return trail(nearest), False

    def _straightened(self, points: list[Point], allowance: int, foe: int) -> Path:
        """Cut every corner that costs nothing in rough ground."""
        path: list[Point] = []
        here, first, gone = self.figure.at, 0, 0.0
        while first < len(points) and gone <= allowance:
            beyond = first + int(allowance - gone) // SPACING + 2
            far = min(len(points) - 1, beyond)
            while far > first and not self._short_cut(here, points[first : far + 1], foe):
                far -= 1 + (far - first) // 3
            gone += distance(here, points[far])
            if points[far] != here:
                path.append(here := points[far])
            first = far + 1
        return tuple(path)

    def _short_cut(self, here: Point, by: list[Point], foe: int) -> bool:
        if not self.clear(here, by[-1], foe):
            return False
        rough_length = self.ground.rough_length
        if not (rough := rough_length(here, by[-1])):
            return True
        cost = distance(here, by[-1]) + rough - _WORTH_A_STEP / 2
        for point in by:
            cost -= distance(here, point) + rough_length(here, point)
            here = point
        return cost <= 0

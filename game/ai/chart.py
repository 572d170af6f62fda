"""A board as a graph, built once for each size of base, with the distance to any goal.

Links and distances are worked out when first wanted and then kept. They depend on the terrain
alone, so what has been asked before never changes an answer.
"""

from array import array
from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from math import inf, sqrt

from game.core.board import INCH, Board, Point
from game.core.geometry import distance
from game.core.ground import ground_of
from game.core.waypoints import crossing_places, skirting

CROSSING_COST = 3 * INCH  # about the ground lost by stopping at an obstacle and going over it
SPACING = 50
_LINK = 75  # the longest link, which takes in the lattice's diagonals
_SAME_AIM = 400  # a field goes on spreading the same way for a node this near the last
_DISTANCES_KEPT = 400_000

Link = tuple[int, float, bool]  # to which node, at what cost, and whether over an obstacle


class Chart:
    """A lattice, and points along every wall and round every corner, so that no gap is missed."""

    def __init__(self, board: Board, radius: int) -> None:
        self.ground, self.radius = ground_of(board), radius
        # Just under what a link can cost for its length. A wide base goes far in one crossing.
        self.least_rate = min(0.999, CROSSING_COST / (2 * radius + INCH))
        lattice = (
            (x, y)
            for y in _spread(radius, board.height - radius)
            for x in _spread(radius, board.width - radius)
        )
        over = crossing_places(board, radius)
        free = (point for point in lattice if self.ground.fits(point, radius))
        ends = (point for pair in over for point in pair)
        self.points = list(dict.fromkeys((*free, *ends, *skirting(board, radius))))
        numbers = {point: node for node, point in enumerate(self.points)}
        self._across = {numbers[a]: numbers[b] for pair in over for a, b in (pair, pair[::-1])}
        self._cells: dict[Point, list[tuple[int, int, int]]] = {}
        for node, (x, y) in enumerate(self.points):
            self._cells.setdefault((x // _LINK, y // _LINK), []).append((node, x, y))
        self._links: list[list[Link] | None] = [None] * len(self.points)
        self._fields: dict[tuple[int, ...], Field] = {}
        self.nearest = lru_cache(maxsize=1024)(self._nearest)

    def around(self, point: Point, reach: int = _LINK) -> list[tuple[float, int]]:
        """The nodes within reach, each after its distance, nearest first."""
        x, y = point
        found = [
            (sqrt(squared), node)
            for column in range((x - reach) // _LINK, (x + reach) // _LINK + 1)
            for row in range((y - reach) // _LINK, (y + reach) // _LINK + 1)
            for node, nx, ny in self._cells.get((column, row), ())
            if (squared := (nx - x) * (nx - x) + (ny - y) * (ny - y)) <= reach * reach
        ]
        return sorted(found)

    def _nearest(self, point: Point) -> tuple[int, ...]:
        """The node that stands for a point: on its side of any wall, if there is one."""
        for reach in (SPACING, 4 * SPACING):
            for _, node in self.around(point, reach):
                if not self.ground.barrier(point, self.points[node], 1):
                    return (node,)
        return tuple(node for _, node in self.around(point, 8 * SPACING)[:1])

    def links(self, node: int) -> list[Link]:
        links = self._links[node]
        if links is None:
            links = self._links[node] = list(self._link(node))
        return links

    def _link(self, node: int) -> Iterator[Link]:
        ground, points, here = self.ground, self.points, self.points[node]
        unbarred = not ground.barriers_near(here, _LINK + self.radius)
        firm = not ground.rough_near(here, _LINK)
        for length, other in self.around(here)[1:]:  # the nearest is itself
            a, b = (here, points[other]) if node < other else (points[other], here)
            if unbarred or self._passable(node, other, a, b):
                yield other, length if firm else length + ground.rough_length(a, b), False
        if node in self._across:
            yield self._across[node], CROSSING_COST, True

    def _passable(self, node: int, other: int, a: Point, b: Point) -> bool:
        if (known := self._links[other]) is None:
            return not self.ground.barrier(a, b, self.radius)
        return node in [onward for onward, _, over in known if not over]

    def field(self, goals: tuple[int, ...]) -> "Field":
        known = self._fields.pop(goals, None)
        field = self._fields[goals] = Field(self, goals) if known is None else known
        if len(self._fields) * len(self.points) > _DISTANCES_KEPT:
            del self._fields[next(iter(self._fields))]
        return field


class Field(dict[int, float]):
    """How far each node is from the nearest of some others.

    It spreads towards whichever node is asked about, and only as far as that one. This is A*, with
    an estimate that is always too low, so its answers do not depend on the order of the questions.
    """

    def __init__(self, chart: Chart, goals: tuple[int, ...]) -> None:
        self._chart = chart
        self._costs = array("d", [inf]) * len(chart.points)
        self._known = bytearray(len(chart.points))
        self._front = [(0.0, goal) for goal in goals]
        self._aim: Point | None = None
        for goal in goals:
            self._costs[goal] = 0.0

    def __missing__(self, node: int) -> float:
        if not self._known[node] and self._front:
            self._spread_to(node)
        self[node] = self._costs[node]
        return self._costs[node]

    def _spread_to(self, node: int) -> None:
        chart, costs, known = self._chart, self._costs, self._known
        points, rate = chart.points, chart.least_rate
        if self._aim is None or distance(self._aim, points[node]) > _SAME_AIM:
            self._aim = points[node]
            waiting = {n for _, n in self._front if not known[n]}
            self._front = sorted(
                (costs[n] + rate * distance(points[n], self._aim), n) for n in waiting
            )
        front, (aim_x, aim_y) = self._front, self._aim
        while front and not known[node]:
            _, here = heappop(front)
            if not known[here]:
                known[here], so_far = True, costs[here]
                for other, cost, _ in chart.links(here):
                    if so_far + cost < costs[other]:
                        costs[other] = total = so_far + cost
                        x, y = points[other]
                        left = sqrt((aim_x - x) * (aim_x - x) + (aim_y - y) * (aim_y - y))
                        heappush(front, (total + rate * left, other))


def _spread(low: int, high: int) -> list[int]:
    """Evenly from edge to edge, so that a symmetrical board has a symmetrical chart."""
    gaps = max(1, -((low - high) // SPACING))
    return [low + round((high - low) * n / gaps) for n in range(gaps + 1)]


@lru_cache(maxsize=48)  # enough for a different base under every figure
def chart_of(board: Board, radius: int) -> Chart:
    return Chart(board, radius)

"""A board as a graph, built once for each size of base, with the distance to any goal.

Links and distances are worked out when first wanted and then kept. They depend on the terrain
alone, so what has been asked before never changes an answer.
"""

from array import array
from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from math import inf

from game.core.board import INCH, Board, Point
from game.core.geometry import distance
from game.core.ground import ground_of
from game.core.waypoints import crossing_places, skirting

CROSSING_COST = 3 * INCH  # about the ground lost by stopping at an obstacle and going over it
SPACING = 50
_LINK = 75  # the longest link, which takes in the lattice's diagonals
_DISTANCES_KEPT = 400_000

Link = tuple[int, float, bool]  # to which node, at what cost, and whether over an obstacle


class Chart:
    """A lattice, and points along every wall and round every corner, so that no gap is missed."""

    def __init__(self, board: Board, radius: int) -> None:
        self.ground, self.radius = ground_of(board), radius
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
        self._cells: dict[Point, list[int]] = {}
        for node, (x, y) in enumerate(self.points):
            self._cells.setdefault((x // _LINK, y // _LINK), []).append(node)
        self._links: list[list[Link] | None] = [None] * len(self.points)
        self._fields: dict[tuple[int, ...], Field] = {}
        self.nearest = lru_cache(maxsize=256)(self._nearest)

    def around(self, point: Point, reach: int = _LINK) -> list[tuple[float, int]]:
        """The nodes within reach, each after its distance, nearest first."""
        x, y = point
        found = [
            (distance(point, self.points[node]), node)
            for column in range((x - reach) // _LINK, (x + reach) // _LINK + 1)
            for row in range((y - reach) // _LINK, (y + reach) // _LINK + 1)
            for node in self._cells.get((column, row), ())
        ]
        return sorted(entry for entry in found if entry[0] <= reach)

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
        for length, other in self.around(self.points[node]):
            a, b = self.points[min(node, other)], self.points[max(node, other)]
            if (known := self._links[other]) is not None:
                yield from ((other, cost, False) for n, cost, up in known if n == node and not up)
            elif other != node and not self.ground.barrier(a, b, self.radius):
                yield other, length + self.ground.rough_length(a, b), False
        if node in self._across:
            yield self._across[node], CROSSING_COST, True

    def field(self, goals: tuple[int, ...]) -> "Field":
        field = self._fields.pop(goals, None) or Field(self, goals)
        self._fields[goals] = field
        if len(self._fields) * len(self.points) > _DISTANCES_KEPT:
            del self._fields[next(iter(self._fields))]
        return field


class Field:
    """How far each node is from the nearest of some others. It spreads only as far as asked."""

    def __init__(self, chart: Chart, goals: tuple[int, ...]) -> None:
        self._chart = chart
        self._costs = array("d", [inf]) * len(chart.points)
        self._front = [(0.0, goal) for goal in sorted(goals)]
        for goal in goals:
            self._costs[goal] = 0.0

    def cost(self, node: int) -> float:
        costs, front = self._costs, self._front
        while front and front[0][0] < costs[node]:
            so_far, here = heappop(front)
            if so_far == costs[here]:
                for other, cost, _ in self._chart.links(here):
                    if so_far + cost < costs[other]:
                        costs[other] = so_far + cost
                        heappush(front, (so_far + cost, other))
        return costs[node]


def _spread(low: int, high: int) -> list[int]:
    """Evenly from edge to edge, so that a symmetrical board has a symmetrical chart."""
    gaps = max(1, -((low - high) // SPACING))
    return [low + round((high - low) * n / gaps) for n in range(gaps + 1)]


@lru_cache(maxsize=6)
def chart_of(board: Board, radius: int) -> Chart:
    return Chart(board, radius)

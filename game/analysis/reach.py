"""A map of what it costs a figure to get to each place, for drawing his reach.

Every route is a chain of the router's stops and one last straight leg, so the map is made by
casting rays from each stop. It is true to a tenth of an inch; the priced route decides.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import atan2, cos, hypot, pi, sin
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.analysis.barriers import (
    CELL,
    NEVER,
    Barriers,
    Grid,
    Window,
    centres,
    grid_shape,
    window_round,
)
from game.core.board import Board, Point
from game.core.contact import CONTACT_OVER_OBSTACLE
from game.core.geometry import edges
from game.core.routes import Router, Search, Stop

_RAY_SPACING = 9  # at the rays' far ends
_WORTHWHILE = 3.5  # how much a stop must improve on the map to be drawn into it
_SHARPEST_BEND = 1.5  # radians: no good route doubles back
_SCOUTS = np.linspace(-_SHARPEST_BEND, _SHARPEST_BEND, 31, dtype=np.float32)
_SCOUT_GAP = float(_SCOUTS[1] - _SCOUTS[0])


@dataclass(frozen=True, eq=False)
class Field:
    origin: Point  # the top left corner of the first cell
    cell: int
    cost: Grid  # by row and column; infinite where his base's centre cannot get

    def at(self, point: Point) -> float:
        column, row = ((point[i] - self.origin[i]) // self.cell for i in (0, 1))
        rows, columns = self.cost.shape
        return (
            float(self.cost[row, column]) if 0 <= row < rows and 0 <= column < columns else np.inf
        )


def field_of(router: Router) -> Field:
    """The reach of a router's figure, a little past its allowance so that contours close."""
    board, start = router.battle.setup.board, router.figure.at
    limit = router.allowance + 3 * CELL
    cost = np.full(grid_shape(board), NEVER, np.float32)
    for search, stops in router.searches:
        caster = _Caster(search, cost, limit)
        caster.cast(stops[0], _Fan(0, pi, window_round(board, (start,), limit)))
        for stop in stops[1:]:
            if fan := caster.scout(stop):
                caster.cast(stop, fan)
    rows, columns = window_round(board, (start,), limit)
    cost = cost[rows, columns].copy()
    cost[cost > limit] = np.inf
    return Field((columns.start * CELL, rows.start * CELL), CELL, cost)


@lru_cache(maxsize=4)
def _rough(board: Board) -> NDArray[np.bool_]:
    rough = np.zeros(grid_shape(board), bool)
    for shape in board.of("rough"):
        window = window_round(board, shape.points)
        xs, ys = centres(window)
        odd = np.zeros_like(rough[window])
        for (ax, ay), (bx, by) in edges(shape.points):
            if ay != by:
                odd ^= ((ay > ys) != (by > ys)) & (xs < ax + (ys - ay) * (bx - ax) / (by - ay))
        rough[window] |= odd
    return rough


def _going(search: Search) -> Grid:
    """What it costs to cross each cell. He stops where he touches a foe over an obstacle (T3)."""
    board = search.battle.setup.board
    firm, rough = (np.float32(min(search.toll(1, part), float(NEVER)) * CELL) for part in (0, 1))
    going = np.where(_rough(board), rough, firm)
    for foe in search.foes:
        reach = search.figure.radius + foe.radius + CONTACT_OVER_OBSTACLE
        for _, (a, b) in search.ground.obstacles_within(foe.at, reach):
            window = window_round(board, (foe.at,), reach)
            dx, dy = centres(window, foe.at)
            (ax, ay), (bx, by) = ((p[0] - foe.at[0], p[1] - foe.at[1]) for p in (a, b))
            straddles = (dx * ay - dy * ax) * (dx * by - dy * bx) <= 0
            beyond = ((bx - ax) * (dy - ay) - (by - ay) * (dx - ax)) * (bx * ay - by * ax) >= 0
            going[window][straddles & beyond & (dx * dx + dy * dy < (reach - CELL) ** 2)] = NEVER
    return going


class _Fan(NamedTuple):
    """The rays that are worth casting from a stop, and the cells that they may lower."""

    ahead: float
    spread: float
    window: Window


class _Caster:
    """Lowers a map of the whole board, stop by stop, for one search."""

    def __init__(self, search: Search, cost: Grid, limit: float) -> None:
        self.board, self.start = search.battle.setup.board, search.figure.at
        self.cost, self.limit = cost, limit
        self.barriers, self.going = Barriers(search, limit), _going(search)
        self.least_toll = search.toll(1, 0)
        self.steps = np.arange(hypot(*cost.shape) + 2, dtype=np.float32) + 0.5
        # A scout may graze a barrier, but what he finds on its very edge is no news.
        self.going[self.barriers.room < -CELL] = NEVER
        self.in_the_open = self.barriers.room > CELL

    def _march(self, at: Point, dx: Grid, dy: Grid, far: float) -> tuple[NDArray[np.intp], Grid]:
        """The cells along each ray, and what has been paid on leaving each."""
        steps = self.steps[: int(far / CELL) + 2]
        cells = (dy[:, None] * steps + at[1] / CELL).astype(np.intp)
        cells *= self.cost.shape[1]
        cells += (dx[:, None] * steps + at[0] / CELL).astype(np.intp)
        # A ray that leaves the board has already paid for the barrier at its edge.
        return cells, self.going.take(cells, mode="clip").cumsum(1)

    def scout(self, stop: Stop) -> _Fan | None:
        """A few rays find where this stop is the cheaper way."""
        (x, y), budget = stop.at, self.limit - stop.cost
        before = stop.path[-2] if len(stop.path) > 1 else self.start
        angles = _SCOUTS + atan2(y - before[1], x - before[0])
        cells, paid = self._march(stop.at, np.cos(angles), np.sin(angles), budget / self.least_toll)
        known = np.minimum(self.cost.take(cells, mode="clip"), self.limit)
        better = paid + (stop.cost + _WORTHWHILE - CELL / 2) < known
        better &= self.in_the_open.take(cells, mode="clip")
        rays, steps = better.nonzero()
        if not len(rays):
            return None
        first, last = float(angles[rays[0]]) - _SCOUT_GAP, float(angles[rays[-1]]) + _SCOUT_GAP
        far = (int(steps.max()) + 4) * CELL * 1.1
        quarters = (n * pi / 2 for n in range(-3, 4) if first < n * pi / 2 < last)
        rim = ((round(x + far * cos(a)), round(y + far * sin(a))) for a in (first, last, *quarters))
        window = window_round(self.board, (stop.at, *rim))
        return _Fan((first + last) / 2, (last - first) / 2, window)

    def cast(self, stop: Stop, fan: _Fan) -> None:
        """Lower the map wherever a straight leg from this stop is the cheaper way."""
        ahead, spread, window = fan
        xs, ys = centres(window, stop.at)
        far = np.sqrt(xs * xs + ys * ys)
        longest = min((self.limit - stop.cost) / self.least_toll, float(far.max(initial=0)))
        count = int(2 * spread * max(longest / _RAY_SPACING, 20)) + 2
        gap = 2 * spread / (count - 1)
        # One dark ray on each side takes all the cells outside the fan.
        angles = np.arange(-1, count + 1, dtype=np.float32) * gap + (ahead - spread)
        dx, dy = ways = np.array((np.cos(angles), np.sin(angles)))
        run = self.barriers.free_run(stop.at, ways, longest)
        run[0] = run[-1] = -1
        _, paid = self._march(stop.at, dx, dy, max(0.0, float(run.max())))
        steps = paid.shape[1]
        paid /= (self.steps[:steps] + 0.5) * CELL
        bend = np.arctan2(ys * cos(ahead) - xs * sin(ahead), xs * cos(ahead) + ys * sin(ahead))
        ray = (bend / gap + (spread / gap + 1.5)).astype(np.intp)
        lit = far <= run.take(ray, mode="clip")
        cost = paid.take(ray * steps + (far / CELL).astype(np.intp), mode="clip") * far + stop.cost
        np.minimum(self.cost[window], cost, out=self.cost[window], where=lit)

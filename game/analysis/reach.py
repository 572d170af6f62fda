"""A map of what it costs a figure to get to each place, for drawing his reach.

Every route is a chain of the router's stops and one last straight leg, so the map is made by
casting rays from each stop. It is true to a tenth of an inch; the priced route decides.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import atan2, pi

import numpy as np
from numpy.typing import NDArray

from game.analysis.barriers import (
    CELL,
    NEVER,
    Barriers,
    Grid,
    Rays,
    centres,
    grid_shape,
    window_round,
)
from game.core.board import Board, Point
from game.core.contact import CONTACT_OVER_OBSTACLE
from game.core.geometry import edges
from game.core.routes import Router, Search, Stop

_SPACING = 0.7 * CELL  # between steps and between rays: any wider, and a cell could be missed
_WORTHWHILE = 5  # how much a stop must improve on the map to be drawn into it
_SHADED = 35  # how far inside a contour its shading still changes
_SCOUT_GAP = pi / 32
_SCOUTS = np.arange(-16, 17, dtype=np.float32) * _SCOUT_GAP  # no good route doubles back
# The allowance left to stops cast together: more take fewer calls, but repeat each other's work.
_WAVE = 5000
_BATCH = 10_000  # steps marched together, few enough to stay in the processor's cache
_FINE = 2  # samples across a cell, for its share of rough ground


@dataclass(frozen=True, eq=False)
class Field:
    origin: Point  # the top left corner of the first cell
    cell: int
    cost: Grid  # by row and column; infinite where no ray came
    room: Grid  # how far his base would be clear of everything; below zero it does not fit

    def at(self, point: Point) -> float:
        column, row = ((point[i] - self.origin[i]) // self.cell for i in (0, 1))
        rows, columns = self.cost.shape
        fits = 0 <= row < rows and 0 <= column < columns and self.room[row, column] >= 0
        return float(self.cost[row, column]) if fits else np.inf


def field_of(router: Router, nearest: float = 0) -> Field:
    """The reach of a router's figure, a little past its allowance so that contours close.

    Well inside the `nearest` contour that will be drawn, a cost may be left too high.
    """
    board, start = router.battle.setup.board, router.figure.at
    limit = router.allowance + 3 * CELL
    cost = np.full(grid_shape(board), NEVER, np.float32)
    barriers = Barriers(router.searches[0][0], limit)
    for search, stops in router.searches:
        caster = _Caster(search, barriers, cost, nearest - _SHADED, limit)
        caster.cast_all_round()
        waiting = stops[1:]
        while waiting:
            count = int(_WAVE / (limit - waiting[0].cost)) + 1
            caster.cast_from(waiting[:count])
            waiting = waiting[count:]
    window = rows, columns = window_round(board, (start,), limit)
    cost[cost > limit] = np.inf
    return Field(
        (columns.start * CELL, rows.start * CELL), CELL, cost[window], barriers.room[window]
    )


@lru_cache(maxsize=4)
def _rough(board: Board) -> Grid:
    """The share of each cell that is rough."""
    rough = np.zeros((_FINE * _FINE, *grid_shape(board)), bool)
    nudges = (np.arange(_FINE, dtype=np.float32) + 0.5) * (CELL / _FINE) - CELL / 2
    across, down = (each.reshape(-1, 1, 1) for each in np.meshgrid(nudges, nudges))
    for shape in board.of("rough"):
        rows, columns = window_round(board, shape.points)
        xs, ys = centres((rows, columns))
        xs, ys = (xs + across).astype(np.float32), (ys + down).astype(np.float32)
        odd = np.zeros_like(rough[:, rows, columns])
        for (ax, ay), (bx, by) in edges(shape.points):
            if ay != by:
                odd ^= ((ay > ys) != (by > ys)) & (xs < ax + (ys - ay) * (bx - ax) / (by - ay))
        rough[:, rows, columns] |= odd
    return np.asarray(rough.mean(0, np.float32))


def _going(search: Search, room: Grid) -> Grid:
    """The toll in each cell. He stops where he touches a foe over an obstacle (T3)."""
    board, (firm, rough) = search.battle.setup.board, (search.toll(1, part) for part in (0, 1))
    share = _rough(board)
    going = firm + (share * (rough - firm) if rough < np.inf else (share == 1) * NEVER)
    # A scout may graze a barrier, but not go through it.
    going[room < -CELL] = NEVER
    for foe in search.foes:
        reach = search.figure.radius + foe.radius + CONTACT_OVER_OBSTACLE
        for _, (a, b) in search.ground.obstacles_within(foe.at, reach):
            window = window_round(board, (foe.at,), reach + CELL)
            dx, dy = centres(window, foe.at)
            (ax, ay), (bx, by) = ((p[0] - foe.at[0], p[1] - foe.at[1]) for p in (a, b))
            straddles = (dx * ay - dy * ax) * (dx * by - dy * bx) <= 0
            beyond = ((bx - ax) * (dy - ay) - (by - ay) * (dx - ax)) * (bx * ay - by * ax) >= 0
            gap = np.hypot(dx, dy) - reach
            going[window][straddles & beyond & (gap < -CELL)] = NEVER
            np.minimum(room[window], gap, out=room[window], where=straddles & beyond)
    return going


class _Caster:
    """Fills in the board's costs for one search, by casting rays from batches of stops."""

    def __init__(
        self, search: Search, barriers: Barriers, cost: Grid, settled: float, limit: float
    ) -> None:
        self.start, self.barriers, self.limit = search.figure.at, barriers, limit
        self.settled = settled  # a cell this cheap needs no cheaper way
        self.cost, self.columns = cost.reshape(-1), cost.shape[1]
        self.going = _going(search, barriers.room)
        self.least_toll = search.toll(1, 0)
        self.in_the_open = barriers.room > CELL / 2  # cells at a barrier's edge are ignored

    def cast_all_round(self) -> None:
        angles = np.arange(-pi, pi - _SCOUT_GAP / 2, _SCOUT_GAP, dtype=np.float32)
        start = np.array((*self.start, self.limit / self.least_toll, 0), np.float32)
        self._cast(np.tile(start, (len(angles), 1)), angles)

    def cast_from(self, stops: Sequence[Stop]) -> None:
        """A few scouting rays find the wedges in which each stop is the cheaper way."""
        starts = np.array(
            [(*each.at, (self.limit - each.cost) / self.least_toll, each.cost) for each in stops],
            np.float32,
        )
        angles = np.array([self._bearing(each) for each in stops], np.float32)[:, None] + _SCOUTS
        x, y, far, paid = starts.T.repeat(len(_SCOUTS), 1)
        scouts, stride = Rays(x, y, np.cos(angles.ravel()), np.sin(angles.ravel()), far, paid), 2
        cells, cost = self._march(scouts, stride * _SPACING)
        known = np.minimum(self.cost.take(cells, mode="clip"), self.limit) - _WORTHWHILE
        better = (cost < known) & (known > self.settled) & self.in_the_open.take(cells, mode="clip")
        steps = np.arange(1, better.shape[1] + 1, dtype=np.int16)
        last = (better * steps).max(1).reshape(angles.shape)
        stop, wedge = (last[:, :-1] + last[:, 1:]).nonzero()
        if len(stop):
            needed = (last.max(1) + 3) * (stride * _SPACING * 1.1)
            starts[:, 2] = np.minimum(starts[:, 2], needed)
            self._cast(starts[stop], angles[stop, wedge])

    def _bearing(self, stop: Stop) -> float:
        before = stop.path[-2] if len(stop.path) > 1 else self.start
        return atan2(stop.at[1] - before[1], stop.at[0] - before[0])

    def _cast(self, starts: Grid, angles: Grid) -> None:
        """Fill wedges with rays. Each has a row of x, y, length and cost, and a first angle."""
        counts = (starts[:, 2] * (_SCOUT_GAP / _SPACING)).astype(np.intp) + 1
        ends = counts.cumsum()
        share = (np.arange(ends[-1]) - (ends - counts - 0.5).repeat(counts)) / counts.repeat(counts)
        angles = angles.repeat(counts) + (share * _SCOUT_GAP).astype(np.float32)
        x, y, far, paid = starts.T.repeat(counts, 1)
        rays = Rays(x, y, np.cos(angles), np.sin(angles), far, paid)
        run = self.barriers.free_run(rays)
        # Rays of like length march together, the longest first.
        left = np.array(rays._replace(far=run)).take(np.argsort(-run), 1)
        while left.size:
            count = int(_BATCH * _SPACING / (left[4, 0] + _SPACING)) + 1
            batch, left = Rays(*left[:, :count]), left[:, count:]
            cells, cost = self._march(batch, _SPACING)
            lit = _strides(cells.shape[1], _SPACING) <= batch.far[:, None]
            np.minimum.at(self.cost, cells[lit], cost[lit])

    def _march(self, rays: Rays, step: float) -> tuple[NDArray[np.intp], Grid]:
        """The cells along each ray, and the cost of reaching the middle of each."""
        strides = _strides(int(rays.far.max() / step) + 1, step / CELL)
        dx, dy = rays.dx[:, None], rays.dy[:, None]
        xs, ys = dx * strides + rays.x[:, None] / CELL, dy * strides + rays.y[:, None] / CELL
        columns, rows = np.floor(xs), np.floor(ys)
        cells = (rows * self.columns + columns).astype(np.intp)
        # A ray that leaves the board has already paid for the barrier at its edge.
        tolls = self.going.take(cells, mode="clip")
        onward = (columns - xs) * dx + (rows - ys) * dy + ((dx + dy) / 2 - step / CELL / 2)
        cost = (tolls.cumsum(1) * step + rays.paid[:, None]) + onward * CELL * np.minimum(tolls, 2)
        return cells, cost


def _strides(count: int, step: float) -> Grid:
    return (np.arange(count, dtype=np.float32) + 0.5) * np.float32(step)

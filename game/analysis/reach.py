"""A map of what it costs a figure to get to each place, for drawing his reach.

Every route is a chain of the router's stops and one last straight leg, so the map is made by
casting rays from each stop. It is true to a tenth of an inch; the priced route decides.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import atan2, cos, pi, sin

import numpy as np
from numpy.typing import NDArray

from game.core.board import Board, Point
from game.core.contact import CONTACT, CONTACT_OVER_OBSTACLE
from game.core.geometry import bounds, distance, edges
from game.core.ground import HALF_OBSTACLE, outline
from game.core.routes import Router, Search, Stop

CELL = 4
_RAY_SPACING = 9  # at the rays' far ends
_WORTHWHILE = 2.5  # how much a stop must improve on the map to be drawn into it
_SHARPEST_BEND = 1.5  # radians
_NEVER = np.float32(1e6)

Grid = NDArray[np.float32]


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
    board, (x, y) = router.battle.setup.board, router.figure.at
    limit = router.allowance + 3 * CELL
    rows, columns = _rough(board).shape
    left, top = max(0, (x - limit) // CELL), max(0, (y - limit) // CELL)
    right, bottom = min(columns, (x + limit) // CELL + 1), min(rows, (y + limit) // CELL + 1)
    rough = _rough(board)[top:bottom, left:right]
    field = Field((left * CELL, top * CELL), CELL, np.full(rough.shape, _NEVER, np.float32))
    for search, stops in router.searches:
        tolls = [min(search.toll(1, part), float(_NEVER)) * CELL for part in (0, 1)]
        going = np.where(rough, np.float32(tolls[1]), np.float32(tolls[0]))
        _close_off_contacts(search, field, going)
        barriers = _Barriers(search, limit)
        for stop in stops:
            before = stop.path[-2] if len(stop.path) > 1 else router.figure.at
            _cast(stop, before, limit - stop.cost, barriers, going, field)
    field.cost[field.cost > limit] = np.inf
    return field


def _centres(origin: Point, shape: Sequence[int]) -> tuple[Grid, Grid]:
    ys, xs = (origin[1 - i] + (np.arange(shape[i], dtype=np.float32) + 0.5) * CELL for i in (0, 1))
    return xs[None, :].astype(np.float32), ys[:, None].astype(np.float32)


@lru_cache(maxsize=4)
def _rough(board: Board) -> NDArray[np.bool_]:
    rough = np.zeros((board.height // CELL + 1, board.width // CELL + 1), bool)
    for shape in board.of("rough"):
        left, top, right, bottom = (max(0, side // CELL) for side in bounds(shape.points))
        patch = rough[top : bottom + 1, left : right + 1]
        xs, ys = _centres((left * CELL, top * CELL), patch.shape)
        odd = np.zeros_like(patch)
        for (ax, ay), (bx, by) in edges(shape.points):
            if ay != by:
                odd ^= ((ay > ys) != (by > ys)) & (xs < ax + (ys - ay) * (bx - ax) / (by - ay))
        patch |= odd
    return rough


def _close_off_contacts(search: Search, field: Field, going: Grid) -> None:
    """He stops where he would touch an enemy over an obstacle (T3)."""
    xs, ys = _centres(field.origin, going.shape)
    for foe in search.foes:
        reach = search.figure.radius + foe.radius + CONTACT_OVER_OBSTACLE
        dx, dy = xs - foe.at[0], ys - foe.at[1]
        for _, (a, b) in search.ground.obstacles_within(foe.at, reach):
            (ax, ay), (bx, by) = ((p[0] - foe.at[0], p[1] - foe.at[1]) for p in (a, b))
            straddles = (dx * ay - dy * ax) * (dx * by - dy * bx) <= 0
            beyond = ((bx - ax) * (dy - ay) - (by - ay) * (dx - ax)) * (bx * ay - by * ax) >= 0
            going[straddles & beyond & (dx * dx + dy * dy < (reach - CELL) ** 2)] = _NEVER


class _Barriers:
    """All that stops his base's centre, as circles and straight lines."""

    def __init__(self, search: Search, limit: float) -> None:
        board, figure = search.battle.setup.board, search.figure
        r = figure.radius
        circles = {(*centre, float(clearance)) for centre, clearance in search.bases}
        circles |= {(*foe.at, r + foe.radius + CONTACT - 1.0) for foe in search.foes}
        frame = (
            (r, r),
            (board.width - r, r),
            (board.width - r, board.height - r),
            (r, board.height - r),
        )
        lines: list[tuple[float, ...]] = [(*a, *b) for a, b in edges(frame)]
        for shape in (*board.of("impassable"), *board.of("obstacle")):
            clearance = r + HALF_OBSTACLE * (shape.terrain == "obstacle")
            for a, b in outline(shape):
                length = distance(a, b)
                if distance(figure.at, a) - length < limit + clearance:
                    circles |= {(*a, clearance), (*b, clearance)}
                    nx, ny = (b[1] - a[1]) * clearance / length, (a[0] - b[0]) * clearance / length
                    lines += [
                        (a[0] + s * nx, a[1] + s * ny, b[0] + s * nx, b[1] + s * ny)
                        for s in (1, -1)
                    ]
        self.circles = np.array(sorted(circles), np.float32).reshape(-1, 3)
        self.lines = np.array(lines, np.float32)

    def free_run(self, at: Point, dx: Grid, dy: Grid, budget: float) -> Grid:
        """How far each ray goes before it strikes something."""
        run = np.full(dx.shape, _NEVER, np.float32)
        cx, cy, radius = self.circles[:, 0] - at[0], self.circles[:, 1] - at[1], self.circles[:, 2]
        near = np.hypot(cx, cy) < budget + radius
        if near.any():
            cx, cy, radius = cx[near, None], cy[near, None], radius[near, None]
            abreast = cx * dx + cy * dy
            chord = radius * radius - (cx * dy - cy * dx) ** 2
            hit = abreast - np.sqrt(np.maximum(chord, 0))
            run = np.where((chord > 0) & (abreast > 0), hit, _NEVER).min(0)
        ax, ay = self.lines[:, 0:1] - at[0], self.lines[:, 1:2] - at[1]
        sx, sy = self.lines[:, 2:3] - self.lines[:, 0:1], self.lines[:, 3:4] - self.lines[:, 1:2]
        with np.errstate(divide="ignore", invalid="ignore"):
            turn = 1 / (dx * sy - dy * sx)
            hit, along = (ax * sy - ay * sx) * turn, (ax * dy - ay * dx) * turn
        struck = np.where((hit > 0.01) & (along >= 0) & (along <= 1), hit, _NEVER).min(0)
        np.minimum(run, struck, out=run)
        return run


def _cast(
    stop: Stop, before: Point, budget: float, barriers: _Barriers, going: Grid, field: Field
) -> None:
    """Lower the map wherever a straight leg from this stop is the cheaper way."""
    rows, columns = going.shape
    budget = min(budget, CELL * float(np.hypot(rows, columns)))
    # No good route doubles back, so only the start needs rays all round.
    ahead = atan2(stop.at[1] - before[1], stop.at[0] - before[0])
    spread = _SHARPEST_BEND if stop.path else pi
    count = int(min(2 * spread * budget / _RAY_SPACING, 128 if stop.path else 1024)) + 16
    angles = np.linspace(ahead - spread, ahead + spread, count, dtype=np.float32)
    dx, dy = np.cos(angles), np.sin(angles)
    run = barriers.free_run(stop.at, dx, dy, budget)
    steps = np.arange(int(min(budget, float(run.max())) / CELL) + 2, dtype=np.float32) + 0.5
    x, y = ((stop.at[i] - field.origin[i]) / CELL for i in (0, 1))
    across = np.clip(x + dx[:, None] * steps, 0, columns - 1).astype(np.int32)
    down = np.clip(y + dy[:, None] * steps, 0, rows - 1).astype(np.int32)
    cells = down * columns + across
    paid = np.cumsum(going.take(cells), axis=1)
    better = (paid + (stop.cost + _WORTHWHILE - CELL / 2) < field.cost.take(cells)) & (
        paid < budget
    )
    better &= (steps + 1) * CELL < run[:, None]
    if not better.any():
        return
    across, down = across[better], down[better]
    left, top = max(0, int(across.min()) - 3), max(0, int(down.min()) - 3)
    patch = field.cost[top : int(down.max()) + 4, left : int(across.max()) + 4]
    xs, ys = _centres((round((left - x) * CELL), round((top - y) * CELL)), patch.shape)
    far = np.hypot(xs, ys)
    bend = np.arctan2(ys * cos(ahead) - xs * sin(ahead), xs * cos(ahead) + ys * sin(ahead))
    ray = np.clip((bend + spread) * ((count - 1) / (2 * spread)) + 0.5, 0, count - 1).astype(
        np.int32
    )
    step = np.minimum((far / CELL).astype(np.int32), len(steps) - 1)
    cost = paid.take(ray * len(steps) + step) * (far / ((step + 1) * CELL)) + stop.cost
    lit = (far <= run.take(ray)) & (abs(bend) <= spread + 1e-3)
    np.minimum(patch, cost, out=patch, where=lit, casting="same_kind")

"""From where the player points to a route, or to the reason that there is none."""

from functools import cached_property

import numpy as np

from game.analysis.reach import Field, field_of
from game.core.battle import NOBODY, AnyBattle, AnyFigure
from game.core.board import Point, inches
from game.core.geometry import distance, towards
from game.core.movement import Walk, affordable, standing_refusal, too_far, walk
from game.core.routes import Router

_NEAR_MISS = 15  # how far outside his reach a click still counts as on its edge


class Reach:
    """One figure's move, as the mouse explores it."""

    def __init__(self, battle: AnyBattle, figure: AnyFigure, allowance: int) -> None:
        self.battle, self.figure, self.allowance = battle, figure, allowance
        self.router = Router(battle, figure, allowance)

    @cached_property
    def field(self) -> Field:
        return field_of(self.router, self.allowance)

    def to_point(self, point: Point) -> Walk:
        """The route there, or to just beside it if his base would not fit. Else a refusal."""
        if refusal := standing_refusal(self.battle, self.figure, point):
            # Pointing at a wall is how a player asks to touch it.
            return self._beside(point, self.figure.radius + 2 * _NEAR_MISS) or _refused(refusal)
        found = self.router.to_point(point) or self._beside(point, _NEAR_MISS)
        return found or _refused(self._why_not(point))

    def to_enemy(self, foe: AnyFigure) -> Walk:
        return self.router.to_enemy(foe) or _refused(self._why_not(foe.at, foe.id))

    def _beside(self, point: Point, within: int) -> Walk | None:
        field = self.field
        rows, columns = np.nonzero((field.cost <= self.allowance - 4) & (field.room >= 0))
        xs = field.origin[0] + (columns + 0.5) * field.cell
        ys = field.origin[1] + (rows + 0.5) * field.cell
        apart = np.hypot(xs - point[0], ys - point[1])
        for index in np.argsort(apart)[:3]:
            if apart[index] <= within:
                start = round(xs[index]), round(ys[index])
                for nudge in range(12, -5, -2):  # a cell at the edge may be just too near
                    spot = towards(start, point, nudge)
                    fits = not standing_refusal(self.battle, self.figure, spot)
                    if fits and (found := self.router.to_point(spot)):
                        return found
        return None

    def _why_not(self, point: Point, wanted: int = NOBODY) -> str:
        battle, figure = self.battle, self.figure
        straight = walk(battle, figure, (point,))
        if straight.refusal:
            if distance(figure.at, point) > self.allowance + 3 * figure.radius:
                return f"Too far: {figure.name} has {inches(self.allowance)} (T4)."
            return f"{straight.refusal} No way round is short enough."
        if not affordable(straight.cost, self.allowance) or straight.meets in (NOBODY, wanted):
            return too_far(battle, figure, straight, self.allowance)
        return f"He would have to stop on meeting {battle.figures[straight.meets].name} (T4)."


def _refused(why: str) -> Walk:
    return Walk((), 0, refusal=why)

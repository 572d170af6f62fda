"""From where the player points to a route, or to the reason that there is none."""

import numpy as np

from game.analysis.reach import Field
from game.core.battle import NOBODY, AnyBattle, AnyFigure
from game.core.board import Point, inches
from game.core.contact import CONTACT, CONTACT_OVER_OBSTACLE
from game.core.geometry import distance, towards
from game.core.movement import Walk, affordable, cost_told, price, standing_refusal, too_far, walk
from game.core.routes import Router
from game.core.victory import LOOT_RADIUS
from game.ui.parts.battle.long_work import is_large
from game.ui.parts.battle.surveyor import Surveyor, survey

_NEAR_MISS = 15  # how far outside his reach a click still counts as on its edge


class Reach:
    """One figure's move, as the mouse explores it.

    Until the `surveyor` has his survey, he can only go straight.
    """

    def __init__(
        self, battle: AnyBattle, figure: AnyFigure, allowance: int, surveyor: Surveyor | None = None
    ) -> None:
        self.battle, self.figure, self.allowance = battle, figure, allowance
        self._survey = surveyor.get if surveyor else survey
        self._field: Field | None = None
        self.router = Router(battle, figure, allowance, search=False)

    @property
    def field(self) -> Field | None:
        battle, figure, allowance = self.battle, self.figure, self.allowance
        if not self._field and (made := self._survey(battle, figure.id, allowance, allowance)):
            self._field = made.field
            self.router.take_stops(made.stops)
        return self._field

    def to_point(self, point: Point) -> Walk:
        """The route there, or to just beside it if his base would not fit. Else a refusal."""
        if refusal := standing_refusal(self.battle, self.figure, point):
            # Pointing at a wall is how a player asks to touch it.
            far = distance(self.figure.at, point)
            beside = self._beside(point, self.figure.radius + 2 * _NEAR_MISS)
            return beside or _refused(refusal, far if far > self.allowance else 0)
        found = self.router.to_point(point) if self._may_reach(point, 0) else None
        return found or self._beside(point, _NEAR_MISS) or self._why_not(point)

    def to_enemy(self, foe: AnyFigure) -> Walk:
        both = self.figure.radius + foe.radius
        near = self._may_reach(foe.at, both + CONTACT_OVER_OBSTACLE)
        found = self.router.to_enemy(foe) if near else None
        return found or self._why_not(towards(foe.at, self.figure.at, both), foe.id)

    def to_sack(self, sack: Point) -> Walk:
        """The cheapest move that ends near enough to take it (T11)."""
        near = self.figure.radius + LOOT_RADIUS + CONTACT
        found = self.router.to_within(sack, near) if self._may_reach(sack, near) else None
        short = min(near, distance(sack, self.figure.at))
        return found or self._why_not(towards(sack, self.figure.at, short))

    def _may_reach(self, point: Point, within: int) -> bool:
        """A quick look at the map, because a search for a way that is not there tries them all."""
        if not (field := self.field) or not is_large(self.battle):
            return True
        far = within + 3 * field.cell
        columns, rows = (
            slice(*(max(0, (at - zero + side) // field.cell) for side in (-far, far + field.cell)))
            for at, zero in zip(point, field.origin, strict=True)
        )
        return bool(np.isfinite(field.cost[rows, columns]).any())

    def _beside(self, point: Point, within: int) -> Walk | None:
        if not (field := self.field):
            return None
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

    def _why_not(self, point: Point, wanted: int = NOBODY) -> Walk:
        """A refusal. Its cost is the one distance to show, or 0 if distance is not the trouble."""
        battle, figure, allowance = self.battle, self.figure, self.allowance
        if not self._field and distance(figure.at, point) <= allowance:
            return _refused("One moment: his ways round are still being worked out.")
        straight = walk(battle, figure, (point,))
        if straight.refusal:
            far = distance(figure.at, point)
            if far > allowance + 3 * figure.radius:
                return _refused(f"Too far: {figure.name} has {inches(allowance)} (T4).", far)
            return _refused(f"{straight.refusal} No way round is short enough.")
        if straight.meets not in (NOBODY, wanted) and affordable(straight.cost, allowance):
            foe = battle.figures[straight.meets]
            return _refused(f"He would have to stop on meeting {foe.name} (T4).")
        whole = Walk((point,), price(battle, figure.at, (point,)))
        return _refused(too_far(battle, figure, whole, allowance), cost_told(whole, allowance))


def _refused(why: str, cost: float = 0) -> Walk:
    return Walk((), cost, refusal=why)

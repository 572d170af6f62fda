"""Where a figure is needed, for his side's goals."""

from game.core import victory
from game.core.battle import NOBODY, AnyBattle, AnyFigure
from game.core.board import Point
from game.core.geometry import inside, middle

_CLOSING_ROUNDS = 4  # before the limit, in which the tie-break starts to matter


def errand(battle: AnyBattle, figure: AnyFigure) -> list[Point]:
    """Places to make for instead of the enemy; his own, if he should stay. Usually none."""
    setup = battle.setup
    if edge := victory.way_out(battle, figure):
        return [victory.at_edge(setup.board, figure, edge)]
    if loot := [s.at for s in battle.loot if (s.side, s.carrier) == (figure.side, NOBODY)]:
        return loot
    places = [goal.place for side in setup.sides for goal in side.goals if goal.kind == "hold"]
    if battle.round > setup.round_limit - _CLOSING_ROUNDS:
        places.append(setup.tie_break)
    for place in places:
        if shape := setup.board.place(place):
            if any(inside(foe.at, shape.points) for foe in battle.fighters(1 - figure.side)):
                return []
            return [figure.at if inside(figure.at, shape.points) else middle(shape.points)]
    return []

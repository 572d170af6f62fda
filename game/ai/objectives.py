"""Where a figure is needed, for his side's goals and against the enemy's."""

from typing import NamedTuple

from game.ai.approach import Destination, to_edge, to_place, to_point
from game.core import victory
from game.core.battle import NOBODY, AnyBattle, AnyFigure
from game.core.board import INCH, Point, Shape
from game.core.geometry import distance, inside

_CLOSING_ROUNDS = 5  # before the limit, in which the tie-break starts to matter
_PRIZE = 3 * INCH  # how much further he will go for an enemy who matters


class Errand(NamedTuple):
    """With nothing set, he is free to fight."""

    destination: Destination | None = None
    post: Shape | None = None  # ground that he should stay on
    waits: bool = False  # time is on his side: he fights only those whom he can reach at once
    urgent: bool = False  # it comes before shooting


def has_goal(battle: AnyBattle, side: int, kind: str) -> bool:
    return any(goal.kind == kind for goal in battle.setup.sides[side].goals)


def contested(battle: AnyBattle, side: int) -> list[Shape]:
    """The places that a side needs to stand in: its own to hold, and the enemy's once they do."""
    setup = battle.setup
    names = [goal.place for goal in setup.sides[side].goals if goal.kind == "hold"]
    for goal in setup.sides[1 - side].goals:
        if goal.kind == "hold" and victory.holder(battle, goal.place) == 1 - side:
            names.append(goal.place)
    closing = battle.round > setup.round_limit - _CLOSING_ROUNDS
    if closing and has_goal(battle, 0, "hold-out") == has_goal(battle, 1, "hold-out"):
        names.append(setup.tie_break)
    return [place for name in names if name and (place := setup.board.place(name))]


def errand(battle: AnyBattle, figure: AnyFigure) -> Errand:
    if edge := victory.way_out(battle, figure):
        return Errand(to_edge(battle.setup.board, figure, edge), urgent=True)
    if battle.loot and (sack := _sack_for(battle, figure)):
        return Errand(to_point(sack, figure.radius), urgent=True)
    if places := contested(battle, figure.side):
        for place in places:
            if inside(figure.at, place.points):
                return Errand(post=place, waits=True)
        nearest = min(places, key=lambda p: min(distance(figure.at, at) for at in p.points))
        return Errand(to_place(nearest))
    side = figure.side
    return Errand(
        waits=has_goal(battle, side, "hold-out") and not has_goal(battle, 1 - side, "hold-out")
    )


def _sack_for(battle: AnyBattle, figure: AnyFigure) -> Point | None:
    """Each sack is fetched by the nearest man with empty hands."""
    sacks = [s.at for s in battle.loot if (s.side, s.carrier) == (figure.side, NOBODY)]
    free = [f for f in battle.fighters(figure.side) if not victory.carrying(battle, f)]
    trips = sorted((distance(f.at, at), f.id, n) for f in free for n, at in enumerate(sacks))
    sent: dict[int, int] = {}
    for _, man, sack in trips:
        if man not in sent and sack not in sent.values():
            sent[man] = sack
    return sacks[sent[figure.id]] if figure.id in sent else None


def prizes(battle: AnyBattle, side: int) -> set[int]:
    """The enemies whom a side most needs to stop."""
    wanted = {loot.carrier for loot in battle.loot if loot.side != side}
    if has_goal(battle, side, "kill-leader"):
        wanted.update(foe.id for foe in battle.side(1 - side) if foe.leader)
    return wanted


def quarry(battle: AnyBattle, figure: AnyFigure) -> list[AnyFigure]:
    """The enemies, nearest first, with a bias towards those who matter."""
    wanted, at = prizes(battle, figure.side), figure.at
    return sorted(
        battle.fighters(1 - figure.side),
        key=lambda foe: distance(at, foe.at) - foe.radius - _PRIZE * (foe.id in wanted),
    )

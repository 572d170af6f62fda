"""The way to somewhere several turns off, over obstacles if that is quicker."""

from math import inf
from typing import NamedTuple

from game.core.battle import AnyBattle, AnyFigure
from game.core.board import INCH, Path, Point
from game.core.contact import CONTACT, gap
from game.core.geometry import distance, towards
from game.core.movement import crossings, walk
from game.core.routes import Search, Stop, as_far_as, by_the_inch, contact_spots
from game.core.waypoints import stiles

CROSSING_COST = 2.5 * INCH  # about what a turn's crossing costs in ground not covered
_PATIENCE = 60  # waypoints looked at before he settles for getting nearer


class Way(NamedTuple):
    cost: float
    path: Path  # as far as the goal, or to the place where he should cross
    crossing: Point | None = None  # where he should land, if he can cross at once


def way_to_enemy(battle: AnyBattle, figure: AnyFigure, foe: AnyFigure, allowance: int) -> Way:
    straight = towards(foe.at, figure.at, figure.radius + foe.radius + CONTACT - 1.5)
    walked = walk(battle, figure, (straight,))
    if not walked.refusal and walked.cost <= gap(figure, foe) + 1:
        return Way(walked.cost, walked.path)
    return way_to(battle, figure, [straight, *contact_spots(battle, figure, foe)], allowance)


def way_to(battle: AnyBattle, figure: AnyFigure, goals: list[Point], allowance: int) -> Way:
    """The cheapest way to any of the goals. Bases far ahead are ignored, since they will move."""
    search = Search(battle, figure, allowance + INCH, by_the_inch)

    def to_go(point: Point) -> float:
        return min(distance(point, goal) for goal in goals[:: len(goals) // 6 + 1])

    best = Way(inf, ())
    for landing in crossings(battle, figure):
        if to_go(landing) < to_go(figure.at):
            best = min(best, Way(CROSSING_COST + to_go(landing) - 1, (), landing))
    nearest = Stop(figure.at, 0.0, ())
    for count, stop in enumerate(search.stops(inf, to_go)):
        if stop.cost + to_go(stop.at) >= best.cost or count > _PATIENCE:
            break
        for goal in sorted(goals, key=lambda goal: distance(stop.at, goal))[:4]:
            if stop.cost + distance(stop.at, goal) < best.cost:
                cost = stop.cost + search.leg(stop.at, goal, last=True)
                best = Way(cost, (*stop.path, goal)) if cost < best.cost else best
        for stile in stiles(battle.setup.board, figure.radius):
            beyond = CROSSING_COST + to_go(stile.across or stile.at)
            if (
                stop.cost + distance(stop.at, stile.at) + beyond < best.cost
                and beyond < CROSSING_COST + to_go(stile.at)
                and (cost := stop.cost + search.leg(stop.at, stile.at, True) + beyond) < best.cost
            ):
                best = Way(cost, (*stop.path, stile.at))
        nearest = min(nearest, stop, key=lambda s: to_go(s.at))
    return best if best.cost < inf else Way(inf, nearest.path)


def first_stretch(battle: AnyBattle, figure: AnyFigure, way: Way, allowance: int) -> Path:
    """What he can walk of it this turn."""
    walked = as_far_as(battle, figure, way.path, allowance) if way.path and allowance else None
    return walked.path if walked else ()

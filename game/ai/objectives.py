"""Where a figure is needed, for his side's goals and against the enemy's."""

from msgspec import Struct

from game.ai.approach import Destination, to_edge, to_place, to_point
from game.core import victory
from game.core.battle import NOBODY, AnyBattle, AnyFigure
from game.core.board import INCH, Point, Shape
from game.core.geometry import distance, inside

_LAST_ROUNDS = 5  # before the limit, in which the tie-break starts to matter
_KEY_FOE_DETOUR = 3 * INCH  # how much further he will go for an enemy who matters


class Task(Struct, frozen=True):
    """What the goals ask of one man. With nothing set, he is free to fight."""

    destination: Destination | None = None
    post: Shape | None = None  # ground that he should stay on
    waits: bool = False  # time is on his side: he fights only those whom he can reach at once
    urgent: bool = False  # it comes before shooting


def has_goal(battle: AnyBattle, side: int, kind: str) -> bool:
    return kind in [goal.kind for goal in battle.setup.sides[side].goals]


def contested(battle: AnyBattle, side: int) -> list[Shape]:
    """The places that a side needs to stand in: its own to hold, and the enemy's once they do."""
    setup = battle.setup
    names = [goal.place for goal in setup.sides[side].goals if goal.kind == "hold"]
    for goal in setup.sides[1 - side].goals:
        if goal.kind == "hold" and victory.holder(battle, goal.place) == 1 - side:
            names.append(goal.place)
    nearly_over = battle.round > setup.round_limit - _LAST_ROUNDS
    if nearly_over and has_goal(battle, 0, "hold-out") == has_goal(battle, 1, "hold-out"):
        names.append(setup.tie_break)
    return [place for name in names if name and (place := setup.board.place(name))]


def task_of(battle: AnyBattle, figure: AnyFigure) -> Task:
    if edge := victory.way_out(battle, figure):
        return Task(to_edge(battle.setup.board, figure, edge), urgent=True)
    if battle.loot and (sack := _sack_for(battle, figure)):
        return Task(to_point(sack, figure.radius), urgent=True)
    if places := contested(battle, figure.side):
        for place in places:
            if inside(figure.at, place.points):
                return Task(post=place, waits=True)
        nearest = min(places, key=lambda p: min(distance(figure.at, at) for at in p.points))
        return Task(to_place(nearest))
    side = figure.side
    return Task(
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


def key_foes(battle: AnyBattle, side: int) -> set[int]:
    """The enemies whom a side most needs to stop."""
    wanted = {loot.carrier for loot in battle.loot if loot.side != side}
    if has_goal(battle, side, "kill-leader"):
        wanted.update(foe.id for foe in battle.side(1 - side) if foe.leader)
    return wanted


def foes_by_priority(battle: AnyBattle, figure: AnyFigure) -> list[AnyFigure]:
    """The enemies, nearest first, with a bias towards those who matter."""
    wanted = key_foes(battle, figure.side)

    def how_far(foe: AnyFigure) -> float:
        far = distance(figure.at, foe.at) - foe.radius
        return far - _KEY_FOE_DETOUR if foe.id in wanted else far

    return sorted(battle.fighters(1 - figure.side), key=how_far)

"""Whether a fight can be fought as it is set up."""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappush

from msgspec.structs import replace

from game.core import victory
from game.core.battle import AnyBattle, AnyFigure
from game.core.best_first import best_first
from game.core.board import Board, Point
from game.core.contact import CONTACT
from game.core.deployment import muster
from game.core.errors import BadInput, unknown
from game.core.geometry import distance, inside, middle
from game.core.ground import Ground, ground_of
from game.core.setup import Goal, Setup
from game.rules import rule_set

_LATTICE = 240  # steps along the board, in the search for a way through


def place_fault(board: Board, place: str) -> str:
    """Why a scenario cannot name that place, or nothing if it can."""
    if board.place(place):
        return ""
    if names := [shape.name for shape in board.of("objective") if shape.name]:
        return unknown("place", place, names)
    return f"the map has no objective named {place!r}"


def check_setup(setup: Setup) -> AnyBattle:
    """The mustered battle, or BadInput if a band does not fit or cannot do what it came for."""
    faults = [
        f"{side.name}: {fault}"
        for side in setup.sides
        for goal in side.goals
        if (fault := goal_fault(goal, setup.board, len(side.recruits), setup.round_limit))
    ]
    try:
        battle = muster(rule_set(setup.rules), setup, 0)
    except BadInput as bad:
        raise BadInput(*faults, *bad.faults) from None
    if faults := faults or [*_stray_loot(setup), *_over(battle)] or list(_cut_off(battle)):
        raise BadInput(*faults)
    return battle


def goal_fault(goal: Goal, board: Board, figures: int, rounds: int) -> str:
    if goal.kind in ("loot", "escape") and goal.count > figures:
        return f"{goal.kind} needs {goal.count} figures to get away, and the side has {figures}"
    if goal.kind == "hold" and goal.count > rounds:
        return f"hold needs {goal.count} rounds, and the round limit is {rounds}"
    return place_fault(board, goal.place) if goal.place else ""


def _stray_loot(setup: Setup) -> Iterator[str]:
    for band in setup.sides:
        carriers = [recruit for recruit in band.recruits if recruit.loot]
        wanted = sum(goal.count for goal in band.goals if goal.kind == "loot")
        if (placed := len(carriers) + len(band.sacks)) > wanted:
            yield f"{band.name}: more sacks are placed ({placed}) than its goals have ({wanted})"
        if not all(ground_of(setup.board).fits(at, 1) for at in band.sacks):
            yield f"{band.name}: a sack lies off the board or on impassable ground"
        for recruit in carriers:
            if recruit.fate not in ("fighting", "escaped"):
                yield f"{recruit.name} is out of the fight and can carry no loot"


def _over(battle: AnyBattle) -> Iterator[str]:
    for side, band in enumerate(battle.setup.sides):
        if not battle.fighters(side):
            yield f"{band.name}: nobody is left standing"
        elif won := [way.label for way in victory.progress(battle, side) if way.won]:
            yield f"{band.name} have won before it starts ({won[0]}): stand someone up again"


def _cut_off(battle: AnyBattle) -> Iterator[str]:
    board = battle.setup.board
    ground = Ground(replace(board, shapes=board.of("impassable")))  # obstacles can be crossed
    if not any(_reaches_foe(battle, ground, side) for side in (0, 1)):
        yield "the sides can never meet: impassable ground leaves no gap as wide as a base"
    for side, band in enumerate(battle.setup.sides):
        for goal in band.goals:
            if goal.place and not _reaches_place(battle, ground, side, goal.place):
                yield f"{band.name} can never reach {goal.place}"
            if goal.edge and not _reaches_edge(battle, ground, side, goal):
                yield f"{band.name} can never reach the {goal.edge} edge"


def _reaches_foe(battle: AnyBattle, ground: Ground, side: int) -> bool:
    foes = battle.fighters(1 - side)

    def to_go(walker: AnyFigure, at: Point) -> float:
        return min(distance(at, foe.at) - foe.radius for foe in foes) - walker.radius - CONTACT

    return _reaches(ground, battle.fighters(side), to_go)


def _reaches_place(battle: AnyBattle, ground: Ground, side: int, place: str) -> bool:
    shape = battle.setup.board.place(place)
    assert shape
    points, centre = shape.points, middle(shape.points)
    return _reaches(
        ground,
        battle.fighters(side),
        lambda _, at: 0 if inside(at, points) else 1 + distance(at, centre),
    )


def _reaches_edge(battle: AnyBattle, ground: Ground, side: int, goal: Goal) -> bool:
    def to_go(walker: AnyFigure, at: Point) -> float:
        assert goal.edge
        edge = victory.at_edge(ground.board, replace(walker, at=at), goal.edge)
        return distance(at, edge) - _step(ground.board)

    return _reaches(ground, battle.fighters(side), to_go)


def _step(board: Board) -> int:
    return max(CONTACT, max(board.width, board.height) // _LATTICE)


def _reaches(
    ground: Ground, band: Sequence[AnyFigure], to_go: Callable[[AnyFigure, Point], float]
) -> bool:
    """Whether the smallest base could get to where `to_go` falls to zero.

    The base is shrunk by the lattice's error, so no real gap is ever called closed.
    """
    walker, step = min(band, key=lambda figure: figure.radius), _step(ground.board)
    radius = max(walker.radius - step * 3 // 4 - 1, step // 2 + 1)
    seen = {(round(f.at[0] / step) * step, round(f.at[1] / step) * step) for f in band}
    frontier = sorted((to_go(walker, at), at) for at in seen)
    for left, (x, y) in best_first(frontier):
        if left <= 0:
            return True
        for at in ((x + step, y), (x - step, y), (x, y + step), (x, y - step)):
            if at not in seen:
                seen.add(at)
                if ground.on_board(at, radius) and not ground.barrier(at, at, radius):
                    heappush(frontier, (to_go(walker, at), at))
    return False

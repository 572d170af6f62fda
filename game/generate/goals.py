"""Laying a goal on a board: the zones, each side's ways to win, and the round limit."""

from msgspec import Struct
from msgspec.structs import replace

from game.core.board import Board, Shape
from game.core.errors import BadInput, unknown
from game.core.setup import Goal, Setup, Side
from game.files.readiness import check_setup
from game.generate.boards import enlarged, prize_of
from game.generate.sketch import SIZE
from game.rules import rule_set

GOALS = ("break", "kill-leader", "hold", "hold-out", "loot", "escape")
ROUND_LIMIT = 20
USUAL_BAND = 6
_BREAK = Goal("break")
_ZONE_SIDES, _ZONE_DEPTH = (270, 930), 240
# The front of the attacker's zone, at the bottom, and of the defender's.
_FRONTS = {"loot": (810, 450), "escape": (780, 430), "hold-out": (780, 420)}
_USUAL_FRONTS = (800, 400)
_SCALES = (1, 1.25, 1.5, 2, 3)  # a board grows until the bands fit
_MOST_AT_SCALE_ONE = 10


class Aim(Struct, frozen=True):
    """What a battle is about."""

    kind: str
    count: int = 3  # rounds to hold or hold out, sacks, or men out of six to escape
    attacker: int = 0  # he comes from the bottom. Under hold-out it is the other side that holds
    mutual: bool = False  # under kill-leader, whether the attacker's leader is a target too


def lay_goal(rules: str, board: Board, aim: Aim, sides: tuple[Side, Side]) -> Setup:
    """A set-up that can be fought, or BadInput. It takes the board's name, and has no briefing."""
    if aim.kind not in GOALS:
        raise BadInput(unknown("goal", aim.kind, GOALS))
    book = rule_set(rules)
    goals = _goals(aim, prize_of(board), len(sides[aim.attacker].recruits))
    first, second = (_fresh(sides[n], goals[n != aim.attacker]) for n in (0, 1))
    board = _with_zones(board, aim)
    setup = Setup(
        board.name,
        book.name,
        board,
        (first, second),
        book.settle_switches({}, "brisk" if "brisk" in book.presets else ""),
        round_limit=aim.count if aim.kind == "hold-out" else ROUND_LIMIT,
        tie_break=prize_of(board) if aim.kind == "hold" else "",
    )
    crowded = max(len(side.recruits) for side in sides) > _MOST_AT_SCALE_ONE
    for scale in _SCALES[1:] if crowded and board.width == SIZE else _SCALES:
        setup = replace(setup, board=enlarged(board, scale))
        try:
            check_setup(setup)
        except BadInput as bad:
            refusal = bad
        else:
            return setup
    raise refusal


def _fresh(side: Side, goals: tuple[Goal, ...]) -> Side:
    """The band without what tied it to another board."""
    recruits = tuple(replace(it, at=None, loot=False, fate="fighting") for it in side.recruits)
    return Side(side.name, recruits, goals)


def _goals(aim: Aim, prize: str, attackers: int) -> tuple[tuple[Goal, ...], tuple[Goal, ...]]:
    """The attacker's ways to win, and the defender's."""
    match aim.kind:
        case "kill-leader":
            both = Goal("kill-leader"), _BREAK
            return both, both if aim.mutual else (_BREAK,)
        case "hold":
            both = Goal("hold", prize, aim.count), _BREAK
            return both, both
        case "hold-out":
            return (_BREAK,), (Goal("hold-out"), _BREAK)
        case "loot":
            return (Goal("loot", prize, min(aim.count, attackers), "bottom"), _BREAK), (_BREAK,)
        case "escape":
            count = max(1, min(attackers, round(aim.count * attackers / USUAL_BAND)))
            return (Goal("escape", count=count, edge="top"), _BREAK), (_BREAK,)
    return (_BREAK,), (_BREAK,)


def _with_zones(board: Board, aim: Aim) -> Board:
    bottom, top = _FRONTS.get(aim.kind, _USUAL_FRONTS)
    zones = [_zone(board, bottom, bottom + _ZONE_DEPTH), _zone(board, top - _ZONE_DEPTH, top)]
    if aim.attacker:
        zones.reverse()
    terrain = (shape for shape in board.shapes if shape.terrain != "deploy")
    return replace(board, shapes=(*terrain, *zones))


def _zone(board: Board, top: int, bottom: int) -> Shape:
    left, right = _ZONE_SIDES
    corners = (left, top), (right, top), (right, bottom), (left, bottom)
    points = tuple((x * board.width // SIZE, y * board.height // SIZE) for x, y in corners)
    return Shape("deploy", points, "none")

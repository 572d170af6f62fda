"""Moving, running, crossing, leaving a melee and running away (B7, B8, B11)."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from game.core import victory
from game.core.actions import Crossing, Moving
from game.core.battle import NOBODY, Step
from game.core.board import INCH, Path, Point, inches
from game.core.cards import percent
from game.core.chances import chances, expected
from game.core.contact import CONTACT, engaged, foes_touching, gap, nearest_first, touches
from game.core.geometry import COMPASS, distance, heading, middle, offset
from game.core.movement import Walk, affordable, new_enemies, walk
from game.core.questions import Choice
from game.core.setup import BoardEdge
from game.core.table import Table
from game.rules.bx.attacks import CHARGE, ModeAction, Strike, resolve
from game.rules.bx.casualties import give_fate
from game.rules.bx.marks import (
    ACTED,
    BACKSTAB,
    CHARGED,
    DECLARED,
    MOVED,
    NEXT_ATTACK_SPENT,
    SURPRISED,
    WITHDRAWING,
    BxBattle,
    BxFigure,
    BxStage,
    in_brawl,
    mark,
    unmarked,
)
from game.rules.bx.mode import Mode
from game.rules.bx.warrior import Warrior

# The moves that wait for blows. Saved battles hold these numbers.
_WITHDRAWAL, _RETREAT, _CROSSING = 0, 1, 2
_LEEWAY = INCH // 2  # how far short of his best a berserker may stop
_TURNS = (0, 1, -1, 2, -2)  # from straight ahead, in steps of 30 degrees


def straight_moves(
    battle: BxBattle, figure: BxFigure, goal: Point, allowance: int
) -> Iterator[Walk]:
    """Legal moves roughly towards a place, for when the rules move a figure themselves."""
    board, radius = battle.setup.board, figure.radius
    x, y = heading(figure.at, goal)
    for turn in _TURNS:
        cos, sin = COMPASS[turn]
        for share in (1, 2, 4):
            far = min(allowance / share - 1, distance(figure.at, goal))
            to_x, to_y = offset(figure.at, (x * cos - y * sin, x * sin + y * cos), far)
            end = (
                min(max(to_x, radius), board.width - radius),
                min(max(to_y, radius), board.height - radius),
            )
            walked = walk(battle, figure, (end,))
            if far > 0 and not walked.refusal and affordable(walked.cost, allowance):
                yield walked
                break


def nearest_foe(battle: BxBattle, figure: BxFigure) -> BxFigure:
    return nearest_first(figure, battle.fighters(1 - figure.side))[0]


def berserk_move(battle: BxBattle, figure: BxFigure, allowance: int) -> Walk | None:
    """V11: the straight move that takes a berserker closest to the nearest enemy."""
    goal = nearest_foe(battle, figure).at
    ways = straight_moves(battle, figure, goal, allowance)
    best = min(ways, key=lambda way: distance(way.path[-1], goal), default=None)
    return best if best and distance(best.path[-1], goal) < distance(figure.at, goal) else None


def walk_path(mode: Mode, live: BxStage, path: Path, kind: str, rule: str) -> None:
    """Walk the actor along a path, as far as the first new enemy."""
    battle, figure = live.battle, live.actor
    walked = walk(battle, figure, path)
    if walked.refusal:  # somebody has stepped into the way since he set off
        return
    if walked.meets != NOBODY:
        live.cast(figure.id, walked.meets)
        if kind == "moves":
            charge = CHARGED in _marked_for_move(battle, figure, walked.path).marks
            kind = "charges" if charge else "closes"
    _go(mode, live, walked.path, kind, rule, inches(walked.cost))


def _foes_met(battle: BxBattle, figure: BxFigure, end: Point) -> list[BxFigure]:
    return [foe for foe in new_enemies(battle, figure) if touches(battle, end, figure.radius, foe)]


def _marked_for_move(battle: BxBattle, figure: BxFigure, path: Path) -> BxFigure:
    """The figure with the marks that this move earns: a charge (B7) or a backstab (B13)."""
    figure, met = unmarked(figure, BACKSTAB), _foes_met(battle, figure, path[-1])
    covered = 0.0
    for start, end in pairwise((figure.at, *path)):
        covered += distance(start, end)
    if met and covered >= CHARGE and not engaged(battle, figure):
        figure = figure.marked(CHARGED)
    if figure.profile.calling == "thief":
        for foe in met:
            if engaged(battle, foe):
                figure = figure.marked(f"{BACKSTAB}{foe.id}")
    return figure


def _go(mode: Mode, live: BxStage, path: Path, kind: str, rule: str, cost: str = "") -> None:
    battle, figure = live.battle, live.actor
    live.put(_marked_for_move(battle, figure, path))
    if met := _foes_met(battle, figure, path[-1]):
        mode.on_contact(live, figure, met)
    live.carry(path, kind, rule, cost=cost)
    victory.arrive(live)


def _delayed(figure: BxFigure, gait: int, path: Path) -> Step:
    """A step holds only numbers, so the path is flattened."""
    return Step("go", (figure.id, gait, *(coordinate for point in path for coordinate in point)))


def delayed_move(mode: Mode, live: BxStage, number: int, gait: int, *flat: int) -> None:
    """A move that had to wait for blows."""
    mark(live, number, WITHDRAWING, 0)
    live.cast(number)
    if live.actor.fighting and not in_brawl(live.actor):
        path = tuple(zip(flat[::2], flat[1::2], strict=True))
        if gait == _CROSSING:
            _go(mode, live, path, "crosses", "B7")
        else:
            walk_path(mode, live, path, "withdraws" if gait == _WITHDRAWAL else "retreats", "B8")


def _drop_defence(live: BxStage) -> None:
    """L19: nobody keeps up a shield defence while he runs, retreats, climbs or flees."""
    live.put(replace(live.actor, profile=replace(live.actor.profile, defending=False)))


def _spend_turn_moving(live: BxStage) -> None:
    """The actor begins a move that leaves him no attack."""
    live.put(live.actor.marked(MOVED).marked(ACTED))
    _drop_defence(live)


def _leave_melee(live: BxStage, then: Step) -> None:
    """B8: those whom the actor leaves strike at once."""
    figure = live.actor
    foes = foes_touching(live.battle, figure)
    live.push(*(Step("back-blow", (foe.id, figure.id)) for foe in foes), then)


def back_blow(mode: Mode, live: BxStage, striker: int, leaver: int) -> None:
    """B8: one blow at a figure who is leaving a melee."""
    live.cast(striker, leaver)
    figure, target = live.actor, live.target
    if not (figure.fighting and target.fate in ("fighting", "fleeing")) or figure.profile.blind:
        return
    if SURPRISED in figure.marks or in_brawl(figure):
        return
    if target.fighting:  # a blow at one who flees is free
        if NEXT_ATTACK_SPENT in figure.marks:
            return
        live.put(
            unmarked(figure, DECLARED).marked(NEXT_ATTACK_SPENT if ACTED in figure.marks else ACTED)
        )
    live.tell("back-blow" if target.fighting else "free-back-blow", "B8")
    swing = Strike(mode).swing(live.battle, figure, target)
    resolve(mode, live, swing._replace(retreating=True, charge=False))
    live.push(Step("casualties", (leaver,)))


def _home_edge(battle: BxBattle, side: int) -> BoardEdge:
    board = battle.setup.board
    x, y = middle(board.zone(side))
    away: dict[BoardEdge, int] = {
        "top": y,
        "bottom": board.height - y,
        "left": x,
        "right": board.width - x,
    }
    return min(away, key=away.__getitem__)


def flee(mode: Mode, live: BxStage, side: int) -> None:
    """The step in which those who failed their morale run, one by one."""
    for figure in live.battle.side(side):
        if figure.fate == "fleeing" and MOVED not in figure.marks:
            mark(live, figure.id, MOVED)
            live.push(Step("flee", (side,)))
            live.cast(figure.id)
            _drop_defence(live)
            _leave_melee(live, Step("run-off", (figure.id,)))
            return


def run_off(mode: Mode, live: BxStage, number: int) -> None:
    """B11: he runs for his own edge, and is removed if he reaches it or can get no nearer."""
    live.cast(number)
    battle, figure = live.battle, live.actor
    if figure.fate != "fleeing":
        return
    goal = victory.at_edge(battle.setup.board, figure, _home_edge(battle, figure.side))

    def to_go(at: Point) -> float:
        return abs(at[0] - goal[0]) if goal[1] == figure.at[1] else abs(at[1] - goal[1])

    ways = straight_moves(battle, figure, goal, 2 * mode.pace(battle, figure))
    paths = [way.path for way in ways if way.meets == NOBODY]
    best = min(paths, key=lambda path: to_go(path[-1]), default=None)
    cornered = best is None or to_go(best[-1]) > to_go(figure.at) - CONTACT
    if best and not cornered:
        live.carry(best, "flees", "B11")
    if cornered or to_go(live.actor.at) <= CONTACT:
        give_fate(live, "fled")
        live.tell("fled", "B11")


def _leaving_refusal(battle: BxBattle, figure: BxFigure) -> str:
    """Why he cannot leave the brawl or melee that he is in."""
    if in_brawl(figure):
        return "He is locked in a brawl (V17)."
    if figure.profile.berserk and engaged(battle, figure):
        return "A berserker never leaves a melee (V11)."
    return ""


def ends_in_contact(battle: BxBattle, choice: Choice) -> bool:
    return walk(battle, battle.figures[choice.figure], choice.path).meets != NOBODY


class Move(ModeAction, Moving[Warrior]):
    verb, label, rule = "move", "Move", "B7"
    effect = 'He goes up to his pace. Reaching an enemy from 1" or more away is a charge.'
    cost = "His move. He may still attack."

    def allowance(self, battle: BxBattle, figure: BxFigure) -> int:
        return self.mode.pace(battle, figure)

    def refusal(self, battle: BxBattle, figure: BxFigure) -> str:
        if engaged(battle, figure):
            refusal = _leaving_refusal(battle, figure)
            return refusal or "He is engaged: he may withdraw or retreat (B8)."
        return "" if self.allowance(battle, figure) else "He has no move (B16)."

    def fault(self, battle: BxBattle, choice: Choice) -> str:
        figure = battle.figures[choice.figure]
        fault = super().fault(battle, choice)
        return fault or self._berserker_fault(battle, figure, choice.path)

    def foreseen(self, battle: BxBattle, figure: BxFigure, path: Path) -> BxFigure:
        return super().foreseen(battle, _marked_for_move(battle, figure, path), path)

    def _berserker_fault(self, battle: BxBattle, figure: BxFigure, path: Path) -> str:
        """V11: he must make for the nearest enemy, by any route if terrain is in the way."""
        if not figure.profile.berserk:
            return ""
        foe, walked = nearest_foe(battle, figure), walk(battle, figure, path)
        best = berserk_move(battle, figure, self.mode.pace(battle, figure))
        if best is None or battle.ground.barrier(figure.at, foe.at, figure.radius):
            return ""
        if walked.meets != NOBODY:
            near = gap(figure, battle.figures[walked.meets]) <= gap(figure, foe) + _LEEWAY
        elif best.meets != NOBODY:
            near = False
        else:
            near = distance(walked.path[-1], foe.at) <= distance(best.path[-1], foe.at) + _LEEWAY
        return "" if near else f"A berserker must make for {foe.name}, the nearest enemy (V11)."

    def perform(self, live: BxStage, choice: Choice) -> None:
        mark(live, choice.figure, MOVED)
        walk_path(self.mode, live, choice.path, "moves", self.rule)


class Run(Move):
    verb, label, key = "run", "Run", "r"
    effect = "He goes up to twice his pace, and must end clear of the enemy."
    cost = "His move and his attack."

    def allowance(self, battle: BxBattle, figure: BxFigure) -> int:
        return 2 * super().allowance(battle, figure)

    def fault(self, battle: BxBattle, choice: Choice) -> str:
        if fault := super().fault(battle, choice):
            return fault
        return "A run must end unengaged (B7)." if ends_in_contact(battle, choice) else ""

    def perform(self, live: BxStage, choice: Choice) -> None:
        _spend_turn_moving(live)
        walk_path(self.mode, live, choice.path, "runs", self.rule)


class Withdraw(ModeAction, Moving[Warrior]):
    verb, label, rule, key = "withdraw", "Withdraw", "B8", "w"
    effect = (
        "He backs out of the melee at half pace, and may strike first unless his weapon is slow."
    )
    cost = "His move. Nobody gets a blow at his back."

    def allowance(self, battle: BxBattle, figure: BxFigure) -> int:
        return self.mode.pace(battle, figure) // 2

    def refusal(self, battle: BxBattle, figure: BxFigure) -> str:
        if not engaged(battle, figure):
            return "He is in no melee (B8)."
        return _leaving_refusal(battle, figure)

    def order(self, battle: BxBattle, figure: BxFigure) -> str:
        return "engaged"

    def perform(self, live: BxStage, choice: Choice) -> None:
        live.put(live.actor.marked(MOVED).marked(WITHDRAWING))
        path = walk(live.battle, live.actor, choice.path).path
        live.push(Step("parting", (choice.figure,)), _delayed(live.actor, _WITHDRAWAL, path))


class Retreat(Withdraw):
    verb, label, key = "retreat", "Retreat", "b"
    effect = "He leaves the melee at his full pace."
    cost = "His move and his attack. Those whom he leaves strike at +2, ignoring his shield."
    chance = "No roll of his own."

    def allowance(self, battle: BxBattle, figure: BxFigure) -> int:
        return self.mode.pace(battle, figure)

    def perform(self, live: BxStage, choice: Choice) -> None:
        _spend_turn_moving(live)
        path = walk(live.battle, live.actor, choice.path).path
        _leave_melee(live, _delayed(live.actor, _RETREAT, path))


def finds_footing(table: Table, dexterity: int) -> bool:
    """B7: the roll to cross an obstacle."""
    return table.roll(1, 20, "B7", "cross")[0] <= dexterity


class Cross(ModeAction, Crossing[Warrior]):
    rule = "B7"
    cost = "His move and his attack, even if he slips. Those whom he leaves strike at +2."

    def odds_in_words(self, battle: BxBattle, figure: BxFigure, choice: Choice | None) -> str:
        dexterity = figure.profile.scores.dexterity
        over = expected(chances(finds_footing, dexterity), bool)
        return f"{percent(over)} to get over: a d20 at or under his Dexterity of {dexterity}."

    def refusal(self, battle: BxBattle, figure: BxFigure) -> str:
        return super().refusal(battle, figure) or _leaving_refusal(battle, figure)

    def order(self, battle: BxBattle, figure: BxFigure) -> str:
        return "engaged" if engaged(battle, figure) else ""

    def perform(self, live: BxStage, choice: Choice) -> None:
        _spend_turn_moving(live)
        dexterity = live.actor.profile.scores.dexterity
        over = finds_footing(live, dexterity)
        kind = "finds-footing" if over else "slips"
        live.tell(kind, self.rule, test="at most", need=dexterity, passed=over, mods="Dexterity")
        if over:
            _leave_melee(live, _delayed(live.actor, _CROSSING, choice.path))


STEPS: dict[str, Callable[..., None]] = {
    "go": delayed_move,
    "back-blow": back_blow,
    "flee": flee,
    "run-off": run_off,
}

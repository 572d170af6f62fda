"""Moving, running, crossing, leaving a melee and running away (B7, B8, B11)."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from game.core import victory
from game.core.actions import Crossing, Moving
from game.core.battle import NOBODY, Step
from game.core.board import INCH, Path, Point, inches
from game.core.contact import CONTACT, engaged, foes_touching, gap, nearest_first, touches
from game.core.geometry import COMPASS, distance, heading, middle, offset
from game.core.movement import Walk, affordable, new_enemies, walk
from game.core.questions import Choice
from game.core.setup import BoardEdge
from game.rules.bx.attacks import CHARGE, Deed, Strike, resolve
from game.rules.bx.casualties import give_fate
from game.rules.bx.marks import (
    ACTED,
    BEHIND,
    CHARGED,
    MOVED,
    OWED,
    READY,
    SURPRISED,
    WITHDRAWING,
    BxBattle,
    BxFigure,
    BxStage,
    brawling_with,
    mark,
    unmarked,
)
from game.rules.bx.mode import Mode
from game.rules.bx.warrior import Warrior

_GAITS = (("withdraws", "B8"), ("retreats", "B8"), ("crosses", "B7"))
_WITHDRAWING, _RETREATING, _CROSSING = range(3)
_DAWDLE = INCH // 2  # how far short of his best a berserker may stop
_FAN = (0, 1, -1, 2, -2)  # turns of 30 degrees


def stride(battle: BxBattle, figure: BxFigure, goal: Point, allowance: int) -> Iterator[Walk]:
    """Straight legal moves, roughly towards a place. The rules' own moves need no path-finder."""
    board, radius = battle.setup.board, figure.radius
    x, y = heading(figure.at, goal)
    for turn in _FAN:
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


def rush(battle: BxBattle, figure: BxFigure, allowance: int) -> Walk | None:
    """V11: the straight move that takes a berserker closest to the nearest enemy."""
    goal = nearest_foe(battle, figure).at
    ways = stride(battle, figure, goal, allowance)
    best = min(ways, key=lambda way: distance(way.path[-1], goal), default=None)
    return best if best and distance(best.path[-1], goal) < distance(figure.at, goal) else None


def follow(mode: Mode, stage: BxStage, path: Path, kind: str, rule: str) -> None:
    """Walk the actor along a path, as far as the first new enemy."""
    battle, figure = stage.battle, stage.actor
    walked = walk(battle, figure, path)
    if walked.refusal:  # somebody has stepped into the way since he set off
        return
    if walked.meets != NOBODY:
        stage.cast(figure.id, walked.meets)
        if kind == "moves":
            charge = CHARGED in _coming_up(battle, figure, walked.path).marks
            kind = "charges" if charge else "closes"
    _go(mode, stage, walked.path, kind, rule, inches(walked.cost))


def _met(battle: BxBattle, figure: BxFigure, end: Point) -> list[BxFigure]:
    return [foe for foe in new_enemies(battle, figure) if touches(battle, end, figure.radius, foe)]


def _coming_up(battle: BxBattle, figure: BxFigure, path: Path) -> BxFigure:
    """Marked for a charge (B7), and as a thief for the foes whom he finds busy (B13)."""
    figure, met = unmarked(figure, BEHIND), _met(battle, figure, path[-1])
    covered = 0.0
    for start, end in pairwise((figure.at, *path)):
        covered += distance(start, end)
    if met and covered >= CHARGE and not engaged(battle, figure):
        figure = figure.marked(CHARGED)
    for foe in met if figure.profile.calling == "thief" else ():
        figure = figure.marked(f"{BEHIND}{foe.id}", int(engaged(battle, foe)))
    return figure


def _go(mode: Mode, stage: BxStage, path: Path, kind: str, rule: str, cost: str = "") -> None:
    battle, figure = stage.battle, stage.actor
    stage.put(_coming_up(battle, figure, path))
    if met := _met(battle, figure, path[-1]):
        mode.on_contact(stage, figure, met)
    stage.carry(path, kind, rule, cost=cost)
    victory.arrive(stage)


def _later(figure: BxFigure, gait: int, path: Path) -> Step:
    return Step("go", (figure.id, gait, *(coordinate for point in path for coordinate in point)))


def go_at_last(mode: Mode, stage: BxStage, number: int, gait: int, *flat: int) -> None:
    """A move that had to wait for blows."""
    mark(stage, number, WITHDRAWING, 0)
    stage.cast(number)
    if stage.actor.fighting and brawling_with(stage.actor) == NOBODY:
        path = tuple(zip(flat[::2], flat[1::2], strict=True))
        (_go if gait == _CROSSING else follow)(mode, stage, path, *_GAITS[gait])


def _turn_tail(stage: BxStage, then: Step) -> None:
    """B8: those whom the actor leaves strike at once."""
    figure = stage.actor
    foes = foes_touching(stage.battle, figure)
    stage.push(*(Step("back-blow", (foe.id, figure.id)) for foe in foes), then)


def back_blow(mode: Mode, stage: BxStage, striker: int, leaver: int) -> None:
    stage.cast(striker, leaver)
    figure, target = stage.actor, stage.target
    if not (figure.fighting and target.fate in ("fighting", "fleeing")) or figure.profile.blind:
        return
    if SURPRISED in figure.marks or brawling_with(figure) != NOBODY:
        return
    if target.fighting:  # a blow at one who flees is free
        if OWED in figure.marks:
            return
        stage.put(unmarked(figure, READY).marked(OWED if ACTED in figure.marks else ACTED))
    stage.tell("back-blow" if target.fighting else "free-back-blow", "B8")
    swing = Strike(mode).swing(stage.battle, figure, target)
    resolve(mode, stage, swing._replace(retreating=True, charge=False))
    stage.push(Step("casualties", (leaver,)))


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


def flee(mode: Mode, stage: BxStage, side: int) -> None:
    """The step in which those who have lost their nerve run, one by one."""
    for figure in stage.battle.side(side):
        if figure.fate == "fleeing" and MOVED not in figure.marks:
            mark(stage, figure.id, MOVED)
            stage.push(Step("flee", (side,)))
            stage.cast(figure.id)
            _turn_tail(stage, Step("run-off", (figure.id,)))
            return


def run_off(mode: Mode, stage: BxStage, number: int) -> None:
    stage.cast(number)
    battle, figure = stage.battle, stage.actor
    if figure.fate != "fleeing":
        return
    goal = victory.at_edge(battle.setup.board, figure, _home_edge(battle, figure.side))

    def to_go(at: Point) -> float:
        return abs(at[0] - goal[0]) if goal[1] == figure.at[1] else abs(at[1] - goal[1])

    ways = stride(battle, figure, goal, 2 * mode.pace(battle, figure.profile))
    paths = [way.path for way in ways if way.meets == NOBODY]
    best = min(paths, key=lambda path: to_go(path[-1]), default=None)
    cornered = best is None or to_go(best[-1]) > to_go(figure.at) - CONTACT
    if best and not cornered:
        stage.carry(best, "flees", "B11")
    if cornered or to_go(stage.actor.at) <= CONTACT:
        give_fate(stage, "fled")
        stage.tell("fled", "B11")


def _held_fast(figure: BxFigure, leaving: bool) -> str:
    if brawling_with(figure) != NOBODY:
        return "He is locked in a brawl (V17)."
    return "A berserker never leaves a melee (V11)." * (leaving and figure.profile.berserk)


class Move(Deed, Moving[Warrior]):
    verb, label, rule = "move", "Move", "B7"

    def allowance(self, battle: BxBattle, figure: BxFigure) -> int:
        return self.mode.pace(battle, figure.profile)

    def refusal(self, battle: BxBattle, figure: BxFigure) -> str:
        if engaged(battle, figure):
            return _held_fast(figure, True) or "He is engaged: he may withdraw or retreat (B8)."
        return "" if self.allowance(battle, figure) else "He has no move (B16)."

    def fault(self, battle: BxBattle, choice: Choice) -> str:
        figure = battle.figures[choice.figure]
        fault = super().fault(battle, choice)
        return fault or self._dawdling(battle, figure, choice.path)

    def foreseen(self, battle: BxBattle, figure: BxFigure, path: Path) -> BxFigure:
        return super().foreseen(battle, _coming_up(battle, figure, path), path)

    def _dawdling(self, battle: BxBattle, figure: BxFigure, path: Path) -> str:
        """V11. With terrain in the way he may go round as he thinks best."""
        if not figure.profile.berserk:
            return ""
        foe, walked = nearest_foe(battle, figure), walk(battle, figure, path)
        best = rush(battle, figure, self.mode.pace(battle, figure.profile))
        if best is None or battle.ground.barrier(figure.at, foe.at, figure.radius):
            return ""
        if walked.meets != NOBODY:
            near = gap(figure, battle.figures[walked.meets]) <= gap(figure, foe) + _DAWDLE
        elif best.meets != NOBODY:
            near = False
        else:
            near = distance(walked.path[-1], foe.at) <= distance(best.path[-1], foe.at) + _DAWDLE
        return "" if near else f"A berserker must make for {foe.name}, the nearest enemy (V11)."

    def perform(self, stage: BxStage, choice: Choice) -> None:
        mark(stage, choice.figure, MOVED)
        follow(self.mode, stage, choice.path, "moves", self.rule)


class Run(Move):
    verb, label, key = "run", "Run", "r"

    def allowance(self, battle: BxBattle, figure: BxFigure) -> int:
        return 2 * super().allowance(battle, figure)

    def fault(self, battle: BxBattle, choice: Choice) -> str:
        if fault := super().fault(battle, choice):
            return fault
        meets = walk(battle, battle.figures[choice.figure], choice.path).meets
        return "" if meets == NOBODY else "A run must end unengaged (B7)."

    def perform(self, stage: BxStage, choice: Choice) -> None:
        stage.put(stage.actor.marked(MOVED).marked(ACTED))
        follow(self.mode, stage, choice.path, "runs", self.rule)


class Withdraw(Deed, Moving[Warrior]):
    verb, label, rule, key = "withdraw", "Withdraw", "B8", "w"

    def allowance(self, battle: BxBattle, figure: BxFigure) -> int:
        return self.mode.pace(battle, figure.profile) // 2

    def refusal(self, battle: BxBattle, figure: BxFigure) -> str:
        return _held_fast(figure, True) if engaged(battle, figure) else "He is in no melee (B8)."

    def order(self, battle: BxBattle, figure: BxFigure) -> str:
        return "engaged"

    def perform(self, stage: BxStage, choice: Choice) -> None:
        stage.put(stage.actor.marked(MOVED).marked(WITHDRAWING))
        path = walk(stage.battle, stage.actor, choice.path).path
        stage.push(Step("parting", (choice.figure,)), _later(stage.actor, _WITHDRAWING, path))


class Retreat(Withdraw):
    verb, label, key = "retreat", "Retreat", "b"

    def allowance(self, battle: BxBattle, figure: BxFigure) -> int:
        return self.mode.pace(battle, figure.profile)

    def perform(self, stage: BxStage, choice: Choice) -> None:
        stage.put(stage.actor.marked(MOVED).marked(ACTED))
        path = walk(stage.battle, stage.actor, choice.path).path
        _turn_tail(stage, _later(stage.actor, _RETREATING, path))


class Cross(Deed, Crossing[Warrior]):
    rule = "B7"

    def refusal(self, battle: BxBattle, figure: BxFigure) -> str:
        return super().refusal(battle, figure) or _held_fast(figure, engaged(battle, figure))

    def order(self, battle: BxBattle, figure: BxFigure) -> str:
        return "engaged" if engaged(battle, figure) else ""

    def perform(self, stage: BxStage, choice: Choice) -> None:
        stage.put(stage.actor.marked(MOVED).marked(ACTED))
        dexterity = stage.actor.profile.scores.dexterity
        over = stage.roll(1, 20, self.rule, "cross")[0] <= dexterity
        kind = "finds-footing" if over else "slips"
        stage.tell(kind, self.rule, test="at most", need=dexterity, passed=over, mods="Dexterity")
        if over:
            _turn_tail(stage, _later(stage.actor, _CROSSING, choice.path))


STEPS: dict[str, Callable[..., None]] = {
    "go": go_at_last,
    "back-blow": back_blow,
    "flee": flee,
    "run-off": run_off,
}

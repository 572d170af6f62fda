"""The round and its steps (E5 to E8)."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from game.core import umpire, victory
from game.core.battle import NOBODY, Battle, Figure, Step
from game.core.board import INCH, Path, inches
from game.core.contact import engaged, foes_touching
from game.core.deployment import deploy
from game.core.live_table import LiveTable
from game.core.modifiers import Modifier, amounts_first, total
from game.core.movement import touching_obstacle, walk
from game.core.questions import DONE, Question
from game.core.ruling import ALLOWED
from game.core.table import ACTOR, Table
from game.rules.erik import house
from game.rules.erik.exchange import draw_sidearm, free_hack
from game.rules.erik.fighter import Fighter
from game.rules.erik.house import DICE
from game.rules.erik.spectacles import STUNNED

ErikBattle = Battle[Fighter]
ErikFigure = Figure[Fighter]
ErikStage = LiveTable[Fighter]
MOVE_VERBS = ("move", "cross", "leave")
FIGHT_VERBS = ("strike", "shoot", "throw", "reload", "change", "parry")
_RESOLUTE_FIGHT_VERBS = ("strike", "shoot", "throw", "resolve", "reload", "change", "parry")
_FREE_VERBS = ("leave", "shout", "re-roll", "resolve")  # these use up no move and no action

# A figure's marks, which last until his turn ends. Saved battles hold these words.
ROLLED = "rolled"  # he has made his move roll
MAY_CROSS = "nimble"  # and it succeeded, so he may cross an obstacle
CROSSED = "crossed"
STUNNED_NOW = "dazed"  # this is the turn that a stun costs him
LEAVING = "leaving"


class MoveRoll(NamedTuple):
    success: bool
    allowance: int


def move_modifiers(fighter: Fighter) -> Iterator[Modifier]:
    """E6: what changes the inches of a successful move roll."""
    if fighter.mounted:
        yield Modifier(+3, "mounted")
    if fighter.heavily_armoured:
        yield Modifier(-1, fighter.armour)
    if fighter.leg_wound:
        yield Modifier(-2, "hurt leg")


def shuffling(battle: ErikBattle) -> bool:
    return battle.setup.switches["shuffle"] == "on"


def move_dice(table: Table) -> int:
    return sum(table.roll(2, 6, "E6", "move"))


def move_for(fighter: Fighter, dice: int, shuffle: bool) -> MoveRoll:
    """E6: what dice of this total let him do."""
    margin = fighter.need_to_move.under - dice
    least = INCH if shuffle else 0
    if margin <= 0:
        return MoveRoll(success=False, allowance=least)
    distance = INCH * (margin + total(move_modifiers(fighter)))
    return MoveRoll(success=True, allowance=max(distance, least))


def move_roll(table: Table, fighter: Fighter, shuffle: bool) -> MoveRoll:
    """E6, for its odds."""
    return move_for(fighter, move_dice(table), shuffle)


def with_dice(
    battle: ErikBattle, figure: ErikFigure, dice: int, exchangeable: bool = True
) -> ErikFigure:
    """E6: the figure, marked with what a move roll of this total gives him."""
    success, allowance = move_for(figure.profile, dice, shuffling(battle))
    marks = {**figure.marks, ROLLED: 1, MAY_CROSS: 1}
    if not success:
        del marks[MAY_CROSS]
    if exchangeable:
        marks[DICE] = dice
    return replace(figure, move=allowance, marks=marks)


def roll_to_move(live: ErikStage, figure: ErikFigure, exchangeable: bool = False) -> None:
    """E6: make a figure's move roll, mark him with the result, and tell of it."""
    fighter, need = figure.profile, figure.profile.need_to_move
    live.cast(figure.id)
    figure = with_dice(live.battle, figure, move_dice(live), exchangeable)
    success, allowance = MAY_CROSS in figure.marks, figure.move
    modifiers = [Modifier(0, need.workings)] if need.workings else []
    if success:
        modifiers += move_modifiers(fighter)
        kind = "may-move" if allowance else "weighed-down"
    else:
        kind = "shuffles" if allowance else "stays"
    live.put(figure)
    live.tell(
        kind,
        "E6",
        test="under",
        need=need.under,
        passed=success,
        mods=amounts_first(modifiers, unit='"'),
        allowance=allowance // INCH,
    )


def who_starts(live: ErikStage) -> None:
    """E5: the higher d6 starts, unless the scenario names a side."""
    if (first := live.battle.setup.first) is not None:
        live.cast_side(first)
        live.tell("set-to-start", "E5")
        live.push(Step("round", (first,)))
        return
    dice: list[int] = []
    for side in (0, 1):
        live.cast_side(side)
        dice += live.roll(1, 6, "E5", "start")
    if dice[0] == dice[1]:
        live.cast_side(NOBODY)
        live.tell("start-tied", "E5")
        live.push(Step("who-starts"))
        return
    first = 0 if dice[0] > dice[1] else 1
    live.cast_side(first)
    live.tell("starts", "E5")
    live.push(Step("round", (first,)))


def begin_round(live: ErikStage, first: int) -> None:
    """E5: a round is one turn for each side."""
    live.update(round=live.battle.round + 1)
    live.cast_side(NOBODY)
    live.tell("round", "E5")
    turns = Step("turn", (first,)), Step("turn", (1 - first,))
    live.push(*turns, Step("end-round"), Step("round", (first,)))


def begin_turn(live: ErikStage, side: int) -> None:
    """E5: the checks of the dying, then all moves, then all fighting. Parries end (E19)."""
    live.update(turn=side)
    dying = []
    for figure in live.battle.fighters(side):
        if figure.profile.parrying:
            figure = replace(figure, profile=replace(figure.profile, parrying=False))
            live.put(figure)
        if STUNNED in figure.marks:
            live.put(figure.marked(STUNNED, 0).marked(STUNNED_NOW))
        if figure.profile.mortal_wound:
            dying.append(Step("dying", (figure.id,)))
    live.cast_side(side)
    live.tell("turn", "E5")
    live.push(*dying, Step("move-dice"), Step("fighting"), Step("end-turn"))


def check_dying(live: ErikStage, number: int) -> None:
    """E22: a dying man dies on a 1."""
    live.cast(number)
    if not live.actor.fighting:  # the umpire has had his say
        return
    lives = live.roll(1, 6, "E22", "dying")[0] > 1
    if not lives:
        live.change(ACTOR, live.actor.profile.killed(), "mortal wound")
        live.push(Step("casualties"))
    live.tell("lingers" if lives else "expires", "E22", test="at least", need=2, passed=lives)


def roll_moves(live: ErikStage) -> None:
    """E6: the dice of all unengaged figures are rolled before any is moved."""
    battle = live.battle
    fighters = battle.fighters(battle.turn)
    for figure in fighters:
        if not engaged(battle, figure):
            roll_to_move(live, figure, exchangeable=house.shouting(battle))
    live.push(Step("move", tuple(figure.id for figure in fighters)))


def _may_move(live: ErikStage, figure: ErikFigure) -> bool:
    if figure.fate != "fighting":
        return False
    if figure.move or ROLLED not in figure.marks:
        return True
    if DICE in figure.marks and not house.shout_refusal(live.battle, figure.side):
        return True
    if MAY_CROSS not in figure.marks:
        return house.resolve_left(live.battle, figure.side) > 0
    return touching_obstacle(live.battle, figure)


def _move_verbs(battle: ErikBattle) -> tuple[str, ...]:
    verbs: tuple[str, ...] = MOVE_VERBS
    if house.shouting(battle):
        verbs += ("shout",)
    if house.with_resolve(battle):
        verbs += ("re-roll",)
    return verbs


def move_phase(live: ErikStage, *numbers: int) -> None:
    figures = live.battle.figures
    if ready := tuple([number for number in numbers if _may_move(live, figures[number])]):
        verbs = _move_verbs(live.battle)
        choice = live.ask(Question(live.battle.turn, "move", "E6", ready, verbs, phase=True))
        if choice.verb != DONE:
            if choice.verb not in _FREE_VERBS:
                ready = tuple([number for number in ready if number != choice.figure])
                if DICE in (mover := figures[choice.figure]).marks:
                    live.put(mover.marked(DICE, 0))
            live.push(Step("move", ready))
            live.perform(choice)


def set_off(live: ErikStage, path: Path, crossing: bool) -> None:
    """Move the actor, after the free hacks of those whom he leaves (E8)."""
    figure = live.actor
    if foes := foes_touching(live.battle, figure):
        live.put(figure.marked(LEAVING))
        live.tell("turns-to-leave", "E8")
        hacks = (Step("parting-hack", (foe.id, figure.id)) for foe in foes)
        flat = (coordinate for point in path for coordinate in point)
        live.push(*hacks, Step("go", (figure.id, 1 if crossing else 0, *flat)))
    else:
        _go(live, path, crossing)


def parting_hack(live: ErikStage, hacker: int, leaver: int) -> None:
    """E8: one enemy's free hack at a man who is leaving."""
    live.cast(hacker, leaver)
    if live.actor.fighting and live.target.fighting:
        live.update(last_attack=live.battle.round)
        free_hack(live, draw_sidearm(live, ACTOR, live.actor.profile), live.target.profile)
        queue_casualties(live)


def go_after_hacks(live: ErikStage, number: int, crossing: int, *flat: int) -> None:
    """E8: if he lives he goes the whole way. A step holds only numbers, so the path is flat."""
    live.cast(number)
    if live.actor.fighting:
        live.put(live.actor.marked(LEAVING, 0))
        _go(live, tuple(zip(flat[::2], flat[1::2], strict=True)), bool(crossing))


def _go(live: ErikStage, path: Path, crossing: bool) -> None:
    if crossing:
        live.put(live.actor.marked(CROSSED))
        live.carry(path, "crosses", "E7")
        arrive(live)
    else:
        follow(live, path, "moves", "T4")


def follow(live: ErikStage, path: Path, kind: str, rule: str) -> None:
    """Walk the actor along a path, as far as the first new enemy."""
    walked = walk(live.battle, live.actor, path)
    if walked.meets != NOBODY:
        live.cast(live.actor.id, walked.meets)
        kind = "closes"
    live.carry(walked.path, kind, rule, cost=inches(walked.cost))
    arrive(live)


def arrive(live: ErikStage) -> None:
    """After a move: archers now engaged draw their sidearms (E5), and goals are checked."""
    mover = live.actor
    if foes := foes_touching(live.battle, mover):
        for figure in (mover, *foes):
            live.cast(figure.id)
            draw_sidearm(live, ACTOR, figure.profile)
    live.cast(mover.id)
    victory.arrive(live)


def begin_fighting(live: ErikStage) -> None:
    """Unused moves are lost, and a man who crossed an obstacle does not fight (E7)."""
    fighters = live.battle.fighters(live.battle.turn)
    for figure in fighters:
        if figure.move:
            live.put(replace(figure, move=0))
    live.push(Step("fight", tuple(f.id for f in fighters if CROSSED not in f.marks)))


def fight_phase(live: ErikStage, *numbers: int) -> None:
    figures = live.battle.figures
    if ready := tuple([number for number in numbers if figures[number].fate == "fighting"]):
        verbs = _RESOLUTE_FIGHT_VERBS if house.with_resolve(live.battle) else FIGHT_VERBS
        choice = live.ask(Question(live.battle.turn, "fight", "E5", ready, verbs, phase=True))
        if choice.verb != DONE:
            if choice.verb not in _FREE_VERBS:
                ready = tuple([number for number in ready if number != choice.figure])
            live.push(Step("fight", ready))
            live.perform(choice)


def end_turn(live: ErikStage) -> None:
    def unmarked(figure: ErikFigure) -> ErikFigure:
        if not figure.marks:
            return figure
        return replace(figure, marks={STUNNED: 1} if STUNNED in figure.marks else {})

    live.update(figures=tuple(map(unmarked, live.battle.figures)))


def _dead_on_the_table(live: ErikStage) -> list[ErikFigure]:
    return [f for f in live.battle.figures if f.fate == "fighting" and f.profile.dead]


def queue_casualties(live: ErikStage) -> None:
    """After an exchange: have its casualties removed next."""
    if _dead_on_the_table(live):
        live.push(Step("casualties"))


def remove_casualties(live: ErikStage) -> None:
    """E4: at 0 a figure is dead."""
    for figure in _dead_on_the_table(live):
        live.put(replace(figure, fate="dead", move=0))
        live.cast(figure.id, figure.hurt_by)
        live.tell("dies" if figure.hurt_by == NOBODY else "slain", "E4")
    victory.check(live)


STEPS: dict[str, Callable[..., None]] = {
    "deploy": deploy,
    "who-starts": who_starts,
    "round": begin_round,
    "turn": begin_turn,
    "dying": check_dying,
    "move-dice": roll_moves,
    "move": move_phase,
    "parting-hack": parting_hack,
    "go": go_after_hacks,
    "fighting": begin_fighting,
    "fight": fight_phase,
    "casualties": remove_casualties,
    "end-turn": end_turn,
    ALLOWED: umpire.roll_for_it,
    "end-round": victory.end_round,
}

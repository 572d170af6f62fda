"""Surprise, initiative and the order of a round (B6, B10)."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from game.core.battle import NOBODY, Step
from game.core.questions import DONE, Question
from game.core.table import ACTOR
from game.rules.bx.attacks import Strike, within_reach
from game.rules.bx.marks import (
    ACTED,
    DECLARED,
    ENEMY_HAS_ACTED,
    MOVED,
    NEXT_ATTACK_SPENT,
    ROUND_MARKS,
    SEIZES_INITIATIVE,
    SIDE_SURPRISED,
    SIMULTANEOUS,
    SLOW_PHASE,
    SURPRISED,
    BxFigure,
    BxStage,
    declared,
    mark,
    no_attack_reason,
    unmarked,
)
from game.rules.bx.mode import SURPRISED_ON, Mode, Phase

MOVE_VERBS = ("move", "run", "cross", "withdraw", "retreat", "draw")
# Initiative scores that beat any die and bonus.
_GOES_FIRST = 100
_BERSERK = 200


def surprise(mode: Mode, live: BxStage) -> None:
    """B10, L8."""
    if live.battle.setup.switches["surprise"] == "off":
        return
    surprised = [side for side in (0, 1) if _roll_surprise(mode, live, side)]
    if len(surprised) == 2:
        live.cast_side(NOBODY)
        live.tell("both-surprised", "B10")
    elif surprised:
        side = surprised[0]
        live.battle = live.battle.marked(f"{SIDE_SURPRISED}{side}")
        for figure in live.battle.side(side):
            mark(live, figure.id, SURPRISED)


def _roll_surprise(mode: Mode, live: BxStage, side: int) -> bool:
    """Whether the whole side is surprised. If not, those in full helms may still be (L8)."""
    live.cast_side(side)
    face = live.roll(1, 6, "B10", "surprise")[0]
    limits = {figure.id: mode.surprised_on(figure.profile) for figure in live.battle.side(side)}
    need = min(limits.values()) + 1
    alert = face >= need
    rule = "B10" if need == SURPRISED_ON + 1 else "L8"
    live.tell("alert" if alert else "surprised", rule, test="at least", need=need, passed=alert)
    for number, limit in limits.items():
        if need <= face <= limit:
            mark(live, number, SURPRISED)
            live.cast(number)
            live.tell("helm-surprised", "L8")
    return not alert


def begin_round(mode: Mode, live: BxStage) -> None:
    live.update(round=live.battle.round + 1)
    live.cast_side(NOBODY)
    live.tell("round", "B6")
    live.push(
        *mode.before_initiative,
        Step("initiative"),
        Step("slow"),
        *mode.after_slow,
        Step("tidy"),
        Step("end-round"),
        Step("round"),
    )


def _take_side_marks(live: BxStage, prefix: str) -> list[int]:
    """The sides that have that mark, which is used up."""
    sides = [side for side in (0, 1) if f"{prefix}{side}" in live.battle.marks]
    for side in sides:
        live.battle = live.battle.marked(f"{prefix}{side}", 0)
    return sides


def _goes_first(live: BxStage, side: int, kind: str, rule: str) -> dict[int, int]:
    live.cast_side(side)
    live.tell(kind, rule)
    return {side: _GOES_FIRST, 1 - side: 0}


def _side_scores(live: BxStage) -> dict[int, int]:
    """Each side's initiative, which is rolled unless something else decides it."""
    if surprised := _take_side_marks(live, SIDE_SURPRISED):
        live.cast_side(1 - surprised[0])
        live.tell("free-round", "B10")
        return {0: 0, 1: 0}
    if len(attacking := _take_side_marks(live, SEIZES_INITIATIVE)) == 1:
        return _goes_first(live, attacking[0], "seize-initiative", "L10")
    if live.battle.round == 1 and (first := live.battle.setup.first) is not None:
        return _goes_first(live, first, "set-to-start", "B6")
    scores = {}
    for side in (0, 1):
        live.cast_side(side)
        scores[side] = live.roll(1, 6, "B6", "initiative")[0]
    if scores[0] == scores[1]:
        live.cast_side(NOBODY)
        live.tell("initiative-tied", "B6")
    else:
        live.cast_side(0 if scores[0] > scores[1] else 1)
        live.tell("initiative", "B6")
    return scores


def initiative(mode: Mode, live: BxStage) -> None:
    """Sort everybody into turns. Equals act together."""
    scores = _side_scores(live)
    turns: dict[int, list[int]] = {}
    for figure in live.battle.figures:
        if figure.fate not in ("fighting", "fleeing") or SURPRISED in figure.marks:
            continue
        score = scores[figure.side]
        rolled = 0 < score < _GOES_FIRST
        if figure.profile.berserk:
            score = _BERSERK
        elif rolled and (bonus := mode.initiative_bonus(live.battle, figure)):
            score += bonus
            live.cast(figure.id)
            live.tell("alone", "L12", bonus=bonus, score=score)
        turns.setdefault(score, []).append(figure.id)
    live.push(*(Step("turn", tuple(turns[score])) for score in sorted(turns, reverse=True)))
    mode.before_turns(live, {number: score for score in turns for number in turns[score]})


def _still_fighting(
    live: BxStage, numbers: Iterable[int], side: int | None = None
) -> list[BxFigure]:
    figures = (live.battle.figures[number] for number in numbers)
    return [f for f in figures if f.fate == "fighting" and side in (None, f.side)]


def begin_turn(mode: Mode, live: BxStage, *numbers: int) -> None:
    """The turn of the figures who share an initiative score."""
    figures = [f for n in numbers if (f := live.battle.figures[n]).fate in ("fighting", "fleeing")]
    sides = sorted({figure.side for figure in figures})
    if not sides:
        return
    for figure in figures:
        _reset_shield(live, figure)
    raging = all(figure.profile.berserk for figure in figures)
    both_sides = len(sides) == 2
    if both_sides:
        live.cast_side(NOBODY)
        if live.roll(1, 6, "B6", "who-moves")[0] > 3:
            sides.reverse()
    live.update(turn=sides[0])
    live.cast_side(sides[0])
    if raging:
        live.tell("berserkers-together" if both_sides else "berserkers", "V10")
        morale = []
    else:
        live.tell("together" if both_sides else "turn", "B6")
        morale = [Step("morale", tuple(sides)), *(Step("flee", (side,)) for side in sides)]
    live.push(*morale, *simultaneously(_moves_and_attacks(mode, sides, numbers), both_sides))


def _moves_and_attacks(mode: Mode, sides: list[int], numbers: tuple[int, ...]) -> list[Step]:
    """B6: moves, then missiles, magic and melee."""
    steps = [Step("move", (sides[0], *numbers))]
    steps += [Step(name, numbers) for name in mode.after_moves]
    for phase in range(len(mode.phases)):
        for side in sides:
            steps.append(Step("attack", (phase, side, *numbers)))
            if phase == len(mode.phases) - 1:
                steps.append(Step("acted", (side,)))
    steps += [Step(name, numbers) for name in mode.after_melee]
    return steps


def set_simultaneous(mode: Mode, live: BxStage, on: int) -> None:
    """Begin or end a stretch in which no casualty counts."""
    live.battle = live.battle.marked(SIMULTANEOUS, on)
    if not on:
        live.push(Step("casualties"))


def move_phase(mode: Mode, live: BxStage, side: int, *numbers: int) -> None:
    """One figure's move. If both sides are moving, they take it in turns."""
    waiting = [figure for figure in _still_fighting(live, numbers) if MOVED not in figure.marks]
    if not waiting:
        return
    if all(figure.side != side for figure in waiting):
        side = 1 - side
    own = tuple(figure.id for figure in waiting if figure.side == side)
    live.update(turn=side)
    choice = live.ask(Question(side, "move", "B7", own, MOVE_VERBS, True))
    left = [figure.id for figure in waiting if choice.verb != DONE or figure.side != side]
    if left:
        live.push(Step("move", (side if choice.verb == "draw" else 1 - side, *left)))
    if choice.verb != DONE:
        live.perform(choice)


def _can_act(live: BxStage, figure: BxFigure, verbs: tuple[str, ...]) -> bool:
    if no_attack_reason(figure):
        return False
    actions = (live.rules.actions[verb] for verb in verbs if verb != "draw")
    battle = live.battle
    return any(not a.refusal(battle, figure) and any(a.choices(battle, figure)) for a in actions)


def _offer(live: BxStage, phase: Phase, figures: list[BxFigure], again: Step) -> None:
    """Ask for one more action of a phase, if any of these figures has one to take."""
    if able := tuple([f.id for f in figures if _can_act(live, f, phase.verbs)]):
        side = figures[0].side
        live.update(turn=side)
        choice = live.ask(Question(side, phase.topic, phase.rule, able, phase.verbs, True))
        if choice.verb != DONE:
            live.push(again)
            live.perform(choice)


def attack_phase(mode: Mode, live: BxStage, phase: int, side: int, *numbers: int) -> None:
    again = Step("attack", (phase, side, *numbers))
    _offer(live, mode.phases[phase], _still_fighting(live, numbers, side), again)


def parting_blow(mode: Mode, live: BxStage, number: int) -> None:
    """B8: one who is withdrawing may strike first."""
    phase = Phase("parting", "B8", mode.phases[-1].verbs)
    _offer(live, phase, _still_fighting(live, (number,)), Step("parting", (number,)))


def note_side_acted(mode: Mode, live: BxStage, side: int) -> None:
    """Once all of a side has acted, note that on enemies with a raised or lowered shield."""
    battle = live.battle
    waiting = (n for step in battle.agenda if step.name == "turn" for n in step.args)
    if not any(battle.figures[number].side == side for number in waiting):
        for figure in battle.side(1 - side):
            if figure.profile.defending or figure.profile.lowered:
                mark(live, figure.id, ENEMY_HAS_ACTED)


def _reset_shield(live: BxStage, figure: BxFigure) -> None:
    """End a shield defence or a lowered shield once the enemy has acted (V5, V12, L19).

    This waits for his next turn or the round's end, so that it counts against slow blows too.
    """
    if ENEMY_HAS_ACTED in figure.marks:
        live.put(figure.marked(ENEMY_HAS_ACTED, 0))
        live.cast(figure.id)
        live.change(ACTOR, replace(figure.profile, defending=False, lowered=""))


def slow_attacks(mode: Mode, live: BxStage) -> None:
    """B6: the blows that come after both sides' turns."""
    battle, strike = live.battle, Strike(mode)
    melee = mode.phases[-1].verbs

    def slow(figure: BxFigure) -> bool:
        if plan := declared(figure):
            return plan.verb in melee
        foes = [] if no_attack_reason(figure) else within_reach(battle, figure)
        return bool(foes) and strike.is_slow(battle, figure, foes[0])

    live.battle = battle.marked(SLOW_PHASE)
    if figures := [figure for figure in battle.figures if figure.fighting and slow(figure)]:
        # Gear breaks at once, so the sides take turns at being first.
        sides = sorted({figure.side for figure in figures}, reverse=battle.round % 2 == 1)
        numbers = [figure.id for side in sides for figure in figures if figure.side == side]
        steps = [Step("declared", (number,)) for number in numbers]
        steps += [Step("slow-attack", (side, *numbers)) for side in sides]
        live.push(*simultaneously(steps, len(sides) > 1))


def simultaneously(steps: list[Step], both_sides: bool) -> list[Step]:
    """B6: if both sides take part, no casualty counts until the last of these steps."""
    return [Step("together", (1,)), *steps, Step("together", (0,))] if both_sides else steps


def do_as_declared(mode: Mode, live: BxStage, number: int) -> None:
    """A slow blow or late talent, if he can still carry it out."""
    figure = live.battle.figures[number]
    if not figure.fighting or (choice := declared(figure)) is None:
        return
    figure = unmarked(figure, DECLARED)
    live.put(figure)
    action = live.rules.actions[choice.verb]
    battle = live.battle
    gone = not battle.figures[choice.target].on_table
    if gone or action.refusal(battle, figure) or action.fault(battle, choice):
        live.cast(number, choice.target)
        live.tell("too-late", "B6")
    else:
        live.perform(choice)


def slow_phase(mode: Mode, live: BxStage, side: int, *numbers: int) -> None:
    """For those with a slow weapon who had no foe, or have lost him."""
    phase = Phase("slow", "B6", mode.phases[-1].verbs)
    _offer(live, phase, _still_fighting(live, numbers, side), Step("slow-attack", (side, *numbers)))


def clear_round(mode: Mode, live: BxStage) -> None:
    """Remove whatever lasts only for a round."""
    live.battle = live.battle.marked(SLOW_PHASE, 0)
    for figure in live.battle.figures:
        if figure.profile.unaware:
            figure = replace(figure, profile=replace(figure.profile, unaware=False))
        figure = unmarked(figure, *ROUND_MARKS)
        if NEXT_ATTACK_SPENT in figure.marks:
            figure = figure.marked(NEXT_ATTACK_SPENT, 0).marked(ACTED)
        live.put(figure)
        _reset_shield(live, figure)


# Saved battles hold these names.
STEPS: dict[str, Callable[..., None]] = {
    "surprise": surprise,
    "round": begin_round,
    "initiative": initiative,
    "turn": begin_turn,
    "together": set_simultaneous,
    "move": move_phase,
    "attack": attack_phase,
    "parting": parting_blow,
    "acted": note_side_acted,
    "slow": slow_attacks,
    "declared": do_as_declared,
    "slow-attack": slow_phase,
    "tidy": clear_round,
}

"""Surprise, initiative and the order of a round (B6, B10)."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from game.core.battle import NOBODY, Step
from game.core.questions import DONE, Choice, Question
from game.core.table import ACTOR
from game.rules.bx.attacks import Strike
from game.rules.bx.marks import (
    ACTED,
    ANSWERED,
    LATE,
    MOVED,
    OWED,
    READY,
    ROUND_MARKS,
    SURPRISED,
    TOGETHER,
    BxFigure,
    BxStage,
    busy,
    declared,
    mark,
    unmarked,
    within_reach,
)
from game.rules.bx.mode import Mode, Phase

MOVE_VERBS = ("move", "run", "cross", "withdraw", "retreat", "draw")
CAUGHT = "caught-"  # with a side: all of it is surprised
EAGER = "eager-"  # with a side: it takes the first initiative (L10)
_AHEAD = 100  # more than any die and bonus


def surprise(mode: Mode, stage: BxStage) -> None:
    """B10, L8."""
    if stage.battle.setup.switches["surprise"] == "off":
        return
    caught = [_roll_surprise(mode, stage, side) for side in (0, 1)]
    if all(caught):
        stage.cast_side(NOBODY)
        stage.tell("both-surprised", "B10")
    elif any(caught):
        side = caught.index(True)
        stage.battle = stage.battle.marked(f"{CAUGHT}{side}")
        for figure in stage.battle.side(side):
            mark(stage, figure.id, SURPRISED)


def _roll_surprise(mode: Mode, stage: BxStage, side: int) -> bool:
    stage.cast_side(side)
    face = stage.roll(1, 6, "B10", "surprise")[0]
    limits = {figure.id: mode.surprised_on(figure.profile) for figure in stage.battle.side(side)}
    need = min(limits.values()) + 1
    kind, rule = "alert" if face >= need else "surprised", "B10" if need == 3 else "L8"
    stage.tell(kind, rule, test="at least", need=need, passed=face >= need)
    for number, limit in limits.items():
        if need <= face <= limit:
            mark(stage, number, SURPRISED)
            stage.cast(number)
            stage.tell("helm-surprised", "L8")
    return face < need


def begin_round(mode: Mode, stage: BxStage) -> None:
    stage.update(round=stage.battle.round + 1)
    stage.cast_side(NOBODY)
    stage.tell("round", "B6")
    stage.push(
        *mode.before_initiative,
        *(Step("initiative"), Step("slow"), *mode.after_slow),
        *(Step("tidy"), Step("end-round"), Step("round")),
    )


def _side_scores(stage: BxStage) -> list[int]:
    marks = stage.battle.marks
    caught = [marks.get(f"{CAUGHT}{side}", 0) for side in (0, 1)]
    if any(caught):
        stage.battle = stage.battle.marked(f"{CAUGHT}{caught.index(1)}", 0)
        stage.cast_side(caught.index(0))
        stage.tell("free-round", "B10")
        return [0, 0]
    eager = [marks.get(f"{EAGER}{side}", 0) for side in (0, 1)]
    stage.battle = stage.battle.marked(f"{EAGER}0", 0).marked(f"{EAGER}1", 0)
    if sum(eager) == 1:
        stage.cast_side(eager.index(1))
        stage.tell("seize-initiative", "L10")
        return [_AHEAD * flag for flag in eager]
    if stage.battle.round == 1 and (first := stage.battle.setup.first) is not None:
        stage.cast_side(first)
        stage.tell("set-to-start", "B6")
        return [_AHEAD * (side == first) for side in (0, 1)]
    dice: list[int] = []
    for side in (0, 1):
        stage.cast_side(side)
        dice += stage.roll(1, 6, "B6", "initiative")
    stage.cast_side(NOBODY if dice[0] == dice[1] else int(dice[1] > dice[0]))
    stage.tell("initiative-tied" if dice[0] == dice[1] else "initiative", "B6")
    return dice


def initiative(mode: Mode, stage: BxStage) -> None:
    """Sort everybody into turns. Equals act together."""
    scores = _side_scores(stage)
    turns: dict[int, list[int]] = {}
    for figure in stage.battle.figures:
        if figure.fate not in ("fighting", "fleeing") or SURPRISED in figure.marks:
            continue
        score = scores[figure.side]
        if figure.profile.berserk:
            score = 2 * _AHEAD
        elif 0 < score < _AHEAD and (bonus := mode.initiative_bonus(stage.battle, figure)):
            score += bonus
            stage.cast(figure.id)
            stage.tell("alone", "L12", bonus=bonus, score=score)
        turns.setdefault(score, []).append(figure.id)
    stage.push(*(Step("turn", tuple(turns[score])) for score in sorted(turns, reverse=True)))


def _ready(stage: BxStage, numbers: Iterable[int], side: int | None = None) -> list[BxFigure]:
    figures = (stage.battle.figures[number] for number in numbers)
    return [f for f in figures if f.fate == "fighting" and side in (None, f.side)]


def begin_turn(mode: Mode, stage: BxStage, *numbers: int) -> None:
    figures = [f for n in numbers if (f := stage.battle.figures[n]).fate in ("fighting", "fleeing")]
    sides = sorted({figure.side for figure in figures})
    if not sides:
        return
    for figure in figures:
        _drop_stance(stage, figure)
    raging = all(figure.profile.berserk for figure in figures)
    if len(sides) == 2:
        stage.cast_side(NOBODY)
        if stage.roll(1, 6, "B6", "who-moves")[0] > 3:
            sides.reverse()
    stage.update(turn=sides[0])
    stage.cast_side(sides[0])
    if len(sides) == 2:
        stage.tell("berserkers-together" if raging else "together", "V10" if raging else "B6")
    else:
        stage.tell("berserkers" if raging else "turn", "V10" if raging else "B6")
    steps = [] if raging else [Step("morale", tuple(sides)), *(Step("flee", (s,)) for s in sides)]
    steps += [Step("together", (1,))] * (len(sides) - 1)
    steps += [Step("move", (sides[0], *numbers)), *(Step(s, numbers) for s in mode.after_moves)]
    for phase in range(len(mode.phases)):
        for side in sides:
            steps.append(Step("attack", (phase, side, *numbers)))
            if phase == len(mode.phases) - 1:
                steps.append(Step("acted", (side,)))
    steps += [Step(name, numbers) for name in mode.after_melee]
    stage.push(*steps, *[Step("together", (0,))] * (len(sides) - 1))


def together(mode: Mode, stage: BxStage, on: int) -> None:
    """Begin or end a stretch in which no casualty counts."""
    stage.battle = stage.battle.marked(TOGETHER, on)
    if not on:
        stage.push(Step("casualties"))


def move_phase(mode: Mode, stage: BxStage, side: int, *numbers: int) -> None:
    """One figure's move. If both sides are moving, they take it in turns."""
    waiting = [figure for figure in _ready(stage, numbers) if MOVED not in figure.marks]
    if not waiting:
        return
    if all(figure.side != side for figure in waiting):
        side = 1 - side
    own = tuple(figure.id for figure in waiting if figure.side == side)
    stage.update(turn=side)
    choice = stage.ask(Question(side, "move", "B7", own, MOVE_VERBS, True))
    left = [figure.id for figure in waiting if choice.verb != DONE or figure.side != side]
    if left:
        stage.push(Step("move", (side if choice.verb == "draw" else 1 - side, *left)))
    if choice.verb != DONE:
        stage.perform(choice)


def _can_act(stage: BxStage, figure: BxFigure, verbs: tuple[str, ...]) -> bool:
    if busy(figure):
        return False
    actions = (stage.rules.actions[verb] for verb in verbs if verb != "draw")
    battle = stage.battle
    return any(not a.refusal(battle, figure) and any(a.choices(battle, figure)) for a in actions)


def _offer(stage: BxStage, phase: Phase, figures: list[BxFigure], again: Step) -> None:
    """Ask for one more action of a phase, if any of these figures has one to take."""
    if able := tuple([f.id for f in figures if _can_act(stage, f, phase.verbs)]):
        side = figures[0].side
        stage.update(turn=side)
        choice = stage.ask(Question(side, phase.topic, phase.rule, able, phase.verbs, True))
        if choice.verb != DONE:
            stage.push(again)
            stage.perform(choice)


def attack_phase(mode: Mode, stage: BxStage, phase: int, side: int, *numbers: int) -> None:
    again = Step("attack", (phase, side, *numbers))
    _offer(stage, mode.phases[phase], _ready(stage, numbers, side), again)


def parting(mode: Mode, stage: BxStage, number: int) -> None:
    """B8: one who is withdrawing may strike first."""
    phase = Phase("parting", "B8", mode.phases[-1].verbs)
    _offer(stage, phase, _ready(stage, (number,)), Step("parting", (number,)))


def acted(mode: Mode, stage: BxStage, side: int) -> None:
    """Once all of a side has had its turn, shields raised or lowered against it have been met."""
    battle = stage.battle
    waiting = (n for step in battle.agenda if step.name == "turn" for n in step.args)
    if not any(battle.figures[number].side == side for number in waiting):
        for figure in battle.side(1 - side):
            if figure.profile.defending or figure.profile.lowered:
                mark(stage, figure.id, ANSWERED)


def _drop_stance(stage: BxStage, figure: BxFigure) -> None:
    """It lasts to his next turn or the round's end, so that it meets slow blows too."""
    if ANSWERED in figure.marks:
        stage.put(figure.marked(ANSWERED, 0))
        stage.cast(figure.id)
        stage.change(ACTOR, replace(figure.profile, defending=False, lowered=""))


def slow_attacks(mode: Mode, stage: BxStage) -> None:
    battle, strike = stage.battle, Strike(mode)
    melee = mode.phases[-1].verbs

    def slow(figure: BxFigure) -> bool:
        if plan := declared(figure):
            return plan[0] in melee
        foes = [] if busy(figure) else within_reach(battle, figure)
        return bool(foes and mode.slow(strike.swing(battle, figure, foes[0]), figure.profile))

    stage.battle = battle.marked(LATE)
    if figures := [figure for figure in battle.figures if figure.fighting and slow(figure)]:
        # Gear breaks at once, so the sides take turns at being first.
        sides = sorted({figure.side for figure in figures}, reverse=bool(battle.round % 2))
        numbers = [figure.id for side in sides for figure in figures if figure.side == side]
        steps = [Step("declared", (number,)) for number in numbers]
        steps += [Step("slow-attack", (side, *numbers)) for side in sides]
        stage.push(*as_one(steps, len(sides) > 1))


def as_one(steps: list[Step], both_sides: bool) -> list[Step]:
    return [Step("together", (1,)), *steps, Step("together", (0,))] if both_sides else steps


def do_as_declared(mode: Mode, stage: BxStage, number: int) -> None:
    """A slow blow or late talent, if he can still carry it out."""
    figure = stage.battle.figures[number]
    if not figure.fighting or (plan := declared(figure)) is None:
        return
    figure = unmarked(figure, READY)
    stage.put(figure)
    action, choice = stage.rules.actions[plan[0]], Choice(plan[0], number, plan[1])
    battle = stage.battle
    gone = not battle.figures[choice.target].on_table
    if gone or action.refusal(battle, figure) or action.fault(battle, choice):
        stage.cast(number, choice.target)
        stage.tell("too-late", "B6")
    else:
        stage.perform(choice)


def slow_phase(mode: Mode, stage: BxStage, side: int, *numbers: int) -> None:
    """For those with a slow weapon who had no foe, or have lost him."""
    phase = Phase("slow", "B6", mode.phases[-1].verbs)
    _offer(stage, phase, _ready(stage, numbers, side), Step("slow-attack", (side, *numbers)))


def tidy(mode: Mode, stage: BxStage) -> None:
    stage.battle = stage.battle.marked(LATE, 0)
    for figure in stage.battle.figures:
        if figure.profile.unaware:
            figure = replace(figure, profile=replace(figure.profile, unaware=False))
        figure = unmarked(figure, *ROUND_MARKS)
        if OWED in figure.marks:
            figure = figure.marked(OWED, 0).marked(ACTED)
        stage.put(figure)
        _drop_stance(stage, figure)


STEPS: dict[str, Callable[..., None]] = {
    "surprise": surprise,
    "round": begin_round,
    "initiative": initiative,
    "turn": begin_turn,
    "together": together,
    "move": move_phase,
    "attack": attack_phase,
    "parting": parting,
    "acted": acted,
    "slow": slow_attacks,
    "declared": do_as_declared,
    "slow-attack": slow_phase,
    "tidy": tidy,
}

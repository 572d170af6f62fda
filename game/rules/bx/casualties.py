"""Those who fall, and those who would rather not (B5, B11)."""

from collections.abc import Callable

from msgspec.structs import replace

from game.core import victory
from game.core.battle import NOBODY, Fate, Step
from game.rules.bx.marks import (
    BRAWL,
    SHAKEN,
    TOGETHER,
    WAKES,
    BxFigure,
    BxStage,
    brawling_with,
    mark,
)

_CHECKED_AT_HALF, _CHECKED_AT_FIRST = "half-checked-", "first-checked-"


def _stricken(figure: BxFigure) -> bool:
    warrior = figure.profile
    if figure.fate == "senseless":
        return warrior.down
    return figure.on_table and bool(warrior.down or warrior.senseless or SHAKEN in figure.marks)


def count_the_cost(stage: BxStage) -> None:
    """After an attack: have its casualties removed next, unless both sides are acting."""
    if TOGETHER not in stage.battle.marks and any(map(_stricken, stage.battle.figures)):
        stage.push(Step("casualties"))


def remove_casualties(stage: BxStage, *only: int) -> None:
    """The step in which wounds count: everybody's, or only those of some figures."""
    for number in only or range(len(stage.battle.figures)):
        if _stricken(figure := stage.battle.figures[number]):
            _strike_down(stage, figure)
    if not only or TOGETHER not in stage.battle.marks:
        victory.check(stage)


def _strike_down(stage: BxStage, figure: BxFigure) -> None:
    warrior, nerve = figure.profile, figure.marks.get(SHAKEN, 0)
    mark(stage, figure.id, SHAKEN, 0)
    stage.cast(figure.id, figure.hurt_by)
    if warrior.down:
        alive = warrior.spared or warrior.hp > 0
        give_fate(stage, "out" if alive else "dead")
        if alive:
            stage.tell(*(("beaten", "V16") if warrior.spared else ("handless", "V15")))
        else:
            stage.tell("dies" if figure.hurt_by == NOBODY else "slain", "B5")
    elif warrior.senseless and figure.fighting:
        mark(stage, figure.id, WAKES, stage.battle.round + warrior.senseless)
        give_fate(stage, "senseless")
        stage.tell("drops", "V18")
    elif warrior.senseless:  # he was running, and will not be back
        give_fate(stage, "out")
        stage.tell("drops", "V18")
    elif figure.fighting:
        check_morale(stage, figure.id, nerve)


def give_fate(stage: BxStage, fate: Fate) -> None:
    """Take the actor out of the fight, and so out of any brawl (V17)."""
    end_brawl(stage, stage.actor)
    stage.put(replace(stage.actor, fate=fate))


def end_brawl(stage: BxStage, figure: BxFigure) -> None:
    if (other := brawling_with(figure)) != NOBODY:
        mark(stage, other, BRAWL, 0)
        mark(stage, figure.id, BRAWL, 0)


def fearless(figure: BxFigure) -> bool:
    return figure.leader or figure.profile.berserk


def check_morale(stage: BxStage, number: int, morale: int) -> None:
    stage.cast(number)
    stands = sum(stage.roll(2, 6, "B11", "morale")) <= morale
    if not stands:
        give_fate(stage, "fleeing")
    stage.tell("stands" if stands else "breaks", "B11", test="at most", need=morale, passed=stands)


def morale_step(stage: BxStage, *sides: int) -> None:
    checked = [_waver(stage, side) for side in sides]
    if any(checked):
        victory.check(stage)


def _waver(stage: BxStage, side: int) -> bool:
    battle = stage.battle
    switch = battle.setup.switches["morale"]
    came = [figure for figure in battle.side(side) if figure.fate != "went-home"]
    lost = sum(figure.fate not in ("fighting", "escaped") for figure in came)
    # Those lost before a scenario starts have had their check.
    before = sum(battle.recruit(figure).fate not in ("fighting", "escaped") for figure in came)
    causes = {
        f"{_CHECKED_AT_FIRST}{side}": switch == "printed" and lost > 0 and not before,
        f"{_CHECKED_AT_HALF}{side}": switch != "off" and 2 * lost >= len(came) > 2 * before,
    }
    due = [name for name, true in causes.items() if true and name not in battle.marks]
    for name in due:
        stage.battle = stage.battle.marked(name)
    if due and (wavering := [f for f in battle.fighters(side) if not fearless(f)]):
        stage.cast_side(side)
        stage.tell("waver", "B11", lost=lost, of=len(came))
        for figure in wavering:
            check_morale(stage, figure.id, figure.profile.nerve)
    return bool(due)


STEPS: dict[str, Callable[..., None]] = {"casualties": remove_casualties, "morale": morale_step}

"""Casualties and morale (B5, B11)."""

from collections.abc import Callable

from msgspec.structs import replace

from game.core import victory
from game.core.battle import NOBODY, Fate, Step
from game.rules.bx.marks import (
    BRAWL,
    MORALE_DUE,
    SIMULTANEOUS,
    WAKES,
    BxBattle,
    BxFigure,
    BxStage,
    brawling_with,
    mark,
)

_CHECKED_AT_HALF, _CHECKED_AT_FIRST = "half-checked-", "first-checked-"  # marks, with a side
_NOT_LOST = ("fighting", "escaped")


def _is_casualty(figure: BxFigure) -> bool:
    warrior = figure.profile
    if figure.fate == "senseless":
        return warrior.down
    return figure.on_table and bool(warrior.down or warrior.senseless or MORALE_DUE in figure.marks)


def queue_casualties(live: BxStage) -> None:
    """After an attack: have its casualties removed next, unless both sides are acting."""
    if SIMULTANEOUS not in live.battle.marks and any(map(_is_casualty, live.battle.figures)):
        live.push(Step("casualties"))


def remove_casualties(live: BxStage, *only: int) -> None:
    """The step in which wounds count: everybody's, or only those of some figures."""
    for number in only or range(len(live.battle.figures)):
        if _is_casualty(figure := live.battle.figures[number]):
            _apply_wounds(live, figure)
    if not only or SIMULTANEOUS not in live.battle.marks:
        victory.check(live)


def _apply_wounds(live: BxStage, figure: BxFigure) -> None:
    warrior, morale = figure.profile, figure.marks.get(MORALE_DUE, 0)
    mark(live, figure.id, MORALE_DUE, 0)
    live.cast(figure.id, figure.hurt_by)
    if warrior.down:
        _fall(live, figure)
    elif warrior.senseless and figure.fighting:
        mark(live, figure.id, WAKES, live.battle.round + warrior.senseless)
        give_fate(live, "senseless")
        live.tell("drops", "V18")
    elif warrior.senseless:  # V18: one who was fleeing is simply out
        give_fate(live, "out")
        live.tell("drops", "V18")
    elif figure.fighting:
        check_morale(live, figure.id, morale)


def _fall(live: BxStage, figure: BxFigure) -> None:
    if figure.profile.spared:
        give_fate(live, "out")
        live.tell("beaten", "V16")
    elif figure.profile.hp > 0:
        give_fate(live, "out")
        live.tell("handless", "V15")
    else:
        give_fate(live, "dead")
        live.tell("dies" if figure.hurt_by == NOBODY else "slain", "B5")


def give_fate(live: BxStage, fate: Fate) -> None:
    """Take the actor out of the fight, and so out of any brawl (V17)."""
    end_brawl(live, live.actor)
    live.put(replace(live.actor, fate=fate))


def end_brawl(live: BxStage, figure: BxFigure) -> None:
    if (other := brawling_with(figure)) != NOBODY:
        mark(live, other, BRAWL, 0)
        mark(live, figure.id, BRAWL, 0)


def fearless(figure: BxFigure) -> bool:
    """B11: he never checks morale."""
    return figure.leader or figure.profile.berserk


def checks_morale(battle: BxBattle, figure: BxFigure) -> bool:
    return battle.setup.switches["morale"] != "off" and not fearless(figure)


def check_morale(live: BxStage, number: int, morale: int) -> None:
    live.cast(number)
    stands = sum(live.roll(2, 6, "B11", "morale")) <= morale
    if not stands:
        give_fate(live, "fleeing")
    live.tell("stands" if stands else "breaks", "B11", test="at most", need=morale, passed=stands)


def morale_step(live: BxStage, *sides: int) -> None:
    checked = [_check_side(live, side) for side in sides]
    if any(checked):
        victory.check(live)


def _check_side(live: BxStage, side: int) -> bool:
    """B11: check the side's morale if its losses call for it, and say whether they did."""
    battle = live.battle
    switch = battle.setup.switches["morale"]
    came = [figure for figure in battle.side(side) if figure.fate != "went-home"]
    lost = len([figure for figure in came if figure.fate not in _NOT_LOST])
    # Those lost before a scenario starts have had their check.
    lost_before = len([figure for figure in came if battle.recruit(figure).fate not in _NOT_LOST])
    causes = []
    if switch == "printed" and lost and not lost_before:
        causes.append(f"{_CHECKED_AT_FIRST}{side}")
    if switch != "off" and 2 * lost >= len(came) > 2 * lost_before:
        causes.append(f"{_CHECKED_AT_HALF}{side}")
    due = [name for name in causes if name not in battle.marks]
    for name in due:
        live.battle = live.battle.marked(name)
    if due and (wavering := [f for f in battle.fighters(side) if not fearless(f)]):
        live.cast_side(side)
        live.tell("waver", "B11", lost=lost, of=len(came))
        for figure in wavering:
            check_morale(live, figure.id, figure.profile.current_morale)
    return bool(due)


STEPS: dict[str, Callable[..., None]] = {"casualties": remove_casualties, "morale": morale_step}

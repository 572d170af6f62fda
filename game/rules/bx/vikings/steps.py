"""The steps that Vikings adds to a battle: shopping, rages and waking (V1, V9, V11, V18)."""

from collections.abc import Callable

from msgspec.structs import replace

from game.core.battle import Step
from game.core.contact import engaged
from game.core.questions import DONE, Question
from game.core.table import ACTOR
from game.rules.bx.marks import FOUGHT, MOVED, WAKES, BxStage, mark
from game.rules.bx.mode import Mode
from game.rules.bx.moves import berserk_move, walk_path
from game.rules.bx.vikings.actions import CALM
from game.rules.bx.vikings.shop import SHOP
from game.rules.bx.words import gear


def shopping(mode: Mode, live: BxStage) -> None:
    """V1, for every character who has not been to the shop already."""
    for figure in live.battle.figures:
        live.cast(figure.id)
        kind = "bought"
        unspent = figure.profile.calling and not figure.profile.silver
        if unspent and live.battle.setup.switches["gear"] == "bought":
            _buy(live)
            kind = "buys"
        if (warrior := live.actor.profile).silver:
            goods = ", ".join(gear(replace(warrior, mount=""))) or "nothing"
            live.tell(kind, "V1", silver=warrior.silver, goods=goods)


def _buy(live: BxStage) -> None:
    rules, warrior = live.rules, live.actor.profile
    purse = SHOP.roll_purse(live)
    taste = live.roll(1, SHOP.tastes, "V1", "taste")[0]
    kit = rules.read(rules.write(warrior))
    kit = rules.read(SHOP.dress(kit, purse, SHOP.suggest(kit, purse, taste)))
    dressed = rules.enlist(live, kit, {})
    live.change(ACTOR, replace(dressed, start=warrior.start, lost=warrior.lost))


def offer_rage(mode: Mode, live: BxStage, side: int) -> None:
    """V9: ask which of a side's fighters go berserk."""
    battle, berserk = live.battle, live.rules.actions["berserk"]
    if able := tuple([f.id for f in battle.fighters(side) if not berserk.refusal(battle, f)]):
        choice = live.ask(Question(side, "rage", "V9", able, ("berserk",), True))
        if choice.verb == DONE:
            for number in able:
                mark(live, number, CALM)
        else:
            live.push(Step("rage", (side,)))
            live.perform(choice)


def move_idle_berserker(mode: Mode, live: BxStage, *numbers: int) -> None:
    """V11: a free berserker whom his player has left standing goes by himself."""
    battle = live.battle
    for figure in (battle.figures[number] for number in numbers):
        idle = figure.fighting and figure.profile.berserk and MOVED not in figure.marks
        if idle and not engaged(battle, figure) and battle.fighters(1 - figure.side):
            mark(live, figure.id, MOVED)
            live.push(Step("drawn-on", numbers))
            if way := berserk_move(battle, figure, mode.pace(battle, figure)):
                live.cast(figure.id)
                live.tell("drawn-on", "V11")
                walk_path(mode, live, way.path, "moves", "V11")
            return


def strike_with_idle_berserker(mode: Mode, live: BxStage, *numbers: int) -> None:
    """V11: a berserker who could have attacked, and has not, strikes by himself."""
    battle, strike = live.battle, live.rules.actions["strike"]
    for figure in (battle.figures[number] for number in numbers):
        if figure.fighting and figure.profile.berserk and not strike.refusal(battle, figure):
            for choice in strike.choices(battle, figure):
                if strike.could_hit(battle, choice):
                    live.push(Step("frenzy", numbers))
                    live.cast(figure.id)
                    live.tell("frenzy", "V11")
                    live.perform(choice)
                    return


def roll_giants_saves(mode: Mode, live: BxStage) -> None:
    """V9: a half-giant who attacked or was attacked goes berserk unless he saves."""
    for figure in live.battle.figures:
        warrior = figure.profile
        provoked = figure.fighting and FOUGHT in figure.marks and not warrior.berserk
        if provoked and warrior.calling == "half-giant":
            live.cast(figure.id)
            need = mode.save(warrior)
            calm = live.roll(1, 20, "V9", "save")[0] >= need
            live.change(ACTOR, replace(warrior, berserk=not calm))
            kind = "giant-calm" if calm else "giant-rages"
            live.tell(kind, "V9", test="at least", need=need, passed=calm, also="V8")


def wake_the_senseless(mode: Mode, live: BxStage) -> None:
    """V18."""
    for figure in live.battle.figures:
        if figure.fate == "senseless" and figure.marks.get(WAKES, 0) <= live.battle.round:
            awake = replace(figure.profile, senseless=0)
            live.put(replace(figure.marked(WAKES, 0), fate="fighting", profile=awake))
            live.cast(figure.id)
            live.tell("wakes", "V18")


def step_back(mode: Mode, live: BxStage, number: int) -> None:
    """V19."""
    side = live.battle.figures[number].side
    choice = live.ask(Question(side, "step-back", "V19", (number,), ("step-back",), True))
    if choice.verb != DONE:
        live.perform(choice)


STEPS: dict[str, Callable[..., None]] = {
    "shopping": shopping,
    "rage": offer_rage,
    "drawn-on": move_idle_berserker,
    "frenzy": strike_with_idle_berserker,
    "giants": roll_giants_saves,
    "waking": wake_the_senseless,
    "step-back": step_back,
}

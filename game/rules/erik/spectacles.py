"""Spectacular events (E22). `SPECTACLES`, at the end, is the printed table."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from game.core.board import INCH
from game.core.contact import foes_touching, gap, nearest_first, sees
from game.core.live_table import LiveTable
from game.core.table import ACTOR, Table
from game.rules.erik.blow import blow, in_melee
from game.rules.erik.fighter import Fighter

SWEEP_REACH = 2 * INCH
STUNNED = "stunned"  # a mark: he makes no attack in his next turn
_OWN_FUMBLE = "own fumble"

Pair = tuple[Fighter, Fighter]  # the actor and his target


class Fumble(NamedTuple):
    """A critical miss."""

    man: Fighter
    foe: Fighter
    foe_in_reach: bool = True  # of a sweep
    missile: bool = False


def spectacle(table: Table, fumble: Fumble) -> Pair:
    """E22: the man who rolled the critical miss rolls 2d6."""
    happens = SPECTACLES[sum(table.roll(2, 6, "E22", "spectacle"))]
    return happens(table, fumble)


def killed_outright(table: Table, fumble: Fumble) -> Pair:
    man = table.change(ACTOR, fumble.man.killed(), _OWN_FUMBLE)
    table.tell("killed-outright", "E22")
    return man, fumble.foe


def last_words(table: Table, fumble: Fumble) -> Pair:
    man = table.change(ACTOR, fumble.man.killed(), _OWN_FUMBLE)
    table.tell("last-words", "E22")
    return man, fumble.foe


def dying(table: Table, fumble: Fumble) -> Pair:
    man = table.change(ACTOR, replace(fumble.man, mortal_wound=True), _OWN_FUMBLE)
    table.tell("dying", "E22")
    return man, fumble.foe


def hurt_leg(table: Table, fumble: Fumble) -> Pair:
    man = table.change(ACTOR, replace(fumble.man, leg_wound=True))
    table.tell("hurt-leg", "E22")
    return man, fumble.foe


def hurt_arm(table: Table, fumble: Fumble) -> Pair:
    man = table.change(ACTOR, replace(fumble.man, arm_wound=True))
    table.tell("hurt-arm", "E22")
    return man, fumble.foe


def scratch(table: Table, fumble: Fumble) -> Pair:
    man = table.change(ACTOR, fumble.man)
    table.tell("scratch", "E22")
    return man, fumble.foe


def insult(table: Table, fumble: Fumble) -> Pair:
    table.on_board(_stun_target if fumble.missile else _stun_foes_in_contact)
    table.tell("insult", "E22")
    return fumble.man, fumble.foe


def _stun_target(live: LiveTable[Fighter]) -> None:
    live.put(live.target.marked(STUNNED))


def _stun_foes_in_contact(live: LiveTable[Fighter]) -> None:
    for foe in foes_touching(live.battle, live.actor):
        live.put(foe.marked(STUNNED))


def deed_for_the_sagas(table: Table, fumble: Fumble) -> Pair:
    man, foe = fumble.man, fumble.foe
    table.tell("deed", "E22")
    if table.choose("deed", "E22", ("sweep", "pluck")) == "pluck":
        man = table.change(ACTOR, replace(man, plucks=True))
        table.tell("will-pluck", "E22")
        return man, foe
    table.tell("sweep", "E22")
    if fumble.foe_in_reach and not foe.dead:
        foe = table.call(_sweep_blow, man, foe)
    table.on_board(_sweep_other_foes)
    return man, foe


def _sweep_blow(table: Table, man: Fighter, foe: Fighter) -> Fighter:
    return table.call(blow, in_melee(man, "sweep"), man, foe, False).target


def _sweep_other_foes(live: LiveTable[Fighter]) -> None:
    man, first = live.actor, live.target
    for foe in nearest_first(man, live.battle.fighters(first.side)):
        in_reach = gap(man, foe) <= SWEEP_REACH and sees(live.battle, man, foe)
        if in_reach and foe.id != first.id and not foe.profile.dead:
            live.cast(man.id, foe.id)
            _sweep_blow(live, man.profile, foe.profile)


def ancestors_stir(table: Table, fumble: Fumble) -> Pair:
    return table.call(_roll_gain, fumble.man), fumble.foe


def _roll_gain(table: Table, man: Fighter) -> Fighter:
    gain = sum(table.roll(2, 6, "E22", "ancestors"))
    man = table.change(ACTOR, replace(man, gained=man.gained + gain))
    table.tell(man.stirring, "E22", gain=gain, erik=man.erik)
    return man


SPECTACLES: dict[int, Callable[[Table, Fumble], Pair]] = {
    2: killed_outright,
    3: last_words,
    4: dying,
    5: hurt_leg,
    6: hurt_arm,
    7: hurt_arm,
    8: scratch,
    9: scratch,
    10: insult,
    11: deed_for_the_sagas,
    12: ancestors_stir,
}

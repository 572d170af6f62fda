"""A whole exchange: the blow, any spectacular event, and any free hack (E14, E20, E21, E23)."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.core.board import INCH
from game.core.live_table import LiveTable
from game.core.questions import Question
from game.core.table import ACTOR, TARGET, Table
from game.rules.erik.blow import Swing, blow, in_melee
from game.rules.erik.fighter import Fighter
from game.rules.erik.kit import BOWS, THROWN
from game.rules.erik.spectacles import SWEEP_REACH, Fumble, Pair, spectacle

LONG_RANGE = 6 * INCH
HACK_USES = ("hack", "step-back", "draw", "swig")


class Shot(NamedTuple):
    """How far a missile goes, and the switch `bows`."""

    distance: float
    slow_bows: bool

    def banded(self) -> "Shot":
        """The same shot at one standard distance for its range band, so that odds are shared."""
        for band in (SWEEP_REACH, LONG_RANGE):
            if self.distance <= band:
                return Shot(band, self.slow_bows)
        return Shot(2 * LONG_RANGE, self.slow_bows)


class Exchange(Struct, frozen=True, gc=False):
    attacker: Fighter
    target: Fighter
    # Of the first blow.
    hit: bool
    wound: bool
    kill: bool
    spectacular: bool
    free_hack: bool


def melee(table: Table, attacker: Fighter, target: Fighter, whole: bool = True) -> Exchange:
    """Unless `whole`, it stops where a free hack is earned."""
    attacker = draw_sidearm(table, ACTOR, attacker)
    target = draw_sidearm(table, TARGET, target)
    return _exchange(table, in_melee(attacker), attacker, target, distance=0, whole=whole)


def draw_sidearm(table: Table, who: int, fighter: Fighter) -> Fighter:
    """E5: an engaged archer takes up his first melee weapon."""
    if fighter.weapon in BOWS and fighter.sidearm:
        fighter = table.change(who, fighter.holding(fighter.sidearm))
        table.tell("draws-sidearm", "E5", who, weapon=fighter.weapon)
    return fighter


def as_missile(attacker: Fighter, shot: Shot) -> Swing:
    """E23: what the weapon in his hand does as a missile."""
    weapon, long_range = attacker.weapon, shot.distance > LONG_RANGE
    if weapon in BOWS:
        return Swing("missile", weapon, BOWS[weapon], far=long_range and shot.slow_bows)
    return Swing("missile", weapon, THROWN[weapon], far=long_range)


def missile(table: Table, attacker: Fighter, target: Fighter, shot: Shot) -> Exchange:
    swing = as_missile(attacker, shot)
    attacker = loosed(table, attacker, shot)
    return _exchange(table, swing, attacker, target, shot.distance, whole=True)


def loosed(table: Table, attacker: Fighter, shot: Shot) -> Fighter:
    """E23: a thrown weapon is gone, and a slow bow is empty."""
    if attacker.weapon not in BOWS:
        return table.change(ACTOR, replace(attacker, weapons=attacker.weapons[1:]))
    return table.change(ACTOR, replace(attacker, unloaded=True)) if shot.slow_bows else attacker


def _exchange(
    table: Table, swing: Swing, attacker: Fighter, target: Fighter, distance: float, whole: bool
) -> Exchange:
    """E14: the blow, then the attacker's spectacular event, then the defender's free hack."""
    if attacker.resolute:
        swing = swing._replace(resolute=True)
        attacker = table.change(ACTOR, replace(attacker, resolute=False))
    first = table.call(blow, swing, attacker, target, distance > LONG_RANGE)
    wounded = first.target.lost > target.lost
    attacker, target = first.attacker, first.target
    if first.fumbled:
        fumble = Fumble(
            attacker,
            target,
            foe_in_reach=distance <= SWEEP_REACH,
            missile=swing.manner == "missile",
        )
        attacker, target = table.call(spectacle, fumble)
    hacks = first.free_hack and not attacker.dead and not target.dead
    if hacks and whole:
        target, attacker = table.turned(free_hack, target, attacker)
    return Exchange(
        attacker,
        target,
        hit=first.lands,
        wound=wounded,
        kill=first.target.dead,
        spectacular=first.fumbled,
        free_hack=hacks,
    )


def free_hack(table: Table, hacker: Fighter, target: Fighter) -> Pair:
    """E21: its owner strikes it, or uses it otherwise."""
    if table.on_board(_used_otherwise):
        return hacker, target
    return hack(table, hacker, target)


def hack(table: Table, hacker: Fighter, target: Fighter) -> Pair:
    """E20."""
    struck = table.call(blow, in_melee(hacker, "hack"), hacker, target, False)
    if struck.fumbled:
        return table.call(spectacle, Fumble(hacker, struck.target))
    return hacker, struck.target


def _used_otherwise(live: LiveTable[Fighter]) -> bool:
    owner = live.actor
    question = Question(owner.side, "hack", "E21", (owner.id,), HACK_USES, target=live.target.id)
    choice = live.ask(question)
    live.perform(choice)
    return choice.verb != "hack"

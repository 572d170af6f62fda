"""A whole exchange: the blow, any spectacular event, and any free hack (E14, E20 to E23)."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from game.core.board import INCH
from game.core.contact import foes_touching, gap, nearest_first, sees
from game.core.questions import Question
from game.core.stage import Stage
from game.core.table import ACTOR, TARGET, Table
from game.rules.erik.blow import Swing, aim, height_over, in_melee, wound
from game.rules.erik.fighter import BOWS, MELEE, Fighter

SWEEP_REACH = 2 * INCH
LONG_RANGE = 6 * INCH
STUNNED = "stunned"  # a mark: he makes no attack in his next turn
HACK_USES = ("hack", "step-back", "draw", "swig")


class Shot(NamedTuple):
    """How far a missile goes."""

    distance: float
    slow_bows: bool

    def reduced(self) -> "Shot":
        """The same shot at a standard distance that no rule tells from it, so that odds merge."""
        bands = (SWEEP_REACH, LONG_RANGE)
        return Shot(next((b for b in bands if self.distance <= b), 2 * LONG_RANGE), self.slow_bows)


class Blow(NamedTuple):
    attacker: Fighter
    target: Fighter
    lands: bool
    fumbled: bool
    opening: bool


class Exchange(NamedTuple):
    attacker: Fighter
    target: Fighter
    # Of the first blow.
    hit: bool
    wound: bool
    kill: bool
    spectacular: bool
    free_hack: bool


def blow(table: Table, swing: Swing, attacker: Fighter, target: Fighter, beyond: bool) -> Blow:
    """One blow or missile, without its consequences. `beyond` is a range of more than 6"."""
    aimed, target = table.call(aim, swing, attacker, target)
    if aimed.lands and swing.manner == "missile" and target.plucks:
        target = table.change(TARGET, replace(target, plucks=False))
        table.tell("plucks", "E22", TARGET, weapon=swing.weapon)
        caught = "arrow" if swing.weapon in BOWS else swing.weapon
        thrown = Swing("missile", caught, "ordinary", far=beyond, deed=True)
        back = table.turned(blow, thrown, target, attacker, beyond)
        return Blow(back.target, back.attacker, False, False, False)
    if aimed.lands:
        target = table.call(wound, swing, aimed.critical, height_over(attacker, target), target)
    return Blow(attacker, target, aimed.lands, aimed.fumbled, aimed.opening)


def melee(table: Table, attacker: Fighter, target: Fighter, whole: bool = True) -> Exchange:
    """Unless `whole`, it stops where a free hack is earned."""
    attacker = draw_sidearm(table, ACTOR, attacker)
    target = draw_sidearm(table, TARGET, target)
    return _exchange(table, in_melee(attacker), attacker, target, 0, whole)


def loosed(attacker: Fighter, shot: Shot) -> Swing:
    """E23: what the weapon in his hand does as a missile."""
    beyond = shot.distance > LONG_RANGE
    if attacker.weapon in BOWS:
        return Swing("missile", attacker.weapon, "fearsome", beyond and shot.slow_bows)
    return Swing("missile", attacker.weapon, "ordinary", beyond)


def missile(table: Table, attacker: Fighter, target: Fighter, shot: Shot) -> Exchange:
    swing = loosed(attacker, shot)
    if attacker.weapon not in BOWS:
        attacker = table.change(ACTOR, replace(attacker, weapons=attacker.weapons[1:]))
    elif shot.slow_bows:
        attacker = table.change(ACTOR, replace(attacker, unloaded=True))
    return _exchange(table, swing, attacker, target, shot.distance, True)


def _exchange(
    table: Table, swing: Swing, attacker: Fighter, target: Fighter, distance: float, whole: bool
) -> Exchange:
    first = table.call(blow, swing, attacker, target, distance > LONG_RANGE)
    wounded, killed = first.target.lost > target.lost, first.target.dead
    attacker, target = first.attacker, first.target
    if first.fumbled:
        flying = swing.manner == "missile"
        attacker, target = table.call(spectacle, attacker, target, distance <= SWEEP_REACH, flying)
    hacks = first.opening and not attacker.dead and not target.dead
    if hacks and whole:
        target, attacker = table.turned(free_hack, target, attacker)
    return Exchange(attacker, target, first.lands, wounded, killed, first.fumbled, hacks)


def draw_sidearm(table: Table, who: int, archer: Fighter) -> Fighter:
    """E5: an engaged archer takes up his first melee weapon."""
    if archer.weapon in BOWS:
        for weapon in archer.weapons:
            if weapon in MELEE:
                archer = table.change(who, archer.holding(weapon))
                table.tell("draws-sidearm", "E5", who, weapon=weapon)
                break
    return archer


def free_hack(table: Table, hacker: Fighter, target: Fighter) -> tuple[Fighter, Fighter]:
    """E20, E21."""
    if table.on_board(_used_otherwise):
        return hacker, target
    return hack(table, hacker, target)


def hack(table: Table, hacker: Fighter, target: Fighter) -> tuple[Fighter, Fighter]:
    struck = table.call(blow, in_melee(hacker, "hack"), hacker, target, False)
    if struck.fumbled:
        return table.call(spectacle, hacker, struck.target, True, False)
    return hacker, struck.target


def _used_otherwise(stage: Stage[Fighter]) -> bool:
    owner = stage.actor
    question = Question(owner.side, "hack", "E21", (owner.id,), HACK_USES, target=stage.target.id)
    choice = stage.ask(question)
    stage.perform(choice)
    return choice.verb != "hack"


def spectacle(
    table: Table, fumbler: Fighter, foe: Fighter, near: bool, flying: bool
) -> tuple[Fighter, Fighter]:
    """E22. `near`: the foe is within a sweep's reach. `flying`: the fumble was a missile's."""
    total = sum(table.roll(2, 6, "E22", "spectacle"))
    if total == 10:
        table.on_board(_stun_target if flying else _stun_neighbours)
        table.tell("insult", "E22")
    elif total == 11:
        return _deed(table, fumbler, foe, near)
    elif total == 12:
        fumbler = table.call(_ancestors, fumbler)
    else:
        kind, hurt = _mishap(fumbler, total)
        fumbler = table.change(ACTOR, hurt, "own fumble" if total <= 4 else "")
        table.tell(kind, "E22")
    return fumbler, foe


def _mishap(fumbler: Fighter, total: int) -> tuple[str, Fighter]:
    if total <= 3:
        return "killed-outright" if total == 2 else "last-words", fumbler.hurt(fumbler.life)
    if total == 4:
        return "dying", replace(fumbler, mortal_wound=True)
    if total == 5:
        return "hurt-leg", replace(fumbler, leg_wound=True)
    if total <= 7:
        return "hurt-arm", replace(fumbler, arm_wound=True)
    return "scratch", fumbler


def _stun_target(stage: Stage[Any]) -> None:
    stage.put(stage.target.marked(STUNNED))


def _stun_neighbours(stage: Stage[Any]) -> None:
    for foe in foes_touching(stage.battle, stage.actor):
        stage.put(foe.marked(STUNNED))


def _deed(table: Table, hero: Fighter, foe: Fighter, near: bool) -> tuple[Fighter, Fighter]:
    table.tell("deed", "E22")
    if table.choose("deed", "E22", ("sweep", "pluck")) == "pluck":
        hero = table.change(ACTOR, replace(hero, plucks=True))
        table.tell("will-pluck", "E22")
        return hero, foe
    table.tell("sweep", "E22")
    if near and not foe.dead:
        foe = table.call(_sweep_blow, hero, foe)
    table.on_board(_sweep_bystanders)
    return hero, foe


def _sweep_blow(table: Table, hero: Fighter, foe: Fighter) -> Fighter:
    return table.call(blow, in_melee(hero, "sweep"), hero, foe, False).target


def _sweep_bystanders(stage: Stage[Fighter]) -> None:
    hero, first = stage.actor, stage.target
    for foe in nearest_first(hero, stage.battle.fighters(first.side)):
        in_reach = gap(hero, foe) <= SWEEP_REACH and sees(stage.battle, hero, foe)
        if in_reach and foe.id != first.id and not foe.profile.dead:
            stage.cast(hero.id, foe.id)
            _sweep_blow(stage, hero.profile, foe.profile)


def _ancestors(table: Table, fighter: Fighter) -> Fighter:
    if fighter.people in ("saxon", "norman") and not fighter.hero:
        table.tell("ancestors-sleep", "E22")
        return fighter
    gain = sum(table.roll(2, 6, "E22", "ancestors"))
    fighter = table.change(ACTOR, replace(fighter, gained=fighter.gained + gain))
    table.tell(
        "song" if fighter.people == "celt" else "berserk", "E22", gain=gain, erik=fighter.erik
    )
    return fighter

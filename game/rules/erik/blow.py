"""One blow or missile, in order (E9 to E13). The defences are in `defence`."""

from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.core.dice import Faces
from game.core.modifiers import Modifier, amounts_first, total
from game.core.table import ACTOR, TARGET, Fact, Table
from game.rules.erik.defence import Attack, Parried, guard_breaks, parry, shield_die
from game.rules.erik.fighter import Cover, Fighter, Need, Protection, armour_on, halved, judge
from game.rules.erik.kit import BOWS, Weight

Manner = Literal["strike", "hack", "sweep", "missile"]
_RULES = {"strike": "E9", "hack": "E20", "sweep": "E22", "missile": "E23"}
_LOCATION_TABLE = {1: "legs", 2: "torso", 3: "arms", 4: "arms", 5: "chest", 6: "head"}


class Swing(NamedTuple):
    """What an attack is made with."""

    manner: Manner
    weapon: str
    weight: Weight
    far: bool = False  # his ERIK is halved
    deed: bool = False  # part of a deed for the sagas, so no spectacular event comes of it
    resolute: bool = False  # E25

    @property
    def can_be_parried(self) -> bool:
        """E19, E20, E23."""
        return self.manner in ("strike", "sweep")

    @property
    def risks_free_hack(self) -> bool:
        """E20, E22, E23."""
        return self.manner == "strike"


class Defended(Struct, frozen=True, gc=False):
    """An attack, after every defence."""

    lands: bool
    critical: bool
    fumbled: bool
    free_hack: bool


@dataclass(unsafe_hash=True, slots=True)
class Harm:
    """What a blow does. Odds merge equal damage, as only the saga needs the other fields."""

    damage: int
    location: str = field(compare=False)
    rolled: int = field(compare=False)


class Blow(Struct, frozen=True, gc=False):
    attacker: Fighter
    target: Fighter
    lands: bool = False
    fumbled: bool = False
    free_hack: bool = False


def in_melee(attacker: Fighter, manner: Manner = "strike") -> Swing:
    return Swing(manner, attacker.weapon or "fist", attacker.weight, deed=manner == "sweep")


def blow(table: Table, swing: Swing, attacker: Fighter, target: Fighter, long_range: bool) -> Blow:
    """E9 to E13: one blow or missile, without what comes after it (E14)."""
    attack, target = table.call(attack_and_defence, swing, attacker, target)
    if attack.lands and swing.manner == "missile" and target.plucks:
        return _return_missile(table, swing, attacker, target, long_range)
    if attack.lands:
        height = location_modifiers(attacker, target)
        target = table.call(wound, swing, attack.critical, height, target)
    return Blow(attacker, target, attack.lands, attack.fumbled, attack.free_hack)


def attack_and_defence(
    table: Table, swing: Swing, attacker: Fighter, target: Fighter
) -> tuple[Defended, Fighter]:
    """E9, E10: the attack roll, the shield die and the parry. Also gives the target after them."""
    guard = guard_against(swing, target)
    attack = table.call(attack_roll, swing, attacker.need(swing.far), guard)
    if attack.hits_guard and swing.weight == "fearsome" and table.call(guard_breaks, guard):
        unguarded = replace(target, shield=False, shield_broken=target.shield, off_hand="")
        target = table.change(TARGET, unguarded)
        table.tell("guard-breaks", "E18", TARGET, guard=guard)
    parried = Parried()
    if swing.can_be_parried and target.parrying:
        parried = table.call(parry, target.need(), attack, swing.risks_free_hack)
    lands = attack.success and not attack.blocked and not parried.stops
    defended = Defended(
        lands=lands,
        critical=lands and attack.critical,
        fumbled=attack.critical and not attack.success,
        free_hack=attack.free_hack or parried.free_hack,
    )
    return defended, target


def guard_against(swing: Swing, target: Fighter) -> str:
    """What the target rolls a shield die with. He rolls none under E20 or E25."""
    if swing.manner == "hack" or swing.resolute:
        return ""
    return target.guard(missile=swing.manner == "missile")


def attack_dice(table: Table, swing: Swing) -> Faces:
    """E9, E25: the two dice that count."""
    if swing.resolute:
        return tuple(sorted(table.roll(3, 6, "E25", "attack"))[:2])
    return table.roll(2, 6, "E9", "attack")


def attack_roll(table: Table, swing: Swing, need: Need, guard: str) -> Attack:
    """E9, and then the shield die, which is compared with the same dice."""
    dice = attack_dice(table, swing)
    success, critical = judge(dice, need.under)
    if swing.deed and not success:
        critical = False  # E22: a deed causes no spectacular event
    if success:
        result = "critical" if critical else "hits"
    else:
        result = "fumbles" if critical else "misses"
    kind, rule = f"{swing.manner}-{result}", "E3" if critical else _RULES[swing.manner]
    test: dict[str, Fact] = {"test": "under"}
    if swing.resolute:
        kind, rule = f"resolute-{kind}", "E25"
        test = {"test": "lowest two under", "kept": f"{dice[0]}+{dice[1]}"}
    table.tell(
        kind, rule, weapon=swing.weapon, **test, need=need.under, passed=success, mods=need.workings
    )
    attack = Attack(success, critical)
    return shield_die(table, guard, dice, attack, swing.risks_free_hack) if guard else attack


def location_modifiers(attacker: Fighter, target: Fighter) -> tuple[Modifier, ...]:
    """E11: what changes the location die."""
    if attacker.mounted and not target.mounted:
        return (Modifier(+1, "from horseback"),)
    if target.mounted and not attacker.mounted:
        return (Modifier(-1, "against a rider"),)
    return ()


def roll_location(table: Table, height: tuple[Modifier, ...]) -> str:
    """E11."""
    (die,) = table.roll(1, 6, "E11", "location")
    location = _LOCATION_TABLE[min(max(die + total(height), 1), 6)]
    table.tell("located", "E11", location=location, mods=amounts_first(height))
    return location


def damage_modifiers(weight: Weight) -> tuple[Modifier, ...]:
    """E12: what changes the damage die."""
    if weight == "light":
        return (Modifier(0, "halved for a light weapon"),)
    if weight == "fearsome":
        return (Modifier(+2, "for a fearsome one"),)
    return ()


def roll_damage(table: Table, weight: Weight, critical: bool) -> int:
    """E12: the damage before armour."""
    (damage,) = table.roll(1, 6, "E12", "damage")
    if weight == "light":
        damage = halved(damage)
    damage += total(damage_modifiers(weight))
    if critical:
        damage += table.roll(1, 6, "E12", "critical")[0]
    return damage


def roll_harm(
    table: Table, weight: Weight, critical: bool, height: tuple[Modifier, ...], cover: Cover
) -> Harm:
    """E11, E12, E13."""
    location = table.call(roll_location, height)
    rolled = table.call(roll_damage, weight, critical)
    return Harm(max(0, rolled - armour_on(cover, location).value), location, rolled)


def wound(
    table: Table, swing: Swing, critical: bool, height: tuple[Modifier, ...], target: Fighter
) -> Fighter:
    """A blow that lands takes its damage off the target (E4)."""
    cover = target.cover
    harm = table.call(roll_harm, swing.weight, critical, height, cover)
    armour = armour_on(cover, harm.location)
    return take_harm(table, swing.weapon, harm, armour, target, _damage_words(swing.weight))


def take_harm(
    table: Table, weapon: str, harm: Harm, armour: Protection, target: Fighter, mods: str = ""
) -> Fighter:
    """E4, however the harm was arrived at."""
    if harm.damage:
        target = table.change(TARGET, target.hurt(harm.damage), weapon)
        kind = "wound-through-armour" if armour.value else "wound"
    else:
        kind = "armour-holds"
    table.tell(
        kind,
        "E13" if armour.value else "E12",
        ACTOR,
        location=harm.location,
        armour=armour.name,
        value=armour.value,
        rolled=harm.rolled,
        damage=harm.damage,
        left=target.life,
        mods=mods,
    )
    return target


@cache
def _damage_words(weight: Weight) -> str:
    """Cached, because the odds play `wound` many thousands of times."""
    return amounts_first(damage_modifiers(weight))


def _return_missile(
    table: Table, swing: Swing, shooter: Fighter, catcher: Fighter, long_range: bool
) -> Blow:
    """E22, on an 11: he plucks the missile from the air and throws it back."""
    catcher = table.change(TARGET, replace(catcher, plucks=False))
    table.tell("plucks", "E22", TARGET, weapon=swing.weapon)
    caught = "arrow" if swing.weapon in BOWS else swing.weapon
    throw = Swing("missile", caught, "ordinary", far=long_range, deed=True)
    returned = table.turned(blow, throw, catcher, shooter, long_range)
    return Blow(attacker=returned.target, target=returned.attacker)

"""One blow or missile, in order (E2, E3, E9 to E13, E16 to E19)."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec.structs import replace

from game.core.dice import Faces
from game.core.table import ACTOR, TARGET, Table
from game.rules.erik.fighter import LOCATIONS, Cover, Fighter, Weight

Manner = Literal["strike", "hack", "sweep", "missile"]
_RULES = {"strike": "E9", "hack": "E20", "sweep": "E22", "missile": "E23"}
_BY_DIE = ("legs", "torso", "arms", "arms", "chest", "head")
_BREAKS_ON = 5
_WEIGHTS = {
    "light": "halved for a light weapon",
    "ordinary": "",
    "fearsome": "+2 for a fearsome one",
}


class Swing(NamedTuple):
    """What an attack is made with."""

    manner: Manner
    weapon: str
    weight: Weight
    far: bool = False  # his ERIK is halved
    deed: bool = False  # part of a deed for the sagas, so no spectacular event comes of it

    @property
    def gives_openings(self) -> bool:
        return self.manner == "strike"


class Attack(NamedTuple):
    """An attack roll, after the shield has had its say."""

    success: bool
    critical: bool  # on a failure, a spectacular event
    blocked: bool = False
    opening: bool = False  # a free hack


class Aim(NamedTuple):
    """An attack, after every defence."""

    lands: bool
    critical: bool
    fumbled: bool
    opening: bool


@dataclass(unsafe_hash=True, slots=True)
class Harm:
    """What a blow does. Odds merge equal damage: the rest is only for the telling."""

    damage: int
    location: str = field(compare=False)
    rolled: int = field(compare=False)


def in_melee(attacker: Fighter, manner: Manner = "strike") -> Swing:
    return Swing(manner, attacker.weapon or "fist", attacker.weight, deed=manner == "sweep")


def judge(dice: Faces, skill: int) -> tuple[bool, bool]:
    """E2, E3: whether a roll succeeds, and whether it is critical."""
    return dice[0] + dice[1] < skill, dice[0] == dice[1]


def attack_roll(table: Table, swing: Swing, skill: int, workings: str, guard: str) -> Attack:
    """E9, then E16 and E17."""
    dice = table.roll(2, 6, "E9", "attack")
    success, critical = judge(dice, skill)
    critical = critical and (success or not swing.deed)
    result = (
        ("critical" if critical else "hits") if success else "fumbles" if critical else "misses"
    )
    table.tell(
        f"{swing.manner}-{result}",
        "E3" if critical else _RULES[swing.manner],
        weapon=swing.weapon,
        test="under",
        need=skill,
        passed=success,
        mods=workings,
    )
    if not guard:
        return Attack(success, critical)
    (die,) = table.roll(1, 6, "E16", "shield", TARGET)
    matches = dice.count(die)
    blocked = success and matches == 1
    blunted = success and matches == 2
    opening = swing.gives_openings and (die > max(dice) or (matches == 2 and not success))
    kind = "blocks" if blocked else "blunts" if blunted else "opens" if opening else "fails"
    table.tell(
        "shield-idle" if kind == "fails" and not success else f"shield-{kind}",
        "E17" if blunted or opening else "E16",
        TARGET,
        guard=guard,
        against=f"{dice[0]} and {dice[1]}",
    )
    return Attack(success, critical and not blunted, blocked, opening)


def guard_breaks(table: Table, guard: str) -> bool:
    """E18. The caller tells of a break, once the guard is gone."""
    (die,) = table.roll(1, 6, "E18", "break", TARGET)
    if die < _BREAKS_ON:
        table.tell("guard-holds", "E18", TARGET, guard=guard)
    return die >= _BREAKS_ON


def parry(
    table: Table, skill: int, workings: str, attack: Attack, may_open: bool
) -> tuple[bool, bool]:
    """E19: whether the parry stops the blow, and whether it earns a free hack."""
    success, critical = judge(table.roll(2, 6, "E19", "parry", TARGET), skill)
    coming = attack.success and not attack.blocked
    stops = coming and success and (critical or not attack.critical)
    opening = may_open and success and critical and not attack.success
    if stops or opening:
        kind = "parry-stops" if stops else "parry-opens"
    else:
        kind = ("parry-overborne" if success else "parry-fails") if coming else "parry-idle"
    table.tell(kind, "E19", TARGET, test="under", need=skill, passed=success, mods=workings)
    return stops, opening


def locate(table: Table, height: int) -> str:
    """E11. `height` is 1 for a rider against a man on foot, and −1 for the reverse."""
    (die,) = table.roll(1, 6, "E11", "location")
    location = _BY_DIE[min(max(die + height, 1), 6) - 1]
    mods = {1: "+1 from horseback", 0: "", -1: "−1 against a rider"}[height]
    table.tell("located", "E11", location=location, mods=mods)
    return location


def force(table: Table, weight: Weight, critical: bool) -> int:
    """E12: the damage before armour."""
    (die,) = table.roll(1, 6, "E12", "damage")
    damage = {"light": (die + 1) // 2, "ordinary": die, "fearsome": die + 2}[weight]
    return damage + table.roll(1, 6, "E12", "critical")[0] if critical else damage


def aim(table: Table, swing: Swing, attacker: Fighter, target: Fighter) -> tuple[Aim, Fighter]:
    """The attack roll and the defences (E9, E10), and the target after them."""
    guard = "" if swing.manner == "hack" else target.guard(swing.manner == "missile")
    skill, workings = attacker.skill(swing.far), attacker.workings(swing.far)
    attack = table.call(attack_roll, swing, skill, workings, guard)
    if attack.blocked and swing.weight == "fearsome" and table.call(guard_breaks, guard):
        bare = replace(target, shield=False, shield_broken=target.shield, off_hand="")
        target = table.change(TARGET, bare)
        table.tell("guard-breaks", "E18", TARGET, guard=guard)
    stopped = opening = False
    if swing.manner in ("strike", "sweep") and target.parrying:
        stopped, opening = table.call(
            parry, target.skill(), target.workings(), attack, swing.gives_openings
        )
    lands = attack.success and not attack.blocked and not stopped
    fumbled = attack.critical and not attack.success
    return Aim(lands, lands and attack.critical, fumbled, attack.opening or opening), target


def height_over(attacker: Fighter, target: Fighter) -> int:
    return attacker.mounted - target.mounted


def harm(table: Table, weight: Weight, critical: bool, height: int, cover: Cover) -> Harm:
    """E11, E12, E13."""
    location = table.call(locate, height)
    rolled = table.call(force, weight, critical)
    return Harm(max(0, rolled - armour_on(cover, location)[1]), location, rolled)


def wound(table: Table, swing: Swing, critical: bool, height: int, target: Fighter) -> Fighter:
    """A blow that lands."""
    cover = target.cover
    done = table.call(harm, swing.weight, critical, height, cover)
    armour, value = armour_on(cover, done.location)
    if done.damage:
        target = table.change(TARGET, target.hurt(done.damage), swing.weapon)
    table.tell(
        ("wound-through-armour" if value else "wound") if done.damage else "armour-holds",
        "E13" if value else "E12",
        ACTOR,
        location=done.location,
        armour=armour,
        value=value,
        rolled=done.rolled,
        damage=done.damage,
        left=target.life,
        mods=_WEIGHTS[swing.weight],
    )
    return target


def armour_on(cover: Cover, location: str) -> tuple[str, int]:
    return cover[LOCATIONS.index(location)]

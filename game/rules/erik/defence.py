"""Shields and parries (E16 to E19)."""

from msgspec import Struct

from game.core.dice import Faces
from game.core.table import TARGET, Table
from game.rules.erik.fighter import Need, judge

_BREAKS_ON = 5


class Attack(Struct, frozen=True, gc=False):
    """An attack roll, and what the shield die has made of it."""

    success: bool
    critical: bool  # on a failure, a spectacular event
    blocked: bool = False
    free_hack: bool = False
    blunted: bool = False  # a critical success that the shield die made ordinary

    @property
    def hits_guard(self) -> bool:
        """E18: whether the shield or off-hand weapon took the blow, or part of it."""
        return self.blocked or self.blunted


class Parried(Struct, frozen=True, gc=False):
    stops: bool = False
    free_hack: bool = False


def shield_die(table: Table, guard: str, dice: Faces, attack: Attack, may_hack: bool) -> Attack:
    """E16, E17: the defender's die against the attacker's two."""
    (die,) = table.roll(1, 6, "E16", "shield", TARGET)
    equals_one = dice.count(die) == 1
    equals_both = dice.count(die) == 2
    beats_both = die > max(dice)
    if attack.success and equals_one:
        kind, rule = "shield-blocks", "E16"
        attack = Attack(attack.success, attack.critical, blocked=True)
    elif attack.success and equals_both:
        kind, rule = "shield-blunts", "E17"
        attack = Attack(attack.success, critical=False, blunted=True)
    elif may_hack and (equals_both or beats_both):
        kind, rule = "shield-opens", "E17"
        attack = Attack(attack.success, attack.critical, free_hack=True)
    elif attack.success:
        kind, rule = "shield-fails", "E16"
    else:
        kind, rule = "shield-idle", "E16"
    table.tell(kind, rule, TARGET, guard=guard, against=f"{dice[0]} and {dice[1]}")
    return attack


def guard_breaks(table: Table, guard: str) -> bool:
    """E18. The caller tells of a break, once the guard is gone."""
    (die,) = table.roll(1, 6, "E18", "break", TARGET)
    if die >= _BREAKS_ON:
        return True
    table.tell("guard-holds", "E18", TARGET, guard=guard)
    return False


def parry(table: Table, need: Need, attack: Attack, may_hack: bool) -> Parried:
    """E19."""
    success, critical = judge(table.roll(2, 6, "E19", "parry", TARGET), need.under)
    if may_hack and success and critical and not attack.success:
        kind, result = "parry-opens", Parried(free_hack=True)
    elif attack.blocked or not attack.success:
        kind, result = "parry-idle", Parried()
    elif not success:
        kind, result = "parry-fails", Parried()
    elif attack.critical and not critical:
        kind, result = "parry-overborne", Parried()
    else:
        kind, result = "parry-stops", Parried(stops=True)
    table.tell(
        kind, "E19", TARGET, test="under", need=need.under, passed=success, mods=need.workings
    )
    return result

"""The rule sets, by name."""

from game.core.battle import P
from game.core.errors import BadInput, unknown
from game.core.kit import Kit
from game.core.ruleset import AnyRules, RuleSet
from game.core.setup import Recruit
from game.rules.bx import ice, vikings
from game.rules.bx.warrior import Warrior
from game.rules.erik import Erik
from game.rules.erik.fighter import Fighter
from game.rules.erik.kit import BOWS
from game.rules.translation import translate


class _Translating(RuleSet[P]):
    """Takes recruits described in any rule set's words (B14)."""

    def kit_of(self, recruit: Recruit) -> Kit:
        if self.name in recruit.kits:
            return super().kit_of(recruit)
        return self.read(translate(recruit.kit, self.name))


class _Erik(_Translating[Fighter], Erik): ...


class _Vikings(_Translating[Warrior], vikings.Vikings): ...


class _Ice(_Translating[Warrior], ice.Ice): ...


RULE_SETS: dict[str, AnyRules] = {rules.name: rules for rules in (_Erik(), _Vikings(), _Ice())}

# The weapons that shoot, in any rule set.
LAUNCHERS = frozenset(BOWS) | {
    weapon.name
    for rules in (_Vikings(), _Ice())
    for weapon in rules.mode.kit.weapons.values()
    if weapon.launcher
}


def rule_set(name: str) -> AnyRules:
    if name not in RULE_SETS:
        raise BadInput(unknown("rules", name, RULE_SETS))
    return RULE_SETS[name]

"""The rule sets, by name."""

from game.core.errors import BadInput, unknown
from game.core.ruleset import AnyRules
from game.rules.erik import Erik

RULE_SETS: dict[str, AnyRules] = {rules.name: rules for rules in (Erik(),)}


def rule_set(name: str) -> AnyRules:
    if name not in RULE_SETS:
        raise BadInput(unknown("rules", name, RULE_SETS))
    return RULE_SETS[name]

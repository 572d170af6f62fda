"""The small learned model that turns what is seen of two sides into a chance.

Its sums are of whole numbers and its curves use only + - * / and sqrt, so every machine agrees.
"""

from collections.abc import Sequence
from math import sqrt
from operator import add, mul, sub

from msgspec import Struct

ONE = 4096  # inputs and weights are kept as whole numbers of these parts


class Unit(Struct, frozen=True):
    """One hidden unit. It looks at the battle from each side, and gives the difference."""

    level: tuple[int, ...]  # weights for what the sides have between them, then for the setting
    lead: tuple[int, ...]  # and for what the first has more than the second
    output: float


class Network(Struct, frozen=True):
    """Exchanging the sides turns a lead into its opposite, whatever the weights are."""

    features: tuple[str, ...]
    direct: tuple[int, ...]  # weights that go straight from the leads to the answer
    units: tuple[Unit, ...]

    def lead(self, first: Sequence[float], second: Sequence[float], both: Sequence[float]) -> float:
        """How far ahead the first side is. Near 0 this is the logarithm of its odds."""
        ours, theirs = _whole(first), _whole(second)
        levels, leads = [*map(add, ours, theirs), *_whole(both)], list(map(sub, ours, theirs))
        total = sum(map(mul, self.direct, leads)) / (ONE * ONE)
        for unit in self.units:
            level = sum(map(mul, unit.level, levels)) / (ONE * ONE)
            lead = sum(map(mul, unit.lead, leads)) / (ONE * ONE)
            total += unit.output * (_bend(level + lead) - _bend(level - lead))
        return total


def _whole(values: Sequence[float]) -> list[int]:
    return [int(value * ONE) for value in values]


def _bend(value: float) -> float:
    return value / sqrt(1 + value * value)


def chance_of(lead: float) -> float:
    """Very nearly the logistic curve, without exp.

    >>> [round(chance_of(lead), 2) for lead in (-3, 0, 1)]
    [0.06, 0.5, 0.73]
    """
    root = lead / 4 + sqrt(1 + lead * lead / 16)
    odds = root * root * root * root
    return odds / (1 + odds)

"""The enumerating table: exact odds from the rule code itself."""

from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import product
from typing import Any

from game.core.dice import Faces
from game.core.table import ACTOR, Args, DiceOnly, T, Table

Chances = tuple[tuple[T, float], ...]


@cache
def _throws(count: int, sides: int) -> Chances[Faces]:
    ways = Counter(tuple(sorted(faces)) for faces in product(range(1, sides + 1), repeat=count))
    return tuple((faces, number / ways.total()) for faces, number in ways.items())


class _Enumerating(DiceOnly):
    """Runs a rule again and again, taking the next untried branch each time."""

    def __init__(self) -> None:
        self.forks: list[Chances[Any]] = []
        self.taken: list[int] = []
        self.depth = 0
        self.chance = 1.0

    def _branch(self, fork: Callable[..., Chances[Any]], *args: object) -> Any:
        depth = self.depth
        self.depth += 1
        if depth == len(self.forks):
            self.forks.append(fork(*args))
            self.taken.append(0)
        value, chance = self.forks[depth][self.taken[depth]]
        self.chance *= chance
        return value

    def rewind(self) -> bool:
        """Set up the next run. False once every branch has been taken."""
        self.depth, self.chance = 0, 1.0
        while self.forks:
            self.taken[-1] += 1
            if self.taken[-1] < len(self.forks[-1]):
                return True
            self.forks.pop()
            self.taken.pop()
        return False

    def roll(self, count: int, sides: int, rule: str, why: str, by: int = ACTOR) -> Faces:
        faces: Faces = self._branch(_throws, count, sides)
        return faces

    def call(self, rule: Callable[[Table, *Args], T], *args: *Args) -> T:
        result: T = self._branch(_merged, rule, *args)
        return result

    turned = call


@lru_cache(maxsize=4096)
def _merged(rule: Callable[..., Any], *args: object) -> Chances[Any]:
    table = _Enumerating()
    results: dict[Any, float] = {}
    while True:
        result = rule(table, *args)
        results[result] = results.get(result, 0.0) + table.chance
        if not table.rewind():
            return tuple(results.items())


def chances(rule: Callable[[Table, *Args], T], *args: *Args) -> Chances[T]:
    """Every result that a rule can have, with its chance.

    >>> def higher(table):
    ...     return max(table.roll(2, 2, "V4", "damage"))
    >>> chances(higher)
    ((1, 0.25), (2, 0.75))
    """
    return _merged(rule, *args)


def expected(results: Chances[T], measure: Callable[[T], float]) -> float:
    """The mean of a measure, which for a yes or no is its chance."""
    total = 0.0
    for result, chance in results:
        total += chance * measure(result)
    return total


def forget() -> None:
    """Drop every remembered enumeration, to measure one from cold."""
    _merged.cache_clear()

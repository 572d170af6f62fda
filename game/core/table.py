"""The table: all that a rule may ask of the world.

A rule is a plain function of a table and fighting profiles. On the live table it is played; on the
enumerating table (`chances`) it gives its exact odds.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, TypeVarTuple

from game.core.dice import Faces

if TYPE_CHECKING:
    from game.core.live_table import LiveTable

# The two parts in any rule.
ACTOR = 0
TARGET = 1

Fact = int | str
T = TypeVar("T")
Args = TypeVarTuple("Args")


class Table(Protocol):
    def roll(self, count: int, sides: int, rule: str, why: str, by: int = ACTOR) -> Faces:
        """Throw dice. A rule must not care in which order they lie."""

    def choose(self, topic: str, rule: str, verbs: tuple[str, ...], by: int = ACTOR) -> str:
        """Put a choice to a figure's player. Odds assume the first."""

    def change(self, who: int, profile: T, cause: str = "") -> T:
        """Give a figure his new profile, and return it. Harm names its `cause`."""

    def tell(self, kind: str, rule: str, by: int = ACTOR, /, **facts: Fact) -> None:
        """Say what happened. The event takes every roll and change made since the last one."""

    def call(self, rule: "Callable[[Table, *Args], T]", *args: *Args) -> T:
        """Play a sub-rule. Odds merge its equal results, so arguments and result must hash."""

    def turned(self, rule: "Callable[[Table, *Args], T]", *args: *Args) -> T:
        """Like `call`, with actor and target exchanging parts."""

    def on_board(self, rule: "Callable[[LiveTable[Any]], bool | None]") -> bool:
        """Play a part that needs positions or bystanders. Odds leave it out, and get False."""


class DiceOnly:
    """The parts of a table that matter only in a battle, left out."""

    def choose(self, topic: str, rule: str, verbs: tuple[str, ...], by: int = ACTOR) -> str:
        return verbs[0]

    def change(self, who: int, profile: T, cause: str = "") -> T:
        return profile

    def tell(self, kind: str, rule: str, by: int = ACTOR, /, **facts: Fact) -> None:
        pass

    def on_board(self, rule: "Callable[[LiveTable[Any]], bool | None]") -> bool:
        return False


class SetupTable(DiceOnly):
    """A table away from the battle, for rolling up figures."""

    def __init__(self, throw: Callable[[int, int], Faces]) -> None:
        self._throw = throw

    def roll(self, count: int, sides: int, rule: str, why: str, by: int = ACTOR) -> Faces:
        return self._throw(count, sides)

    def call(self, rule: Callable[[Table, *Args], T], *args: *Args) -> T:
        return rule(self, *args)

    turned = call

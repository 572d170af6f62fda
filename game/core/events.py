"""What happened, as data. The log, the animation and the statistics read these and run no rules."""

from msgspec import Struct

from game.core.battle import AnyBattle
from game.core.board import Path
from game.core.dice import Roll
from game.core.table import Fact

UMPIRE = "umpire"  # the fact that marks an event as the umpire's
UMPIRES_RULE = "T13"


class Event(Struct, frozen=True, gc=False):
    """One thing that happened, with the dice behind it.

    A roll against a number has the facts `need`, `test` (how the dice's total must compare with it:
    "under", "at most" or "at least") and `passed`, and `mods` when the number needs explaining.
    """

    kind: str  # its entry in assets/saga/
    rule: str
    side: int
    actor: int
    target: int
    rolls: tuple[Roll, ...]
    facts: dict[str, Fact]
    after: AnyBattle  # the battle with the change made
    path: Path = ()  # a move, from where it began

    @property
    def by_umpire(self) -> bool:
        return UMPIRE in self.facts

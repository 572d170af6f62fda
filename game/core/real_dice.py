"""Which dice the players throw themselves."""

import msgspec
from msgspec import Struct

from game.core.battle import NOBODY
from game.core.questions import Throw

STORED_AS = "real-dice"  # in a saved game's state
_DECISIVE = ("attack", "spectacle")


class RealDice(Struct, frozen=True):
    """A choice for `Match.by_hand`."""

    sides: tuple[bool, bool] = (False, False)
    every_die: bool = False  # else only those for attacks and spectacular events

    def __call__(self, throw: Throw) -> bool:
        own = any(self.sides) if throw.side == NOBODY else self.sides[throw.side]
        return own and (self.every_die or throw.why in _DECISIVE)

    def stored(self) -> object:
        return {"sides": list(self.sides), "every_die": self.every_die}

    @staticmethod
    def restored(stored: object) -> "RealDice | None":
        try:
            return msgspec.convert(stored, RealDice)
        except msgspec.ValidationError:
            return None

"""A feud being changed by its rules, and its dice."""

from typing import Any

from msgspec.structs import replace

from game.campaign.state import Entry, Feud, Man, Step
from game.core.battle import NOBODY
from game.generate.chance import Chance


class Luck(Chance):
    """F1: dice that depend only on the seed and on what they are for."""

    def __init__(self, feud: Feud, *why: int | str) -> None:
        super().__init__("feud", feud.seed, *why)

    def below(self, limit: int) -> int:
        return self.whole(0, limit - 1)

    def dice(self, count: int, sides: int = 6) -> tuple[int, ...]:
        return tuple(self.whole(1, sides) for _ in range(count))


class Draft:
    """Each change replaces `feud`, so a rule always reads the latest."""

    def __init__(self, feud: Feud) -> None:
        self.feud = feud

    def luck(self, *why: int | str) -> Luck:
        return Luck(self.feud, len(self.feud.battles), *why)

    def change(self, **fields: Any) -> None:
        self.feud = replace(self.feud, **fields)

    def change_man(self, number: int, **fields: Any) -> Man:
        men = list(self.feud.men)
        men[number] = replace(men[number], **fields)
        self.change(men=tuple(men))
        return men[number]

    def change_house(self, house: int, **fields: Any) -> None:
        houses = list(self.feud.houses)
        houses[house] = replace(houses[house], **fields)
        self.change(houses=tuple(houses))

    def gain(self, house: int, silver: int = 0, fame: int = 0) -> None:
        """Fame never falls below nothing."""
        old = self.feud.houses[house]
        self.change_house(house, silver=old.silver + silver, fame=max(0, old.fame + fame))

    def push(self, *steps: Step) -> None:
        self.change(agenda=(*steps, *self.feud.agenda))

    def tell(
        self,
        kind: str,
        rule: str,
        house: int,
        man: int = NOBODY,
        other: int = NOBODY,
        dice: tuple[int, ...] = (),
        **facts: int | str,
    ) -> None:
        """Write in the ledger. A man's name is kept as it was that day."""
        if man != NOBODY:
            facts["name"] = str(self.feud.men[man].called)
        entry = Entry(kind, rule, len(self.feud.battles), house, man, other, dice, facts)
        self.change(ledger=(*self.feud.ledger, entry))

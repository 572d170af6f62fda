"""A rule set's shop, as set-up sees it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from game.core.kit import Kit
from game.core.table import Table


class Shop(ABC):
    title: str
    rule: str
    coin: str
    prices: Mapping[str, int]  # by kit word
    notes: Mapping[str, str]  # what each thing is good for
    tastes: int  # how many ways there are of spending a purse

    @abstractmethod
    def serves(self, kit: Kit) -> bool:
        """Whether this figure buys his own gear."""

    @abstractmethod
    def roll_purse(self, table: Table) -> int: ...

    @abstractmethod
    def receipt(self, kit: Kit) -> tuple[int, tuple[str, ...]] | None:
        """His purse and goods, if he has been to the shop."""

    @abstractmethod
    def suggest(self, kit: Kit, purse: int, taste: int) -> tuple[str, ...]:
        """A sensible way to spend it."""

    @abstractmethod
    def dress(self, kit: Kit, purse: int, goods: Sequence[str]) -> str:
        """His words with these goods for gear. Raises BadInput, with the rule, if he may not."""

    def cost(self, goods: Sequence[str]) -> int:
        return sum(self.prices[word] for word in goods)

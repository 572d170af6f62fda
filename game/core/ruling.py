"""What an umpire may say (T13), and what a rule set must know to carry it out."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from types import MappingProxyType
from typing import Generic, Literal

from msgspec import Struct

from game.core.battle import NOBODY, Battle, Figure, P
from game.core.board import Point
from game.core.events import UMPIRES_RULE
from game.core.live_table import LiveTable

RULE = UMPIRES_RULE
STORED_AS = "umpire"  # in a saved game's state: whether his hand is on
ALLOWED = "allowed"  # the step in which an attack that he has allowed is rolled for
MOST_DAMAGE = 99
PLACES = ("head", "chest", "arms", "torso", "legs")

# Saved battles hold these words.
Verb = Literal[
    "move", "close", "hit", "miss", "fell", "allow",  # all but a move have a target
    "hurt", "injure", "fall", "flee", "stand",
    "turn", "round", "win", "fight-on",
]  # fmt: skip
ATTACKS = ("hit", "miss", "fell", "allow")


class Ruling(Struct, frozen=True, omit_defaults=True):
    """One thing that the umpire says happened."""

    verb: Verb
    figure: int = NOBODY
    target: int = NOBODY
    to: Point | None = None  # where he goes; with "close", the way from which he comes
    amount: int = 0  # damage after armour, or the strength with which he stands
    place: str = ""  # on the body, if it is remembered; with "injure", what is injured
    missile: bool = False
    side: int = NOBODY  # who won, or who goes first


class Umpiring(ABC, Generic[P]):
    """A rule set's share of the rulings. The table's actor and target are cast already."""

    injuries: Mapping[str, str] = MappingProxyType({})  # the lasting ones, with their labels

    @abstractmethod
    def missile(self, figure: Figure[P]) -> str:
        """What he would shoot or throw, if anything."""

    @abstractmethod
    def shoots(self, figure: Figure[P]) -> bool:
        """Whether he has a bow or the like in his hand."""

    @abstractmethod
    def arm(self, live: LiveTable[P], missile: bool) -> str:
        """The actor takes up his weapon for a blow or a shot. Returns its name."""

    @abstractmethod
    def pay_for_shot(self, live: LiveTable[P]) -> None:
        """The actor's shot costs him what it would in play."""

    @abstractmethod
    def roll_attack(self, live: LiveTable[P], missile: bool, /) -> None:
        """The actor attacks the target with dice, whatever stands against it."""

    @abstractmethod
    def spend_attack(self, live: LiveTable[P]) -> None:
        """If the actor was about to be asked for his attack, this was it."""

    @abstractmethod
    def wound(self, live: LiveTable[P], weapon: str, place: str, damage: int) -> bool:
        """The target loses that much. Returns False if nothing is told, as of no damage."""

    def injure(self, live: LiveTable[P], injury: str) -> None:
        """The actor takes one of `injuries`."""

    def injury_refusal(self, figure: Figure[P], injury: str) -> str:
        return ""

    def revived(self, profile: P) -> P:
        """Without whatever keeps him down, other than his wounds."""
        return profile

    @abstractmethod
    def let_go(self, live: LiveTable[P]) -> None:
        """The actor is about to be lifted from where he stands."""

    @abstractmethod
    def arrive(self, live: LiveTable[P]) -> None:
        """What follows any move of the actor's."""

    @abstractmethod
    def remove_casualties(self, live: LiveTable[P]) -> None:
        """Lay down those with no strength left, with no dice, and see whether a side has won."""

    @abstractmethod
    def move_on(self, battle: Battle[P], whole_round: bool, first: int) -> Battle[P]:
        """Without the rest of the turn or round. `first` stands in for dice that say who starts."""

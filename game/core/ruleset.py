"""What a set of rules gives the rest of the game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, Generic

from game.core.actions import Action, Aim, Offer
from game.core.battle import NOBODY, Battle, Figure, P, Step
from game.core.cards import Card, Odds, Order, Rating, Slot, Switch
from game.core.errors import BadInput, unknown
from game.core.kit import Kit
from game.core.model import Model
from game.core.questions import DONE, Choice, Question
from game.core.ruling import Umpiring
from game.core.setup import Recruit
from game.core.shop import Shop
from game.core.table import Table

ROUGH = Switch("rough", ("by-the-inch", "whole-move"), "T5", "Rough ground")


class RuleSet(ABC, Generic[P]):
    name: str
    title: str
    revision: int  # goes up whenever the same answers could give another battle
    profile: type[P]
    strength_name: str  # what a figure's badge counts
    switches: tuple[Switch, ...]
    presets: Mapping[str, Mapping[str, str]]
    orders: tuple[Order, ...]
    slots: tuple[Slot, ...]
    ratings: tuple[Rating, ...]
    steps: Mapping[str, Callable[..., None]]  # each takes a LiveTable and the step's arguments
    actions: Mapping[str, Action[P]]
    opening: tuple[Step, ...]  # the first agenda
    umpiring: Umpiring[P]
    shop: Shop | None = None
    to_break: str = ""  # what breaking a side takes, besides its losses (T11)

    # Figures

    @abstractmethod
    def read(self, text: str) -> Kit:
        """Check a figure's words, and put them in the standard spelling and order."""

    def kit_of(self, recruit: Recruit) -> Kit:
        """A recruit's kit under these rules."""
        return self.read(recruit.kits.get(self.name, recruit.kit))

    @abstractmethod
    def enlist(self, table: Table, kit: Kit, switches: Mapping[str, str]) -> P:
        """Make a figure's profile, rolling whatever his words leave out."""

    @abstractmethod
    def write(self, profile: P) -> str:
        """The words that would enlist him as he now is."""

    @abstractmethod
    def radius(self, profile: P) -> int:
        """His base, unless his words give another (T2)."""

    @abstractmethod
    def strength(self, profile: P) -> tuple[int, int]:
        """His ERIK or hit points now, and at the start."""

    @abstractmethod
    def with_strength(self, profile: P, strength: int) -> P:
        """The same figure, wounded or healed to that strength."""

    def recovered(self, start: P, end: P) -> P | None:
        """A survivor once he has rested, with his lasting injuries. None if he does not live."""
        return start

    # For the screens

    @abstractmethod
    def card(self, battle: Battle[P], figure: Figure[P]) -> Card: ...

    def printed_lines(self, battle: Battle[P], figure: Figure[P]) -> tuple[tuple[str, str], ...]:
        """His card's lines for paper, which must stay true as the battle goes on."""
        return self.card(battle, figure).lines

    @abstractmethod
    def model(self, battle: Battle[P], figure: Figure[P]) -> Model: ...

    def shape_of(self, word: str) -> str:
        """The word of `Model` that shows a piece of kit, which may borrow another's shape."""
        return word

    @abstractmethod
    def threat(self, battle: Battle[P], figure: Figure[P]) -> tuple[tuple[int, float], ...]:
        """Each distance that he might move next turn, with the chance of at least that."""

    @abstractmethod
    def odds(
        self,
        attacker: str,
        target: str,
        switches: Mapping[str, str],
        distance: float | None = None,
        action: str | None = None,
    ) -> Odds:
        """The odds between two figures alone: in contact, or that many hundredths apart."""

    def weather(self, battle: Battle[P]) -> str:
        """Nothing, "snowfall" or "blizzard"."""
        return ""

    def under_way(self, battle: Battle[P]) -> dict[str, str]:
        """The switches with which a new battle starts as this one stands, with no opening rolls."""
        return {}

    # The same for every rule set

    def settle_switches(self, chosen: Mapping[str, str], preset: str = "") -> dict[str, str]:
        """Every switch's value: the default, then the preset's, then those chosen."""
        if preset and preset not in self.presets:
            raise BadInput(unknown(f"{self.title} preset", preset, self.presets))
        values = {switch.name: switch.values for switch in self.switches}
        faults = []
        for name, value in chosen.items():
            if name not in values:
                faults.append(unknown(f"{self.title} switch", name, values))
            elif value not in values[name]:
                faults.append(unknown(f"value of {name}", value, values[name]))
        if faults:
            raise BadInput(*faults)
        defaults = {name: options[0] for name, options in values.items()}
        return {**defaults, **self.presets.get(preset, {}), **chosen}

    def refusal(self, battle: Battle[P], question: Question, choice: Choice) -> str:
        """Why a choice does not answer a question, or nothing if it does."""
        if choice.verb == DONE and question.phase:
            return ""
        if choice.verb not in question.verbs:
            return f"{choice.verb!r} is not on offer now ({question.rule})."
        if choice.figure not in question.figures:
            return f"That figure has nothing to decide now ({question.rule})."
        action, figure = self.actions[choice.verb], battle.figures[choice.figure]
        if action.aim in (Aim.ENEMY, Aim.FRIEND):
            side = figure.side if action.aim is Aim.FRIEND else 1 - figure.side
            other = battle.figures[choice.target % len(battle.figures)]
            if other.id != choice.target or other.side != side or not other.on_table:
                return f"That is no {action.aim.name.lower()} still on the table."
        elif choice.target != question.target:
            return "That is about another figure."
        return action.refusal(battle, figure) or action.fault(battle, choice)

    def offers(self, battle: Battle[P], question: Question, figure: Figure[P]) -> list[Offer[P]]:
        """A figure's action menu, with a reason for all that he cannot do."""
        return [
            self._offer(battle, self.actions[v], figure, question.target) for v in question.verbs
        ]

    def _offer(
        self, battle: Battle[P], action: Action[P], figure: Figure[P], target: int = NOBODY
    ) -> Offer[P]:
        if (refusal := action.refusal(battle, figure)) or action.aim in (Aim.ROUTE, Aim.ZONE):
            return Offer(action, refusal)
        if choices := tuple(action.choices(battle, figure, target)):
            return Offer(action, "", choices)
        nearest = next(action.candidates(battle, figure, target), None)
        return Offer(action, action.fault(battle, nearest) if nearest else "There is nobody there.")


AnyRules = RuleSet[Any]

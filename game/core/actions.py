"""Actions: what a figure can be told to do. A rule set describes its own, and screens list them."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import Generic

from msgspec import Struct
from msgspec.structs import replace

from game.core import movement
from game.core.battle import NOBODY, Battle, Figure, P
from game.core.board import Path
from game.core.cards import Odds
from game.core.contact import nearest_first
from game.core.live_table import LiveTable
from game.core.questions import Choice


class Aim(Enum):
    """What a player must point at, besides the figure."""

    NOTHING = auto()  # or one of a few items
    ENEMY = auto()
    FRIEND = auto()
    ROUTE = auto()  # any path within `allowance`
    SPOT = auto()  # one of a few places
    ZONE = auto()  # any place in his set-up zone


class Explanation(Struct, frozen=True):
    """What an action does, in sentences for the player."""

    effect: str
    cost: str
    odds: str


NO_ROLL = "No roll."
FREE = "Nothing."


class Action(Generic[P]):
    """One verb. Refusals are sentences for the player, and empty when all is well."""

    verb: str
    label: str
    rule: str
    key: str = ""  # a letter
    aim = Aim.NOTHING
    attack = False
    does = "attacks"  # between the two names, in a preview
    effect = ""  # what it does, in a sentence or two
    cost = ""  # what he gives up for it
    chance = NO_ROLL  # what its odds depend on, for when there are none to work out

    def explain(self, battle: Battle[P], figure: Figure[P], choice: Choice | None) -> Explanation:
        """Its effect, cost and odds. With no `choice`, the odds are against nobody special."""
        return Explanation(self.effect, self.cost, self.odds_in_words(battle, figure, choice))

    def odds_in_words(self, battle: Battle[P], figure: Figure[P], choice: Choice | None) -> str:
        if not (choice and (odds := self.preview(battle, choice))):
            return self.chance
        if self.aim is Aim.NOTHING:
            return f"{odds.in_words.capitalize()}."
        return f"On {battle.figures[choice.target].name}: {odds.in_words}."

    def refusal(self, battle: Battle[P], figure: Figure[P]) -> str:
        """Why he cannot do this at all."""
        return ""

    def fault(self, battle: Battle[P], choice: Choice) -> str:
        """Why he cannot do it to that target, with that item or along that path."""
        return ""

    def perform(self, live: LiveTable[P], choice: Choice) -> None:
        """Do it. The table has the figure as its actor and the choice's target as its target."""

    def order(self, battle: Battle[P], figure: Figure[P]) -> str:
        """The standing order that makes this routine for him, so that it holds no phase open."""
        return ""

    def allowance(self, battle: Battle[P], figure: Figure[P]) -> int:
        """How far a route may go."""
        return figure.move

    def foreseen(self, battle: Battle[P], figure: Figure[P], path: Path) -> Figure[P]:
        """The figure as he would stand at the end of a route, for previewing his attack."""
        return replace(figure, at=path[-1])

    def could_hit(self, battle: Battle[P], choice: Choice) -> bool:
        """Whether any dice would make this attack succeed."""
        return True

    def odds(self, battle: Battle[P], choice: Choice) -> Odds | None:
        return None

    def preview(self, battle: Battle[P], choice: Choice) -> Odds | None:
        """The odds for a player to read. It may leave out of `outcomes` what no headline needs."""
        return self.odds(battle, choice)

    def candidates(self, battle: Battle[P], figure: Figure[P], target: int) -> Iterator[Choice]:
        """The choices worth checking, nearest first. Routes and zones have too many to list."""
        if self.aim in (Aim.ENEMY, Aim.FRIEND):
            side = figure.side if self.aim is Aim.FRIEND else 1 - figure.side
            for other in nearest_first(figure, battle.side(side)):
                if other.on_table:
                    yield Choice(self.verb, figure.id, other.id)
        elif self.aim is Aim.NOTHING:
            yield Choice(self.verb, figure.id, target)

    def choices(
        self, battle: Battle[P], figure: Figure[P], target: int = NOBODY
    ) -> Iterator[Choice]:
        """The candidates that are legal, given that `refusal` has no objection."""
        return (c for c in self.candidates(battle, figure, target) if not self.fault(battle, c))


class Plain(Action[P]):
    """An answer to `Table.choose`, which the asking rule acts on itself."""

    def __init__(
        self,
        verb: str,
        label: str,
        rule: str,
        key: str = "",
        order: str = "",
        *,
        effect: str,
        cost: str,
        chance: str = NO_ROLL,
    ) -> None:
        self.verb, self.label, self.rule, self.key, self._order = verb, label, rule, key, order
        self.effect, self.cost, self.chance = effect, cost, chance

    def order(self, battle: Battle[P], figure: Figure[P]) -> str:
        return self._order


class Moving(Action[P]):
    """A move along a path of the player's choosing."""

    aim = Aim.ROUTE

    def fault(self, battle: Battle[P], choice: Choice) -> str:
        figure = battle.figures[choice.figure]
        return movement.move_refusal(battle, figure, choice.path, self.allowance(battle, figure))


class Crossing(Action[P]):
    """Going over an obstacle (T6)."""

    verb, label, key, aim = "cross", "Cross", "c", Aim.SPOT
    effect = "He climbs over the obstacle that he is touching."

    def refusal(self, battle: Battle[P], figure: Figure[P]) -> str:
        if not movement.touching_obstacle(battle, figure):
            return "He must start touching an obstacle (T6)."
        return "" if any(movement.crossings(battle, figure)) else "No room on the far side (T6)."

    def candidates(self, battle: Battle[P], figure: Figure[P], target: int) -> Iterator[Choice]:
        for spot in movement.crossings(battle, figure):
            yield Choice(self.verb, figure.id, path=(spot,))

    def fault(self, battle: Battle[P], choice: Choice) -> str:
        spots = movement.crossings(battle, battle.figures[choice.figure])
        if any(choice.path == (spot,) for spot in spots):
            return ""
        return "He must land touching the far side (T6)."


class Offer(Struct, Generic[P], frozen=True):
    """A line of a figure's action menu."""

    action: Action[P]
    refusal: str
    choices: tuple[Choice, ...] = ()

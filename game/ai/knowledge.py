"""What a player knows of a rule set: what a figure is worth, and what attacks do to that.

Worth is a rule of thumb. Every chance comes from enumerating the rule code.
"""

from abc import ABC, abstractmethod
from typing import Generic, NamedTuple

from game.ai.turn_order import TurnOrder
from game.core.actions import Action
from game.core.battle import Battle, Figure, P
from game.core.questions import Choice, Question
from game.core.ruleset import AnyRules


class Trade(NamedTuple):
    """The mean worth that an attack takes from its target, and from its maker."""

    harm: float
    risk: float


class Missile(NamedTuple):
    gain: float = 0.0
    ready: bool = False  # he could loose it this turn
    repeats: float = 0.0  # the share of later turns in which he could do it again


class Knowledge(ABC, Generic[P]):
    guard_verb = ""  # the action that trades an attack for defence
    typical: P  # an ordinary fighter, against whom others are measured

    @abstractmethod
    def turn_order(self, battle: Battle[P]) -> TurnOrder: ...

    @abstractmethod
    def worth(self, profile: P) -> float:
        """What he is still good for. By the square law, the root of hitting times lasting."""

    @abstractmethod
    def blow(self, attacker: P, target: P) -> float:
        """What one plain blow gains, less what it risks."""

    @abstractmethod
    def parting_blow(self, attacker: P, target: P) -> float:
        """The same for a blow at one who turns his back."""

    @abstractmethod
    def missile(self, battle: Battle[P], shooter: Figure[P], target: Figure[P]) -> Missile:
        """His best missile at that range, if the line were clear."""

    @abstractmethod
    def shot(self, shooter: P, target: P, inches: int) -> Missile:
        """The same in the open, in clear weather and by the printed rules."""

    @abstractmethod
    def stance(self, profile: P, guarded: bool) -> P:
        """As he stands when he gives up his attack for defence, or when he does not."""

    @abstractmethod
    def moved(self, figure: Figure[P], choice: Choice | None) -> Figure[P]:
        """With the marks of having made that move, or of having stayed."""

    def after(self, profile: P, choice: Choice) -> P:
        """As an attack leaves him standing, whatever its dice."""
        return profile

    def guess(self, action: Action[P], battle: Battle[P], choice: Choice) -> Trade | None:
        """Very nearly `trade`, where there is a much quicker way to that."""
        return None

    def trade(self, action: Action[P], battle: Battle[P], choice: Choice) -> Trade:
        """An action's exact odds, weighed by worth."""
        odds = action.odds(battle, choice)
        if odds is None:
            return Trade(0.0, 0.0)
        figures = battle.figures
        return self.weigh(
            figures[choice.figure].profile, figures[choice.target].profile, odds.outcomes
        )

    def weigh(self, attacker: P, target: P, outcomes: tuple[tuple[P, P, float], ...]) -> Trade:
        worth = self.worth
        risk, harm = worth(attacker), worth(target)
        for his, theirs, chance in outcomes:
            risk -= chance * worth(his)
            harm -= chance * worth(theirs)
        return Trade(harm, risk)

    def misplaced(self, profile: P) -> bool:
        """Whether melee is the wrong place for him."""
        return False

    def acts(self, figure: Figure[P]) -> bool:
        """Whether he has an attack to come this turn."""
        return True

    def last_blow(self, attacker: P, target: P) -> float:
        """What he gains by the blow before a fighting withdrawal."""
        return 0.0

    def advice(self, rules: AnyRules, battle: Battle[P], question: Question) -> Choice | None:
        """The answer to a question that is not about moving or attacking."""
        return None

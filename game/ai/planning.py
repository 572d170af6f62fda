"""Plans for a side's moves: one spot for each man."""

from functools import cache
from typing import Any

from game.ai.knowledge import Knowledge
from game.ai.knowledge_bx import BxKnowledge
from game.ai.knowledge_erik import ERIK
from game.ai.outlook import Outlook, Spot
from game.ai.spots import SpotFinder
from game.core.actions import Action, Aim
from game.core.battle import AnyBattle, AnyFigure
from game.core.contact import nearest_first
from game.core.geometry import distance
from game.core.questions import Question
from game.core.ruleset import AnyRules
from game.rules.bx.ruleset import Bx

WORTH_MOVING = 0.004  # of a man's worth: for less than this he stays where he is
_MOST_IN_A_PLAN = 8  # the most figures of a side that one plan takes in

Plan = list[Spot]


@cache
def knowledge_of(rules: AnyRules) -> Knowledge[Any]:
    return BxKnowledge(rules) if isinstance(rules, Bx) else ERIK


def moves_of(
    rules: AnyRules, battle: AnyBattle, question: Question, man: AnyFigure
) -> list[Action[Any]]:
    actions = (rules.actions[verb] for verb in question.verbs)
    return [a for a in actions if a.aim in (Aim.ROUTE, Aim.SPOT) and not a.refusal(battle, man)]


class Planner:
    """A few men who may move, and those round them. In a plan the movers come first."""

    def __init__(
        self,
        rules: AnyRules,
        battle: AnyBattle,
        question: Question,
        movers: list[AnyFigure],
    ) -> None:
        self.rules, self.battle, self.question = rules, battle, question
        self.movers, knowledge = range(len(movers)), knowledge_of(rules)
        moving = {man.id for man in movers}
        others = [f for f in battle.fighters(question.side) if f.id not in moving]
        men = movers + nearest_first(movers[0], others)[: _MOST_IN_A_PLAN - len(movers)]
        foes = nearest_first(movers[0], battle.fighters(1 - question.side))[:_MOST_IN_A_PLAN]
        self.outlook = Outlook(rules, knowledge, battle, men, foes)
        self._finders = [SpotFinder(self.outlook, man) for man in men]
        self._spots: dict[int, list[Spot]] = {}
        self.standing: Plan = [finder.stay(knowledge.acts(finder.man)) for finder in self._finders]

    def spots(self, index: int) -> list[Spot]:
        """Everywhere that a mover might go, staying put included."""
        if index not in self._spots:
            finder, stay = self._finders[index], self.standing[index]
            moves = moves_of(self.rules, self.battle, self.question, finder.man)
            self._spots[index] = [stay, *finder.spots(moves, stay.acts)]
        return self._spots[index]

    def legal(self, spot: Spot) -> bool:
        if spot.legal is None:
            choice = spot.choice
            spot.legal = not (choice and self.rules.actions[choice.verb].fault(self.battle, choice))
        return spot.legal

    def fits(self, plan: Plan, index: int, spot: Spot) -> bool:
        man = spot.figure
        return all(
            n == index or distance(man.at, plan[n].figure.at) >= man.radius + plan[n].figure.radius
            for n in self.movers
        )

    def value(self, plan: Plan) -> float:
        moves = len([spot for spot in plan if spot.choice])
        return self.outlook.value(plan) - WORTH_MOVING * self.outlook.unit * moves

    def ranked(self, plan: Plan, index: int, spots: list[Spot]) -> list[Spot]:
        """One man's spots, best first, with the others as planned."""
        free = [spot for spot in spots if spot.legal is not False and self.fits(plan, index, spot)]
        return sorted(free, key=lambda s: -self.value([*plan[:index], s, *plan[index + 1 :]]))

    def first_legal(self, spots: list[Spot], otherwise: Spot) -> Spot:
        return next(filter(self.legal, spots), otherwise)

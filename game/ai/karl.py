"""`karl`: judges each choice by the exact odds, one man at a time."""

from typing import NamedTuple

from game.ai import house_thoughtful as house
from game.ai import thrall
from game.ai.fighting import ActionRater
from game.ai.objectives import task_of
from game.ai.outlook import Spot
from game.ai.planning import Planner, knowledge_of, moves_of
from game.core.battle import AnyBattle, AnyFigure
from game.core.questions import DONE, Choice, Question
from game.core.ruleset import AnyRules

_GROUP = 6  # movers thought about together


class Decision(NamedTuple):
    choice: Choice
    spot: Spot | None = None  # where a move takes him


class Karl:
    def __init__(self, seed: str = "") -> None:
        self.seed = seed

    def choose(self, rules: AnyRules, battle: AnyBattle, question: Question) -> Choice:
        return self.decide(rules, battle, question).choice

    def decide(self, rules: AnyRules, battle: AnyBattle, question: Question) -> Decision:
        if choice := house.before_moving(rules, battle, question):
            return Decision(choice)
        printed = house.without_house_rules(question)
        if question.topic == "move" and battle.fighters(1 - question.side):
            return self._move(rules, battle, printed)
        choice = fight(rules, battle, printed)
        return Decision(house.before_attacking(rules, battle, question, choice))

    def _move(self, rules: AnyRules, battle: AnyBattle, question: Question) -> Decision:
        men = thrall.front_first(battle, [battle.figures[n] for n in question.figures])
        if "leave" in question.verbs:
            leave = rules.actions["leave"]
            for man in men:
                if not leave.refusal(battle, man) and _wants_out(rules, battle, man):
                    return Decision(Choice("leave", man.id))
        movers = [man for man in men if moves_of(rules, battle, question, man)]
        for first in range(0, len(movers), _GROUP):
            planner = Planner(rules, battle, question, movers[first : first + _GROUP])
            if (spot := self.next_move(planner)) and spot.choice:
                return Decision(spot.choice, spot)
        return Decision(Choice(DONE))

    def next_move(self, planner: Planner) -> Spot | None:
        """The foremost man who has somewhere better to be, if the rest stay where they are."""
        for index in planner.movers:
            spots = planner.ranked(planner.standing, index, planner.spots(index))
            if (spot := planner.first_legal(spots, planner.standing[index])).choice:
                return spot
        return None


def _wants_out(rules: AnyRules, battle: AnyBattle, man: AnyFigure) -> bool:
    """Rolling to leave costs nothing, and he can still think better of it (E8)."""
    return task_of(battle, man).urgent or knowledge_of(rules).misplaced(man.profile)


def fight(rules: AnyRules, battle: AnyBattle, question: Question) -> Choice:
    """The answer to any question but where to move."""
    knowledge = knowledge_of(rules)
    if choice := knowledge.advice(rules, battle, question):
        return choice
    if question.topic != "deploy":
        rater = ActionRater(rules, knowledge, battle, question)
        for man in rater.in_order():
            if option := rater.best(man):
                return option.choice
    if question.topic == "hack":  # one that would do more harm than good
        man, back = battle.figures[question.figures[0]], rules.actions["step-back"]
        steps = () if back.refusal(battle, man) else back.choices(battle, man, question.target)
        return next(iter(steps), Choice("swig", man.id, question.target))
    if question.phase and question.topic != "step-back":
        return Choice(DONE)
    return thrall.routine(rules, battle, question)

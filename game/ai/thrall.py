"""`thrall`: makes for the nearest enemy, shoots when it can, and attacks whenever it could hit."""

from typing import Any

from game.ai.approach import first_stretch, way_to, way_to_enemy
from game.ai.objectives import errand
from game.core.actions import Action, Aim
from game.core.battle import AnyBattle, AnyFigure
from game.core.contact import engaged, nearest_first
from game.core.orders import Orders
from game.core.questions import DONE, Choice, Question
from game.core.ruleset import AnyRules


class Thrall:
    def __init__(self, seed: str = "") -> None:
        """He leaves nothing to chance, so the seed goes unused."""

    def choose(self, rules: AnyRules, battle: AnyBattle, question: Question) -> Choice:
        choice = obvious(rules, battle, question) or Orders(rules).finish(battle, question)
        return choice or _first_offered(rules, battle, question)


def obvious(rules: AnyRules, battle: AnyBattle, question: Question) -> Choice | None:
    """The next plain advance or attack in a phase. Players have a key for it too."""
    if not question.phase:
        return None
    actions = [rules.actions[verb] for verb in question.verbs]
    for number in question.figures:
        figure = battle.figures[number]
        if choice := _attack(rules, battle, figure, actions) or _advance(
            rules, battle, figure, actions
        ):
            return choice
    return None


def _attack(
    rules: AnyRules, battle: AnyBattle, figure: AnyFigure, actions: list[Action[Any]]
) -> Choice | None:
    for action in actions:
        if action.attack and not action.order(battle, figure):
            if action.refusal(battle, figure):
                continue
            for choice in action.choices(battle, figure):
                if action.could_hit(battle, choice):
                    return choice
    return None


def _advance(
    rules: AnyRules, battle: AnyBattle, figure: AnyFigure, actions: list[Action[Any]]
) -> Choice | None:
    usable = [
        action
        for action in actions
        if action.aim in (Aim.ROUTE, Aim.SPOT)
        and not action.order(battle, figure)
        and not action.refusal(battle, figure)
    ]
    if not usable or engaged(battle, figure):
        return None
    move = next((action for action in usable if action.aim is Aim.ROUTE), None)
    allowance = move.allowance(battle, figure) if move else 0
    if places := errand(battle, figure):
        way = way_to(battle, figure, places, allowance)
    elif _stands_off(rules, battle, figure):
        return None
    else:
        foe = nearest_first(figure, battle.fighters(1 - figure.side))[0]
        way = way_to_enemy(battle, figure, foe, allowance)
    for action in usable:
        path = (way.crossing,) if way.crossing else first_stretch(battle, figure, way, allowance)
        choice = Choice(action.verb, figure.id, path=path)
        fitting = (action.aim is Aim.SPOT) == bool(way.crossing)
        if path and fitting and not action.fault(battle, choice):
            return choice
    return None


def _stands_off(rules: AnyRules, battle: AnyBattle, figure: AnyFigure) -> bool:
    """Whether he is spent, or has a shot from where he is."""
    if rules.card(battle, figure).spent:
        return True
    return _attack(rules, battle, figure, [rules.actions["shoot"]]) is not None


def _first_offered(rules: AnyRules, battle: AnyBattle, question: Question) -> Choice:
    for number in question.figures:
        for offer in rules.offers(battle, question, battle.figures[number]):
            if offer.choices:
                return offer.choices[0]
    return Choice(DONE)

"""The shout and resolve (E24, E25), used in the obvious way: by `thrall`, and by Space."""

from collections.abc import Iterator
from itertools import combinations

from game.ai.objectives import task_of
from game.core.battle import AnyBattle, AnyFigure
from game.core.board import INCH
from game.core.contact import gap
from game.core.questions import Choice, Question
from game.core.ruleset import AnyRules
from game.rules.erik import house
from game.rules.erik.fighter import LOWEST_ROLL
from game.rules.erik.house import DICE
from game.rules.erik.house_actions import exchanged

_A_CHARGE = 3 * INCH


def before_moving(rules: AnyRules, battle: AnyBattle, question: Question) -> Choice | None:
    """The shout that gains the most inches, and then a new roll for a man in a hurry."""
    best, most = None, 0
    for one, other in exchanges(battle, question):
        after = exchanged(battle, one, other)
        if (gained := after[0].move + after[1].move - one.move - other.move) > most:
            best, most = Choice("shout", one.id, other.id), gained
    if best:
        return best
    for man in may_roll_again(rules, battle, question):
        foes = battle.fighters(1 - man.side)
        nearest = min((gap(man, foe) for foe in foes), default=0)
        if man.move < nearest <= _A_CHARGE or task_of(battle, man).urgent:
            return Choice("re-roll", man.id)
    return None


def before_attacking(
    rules: AnyRules, battle: AnyBattle, question: Question, choice: Choice
) -> Choice:
    """Resolve goes on the first attacks that come. The attack itself is chosen again after it."""
    if may_steel(rules, battle, question, choice):
        return Choice("resolve", choice.figure)
    return choice


def exchanges(battle: AnyBattle, question: Question) -> Iterator[tuple[AnyFigure, AnyFigure]]:
    """The pairs who could exchange their rolls."""
    if "shout" in question.verbs and not house.shout_refusal(battle, question.side):
        men = [battle.figures[number] for number in question.figures]
        for one, other in combinations([man for man in men if DICE in man.marks], 2):
            if one.marks[DICE] != other.marks[DICE]:
                yield one, other


def may_roll_again(rules: AnyRules, battle: AnyBattle, question: Question) -> Iterator[AnyFigure]:
    """Those who could make a failed move roll again, with some hope."""
    if "re-roll" in question.verbs:
        for number in question.figures:
            man = battle.figures[number]
            hopeful = man.profile.need_to_move.under > LOWEST_ROLL
            if hopeful and not rules.actions["re-roll"].refusal(battle, man):
                yield man


def may_steel(rules: AnyRules, battle: AnyBattle, question: Question, choice: Choice) -> bool:
    """Whether a choice is an attack on which resolve could be spent."""
    if "resolve" not in question.verbs or choice.verb not in ("strike", "shoot", "throw"):
        return False
    return not rules.actions["resolve"].refusal(battle, battle.figures[choice.figure])

"""`random`: picks evenly among the offered actions, and moves to a random point in reach."""

from random import Random
from typing import Any

from game.core.actions import Aim, Offer
from game.core.battle import AnyBattle, AnyFigure
from game.core.board import Point
from game.core.deployment import zone
from game.core.geometry import bounds
from game.core.questions import DONE, Choice, Question
from game.core.record import fingerprint
from game.core.ruleset import AnyRules

_TRIES = 12


class RandomPlayer:
    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._random = Random()

    def choose(self, rules: AnyRules, battle: AnyBattle, question: Question) -> Choice:
        # Seeded afresh, so that a resumed battle goes as it would have gone.
        self._random.seed(f"{self._seed} {question.topic} {fingerprint(battle)}")
        offers: list[tuple[AnyFigure, Offer[Any]] | None] = []
        if question.phase:
            offers.append(None)  # stands for ending the phase
        for number in question.figures:
            figure = battle.figures[number]
            offers += [(figure, o) for o in rules.offers(battle, question, figure) if not o.refusal]
        self._random.shuffle(offers)
        for entry in offers:
            if entry is None:
                break
            if choice := self._random_choice(battle, question, *entry):
                return choice
        return Choice(DONE)

    def _random_choice(
        self, battle: AnyBattle, question: Question, figure: AnyFigure, offer: Offer[Any]
    ) -> Choice | None:
        action = offer.action
        if offer.choices:
            choice = self._random.choice(offer.choices)
            return None if question.phase and _swaps_back(battle, figure, choice) else choice
        if action.aim is Aim.ZONE:
            box = bounds(zone(battle, figure.side))
        else:
            (x, y), far = figure.at, action.allowance(battle, figure)
            box = x - far, y - far, x + far, y + far
        for _ in range(_TRIES):
            choice = Choice(action.verb, figure.id, question.target, path=(self._point(box),))
            if not action.fault(battle, choice):
                return choice
        return next(action.choices(battle, figure, question.target), None)

    def _point(self, box: tuple[int, int, int, int]) -> Point:
        return self._random.randint(box[0], box[2]), self._random.randint(box[1], box[3])


def _swaps_back(battle: AnyBattle, figure: AnyFigure, choice: Choice) -> bool:
    """Drawing is free, so to stop him swapping for ever, a round's draws go in name order."""
    if choice.verb != "draw":
        return False
    held, wanted = (str(w).replace("-", " ") for w in (figure.profile.weapon, choice.item))
    return wanted < held if battle.round % 2 else wanted > held

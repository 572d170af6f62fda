"""Games of `jarl` against himself, in which a few of each man's moves are played out."""

from collections.abc import Iterator
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.ai.jarl import Jarl, shipped, short_list
from game.ai.judge import Judge
from game.ai.move_features import Move, after, move_features
from game.ai.outlook import Spot
from game.ai.planning import Planner
from game.analysis.play_outs import Fork, PlayOut, same_phase
from game.core.battle import AnyBattle
from game.core.geometry import distance
from game.core.match import Match
from game.core.questions import DONE, Choice, Question
from game.generate.battles import fresh_battle
from game.rules import RULE_SETS

FIRST_SEED = 2_000_000  # the benchmarks and the judge use battles with lower seeds
_MOST_TRIED = 3
_MOST_BEHIND = 6  # points: a move that seems so much worse is not tried
_ALIKE = 70  # spots nearer to each other than this are not both tried
_EXPLORING = 0.25  # the share of moves that are drawn from those tried
_PLAY_OUTS = 2
_DECIDED = 0.1  # nothing is learnt once either side's chance is below this


class Comparison(NamedTuple):
    """Some of one man's moves, each with the side's chance when its turn had come again."""

    mode: str
    chance: float  # before he moved
    moves: NDArray[np.float32]  # a row of features for each
    results: list[float]
    made: int  # the one that his friends' later moves were fitted to


class _Tried(NamedTuple):
    figure: int
    choices: list[Choice | None]
    moves: list[Move]
    made: int


class _Step(NamedTuple):
    battle: AnyBattle
    question: Question
    choice: Choice
    tried: list[_Tried]


class _Explorer(Jarl):
    """Notes the moves that are worth trying, and now and then makes one that he likes less."""

    def __init__(self, seed: int) -> None:
        super().__init__()
        self.tried: list[_Tried] = []
        self._random = Random(seed)
        self._staying: set[tuple[int, int, int]] = set()

    def best_spot(self, planner: Planner, judge: Judge, battle: AnyBattle, index: int) -> Spot:
        stay = planner.standing[index]
        turn = battle.round, battle.turn, stay.figure.id
        if turn in self._staying:
            return stay
        spots = list(filter(planner.legal, short_list(planner, index)))
        if len(spots) < 2:
            return planner.first_legal(spots, stay)
        moves = move_features(planner, judge, battle, index, spots)
        tried = self._worth_trying(spots, [shipped().value(planner.rules.name, m) for m in moves])
        made = self._random.randrange(len(tried)) if self._random.random() < _EXPLORING else 0
        if len(tried) > 1 and not any(after(planner, battle, spots[n]).result for n in tried):
            choices = [spots[n].choice for n in tried]
            self.tried.append(_Tried(stay.figure.id, choices, [moves[n] for n in tried], made))
        if not spots[tried[made]].choice:
            self._staying.add(turn)
        return spots[tried[made]]

    def _worth_trying(self, spots: list[Spot], values: list[float]) -> list[int]:
        """The best, and then some of its rivals."""
        tried = [values.index(max(values))]
        rivals = [n for n, value in enumerate(values) if value > max(values) - _MOST_BEHIND]
        self._random.shuffle(rivals)
        for rival in rivals:
            if not any(_alike(spots[rival], spots[n]) for n in tried):
                tried.append(rival)
        return tried[:_MOST_TRIED]


def _alike(a: Spot, b: Spot) -> bool:
    return a.touching == b.touching and distance(a.figure.at, b.figure.at) <= _ALIKE


def comparisons_in(first: int, offset: int) -> list[Comparison]:
    """From one game. The modes take turns."""
    number = first + offset
    turn, mode = divmod(number, len(RULE_SETS))
    rules = list(RULE_SETS.values())[mode]
    setup = fresh_battle(rules.name, FIRST_SEED + turn, games=0).setup
    match, explorer = Match.begin(rules, setup, number, ("jarl", "jarl")), _Explorer(number)
    judge, steps, found = Judge(match.battle), [], []
    while isinstance(question := match.question, Question):
        explorer.tried = []
        choice = explorer.choose(rules, match.battle, question)
        steps.append(_Step(match.battle, question, choice, explorer.tried))
        match.answer(choice)
    for count, (battle, question, _, tried) in enumerate(steps):
        if not (
            tried and _DECIDED < (chance := judge.chance(battle, question.side)) < 1 - _DECIDED
        ):
            continue
        seeds = [f"{number} {count} {n}" for n in range(_PLAY_OUTS)]
        for figure, choices, moves, made in tried:
            later = tuple(move for move in _rest_of_phase(steps[count:]) if move.figure != figure)
            fork = Fork(count, battle, question, figure, None, None, later)
            results = [
                fmean(PlayOut(rules, fork, choice, seed).short(judge) for seed in seeds)
                for choice in choices
            ]
            found.append(Comparison(rules.name, chance, np.array(moves, np.float32), results, made))
    return found


def _rest_of_phase(steps: list[_Step]) -> Iterator[Choice]:
    for step in (step for step in steps if step.question.phase):
        if not same_phase(step.battle, step.question, steps[0].battle, steps[0].question):
            return
        if step.choice.verb != DONE:
            yield step.choice

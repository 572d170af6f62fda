"""A side's costliest choices. Each is confirmed by play-outs, with dice that did not pick it."""

from collections.abc import Generator
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple, TypeVar

from msgspec import Struct

from game.ai.judge import Judge
from game.analysis.dice_share import Shares, shares_of
from game.analysis.forks import decisions_of, forks_at
from game.analysis.play_outs import Fork, gains
from game.core.record import Record
from game.core.ruleset import AnyRules
from game.rules import rule_set

T = TypeVar("T")

MOST_MISTAKES = 3
LEAST_COST = 0.02
_JUDGE_ERROR = 0.01  # allowed for on top of the dice's, which is two standard errors
_HEATS = ((110, 12), (96, 4))  # pairs of play-outs shared among the forks, and how many go on
_FINAL_PAIRS = 24
_MOST_FINAL_PAIRS = 72  # for one that is still in doubt


class Mistake(Struct, frozen=True):
    fork: Fork
    cost: float  # in his chance of winning
    error: float


class Review(Struct, frozen=True):
    side: int
    shares: Shares  # as that side sees them
    choices: int  # how many were looked at
    mistakes: tuple[Mistake, ...]  # the costliest first


class Progress(NamedTuple):
    done: float  # the share of the work
    shares: Shares | None  # known long before the rest


def review_of(record: Record, side: int) -> Generator[Progress, None, Review]:
    """The same record always gets the same review."""
    rules, judge = rule_set(record.start.setup.rules), Judge(record.start)
    shares = (yield from _part(shares_of(rules, judge, record), 0.0, 0.1, None)).seen_by(side)
    decisions, forks = decisions_of(rules, record, side), list[Fork]()
    for place, decision in enumerate(decisions):
        if judge.chance(decision.battle, side) > LEAST_COST:  # or there is nothing left to lose
            forks += forks_at(rules, decisions, place)
        yield Progress(0.1 + 0.2 * place / len(decisions), shares)
    finalists = yield from _part(_likeliest(rules, judge, forks), 0.3, 0.65, shares)
    mistakes = []
    for place, fork in enumerate(finalists, 1):
        if mistake := _confirmed(rules, judge, fork):
            mistakes.append(mistake)
        yield Progress(0.65 + 0.35 * place / len(finalists), shares)
    mistakes.sort(key=lambda mistake: -mistake.cost)
    return Review(side, shares, len(decisions), tuple(mistakes[:MOST_MISTAKES]))


def _part(
    work: Generator[float, None, T], start: float, end: float, shares: Shares | None
) -> Generator[Progress, None, T]:
    try:
        while True:
            yield Progress(start + (end - start) * next(work), shares)
    except StopIteration as done:
        result: T = done.value
        return result


def _likeliest(
    rules: AnyRules, judge: Judge, forks: list[Fork]
) -> Generator[float, None, list[Fork]]:
    """Every fork gets a few play-outs, and the more promising get more."""
    tried: list[tuple[Fork, list[float]]] = [(fork, []) for fork in forks]
    for heat, (pairs, kept) in enumerate(_HEATS):
        for place, (fork, found) in enumerate(tried):
            count = min(max(1, pairs // len(tried)), _FINAL_PAIRS // 2)
            found += gains(rules, judge, fork, _seeds(f"heat {heat}", fork, 0, count))
            yield (heat + place / len(tried)) / len(_HEATS)
        tried = sorted(tried, key=lambda each: -fmean(each[1]))[:kept]
    return [fork for fork, found in tried if fmean(found) > LEAST_COST / 2]


def _confirmed(rules: AnyRules, judge: Judge, fork: Fork) -> Mistake | None:
    found: list[float] = []
    while len(found) < _MOST_FINAL_PAIRS:
        found += gains(rules, judge, fork, _seeds("final", fork, len(found), _FINAL_PAIRS))
        cost, error = fmean(found), 2 * stdev(found) / sqrt(len(found)) + _JUDGE_ERROR
        if cost < LEAST_COST:
            return None
        if cost > 1.5 * error:  # a look before the last must be surer, or chance would pass it
            break
    return Mistake(fork, cost, error) if cost > error else None


def _seeds(purpose: str, fork: Fork, first: int, count: int) -> list[str]:
    return [f"{purpose} {fork.step} {fork.figure} {n}" for n in range(first, first + count)]

"""What the dice gave each side, against what was to be expected.

Two kinds of roll are plainly good or bad for whoever throws them: one against a number, and one for
damage. The percentile is exact for those dice, and a tie counts half.
"""

import operator
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce

import numpy as np
from msgspec import Struct

from game.core.dice import Roll
from game.core.events import Event

_TESTS = {"under": operator.lt, "at most": operator.le, "at least": operator.ge}
_DAMAGE = ("damage", "critical")
_SPAN = 5  # in the overall figure, every roll scores from 0 to this
_SLIGHT = {"move": 1}  # or to this: there are many of them, and few decide anything
_VERDICTS = (
    (5, "Cursed"),
    (20, "Unlucky"),
    (40, "A little unlucky"),
    (60, "Nothing to complain of"),
    (80, "A little lucky"),
    (95, "Lucky"),
    (101, "Loved by the gods"),
)


class _Try(Struct, frozen=True):
    score: int
    chances: tuple[float, ...]  # of each score from 0


class Tally(Struct, frozen=True):
    """One side's dice of one purpose: rolls made, or for damage the sum of the faces."""

    purpose: str
    rolls: int
    got: int
    expected: float
    percentile: float


class Luck(Struct, frozen=True):
    percentile: float  # of all the ways in which these dice might have fallen, this share is worse
    tallies: tuple[Tally, ...]

    @property
    def verdict(self) -> str:
        if not self.tallies:
            return "No dice to judge by"
        return next(words for limit, words in _VERDICTS if self.percentile < limit)


def luck_of(events: Iterable[Event], side: int) -> Luck:
    by_purpose: dict[str, list[_Try]] = defaultdict(list)
    for event in events:
        for purpose, attempt in _tries(event, side):
            by_purpose[purpose].append(attempt)
    tallies = [
        Tally(why, len(tries), sum(t.score for t in tries), _expected(tries), _percentile(tries))
        for why, tries in sorted(by_purpose.items())
    ]
    scaled = [_scaled(attempt, why) for why, tries in by_purpose.items() for attempt in tries]
    return Luck(_percentile(scaled), tuple(tallies))


def faces_of(events: Iterable[Event], side: int) -> list[int]:
    """How often each face came up, from 1, on the kind of die that a side threw most."""
    rolls = [roll for event in events for roll in _own_rolls(event, side)]
    dice = Counter(roll.sides for roll in rolls for _ in roll.faces if roll.sides <= 20)
    sides = max(dice, key=lambda kind: dice[kind], default=0)
    seen = Counter(face for roll in rolls if roll.sides == sides for face in roll.faces)
    return [seen[face] for face in range(1, sides + 1)]


def ordinal(percentile: float) -> str:
    """
    >>> [ordinal(number) for number in (0.2, 12, 22.4, 53, 99.9)]
    ['1st', '12th', '22nd', '53rd', '99th']
    """
    number = min(max(round(percentile), 1), 99)
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10 * (number // 10 != 1), 'th') }"


def _own_rolls(event: Event, side: int) -> list[Roll]:
    """A lesson's dice are nobody's luck, and nor are those that the umpire allowed (T13)."""
    rolls = () if event.by_umpire else event.rolls
    return [roll for roll in rolls if roll.side == side and roll.thrower != "staged"]


def _tries(event: Event, side: int) -> Iterator[tuple[str, _Try]]:
    rolls = _own_rolls(event, side)
    for roll in rolls:
        if roll.why in _DAMAGE:
            yield from (("damage", _Try(face, _totals(1, roll.sides))) for face in roll.faces)
    tested = [roll for roll in rolls if roll.why not in _DAMAGE]
    if len(tested) == 1 and (attempt := _test(event, tested[0])):
        yield tested[0].why, attempt


def _test(event: Event, roll: Roll) -> _Try | None:
    need, passes = event.facts.get("need"), _TESTS.get(str(event.facts.get("test")))
    if passes is None or not isinstance(need, int):
        return None
    totals = _totals(len(roll.faces), roll.sides)
    chance = sum(share for total, share in enumerate(totals) if passes(total, need))
    if not 1e-9 < chance < 1 - 1e-9:
        return None  # the result did not depend on the dice
    return _Try(int(passes(sum(roll.faces), need)), (1 - chance, chance))


@lru_cache(maxsize=64)
def _totals(count: int, sides: int) -> tuple[float, ...]:
    die = np.array([0] + [1 / sides] * sides)
    return tuple(reduce(np.convolve, [die] * count, np.ones(1)).tolist())


def _scaled(attempt: _Try, purpose: str) -> _Try:
    """The same roll scored from 0 to _SPAN, so that a big die weighs no more than a test."""
    least, span = int(purpose == "damage"), _SLIGHT.get(purpose, _SPAN)
    reach = max(1, len(attempt.chances) - 1 - least)
    points = [round(max(0, score - least) * span / reach) for score in range(len(attempt.chances))]
    chances = [0.0] * (span + 1)
    for point, chance in zip(points, attempt.chances, strict=True):
        chances[point] += chance
    return _Try(points[attempt.score], tuple(chances))


def _expected(tries: list[_Try]) -> float:
    return sum(score * chance for each in tries for score, chance in enumerate(each.chances))


def _percentile(tries: list[_Try]) -> float:
    chances = reduce(np.convolve, (np.array(each.chances) for each in tries), np.ones(1))
    got = sum(each.score for each in tries)
    return float(100 * (chances[:got].sum() + chances[got] / 2))

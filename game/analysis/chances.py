"""The chance of winning as a watcher is shown it, and the moments at which it turned."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise

from msgspec import Struct
from msgspec.structs import replace

from game.ai.judge import Judge
from game.core.battle import AnyBattle
from game.core.record import Record
from game.rules import rule_set

MOST_TURNING_POINTS = 5
LEAST_SWING = 0.08


class ShownChance:
    """The first side's chance at any moment, judged when it is asked for.

    It moves when somebody is harmed and when an action ends, so it never gives a blow away.
    """

    def __init__(self, record: Record) -> None:
        self._rules, self._judge = rule_set(record.start.setup.rules), Judge(record.start)
        self._start = self._judged = record.start
        self._chance = self._judge.chance(record.start)
        self.follow(record)

    def follow(self, record: Record) -> None:
        """Take in a battle that has gone on, or been taken back."""
        self._steps = [entry for entry in record.line() if entry.events]
        self._ends = list(accumulate(len(entry.events) for entry in self._steps))

    def at(self, moment: int) -> float:
        if (position := self._position(moment)) != self._judged:
            self._judged, self._chance = position, self._judge.chance(position)
        return self._chance

    def _position(self, moment: int) -> AnyBattle:
        number = bisect_left(self._ends, moment)
        before = self._steps[number - 1].after if number else self._start
        if number == len(self._steps):  # the step is not finished
            return before
        step, untold = self._steps[number], self._ends[number] - moment
        if not untold:
            return step.after
        told = [before, *(event.after for event in step.events[:-untold])]
        harmed = [after for earlier, after in pairwise(told) if self._harms(earlier, after)]
        # In the middle of a step the agenda lacks what the step has yet to add.
        return replace(harmed[-1], agenda=step.after.agenda) if harmed else before

    def _harms(self, before: AnyBattle, after: AnyBattle) -> bool:
        strength = self._rules.strength
        return before.figures is not after.figures and any(
            old.fate != new.fate or strength(old.profile) != strength(new.profile)
            for old, new in zip(before.figures, after.figures, strict=True)
            if old is not new
        )


def chance_curve(record: Record) -> list[float]:
    """The first side's chance at each moment, from 0 to the last."""
    shown = ShownChance(record)
    return [shown.at(moment) for moment in range(len(record.events()) + 1)]


class TurningPoint(Struct, frozen=True):
    """One action that moved the first side's chance far."""

    moment: int  # at which it moved most
    before: float
    after: float

    @property
    def swing(self) -> float:
        return abs(self.after - self.before)

    @property
    def gainer(self) -> int:
        return 0 if self.after > self.before else 1


def turning_points(curve: Sequence[float], steps: Sequence[int]) -> list[TurningPoint]:
    """The greatest swings, in the order of the battle. `steps` are the moments between actions.

    >>> turning_points([0.5, 0.5, 0.7, 0.75, 0.74], [0, 3, 4])
    [TurningPoint(moment=2, before=0.5, after=0.75)]
    """
    points = []
    for first, end in pairwise(steps):
        if abs(curve[end] - curve[first]) >= LEAST_SWING:
            moment = max(range(first + 1, end + 1), key=lambda at: abs(curve[at] - curve[at - 1]))
            points.append(TurningPoint(moment, curve[first], curve[end]))
    greatest = sorted(points, key=lambda point: -point.swing)[:MOST_TURNING_POINTS]
    return sorted(greatest, key=lambda point: point.moment)

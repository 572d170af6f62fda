"""How far the dice moved the chance of winning.

The luck of a step is the chance of winning after it, less the mean of that chance over other
throws of its dice. What luck leaves unexplained is not all play: much is the judge's error.
"""

from collections import Counter
from collections.abc import Generator
from random import Random

from msgspec import Struct

from game.ai.judge import Judge
from game.ai.thrall import Thrall
from game.core.battle import AnyBattle
from game.core.dice import Roll
from game.core.errors import IllegalChoice
from game.core.live_table import LiveTable, RecordMismatch
from game.core.questions import Choice, Question, Throw
from game.core.record import Edit, Played, Record
from game.core.ruleset import AnyRules

_THROWS = 30
_FEW_THROWS = 6  # for dice that only say how far men may move


class Shares(Struct, frozen=True):
    """All are in the first side's chance of winning."""

    start: float
    end: float  # after the last step played, so before any concession
    dice: float
    umpire: float = 0  # what his rulings did, which is neither luck nor play (T13)

    @property
    def unexplained(self) -> float:
        return self.end - self.start - self.dice - self.umpire

    def seen_by(self, side: int) -> "Shares":
        return Shares(1 - self.start, 1 - self.end, -self.dice, -self.umpire) if side else self


def shares_of(rules: AnyRules, judge: Judge, record: Record) -> Generator[float, None, Shares]:
    """Yields the share of the work that is done."""
    line, before = record.line(), record.start
    first = last = before
    dice, umpire, ruled = 0.0, 0.0, False
    for number, entry in enumerate(line):
        # The turn of a round that he calls for is his too, as it needs no answer.
        ruled = _is_umpires(entry) or (ruled and not entry.answers)
        if before.round and ruled:
            last = entry.after
            umpire += judge.chance(last) - judge.chance(before)
        elif isinstance(entry, Played):
            last = entry.after
            if not before.round:
                first = entry.after
            elif any(isinstance(answer, Roll) for answer in entry.answers):
                dice += _luck(rules, judge, before, entry, number)
                yield number / len(line)
        before = entry.after
    return Shares(judge.chance(first), judge.chance(last), dice, umpire)


def _is_umpires(entry: Played | Edit) -> bool:
    if isinstance(entry, Edit):
        return entry.ruling is not None
    return any(event.by_umpire for event in entry.events)


def _luck(rules: AnyRules, judge: Judge, before: AnyBattle, step: Played, seed: int) -> float:
    if before.agenda[0].name not in rules.steps:
        return 0.0
    first_roll = next(n for n, answer in enumerate(step.answers) if isinstance(answer, Roll))
    for_moves = all(roll.why == "move" for roll in step.answers if isinstance(roll, Roll))
    dice = _EvenDice(rules, _FEW_THROWS if for_moves else _THROWS, seed)
    outcomes: list[AnyBattle] = []
    counts: Counter[int] = Counter()
    for _ in range(dice.throws):
        live = LiveTable(rules, before, list(step.answers[:first_roll]), dice)
        try:
            live.play()
        except (RecordMismatch, IllegalChoice):
            return 0.0  # the rules have been corrected since
        dice.next_throw()
        # Most throws end alike, and judging is the slow part.
        if live.battle not in outcomes:
            outcomes.append(live.battle)
        counts[outcomes.index(live.battle)] += 1
    expected = sum(judge.chance(outcomes[n]) * count for n, count in counts.items()) / dice.throws
    return judge.chance(step.after) - expected


class _EvenDice:
    """Over all the throws of a step, each of its dice shows each face about equally often."""

    def __init__(self, rules: AnyRules, throws: int, seed: int) -> None:
        self.throws, self._rules, self._random = throws, rules, Random(seed).random
        self._left: dict[tuple[str, int, int], list[int]] = {}  # the faces that each die owes
        self._thrown: Counter[str] = Counter()

    def next_throw(self) -> None:
        self._thrown.clear()

    def dice(self, throw: Throw) -> Roll:
        faces = tuple(self._face(throw) for _ in range(throw.count))
        return Roll(throw.sides, faces, throw.why, throw.side, throw.figure)

    def _face(self, throw: Throw) -> int:
        self._thrown[throw.why] += 1
        left = self._left.setdefault((throw.why, throw.sides, self._thrown[throw.why]), [])
        if not left:
            left.extend(range(1, throw.sides + 1))
        return left.pop(int(self._random() * len(left)))

    def choice(self, battle: AnyBattle, question: Question) -> Choice:
        return Thrall().choose(self._rules, battle, question)

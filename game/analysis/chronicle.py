"""A recorded battle, arranged for looking back on. It plays no rule."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Literal

from msgspec import Struct

from game.analysis.chances import TurningPoint, chance_curve, turning_points
from game.core.battle import AnyBattle, AnyFigure
from game.core.record import Record, Rewind
from game.files.saves import Bookmark, Byline
from game.rules import rule_set
from game.saga import Line, tell


class Round(Struct, frozen=True):
    """The events from `first` up to but not including `end`."""

    number: int
    first: int
    end: int


class Milestone(Struct, frozen=True):
    """A moment worth a mark on the timeline."""

    moment: int
    kind: Literal["wound", "death", "spectacle"]
    side: int
    figure: int  # the figure that it happened to


class Chronicle:
    """A moment is the number of events that have happened: 0 is the line-up."""

    def __init__(
        self, record: Record, bookmarks: Iterable[Bookmark] = (), byline: Byline | None = None
    ) -> None:
        self.record, self.byline = record, byline or Byline()
        self.setup = record.start.setup
        self.rules = rule_set(self.setup.rules)
        self.events = record.events()
        self.end = len(self.events)
        self.bookmarks = sorted(Bookmark(min(m.moment, self.end), m.note) for m in bookmarks)
        self.rewinds = sum(isinstance(entry, Rewind) for entry in record.entries)
        self.last = record.latest()

    @cached_property
    def lines(self) -> list[Line]:
        return tell(self.events)

    def battle_at(self, moment: int) -> AnyBattle:
        return self.events[moment - 1].after if moment else self.record.start

    def changes(self, index: int) -> Iterator[tuple[AnyFigure, AnyFigure]]:
        """Each figure that an event changed, before and after it."""
        before, after = self.battle_at(index).figures, self.events[index].after.figures
        if before is not after:
            yield from ((a, b) for a, b in zip(before, after, strict=True) if a is not b)

    def fallen(self, first: int, end: int) -> list[AnyFigure]:
        """Those who fell between two moments."""
        pairs = zip(self.battle_at(first).figures, self.battle_at(end).figures, strict=True)
        return [after for before, after in pairs if after.fallen and not before.fallen]

    def told_at(self, moment: int) -> str:
        """A moment in a few words."""
        if not (number := self.battle_at(moment).round):
            return "The line-up"
        line = self.lines[moment - 1]
        return line.say if line.cue == "round" else f"Round {number}: {line.say}"

    def strength(self, figure: AnyFigure) -> int:
        return max(0, self.rules.strength(figure.profile)[0])

    @cached_property
    def rounds(self) -> list[Round]:
        """Whatever came before the first round is in none."""
        numbers = [event.after.round for event in self.events]
        firsts = [i for i, (a, b) in enumerate(pairwise([0, *numbers])) if a != b]
        return [Round(numbers[a], a, b) for a, b in pairwise([*firsts, self.end])]

    @property
    def line_up(self) -> int:
        """The moment when both sides stood ready."""
        return self.rounds[0].first if self.rounds else self.end

    def end_of_round(self, number: int) -> int:
        ends = [each.end for each in self.rounds if each.number <= number]
        return ends[-1] if ends else self.line_up

    @cached_property
    def steps(self) -> list[int]:
        """The moment at which each step of the record's line began, and then the last moment."""
        return list(accumulate((len(entry.events) for entry in self.record.line()), initial=0))

    def step_start(self, index: int) -> int:
        """The first event of the step that holds this one."""
        return self.steps[bisect_right(self.steps, index) - 1]

    def steps_before(self, moment: int) -> int:
        """How much of the line to keep in order to play on from a moment: never a finished game."""
        kept = bisect_right(self.steps, moment) - 1
        # Steps that told nothing may hold a choice, so they are played again too.
        while kept and self.steps[kept - 1] == self.steps[kept]:
            kept -= 1
        return min(kept, len(self.steps) - 2) if self.last.result else kept

    @cached_property
    def chances(self) -> list[float]:
        """The first side's chance at each moment. It is slow, so the window sets it from a job."""
        return chance_curve(self.record)

    @cached_property
    def turning_points(self) -> list[TurningPoint]:
        return turning_points(self.chances, self.steps)

    @cached_property
    def milestones(self) -> list[Milestone]:
        found = []
        for index, (event, line) in enumerate(zip(self.events, self.lines, strict=True)):
            if line.cue == "spectacle" or (line.weight == 3 and line.cue not in ("fall", "end")):
                found.append(Milestone(index + 1, "spectacle", event.side, event.actor))
            for old, new in self.changes(index):
                if new.fallen and not old.fallen:
                    found.append(Milestone(index + 1, "death", new.side, new.id))
                elif self.strength(new) < self.strength(old):
                    found.append(Milestone(index + 1, "wound", new.side, new.id))
        return found

    @property
    def outcome(self) -> str:
        """Who won and why, or how far it has got."""
        if self.last.result and self.events:
            return f"{self.lines[-1].say} {self.lines[-1].why}".strip()
        return f"Unfinished, in round {self.last.round}." if self.last.round else "Not yet begun."

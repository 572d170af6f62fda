"""A battle's events, indexed so that any moment of it is found at once."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from game.core.battle import NOBODY, AnyBattle
from game.core.events import Event
from game.saga import Line, Narrator
from game.saga.close_ups import Caption, caption_of
from game.scene.frame import Litter, Tray

OUTCOMES = ("dice", "block", "shatter", "locate", "armour", "wound")
_OPENINGS = ("swing", "shoot", "spectacle")
_AFTERMATH = (*OUTCOMES, "fall", "spectacle")
_TRAY_HOLDS = 5  # rolls of one blow


class EventIndex:
    """Events fall into runs: a blow and what comes of it, a batch of move dice, or one alone."""

    def __init__(self, start: AnyBattle) -> None:
        self.start = start
        self.events: list[Event] = []
        self.lines: list[Line] = []
        self._narrator = Narrator()
        self._runs: list[int] = []  # for each event, the first of its run
        self.captions: list[Caption | None] = []
        self._close_ups: list[range] = []
        self._blows: list[int] = []
        self._rolled: list[int] = []
        self._breakages: list[int] = []
        self._litter: list[Litter] = []

    def extend(self, events: Iterable[Event]) -> None:
        for event in events:
            index, line = len(self.events), self._narrator.line(event)
            self._runs.append(self._runs[-1] if self._continues(event, line) else index)
            self.events.append(event)
            self.lines.append(line)
            self._add_to_close_ups(index, event)
            aimed = line.cue in _OPENINGS and NOBODY not in (event.actor, event.target)
            if aimed and self._runs[-1] == index:
                self._blows.append(index)
            if event.rolls:
                self._rolled.append(index)
            if line.cue == "shatter" and event.actor != NOBODY:
                self._breakages.append(index)
                self._litter.append(wreckage(event))

    def battle(self, told: int) -> AnyBattle:
        return self.events[told - 1].after if told else self.start

    def run(self, index: int) -> range:
        first = self._runs[index]
        return range(first, bisect_right(self._runs, first))

    def blow(self, told: int) -> range:
        """As much as has been told of the latest blow."""
        if not (count := bisect_left(self._blows, told)):
            return range(0)
        run = self.run(self._blows[count - 1])
        return range(run.start, min(run.stop, told))

    def close_up(self, told: int) -> range:
        """The whole of the latest close-up to have begun, once so many events have."""
        count = bisect_left(self._close_ups, told, key=lambda events: events.start)
        return self._close_ups[count - 1] if count else range(0)

    def close_ups_after(self, told: int, most: int) -> list[range]:
        count = bisect_left(self._close_ups, told, key=lambda events: events.start)
        return self._close_ups[count : count + most]

    def _add_to_close_ups(self, index: int, event: Event) -> None:
        """A close-up goes on for as long as its events are between the same two figures."""
        caption = caption_of(event) if event.actor != NOBODY else None
        self.captions.append(caption)
        if not caption:
            return
        last = self._close_ups[-1] if self._close_ups else range(-1, -1)
        if last.stop == index and self._same_two(last.start, index):
            self._close_ups[-1] = range(last.start, index + 1)
        elif caption.opens or caption.strikes:
            self._close_ups.append(range(index, index + 1))

    def _same_two(self, first: int, later: int) -> bool:
        """Whether a later event is between the same figures, at the same distance."""
        opening, event = self.events[first], self.events[later]
        if not {event.actor, event.target} <= {opening.actor, opening.target, NOBODY}:
            return False
        start, now = self.captions[first], self.captions[later]
        return bool(start and now and (not now.strikes or now.from_afar == start.from_afar))

    def litter(self, told: int) -> list[Litter]:
        return self._litter[: bisect_left(self._breakages, told)]

    def tray(self, begun: int) -> Tray:
        """The latest dice, once so many events have begun."""
        if not (count := bisect_left(self._rolled, begun)):
            return Tray()
        latest = self._rolled[count - 1]
        run, batch = self.run(latest), self.lines[latest].cue == "pace"
        rolled = [e for e in self.events[run.start : run.stop if batch else latest + 1] if e.rolls]
        return Tray(tuple(rolled if batch else rolled[-_TRAY_HOLDS:]), batch)

    def _continues(self, event: Event, line: Line) -> bool:
        if not self.events:
            return False
        first, cue = self.events[self._runs[-1]], self.lines[self._runs[-1]].cue
        if cue == "pace":
            return line.cue == "pace" and event.side == first.side
        involved = event.actor != NOBODY and event.actor in (first.actor, first.target)
        return self._blows[-1:] == self._runs[-1:] and line.cue in _AFTERMATH and involved


def wreckage(event: Event) -> Litter:
    """What a breakage leaves on the ground, a little in front of its owner's base."""
    owner, board = event.after.figures[event.actor], event.after.setup.board
    shield = "shield" in (event.facts.get("guard"), event.facts.get("item"), *event.kind.split("-"))
    foe = owner if event.target == NOBODY else event.after.figures[event.target]
    x = owner.at[0] + (owner.radius + 12) * (-1 if foe.at[0] > owner.at[0] else 1)
    y = owner.at[1] + owner.radius + 8
    at = min(max(x, 20), board.width - 20), min(y, board.height - 20)
    return Litter("broken-shield" if shield else "broken-weapon", owner.side, at)

"""Reading a saved battle, or as much of it as is sound. No rule is run."""

from pathlib import Path

import msgspec
from msgspec import Struct

from game.core import ruling
from game.core.battle import NOBODY
from game.core.dice import Roll
from game.core.errors import BadInput
from game.core.events import Event
from game.core.live_table import RecordMismatch
from game.core.match import AnyMatch, Match
from game.core.questions import Answer
from game.core.real_dice import STORED_AS, RealDice
from game.core.record import Edit, Entry, Played, Record, Revise, Rewind, Seat, fingerprint
from game.core.verifying import OtherRevision, verify
from game.files.saves import lines
from game.files.saves.changes import Rebuilder
from game.files.saves.line_file import contents
from game.files.saves.lines import Bookmark, Byline, Plain
from game.rules import rule_set


class Saved(Struct, frozen=True):
    """All that a file holds."""

    path: Path
    record: Record
    name: str
    picture: bytes
    bookmarks: tuple[Bookmark, ...]
    state: Plain  # the battle screen's own
    hashes: tuple[str, ...]  # one for each entry; empty for those that hold no battle
    lines: int
    fault: str = ""  # why this is only the beginning
    byline: Byline | None = None

    def resume(self) -> AnyMatch:
        """The match, waiting at the question where it was left."""
        by_hand = RealDice.restored(self.state.get(STORED_AS))
        held = self.state.get(ruling.STORED_AS) is True
        try:
            return Match(rule_set(self.record.start.setup.rules), self.record, by_hand, held)
        except RecordMismatch as error:
            raise BadInput(f"{self.path}: it can be watched, but not played on: {error}") from None

    def verify(self) -> int:
        """Play it all again by today's rules, against its hashes. Returns the number of steps."""
        try:
            verify(rule_set(self.record.start.setup.rules), self.record)
        except OtherRevision as error:
            self._check_hashes()
            raise BadInput(
                f"{self.path}: {error}. Every step matches its hash, its "
                "seeded dice are the seed's, and its replay shows the battle as it was fought."
            ) from None
        except RecordMismatch as error:
            raise BadInput(f"{self.path}: {error}") from None
        self._check_hashes()
        return sum(map(bool, self.hashes))

    def _check_hashes(self) -> None:
        for number, (entry, stored) in enumerate(
            zip(self.record.entries, self.hashes, strict=True), 1
        ):
            if isinstance(entry, Played | Edit) and fingerprint(entry.after) != stored:
                raise BadInput(f"{self.path}: entry {number} does not match its hash")

    def report(self) -> dict[str, object]:
        """What `erik check --json` tells."""
        battle = self.record.latest()
        return {
            "kind": "save",
            "title": battle.setup.title,
            "rules": battle.setup.rules,
            "sides": [side.name for side in battle.setup.sides],
            "players": list(self.record.seats()),
            "seed": self.record.seed,
            "round": battle.round,
            "finished": battle.result is not None,
            "winner": battle.result.winner if battle.result else None,
            "events": len(self.record.events()),
            "rewinds": sum(isinstance(entry, Rewind) for entry in self.record.entries),
            "bookmarks": len(self.bookmarks),
        }


class Damaged(BadInput):
    """A file that is cut off or changed. `sound` is its beginning, which can still be used."""

    sound: Saved


def read(path: Path, *, salvage: bool = False) -> Saved:
    """Raises BadInput, or Damaged if the beginning is sound. `salvage` returns that instead."""
    found = contents(path)
    reader, fault = None, found.fault
    for number, text in enumerate(found.texts, 2):
        try:
            line = lines.decode(text)
            if reader:
                reader.take(line)
            elif isinstance(line, lines.Head):
                reader = RecordReader(line)
            else:
                raise ValueError("the battle's set-up is missing")
        except (ValueError, msgspec.MsgspecError, RecursionError) as error:
            fault = f"line {number} makes no sense: {error}"
            break
    if reader is None:
        raise BadInput(f"{path}: {fault or 'it holds no battle'}")
    if not fault and not reader.closed:
        fault = "its last lines are missing"
    saved = reader.saved(path, len(found.texts), fault)
    if fault and not salvage:
        reached = saved.record.latest().round
        extent = f"as far as round {reached}" if reached else "as far as the line-up"
        damaged = Damaged(f"{path}: {fault}. The battle is sound {extent}.")
        damaged.sound = saved
        raise damaged
    return saved


class RecordReader:
    def __init__(self, head: lines.Head) -> None:
        self.closed = False
        self._head = head
        self._battles = Rebuilder(rule_set(head.setup.rules), head.setup, head.usual)
        self._start = self._battles.apply(head.start)
        self._entries: list[tuple[Entry, str]] = []
        self._pending: tuple[Answer, ...] = ()
        self._bookmarks: tuple[Bookmark, ...] = ()
        self._byline: Byline | None = None
        self._state: Plain = {}

    def take(self, line: lines.Line) -> None:
        match line:
            case lines.Step():
                self._enter(self._step(line), line.state)
            case lines.Rewind() if line.to >= 0:
                self._enter(Rewind(line.to, line.answers))
            case lines.Seat() if line.side in (0, 1):
                self._enter(Seat(line.side, line.player))
            case lines.Revise():
                self._enter(Revise(line.revision))
            case lines.Undo() if line.keep >= 0:
                del self._entries[line.keep :]
                self._pending = ()
            case lines.Notes():
                self._bookmarks = tuple(mark for mark in line.bookmarks if mark.moment >= 0)
                self._byline = line.byline or self._byline
            case lines.Screen():
                self._state = line.state
            case lines.Now():
                self._pending = line.pending
            case _:
                raise ValueError("it does not belong here")
        self.closed = isinstance(line, lines.Now)

    def saved(self, path: Path, count: int, fault: str) -> Saved:
        head = self._head
        entries = tuple(entry for entry, _ in self._entries)
        hashes = tuple(stored for _, stored in self._entries)
        record = Record(head.revision, head.seed, head.players, self._start, entries, self._pending)
        extras = head.name, head.picture, self._bookmarks, self._state
        return Saved(path, record, *extras, hashes, count, fault, self._byline)

    def _enter(self, entry: Entry, stored: str = "") -> None:
        self._entries.append((entry, stored))
        if not isinstance(entry, Seat):
            self._pending = ()

    def _step(self, line: lines.Step) -> Played | Edit:
        events = tuple(self._event(told, line.answers) for told in line.events)
        after = self._battles.apply(line.change)
        if line.edit is None:
            return Played(line.answers, events, after)
        return Edit(line.edit, line.answers, events, after, line.ruling, line.carried)

    def _event(self, told: lines.Told, answers: tuple[Answer, ...]) -> Event:
        after = self._battles.apply(told.change)
        cast = range(NOBODY, len(after.figures))
        if told.side not in (NOBODY, 0, 1) or told.actor not in cast or told.target not in cast:
            raise ValueError("an event names somebody who is not there")
        rolls = tuple(_roll(roll, answers) for roll in told.rolls)
        facts: Plain = told.facts
        who = told.side, told.actor, told.target
        return Event(told.kind, told.rule, *who, rolls, facts, after, told.path)


def _roll(stored: int | Roll, answers: tuple[Answer, ...]) -> Roll:
    roll = answers[stored] if isinstance(stored, int) and 0 <= stored < len(answers) else stored
    if not isinstance(roll, Roll) or not all(1 <= face <= roll.sides for face in roll.faces):
        raise ValueError("an event has dice that were never thrown")
    return roll

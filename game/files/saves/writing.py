"""Writing a record down, all at once or as it grows."""

import time
from collections.abc import Iterable
from pathlib import Path

from game.core.battle import AnyBattle
from game.core.errors import BadInput
from game.core.events import Event
from game.core.questions import Answer
from game.core.record import Edit, Entry, Record, Revise, Rewind, Seat, fingerprint
from game.files.saves import lines
from game.files.saves.changes import change_between, usual_profile
from game.files.saves.line_file import LineFile, contents
from game.files.saves.lines import Bookmark, Byline, Change, Plain
from game.rules import rule_set


class RecordWriter:
    """Turns a record into lines, adding only what is new since the last call."""

    def __init__(self, record: Record, name: str = "", picture: bytes = b"") -> None:
        self.file = LineFile()
        self._rules = rule_set(record.start.setup.rules)
        self._battle = record.start  # the last one stored
        self._entries: tuple[Entry, ...] = ()
        self._notes = lines.encode(lines.Notes(()))
        self._screen = lines.encode(lines.Screen({}))
        start = change_between(self._rules, None, record.start)
        opening = record.start.setup, record.revision, record.seed, record.players
        self._add(lines.Head(*opening, usual_profile(self._rules), start, name, picture))

    def follow(
        self,
        record: Record,
        now: AnyBattle,
        bookmarks: Iterable[Bookmark],
        state: Plain,
        byline: Byline | None = None,
    ) -> None:
        entries = record.entries
        kept = min(len(entries), len(self._entries))
        while kept and entries[kept - 1] is not self._entries[kept - 1]:
            kept -= 1
        if kept < len(self._entries):
            self._add(lines.Undo(kept))
        for entry in entries[kept:]:
            self._add(self._line_of(entry))
        self._entries = entries
        self._notes = self._add_if_new(lines.Notes(tuple(bookmarks), byline), self._notes)
        self._screen = self._add_if_new(lines.Screen(state), self._screen)
        standing = len(now.fighters(0)), len(now.fighters(1))
        self._add(lines.Now(int(time.time()), now.round, standing, record.pending, now.result))

    def keep(self, text: bytes) -> None:
        """Where each line goes. A feud keeps them in a file of its own kind."""
        self.file.add(text)

    def _add(self, line: lines.Line) -> None:
        self.keep(lines.encode(line))

    def _add_if_new(self, line: lines.Line, previous: bytes) -> bytes:
        if (text := lines.encode(line)) != previous:
            self.keep(text)
        return text

    def _line_of(self, entry: Entry) -> lines.Line:
        if isinstance(entry, Seat):
            return lines.Seat(entry.side, entry.player)
        if isinstance(entry, Rewind):
            return lines.Rewind(entry.to, entry.answers)
        if isinstance(entry, Revise):
            return lines.Revise(entry.revision)
        events = tuple(self._told(event, entry.answers) for event in entry.events)
        step = lines.Step(
            fingerprint(entry.after), entry.answers, events, self._change(entry.after)
        )
        if isinstance(entry, Edit):
            step.edit, step.ruling, step.carried = entry.why, entry.ruling, entry.carried
        return step

    def _told(self, event: Event, answers: tuple[Answer, ...]) -> lines.Told:
        rolls = tuple(answers.index(roll) if roll in answers else roll for roll in event.rolls)
        cast = event.side, event.actor, event.target
        change = self._change(event.after)
        return lines.Told(event.kind, event.rule, *cast, rolls, {**event.facts}, event.path, change)

    def _change(self, battle: AnyBattle) -> Change | None:
        old, self._battle = self._battle, battle
        if old is battle:
            return None
        change = change_between(self._rules, old if old.round == battle.round else None, battle)
        if battle.setup is not old.setup and battle.setup != old.setup:
            change.setup = battle.setup
        return None if change == Change() else change


def write(
    path: Path,
    record: Record,
    *,
    name: str = "",
    picture: bytes = b"",
    bookmarks: Iterable[Bookmark] = (),
    state: Plain | None = None,
    byline: Byline | None = None,
) -> None:
    """Write a whole battle, or leave the file as it was and raise BadInput."""
    writer = RecordWriter(record, name, picture)
    writer.follow(record, record.latest(), bookmarks, state or {}, byline)
    _store(writer.file, path)


def annotate(path: Path, bookmarks: Iterable[Bookmark], byline: Byline | None = None) -> None:
    """Give a file other bookmarks or a byline. The battle in it stays as it was written."""
    found = contents(path)
    if found.fault or len(found.texts) < 2:
        raise BadInput(f"{path}: a damaged file takes no bookmarks")
    file = LineFile()
    notes = lines.encode(lines.Notes(tuple(bookmarks), byline))
    for text in (*found.texts[:-1], notes, found.texts[-1]):
        file.add(text)
    _store(file, path)


def _store(file: LineFile, path: Path) -> None:
    try:
        file.store(path)
    except OSError as error:
        raise BadInput(f"{path}: could not be written: {error.strerror or error}") from None

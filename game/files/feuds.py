"""A `.feud` file: a campaign and the records of its battles. See docs/dev/campaign.md.

After a heading that counts them come zlib streams, each with its own checksum. The file is always
replaced whole, so a save that is cut short never shows. This module is told the type of the state,
because the campaign's rules lie above it.
"""

import os
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

import msgspec
from msgspec import Struct

from game.core.errors import BadInput
from game.core.match import AnyMatch
from game.core.record import Record
from game.files import saves
from game.files.saves import lines
from game.files.saves.folder import free_path
from game.files.saves.reading import RecordReader
from game.files.saves.writing import RecordWriter
from game.files.text import draft_of, read_bytes, stamp_of
from game.places import home

SUFFIX = ".feud"
VERSION = 2  # which added the parts of a miniature
LARGEST = 64_000_000  # bytes, packed or unpacked
MOST_PARTS = 100_000
_MAGIC = b"ERIK feud, version "
_HEADING = re.compile(re.escape(_MAGIC) + rb"(\d{1,9})(?:, (\d{1,9}) parts\n)?")
_STATE, _BATTLE = b"state", b"battle"  # the first line of a part
_NONSENSE = (ValueError, msgspec.MsgspecError, RecursionError)


class State(Protocol):
    @property
    def battles(self) -> tuple[object, ...]: ...


S = TypeVar("S", bound=State)


class _Stage(Struct):
    """The latest state before one battle, and as much of that battle as has been fought."""

    state: bytes  # packed
    battle: list[bytes] = []  # its packed parts


class _Lines(RecordWriter):
    """The lines of a saved battle, kept for a part of a feud's file."""

    def __init__(self, record: Record) -> None:
        self.unsaved: list[bytes] = []
        super().__init__(record)

    def keep(self, text: bytes) -> None:
        self.unsaved.append(text)


class FeudFile(Generic[S]):
    """Keeps one feud safe while it is played."""

    def __init__(self, path: Path, feud: S) -> None:
        self.path = path
        self.feud = feud
        self.fault = ""  # why only the beginning of the file was read
        self.failing = False
        self._stages = [_Stage(_pack_state(feud))]
        self._writer: tuple[AnyMatch, _Lines] | None = None
        self._last_seen = stamp_of(path)

    def __getstate__(self) -> dict[str, Any]:
        """A copy for another process leaves the match behind."""
        return {**vars(self), "_writer": None}

    @classmethod
    def new(cls, feud: S, title: str) -> "FeudFile[S]":
        """A file in the player's folder. It is written at the first save."""
        kept = cls(free_path(folder(), title, SUFFIX), feud)
        kept._last_seen = None
        return kept

    def save(self, feud: S) -> str:
        """Call after every step. Returns a warning when saving first fails; it keeps trying."""
        self.note(feud)
        return self._store_or_warn()

    def save_battle(self, match: AnyMatch, state: dict[str, Any] | None = None) -> str:
        """Call at every question of a battle, and at its end. Returns as `save` does."""
        self.note_battle(match, state)
        return self._store_or_warn()

    def note(self, feud: S) -> None:
        """Like `save`, but writes nothing yet."""
        if len(feud.battles) == len(self.feud.battles):
            self._stages[-1].state = _pack_state(feud)
        else:
            if parts := self._stages[-1].battle:
                parts[:] = [_pack(_BATTLE, _battle_lines(parts))]
            self._stages.append(_Stage(_pack_state(feud)))
            self._writer = None
        self.feud = feud

    def note_battle(self, match: AnyMatch, state: dict[str, Any] | None = None) -> None:
        """Like `save_battle`, but writes nothing yet."""
        if self._writer is None or self._writer[0] is not match:
            self._writer = match, _Lines(match.record)
            self._stages[-1].battle = []
        writer = self._writer[1]
        writer.follow(match.record, match.battle, (), state or {})
        self._stages[-1].battle.append(_pack(_BATTLE, writer.unsaved))
        writer.unsaved = []

    def battle(self) -> saves.Saved | None:
        """The battle under way, if one has been begun."""
        return self._saved(self._stages[-1])

    def records(self) -> list[Record | None]:
        """One for each battle that has been fought, or None where it was not kept."""
        found = [self._saved(stage) for stage in self._stages[:-1]]
        missing: list[Record | None] = [None] * (len(self.feud.battles) - len(found))
        return missing + [saved.record if saved else None for saved in found]

    def store(self) -> None:
        """Write the file. On an OSError it still holds what it held."""
        if self.fault or stamp_of(self.path) not in (self._last_seen, None):
            # A damaged file is left for mending, and another window's feud is left alone.
            self.path = free_path(self.path.parent, self.path.stem, SUFFIX)
        parts = [part for stage in self._stages for part in (stage.state, *stage.battle)]
        with draft_of(self.path) as draft, draft.open("xb") as file:
            file.writelines([b"%s%d, %d parts\n" % (_MAGIC, VERSION, len(parts)), *parts])
            if len(self._stages[-1].battle) < 2:  # later moves of a battle do not wait for the disk
                file.flush()
                os.fsync(file.fileno())
        self.fault, self._last_seen = "", stamp_of(self.path)

    def _store_or_warn(self) -> str:
        try:
            self.store()
        except OSError as error:
            warned, self.failing = self.failing, True
            cause = error.strerror or error
            return "" if warned else f"The feud is not being saved: {cause} ({self.path.parent})."
        self.failing = False
        return ""

    def _saved(self, stage: _Stage) -> saves.Saved | None:
        if not stage.battle:
            return None
        try:
            head, *rest = map(lines.decode, _battle_lines(stage.battle))
            if not isinstance(head, lines.Head):
                raise ValueError("its set-up is missing")
            reader = RecordReader(head)
            for line in rest:
                reader.take(line)
        except _NONSENSE as error:
            raise BadInput(f"{self.path}: the record of a battle makes no sense: {error}") from None
        return reader.saved(self.path, len(rest) + 1, "")


def read(path: Path, kind: type[S], *, salvage: bool = False) -> FeudFile[S]:
    """Raises BadInput. With `salvage`, a damaged file gives its last sound state and a `fault`."""
    seen = stamp_of(path)
    count, data = _load(path)
    feud, stages, fault = None, list[_Stage](), ""
    try:
        for number, (packed, text) in enumerate(_parts(data, count), 1):
            label, _, body = text.partition(b"\n")
            if label == _STATE:
                feud = _state(body, kind, number)
                stages.append(_Stage(packed))
            elif label == _BATTLE and stages:
                stages[-1].battle.append(packed)
            else:
                raise BadInput(f"part {number} does not belong here")
    except BadInput as bad:
        fault = str(bad)
    if feud is None:
        raise BadInput(f"{path}: {fault or 'it holds no feud'}")
    if fault:
        fault = f"{path}: {fault}. The feud is sound as far as battle {len(feud.battles) + 1}."
        if not salvage:
            raise BadInput(fault)
    kept = FeudFile(path, feud)
    kept._stages, kept.fault, kept._last_seen = stages, fault, seen
    return kept


def _state(body: bytes, kind: type[S], number: int) -> S:
    try:
        return msgspec.json.decode(body, type=kind)
    except _NONSENSE as error:
        raise BadInput(f"part {number} makes no sense: {error}") from None


def _load(path: Path) -> tuple[int, bytes]:
    """How many parts the heading counts, and all that follows it."""
    try:
        data = read_bytes(path, LARGEST)
    except BadInput as bad:
        raise bad.within(path) from None
    if not data.startswith(_MAGIC):
        raise BadInput(f"{path}: this file {'is not a feud' if data else 'is empty'}")
    found = _HEADING.match(data)
    if found and int(found[1]) > VERSION:
        raise BadInput(
            f"{path}: a newer ERIK saved this (version {int(found[1])}; this one reads "
            f"version {VERSION}). Update the game to open it."
        )
    if not found or not found[2] or int(found[1]) < 1 or int(found[2]) > MOST_PARTS:
        raise BadInput(f"{path}: its first line is damaged")
    return int(found[2]), data[found.end() :]


def _parts(data: bytes, count: int) -> Iterator[tuple[bytes, bytes]]:
    """Each part, packed and unpacked. Raises BadInput at the first that is not sound."""
    room = LARGEST
    for number in range(1, count + 1):
        stream = zlib.decompressobj()
        try:
            text = stream.decompress(data, room + 1)
        except zlib.error:
            raise BadInput(f"part {number} of {count} has been changed or damaged") from None
        if (room := room - len(text)) < 0:
            raise BadInput(f"it unpacks to more than {LARGEST // 1_000_000} MB")
        if not stream.eof:
            raise BadInput(f"the file is cut off in part {number} of {count}")
        yield data[: len(data) - len(stream.unused_data)], text
        data = stream.unused_data
    if data:
        raise BadInput(f"there is more in it than the {count} parts that its first line counts")


def _pack(label: bytes, texts: list[bytes]) -> bytes:
    return zlib.compress(b"\n".join([label, *texts]))


def _pack_state(feud: State) -> bytes:
    return _pack(_STATE, [lines.encode(feud)])


def _battle_lines(parts: list[bytes]) -> list[bytes]:
    return [text for part in parts for text in zlib.decompress(part).split(b"\n")[1:]]


class _House(Struct):
    name: str


class _Glance(Struct):
    """The few fields of a state that a list of feuds shows."""

    houses: tuple[_House, _House]
    agenda: tuple[msgspec.Raw, ...] = ()
    battles: tuple[msgspec.Raw, ...] = ()


class Summary(Struct, frozen=True):
    path: Path
    when: float
    title: str
    number: int = 0  # the next battle; 0 if nothing could be read
    over: bool = False
    fault: str = ""


def folder() -> Path:
    return home() / "feuds"


def _summaries() -> Iterator[Summary]:
    dated = []
    with suppress(OSError):
        dated = [(path.stat().st_mtime, path) for path in folder().glob(f"*{SUFFIX}")]
    for when, path in sorted(dated, reverse=True):
        try:
            kept = read(path, _Glance, salvage=True)
        except BadInput as bad:
            yield Summary(path, when, path.stem, fault=str(bad))
        else:
            feud = kept.feud
            title = " against ".join(house.name for house in feud.houses)
            yield Summary(path, when, title, len(feud.battles) + 1, not feud.agenda, kept.fault)


def kept_feuds() -> list[Summary]:
    """The player's feuds, the latest first."""
    return list(_summaries())


def latest() -> Summary | None:
    """The unfinished feud that was played last, for Continue."""
    return next((summary for summary in _summaries() if summary.number and not summary.over), None)

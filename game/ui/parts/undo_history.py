"""Work in progress: what can be undone, and a copy on disk in case the game ends first."""

from contextlib import suppress
from typing import TYPE_CHECKING, Generic, TypeVar

import msgspec
from msgspec import Struct

from game import places
from game.core.errors import BadInput
from game.files.library import is_file
from game.files.text import read_bytes, write_bytes

if TYPE_CHECKING:
    from game.ui.toolkit.app import App

T = TypeVar("T")

VERSION = 1
_DEPTH = 500
_REST = 0.5  # seconds for which work must rest before it is written
_MOST_BYTES = 100_000_000


class History(Generic[T]):
    """An immutable value, and those that it had before."""

    def __init__(self, now: T) -> None:
        self.now = now
        self.past: list[T] = []
        self.future: list[T] = []
        self._run: object = None

    def change(self, value: T, run: object = None) -> None:
        """Changes in one `run`, such as the letters of a name, are undone together."""
        if value == self.now:
            return
        if run is None or run != self._run:
            self.past = [*self.past[-_DEPTH:], self.now]
        self.now, self.future, self._run = value, [], run

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def _step(self, source: list[T], sink: list[T]) -> None:
        if source:
            sink.append(self.now)
            self.now, self._run = source.pop(), None


class _Stored(Struct):
    version: int
    work: msgspec.Raw


class Drawer(Generic[T]):
    """Where one piece of unsaved work waits for the next visit."""

    def __init__(self, app: "App", name: str, kind: type[T]) -> None:
        self.app, self.kind = app, kind
        self.path = places.home() / "unfinished" / f"{name}.json"
        self.failing = False
        self._held: T | None = None
        self._written = app.time

    @property
    def full(self) -> bool:
        return is_file(self.path)

    def take(self) -> T | None:
        """What was left there. What cannot be read is reported, and moved aside."""
        if not self.full:
            return None
        try:
            stored = msgspec.json.decode(read_bytes(self.path, _MOST_BYTES), type=_Stored)
            if stored.version != VERSION:
                raise BadInput(f"it is version {stored.version}, and this game reads {VERSION}")
            self._held = msgspec.json.decode(stored.work, type=self.kind)
        except (ValueError, RecursionError) as fault:
            self.reject(str(fault))
        return self._held

    def reject(self, fault: str) -> None:
        aside = self.path.with_suffix(".unread")
        with suppress(OSError):
            self.path.replace(aside)
        self._held = None
        self.app.notify(f"Unfinished work could not be read: {fault}. It is now {aside}")

    def keep_soon(self, work: T | None) -> None:
        """For every frame: writes at most twice a second."""
        if self.app.time - self._written >= _REST:
            self.keep(work)

    def keep(self, work: T | None) -> None:
        """Store work, or with None empty the drawer."""
        if work == self._held:
            return
        self._written = self.app.time
        try:
            if work is None:
                self.path.unlink(missing_ok=True)
            else:
                write_bytes(self.path, msgspec.json.encode({"version": VERSION, "work": work}))
        except (BadInput, OSError) as fault:
            if not self.failing:
                self.app.notify(f"Unsaved work will not outlast this screen. {fault}")
            self.failing = True
        else:
            self._held, self.failing = work, False

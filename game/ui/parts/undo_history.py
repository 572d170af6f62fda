"""Work in progress: what can be undone, and a copy on disk in case the game ends first."""

from typing import TYPE_CHECKING, Generic, TypeVar

import msgspec
from msgspec import Struct

from game import places
from game.core.errors import BadInput
from game.files.json_store import JsonStore
from game.files.library import is_file
from game.files.text import writing

if TYPE_CHECKING:
    from game.ui.toolkit.app import App

T = TypeVar("T")

VERSION = 1
_DEPTH = 500
_WRITE_INTERVAL = 0.5  # seconds between writes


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


class UnsavedWork(Generic[T]):
    """The file that holds one piece of unsaved work until its screen is next opened."""

    def __init__(self, app: "App", name: str, kind: type[T]) -> None:
        self.app, self.kind = app, kind
        self.path = places.home() / "unfinished" / f"{name}.json"
        self.failing = False
        self._store = JsonStore(self.path, VERSION)
        self._held: T | None = None
        self._written = app.time

    @property
    def full(self) -> bool:
        return is_file(self.path)

    def take(self) -> T | None:
        """The stored work. A file that cannot be read is reported, and moved aside."""
        if not self.full:
            return None
        try:
            if stored := self._store.read(_Stored):
                self._held = msgspec.json.decode(stored.work, type=self.kind)
        except (ValueError, RecursionError) as fault:
            self.reject(str(fault))
        return self._held

    def reject(self, fault: str) -> None:
        aside = self._store.set_aside(".unread")
        self._held = None
        self.app.notify(f"Unfinished work could not be read: {fault}. It is now {aside}")

    def keep_soon(self, work: T | None) -> None:
        """For every frame: writes at most twice a second."""
        if self.app.time - self._written >= _WRITE_INTERVAL:
            self.keep(work)

    def keep(self, work: T | None) -> None:
        """Store work, or with None delete the file."""
        if work == self._held:
            return
        self._written = self.app.time
        try:
            if work is None:
                self.path.unlink(missing_ok=True)
            else:
                with writing(self.path):
                    self._store.write({"work": work})
        except (BadInput, OSError) as fault:
            if not self.failing:
                self.app.notify(f"Unsaved work will not outlast this screen. {fault}")
            self.failing = True
        else:
            self._held, self.failing = work, False

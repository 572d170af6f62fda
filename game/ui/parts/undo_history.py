"""Work in progress: what can be undone, and a copy on disk in case the game ends first."""

from pathlib import Path
from secrets import token_hex
from typing import TYPE_CHECKING, Generic, TypeVar

import msgspec
from msgspec import Struct

from game import places
from game.core.errors import BadInput
from game.files.json_store import JsonStore
from game.files.text import Stamp, stamp_of, writing

if TYPE_CHECKING:
    from game.ui.toolkit.app import App

T = TypeVar("T")

VERSION = 2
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
    """The file that holds one piece of unsaved work until its screen is next opened.

    Another window may take the same file. So it is replaced or deleted only while it is as this
    window last saw it, and otherwise the work goes to a new file.
    """

    def __init__(self, app: "App", name: str, kind: type[T]) -> None:
        self.app, self.name, self.kind = app, name, kind
        self.path = places.home() / "unfinished" / f"{name}.json"
        self.failing = False
        self._held: T | None = None
        self._stamp: Stamp | None = None  # of the file, when it held that
        self._edited = False  # here, and not only read
        self._written = app.time

    @property
    def full(self) -> bool:
        return bool(self._waiting())

    @property
    def _store(self) -> JsonStore:
        return JsonStore(self.path, VERSION, earlier=(1,))

    def _waiting(self) -> list[Path]:
        """The files of every window, the latest first."""
        try:
            stamps = {it: stamp_of(it) for it in self.path.parent.glob(f"{self.name}*.json")}
        except OSError:
            return []
        return sorted(stamps, key=lambda path: stamps[path] or (), reverse=True)

    def take(self) -> T | None:
        """The latest stored work. A file that cannot be read is reported, and moved aside."""
        if not (waiting := self._waiting()):
            return None
        self.path, self._stamp = waiting[0], stamp_of(waiting[0])
        try:
            if stored := self._store.read(_Stored):
                self._held = msgspec.json.decode(stored.work, type=self.kind)
        except (BadInput, ValueError, RecursionError, msgspec.MsgspecError) as fault:
            self.reject(str(fault))
        if len(waiting) > 1:
            self.app.notify(
                "Another window left unsaved work too. "
                "Save this or give it up, then come back here for that."
            )
        return self._held

    def reject(self, fault: str) -> None:
        aside = self._store.set_aside(".unread")
        self._held = self._stamp = None
        self.app.notify(f"Unfinished work could not be read: {fault}. It is now {aside}")

    def keep_soon(self, work: T | None) -> None:
        """For every frame: writes at most twice a second."""
        only_read = not self._edited and work == self._held
        if self.app.time - self._written >= _WRITE_INTERVAL and not only_read:
            self.keep(work)

    def keep(self, work: T | None) -> None:
        """Store work, or with None delete the file."""
        stamp = stamp_of(self.path)
        if work == self._held and (work is None or stamp == self._stamp):
            return
        self._written = self.app.time
        if stamp not in (None, self._stamp):
            self.path = self.path.with_stem(f"{self.name}-{token_hex(4)}")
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
            self._held, self._stamp = work, stamp_of(self.path)
            self._edited, self.failing = True, False

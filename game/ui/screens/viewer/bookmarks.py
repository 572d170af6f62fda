"""A replay's bookmarks and byline, and where they are kept."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from game.core.errors import BadInput
from game.core.record import Record
from game.files import saves
from game.files.saves import Autosaver, Bookmark, Byline
from game.files.saves.autosaver import marked


class Bookmarks:
    """They go to the battle's autosaver or its file. With neither, a copy is saved to hold them."""

    def __init__(
        self, record: Record, marks: Iterable[Bookmark] = (), home: Autosaver | Path | None = None
    ) -> None:
        self.record, self.marks, self.home = record, sorted(marks), home
        self._signed: Byline | None = None

    def byline(self) -> Byline:
        if isinstance(self.home, Autosaver):
            self._signed = self.home.byline
        elif self.home:
            with suppress(BadInput):
                self._signed = saves.read(self.home).byline
        return self._signed or Byline()

    def sign(self, byline: Byline) -> str:
        """Returns whatever the player should be told."""
        self.marks, self._signed = self._kept(), byline
        return self._keep(byline)

    def note_at(self, moment: int) -> str | None:
        return next((mark.note for mark in self.marks if mark.moment == moment), None)

    def add(self, moment: int, note: str) -> str:
        """Returns whatever the player should be told."""
        return self._change(lambda marks: marked(marks, moment, note))

    def remove(self, moment: int) -> str:
        return self._change(lambda marks: [mark for mark in marks if mark.moment != moment])

    def _change(self, change: Callable[[list[Bookmark]], list[Bookmark]]) -> str:
        self.marks = change(self._kept())
        return self._keep(None)

    def _kept(self) -> list[Bookmark]:
        """As the file has them now, since another window may have changed them."""
        if isinstance(self.home, Path):
            with suppress(BadInput):
                return sorted(saves.read(self.home).bookmarks)
        return self.marks

    def _keep(self, byline: Byline | None) -> str:
        if isinstance(self.home, Autosaver):
            self.home.bookmarks = list(self.marks)
            self.home.byline = byline or self.home.byline
            return self.home.save()
        if self.home:
            try:
                saves.annotate(self.home, self.marks, byline)
                return ""
            except BadInput:
                byline = byline or self.byline()
                self.home = None  # read-only or gone, so a copy takes the notes
        try:
            title = self.record.start.setup.title
            self.home = saves.save_as(
                title, self.record, b"", self.marks, byline=byline or self._signed
            )
        except BadInput as bad:
            return f"It is not saved. {bad}"
        return f"Kept with a copy of the battle, {self.home.name}. Find it under Battles."

"""Keeping a match safe while it is played."""

from contextlib import suppress
from pathlib import Path

from game.core.errors import BadInput
from game.core.match import AnyMatch
from game.files.saves import folder
from game.files.saves.line_file import contents
from game.files.saves.lines import Bookmark, Byline, Plain
from game.files.saves.reading import Saved
from game.files.saves.writing import RecordWriter


def marked(bookmarks: list[Bookmark], moment: int, note: str) -> list[Bookmark]:
    """The bookmarks with one more, which takes the place of any at that moment."""
    return sorted([*(m for m in bookmarks if m.moment != moment), Bookmark(moment, note.strip())])


class Autosaver:
    """Autosaves one match to a file of its own, so no two windows ever share one.

    `state` is a small dict of plain data that the screen wants back when the battle is resumed.
    """

    def __init__(self, match: AnyMatch, resumed: Saved | None = None) -> None:
        self.match = match
        self.path = folder.new_autosave()
        self.bookmarks = list(resumed.bookmarks) if resumed else []
        self.state: Plain = dict(resumed.state) if resumed else {}
        self.byline: Byline | None = resumed.byline if resumed else None
        self.failing = False
        self._resumed = resumed
        self._writer = RecordWriter(match.record)
        self._begun = False

    @classmethod
    def resume(cls, saved: Saved) -> "Autosaver":
        """The autosaver of a saved battle. Its `match` waits where it was left."""
        return cls(saved.resume(), saved)

    def save(self) -> str:
        """Call at every question. Returns a warning when saving first fails; it keeps trying."""
        match, end = self.match, len(self.match.events)
        # After an undo or a rewind, a later bookmark moves back to the battle's end.
        self.bookmarks = [Bookmark(min(mark.moment, end), mark.note) for mark in self.bookmarks]
        self._writer.follow(match.record, match.battle, self.bookmarks, self.state, self.byline)
        try:
            self._writer.file.store(self.path)
        except OSError as error:
            warned, self.failing = self.failing, True
            cause = error.strerror or error
            return "" if warned else f"The battle is not being saved: {cause} ({self.path.parent})."
        self.failing = False
        if not self._begun:
            self._begun = True
            self._remove_earlier_autosave()
            folder.prune()
        return ""

    def bookmark(self, moment: int, note: str = "") -> str:
        """Mark the moment when that many events had happened. Returns as `save` does."""
        self.bookmarks = marked(self.bookmarks, moment, note)
        return self.save()

    def save_as(self, name: str, picture: bytes = b"") -> Path:
        return folder.save_as(
            name, self.match.record, picture, self.bookmarks, self.state, self.byline
        )

    def _remove_earlier_autosave(self) -> None:
        """Remove the autosave that this one continues, unless another window has added to it."""
        old = self._resumed
        if old and not old.fault and old.path.parent == self.path.parent:
            with suppress(OSError, BadInput):
                if len(contents(old.path).texts) == old.lines:
                    old.path.unlink()

"""Everywhere that a screen can go, as `app.go`. `game.ui.navigation` implements it."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Protocol

from game.core.battle import AnyBattle
from game.core.match import AnyMatch
from game.core.record import Record
from game.core.setup import Setup, Side
from game.files.saves import Autosaver, Bookmark
from game.ui.draft import Draft
from game.ui.toolkit.controls import Action


class Navigator(Protocol):
    """Each method opens one screen, on top of those that are open."""

    def menu(self, title: str, entries: Iterable[tuple[str, Action]], chosen: str) -> None:
        """A chooser's list. It is drawn with `Ui`, so `Ui` cannot import it."""

    def keyboard(
        self, title: str, value: str, on_change: Callable[[str], object], limit: int
    ) -> None:
        """A field's on-screen keyboard, for the same reason."""

    def title(self) -> None: ...

    def settings(self) -> None: ...

    def rules(self, rule: str = "") -> None:
        """The rule book, open at a rule such as "E9"."""

    # Before a battle

    def set_up(self) -> None: ...

    def shop(self, setup: Setup, seed: int, on_done: Callable[[Setup | None], None]) -> None: ...

    def builder(
        self,
        on_save: Callable[[Path], object] | None = None,
        band: str | Side | None = None,
        rules: str = "",
    ) -> None:
        """The warband builder, on a band if given: its name or path, or the band itself."""

    def free_table(self, battle: AnyBattle | None = None) -> None: ...

    def lab(self, draft: Draft | None = None) -> None: ...

    # A battle

    def battle(
        self, match: AnyMatch, autosaver: Autosaver | None = None, shown_from: int | None = None
    ) -> None:
        """A new battle, or with `autosaver` a saved one, acted out from a moment if given."""

    def result(self, match: AnyMatch, autosaver: Autosaver | None = None) -> None: ...

    def survivors(self, match: AnyMatch, side: int) -> None: ...

    def feud(self, path: Path | None = None) -> None:
        """Play on in the feud kept in a file, or with none offer a new one."""

    # Looking back

    def saved_battles(self) -> None: ...

    def dropped_file(self, path: Path) -> None:
        """Open a saved battle or a feud. Any other file is passed to the top screen."""

    def viewer(
        self,
        record: Record,
        bookmarks: Iterable[Bookmark] = (),
        home: Autosaver | Path | None = None,
    ) -> None:
        """A replay. New bookmarks are saved to `home`."""

    def aftermath(
        self,
        record: Record,
        bookmarks: Iterable[Bookmark] = (),
        home: Autosaver | Path | None = None,
    ) -> None: ...

    def review(self, record: Record, bookmarks: Iterable[Bookmark] = ()) -> None: ...

    def export(
        self,
        record: Record,
        bookmarks: Iterable[Bookmark] = (),
        home: Autosaver | Path | None = None,
    ) -> None: ...

    # Teaching

    def printing(self, battle: AnyBattle, seed: int = 1) -> None: ...

    def lessons(self, to_battle: Action | None = None) -> None:
        """The list of lessons. `to_battle` is offered at the end of the first."""

    def lesson(self, rules: str, to_battle: Action | None = None) -> None: ...

    def show_me(self, rule: str) -> None:
        """One rule, acted out."""

    def offer_convention(self) -> None:
        """Ask before convention mode starts, and show the key that ends it."""

    def convention(self, full_screen: bool) -> str:
        """Start convention mode at once. Returns the host's key."""

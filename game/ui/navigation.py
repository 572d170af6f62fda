"""The only module that knows all the screens.

Each screen is imported when it is first opened, so that the game starts quickly.
"""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from game.art.studio import Studio
from game.core.battle import AnyBattle
from game.core.match import AnyMatch
from game.core.record import Record
from game.core.setup import Setup, Side
from game.files import feuds
from game.files.saves import Autosaver, Bookmark
from game.ui.draft import Draft
from game.ui.parts import opening_saves
from game.ui.toolkit.app import App
from game.ui.toolkit.controls import Action
from game.ui.toolkit.dialogs import Confirm, Menu
from game.ui.toolkit.keyboard import Keyboard

if TYPE_CHECKING:  # it imports the whole battle scene, which the title does not need
    from game.ui.parts.battle.occasion import Occasion


def new_app(
    size: tuple[int, int] | None = None,
    hidden: bool = False,
    studio: Studio | None = None,
    monitor: int | None = None,
) -> App:
    """A window with no screen open yet."""
    return App(Navigation, size, hidden, studio, monitor)


class Navigation:
    """Implements `Navigator`, which describes the methods."""

    def __init__(self, app: App) -> None:
        self.app = app

    def menu(self, title: str, entries: Iterable[tuple[str, Action]], chosen: str) -> None:
        self.app.push(Menu(self.app, title, entries, chosen))

    def keyboard(
        self, title: str, value: str, on_change: Callable[[str], object], limit: int
    ) -> None:
        self.app.push(Keyboard(self.app, title, value, on_change, limit))

    def title(self) -> None:
        from game.ui.screens.title import TitleScreen

        self.app.push(TitleScreen(self.app))

    def settings(self) -> None:
        from game.ui.screens.settings import SettingsScreen

        self.app.push(SettingsScreen(self.app))

    def rules(self, rule: str = "") -> None:
        from game.ui.screens.rules import RulesScreen

        self.app.push(RulesScreen(self.app, rule))

    def set_up(self) -> None:
        from game.ui.screens.setup import SetupScreen

        self.app.push(SetupScreen(self.app))

    def shop(self, setup: Setup, seed: int, on_done: Callable[[Setup | None], None]) -> None:
        from game.ui.screens.shop import ShopScreen

        self.app.push(ShopScreen(self.app, setup, seed, on_done))

    def builder(
        self,
        on_save: Callable[[Path], object] | None = None,
        band: str | Side | None = None,
        rules: str = "",
    ) -> None:
        from game.ui.screens.builder import BuilderScreen

        builder = BuilderScreen(self.app, on_save)
        self.app.push(builder)
        if band:
            builder.start_from(band, rules)

    def lab(self, draft: Draft | None = None) -> None:
        from game.ui.screens.lab.screen import LabScreen

        self.app.push(LabScreen(self.app, draft))

    def free_table(self, battle: AnyBattle | None = None) -> None:
        from game.ui.screens.free_table.screen import FreeTable

        self.app.push(FreeTable(self.app, battle))

    def battle(
        self, match: AnyMatch, autosaver: Autosaver | None = None, shown_from: int | None = None
    ) -> None:
        from game.ui.screens.battle.screen import ordinary_battle

        self.app.push(ordinary_battle(self.app, match, autosaver, shown_from))

    def open_battle(self, occasion: "Occasion") -> None:
        """Passed to screens that make their own occasions: `Navigator` cannot import one."""
        from game.ui.screens.battle.screen import BattleScreen

        self.app.push(BattleScreen(self.app, occasion))

    def result(self, match: AnyMatch, autosaver: Autosaver | None = None) -> None:
        from game.ui.screens.result import ResultScreen

        self.app.push(ResultScreen(self.app, match, autosaver))

    def survivors(self, match: AnyMatch, side: int) -> None:
        from game.ui.screens.survivors import SurvivorsDialog

        self.app.push(SurvivorsDialog(self.app, match, side))

    def feud(self, path: Path | None = None) -> None:
        from game.ui.screens.feud.start import StartScreen, open_feud

        if path:
            open_feud(self.app, path, self.open_battle)
        else:
            self.app.push(StartScreen(self.app, self.open_battle))

    def saved_battles(self) -> None:
        from game.ui.screens.saved_battles import BattlesScreen

        self.app.push(BattlesScreen(self.app))

    def dropped_file(self, path: Path) -> None:
        if opening_saves.is_battle(path):
            opening_saves.open_battle(self.app, path)
        elif path.suffix.lower() == feuds.SUFFIX:
            self.feud(path)
        else:
            self.app.screen.dropped(path)

    def viewer(
        self,
        record: Record,
        bookmarks: Iterable[Bookmark] = (),
        home: Autosaver | Path | None = None,
    ) -> None:
        from game.ui.screens.viewer.screen import ViewerScreen

        self.app.push(ViewerScreen(self.app, record, bookmarks, home))

    def aftermath(
        self,
        record: Record,
        bookmarks: Iterable[Bookmark] = (),
        home: Autosaver | Path | None = None,
    ) -> None:
        from game.ui.screens.viewer.aftermath import AftermathScreen
        from game.ui.screens.viewer.bookmarks import Bookmarks

        self.app.push(AftermathScreen(self.app, Bookmarks(record, bookmarks, home)))

    def review(self, record: Record, bookmarks: Iterable[Bookmark] = ()) -> None:
        from game.ui.screens.review.screen import ReviewScreen

        self.app.push(ReviewScreen(self.app, record, bookmarks))

    def export(
        self,
        record: Record,
        bookmarks: Iterable[Bookmark] = (),
        home: Autosaver | Path | None = None,
    ) -> None:
        from game.ui.screens.viewer.bookmarks import Bookmarks
        from game.ui.screens.viewer.exporting import ExportDialog

        self.app.push(ExportDialog(self.app, Bookmarks(record, bookmarks, home)))

    def printing(self, battle: AnyBattle, seed: int = 1) -> None:
        from game.ui.screens.printing import PrintDialog

        self.app.push(PrintDialog(self.app, battle, seed))

    def lessons(self, to_battle: Action | None = None) -> None:
        from game.ui.screens.lesson import lesson_menu

        self.app.push(lesson_menu(self.app, to_battle))

    def lesson(self, rules: str, to_battle: Action | None = None) -> None:
        from game.ui.screens.lesson import mode_lesson

        self.open_battle(mode_lesson(self.app, rules, to_battle))

    def show_me(self, rule: str) -> None:
        from game.ui.screens.lesson import rule_lesson

        self.open_battle(rule_lesson(self.app, rule))

    def offer_convention(self) -> None:
        from game.ui.screens.convention.screen import Convention

        table = Convention(self.app, self.open_battle)
        words = "The game goes full screen and plays by itself. "
        words += f"To get out, press F10 or Host, and give the key: {table.records.host.key}."
        self.app.push(Confirm(self.app, "Convention mode", words, "Start the show", table.open))

    def convention(self, full_screen: bool) -> str:
        from game.ui.screens.convention.screen import Convention

        table = Convention(self.app, self.open_battle)
        table.open(full_screen=full_screen)
        return table.records.host.key

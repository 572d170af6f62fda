"""The host's desk, and the key pad that unlocks it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from game.core.deployment import muster
from game.files.library import available, title_of
from game.rules import RULE_SETS, rule_set
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.ui.screens.convention import host_files, playlist
from game.ui.screens.convention.day import Day, Deed
from game.ui.screens.convention.kept_screen import KeptScreen
from game.ui.screens.convention.organiser import Organiser
from game.ui.toolkit.app import App
from game.ui.toolkit.dialogs import Confirm, Dialog, Menu
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui

_IDLE = {30: "30 seconds", 60: "1 minute", 120: "2 minutes", 300: "5 minutes", 900: "15 minutes"}
_CLOCKS = {0: "No clock", **{minutes: f"{minutes} minutes" for minutes in (5, 10, 15, 20, 30, 60)}}


class KeyPad(Dialog):
    def __init__(self, app: App, title: str, entered: Callable[[str], object]) -> None:
        super().__init__(app, title)
        self.entered, self.digits = entered, ""

    def press(self, digit: str) -> None:
        self.digits += digit
        if len(self.digits) == host_files.KEY_LENGTH:
            self.answer(partial(self.entered, self.digits))

    def rub_out(self) -> None:
        self.digits = self.digits[:-1]

    def draw(self, ui: Ui) -> None:
        body, foot = ui.dialog(self.title, 520, 640)
        dots = " ".join(("•" * len(self.digits)).ljust(host_files.KEY_LENGTH, "–"))
        ui.label(body.cut_top(60), dots, 44, face="bold", align="centre")
        cells = [cell for row in body.rows(1, 1, 1, 1) for cell in row.columns(1, 1, 1, gap=10)]
        for digit, cell in zip("1234567890", [*cells[:9], cells[10]], strict=True):
            ui.button(cell, digit, partial(self.press, digit))
            ui.key(digit, partial(self.press, digit))
        ui.button(cells[11], "Rub out", self.rub_out)
        ui.key("Backspace", self.rub_out)
        ui.button(foot.centred(240, 99), "Cancel", self.back, "Esc")


class HostDesk(Screen):
    def __init__(self, convention: Organiser) -> None:
        super().__init__(convention.app)
        self.convention, self.records = convention, convention.records
        self.scenarios = {name: title_of(path) for name, path in available("scenario").items()}
        self.errors = len(host_files.errors())

    def closed(self) -> None:
        self.records.speed = self.app.settings.speed

    def change(self, name: str, value: Any) -> None:
        self.convention.set_host(replace(self.records.host, **{name: value}))

    def tick(self, setting: str, every: set[str], name: str, wanted: bool) -> None:
        left_out = getattr(self.records.host, setting)
        if not wanted and every - left_out == {name}:
            self.app.notify("The playlist needs at least one.")
        else:
            self.change(setting, left_out - {name} if wanted else left_out | {name})

    def change_key(self) -> None:
        def take(key: str) -> None:
            self.change("key", key)
            self.app.notify(f"The key is now {key}.")

        self.app.push(KeyPad(self.app, "A new key", take))

    def print_sheets(self) -> None:
        """For the participation game, as it is played here."""
        setup = playlist.lively(self.records.host.party_scenario)
        self.app.go.printing(muster(rule_set(setup.rules), setup, 1))

    def open_cards(self) -> None:
        self.app.push(KeptScreen(self.convention))

    def uncovered(self) -> None:
        self.errors = len(host_files.errors())

    def edit_board(self) -> None:
        def strike(deed: Deed) -> None:
            self.records.day.deeds.remove(deed)
            self.records.store(self.records.day)

        def wipe() -> None:
            self.records.day = Day()
            self.records.store(self.records.day)

        sure = Confirm(self.app, "Wipe the board?", "The tally and the deeds go.", "Wipe it", wipe)
        entries = [("Wipe the whole board", partial(self.app.push, sure))]
        entries += [(f"Strike out {d.name}", partial(strike, d)) for d in self.records.day.deeds]
        self.app.push(Menu(self.app, "The board of the day", entries))

    def draw(self, ui: Ui) -> None:
        body, foot = ui.page("The host's desk", back="Lock")
        left, right = body.columns(3, 2)
        self._draw_settings(ui, ui.panel(left, furniture.PARCHMENT))
        self._draw_playlist(ui, ui.panel(right, furniture.PARCHMENT))
        ui.button(foot.cut_right(170), "Quit", self.app.quit)
        ui.button(foot.cut_right(330), "Leave convention mode", self.convention.leave)
        ui.button(foot.cut_right(260), "Next battle", self.convention.show_day_board)

    def _draw_settings(self, ui: Ui, sheet: Box) -> None:
        host, app = self.records.host, self.app
        ui.heading(sheet.cut_top(44), "The table")
        banner = partial(self.change, "banner")
        ui.field(sheet.cut_top(50), "Club's name", host.banner, banner, host_files.LONGEST_BANNER)
        ui.chooser(sheet.cut_top(50), "Idle time", host.idle, _IDLE, partial(self.change, "idle"))
        cards, sheets = sheet.cut_top(52).columns(1, 1, gap=10)
        ui.button(cards, "Visitors' cards", self.open_cards, primary=True)
        ui.button(sheets, "Print sheets", self.print_sheets)
        buttons = {
            "Change the key": self.change_key,
            "Settings": app.go.settings,
            "Board of the day": self.edit_board,
            "Rules: show me": app.go.rules,
        }
        cells = [cell for _ in range(2) for cell in sheet.cut_top(52).columns(1, 1, gap=10)]
        for (label, action), cell in zip(buttons.items(), cells, strict=True):
            ui.button(cell, label, action)
        ui.heading(sheet.cut_top(44), "The participation game")
        for label, name, options in (
            ("Scenario", "party_scenario", self.scenarios),
            ("Last round after", "party_clock", _CLOCKS),
        ):
            choices: dict[Any, str] = dict(options.items())
            change = partial(self.change, name)
            ui.chooser(sheet.cut_top(50), label, getattr(host, name), choices, change)
        if self.errors:
            words = f"Errors logged: {self.errors}. They are in the folder convention/errors."
            ui.paragraph(sheet, words, 20, palette.BLOOD)

    def _draw_playlist(self, ui: Ui, sheet: Box) -> None:
        ui.heading(sheet.cut_top(44), "The playlist")
        modes = {name: f"{rules.title} rules" for name, rules in RULE_SETS.items()}
        with ui.scroll(sheet, "playlist") as page:
            for setting, names in (
                ("rules_left_out", modes),
                ("scenarios_left_out", self.scenarios),
            ):
                for name, title in names.items():
                    wanted = name not in getattr(self.records.host, setting)
                    tick = partial(self.tick, setting, set(names), name)
                    ui.toggle(page.cut_top(46, 2), title, wanted, tick)
                page.cut_top(14)

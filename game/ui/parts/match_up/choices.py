"""A draft being changed, and the controls that the set-up screen and the lab share."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from game.core.errors import BadInput
from game.files.library import Kind, kind_of
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.ui.draft import Draft
from game.ui.parts import launch, library_picker
from game.ui.parts.library_picker import LibraryPicker
from game.ui.parts.match_up.preview import Preview
from game.ui.toolkit.app import App
from game.ui.toolkit.dialogs import Ask, Menu
from game.ui.toolkit.widgets import Ui

_WATCH = 0.5  # seconds between looks at the files


class MatchUp:
    """A draft, and a preview that is kept up to date with it and with its files."""

    def __init__(self, app: App, draft: Draft) -> None:
        self.app, self.draft = app, draft
        self.preview = Preview(draft)
        self._looked = app.time

    @property
    def title(self) -> str:
        scenario = self.preview.scenario
        return scenario.title if scenario else Path(self.draft.scenario).name

    @property
    def first_fault(self) -> str:
        """Why it cannot be fought, or nothing if it can."""
        return next(iter(self.preview.faults), "")

    def change(self, **choices: Any) -> None:
        self.draft = replace(self.draft, **choices)
        self.preview = Preview(self.draft, self.preview)

    def choose_scenario(self, scenario: str | None) -> None:
        """A scenario brings its own map, warbands, rules and switches."""
        self.draft.bought = {}
        self.change(scenario=scenario, board=None, warbands=[None, None], rules=None, switches={})

    def choose_map(self, board: str | None) -> None:
        self.change(board=board)

    def choose_warband(self, side: int, warband: str | None) -> None:
        warbands = list(self.draft.warbands)
        warbands[side] = warband
        self.change(warbands=warbands, bought={})

    def choose_rules(self, name: str) -> None:
        self.change(rules=name, switches={})

    def choose_player(self, side: int, player: str) -> None:
        first, second = self.draft.players
        self.draft.players = (first, player) if side else (player, second)

    def choose_seed(self, typed: str) -> None:
        if not typed.isdecimal():
            raise BadInput(f"A seed is a whole number, such as 1066, and {typed!r} is not.")
        self.change(seed=int(typed), seed_typed=True)

    def reload_changed_files(self) -> None:
        """Call this every frame."""
        if self.app.time - self._looked >= _WATCH:
            self._looked = self.app.time
            if self.preview.stale:
                self.change()
                self.app.notify("A file has changed, and has been read again.")

    def choose_file(self, path: Path) -> None:
        if (kind := kind_of(path)) is None:
            raise BadInput(f"{path.name}: not a scenario, map or warband")
        if not (sample := library_picker.vet(self.app, kind, path)):
            return
        if kind == "scenario":
            self.choose_scenario(str(path))
        elif kind == "map":
            self.choose_map(str(path))
        else:
            places = [
                (
                    f"In place of {self.preview.names[side]}",
                    partial(self.choose_warband, side, str(path)),
                )
                for side in (0, 1)
            ]
            self.app.push(Menu(self.app, sample.title, places))

    def _browse(self, kind: Kind, on_pick: Callable[[str | None], None]) -> None:
        self.app.push(LibraryPicker(self.app, kind, on_pick))

    def browse_warbands(self, side: int) -> None:
        self._browse("warband", partial(self.choose_warband, side))

    def draw_scenario_and_map(self, ui: Ui, row: Box, gap: float) -> None:
        scenario, board = row.columns(3, 2, gap=gap)
        ui.button(
            scenario, "Scenario", partial(self._browse, "scenario", self.choose_scenario), "S"
        )
        ui.button(board, "Map", partial(self._browse, "map", self.choose_map), "M")

    def draw_rules(self, ui: Ui, box: Box) -> None:
        ui.chooser(box, "", self.preview.rules.name, launch.rule_set_names(), self.choose_rules)

    def draw_seed(self, ui: Ui, box: Box, most_digits: int) -> None:
        def ask() -> None:
            self.app.push(
                Ask(self.app, "Seed", str(self.draft.seed), self.choose_seed, most_digits)
            )

        ui.button(box, f"Seed {self.draft.seed}", ask, "D")

    def draw_faults(self, ui: Ui, box: Box) -> None:
        sheet = ui.panel(box, furniture.PARCHMENT)
        ui.heading(sheet.cut_top(40, 6), "This cannot be fought yet")
        with ui.scroll(sheet, "faults") as page:
            for fault in self.preview.faults:
                brief = library_picker.briefly(fault, self.preview.watched)
                ui.prose(page, brief, 20, palette.BLOOD, gap=6)

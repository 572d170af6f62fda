"""The set-up screen: what is fought, where, by whom and by which rules."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from game.ai import PLAYERS
from game.core import victory
from game.core.errors import BadInput
from game.core.setup import Setup
from game.files.library import Kind, find, kind_of
from game.rules import RULE_SETS
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.ui.parts import launch, library_picker, still_battle
from game.ui.parts.fairness import Fairness
from game.ui.parts.library_picker import Shelf
from game.ui.parts.real_dice import RealDiceDialog
from game.ui.screens.setup.draft import Draft, Preview, kits
from game.ui.screens.setup.switches import Switches
from game.ui.screens.shop import ShopScreen
from game.ui.toolkit.dialogs import Ask, Menu
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui

if TYPE_CHECKING:
    from game.ui.toolkit.app import App

_WATCH = 0.5  # seconds between looks at the files
_SEED_DIGITS = 18


class SetupScreen(Screen):
    def __init__(self, app: "App", draft: Draft | None = None) -> None:
        super().__init__(app)
        self.draft = draft or Draft()
        self.preview = Preview(self.draft)
        self.fairness = Fairness(app)
        self._looked = app.time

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

    def edit_warband(self, side: int) -> None:
        """Open a side's band in the builder. What is saved there takes its place."""
        from game.ui.screens.builder import BuilderScreen  # which uses this package's shelves

        builder = BuilderScreen(self.app, lambda path: self.choose_warband(side, str(path)))
        self.app.push(builder)
        if chosen := self.draft.warbands[side]:
            builder.open(find("warband", chosen), self.preview.rules.name)
        elif battle := self.preview.battle:
            builder.borrow(battle.setup.sides[side], self.preview.rules.name)

    def go_shopping(self) -> None:
        def keep(setup: Setup | None) -> None:
            self.change(bought=kits(setup) if setup else {})

        if battle := self.preview.battle:
            self.app.push(ShopScreen(self.app, battle.setup, self.draft.seed, keep))

    def choose_player(self, side: int, player: str) -> None:
        first, second = self.draft.players
        self.draft.players = (first, player) if side else (player, second)

    def choose_preset(self, preset: str) -> None:
        self.change(switches=self.draft.switches | self.preview.preset_switches(preset))

    def choose_seed(self, typed: str) -> None:
        if not typed.isdecimal():
            raise BadInput(f"A seed is a whole number, such as 1066, and {typed!r} is not.")
        self.change(seed=int(typed), seed_typed=True)

    def choose_real_dice(self) -> None:
        keep = partial(setattr, self.draft, "real_dice")
        self.app.push(RealDiceDialog(self.app, self.preview.names, self.draft.real_dice, keep))

    def new_dice(self) -> None:
        self.change(seed=launch.fresh_seed(), seed_typed=False)

    def fight(self) -> None:
        if battle := self.preview.battle:
            match = launch.begin(
                battle.setup, self.draft.players, self.draft.seed, self.draft.real_dice
            )
            if not self.draft.seed_typed:
                self.new_dice()
            self.fairness.stop()
            launch.fight(self.app, match)

    def open_lab(self) -> None:
        from game.ui.screens.lab.screen import LabScreen  # which builds on this screen

        self.fairness.stop()
        self.app.push(LabScreen(self.app, self.draft))

    def closed(self) -> None:
        self.fairness.stop()

    def update(self, dt: float) -> None:
        if self.app.time - self._looked >= _WATCH:
            self._looked = self.app.time
            if self.preview.stale:
                self.change()
                self.app.notify("A file has changed, and has been read again.")

    def dropped(self, path: Path) -> None:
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

    def _shelf(self, kind: Kind, on_pick: Callable[[str | None], None]) -> None:
        self.app.push(Shelf(self.app, kind, on_pick))

    def draw(self, ui: Ui) -> None:
        body, foot = ui.page("New battle")
        self._draw_scenario(
            ui, body.cut_left(body.units[0] * (0.42 if body.units[0] > 1200 else 0.36), 18)
        )
        self._draw_rules(ui, body.cut_top(48, 14))
        heads = body.cut_top(162, 6).columns(1, 1, gap=18)
        for side, head in enumerate(heads):
            self._draw_side(ui, head, side)
        if self.preview.faults:
            self._draw_faults(ui, body)
        else:
            self._draw_fairness(ui, body.cut_bottom(44, 6))
            self._draw_balance(ui, body.cut_bottom(48, 6))
            for side, box in enumerate(body.columns(1, 1, gap=18)):
                self._draw_roster(ui, box, side)
        self._draw_foot(ui, foot)

    def _draw_scenario(self, ui: Ui, box: Box) -> None:
        preview, battle = self.preview, self.preview.battle
        scenario, board = box.cut_top(48, 14).columns(3, 2, gap=8)
        ui.button(scenario, "Scenario", partial(self._shelf, "scenario", self.choose_scenario), "S")
        ui.button(board, "Map", partial(self._shelf, "map", self.choose_map), "M")
        sheet = ui.panel(box, furniture.PARCHMENT)
        title = preview.scenario.title if preview.scenario else Path(self.draft.scenario).name
        ui.heading(sheet.cut_top(46, 6), title, 38, "centre")
        if preview.map:
            ui.label(sheet.cut_top(22, 8), f"Map: {preview.map.title}", 20, align="centre")
        picture = sheet.cut_top(min(sheet.units[0], sheet.units[1] - 170), 12)
        if not battle:
            if (shown := preview.map or preview.scenario) and shown.board:
                still_battle.draw_board(ui, picture, shown.board)
            return
        still_battle.draw_battle(ui, picture, self.preview.rules, battle)
        with ui.scroll(sheet, "briefing") as page:
            for warning in dict.fromkeys(preview.warnings):
                ui.prose(
                    page, library_picker.briefly(warning, preview.watched), 18, palette.BLOOD, gap=4
                )
            ui.prose(page, battle.setup.briefing.strip(), 20, gap=6)
            for side in (0, 1):
                goals = ". Or: ".join(it.label for it in victory.progress(battle, side))
                ui.prose(
                    page,
                    f"{self.preview.names[side]}: {goals}.",
                    20,
                    palette.SIDE_ON_PAPER[side],
                    "bold",
                    gap=2,
                )

    def _draw_rules(self, ui: Ui, row: Box) -> None:
        rules = self.preview.rules
        real = any(self.draft.real_dice.sides)
        ui.button(row.cut_right(156), "Real dice", self.choose_real_dice, "R", lit=real)
        first, second = row.columns(6, 5, gap=10)
        titles = {name: f"{each.title} rules" for name, each in RULE_SETS.items()}
        ui.chooser(first, "", rules.name, titles, lambda name: self.change(rules=name, switches={}))
        if len(rules.presets) > 1:
            presets = {name: name.capitalize() for name in rules.presets}
            ui.tabs(second, self.preview.preset, presets, self.choose_preset)
        elif rules.shop:
            fault = next(iter(self.preview.faults), "")
            lit = bool(self.draft.bought)
            ui.button(second, rules.shop.title, self.go_shopping, "B", disabled=fault, lit=lit)

    def _draw_side(self, ui: Ui, box: Box, side: int) -> None:
        still_battle.draw_banner(ui, box.cut_top(52, 8), side, self.preview.names[side])
        players = {player: launch.player_name(player) for player in PLAYERS}
        ui.chooser(
            box.cut_top(46, 8),
            "",
            self.draft.players[side],
            players,
            partial(self.choose_player, side),
        )
        choose = partial(self._shelf, "warband", partial(self.choose_warband, side))
        shelf, edit = box.cut_top(46).columns(4, 3, gap=6)
        ui.button(shelf, "Warband", choose, key=str(side + 1))
        ui.button(edit, "Edit", partial(self.edit_warband, side), key=str(side + 3))

    def _draw_roster(self, ui: Ui, box: Box, side: int) -> None:
        if battle := self.preview.battle:
            most = max(len(band.recruits) for band in battle.setup.sides)
            height = max(54, min(box.units[1] / most - 4.5, 92, box.units[0] / 4.4))
            for figure, row in ui.rows(box, f"side {side}", battle.side(side), height):
                still_battle.draw_man(ui, row, self.preview.rules, battle, figure)

    def _draw_balance(self, ui: Ui, row: Box) -> None:
        preview = self.preview
        ui.plate(row, furniture.WELL)
        row = row.inset(12, 0)
        same = self.draft.same_rolls
        forced = not same and preview.battle is not None and preview.battle.setup.same_rolls
        if optional := preview.rolled and not forced:
            ui.toggle(
                row.cut_right(250),
                "Same rolls for both",
                same,
                lambda on: self.change(same_rolls=on),
            )
        totals = (
            f"Total {preview.rules.strength_name}: {preview.total(0)} against {preview.total(1)}"
        )
        ui.label(row, totals, face="bold", align="left" if optional else "centre")

    def _draw_fairness(self, ui: Ui, row: Box) -> None:
        ui.button(row.cut_right(130, 6), "Lab", self.open_lab, "L")
        self.fairness.draw(ui, row, self.preview.as_rolled)

    def _draw_faults(self, ui: Ui, box: Box) -> None:
        sheet = ui.panel(box, furniture.PARCHMENT)
        ui.heading(sheet.cut_top(40, 6), "This cannot be fought yet")
        with ui.scroll(sheet, "faults") as page:
            for fault in self.preview.faults:
                brief = library_picker.briefly(fault, self.preview.watched)
                ui.prose(page, brief, 20, palette.BLOOD, gap=6)

    def _draw_foot(self, ui: Ui, foot: Box) -> None:
        fault = next(iter(self.preview.faults), "")
        ui.button(foot.cut_right(230), "Fight!", self.fight, "Enter", primary=True, disabled=fault)
        ui.button(foot.cut_right(180), "Switches", lambda: self.app.push(Switches(self)), "W")
        ui.button(foot.cut_right(180), "New dice", self.new_dice, "N")
        ask = partial(Ask, self.app, "Seed", str(self.draft.seed), self.choose_seed, _SEED_DIGITS)
        ui.button(foot.cut_right(250), f"Seed {self.draft.seed}", lambda: self.app.push(ask()), "D")

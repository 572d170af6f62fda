"""The set-up screen: what is fought, where, by whom and by which rules."""

from functools import partial
from pathlib import Path

from game import places
from game.core import victory
from game.core.match import HUMAN
from game.core.setup import Setup
from game.scene.board import framed
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.ui.draft import Draft, fresh_seed
from game.ui.parts import launch, library_picker, still_battle
from game.ui.parts.fairness import Fairness
from game.ui.parts.match_up.choices import MatchUp
from game.ui.parts.match_up.preview import Preview, kits
from game.ui.parts.match_up.switches import Switches
from game.ui.parts.quick import progress, work
from game.ui.parts.real_dice import RealDiceDialog
from game.ui.toolkit.app import App
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui
from game.workers import Job

_SEED_DIGITS = 18


class SetupScreen(Screen):
    def __init__(self, app: App, draft: Draft | None = None) -> None:
        super().__init__(app)
        draft = draft or Draft(players=(HUMAN, progress.load(app).opponent))
        self.match_up = MatchUp(app, draft)
        self.dealing: Job | None = None
        self.fairness = Fairness(app)

    @property
    def draft(self) -> Draft:
        return self.match_up.draft

    @property
    def preview(self) -> Preview:
        return self.match_up.preview

    def edit_warband(self, side: int) -> None:
        """Open a side's band in the builder. What is saved there takes its place."""

        def saved(path: Path) -> None:
            self.match_up.choose_warband(side, str(path))

        battle = self.preview.battle
        scenarios_own = battle.setup.sides[side] if battle else None
        band = self.draft.warbands[side] or scenarios_own
        self.app.go.builder(saved, band, self.preview.rules.name)

    def go_shopping(self) -> None:
        def keep(setup: Setup | None) -> None:
            self.match_up.change(bought=kits(setup) if setup else {})

        if battle := self.preview.battle:
            self.app.go.shop(battle.setup, self.draft.seed, keep)

    def choose_preset(self, preset: str) -> None:
        self.match_up.change(switches=self.draft.switches | self.preview.preset_switches(preset))

    def choose_real_dice(self) -> None:
        keep = partial(setattr, self.draft, "real_dice")
        self.app.push(RealDiceDialog(self.app, self.preview.names, self.draft.real_dice, keep))

    def new_dice(self) -> None:
        self.match_up.change(seed=fresh_seed(), seed_typed=False)

    def deal(self) -> None:
        """Have a worker deal a fresh battle for the first side's band, under the chosen rules."""
        battle, path = self.preview.battle, places.home() / "fresh" / "fresh-battle.toml"
        band = battle.setup.sides[0] if battle else None
        self.fairness.stop()
        self.dealing = self.app.jobs.start(
            partial(work.deal_to_file, self.preview.rules.name, fresh_seed(), band, path),
            done=lambda path: self.match_up.choose_scenario(str(path)),
            failed=lambda error: self.app.notify(str(error)),
            lane="fresh battle",
        )

    def _stop_work(self) -> None:
        self.fairness.stop()
        if self.dealing:
            self.dealing.cancel()

    def fight(self) -> None:
        if battle := self.preview.battle:
            match = launch.begin(
                battle.setup, self.draft.players, self.draft.seed, self.draft.real_dice
            )
            if not self.draft.seed_typed:
                self.new_dice()
            self._stop_work()
            progress.note_opponent(self.app, self.draft.players)
            self.app.go.battle(match)

    def print_sheets(self) -> None:
        if battle := self.preview.battle:
            self.app.go.printing(battle, self.draft.seed)

    def open_lab(self) -> None:
        self._stop_work()
        self.app.go.lab(self.draft)

    def closed(self) -> None:
        self._stop_work()

    def update(self, dt: float) -> None:
        self.match_up.reload_changed_files()

    def dropped(self, path: Path) -> None:
        self.match_up.choose_file(path)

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
            self.match_up.draw_faults(ui, body)
        else:
            self._draw_fairness(ui, body.cut_bottom(44, 6))
            self._draw_balance(ui, body.cut_bottom(48, 6))
            for side, box in enumerate(body.columns(1, 1, gap=18)):
                self._draw_roster(ui, box, side)
        self._draw_foot(ui, foot)

    def _draw_scenario(self, ui: Ui, box: Box) -> None:
        preview, battle = self.preview, self.preview.battle
        self.match_up.draw_scenario_and_map(ui, box.cut_top(48, 14), gap=8)
        busy = "The enemy is being weighed." if self.dealing and self.dealing.running else ""
        label = "Dealing..." if busy else "Deal a fresh battle"
        row = box.cut_bottom(44, 8)
        fault = self.match_up.first_fault
        ui.button(row.cut_right(124, 6), "Print", self.print_sheets, "P", disabled=fault)
        ui.button(row, label, self.deal, "G", disabled=busy)
        sheet = ui.panel(box, furniture.PARCHMENT)
        ui.heading(sheet.cut_top(46, 6), self.match_up.title, 38, "centre")
        if preview.map:
            ui.label(sheet.cut_top(22, 8), f"Map: {preview.map.title}", 20, align="centre")
        picture = sheet.cut_top(min(sheet.units[0], sheet.units[1] - 170), 12)
        if not battle:
            if (shown := preview.map or preview.scenario) and shown.board:
                framed.draw_board(ui, picture, shown.board)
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
        first, second = row.columns(6, 12 if len(rules.presets) > 1 else 5, gap=10)
        self.match_up.draw_rules(ui, first)
        if len(rules.presets) > 1:
            presets = {name: name.capitalize() for name in rules.presets}
            ui.tabs(second, self.preview.preset, presets, self.choose_preset)
        elif rules.shop:
            fault = self.match_up.first_fault
            lit = bool(self.draft.bought)
            ui.button(second, rules.shop.title, self.go_shopping, "B", disabled=fault, lit=lit)

    def _draw_side(self, ui: Ui, box: Box, side: int) -> None:
        still_battle.draw_banner(ui, box.cut_top(52, 8), side, self.preview.names[side])
        players = launch.player_names()
        ui.chooser(
            box.cut_top(46, 8),
            "",
            self.draft.players[side],
            players,
            partial(self.match_up.choose_player, side),
        )
        choose = partial(self.match_up.browse_warbands, side)
        browse, edit = box.cut_top(46).columns(4, 3, gap=6)
        ui.button(browse, "Warband", choose, key=str(side + 1))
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
                lambda on: self.match_up.change(same_rolls=on),
            )
        totals = (
            f"Total {preview.rules.strength_name}: {preview.total(0)} against {preview.total(1)}"
        )
        ui.label(row, totals, face="bold", align="left" if optional else "centre")

    def _draw_fairness(self, ui: Ui, row: Box) -> None:
        ui.button(row.cut_right(130, 6), "Lab", self.open_lab, "L")
        self.fairness.draw(ui, row, self.preview.as_rolled)

    def _draw_foot(self, ui: Ui, foot: Box) -> None:
        fault = self.match_up.first_fault
        ui.button(foot.cut_right(230), "Fight!", self.fight, "Enter", primary=True, disabled=fault)
        ui.button(
            foot.cut_right(180), "Switches", lambda: self.app.push(Switches(self.match_up)), "W"
        )
        ui.button(foot.cut_right(180), "New dice", self.new_dice, "N")
        self.match_up.draw_seed(ui, foot.cut_right(250), _SEED_DIGITS)

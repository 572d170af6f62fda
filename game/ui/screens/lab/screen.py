"""The lab's screen. It plays one match-up many times, and shows the results."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from game.ai import COMPUTERS
from game.analysis import findings, kit_worth
from game.analysis.simulation import Trial, by_switch, record_of, tallies
from game.analysis.tally import Game, Tally
from game.core.errors import BadInput
from game.export import lab_picture
from game.files.text import file_stem, write_bytes
from game.rules import RULE_SETS
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.scene.lab import sheets
from game.ui.draft import Draft
from game.ui.parts import still_battle
from game.ui.parts.match_up.choices import MatchUp
from game.ui.parts.match_up.preview import Preview
from game.ui.parts.match_up.switches import Switches
from game.ui.toolkit.app import App
from game.ui.toolkit.dialogs import Menu
from game.ui.toolkit.file_picker import FilePicker
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui
from game.workers import Job, cores

ALONE, MODES, KIT = "", "the modes", "the kit"
_WORTH = "Worth"
_GAMES = (20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)
_EXPORTS = (("JSON", ".json", 120), ("CSV", ".csv", 110), ("Picture", ".png", 140))
_SEED_DIGITS = 15
_NOTHING_YET = "Run the match-up first."
_NOTABLE = {
    "typical": "A typical battle",
    "shortest": "The shortest",
    "surprising": "The most surprising",
}


def _rounds(count: int) -> str:
    return "1 round" if count == 1 else f"{count} rounds"


class LabScreen(Screen):
    def __init__(self, app: App, draft: Draft | None = None) -> None:
        super().__init__(app)
        self.match_up = MatchUp(app, replace(draft or Draft(), players=("thrall", "thrall")))
        self.games, self.swap, self.compare, self.page = 200, False, ALONE, "Wins"
        self.items, self.rearmed = ["mail-vest", "shield"], 0
        self.trials: list[Trial] = []
        self._tallies: tuple[Tally, ...] = ()
        self._wanted = 0
        self._job: Job | None = None
        self._replay: Job | None = None

    @property
    def draft(self) -> Draft:
        return self.match_up.draft

    @property
    def preview(self) -> Preview:
        return self.match_up.preview

    @property
    def running(self) -> bool:
        return bool(self._job and self._job.running)

    @property
    def results(self) -> list[findings.Finding]:
        so_far = (self._job and self._job.progress) or self._tallies
        return [pair for pair in zip(self.trials, so_far, strict=False) if pair[1].games]

    def _comparisons(self) -> dict[str, str]:
        switches = {it.name: f"Compare: {it.label.lower()}" for it in self.preview.rules.switches}
        return {
            ALONE: "Compare nothing",
            KIT: "Compare kit",
            MODES: "Compare the modes",
            **switches,
        }

    def choose_comparison(self, comparison: str) -> None:
        self.compare = comparison
        if comparison == KIT:
            self.games, self.page = max(self.games, kit_worth.GAMES), _WORTH

    def _items(self) -> list[str]:
        """Those chosen, or mail and a shield in a mode that lacks them."""
        rules = self.preview.rules
        if not set(self.items) <= set(kit_worth.items_of(rules)):
            self.items = kit_worth.read_items(rules, "mail, shield")
        return self.items

    def _trials(self) -> list[Trial]:
        def trial(preview: Preview) -> Trial:
            if not preview.battle:
                raise BadInput(*preview.faults)
            return Trial(preview.battle.setup, self.draft.players, self.draft.seed, self.swap)

        if self.compare == KIT:
            items = list(dict.fromkeys(self._items()))
            return kit_worth.by_kit(trial(self.preview), items, self.rearmed)
        if self.compare != MODES:
            alone = trial(self.preview)
            return by_switch(alone, self.compare) if self.compare else [alone]
        trials = []
        for name, rules in RULE_SETS.items():
            own = {switch.name for switch in rules.switches}
            switches = {key: value for key, value in self.draft.switches.items() if key in own}
            trials.append(trial(Preview(replace(self.draft, rules=name, switches=switches))))
        return trials

    def run(self) -> None:
        self.trials, self._tallies = self._trials(), ()
        self._wanted = self.games * len(self.trials)
        self._job = self.app.jobs.start(
            tallies, self.trials, self.games, cores(), done=lambda _: self.stop(), failed=self._fail
        )

    def stop(self) -> None:
        """What has been played stays on show."""
        if self._job:
            self._tallies = self._job.progress or ()
            self._job.cancel()
        self._job = None

    def _fail(self, error: Exception) -> None:
        self.stop()
        raise error

    def update(self, dt: float) -> None:
        self.match_up.reload_changed_files()

    def dropped(self, path: Path) -> None:
        self.match_up.choose_file(path)

    def closed(self) -> None:
        self.stop()
        if self._replay:
            self._replay.cancel()

    def watch(self, trial: Trial, game: Game) -> None:
        """Only a game's seed was kept, so it is fought again."""
        if self._replay:
            self._replay.cancel()
        self.app.notify(f"Fetching battle {game.number + 1}…")
        self._replay = self.app.jobs.start(record_of, trial, game.number, done=self.app.go.viewer)

    def _choose_battle(self, trial: Trial, tally: Tally) -> None:
        entries = {
            f"{_NOTABLE[kind]}: {_rounds(game.rounds)}": partial(self.watch, trial, game)
            for kind, game in findings.notable(tally).items()
        }
        self.app.push(Menu(self.app, trial.title, entries))

    def export(self, path: Path) -> None:
        results, sheet = self.results, path.suffix.lower() == ".csv"
        write_bytes(path, findings.as_csv(results) if sheet else findings.as_json(results).encode())
        self.app.notify(f"Saved as {path}")

    def export_picture(self, path: Path) -> None:
        self.app.notify("Painting the picture…")
        self.app.jobs.start(
            lab_picture.write,
            path,
            self.results,
            done=lambda _: self.app.notify(f"Saved as {path}"),
        )

    def _ask_where(self, suffix: str) -> None:
        name = file_stem(self.trials[0].setup.title) + suffix
        export = self.export_picture if suffix == ".png" else self.export
        self.app.push(FilePicker(self.app, "Export the results", (suffix,), export, name))

    # Drawing

    def draw(self, ui: Ui) -> None:
        if self.compare not in self._comparisons():
            self.compare = ALONE
        body, foot = ui.page("The lab")
        self._draw_choices(ui, body.cut_left(max(290, body.units[0] * 0.2), 16))
        if self.compare == KIT:
            self._draw_kit(ui, body.cut_top(44, 8))
        if self.preview.faults:
            self.match_up.draw_faults(ui, body)
        elif results := self.results:
            self._draw_findings(ui, body, results)
        else:
            self._draw_preview(ui, body)
        self._draw_foot(ui, foot)

    def _draw_choices(self, ui: Ui, box: Box) -> None:
        preview = self.preview
        row = partial(box.cut_top, 44, 6)
        ui.heading(box.cut_top(36, 6), self.match_up.title, 28, "centre")
        self.match_up.draw_scenario_and_map(ui, row(), gap=6)
        self.match_up.draw_rules(ui, row())
        ui.button(
            box.cut_top(44, 12), "Switches", lambda: self.app.push(Switches(self.match_up)), "W"
        )
        players = {name: name.capitalize() for name in COMPUTERS}
        for side in (0, 1):
            still_battle.draw_banner(ui, box.cut_top(46, 4), side, preview.names[side])
            player, band = box.cut_top(44, 10).columns(5, 4, gap=6)
            ui.chooser(
                player,
                "",
                self.draft.players[side],
                players,
                partial(self.match_up.choose_player, side),
            )
            choose = partial(self.match_up.browse_warbands, side)
            ui.button(band, "Band", choose, str(side + 1))
        ui.toggle(row(), "Players change seats", self.swap, partial(setattr, self, "swap"))
        ui.chooser(row(), "", self.compare, self._comparisons(), self.choose_comparison)
        games = {count: f"{count:,} games" for count in _GAMES}
        ui.chooser(row(), "", self.games, games, partial(setattr, self, "games"))
        self.match_up.draw_seed(ui, row(), _SEED_DIGITS)

    def _draw_kit(self, ui: Ui, row: Box) -> None:
        first, word, second, other_word, band = row.columns(8, 1, 8, 1.2, 8, gap=6)
        names = {item: kit_worth.name_of(item) for item in kit_worth.items_of(self.preview.rules)}
        items = self._items()
        for place, box in enumerate((first, second)):
            ui.chooser(box, "", items[place], names, partial(items.__setitem__, place))
        ui.label(word, "or", align="centre")
        ui.label(other_word, "for", align="centre")
        bands = dict(enumerate(self.preview.names))
        ui.chooser(band, "", self.rearmed, bands, partial(setattr, self, "rearmed"))

    def _draw_preview(self, ui: Ui, box: Box) -> None:
        sheet = ui.panel(box, furniture.PARCHMENT)
        words = (
            "Is it fair? What does a ruling change? Run it, and let other people die finding out."
        )
        ui.prose(
            sheet, "The first battles are being fought…" if self.running else words, align="centre"
        )
        if battle := self.preview.battle:
            still_battle.draw_battle(ui, sheet, self.preview.rules, battle)

    def _draw_findings(self, ui: Ui, box: Box, results: list[findings.Finding]) -> None:
        about = f"{results[0][0].setup.title}: {findings.match_up(results)}"
        ui.label(box.cut_top(28, 6), about, 20, palette.DIM)
        if len(self.trials) == 1:
            for page, column in zip(sheets.SHEETS, box.columns(1, 1, 1, gap=8), strict=True):
                self._draw_sheet(ui, column, page, page, results[0])
            return
        pages = (_WORTH, *sheets.SHEETS) if self.trials[0].rearming else tuple(sheets.SHEETS)
        page = self.page if self.page in pages else pages[0]
        ui.tabs(box.cut_top(44, 8), page, pages, partial(setattr, self, "page"))
        if page != _WORTH:
            columns = box.columns(*[1] * len(self.trials), gap=8)
            for finding, column in zip(results, columns, strict=False):
                self._draw_sheet(ui, column, finding[0].title, page, finding)
        elif len(results) == len(self.trials):
            with ui.scroll(ui.panel(box, furniture.PARCHMENT), _WORTH) as sheet:
                sheets.worth(ui, sheet, results)

    def _draw_sheet(
        self, ui: Ui, column: Box, title: str, page: str, finding: findings.Finding
    ) -> None:
        if page == "Wins" or len(self.trials) > 1:
            choose = partial(self._choose_battle, *finding)
            ui.button(column.cut_bottom(44, 6), "Watch a battle", choose)
        box = ui.panel(column, furniture.PARCHMENT)
        ui.heading(box.cut_top(36, 6), title, 28, "centre")
        shown = sheets.Shown(*finding, sheets.longest_game(self.results), box.units[1])
        with ui.scroll(box, f"{page} {title}") as sheet:
            sheets.SHEETS[page](ui, sheet, shown)

    def _draw_foot(self, ui: Ui, foot: Box) -> None:
        go = foot.cut_right(200)
        if self.running:
            ui.button(go, "Stop", self.stop, "Enter", primary=True)
        else:
            fault = self.match_up.first_fault
            ui.button(go, "Run", self.run, "Enter", primary=True, disabled=fault)
        played = sum(tally.games for _, tally in self.results)
        for label, suffix, width in _EXPORTS:
            ask, empty = partial(self._ask_where, suffix), "" if played else _NOTHING_YET
            ui.button(foot.cut_right(width), label, ask, label[0], disabled=empty)
        if self._wanted:
            words = f"{played:,} of {self._wanted:,} games"
            ui.progress(foot.inset(0, 6), played / self._wanted, words)

"""The lab's screen. It plays one match-up many times, and shows the results."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from game.ai import COMPUTERS
from game.analysis import findings
from game.analysis.simulation import Trial, by_switch, record_of, tallies
from game.analysis.tally import Game, Tally
from game.core.errors import BadInput
from game.files.text import file_stem, write_bytes
from game.rules import RULE_SETS
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.ui.draft import Draft
from game.ui.parts import still_battle
from game.ui.parts.match_up.choices import MatchUp
from game.ui.parts.match_up.preview import Preview
from game.ui.parts.match_up.switches import Switches
from game.ui.screens.lab.sheets import SHEETS
from game.ui.toolkit.app import App
from game.ui.toolkit.dialogs import Menu
from game.ui.toolkit.file_picker import FilePicker
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui
from game.workers import Job, cores

ALONE, MODES = "", "the modes"
_GAMES = (20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)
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
        return {ALONE: "Compare nothing", MODES: "Compare the modes", **switches}

    def _trials(self) -> list[Trial]:
        def trial(preview: Preview) -> Trial:
            if not preview.battle:
                raise BadInput(*preview.faults)
            return Trial(preview.battle.setup, self.draft.players, self.draft.seed, self.swap)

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

    def _ask_where(self, suffix: str) -> None:
        name = file_stem(self.trials[0].setup.title) + suffix
        self.app.push(FilePicker(self.app, "Export the results", (suffix,), self.export, name))

    # Drawing

    def draw(self, ui: Ui) -> None:
        if self.compare not in self._comparisons():
            self.compare = ALONE
        body, foot = ui.page("The lab")
        self._draw_choices(ui, body.cut_left(max(290, body.units[0] * 0.2), 16))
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
        ui.chooser(row(), "", self.compare, self._comparisons(), partial(setattr, self, "compare"))
        games = {count: f"{count:,} games" for count in _GAMES}
        ui.chooser(row(), "", self.games, games, partial(setattr, self, "games"))
        self.match_up.draw_seed(ui, row(), _SEED_DIGITS)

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
        first = results[0][0]
        players = " against ".join(first.players)
        about = f"{first.setup.title}: {players}. Seed {first.seed}."
        if len(self.trials) == 1:
            ui.label(box.cut_top(28, 6), f"{about} {first.title} rules.", 20, palette.DIM)
            panels = [(name, name, results[0]) for name in SHEETS]
        else:
            ui.label(box.cut_top(28, 6), about, 20, palette.DIM)
            ui.tabs(box.cut_top(44, 8), self.page, tuple(SHEETS), partial(setattr, self, "page"))
            panels = [(finding[0].title, self.page, finding) for finding in results]
        longest = max(max(tally.lengths) for _, tally in results) or 1
        columns = box.columns(*[1] * (len(self.trials) if len(self.trials) > 1 else 3), gap=8)
        for (title, page, (trial, tally)), column in zip(panels, columns, strict=False):
            if page == "Wins" or len(self.trials) > 1:
                choose = partial(self._choose_battle, trial, tally)
                ui.button(column.cut_bottom(44, 6), "Watch a battle", choose)
            sheet = ui.panel(column, furniture.PARCHMENT)
            ui.heading(sheet.cut_top(36, 6), title, 28, "centre")
            SHEETS[page](ui, sheet, trial, tally, longest)

    def _draw_foot(self, ui: Ui, foot: Box) -> None:
        go = foot.cut_right(200)
        if self.running:
            ui.button(go, "Stop", self.stop, "Enter", primary=True)
        else:
            fault = self.match_up.first_fault
            ui.button(go, "Run", self.run, "Enter", primary=True, disabled=fault)
        played = sum(tally.games for _, tally in self.results)
        for label, key in (("JSON", "J"), ("CSV", "C")):
            ask = partial(self._ask_where, f".{label.lower()}")
            ui.button(foot.cut_right(130), label, ask, key, disabled="" if played else _NOTHING_YET)
        if self._wanted:
            words = f"{played:,} of {self._wanted:,} games"
            ui.progress(foot.inset(0, 6), played / self._wanted, words)

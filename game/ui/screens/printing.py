"""Printing from the window: a job writes the PDF, and the machine's own viewer prints it."""

from functools import partial

from game.core.battle import AnyBattle
from game.export.printing import print_in_worker
from game.files.saves.folder import free_path
from game.scene.drawing.boxes import Box
from game.ui.parts.exporter import Exporter, open_written
from game.ui.toolkit.app import App
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.widgets import Ui

_PARTS = {
    "reference": ("Quick reference", "One side, to play a whole battle from."),
    "cards": ("Cards", "One for each figure, with his wounds to cross off."),
    "stand-ups": ("Stand-ups", "The figures at 28 mm, to cut out and fold."),
    "board": ("Board", "At true size on several sheets, with its key."),
    "rules": ("Whole rules", "Every ruling, in small type."),
    "rosters": ("Rosters", "The briefing and both sides, as a list."),
}
_PAPERS = {"a4": "A4", "letter": "Letter"}


class PrintDialog(Dialog):
    def __init__(self, app: App, battle: AnyBattle, seed: int) -> None:
        super().__init__(app, "For a real table")
        self.battle, self.seed, self.paper = battle, seed, "a4"
        self.parts = {"reference", "cards", "stand-ups", "board"}
        self.exporter = Exporter(app)

    def tick(self, part: str, wanted: bool) -> None:
        self.exporter.reset()
        self.parts = self.parts | {part} if wanted else self.parts - {part}

    def choose_paper(self, paper: str) -> None:
        self.exporter.reset()
        self.paper = paper

    def start(self) -> None:
        path = free_path(self.exporter.folder, f"{self.battle.setup.title[:32]} sheets", ".pdf")
        work = self.battle, self.seed, path, self.paper, self.parts, self.app.settings.blood
        self.exporter.start(print_in_worker, *work)

    def closed(self) -> None:
        self.exporter.stop()

    def draw(self, ui: Ui) -> None:
        body, foot = ui.dialog(self.title, 880, 640)
        for part, (label, words) in _PARTS.items():
            row = body.cut_top(46, 4)
            ui.toggle(row.cut_left(250, 10), label, part in self.parts, partial(self.tick, part))
            ui.label(row, words, 21)
        ui.tabs(body.cut_top(56, 6).centred(400, 46), self.paper, _PAPERS, self.choose_paper)
        self._draw_progress(ui, body, foot.cut_right(280))
        ui.button(foot.cut_left(200), "Back", self.back, key="Esc")

    def _draw_progress(self, ui: Ui, news: Box, button: Box) -> None:
        if self.exporter.job:
            share = self.exporter.job.progress or 0
            ui.progress(news.cut_top(46), share, f"Painting: {share:.0%}")
            ui.button(button, "Stop", self.exporter.stop)
        elif self.exporter.written:
            folder = partial(open_written, self.app, self.exporter.written.parent)
            ui.button(news.cut_right(220).cut_top(48), "Its folder", folder, "O")
            ui.label(news.cut_top(28), "Print it at 100%, not fitted to the page.", face="bold")
            ui.label(news.cut_top(26), self.exporter.written.name, 19)
            ui.button(
                button,
                "Open to print",
                partial(open_written, self.app, self.exporter.written),
                "Enter",
                True,
            )
        else:
            nothing = "" if self.parts else "Tick something to print."
            ui.button(button, "Make the PDF", self.start, "Enter", True, disabled=nothing)

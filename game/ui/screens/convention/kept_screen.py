"""The host's list of visitors' battles: to see, print, export and erase."""

from collections.abc import Callable
from datetime import date
from functools import partial

from game.export.visitors import day_export
from game.export.visitors.day_export import Batch, Export, Written
from game.export.visitors.kept import MOST_BATTLES, MOST_DAYS, Kept
from game.export.visitors.picture import date_in_words
from game.files.saves.folder import free_path
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.ui.parts.exporter import Exporter, open_written
from game.ui.screens.convention.card_screen import CardScreen
from game.ui.screens.convention.organiser import Organiser
from game.ui.toolkit.dialogs import Confirm
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui

_PAPERS = {"a4": "A4", "letter": "Letter"}
_BOUND = f"The last {MOST_DAYS} days of play are kept, with up to {MOST_BATTLES} battles each."


class KeptScreen(Screen):
    def __init__(self, convention: Organiser) -> None:
        super().__init__(convention.app)
        self.convention, self.records = convention, convention.records
        self.paper, self.day, self.exporter = "a4", date.max, Exporter(self.app)
        self.read()

    def read(self) -> None:
        self.days, faults = self.records.shelf.read()
        if self.day not in self.days:
            self.day = max(self.days, default=date.today())
        if faults:
            self.exporter.news = faults[0]

    @property
    def battles(self) -> list[Kept]:
        return self.days.get(self.day, [])

    def closed(self) -> None:
        self.exporter.stop()

    def show_cards(self, kept: Kept) -> None:
        self.app.push(CardScreen(self.convention, kept.record(), kept.outing))

    def watch(self, kept: Kept) -> None:
        self.app.go.viewer(kept.record(), (), kept.replay)

    def print_cards(self, battles: list[Kept]) -> None:
        self._export(day_export.print_cards, battles, "cards", ".pdf", self.paper)

    def export_day(self) -> None:
        self._export(day_export.write_day, self.battles, "day", ".html")

    def _export(
        self, write: Callable[..., Export], battles: list[Kept], name: str, suffix: str, *more: str
    ) -> None:
        path = free_path(self.exporter.folder, f"visitors {name} {self.day}", suffix)
        batch = Batch(battles, self.records.host.banner, self.app.settings.blood, path)
        self.exporter.start(write, batch, *more, done=self._done)

    def _done(self, written: Written) -> None:
        self.exporter.finish(written.path)
        self.exporter.news = f"Written: {written.path}"
        if faults := written.faults:
            self.app.notify(f"Battles left out: {len(faults)}. {faults[0]}")

    def ask_to_delete(self, kept: Kept) -> None:
        words = f"The battle of {kept.outing.ended:%H:%M} goes, with its cards."
        delete = partial(self._erasing, partial(self.records.shelf.discard, kept), "Deleted.")
        self.app.push(Confirm(self.app, "Delete it?", words, "Delete", delete))

    def ask_to_erase(self) -> None:
        words = (
            "Every visitor's name goes: the cards and battles of all the days here, the board of "
            "the day, and the logged errors with their replays. It cannot be undone. "
            "What you have printed or exported stays."
        )
        erase = partial(self._erasing, self.records.erase, "All the names are erased.")
        self.app.push(Confirm(self.app, "Erase the day?", words, "Erase it all", erase))

    def _erasing(self, erase: Callable[[], None], news: str) -> None:
        self.exporter.reset()
        try:
            erase()
            self.exporter.news = news
        finally:
            self.read()

    def draw(self, ui: Ui) -> None:
        body, foot = ui.page("Visitors' cards")
        ui.button(foot.cut_right(260), "Erase the day", self.ask_to_erase)
        ui.paragraph(foot.inset(10, 4), _BOUND, 19, palette.DIM, align="centre")
        if len(self.days) > 1:
            days = {day: date_in_words(day) for day in sorted(self.days)[-MOST_DAYS:]}
            ui.tabs(body.cut_top(48), self.day, days, partial(setattr, self, "day"))
        self._draw_progress(ui, body.cut_bottom(50))
        self._draw_exports(ui, body.cut_bottom(56))
        sheet = ui.panel(body, furniture.PARCHMENT)
        if not self.battles:
            words = "No cards yet. Each battle that visitors finish is kept here."
            ui.label(sheet, words, 28, palette.FADED_INK, align="centre")
        for kept, row in ui.rows(sheet, "battles", self.battles[::-1], 76, 8):
            self._draw_battle(ui, row, kept)

    @property
    def _busy(self) -> str:
        return "Wait for the export, or stop it." if self.exporter.job else ""

    def _draw_battle(self, ui: Ui, row: Box, kept: Kept) -> None:
        outing = kept.outing
        for label, action, refusal in (
            ("Delete", partial(self.ask_to_delete, kept), ""),
            ("Print", partial(self.print_cards, [kept]), self._busy),
            ("Watch", partial(self.watch, kept), ""),
            ("Cards", partial(self.show_cards, kept), ""),
        ):
            ui.button(row.cut_right(112, 6).inset(0, 12), label, action, disabled=refusal)
        ui.label(row.cut_left(84), f"{outing.ended:%H:%M}", 28, palette.BLOOD, "title")
        upper, lower = row.rows(6, 5, gap=0)
        names = [card.visitor or card.name for card in outing.cards]
        words = ", ".join(names) if len(names) > 1 else outing.cards[0].title
        ui.label(upper, words, 28, face="title")
        ui.label(lower, f"{outing.title}. {outing.outcome}", 19, palette.FADED_INK)

    def _draw_exports(self, ui: Ui, row: Box) -> None:
        refusal = self._busy or ("" if self.battles else "There are no cards yet.")
        cards, paper, page, folder = row.columns(5, 4, 5, 3, gap=10)
        every = partial(self.print_cards, self.battles)
        ui.button(cards, "Print the cards", every, "P", True, refusal)
        ui.tabs(paper, self.paper, _PAPERS, partial(setattr, self, "paper"))
        ui.button(page, "Export the day", self.export_day, "E", True, refusal)
        ui.button(folder, "Folder", self.exporter.choose_folder)

    def _draw_progress(self, ui: Ui, box: Box) -> None:
        if self.exporter.job:
            self.exporter.draw_progress(ui, box, "Painting the cards")
            return
        if self.exporter.written:
            ui.button(
                box.cut_right(150), "Open", partial(open_written, self.app, self.exporter.written)
            )
        ui.paragraph(
            box.inset(0, 2), self.exporter.news or f"Exports go to {self.exporter.folder}", 19
        )

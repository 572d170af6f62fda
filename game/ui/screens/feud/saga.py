"""The saga of a feud, read on the screen or kept as a page."""

from functools import partial
from pathlib import Path

from game import campaign
from game.campaign.saga import Chapter
from game.campaign.state import Feud
from game.core.battle import AnyBattle
from game.core.record import Record
from game.export.feud_saga import write_feud_saga
from game.export.output import Work
from game.files import library
from game.files.feuds import FeudFile
from game.files.saves.folder import free_path
from game.files.warbands import write_warband
from game.places import home
from game.rules import rule_set
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.scene.drawing.memo import Memo
from game.scene.hall.household import litigants, shown_man
from game.scene.hall.picture import HallPicture
from game.scene.shown_figure import known_as
from game.ui.parts import still_battle
from game.ui.parts.exporter import open_written
from game.ui.screens.feud.story import StoryDialog
from game.ui.toolkit.app import App
from game.ui.toolkit.dialogs import Menu
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui
from game.workers import Job

_TWO_COLUMNS = 1100  # the width from which a chapter's picture stands beside it


def _write(kept: FeudFile[Feud], feud: Feud, path: Path) -> Work:
    return (yield from write_feud_saga(feud, kept.records(), path))


class SagaScreen(Screen):
    def __init__(self, app: App, kept: FeudFile[Feud], feud: Feud) -> None:
        super().__init__(app)
        self.kept, self.feud, self.saga = kept, feud, campaign.saga(feud)
        self.pages = ["The houses", *(chapter.title for chapter in self.saga.chapters)]
        self.pages.append(self.saga.ending[0] if feud.over else "The men")
        self.page = 0
        self.shown = {man.id: shown_man(feud, man, app.settings.blood) for man in feud.men}
        self.picture = HallPicture(app.studio)
        self.records: list[Record | None] = []
        self._reading = app.jobs.start(kept.records, done=partial(setattr, self, "records"))
        self._moment: Memo[AnyBattle] = Memo()
        self.writing: Job | None = None
        self.written: Path | None = None

    def closed(self) -> None:
        self._reading.cancel()

    def turn_to(self, page: int) -> None:
        self.page = page % len(self.pages)

    def keep(self) -> None:
        """The page is finished even if this screen is left."""
        path = free_path(home() / "exports", self.saga.title[:48], ".html")
        self.writing = self.app.jobs.start(
            _write, self.kept, self.feud, path, done=self._kept, failed=self._failed
        )

    def _kept(self, path: Path) -> None:
        self.writing, self.written = None, path
        self.app.notify(f"The saga is kept as {path}")

    def _failed(self, error: Exception) -> None:
        self.writing = None
        raise error

    def save_survivors(self, house: int) -> None:
        band = campaign.survivors(self.feud, house)
        path = library.new_path("warband", band.name)
        write_warband(band, path, self.feud.rules)
        self.app.notify(f"Saved as {path}")

    def choose_survivors(self) -> None:
        entries = [
            (house.name, partial(self.save_survivors, number))
            for number, house in enumerate(self.feud.houses)
            if self.feud.roster(number)
        ]
        self.app.push(Menu(self.app, "Save as a warband", entries))

    def draw(self, ui: Ui) -> None:
        body, foot = ui.page(self.saga.title)
        contents = body.cut_left(min(400, body.units[0] * 0.31), 14)
        for (page, title), row in ui.rows(contents, "contents", list(enumerate(self.pages)), 44):
            ui.item(row, title, partial(self.turn_to, page), page == self.page)
        with ui.scroll(ui.panel(body, furniture.PARCHMENT), f"page {self.page}") as sheet:
            tall = body.units[1]
            if self.page == 0:
                self._draw_houses(ui, sheet)
            elif self.page == len(self.pages) - 1:
                self._draw_ending(ui, sheet)
            else:
                self._draw_chapter(ui, sheet, tall)
        self._draw_foot(ui, foot)

    def _draw_foot(self, ui: Ui, foot: Box) -> None:
        last = self.page == len(self.pages) - 1
        label = "Again" if last else "Read on"
        ui.button(foot.cut_right(270), label, partial(self.turn_to, self.page + 1), "Enter", True)
        box = foot.cut_right(260)
        if self.writing:
            ui.progress(box, self.writing.progress or 0, "Painting the page")
        elif self.written:
            ui.button(box, "Open the page", partial(open_written, self.app, self.written), "K")
        else:
            ui.button(box, "Keep as a page", self.keep, "K")
        ui.button(foot.cut_right(280), "Save the survivors", self.choose_survivors, "S")

    def _draw_houses(self, ui: Ui, sheet: Box) -> None:
        ui.heading(sheet.cut_top(56, 8), self.pages[0], 42, "centre")
        for paragraph in self.saga.genealogy:
            ui.prose(sheet, paragraph, 23, gap=14)
        for house in (0, 1):
            founders = [it for it in self.feud.men if it.house == house and it.origin == "founder"]
            still_battle.draw_banner(ui, sheet.cut_top(48, 8), house, self.feud.houses[house].name)
            size = min(130, sheet.units[0] / len(founders) - 8)
            row = sheet.cut_top(size + 26, 16)
            for man in founders:
                face = row.cut_left(size, 8)
                ui.area(face, man.name, partial(self._tell, man.id))
                ui.label(face.cut_bottom(26, 0), known_as(man.name), 19, align="centre")
                ui.portrait(self.shown[man.id], face)

    def _tell(self, man: int) -> None:
        self.app.push(StoryDialog(self.app, self.feud, self.feud.men[man]))

    def _draw_chapter(self, ui: Ui, sheet: Box, tall: float) -> None:
        chapter = self.saga.chapters[self.page - 1]
        ui.label(sheet.cut_top(28, 0), chapter.when, 21, palette.BLOOD, "title", "centre")
        ui.heading(sheet.cut_top(52, 8), chapter.title, 42, "centre")
        if not chapter.battle:
            ui.prose(sheet, chapter.text, 24, gap=14)
            self._draw_thing(ui, sheet)
        elif sheet.units[0] > _TWO_COLUMNS:
            beside = sheet.cut_right(min(sheet.units[0] / 2, tall - 190), 24)
            self._draw_moment(ui, beside.cut_top(beside.units[0] + 54), chapter)
            for paragraph in chapter.paragraphs:
                ui.prose(sheet, paragraph, 26, gap=10)
        else:
            for paragraph in chapter.paragraphs:
                ui.prose(sheet, paragraph, 23, gap=10)
            self._draw_moment(ui, sheet.cut_top(520, 0), chapter)

    def _draw_moment(self, ui: Ui, box: Box, chapter: Chapter) -> None:
        if self.records and (record := self.records[chapter.battle - 1]):
            battle = self._moment.get(self.page, lambda: _battle_at(record, chapter.moment))
            watch = box.cut_bottom(44).centred(300, 44)
            still_battle.draw_battle(ui, box, rule_set(self.feud.rules), battle)
            ui.button(watch, "Watch it again", partial(self.app.go.viewer, record), "W")

    def _draw_thing(self, ui: Ui, sheet: Box) -> None:
        clash = max(chapter.battle for chapter in self.saga.chapters[: self.page])
        if self.records and (houses := litigants(self.feud, clash, self.records[clash - 1])):
            box = sheet.cut_top(sheet.units[0] / 3.4)
            ui.plate(box, furniture.FRAME)
            self.picture.thing(ui.surface, box.inset(8), houses)

    def _draw_ending(self, ui: Ui, sheet: Box) -> None:
        ui.heading(sheet.cut_top(56, 8), self.pages[-1], 42, "centre")
        ui.prose(sheet, self.saga.ending[1], 23, gap=14)
        for man, line in self.saga.closing:
            needed = text.height(line, sheet.width - ui.px(78), ui.style(21)) / ui.scale
            row = sheet.cut_top(max(64, needed + 2), 8)
            ui.area(row, self.feud.men[man].name, partial(self._tell, man))
            face = row.cut_left(64, 12).centred(64, 64)
            ui.portrait(self.shown[man], face, self.feud.men[man].fate == "dead")
            ui.paragraph(row.centred(9999, needed + 2), line)


def _battle_at(record: Record, moment: int) -> AnyBattle:
    events = record.events()[:moment]
    return events[-1].after if events else record.latest()

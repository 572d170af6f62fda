"""After a battle: each figure's deeds, the trails, each side's strength, and its luck."""

from collections.abc import Iterable
from functools import partial

from game.analysis.chronicle import Chronicle
from game.analysis.deeds import Deeds, champion, deeds_of
from game.analysis.luck import faces_of, luck_of, ordinal
from game.core.battle import NOBODY
from game.core.board import inches
from game.export import accounts
from game.export.charts import StrengthChart
from game.export.pictures import marks_of
from game.scene.battle_scene import Scene
from game.scene.board.camera import Camera
from game.scene.board.marks import Marks
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.scene.frame import Frame
from game.scene.shown_figure import shown_figures
from game.ui.parts import still_battle
from game.ui.screens.viewer.bookmarks import Bookmarks
from game.ui.screens.viewer.exporting import ExportDialog
from game.ui.toolkit.app import App
from game.ui.toolkit.dialogs import Message
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui

PAGES = ("Deeds", "Trails", "Strength", "Luck")
_COLUMNS = ("Hits", "Dealt", "Kills")
_COLUMN = 66


class AftermathScreen(Screen):
    def __init__(self, app: App, bookmarks: Bookmarks) -> None:
        super().__init__(app)
        self.bookmarks = bookmarks
        self.chronicle = chronicle = Chronicle(bookmarks.record)
        self.deeds = deeds_of(chronicle)
        self.best = champion(self.deeds)
        self.luck = [luck_of(chronicle.events, side) for side in (0, 1)]
        self.faces = [faces_of(chronicle.events, side) for side in (0, 1)]
        self.cast = shown_figures(chronicle.rules, chronicle.last)
        self.scene = Scene(chronicle.rules, app.studio)
        self.chart = StrengthChart(chronicle)
        self.all_trails = marks_of(chronicle, 0, chronicle.end, names=False)
        self.page, self.followed = PAGES[0], NOBODY

    def turn_to(self, page: str) -> None:
        self.page = page

    def follow(self, figure: int) -> None:
        self.followed = NOBODY if figure == self.followed else figure

    def export(self) -> None:
        self.app.push(ExportDialog(self.app, self.bookmarks))

    def describe(self, deeds: Deeds) -> None:
        chronicle = self.chronicle
        lines = [
            f"{accounts.kit(chronicle, deeds.figure)}.",
            accounts.did(chronicle, deeds),
            f"Took {deeds.taken}, and walked {inches(deeds.walked)}.",
            *(chronicle.told_at(index + 1) for index in deeds.feats),
            f"{deeds.fate}.",
        ]
        self.app.push(Message(self.app, deeds.figure.name, "\n".join(lines)))

    def draw(self, ui: Ui) -> None:
        body, foot = ui.page(self.chronicle.setup.title)
        ui.button(foot.cut_right(180, 20), "Export", self.export, "E")
        for number, (page, tab) in enumerate(
            zip(PAGES, foot.centred(760, 99).columns(1, 1, 1, 1, gap=6), strict=True), 1
        ):
            ui.button(tab, page, partial(self.turn_to, page), str(number), lit=page == self.page)
        pages = self._draw_deeds, self._draw_trails, self._draw_strength, self._draw_luck
        pages[PAGES.index(self.page)](ui, body)

    def _band(self, ui: Ui, box: Box, side: int) -> list[Deeds]:
        still_battle.draw_banner(
            ui, box.cut_top(52, 6), side, self.chronicle.setup.sides[side].name
        )
        return [deeds for deeds in self.deeds if deeds.figure.side == side]

    def _draw_man(self, ui: Ui, row: Box, deeds: Deeds, words: str) -> None:
        figure = deeds.figure
        ui.portrait(self.cast[figure.id], row.cut_left(row.units[1]), figure.fallen)
        upper, lower = row.centred(9999, 60).rows(1, 1, gap=0)
        colour = palette.GOLD if deeds is self.best else palette.CREAM
        ui.label(upper, figure.name, 23, colour, "bold")
        ui.label(lower, words, 19, palette.DIM)

    def _draw_deeds(self, ui: Ui, body: Box) -> None:
        sheet = ui.panel(body.cut_top(122, 12), furniture.PARCHMENT)
        ui.paragraph(sheet, accounts.ending(self.chronicle, self.deeds), 24, align="centre")
        for side, box in enumerate(body.columns(1, 1, gap=24)):
            band, heads = self._band(ui, box, side), box.cut_top(26, 2)
            height = max(60, min(box.units[1] / len(band) - 5, 104))
            heads.cut_right(20 * (len(band) * (height + 4) > box.units[1] + 4), 0)  # a scroll bar
            for head in reversed(_COLUMNS):
                ui.label(heads.cut_right(_COLUMN, 4), head, 19, palette.DIM, align="centre")
            for deeds, row in ui.rows(box, f"deeds {side}", band, height):
                if ui.area(row, deeds.figure.name, partial(self.describe, deeds)):
                    ui.plate(row, furniture.CHOSEN._replace(shadow=False))
                for cell in (len(deeds.kills), deeds.dealt, f"{deeds.hits}/{deeds.attacks}"):
                    colour = palette.DIM if cell in (0, "0/0") else palette.CREAM
                    ui.label(row.cut_right(_COLUMN, 4), str(cell), 27, colour, "title", "centre")
                self._draw_man(ui, row.inset(3), deeds, deeds.fate)

    def _draw_trails(self, ui: Ui, body: Box) -> None:
        wide = max(230, min((body.units[0] - body.units[1]) / 2 - 14, 400))
        for side, box in enumerate((body.cut_left(wide, 14), body.cut_right(wide, 14))):
            for deeds, row in ui.rows(box, f"trails {side}", self._band(ui, box, side), 66):
                figure = deeds.figure
                pointed = ui.area(row, figure.name, partial(self.follow, figure.id))
                if pointed or figure.id == self.followed:
                    ui.plate(row, furniture.CHOSEN._replace(shadow=False))
                self._draw_man(ui, row.inset(3), deeds, f"Walked {inches(deeds.walked)}")
        ui.label(
            body.cut_bottom(26, 4),
            "Pick a figure to see only that trail.",
            19,
            palette.DIM,
            align="centre",
        )
        chronicle, board = self.chronicle, self.chronicle.setup.board
        field = ui.box(0, 0, board.width, board.height).fit(body.inset(14))
        ui.plate(field.inflate(2 * ui.px(14), 2 * ui.px(14)), furniture.FRAME._replace(radius=5))
        marks = self.all_trails
        if self.followed != NOBODY:
            own = self.deeds[self.followed]
            trail = tuple((own.figure.side, path) for path in own.trail)
            marks = Marks(self.followed, trails=trail, fallen=marks.fallen & {self.followed})
        camera = Camera.fit(board, field)
        self.scene.draw_board(ui.surface, camera, Frame.of(chronicle.last), marks, ui.scale)

    def _draw_strength(self, ui: Ui, body: Box) -> None:
        sheet = ui.panel(body, furniture.PARCHMENT)
        words = f"Each side's {self.chronicle.rules.strength_name} still in the fight"
        ui.heading(sheet.cut_top(48), words, 34, "centre")
        self.chart.draw(ui.surface, sheet, ui.scale)

    def _draw_luck(self, ui: Ui, body: Box) -> None:
        facts = " · ".join(accounts.facts(self.chronicle))
        ui.paragraph(body.cut_bottom(58), f"{accounts.LUCK_METHOD} ({facts})", 20, align="centre")
        for side, box in enumerate(body.columns(1, 1, gap=24)):
            self._band(ui, box, side)
            sheet, luck = ui.panel(box, furniture.PARCHMENT), self.luck[side]
            ui.label(sheet.cut_top(52, 0), luck.verdict, 36, face="title", align="centre")
            if not luck.tallies:
                continue
            words, colour = f"{ordinal(luck.percentile)} percentile", palette.SIDE_ON_PAPER[side]
            ui.label(sheet.cut_top(70, 4), words, 54, colour, "title", "centre")
            _draw_gauge(ui, sheet.cut_top(64, 16), side, luck.percentile)
            spare = sheet.units[1] - 60 - 46 * max(len(each.tallies) for each in self.luck)
            if spare > 130 and self.faces[side]:
                _draw_faces(ui, sheet.cut_bottom(min(spare, 280)), side, self.faces[side])
            _draw_cells(ui, sheet.cut_top(32, 2), accounts.TALLY_HEADS, 19, palette.FADED_INK)
            for tally, row in ui.rows(sheet, f"luck {side}", luck.tallies, 42):
                ui.surface.fill((196, 175, 132), row.move_to(height=ui.px(1)).clip(sheet))
                _draw_cells(ui, row, accounts.tally_cells(tally), 23, palette.INK)


def _draw_cells(ui: Ui, row: Box, cells: Iterable[str], size: int, colour: palette.Colour) -> None:
    boxes = row.columns(1, 1.3, 0.9, 1, gap=6)
    for place, (words, box) in enumerate(zip(cells, boxes, strict=True)):
        ui.label(box, words, size, colour, align="right" if place else "left")


def _draw_faces(ui: Ui, box: Box, side: int, counts: list[int]) -> None:
    words = f"How each face of the d{len(counts)} came up; the line is a fair share"
    ui.label(box.cut_top(28, 4), words, 19, palette.FADED_INK, align="centre")
    legend, share = box.cut_bottom(26, 2), [1] * len(counts)
    columns = zip(counts, box.columns(*share, gap=4), legend.columns(*share, gap=0), strict=True)
    for face, (count, column, foot) in enumerate(columns, 1):
        bar = column.centred(64, 9999)
        bar = bar.cut_bottom(bar.units[1] * count / max(counts), 0)
        ui.surface.fill(palette.SIDE_ON_PAPER[side], bar)
        if len(counts) <= 12 or face % 5 == 0 or face == 1:
            text.draw(ui.surface, str(face), foot.center, ui.style(18, palette.INK), "center")
    fair = box.bottom - box.height * sum(counts) / len(counts) / max(counts)
    ui.surface.fill(palette.INK, (box.x, fair, box.width, ui.px(2)))


def _draw_gauge(ui: Ui, box: Box, side: int, percentile: float) -> None:
    legend, track = box.cut_bottom(24, 0), box.inset(16, 0).centred(9999, 14)
    ui.plate(track, furniture.WELL._replace(colour=(150, 122, 78)))
    ui.surface.fill(palette.INK, track.inflate(ui.px(2) - track.width, ui.px(12)))
    at = track.x + track.width * percentile / 100, track.centery
    furniture.badge(ui.surface, at, side, "", ui.scale)
    left, middle, right = legend.columns(1, 1, 1)
    ui.label(left, "Cursed", 18, palette.FADED_INK)
    ui.label(middle, "As expected", 18, palette.FADED_INK, align="centre")
    ui.label(right, "Blessed", 18, palette.FADED_INK, align="right")

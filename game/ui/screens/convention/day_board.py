"""Drawing the board of the day, and the club's banner."""

from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.ui.screens.convention.day import MOST_DEEDS, Day, Deed
from game.ui.toolkit.widgets import Ui


def draw_banner(ui: Ui, box: Box, words: str, size: float) -> None:
    furniture.banner(ui.surface, box, 0, ui.scale)
    face = box.inset(14, 2)
    face.cut_bottom(8, 0)
    style = ui.style(size, palette.CREAM, "title", shadow=True)
    if text.width(words, style) > 1.2 * face.width:
        text.paragraph(ui.surface, words, face, style._replace(size=face.height * 3 // 8), "centre")
    else:
        text.fit(ui.surface, words, face, style, "centre")


def draw_deed(ui: Ui, row: Box, deed: Deed) -> None:
    niche = row.cut_left(row.units[1], 14)
    ui.plate(niche, furniture.NICHE)
    ui.app.studio.portrait(deed.model, niche.height).draw(ui.surface, niche.center)
    upper, lower = row.rows(6, 5, gap=0)
    size = min(32, upper.units[1] * 0.78)
    ui.label(upper, deed.name, size, palette.SIDE_ON_PAPER[bool(deed.model.side)], "title")
    ui.label(lower, deed.words, max(18, size * 0.7))


def draw_day(ui: Ui, box: Box, day: Day) -> None:
    sheet = ui.panel(box, furniture.PARCHMENT)
    ui.heading(sheet.cut_top(58, 2), "The board of the day", 46, "centre")
    tally = {
        "Battles": day.battles,
        "By visitors": day.played,
        "The fallen": day.felled,
        "Spectacles": day.spectacles,
    }
    cells = sheet.cut_top(90, 6).columns(*[1] * len(tally))
    for (label, count), cell in zip(tally.items(), cells, strict=True):
        ui.label(cell.cut_bottom(28, 0), label, 22, face="bold", align="centre")
        ui.label(cell, str(count), 52, palette.BLOOD, "title", "centre")
    score = f"Visitors {day.visitors_won}, the computer {day.computer_won}"
    ui.label(sheet.cut_top(40, 4), score, 30, face="title", align="centre")
    ui.braid(sheet.cut_top(14, 10))
    if not day.deeds:
        words = "Nobody has done anything yet. The first name here could be yours."
        ui.paragraph(sheet.centred(520, 120), words, 28, palette.FADED_INK, align="centre")
    places = min(MOST_DEEDS, max(1, int(sheet.units[1] // 62)))
    for deed, row in zip(day.deeds, sheet.rows(*[1] * places, gap=6), strict=False):
        draw_deed(ui, row, deed)

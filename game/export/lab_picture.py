"""The lab's charts as one picture."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import Surface

from game.analysis import kit_worth
from game.analysis.findings import Finding, match_up
from game.art.sprite import opaque
from game.art.studio import Studio
from game.core.errors import BadInput
from game.export.output import check_destination, put
from game.export.pictures import FORMATS, encoded
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.scene.drawing.canvas import Canvas
from game.scene.lab import sheets

_COLUMN, _GAP, _MARGIN = 480, 10, 20
_ACROSS = 4  # the most panels in a row
_TRIM = 82  # a panel's edges and its heading
_ROOM = 640  # the height that a sheet may spread over
_ENDLESS = 1_000_000

Panel = tuple[str, Callable[[Canvas, Box], None]]  # a title, and what draws the sheet


def check_name(path: Path) -> None:
    check_destination(path, *FORMATS)


def write(path: Path, findings: Sequence[Finding]) -> Path:
    check_name(path)
    if not (findings := [finding for finding in findings if finding[1].games]):
        raise BadInput(f"{path}: no game was finished, so there is nothing to draw")
    with Studio(blocking=True) as studio:
        return put(path, encoded(_picture(findings, studio), FORMATS[path.suffix.lower()]))


def _rows(findings: Sequence[Finding]) -> list[list[Panel]]:
    """A lone trial's sheets stand side by side. Compared trials have a row for each sheet."""
    longest = sheets.longest_game(findings)

    def panel(name: str, finding: Finding) -> Panel:
        title = f"{finding[0].title}: {name.lower()}" if len(findings) > 1 else name
        shown = sheets.Shown(*finding, longest, _ROOM)
        return title, lambda canvas, page: sheets.SHEETS[name](canvas, page, shown)

    if len(findings) == 1:
        return [[panel(name, findings[0]) for name in sheets.SHEETS]]
    if kit_worth.is_weighing(findings):
        return [[("What it is worth", partial(sheets.worth, findings=findings))]]
    groups = [findings[first : first + _ACROSS] for first in range(0, len(findings), _ACROSS)]
    return [[panel(name, it) for it in group] for name in sheets.SHEETS for group in groups]


def _picture(findings: Sequence[Finding], studio: Studio) -> Surface:
    rows = _rows(findings)
    across = max(len(row) for row in rows)
    width = max(across, 2) * _COLUMN
    # A sheet is as tall as what it cuts from its page, so each is first drawn where nobody sees.
    unseen = Canvas(opaque((1, 1)), 1, studio)
    column = unseen.box(0, 0, width, _ENDLESS).columns(*[1] * across, gap=_GAP)[0].inset(26, 0)
    heights = [_TRIM + max(_height(unseen, column.copy(), it) for it in row) for row in rows]
    size = width + 2 * _MARGIN, sum(heights) + _GAP * len(rows) + 2 * _MARGIN + 80
    canvas = Canvas(opaque(size), 1, studio)
    canvas.surface.fill(palette.BACKDROP)
    page, first = canvas.window.inset(_MARGIN), findings[0][0]
    canvas.heading(page.cut_top(46, 2), first.setup.title, 38)
    canvas.label(page.cut_top(28, 10), match_up(findings), 21, palette.DIM)
    for row, height in zip(rows, heights, strict=True):
        columns = page.cut_top(height, _GAP).columns(*[1] * across, gap=_GAP)
        for (title, draw), box in zip(row, columns, strict=False):
            sheet = canvas.panel(box, furniture.PARCHMENT)
            canvas.heading(sheet.cut_top(36, 6), title, 28, "centre")
            draw(canvas, sheet)
    return canvas.surface


def _height(canvas: Canvas, page: Box, panel: Panel) -> int:
    panel[1](canvas, page)
    return page.top

"""The free table's page for sketching terrain, and for tracing it over a photograph."""

from functools import partial

from game.core.board import INCH, LOOKS, OPEN_LOOKS, Board, Path, Shape, Terrain, inches
from game.files.documents import LONGEST_NAME
from game.scene.board import framed
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.ui.parts.kit_editor.tiles import grid
from game.ui.screens.free_table.board import EditableBoard
from game.ui.screens.free_table.pencil import TOOLS, Pencil
from game.ui.toolkit.widgets import Ui

_ROW = 46
# Each button's class, and whether its pieces get names. Open ground is an objective with none.
_CLASSES: dict[str, tuple[Terrain, bool]] = {
    "Rough": ("rough", False),
    "Impassable": ("impassable", False),
    "Obstacle": ("obstacle", False),
    "Road or hill": ("objective", False),
    "Indoors": ("indoors", False),
    "Objective": ("objective", True),
    "Set-up zone": ("deploy", False),
}
_SWATCH = 240, 160
_PATCH: Path = ((30, 25), (210, 25), (210, 135), (30, 135))
_LINE: Path = ((10, 110), (120, 75), (230, 70))
_DRAWN_AS: dict[str, Path] = {
    "road": ((-9, 45), (249, 10), (249, 115), (-9, 150)),
    "hill": (
        (20, 80),
        (55, 25),
        (120, 12),
        (190, 28),
        (222, 80),
        (188, 134),
        (120, 148),
        (55, 136),
    ),
}


def draw_terrain(ui: Ui, box: Box, table: EditableBoard) -> None:
    pencil, setup = table.pencil, table.position.setup
    for tool, cell in zip(TOOLS, box.cut_top(_ROW).columns(7, 5, 7, gap=6), strict=True):
        key = {"Outline": "U", "Box": "B", "Rub out": "R"}[tool]
        ui.button(cell, tool, partial(pencil.take_up, tool), key, lit=tool == pencil.tool)
    idle = "" if pencil.points else "Nothing is being drawn."
    finish, drop = box.cut_bottom(_ROW).columns(1, 1, gap=6)
    with ui.scroll(box, "terrain") as page:
        _draw_classes(ui, page, pencil)
        ui.prose(page, pencil.sample.effect, 19, palette.DIM)
        if pencil.terrain == "deploy":
            sides = {n: side.name for n, side in enumerate(setup.sides)}
            ui.tabs(page.cut_top(_ROW), pencil.side, sides, partial(setattr, pencil, "side"))
        else:
            for look, cell in grid(page, _looks(pencil.terrain, pencil.named), 104, 108):
                _draw_swatch(ui, cell, pencil, look, setup.board.look)
        _draw_options(ui, page, pencil)
    ui.button(finish, "Finish it", table.finish, "F", disabled=idle)
    ui.button(drop, "Drop it", pencil.points.clear, "X", disabled=idle)


def _looks(terrain: Terrain, named: bool) -> tuple[str, ...]:
    return OPEN_LOOKS if terrain == "objective" and not named else LOOKS[terrain]


def _draw_classes(ui: Ui, page: Box, pencil: Pencil) -> None:
    cells = [cell for n in (3, 2, 2) for cell in page.cut_top(42, 6).columns(*[1] * n, gap=6)]
    for (label, (terrain, named)), cell in zip(_CLASSES.items(), cells, strict=True):
        choose = partial(pencil.choose, terrain, _looks(terrain, named)[0], named)
        ui.button(cell, label, choose, lit=(terrain, named) == (pencil.terrain, pencil.named))


def _draw_options(ui: Ui, page: Box, pencil: Pencil) -> None:
    if pencil.terrain == "impassable":
        low = partial(setattr, pencil, "low")
        ui.toggle(page.cut_top(_ROW), "Low: sight passes over it", pencil.low, low)
    if pencil.named:
        name = partial(setattr, pencil, "name")
        ui.field(page.cut_top(_ROW), "Its name", pencil.name, name, LONGEST_NAME)
    if pencil.draws_road:
        width, widen = pencil.road_width, partial(setattr, pencil, "road_width")
        ui.slider(page.cut_top(_ROW), "Width", width, widen, 50, 4 * INCH, 10, inches(width))


def _draw_swatch(ui: Ui, cell: Box, pencil: Pencil, look: str, ground: str) -> None:
    caption = "Unmarked" if look == "none" else look.capitalize()
    pointed = ui.area(cell, caption, partial(pencil.choose, pencil.terrain, look, pencil.named))
    if pointed or look == pencil.look:
        rim = palette.GOLD if look == pencil.look else None
        ui.plate(cell.inset(1), furniture.CHOSEN._replace(shadow=False, rim=rim))
    cell = cell.inset(5)
    ui.label(cell.cut_bottom(24, 0), caption, 18, palette.CREAM, "bold", "centre")
    points = _LINE if pencil.terrain == "obstacle" else _DRAWN_AS.get(look, _PATCH)
    shape = Shape(pencil.terrain, points, look)
    framed.draw_board(ui, cell, Board(*_SWATCH, (shape,), ground), 2)

"""A battle standing still, for the screens before and after it: its board, and its men."""

from functools import partial

from pygame import Rect

from game.art.requests import board_size
from game.core.battle import AnyBattle, AnyFigure
from game.core.board import INCH, Board
from game.core.ruleset import AnyRules
from game.scene.battle_scene import Scene
from game.scene.board.camera import Camera
from game.scene.board.marks import Marks
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.scene.frame import Frame
from game.scene.panels.roster_row import Row, draw_row
from game.scene.shown_figure import ShownFigure
from game.ui.toolkit.dialogs import Message
from game.ui.toolkit.widgets import Ui

_BORDER = 14
_BARE = Marks(badges=False)


def _draw_frame(ui: Ui, box: Box, board: Board, border: float) -> Rect:
    field = Rect(0, 0, board.width, board.height).fit(box.inset(border))
    field.size = board_size(board, max(field.width, 1) * INCH / board.width)
    field.center = box.center
    ui.plate(
        field.inflate(2 * ui.px(border), 2 * ui.px(border)), furniture.FRAME._replace(radius=5)
    )
    return field


def draw_board(ui: Ui, box: Box, board: Board, border: float = _BORDER) -> Rect:
    """An empty board in a frame, as large as fits. Returns where the board itself is."""
    field = _draw_frame(ui, box, board, border)
    ui.surface.blit(ui.studio.board(board, max(field.width, 1) * INCH / board.width), field)
    return field


def draw_battle(ui: Ui, box: Box, rules: AnyRules, battle: AnyBattle) -> None:
    """The board, with everyone who stands or lies on it."""
    board = battle.setup.board
    camera = Camera.fit(board, _draw_frame(ui, box, board, _BORDER))
    Scene(rules, ui.studio).draw_board(ui.surface, camera, Frame.of(battle), _BARE, ui.scale)


def draw_banner(ui: Ui, box: Box, side: int, name: str, note: str = "") -> None:
    furniture.banner(ui.surface, box, side, ui.scale)
    face = box.inset(12, 0)
    face.cut_bottom(6, 0)
    if note:
        wide = text.width(note, ui.style(20, face="bold")) / ui.scale + 1
        ui.label(face.cut_right(wide), note, 20, palette.CREAM, "bold", "right")
    text.fit(ui.surface, name, face, ui.style(28, palette.CREAM, "title", shadow=True))


def draw_man(
    ui: Ui, row: Box, rules: AnyRules, battle: AnyBattle, figure: AnyFigure, deeds: str = ""
) -> None:
    """His row, with his deeds or else his kit. Pressing it describes him."""
    if ui.area(row, figure.name, partial(_describe, ui, rules, battle, figure, deeds)):
        ui.plate(row, furniture.CHOSEN._replace(shadow=False))
    draw_row(ui, row, Row(ShownFigure.of(rules, battle, figure), 0, figure.name, note=deeds))


def _describe(ui: Ui, rules: AnyRules, battle: AnyBattle, figure: AnyFigure, deeds: str) -> None:
    card = rules.card(battle, figure)
    kit = ", ".join(card.kit).replace("-", " ").capitalize() or "Bare hands"
    lines = [deeds, f"{kit}.", *(f"{label}: {value}" for label, value in card.lines)]
    title = f"{figure.name}, the leader" if figure.leader else figure.name
    ui.app.push(Message(ui.app, title, "\n".join(filter(None, lines))))

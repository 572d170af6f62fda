"""A battle standing still, for the screens before and after it: its board, and its men."""

from functools import partial

from game.core.battle import AnyBattle, AnyFigure
from game.core.ruleset import AnyRules
from game.scene.battle_scene import Scene
from game.scene.board.camera import Camera
from game.scene.board.framed import draw_frame
from game.scene.board.marks import Marks
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.scene.frame import Frame
from game.scene.panels.roster_row import Row, draw_row
from game.scene.shown_figure import ShownFigure
from game.ui.toolkit.dialogs import Message
from game.ui.toolkit.widgets import Ui

_BARE = Marks(badges=False)


def draw_battle(ui: Ui, box: Box, rules: AnyRules, battle: AnyBattle) -> None:
    """The board, with everyone who stands or lies on it."""
    board = battle.setup.board
    camera = Camera.fit(board, draw_frame(ui, box, board))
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

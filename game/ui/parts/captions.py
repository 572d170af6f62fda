"""Words under the board, large enough to read from across a table."""

from dataclasses import replace

from game.core.battle import AnyBattle
from game.core.ruleset import AnyRules
from game.scene.board.camera import Camera
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.scene.layout import GAP, Layout
from game.ui.toolkit.widgets import Ui

_TALL = 122


def with_caption(ui: Ui) -> tuple[Layout, Box]:
    """The battle's layout, with room for a caption taken from the foot of the board."""
    layout = Layout.of(ui.surface.get_size(), ui.scale)
    table = ui.box(layout.table)
    caption = table.cut_bottom(_TALL, GAP)
    lost = layout.table.height - table.height
    view = layout.view.move_to(height=layout.view.height - lost)
    return replace(layout, table=table, view=view, prompt=layout.prompt.move(0, -lost)), caption


def order_art(ui: Ui, rules: AnyRules, battle: AnyBattle) -> None:
    """Have the studio start on a battle that will soon be shown above a caption."""
    board, studio = battle.setup.board, ui.app.studio
    ppi = Camera.fit(board, with_caption(ui)[0].view).ppi
    studio.board(board, ppi)
    for figure in battle.figures:
        studio.figure(rules.model(battle, figure), "stand", 1 - 2 * figure.side, ppi)


def draw_caption(ui: Ui, box: Box, words: str, rule: str = "") -> None:
    ui.panel(box, furniture.PARCHMENT)
    room = box.inset(24, 12)
    if rule:
        at = room.cut_left(64).center
        furniture.tag(ui.surface, rule, at, ui.scale, ground=palette.BLOOD, size=24)
    styles = [ui.style(size, palette.INK, "bold") for size in (34, 30, 27, 24)]
    fitting = (each for each in styles if text.height(words, room.width, each) <= room.height)
    style = next(fitting, styles[-1])
    spare = max(0, room.height - text.height(words, room.width, style))
    room.update(room.x, room.y + spare // 2, room.width, room.height - spare // 2)
    text.paragraph(ui.surface, words, room, style, "centre")

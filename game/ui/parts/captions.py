"""Words under the board, large enough to read from across a table."""

from dataclasses import replace

from game.core.battle import AnyBattle
from game.core.ruleset import AnyRules
from game.scene.board.camera import Camera
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.scene.layout import GAP, Layout
from game.scene.panels.chance_bar import with_chance_bar
from game.ui.toolkit.widgets import Ui

_TALL = 122
UNDER_CLOSE_UP = 124


def with_caption(ui: Ui) -> tuple[Layout, Box]:
    """The battle's layout, with room for a caption taken from the foot of the board."""
    layout = Layout.of(ui.surface.get_size(), ui.scale)
    table = ui.box(layout.table)
    caption = table.cut_bottom(_TALL, GAP)
    lost = layout.table.height - table.height
    view = layout.view.move_to(height=layout.view.height - lost)
    return replace(layout, table=table, view=view, prompt=layout.prompt.move(0, -lost)), caption


def order_art(ui: Ui, rules: AnyRules, battle: AnyBattle, chance_bar: bool = False) -> None:
    """Have the studio start on a battle that will soon be shown above a caption."""
    board, studio = battle.setup.board, ui.app.studio
    layout = with_caption(ui)[0]
    ppi = Camera.fit(board, (with_chance_bar(layout)[0] if chance_bar else layout).view).ppi
    studio.board(board, ppi)
    for figure in battle.figures:
        studio.figure(rules.model(battle, figure), "stand", 1 - 2 * figure.side, ppi)


def draw_caption(
    ui: Ui, box: Box, words: str, rule: str = "", lesson: str = "", rule_set: str = ""
) -> None:
    """`lesson` explains `rule`, in smaller words below."""
    ui.panel(box, furniture.PARCHMENT)
    room = box.inset(24, 10)
    if rule or rule_set:
        tags = room.cut_left(118 if rule_set else 64)
        if rule_set:
            ui.label(
                tags.cut_top(44, 0) if rule else tags, rule_set, 26, face="title", align="centre"
            )
        if rule:
            furniture.tag(ui.surface, rule, tags.center, ui.scale, ground=palette.BLOOD, size=24)
    if lesson:
        # In a narrow caption a smaller headline is better than one that is cut short.
        wide = text.width(words, ui.style(38, face="title"))
        size = max(20, min(38, 38 * room.width // max(wide, 1)))
        ui.label(room.cut_top(size + 8, 0), words, size, palette.BLOOD, "title", "centre")
    sizes = (28, 24, 21, 18) if lesson else (34, 30, 27, 24)
    _fill(ui, room, lesson or words, [ui.style(size, palette.INK, "bold") for size in sizes])


def _fill(ui: Ui, room: Box, words: str, styles: list[text.Style]) -> None:
    """In the middle, in the first style that fits."""
    fitting = (each for each in styles if text.height(words, room.width, each) <= room.height)
    style = next(fitting, styles[-1])
    spare = max(0, room.height - text.height(words, room.width, style))
    room.update(room.x, room.y + spare // 2, room.width, room.height - spare // 2)
    text.paragraph(ui.surface, words, room, style, "centre")

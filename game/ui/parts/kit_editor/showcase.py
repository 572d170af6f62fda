"""Showing a recruit: his photograph, his card, and his row in a roster."""

from msgspec.structs import replace

from game.core.ruleset import AnyRules
from game.core.setup import Recruit
from game.files import outfit
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.scene.panels import roster_row
from game.scene.panels.roster_row import Row
from game.scene.shown_figure import ShownFigure
from game.ui.toolkit.widgets import Ui


def shown_recruit(rules: AnyRules, recruit: Recruit, leader: bool, side: int = 0) -> ShownFigure:
    battle, figure = outfit.lone_figure(rules, recruit, leader)
    shown = ShownFigure.of(rules, battle, figure)
    # His base is as he was painted: there is no other band here to be told from.
    model = replace(shown.model, side=side, paint=replace(recruit.paint, face=""))
    figure = replace(figure, fate=recruit.fate)
    return shown._replace(figure=figure, model=model, photo=recruit.portrait)


def _story(recruit: Recruit, shown: ShownFigure, room: int, style: text.Style) -> str:
    """His rank, kills and injuries, or as many of them as there is room for."""
    kills = [f"{recruit.kills} {'kill' if recruit.kills == 1 else 'kills'}"] * bool(recruit.kills)
    parts = ["Leader"] * shown.figure.leader + kills + list(shown.status)
    while parts and text.width(", ".join(parts), style) > room:
        parts.pop()
    return ", ".join(parts)


def draw_photograph(ui: Ui, felt: Box, shown: ShownFigure) -> None:
    """Pinned beside the miniature, if he has one."""
    if shown.photo:
        size = min(felt.units) * 0.26
        frame = felt.inset(10).cut_top(size).cut_right(size)
        ui.plate(frame, furniture.GOLD._replace(radius=3))
        ui.portrait(shown, frame.inset(3))


def draw_card(ui: Ui, box: Box, rules: AnyRules, recruit: Recruit, shown: ShownFigure) -> None:
    """What the rules make of him, on a card cut from the foot of the box."""
    facts = outfit.facts_of(rules, recruit, shown.figure.leader)
    across = min(len(facts), max(2, int((box.units[0] - 52) // 118)))
    rows = -(-len(facts) // across)
    sheet = ui.panel(box.cut_bottom(min(42 + 54 * rows, box.units[1] * 0.4)), furniture.PARCHMENT)
    with ui.scroll(sheet, "card") as page:
        for start in range(0, len(facts), across):
            line = facts[start : start + across]
            row = page.cut_top(52, 0).columns(*(max(map(len, it)) + 4 for it in line), gap=4)
            for (label, value), cell in zip(line, row, strict=True):
                ui.label(cell.cut_top(21, 0), label, 16, palette.FADED_INK, "bold", "centre")
                ui.label(cell, value, 22, face="bold", align="centre")


def draw_row(ui: Ui, row: Box, rules: AnyRules, recruit: Recruit, shown: ShownFigure) -> None:
    least, most = outfit.strength_of(rules, recruit)
    strength = str(recruit.strength or least) if least == most else "?"
    story = _story(recruit, shown, row.width // 3, ui.style(18, face="bold"))
    strength = strength if shown.figure.fighting else "–"
    roster_row.draw_row(ui, row, Row(shown, 0, recruit.name, story, strength=strength))

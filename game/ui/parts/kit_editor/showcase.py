"""Showing a recruit: on his stand, on his card, and in a roster."""

from collections.abc import Iterable
from itertools import takewhile

import pygame
from msgspec.structs import replace
from pygame import Surface

from game.core.ruleset import AnyRules
from game.core.setup import Recruit
from game.files import outfit
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.scene.drawing.cache import cached_surface
from game.scene.panels import roster_row
from game.scene.panels.roster_row import Row
from game.scene.shown_figure import ShownFigure
from game.ui.toolkit.widgets import Ui


def shown_recruit(rules: AnyRules, recruit: Recruit, leader: bool, side: int = 0) -> ShownFigure:
    battle, figure = outfit.lone_figure(rules, recruit, leader)
    shown = ShownFigure.of(rules, battle, figure)
    figure, model = replace(figure, fate=recruit.fate), replace(shown.model, side=side)
    return shown._replace(figure=figure, model=model, photo=recruit.portrait)


def _story(recruit: Recruit, shown: ShownFigure, room: int, style: text.Style) -> str:
    """His rank, kills and injuries, or as many of them as there is room for."""
    kills = [f"{recruit.kills} {'kill' if recruit.kills == 1 else 'kills'}"] * bool(recruit.kills)
    parts = ["Leader"] * shown.figure.leader + kills + list(shown.status)
    while parts and text.width(", ".join(parts), style) > room:
        parts.pop()
    return ", ".join(parts)


@cached_surface(megabytes=12)
def _lamplight(size: tuple[int, int]) -> Surface:
    """A pool of light, to be added to the felt."""
    glow = Surface((64, 64))
    for x in range(64):
        for y in range(64):
            light = max(0.0, 1 - ((x - 31.5) ** 2 + (y - 34) ** 2) / 30**2) ** 2
            glow.set_at((x, y), (round(96 * light), round(88 * light), round(56 * light)))
    return pygame.transform.smoothscale(glow, size)


def draw_stand(ui: Ui, box: Box, shown: ShownFigure, next_up: Iterable[ShownFigure]) -> None:
    """The miniature, large, under the painter's lamp, with his photograph pinned beside him.

    Those `next_up` are painted when there is nothing else to paint.
    """
    ui.plate(box, furniture.FRAME)
    felt = box.inset(14)
    ui.plate(felt, furniture.FELT)
    ui.surface.blit(_lamplight(felt.size), felt, special_flags=pygame.BLEND_RGB_ADD)
    for corner in ("topleft", "topright", "bottomleft", "bottomright"):
        furniture.rivet(ui.surface, getattr(box.inset(8), corner), ui.scale)
    studio, side = ui.app.studio, max(1, min(felt.size))
    studio.showpiece(shown.model, side).draw(ui.surface, felt.center)
    for other in takewhile(lambda _: not studio.busy, next_up):
        studio.showpiece(other.model, side)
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

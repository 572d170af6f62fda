"""A battle on offer: its board, its foes, its goal, its odds and its reward."""

from collections.abc import Sequence
from functools import partial

from game.art.poses import figure_subject
from game.art.requests import BRIEF_POSE_SIZE, FIRST_LOOK, SIZES, Request, tile_requests
from game.campaign.state import Card
from game.core import victory
from game.core.cards import percent
from game.core.colours import without_rim
from game.core.deployment import muster
from game.rules import rule_set
from game.scene.board import framed
from game.scene.board.facing import facing_of
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.scene.lab import charts
from game.scene.shown_figure import ShownFigure
from game.ui.parts import still_battle
from game.ui.toolkit.controls import Action
from game.ui.toolkit.widgets import Ui

_DARING = {"prudent": (58, 98, 52), "bold": (140, 96, 24), "rash": palette.BLOOD}
_BATTLE_PPI = 96
_WORDS = 190  # the least room for them under the board


class CardView:
    def __init__(self, card: Card, does: str = "", house: int | None = None) -> None:
        """`house` is the one that is choosing."""
        card = card.seated
        assert card.setup
        self.card, self.setup, self.does = card, card.setup, does
        self.own = int(house not in (None, card.house))  # its side
        self.rules = rule_set(self.setup.rules)
        self.battle = muster(self.rules, self.setup, 0)
        self.sides = [
            [ShownFigure.of(self.rules, self.battle, figure) for figure in self.battle.side(side)]
            for side in (0, 1)
        ]

    def draw(self, ui: Ui, box: Box, key: str, chosen: bool, choose: Action) -> None:
        """One of several, side by side."""
        pointed = ui.area(box.inset(3), self.setup.title, choose)
        ui.key(key, choose)
        lit = furniture.FRAME._replace(colour=(150, 106, 56)) if pointed else furniture.FRAME
        ui.plate(box.inset(3), furniture.GOLD if chosen else lit)
        ui.panel(box.inset(11), furniture.PARCHMENT)
        sheet = box.inset(24, 20)
        head = sheet.cut_top(40, 4)
        furniture.tag(ui.surface, key, head.cut_left(30, 4).center, ui.scale)
        ui.heading(head, self.setup.title, 32 if head.units[0] > 400 else 25, "centre")
        odds = 1 - self.card.odds if self.own else self.card.odds
        self._draw_odds(ui, sheet.cut_bottom(40, 6), f"{percent(odds)} to win")
        side = min(sheet.units[0], sheet.units[1] - _WORDS - 82)
        self._draw_board(ui, sheet.cut_top(side, 6))
        self._draw_foes(ui, sheet)
        with ui.scroll(sheet, f"card {key}") as page:
            ui.prose(page, self.does, 19, face="bold", gap=4)
            ui.prose(page, self.setup.briefing, 19, gap=0)

    def draw_alone(self, ui: Ui, box: Box) -> None:
        """The battle that is to be fought, with both sides' goals."""
        self._draw_board(ui, box.cut_left(min(box.units[1], box.units[0] * 0.42), 14))
        odds = f"{percent(self.card.odds)} to {percent(1 - self.card.odds)}"
        self._draw_odds(ui, box.cut_bottom(40, 8), odds)
        sheet = ui.panel(box.cut_top(220), furniture.PARCHMENT)
        ui.heading(sheet.cut_top(46, 4), self.setup.title, 40, "centre")
        with ui.scroll(sheet, "briefing") as page:
            ui.prose(page, self.setup.briefing, 21, gap=0)
        for side, column in enumerate(box.columns(1, 1)):
            self._draw_side(ui, column, side)

    def _draw_side(self, ui: Ui, box: Box, side: int) -> None:
        name = self.setup.sides[side].name
        ui.label(box.cut_top(28, 0), name, 24, palette.SIDE_ON_OAK[side], "title")
        goals = ". Or: ".join(it.label for it in victory.progress(self.battle, side))
        ui.prose(box, f"{goals}.", 19, gap=4)
        height = max(57, min(box.units[1] / max(map(len, self.sides)) - 4.5, 76))
        for figure, row in ui.rows(box, f"side {side}", self.battle.side(side), height):
            still_battle.draw_man(ui, row, self.rules, self.battle, figure)

    def _draw_board(self, ui: Ui, box: Box) -> None:
        still_battle.draw_battle(ui, box, self.rules, self.battle)

    def _draw_foes(self, ui: Ui, sheet: Box) -> None:
        side = 1 - self.own
        men, name = self.sides[side], self.setup.sides[side].name
        ui.label(sheet.cut_top(24, 2), name, 20, palette.SIDE_ON_PAPER[side], "bold")
        size = min(60, sheet.units[0] / len(men) - 3)
        row = sheet.cut_top(size, 8)
        for shown in men:
            face = row.cut_left(size, 3)
            ui.portrait(shown, face)
            if size >= 44:
                at = face.right - ui.px(11), face.bottom - ui.px(9)
                furniture.badge(ui.surface, at, side, str(shown.card.full), ui.scale * 0.85)

    def _draw_odds(self, ui: Ui, row: Box, odds: str) -> None:
        if daring := self.card.daring:
            place = row.cut_left(96, 6).center
            tag = partial(furniture.tag, ui.surface, daring.capitalize(), place, ui.scale)
            tag(palette.CREAM, _DARING[daring], 20)
        charts.split_bar(ui, row, self.card.odds)
        furniture.tag(ui.surface, odds, row.center, ui.scale, size=19)

    def art(self, small: bool) -> list[Request]:
        """What it shows as a card, or else on the battle screen."""
        tile, size = (FIRST_LOOK, FIRST_LOOK) if small else (_BATTLE_PPI, BRIEF_POSE_SIZE)
        requests = tile_requests(self.setup.board, tile)
        for shown in (*self.sides[0], *self.sides[1]):
            standing = figure_subject(shown.model, "stand", facing_of(self.battle, shown.figure))
            requests.append(Request("figure", standing, size))
            if not small or shown.figure.side != self.own:
                requests.append(
                    Request("portrait", (without_rim(shown.model),), SIZES["portrait"][0])
                )
        return requests


def draw_rumours(ui: Ui, box: Box, cards: Sequence[Card], boards: bool) -> None:
    """The cards in small. Until they are dealt, only their titles are known."""
    if not cards or box.units[1] < 110:
        return
    row = box.centred(270 * len(cards), 9999)
    for number, (card, cell) in enumerate(zip(cards, row.columns(*[1] * len(cards)), strict=True)):
        ui.panel(cell, furniture.PARCHMENT)
        sheet = cell.inset(12, 10)
        ui.paragraph(sheet.cut_top(50, 0), card.title, 21, face="title", align="centre")
        if boards and card.setup:
            framed.draw_board(ui, sheet, card.setup.board, border=4)
        else:
            turn = 0 if ui.app.settings.reduced_motion else int(ui.app.time * 3)
            size = min(ui.px(90), *sheet.size)
            die = ui.studio.die(6, (turn + 2 * number) % 6 + 1, "bone", size).surface
            ui.surface.blit(die, die.get_rect(center=sheet.center))

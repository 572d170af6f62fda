"""Claiming and naming figures for the participation game."""

from collections.abc import Callable
from functools import partial

from game.core.battle import AnyBattle, AnyFigure
from game.rules import rule_set
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.scene.drawing.visitor_marks import draw_tag, tag_width
from game.ui.parts import still_battle
from game.ui.screens.convention.claims import LONGEST_NAME, MOST_VISITORS, Claims
from game.ui.toolkit.app import App
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui


class ClaimsScreen(Screen):
    """`fight` is given the battle with its figures' new names."""

    def __init__(
        self, app: App, battle: AnyBattle, claims: Claims, fight: Callable[[AnyBattle], object]
    ) -> None:
        super().__init__(app)
        self.battle, self.claims, self.on_fight = battle, claims, fight

    def claim(self, figure: AnyFigure, visitor: str, name: str) -> None:
        self.claims.claim(self.battle, figure, visitor)
        self.claims.names[figure.id] = name or figure.name
        self.battle = self.claims.named(self.battle)

    def fight(self) -> None:
        self.app.pop()
        self.on_fight(self.battle)

    def back(self) -> None:
        if self.battle.round:
            self.fight()
        else:
            super().back()

    def draw(self, ui: Ui) -> None:
        body, foot = ui.page("Join or leave" if self.battle.round else "Claim a figure")
        words = "Up to six people, with a figure or two each. The computer has the rest."
        ui.label(body.cut_top(36), words, 24)
        for side, column in enumerate(body.columns(1, 1, gap=24)):
            still_battle.draw_banner(
                ui, column.cut_top(52), side, self.battle.setup.sides[side].name
            )
            figures = self.battle.fighters(side)
            height = max(72, min(column.units[1] / max(1, len(figures)) - 7, 124))
            for figure, row in ui.rows(column, f"side {side}", figures, height, 6):
                self._draw_figure(ui, row, figure)
        nobody = "" if self.claims.owners or self.battle.round else "Press a figure to claim it."
        ui.button(foot.cut_right(300), "Fight!", self.fight, "Enter", primary=True, disabled=nobody)

    def _draw_figure(self, ui: Ui, row: Box, figure: AnyFigure) -> None:
        rules, owner = rule_set(self.battle.setup.rules), self.claims.owners.get(figure.id)
        warm = ui.area(row, f"Figure {figure.id}", lambda: self.app.push(ClaimDialog(self, figure)))
        ui.plate(row, furniture.CHOSEN if owner or warm else furniture.WELL)
        row = row.inset(6)
        niche = row.cut_left(row.units[1], 14)
        ui.plate(niche, furniture.NICHE)
        portrait = self.app.studio.portrait(rules.model(self.battle, figure), niche.height)
        portrait.draw(ui.surface, niche.center)
        card = rules.card(self.battle, figure)
        badge = row.cut_right(48).center
        furniture.badge(ui.surface, badge, figure.side, str(card.strength), 1.2 * ui.scale)
        upper, lower = row.centred(9999, 76).rows(6, 5, gap=0)
        ui.label(upper, figure.name, 30, palette.CREAM, "title")
        if owner:
            visitor = self.claims.visitor(owner)
            wide = min(tag_width(visitor, lower.height), lower.width)
            draw_tag(ui.surface, lower.move_to(width=wide, left=lower.x), visitor)
        else:
            arms = "".join(card.kit[:1]).replace("-", " ").capitalize() or "Bare hands"
            ui.label(lower, f"{arms}. Press to claim.", 22, palette.DIM)


class ClaimDialog(Dialog):
    def __init__(self, roster: ClaimsScreen, figure: AnyFigure) -> None:
        super().__init__(roster.app, "Whose is this one?")
        self.roster, self.figure = roster, figure
        self.visitor, self.name = roster.claims.owners.get(figure.id, ""), figure.name
        self.controls.focus = ("Your name", 0)

    def draw(self, ui: Ui) -> None:
        claims, battle, figure = self.roster.claims, self.roster.battle, self.figure
        body, foot = ui.dialog(self.title, 900, 500)
        for label, attribute in (("Your name", "visitor"), ("The figure's name", "name")):
            change = partial(setattr, self, attribute)
            ui.field(body.cut_top(56), label, getattr(self, attribute), change, LONGEST_NAME)
        known = dict.fromkeys(claims.owners.values())
        free = [each for each in known if not claims.refusal(battle, figure, each)]
        if free and figure.id not in claims.owners:
            ui.label(body.cut_top(30, 4), "Or one more for somebody who is playing:", 20)
            free = free[-MOST_VISITORS:]
            cells = [cell for row in body.rows(1, 1, gap=6) for cell in row.columns(1, 1, 1, gap=6)]
            for visitor, cell in zip(free, cells, strict=False):
                pick = partial(setattr, self, "visitor", visitor)
                ui.button(cell, visitor, pick, lit=visitor == self.visitor)
        ui.button(foot.cut_left(190), "Cancel", self.back, "Esc")
        if figure.id in claims.owners:
            leave = partial(self.answer, partial(claims.owners.pop, figure.id))
            ui.button(foot.cut_left(300), "Give to the computer", leave)
        visitor = " ".join(self.visitor.split())
        claim = partial(self.roster.claim, figure, visitor, " ".join(self.name.split()))
        refusal = claims.refusal(battle, figure, visitor)
        ui.button(foot, "Claim", partial(self.answer, claim), "Enter", True, refusal)

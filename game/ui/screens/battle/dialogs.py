"""The battle's own dialogs: every action with its reason, and the standing orders."""

from functools import partial

from game.core.battle import NOBODY, AnyFigure
from game.files.rulebook import rules
from game.ui.parts.battle.play import Play
from game.ui.screens.battle.actions import ActionLine
from game.ui.toolkit.app import App
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.widgets import Ui

_TRIM = 216


class ActionsDialog(Dialog):
    """All that the picked figure can do, and why he cannot do the rest."""

    def __init__(self, app: App, name: str, lines: list[ActionLine]) -> None:
        super().__init__(app, f"What {name} can do")
        self.lines = lines

    def draw(self, ui: Ui) -> None:
        body, foot = ui.dialog(self.title, 1060, _TRIM + 66 * len(self.lines))
        for line, row in ui.rows(body, "actions", self.lines, 60, 6):
            button = row.cut_left(290, 16).inset(0, 5)
            action = partial(self.answer, line.take)
            ui.button(button, line.label, action, line.key, disabled=line.refusal, lit=line.lit)
            if line.refusal:
                ui.label(row, line.refusal, 20, ui.ink(row, faint=True))
            else:
                rule = f"Rule {line.rule}: {rules()[line.rule].title}"
                ui.item(row, rule, partial(self.app.go.rules, line.rule))
        ui.button(foot.centred(240, 99), "Back", self.back, key="Esc")


class OrdersDialog(Dialog):
    """Standing orders, for a whole side or one figure."""

    def __init__(self, play: Play, side: int) -> None:
        super().__init__(play.app, "Standing orders")
        self.runner, self.side, self.number = play.runner, side, NOBODY

    def closed(self) -> None:
        self.runner.changed()

    def pick(self, whom: tuple[int, int]) -> None:
        self.side, self.number = whom

    def draw(self, ui: Ui) -> None:
        match, orders = self.runner.match, self.runner.orders
        battle, kinds = match.battle, match.rules.orders
        body, foot = ui.dialog(self.title, 900, _TRIM + 140 + 56 * len(kinds))
        ui.prose(body, "Orders answer the routine questions. “Ask me” makes the game wait.", 20)
        whom: dict[tuple[int, int], str] = {}
        for side in (0, 1):
            if match.players[side] == match.players[self.side]:
                whom[side, NOBODY] = f"All of {battle.setup.sides[side].name}"
                whom |= {(side, figure.id): figure.name for figure in battle.fighters(side)}
        ui.chooser(body.cut_top(48, 18), "For", (self.side, self.number), whom, self.pick)
        figure: AnyFigure | None = None if self.number == NOBODY else battle.figures[self.number]
        for order, row in ui.rows(body, "orders", kinds, 48, 8):
            if figure:
                value, give = (
                    orders.of(figure, order.name),
                    partial(orders.give, figure, order.name),
                )
            else:
                value = orders.of_side(self.side, order.name)
                give = partial(orders.give_side, self.side, order.name)
            ui.chooser(row, order.label, value, order.values, give)
        ui.button(foot.centred(240, 99), "Done", self.back, key="Esc", primary=True)

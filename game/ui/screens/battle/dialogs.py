"""The battle's own dialogs: every action with its reason, and the standing orders."""

from functools import partial

from game.core.battle import NOBODY, AnyFigure
from game.scene.drawing.boxes import Box
from game.scene.drawing.text import Run
from game.ui.parts.battle.play import Play
from game.ui.screens.battle.actions import ActionLine, height_of, runs_of, write
from game.ui.toolkit.app import App
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.widgets import Ui

_TRIM = 216
_WIDTH, _BUTTON, _GAP = 1240, 48, 12
_BESIDE_WORDS = 430  # the dialog's edges, the two buttons and a scroll bar


class ActionsDialog(Dialog):
    """All that the picked figure can do, with its effect, cost and odds, and why not the rest."""

    def __init__(self, app: App, name: str, lines: list[ActionLine]) -> None:
        super().__init__(app, f"What {name} can do")
        self.lines = sorted(lines, key=lambda line: bool(line.refusal))

    def draw(self, ui: Ui) -> None:
        words = [runs_of(ui, line, 19) for line in self.lines]
        room = min(ui.px(_WIDTH), ui.window.inset(14).width) - ui.px(_BESIDE_WORDS)
        heights = [max(height_of(each, room) / ui.scale, _BUTTON) for each in words]
        body, foot = ui.dialog(self.title, _WIDTH, _TRIM + sum(heights) + _GAP * len(heights))
        with ui.scroll(body, "actions") as sheet:
            for line, paragraphs, height in zip(self.lines, words, heights, strict=True):
                self._draw_row(ui, sheet.cut_top(height, _GAP), line, paragraphs)
        ui.button(foot.centred(240, 99), "Back", self.back, key="Esc")

    def _draw_row(self, ui: Ui, row: Box, line: ActionLine, paragraphs: list[list[Run]]) -> None:
        button, action = row.cut_left(230, 14).cut_top(_BUTTON), partial(self.answer, line.take)
        ui.button(button, line.label, action, line.key, disabled=line.refusal, lit=line.lit)
        rule = row.cut_right(72, 8).cut_top(_BUTTON)
        ui.item(rule, line.rule, partial(self.app.go.rules, line.rule))
        write(ui, row, paragraphs)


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
        battle, switches = match.battle, match.battle.setup.switches
        kinds = [it for it in match.rules.orders if not it.switch or switches[it.switch] == "on"]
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

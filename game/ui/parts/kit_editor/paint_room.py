"""The painter with the whole window to itself, for a screen that has no room for it."""

from collections.abc import Callable
from functools import partial

from game.core.setup import Setup, Side
from game.rules import rule_set
from game.scene.drawing import furniture
from game.scene.drawing.boxes import Box
from game.scene.shown_figure import ShownFigure
from game.ui.parts.editor_dialogs import draw_undo
from game.ui.parts.kit_editor import band, showcase
from game.ui.parts.kit_editor.painter import Painter, PainterState
from game.ui.parts.undo_history import History
from game.ui.toolkit.app import App
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui


class PaintRoom(Screen):
    """Paints one side of a set-up. It shares the history of the screen that opened it."""

    def __init__(
        self,
        app: App,
        history: History[Setup],
        place: tuple[int, int],
        on_change: Callable[[Side], object],
    ) -> None:
        super().__init__(app)
        self.history, self.on_change, self.painter_state = history, on_change, PainterState()
        self.side, self._index = place

    @property
    def band(self) -> Side:
        return self.history.now.sides[self.side]

    @property
    def index(self) -> int:
        return min(self._index, len(self.band.recruits) - 1)

    def select(self, index: int) -> None:
        self._index = index % len(self.band.recruits)

    def _shown(self, index: int) -> ShownFigure:
        rules = rule_set(self.history.now.rules)
        leads = index == band.leader_of(rules, self.band)
        return showcase.shown_recruit(rules, band.member(self.band, index), leads, self.side)

    def draw(self, ui: Ui) -> None:
        body, foot = ui.page("Paint", "Done")
        width, shown = body.units[0], self._shown(self.index)
        self._draw_roster(ui, body.cut_left(max(270, width * 0.23), 16))
        parts = body.cut_right(max(400, width * 0.385), 16)
        felt = self.painter_state.turntable.draw(ui, body, self.painter_state.posed(shown.model))
        showcase.draw_photograph(ui, felt, shown)
        painter = Painter(self.app, self.painter_state, self.band, self.index, self.on_change)
        painter.draw(ui, parts, shown.model)
        undo, redo = foot.cut_right(400).columns(1, 1, gap=6)
        draw_undo(ui, undo, redo, self.history)
        ui.key("[", partial(self.select, self.index - 1))
        ui.key("]", partial(self.select, self.index + 1))

    def _draw_roster(self, ui: Ui, box: Box) -> None:
        recruits, rules = self.band.recruits, rule_set(self.history.now.rules)
        height = max(62, min(box.units[1] / len(recruits) - 4.5, box.units[0] / 4.6))
        for index, row in ui.rows(box, "band", range(len(recruits)), height):
            pointed = ui.area(row, recruits[index].name, partial(self.select, index))
            if pointed or index == self.index:
                ui.plate(row.inset(1), furniture.CHOSEN._replace(shadow=False))
            showcase.draw_row(ui, row, rules, recruits[index], self._shown(index))

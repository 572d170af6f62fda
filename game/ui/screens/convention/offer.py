"""Another figure for a visitor whose own has left the fight."""

from collections.abc import Callable, Sequence
from functools import partial

from game.core.battle import AnyBattle, AnyFigure
from game.rules import rule_set
from game.scene.drawing import furniture, palette, visitor_marks
from game.scene.drawing.boxes import Box
from game.scene.drawing.visitor_marks import Visitor
from game.scene.shown_figure import ShownFigure, short_name
from game.ui.toolkit.app import App
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.widgets import Ui

_MOST_OFFERED = 5


class OfferDialog(Dialog):
    """The strongest of the `free` figures. `answered` is given one of them, or None."""

    def __init__(
        self,
        app: App,
        battle: AnyBattle,
        visitor: Visitor,
        lost: AnyFigure,
        free: Sequence[AnyFigure],
        answered: Callable[[AnyFigure | None], object],
    ) -> None:
        super().__init__(
            app, f"{lost.name} {'has fallen' if lost.fallen else 'has left the field'}"
        )
        self.visitor, self.answered = visitor, answered
        shown = (ShownFigure.of(rule_set(battle.setup.rules), battle, each) for each in free)
        self.free = sorted(shown, key=lambda each: -each.card.strength)[:_MOST_OFFERED]
        self.words = "Valhalla can wait. Who will you be now?"
        if free[0].side != lost.side:
            self.words = "Your side has nobody to spare. Will you join the enemy?"

    def back(self) -> None:
        self.answer(partial(self.answered, None))

    def draw(self, ui: Ui) -> None:
        body, foot = ui.dialog(self.title, 1000, 560)
        tag = body.cut_top(54, 8)
        tag = tag.centred(visitor_marks.tag_width(self.visitor, tag.height) / ui.scale + 2, 54)
        visitor_marks.draw_tag(ui.surface, tag, self.visitor)
        ui.label(body.cut_top(36, 12), self.words, 27, align="centre")
        cells = body.centred(190 * len(self.free), 999).columns(*[1] * len(self.free), gap=10)
        for shown, cell in zip(self.free, cells, strict=True):
            self._draw_figure(ui, cell, shown)
        ui.button(foot.cut_left(260), "I will watch", self.back, "Esc")
        first = self.free[0].figure
        ui.button(foot.cut_right(420), f"Take {first.name}", self._taking(first), "Enter", True)

    def _taking(self, figure: AnyFigure) -> Callable[[], None]:
        return partial(self.answer, partial(self.answered, figure))

    def _draw_figure(self, ui: Ui, cell: Box, shown: ShownFigure) -> None:
        figure = shown.figure
        warm = ui.area(cell, f"Figure {figure.id}", self._taking(figure))
        ui.plate(cell, furniture.CHOSEN if warm else furniture.WELL)
        cell = cell.inset(8)
        name, side = cell.cut_bottom(38, 4), min(cell.units)
        ui.portrait(shown, niche := cell.centred(side, side))
        strength = str(shown.card.strength)
        furniture.badge(ui.surface, niche.inset(20).bottomright, figure.side, strength, ui.scale)
        called = short_name(figure.name, name.width, ui.style(28, face="title"))
        ui.label(name, called, 28, palette.CREAM, "title", "centre")

"""Making the rosters and the saga scroll, and their rows answer to a press."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.core.battle import NOBODY, AnyBattle
from game.scene.battle_scene import Places
from game.scene.layout import Layout
from game.ui.toolkit.controls import Scroller
from game.ui.toolkit.widgets import Ui

_SAGA_LINE = 46  # units of dragging to a line


class PanelScroll:
    def __init__(self) -> None:
        self._rosters = Scroller(Rect()), Scroller(Rect())
        self._saga = Scroller(Rect())
        self._line = 1
        self._followed = NOBODY
        self.unfolded = False  # a folded line of the saga has been pressed

    @property
    def rosters(self) -> tuple[int, int]:
        return round(self._rosters[0].offset), round(self._rosters[1].offset)

    @property
    def saga(self) -> int:
        """Lines back from the newest."""
        return round((self._saga.limit - self._saga.offset) / self._line)

    def to_newest(self) -> None:
        self._saga.offset, self.unfolded = self._saga.limit, False

    def _unfold(self, back: int) -> None:
        """Show each line of the fold that ends so many lines back."""
        self._saga.offset, self.unfolded = self._saga.limit - back * self._line, True

    def follow(self, battle: AnyBattle, number: int, places: Places) -> None:
        """Bring a figure's row into sight when he is picked, and then leave the roster be."""
        if number not in (NOBODY, self._followed, *places.figures):
            side = battle.figures[number].side
            band, roster = [figure.id for figure in battle.side(side)], self._rosters[side]
            roster.offset = places.roster_most[side] * band.index(number) / max(len(band) - 1, 1)
        self._followed = number

    def declare(
        self,
        ui: Ui,
        layout: Layout,
        places: Places,
        pick: Callable[[int], object],
        newest_key: str = "",
    ) -> None:
        """Call after drawing the scene. A figure's row calls `pick`; a saga line opens its rule.

        A folded line unfolds the saga, as scrolling back does.
        """
        for scroller, view, most in zip(
            self._rosters, layout.rosters, places.roster_most, strict=True
        ):
            _fit(ui, scroller, view, most)
        following = self.saga == 0
        self._line = ui.px(_SAGA_LINE)
        _fit(ui, self._saga, layout.saga, places.saga_most * self._line)
        if following and self._saga.limit - self._saga.offset >= self._line / 2:
            self._saga.offset = self._saga.limit
        if (self.saga or self.unfolded) and places.lines:
            heading = ui.box(layout.saga.move_to(height=places.lines[0][0].top - layout.saga.top))
            label = f"{self.saga} newer" if self.saga else "Fold"
            ui.button(heading.cut_right(190), label, self.to_newest, newest_key)
        for number, row in places.figures.items():
            ui.area(row, f"Figure {number}", partial(pick, number))
        for row, index, rule, folded in places.lines:
            if folded:
                ui.area(row, f"Unfold {rule}", partial(self._unfold, places.saga_most - index))
            else:
                ui.area(row, f"Rule {rule}", partial(ui.app.go.rules, rule))


def _fit(ui: Ui, scroller: Scroller, view: Rect, most: int) -> None:
    scroller.view, scroller.height = view, view.height + most
    scroller.move(0)
    ui.controls.in_view.append(scroller)

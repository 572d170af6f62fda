"""The builder's questions, and the buttons that it shares with the free table."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from game.core.setup import MOST_FIGURES
from game.scene.drawing.boxes import Box
from game.ui.parts.undo_history import History
from game.ui.toolkit.app import App
from game.ui.toolkit.controls import Action
from game.ui.toolkit.dialogs import Dialog, Message
from game.ui.toolkit.widgets import Ui


def draw_tabs(
    ui: Ui, row: Box, page: str, pages: Sequence[str], turn_to: Callable[[str], object]
) -> None:
    """Tabs whose keys are their numbers."""
    boxes = row.columns(*(len(name) + 6 for name in pages), gap=6)
    for number, (name, box) in enumerate(zip(pages, boxes, strict=True), 1):
        ui.button(box, name, partial(turn_to, name), str(number), lit=name == page)


def draw_undo(ui: Ui, undo: Box, redo: Box, history: History[Any]) -> None:
    ui.button(undo, "Undo", history.undo, "Z", disabled="" if history.past else "Nothing to undo.")
    ui.button(
        redo, "Redo", history.redo, "Y", disabled="" if history.future else "Nothing to redo."
    )
    ui.key("Ctrl+Z", history.undo)
    ui.key("Ctrl+Y", history.redo)


def end_typing_on_enter(ui: Ui) -> None:
    """Call after all else is declared, so that Enter in a field presses no button."""
    if (focused := ui.controls.focused) and focused.edit:
        ui.key("Enter", partial(setattr, ui.controls, "focus", None))


class Unsaved(Message):
    """Save, go on without saving, or stay."""

    def __init__(
        self, app: App, name: str, save: Action, go_on: Action, other: str = "Don't save"
    ) -> None:
        super().__init__(app, "Save first?", f"{name.strip() or 'This'} has unsaved changes.")
        self.save, self.go_on, self.other = save, go_on, other

    def buttons(self, ui: Ui, foot: Box) -> None:
        stay, other, save = foot.columns(4, 5, 5, gap=8)
        ui.button(stay, "Stay", self.back, "Esc")
        ui.button(other, self.other, partial(self.answer, self.go_on), "N")
        ui.button(save, "Save", partial(self.answer, self.save), "Enter", primary=True)


class RollBand(Dialog):
    """Of which people a random band is to be, and how large."""

    def __init__(
        self, app: App, peoples: tuple[str, ...], roll: Callable[[str, int], object]
    ) -> None:
        super().__init__(app, "Roll a band")
        self.peoples, self.roll = peoples, roll
        self.people, self.size = peoples[0], 6

    def draw(self, ui: Ui) -> None:
        body, foot = ui.dialog(self.title, 720, 340)
        peoples = {people: f"{people.capitalize()}s" for people in self.peoples}
        ui.tabs(body.cut_top(50), self.people, peoples, partial(setattr, self, "people"))
        sizes = range(1, MOST_FIGURES + 1)
        ui.chooser(body.cut_top(50), "Figures", self.size, sizes, partial(setattr, self, "size"))
        cancel, done = foot.columns(1, 1)
        ui.button(cancel, "Cancel", self.back, "Esc")
        roll = partial(self.answer, partial(self.roll, self.people, self.size))
        ui.button(done, "Roll them", roll, "Enter", primary=True)

"""The on-screen keyboard."""

from collections.abc import Callable
from functools import partial

from game.ui.toolkit.app import App
from game.ui.toolkit.editing import Editor
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui

_ROWS = ("1234567890-", "qwertyuiopå", "asdfghjkløæ", "zxcvbnmþð'.")
_SHIFTED_TOP = '!?"/\\:()+=_'


class Keyboard(Screen):
    """Keys on the screen, for a finger or a mouse."""

    dialog = True

    def __init__(
        self, app: App, title: str, value: str, on_change: Callable[[str], object], limit: int
    ) -> None:
        super().__init__(app)
        self.title, self.value, self.on_change, self.limit = title, value, on_change, limit
        self.capitals = not value
        self.controls.keeps_cursor = True

    def change(self, value: str) -> None:
        self.value, self.capitals = value, False
        self.on_change(value)

    def shift(self) -> None:
        self.capitals = not self.capitals

    def draw(self, ui: Ui) -> None:
        body, foot = ui.dialog(self.title, 940, 590)
        self.controls.focus = self.controls.focus or (self.title, 0)
        line = body.cut_top(52, 14)
        ui.field(line, self.title, self.value, self.change, self.limit, " ", keyboard=False)
        editor = Editor(self.controls, self.value, self.change, self.limit)
        *rows, last = body.rows(1, 1, 1, 1, 1, gap=8)
        for letters, row in zip(_ROWS, rows, strict=True):
            if self.capitals and self.value and letters is _ROWS[0]:
                letters = _SHIFTED_TOP
            letters = letters.upper() if self.capitals else letters
            for letter, key in zip(letters, row.columns(*[1] * len(letters), gap=8), strict=True):
                ui.button(key, letter, partial(editor.insert, letter))
        shift, space, backspace = last.columns(1, 3, 1, gap=8)
        ui.button(shift, "Shift", self.shift, lit=self.capitals)
        ui.button(space, "Space", partial(editor.insert, " "))
        ui.button(backspace, "Rub out", editor.backspace)
        ui.button(foot.cut_left(180), "Clear", partial(editor.replace, 0, len(self.value)))
        ui.button(foot.cut_right(240), "Done", self.back, key="Enter", primary=True)

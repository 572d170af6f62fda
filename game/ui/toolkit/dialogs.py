"""Small questions and messages, shown over a screen."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from game.scene.drawing import text
from game.scene.drawing.boxes import Box
from game.ui.toolkit.app import App
from game.ui.toolkit.controls import Action
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui

_TRIM = 216  # the height of a dialog's frame, title and foot
_WIDTH = 720
_ROW = 52


class Dialog(Screen):
    dialog = True

    def __init__(self, app: App, title: str) -> None:
        super().__init__(app)
        self.title = title

    def answer(self, action: Action) -> None:
        """Close first, so that the action finds the screen below on top."""
        self.app.pop()
        action()


class Message(Dialog):
    """Something to read. A long one scrolls."""

    def __init__(self, app: App, title: str, words: str) -> None:
        super().__init__(app, title)
        self.words = words

    def draw(self, ui: Ui) -> None:
        needed = text.height(self.words, ui.px(_WIDTH - 110), ui.style(22)) / ui.scale
        body, foot = ui.dialog(self.title, _WIDTH, _TRIM + needed + 14)
        with ui.scroll(body, "words") as sheet:
            ui.prose(sheet, self.words, 22, align="centre" if needed < 90 else "left", gap=0)
        self.buttons(ui, foot)

    def buttons(self, ui: Ui, foot: Box) -> None:
        ui.button(foot.centred(260, 99), "So be it", self.back, key="Enter", primary=True)


class Confirm(Message):
    """A last chance to think again."""

    def __init__(self, app: App, title: str, words: str, yes: str, action: Action) -> None:
        super().__init__(app, title, words)
        self.yes, self.action = yes, action

    def buttons(self, ui: Ui, foot: Box) -> None:
        no, yes = foot.columns(2, 3)
        ui.button(no, "Think again", self.back, key="Esc")
        ui.button(yes, self.yes, partial(self.answer, self.action), key="Enter", primary=True)


class Menu(Dialog):
    """A list of things to do, or values to choose."""

    def __init__(
        self,
        app: App,
        title: str,
        entries: Mapping[str, Action] | Iterable[tuple[str, Action]],
        chosen: str = "",
    ) -> None:
        super().__init__(app, title)
        self.entries = list(entries.items() if isinstance(entries, Mapping) else entries)
        self.chosen = chosen
        self._opened = False

    def draw(self, ui: Ui) -> None:
        body, foot = ui.dialog(self.title, 640, _TRIM + _ROW * min(len(self.entries), 12))
        captions = [caption for caption, _ in self.entries]
        if not self._opened and self.chosen in captions:
            ui.scroll_to("entries", ui.px(_ROW) * captions.index(self.chosen) - body.height / 2)
            ui.focus(self.chosen)
        self._opened = True
        for (caption, action), row in ui.rows(body, "entries", self.entries, _ROW - 4):
            ui.item(row, caption, partial(self.answer, action), caption == self.chosen)
        ui.button(foot.centred(240, 99), "Back", self.back, key="Esc")


class Ask(Dialog):
    """One line of text, such as a name. Typing replaces the old one, unless it is to `amend`."""

    def __init__(
        self,
        app: App,
        title: str,
        value: str,
        on_done: Callable[[str], object],
        limit: int = 40,
        amend: bool = False,
    ) -> None:
        super().__init__(app, title)
        self.value, self.on_done, self.limit = value, on_done, limit
        self.controls.focus = (title, 0)
        self.controls.cursor.anchor = None if amend else 0

    def change(self, value: str) -> None:
        self.value = value

    def draw(self, ui: Ui) -> None:
        body, foot = ui.dialog(self.title, _WIDTH, _TRIM + 64)
        ui.field(body.cut_top(52), self.title, self.value, self.change, self.limit, hint=" ")
        cancel, done = foot.columns(1, 1)
        ui.button(cancel, "Cancel", self.back, key="Esc")
        answer = partial(self.answer, partial(self.on_done, self.value.strip()))
        empty = "" if self.value.strip() else "Type something first."
        ui.button(done, "Done", answer, key="Enter", primary=True, disabled=empty)

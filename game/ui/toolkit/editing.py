"""Typing into a field, from real keys or from keys on the screen."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from game.scene.drawing import palette, text
from game.ui.toolkit import keys
from game.ui.toolkit.controls import Controls
from game.ui.toolkit.screen import Screen

if TYPE_CHECKING:
    from game.ui.toolkit.app import App
    from game.ui.toolkit.widgets import Ui

_ROWS = ("1234567890-", "qwertyuiopå", "asdfghjkløæ", "zxcvbnmþð'.")
_SHIFTED_TOP = '!?"/\\:()+=_'


class Editor:
    """The text in a field, for one frame."""

    def __init__(
        self, controls: Controls, value: str, on_change: Callable[[str], object], limit: int
    ) -> None:
        self.controls, self.value, self.on_change, self.limit = controls, value, on_change, limit

    @property
    def caret(self) -> int:
        caret = self.controls.caret
        return len(self.value) if caret is None else min(caret, len(self.value))

    def replace(self, start: int, end: int, typed: str = "") -> None:
        before, after = self.value[: max(start, 0)], self.value[end:]
        typed = "".join(filter(str.isprintable, typed))
        before += typed[: max(0, self.limit - len(before) - len(after))]
        self.controls.caret = len(before) if after else None
        if before + after != self.value:
            self.on_change(before + after)

    def insert(self, typed: str) -> None:
        self.replace(self.caret, self.caret, typed)

    def rub_out(self) -> None:
        self.replace(self.caret - 1, self.caret)

    def take(self, event: Event) -> bool:
        """Use an event, unless it is for the screen: Enter, Esc, Tab and the like."""
        if event.type == pygame.TEXTINPUT:
            self.insert(event.text)
            return True
        key, caret = keys.name_of(event).removeprefix("Shift+"), self.caret
        moves = {"Left": max(0, caret - 1), "Right": caret + 1, "Home": 0, "End": None}
        if key in moves:
            self.controls.caret = moves[key]
        elif key == "Backspace":
            self.rub_out()
        elif key == "Del":
            self.replace(caret, caret + 1)
        elif key in ("Ctrl+Backspace", "Ctrl+U"):
            self.replace(0, caret)
        elif key == "Ctrl+V":
            with suppress(pygame.error):
                self.insert(pygame.scrap.get_text())
        else:
            return len(key) <= 1 or key == "Space"  # its letter follows as text: no shortcut
        return True

    def draw(self, surface: Surface, box: Rect, style: text.Style) -> None:
        """The part of the text round the caret, and the caret."""
        start, end = 0, len(self.value)
        while start < self.caret and text.width(self.value[start : self.caret], style) > box.width:
            start += 1
        while end > self.caret and text.width(self.value[start:end], style) > box.width:
            end -= 1
        line = text.draw(surface, self.value[start:end], box.midleft, style, "midleft")
        x = line.x + text.width(self.value[start : self.caret], style)
        pygame.draw.rect(surface, palette.GOLD, (x, line.y, max(1, style.size // 10), line.height))


class Keyboard(Screen):
    """Keys on the screen, for a finger or a mouse."""

    dialog = True

    def __init__(
        self, app: "App", title: str, value: str, on_change: Callable[[str], object], limit: int
    ) -> None:
        super().__init__(app)
        self.title, self.value, self.on_change, self.limit = title, value, on_change, limit
        self.capitals = not value

    def change(self, value: str) -> None:
        self.value, self.capitals = value, False
        self.on_change(value)

    def shift(self) -> None:
        self.capitals = not self.capitals

    def draw(self, ui: "Ui") -> None:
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
        shift, space, rub_out = last.columns(1, 3, 1, gap=8)
        ui.button(shift, "Shift", self.shift, lit=self.capitals)
        ui.button(space, "Space", partial(editor.insert, " "))
        ui.button(rub_out, "Rub out", editor.rub_out)
        ui.button(foot.cut_left(180), "Clear", partial(editor.replace, 0, len(self.value)))
        ui.button(foot.cut_right(240), "Done", self.back, key="Enter", primary=True)

"""Typing into a field."""

from collections.abc import Callable
from contextlib import suppress

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from game.scene.drawing import palette, text
from game.ui.toolkit import keys
from game.ui.toolkit.controls import Controls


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

    def backspace(self) -> None:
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
            self.backspace()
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

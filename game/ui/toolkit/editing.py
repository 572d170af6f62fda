"""Typing and selecting in a field."""

import re
from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from game.scene.drawing import palette, text
from game.ui.toolkit import keys
from game.ui.toolkit.controls import Controls

_SELECTED = (58, 92, 140)
_RUNS = re.compile(r"\w+|\s+|[^\w\s]+")  # what a double click selects
_WORDS = re.compile(r"\w+")
_OTHER_NAMES = {"Shift+Del": "Ctrl+X", "Ctrl+Ins": "Ctrl+C", "Shift+Ins": "Ctrl+V"}


class Editor:
    """The text in a field, for one frame."""

    def __init__(
        self, controls: Controls, value: str, on_change: Callable[[str], object], limit: int
    ) -> None:
        self.controls, self.value, self.on_change, self.limit = controls, value, on_change, limit

    @property
    def caret(self) -> int:
        caret = self.controls.cursor.caret
        return len(self.value) if caret is None else min(caret, len(self.value))

    @property
    def selection(self) -> tuple[int, int]:
        """Its start and end. With nothing selected both are the caret."""
        anchor = self.controls.cursor.anchor
        anchor = self.caret if anchor is None else min(anchor, len(self.value))
        return min(anchor, self.caret), max(anchor, self.caret)

    def select(self, anchor: int | None, caret: int) -> None:
        cursor = self.controls.cursor
        cursor.anchor, cursor.caret = anchor, caret if caret < len(self.value) else None

    def move(self, to: int, extend: bool = False) -> None:
        anchor = self.controls.cursor.anchor
        self.select((self.caret if anchor is None else anchor) if extend else None, to)

    def replace(self, start: int, end: int, typed: str = "") -> None:
        before, after = self.value[:start], self.value[end:]
        typed = "".join(filter(str.isprintable, typed))
        before += typed[: max(0, self.limit - len(before) - len(after))]
        cursor = self.controls.cursor
        cursor.anchor, cursor.caret = None, len(before) if after else None
        if before + after != self.value:
            self.on_change(before + after)

    def insert(self, typed: str) -> None:
        self.replace(*self.selection, typed)

    def backspace(self) -> None:
        self._delete_to(max(0, self.caret - 1))

    def _delete_to(self, place: int) -> None:
        """Delete the selection, or with none all between the caret and a place."""
        start, end = self.selection
        if start == end:
            start, end = sorted((start, place))
        self.replace(start, end)

    def take(self, event: Event) -> bool:
        """Use an event, unless it is for the screen: Enter, Esc, Tab and the like."""
        if event.type == pygame.TEXTINPUT:
            self.insert(event.text)
            return True
        name = keys.name_of(event)
        key, extend = _OTHER_NAMES.get(name, name).replace("Shift+", ""), "Shift+" in name
        start, end = self.selection
        places = self._places()
        deletions = {
            "Backspace": "Left",
            "Del": "Right",
            "Ctrl+Backspace": "Home",
            "Ctrl+Del": "End",
            "Ctrl+U": "Home",
        }
        if key in ("Left", "Right") and start < end and not extend:
            self.move(start if key == "Left" else end)
        elif key in places:
            self.move(places[key], extend)
        elif key in deletions:
            self._delete_to(places[deletions[key]])
        elif key == "Ctrl+A":
            self.select(0, len(self.value))
        elif key in ("Ctrl+C", "Ctrl+X"):
            self._copy(cut=key == "Ctrl+X")
        elif key == "Ctrl+V":
            self._paste()
        else:
            return len(key) <= 1 or key == "Space"  # its letter follows as text: no shortcut
        return True

    def _places(self) -> dict[str, int]:
        """Where each key takes the caret."""
        caret, last = self.caret, len(self.value)
        words = list(_WORDS.finditer(self.value))
        return {
            "Left": max(0, caret - 1),
            "Right": min(caret + 1, last),
            "Ctrl+Left": max((it.start() for it in words if it.start() < caret), default=0),
            "Ctrl+Right": min((it.end() for it in words if it.end() > caret), default=last),
            "Home": 0,
            "End": last,
            "Ctrl+Home": 0,
            "Ctrl+End": last,
        }

    def _copy(self, cut: bool) -> None:
        start, end = self.selection
        if start < end:
            with suppress(pygame.error):  # with no clipboard, nothing is cut
                pygame.scrap.put_text(self.value[start:end])
                if cut:
                    self.replace(start, end)

    def _paste(self) -> None:
        with suppress(pygame.error):
            # A spreadsheet's cells come with tabs between them, and a line end.
            if pasted := re.sub(r"[\t\r\n\xa0]+", " ", pygame.scrap.get_text().strip("\r\n")):
                self.insert(pasted)

    def point_at(self, x: int, clicks: int, style: text.Style) -> None:
        """The mouse is `x` pixels along the line. One click puts the caret, two select a word, and
        three everything. With none the selection is extended."""
        first = min(self.controls.cursor.first_shown, len(self.value))

        def edge(place: int) -> int:
            return text.width(self.value[first:place], style)

        # A drag past the left end goes on into the letters that are out of sight.
        letter = (
            first - 1 if x < 0 else bisect_left(range(len(self.value) + 1), x, first, key=edge) - 1
        )
        letter = max(0, min(letter, len(self.value) - 1))
        if clicks >= 3:
            self.select(0, len(self.value))
        elif clicks == 2 and self.value:
            self.select(*next(it for it in _RUNS.finditer(self.value) if it.end() > letter).span())
        else:
            past_middle = 2 * x >= edge(letter) + edge(letter + 1)
            self.move(letter + past_middle, extend=not clicks)

    def draw(self, surface: Surface, box: Rect, style: text.Style) -> None:
        """The part of the text round the caret, the selection, and the caret."""
        start, end = self._in_sight(box.width, style)

        def x_of(place: int) -> int:
            return box.x + text.width(self.value[start : max(start, min(place, end))], style)

        height = text.line_height(style)
        top = box.centery - height // 2
        left, right = map(x_of, self.selection)
        if left < right:
            pygame.draw.rect(surface, _SELECTED, (left, top, right - left, height))
        text.draw(surface, self.value[start:end], box.midleft, style, "midleft")
        caret = x_of(self.caret), top, max(1, style.size // 10), height
        pygame.draw.rect(surface, palette.GOLD, caret)

    def _in_sight(self, width: int, style: text.Style) -> tuple[int, int]:
        """The text scrolls only when it must, so that it stays still under the mouse."""

        def fits(start: int, end: int) -> bool:
            return text.width(self.value[start:end], style) <= width

        cursor, caret, last = self.controls.cursor, self.caret, len(self.value)
        start = min(cursor.first_shown, caret)
        while start < caret and not fits(start, caret):
            start += 1
        while start and fits(start - 1, last):
            start -= 1
        cursor.first_shown = start
        too_far = bisect_left(range(last + 1), True, caret, key=lambda end: not fits(start, end))
        return start, max(caret, too_far - 1)

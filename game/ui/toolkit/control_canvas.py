"""A canvas that also holds a screen's controls: their focus, and the views that scroll."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import pygame
from pygame import Rect, Surface

from game.art.studio import Studio
from game.scene.drawing import palette, text
from game.scene.drawing.boxes import Box
from game.scene.drawing.canvas import Canvas
from game.ui.toolkit.controls import Control, Controls, Cursor, Scroller, Spot

T = TypeVar("T")

_ENDLESS = 1 << 28
_BAR = 12


class ControlCanvas(Canvas):
    """One screen's view of one frame. Lengths are design units; boxes are in pixels."""

    def __init__(
        self,
        surface: Surface,
        scale: float,
        studio: Studio,
        controls: Controls,
        pointer: Spot | None,
    ) -> None:
        super().__init__(surface, scale, studio)
        self.controls, self.pointer = controls, pointer
        self._scroller: Scroller | None = None

    def _in_view(self, box: Rect) -> Rect:
        return box.clamp(self._scroller.view) if self._scroller else box

    def declare(self, control: Control) -> bool:
        """Add a control to the screen, and say whether the pointer or the focus is on it."""
        control.rect, control.scroller = Rect(control.rect), self._scroller
        self.controls.declare(control)
        pointed = self.pointer is not None and control.visible.collidepoint(self.pointer)
        return pointed or control.name == self.controls.focus

    def ring(self, control: Control) -> None:
        """Mark a control if it has the keyboard's focus."""
        if control.name == self.controls.focus:
            colour = palette.BLOOD if self.on_paper(control.rect) else palette.CREAM
            ring = control.rect.inflate(self.px(2) * 2, self.px(2) * 2)
            pygame.draw.rect(self.surface, colour, ring, self.px(3), self.px(8))

    def focus(self, label: str) -> None:
        """Give the keyboard to the control with this label."""
        self.controls.focus, self.controls.cursor = (label, 0), Cursor()

    def scroll_to(self, name: str, pixels: float) -> None:
        """Scroll a view, which is then kept within its ends when next drawn."""
        self.controls.scrollers.setdefault(name, Scroller(Rect())).offset = pixels

    @contextmanager
    def scroll(self, box: Rect, name: str, height: int | None = None) -> Iterator[Box]:
        """A view onto a box `height` pixels tall, or as tall as what is cut from its top."""
        scroller = self.controls.scrollers.setdefault(name, Scroller(Rect(box)))
        scroller.view = Rect(box)
        if height is not None:
            scroller.height = height
            scroller.move(0)
        self.controls.in_view.append(scroller)
        inner = self.box(box.x, box.y - round(scroller.offset), box.width, height or _ENDLESS)
        bar = inner.cut_right(_BAR, 8).clip(box) if scroller.limit else None
        top, declared = inner.top, len(self.controls.declared)
        clip, outer, self._scroller = self.surface.get_clip(), self._scroller, scroller
        self.surface.set_clip(box.inflate(self.px(12), 0).clip(clip))
        try:
            with text.scrolling():
                yield inner
        finally:
            self.surface.set_clip(clip)
            if height is None:
                scroller.height = inner.top - top
                scroller.move(0)
            if bar and len(self.controls.declared) == declared:
                self.declare(reading := Control(name, box))  # so that the keys can reach it
                self.ring(reading)
            self._scroller = outer
        if bar and scroller.limit:
            self._scroll_bar(bar, scroller)

    def _scroll_bar(self, bar: Rect, scroller: Scroller) -> None:
        length = max(self.px(40), bar.height * bar.height // scroller.height)
        travel = max(1, bar.height - length)
        thumb = Rect(bar.x, bar.y + travel * scroller.offset / scroller.limit, bar.width, length)

        def slide(spot: Spot) -> None:
            scroller.move(
                (spot[1] - bar.y - length / 2) / travel * scroller.limit - scroller.offset
            )

        self.declare(Control("", bar.inflate(self.px(14), 0), slide=slide))
        track = (205, 186, 144) if self.on_paper(bar) else palette.BACKDROP
        pygame.draw.rect(self.surface, track, bar, border_radius=bar.width // 2)
        pygame.draw.rect(self.surface, (141, 109, 60), thumb, border_radius=bar.width // 2)

    def rows(
        self, box: Rect, name: str, items: Sequence[T], height: float = 48, gap: float = 4
    ) -> Iterator[tuple[T, Box]]:
        """A scrolling list: each item in view, with its row."""
        step, tall = self.px(height + gap), self.px(height)
        with self.scroll(box, name, max(0, (len(items) - 1) * step + tall)) as inner:
            # One more at each end, for the keyboard to step onto.
            first = max(0, (box.top - inner.top) // step - 1)
            for index in range(first, min(len(items), first + box.height // step + 4)):
                yield items[index], self.box(inner.x, inner.y + index * step, inner.width, tall)

"""The bar along the foot of the viewer: rounds, wounds, deaths, spectacles and bookmarks."""

from collections.abc import Callable, Sequence
from math import cos, sin, tau

import pygame
from pygame import Rect, Surface

from game.analysis.chronicle import Chronicle, Milestone
from game.art.sprite import opaque
from game.export.charts import death_mark
from game.files.saves import Bookmark
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.scene.drawing.memo import Memo
from game.ui.toolkit.controls import Control, Spot
from game.ui.toolkit.widgets import Ui

HEIGHT = 78
_SNAP = 7  # units within which a press goes to a mark
_LANES = 17, 35  # by side
_LAYERS = ("wound", "spectacle", "death")
_STAR = [(sin(i * tau / 10), -cos(i * tau / 10), 5.5 if i % 2 else 12) for i in range(10)]


class Timeline:
    """The marks are painted once, so a frame costs the same however long the battle."""

    def __init__(self, chronicle: Chronicle, seek: Callable[[int], object]) -> None:
        self.chronicle, self.seek = chronicle, seek
        self.track = Rect(0, 0, 1, 1)
        self._painted: Memo[Surface] = Memo()
        self._great = [mark.moment for mark in chronicle.milestones if mark.kind != "wound"]

    def x(self, moment: int) -> float:
        return self.track.x + self.track.width * moment / max(1, self.chronicle.end)

    def moment_at(self, x: float, bookmarks: Sequence[Bookmark], snap: int) -> int:
        end = self.chronicle.end
        plain = min(max(round((x - self.track.x) / self.track.width * end), 0), end)
        marks = (*(mark.moment for mark in bookmarks), *self._great)
        nearest = min(marks, key=lambda moment: abs(moment - plain), default=plain)
        return nearest if abs(self.x(nearest) - x) <= snap else plain

    def draw(self, ui: Ui, box: Box, now: int, bookmarks: Sequence[Bookmark]) -> None:
        self.track = ui.box(box).inset(34, 0)
        key = tuple(box), ui.scale, tuple(bookmarks)
        ui.surface.blit(self._painted.get(key, lambda: self._paint(ui, box, bookmarks)), box)

        def slide(spot: Spot) -> None:
            self.seek(self.moment_at(spot[0], bookmarks, ui.px(_SNAP)))

        ui.declare(Control("", box, slide=slide))
        x, top = round(self.x(now)), box.y + ui.px(4)
        ui.surface.fill(palette.CREAM, (x - ui.px(1.5), top, ui.px(3), ui.px(46)))
        knob = Rect(0, 0, ui.px(16), ui.px(22)).move_to(midtop=(x, top + ui.px(40)))
        ui.plate(knob, furniture.GOLD)
        if ui.pointer and box.collidepoint(ui.pointer):
            self._tip(ui, box, self.moment_at(ui.pointer[0], bookmarks, ui.px(_SNAP)), bookmarks)

    def _tip(self, ui: Ui, box: Box, moment: int, bookmarks: Sequence[Bookmark]) -> None:
        note = next((mark.note for mark in bookmarks if mark.moment == moment), "")
        words, style = note or self.chronicle.told_at(moment), ui.style(20, palette.CREAM, "bold")
        width = min(text.width(words, style) + ui.px(24), box.width)
        tip = Rect(0, 0, width, ui.px(36)).move_to(midbottom=(self.x(moment), box.y))
        tip.clamp_ip(ui.window)
        text.cover(ui.surface, tip)
        ui.plate(tip, furniture.TAG._replace(rim=palette.BRASS))
        text.fit(ui.surface, words, tip.inflate(-ui.px(16), 0), style, "centre")

    def _paint(self, ui: Ui, box: Box, bookmarks: Sequence[Bookmark]) -> Surface:
        surface, scale = opaque(box.size), ui.scale
        furniture.backdrop(surface, scale)
        well = Rect(
            self.track.x - ui.px(24), 0, self.track.width + ui.px(48), box.height - ui.px(8)
        )
        furniture.plate(surface, well, furniture.WELL._replace(rim=(125, 100, 62)), scale)
        self._paint_rounds(ui, surface, well)
        for side, y in enumerate(_LANES):
            furniture.badge(surface, (well.x + ui.px(12), ui.px(y)), side, "", 0.5 * scale)
        for mark in sorted(self.chronicle.milestones, key=lambda it: _LAYERS.index(it.kind)):
            _paint_mark(surface, mark, self.x(mark.moment), scale)
        for bookmark in bookmarks:
            ribbon = ((-7, 1), (7, 1), (7, 26), (0, 19), (-7, 26))
            points = [(self.x(bookmark.moment) + x * scale, y * scale) for x, y in ribbon]
            furniture.polygon(surface, points, palette.GOOD)
        return surface

    def _paint_rounds(self, ui: Ui, surface: Surface, well: Rect) -> None:
        style, clear_from = ui.style(18, palette.DIM, "bold"), 0.0
        for span in self.chronicle.rounds:
            left, right = round(self.x(span.first)), round(self.x(span.end))
            if span.number % 2:
                surface.fill((44, 33, 23), (left, ui.px(3), right - left, well.height - ui.px(6)))
            words = f"Round {span.number}"
            if text.width(words, style) + ui.px(14) > right - left:
                words = str(span.number)
            if left >= clear_from and left + text.width(words, style) + ui.px(8) < well.right:
                at = left + ui.px(6), well.bottom - ui.px(3)
                clear_from = text.draw(surface, words, at, style, "bottomleft").right + ui.px(8)


def _paint_mark(surface: Surface, mark: Milestone, x: float, scale: float) -> None:
    """The first side's marks lie above the second's."""
    y = _LANES[mark.side != 0] * scale
    if mark.kind == "death":
        death_mark(surface, (x, y), mark.side, scale * 0.9)
    elif mark.kind == "wound":
        dash = Rect(0, 0, max(2, 4 * scale), 15 * scale).move_to(center=(x, y))
        pygame.draw.rect(surface, palette.SIDE_ON_OAK[mark.side], dash, border_radius=2)
    else:
        star = [(x + across * far * scale, y + down * far * scale) for across, down, far in _STAR]
        furniture.polygon(surface, star, palette.GOLD)

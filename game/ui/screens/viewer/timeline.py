"""The bar along the foot of the viewer: the chance of winning, over the rounds and their marks."""

from collections.abc import Callable, Sequence
from math import cos, sin, tau

import pygame
from pygame import Rect, Surface

from game.analysis.chances import TurningPoint
from game.analysis.chronicle import Chronicle, Milestone
from game.art.sprite import opaque
from game.export import accounts
from game.export.charts import death_mark, draw_edge, paint_chances, turning_mark
from game.files.saves import Bookmark
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.scene.drawing.memo import Memo
from game.scene.panels.chance_bar import both_chances
from game.ui.toolkit.controls import Control, Spot
from game.ui.toolkit.widgets import Ui

_CURVE = 36  # the height of the chance of winning, above the marks
HEIGHT = 70 + _CURVE
_TURNING_MARK = 0.6  # of its size on a chart
_SNAP = 7  # units within which a press goes to a mark
_LANES = _CURVE + 14, _CURVE + 30  # by side
_LAYERS = ("wound", "spectacle", "death")
_STAR = [(sin(i * tau / 10), -cos(i * tau / 10), 5.5 if i % 2 else 12) for i in range(10)]


class Timeline:
    """The marks are painted once, so a frame costs the same however long the battle."""

    def __init__(self, chronicle: Chronicle, seek: Callable[[int], object]) -> None:
        self.chronicle, self.seek = chronicle, seek
        self.track = Rect(0, 0, 1, 1)
        self._painted: Memo[Surface] = Memo()
        self._great = [mark.moment for mark in chronicle.milestones if mark.kind != "wound"]
        self.chances: Sequence[float] = ()  # until they have been worked out
        self.turning_points: Sequence[TurningPoint] = ()

    def show_chances(self, chances: list[float]) -> None:
        self.chances = self.chronicle.chances = chances
        self.turning_points = self.chronicle.turning_points

    def _turning_point_at(self, spot: Spot, box: Box) -> TurningPoint | None:
        """The one whose sign is under the pointer."""
        nearest = min(
            self.turning_points, key=lambda it: abs(self.x(it.moment) - spot[0]), default=None
        )
        if nearest and box.y <= spot[1] < box.y + _CURVE * box.unit:
            return nearest if abs(self.x(nearest.moment) - spot[0]) <= 16 * box.unit else None
        return None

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
        self.track.width -= ui.px(50)  # for the chances as numbers
        key = tuple(box), ui.scale, tuple(bookmarks), bool(self.chances)
        ui.surface.blit(self._painted.get(key, lambda: self._paint(ui, box, bookmarks)), box)

        def moment_under(spot: Spot) -> int:
            point = self._turning_point_at(spot, box)
            return point.moment if point else self.moment_at(spot[0], bookmarks, ui.px(_SNAP))

        ui.declare(Control("", box, slide=lambda spot: self.seek(moment_under(spot))))
        if self.chances:
            self._draw_numbers(ui, box, self.chances[now])
        x, top = round(self.x(now)), box.y + ui.px(4)
        ui.surface.fill(palette.CREAM, (x - ui.px(1.5), top, ui.px(3), ui.px(_CURVE + 42)))
        knob = Rect(0, 0, ui.px(16), ui.px(22)).move_to(midtop=(x, top + ui.px(_CURVE + 38)))
        ui.plate(knob, furniture.GOLD)
        if ui.pointer and box.collidepoint(ui.pointer):
            self._tip(ui, box, moment_under(ui.pointer), bookmarks)

    def _draw_numbers(self, ui: Ui, box: Box, chance: float) -> None:
        column = ui.box(box).cut_right(70).inset(10, 0)
        column.cut_top(_CURVE + 2, 0)
        for side, words in enumerate(both_chances(chance)):
            ui.label(column.cut_top(24, 0), words, 20, palette.SIDE_ON_OAK[side], "bold", "centre")

    def _tip(self, ui: Ui, box: Box, moment: int, bookmarks: Sequence[Bookmark]) -> None:
        note = next((mark.note for mark in bookmarks if mark.moment == moment), "")
        words, style = note or self.chronicle.told_at(moment), ui.style(20, palette.CREAM, "bold")
        if point := next((it for it in self.turning_points if it.moment == moment), None):
            words += f" ({accounts.swing(self.chronicle, point)})"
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
            self.track.x - ui.px(24), 0, self.track.width + ui.px(48 + 50), box.height - ui.px(4)
        )
        furniture.plate(surface, well, furniture.WELL._replace(rim=(125, 100, 62)), scale)
        self._paint_rounds(ui, surface, well)
        if self.chances:
            self._paint_chances(ui, surface)
        for side, y in enumerate(_LANES):
            furniture.badge(surface, (well.x + ui.px(12), ui.px(y)), side, "", 0.5 * scale)
        for mark in sorted(self.chronicle.milestones, key=lambda it: _LAYERS.index(it.kind)):
            _paint_mark(surface, mark, self.x(mark.moment), scale)
        for bookmark in bookmarks:
            ribbon = ((-7, 1), (7, 1), (7, 26), (0, 19), (-7, 26))
            points = [
                (self.x(bookmark.moment) + x * scale, (_CURVE + y) * scale) for x, y in ribbon
            ]
            furniture.polygon(surface, points, palette.GOOD)
        return surface

    def _paint_chances(self, ui: Ui, surface: Surface) -> None:
        plot = Rect(self.track.x, ui.px(5), self.track.width, ui.px(_CURVE - 4))
        grounds = [palette.mix(palette.SOOT, colour, 0.7) for colour in palette.SIDE]
        moments = range(self.chronicle.end + 1)
        heights = paint_chances(surface, plot, self.chances, moments, self.x, grounds)
        surface.fill(palette.SOOT, (plot.x, plot.centery, plot.width, ui.px(1)))
        draw_edge(surface, plot, heights, palette.CREAM, ui.px(2))
        for point in self.turning_points:
            turning_mark(
                surface, (self.x(point.moment), plot.centery), "", _TURNING_MARK * ui.scale
            )
        legend = Rect(plot.right + ui.px(4), plot.y, ui.px(66), plot.height)
        text.fit(surface, "To win", legend, ui.style(18, palette.DIM, "bold"), "centre")

    def _paint_rounds(self, ui: Ui, surface: Surface, well: Rect) -> None:
        style, clear_from = ui.style(18, palette.DIM, "bold"), 0.0
        for span in self.chronicle.rounds:
            left, right = round(self.x(span.first)), round(self.x(span.end))
            if span.number % 2:
                surface.fill((44, 33, 23), (left, ui.px(3), right - left, well.height - ui.px(6)))
            words = f"Round {span.number}"
            if text.width(words, style) + ui.px(14) > right - left:
                words = str(span.number)
            if left >= clear_from and left + text.width(words, style) + ui.px(
                8
            ) < self.track.right + ui.px(16):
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

"""Each side's strength over time, drawn on parchment."""

from bisect import bisect_left
from itertools import pairwise

import pygame
from pygame import Rect, Surface

from game.analysis.chronicle import Chronicle
from game.analysis.deeds import strength_over_time
from game.scene.drawing import furniture, palette, text

_GRID = (205, 186, 144)


class StrengthChart:
    """Rounds are equally wide, however much happened in them."""

    def __init__(self, chronicle: Chronicle) -> None:
        self.chronicle = chronicle
        self.points = strength_over_time(chronicle)
        most = max(1, *(max(point[1:]) for point in self.points))
        self.step = next(s for s in (1, 2, 5, 10, 20, 50, 100, 500, most) if most / s <= 7)
        self.top = (most // self.step + 1) * self.step

    def draw(self, surface: Surface, rect: Rect, scale: float) -> None:
        self.surface, self.rect, self.scale = surface, rect, scale
        left, right, above, below = (round(n * scale) for n in (52, 34, 52, 58))
        size = rect.width - left - right, rect.height - above - below
        self.plot = Rect((rect.x + left, rect.y + above), size)
        self.style = text.Style(round(19 * scale), palette.FADED_INK)
        self._axes()
        for side in (1, 0):
            self._line(side)
        self._legend()

    def x(self, moment: int) -> float:
        rounds = self.chronicle.rounds
        if (place := bisect_left(rounds, moment, key=lambda span: span.first) - 1) < 0:
            return self.plot.x
        span = rounds[place]
        done = place + (moment - span.first) / (span.end - span.first)
        return self.plot.x + self.plot.width * done / len(rounds)

    def y(self, strength: int) -> float:
        return self.plot.bottom - self.plot.height * strength / self.top

    def _axes(self) -> None:
        plot, gap = self.plot, round(8 * self.scale)
        for strength in range(0, self.top + 1, self.step):
            y = round(self.y(strength))
            self.surface.fill(_GRID, (plot.x, y, plot.width, max(1, round(self.scale))))
            text.draw(self.surface, str(strength), (plot.x - gap, y), self.style, "midright")
        rounds = self.chronicle.rounds
        every = 1 + int(len(rounds) * 46 * self.scale / max(1, plot.width))
        for number, span in enumerate(rounds):
            if number % every == 0:
                x = plot.x + plot.width * number / len(rounds)
                self.surface.fill(_GRID, (x, plot.y, max(1, round(self.scale)), plot.height + gap))
                at = round(x + plot.width / len(rounds) / 2), plot.bottom + gap // 2
                text.draw(self.surface, str(span.number), at, self.style, "midtop")
        text.draw(self.surface, "Round", (plot.centerx, self.rect.bottom), self.style, "midbottom")

    def _line(self, side: int) -> None:
        colour, width = palette.SIDE_ON_PAPER[side], max(2, round(4 * self.scale))
        apart = width * (side - 0.5)  # so that neither line hides the other
        spots = [(self.x(point[0]), self.y(point[1 + side]) + apart) for point in self.points]
        for (x, y), (next_x, next_y) in pairwise(spots):
            for piece in (Rect(x, y, next_x - x + 1, 0), Rect(next_x, y, 0, next_y - y)):
                piece.normalize()
                self.surface.fill(colour, piece.inflate(width, width))
        for mark in self.chronicle.milestones:
            if mark.kind == "death" and mark.side == side:
                strength = [point for point in self.points if point[0] <= mark.moment][-1][1 + side]
                death_mark(self.surface, (self.x(mark.moment), self.y(strength)), side, self.scale)
        ends = self.points[-1][1:]
        ahead = 1 if (ends[side], side) < (ends[1 - side], 1 - side) else -1
        crowding = max(0.0, 36 * self.scale - abs(self.y(ends[0]) - self.y(ends[1]))) / 2
        at = self.plot.right + 16 * self.scale, spots[-1][1] + ahead * crowding
        furniture.badge(self.surface, at, side, str(ends[side]), self.scale)

    def _legend(self) -> None:
        tall, third = round(36 * self.scale), self.plot.width // 3
        for place, words in enumerate([*(s.name for s in self.chronicle.setup.sides), "One falls"]):
            box = Rect(self.plot.x + place * third, self.rect.y, third, tall)
            sign, style = (box.x + tall / 2, box.centery), self.style
            if place < 2:
                furniture.badge(self.surface, sign, place, "", self.scale * 0.8)
                style = text.Style(round(22 * self.scale), palette.SIDE_ON_PAPER[place], "bold")
            else:
                death_mark(self.surface, sign, None, self.scale)
            text.fit(self.surface, words, Rect(box.x + tall, box.y, third - tall, tall), style)


def death_mark(surface: Surface, at: tuple[float, float], side: int | None, scale: float) -> None:
    """The sign of a death, on the side's badge."""
    (x, y), arm = at, 5.5 * scale
    if side is None:
        pygame.draw.aacircle(surface, palette.CREAM, at, max(2, 13 * scale))
        pygame.draw.aacircle(surface, palette.INK, at, max(1, 11 * scale))
    else:
        furniture.badge(surface, at, side, "", 0.82 * scale)
    for lean in (-arm, arm):
        furniture.stroke(
            surface, [(x - arm, y - lean), (x + arm, y + lean)], palette.CREAM, 3 * scale
        )

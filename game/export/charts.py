"""Each side's chance of winning and strength over time, drawn on parchment."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import pairwise

import pygame
from pygame import Rect, Surface

from game.analysis.chances import TurningPoint
from game.analysis.chronicle import Chronicle
from game.analysis.deeds import strength_over_time
from game.scene.drawing import furniture, palette, text

Point = tuple[float, float]

_GRID = (205, 186, 144)


class _RoundChart:
    """Rounds are equally wide, however much happened in them."""

    step: int  # between the lines of the grid
    top: int
    unit = ""

    def __init__(self, chronicle: Chronicle) -> None:
        self.chronicle = chronicle

    def _lay_out(self, surface: Surface, rect: Rect, scale: float) -> None:
        self.surface, self.rect, self.scale = surface, rect, scale
        left, right, above, below = (round(n * scale) for n in (60, 34, 52, 58))
        size = rect.width - left - right, rect.height - above - below
        self.plot = Rect((rect.x + left, rect.y + above), size)
        self.style = text.Style(round(19 * scale), palette.FADED_INK)

    def x(self, moment: int) -> float:
        rounds = self.chronicle.rounds
        if (place := bisect_left(rounds, moment, key=lambda span: span.first) - 1) < 0:
            return self.plot.x
        span = rounds[place]
        done = place + (moment - span.first) / (span.end - span.first)
        return self.plot.x + self.plot.width * done / len(rounds)

    def y(self, value: float) -> float:
        return self.plot.bottom - self.plot.height * value / self.top

    def _axes(self) -> None:
        plot, gap = self.plot, round(8 * self.scale)
        for value in range(0, self.top + 1, self.step):
            y = round(self.y(value))
            self.surface.fill(_GRID, (plot.x, y, plot.width, max(1, round(self.scale))))
            text.draw(
                self.surface, f"{value}{self.unit}", (plot.x - gap, y), self.style, "midright"
            )
        rounds = self.chronicle.rounds
        every = 1 + int(len(rounds) * 46 * self.scale / max(1, plot.width))
        for number, span in enumerate(rounds):
            if number % every == 0:
                x = plot.x + plot.width * number / len(rounds)
                self.surface.fill(_GRID, (x, plot.y, max(1, round(self.scale)), plot.height + gap))
                at = round(x + plot.width / len(rounds) / 2), plot.bottom + gap // 2
                text.draw(self.surface, str(span.number), at, self.style, "midtop")
        text.draw(self.surface, "Round", (plot.centerx, self.rect.bottom), self.style, "midbottom")

    def _legend(self, sign: Callable[[Point], object], meaning: str) -> None:
        tall, third = round(36 * self.scale), self.plot.width // 3
        for place, words in enumerate([*(s.name for s in self.chronicle.setup.sides), meaning]):
            box = Rect(self.plot.x + place * third, self.rect.y, third, tall)
            at, style = (box.x + tall / 2, box.centery), self.style
            if place < 2:
                furniture.badge(self.surface, at, place, "", self.scale * 0.8)
                style = text.Style(round(22 * self.scale), palette.SIDE_ON_PAPER[place], "bold")
            else:
                sign(at)
            text.fit(self.surface, words, Rect(box.x + tall, box.y, third - tall, tall), style)


class ChanceChart(_RoundChart):
    """The first side's chance of winning. Its colour lies under the line, and the other's above."""

    step, top, unit = 25, 100, "%"

    def draw(self, surface: Surface, rect: Rect, scale: float) -> None:
        self._lay_out(surface, rect, scale)
        chronicle = self.chronicle
        moments = range(chronicle.line_up, chronicle.end + 1)
        grounds = [palette.mix(palette.PARCHMENT, colour, 0.3) for colour in palette.SIDE]
        heights = paint_chances(surface, self.plot, chronicle.chances, moments, self.x, grounds)
        self._axes()
        draw_edge(surface, self.plot, heights, palette.INK, max(1, round(3 * scale)))
        places = self.places()
        for point, at in places:
            swing = at[0], self.y(50 * (point.before + point.after))
            furniture.stroke(surface, [at, swing], palette.FADED_INK, 1.5 * scale)
        for number, (_, at) in enumerate(places, 1):
            turning_mark(surface, at, str(number), scale)
        self._legend(lambda at: turning_mark(surface, at, "", 0.8 * scale), "A turning point")

    def places(self) -> list[tuple[TurningPoint, Point]]:
        """Where each turning point's sign is: clear of the line, and of the other signs."""
        places: list[tuple[TurningPoint, Point]] = []
        size = 38 * self.scale
        for point in self.chronicle.turning_points:
            above = point.before + point.after < 1
            x, y = self.x(point.moment), self.y(93 if above else 7)
            while any(abs(x - at[0]) + abs(y - at[1]) < size for _, at in places):
                y += size / 4 if above else -size / 4
            places.append((point, (x, y)))
        return places


class StrengthChart(_RoundChart):
    def __init__(self, chronicle: Chronicle) -> None:
        super().__init__(chronicle)
        self.points = strength_over_time(chronicle)
        most = max(1, *(max(point[1:]) for point in self.points))
        self.step = next(s for s in (1, 2, 5, 10, 20, 50, 100, 500, most) if most / s <= 7)
        self.top = (most // self.step + 1) * self.step

    def draw(self, surface: Surface, rect: Rect, scale: float) -> None:
        self._lay_out(surface, rect, scale)
        self._axes()
        for side in (1, 0):
            self._line(side)
        self._legend(lambda at: death_mark(surface, at, None, scale), "One falls")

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


def paint_chances(
    surface: Surface,
    plot: Rect,
    chances: Sequence[float],
    moments: range,
    x: Callable[[int], float],
    grounds: Sequence[palette.Colour],
) -> list[int]:
    """Share each column of pixels between the sides. Returns where they meet in each."""
    surface.fill(grounds[1], plot)
    heights = []
    for column in range(plot.left, plot.right):
        moment = moments[max(0, bisect_right(moments, column + 1.0, key=x) - 1)]
        heights.append(y := plot.bottom - round(plot.height * chances[moment]))
        surface.fill(grounds[0], (column, y, 1, plot.bottom - y))
    return heights


def draw_edge(
    surface: Surface, plot: Rect, heights: Sequence[int], colour: palette.Colour, width: int
) -> None:
    for column, (y, next_y) in enumerate(pairwise(heights), plot.left):
        piece = Rect(column, min(y, next_y), 0, abs(next_y - y))
        surface.fill(colour, piece.inflate(width, width))


def turning_mark(surface: Surface, at: Point, number: str, scale: float) -> None:
    """The sign of a turning point: a gold diamond."""
    for colour, size in ((palette.INK, 19), (palette.GOLD, 16)):
        far, (x, y) = size * scale, at
        furniture.polygon(surface, [(x - far, y), (x, y - far), (x + far, y), (x, y + far)], colour)
    if number:
        style = text.Style(round(19 * scale), palette.INK, "bold")
        text.draw(surface, number, (round(at[0]), round(at[1])), style, "center")


def death_mark(surface: Surface, at: Point, side: int | None, scale: float) -> None:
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

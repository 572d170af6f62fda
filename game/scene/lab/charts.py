"""The lab's bars, histogram and heat map."""

from collections.abc import Mapping

import numpy as np
import pygame
from pygame import Rect, Surface

from game.analysis.tally import CELL, interval
from game.core.board import Board, Point
from game.scene.board import framed
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.scene.drawing.cache import cached_surface
from game.scene.drawing.canvas import Canvas
from game.scene.drawing.palette import Colour

_TRACK = (205, 186, 144)
_FINE = 4  # pixels to a cell, before the heat map is stretched over the board
_EMBERS = ((0.0, 0.25, 0.6, 1.0), (120, 190, 250, 255), (10, 25, 130, 250), (20, 20, 30, 200))


def split_bar(canvas: Canvas, box: Box, share: float) -> None:
    """Two sides' shares of one bar."""
    canvas.plate(box, furniture.WELL)
    inside, radius = box.inset(4), canvas.px(4)
    pygame.draw.rect(canvas.surface, palette.SIDE[1], inside, border_radius=radius)
    left = Rect(inside.topleft, (round(inside.width * share), inside.height))
    pygame.draw.rect(canvas.surface, palette.SIDE[0], left, border_radius=radius)
    canvas.surface.fill(
        palette.CREAM, (left.right - canvas.px(1), left.y, canvas.px(2), left.height)
    )


def bar(canvas: Canvas, box: Box, share: float, colour: Colour) -> None:
    pygame.draw.rect(canvas.surface, _TRACK, box, border_radius=canvas.px(3))
    filled = Rect(box.topleft, (round(box.width * share), box.height))
    pygame.draw.rect(canvas.surface, colour, filled, border_radius=canvas.px(3))


def wins(canvas: Canvas, box: Box, won: float, games: int, colour: Colour) -> None:
    """A share of the games, with its interval beneath it and a tick at the half."""
    whisker = box.cut_bottom(10, 2)
    bar(canvas, box, won / (games or 1), colour)
    line = canvas.px(2)
    canvas.surface.fill(
        palette.SOOT, (box.centerx - line // 2, box.y - line, line, box.height + 2 * line)
    )
    low, high = (round(box.x + end * (box.width - line)) for end in interval(won, games))
    canvas.surface.fill(palette.INK, (low, whisker.centery - line // 2, high - low, line))
    for x in (low, high):
        canvas.surface.fill(palette.INK, (x, whisker.y, line, whisker.height))


def histogram(canvas: Canvas, box: Box, counts: Mapping[int, int], last: int) -> None:
    """Games by their length, from round 1 to `last`."""
    axis = box.cut_bottom(22, 4)
    canvas.surface.fill(palette.FADED_INK, (box.x, box.bottom, box.width, canvas.px(1)))
    first, middle, end = axis.columns(1, 3, 1, gap=0)
    canvas.label(first, "1", 18, palette.FADED_INK)
    canvas.label(middle, "rounds", 18, palette.FADED_INK, align="centre")
    canvas.label(end, str(last), 18, palette.FADED_INK, align="right")
    most, step = max(counts.values(), default=1), box.width / last
    for rounds, count in counts.items():
        tall = max(1, round(box.height * count / most))
        left, right = (round(box.x + step * n) for n in (max(rounds, 1) - 1, max(rounds, 1)))
        column = (left, box.bottom - tall, max(1, right - left - canvas.px(2)), tall)
        pygame.draw.rect(canvas.surface, palette.FRAME, column)


def heat_map(canvas: Canvas, box: Box, board: Board, heat: Mapping[Point, int]) -> None:
    """The board, glowing where men fell."""
    field = framed.draw_board(canvas, box, board, 8)
    canvas.surface.blit(_glow(field.size, board.width, board.height, tuple(heat.items())), field)


@cached_surface(megabytes=24)
def _glow(
    size: tuple[int, int], width: int, height: int, heat: tuple[tuple[Point, int], ...]
) -> Surface:
    columns, rows = -(-width // CELL), -(-height // CELL)
    counts = np.zeros((columns, rows))
    for cell, count in heat:
        counts[cell] = count

    def spread(cells: int, length: int) -> np.ndarray:
        at = (np.arange(cells * _FINE) + 0.5) * length / CELL / (cells * _FINE)
        weights: np.ndarray = np.exp(-((at[:, None] - np.arange(cells) - 0.5) ** 2) / 0.8)
        return weights

    density = spread(columns, width) @ counts @ spread(rows, height).T
    density /= density.max() or 1
    glow = Surface(density.shape, pygame.SRCALPHA)
    stops, *channels = _EMBERS
    pygame.surfarray.pixels3d(glow)[:] = np.dstack([np.interp(density, stops, c) for c in channels])
    pygame.surfarray.pixels_alpha(glow)[:] = np.interp(density, (0, 0.15, 1), (0, 150, 240))
    return pygame.transform.smoothscale(glow, size)

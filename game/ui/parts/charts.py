"""The lab's bars, histogram and heat map."""

from collections.abc import Mapping

import numpy as np
import pygame
from pygame import Rect, Surface

from game.analysis.tally import CELL, interval
from game.core.board import Board, Point
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.scene.drawing.cache import cached_surface
from game.scene.drawing.palette import Colour
from game.ui.parts import still_battle
from game.ui.toolkit.widgets import Ui

_TRACK = (205, 186, 144)
_FINE = 4  # pixels to a cell, before the heat map is stretched over the board
_EMBERS = ((0.0, 0.25, 0.6, 1.0), (120, 190, 250, 255), (10, 25, 130, 250), (20, 20, 30, 200))


def split_bar(ui: Ui, box: Box, share: float) -> None:
    """Two sides' shares of one bar."""
    ui.plate(box, furniture.WELL)
    inside, radius = box.inset(4), ui.px(4)
    pygame.draw.rect(ui.surface, palette.SIDE[1], inside, border_radius=radius)
    left = Rect(inside.topleft, (round(inside.width * share), inside.height))
    pygame.draw.rect(ui.surface, palette.SIDE[0], left, border_radius=radius)
    ui.surface.fill(palette.CREAM, (left.right - ui.px(1), left.y, ui.px(2), left.height))


def bar(ui: Ui, box: Box, share: float, colour: Colour) -> None:
    pygame.draw.rect(ui.surface, _TRACK, box, border_radius=ui.px(3))
    filled = Rect(box.topleft, (round(box.width * share), box.height))
    pygame.draw.rect(ui.surface, colour, filled, border_radius=ui.px(3))


def wins(ui: Ui, box: Box, won: int, games: int, colour: Colour) -> None:
    """A share of the games, with its interval beneath it and a tick at the half."""
    whisker = box.cut_bottom(10, 2)
    bar(ui, box, won / (games or 1), colour)
    line = ui.px(2)
    ui.surface.fill(
        palette.SOOT, (box.centerx - line // 2, box.y - line, line, box.height + 2 * line)
    )
    low, high = (round(box.x + end * (box.width - line)) for end in interval(won, games))
    ui.surface.fill(palette.INK, (low, whisker.centery - line // 2, high - low, line))
    for x in (low, high):
        ui.surface.fill(palette.INK, (x, whisker.y, line, whisker.height))


def histogram(ui: Ui, box: Box, counts: Mapping[int, int], last: int) -> None:
    """Games by their length, from round 1 to `last`."""
    axis = box.cut_bottom(22, 4)
    ui.surface.fill(palette.FADED_INK, (box.x, box.bottom, box.width, ui.px(1)))
    first, middle, end = axis.columns(1, 3, 1, gap=0)
    ui.label(first, "1", 18, palette.FADED_INK)
    ui.label(middle, "rounds", 18, palette.FADED_INK, align="centre")
    ui.label(end, str(last), 18, palette.FADED_INK, align="right")
    most, step = max(counts.values(), default=1), box.width / last
    for rounds, count in counts.items():
        tall = max(1, round(box.height * count / most))
        left, right = (round(box.x + step * n) for n in (max(rounds, 1) - 1, max(rounds, 1)))
        column = (left, box.bottom - tall, max(1, right - left - ui.px(2)), tall)
        pygame.draw.rect(ui.surface, palette.FRAME, column)


def heat_map(ui: Ui, box: Box, board: Board, heat: Mapping[Point, int]) -> None:
    """The board, glowing where men fell."""
    field = still_battle.draw_board(ui, box, board, 8)
    ui.surface.blit(_glow(field.size, board.width, board.height, tuple(heat.items())), field)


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

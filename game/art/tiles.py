"""The tiles that a board is painted in, and what shows until they are baked."""

from collections import deque
from itertools import pairwise, takewhile

import pygame
from msgspec.structs import replace

from game.art import stand_ins
from game.art.finished import FinishedArt
from game.art.requests import SIZES, TILE, Request, board_size
from game.art.sprite import opaque
from game.core.board import Board

MAX_BORROWED = (4 * TILE) ** 2  # pixels of other tiles that may be scaled to cover for one
MAX_STROKES = 8


def tiles_in(
    board: Board, size: int, ppi: float, area: pygame.Rect
) -> list[tuple[Request, pygame.Rect]]:
    """The tiles of one size that an area shows at `ppi`, and their places, the middle first."""
    columns, rows = map(
        _spans, board_size(board, size), board_size(board, ppi), area.topleft, area.bottomright
    )
    tiles = [
        (Request("tile", (board, column, row), size), pygame.Rect(left, top, width, height))
        for row, top, height in rows
        for column, left, width in columns
    ]
    middle = pygame.Vector2(area.center)
    return sorted(tiles, key=lambda tile: middle.distance_squared_to(tile[1].center))


def _spans(baked: int, shown: int, low: int, high: int) -> list[tuple[int, int, int]]:
    """The number, start and length of each tile along one side that shows between two pixels."""
    edges = [*(round(start * shown / baked) for start in range(0, baked, TILE)), shown]
    spans = enumerate(pairwise(edges))
    return [
        (n, start, end - start) for n, (start, end) in spans if max(start, low) < min(end, high)
    ]


class RoughBoards:
    def __init__(self, art: FinishedArt) -> None:
        self._art = art
        self._painted: deque[Board] = deque(maxlen=24)  # to stand in for one being sketched on

    def note_painted(self, board: Board) -> None:
        if board not in self._painted:
            self._painted.append(board)

    def part(self, board: Board, ppi: float, area: pygame.Rect) -> pygame.Surface:
        """An area from whatever tiles are at hand, or else in flat colours."""
        if surface := self._borrowed(board, ppi, area):
            return surface
        for earlier in reversed(self._painted):
            if _alike(earlier, board) and (surface := self._borrowed(earlier, ppi, area)):
                stand_ins.amend(surface, earlier, board, ppi, area)
                return surface
        return stand_ins.board(board, ppi, area)

    def _borrowed(self, board: Board, ppi: float, area: pygame.Rect) -> pygame.Surface | None:
        """An area from the finest tiles at hand that cover it."""
        for size in reversed(SIZES["tile"]):
            whole = pygame.Rect((0, 0), board_size(board, size))
            source = pygame.Rect([round(side * size / ppi) for side in area]).clip(whole)
            if not 0 < source.width * source.height <= MAX_BORROWED:
                continue
            tiles = tiles_in(board, size, size, source)
            masters = list(takewhile(bool, (self._art.available(request) for request, _ in tiles)))
            if len(masters) == len(tiles):
                surface = opaque(source.size)
                for master, (_, place) in zip(filter(None, masters), tiles, strict=True):
                    master.draw(surface, place.move(-source.x, -source.y).topleft)
                return pygame.transform.smoothscale(surface, area.size)
        return None


def _alike(a: Board, b: Board) -> bool:
    """Whether two boards differ only by a few shapes."""
    same = replace(a, shapes=()) == replace(b, shapes=())
    return same and len(set(a.shapes) ^ set(b.shapes)) <= MAX_STROKES

"""A photographed board, drawn roughly and at once while its tiles are being scaled."""

from functools import lru_cache
from io import BytesIO

import pygame
from pygame import Rect, Surface

from game.art.requests import board_size
from game.core.board import Board


def draw_photograph(surface: Surface, board: Board, ppi: float, area: Rect) -> None:
    if not (photo := _decoded(board.tile_art)):
        return
    width, height = board_size(board, ppi)
    scales = (photo.width / width, photo.height / height) * 2
    source = Rect([round(side * by) for side, by in zip(area, scales, strict=True)])
    if source := source.clip(photo.get_rect()):
        surface.blit(pygame.transform.scale(photo.subsurface(source), area.size))


@lru_cache(maxsize=1)
def _decoded(data: bytes) -> Surface | None:
    try:
        return pygame.image.load(BytesIO(data))
    except pygame.error:  # the painter says what is wrong with it
        return None

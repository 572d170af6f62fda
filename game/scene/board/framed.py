"""A board in a wooden frame, as the menus and the lab show it."""

from pygame import Rect

from game.art.requests import board_size
from game.core.board import INCH, Board
from game.scene.drawing import furniture
from game.scene.drawing.boxes import Box
from game.scene.drawing.canvas import Canvas

_BORDER = 14


def draw_frame(canvas: Canvas, box: Box, board: Board, border: float = _BORDER) -> Rect:
    """As large as fits. Returns where the board itself goes."""
    field = Rect(0, 0, board.width, board.height).fit(box.inset(border))
    field.size = board_size(board, max(field.width, 1) * INCH / board.width)
    field.center = box.center
    rim = 2 * canvas.px(border)
    canvas.plate(field.inflate(rim, rim), furniture.FRAME._replace(radius=5))
    return field


def draw_board(canvas: Canvas, box: Box, board: Board, border: float = _BORDER) -> Rect:
    """With nobody on it. Returns where the board itself is."""
    field = draw_frame(canvas, box, board, border)
    canvas.surface.blit(canvas.studio.board(board, max(field.width, 1) * INCH / board.width), field)
    return field

"""The wooden frame round the board, marked in the inches that the camera shows."""

from math import ceil, floor

from pygame import Rect

from game.core.board import INCH
from game.scene.board.camera import Camera
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.canvas import Canvas

_TICKS = ((10, 2), (4, 1), (7, 1), (4, 1))  # length and thickness, by quarters of an inch


def draw_ruler(canvas: Canvas, table: Rect, camera: Camera, prompt: Rect | None = None) -> None:
    draw_inches(canvas, camera, draw_frame(canvas, table, camera, prompt))


def draw_frame(canvas: Canvas, table: Rect, camera: Camera, prompt: Rect | None) -> bool:
    """The bare wood, which closes in on a board that leaves much of the view empty.

    Returns whether its bottom rail is wide enough for numbers.
    """
    view, sight, rail = camera.view, camera.sight, camera.view.top - table.top
    room = table.move_to(height=view.height + 2 * rail)
    frame = sight.inflate(2 * rail, 2 * rail)
    if view.width - sight.width < 2 * rail:
        frame.x, frame.width = room.x, room.width
    if reaches_foot := view.height - sight.height < 2.4 * rail:
        frame.y, frame.height = table.y, table.height
    if prompt and not frame.contains(prompt):
        ledge = Rect(table.x, prompt.top - canvas.px(6), table.width, 0)
        ledge.height = table.bottom - ledge.top
        canvas.plate(ledge, furniture.FRAME)
        frame.height = min(frame.height, ledge.top + canvas.px(4) - frame.top)
    canvas.plate(frame, furniture.FRAME)
    canvas.surface.fill(palette.BACKDROP, sight.inflate(2, 2))
    for corner in _corners(frame.inflate(-canvas.px(26), -canvas.px(26))):
        if not sight.top < corner[1] < sight.bottom + canvas.px(12):  # where a number is
            furniture.rivet(canvas.surface, corner, canvas.scale)
    return not (prompt and reaches_foot)


def draw_inches(canvas: Canvas, camera: Camera, numbered_below: bool) -> None:
    for axis in (0, 1):
        _mark(canvas, camera, axis, axis == 1 or numbered_below)


def _corners(rect: Rect) -> list[tuple[int, int]]:
    return [rect.topleft, rect.topright, rect.bottomleft, rect.bottomright]


def _mark(canvas: Canvas, camera: Camera, axis: int, both_numbered: bool) -> None:
    """The two rails that run along an axis."""
    view, zero, quarter = camera.sight, camera.corner[axis], camera.ppi / 4
    length = (camera.board.width, camera.board.height)[axis]
    first = max(0, ceil((view.topleft[axis] - zero - 1) / quarter))
    last = min(length * 4 // INCH, floor((view.bottomright[axis] - zero + 1) / quarter))
    ticked = 1 if quarter > 9 * canvas.scale else 2 if quarter > 4 * canvas.scale else 4
    numbered = 4 * ceil(34 * canvas.scale / camera.ppi)
    style = canvas.style(21, face="title", shadow=True)
    rails = ((view.topleft[1 - axis] - 1, -1), (view.bottomright[1 - axis] + 1, 1))
    ticks = [(canvas.px(long), canvas.px(thick)) for long, thick in _TICKS]
    for count in range(ceil(first / ticked) * ticked, last + 1, ticked):
        along, (long, thick) = round(zero + count * quarter), ticks[count % 4]
        for edge, way in rails:
            x, y = along - thick // 2, edge - long * (way < 0)
            canvas.surface.fill(
                palette.PARCHMENT, (y, x, long, thick) if axis else (x, y, thick, long)
            )
            if count % numbered == 0 and (way < 0 or both_numbered):
                out = edge + way * canvas.px(23)
                at = (out, along) if axis else (along, out)
                text.draw(canvas.surface, str(count // 4), at, style, "center")

"""Turns a grid of costs into smooth contours on the board."""

from functools import lru_cache
from math import ceil, floor

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface, Vector2

from game.scene.board.camera import Camera
from game.scene.board.markings import Shades
from game.scene.board.marks import Overlay
from game.scene.drawing.palette import Colour

Grid = NDArray[np.float32]

# A wash and its line, for a reach and for a threat. A line differs from the ground in
# brightness, so that it shows to any eye.
_TINTS = ((255, 240, 189), (255, 240, 189)), ((255, 104, 66), (255, 236, 222))
_TINTS_ON_SNOW = ((206, 140, 16), (170, 108, 8)), ((214, 66, 30), (150, 30, 14))
_WEIGHTS = 3.2, 1.7  # half the width of the likeliest contour of several, and of the least likely
_LIP = 7  # how far a line and its shade reach on each side
_STEPS_A_UNIT = 2  # the fineness of the table of colours
_DEPTHS = 2 * _LIP * _STEPS_A_UNIT + 1
_BAND = 40  # rows of pixels
_BORDER = 5  # cells of barred ground round a field, so that its outline closes
_LABELS_TOWARDS = (-0.75, 0.66)
_LABEL_SPOTS = 24
_LABEL_LEEWAY = 45


def draw_contours(surface: Surface, camera: Camera, overlay: Overlay, scale: float) -> None:
    field, top = overlay.field, max((cost for cost, _ in overlay.levels), default=0)
    if (cells := _cells_in_view(camera, overlay, top)) is None:
        return
    shown = tuple(slice(cells.topleft[n] + _BORDER, cells.bottomright[n] + _BORDER) for n in (1, 0))
    cost = np.pad(field.cost, _BORDER, constant_values=np.inf)[shown]
    room = np.pad(field.room, _BORDER, constant_values=-2 * field.cell)[shown]
    corner = camera.to_pixel(_middle_of(overlay, cells.left, cells.top))
    size = Vector2(cells.width - 1, cells.height - 1) * camera.length(field.cell)
    place = Rect(round(corner.x), round(corner.y), max(1, round(size.x)), max(1, round(size.y)))
    unit = np.float32(camera.length(1) / scale)
    tints = (_TINTS_ON_SNOW if camera.board.look == "snow" else _TINTS)[overlay.threat]
    colours = _colours(tuple(level * float(unit) for level, _ in overlay.levels), tints)
    beyond = top + 4 * field.cell + _LIP / unit
    steps = np.minimum(_spread(cost, room, field.cell), beyond) * (unit * _STEPS_A_UNIT)
    depths = (_LIP - np.minimum(room, 2 * field.cell) * unit) * _STEPS_A_UNIT
    # Band by band, which keeps the work in the processor's cache and skips the empty corners.
    steps, depths = (_widened(grid, place.width) for grid in (steps, depths))
    for y in range(0, place.height, _BAND):
        rows, weights = _blend_of_rows(len(cost), place.height, y)
        if len(lit := np.flatnonzero((steps[rows] < len(colours)).any(0))):
            part = rows, slice(lit[0], lit[-1] + 1)
            index = (weights @ steps[part]).astype(np.int32) * _DEPTHS
            index += (weights @ depths[part]).clip(0, _DEPTHS - 1).astype(np.int32)
            pixels = colours.take(index, mode="clip")
            band = pygame.image.frombuffer(pixels.data, pixels.shape[::-1], "BGRA")
            surface.blit(band, (place.x + int(lit[0]), place.y + y))


def label_places(camera: Camera, overlay: Overlay) -> list[tuple[str, list[Vector2]]]:
    """Each label with spots along its contour, those to the lower left first."""
    field, places = overlay.field, []
    first = np.array(camera.to_pixel(_middle_of(overlay, 0, 0)))
    for level, label in overlay.levels:
        if not label:
            continue
        rows, columns = np.nonzero((abs(field.cost - level) <= field.cell * 0.6) & (field.room > 0))
        spots = np.stack([columns, rows], 1) * camera.length(field.cell) + first
        spots = spots[((spots > camera.view.topleft) & (spots < camera.view.bottomright)).all(1)]
        spots = spots[np.argsort(-spots @ _LABELS_TOWARDS)][:: len(spots) // _LABEL_SPOTS + 1]
        if len(spots):
            # A short contour may be wholly under figures, so offer a place just outside it too.
            out = spots - spots.mean(0)
            out *= camera.length(_LABEL_LEEWAY) / (np.linalg.norm(out, axis=1, keepdims=True) + 1)
            spots = np.concatenate([spots, (spots + out)[::2]])
        places.append((label, [Vector2(spot) for spot in spots.tolist()]))
    return places


def _middle_of(overlay: Overlay, column: int, row: int) -> tuple[float, float]:
    (left, top), cell = overlay.field.origin, overlay.field.cell
    return left + (column + 0.5) * cell, top + (row + 0.5) * cell


def _cells_in_view(camera: Camera, overlay: Overlay, top: float) -> Rect | None:
    field = overlay.field
    near = field.cost <= top
    if not top or not near.any():
        return None
    rows, columns = np.flatnonzero(near.any(1)), np.flatnonzero(near.any(0))
    reached = Rect(columns[0], rows[0], columns[-1] - columns[0] + 1, rows[-1] - rows[0] + 1)
    (left, up), (right, down) = (
        (Vector2(camera.to_board(pixel)) - field.origin) / field.cell
        for pixel in (camera.view.topleft, camera.view.bottomright)
    )
    seen = Rect(floor(left), floor(up), ceil(right - left) + 1, ceil(down - up) + 1)
    cells = reached.inflate(2 * _BORDER, 2 * _BORDER).clip(seen.inflate(2 * _BORDER, 2 * _BORDER))
    return cells if min(cells.size) > 1 else None


def _spread(cost: Grid, room: Grid, cell: float) -> Grid:
    """Carry costs a little way into barred ground, so that the contours reach its edge."""
    for most in (cell, cell / 2, 0):
        wide = np.pad(cost, 1, mode="edge")
        least = np.minimum.reduce(
            [wide[:-2, 1:-1], wide[2:, 1:-1], wide[1:-1, :-2], wide[1:-1, 2:]]
        )
        cost = np.where(np.isinf(cost) & (room < most), least, cost)
    return cost


def _between_cells(cells: int, pixels: int, wanted: range) -> tuple[NDArray[np.intp], Grid]:
    """The cell before each pixel, and how far the pixel is towards the next."""
    at = (np.arange(wanted.start, wanted.stop, dtype=np.float32) + 0.5) * ((cells - 1) / pixels)
    return at.astype(np.intp), at - np.floor(at)


def _widened(grid: Grid, width: int) -> Grid:
    cell, share = _between_cells(grid.shape[1], width, range(width))
    return grid.take(cell, 1) + np.diff(grid).take(cell, 1) * share


def _blend_of_rows(cells: int, height: int, top: int) -> tuple[slice, Grid]:
    """The rows of cells under a band of pixels, and the weight of each in each row of pixels."""
    cell, share = _between_cells(cells, height, range(top, min(top + _BAND, height)))
    apart = (cell + share)[:, None] - np.arange(cell[0], cell[-1] + 2)
    return slice(cell[0], cell[-1] + 2), np.maximum(1 - abs(apart), 0).astype(np.float32)


def _line(past: Shades, weight: Shades | float = 2.3) -> tuple[Shades, Shades]:
    """The light of a contour and the dark of its lip, by distance past it."""
    light = 0.85 * np.clip((weight - abs(past)) / 1.2, 0, 1)
    return light, (past > 0) * 0.35 * np.clip((5 - abs(past - weight + 0.8)) / 4, 0, 1)


@lru_cache(maxsize=8)
def _colours(levels: tuple[float, ...], tints: tuple[Colour, Colour]) -> NDArray[np.uint32]:
    """A pixel for each cost and each depth into barred ground. Lengths are pixels at 1080p."""
    costs = np.arange(round((max(levels) + 8) * _STEPS_A_UNIT), dtype=np.float32) / _STEPS_A_UNIT
    past = costs[:, None] - np.array(levels, np.float32)
    wash = (past < 0) * (max(0.17 / len(levels), 0.07) + 0.2 * np.clip(1 + past / 22, 0, 1) ** 2)
    line, lip = _line(past, np.linspace(*_WEIGHTS, len(levels)) if len(levels) > 1 else 2.3)
    barred = np.linspace(-_LIP, _LIP, _DEPTHS, dtype=np.float32)
    rim, rim_lip = _line(barred)
    within, is_open = np.clip(max(levels) + 1 - costs, 0, 1)[:, None], np.clip(1 - barred, 0, 1)
    light = np.maximum((wash + line).sum(1)[:, None] * is_open, 0.9 * within * rim)
    dark = np.maximum(lip.sum(1)[:, None] * is_open, within * rim_lip)
    lined = np.clip(np.maximum(line.sum(1)[:, None] * is_open, within * rim) / 0.85, 0, 1)
    wash_tint, line_tint = (np.array(tint[::-1], np.float32) for tint in tints)
    tint = wash_tint + (line_tint - wash_tint) * lined[..., None]
    table = np.empty((*light.shape, 4), np.uint8)
    table[..., :3] = (light / (light + dark + 1e-6))[..., None] * tint
    table[..., 3] = 255 * np.minimum(light + dark, 1)
    return table.view(np.uint32)[..., 0]

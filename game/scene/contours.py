"""Turns a grid of costs into smooth contours on the board."""

from collections.abc import Sequence
from math import ceil, floor

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface, Vector2

from game.scene.camera import Camera
from game.scene.marks import Overlay

Grid = NDArray[np.float32]

_REACH, _THREAT = (255, 240, 189), (255, 150, 96)
_STEPS_A_PIXEL = 4  # of the table that gives each cost its colour
_LABELS_TOWARDS = (-0.75, 0.66)
_LABEL_TRIALS = 120


def draw_contours(surface: Surface, camera: Camera, overlay: Overlay, scale: float) -> None:
    field, top = overlay.field, max((cost for cost, _ in overlay.levels), default=0)
    if (cells := _cells_in_view(camera, overlay, top)) is None:
        return
    cost = np.pad(field.cost, 2, constant_values=np.inf)[
        cells.top + 2 : cells.bottom + 2, cells.left + 2 : cells.right + 2
    ]
    corner = camera.to_pixel(_middle_of(overlay, cells.left, cells.top))
    size = Vector2(cells.width - 1, cells.height - 1) * camera.length(field.cell)
    place = Rect(round(corner.x), round(corner.y), max(1, round(size.x)), max(1, round(size.y)))
    colours = _colours(overlay, camera, scale)
    steps = np.minimum(_spread(cost) * np.float32(camera.length(_STEPS_A_PIXEL)), 3 * len(colours))
    pixels = colours.take(_enlarged(steps, place.size).astype(np.int32), mode="clip")
    picture = pygame.image.frombuffer(pixels.data, place.size, "BGRA")
    if not np.isfinite(cost).all():
        mask = pygame.transform.smoothscale(_mask(np.isfinite(cost)), place.size)
        picture.blit(mask, special_flags=pygame.BLEND_RGBA_MULT)
    surface.blit(picture, place)


def label_places(
    camera: Camera, overlay: Overlay, crowd: Sequence[Vector2], scale: float
) -> list[tuple[str, Vector2]]:
    """Each label, on its contour and clear of the crowd and of the others."""
    field, taken, places = overlay.field, [tuple(each) for each in crowd], []
    room = camera.view.inflate(-120 * scale, -40 * scale)
    for level, label in overlay.levels:
        rows, columns = np.nonzero(abs(field.cost - level) <= field.cell * 0.6)
        cells = np.stack([columns, rows], 1)[:: len(rows) // _LABEL_TRIALS + 1]
        first = np.array(camera.to_pixel(_middle_of(overlay, 0, 0)))
        spots = cells * camera.length(field.cell) + first
        spots = spots[((spots > room.topleft) & (spots < room.bottomright)).all(1)]
        if not label or not len(spots):
            continue
        score = (spots - spots.mean(0)) @ _LABELS_TOWARDS / camera.length(max(level, 1))
        if taken:
            # Labels are wide, so a gap across counts for less than one down.
            apart = np.linalg.norm((spots[:, None] - np.array(taken)) * (0.55, 1), axis=2).min(1)
            score += 8 * np.minimum(apart / (58 * scale), 1)
        best = Vector2(*spots[score.argmax()])
        taken.append(tuple(best))
        places.append((label, best))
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
    cells = reached.inflate(4, 4).clip(seen.inflate(2, 2))
    return cells if min(cells.size) > 1 else None


def _neighbours(grid: Grid) -> list[Grid]:
    wide = np.pad(grid, 1, mode="edge")
    return [wide[:-2, 1:-1], wide[2:, 1:-1], wide[1:-1, :-2], wide[1:-1, 2:]]


def _spread(cost: Grid) -> Grid:
    """Carry costs a little way into barred ground, so that no contour runs along its edge."""
    for _ in range(3):
        cost = np.where(np.isfinite(cost), cost, np.minimum.reduce(_neighbours(cost)))
    return cost


def _mask(open_ground: NDArray[np.bool_]) -> Surface:
    """White, and clear where the ground is barred, with its steps smoothed away."""
    share = open_ground.astype(np.float32)
    share = (np.add.reduce(_neighbours(share)) + 2 * share) / 6
    pixels = np.full((*share.shape, 4), 255, np.uint8)
    pixels[..., 3] = share * 255
    return pygame.image.frombytes(pixels.tobytes(), (share.shape[1], share.shape[0]), "BGRA")


def _enlarged(grid: Grid, size: tuple[int, int]) -> Grid:
    for axis, count in ((1, size[0]), (0, size[1])):
        at = (np.arange(count, dtype=np.float32) + 0.5) * ((grid.shape[axis] - 1) / count)
        cell = at.astype(np.int32)
        rise = np.diff(grid, axis=axis).take(cell, axis)
        rise *= np.expand_dims(at - np.floor(at), 1 - axis)
        rise += grid.take(cell, axis)
        grid = rise
    return grid


def _colours(overlay: Overlay, camera: Camera, scale: float) -> NDArray[np.uint32]:
    """A pixel for each step of cost: a wash that deepens to a bright line, with a dark lip."""
    levels = [camera.length(cost) for cost, _ in overlay.levels]
    pixels = np.arange((max(levels) + 8 * scale) * _STEPS_A_PIXEL + 2) / _STEPS_A_PIXEL
    past = (pixels[:, None] - levels) / scale
    wash = (past < 0) * (0.16 / max(len(levels), 2) + 0.2 * np.clip(1 + past / 22, 0, 1) ** 2)
    light = (wash + 0.8 * np.clip((2.2 - abs(past)) / 1.2, 0, 1)).sum(1)
    dark = ((past > 0) * 0.3 * np.clip((5 - abs(past - 1.5)) / 4, 0, 1)).sum(1)
    tint = np.outer(light / (light + dark + 1e-6), (_THREAT if overlay.threat else _REACH)[::-1])
    table = np.column_stack([tint, 255 * np.minimum(light + dark, 1)]).astype(np.uint8)
    return table.view(np.uint32)[:, 0]

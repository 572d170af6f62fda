"""Thatched houses. Roof and front wall together fill the shape, so nobody stands behind a roof."""

from dataclasses import replace

import numpy as np

from game.art.board.canvas import Canvas
from game.art.board.grid import Grid, chance, noise_at
from game.art.board.region import Box, Region
from game.art.board.timber import WOOD, planks, raised
from game.art.sculpt import Array, mix, rgb, step, vec

EAVES = 28  # their height, for the shadow
ROW = 25  # the depth of a row of thatch
SQUARE = 0.86  # a house that fills this much of its box has gables, and any other a hipped roof


def houses(canvas: Canvas, region: Region) -> None:
    for house in region.parts:
        if part := canvas.relief.grid.part(house.bounds(4)):
            grid, window = part
            depth = house.depth(grid.x, grid.y)
            front = min(36, house.box.half_width * 0.5)
            roofer = _gabled if house.fullness > SQUARE else _hipped
            roof, height, thatch = roofer(canvas, house, grid, depth, front)
            canvas.relief.slab(
                window, depth > 0, 1 + np.minimum(depth, 18), _wall(house, grid, depth, roof)
            )
            canvas.relief.slab(window, roof > 0, height, thatch)


def doorstep(house: Region) -> Array | None:
    """The middle of the widest wall that faces the viewer."""
    middles = house.edges.mean(1)
    widths = abs(house.edges[:, 0, 0] - house.edges[:, 1, 0])
    facing = house.holds(middles[:, 0], middles[:, 1] - 4) & (middles[:, 1] < house.size[1])
    return middles[(widths * facing).argmax()] if facing.any() else None


def _wall(house: Region, grid: Grid, depth: Array, roof: Array) -> Array:
    paint = planks(grid.y, grid.x, 12, rgb("#8a6238"))
    if (door := doorstep(house)) is not None:
        aside = abs(grid.x - door[0]) + 999 * (abs(grid.y - door[1]) > 60) + 999 * (depth > 30)
        paint = mix(mix(paint, WOOD * 1.1, aside < 21), rgb("#1a110b"), aside < 16)
    shaded: Array = paint * (0.5 + 0.5 * step(0, -20, roof))[..., None]
    return shaded


def _thatch(grid: Grid, along: Array, up: Array) -> Array:
    """Rows of straw, by the place along the eaves and the way up from them."""
    row = up / ROW + 0.04 * noise_at(along / 40, up / 90)
    row = row + 0.16 * noise_at(along / 1.7, np.floor(row + 0.5) * 7)
    straw = noise_at(along / 1.5, np.floor(row) * 9 + up / 40)
    tip = 1 - row % 1
    share = np.clip(0.16 + 0.62 * tip + 0.24 * straw + 0.08 * chance(row), 0, 1)
    paint = (
        mix(rgb("#6c5a36"), rgb("#c9b073"), share) * (0.55 + 0.45 * step(0, 0.25, tip))[..., None]
    )
    moss = step(0.2, 1.1, noise_at(along / 34, up / 70) + 0.4 * grid.noise(11, 2))
    return mix(paint, paint * vec(0.66, 0.82, 0.55), moss)


def _gabled(
    canvas: Canvas, house: Region, grid: Grid, depth: Array, front: float
) -> tuple[Array, Array, Array]:
    box = house.box
    half = max(4, box.half_width - front / 2 * abs(box.across[1]))
    ridge = -0.28 * half * float(box.across[1])  # the near slope shows more of itself
    box = replace(box, centre=box.centre - vec(0, front / 2))
    along, across = box.local(grid.x, grid.y)
    side = np.sign(across - ridge)
    rise = np.clip(1 - abs(across - ridge) / (half - side * ridge), 0, 1)
    gable = min(30, half * 0.4) * abs(float(box.axis[1]))
    roof = np.minimum(depth, house.depth(grid.x, grid.y + front + gable * rise, 30))
    sun = 0.96 - side * float(box.across @ vec(0.2, -0.04))
    paint = _thatch(grid, along + side * 500, rise * half * 1.15 + 3) * sun[..., None]
    ends = np.minimum(roof, 30) + 99 * (rise < 0.08)
    paint = mix(paint, planks(across, along, 50, WOOD * 0.66), ends < 7)
    _ridge_pole(canvas, house, box, ridge, front + gable)
    return roof + noise_at(along / 1.7, rise) * 1.5, EAVES + rise * 12, paint


def _ridge_pole(canvas: Canvas, house: Region, box: Box, ridge: float, front: float) -> None:
    """The pole, and the crossed spars that hold the thatch down."""
    places = np.linspace(-1, 1, int(box.half_length)) * (box.half_length + front)
    x, y = box.at(places, ridge).T
    places = places[(house.depth(x, y) > 3) & (house.depth(x, y + front) > 3)]
    if not len(places):
        return
    canvas.relief.cord(raised(box.at(places[[0, -1]], ridge), EAVES + 13), 5, WOOD * 0.66)
    spar = min(30, box.half_width * 0.35)
    for along in np.linspace(places[0] + 16, places[-1] - 16, 2 + len(places) // 26).tolist():
        for way in (-1, 1):
            ends = box.at(along + way * 1.5, ridge + way * vec(-7, spar))
            canvas.relief.cord(raised(ends, EAVES + vec(19, 11)), 2.5, WOOD * 0.78)


def _hipped(
    canvas: Canvas, house: Region, grid: Grid, depth: Array, front: float
) -> tuple[Array, Array, Array]:
    roof = np.minimum(depth, house.depth(grid.x, grid.y + front))
    along = house.nearest_edge(grid.x, grid.y + front / 2)[1]
    paint = _thatch(grid, along, np.maximum(roof, 0) + 3) * grid.lit(roof * 0.26)
    return roof + noise_at(along / 1.7, roof / 99) * 1.5, EAVES + np.minimum(roof * 0.15, 14), paint

"""Paints any board from its shapes, a tile at a time."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from game.art.board import countryside, ground, house, plants, ship, stonework, timber, waters
from game.art.board.canvas import Canvas
from game.art.board.grid import Grid
from game.art.board.plan import Plan
from game.art.requests import TILE, board_size
from game.art.sculpt import Picture
from game.core.board import INCH, Board, Terrain

MARGIN = 50  # painted around a tile and thrown away, for what leans or casts a shadow into it
INFLUENCE = 100  # no terrain's paint reaches further than this from its shape

Painters = dict[tuple[Terrain, str], Callable[[Canvas, Any], None]]
# In the order of painting. Water, fords and bridges are painted together, after OPEN.
OPEN: Painters = {
    ("objective", "hill"): countryside.hill,
    ("objective", "earth"): ground.earth,
    ("objective", "sand"): ground.beach,
    ("objective", "road"): countryside.road,
}
FLAT: Painters = {
    ("indoors", "floor"): ground.indoors,
    ("rough", "crops"): plants.crops,
    ("rough", "scrub"): plants.scrub,
    ("rough", "scree"): stonework.scree,
    ("rough", "marsh"): waters.marsh,
    ("rough", "drift"): plants.drift,
    ("rough", "wood"): countryside.wood,
    ("rough", "benches"): timber.benches,
}
STANDING: Painters = {
    ("obstacle", "ditch"): waters.ditch,
    ("obstacle", "fence"): timber.fence,
    ("obstacle", "hedge"): plants.hedge,
    ("obstacle", "wall"): stonework.wall,
    ("obstacle", "bench"): timber.bench,
    ("impassable", "rock"): stonework.rock,
    ("impassable", "trees"): plants.trees,
    ("impassable", "wall"): stonework.masonry,
    ("impassable", "table"): timber.table,
    ("impassable", "hearth"): stonework.hearth,
    ("impassable", "house"): house.houses,
    ("impassable", "ship"): ship.ships,
}


def tile(board: Board, column: int, row: int, ppi: int) -> Picture:
    """One square of the painted board. Those at the right and the bottom may be smaller."""
    width, height = board_size(board, ppi)
    left, top = column * TILE, row * TILE
    return paint(board, ppi, (left, top, min(TILE, width - left), min(TILE, height - top)))


def paint(board: Board, ppi: float, area: tuple[int, int, int, int]) -> Picture:
    """An area of the board, given in pixels as left, top, width and height."""
    plan, scale = _plan(board), ppi / INCH
    left, top, width, height = area
    if board.is_photograph:
        return Picture.of(ground.photograph(Grid(*area, scale, 0), board))
    edge = math.ceil(MARGIN * scale)
    grid = Grid(left - edge, top - edge, width + 2 * edge, height + 2 * edge, scale, plan.seed)
    canvas = Canvas(grid, board.look)
    ground.cover(canvas, plan.roads, plan.yards)
    if board.tile_art and board.shows != "paint":
        ground.tile_art(canvas, board)
    _paint_terrain(canvas, plan, OPEN)
    if plan.wet.near(grid.x, grid.y, INFLUENCE):
        waters.waters(canvas, plan.wet, plan.water, plan.fords)
    # Nothing that can be walked on may hide deep water.
    with canvas.outside(plan.region("impassable", "water")):
        for deck in plan.bridges.parts:
            if grid.part(deck.bounds(INFLUENCE)):
                timber.bridge(canvas, deck, plan.way_over(deck))
        _paint_terrain(canvas, plan, FLAT)
    _paint_terrain(canvas, plan, STANDING)
    ground.dress(canvas)
    colour = canvas.finished() * ground.frame_light(grid, board)
    return Picture.of(np.ascontiguousarray(colour[edge:-edge, edge:-edge]))


def _paint_terrain(canvas: Canvas, plan: Plan, painters: Painters) -> None:
    for kind, painter in painters.items():
        region = plan.region(*kind)
        if region.near(canvas.grid.x, canvas.grid.y, INFLUENCE):
            painter(canvas, region)


_plan = lru_cache(maxsize=2)(Plan)

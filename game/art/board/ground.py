"""Open ground, which slows nobody: grass, snow, sand, boards and worn earth."""

import io
import math
from functools import lru_cache

import numpy as np
from PIL import Image

from game.art.board.canvas import Canvas
from game.art.board.grid import Grid
from game.art.board.region import Lines, Region
from game.art.board.timber import planks
from game.art.requests import board_size
from game.art.sculpt import Array, mix, rgb, step
from game.core.board import INCH, Board
from game.core.errors import BadInput


def grass(canvas: Canvas) -> Array:
    noise = canvas.grid.noise
    colour = mix(rgb("#4f6634"), rgb("#808a4b"), step(-0.9, 0.9, noise(260, 5)))
    colour = mix(colour, rgb("#9c9259"), step(0.2, 1, noise(112, 4)) * 0.55)
    flock = 1 + 0.13 * canvas.fine + 0.04 * canvas.coarse
    paint: Array = colour * flock[..., None] * canvas.grid.lit(noise(3.2) * 0.33 + noise(75, 3) * 2)
    return paint


def snow(canvas: Canvas) -> Array:
    noise = canvas.grid.noise
    light = canvas.grid.lit(noise(130, 2) * 9 + noise(26, 3, 2.5) * 1.1 + noise(3.2) * 0.12)
    colour = mix(rgb("#a9bad0"), rgb("#eef1f2"), step(0.6, 1.2, light[..., 0]))
    paint: Array = colour * (1 + 0.02 * canvas.fine + 0.07 * step(0.85, 1, canvas.fine))[..., None]
    return paint


def sand(canvas: Canvas) -> Array:
    grid = canvas.grid
    ripples = np.sin((grid.y + grid.x * 0.35) / 2.6 + grid.noise(60, 2) * 7)
    height = ripples * 0.3 * step(-0.3, 0.7, grid.noise(170, 2)) + grid.noise(140, 2) * 6
    paint: Array = canvas.mottled("#b9a270", "#d3bf8d", 190, 0.05) * grid.lit(height)
    return paint


def floor(canvas: Canvas) -> Array:
    grid = canvas.grid
    stains = 1 + 0.1 * grid.noise(120, 4) + 0.04 * canvas.fine
    paint: Array = planks(grid.x, grid.y, 34, rgb("#86643f"), length=310) * stains[..., None]
    return paint


GROUNDS = {"grass": grass, "snow": snow, "sand": sand, "floor": floor}
# Trodden ground of each kind, dark and light.
TRODDEN = {
    "grass": ("#7d6240", "#a98c5f"),
    "snow": ("#a5a7a8", "#cdd2d6"),
    "sand": ("#a48c5f", "#bba475"),
}


def cover(canvas: Canvas, roads: Lines, yards: Lines) -> None:
    """The board's own ground, worn bare in patches, along its roads and in its yards."""
    canvas.colour = GROUNDS[canvas.ground](canvas)
    if canvas.ground not in TRODDEN:
        return
    noise = canvas.grid.noise
    road = canvas.depth(roads, 2)
    track = np.maximum(road, canvas.depth(yards, 0)) + noise(62, 4) * 17 + noise(210) * 9
    patches = step(0.66, 1, noise(137, 4) + canvas.fine * 0.15) * 0.8
    canvas.worn = np.maximum(step(-44, -18, track + canvas.fine * 11) * 0.92, patches)
    rut = step(7, 1, abs(road + 7)) * step(-0.9, 0.3, noise(95, 2))
    crown = step(2, 10, road + canvas.fine * 4) * step(-0.3, 0.5, noise(48, 2))
    canvas.worn *= 1 - 0.75 * crown
    canvas.darken(0.12 * step(-64, -38, track) * (canvas.ground == "grass"))
    canvas.colour = mix(canvas.colour, canvas.mottled(*TRODDEN[canvas.ground], 56), canvas.worn)
    canvas.colour *= canvas.grid.lit(rut * -0.9) * (1 - 0.1 * rut)[..., None]


def tile_art(canvas: Canvas, board: Board) -> None:
    """The map's own tiles."""
    image, grid = _decoded(board.tile_art), canvas.grid
    stretch = (image.width / board.width, image.height / board.height) * 2
    left, top, right, bottom = (side * by for side, by in zip(grid.bounds, stretch, strict=True))
    x, y = math.floor(left), math.floor(top)
    part = image.crop((x, y, math.ceil(right), math.ceil(bottom)))
    # Enlarged tiles keep their crisp pixels.
    crisp = grid.scale > stretch[0] and board.tile_art.startswith(b"\x89PNG")
    method = Image.Resampling.BOX if crisp else Image.Resampling.BILINEAR
    part = part.resize(grid.shape[::-1], method, (left - x, top - y, right - x, bottom - y))
    art = np.asarray(part, np.float32) / 255
    canvas.lay(art[..., :3] * (1 + 0.03 * canvas.fine)[..., None], art[..., 3])


def photograph(grid: Grid, board: Board) -> Array:
    """The board's own picture, smoothly scaled, with no paint on it."""
    image = _decoded(board.tile_art)
    width, height = board_size(board, grid.scale * INCH)
    across, down = image.width / width, image.height / height
    right, bottom = min(grid.left + grid.width, width), min(grid.top + grid.height, height)
    box = grid.left * across, grid.top * down, right * across, bottom * down
    # Cropped first, with room for the filter, since resizing would convert the whole picture.
    spare = math.ceil(2 * max(across, down, 1)) + 1
    x, y = (max(0, int(side) - spare) for side in box[:2])
    far = min(image.width, int(box[2]) + spare), min(image.height, int(box[3]) + spare)
    part = image.crop((x, y, *far))
    within = box[0] - x, box[1] - y, min(box[2] - x, part.width), min(box[3] - y, part.height)
    part = part.resize(grid.shape[::-1], Image.Resampling.BICUBIC, within)
    art = np.asarray(part, np.float32) / 255
    return mix(rgb("#4a4234"), art[..., :3], art[..., 3])


@lru_cache(maxsize=1)
def _decoded(data: bytes) -> Image.Image:
    try:
        return Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "WEBP"]).convert("RGBA")
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise BadInput("the map's tile art is not a picture that can be read") from error


def earth(canvas: Canvas, region: Region) -> None:
    soil = canvas.mottled(*TRODDEN["grass"], 56)
    remnant = step(0.1, 1.1, canvas.grid.noise(70, 4) + canvas.fine * 0.5) * 0.6
    _patch(canvas, region, mix(soil, canvas.colour, remnant))


def beach(canvas: Canvas, region: Region) -> None:
    _patch(canvas, region, sand(canvas))


def _patch(canvas: Canvas, region: Region, paint: Array) -> None:
    bare = step(-9, 7, canvas.depth(region, 5) + canvas.fine * 7)
    canvas.colour = mix(canvas.colour, paint, bare)
    canvas.worn = np.maximum(canvas.worn, bare)


def indoors(canvas: Canvas, region: Region) -> None:
    grid = canvas.grid
    for room in region.parts:
        if grid.part(room.bounds(10)):
            depth = canvas.depth(room, 0)
            boards = planks(*room.box.local(grid.x, grid.y), 30, rgb("#94704a"), length=270)
            light = (0.72 + 0.28 * step(0, 45, depth)) * (1 + 0.08 * grid.noise(90, 4))
            canvas.lay(boards * light[..., None], grid.inside(depth))
            canvas.snow *= depth < 0
            canvas.darken(0.45 * step(3.5, 1, abs(depth)))


def dress(canvas: Canvas) -> None:
    """Tufts, flowers and pebbles on whatever is still open: all too small to pass for terrain."""
    clear = canvas.open > 0.8
    clumps = np.clip(canvas.grid.noise(88, 2) * 0.75 + 0.07, 0, 1) * clear * (canvas.worn < 0.3)
    if canvas.ground == "grass":
        canvas.tufts(16, clumps, 13, ("#9aa94e", "#7c983f", "#bdb369"))
        canvas.flowers(16, clumps * 0.17, ("#f3edd6", "#e8cf62", "#b99ac9"))
    elif canvas.ground == "floor":
        canvas.tufts(30, clumps * 0.5, 13, ("#b39a58", "#9a8248"), spread=2.5)
        return
    else:
        canvas.tufts(27, clumps * 0.6, 14, ("#a89a62", "#8a7c4c", "#8f9659"))
    canvas.pebbles(17, clear * (0.005 + 0.17 * (canvas.worn > 0.5)), 4.8)


def frame_light(grid: Grid, board: Board) -> Array:
    """The frame's shadow, and the lamp's light falling off towards the corners."""
    near = np.minimum(grid.x, grid.y) * 0.6
    far = np.minimum(board.width - grid.x, board.height - grid.y) * 1.6
    off_centre = np.hypot(grid.x / board.width - 0.48, grid.y / board.height - 0.49)
    light: Array = 1 - 0.4 * step(12, 0, np.minimum(near, far)) - 0.2 * step(0.4, 0.8, off_centre)
    return light[..., None]

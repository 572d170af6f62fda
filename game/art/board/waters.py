"""Water, fords, marsh and ditches."""

import numpy as np

from game.art.board.canvas import Canvas
from game.art.board.region import Region
from game.art.board.stonework import scatter_stones
from game.art.sculpt import Array, mix, rgb, step, xyz

# A shore's colours, dry and wet.
SHORES = {
    "grass": ("#cdb885", "#8c7d58"),
    "sand": ("#cdb885", "#8c7d58"),
    "snow": ("#c3ccd3", "#6f7b82"),
    "floor": ("#6b5236", "#3d2f20"),
}


def waters(canvas: Canvas, wet: Region, deep: Region, fords: Region) -> None:
    """Deep water and its fords as one sheet within one shore."""
    grid, noise = canvas.grid, canvas.grid.noise
    inshore = canvas.depth(wet)
    _shore(canvas, inshore)
    depth = np.minimum(canvas.depth(deep), inshore)
    shallow = step(20, -8, depth + noise(42, 2) * 9) * step(-30, -4, canvas.depth(fords))
    wave = np.sin(inshore / 6.5 + noise(50, 3) * 3)
    colour = mix(rgb("#6c9488"), rgb("#35707a"), step(-8, 42, depth))
    colour = mix(colour, rgb("#1f4a5e"), step(22, 170, depth + noise(80, 2) * 14))
    colour = mix(colour, _river_bed(canvas, inshore), shallow)
    colour *= grid.lit(wave * 0.36 * (1 - shallow) + noise(10, 2, 1.8) * 0.5)
    lapping = step(8, 1, inshore + canvas.coarse * 3.5) * (1 - 0.65 * shallow)
    crests = step(0.75, 1, wave + canvas.coarse * 0.15) * step(80, 5, inshore) * (1 - shallow)
    # The water breaks where it runs on to the shallows, which also marks the ford's true edge.
    riffle = step(7, 0, abs(depth)) * step(-0.5, 0.6, noise(5.5, 2, 1.6))
    foam = lapping + crests * 0.5 * step(-0.5, 0.5, noise(32)) + riffle * 0.6
    colour = mix(colour, rgb("#eef2e6"), np.clip(foam * (0.8 + 0.3 * canvas.fine), 0, 1))
    canvas.lay(colour, grid.inside(inshore))
    _stepping_stones(canvas, (depth < -9) * (inshore > 4) * shallow)


def _shore(canvas: Canvas, inshore: Array) -> None:
    dry, wet = SHORES[canvas.ground]
    width = 8 if canvas.ground == "floor" else 42 + 16 * canvas.grid.noise(150, 2)
    edge = inshore + width + canvas.coarse * 6 + canvas.fine * 7
    sand = canvas.mottled(dry, dry, 40, 0.05) * mix(
        np.ones(3, np.float32), rgb(wet) / rgb(dry), step(-20, -1, inshore)
    )
    canvas.darken(0.18 * step(-22, -4, edge) * (canvas.ground == "grass"))
    beach = step(-6, 6, edge)
    canvas.colour = mix(canvas.colour, sand, beach)
    canvas.worn = np.maximum(canvas.worn, beach)
    shingle = 0.08 + 0.55 * step(-0.3, 0.7, canvas.grid.noise(70))
    canvas.pebbles(12, (edge > 5) * (inshore < 5) * shingle, 5)


def _river_bed(canvas: Canvas, inshore: Array) -> Array:
    """Gravel seen through a few inches of bright water."""
    grid = canvas.grid
    gravel = grid.noise(6.5, 2)
    bed = mix(
        rgb("#857a55"), rgb("#c2b384"), step(-0.9, 0.9, gravel * 0.6 + grid.noise(44, 2) * 0.6)
    )
    bed *= grid.lit(step(0, 0.6, gravel) * 0.9)
    bed = mix(bed, rgb("#528f8e"), 0.28 + 0.34 * step(0, 45, inshore))
    glints = step(0.1, 0, abs(grid.noise(13, 2, 1.9))) * step(-0.6, 0.6, grid.noise(37))
    return mix(bed, rgb("#e4f2e6"), glints * 0.45)


def _stepping_stones(canvas: Canvas, density: Array) -> None:
    grid = canvas.grid
    for x, y, radius in scatter_stones(canvas, 29, density * 0.6, 6, 13):
        if part := grid.part((x - 26, y - 26, x + 26, y + 26)):
            near, window = part
            gap = np.hypot(near.x - x, (near.y - y) * 1.15) - radius + canvas.coarse[window] * 2
            wash = step(5, 0, gap) * 0.8 + step(1.8, 0, abs(gap - 8)) * 0.25
            canvas.colour[window] = mix(canvas.colour[window], rgb("#eef2e6"), wash)
    canvas.pebbles(14, density * 0.16, 3.6, "#9aa08c")


def marsh(canvas: Canvas, region: Region) -> None:
    grid, depth = canvas.grid, canvas.depth(region)
    pool = grid.noise(37, 3) * 0.8 - step(26, 3, depth) * 1.1 + 0.12
    mud = canvas.mottled("#3d4226", "#66692f", 9) * (1 - 0.5 * step(-0.3, 0.05, pool))[..., None]
    shift = round(4 * grid.scale)
    open_water = step(-0.1, 0.7, np.roll(pool, (shift, shift), (0, 1)))
    sky = rgb("#b4c9d2" if canvas.ground == "snow" else "#5d8583")
    water = mix(rgb("#1c3230"), sky, open_water * (0.75 + 0.25 * grid.noise(3.1, 1, 6)))
    weed = step(0.35, 1.1, canvas.fine * 0.6 + grid.noise(25) * 0.6) * 0.8
    bog = mix(mud, mix(water, rgb("#7d9a4a"), weed), step(0.02, 0.08, pool))
    canvas.snow *= step(14, 0, depth)
    canvas.rough(bog, depth)
    canvas.colour *= grid.lit(step(8, -6, depth) * 3)
    reeds = (depth > 9) * (pool > -0.7) * (pool < 0.1)
    canvas.tufts(17, reeds * 0.8, 22, ("#b3ab62", "#86984c"))
    for x, y, _ in grid.spots(17, reeds * (depth > 20) * 0.3):
        canvas.relief.cord(xyz([x, x + 1], [y, y - 19], [0, 5]), 0.6, rgb("#a7a458"))
        canvas.relief.cord(xyz([x + 1, x + 1.4], [y - 19, y - 25], 6), 1.8, rgb("#7a4a28"))


def ditch(canvas: Canvas, lines: Region) -> None:
    grid, depth = canvas.grid, canvas.depth(lines, 1.5)
    spoil = canvas.mottled("#7d6240", "#a98c5f", 20, 0.1)
    canvas.lay(spoil, step(-9, -3, depth + canvas.fine * 3))
    canvas.darken(0.62 * step(-1, 7, depth))
    water = mix(rgb("#1c2a28"), rgb("#55777a"), step(-0.6, 1, canvas.coarse))
    canvas.lay(water, grid.inside(depth - 9))
    canvas.colour *= grid.lit(step(-9, -1, depth) * 2 - step(-1, 10, depth) * 6)
    canvas.tufts(13, (abs(depth + 4) < 3) * 0.4, 11, ("#86984c", "#b3ab62"))

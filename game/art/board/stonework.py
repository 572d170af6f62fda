"""Rocks, scree, drystone walls and hearths."""

import math

import numpy as np

from game.art.board.canvas import Canvas
from game.art.board.grid import chance
from game.art.board.region import Lines, Region
from game.art.sculpt import Array, mix, rgb, step, vec, xyz

# A wall's courses: height, shift down the picture, and each stone's offset from the line.
COURSES = ((2, 4, (-6.5, 6.5)), (9, -1, (-6, 6)), (15, -4, (-3.5, 3.5)))


def _grey(random: np.random.Generator) -> Array:
    return mix(rgb("#9a9a94"), rgb("#b8ab90"), random.random()) * random.uniform(0.8, 1.1)


def _boulder(
    canvas: Canvas, x: float, y: float, z: float, radius: float, random: np.random.Generator
) -> None:
    radii = radius * 1.08, radius * 0.92, min(radius * 0.9, 4 + radius * 0.62)
    turn, seed = random.uniform(-0.8, 0.8), int(random.integers(2**30))
    canvas.relief.stone((x, y, z), radii, turn, _grey(random), seed)


def scatter_stones(
    canvas: Canvas, gap: float, density: Array, smallest: float, largest: float
) -> list[tuple[float, float, float]]:
    """Strew loose stones, and give the place and radius of each."""
    stones = []
    for x, y, random in canvas.grid.spots(gap, density):
        radius = smallest + (largest - smallest) * random.random() ** 2
        _boulder(canvas, x, y, 0.5, radius, random)
        stones.append((x, y, radius))
    return stones


def rock(canvas: Canvas, region: Region) -> None:
    depth, dry = canvas.depth(region), canvas.open > 0.8
    canvas.lay(canvas.mottled("#45442f", "#6e6a4e", 12, 0.16), step(-6, 5, depth + canvas.fine * 4))
    canvas.pebbles(7, (depth > 1) * 0.5, 5, "#8f8b7e")
    random = np.random.default_rng(region.seed)
    for x, y, radius in region.packed(8, 78, 0.16).tolist():
        _boulder(canvas, x, y, 2, radius, random)
    if canvas.ground == "grass":
        canvas.tufts(11, dry * (abs(depth + 1) < 5) * 0.75, 15, ("#7c983f", "#9aa94e"))


def scree(canvas: Canvas, region: Region) -> None:
    depth = canvas.depth(region)
    canvas.rough(canvas.mottled("#6d685a", "#958e7b", 30, 0.17), depth)
    canvas.pebbles(6.5, (depth > 1) * 0.6, 3.3)
    scatter_stones(canvas, 17, (depth > 6) * (0.55 + 0.3 * canvas.grid.noise(60)), 4, 10)


def wall(canvas: Canvas, lines: Lines) -> None:
    canvas.lay(rgb("#33302a"), canvas.grid.inside(canvas.depth(lines, 0)))
    random = np.random.default_rng(lines.seed)
    for height, drop, offsets in COURSES:
        for points, headings in lines.walks(random.uniform(19, 24)):
            for (x, y), (dx, dy) in zip(points.tolist(), headings.tolist(), strict=True):
                for offset in offsets:
                    slip = random.uniform(-4, 4)
                    at = x - dy * offset + dx * slip, y + dx * offset + dy * slip + drop, height
                    _walling(canvas, at, (12.5, 8.5, 6), math.atan2(dy, dx), random)
    for points, headings in lines.walks(14):
        for (x, y), (dx, dy) in zip(points.tolist(), headings.tolist(), strict=True):
            _walling(canvas, (x, y - 8, 21), (8.5, 10.5, 8), math.atan2(dy, dx), random)


def _walling(
    canvas: Canvas,
    at: tuple[float, float, float],
    radii: tuple[float, float, float],
    turn: float,
    random: np.random.Generator,
) -> None:
    size, seed = vec(*radii) * random.uniform(0.85, 1.15, 3), int(random.integers(2**30))
    canvas.relief.stone(at, size, turn + random.uniform(-0.25, 0.25), _grey(random), seed)


def masonry(canvas: Canvas, region: Region) -> None:
    """A wall too thick and high to climb: a paved top, and a coursed face towards the viewer."""
    if not (part := canvas.relief.grid.part(region.bounds(2))):
        return
    grid, window = part
    depth = region.depth(grid.x, grid.y, 30)
    top = np.minimum(depth, region.depth(grid.x, grid.y + 14, 30))
    for where, course, light in ((depth > 0, 7, 0.55), (top > 0, 19, 1.0)):
        row = (grid.y + grid.noise(30) * course * 0.12) / course
        column = (grid.x + grid.noise(24) * 4) / 29 + chance(row) * 5
        joint = np.minimum((0.5 - abs(row % 1 - 0.5)) * course, (0.5 - abs(column % 1 - 0.5)) * 29)
        bevel = step(0, 3, np.minimum(joint, abs(top)))
        paint = mix(rgb("#8f908c"), rgb("#b5a98f"), chance(column, row) / 2 + 0.5)
        paint *= (light * (0.45 + 0.55 * bevel))[..., None] * grid.lit(bevel * 1.2)
        height = 30 + bevel * 2 if light == 1 else 1 + np.minimum(depth, 14) * 2
        canvas.relief.slab(window, where, height, paint, stony=True)


def hearth(canvas: Canvas, region: Region) -> None:
    grid, depth = canvas.grid, canvas.depth(region, 0)
    canvas.colour *= 1 + step(-90, 0, depth)[..., None] * vec(0.3, 0.16, 0)
    canvas.snow *= depth < 0
    heat = step(12, 46, depth) * (0.66 + 0.42 * grid.noise(15, 3) + 0.12 * canvas.fine)
    fire = mix(canvas.mottled("#1d1815", "#57504a", 9, 0.2), rgb("#b3260c"), step(0.12, 0.4, heat))
    fire = mix(
        mix(fire, rgb("#ff8f1f"), step(0.4, 0.7, heat)), rgb("#ffe9a0"), step(0.7, 1.1, heat)
    )
    canvas.lay(fire, grid.inside(depth))
    for x, y, random in grid.spots(21, (depth > 27) * 0.7):
        angle = random.uniform(0, math.pi)
        ends = np.array([-19, 19])
        log = xyz(x + ends * math.cos(angle), y + ends * math.sin(angle), 2)
        charred = np.stack([rgb(code) for code in ("#7a5634", "#4b3320", "#2e2119", "#1d1815")])
        canvas.relief.cord(log, 4.2, charred)
    random = np.random.default_rng(region.seed)
    for x, y in region.inset(7, 14).tolist():
        _boulder(canvas, x, y, 3, random.uniform(7.5, 9.5), random)

"""Trees, hedges, scrub and crops, and the snowdrifts that bury them."""

import numpy as np

from game.art.board.canvas import Canvas
from game.art.board.region import Lines, Region
from game.art.sculpt import mix, rgb, step, unit, vec, xyz

# Leaves in the shade and in the sun.
GREENS = (("#28421b", "#93ab4c"), ("#243e20", "#7c9f52"), ("#33471a", "#a6b050"))
HEATH = (
    ("#3a4a22", "#8a9a48"),
    ("#47402f", "#8d7a80"),
    ("#4a4f20", "#aaa548"),
    ("#4d4424", "#a58a4c"),
)


def foliage(
    canvas: Canvas,
    at: tuple[float, float, float],
    radius: float,
    leaves: tuple[str, str],
    seed: int,
) -> None:
    """A dome of clump foliage."""
    x, y, z = at
    if not canvas.grid.part((x - radius - 5, y - radius - 5, x + radius + 5, y + radius + 5)):
        return
    random, (dark, light) = np.random.default_rng(seed), map(rgb, leaves)
    leaf = min(3.6, 1.2 + radius * 0.11)
    way = unit(random.normal(size=(int(4.2 * (radius / leaf) ** 2), 3)))
    way[:, 2] = abs(way[:, 2])
    out = (radius - leaf * 0.6) * random.uniform(0.8, 1.05, (len(way), 1))
    sunny = np.clip(way @ vec(-0.42, -0.4, 0.62) + 0.12, 0, 1) * random.uniform(
        0.45, 1.15, len(way)
    )
    canvas.relief.beads(vec((x, y, z - radius * 0.3)), radius * 0.8, dark * 0.6)
    sizes = leaf * random.uniform(0.65, 1.15, len(way))
    canvas.relief.beads(vec(*at) + way * out * vec(1, 1, 0.7), sizes, mix(dark, light, sunny))


def trees(canvas: Canvas, region: Region) -> None:
    depth = canvas.depth(region, 2)
    canvas.lay(canvas.mottled("#1c2a14", "#34431f", 10, 0.2), step(-4, 2, depth + canvas.fine * 3))
    random = np.random.default_rng(region.seed)
    for x, y, radius in region.packed(10, 62, 0.2).tolist():
        leaves = GREENS[random.integers(len(GREENS))]
        boughs = [(x, y, radius * 0.42, radius if radius < 26 else radius * 0.6)]
        if radius >= 26:
            for angle in (np.arange(7) + random.uniform(0, 0.6, 7)) * 2 * np.pi / 7:
                size = radius * random.uniform(0.38, 0.48)
                dx, dy = (radius - size) * np.cos(angle), (radius - size) * np.sin(angle)
                boughs.append((x + dx, y + dy, radius * 0.26, size))
        for bx, by, z, size in boughs:
            foliage(canvas, (bx, by, z), size, leaves, int(random.integers(2**30)))


def hedge(canvas: Canvas, lines: Lines) -> None:
    canvas.lay(rgb("#1f2c15"), canvas.grid.inside(canvas.depth(lines, 0)))
    random = np.random.default_rng(lines.seed)
    for points, _ in lines.walks(12):
        for x, y in (points + random.uniform(-1.5, 1.5, points.shape)).tolist():
            at, leaves = (x, y - 1, random.uniform(12, 17)), GREENS[random.integers(2)]
            foliage(canvas, at, random.uniform(13.5, 16.5), leaves, int(random.integers(2**30)))


def scrub(canvas: Canvas, region: Region) -> None:
    depth = canvas.depth(region)
    heath = canvas.mottled("#4a4b29", "#746d3c", 26, 0.16)
    canvas.rough(heath, depth)
    canvas.tufts(13, (depth > 5) * 0.6, 15, ("#b3a562", "#8d8f48", "#a1803f"))
    for x, y, random in canvas.grid.spots(21, (depth > 11) * (0.75 + 0.4 * canvas.grid.noise(55))):
        leaves = HEATH[random.choice(len(HEATH), p=(0.62, 0.13, 0.15, 0.1))]
        for dx, dy in random.uniform(-7, 7, (3, 2)).tolist():
            seed = int(random.integers(2**30))
            foliage(canvas, (x + dx, y + dy, 2), random.uniform(5.5, 10.5), leaves, seed)


def crops(canvas: Canvas, region: Region) -> None:
    grid = canvas.grid
    for field in region.parts:
        if not grid.part(field.bounds(15)):
            continue
        depth = canvas.depth(field, 2)
        furrow = np.cos(field.box.local(grid.x, grid.y)[1] * 2 * np.pi / 27)
        soil = canvas.mottled("#54402a", "#755a38", 24, 0.12) * grid.lit(furrow * 1.3)
        canvas.rough(soil, depth)
        sown = (depth > 7) * (furrow > 0.45)
        canvas.tufts(5.5, sown * 0.9, 15, ("#cdb055", "#bfa04a", "#a8a04c"), spread=0.45)
        x, y, luck = grid.scatter(4.2, sown * 0.8)
        ears = mix(rgb("#c49f45"), rgb("#f0d988"), luck[:, 0])
        canvas.relief.beads(xyz(x, y - 7 - 5 * luck[:, 1], 0.4), 1.25, ears)


def drift(canvas: Canvas, region: Region) -> None:
    grid, depth = canvas.grid, canvas.depth(region)
    ridges = 1 - abs(np.sin((grid.y + grid.x * 0.55) / 15 + grid.noise(70, 2) * 2.2))
    height = step(-3, 22, depth) * (9 + ridges * 6 + grid.noise(45, 2) * 3)
    light = grid.lit(height + grid.noise(3.4) * 0.12)[..., 0]
    paint = mix(rgb("#93a9c9"), rgb("#fdfdfb"), step(0.4, 1.2, light))
    canvas.colour *= 1 - step(-11, 0, depth)[..., None] * vec(0.36, 0.29, 0.17)
    canvas.lay(paint * (1 + 0.015 * canvas.fine)[..., None], step(-1.5, 1.5, depth + canvas.fine))

"""Roads, hills, and woods that can be walked through."""

import numpy as np

from game.art.board.canvas import Canvas
from game.art.board.ground import GROUNDS
from game.art.board.plants import foliage
from game.art.board.region import Region
from game.art.sculpt import Array, blur, mix, rgb, step, vec

# Packed earth on each ground, dark and light.
_ROADS = {
    "grass": ("#8f7249", "#bda173"),
    "snow": ("#8a8177", "#bdbcb8"),
    "sand": ("#8d744b", "#ad9464"),
    "floor": ("#8f7249", "#bda173"),
}
_SUMMITS = {"grass": "#b0ad62", "snow": "#fbfcfb", "sand": "#e2d2a2", "floor": "#a07a4c"}
_SLOPE = 58  # from a hill's foot to its level top
# Paler than the trees that nobody can enter. Each is in the shade and in the sun.
_BIRCHES = (("#3d5a1e", "#b9cc5c"), ("#35571f", "#9dc060"), ("#55601c", "#dccb58"))


def road(canvas: Canvas, region: Region) -> None:
    """Packed earth, with a wheel's rut along each side and weeds between them."""
    grid, depth = canvas.grid, canvas.depth(region, 2.5)
    earth = canvas.mottled(*_ROADS[canvas.ground], 48, 0.08)
    wander = depth + grid.noise(85, 2) * 3.5
    rut = step(8, 2, abs(wander - 27)) * (0.45 + 0.55 * step(-0.7, 0.3, grid.noise(70, 2)))
    earth *= grid.lit(rut * -2.2 - step(-2, 12, depth) * 2.5) * (1 - 0.17 * rut)[..., None]
    puddle = step(0.62, 0.68, rut * grid.noise(44, 2)) * (canvas.ground != "sand")
    earth = mix(earth, rgb("#7f9597"), puddle * 0.8)
    crown = step(39, 47, wander) * step(66, 54, wander)
    weeds = crown * step(-0.2, 0.7, grid.noise(34, 2) + canvas.fine * 0.7)
    earth = mix(earth, GROUNDS[canvas.ground](canvas), weeds * 0.6)
    canvas.darken(0.16 * step(-16, -2, depth))
    canvas.lay(earth, step(-4, 3, depth + canvas.fine * 4))
    canvas.pebbles(10, (depth > 2) * (rut < 0.2) * (0.06 + 0.4 * (depth < 11)), 3.8)


def hill(canvas: Canvas, region: Region) -> None:
    """A slope up to a level top. One that is drawn within another stands on it."""
    for tier in region.tiers:
        _rise(canvas, tier)


def _rise(canvas: Canvas, region: Region) -> None:
    grid, depth = canvas.grid, canvas.depth(region, 2.5)
    # Blurring rounds off the creases that run in from the outline's corners.
    inward = blur(depth, 6 * grid.scale)
    up = np.clip(inward / _SLOPE, 0, 1)
    slope = step(0, 0.12, up) * step(1, 0.75, up)
    sheep_tracks = np.sin(inward / 2.6 + grid.noise(40, 2) * 3) * 0.32
    height = up * (2 - up) * 21 + (sheep_tracks + grid.noise(24, 3) * 1.1) * slope
    light = grid.lit(height)
    turf = mix(GROUNDS[canvas.ground](canvas), rgb(_SUMMITS[canvas.ground]), up * 0.33)
    scar = step(0.35, 0.75, grid.noise(42, 3) + canvas.fine * 0.35) * slope * step(0.7, 0.4, up)
    turf = mix(turf, canvas.mottled(*_ROADS[canvas.ground], 14, 0.14), scar * 0.8)
    if canvas.ground == "snow":  # its shadows are blue, and it cannot get any whiter
        light = np.minimum(light, 1.06) ** vec(0.85, 0.72, 0.5)
    canvas.darken(0.26 * step(-15, 1, depth))
    cover = step(-3, 3, depth + canvas.fine * 2)
    canvas.colour = mix(canvas.colour, turf * light, cover)
    canvas.worn *= 1 - cover
    canvas.pebbles(11, (scar > 0.5) * 0.5, 5.5, "#9a968a")


def wood(canvas: Canvas, region: Region) -> None:
    """Small trees that stand well apart, so that a figure among them is still on clear ground."""
    grid, depth = canvas.grid, canvas.depth(region)
    litter = canvas.mottled("#443620", "#735630", 17, 0.2)
    floor = mix(litter, canvas.mottled("#2f4520", "#55692b", 12, 0.16), _moss(canvas))
    dapple = step(0.1, 0.6, grid.noise(19, 2, 1.5))
    canvas.rough(floor * (0.86 + 0.36 * dapple)[..., None], depth)
    canvas.pebbles(6.5, (depth > 4) * 0.3 * (1 - _moss(canvas)), 2, "#c08a3c")  # fallen leaves
    ferns = (depth > 9) * step(-0.1, 0.6, grid.noise(47)) * 0.8
    canvas.tufts(16, ferns, 14, ("#6f9440", "#8aa345", "#a07c38"), spread=1.7)
    random = np.random.default_rng(region.seed)
    spots = region.packed(15, 47, 0.1)
    dry = canvas.avoided.depth(spots[:, 0], spots[:, 1]) < -0.8 * spots[:, 2]
    for x, y, room in spots[dry].tolist():
        seed, luck = int(random.integers(2**30)), random.random()
        if not grid.part((x - 60, y - 60, x + 60, y + 60)):
            continue
        if room > 25 or luck < 0.4:
            _birch(canvas, x, y, room, np.random.default_rng(seed))
        elif luck < 0.55:
            canvas.relief.post(x, y, 9, 5.5, rgb("#5d452c"))
        elif luck < 0.68:
            reach = room * vec(np.cos(seed), np.sin(seed) * 0.6, 0)
            canvas.relief.cord(vec(x, y, 2) + vec((-1,), (1,)) * reach, (4, 2.8), rgb("#7a6244"))


def _moss(canvas: Canvas) -> Array:
    return step(-0.2, 0.5, canvas.grid.noise(58, 3) + canvas.fine * 0.3)


def _birch(canvas: Canvas, x: float, y: float, room: float, random: np.random.Generator) -> None:
    """A white trunk under a loose crown, all within `room` of a spot."""
    crown, top = room * 0.72, y - room * 0.26
    foot = x + random.uniform(-3, 3), y + room * 0.88, 1
    bark = mix(rgb("#f0ead8"), rgb("#3c352c"), (random.random(14) < 0.22) * 0.8)
    canvas.relief.cord(vec(foot, (x, top, 22)), (1.8 + room * 0.05, 2), bark)
    leaves = _BIRCHES[random.choice(len(_BIRCHES), p=(0.45, 0.4, 0.15))]
    boughs = [(x, top - crown * 0.1, 31, crown * 0.58)]
    for angle in (np.arange(6) + random.uniform(0, 0.7, 6)) * np.pi / 3:
        size = crown * random.uniform(0.36, 0.5)
        out = crown * 1.08 - size
        boughs.append((x + out * np.cos(angle), top + out * np.sin(angle) * 0.8, 25, size))
    for bx, by, z, size in boughs:
        foliage(canvas, (bx, by, z), size, leaves, int(random.integers(2**30)))

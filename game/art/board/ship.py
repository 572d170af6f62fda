"""Longships. The hull is the shape itself; a plain rectangle gets a hull and oars to fill it."""

import numpy as np

from game.art.board.canvas import Canvas
from game.art.board.region import Box, Region
from game.art.board.timber import WOOD, planks, raised
from game.art.sculpt import Array, mix, rgb, step, unit, vec

RED, BONE, GOLD, TAR = map(rgb, ("#a83426", "#e6dbbd", "#d9a843", "#2a2320"))
SQUARE = 0.9  # a shape that fills this much of its box is no hull


def ships(canvas: Canvas, region: Region) -> None:
    for shape in region.parts:
        if not canvas.grid.part(shape.bounds(40)):
            continue
        keel = _keel(shape)
        canvas.snow *= canvas.depth(shape, 0) < -40  # her crew keeps her swept
        hull = shape
        if shape.fullness > SQUARE:
            hull = _fair_hull(keel, shape.size)
            canvas.darken(0.22 * step(-3, 3, canvas.depth(shape, 0)))
            _oars(canvas, keel)
        _planking(canvas, hull, keel)
        _shields(canvas, hull, keel)
        _rig(canvas, keel)
        _dragon(canvas, keel)


def _keel(shape: Region) -> Box:
    """The box along the ship, whose axis points to the bow: the end nearer the board's middle."""
    points, axis = shape.points, shape.box.axis
    cut = ((abs(points) <= 1) | (abs(points - shape.size) <= 1)).any(1)
    if shape.fullness <= SQUARE:
        if 1 < cut.sum() < len(points):
            spans = points[~cut] - (points[cut].min(0) + points[cut].max(0)) / 2
        else:
            spans = (points[:, None] - points).reshape(-1, 2)
        axis = unit(spans[np.linalg.norm(spans, axis=1).argmax()] + 1e-4)
    inland = vec(*shape.size) / 2 - shape.box.centre
    return shape.box_along(axis if axis @ inland >= 0 else -axis)


def _fair_hull(keel: Box, size: tuple[int, int]) -> Region:
    share = np.linspace(-1, 1, 21)
    beam = (1 - abs(share) ** 2.6) * keel.half_width * 0.86
    along = np.concatenate([share, share[::-1]]) * keel.half_length
    outline = keel.at(along, np.concatenate([beam, -beam[::-1]]))
    return Region([tuple((round(x), round(y)) for x, y in outline.tolist())], size)


def _oars(canvas: Canvas, keel: Box) -> None:
    for along in np.linspace(-0.86, 0.86, 2 + int(keel.half_length / 20)) * keel.half_length:
        for side in (-1, 1):
            ends = keel.at(vec(along * 0.9, along * 1.08), vec(0, side * (keel.half_width - 3)))
            canvas.relief.cord(raised(ends, 1), (1.8, 1.8, 1.8, 1.8, 3.4, 3.6), WOOD * 1.2)


def _planking(canvas: Canvas, hull: Region, keel: Box) -> None:
    if not (part := canvas.relief.grid.part(hull.bounds(2))):
        return
    grid, window = part
    depth = hull.depth(grid.x, grid.y, 60)
    inboard = np.minimum(depth, hull.depth(grid.x, grid.y + 11, 60))
    along, across = keel.local(grid.x, grid.y)
    slab = canvas.relief.slab
    slab(window, depth > 0, 6 + np.minimum(depth, 11), planks(along, depth, 5, WOOD * 0.55))
    strakes = planks(along, inboard, 8, WOOD * 0.78) * grid.lit(step(26, 0, inboard) * 5)
    inside = mix(strakes, planks(along, across, 12, WOOD * 0.8), inboard > 24)
    slab(window, inboard > 0, 18 + 6 * step(24, 0, inboard), inside)
    thwart = (along + 7) % 40
    slab(window, (inboard > 0) & (thwart < 13), 25, planks(across, thwart, 13, WOOD * 1.15))
    rail = np.sqrt(np.clip(1 - (inboard / 3.5 - 1) ** 2, 0, 1))
    slab(window, rail > 0, 26 + rail * 3, WOOD * 1.08 * grid.lit(rail * 1.6))


def _shields(canvas: Canvas, hull: Region, keel: Box) -> None:
    radius = min(11.5, keel.half_width * 0.24)
    points = hull.inset(radius * 0.6, radius * 2.3)
    along = keel.local(points[:, 0], points[:, 1])[0]
    for index, (x, y) in enumerate(points[abs(along) < keel.half_length * 0.72].tolist()):
        if part := canvas.relief.grid.part((x - radius, y - radius, x + radius, y + radius)):
            grid, window = part
            out = np.hypot(grid.x - x, grid.y - y) / radius
            quarter = (np.arctan2(grid.y - y, grid.x - x) * 2 / np.pi + index * 0.37) % 2 > 1
            first, second = ((RED, BONE), (GOLD, TAR), (BONE, TAR * 2), (RED, GOLD))[index % 4]
            paint = mix(mix(first, second, quarter), WOOD * 0.45, out > 0.85)
            canvas.relief.slab(window, out < 1, 32 - out, paint * grid.lit(out * out * -1.5))
            canvas.relief.beads(vec((x, y, 32)), radius * 0.28, rgb("#b4bdc6"))


def _rig(canvas: Canvas, keel: Box) -> None:
    """The yard lowered along the ship, with its striped sail furled."""
    ends = keel.at(vec(-1, 1) * keel.half_length) - keel.centre
    middle, girth = keel.centre - vec(0, 6), min(11, keel.half_width * 0.2)
    canvas.relief.cord(raised(middle + ends * 0.68, 30), 2.8, WOOD * 0.7)
    stripes = np.stack([RED, BONE] * max(2, int(keel.half_length / 30)) + [RED])
    folds = girth * vec(0.5, 0.95, 0.8, 1, 0.85, 1, 0.8, 0.95, 0.5)
    canvas.relief.cord(raised(middle + ends * 0.55, 30), folds, stripes)


def _dragon(canvas: Canvas, keel: Box) -> None:
    """The stem and its head, turned to show the profile, and the curled tail astern."""
    size = min(1, keel.half_width / 48)
    flip = 1 if keel.axis[0] >= 0 else -1

    def carve(end: int, joints: Array, radii: tuple[float, ...], paint: Array) -> None:
        foot = keel.at(end * (keel.half_length - 16 * size))
        points = foot + joints * vec(flip * end, 1) * size
        canvas.relief.cord(raised(points, 34 + 6 * (paint is not RED)), vec(*radii) * size, paint)

    bands = np.stack([WOOD * 0.85, GOLD] * 3 + [WOOD * 0.85])
    carve(1, vec((0, -2), (4, -13), (1, -24), (3, -33)), (6.5, 5.5, 6), bands)
    for spine in range(4):
        root = vec(1 - spine * 0.7, -36 + spine * 6.5)
        carve(1, root + vec((0, 0), (-13, -9 + spine * 2.5)), (4, 0.6), RED)
    carve(1, vec((9, -30), (29, -29)), (2, 1), RED)
    carve(1, vec((5, -29), (22, -22)), (4.5, 2), WOOD * 0.85)
    carve(1, vec((3, -34), (12, -37), (26, -37)), (7.5, 6.4, 3.6), WOOD)
    eye = keel.at(keel.half_length - 16 * size) + vec(10 * flip, -38) * size
    canvas.relief.beads(
        raised(np.stack([eye, eye]), vec(47, 50)), vec(2.6, 1.2) * size, np.stack([BONE, TAR])
    )
    turn = np.linspace(0, 7.5, 24)
    curl = np.stack([np.sin(turn), np.cos(turn)], -1) * (12 - turn[:, None] * 1.2) - vec(0, 15)
    carve(-1, curl, (5, 3.5, 2), WOOD * 0.9)

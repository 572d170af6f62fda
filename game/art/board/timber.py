"""Fences, bridges and the furniture of a hall."""

import numpy as np

from game.art.board.canvas import Canvas
from game.art.board.grid import chance, noise_at
from game.art.board.region import Box, Lines, Region
from game.art.sculpt import TILT, Array, mix, rgb, step, unit, vec, xyz

WOOD = rgb("#a87844")


def planks(along: Array, across: Array, width: float, wood: Array, length: float = 0) -> Array:
    """Grained boards side by side, and end to end if they have a length."""
    row = across / width
    luck = chance(row)
    joint = (0.5 - abs(row % 1 - 0.5)) * width
    if length:
        run = along / length + luck * 7
        joint = np.minimum(joint, (0.5 - abs(run % 1 - 0.5)) * length)
        luck = chance(run, row)
    grain = np.sin(noise_at(along / 70 + luck * 99, across / 7) * 9)
    grain = grain * 0.06 + noise_at(along / 22, across / 1.3) * 0.06
    tone = (1 + 0.13 * luck + grain) * (0.42 + 0.58 * step(0.2, 1.9, joint))
    paint: Array = wood * tone[..., None]
    return paint


def raised(points: Array, height: Array | float) -> Array:
    """Places in the picture, with a height."""
    return xyz(points[..., 0], points[..., 1], height)


def fence(canvas: Canvas, lines: Lines) -> None:
    """Wattle on a low bank. Its foot is drawn below the line, so that the whole straddles it."""
    depth = canvas.depth(lines, 1)
    canvas.lay(canvas.mottled("#54432a", "#75603c", 14, 0.14), step(-2, 3, depth + canvas.fine * 3))
    random = np.random.default_rng(lines.seed)
    for posts, headings in lines.walks(32):
        for x, y in posts.tolist():
            canvas.relief.post(x, y + 11, 33, 3.9, WOOD * 0.62)
        index = np.arange(len(posts))
        gone = np.linspace(0, index[-1], 8 * len(posts))
        x, y, dx, dy = (np.interp(gone, index, axis) for axis in (*posts.T, *headings.T))
        for rod in range(7):
            weave, z = (
                np.cos((gone + rod) * np.pi) * 5,
                3 + rod * 3.8 + np.sin(gone * 2 + rod) * 0.8,
            )
            joints = xyz(x - dy * weave, y + dx * weave + 11 - z * TILT, z + dx * weave * TILT)
            canvas.relief.cord(joints, 2.2, WOOD * random.uniform(0.8, 1.2))


def bridge(canvas: Canvas, deck: Region, way: Box) -> None:
    """Planks across the way, with a log along each side. It is flat, as the rules have it."""
    grid, depth = canvas.grid, canvas.depth(deck, 0)
    along, across = way.local(grid.x, grid.y)
    canvas.darken(0.5 * step(-7, 4, deck.depth(grid.x - 7, grid.y - 9)) * (1 - canvas.open))
    ends = chance(along / 19) * 2
    boards = planks(across, along, 19, rgb("#a3835a")) * (1 + 0.1 * grid.noise(50, 3))[..., None]
    canvas.lay(
        boards * (0.7 + 0.3 * step(0, 4, depth + ends))[..., None], grid.inside(depth + ends)
    )
    pegs = np.linspace(-1, 1, 2 + int(way.half_length / 28)) * (way.half_length - 7)
    for side in (-1, 1):
        points = way.at(pegs, side * (way.half_width - 8))
        points = points[deck.holds(*points.T)]
        if len(points):
            canvas.relief.cord(raised(points, 2), 4.2, WOOD * 0.72)
        for x, y in points.tolist():
            canvas.relief.post(x, y + 3, 11, 4.8, WOOD * 0.6)


def _seat(canvas: Canvas, box: Box, height: float, within: Array | None = None) -> None:
    """One plank on legs."""
    reach = abs(box.axis) * box.half_length + abs(box.across) * box.half_width + 6
    if not (part := canvas.relief.grid.part((*(box.centre - reach), *(box.centre + reach)))):
        return
    grid, window = part
    allowed = True if within is None else within[window]
    for drop, light in ((2, 0.5), (-2, 1.08)):
        along, across = box.local(grid.x, grid.y - drop)
        depth = np.minimum(box.half_length - abs(along), box.half_width - abs(across))
        wide = 2 * box.half_width
        paint = planks(along + box.centre.sum(), across + box.half_width, wide, WOOD * light)
        canvas.relief.slab(window, (depth > 0) & allowed, height - drop, paint)


def bench(canvas: Canvas, lines: Lines) -> None:
    canvas.lay(rgb("#2a1d14"), canvas.grid.inside(canvas.depth(lines, 0) - 2) * 0.7)
    for start, end in lines.edges:
        length = float(np.linalg.norm(end - start))
        box = Box((start + end) / 2, (end - start) / length, length / 2 + 9, 11.5)
        _seat(canvas, box, 16)
        pegs = box.at(vec(-1, -1, 1, 1) * (length / 2 - 4), vec(-5, 5, -5, 5)) - vec(0, 2)
        canvas.relief.beads(raised(pegs, 18), 1.5, WOOD * 0.45)


def benches(canvas: Canvas, region: Region) -> None:
    """Benches shoved about on a litter of rushes."""
    depth = canvas.depth(region, 2)
    canvas.rough(canvas.mottled("#4a3822", "#66502e", 20, 0.15), depth)
    canvas.tufts(12, (depth > 8) * 0.5, 12, ("#a8904f", "#8a7440"), spread=2.5)
    random = np.random.default_rng(region.seed)
    for room in region.parts:
        box, within = room.box, canvas.relief.enlarged(canvas.depth(room, 0) > 4)
        seats, rows = max(1, round(box.half_length / 55)), max(1, round(box.half_width / 19))
        for along in (np.arange(seats) * 2 + 1) / seats - 1:
            for across in (np.arange(rows) * 2 + 1) / rows - 1:
                centre = box.at(along * (box.half_length - 4), across * (box.half_width - 4))
                axis = unit(box.axis + box.across * random.uniform(-0.13, 0.13))
                _seat(canvas, Box(centre, axis, box.half_length / seats - 10, 9), 11, within)


def table(canvas: Canvas, region: Region) -> None:
    for board in region.parts:
        if not (part := canvas.relief.grid.part(board.bounds(2))):
            continue
        grid, window = part
        depth = board.depth(grid.x, grid.y, 40)
        top = np.minimum(depth, board.depth(grid.x, grid.y + 7, 40))
        along, across = board.box.local(grid.x, grid.y)
        wood = planks(along, across, 23, rgb("#b98a52"))
        canvas.relief.slab(window, depth > 0, 17, wood * 0.45)
        canvas.relief.slab(window, top > 0, 22, wood * grid.lit(step(0, 3, top) * 1.6))
    random = np.random.default_rng(region.seed)
    for x, y, _ in region.packed(17, 30, 0).tolist():
        _dish(canvas, x, y - 3, int(random.integers(4)))


def _dish(canvas: Canvas, x: float, y: float, course: int) -> None:
    """A cup, or a platter with its bread, meat or cheese."""
    relief = canvas.relief
    if course == 0:
        relief.cord(vec((x, y + 2, 22), (x, y - 4, 27)), 4.6, rgb("#d9cba4"))
        relief.beads(vec((x, y - 4.5, 30)), 3.2, rgb("#6b3d12"), 0.8)
    elif part := relief.grid.part((x - 13, y - 13, x + 13, y + 13)):
        grid, window = part
        out = np.hypot(grid.x - x, grid.y - y)
        rim = step(7, 11, out)
        paint = mix(rgb("#8d9094"), rgb("#c3c7ca"), rim) * grid.lit(rim * 1.5)
        relief.slab(window, out < 12, 24 + rim, paint)
        food = rgb(("#c98f48", "#8f3f22", "#e6cb6a")[course - 1])
        relief.cord(vec((x - 3, y + 1, 24), (x + 3, y - 2, 24)), (5.2, 3.8), food)

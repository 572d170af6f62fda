"""Polygons for what Tiled draws as curves and as tiles."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from math import ceil, cos, dist, pi, sin, sqrt

from game.files.tiled.objects import Spot

Cell = tuple[int, int]
Loop = list[Cell]


def rounded(corners: list[Spot], capsule: bool, tolerance: float) -> list[Spot]:
    """The ellipse or capsule in a rectangle, to within a tolerance and with the same area."""
    origin, below, _, beside = corners
    width, height = dist(origin, beside), dist(origin, below)
    across, down = (min(width, height) / 2,) * 2 if capsule else (width / 2, height / 2)
    steps = min(max(ceil(pi / 4 * sqrt(max(across, down) / (3 * tolerance))) + 1, 3), 400)
    step = pi / 2 / steps
    # A polygon inside the curve falls short of its area, so the vertices stand a little outside.
    swell = sqrt(step / sin(step))
    points = []
    for quarter, (side_x, side_y) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        centre_x = width / 2 + side_x * (width / 2 - across)
        centre_y = height / 2 + side_y * (height / 2 - down)
        for index in range(steps + 1):
            angle = (quarter * steps + index) * step
            radius = 1 if capsule and index in (0, steps) else swell
            u = (centre_x + across * radius * cos(angle)) / width
            v = (centre_y + down * radius * sin(angle)) / height
            x = origin[0] + u * (beside[0] - origin[0]) + v * (below[0] - origin[0])
            y = origin[1] + u * (beside[1] - origin[1]) + v * (below[1] - origin[1])
            points.append((x, y))
    return [p for i, p in enumerate(points) if dist(p, points[i - 1]) > 1e-9] or [origin]


def patches(cells: set[Cell]) -> Iterator[set[Cell]]:
    """The groups of cells that share sides, in reading order."""
    left = set(cells)
    for start in sorted(cells, key=lambda cell: cell[::-1]):
        if start not in left:
            continue
        left.remove(start)
        patch = [start]
        for x, y in patch:
            for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if near in left:
                    left.remove(near)
                    patch.append(near)
        yield set(patch)


def loops(patch: set[Cell]) -> list[Loop]:
    """The corners of a patch's outline, and then those of each of its holes."""
    edges = {
        (start, heading)
        for x, y in patch
        for outside, start, heading in (
            ((x, y - 1), (x, y), (1, 0)),
            ((x + 1, y), (x + 1, y), (0, 1)),
            ((x, y + 1), (x + 1, y + 1), (-1, 0)),
            ((x - 1, y), (x, y + 1), (0, -1)),
        )
        if outside not in patch
    }
    found = []
    for edge in sorted(edges):
        loop = []
        while edge in edges:
            edges.remove(edge)
            (x, y), (dx, dy) = edge
            end = x + dx, y + dy
            # Turning left first keeps a hole apart from whatever its corner touches.
            onward = ((end, turn) for turn in ((dy, -dx), (dx, dy), (-dy, dx)))
            edge = next(e for e in onward if _has_edge(patch, *e))
            if edge[1] != (dx, dy):
                loop.append(end)
        if loop:
            found.append(loop)
    return found


def _has_edge(patch: set[Cell], start: Cell, heading: Cell) -> bool:
    """Whether the patch lies on the right of this step, and not on its left."""
    (x, y), (dx, dy) = start, heading
    right = x + (dx - dy - 1) // 2, y + (dy + dx - 1) // 2
    left = x + (dx + dy - 1) // 2, y + (dy - dx - 1) // 2
    return right in patch and left not in patch


def without_holes(patch: set[Cell]) -> list[Loop]:
    """Simple polygons that cover a patch: one, unless it must be cut level with its holes."""
    outline, *holes = loops(patch)
    if not holes:
        return [outline]
    cuts = sorted({min(y for _, y in hole) for hole in holes})
    bands = defaultdict(set)
    for cell in patch:
        bands[bisect_right(cuts, cell[1])].add(cell)
    return [loops(part)[0] for band in sorted(bands) for part in patches(bands[band])]

"""How much of the board terrain covers. Overlaps count once, and overhangs not at all."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist, fsum

from game.files.tiled import limits
from game.files.tiled.layers import Box
from game.files.tiled.objects import Spot
from game.files.tiled.reading import Reading

Polygon = Sequence[Spot]
Edge = tuple[float, float, float, float, int]  # top, bottom, x at the top, slope, polygon
_FEW_VERTICES, _DEEPEST = 48, 16


def bounds(points: Sequence[Spot]) -> Box:
    xs, ys = [x for x, _ in points], [y for _, y in points]
    return min(xs), min(ys), max(xs), max(ys)


def _sides(box: Box) -> Iterator[tuple[int, float, int]]:
    """Each side of a box, as an axis, a position on it, and the direction of the inside."""
    return ((index % 2, at, 1 if index < 2 else -1) for index, at in enumerate(box))


def _crossing(a: Spot, b: Spot, axis: int, at: float) -> Spot:
    other = a[1 - axis] + (b[1 - axis] - a[1 - axis]) * (at - a[axis]) / (b[axis] - a[axis])
    return (other, at) if axis else (at, other)


def _cut(polygon: Polygon, axis: int, at: float, inward: int) -> Polygon:
    kept = []
    for index, point in enumerate(polygon):
        before, inside = polygon[index - 1], (point[axis] - at) * inward > 0
        if inside != ((before[axis] - at) * inward > 0):
            kept.append(_crossing(before, point, axis, at))
        if inside:
            kept.append(point)
    return kept


def clip_polygon(polygon: Polygon, box: Box) -> Polygon:
    for side in _sides(box):
        polygon = _cut(polygon, *side)
    return polygon


def clip_line(line: Sequence[Spot], box: Box) -> Iterator[tuple[Spot, Spot]]:
    for a, b in pairwise(line):
        for axis, at, inward in _sides(box):
            a_out, b_out = (a[axis] - at) * inward < -1e-9, (b[axis] - at) * inward < -1e-9
            if a_out and b_out:
                break
            if a_out or b_out:
                crossing = _crossing(a, b, axis, at)
                a, b = (crossing, b) if a_out else (a, crossing)
        else:
            yield a, b


def length(segments: Sequence[tuple[Spot, Spot]]) -> float:
    return fsum(dist(a, b) for a, b in segments)


def area(polygons: Sequence[Polygon], box: Box, reading: Reading, depth: int = 0) -> float:
    """The area that polygons inside a box cover, each filled by the even-odd rule as in Tiled.

    The box is halved until few vertices are left in it, which keeps the time in proportion.
    """
    vertices = sum(map(len, polygons))
    reading.spend(vertices, "overlaps to measure", limits.MEASURING_STEPS)
    left, top, right, bottom = box
    corners = {(left, top), (right, top), (right, bottom), (left, bottom)}
    if vertices <= _FEW_VERTICES or depth == _DEEPEST:
        return _swept(polygons, reading)
    whole = (right - left) * (bottom - top)
    for polygon in polygons:
        if len(polygon) == 4 and set(polygon) == corners and _swept([polygon], reading) >= whole:
            return whole
    axis = int(bottom - top > right - left)
    middle = (box[axis] + box[axis + 2]) / 2
    first = (left, top, right, middle) if axis else (left, top, middle, bottom)
    second = (left, middle, right, bottom) if axis else (middle, top, right, bottom)
    total = 0.0
    for half, inward in ((first, -1), (second, 1)):
        parts = [part for polygon in polygons if (part := _cut(polygon, axis, middle, inward))]
        total += area(parts, half, reading, depth + 1)
    return total


def _swept(polygons: Sequence[Polygon], reading: Reading) -> float:
    """Sums level strips in which no edge ends or crosses another, so each is trapezoids."""
    edges: list[Edge] = []
    for owner, polygon in enumerate(polygons):
        for index, point in enumerate(polygon):
            (y1, x1), (y2, x2) = sorted((polygon[index - 1][::-1], point[::-1]))
            if y2 - y1 > 1e-12:
                edges.append((y1, y2, x1, (x2 - x1) / (y2 - y1), owner))
    strips = list(pairwise(sorted({y for edge in edges for y in edge[:2]})))
    total = 0.0
    while strips:
        top, bottom = strips.pop()
        reading.spend(len(edges) // 4, "overlaps to measure", limits.MEASURING_STEPS)
        middle = (top + bottom) / 2
        met = sorted((x + s * (middle - y1), s, o) for y1, y2, x, s, o in edges if y1 < middle < y2)
        crossings = {
            y
            for (xa, slope_a, _), (xb, slope_b, _) in pairwise(met)
            if abs(slope_a - slope_b) > 1e-9
            and top + 1e-7 < (y := middle + (xb - xa) / (slope_a - slope_b)) < bottom - 1e-7
        }
        if crossings:
            strips += pairwise((top, *sorted(crossings), bottom))
            continue
        inside: set[int] = set()
        for (x, _, owner), (next_x, _, _) in pairwise(met):
            inside ^= {owner}
            total += (next_x - x) * (bottom - top) if inside else 0
    return total

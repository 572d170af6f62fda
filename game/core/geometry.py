"""Points, lines and polygons.

Only + - * / and sqrt are used: trigonometry, powers, `hypot` and float `sum` give different last
digits on different machines, and a recorded move must be judged alike on all of them.
"""

from collections.abc import Iterator, Sequence
from math import sqrt

from game.core.board import Path, Point

Vector = tuple[float, float]


def distance(a: Vector, b: Vector) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    return sqrt(dx * dx + dy * dy)


def between(a: Vector, b: Vector, share: float) -> Point:
    """The point that share of the way from a to b."""
    return round(a[0] + (b[0] - a[0]) * share), round(a[1] + (b[1] - a[1]) * share)


def towards(a: Vector, b: Vector, length: float) -> Point:
    """The point at that distance from a in the direction of b."""
    return between(a, b, length / (distance(a, b) or 1))


def heading(a: Vector, b: Vector) -> Vector:
    """The unit vector from a to b."""
    length = distance(a, b)
    return ((b[0] - a[0]) / length, (b[1] - a[1]) / length) if length else (0.0, 1.0)


def nearest_on(p: Vector, a: Vector, b: Vector) -> Vector:
    """The point of the segment a-b nearest to p."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = (p[0] - a[0]) * dx + (p[1] - a[1]) * dy
    if along <= 0:
        return a
    span = dx * dx + dy * dy
    if along >= span:
        return b
    return a[0] + dx * along / span, a[1] + dy * along / span


def comes_within(p: Vector, a: Vector, b: Vector, reach: float) -> bool:
    """Whether the segment a-b passes strictly nearer to p than `reach`."""
    px, py, dx, dy = p[0] - a[0], p[1] - a[1], b[0] - a[0], b[1] - a[1]
    along = px * dx + py * dy
    if along <= 0:
        return px * px + py * py < reach * reach
    span = dx * dx + dy * dy
    if along >= span:
        px, py = px - dx, py - dy
        return px * px + py * py < reach * reach
    across = px * dy - py * dx
    return across * across < reach * reach * span


def crossing(a: Vector, b: Vector, c: Vector, d: Vector) -> float | None:
    """How far along a-b, from 0 to 1, it meets the segment c-d."""
    rx, ry, sx, sy = b[0] - a[0], b[1] - a[1], d[0] - c[0], d[1] - c[1]
    turn = rx * sy - ry * sx
    if turn == 0:
        return None
    qx, qy = c[0] - a[0], c[1] - a[1]
    share = (qx * sy - qy * sx) / turn
    return share if 0 <= share <= 1 and 0 <= (qx * ry - qy * rx) / turn <= 1 else None


def edges(polygon: Path) -> Iterator[tuple[Point, Point]]:
    return zip(polygon, polygon[1:] + polygon[:1], strict=True)


def inside(p: Vector, polygon: Path) -> bool:
    x, y = p
    ax, ay = polygon[-1]
    odd = False
    for bx, by in polygon:
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
            odd = not odd
        ax, ay = bx, by
    return odd


def holds(polygon: Path, centre: Point, radius: int) -> bool:
    """Whether a round base lies wholly inside the polygon."""
    return inside(centre, polygon) and not any(
        comes_within(centre, a, b, radius) for a, b in edges(polygon)
    )


def bounds(points: Sequence[Point]) -> tuple[int, int, int, int]:
    """Left, top, right and bottom."""
    xs, ys = [p[0] for p in points], [p[1] for p in points]
    return min(xs), min(ys), max(xs), max(ys)


def middle(points: Sequence[Point]) -> Point:
    left, top, right, bottom = bounds(points)
    return (left + right) // 2, (top + bottom) // 2


def _compass() -> tuple[Vector, ...]:
    half_root = sqrt(3) / 2
    quarter = ((1.0, 0.0), (half_root, 0.5), (0.5, half_root))
    half = quarter + tuple((-y, x) for x, y in quarter)
    return half + tuple((-x, -y) for x, y in half)


COMPASS = _compass()  # twelve directions, 30 degrees apart


def offset(p: Vector, direction: Vector, length: float) -> Point:
    return round(p[0] + direction[0] * length), round(p[1] + direction[1] * length)

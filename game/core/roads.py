"""A road is drawn as a line down its middle, and kept as the ground that it covers."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from game.core.geometry import Vector, comes_within, heading

ROAD_WIDTH = 110
_SHARPEST = 0.35  # the cosine of a bend, past which its outer corner is cut off
_LOOKS_BACK = 12  # legs that are searched for one that covers a corner


def road_along(line: Sequence[Vector], width: float) -> list[Vector]:
    """The outline, in the line's own units.

    >>> road_along([(0, 0), (100, 0), (100, 100)], 20)
    [(0.0, 10.0), (90.0, 10.0), (90.0, 100.0), (110.0, 100.0), (110.0, -10.0), (0.0, -10.0)]
    """
    line = [at for n, at in enumerate(line) if not n or at != line[n - 1]]
    return [*_verge(line, width / 2), *_verge(line[::-1], width / 2)] if len(line) > 1 else []


def _verge(line: Sequence[Vector], half: float) -> Iterator[Vector]:
    """The right-hand edge, without the loops that it would make inside a tight bend."""
    legs = list(pairwise(line))
    ways = [heading(a, b) for a, b in legs]
    for n, (x, y) in enumerate(line):
        (ax, ay), (bx, by) = ways[max(n - 1, 0)], ways[min(n, len(legs) - 1)]
        bend = ax * bx + ay * by
        outside = ax * by - ay * bx < 0
        if bend < -0.9 or (outside and bend < -_SHARPEST):
            corners = [(x - ay * half, y + ax * half), (x - by * half, y + bx * half)]
        else:
            reach = half / (1 + bend)
            corners = [(x - (ay + by) * reach, y + (ax + bx) * reach)]
        near = legs[max(0, n - _LOOKS_BACK) : n + _LOOKS_BACK]
        for corner in corners:
            covered = any(comes_within(corner, a, b, half * 0.95) for a, b in near)
            if n in (0, len(legs)) or not covered:
                yield corner

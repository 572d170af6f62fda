"""A road is drawn as a line down its middle, and kept as the ground that it covers."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from game.core.geometry import Vector, comes_within, distance, heading

ROAD_WIDTH = 110
_SHARPEST = -0.35  # the cosine of a bend, past which its corner is cut off
_NEIGHBOURS = 12  # legs each way that are searched for one that covers a point


def road_along(line: Sequence[Vector], width: float) -> list[Vector]:
    """The outline, in the line's own units.

    >>> road_along([(0, 0), (100, 0), (100, 100)], 20)
    [(0.0, 10.0), (90.0, 10.0), (90.0, 100.0), (110.0, 100.0), (110.0, -10.0), (0.0, -10.0)]
    """
    line = [at for n, at in enumerate(line) if not n or at != line[n - 1]]
    outline: list[Vector] = []
    for at in (*_verge(line, width / 2), *_verge(line[::-1], width / 2)):
        if len(outline) > 1 and comes_within(outline[-1], outline[-2], at, width / 1000):
            outline.pop()
        outline.append(at)
    return outline


def _verge(line: Sequence[Vector], half: float) -> Iterator[Vector]:
    """The right-hand edge, without the loops that it would make inside a tight bend."""
    legs = list(pairwise(line))
    for n, (start, end) in enumerate(legs):
        (x, y), (dx, dy), length = start, heading(start, end), distance(start, end)
        # Points near each end, of which some outlast a bend that covers the end itself.
        steps = [half * times for times in (0, 1, 2, 4) if half * times < length / 2]
        steps += [length - step for step in reversed(steps)]
        points = [(x + dx * step - dy * half, y + dy * step + dx * half) for step in steps]
        if n + 1 < len(legs):
            ex, ey = heading(*legs[n + 1])
            if (bend := dx * ex + dy * ey) > _SHARPEST:
                reach = half / (1 + bend)
                points.append((end[0] - (dy + ey) * reach, end[1] + (dx + ex) * reach))
                if _turns_right(legs[n], legs[n + 1]):  # the verges cross short of the end
                    points.pop(-2)
        if n and _turns_right(legs[n - 1], legs[n]):
            points.pop(0)
        near = legs[max(0, n - _NEIGHBOURS) : n + _NEIGHBOURS]
        yield from (
            at for at in points if not any(comes_within(at, *it, half * 0.99) for it in near)
        )


def _turns_right(before: tuple[Vector, Vector], after: tuple[Vector, Vector]) -> bool:
    (ax, ay), (bx, by) = heading(*before), heading(*after)
    return ax * by - ay * bx > 0

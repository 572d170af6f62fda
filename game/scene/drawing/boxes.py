"""Laying a screen out by cutting rectangles.

Lengths are design units: pixels at 1080p with normal text.
"""

from functools import lru_cache
from typing import ClassVar

from pygame import Rect

# At normal text size the window holds at least this many units; at the largest, 1100 x 830.
_LEAST_UNITS = (1440, 1080)


def scale_for(window: tuple[int, int], text_size: float) -> float:
    """Pixels to a unit.

    >>> scale_for((1920, 1080), 1), scale_for((3840, 2160), 1), scale_for((1024, 768), 1)
    (1.0, 2.0, 0.71)
    """
    fitting = min(window[0] / _LEAST_UNITS[0], window[1] / _LEAST_UNITS[1])
    return max(0.2, int(fitting * text_size * 100) / 100)


class Box(Rect):
    """A rectangle of pixels that is cut up in design units. A cut shrinks the box itself."""

    unit: ClassVar[float] = 1.0  # pixels to a unit: see `box_type`

    @property
    def units(self) -> tuple[float, float]:
        return self.width / self.unit, self.height / self.unit

    def _take(self, length: float, gap: float, room: int) -> tuple[int, int]:
        taken = max(0, min(round(length * self.unit), room))
        return taken, min(taken + round(gap * self.unit), room)

    def cut_top(self, height: float, gap: float = 10) -> "Box":
        taken, used = self._take(height, gap, self.height)
        piece = type(self)(self.x, self.y, self.width, taken)
        self.update(self.x, self.y + used, self.width, self.height - used)
        return piece

    def cut_bottom(self, height: float, gap: float = 10) -> "Box":
        taken, used = self._take(height, gap, self.height)
        piece = type(self)(self.x, self.bottom - taken, self.width, taken)
        self.height -= used
        return piece

    def cut_left(self, width: float, gap: float = 10) -> "Box":
        taken, used = self._take(width, gap, self.width)
        piece = type(self)(self.x, self.y, taken, self.height)
        self.update(self.x + used, self.y, self.width - used, self.height)
        return piece

    def cut_right(self, width: float, gap: float = 10) -> "Box":
        taken, used = self._take(width, gap, self.width)
        piece = type(self)(self.right - taken, self.y, taken, self.height)
        self.width -= used
        return piece

    def inset(self, across: float, down: float | None = None) -> "Box":
        x = min(round(across * self.unit), self.width // 2)
        y = min(round((across if down is None else down) * self.unit), self.height // 2)
        return type(self)(self.inflate(-2 * x, -2 * y))

    def centred(self, width: float, height: float) -> "Box":
        """A box of this size in the middle, or as much of it as fits."""
        return self.inset(max(0, self.units[0] - width) / 2, max(0, self.units[1] - height) / 2)

    def columns(self, *weights: float, gap: float = 14) -> list["Box"]:
        spans = _share(self.width, weights, round(gap * self.unit))
        return [type(self)(self.x + start, self.y, length, self.height) for start, length in spans]

    def rows(self, *weights: float, gap: float = 10) -> list["Box"]:
        spans = _share(self.height, weights, round(gap * self.unit))
        return [type(self)(self.x, self.y + start, self.width, length) for start, length in spans]


@lru_cache(maxsize=32)
def box_type(scale: float) -> type[Box]:
    """Boxes of one scale. It is the class that holds it, because a Rect's copies keep only that."""
    return type("Box", (Box,), {"unit": scale})


def _share(length: int, weights: tuple[float, ...], gap: int) -> list[tuple[int, int]]:
    room = max(0, length - gap * (len(weights) - 1))
    spans, start = [], 0.0
    for weight in weights:
        end = start + room * weight / sum(weights)
        spans.append((round(start), round(end) - round(start)))
        start = end + gap
    return spans


def around(hole: Rect, whole: Rect) -> list[Rect]:
    """The rest of a rectangle, in strips."""
    if not hole:
        return [whole]
    return [
        Rect(whole.x, whole.y, whole.width, hole.top - whole.top),
        Rect(whole.x, hole.bottom, whole.width, whole.bottom - hole.bottom),
        Rect(whole.x, hole.y, hole.left - whole.left, hole.height),
        Rect(hole.right, hole.y, whole.right - hole.right, hole.height),
    ]

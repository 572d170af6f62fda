"""Things to choose from, laid out as tiles."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from game.scene.drawing import furniture
from game.scene.drawing.boxes import Box

T = TypeVar("T")

TILE = furniture.NICHE._replace(colour=(74, 62, 47), radius=7)
TILE_WARM = TILE._replace(colour=(100, 85, 64))
TILE_BARRED = TILE._replace(colour=(38, 31, 25))
TILE_CHOSEN = furniture.CHOSEN._replace(colour=(134, 102, 52), radius=7, shadow=False)


def grid(box: Box, items: Sequence[T], width: float, height: float) -> Iterator[tuple[T, Box]]:
    """Each item with its place in a grid, whose rows are cut from the top of the box."""
    across = max(1, int((box.units[0] + 6) // (width + 6)))
    for start in range(0, len(items), across):
        row = box.cut_top(height, 6).columns(*[1] * across, gap=6)
        yield from zip(items[start : start + across], row, strict=False)

"""A sculpture sampled as points. Normals and paint are worked out only for those that show."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from game.art.sculpt.maths import Array, grit, unit
from game.art.sculpt.sculpture import Part

# Points are handled so many at a time, which bounds memory and stays in the processor's cache.
BATCH = 1 << 15


class Cloud:
    """`points` has a row each for x, y and z. It includes those that a mask removes."""

    def __init__(self, parts: Sequence[Part], density: float) -> None:
        self._parts = parts
        stretch = np.linalg.norm([part.matrix for part in parts], axis=2).max(1, keepdims=True)
        lengths = np.array([part.lengths for part in parts])
        self._grids = np.maximum(4, lengths * stretch * density + 2).astype(np.int64)
        self._starts = np.concatenate([[0], np.cumsum(self._grids.prod(1))])
        self.points = np.empty((3, self._starts[-1]), np.float32)
        self._kept = np.ones(self._starts[-1], bool)
        for i, part in enumerate(parts):
            span = slice(*self._starts[i : i + 2])
            u, v = _ramp(self._grids[i, 0])[:, None], _ramp(self._grids[i, 1])[None]
            local = part.surface(u, v).astype(np.float32, copy=False)
            np.matmul(part.matrix.T, local.reshape(-1, 3).T, out=self.points[:, span])
            self.points[:, span] += part.offset[:, None]
            if part.keep:
                u, v = np.broadcast_arrays(u, v)
                self._kept[span] = part.keep(u, v, local).ravel()

    def batches(self) -> Iterator[tuple[Array, Array]]:
        """The points that no mask removed, with their numbers."""
        for start in range(0, len(self._kept), BATCH):
            kept = self._kept[start : start + BATCH]
            points, index = self.points[:, start : start + BATCH], np.flatnonzero(kept)
            yield points if kept.all() else points.take(index, 1), index + start

    def sparse(self) -> Array:
        """Enough of the points to judge their extent by."""
        return self.points[:, ::5][:, self._kept[::5]]

    def extents(self, camera: Array) -> tuple[Array, Array]:
        """The least and greatest screen position of each part."""
        seen, starts = camera[:2] @ self.points, self._starts[:-1]
        return np.minimum.reduceat(seen, starts, 1).T, np.maximum.reduceat(seen, starts, 1).T

    def surface_at(self, index: Array) -> tuple[Array, Array, Array, Array]:
        """The position, normal (to either side), colour and shine of points in rising order."""
        owner = np.searchsorted(self._starts, index, "right") - 1
        rows, columns = self._grids[owner].T
        row, column = np.divmod(index - self._starts[owner], columns)
        along = self._chord(index - columns * (row > 0), index + columns * (row < rows - 1))
        around = self._chord(index - (column > 0), index + (column < columns - 1))
        position = self.points.take(index, 1).T
        colour = self._paint(owner, row / (rows - 1), column / (columns - 1), position)
        finish = np.array([(part.shine, part.rough) for part in self._parts], np.float32)
        shine, rough = finish[owner].T
        colour *= (1 + rough * grit(position, 0.9))[:, None]
        return position, unit(np.cross(along, around)), colour, shine

    def _chord(self, start: Array, end: Array) -> Array:
        return unit((self.points.take(end, 1) - self.points.take(start, 1)).T)

    def _paint(self, owner: Array, u: Array, v: Array, position: Array) -> Array:
        colour = np.empty((len(owner), 3), np.float32)
        ends = np.searchsorted(owner, np.arange(len(self._parts) + 1))
        for i in np.flatnonzero(np.diff(ends)).tolist():
            mine = slice(ends[i], ends[i + 1])
            part = self._parts[i]
            if callable(part.paint):
                colour[mine] = part.paint(u[mine], v[mine], _as_sculpted(part, position[mine]))
            else:
                colour[mine] = part.paint
        return colour


def _as_sculpted(part: Part, position: Array) -> Array:
    local: Array = (position - part.offset) @ np.linalg.inv(part.matrix)
    return local


@lru_cache(maxsize=512)
def _ramp(count: int) -> Array:
    ramp = np.linspace(0, 1, count, dtype=np.float32)
    ramp.flags.writeable = False
    return ramp

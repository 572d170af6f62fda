"""A sculpture sampled as points. Normals and paint are worked out only for those that show."""

from functools import lru_cache

import numpy as np

from game.art.sculpt.maths import Array, grit, unit
from game.art.sculpt.sculpture import Part, Sculpture


class Cloud:
    """`points` has a row each for x, y and z; `solid` lists the columns that no mask removed."""

    def __init__(self, sculpture: Sculpture, density: float) -> None:
        self._parts = parts = sculpture.parts
        stretch = np.linalg.norm([part.matrix for part in parts], axis=2).max(1, keepdims=True)
        lengths = np.array([part.lengths for part in parts])
        self._grids = np.maximum(4, lengths * stretch * density + 2).astype(np.int64)
        self._starts = np.concatenate([[0], np.cumsum(self._grids.prod(1))])
        self.points = np.empty((3, self._starts[-1]), np.float32)
        kept = np.ones(self._starts[-1], bool)
        for i, part in enumerate(parts):
            span = slice(*self._starts[i : i + 2])
            u, v = _ramp(self._grids[i, 0])[:, None], _ramp(self._grids[i, 1])[None]
            local = part.surface(u, v).astype(np.float32, copy=False)
            self.points[:, span] = part.matrix.T @ local.reshape(-1, 3).T + part.offset[:, None]
            if part.keep:
                u, v = np.broadcast_arrays(u, v)
                kept[span] = part.keep(u, v, local).ravel()
        self.solid = np.flatnonzero(kept).astype(np.int32)

    def surface_at(self, index: Array) -> tuple[Array, Array, Array, Array]:
        """The position, normal (to either side), colour and shine of the given points."""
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
        order = np.argsort(owner, kind="stable")
        ends = np.searchsorted(owner[order], np.arange(len(self._parts) + 1))
        for i in np.flatnonzero(np.diff(ends)):
            mine = order[ends[i] : ends[i + 1]]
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

"""Pixels and noise, both fixed to the board, so that tiles painted apart join without a seam."""

import math
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from game.art.sculpt import Array, step

Bounds = tuple[float, float, float, float]  # left, top, right, bottom
Window = tuple[slice, slice]

_PERIOD = 512
_LATTICE = np.random.RandomState(5).uniform(-1, 1, (_PERIOD, _PERIOD)).astype(np.float32)


def seed_of(*things: object) -> int:
    return zlib.crc32(repr(things).encode())


def chance(column: Array, row: Array | int = 0) -> Array:
    """A fixed number from -1 to 1 for each unit square."""
    i, j = (np.floor(axis).astype(np.int32) % _PERIOD for axis in (row, column))
    values: Array = _LATTICE[i, j]
    return values


def noise_at(u: Array, v: Array) -> Array:
    """Smooth noise from -1 to 1 with features one unit across, at any points."""
    (i, i1, s), (j, j1, t) = _cells(v), _cells(u)
    upper = _LATTICE[i, j] * (1 - t) + _LATTICE[i, j1] * t
    lower = _LATTICE[i1, j] * (1 - t) + _LATTICE[i1, j1] * t
    values: Array = upper + (lower - upper) * s
    return values


def _cells(position: Array) -> tuple[Array, Array, Array]:
    whole = np.floor(position)
    index = whole.astype(np.int32)
    return index % _PERIOD, (index + 1) % _PERIOD, step(0, 1, position - whole)


@dataclass(frozen=True)
class Grid:
    """A rectangle of the board's pixels. Its `x` and `y` are in hundredths of an inch."""

    left: int
    top: int
    width: int
    height: int
    scale: float  # pixels to the hundredth
    seed: int

    @cached_property
    def x(self) -> Array:
        """One row."""
        return ((np.arange(self.width, dtype=np.float32) + self.left + 0.5) / self.scale)[None]

    @cached_property
    def y(self) -> Array:
        """One column."""
        return ((np.arange(self.height, dtype=np.float32) + self.top + 0.5) / self.scale)[:, None]

    @property
    def shape(self) -> tuple[int, int]:
        return self.height, self.width

    @property
    def bounds(self) -> Bounds:
        right, bottom, s = self.left + self.width, self.top + self.height, self.scale
        return self.left / s, self.top / s, right / s, bottom / s

    def finer(self, times: int) -> "Grid":
        sides = (times * side for side in (self.left, self.top, self.width, self.height))
        left, top, width, height = sides
        return Grid(left, top, width, height, self.scale * times, self.seed)

    def part(self, bounds: Bounds) -> "tuple[Grid, Window] | None":
        """The pixels within bounds, and where they lie in this grid's arrays."""
        left, top, right, bottom = (math.floor(side * self.scale) for side in bounds)
        x0, x1 = max(0, left - self.left), min(self.width, right - self.left + 2)
        y0, y1 = max(0, top - self.top), min(self.height, bottom - self.top + 2)
        if x1 - x0 < 2 or y1 - y0 < 2:
            return None
        grid = replace(self, left=self.left + x0, top=self.top + y0, width=x1 - x0, height=y1 - y0)
        return grid, (slice(y0, y1), slice(x0, x1))

    def noise(self, size: float, octaves: int = 1, stretch: float = 1) -> Array:
        """Blotches about `size` across, from about -1 to 1. Each size gives its own pattern."""
        total = np.zeros(self.shape, np.float32)
        for octave in range(octaves):
            cell = size / 2**octave
            # Grain finer than a pixel averages out, as it would in a photograph.
            weight = 0.55**octave * min(1, cell * self.scale)
            down, across = divmod(seed_of(self.seed, size, octave) % _PERIOD**2, _PERIOD)
            i, i1, s = _cells(self.y[:, 0] / cell + down)
            j, j1, t = _cells(self.x[0] / (cell * stretch) + across)
            needed, index = np.unique(np.concatenate([i, i1]), return_inverse=True)
            rows = _LATTICE[needed]
            rows = (rows[:, j] * (1 - t) + rows[:, j1] * t) * weight
            upper, lower = rows[index[: len(i)]], rows[index[len(i) :]]
            total += upper + (lower - upper) * s[:, None]
        return total

    def lit(self, height: Array) -> Array:
        """How much of the sun a surface of this height catches, as a factor on its colour."""
        down, across = np.gradient(height)
        light: Array = np.clip(1 + self.scale * (0.8 * across + 0.55 * down), 0.4, 1.6)
        return light[..., None]

    def inside(self, depth: Array) -> Array:
        """1 where a depth is positive and 0 elsewhere, with a smooth edge one pixel wide."""
        share: Array = np.clip(depth * self.scale + 0.5, 0, 1)
        return share

    def scatter(self, gap: float, density: Array) -> tuple[Array, Array, Array]:
        """Spots about `gap` apart, each kept with the chance that `density` gives there.

        Returns x, y and four fixed numbers from 0 to 1 for each, from the top down.
        """
        left, top, right, bottom = (math.floor(side / gap) for side in self.bounds)
        row, column = (axis.ravel() for axis in np.mgrid[top : bottom + 1, left : right + 1])
        salt = seed_of(self.seed, gap) % _PERIOD
        luck = np.stack([chance(column + 67 * k, row + salt + 131 * k) for k in range(7)], -1)
        luck = luck / 2 + 0.5
        x, y = (column + luck[:, 4]) * gap, (row + luck[:, 5]) * gap
        i = np.floor(y * self.scale).astype(int) - self.top
        j = np.floor(x * self.scale).astype(int) - self.left
        kept = np.flatnonzero((i >= 0) & (i < self.height) & (j >= 0) & (j < self.width))
        kept = kept[luck[kept, 6] < density[i[kept], j[kept]]]
        kept = kept[np.argsort(y[kept], kind="stable")]
        return x[kept], y[kept], luck[kept, :4]

    def spots(
        self, gap: float, density: Array
    ) -> Iterator[tuple[float, float, np.random.Generator]]:
        """The same one by one, each with a generator of its own."""
        for x, y, luck in zip(*self.scatter(gap, density), strict=True):
            yield float(x), float(y), np.random.default_rng(int(luck[0] * 2**30))

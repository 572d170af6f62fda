"""Whatever stands up from the ground: stones, leaves, timber and roofs, in one depth buffer.

Figures are sculpted as clouds of points, which costs too much for a table of scenery. These
solids are worked out pixel by pixel, so time and memory depend only on the tile.
"""

import math

import numpy as np

from game.art.board.grid import Grid, Window
from game.art.sculpt import TILT, Array, Vector, blur, halve, mix, rgb, step, unit, vec, xyz

SUN = unit((-0.55, -0.42, 0.72))
SHADOW_LENGTH = 44
_BATCH = 400_000  # pixels of beads worked on at once


def shade(normal: Array) -> Array:
    """Warm sun and cool sky on surfaces that face these ways."""
    sun = np.clip(normal @ SUN * 0.85 + 0.15, 0, 1)[..., None]
    light: Array = vec(0.44, 0.46, 0.53) + sun * vec(0.76, 0.70, 0.56)
    return light


def frosted(colour: Array, grid: Grid, snow: Array) -> Array:
    """Snow is drybrushed on: it catches whatever is lightest, and leaves the hollows dark."""
    light = colour.max(-1) + grid.noise(70, 2) * 0.1 + grid.noise(5, 2) * 0.05
    white = mix(rgb("#b4c3d8"), rgb("#f4f7fa"), step(0.4, 0.75, light))
    return mix(colour, white, step(0.4, 0.6, light) * snow * 0.92)


class Relief:
    """Solids at places in the picture. A height orders them and casts their shadows."""

    def __init__(self, ground: Grid) -> None:
        self._ground = ground
        self._times = 2 if ground.scale < 2.5 else 1
        self.grid = ground.finer(self._times)
        self._height = np.zeros(self.grid.shape, np.float32)
        self._colour = np.zeros((*self.grid.shape, 3), np.float32)
        self._stony = np.zeros(self.grid.shape, bool)

    def slab(
        self, window: Window, where: Array, height: Array | float, paint: Array, stony: bool = False
    ) -> None:
        """A surface of any outline, already lit."""
        shown = where & (height > self._height[window])
        np.copyto(self._height[window], height, where=shown)
        np.copyto(self._colour[window], paint, where=shown[..., None])
        self._stony[window][shown] = stony

    def stone(self, at: Vector, radii: Vector, turn: float, paint: Array, seed: int) -> None:
        """A ball cut by random planes."""
        (x, y, z), (long, wide, tall) = map(float, at), map(float, radii)
        reach = max(long, wide) * 1.15
        if not (part := self.grid.part((x - reach, y - reach, x + reach, y + reach))):
            return
        grid, window = part
        cos, sin = math.cos(turn), math.sin(turn)
        u = ((grid.x - x) * cos + (grid.y - y) * sin) / long
        v = ((grid.y - y) * cos - (grid.x - x) * sin) / wide
        planes, offsets = _facets(np.random.default_rng(seed), 7 if reach < 20 else 15)
        top = np.full(grid.shape, 9, np.float32)
        facet = np.zeros(grid.shape, np.uint8)
        for index, ((a, b, c), offset) in enumerate(zip(planes.tolist(), offsets, strict=True)):
            cut = (offset - a * u - b * v) / c
            facet[cut < top] = index
            np.minimum(top, cut, out=top)
        normals = planes @ vec((cos, sin, 0), (-sin, cos, 0), (0, 0, 1))
        colour = (paint * shade(normals))[facet] * (0.56 + 0.46 * step(0, 0.6, top))[..., None]
        self.slab(window, (top > 0) & (u * u + v * v < 1.3), z + top * tall, colour, stony=True)

    def beads(self, at: Array, radius: Array | float, paint: Array, squash: float = 1) -> None:
        """Many small balls, given as rows of x, y and height."""
        radius, paint = np.broadcast_to(radius, len(at)), np.broadcast_to(paint, (len(at), 3))
        left, top, right, bottom = self.grid.bounds
        x, y = at[:, 0], at[:, 1]
        gap = np.maximum.reduce([left - x, x - right, top - y, y - bottom])
        if not len(seen := np.flatnonzero(gap < radius)):
            return
        span = math.ceil(radius[seen].max() * self.grid.scale) + 1
        for batch in np.array_split(seen, 1 + len(seen) * (2 * span + 1) ** 2 // _BATCH):
            self._stamp(at[batch], radius[batch], paint[batch], span, squash)

    def cord(self, joints: Array, radii: Vector | float, paint: Array) -> None:
        """A rod through points. Its radii, and its colours if several, spread along it."""
        radii, colours = np.atleast_1d(radii), np.atleast_2d(paint)
        lengths = np.linalg.norm(np.diff(joints[:, :2], axis=0), axis=1)
        gone = np.concatenate([[0], np.cumsum(lengths + 1e-3)])
        share = np.linspace(0, 1, 2 + int(gone[-1] * 4 / radii.mean()))
        at = np.stack([np.interp(share * gone[-1], gone, axis) for axis in joints.T], -1)
        radius = np.interp(share, np.linspace(0, 1, len(radii)), radii)
        self.beads(at, radius, colours[(share * (len(colours) - 1e-3)).astype(int)])

    def post(self, x: float, y: float, height: float, radius: float, paint: Array) -> None:
        """An upright with its foot at a point, and a pale cut end."""
        top = (x, y - height * TILT, height)
        self.cord(vec((x, y, 0), top), radius, paint)
        self.beads(vec(top) + vec(0, 0, 1), radius * 0.85, rgb("#dcc08c"), 0.8)

    def over(self, ground: Array, snow: Array) -> Array:
        """The ground with all this standing on it, washed, drybrushed and casting shadows."""
        solid = self._height > 0
        if not solid.any():
            return ground
        self._weather()
        height, cover = self._reduced(self._height), self._reduced(solid.astype(np.float32))
        colour = self._reduced(self._colour * solid[..., None])
        grid = self._ground
        proud = height - blur(height, 2.2 * grid.scale)
        colour *= (1 + np.clip(proud * 0.09, -0.42, 0.1) + 0.06 * grid.noise(1.45))[..., None]
        if snow.any():
            colour = frosted(colour, grid, snow * step(0.7, 1, cover) * step(2, 20, height))
        contact = blur(cover * step(0, 9, height), 3.5 * grid.scale)
        picture = ground * ((1 - cover) * (1 - 0.6 * contact))[..., None] + colour
        shaded: Array = picture * (1 - self._shadow(height)[..., None] * vec(0.48, 0.46, 0.38))
        return shaded

    def enlarged(self, image: Array) -> Array:
        """An array of the ground's pixels, at this finer grid's size."""
        return image.repeat(self._times, 0).repeat(self._times, 1)

    def _reduced(self, image: Array) -> Array:
        return halve(image) if self._times == 2 else image

    def _stamp(self, at: Array, radius: Array, paint: Array, span: int, squash: float) -> None:
        grid, offsets = self.grid, np.arange(-span, span + 1)
        x, y = (at[:, axis, None, None] * grid.scale for axis in (0, 1))
        column, row = np.floor(x) + offsets, np.floor(y) + offsets[:, None]
        size = radius[:, None, None] * grid.scale
        u, v = (column + 0.5 - x) / size, (row + 0.5 - y) / (size * squash)
        column, row = column.astype(int) - grid.left, row.astype(int) - grid.top
        u[(column < 0) | (column >= grid.width)] = v[(row < 0) | (row >= grid.height)] = 2
        bead, i, j = np.nonzero(u * u + v * v < 1)
        u, v = u[bead, 0, j], v[bead, i, 0]
        w = np.sqrt(np.maximum(0, 1 - u * u - v * v))
        height = (at[bead, 2] + w * radius[bead]).astype(np.float32)
        pixel = row[bead, i, 0] * grid.width + column[bead, 0, j]
        np.maximum.at(self._height.ravel(), pixel, height)
        won = height == self._height.ravel()[pixel]
        self._colour.reshape(-1, 3)[pixel[won]] = paint[bead[won]] * shade(xyz(u, v, w)[won])
        self._stony.ravel()[pixel[won]] = False

    def _weather(self) -> None:
        """Crags, cracks, lichen and moss on everything of stone."""
        stony, grid = self._stony, self.grid
        if not stony.any():
            return
        crag, lichen = grid.noise(27, 4), grid.noise(16, 4)[stony]
        crack = 1 - 0.3 * step(0.035, 0, abs(crag[stony] - 0.1))
        colour = self._colour[stony] * grid.lit(abs(crag) * -1.7)[stony] * crack[:, None]
        light = colour.mean(-1, keepdims=True) * 1.7
        colour = mix(colour, rgb("#c9c48a") * light, step(0.6, 0.8, lichen) * 0.6)
        moss = step(0.4, 0.9, 0.1 - lichen - self._height[stony] / 60)
        self._colour[stony] = mix(colour, rgb("#66733f") * light, moss * 0.7)

    def _shadow(self, height: Array) -> Array:
        scale = self._ground.scale
        blocked = np.zeros_like(height)
        rows, columns = height.shape
        for distance in np.arange(2, SHADOW_LENGTH, 2.5).tolist():
            across, down = round(distance * scale * 0.8), round(distance * scale * 0.6)
            behind = height[: rows - down, : columns - across] - distance * 0.95
            np.maximum(blocked[down:, across:], behind, out=blocked[down:, across:])
        return blur(step(0, 5, blocked - height), 1.3 * scale)


def _facets(random: np.random.Generator, count: int) -> tuple[Array, list[float]]:
    """Planes that wall a stone in all round and roof it over."""
    sides = 7
    around = (np.arange(sides) + random.uniform(0, 0.7, sides)) * 2 * math.pi / sides
    angle = np.concatenate([around, np.arange(count) * 2.4 + random.uniform(0, 0.9, count)])
    rise = np.concatenate([random.uniform(0.2, 0.45, sides), random.uniform(0.5, 0.95, count)])
    level = np.sqrt(1 - rise**2)
    offsets = np.concatenate([random.uniform(0.85, 1, sides), random.uniform(0.7, 0.88, count)])
    planes = xyz(np.cos(angle) * level, np.sin(angle) * level, rise)
    return planes.astype(np.float32), offsets.tolist()

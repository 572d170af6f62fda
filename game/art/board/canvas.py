"""One tile being painted: flat colour, blades of grass above it, and solids above them."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from PIL import Image, ImageDraw

from game.art.board.grid import Grid
from game.art.board.region import Region
from game.art.board.relief import Relief
from game.art.sculpt import Array, mix, rgb, step, xyz

BANKS = {"grass": "#bfb072", "snow": "#9aa6b0", "sand": "#9c8555", "floor": "#a8905a"}
_FINENESS = 3  # blades are drawn this much larger, for smooth edges


class Canvas:
    def __init__(self, grid: Grid, ground: str) -> None:
        self.grid, self.ground = grid, ground
        self.colour: Array = np.zeros((*grid.shape, 3), np.float32)
        self.open: Array = np.ones(grid.shape, np.float32)  # where no terrain has been laid
        self.worn: Array = np.zeros(grid.shape, np.float32)  # where nothing grows
        self.snow: Array = np.full(grid.shape, ground == "snow", np.float32)  # where it settles
        self._room: Array | float = math.inf
        self.avoided = Region((), (0, 0))
        self.relief = Relief(grid)
        self.fine = grid.noise(1.6, 2 if grid.scale > 1.2 else 1)
        self.coarse = grid.noise(9, 2)
        self._fine_grid = grid.finer(_FINENESS if grid.scale < 2.5 else 2)
        self._blades = Image.new("RGBA", self._fine_grid.shape[::-1])
        self._pen = ImageDraw.Draw(self._blades)

    def depth(self, region: Region, ragged: float = 3) -> Array:
        """How far inside a region each pixel is, with an edge that wanders by about `ragged`."""
        depth = np.minimum(region.depth(self.grid.x, self.grid.y), self._room)
        return depth + (self.grid.noise(22, 3) + self.grid.noise(75)) * ragged if ragged else depth

    @contextmanager
    def outside(self, region: Region) -> Iterator[None]:
        """Meanwhile, every region ends where this one begins."""
        self._room, nowhere = -region.depth(self.grid.x, self.grid.y), self.avoided
        self.avoided = region
        yield
        self._room, self.avoided = math.inf, nowhere

    def lay(self, paint: Array, cover: Array) -> None:
        """Paint terrain over whatever is there."""
        self.colour = mix(self.colour, paint, cover)
        self.open *= 1 - cover

    def rough(self, paint: Array, depth: Array) -> None:
        """Lay rough ground, within the pale bank that marks it."""
        bank = rgb(BANKS[self.ground]) * (1 + 0.22 * self.fine)[..., None]
        self.lay(bank, step(-11, -2, depth + self.fine * 3 + self.coarse * 2) * 0.8 * self.open)
        if self.snow.any():
            paint = mix(
                paint, rgb("#dfe6ee"), step(0, 1, self.coarse + self.fine) * self.snow * 0.6
            )
        self.lay(paint, step(-1.5, 1.5, depth + self.fine * 1.5))

    def darken(self, share: Array) -> None:
        self.colour *= (1 - share)[..., None]

    def mottled(self, dark: str, light: str, size: float, grain: float = 0.07) -> Array:
        """Two colours in blotches, with the grain of sand and glue."""
        colour = mix(rgb(dark), rgb(light), step(-1, 1, self.grid.noise(size, 4)))
        bumps = self.grid.noise(4.1) * grain * 4.4 + self.grid.noise(21, 2) * 0.8
        paint: Array = colour * (1 + grain * self.fine)[..., None] * self.grid.lit(bumps)
        return paint

    def pebbles(self, gap: float, density: Array, size: float = 4, colour: str = "#a59d8c") -> None:
        x, y, luck = self.grid.scatter(gap, density)
        paint = (
            rgb(colour) * (0.68 + 0.4 * luck[:, :1]) * (1 + (luck[:, 2:3] - 0.5) * [0.1, 0, -0.1])
        )
        self.relief.beads(xyz(x, y, 0.5), size * (0.4 + 0.7 * luck[:, 1] ** 2), paint, 0.78)

    def tufts(
        self, gap: float, density: Array, size: float, colours: Sequence[str], spread: float = 1
    ) -> None:
        """Clumps of blades about `size` tall, which lean by up to `spread` radians."""
        for x, y, random in self.grid.spots(gap, density):
            colour, tall = rgb(random.choice(colours)), random.uniform(0.6, 1.2)
            blades = random.uniform((-1, 0.5, 0.7), (1, 1, 1.35), (16, 3)).tolist()
            for lean, length, _ in blades[:7]:
                foot, reach = x + lean * size * 0.2, size * tall * length
                tip = foot + reach * (0.55 + lean * 0.4), y + reach * (length - 0.45) * 0.6
                self._blade((foot, y), tip, 1.5, (20, 28, 12, 95))
            for lean, length, tone in blades:
                foot, reach = x + lean * size * 0.2, size * tall * length
                tip = foot + math.sin(lean * spread) * reach * 0.8, y - math.cos(lean) * reach
                self._blade((foot, y), tip, 0.9, _ink(colour * tone))

    def flowers(self, gap: float, density: Array, colours: Sequence[str]) -> None:
        for x, y, random in self.grid.spots(gap, density):
            ink = _ink(rgb(random.choice(colours)))
            for dx, dy in random.uniform((-9, -12), (9, 1), (6, 2)).tolist():
                corners = (
                    self._pixel(x + dx - 1.3, y + dy - 1.3),
                    self._pixel(x + dx + 1.3, y + dy + 1.3),
                )
                self._pen.ellipse(corners, ink)

    def finished(self) -> Array:
        if self.grid.scale > 1.2:  # close up, open ground shows its single grains
            self.colour *= self.grid.lit(self.grid.noise(0.9) * 0.11) ** self.open[..., None]
        small = self._blades.reduce(self._fine_grid.width // self.grid.width)
        blades = np.asarray(small, np.float32) / 255
        ground = mix(self.colour, blades[..., :3], blades[..., 3])
        return self.relief.over(ground, self.snow)

    def _pixel(self, x: float, y: float) -> tuple[int, int]:
        grid = self._fine_grid
        return math.floor(x * grid.scale) - grid.left, math.floor(y * grid.scale) - grid.top

    def _blade(
        self, foot: tuple[float, float], tip: tuple[float, float], half: float, ink: tuple[int, ...]
    ) -> None:
        x, y = foot
        corners = self._pixel(x - half, y - half / 2), self._pixel(x + half, y + half / 2)
        self._pen.polygon([*corners, self._pixel(*tip)], ink)


def _ink(colour: Array) -> tuple[int, ...]:
    return (*(min(255, int(part * 255)) for part in colour.tolist()), 255)

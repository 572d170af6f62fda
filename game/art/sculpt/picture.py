"""A finished image, free of pygame so that a worker can make it and a cache can keep it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.art.sculpt.maths import Array


@dataclass(frozen=True, eq=False)
class Picture:
    """Rows of RGBA bytes (straight alpha), and the pixel (x, y) to put on the thing's place."""

    pixels: NDArray[np.uint8]
    origin: tuple[int, int] = (0, 0)

    @classmethod
    def of(
        cls, colour: Array, alpha: Array | float = 1.0, origin: tuple[int, int] = (0, 0)
    ) -> "Picture":
        """A picture from colours and opacities that run from 0 to 1."""
        pixels = np.empty((*colour.shape[:2], 4), np.uint8)
        pixels[..., :3] = np.clip(colour, 0, 1) * 255 + 0.5
        pixels[..., 3] = np.clip(alpha, 0, 1) * 255 + 0.5
        return cls(pixels, origin)

    @property
    def size(self) -> tuple[int, int]:
        """Width and height."""
        return self.pixels.shape[1], self.pixels.shape[0]

    def trimmed(self) -> "Picture":
        """The same picture without its empty margins."""
        rows, columns = (np.flatnonzero(self.pixels[..., 3].any(axis)) for axis in (1, 0))
        if not len(rows):
            return self
        top, left = int(rows[0]), int(columns[0])
        pixels = self.pixels[top : rows[-1] + 1, left : columns[-1] + 1].copy()
        return Picture(pixels, (self.origin[0] - left, self.origin[1] - top))

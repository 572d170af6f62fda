"""A photograph of a table: opened, pulled square, and made small enough to travel in a save."""

from collections.abc import Sequence
from io import BytesIO
from math import dist
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageStat

from game.core.errors import BadInput
from game.core.geometry import Vector
from game.files.portraits import MOST_BYTES, opened
from game.files.text import read_bytes

LARGEST = 2400  # pixels along the longer side of a board's picture
KEPT_BYTES = 800_000  # the most that a board's picture adds to a file
_SMALLEST = 768
_ON_SCREEN, _WORKED_AT = 2000, 4096
_BLANK = (74, 66, 52)  # where the photograph is transparent, or does not reach
_SQUARE = ((0, 0), (1, 0), (1, 1), (0, 1))

# A board's corners, clockwise from its top left, in shares of the photograph's width and height.
Corners = tuple[Vector, ...]


class Photograph(NamedTuple):
    data: bytes  # the file as it came, which is never stored
    shown: Image.Image  # upright, and small enough for a window


def read_photograph(path: Path) -> Photograph:
    try:
        data = read_bytes(path, MOST_BYTES)
        return Photograph(data, _flat(data, _ON_SCREEN))
    except BadInput as bad:
        raise bad.within(path.name) from None


def _flat(data: bytes, side: int) -> Image.Image:
    photo = opened(data, side)
    flat = Image.new("RGB", photo.size, _BLANK)
    flat.paste(photo, mask=photo)
    flat.thumbnail((side, side))
    return flat


def is_four_sided(corners: Corners) -> bool:
    """Whether they go clockwise round some ground, with no dent and no twist."""
    turns = zip(corners, corners[1:] + corners[:1], corners[2:] + corners[:2], strict=True)
    return all(
        (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]) > 0.002 for a, b, c in turns
    )


def _perspective(corners: Sequence[Vector]) -> np.ndarray:
    """The matrix that takes a unit square to these corners."""
    rows = []
    for (u, v), (x, y) in zip(_SQUARE, corners, strict=True):
        rows += [(u, v, 1, 0, 0, 0, -u * x, -v * x), (0, 0, 0, u, v, 1, -u * y, -v * y)]
    return np.append(np.linalg.solve(rows, np.ravel(corners)), 1).reshape(3, 3)


def in_photograph(corners: Corners, point: Vector) -> Vector:
    """Where a point of the table is seen. Both are in shares of a width and a height."""
    return _through(_perspective(corners), point)


def on_table(corners: Corners, point: Vector) -> Vector:
    """The other way round."""
    return _through(np.linalg.inv(_perspective(corners)), point)


def _through(matrix: np.ndarray, point: Vector) -> Vector:
    x, y, depth = (matrix @ (*point, 1)).tolist()
    depth = max(depth, 0.01)  # a point beyond the horizon is only very far away
    return x / depth, y / depth


def squared(photo: Image.Image, corners: Corners, size: tuple[int, int]) -> Image.Image:
    """What lies within the corners, as if seen from straight above."""
    matrix = np.diag((*photo.size, 1)) @ _perspective(corners) / (*size, 1)
    terms, smooth = matrix.ravel()[:8].tolist(), Image.Resampling.BICUBIC
    return photo.transform(size, Image.Transform.PERSPECTIVE, terms, smooth, fillcolor=_BLANK)


def usual_colour(photo: Image.Image, corners: Corners) -> list[int]:
    return ImageStat.Stat(squared(photo, corners, (32, 32))).median


def board_picture(data: bytes, corners: Corners, width: int, height: int) -> bytes:
    """The finished picture for a board of those proportions."""
    photo = _flat(data, _WORKED_AT)
    pixels = [(x * photo.width, y * photo.height) for x, y in corners]
    sides = zip(pixels, pixels[1:] + pixels[:1], (width, height) * 2, strict=True)
    finest = max(dist(a, b) / length for a, b, length in sides) * max(width, height)
    scale = min(max(finest, _SMALLEST), _WORKED_AT) / max(width, height)
    picture = squared(photo, corners, (round(width * scale), round(height * scale)))
    picture.thumbnail((LARGEST, LARGEST))
    return compressed(picture)


def compressed(picture: Image.Image) -> bytes:
    """At most KEPT_BYTES, and nothing but pixels: a JPEG, or a WebP if it has gaps."""
    gaps = picture.mode == "RGBA" and picture.getchannel("A").getextrema() != (255, 255)
    picture = picture.convert("RGBA" if gaps else "RGB")
    picture.info = {}
    return within_bytes(picture, "WEBP" if gaps else "JPEG", KEPT_BYTES, (85, 70), method=1)


def within_bytes(
    picture: Image.Image, kind: str, most: int, qualities: Sequence[int], **options: object
) -> bytes:
    """Encoded at the first quality that fits. If none does, the picture itself is shrunk."""
    while True:
        for quality in qualities:
            picture.save(file := BytesIO(), kind, quality=quality, **options)
            if file.tell() <= most:
                return file.getvalue()
        share = min(0.9, (most / file.tell()) ** 0.4)
        picture.thumbnail((picture.width * share, picture.height * share))

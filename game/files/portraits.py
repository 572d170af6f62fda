"""Photographs of figures, made small enough to travel in every saved game."""

import struct
import warnings
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from game.core.errors import BadInput
from game.files.text import read_bytes

if TYPE_CHECKING:
    from PIL.Image import Image

SIDE = 256
MOST_BYTES, MOST_PIXELS = 50_000_000, 80_000_000
_KEPT_BYTES = 60_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")
PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".bmp", ".tif", ".tiff")


def read_portrait(path: Path) -> bytes:
    """The middle of a photograph as an upright square JPEG, without the camera's metadata."""
    try:
        return _portrait(read_bytes(path, MOST_BYTES))
    except BadInput as bad:
        raise bad.within(path) from None


def in_rgba(image: "Image") -> "Image":
    """Pillow alone would turn a scanner's 16-bit greys white."""
    if image.mode.startswith("I;16"):
        image = image.convert("I").point(lambda grey: grey * (1 / 257))
    return image.convert("RGBA")


def _portrait(data: bytes) -> bytes:
    from PIL import Image, ImageOps

    too_big = BadInput(f"the photograph is too big: the limit is {MOST_PIXELS:,} pixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            photo = Image.open(BytesIO(data), formats=FORMATS)
            if photo.width * photo.height > MOST_PIXELS:
                raise too_big
            finished = (photo.format, photo.size) == ("JPEG", (SIDE, SIDE)) and not photo.getexif()
            photo.draft("RGB", (2 * SIDE, 2 * SIDE))
            square = ImageOps.fit(in_rgba(ImageOps.exif_transpose(photo)), (SIDE, SIDE))
    except BadInput:
        raise
    except Image.DecompressionBombError:
        raise too_big from None
    except (OSError, ValueError, SyntaxError, TypeError, struct.error):
        raise BadInput(f"the photograph is damaged, or not one of {', '.join(FORMATS)}") from None
    if finished and len(data) <= _KEPT_BYTES:
        return data  # saving a band again must not compress its portraits again
    portrait = Image.new("RGB", square.size, "#d8ccb0")
    portrait.paste(square, mask=square)
    portrait.save(jpeg := BytesIO(), "JPEG", quality=85)
    return jpeg.getvalue()

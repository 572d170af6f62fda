"""Photographs of figures, made small enough to travel in every saved game."""

import struct
import warnings
from contextlib import suppress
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
# Pictures that the game knows only well enough to say what to do.
_UNREAD_SUFFIXES = (
    ".heic",
    ".heif",
    ".avif",
    ".dng",
    ".cr2",
    ".cr3",
    ".nef",
    ".arw",
    ".svg",
    ".psd",
)
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in (*PHOTO_SUFFIXES, ".jfif", *_UNREAD_SUFFIXES)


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


def opened(data: bytes, side: int) -> "Image":
    """Upright, in a screen's colours. A large JPEG is read at no less than `side` each way."""
    from PIL import Image, ImageOps

    if not data:
        raise BadInput("the file is empty")
    if data[4:8] == b"ftyp" and data[8:12] in _HEIC_BRANDS:
        raise BadInput(
            "this is a HEIC photograph, which ERIK cannot read. Export it as a JPEG, "
            "or on an iPhone choose Settings, Camera, Formats, Most Compatible"
        )
    too_big = BadInput(f"the photograph is too big: the limit is {MOST_PIXELS:,} pixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            photo = Image.open(BytesIO(data), formats=FORMATS)
            if photo.width * photo.height > MOST_PIXELS:
                raise too_big
            photo.draft("RGB", (side, side))
            return in_rgba(_in_srgb(ImageOps.exif_transpose(photo)))
    except BadInput:
        raise
    except Image.DecompressionBombError:
        raise too_big from None
    except (OSError, ValueError, SyntaxError, TypeError, struct.error):
        raise BadInput(f"the photograph is damaged, or not one of {', '.join(FORMATS)}") from None


def _in_srgb(photo: "Image") -> "Image":
    """A phone's wide colours would look dull without their profile, and a printer's garish."""
    from PIL import ImageCms

    if (profile := photo.info.get("icc_profile")) and photo.mode in ("RGB", "CMYK"):
        with suppress(ImageCms.PyCMSError):
            screen = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(photo, BytesIO(profile), screen, outputMode="RGB")
            return converted or photo
    return photo


def is_bare_jpeg(data: bytes) -> bool:
    """Whether it holds only pixels, and so could be kept without being compressed again."""
    # The header has only the JFIF mark, tables and the frame. Then comes one scan, and the end.
    at = 2
    while data[at : at + 2] in (b"\xff\xe0", b"\xff\xdb", b"\xff\xc0", b"\xff\xc4"):
        at += 2 + int.from_bytes(data[at + 2 : at + 4])
    scan = data[at:].replace(b"\xff\x00", b"")
    return scan.startswith(b"\xff\xda") and scan.endswith(b"\xff\xd9") and scan.count(255) == 2


def _portrait(data: bytes) -> bytes:
    from PIL import Image, ImageOps

    photo = opened(data, 2 * SIDE)
    if photo.size == (SIDE, SIDE) and len(data) <= _KEPT_BYTES and is_bare_jpeg(data):
        return data  # saving a band again must not compress its portraits again
    square = ImageOps.fit(photo, (SIDE, SIDE))
    portrait = Image.new("RGB", square.size, "#d8ccb0")
    portrait.paste(square, mask=square)
    portrait.save(jpeg := BytesIO(), "JPEG", quality=85)
    return jpeg.getvalue()

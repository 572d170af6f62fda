"""Opens the images that a map uses. One that cannot be opened is a warning."""

import warnings
from io import BytesIO

from PIL import Image, ImageChops

from game.core.errors import BadInput
from game.files.photographs import KEPT_BYTES
from game.files.portraits import in_rgba, is_bare_jpeg
from game.files.tiled import document, limits
from game.files.tiled.cells import decode_base64
from game.files.tiled.reading import OverLimit, Reading
from game.files.tiled.tilesets import Picture, Tile

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "TGA")


def colour(text: str) -> tuple[int, int, int, int]:
    """Tiled's #RRGGBB or #AARRGGBB.

    >>> colour("#80ff0000")
    (255, 0, 0, 128)
    """
    digits = text.removeprefix("#")
    try:
        alpha, red, green, blue = bytes.fromhex(f"ff{digits}" if len(digits) == 6 else digits)
    except ValueError:
        raise BadInput(f"{text[:30]!r} is not a colour") from None
    return red, green, blue, alpha


class Images:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._opened: dict[Picture, Image.Image | None] = {}
        self._jpegs: set[Picture] = set()

    def whole(self, picture: Picture) -> Image.Image | None:
        if picture not in self._opened:
            try:
                self._opened[picture] = self._open(picture)
            except BadInput as error:
                name = repr(picture.path.name) if picture.path else "in the file"
                self._reading.warn(f"image {name} is left out", str(error))
                self._opened[picture] = None
        return self._opened[picture]

    def bare_jpeg(self, picture: Picture) -> bytes:
        """The file of a picture that has been opened, if it is a small JPEG with no metadata."""
        path = picture.path
        if not path or picture not in self._jpegs or path.stat().st_size > KEPT_BYTES:
            return b""
        return data if is_bare_jpeg(data := path.read_bytes()) else b""

    def of(self, tile: Tile) -> Image.Image | None:
        """A tile's image. An animated tile shows its first frame."""
        tileset = tile.tileset
        if tile.first_frame is not None:
            tile = tileset.tile(tile.first_frame)
        picture = tile.picture or tileset.sheet
        if not tileset.drawn or not picture or not (image := self.whole(picture)):
            return None
        if tile.picture:
            x, y, width, height = tile.part
            width, height = width or image.width, height or image.height
        else:
            width, height = tile.size
            across, down = (max(side + tileset.spacing, 1) for side in tile.size)
            columns = (image.width - tileset.margin + tileset.spacing) // across
            row, column = divmod(tile.id, max(columns, 1))
            x, y = tileset.margin + column * across, tileset.margin + row * down
        if not (x < x + width <= image.width and y < y + height <= image.height):
            self._reading.warn(tile.place, "it lies outside its image, and is not drawn")
            return None
        return image.crop((x, y, x + width, y + height))

    def _open(self, picture: Picture) -> Image.Image:
        if picture.path:
            document.size_of(picture.path, self._reading)
        source = picture.path or BytesIO(decode_base64(picture.embedded))
        try:
            with warnings.catch_warnings(action="ignore"), Image.open(source, "r", FORMATS) as file:
                self._reading.spend(file.width * file.height, "image pixels", limits.IMAGE_PIXELS)
                image = in_rgba(file)
                if file.format == "JPEG":
                    self._jpegs.add(picture)
        except Image.DecompressionBombError:
            raise OverLimit(
                f"too many image pixels: the limit is {limits.IMAGE_PIXELS:,}"
            ) from None
        except (OSError, ValueError, SyntaxError):
            raise BadInput(f"it is damaged, or not one of {', '.join(FORMATS)}") from None
        return _keyed(image, picture.transparent) if picture.transparent else image


def _keyed(image: Image.Image, transparent: str) -> Image.Image:
    key = Image.new("RGB", image.size, colour(transparent)[:3])
    red, green, blue = ImageChops.difference(image.convert("RGB"), key).split()
    differs = ImageChops.lighter(ImageChops.lighter(red, green), blue).point([0] + [255] * 255)
    image.putalpha(ImageChops.darker(image.getchannel("A"), differs))
    return image

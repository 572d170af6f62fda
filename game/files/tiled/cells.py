"""Decodes a tile layer's data, in every encoding that Tiled has written."""

import sys
import zlib
from array import array
from base64 import b64decode
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from game.core.errors import BadInput, unknown
from game.files.tiled import limits
from game.files.tiled.reading import Reading, whole

# The top bits of a gid. The fourth turns hexagons only, but may linger in any map.
FLIP_X, FLIP_Y, FLIP_DIAGONAL, TILE_BITS = 1 << 31, 1 << 30, 1 << 29, (1 << 28) - 1


class Chunk(NamedTuple):
    """A rectangle of gids, row by row. A finite layer is a single chunk."""

    column: int
    row: int
    width: int
    gids: "array[int]"

    def painted(self) -> Iterator[tuple[int, int, int]]:
        """The column, row and gid of each cell that holds a tile."""
        for index, gid in enumerate(self.gids):
            if gid & TILE_BITS:
                row, column = divmod(index, self.width)
                yield self.column + column, self.row + row, gid


def read_chunks(layer: Element, infinite: bool, reading: Reading) -> list[Chunk]:
    data = layer.find("data")
    if data is None:
        raise BadInput("the layer has no tile data")
    if parts := data.findall("chunk"):
        return [_chunk(part, part, data, reading) for part in parts]
    if infinite and not len(data) and not (data.text or "").strip():
        return []
    return [_chunk(Element("layer", layer.attrib, x="0", y="0"), data, data, reading)]


def _chunk(frame: Element, content: Element, data: Element, reading: Reading) -> Chunk:
    width, height = whole(frame, "width", None, 1), whole(frame, "height", None, 1)
    count = width * height
    reading.spend(count, "tiles", limits.TILES)
    gids = _decode(content, data.get("encoding", ""), data.get("compression", ""), count)
    if len(gids) != count:
        amount = "more" if len(gids) > count else f"only {len(gids)}"
        raise BadInput(f"{width} x {height} needs {count} tiles, but the data holds {amount}")
    return Chunk(whole(frame, "x", least=None), whole(frame, "y", least=None), width, gids)


def _decode(content: Element, encoding: str, compression: str, count: int) -> "array[int]":
    """The gids. Too long a list is cut one past `count`, so that it is never unpacked whole."""
    text, gids = content.text or "", array("I")
    if encoding == "base64":
        raw = _unpack(decode_base64(text), compression, 4 * count + 4)
        if len(raw) % 4:
            raise BadInput("the tile data is cut short")
        gids.frombytes(raw)
        if sys.byteorder == "big":
            gids.byteswap()
        return gids
    if encoding == "csv":
        words = text.strip().removesuffix(",").split(",", count + 1)[: count + 1]
    elif not encoding:
        words = [tile.get("gid", "0") for tile in content.iterfind("tile")]
    else:
        raise BadInput(unknown("encoding", encoding, ("csv", "base64")))
    try:
        gids.extend(map(int, words))
    except (ValueError, OverflowError):
        word = words[len(gids)].strip()[:20]
        raise BadInput(f"tile {len(gids) + 1} is {word!r}, which is not a tile's number") from None
    return gids


def decode_base64(text: str) -> bytes:
    try:
        return b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise BadInput("the data is not valid base64") from None


def _unpack(packed: bytes, compression: str, most: int) -> bytes:
    damaged = BadInput(f"the {compression} data is damaged")
    if not compression:
        return packed[:most]
    if compression in ("zlib", "gzip"):
        stream = zlib.decompressobj(zlib.MAX_WBITS | 32)  # takes either header, as Tiled does
        try:
            raw = stream.decompress(packed, most)
        except zlib.error:
            raise damaged from None
        if len(raw) < most and not stream.eof:
            raise damaged
        return raw
    if compression == "zstd":
        import zstandard

        try:
            return zstandard.ZstdDecompressor().stream_reader(packed).read(most)
        except zstandard.ZstdError:
            raise damaged from None
    raise BadInput(unknown("compression", compression, ("zlib", "gzip", "zstd")))

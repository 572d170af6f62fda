"""Tilesets, and the tile that a gid stands for."""

from bisect import bisect_right
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from game.core.errors import BadInput, unknown
from game.files.tiled import document
from game.files.tiled.cells import TILE_BITS
from game.files.tiled.reading import Reading, class_of, describe, number, truth, whole

# Where a tile object's position lies in its rectangle, as shares of its width and height.
ALIGNMENTS = {
    "unspecified": (0, 1),
    "topleft": (0, 0),
    "top": (0.5, 0),
    "topright": (1, 0),
    "left": (0, 0.5),
    "center": (0.5, 0.5),
    "right": (1, 0.5),
    "bottomleft": (0, 1),
    "bottom": (0.5, 1),
    "bottomright": (1, 1),
}


class Picture(NamedTuple):
    """An image that a file refers to or embeds."""

    path: Path | None
    embedded: str
    transparent: str
    width: int
    height: int


def picture_in(owner: Element, file: Path) -> Picture | None:
    image = owner.find("image")
    if image is None or not (image.get("source") or image.findtext("data")):
        return None
    path = document.beside(file, source) if (source := image.get("source")) else None
    size = whole(image, "width"), whole(image, "height")
    return Picture(path, image.findtext("data", ""), image.get("trans", ""), *size)


@dataclass(frozen=True, eq=False)
class Tile:
    tileset: "Tileset"
    id: int
    kind: str = ""  # its class
    properties: dict[str, str] = field(default_factory=dict)
    picture: Picture | None = None  # its own, in a collection of images
    part: tuple[int, int, int, int] = (0, 0, 0, 0)  # x, y, width and height in its own picture
    first_frame: int | None = None

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.part[2:]
        return width or self.tileset.tile_width, height or self.tileset.tile_height

    @property
    def place(self) -> str:
        return f"{self.tileset.place}, tile {self.id}"


class Tileset:
    def __init__(self, element: Element, file: Path, place: str, reading: Reading) -> None:
        self.place = place
        self.tile_width = whole(element, "tilewidth", None)
        self.tile_height = whole(element, "tileheight", None)
        self.margin, self.spacing = whole(element, "margin"), whole(element, "spacing")
        self.count = whole(element, "tilecount")
        self.sheet = picture_in(element, file)
        # A tileset of markers is shown in Tiled, but not in the game.
        self.drawn = truth(reading.properties(element, place).get("drawn", "true"), "drawn")
        self.fits_grid = element.get("tilerendersize") == "grid"
        self.keeps_aspect = element.get("fillmode") == "preserve-aspect-fit"
        alignment = element.get("objectalignment", "unspecified")
        if alignment not in ALIGNMENTS:
            raise BadInput(unknown("object alignment", alignment, ALIGNMENTS))
        self.alignment = ALIGNMENTS[alignment]
        offset = element.find("tileoffset")
        self.offset = (0.0, 0.0) if offset is None else (number(offset, "x"), number(offset, "y"))
        self._tiles: dict[int, Tile] = {}
        for entry in element.iterfind("tile"):
            with reading.at(where := f"{place}, tile {entry.get('id', '')[:12]}"):
                tile = self._read_tile(entry, file, reading.properties(entry, where))
                self._tiles[tile.id] = tile
        self._is_collection = not self.sheet and any(t.picture for t in self._tiles.values())

    def _read_tile(self, entry: Element, file: Path, properties: dict[str, str]) -> Tile:
        picture, frame = picture_in(entry, file), entry.find("animation/frame")
        width = whole(entry, "width", picture.width if picture else 0)
        height = whole(entry, "height", picture.height if picture else 0)
        return Tile(
            self,
            whole(entry, "id", None),
            class_of(entry),
            properties,
            picture,
            (whole(entry, "x"), whole(entry, "y"), width, height),
            None if frame is None else whole(frame, "tileid"),
        )

    def tile(self, index: int) -> Tile:
        if index not in self._tiles:
            if self._is_collection or 0 < self.count <= index:
                raise BadInput(f"{self.place} has no tile {index}")
            self._tiles[index] = Tile(self, index)
        return self._tiles[index]


class Tilesets:
    """The tilesets of one map or template, in the order of their first gids."""

    def __init__(
        self, owner: Element, file: Path, reading: Reading, loaded: dict[Path, Tileset]
    ) -> None:
        found: dict[int, Tileset | None] = {}
        for entry in owner.iterfind("tileset"):
            source = entry.get("source")
            place = f"tileset {source[:200]!r}" if source else describe(entry, "tileset")
            with reading.at(place):
                first = whole(entry, "firstgid", None, 1)
                found[first] = None  # stays so if it is broken, which is then its only fault
                if not source:
                    found[first] = Tileset(entry, file, place, reading)
                    continue
                if (path := document.beside(file, source)) not in loaded:
                    root = document.load(path, "tileset", reading)
                    loaded[path] = Tileset(root, path, place, reading)
                found[first] = loaded[path]
        self._firsts, self._found = sorted(found), found

    def tile(self, gid: int) -> Tile | None:
        """The tile, or None for an empty cell or a tileset that could not be read."""
        if not (gid := gid & TILE_BITS):
            return None
        if not (index := bisect_right(self._firsts, gid)):
            raise BadInput(f"tile {gid} belongs to no tileset")
        first = self._firsts[index - 1]
        return tileset.tile(gid - first) if (tileset := self._found[first]) else None

"""A map as Tiled shows it: the visible layers in one list, with their groups folded in."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element

from game.core.errors import BadInput
from game.files.tiled import document, limits
from game.files.tiled.cells import Chunk, read_chunks
from game.files.tiled.objects import MapObject, ObjectReader
from game.files.tiled.reading import Reading, describe, flag, number, plain, whole
from game.files.tiled.tilesets import Picture, Tile, picture_in

Box = tuple[float, float, float, float]  # left, top, right, bottom


@dataclass
class Layer:
    place: str = ""
    kind: str = ""  # its class, or its group's
    x: float = 0
    y: float = 0
    opacity: float = 1
    tints: tuple[str, ...] = ()
    chunks: list[Chunk] = field(default_factory=list)
    tiles: dict[int, Tile] = field(default_factory=dict)  # by gid, flips included
    objects: list[MapObject] = field(default_factory=list)
    sorted_by_y: bool = True
    picture: Picture | None = None
    repeats: tuple[bool, bool] = (False, False)

    def painted(self) -> Iterator[tuple[int, int, int]]:
        return (cell for chunk in self.chunks for cell in chunk.painted())


class FlatMap:
    """Lengths are in the map's pixels."""

    def __init__(self, path: Path, reading: Reading) -> None:
        root = document.load(path, "map", reading)
        if (orientation := root.get("orientation", "orthogonal")) != "orthogonal":
            raise BadInput(f"the orientation is {orientation[:30]!r}, but must be orthogonal")
        self._path, self._reading = path, reading
        self.tile_width = whole(root, "tilewidth", None, 1)
        self.tile_height = whole(root, "tileheight", None, 1)
        self.render_order = root.get("renderorder", "right-down")
        self.properties = reading.properties(root, "the map")
        self._infinite = flag(root, "infinite")
        self._objects = ObjectReader(root, path, reading)
        self.layers = list(self._flatten(root, Layer()))
        self.box = self._painted_box() if self._infinite else self._stated_box(root)

    def _flatten(self, group: Element, parent: Layer) -> Iterator[Layer]:
        for element in group:
            if element.tag not in ("group", "layer", "objectgroup", "imagelayer"):
                continue
            self._reading.spend(1, "layers", limits.LAYERS)
            with self._reading.at(place := describe(element, "layer")):
                if not flag(element, "visible", True):
                    continue
                layer = self._nested(element, parent, place)
                if element.tag == "group":
                    yield from self._flatten(element, layer)
                else:
                    self._fill(layer, element)
                    yield layer

    def _nested(self, element: Element, parent: Layer, place: str) -> Layer:
        x, y = number(element, "offsetx"), number(element, "offsety")
        # Old versions placed tile layers in tiles, and image layers in pixels, by x and y.
        if element.tag == "layer":
            x += number(element, "x") * self.tile_width
            y += number(element, "y") * self.tile_height
        elif element.tag == "imagelayer" and "offsetx" not in element.attrib:
            x, y = x + number(element, "x"), y + number(element, "y")
        if (mode := element.get("mode", "normal")) != "normal":
            self._reading.warn(place, f"blend mode {mode[:30]!r} is drawn as normal")
        if "terrain" in self._reading.properties(element, place):
            self._reading.warn(place, "property 'terrain' belongs on tiles, not on their layer")
        tint = element.get("tintcolor")
        return Layer(
            place,
            plain(element.get("class", "")) or parent.kind,
            parent.x + x,
            parent.y + y,
            parent.opacity * number(element, "opacity", 1),
            (*parent.tints, tint) if tint else parent.tints,
        )

    def _fill(self, layer: Layer, element: Element) -> None:
        if element.tag == "layer":
            layer.chunks = read_chunks(element, self._infinite, self._reading)
            for gid in sorted({gid for chunk in layer.chunks for gid in set(chunk.gids)}):
                if tile := self._objects.tilesets.tile(gid):
                    layer.tiles[gid] = tile
        elif element.tag == "imagelayer":
            layer.picture = picture_in(element, self._path)
            layer.repeats = flag(element, "repeatx"), flag(element, "repeaty")
        else:
            layer.sorted_by_y = element.get("draworder") != "index"
            self._reading.spend(
                len(entries := element.findall("object")), "objects", limits.OBJECTS
            )
            for entry in entries:
                with self._reading.at(describe(entry, "object")):
                    if (found := self._objects.read(entry)).visible:
                        layer.objects.append(found)

    def _stated_box(self, root: Element) -> Box:
        columns, rows = whole(root, "width", None, 1), whole(root, "height", None, 1)
        return 0, 0, columns * self.tile_width, rows * self.tile_height

    def _painted_box(self) -> Box:
        xs: list[float] = []
        ys: list[float] = []
        for layer in self.layers:
            columns = {column for column, _, _ in layer.painted()}
            rows = {row for _, row, _ in layer.painted()}
            if columns:
                xs += (layer.x + n * self.tile_width for n in (min(columns), max(columns) + 1))
                ys += (layer.y + n * self.tile_height for n in (min(rows), max(rows) + 1))
        if not xs and self._reading.faults:
            raise BadInput  # the layers that could not be read say why
        if not xs:
            raise BadInput(
                "an infinite map is cropped to its painted tiles, and this one shows none: "
                "paint the ground, or untick Infinite in the map's properties"
            )
        return min(xs), min(ys), max(xs), max(ys)

"""Rewrites a map's terrain in the plain TMX that pytmx reads correctly, and has pytmx read it.

What is left has one tileset with a tile for each kind of terrain, finite CSV layers, and
unaligned rectangles, polygons and polylines. Each layer and object has its turn in the file as
its id, and carries the properties `terrain`, `look` and `low`, already checked.
"""

import os
from itertools import count
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement

from game.core.board import LOOKS, UNPAINTED, Terrain
from game.core.errors import BadInput
from game.files.advice import meant, not_known
from game.files.tiled import limits
from game.files.tiled.layers import FlatMap, Layer
from game.files.tiled.objects import MapObject
from game.files.tiled.reading import Reading, plain, truth

CLASSES: dict[str, Terrain] = {terrain: terrain for terrain in LOOKS}


def _no_such_class(word: str) -> str:
    """People often give a thing's look as its class."""
    ways = [
        f"{terrain!r} with the look {look!r}"
        for terrain, looks in LOOKS.items()
        for look in meant(word, looks)
        if look != UNPAINTED
    ]
    if not ways:
        return not_known("class", word, CLASSES)
    return f"unknown class {word!r}; did you mean {', or '.join(ways)}?"


class Meaning(NamedTuple):
    terrain: Terrain
    look: str
    low: bool
    name: str


def through_pytmx(flat: FlatMap, reading: Reading) -> Any:
    """The map's terrain as a `pytmx.TiledMap`."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from pytmx import TiledMap

    tiled = TiledMap(allow_duplicate_names=True)
    return tiled.parse_xml(_PlainDocument(flat, reading).root)


def add_properties(owner: Element, **values: str | float | bool) -> None:
    properties = SubElement(owner, "properties")
    for name, value in values.items():
        entry = SubElement(properties, "property", name=name)
        if not isinstance(value, str):
            entry.set("type", "bool" if isinstance(value, bool) else "float")
        entry.set("value", value if isinstance(value, str) else str(value).lower())


class _PlainDocument:
    def __init__(self, flat: FlatMap, reading: Reading) -> None:
        self._flat, self._reading = flat, reading
        self._turns = count(1)
        self._gids: dict[Meaning, int] = {}
        self.root = Element("map", tilewidth=str(flat.tile_width), tileheight=str(flat.tile_height))
        self._tileset = SubElement(self.root, "tileset", firstgid="1")
        self._group = SubElement(self.root, "objectgroup")
        for layer in flat.layers:
            self._add_tiles(layer)
            for found in layer.objects:
                with reading.at(found.place):
                    self._add_object(found, layer)
            if layer.kind in CLASSES and not any(found.kind for found in layer.objects):
                advice = "gives no terrain: put it on the layer's objects"
                reading.warn(layer.place, f"a layer's class {layer.kind!r} {advice}")

    def _meaning(self, word: str, properties: dict[str, str], place: str) -> Meaning | None:
        if not (terrain := CLASSES.get(word)):
            self._reading.warn(place, _no_such_class(word))
            return None
        looks = tuple(dict.fromkeys((*LOOKS[terrain], UNPAINTED)))
        look = plain(properties.get("look", "")) or looks[0]
        if look not in looks:
            self._reading.warn(place, not_known(f"{terrain} look", look, looks))
            look = looks[0]
        low = "low" in properties and truth(properties["low"].strip() or "true", "low")
        return Meaning(terrain, look, low, properties.get("name", "").strip())

    def _add_tiles(self, layer: Layer) -> None:
        gids: dict[int, int] = {}
        for gid, tile in layer.tiles.items():
            with self._reading.at(tile.place):
                if word := plain(tile.properties.get("terrain", "")):
                    if meaning := self._meaning(word, tile.properties, tile.place):
                        gids[gid] = self._gid(meaning)
                elif tile.kind in CLASSES:
                    advice = f"a painted tile needs the property terrain = {tile.kind}"
                    self._reading.warn(tile.place, f"its class gives no terrain: {advice}")
        cells = [(x, y, gids[gid]) for x, y, gid in layer.painted() if gid in gids] if gids else []
        if cells:
            self._add_grid(layer, cells)

    def _gid(self, meaning: Meaning) -> int:
        if meaning not in self._gids:
            tile = SubElement(self._tileset, "tile", id=str(len(self._gids)))
            add_properties(tile, **meaning._asdict())
            self._gids[meaning] = len(self._gids) + 1
        return self._gids[meaning]

    def _add_grid(self, layer: Layer, cells: list[tuple[int, int, int]]) -> None:
        left, top = min(cell[0] for cell in cells), min(cell[1] for cell in cells)
        width = max(cell[0] for cell in cells) + 1 - left
        height = max(cell[1] for cell in cells) + 1 - top
        self._reading.spend(width * height, "tiles between the map's far corners", limits.TILES)
        grid = ["0"] * (width * height)
        for x, y, gid in cells:
            grid[(y - top) * width + x - left] = str(gid)
        element = SubElement(self.root, "layer", id=str(next(self._turns)), name=layer.place)
        element.attrib.update(width=str(width), height=str(height))
        element.set("x", str(layer.x + left * self._flat.tile_width))
        element.set("y", str(layer.y + top * self._flat.tile_height))
        SubElement(element, "data", encoding="csv").text = ",".join(grid)

    def _add_object(self, found: MapObject, layer: Layer) -> None:
        if not (meaning := self._meaning_of(found)):
            return
        self._reading.spend(len(found.points), "vertices in objects", limits.VERTICES)
        if found.form in ("polygon", "polyline") and len(found.points) < 2:
            raise BadInput(f"the {found.form} has too few points")
        x, y = found.corner()
        numbers = {"id": next(self._turns), "x": x + layer.x, "y": y + layer.y}
        numbers |= {"width": found.width, "height": found.height, "rotation": found.rotation}
        element = SubElement(self._group, "object", {k: str(v) for k, v in numbers.items()})
        meaning = meaning._replace(name=found.name.strip() or meaning.name)
        add_properties(element, **meaning._asdict(), form=found.form, place=found.place)
        if found.form in ("polygon", "polyline"):
            SubElement(element, found.form, points=" ".join(f"{x},{y}" for x, y in found.points))

    def _meaning_of(self, found: MapObject) -> Meaning | None:
        stated = plain(found.properties.get("terrain", ""))
        if found.tile and stated and found.kind not in CLASSES:
            return self._meaning(stated, found.properties, found.place)
        if found.kind:
            return self._meaning(found.kind, found.properties, found.place)
        if (word := stated or plain(found.name)) in CLASSES:
            self._reading.warn(found.place, f"it has no class; set its class to {word!r}")
        return None

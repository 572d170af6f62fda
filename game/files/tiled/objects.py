"""A map's objects, with what they inherit from templates and tiles filled in."""

from dataclasses import dataclass, field, replace
from math import cos, radians, sin
from pathlib import Path
from xml.etree.ElementTree import Element

from game.core.errors import BadInput
from game.files.tiled import document, limits
from game.files.tiled.reading import (
    Reading,
    class_of,
    describe,
    flag,
    number,
    to_number,
    whole,
)
from game.files.tiled.tilesets import Tile, Tileset, Tilesets

Spot = tuple[float, float]
FORMS = ("ellipse", "capsule", "point", "text", "polygon", "polyline")


@dataclass(frozen=True)
class MapObject:
    """An object in its layer's pixels. It turns clockwise about (x, y)."""

    place: str = ""
    name: str = ""
    kind: str = ""  # its class
    form: str = "rectangle"
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    rotation: float = 0
    points: tuple[Spot, ...] = ()
    visible: bool = True
    opacity: float = 1
    properties: dict[str, str] = field(default_factory=dict)
    tile: Tile | None = None
    gid: int = 0  # kept for its flips

    def corner(self) -> Spot:
        """Where the top left of its rectangle is. A tile object hangs from its alignment."""
        if not self.tile:
            return self.x, self.y
        tileset, (width, height) = self.tile.tileset, self.tile.size
        dx = (tileset.offset[0] / (width or 1) - tileset.alignment[0]) * self.width
        dy = (tileset.offset[1] / (height or 1) - tileset.alignment[1]) * self.height
        sine, cosine = sin(radians(self.rotation)), cos(radians(self.rotation))
        return self.x + dx * cosine - dy * sine, self.y + dx * sine + dy * cosine


class ObjectReader:
    def __init__(self, root: Element, file: Path, reading: Reading) -> None:
        self._file, self._reading = file, reading
        self._loaded: dict[Path, Tileset] = {}
        self._templates: dict[Path, MapObject | BadInput] = {}
        self.tilesets = Tilesets(root, file, reading, self._loaded)

    def read(self, element: Element) -> MapObject:
        found = self._over_template(element, self._file, self.tilesets, ())
        if not (tile := found.tile):
            return found
        return replace(
            found,
            kind=found.kind or tile.kind,
            width=found.width or tile.size[0],
            height=found.height or tile.size[1],
            properties=tile.properties | found.properties,
        )

    def _over_template(
        self, element: Element, file: Path, tilesets: Tilesets, chain: tuple[Path, ...]
    ) -> MapObject:
        base = MapObject()
        if source := element.get("template"):
            try:
                base = self._template(document.beside(file, source), chain)
            except BadInput as error:
                raise error.within(f"template {source[:200]!r}") from None
        place, gid = describe(element, "object"), whole(element, "gid")
        shape = next((child for child in element if child.tag in FORMS), None)
        return MapObject(
            place=place,
            name=element.get("name") or base.name,
            kind=class_of(element) or base.kind,
            form=base.form if shape is None else shape.tag,
            x=number(element, "x"),
            y=number(element, "y"),
            width=number(element, "width") or base.width,
            height=number(element, "height") or base.height,
            rotation=number(element, "rotation", base.rotation),
            points=base.points if shape is None else self._points(shape),
            visible=flag(element, "visible", base.visible),
            opacity=number(element, "opacity", base.opacity),
            properties=base.properties | self._reading.properties(element, place),
            tile=tilesets.tile(gid) if gid else base.tile,
            gid=gid or base.gid,
        )

    def _template(self, path: Path, chain: tuple[Path, ...]) -> MapObject:
        if path in chain:
            raise BadInput("the templates refer to each other in a circle")
        if len(chain) >= limits.NESTING:
            raise BadInput(f"templates are nested too deeply: the limit is {limits.NESTING}")
        if path not in self._templates:
            try:
                self._templates[path] = self._load_template(path, chain)
            except BadInput as error:
                self._templates[path] = error
        if isinstance(template := self._templates[path], BadInput):
            raise BadInput(*template.faults)
        return template

    def _load_template(self, path: Path, chain: tuple[Path, ...]) -> MapObject:
        root = document.load(path, "template", self._reading)
        if (element := root.find("object")) is None:
            raise BadInput("it holds no object")
        tilesets = Tilesets(root, path, self._reading, self._loaded)
        return self._over_template(element, path, tilesets, (*chain, path))

    def _points(self, shape: Element) -> tuple[Spot, ...]:
        pairs = shape.get("points", "").split(maxsplit=limits.VERTICES)
        self._reading.spend(len(pairs), "vertices in the file", limits.VERTICES)
        halves = (pair.partition(",") for pair in pairs)
        return tuple(
            (to_number(x, "a point's x"), to_number(y, "a point's y")) for x, _, y in halves
        )

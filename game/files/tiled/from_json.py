"""Rewrites Tiled's JSON, old and new, as the TMX elements that mean the same."""

from typing import Any
from xml.etree.ElementTree import Element, SubElement

from game.core.errors import BadInput
from game.files.tiled import limits
from game.files.tiled.reading import OverLimit, Reading

Json = dict[str, Any]
_LAYER_TAGS = {"tilelayer": "layer"}


def convert(document: Json, reading: Reading) -> Element:
    # Files from before Tiled 1.0 do not say what they are.
    kind = document.get("type") or ("map" if "layers" in document else "tileset")
    if kind == "tileset" and "tilewidth" in document:
        return _tileset(document)
    if kind not in ("map", "template"):
        return Element("other JSON")
    root = _element(kind, document)
    if kind == "map":
        root.extend([_tileset(entry) for entry in _list(document, "tilesets")])
        root.extend([_layer(entry, 1, reading) for entry in _list(document, "layers")])
    else:
        if "tileset" in document:
            root.append(_tileset(_table(document, "tileset")))
        root.append(_object(_table(document, "object")))
    return root


def _table(owner: Json, key: str) -> Json:
    if not isinstance(value := owner.get(key, {}), dict):
        raise BadInput(f"{key[:30]!r} must be a JSON object")
    return value


def _list(owner: Json, key: str) -> list[Json]:
    value = owner.get(key, [])
    if not isinstance(value, list) or not all(isinstance(entry, dict) for entry in value):
        raise BadInput(f"{key!r} must be a list of JSON objects")
    return value


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | dict):
        return "[...]"
    # JSON can spell half of a surrogate pair, which no file or screen can take.
    return str(value).encode(errors="replace").decode()


def _element(tag: str, source: Json) -> Element:
    element = Element(tag, {k: _text(v) for k, v in source.items() if v is not None})
    if isinstance(old := source.get("properties"), dict):
        entries = [{"name": name, "value": value} for name, value in old.items()]
    else:
        entries = _list(source, "properties")
    properties = SubElement(element, "properties")
    for entry in entries:
        SubElement(properties, "property", {k: _text(v) for k, v in entry.items()})
    if source.get("image"):
        names = {"image": "source", "imagewidth": "width", "imageheight": "height"}
        names["transparentcolor"] = "trans"
        SubElement(element, "image", {v: _text(source[k]) for k, v in names.items() if k in source})
    return element


def _tileset(source: Json) -> Element:
    tileset = _element("tileset", source)
    tileset.append(_element("tileoffset", _table(source, "tileoffset")))
    for entry in _tiles(source):
        tile = _element("tile", entry)
        frames = [_element("frame", frame) for frame in _list(entry, "animation")]
        SubElement(tile, "animation").extend(frames)
        tileset.append(tile)
    return tileset


def _tiles(tileset: Json) -> list[Json]:
    if isinstance(tileset.get("tiles"), list):
        return _list(tileset, "tiles")
    # Before Tiled 1.2, tiles and their properties were two tables keyed by id.
    tiles, properties = _table(tileset, "tiles"), _table(tileset, "tileproperties")
    return [
        {**_table(tiles, key), "id": key, "properties": _table(properties, key)}
        for key in tiles | properties
    ]


def _layer(source: Json, depth: int, reading: Reading) -> Element:
    if depth > limits.NESTING:
        raise OverLimit(f"nested too deeply: the limit is {limits.NESTING}")
    reading.spend(1, "layers in the file", limits.LAYERS)
    kind = _text(source.get("type"))
    if kind not in ("tilelayer", "objectgroup", "imagelayer", "group"):
        raise BadInput(f"layer {_text(source.get('name'))[:40]!r}: unknown type {kind[:30]!r}")
    layer = _element(_LAYER_TAGS.get(kind, kind), source)
    layer.extend([_layer(entry, depth + 1, reading) for entry in _list(source, "layers")])
    reading.spend(len(objects := _list(source, "objects")), "objects in the file", limits.OBJECTS)
    layer.extend([_object(entry) for entry in objects])
    if "data" in source or "chunks" in source:
        data = SubElement(layer, "data", encoding=layer.get("encoding") or "csv")
        data.set("compression", layer.get("compression", ""))
        data.text = _cells(source)
        for entry in _list(source, "chunks"):
            data.append(chunk := _element("chunk", entry))
            chunk.text = _cells(entry)
    return layer


def _cells(source: Json) -> str:
    cells = source.get("data", "")
    return ",".join(map(str, cells)) if isinstance(cells, list) else str(cells)


def _object(source: Json) -> Element:
    element = _element("object", source)
    for shape in ("ellipse", "capsule", "point", "text"):
        if source.get(shape) not in (None, False):
            SubElement(element, shape)
    for shape in ("polygon", "polyline"):
        if shape in source:
            points = (f"{point.get('x')},{point.get('y')}" for point in _list(source, shape))
            SubElement(element, shape, points=" ".join(points))
    return element

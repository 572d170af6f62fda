"""Writes a Board as a map that Tiled opens. A pixel is a hundredth of an inch."""

import re
from io import BytesIO
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from game.core.board import INCH, Board, Shape
from game.files.text import write_bytes
from game.files.tiled.normalise import add_properties
from game.files.tiled.read import VERSION
from game.files.tiled.reading import FORMAT

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_map(board: Board, path: Path | str) -> None:
    """Write a .tmx that reads back as the same board. Tile art goes beside it."""
    path = Path(path)
    root = _map(board)
    if board.tile_art:
        _add_art(root, board, path)
    layer = SubElement(root, "objectgroup", id="2", name="terrain")
    layer.extend([_object(shape, index) for index, shape in enumerate(board.shapes, 2)])
    indent(root, " ")
    text = _NOT_XML.sub("", tostring(root, encoding="unicode"))
    write_bytes(path, f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode())


def _with(tag: str, **attributes: object) -> Element:
    return Element(tag, {name: str(value) for name, value in attributes.items()})


def _grid(side: int) -> int:
    """The largest tile of at most an inch that divides a side."""
    return next(size for size in range(INCH, 0, -1) if side % size == 0)


def _map(board: Board) -> Element:
    across, down = _grid(board.width), _grid(board.height)
    root = _with(
        "map",
        version="1.8",
        orientation="orthogonal",
        renderorder="right-down",
        width=board.width // across,
        height=board.height // down,
        tilewidth=across,
        tileheight=down,
        infinite=0,
        nextlayerid=3,
        nextobjectid=len(board.shapes) + 2,
    )
    words = {FORMAT: str(VERSION)} | ({} if board.shows == "both" else {"shows": board.shows})
    add_properties(root, inches=board.width / INCH, look=board.look, name=board.name, **words)
    return root


def _add_art(root: Element, board: Board, path: Path) -> None:
    """As a tile object, since an image layer cannot be stretched."""
    from PIL import Image

    image, data = Image.open(BytesIO(board.tile_art)), board.tile_art
    if image.format == "WEBP":  # not every Tiled reads it
        image.save(png := BytesIO(), "PNG", compress_level=3)
        data = png.getvalue()
    source = f"{path.stem}-art.{'jpg' if image.format == 'JPEG' else 'png'}"
    write_bytes(path.with_name(source), data)
    width, height = image.size
    tileset = _with("tileset", firstgid=1, name="art", tilewidth=width, tileheight=height)
    tileset.attrib.update(tilecount="1", columns="0")
    SubElement(tileset, "tile", id="0").append(
        _with("image", source=source, width=width, height=height)
    )
    root.append(tileset)
    SubElement(root, "objectgroup", id="1", name="art", locked="1").append(
        _with("object", id=1, gid=1, x=0, y=board.height, width=board.width, height=board.height)
    )


def _object(shape: Shape, index: int) -> Element:
    (x, y), points = shape.points[0], shape.points
    element = _with("object", id=index, name=shape.name, type=shape.terrain, x=x, y=y)
    if not shape.name:
        del element.attrib["name"]
    add_properties(element, look=shape.look, **({"low": True} if shape.low else {}))
    form = "polygon"
    if shape.terrain == "obstacle":
        ring = len(points) > 3 and points[0] == points[-1]
        form, points = ("polygon", points[:-1]) if ring else ("polyline", points)
    SubElement(element, form, points=" ".join(f"{px - x},{py - y}" for px, py in points))
    return element

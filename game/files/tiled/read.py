"""Reads a map file into a Board."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_args

from game.core.board import GROUNDS, INCH, LOOKS, Board, Shape, Shows
from game.core.errors import BadInput
from game.files.advice import not_known
from game.files.tiled import limits, measure
from game.files.tiled.layers import Box, FlatMap
from game.files.tiled.normalise import through_pytmx
from game.files.tiled.reading import FORMAT, OverLimit, Reading, plain, shortened, to_number
from game.files.tiled.terrain import Piece, TerrainReader

MAP_SUFFIXES = (".tmx", ".tmj", ".json", ".xml")
VERSION = 2
DEFAULT_INCHES = 12


@dataclass(frozen=True)
class MapFile:
    path: Path
    board: Board
    warnings: tuple[str, ...]  # each names the file
    sources: tuple[Path, ...]  # the map first, then every file it refers to, present or not
    size: tuple[float, float]  # in inches, unrounded
    pieces: tuple[Piece, ...] = field(repr=False)

    def report(self) -> dict[str, Any]:
        """The size, and each class's area or length and bounds, in inches."""
        terrain = {}
        for name in LOOKS:
            if pieces := [piece for piece in self.pieces if piece.meaning.terrain == name]:
                try:
                    terrain[name] = _measured(pieces, (0, 0, *self.size))
                except OverLimit as error:
                    raise BadInput(f"{self.path}: {name}: {error}") from None
        return {"kind": "map", "size": [_tidy(side) for side in self.size], "terrain": terrain}


def read_map(path: Path | str) -> MapFile:
    """Read any orthogonal Tiled map. BadInput lists all of its faults."""
    path, reading = Path(path), Reading()
    found = None
    try:
        with reading.at(""):
            found = _read(path, reading)
    except OverLimit as error:
        reading.faults = {str(error): None} | reading.faults
    if reading.faults or not found:
        raise BadInput(*shortened(reading.faults)).within(path)
    return found


def _read(path: Path, reading: Reading) -> MapFile:
    flat = FlatMap(path, reading)
    _check_version(flat.properties)
    size: tuple[float, float] = DEFAULT_INCHES, DEFAULT_INCHES
    with reading.at("the map"):
        size = _size(flat)
    pieces = TerrainReader(through_pytmx(flat, reading), flat.box, size[0], reading).pieces()
    kept: list[tuple[Piece, Shape]] = []
    for piece in pieces:
        with reading.at(piece.place):
            shape = piece.shape()
            reading.spend(len(shape.points), "vertices on the board", limits.VERTICES)
            if _is_on_board(piece, (0, 0, *size)):
                kept.append((piece, shape))
            else:
                reading.warn(piece.place, f"{shape.terrain} that lies off the board is left out")
    board = Board(
        width=round(size[0] * INCH),
        height=round(size[1] * INCH),
        shapes=tuple(shape for _, shape in kept),
        look=_ground(flat.properties, reading),
        name=flat.properties.get("name", path.stem).strip(),
        tile_art=b"" if reading.faults else _art(flat, reading),
        shows=_shows(flat.properties, reading),
    )
    _review(board, reading)
    warnings = tuple(f"{path}: {warning}" for warning in shortened(reading.warnings))
    return MapFile(path, board, warnings, tuple(reading.sources), size, tuple(p for p, _ in kept))


def _check_version(properties: dict[str, str]) -> None:
    stated = properties.get(FORMAT, "").strip()
    if stated.isdecimal() and to_number(stated, FORMAT) > VERSION:
        raise BadInput(f"the map's format version is {stated}, and this ERIK reads up to {VERSION}")


def _size(flat: FlatMap) -> tuple[float, float]:
    stated = flat.properties.get("inches", str(DEFAULT_INCHES))
    width = to_number(stated.strip().removesuffix('"'), "inches")
    left, top, right, bottom = flat.box
    size = width, width * (bottom - top) / (right - left)
    least, most = limits.SMALLEST_INCHES, limits.LARGEST_INCHES
    if not all(least <= round(side, 2) <= most for side in size):
        raise BadInput(
            f'the board would be {size[0]:.4g}" x {size[1]:.4g}", but each side must be '
            f"{least}\" to {most}\": change the map's size or its property 'inches'"
        )
    return size


def _ground(properties: dict[str, str], reading: Reading) -> str:
    look = plain(properties.get("look", "")) or GROUNDS[0]
    if look in GROUNDS:
        return look
    reading.warn("the map", not_known("look", look, GROUNDS))
    return GROUNDS[0]


def _shows(properties: dict[str, str], reading: Reading) -> Shows:
    choices: tuple[Shows, ...] = get_args(Shows)
    word = plain(properties.get("shows", "")) or choices[0]
    if word not in choices:
        reading.warn("the map", not_known("value of shows", word, choices))
    return next((it for it in choices if it == word), choices[0])


def _art(flat: FlatMap, reading: Reading) -> bytes:
    if not any(
        layer.tiles or layer.picture or any(found.tile for found in layer.objects)
        for layer in flat.layers
    ):
        return b""
    from game.files.tiled.art import tile_art  # only such maps pay for importing Pillow

    return tile_art(flat, reading)


def _is_on_board(piece: Piece, box: Box) -> bool:
    if piece.is_line:
        return any(measure.clip_line(piece.outline(0.01), box))
    return bool(measure.clip_polygon(piece.outline(0.01), box))


def _review(board: Board, reading: Reading) -> None:
    zones = len(board.of("deploy"))
    if zones == 1:
        reading.warn("", 'there is one deploy zone, so the second side gets the bottom 3"')
    elif zones > 2:
        reading.warn("", f"there are {zones} deploy zones, and the two sides take the first two")
    if board.shows == "picture" and not board.tile_art:
        reading.warn("", "it has no picture to show, so the game paints it")
    names = (plain(place.name) for place in board.of("objective") if not place.only_shows)
    for name, times in Counter(names).items():
        if not name:
            reading.warn("", "an objective has no name, so no scenario can name it")
        elif times > 1:
            reading.warn("", f"{times} objectives are named {name!r}; scenarios get the first")


def _measured(pieces: list[Piece], box: Box) -> dict[str, Any]:
    if pieces[0].is_line:
        segments = [part for piece in pieces for part in measure.clip_line(piece.outline(), box)]
        amount = {"length": _tidy(measure.length(segments))}
        points = [point for segment in segments for point in segment]
    else:
        polygons = [measure.clip_polygon(piece.outline(), box) for piece in pieces]
        amount = {"area": _tidy(measure.area(polygons, box, Reading()))}
        points = [point for polygon in polygons for point in polygon]
    return {**amount, "bounds": [_tidy(side) for side in measure.bounds(points or [(0, 0)])]}


def _tidy(inches: float) -> float:
    """To three places, and whole numbers without their point."""
    return int(value) if (value := round(inches, 3)) == int(value) else value

"""The terrain of a map that pytmx has read, as outlines in inches."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import dist
from typing import Any

from game.core.board import INCH, Shape
from game.core.errors import BadInput
from game.core.roads import ROAD_WIDTH, road_along
from game.files.tiled import limits, outlines
from game.files.tiled.layers import Box
from game.files.tiled.normalise import Meaning
from game.files.tiled.objects import Spot
from game.files.tiled.reading import Reading

PLAY_TOLERANCE = 0.012  # inches that a curve may stray on the board, where edges cost time
TRUE_TOLERANCE = 0.00005  # and when it is measured
POINT_RADIUS = 1  # of an objective that is drawn as a point
FURTHEST = 1000  # inches from the board


@dataclass(frozen=True)
class Piece:
    """One piece of terrain, in inches."""

    meaning: Meaning
    place: str
    points: list[Spot]  # for a curve, the corners of its rectangle
    closed: bool = True
    curve: str = ""

    def outline(self, tolerance: float = TRUE_TOLERANCE) -> list[Spot]:
        points = self.points
        if self.curve:
            points = outlines.rounded(points, self.curve == "capsule", tolerance)
        return [*points, points[0]] if self.closed and self.is_line else points

    @property
    def is_line(self) -> bool:
        return self.meaning.terrain == "obstacle"

    def shape(self) -> Shape:
        exact = [(round(x * INCH), round(y * INCH)) for x, y in self.outline(PLAY_TOLERANCE)]
        points = [p for i, p in enumerate(exact) if i == 0 or p != exact[i - 1]]
        if not self.is_line and points[0] == points[-1]:
            points.pop()
        if len(points) < 2 or not (self.is_line or _has_breadth(points)):
            raise BadInput(f"this {self.meaning.terrain} has no size: draw it larger, or delete it")
        terrain, look, low, name = self.meaning
        return Shape(terrain, tuple(points), look, name, low)


def _has_breadth(points: Sequence[Spot]) -> bool:
    (ax, ay), (bx, by) = points[:2]
    return any((bx - ax) * (y - ay) != (by - ay) * (x - ax) for x, y in points)


class TerrainReader:
    def __init__(self, tiled: Any, box: Box, inches: float, reading: Reading) -> None:
        self._tiled, self._box, self._reading = tiled, box, reading
        self._scale = inches / (box[2] - box[0])

    def pieces(self) -> list[Piece]:
        """In the file's order."""
        found: dict[int, list[Piece]] = {}
        for entry in self._tiled.objects:
            with self._reading.at(entry.properties["place"]):
                found[entry.id] = [self._object(entry)]
        for index in self._tiled.visible_tile_layers:
            layer = self._tiled.layers[index]
            with self._reading.at(layer.name):
                found[layer.id] = list(self._tiles(layer))
        return [piece for turn in sorted(found) for piece in found[turn]]

    def _inches(self, pixels: Sequence[Spot]) -> list[Spot]:
        self._reading.spend(len(pixels), "vertices", limits.VERTICES)
        left, top = self._box[:2]
        points = [((x - left) * self._scale, (y - top) * self._scale) for x, y in pixels]
        if any(abs(length) > FURTHEST for point in points for length in point):
            raise BadInput(f'it reaches more than {FURTHEST}" from the board')
        return points

    def _object(self, entry: Any) -> Piece:
        meaning, form, place = _meaning(entry.properties), entry.form, entry.place
        points = self._inches(entry.apply_transformations())
        if form == "point" and meaning.terrain == "objective":
            (x, y), r = points[0], POINT_RADIUS
            square = [(x - r, y - r), (x - r, y + r), (x + r, y + r), (x + r, y - r)]
            return Piece(meaning, place, square, curve="ellipse")
        if form in ("point", "text"):
            raise BadInput(f"a {form} cannot be {meaning.terrain}: draw a shape instead")
        if form == "polyline" and meaning.look == "road":
            return Piece(meaning, place, road_along(points, ROAD_WIDTH / INCH) or points)
        if form == "polyline":
            if meaning.terrain != "obstacle" and dist(points[0], points[-1]) > 1 / INCH:
                raise BadInput(f"an open polyline cannot be {meaning.terrain}: close it")
            return Piece(meaning, place, points, closed=False)
        if form == "polygon":
            return Piece(meaning, place, points, closed=len(points) > 2)
        if min(dist(points[0], points[1]), dist(points[0], points[3])) < 1e-6:
            return Piece(meaning, place, points[::2], closed=False)  # a flat rectangle is a line
        if form == "rectangle":
            return Piece(meaning, place, [points[0], *points[:0:-1]])
        return Piece(meaning, place, points, curve=form)

    def _tiles(self, layer: Any) -> Iterator[Piece]:
        cells = defaultdict(set)
        for x, y, gid in layer.iter_data():
            if gid:
                cells[gid].add((x, y))
        width, height = self._tiled.tilewidth, self._tiled.tileheight
        for gid, painted in cells.items():
            meaning = _meaning(self._tiled.get_tile_properties_by_gid(gid))
            for patch in outlines.patches(painted):
                for loop in self._loops(patch, meaning, layer.name):
                    pixels = [(layer.x + x * width, layer.y + y * height) for x, y in loop]
                    yield Piece(meaning, layer.name, self._inches(pixels))

    def _loops(
        self, patch: set[outlines.Cell], meaning: Meaning, place: str
    ) -> list[outlines.Loop]:
        if meaning.terrain == "obstacle":
            return outlines.loops(patch)
        if meaning.terrain not in ("deploy", "objective") or meaning.look == "road":
            return outlines.without_holes(patch)
        outline, *holes = outlines.loops(patch)
        if holes:
            self._reading.warn(place, f"a gap among the {meaning.terrain} tiles counts as filled")
        return [outline]


def _meaning(properties: dict[str, Any]) -> Meaning:
    name = properties["name"] or ""
    return Meaning(properties["terrain"], properties["look"], properties["low"], name)

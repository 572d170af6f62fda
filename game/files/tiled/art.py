"""Draws a map's own tiles and images as Tiled does, into one picture that covers the board."""

from dataclasses import dataclass
from io import BytesIO
from math import ceil, cos, floor, radians, sin

from PIL import Image, ImageChops

from game.files.photographs import KEPT_BYTES, LARGEST, compressed
from game.files.tiled import limits
from game.files.tiled.cells import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from game.files.tiled.images import Images, colour
from game.files.tiled.layers import FlatMap, Layer
from game.files.tiled.objects import MapObject
from game.files.tiled.reading import Reading
from game.files.tiled.tilesets import Tile

SMALLEST = 768  # pixels along the longer side
_PIXELS_A_STAMP = 200  # what a stamp costs, however small
_SLACK = 0.02  # of the map's side, by which a picture may overhang it with no warning


@dataclass(frozen=True)
class _Frame:
    """A rectangle in the map's pixels, turned about its top left corner."""

    x: float
    y: float
    width: float
    height: float
    rotation: float = 0

    def fitted(self, width: float, height: float) -> "_Frame":
        """The largest rectangle of those proportions in the middle of this one."""
        scale = min(self.width / width, self.height / height)
        dx, dy = (self.width - width * scale) / 2, (self.height - height * scale) / 2
        return _Frame(*self.point(dx, dy), width * scale, height * scale, self.rotation)

    def point(self, across: float, down: float) -> tuple[float, float]:
        sine, cosine = sin(radians(self.rotation)), cos(radians(self.rotation))
        return self.x + across * cosine - down * sine, self.y + across * sine + down * cosine


def tile_art(flat: FlatMap, reading: Reading) -> bytes:
    """A PNG if that is small enough, as drawn tiles are. Nothing, if nothing shows."""
    images = Images(reading)
    if whole := _single_picture(flat, images):
        return whole
    canvas = _Canvas(flat, images, reading)
    for layer in flat.layers:
        with reading.at(layer.place):
            canvas.draw(layer)
    if not canvas.image.getbbox():
        return b""
    return _encoded(canvas.image)


def _encoded(image: Image.Image) -> bytes:
    image.info = {}
    image.save(png := BytesIO(), "PNG", compress_level=3)
    return png.getvalue() if png.tell() <= KEPT_BYTES else compressed(image)


def _single_picture(flat: FlatMap, images: Images) -> bytes:
    """Art that is one picture stretched over the board, as write_map leaves it, keeps its size."""
    stamps = [(layer, found) for layer in flat.layers for found in layer.objects if found.tile]
    if len(stamps) != 1 or any(layer.tiles or layer.picture for layer in flat.layers):
        return b""
    layer, found = stamps[0]
    tile, (x, y) = found.tile, found.corner()
    box = x + layer.x, y + layer.y, x + layer.x + found.width, y + layer.y + found.height
    altered = found.rotation or found.gid >= FLIP_DIAGONAL or layer.tints
    if altered or layer.opacity * found.opacity != 1 or box != flat.box:
        return b""
    if not tile or not tile.picture or tile.picture.transparent or tile.tileset.keeps_aspect:
        return b""
    image = images.whole(tile.picture)
    if not image or tile.part != (0, 0, *image.size) or max(image.size) > LARGEST:
        return b""
    return images.bare_jpeg(tile.picture) or _encoded(image)


class _Canvas:
    def __init__(self, flat: FlatMap, images: Images, reading: Reading) -> None:
        self._flat, self._images, self._reading = flat, images, reading
        left, top, right, bottom = flat.box
        longest = max(right - left, bottom - top)
        self._scale = LARGEST / longest if longest > LARGEST else ceil(SMALLEST / longest)
        size = (max(1, round(side * self._scale)) for side in (right - left, bottom - top))
        self.image = Image.new("RGBA", (next(size), next(size)))
        # Each entry keeps its source too, so that the id in its key stays unique.
        self._sized: dict[tuple[int, int, int], tuple[Image.Image, Image.Image]] = {}

    def draw(self, layer: Layer) -> None:
        if layer.picture and (image := self._images.whole(layer.picture)):
            self._backdrop(self._tinted(image, layer), layer)
            self._warn_if_cropped(layer.place, _Frame(layer.x, layer.y, *image.size), layer.repeats)
        self._cells(layer)
        stamps = [found for found in layer.objects if found.tile]
        for found in sorted(stamps, key=lambda found: found.y if layer.sorted_by_y else 0):
            self._object(found, layer)
            self._sized.clear()
        self._sized.clear()

    def _warn_if_cropped(
        self, place: str, frame: _Frame, repeats: tuple[bool, bool] = (False, False)
    ) -> None:
        left, top, right, bottom = self._flat.box
        width, height = right - left, bottom - top
        corners = [frame.point(u, v) for u in (0, frame.width) for v in (0, frame.height)]
        across = max(max(left - x, x - right) for x, _ in corners) > width * _SLACK
        down = max(max(top - y, y - bottom) for _, y in corners) > height * _SLACK
        if (across and not repeats[0]) or (down and not repeats[1]):
            self._reading.warn(
                place,
                f"the picture is {frame.width:.0f} x {frame.height:.0f} pixels and the map "
                f"{width:.0f} x {height:.0f}, and what lies off the map is cropped: "
                "resize the map, or move or scale the picture",
            )

    def _spend(self, width: int, height: int) -> None:
        cost = max(width * height, _PIXELS_A_STAMP)
        self._reading.spend(cost, "pixels of tile art to draw", limits.PAINTED_PIXELS)

    def _tinted(self, image: Image.Image, layer: Layer, opacity: float = 1) -> Image.Image:
        tints = [colour(tint) for tint in layer.tints]
        if (opacity := opacity * layer.opacity) < 1:
            tints.append((255, 255, 255, round(255 * max(opacity, 0))))
        for tint in tints:
            self._spend(*image.size)
            image = ImageChops.multiply(image, Image.new("RGBA", image.size, tint))
        return image

    def _face(self, tile: Tile, gid: int, layer: Layer, opacity: float = 1) -> Image.Image | None:
        if not (image := self._images.of(tile)):
            return None
        self._spend(*image.size)
        for bit, turn in (
            (FLIP_DIAGONAL, Image.Transpose.TRANSPOSE),
            (FLIP_X, Image.Transpose.FLIP_LEFT_RIGHT),
            (FLIP_Y, Image.Transpose.FLIP_TOP_BOTTOM),
        ):
            image = image.transpose(turn) if gid & bit else image
        return self._tinted(image, layer, opacity)

    def _backdrop(self, image: Image.Image, layer: Layer) -> None:
        def starts(axis: int, start: float) -> list[float]:
            if not layer.repeats[axis]:
                return [start]
            step, low, high = image.size[axis], self._flat.box[axis], self._flat.box[axis + 2]
            steps = range(floor((low - start) / step), ceil((high - start) / step))
            self._spend(len(steps), _PIXELS_A_STAMP)
            return [start + index * step for index in steps]

        xs, ys = starts(0, layer.x), starts(1, layer.y)
        self._spend(len(xs) * len(ys), _PIXELS_A_STAMP)
        for y in ys:
            for x in xs:
                self._stamp(image, _Frame(x, y, *image.size))

    def _cells(self, layer: Layer) -> None:
        faces = {gid: self._face(tile, gid, layer) for gid, tile in layer.tiles.items()}
        if not any(faces.values()):
            return
        grid = self._flat.tile_width, self._flat.tile_height
        across = -1 if self._flat.render_order.startswith("left") else 1
        down = -1 if self._flat.render_order.endswith("up") else 1
        for column, row, gid in sorted(layer.painted(), key=lambda c: (c[1] * down, c[0] * across)):
            if not (image := faces.get(gid)):
                continue
            tileset = layer.tiles[gid].tileset
            width, height = grid if tileset.fits_grid else image.size
            x = layer.x + column * grid[0] + tileset.offset[0] * width / image.width
            y = layer.y + (row + 1) * grid[1] + tileset.offset[1] * height / image.height
            frame = _Frame(x, y - height, width, height)
            self._stamp(image, frame.fitted(*image.size) if tileset.keeps_aspect else frame)

    def _object(self, found: MapObject, layer: Layer) -> None:
        if found.tile and (image := self._face(found.tile, found.gid, layer, found.opacity)):
            x, y = found.corner()
            frame = _Frame(x + layer.x, y + layer.y, found.width, found.height, found.rotation)
            left, top, right, bottom = self._flat.box
            if frame.width * frame.height > (right - left) * (bottom - top) / 2:  # no mere tree
                self._warn_if_cropped(found.place, frame)
            if min(frame.width, frame.height) * self._scale > 0.01:
                keep = found.tile.tileset.keeps_aspect
                self._stamp(image, frame.fitted(*image.size) if keep else frame)

    def _pixel(self, x: float, y: float) -> tuple[float, float]:
        return (x - self._flat.box[0]) * self._scale, (y - self._flat.box[1]) * self._scale

    def _stamp(self, image: Image.Image, frame: _Frame) -> None:
        if frame.rotation or max(frame.width, frame.height) * self._scale > 2 * LARGEST:
            self._stamp_turned(image, frame)
            return
        left, top = map(round, self._pixel(frame.x, frame.y))
        right, bottom = map(round, self._pixel(frame.x + frame.width, frame.y + frame.height))
        if max(left, 0) >= min(right, self.image.width):
            return
        if max(top, 0) >= min(bottom, self.image.height):
            return
        size = right - left, bottom - top
        self._spend(*size)
        if (key := (id(image), *size)) not in self._sized:
            blocky = size[0] % image.width == 0  # pixel art stays crisp
            method = Image.Resampling.NEAREST if blocky else Image.Resampling.BILINEAR
            self._sized[key] = image, image.resize(size, method)
        self.image.alpha_composite(self._sized[key][1], (left, top))

    def _stamp_turned(self, image: Image.Image, frame: _Frame) -> None:
        corners = [
            self._pixel(*frame.point(u, v)) for u in (0, frame.width) for v in (0, frame.height)
        ]
        xs, ys = [x for x, _ in corners], [y for _, y in corners]
        left, top = max(floor(min(xs)), 0), max(floor(min(ys)), 0)
        width = min(ceil(max(xs)), self.image.width) - left
        height = min(ceil(max(ys)), self.image.height) - top
        if width <= 0 or height <= 0:
            return
        self._spend(width, height)
        sine, cosine = sin(radians(frame.rotation)), cos(radians(frame.rotation))
        across = image.width / (frame.width * self._scale)
        down = image.height / (frame.height * self._scale)
        dx, dy = left - xs[0], top - ys[0]
        to_image = (
            *(across * term for term in (cosine, sine, dx * cosine + dy * sine)),
            *(down * term for term in (-sine, cosine, dy * cosine - dx * sine)),
        )
        turned = image.transform(
            (width, height), Image.Transform.AFFINE, to_image, Image.Resampling.BILINEAR
        )
        self.image.alpha_composite(turned, (left, top))

"""Photograph a sculpture: nearest point per pixel, one light, wash, drybrush, outline, shadow."""

import math
from dataclasses import dataclass, field

import numpy as np

from game.art.sculpt.cloud import BATCH, Cloud
from game.art.sculpt.maths import Array, blur, cross, halve, unit, vec
from game.art.sculpt.picture import Picture
from game.art.sculpt.sculpture import Part, Sculpture

TILT = 0.8
SUN = unit((-0.55, -0.16, 0.82))
# Rows: screen right, screen down, towards the eye. Oblique, so that bases stay round.
TABLE = vec((1, 0, 0), (0, 1, -TILT), unit((0, TILT, 1)))

_GROUND_SHADOW = vec((1, 0, 0.5), (0, 1, 0.3))
_SKY, _FILL, _SUNLIGHT = vec(0.30, 0.32, 0.38), vec(0.33, 0.32, 0.31), vec(0.62, 0.56, 0.44)
_INK = vec(0.05, 0.045, 0.06)
_INDEX_BITS = 32
_DEPTH_STEPS = 64
_FARTHEST = 1 << 29

# Left, top, width and height, in pixels from the origin.
Frame = tuple[int, int, int, int]


def camera(degrees: float) -> Array:
    """A plain camera that looks from the front (+y), down by so many degrees."""
    s, c = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    return vec((1, 0, 0), (0, s, -c), (0, c, s))


@dataclass(frozen=True, eq=False)
class Look:
    """How a sculpture is photographed. The defaults suit scenery on the table."""

    camera: Array = field(default_factory=TABLE.copy)
    light: Array = field(default_factory=SUN.copy)
    shadow: float = 0.5  # darkness of the shadow on the table; 0 for none
    outline: float = 0.9
    wash: float = 1.0  # how much hollows darken and ridges lighten
    fill: float = 1.0  # light from the viewer's side
    density: float = 3.0  # samples along a pixel; below about 2.3, holes show


@dataclass(frozen=True)
class _Film:
    """The supersampled pixels, twice as fine as the picture's."""

    width: int
    height: int
    scale: float
    origin: Array

    def cells(self, flat: Array) -> Array:
        """The pixel under each projected point. One spare cell takes all that miss the film."""
        x, y = np.floor(flat[:2] * self.scale + self.origin[:, None]).astype(np.int32)
        inside = (x >= 0) & (x < self.width) & (y >= 0) & (y < self.height)
        return np.where(inside, y * self.width + x, self.width * self.height)

    def blank(self, value: float, kind: type) -> Array:
        """A value for each cell."""
        return np.full(self.width * self.height + 1, value, kind)

    def image(self, cells: Array) -> Array:
        """The cells as rows of pixels."""
        return cells[:-1].reshape(self.height, self.width)


class _Sunlight:
    """The sculpture as the light sees it, which tells what lies in its own shadow."""

    def __init__(self, cloud: Cloud, light: Array, scale: float) -> None:
        across = unit(cross(light, vec(0, 1, 0)))
        self._towards = vec(across, cross(light, across), light)
        left, top, width, height = _bounds(self._towards[:2] @ cloud.sparse(), scale * 1.3, 8)
        self._film = _Film(width, height, scale * 1.3, vec(-left, -top))
        self._highest = self._film.blank(-np.inf, np.float32)
        for points, _ in cloud.batches():
            seen = self._towards @ points[:, ::2]
            np.maximum.at(self._highest, self._film.cells(seen), seen[2])

    def reaching(self, places: Array) -> Array:
        """How much of the light reaches each place."""
        seen = self._towards @ places.T
        cell, height = self._film.cells(seen), seen[2] + 1.2
        lit = np.zeros(len(places), np.float32)
        for nearby in (a * self._film.width + b for a in (-1, 0, 1) for b in (-1, 0, 1)):
            lit += self._highest.take(cell + nearby, mode="clip") < height
        return lit / 9


def render(
    sculpture: Sculpture,
    scale: float = 1.0,
    look: Look | None = None,
    frame: Frame | None = None,
) -> Picture:
    """A picture at `scale` pixels to the unit, whose origin is the point (0, 0, 0).

    It is just large enough, unless `frame` gives (left, top, width, height) from that origin.
    """
    look = look or Look()
    parts = sculpture.parts
    if parts and frame and not look.shadow:
        parts = _in_frame(parts, scale, look, frame)
    if not parts:
        left, top, width, height = frame or (0, 0, 1, 1)
        return Picture(np.zeros((height, width, 4), np.uint8), (-left, -top))
    cloud = Cloud(parts, scale * look.density)
    left, top, width, height = frame or _whole_frame(cloud, scale, look)
    film = _Film(width * 2, height * 2, scale * 2, vec(-left, -top) * 2)
    nearest = _nearest(film, cloud, look)
    hit = nearest >= 0
    dark = _outline_and_shadow(film, hit, cloud, look)
    shades, depths = _shades(cloud, nearest[hit] & (2**_INDEX_BITS - 1), scale, look)
    del cloud, nearest
    shades *= (_wash(hit, depths, film.scale) * look.wash + 1)[:, None]
    colour = np.zeros((*hit.shape, 3), np.float32)
    colour[hit] = np.clip(shades, 0, 1, out=shades)
    colour += dark[..., None] * _INK
    alpha = halve(dark + hit)
    picture = Picture.of(halve(colour) / (alpha[..., None] + 1e-5), alpha, (-left, -top))
    return picture if frame else picture.trimmed()


def render_to_fit(sculpture: Sculpture, size: int, look: Look, margin: float = 0.04) -> Picture:
    """A square picture that the sculpture just fills. Its origin is its centre."""
    seen = np.hstack(
        [look.camera[:2] @ points for points, _ in Cloud(sculpture.parts, 1).batches()]
    )
    low, high = seen.min(1), seen.max(1)
    scale = size * (1 - 2 * margin) / float((high - low).max())
    left, top = (round(float(edge)) for edge in (low + high) / 2 * scale - size / 2)
    pixels = render(sculpture, scale, look, (left, top, size, size)).pixels
    return Picture(pixels, (size // 2, size // 2))


def _in_frame(parts: list[Part], scale: float, look: Look, frame: Frame) -> list[Part]:
    """The parts that may show, so that a close-up does not pay for the rest."""
    low, high = Cloud(parts, 0.5).extents(look.camera)
    start, end = vec(*frame[:2]) / scale, (vec(*frame[:2]) + frame[2:]) / scale
    shows = ((high > start - 4) & (low < end + 4)).all(1)
    return [part for part, wanted in zip(parts, shows, strict=True) if wanted]


def _whole_frame(cloud: Cloud, scale: float, look: Look) -> Frame:
    points = cloud.sparse()
    seen = look.camera[:2] @ points
    if not look.shadow:
        return _bounds(seen, scale, 5)
    return _bounds(np.hstack([seen, _GROUND_SHADOW @ points]), scale, 4 + 6 * scale)


def _bounds(seen: Array, scale: float, margin: float) -> Frame:
    if not seen.size:
        return 0, 0, 1, 1
    left, top = (math.floor(edge) for edge in seen.min(1) * scale - margin)
    right, bottom = (math.ceil(edge) for edge in seen.max(1) * scale + margin)
    return left, top, right - left, bottom - top


def _nearest(film: _Film, cloud: Cloud, look: Look) -> Array:
    """For each pixel, the nearest point's depth and number packed together, or -1."""
    packed = film.blank(-1, np.int64)
    for points, index in cloud.batches():
        seen = look.camera @ points
        depth = (seen[2] * _DEPTH_STEPS).astype(np.int64) + _FARTHEST
        np.maximum.at(packed, film.cells(seen), depth << _INDEX_BITS | index)
    nearest = film.image(packed)
    # A pixel well behind both of two opposite neighbours is a pinhole between samples.
    edged = np.pad(nearest, 1, constant_values=-1)
    plug = np.maximum(
        np.minimum(edged[:-2, 1:-1], edged[2:, 1:-1]), np.minimum(edged[1:-1, :-2], edged[1:-1, 2:])
    )
    return np.where(plug > nearest + (2 * _DEPTH_STEPS << _INDEX_BITS), plug, nearest)


def _shades(cloud: Cloud, index: Array, scale: float, look: Look) -> tuple[Array, Array]:
    """The lit colour and the depth of each of these points."""
    sunlight, order = _Sunlight(cloud, look.light, scale), np.argsort(index)
    shades, depths = np.empty((len(index), 3), np.float32), np.empty(len(index), np.float32)
    for start in range(0, len(order), BATCH):
        batch = order[start : start + BATCH]
        position, normal, paint, shine = cloud.surface_at(index[batch])
        normal *= np.sign(normal @ look.camera[2])[:, None]
        lit = sunlight.reaching(position + normal * 1.1)
        shades[batch] = _shade(paint, normal, shine, lit, look)
        depths[batch] = position @ look.camera[2]
    return shades, depths


def _shade(paint: Array, normal: Array, shine: Array, lit: Array, look: Look) -> Array:
    eye = look.camera[2]
    sun = np.clip(normal @ look.light * 0.85 + 0.15, 0, 1) * lit
    fill = np.clip(normal @ unit(eye + vec(-0.3, 0.25, 0)), 0, 1) * look.fill
    colour = paint * (_SKY + fill[:, None] * _FILL + sun[:, None] * _SUNLIGHT)
    glint = np.clip(normal @ unit(look.light + eye), 0.1, 1)
    colour *= (1 - shine * 0.42 * (1 - glint**4))[:, None]
    shaded: Array = colour + (shine * glint**26 * (0.18 + 0.42 * lit))[:, None]
    return shaded


def _wash(hit: Array, depths: Array, scale: float) -> Array:
    """Negative in hollows and positive on ridges: depth less the depth around it."""
    cover = hit.astype(np.float32)
    depth = np.zeros_like(cover)
    depth[hit] = depths = depths - depths.sum() / max(1, len(depths))

    def proud(radius: float) -> Array:
        height: Array = depths - blur(depth, radius)[hit] / (blur(cover, radius)[hit] + 1e-4)
        return height

    fine = np.clip(proud(scale * 0.7) * 0.2, -0.5, 0.12)
    wash: Array = fine + np.clip(proud(scale * 2.5) * 0.035, -0.25, 0.08)
    return wash


def _outline_and_shadow(film: _Film, hit: Array, cloud: Cloud, look: Look) -> Array:
    """The opacity of the darkness round the sculpture."""
    spread = blur(hit.astype(np.float32), min(2, film.scale * 0.35))
    clear = 1 - np.clip(spread * 2.6, 0, 1) * look.outline
    if look.shadow:
        cast, contact = film.blank(0, np.float32), film.blank(0, np.float32)
        for points, _ in cloud.batches():
            cast[film.cells(_GROUND_SHADOW @ points)] = 1
            contact[film.cells(points[:2].compress(points[2] < 6, 1) + 1)] = 1
        clear *= 1 - look.shadow * blur(film.image(cast), film.scale * 1.8)
        clear *= 1 - 0.55 * blur(film.image(contact), film.scale * 2.5)
    dark: Array = (1 - clear) * ~hit
    return dark

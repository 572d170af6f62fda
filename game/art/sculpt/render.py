"""Photograph a sculpture: nearest point per pixel, one light, wash, drybrush, outline, shadow."""

import math
from dataclasses import dataclass, field

import numpy as np

from game.art.sculpt.cloud import Cloud
from game.art.sculpt.maths import Array, blur, cross, halve, unit, vec
from game.art.sculpt.picture import Picture
from game.art.sculpt.sculpture import Sculpture

TILT = 0.8
SUN = unit((-0.55, -0.16, 0.82))
# Rows: screen right, screen down, towards the eye. Oblique, so that bases stay round.
TABLE = vec((1, 0, 0), (0, 1, -TILT), unit((0, TILT, 1)))

_GROUND_SHADOW = vec((1, 0, 0.5), (0, 1, 0.3))
_SKY, _FILL, _SUNLIGHT = vec(0.30, 0.32, 0.38), vec(0.33, 0.32, 0.31), vec(0.62, 0.56, 0.44)
_INK = vec(0.05, 0.045, 0.06)
_INDEX_BITS = 32
_DEPTH_STEPS = 64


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

    def cover(self, flat: Array) -> Array:
        """1 wherever a projected point lands."""
        covered = np.zeros(self.width * self.height + 1, np.float32)
        covered[self.cells(flat)] = 1
        return covered[:-1].reshape(self.height, self.width)


def render(
    sculpture: Sculpture,
    scale: float = 1.0,
    look: Look | None = None,
    frame: tuple[int, int, int, int] | None = None,
) -> Picture:
    """A picture at `scale` pixels to the unit, whose origin is the point (0, 0, 0).

    It is just large enough, unless `frame` gives (left, top, width, height) from that origin.
    """
    look = look or Look()
    if not sculpture.parts:
        left, top, width, height = frame or (0, 0, 1, 1)
        return Picture(np.zeros((height, width, 4), np.uint8), (-left, -top))
    cloud = Cloud(sculpture, scale * look.density)
    points = cloud.points.take(cloud.solid, 1)
    seen = look.camera @ points
    left, top, width, height = frame or _whole_frame(points, seen, scale, look)
    film = _Film(width * 2, height * 2, scale * 2, vec(-left, -top) * 2)

    nearest = _nearest(film, seen, cloud.solid)
    del seen
    hit = nearest >= 0
    position, normal, paint, shine = cloud.surface_at(nearest[hit] & (2**_INDEX_BITS - 1))
    normal *= np.sign(normal @ look.camera[2])[:, None]
    lit = _sunlit(points, position + normal * 1.1, look.light, scale)
    washed = _wash(hit, position @ look.camera[2], film.scale) * look.wash + 1
    colour = np.zeros((*hit.shape, 3), np.float32)
    colour[hit] = np.clip(_shade(paint, normal, shine, lit, look) * washed[:, None], 0, 1)

    dark = _outline_and_shadow(film, hit, points, look)
    colour += dark[..., None] * _INK
    alpha = halve(dark + hit)
    picture = Picture.of(halve(colour) / (alpha[..., None] + 1e-5), alpha, (-left, -top))
    return picture if frame else picture.trimmed()


def render_to_fit(sculpture: Sculpture, size: int, look: Look, margin: float = 0.04) -> Picture:
    """A square picture that the sculpture just fills. Its origin is its centre."""
    rough = Cloud(sculpture, 1)
    seen = look.camera[:2] @ rough.points[:, rough.solid]
    low, high = seen.min(1), seen.max(1)
    scale = size * (1 - 2 * margin) / float((high - low).max())
    left, top = (round(float(edge)) for edge in (low + high) / 2 * scale - size / 2)
    pixels = render(sculpture, scale, look, (left, top, size, size)).pixels
    return Picture(pixels, (size // 2, size // 2))


def _whole_frame(points: Array, seen: Array, scale: float, look: Look) -> tuple[int, int, int, int]:
    low, high, margin = seen[:2].min(1), seen[:2].max(1), 3.0
    if look.shadow:
        shadow = _GROUND_SHADOW @ points[:, ::7]
        low, high = np.minimum(low, shadow.min(1)), np.maximum(high, shadow.max(1))
        margin += 6 * scale
    left, top = (math.floor(edge) for edge in low * scale - margin)
    right, bottom = (math.ceil(edge) for edge in high * scale + margin)
    return left, top, right - left, bottom - top


def _nearest(film: _Film, seen: Array, index: Array) -> Array:
    """For each pixel, the nearest point's depth and index packed in one number, or -1."""
    depth = ((seen[2] - seen[2].min()) * _DEPTH_STEPS).astype(np.int64)
    depth <<= _INDEX_BITS
    depth |= index
    packed = np.full(film.width * film.height + 1, -1, np.int64)
    np.maximum.at(packed, film.cells(seen), depth)
    nearest = packed[:-1].reshape(film.height, film.width)
    # A pixel well behind both of two opposite neighbours is a pinhole between samples.
    edged = np.pad(nearest, 1, constant_values=-1)
    plug = np.maximum(
        np.minimum(edged[:-2, 1:-1], edged[2:, 1:-1]), np.minimum(edged[1:-1, :-2], edged[1:-1, 2:])
    )
    return np.where(plug > nearest + (2 * _DEPTH_STEPS << _INDEX_BITS), plug, nearest)


def _sunlit(points: Array, places: Array, light: Array, scale: float) -> Array:
    """How much of the light reaches each place past the sculpture's own points."""
    across = unit(cross(light, vec(0, 1, 0)))
    towards = vec(across * scale * 1.3, cross(light, across) * scale * 1.3, light)
    casters = towards @ points[:, ::2]
    corner = casters[:2].min(1, keepdims=True) - 3 * scale - 4
    x, y = (casters[:2] - corner).astype(np.int32)
    rows, columns = (int(axis.max() + 3 * scale + 6) for axis in (x, y))
    highest = np.full(rows * columns, -np.inf, np.float32)
    np.maximum.at(highest, x * columns + y, casters[2])
    asked = towards @ places.T
    x, y = (asked[:2] - corner).astype(np.int32)
    cell, height = x * columns + y, asked[2] + 1.2
    lit = np.zeros(len(places), np.float32)
    for nearby in (a * columns + b for a in (-1, 0, 1) for b in (-1, 0, 1)):
        lit += highest.take(cell + nearby, mode="clip") < height
    return lit / 9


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


def _outline_and_shadow(film: _Film, hit: Array, points: Array, look: Look) -> Array:
    """The opacity of the darkness round the sculpture."""
    spread = blur(hit.astype(np.float32), min(2, film.scale * 0.35))
    clear = 1 - np.clip(spread * 2.6, 0, 1) * look.outline
    if look.shadow:
        cast = film.cover(_GROUND_SHADOW @ points)
        contact = film.cover(points[:2].compress(points[2] < 6, 1) + 1)
        clear *= 1 - look.shadow * blur(cast, film.scale * 1.8)
        clear *= 1 - 0.55 * blur(contact, film.scale * 2.5)
    dark: Array = (1 - clear) * ~hit
    return dark

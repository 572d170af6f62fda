"""How a plate of oak, parchment, felt or metal is made.

A plate is a repeating grain under an edge. Both are small and painted once, so a panel of any
size costs only blits.
"""

from functools import lru_cache
from math import ceil
from typing import Literal, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.scene.drawing.cache import cached_surface
from game.scene.drawing.palette import Colour

Grain = Literal["wood", "upright wood", "paper", "cloth", "metal"]
Field = NDArray[np.floating]

_SCORCH = (150, 112, 58)
_EDGE_REPEAT = 240


class Material(NamedTuple):
    """What a plate is made of. Lengths are pixels at 1080p."""

    colour: Colour
    grain: Grain = "metal"
    radius: int = 6
    rim: Colour | None = None
    bevel: float = 0.9  # below zero, the plate is sunk
    shadow: bool = True


def _noise(size: tuple[int, int], across: float, down: float, seed: int) -> Field:
    """Noise of unit spread that repeats at its edges, with features about so many pixels wide."""
    x = np.fft.fftfreq(size[0]).astype(np.float32)[:, None] * across
    y = np.fft.rfftfreq(size[1]).astype(np.float32)[None, :] * down
    strength = 1 / (1 + (2.5 * (x * x + y * y)) ** 2)
    strength[0, 0] = 0
    white = np.random.default_rng(seed).random((size[0], y.size, 2), np.float32) - 0.5
    field = np.fft.irfft2(white.view(np.complex64)[..., 0] * strength, size)
    return field / float(field.std())


def _ramp(start: float, end: float, value: Field) -> Field:
    share = np.clip((value - start) / (end - start), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


@lru_cache(maxsize=10)
def _brightness(grain: Grain, zoom: int) -> NDArray[np.uint8]:
    """A grain's light and dark, where 128 leaves the colour as it is."""
    if grain == "upright wood":
        return _brightness("wood", zoom).T
    if grain == "wood":
        size = (768 * zoom, 256 * zoom)
        rings = _noise(size, 700 * zoom, 60 * zoom, 1)
        field = 0.06 * np.sin(rings * 7) + 0.03 * rings + 0.05 * _noise(size, 70 * zoom, 2.2, 2)
    else:
        size = (384 * zoom,) * 2 if grain == "paper" else (128 * zoom,) * 2
        blotches, specks = {"paper": (0.013, 0.008), "cloth": (0.012, 0.035)}.get(
            grain, (0.012, 0.016)
        )
        field = blotches * _noise(size, 70 * zoom, 70 * zoom, 3) + specks * _noise(size, 2, 2, 4)
    return np.asarray(np.clip(128 + field * 256, 0, 255), np.uint8)


@cached_surface(megabytes=24)
def _swatch(colour: Colour, grain: Grain, zoom: int) -> Surface:
    indexed = pygame.surfarray.make_surface(_brightness(grain, zoom))
    shades = np.clip(np.outer(0.5 + np.arange(256) / 256, colour), 0, 255).astype(int)
    indexed.set_palette(shades.tolist())
    swatch = Surface(indexed.size, depth=32)
    swatch.blit(indexed)
    return swatch


def _tile(surface: Surface, tile: Surface, area: Rect, origin: tuple[int, int], how: int) -> None:
    clip = surface.get_clip()
    area = area.clip(clip)
    surface.set_clip(area)
    columns = range(area.left - (area.left - origin[0]) % tile.width, area.right, tile.width)
    rows = range(area.top - (area.top - origin[1]) % tile.height, area.bottom, tile.height)
    surface.fblits([(tile, (x, y)) for x in columns for y in rows], how)
    surface.set_clip(clip)


def veneer(
    surface: Surface, area: Rect, material: Material, scale: float, origin: tuple[int, int]
) -> None:
    """Cover an area with a material's grain, laid from an origin."""
    _tile(surface, _swatch(material.colour, material.grain, 1 + (scale > 1.5)), area, origin, 0)


def margin(scale: float) -> int:
    """How far a plate's shadow reaches beyond it."""
    return round(7 * scale) + 1


def edge_depth(material: Material, scale: float) -> int:
    """How far in from a plate's outline the bare grain begins."""
    depth = 30 if material.grain == "paper" else 14 if material.bevel < 0 else 4
    return round(max(depth, material.radius) * scale) + 1


def _picture(colour: Field | Colour, alpha: Field) -> Surface:
    """`colour` has the red, the green and the blue apart, which numpy is quicker with."""
    picture = Surface(alpha.shape, pygame.SRCALPHA)
    for channel, amount in enumerate(colour):
        pygame.surfarray.pixels3d(picture)[..., channel] = amount
    pygame.surfarray.pixels_alpha(picture)[...] = np.clip(alpha, 0, 1) * 255
    return picture


@lru_cache(maxsize=48)
def _edges(material: Material, scale: float, depth: int) -> tuple[Surface, Surface, Surface]:
    """A small square plate's finish, outline and shadow, to be spread to any size."""
    paper = material.grain == "paper"
    repeat = _EDGE_REPEAT if paper else 32
    side = 2 * (depth + margin(scale)) + repeat
    radius = min(material.radius * scale, depth)
    out = np.abs(np.arange(side, dtype=np.float32) + 0.5 - side / 2) - repeat / 2 - depth + radius
    x, y = out[:, None], out[None, :]
    inside = radius - np.hypot(np.maximum(x, 0), np.maximum(y, 0)) - np.minimum(np.maximum(x, y), 0)

    coats: list[tuple[Colour, Field]] = []
    if paper:
        rough = _noise((repeat, repeat), 13 * scale, 13 * scale, 5) * scale
        rough = np.pad(rough, (side - repeat) // 2, mode="wrap")
        coats.append((_SCORCH, 0.62 * _ramp(depth * 0.8, -6 * scale, inside + rough * 1.6)))
        inside = inside + rough * 0.55
    if material.rim:
        coats.append((material.rim, _ramp(2 * scale + 0.7, 2 * scale - 0.3, inside)))
    if material.bevel < 0:
        coats.append(((0, 0, 0), 0.55 * _ramp(depth, 0, inside)))
    slope_x, slope_y = np.gradient(_ramp(-scale, 3 * scale, inside))
    light = np.asarray(material.bevel * scale * (slope_x * 0.6 + slope_y * 0.8))
    coats += [((255, 240, 210), np.clip(light * 0.55, 0, 1)), ((0, 0, 0), np.clip(-light, 0, 1))]

    paint, alpha = np.zeros((3, side, side), np.float32), np.zeros((side, side), np.float32)
    for colour, share in coats:
        paint += (np.array(colour, np.float32)[:, None, None] - paint) * share
        alpha += (1 - alpha) * share
    shade = _ramp(-5 * scale, 3 * scale, np.roll(inside, round(2 * scale), 1))
    return (
        _picture(paint / (alpha + 1e-4), alpha),
        _picture((255, 255, 255), inside + 0.5),
        _picture((0, 0, 0), shade * 0.55 * material.shadow),
    )


def _spread(onto: Surface, square: Surface, whole: Rect, corner: int, how: int = 0) -> None:
    """Lay a square's corners on those of `whole`, and repeat its sides between them."""
    repeat = square.width - 2 * corner
    source = ((0, corner), (corner, repeat), (corner + repeat, corner))

    def thirds(start: int, length: int) -> tuple[tuple[int, int], ...]:
        return (
            (start, corner),
            (start + corner, length - 2 * corner),
            (start + length - corner, corner),
        )

    for column, (x, width) in enumerate(thirds(whole.x, whole.width)):
        for row, (y, height) in enumerate(thirds(whole.y, whole.height)):
            if (column, row) != (1, 1) and onto.get_rect().colliderect(x, y, width, height):
                (left, across), (top, down) = source[column], source[row]
                # Stretched so that whole repeats fit, and a ragged edge meets the far corner.
                size = ceil(width / ceil(width / across)), ceil(height / ceil(height / down))
                piece = pygame.transform.scale(square.subsurface(left, top, across, down), size)
                _tile(onto, piece, Rect(x, y, width, height), (x, y), how)


def _piece(
    size: tuple[int, int], material: Material, scale: float, part: tuple[int, int, int, int]
) -> Surface:
    """A part of a plate of some size, measured from the plate's top left corner."""
    left, top, width, height = part
    plate = Rect((-left, -top), size)
    depth = min(edge_depth(material, scale), min(size) // 2)
    whole, corner = plate.inflate(2 * margin(scale), 2 * margin(scale)), depth + margin(scale)
    finish, outline, shadow = _edges(material._replace(colour=(0, 0, 0)), scale, depth)

    face = Surface((width, height), pygame.SRCALPHA)
    veneer(face, face.get_rect(), material, scale, plate.topleft)
    if material.grain == "metal":
        fall = Surface((1, 2), pygame.SRCALPHA)
        fall.set_at((0, 1), (0, 0, 0, 52))
        face.blit(pygame.transform.smoothscale(fall, size), plate)
    _spread(face, finish, whole, corner)
    _spread(face, outline, whole, corner, pygame.BLEND_RGBA_MULT)
    finished = Surface(face.size, pygame.SRCALPHA)
    _spread(finished, shadow, whole, corner)
    finished.blit(face)
    return finished


# Apart, because the ruler's frame can have borders of a new size in every frame of a glide.
small_plate = cached_surface(megabytes=26)(_piece)
border = cached_surface(megabytes=12)(_piece)

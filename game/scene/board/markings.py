"""What is laid on the table to point things out: rings, tapes, arrows and outlines."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from math import ceil, tau

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface, Vector2

from game.core.board import INCH, Path
from game.scene.board.camera import Camera
from game.scene.drawing import palette
from game.scene.drawing.cache import cached_surface
from game.scene.drawing.palette import Colour

TAPE: Colour = (243, 215, 119)
REFUSED: Colour = (214, 86, 62)
_ARROW_SHORT_BY = 55
Shades = NDArray[np.floating]


def _ramp(start: float, end: float, value: Shades) -> Shades:
    return np.asarray(np.clip((value - start) / (end - start), 0, 1))


def _polar(reach: float) -> tuple[Shades, Shades]:
    """Each pixel's distance from the middle of a square, and its bearing in turns."""
    across = np.arange(-ceil(reach), ceil(reach), dtype=np.float32) + 0.5
    return np.hypot(across, across[:, None]), np.arctan2(across[:, None], across) / tau


def _blend(under: Colour | Shades, over: Colour, share: Shades) -> Shades:
    return np.asarray(np.add(under, np.subtract(over, under) * share[..., None]))


def _picture(colour: Shades, alpha: Shades) -> Surface:
    pixels = np.dstack([colour[..., ::-1], 255 * np.clip(alpha, 0, 1)]).astype(np.uint8)
    return pygame.image.frombytes(pixels.tobytes(), (alpha.shape[1], alpha.shape[0]), "BGRA")


@cached_surface(megabytes=6)
def ring(radius: int, colour: Colour, unit: float, dashes: int = 0, glow: float = 0.55) -> Surface:
    """A bright band round a base. `unit` is the size of a pixel at 1080p."""
    far, turn = _polar(radius + (30 if glow else 14) * unit)
    out = (far - radius) / unit
    band = _ramp(3.4, 2.2, abs(out - 6))
    bed = _ramp(12, 10, out) * _ramp(-1, 1, out)
    if dashes:
        dash = _ramp(0.36, 0.32, abs(turn * dashes % 1 - 0.5))
        band, bed = band * dash, bed * 0.6
    lit = np.maximum(band, _ramp(10, 13, out) * (glow > 0))
    halo = glow * _ramp(30, 8, out) ** 2 * (out > 8)
    return _picture(_blend(palette.SOOT, colour, lit), np.maximum(0.7 * bed + band, halo))


@cached_surface(megabytes=6)
def flames(radius: int, unit: float, flicker: int) -> Surface:
    """The spiked blaze round a man in a rage."""
    far, turn = _polar(radius + 40 * unit)
    out = (far - radius) / unit
    spike = abs((turn * 18 + out * 0.02) % 1 - 0.5) * 2
    beyond = out - 9 - spike * (17 + 6 * np.sin(turn * tau * 5 + flicker * tau / 3))
    fire = _blend((255, 224, 138), (232, 67, 26), _ramp(1, 15, out))
    alpha = np.maximum(_ramp(1, -0.5, beyond), 0.35 * _ramp(40, 0, out))
    return _picture(_blend(fire, (74, 15, 8), _ramp(-2.5, -1, beyond)), alpha)


@cached_surface(megabytes=6)
def halo(picture: Surface, colour: Colour, width: float) -> Surface:
    """A bright line round a miniature, leaving out his shadow. Centre it on his picture."""
    margin = ceil(width + 1.5)
    solid = _ramp(190, 255, pygame.surfarray.array_alpha(picture).T.astype(np.float32))
    grown = [np.pad(solid, margin)]
    for step in range(margin):  # a cross and a square by turns make a fair circle
        last = grown[-1]
        across = np.maximum.reduce([last, np.roll(last, 1, 1), np.roll(last, -1, 1)])
        source = across if step % 2 else last
        grown.append(np.maximum.reduce([across, np.roll(source, 1, 0), np.roll(source, -1, 0)]))
    light = grown[max(1, round(width))]
    alpha = np.maximum(light, 0.6 * grown[-1]) * (1 - grown[0])
    return _picture(_blend(palette.SOOT, colour, light), alpha)


@cached_surface(megabytes=4)
def blot(radius: int, colour: Colour, strength: float) -> Surface:
    """A soft round patch."""
    far, _ = _polar(max(radius, 1))
    return _picture(_blend(colour, colour, far), strength * _ramp(radius + 0.1, radius * 0.55, far))


def centre(surface: Surface, picture: Surface, at: Vector2) -> None:
    surface.blit(picture, (round(at.x) - picture.width // 2, round(at.y) - picture.height // 2))


def shape(surface: Surface, corners: Sequence[Vector2], colour: Colour, rim: Colour) -> None:
    """A polygon with a smooth rim, drawn in place, for what changes in every frame."""
    pygame.draw.polygon(surface, colour, corners)
    pygame.draw.aalines(surface, rim, True, corners)


def bar(surface: Surface, start: Vector2, end: Vector2, width: float, colour: Colour) -> None:
    if start != end:
        aside = (end - start).normalize().rotate(90) * max(width - 1, 0.2) / 2
        shape(surface, [start - aside, end - aside, end + aside, start + aside], colour, colour)


def _legs(points: Sequence[Vector2]) -> list[tuple[Vector2, Vector2]]:
    return [(start, end) for start, end in pairwise(points) if start != end]


def _paces(points: Sequence[Vector2], step: float) -> Iterator[tuple[int, Vector2, Vector2]]:
    """Evenly spaced places along a line: each one's number, and the way the line runs there."""
    count, gone = 0, 0.0
    for start, end in _legs(points):
        way, length = (end - start).normalize(), start.distance_to(end)
        while count * step <= gone + length:
            yield count, start + way * (count * step - gone), way
            count += 1
        gone += length


def _ribbon(surface: Surface, points: Sequence[Vector2], width: float, colour: Colour) -> None:
    for start, end in _legs(points):
        bar(surface, start, end, width, colour)
    for joint in points[1:-1]:
        pygame.draw.aacircle(surface, colour, joint, width / 2)


def tape(surface: Surface, camera: Camera, path: Path, legal: bool, unit: float) -> None:
    """A tape measure. One that is refused is red, and barred instead of marked in inches."""
    points, half = [camera.to_pixel(point) for point in path], 8 * unit
    if not (legs := _legs(points)):
        return
    _ribbon(
        surface, [point + Vector2(1.5, 2) * unit for point in points], 2 * half + 2, (52, 42, 20)
    )
    _ribbon(surface, points, 2 * half + 2, (91, 67, 22))
    _ribbon(surface, points, 2 * half, TAPE if legal else REFUSED)
    parts = 8 if camera.ppi > 60 * unit else 4 if camera.ppi > 24 * unit else 2
    for count, at, way in _paces(points, camera.length(INCH / parts) if legal else 14 * unit):
        aside = way.rotate(90) * half
        if not camera.view.collidepoint(at):
            continue
        if not legal:
            bar(surface, at - aside * 0.8, at + aside * 0.8 + way * half, 3 * unit, palette.SOOT)
        elif count % parts == 0:
            bar(surface, at - aside, at + aside, 2 * unit, palette.INK)
        else:
            reach = 0.25 if count * 2 % parts == 0 else -0.25
            pygame.draw.aaline(surface, palette.INK, at - aside, at + aside * reach)
    start, end = legs[-1]
    hook = (end - start).normalize().rotate(90) * 11 * unit
    bar(surface, end - hook, end + hook, 4 * unit, (223, 228, 232))


def dashes(
    surface: Surface, points: Sequence[Vector2], colour: Colour, width: float, step: float
) -> None:
    for _, at, way in _paces(points, step):
        under = at + Vector2(1)
        bar(surface, under, under + way * step * 0.55, width + 1, palette.SOOT)
        bar(surface, at, at + way * step * 0.55, width, colour)


def arrow(surface: Surface, camera: Camera, path: Path, side: int, unit: float) -> None:
    """A move that was made: a solid line for the first side, a broken one for the second."""
    points, colour = [camera.to_pixel(point) for point in path], palette.SIDE_ON_OAK[side]
    if not _legs(points):
        return
    if side:
        dashes(surface, points, colour, 5 * unit, 16 * unit)
    else:
        _ribbon(surface, points, 7 * unit, palette.SOOT)
        _ribbon(surface, points, 5 * unit, colour)
    # The head keeps clear of the base of the figure who stands at the end.
    *_, (_, end, way) = islice(_paces(points[::-1], camera.length(_ARROW_SHORT_BY)), 2)
    back = way * 22 * unit
    shape(surface, [end, end + back.rotate(28), end + back.rotate(-28)], colour, palette.SOOT)


def trail(surface: Surface, camera: Camera, path: Path, side: int, unit: float) -> None:
    """A move just made: a ring where he stood, and arrowheads that grow towards where he is."""
    points, colour = [camera.to_pixel(point) for point in path], palette.SIDE_ON_OAK[side]
    centre(surface, ring(round(14 * unit), colour, unit * 0.75, 8, 0), points[0])
    paces = list(_paces(points, 24 * unit))
    for count, at, way in paces[1:]:
        back = way * -(13 + 11 * count / len(paces)) * unit
        tip = at - back / 2
        corners = [tip, tip + back.rotate(40), tip + back * 0.5, tip + back.rotate(-40)]
        shape(
            surface,
            [corner + Vector2(1, 2) * unit for corner in corners],
            palette.SOOT,
            palette.SOOT,
        )
        shape(surface, corners, colour, palette.mix(colour, palette.CREAM, 0.6))


def flight(surface: Surface, camera: Camera, path: Path, side: int, unit: float) -> None:
    """A shot just taken: a shaft from the one base to the other."""
    start, end = (camera.to_pixel(point) for point in path)
    if start.distance_to(end) > (short := camera.length(_ARROW_SHORT_BY)):
        way = (end - start).normalize()
        tip, back = end - way * short * 0.8, way * -26 * unit
        bar(surface, start, tip + back / 2, 6 * unit, palette.SOOT)
        bar(surface, start, tip + back / 2, 3 * unit, palette.CREAM)
        head = [tip, tip + back.rotate(24), tip + back.rotate(-24)]
        shape(surface, head, palette.SIDE_ON_OAK[side], palette.SOOT)


def link(surface: Surface, at: Vector2, way: Vector2) -> None:
    """Two enemies in contact: a point at each in his colour. `way` leads to the second side's."""
    aside = way.rotate(90) * 0.5
    for paint, size in ((palette.SOOT, 1.3), (palette.CREAM, 1.1)):
        shape(surface, [at + corner * size for corner in (way, aside, -way, -aside)], paint, paint)
    for colour, tip in zip(palette.SIDE, (-way, way), strict=True):
        corners = [at + tip * 0.1 + corner * 0.7 for corner in (aside, tip, -aside)]
        shape(surface, corners, colour, colour)


def blow(surface: Surface, at: Vector2, way: Vector2, side: int) -> None:
    """A blow just struck: a broad arrow, in the striker's colour."""
    aside = way.rotate(90)
    half = ((-0.8, 0.2), (0.1, 0.2), (0.1, 0.55))
    outline = [way * along + aside * across for along, across in half] + [way]
    outline += [way * along - aside * across for along, across in half[::-1]]
    corners = [at + corner for corner in outline]
    for paint, width in ((palette.SOOT, 0.42), (palette.CREAM, 0.22)):
        _ribbon(surface, [*corners, *corners[:2]], way.length() * width, paint)
    shape(surface, corners, palette.SIDE[side], palette.SIDE[side])


def cross(surface: Surface, at: Vector2, reach: float, colour: Colour, unit: float) -> None:
    """Edged in white, so that it shows on any ground and to any eye."""
    for paint, width in ((palette.CREAM, 9), (colour, 5)):
        for turn in (45, 135):
            arm = Vector2(reach + width * unit / 2, 0).rotate(turn)
            bar(surface, at - arm, at + arm, width * unit, paint)


def area(surface: Surface, camera: Camera, outline: Path, colour: Colour, unit: float) -> None:
    """A piece of ground, tinted and fenced with dashes."""
    corners = [camera.to_pixel(point) for point in outline]
    box = Rect(corners[0], (0, 0)).unionall([(corner, (2, 2)) for corner in corners])
    box = box.clip(surface.get_clip())
    tint = Surface(box.size, pygame.SRCALPHA)
    pygame.draw.polygon(tint, (*colour, 30), [corner - box.topleft for corner in corners])
    surface.blit(tint, box)
    # A glide stretches the dashes, or they would crawl along the fence.
    step = 18 * unit * camera.ppi / camera.at_rest.ppi
    if not camera.glide:
        dashes(surface, [*corners, corners[0]], colour, 3 * unit, step)
        return
    for _, at, way in _paces([*corners, corners[0]], step):  # unsmoothed, for speed
        pygame.draw.line(surface, colour, at, at + way * step * 0.55, round(3 * unit))

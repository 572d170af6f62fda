"""What flies, bursts and floats over the table, and the weather."""

from functools import lru_cache
from itertools import pairwise
from math import pi, sin
from random import Random
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface, Vector2

from game.scene.board import markings
from game.scene.board.camera import STATURE, Camera
from game.scene.board.placing import Effect
from game.scene.drawing import furniture, palette
from game.scene.drawing.cache import cached_surface
from game.scene.drawing.canvas import Canvas
from game.scene.drawing.lettering import outlined
from game.scene.drawing.palette import Colour

_CHEST = 42  # how far above his base's centre a figure is struck, in hundredths
_WOOD, _STEEL = (168, 120, 68), (205, 213, 220)
_WORDS = {"harm": (54, (255, 112, 84)), "help": (54, palette.GOOD), "word": (32, palette.CREAM)}
_FLAKES = (4, 6, 8.5), (2.5, 3.5, 5)  # in a snowfall and in a blizzard, the farthest first
_THRUST = ("spear", "javelin", "lance")
_SHAFTS = {"spear": 80, "javelin": 70, "crossbow": 34, "dagger": 26}


class _Burst(NamedTuple):
    """Lengths are in hundredths."""

    colours: tuple[Colour, ...]
    pieces: int
    reach: float
    size: float
    drop: float


_BURSTS = {
    "splinters": _Burst((_WOOD, (226, 196, 140), (112, 76, 40)), 22, 140, 22, 70),
    "sparks": _Burst(((255, 246, 200), palette.GOLD), 14, 80, 18, 8),
    "blood": _Burst(((168, 20, 16), (120, 12, 10)), 18, 85, 6.5, 55),
    "glitter": _Burst((palette.GOLD, palette.CREAM), 22, 120, 4.5, -45),
}


def draw_effect(canvas: Canvas, camera: Camera, effect: Effect, blood: bool = True) -> None:
    if effect.kind == "blood" and not blood:
        effect = effect._replace(kind="sparks")
    if effect.kind in _WORDS:
        _float_words(canvas, camera, effect)
    elif effect.kind in _BURSTS:
        _burst(canvas.surface, camera, effect)
    else:
        {"missile": _missile, "slash": _slash, "dust": _dust, "call": _call}[effect.kind](
            canvas, camera, effect
        )


def faded(surface: Surface, picture: Surface, at: Rect, opacity: float) -> None:
    """Draw a shared picture part transparent."""
    picture.set_alpha(round(255 * min(max(opacity, 0), 1)))
    surface.blit(picture, at)
    picture.set_alpha(255)


def _float_words(canvas: Canvas, camera: Camera, effect: Effect) -> None:
    size, colour = _WORDS[effect.kind]
    picture = outlined(effect.words, canvas.px(size if len(effect.words) < 5 else 34), colour)
    at = camera.to_pixel(effect.at)
    if camera.view.collidepoint(at):
        at.y -= camera.length(STATURE + 22) + canvas.px(44) * effect.share**0.5
        rect = picture.get_rect(center=at).clamp(camera.view)
        faded(canvas.surface, picture, rect, 4 * (1 - effect.share))


def _call(canvas: Canvas, camera: Camera, effect: Effect) -> None:
    picture = outlined(effect.words, canvas.px(64), palette.GOLD)
    rect = picture.get_rect(midtop=(camera.view.centerx, camera.view.y + canvas.px(16)))
    faded(canvas.surface, picture, rect, 6 * min(effect.share, 1 - effect.share))


def _burst(surface: Surface, camera: Camera, effect: Effect) -> None:
    burst, share, luck = _BURSTS[effect.kind], effect.share, Random(str(effect.at))
    start = camera.to_pixel((effect.at[0], effect.at[1] - _CHEST))
    colours = burst.colours + (palette.SIDE[effect.side],) * (effect.kind == "splinters")
    for _ in range(burst.pieces):
        way = Vector2(1, 0).rotate(luck.random() * 360)
        out = way * burst.reach * luck.uniform(0.35, 1) * (1 - (1 - share) ** 2)
        at = start + (out + Vector2(0, burst.drop * share * share)) * camera.length(1)
        size = camera.length(burst.size) * luck.uniform(0.5, 1) * min(1, 3 * (1 - share))
        colour, spin = luck.choice(colours), luck.uniform(-700, 700)
        if effect.kind == "splinters":
            long = way.rotate(spin * share) * size
            corners = [at - long, at + long.rotate(90) * 0.35, at + long]
            markings.shape(surface, corners, colour, palette.INK)
        elif effect.kind == "sparks":
            markings.bar(surface, at, at + way * size, camera.length(3), colour)
        else:
            pygame.draw.aacircle(surface, colour, at, size)


def _dust(canvas: Canvas, camera: Camera, effect: Effect) -> None:
    puff = markings.blot(round(camera.length(13)), (222, 205, 165), 0.5)
    for turn in range(-20, 210, 28):
        out = Vector2(40 + 24 * effect.share**0.5, 0).rotate(turn) + effect.at
        at = camera.to_pixel((out.x, out.y))
        faded(canvas.surface, puff, puff.get_rect(center=at), 1 - effect.share)


def _slash(canvas: Canvas, camera: Camera, effect: Effect) -> None:
    """A crescent that follows the weapon's edge, or streaks beside its point."""
    if effect.at == effect.to:
        return
    way = (Vector2(effect.to) - effect.at).normalize()
    middle = camera.to_pixel((effect.at[0], effect.at[1] - _CHEST)) + way * camera.length(18)
    if effect.words in _THRUST:
        _streaks(canvas.surface, middle, way * camera.length(1), effect.share)
        return
    sense, head = (1 if way.x >= 0 else -1), -50 + 130 * effect.share
    spokes = [way.rotate(sense * (head - 8 * step)) * camera.length(1) for step in range(11)]
    thick = 15 * (1 - effect.share)
    outer = [middle + spoke * 68 for spoke in spokes]
    inner = [middle + s * (68 - thick * sin(pi * (n / 10) ** 0.6)) for n, s in enumerate(spokes)]
    markings.shape(canvas.surface, outer + inner[::-1], palette.CREAM, palette.CREAM)


def _streaks(surface: Surface, start: Vector2, step: Vector2, share: float) -> None:
    for aside in (-11, 11):
        tail = start + step.rotate(90) * aside + step * 60 * share
        head, width = tail + step * 45 * (1 - share), step.rotate(90) * 3 * (1 - share)
        markings.shape(surface, [tail, head + width, head - width], palette.CREAM, palette.CREAM)


def _missile(canvas: Canvas, camera: Camera, effect: Effect) -> None:
    start, end, surface = Vector2(effect.at), Vector2(effect.to), canvas.surface
    unit = max(camera.length(1), 0.5 * canvas.scale)

    def place(share: float) -> Vector2:
        x, y = start + (end - start) * share
        return camera.to_pixel((x, y - _CHEST - start.distance_to(end) * 0.1 * sin(pi * share)))

    tip, weapon = place(effect.share), effect.words
    way = tip - place(effect.share - 0.02)
    way = way.normalize() if way else Vector2(1, 0)
    ground = start.lerp(end, min(effect.share, 1))
    shadow = markings.blot(round(9 * unit), palette.SOOT, 0.4)
    markings.centre(surface, shadow, camera.to_pixel((ground.x, ground.y)))
    trail = [place(effect.share * (1 - step / 14)) for step in range(7)]
    pygame.draw.aalines(surface, palette.CREAM, False, trail)
    if weapon in ("sling", "stone", "rock"):
        pygame.draw.aacircle(surface, palette.SOOT, tip, 8 * unit)
        pygame.draw.aacircle(surface, _STEEL, tip, 6 * unit)
    elif "axe" in weapon:
        axe = canvas.studio.icon("hand-axe", 0, round(52 * unit)).surface
        spin = -1000 * effect.share * (1 if way.x > 0 else -1)
        markings.centre(surface, pygame.transform.rotozoom(axe, spin, 1), tip)
    else:
        _shaft(
            surface, tip, way * unit, _SHAFTS.get(weapon, 52), "bow" in weapon or weapon == "arrow"
        )


def _shaft(surface: Surface, tip: Vector2, step: Vector2, length: int, feathered: bool) -> None:
    tail, aside = tip - step * length, step.rotate(90)
    markings.bar(surface, tail, tip - step * 8, step.length() * 6, palette.SOOT)
    markings.bar(surface, tail, tip - step * 8, step.length() * 3.4, (226, 196, 140))
    head = [tip, tip - step * 16 + aside * 6, tip - step * 16 - aside * 6]
    markings.shape(surface, head, _STEEL, palette.SOOT)
    if feathered:
        vanes = [tail + step * 16, tail + aside * 7, tail + step * 3, tail - aside * 7]
        markings.shape(surface, vanes, palette.CREAM, palette.SOOT)


@lru_cache(maxsize=2)
def _flurry(count: int) -> NDArray[np.floating]:
    """Each flake's start, across and down, and its nearness."""
    return np.random.default_rng(1).random((count, 3))


@cached_surface(megabytes=1)
def _flake(size: float, streak: float) -> Surface:
    flake = Surface((size * (streak + 2) + 4, size * (streak / 4 + 2) + 4), pygame.SRCALPHA)
    start = Vector2(size + 1, size + 1)
    end = start + Vector2(streak, streak / 4) * size + (0.1, 0)
    furniture.stroke(
        flake, [start + Vector2(1), end + Vector2(1)], (70, 88, 112, 40 if streak else 150), size
    )
    furniture.stroke(flake, [start, end], (255, 255, 255, 215 if streak else 245), size)
    return flake


def _under_a_roof(camera: Camera, pixels: NDArray[np.floating]) -> NDArray[np.bool_]:
    """Which of these lie in an indoors shape, by the even-odd rule."""
    x, y = pixels.T
    covered = np.zeros(len(pixels), bool)
    for shape in camera.board.shapes:
        if shape.terrain == "indoors":
            corners = [camera.to_pixel(point) for point in shape.points]
            inside = np.zeros(len(pixels), bool)
            for a, b in pairwise([*corners, corners[0]]):
                if a.y != b.y:
                    left = x < a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y)
                    inside ^= ((y < a.y) != (y < b.y)) & left
            covered |= inside
    return covered


def draw_weather(canvas: Canvas, camera: Camera, weather: str, time: float) -> None:
    view, clip = camera.view, canvas.surface.get_clip()
    blizzard = weather == "blizzard"
    flakes = _flurry(520 if blizzard else 340)
    near = flakes[:, 2:]
    wind = np.array((0.8, 0.2) if blizzard else (0.015, 0.07))
    places = flakes[:, :2] + wind * (0.5 + near) * time
    places[:, :1] += 0.008 * np.sin(time * 1.3 + near * 90)
    margin = canvas.px(50)
    corners = places % 1 * (view.width + margin, view.height + margin) + view.topleft - margin
    outdoors = ~_under_a_roof(camera, corners)
    corners, near = corners[outdoors], near[outdoors]
    sizes = [_flake(size * canvas.scale, 9 * blizzard) for size in _FLAKES[blizzard]]
    kinds = (near[:, 0] ** 2 * len(sizes)).astype(int).tolist()
    canvas.surface.set_clip(camera.board_rect.clip(clip))
    canvas.surface.fblits(zip((sizes[kind] for kind in kinds), corners.tolist(), strict=True))
    canvas.surface.set_clip(clip)

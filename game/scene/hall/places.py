"""The backdrops: a longhouse by firelight, and the field of the Thing.

Lengths are the sculpts' units, as in a close-up: x is from the middle, and y is up from the feet.
"""

from collections.abc import Iterable
from math import sin, tau
from random import Random

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from game.art.sprite import opaque
from game.scene.close_up.pieces import View
from game.scene.drawing import furniture, materials, palette
from game.scene.drawing.cache import cached_surface
from game.scene.drawing.furniture import Material, Paint
from game.scene.drawing.palette import Colour, mix

BAY = 116  # from one post of the hall to the next
_WALL_FOOT, _BEAM = 20, 128
_BLACK: Colour = (0, 0, 0)
_FLICKERS = 12  # pictures of the fire, shown in turn


def _rect(view: View, left: float, bottom: float, width: float, height: float) -> Rect:
    corner = view.pixel(Vector2(left, bottom + height))
    return Rect(round(corner), (round(width * view.scale), round(height * view.scale)))


def _shape(view: View, points: Iterable[tuple[float, float]], colour: Paint) -> None:
    furniture.polygon(view.surface, [view.pixel(Vector2(point)) for point in points], colour)


def _timber(view: View, rect: Rect, colour: Colour, upright: bool = True) -> None:
    wood = Material(colour, "upright wood" if upright else "wood", 3, bevel=0.9)
    furniture.plate(view.surface, rect, wood, view.scale / 2.5)


def _stone(view: View, x: float, y: float, wide: float, tall: float, luck: Random) -> None:
    grey = mix((96, 92, 88), (150, 142, 130), luck.random())
    rim = [
        (
            sin(n * tau / 9 + tau / 4) * luck.uniform(0.85, 1),
            sin(n * tau / 9) * luck.uniform(0.8, 1),
        )
        for n in range(9)
    ]
    for step in range(6):  # smaller and lighter towards the top, so that it looks round
        size, lift = 1 - step * 0.09, step * 0.03
        outline = ((x + a * wide * size / 2, y + (b * size / 2 + lift) * tall) for a, b in rim)
        _shape(view, outline, mix(grey, _BLACK, 0.6 / (1 + step) - 0.1))


def _litter(view: View, top: float, colours: tuple[Colour, Colour], lean: float) -> None:
    """Straw on a floor, or grass in a field."""
    luck, (width, height) = Random(1), view.surface.size
    first_row = view.pixel(Vector2(0, top)).y
    for _ in range(round(width * (height - first_row) / view.scale**2 / 14)):
        start = Vector2(luck.uniform(0, width), luck.uniform(first_row, height))
        stalk = Vector2(0, -luck.uniform(2, 5) * view.scale).rotate(lean + luck.uniform(-22, 22))
        pygame.draw.aaline(view.surface, mix(*colours, luck.random()), start, start + stalk)


@cached_surface(megabytes=16)
def longhouse(size: tuple[int, int], feet: int, scale: float, side: int) -> Surface:
    """`feet` is the row on which the men stand. The hangings are in a side's colour."""
    view = View(opaque(size), Vector2(size[0] // 2, feet), scale)
    reach, luck = round(size[0] / 2 / scale) + BAY, Random(side)
    view.surface.fill((30, 20, 13))
    for x in range(-reach, reach, 13):
        plank = mix((98, 66, 38), (132, 92, 54), luck.random())
        _timber(view, _rect(view, x, _WALL_FOOT, 12.6, _BEAM), plank)
    _roof(view, reach)
    floor = _rect(view, -reach, -200, 2 * reach, 200 + _WALL_FOOT).clip(view.surface.get_rect())
    materials.veneer(view.surface, floor, Material((104, 80, 54), "cloth"), scale / 2, (0, 0))
    _litter(view, _WALL_FOOT - 3, ((84, 62, 38), (176, 146, 84)), lean=90)
    _timber(view, _rect(view, -reach, _WALL_FOOT - 2, 2 * reach, 15), (78, 52, 30), False)
    _timber(view, _rect(view, -reach, _WALL_FOOT + 12, 2 * reach, 5), (142, 100, 58), False)
    _hanging(view, side)
    for bay in range(-reach // BAY, reach // BAY + 1):
        _post(view, (bay + 0.5) * BAY)
    _timber(view, _rect(view, -reach, _BEAM, 2 * reach, 11), (104, 68, 38), False)
    furniture.braid(view.surface, _rect(view, -reach, _BEAM, 2 * reach, 11), scale / 2)
    _cauldron(view)
    _firelight(view)
    return view.surface


def _roof(view: View, reach: int) -> None:
    thatch = _rect(view, -reach, _BEAM, 2 * reach, 400).clip(view.surface.get_rect())
    straw = Material((92, 70, 36), "upright wood")
    materials.veneer(view.surface, thatch, straw, view.scale / 5, (0, 0))
    for x in range(-reach // 29 * 29, reach, 29):
        rafter = [(x - 2.5, _BEAM), (x + 2.5, _BEAM), (x * 1.2 + 3, 260), (x * 1.2 - 3, 260)]
        _shape(view, rafter, (52, 34, 20))


def _post(view: View, x: float) -> None:
    _timber(view, _rect(view, x - 7, _WALL_FOOT - 7, 14, _BEAM), (112, 72, 38))
    for way in (-1, 1):
        brace = [(5, -26), (5, -19), (24, 1), (31, 1)]
        _shape(view, [(x + way * a, _BEAM + b) for a, b in brace], (70, 44, 24))
        carving = [Vector2(x + way * 3.6 * sin(y / 3.4), y) for y in range(24, _BEAM - 4)]
        points = [view.pixel(point) for point in carving]
        furniture.stroke(view.surface, points, (176, 132, 62), 1.1 * view.scale)


def _hanging(view: View, side: int) -> None:
    """The house's cloth, behind the fire."""
    cloth = _rect(view, -32, 52, 64, _BEAM - 50)
    furniture.banner(view.surface, cloth, side, view.scale / 1.6)
    for x in (-29, 28):
        view.surface.fill(palette.BRASS, _rect(view, x, 60, 1, _BEAM - 58))
    for y in (63, _BEAM - 12):
        furniture.braid(view.surface, _rect(view, -27, y, 54, 8), view.scale / 2.2, palette.GOLD)


def _cauldron(view: View) -> None:
    iron = (44, 42, 42)
    for y in range(52, _BEAM, 4):
        link = _rect(view, -1.3, y, 2.6, 5)
        pygame.draw.ellipse(view.surface, iron, link, max(1, round(view.scale * 0.7)))
    handle = [view.pixel(Vector2(point)) for point in ((-12, 40), (0, 54), (12, 40))]
    furniture.stroke(view.surface, handle, iron, view.scale)
    for wide, colour in ((14, iron), (11, (70, 66, 64))):
        bowl = [
            (wide * sin(n / 7), 40 - (wide + 1) * (1 - (n / 11.5) ** 4)) for n in range(-11, 12)
        ]
        _shape(view, bowl, colour)
    pygame.draw.rect(view.surface, (96, 92, 90), _rect(view, -15, 38, 30, 3), border_radius=4)


def _firelight(view: View) -> None:
    width, height = view.surface.size
    fire = view.pixel(Vector2(0, 22))
    x = (np.linspace(0, width, 96)[:, None] - fire.x) / (width * 0.42)
    y = (np.linspace(0, height, 48)[None, :] - fire.y) / (105 * view.scale)
    glow = np.exp(-(x**2 + y**2))[..., None]
    light = np.array((70, 62, 74)) * (1 - glow) + np.array((255, 232, 190)) * glow
    small = pygame.surfarray.make_surface(light.astype(np.uint8)).convert(view.surface)
    lit = pygame.transform.smoothscale(small, (width, height))
    view.surface.blit(lit, (0, 0), special_flags=pygame.BLEND_RGB_MULT)


def draw_stool(view: View, x: float) -> None:
    for leg in (-11, 8):
        _timber(view, _rect(view, x + leg, 0, 3.5, 11), (104, 68, 38))
    _timber(view, _rect(view, x - 15, 9, 30, 4), (142, 100, 58), False)


def draw_fire(view: View, clock: float) -> None:
    fire = _fire(view.scale, int(clock * 10) % _FLICKERS)
    view.surface.blit(fire, fire.get_rect(midbottom=view.pixel(Vector2(0, -6))))


@cached_surface(megabytes=4)
def _fire(scale: float, flicker: int) -> Surface:
    surface = Surface((round(64 * scale), round(54 * scale)), pygame.SRCALPHA)
    view, luck = View(surface, Vector2(32, 48) * scale, scale), Random(2)
    phase = flicker * tau / _FLICKERS
    for x in range(-18, 19, 9):
        _stone(view, x, 9, 11, 7, luck)
    for size, colour in ((1, (214, 72, 24, 225)), (0.74, (250, 150, 36)), (0.44, (255, 230, 140))):
        for n, x in enumerate((-12, 12, -6, 6, 0)):
            tall = size * (30 - abs(x) + 5 * sin(phase * (1 + n % 2) + n * 2.1))
            spine = [(x + 2.4 * up * sin(phase + n - up * 4), up) for up in np.linspace(0, 1, 9)]
            edges = [
                [(at + way * 6.5 * size * (1 - up) * (1 + up), 4 + up * tall) for at, up in spine]
                for way in (-1, 1)
            ]
            _shape(view, edges[0] + edges[1][::-1], colour)
    for way in (-1, 1):
        log = [view.pixel(Vector2(point)) for point in ((way * 15, 3), (-way * 6, 8))]
        furniture.stroke(surface, log, (52, 30, 18), 4 * scale)
    for x, y in ((-24, 5), (24, 5), (-16, 1), (16, 1), (-6, 0), (6, 0)):
        _stone(view, x, y, 13, 9, luck)
    return surface


@cached_surface(megabytes=8)
def thing_field(size: tuple[int, int], feet: int, scale: float) -> Surface:
    """Cliffs, the booths of those who have come to listen, and the law rock."""
    view = View(opaque(size), Vector2(size[0] // 2, feet), scale)
    reach, luck, haze = round(size[0] / 2 / scale) + 20, Random(3), (226, 214, 178)
    horizon = round(view.pixel(Vector2(0, 34)).y)
    for row in range(horizon):
        view.surface.fill(mix((88, 130, 174), haze, (row / horizon) ** 1.5), (0, row, size[0], 1))
    for tall, long, colour in ((62, 44, (150, 160, 176)), (38, 27, (104, 116, 116))):
        ridge = [
            Vector2(x, 34 + tall * (0.7 + 0.22 * sin(x / long + tall) + 0.1 * sin(x / long * 2.7)))
            for x in range(-reach, reach, 3)
        ]
        outline = [view.pixel(point) for point in (Vector2(-reach, 0), *ridge, Vector2(reach, 0))]
        pygame.draw.polygon(view.surface, colour, outline)
    for row in range(horizon, size[1]):
        near = (row - horizon) / (size[1] - horizon)
        view.surface.fill(mix((128, 144, 92), (62, 92, 42), near), (0, row, size[0], 1))
    for x in range(-reach, reach, 47):
        _booth(view, x + luck.uniform(-9, 9), luck)
    view.surface.blit(pygame.transform.box_blur(view.surface, max(1, round(scale / 2))))
    _litter(view, 24, ((52, 80, 36), (134, 158, 78)), lean=0)
    _stone(view, 0, 36, 38, 84, luck)
    for way in (-1, 1):
        serpent = [Vector2(way * 6 * sin(y / 5), y) for y in range(24, 64)]
        points = [view.pixel(point) for point in serpent]
        furniture.stroke(view.surface, points, palette.BLOOD, 1.6 * scale)
    for x, y, wide, tall in ((-15, 13, 32, 26), (16, 11, 28, 22), (0, 5, 30, 15)):
        _stone(view, x, y, wide, tall, luck)
    return view.surface


def _booth(view: View, x: float, luck: Random) -> None:
    cloth, y = luck.choice(((224, 212, 184), (176, 92, 72), (196, 170, 116))), luck.uniform(28, 34)
    _shape(view, [(x - 8, y + 17), (x + 9, y + 17), (x + 18, y), (x, y)], cloth)
    _shape(view, [(x - 17, y), (x - 8, y + 17), (x + 1, y)], mix(cloth, _BLACK, 0.25))
    _shape(view, [(x - 11, y), (x - 8, y + 10), (x - 5, y)], (60, 46, 36))

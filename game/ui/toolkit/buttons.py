"""How a button looks. Each is painted once, since a screen draws them all in every frame."""

from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.scene.drawing import furniture, materials, palette, text
from game.scene.drawing.boxes import Box, box_type
from game.scene.drawing.cache import cached_surface

DEAD_INK = (146, 135, 118)


class Legend(NamedTuple):
    label: str
    style: text.Style
    key: str


def draw_button(
    surface: Surface, rect: Rect, material: furniture.Material, legend: Legend | None, scale: float
) -> None:
    if text.auditing() or legend is None or min(rect.size) < 2:
        _paint(surface, rect, material, legend, scale)
    else:
        picture = _picture(rect.size, material, legend, scale)
        surface.blit(picture, picture.get_rect(center=rect.center))


@cached_surface(megabytes=8)
def _picture(
    size: tuple[int, int], material: furniture.Material, legend: Legend, scale: float
) -> Surface:
    margin = materials.margin(scale)
    rect = Rect((margin, margin), size)
    picture = Surface(rect.inflate(2 * margin, 2 * margin).size, pygame.SRCALPHA)
    _paint(picture, rect, material, legend, scale)
    return picture


def _paint(
    surface: Surface, rect: Rect, material: furniture.Material, legend: Legend | None, scale: float
) -> None:
    furniture.plate(surface, rect, material, scale)
    if legend:
        face = box_type(scale)(rect).inset(8, 0)
        if legend.key:
            _key_cap(surface, face, legend, scale)
        text.fit(surface, legend.label, face, legend.style, "centre")


def _key_cap(surface: Surface, face: Box, legend: Legend, scale: float) -> None:
    """Cut room for a key's name from a button's face, and draw it there."""
    colour = DEAD_INK if legend.style.colour == DEAD_INK else palette.PARCHMENT
    cap = partial(furniture.tag, surface, legend.key, scale=scale, colour=colour)
    width = text.width(legend.key, text.Style(round(18 * scale), face="bold")) / scale + 16
    if face.units[1] >= 72 and face.units[0] < 300:
        cap(face.cut_bottom(40, -8).center)
        return
    cap(face.cut_left(width, 6).center)
    if face.width - text.width(legend.label, legend.style) > (width + 40) * scale:
        face.cut_right(width, 6)  # there is room to keep the label in the middle

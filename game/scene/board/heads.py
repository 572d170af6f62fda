"""Where a miniature's head is, and drawing it again over whatever stands in front of it."""

import pygame
from pygame import Rect, Surface, Vector2

from game.core.model import Model
from game.scene.board.camera import Camera
from game.scene.drawing.cache import cached_surface

# How far above the middle of his base the middle of his head is, and its radius, in hundredths.
_MAN = 72, 17
_HEADS = {"dwarf": (49, 16), "half-giant": (101, 21), "ogre": (90, 21)}
# How much higher a rider sits, and how far from the middle, whichever way he faces.
_SEATS = {"horse": (7, 12), "sled": (4, 21)}


def head_of(camera: Camera, base: Vector2, model: Model) -> Rect:
    height, radius = _HEADS.get(model.body, _MAN)
    higher, aside = _SEATS.get(model.mount, (0, 0))
    size = Vector2(radius + aside, radius + aside / 2) * camera.length(2)
    return Rect(base - (0, camera.length(height + higher)) - size / 2, size)


@cached_surface(megabytes=1)
def _oval(size: tuple[int, int]) -> Surface:
    oval = Surface(size, pygame.SRCALPHA)
    pygame.draw.ellipse(oval, (255, 255, 255, 255), oval.get_rect())
    return oval


def draw_head(surface: Surface, picture: Surface, place: Rect, head: Rect) -> None:
    """`picture` is the whole miniature, which was drawn at `place`."""
    head = head.inflate(2, 2)
    part = _oval(head.size).copy()
    inside = place.clip(head)
    if inside != head:
        part.fill((0, 0, 0, 0))
        part.blit(_oval(head.size), inside.move(-head.x, -head.y), inside.move(-head.x, -head.y))
    part.blit(picture, place.move(-head.x, -head.y), special_flags=pygame.BLEND_RGBA_MULT)
    surface.blit(part, head)

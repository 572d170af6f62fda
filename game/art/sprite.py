"""Art that is ready to draw, and a bounded place to keep it."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import NamedTuple

import pygame


class Sprite(NamedTuple):
    """An image, and the pixel of it that stands on the thing's place."""

    surface: pygame.Surface
    origin: tuple[int, int] = (0, 0)

    def draw(self, target: pygame.Surface, at: tuple[float, float]) -> pygame.Rect:
        """Draw it with its origin at a point."""
        corner = round(at[0]) - self.origin[0], round(at[1]) - self.origin[1]
        return target.blit(self.surface, corner)

    def over(self, under: "Sprite") -> "Sprite":
        """Both as one, origin on origin."""
        first, second = (
            each.surface.get_rect().move(-each.origin[0], -each.origin[1]) for each in (under, self)
        )
        whole = first.union(second)
        surface, origin = pygame.Surface(whole.size, pygame.SRCALPHA), (-whole.x, -whole.y)
        under.draw(surface, origin)
        self.draw(surface, origin)
        return Sprite(surface, origin)

    def scaled(self, factor: float) -> "Sprite":
        if factor == 1:
            return self
        width, height = (max(1, round(side * factor)) for side in self.surface.get_size())
        origin = (
            round(self.origin[0] * width / self.surface.get_width()),
            round(self.origin[1] * height / self.surface.get_height()),
        )
        return Sprite(pygame.transform.smoothscale(self.surface, (width, height)), origin)


def opaque(size: tuple[int, int]) -> pygame.Surface:
    """A blank surface in the format that screens use, with or without a window."""
    return pygame.Surface(size, 0, 32)


class SpriteCache:
    """Sprites up to a number of megabytes. The one unused for longest goes first."""

    def __init__(self, megabytes: float) -> None:
        self._room = megabytes * 2**20
        self._sprites: OrderedDict[Hashable, Sprite] = OrderedDict()

    def get(self, key: Hashable) -> Sprite | None:
        sprite = self._sprites.get(key)
        if sprite:
            self._sprites.move_to_end(key)
        return sprite

    def put(self, key: Hashable, sprite: Sprite) -> Sprite:
        if old := self._sprites.pop(key, None):
            self._room += _weight(old)
        self._sprites[key] = sprite
        self._room -= _weight(sprite)
        while self._room < 0 and len(self._sprites) > 1:
            self._room += _weight(self._sprites.popitem(last=False)[1])
        return sprite

    def clear(self) -> None:
        self._room += sum(map(_weight, self._sprites.values()))
        self._sprites.clear()


def _weight(sprite: Sprite) -> int:
    overhead = 512
    return sprite.surface.get_pitch() * sprite.surface.get_height() + overhead

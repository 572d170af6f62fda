"""Large words with a dark outline, to be read against any picture."""

import pygame
from pygame import Surface, Vector2

from game.scene.drawing import palette, text
from game.scene.drawing.cache import cached_surface
from game.scene.drawing.palette import Colour


@cached_surface(megabytes=6)
def outlined(words: str, size: int, colour: Colour) -> Surface:
    style, rim = text.Style(size, palette.BACKDROP, "title"), max(1, size // 14)
    dark = Surface((text.width(words, style) + 2, text.line_height(style)), pygame.SRCALPHA)
    text.draw(dark, words, (0, 0), style)
    picture = Surface((dark.width + 2 * rim, dark.height + 2 * rim), pygame.SRCALPHA)
    ring = (Vector2(rim, 0).rotate(turn) + Vector2(rim) for turn in range(0, 360, 24))
    picture.fblits((dark, at) for at in {(round(x), round(y)) for x, y in ring})
    text.draw(picture, words, (rim, rim), style._replace(colour=colour))
    return picture

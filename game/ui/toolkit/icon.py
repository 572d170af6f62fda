"""The game's icon, for its window and for its programs."""

import pygame

from game.scene.drawing import furniture, palette, text


def icon(size: int) -> pygame.Surface:
    """The first side's shield, with the title's initial."""
    picture = pygame.Surface((size, size), pygame.SRCALPHA)
    furniture.badge(picture, (size / 2, size * 0.455), 0, "", size / 37)
    initial = text.Style(round(size * 0.62), palette.GOLD, "title", shadow=True)
    text.draw(picture, "E", (size / 2, size * 0.46), initial, "center")
    return picture

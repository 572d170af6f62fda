"""What every part of the picture is drawn with, and the figures as the rules describe them."""

import re
from io import BytesIO
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.art.studio import Studio
from game.core.battle import AnyBattle, AnyFigure
from game.core.cards import Card
from game.core.model import Model
from game.core.ruleset import AnyRules
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.cache import cached_surface
from game.scene.drawing.palette import Colour
from game.scene.drawing.text import Face, Style

_FATES = {
    "fleeing": "Fleeing", "senseless": "Senseless", "dead": "Fallen", "out": "Out of it",
    "fled": "Fled", "escaped": "Away", "went-home": "Gone home",
}  # fmt: skip


class ShownFigure(NamedTuple):
    """A figure with all that the picture needs to know of him."""

    figure: AnyFigure
    card: Card
    model: Model
    photo: bytes  # his owner's own portrait of him, if any

    @property
    def status(self) -> tuple[str, ...]:
        if self.figure.fighting:
            return self.card.status
        return (_FATES[self.figure.fate],)


def cast_of(rules: AnyRules, battle: AnyBattle) -> tuple[ShownFigure, ...]:
    return tuple(
        ShownFigure(f, rules.card(battle, f), rules.model(battle, f), battle.recruit(f).portrait)
        for f in battle.figures
    )


class Easel(NamedTuple):
    surface: Surface
    scale: float
    studio: Studio

    def px(self, units: float) -> int:
        return round(units * self.scale)

    def style(
        self,
        size: float,
        colour: Colour = palette.PARCHMENT,
        face: Face = "text",
        shadow: bool = False,
    ) -> Style:
        return Style(self.px(size), colour, face, shadow)

    def plate(self, rect: Rect, material: furniture.Material) -> None:
        furniture.plate(self.surface, rect, material, self.scale)

    def cut(self, box: Rect, units: float) -> Rect:
        """Take a strip off the top of a rectangle, which is left with the rest."""
        strip = Rect(box.x, box.y, box.width, self.px(units))
        box.update(box.x, strip.bottom, box.width, box.height - strip.height)
        return strip

    def portrait(self, player: ShownFigure, rect: Rect, grey: bool = False) -> None:
        self.plate(rect, furniture.NICHE._replace(colour=(58, 52, 46)) if grey else furniture.NICHE)
        size = rect.width - 2
        face = _photo(player.photo, size) if player.photo else None
        if not face or not face.width:
            face = self.studio.portrait(player.model, size).surface
        self.surface.blit(greyed(face) if grey else face, face.get_rect(center=rect.center))


@cached_surface(megabytes=4)
def greyed(picture: Surface) -> Surface:
    grey = pygame.transform.grayscale(picture)
    grey.set_alpha(150)
    return grey


@cached_surface(megabytes=4)
def _photo(data: bytes, size: int) -> Surface:
    """The middle square of a picture, or an empty surface if it cannot be read."""
    try:
        loaded = pygame.image.load(BytesIO(data))
    except pygame.error:
        return Surface((0, 0))
    square = Surface((min(loaded.size),) * 2, pygame.SRCALPHA)
    square.blit(loaded, loaded.get_rect(center=square.get_rect().center))
    return pygame.transform.smoothscale(square, (size, size))


def known_as(name: str) -> str:
    """What his friends call him.

    >>> known_as("Fulk the Landlord"), known_as("Big Sven"), known_as("Thrall 2")
    ('Fulk', 'Sven', 'Thrall 2')
    """
    last = re.split(r" (?:the|of) ", name)[0].split()[-1:]
    return last[0] if last and not last[0].isdigit() else name


def short_name(name: str, width: int, style: Style) -> str:
    """The whole name, unless only the short one will fit. Lettering may shrink a little."""
    if text.width(name, style) > width and text.width(known_as(name), style) <= 1.2 * width:
        return known_as(name)
    return name

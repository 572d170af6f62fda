"""A figure seen level, from the front and from behind, at the size of a 28 mm miniature."""

from functools import lru_cache
from math import pi
from typing import NamedTuple

import pygame
from pygame import Surface

from game.art.figures.features import features_of
from game.art.figures.miniature import sculpt_upright
from game.art.figures.views import View
from game.art.sculpt import Look, Sculpture, camera, render, spin, unit
from game.core.model import Model, bloodless
from game.export.printing.paper import POINTS

EYE_MM = 28
EYE_POINTS = EYE_MM / 25.4 * POINTS
PIXELS_A_UNIT = 5.0  # about 300 to the inch
_SOLE_TO_EYE = 67.5  # of a man, in the sculpture's units
# Ink darkens a picture, so he is lit more brightly than on the screen.
_LEVEL = Look(camera(0), unit((-0.5, 0.55, 0.68)), shadow=0, fill=1.7, density=2.2)


class Likeness(NamedTuple):
    surface: Surface
    width: float  # in points
    height: float


@lru_cache(maxsize=64)
def likeness(model: Model, blood: bool, behind: bool) -> Likeness:
    """The two views are of one sculpture, so that their outlines meet when folded."""
    clay, who = Sculpture(), features_of(model if blood else bloodless(model))
    with clay.placed(spin(pi if behind else 0)):
        sculpt_upright(clay, who, "stand", View(1, bool(model.mount)))
    picture = render(clay, PIXELS_A_UNIT, _LEVEL)
    surface = pygame.image.frombytes(picture.pixels.tobytes(), picture.size, "RGBA")
    scale = EYE_POINTS / _SOLE_TO_EYE / PIXELS_A_UNIT
    return Likeness(surface, surface.width * scale, surface.height * scale)

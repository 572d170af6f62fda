"""The miniatures: pure functions from a `Model` to a `Picture`."""

from game.art.figures.pictures import (
    BODY_POINTS,
    ICONS,
    PROPS,
    base,
    body,
    figure,
    icon,
    portrait,
    prop,
    shield,
    showpiece,
)
from game.art.poses import POSES

__all__ = [
    "BODY_POINTS",
    "ICONS",
    "POSES",
    "PROPS",
    "base",
    "body",
    "figure",
    "icon",
    "portrait",
    "prop",
    "shield",
    "showpiece",
]

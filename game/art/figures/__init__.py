"""The miniatures: pure functions from a `Model` to a `Picture`."""

from game.art.figures.pictures import (
    BODY_POINTS,
    ICONS,
    POSES,
    PROPS,
    body,
    figure,
    icon,
    portrait,
    prop,
    shield,
    showpiece,
)

__all__ = [
    "BODY_POINTS",
    "ICONS",
    "POSES",
    "PROPS",
    "body",
    "figure",
    "icon",
    "portrait",
    "prop",
    "shield",
    "showpiece",
]

"""Sizes the art on a board whose camera is gliding, a little of it in each frame."""

from game.art.sprite import Sprite, SpriteCache
from game.scene.board.camera import Camera

_STEP = 5  # pixels by which a sprite grows at a time, which the camera's motion hides
_TURNS = 12
_SLOW_PART = 0.12  # of a glide, at its far end: art for that end is still sharp there

_scaled = SpriteCache(4)


def figure_ppi(camera: Camera, number: int) -> float:
    """The scale at which to ask for a figure. Each changes to the new one in a frame of his own."""
    if not (glide := camera.glide):
        return camera.ppi
    far, near = sorted((glide.start.ppi, glide.end.ppi))
    come = glide.share if glide.start.ppi == far else 1 - glide.share
    # Squared, because a glide gathers speed.
    return near if come > _SLOW_PART * ((number % _TURNS + 1) / _TURNS) ** 2 else far


def to_scale(sprite: Sprite, zoom: float) -> Sprite:
    if zoom == 1:
        return sprite
    length = max(sprite.surface.size)
    steps = round(length * (zoom - 1) / _STEP)
    key = sprite, steps
    return _scaled.get(key) or _scaled.put(key, sprite.scaled(1 + steps * _STEP / length))

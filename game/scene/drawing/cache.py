"""A cache for drawn surfaces, bounded by the memory that they hold."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from pygame import Surface

from game.art.sprite import Sprite, SpriteCache

P = ParamSpec("P")


def cached_surface(megabytes: float) -> Callable[[Callable[P, Surface]], Callable[P, Surface]]:
    """Like `lru_cache`, for a function that draws a surface. Callers must not draw on it."""

    def decorate(make: Callable[P, Surface]) -> Callable[P, Surface]:
        cache = SpriteCache(megabytes)

        @wraps(make)
        def fetch(*args: P.args, **kwargs: P.kwargs) -> Surface:
            key = (args, *kwargs.items())
            return (cache.get(key) or cache.put(key, Sprite(make(*args, **kwargs)))).surface

        return fetch

    return decorate

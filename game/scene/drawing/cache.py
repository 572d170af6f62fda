"""A cache for drawn surfaces, bounded by the memory that they hold."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

from pygame import Surface

P = ParamSpec("P")
_OVERHEAD = 512  # bytes for a key and a surface's header, so that tiny surfaces count too


def _weight(surface: Surface) -> int:
    return surface.get_pitch() * surface.get_height() + _OVERHEAD


def cached_surface(megabytes: float) -> Callable[[Callable[P, Surface]], Callable[P, Surface]]:
    """Like `lru_cache`, for a function that draws a surface. Callers must not draw on it."""

    def decorate(make: Callable[P, Surface]) -> Callable[P, Surface]:
        shelf: OrderedDict[Hashable, Surface] = OrderedDict()
        held = 0

        @wraps(make)
        def fetch(*args: P.args, **kwargs: P.kwargs) -> Surface:
            nonlocal held
            key = (args, *kwargs.items())
            if (surface := shelf.get(key)) is not None:
                shelf.move_to_end(key)
                return surface
            surface = shelf[key] = make(*args, **kwargs)
            held += _weight(surface)
            while held > megabytes * 1e6 and len(shelf) > 1:
                held -= _weight(shelf.popitem(last=False)[1])
            return surface

        return fetch

    return decorate

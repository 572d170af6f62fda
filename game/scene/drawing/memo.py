"""Remembers one result for as long as what it was made from stays equal."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Memo(Generic[T]):
    """Unlike a cache it needs no hash, so its key may hold a battle or a rectangle."""

    def __init__(self) -> None:
        self._last: tuple[object, T] | None = None

    def get(self, key: object, make: Callable[[], T]) -> T:
        # An equal key is kept too, so that the next comparison meets the very same objects.
        value = self._last[1] if self._last and self._last[0] == key else make()
        self._last = key, value
        return value

"""Random choices that a seed repeats on every machine."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Chance:
    def __init__(self, *seed: int | str) -> None:
        # Of Random's methods, only random() is promised to stay the same between Pythons.
        self._next = Random(" ".join(map(str, seed))).random

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._next()

    def whole(self, low: int, high: int) -> int:
        """Both ends are included."""
        return low + int(self._next() * (high - low + 1))

    def near(self, middle: float, spread: float) -> int:
        return round(self.between(middle - spread, middle + spread))

    def happens(self, share: float = 0.5) -> bool:
        return self._next() < share

    def pick(self, options: Sequence[T]) -> T:
        return options[self.whole(0, len(options) - 1)]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        return sorted(options, key=lambda _: self._next())

"""Dice: a roll as it fell, and the generator that throws them."""

from random import Random
from typing import Literal

from msgspec import Struct

Faces = tuple[int, ...]
Thrower = Literal["seed", "real", "staged"]


class Roll(Struct, frozen=True, tag="roll", omit_defaults=True, gc=False):
    """Dice thrown together: what they showed, what for, and whose they were."""

    sides: int
    faces: Faces
    why: str
    side: int
    figure: int
    thrower: Thrower = "seed"


class Generator:
    """The game's dice. The nth die depends only on the seed and n, so reloading never re-rolls."""

    def __init__(self, seed: int | str, thrown: int = 0) -> None:
        # Of Random's methods, only random() is promised to stay the same between Pythons.
        self._next = Random(f"dice {seed}").random
        for _ in range(thrown):
            self._next()

    def throw(self, count: int, sides: int) -> Faces:
        faces: Faces = ()
        for _ in range(count):
            faces += (int(self._next() * sides) + 1,)
        return faces

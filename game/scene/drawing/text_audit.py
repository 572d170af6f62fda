"""Proof-reading: where each piece of text went, and whether it can all be read."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations

from pygame import Rect, Surface


@dataclass
class Placed:
    """One piece of text as it was drawn."""

    words: str
    surface: Surface
    ink: Rect  # the part that shows
    clipped: bool
    shortened: bool


@dataclass
class Proof:
    """All the text drawn during `text.audit()` that is still in view."""

    placed: list[Placed] = field(default_factory=list)

    @property
    def words(self) -> list[str]:
        return [each.words for each in self.placed]

    def faults(self, may_shorten: Iterable[str] = ()) -> list[str]:
        """What is clipped, overlaps, or was shortened though it holds none of `may_shorten`."""
        excused = tuple(may_shorten)
        found = [f"clipped: {each.words!r} at {each.ink}" for each in self.placed if each.clipped]
        found += [
            f"shortened: {each.words!r} at {each.ink}"
            for each in self.placed
            if each.shortened and not any(words in each.words for words in excused)
        ]
        found += [
            f"overlap: {a.words!r} and {b.words!r} at {a.ink.clip(b.ink)}"
            for a, b in combinations(self.placed, 2)
            if a.surface is b.surface and min(a.ink.clip(b.ink).size) > 1
        ]
        return found

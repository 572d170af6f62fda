"""The notation for a figure: words, and `name=value` pairs."""

import re
from collections.abc import Collection, Container

from msgspec import Struct

from game.core.board import INCH
from game.core.errors import BadInput

SMALLEST_BASE, LARGEST_BASE = 0.4, 3.0
TABLE_WORDS = ("leader", "base=")


class Kit(Struct, frozen=True):
    """A figure's words, with those that every rule set shares already understood."""

    words: tuple[str, ...]  # the rest, in the order given
    leader: bool = False
    radius: int | None = None

    def one_of(self, choices: Container[str]) -> str:
        """The first of his words that is among these, if any is."""
        return next((word for word in self.words if word in choices), "")

    def table_words(self) -> list[str]:
        words = ["leader"] if self.leader else []
        if self.radius:
            words.append(f"base={2 * self.radius / INCH:g}")
        return words


def read_kit(text: str, known: Collection[str] = ()) -> Kit:
    """Split a figure's words. Two that make a `known` word are joined.

    >>> read_kit("ERIK = 7, Mail Vest leader", {"mail-vest"})
    Kit(words=('erik=7', 'mail-vest'), leader=True, radius=None)
    """
    words: list[str] = []
    tidy = re.sub(r"\s*=\s*", "=", text.casefold().replace("_", "-"))
    for word in re.findall(r"[^\s,;+]+", tidy):
        if words and _joins(words[-1], word, known):
            words[-1] += f"-{word}"
        else:
            words.append(word)
    bases = [word for word in words if word.startswith("base=")]
    if len(bases) > 1:
        raise BadInput("base= is given twice")
    rest = tuple(word for word in words if word != "leader" and word not in bases)
    return Kit(rest, "leader" in words, _radius(bases[0]) if bases else None)


def _joins(first: str, second: str, known: Collection[str]) -> bool:
    name, equals, _ = second.partition("=")
    return f"{first}-{name}{equals}" in known


def _radius(word: str) -> int:
    value = word.partition("=")[2].rstrip('"')
    if not re.fullmatch(r"\d*\.?\d+", value) or not SMALLEST_BASE <= float(value) <= LARGEST_BASE:
        raise BadInput(f"{word!r}: a base is {SMALLEST_BASE:g} to {LARGEST_BASE:g} inches across")
    return round(float(value) * INCH / 2)


def whole_number(word: str, least: int, most: int) -> int:
    """The value of a word such as `erik=7`."""
    name, _, value = word.partition("=")
    if not re.fullmatch(r"-?[0-9]{1,6}", value) or not least <= int(value) <= most:
        raise BadInput(f"{word[:60]!r}: {name} is a whole number from {least} to {most}")
    return int(value)

"""What one reading of a map has found: its faults, warnings and files."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from xml.etree.ElementTree import Element

from game.core.errors import BadInput
from game.files import documents
from game.files.tiled import limits

LINE = " line"  # where an element's line is kept; no real attribute can have this name
# Older maps state the format as `version`. That is always 1, so the name is left to the player.
FORMAT = "erik-map-format"
PROPERTIES = ("terrain", "look", "low", "inches", "name", FORMAT, "drawn", "shows")


class OverLimit(Exception):
    """A map is too big. Unlike other faults, this ends the reading at once."""


class Reading:
    def __init__(self) -> None:
        # Dicts, as ordered sets.
        self.faults: dict[str, None] = {}
        self.warnings: dict[str, None] = {}
        self.sources: dict[Path, None] = {}
        self._spent: Counter[str] = Counter()

    def warn(self, place: str, warning: str) -> None:
        self.warnings[f"{place}: {warning}" if place else warning] = None

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Note a fault inside the block, and carry on after it."""
        try:
            yield
        except BadInput as error:
            self.faults.update(dict.fromkeys((error.within(place) if place else error).faults))

    def spend(self, amount: int, what: str, limit: int) -> None:
        self._spent[what] += amount
        if self._spent[what] > limit:
            raise OverLimit(f"too many {what}: the limit is {limit:,}")

    def properties(self, element: Element, place: str) -> dict[str, str]:
        """The element's properties that the game knows, by their plain names."""
        found: dict[str, str] = {}
        for entry in element.iterfind("properties/property"):
            name = plain(entry.get("name", ""))
            if name not in PROPERTIES:
                for meant in get_close_matches(name[:20], PROPERTIES, n=1, cutoff=0.8):
                    self.warn(place, f"property {name!r} is ignored; did you mean {meant!r}?")
            elif entry.get("type") in ("class", "list"):
                self.warn(place, f"property {name!r} is ignored: it must be a single value")
            else:
                value = entry.get("value", entry.text or "")
                if plain(found.setdefault(name, value)) != plain(value):
                    raise BadInput(f"property {name!r} is given twice, with different values")
        return found


def plain(word: str) -> str:
    """A name without its letter case and stray spaces."""
    return word.strip().casefold()


def class_of(element: Element) -> str:
    """Tiled 1.9 spells it `class`, and the versions before and after spell it `type`."""
    return plain(element.get("type", "")) or plain(element.get("class", ""))


def describe(element: Element, what: str) -> str:
    """How to find an element, in the file or in Tiled."""
    words = [f"line {line}," if (line := element.get(LINE)) else "", what]
    if what in ("object", "tile"):
        words.append(element.get("id", "")[:12])
    if name := element.get("name"):
        words.append(repr(name[:40]))
    return " ".join(filter(None, words))


def number(element: Element, name: str, default: float | None = 0) -> float:
    text = element.get(name)
    if text:
        return to_number(text, name)
    if default is None:
        raise BadInput(f"{name} is missing")
    return default


def to_number(text: str, name: str) -> float:
    try:
        if abs(value := float(text)) < limits.NUMBER:
            return value
    except ValueError:
        pass
    raise BadInput(f"{name} is {text[:30]!r}, which is not a usable number")


def whole(element: Element, name: str, default: int | None = 0, least: int | None = 0) -> int:
    value = number(element, name, default)
    if value != int(value):
        raise BadInput(f"{name} is {value:g}, but must be a whole number")
    if least is not None and value < least:
        raise BadInput(f"{name} is {value:g}, but must be at least {least}")
    return int(value)


def truth(text: str, name: str) -> bool:
    if (meant := documents.truth(text)) is None:
        raise BadInput(f"{name} is {text[:30]!r}, but must be true or false")
    return meant


def flag(element: Element, name: str, default: bool = False) -> bool:
    return truth(text, name) if (text := element.get(name)) else default


def shortened(lines: dict[str, None]) -> tuple[str, ...]:
    shown, more = tuple(lines)[: limits.FAULTS_SHOWN], len(lines) - limits.FAULTS_SHOWN
    return (*shown, f"and {more:,} more") if more > 0 else shown

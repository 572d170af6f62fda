"""What the game says when it cannot do as asked."""

from collections.abc import Iterable
from difflib import get_close_matches

_MOST_LISTED = 12


class ErikError(Exception):
    """A fault whose message is written for the player."""


class BadInput(ErikError, ValueError):
    """A word, flag or file that cannot be understood. Each fault is one line."""

    def __init__(self, *faults: str) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(self.faults)

    def within(self, place: object) -> "BadInput":
        """The same faults, each prefixed with the file or place that holds it."""
        return BadInput(*(f"{place}: {fault}" for fault in self.faults))


class IllegalChoice(ErikError):
    """A well-formed answer that the rules refuse. The message says why."""


def unknown(what: str, word: str, known: Iterable[str]) -> str:
    """A line that names a word nobody knows, and a valid one that is near it, if any is.

    >>> unknown("weapon", "swrod", ["sword", "axe"])
    "unknown weapon 'swrod'; did you mean 'sword'?"
    >>> unknown("weapon", "fish", ["sword", "axe"])
    "unknown weapon 'fish'; the choices are sword, axe"
    """
    choices = list(known)
    if nearest := get_close_matches(word.lower(), sorted(choices), n=1):
        return guessed(what, word, nearest[0])
    listed = f"; the choices are {', '.join(choices)}" if 0 < len(choices) <= _MOST_LISTED else ""
    return f"unknown {what} {word[:60]!r}{listed}"


def guessed(what: str, word: str, meant: str) -> str:
    return f"unknown {what} {word[:60]!r}; did you mean {meant!r}?"

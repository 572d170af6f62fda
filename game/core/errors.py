"""What the game says when it cannot do as asked."""

from collections.abc import Iterable
from difflib import get_close_matches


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
    """A line that names a word nobody knows, and the nearest valid one.

    >>> unknown("weapon", "swrod", ["sword", "axe"])
    "unknown weapon 'swrod'; did you mean 'sword'?"
    """
    nearest = get_close_matches(word.lower(), sorted(known), n=1, cutoff=0)
    advice = f"; did you mean {nearest[0]!r}?" if nearest else ""
    return f"unknown {what} {word[:60]!r}{advice}"

"""Named modifiers. One list gives both a rule's sum and the saga's words for it."""

from collections.abc import Iterable
from typing import NamedTuple


class Modifier(NamedTuple):
    """What a rule adds to a number, and why. With an amount of 0 it is only a remark."""

    amount: int
    reason: str
    rule: str = ""  # its number, if the event that tells of it should cite it


def total(modifiers: Iterable[Modifier]) -> int:
    return sum([modifier.amount for modifier in modifiers])


def signed(amount: int) -> str:
    """An amount with its sign, using a true minus.

    >>> signed(2), signed(-1)
    ('+2', '−1')
    """
    return f"{amount:+}".replace("-", "−")


def amounts_first(modifiers: Iterable[Modifier], unit: str = "") -> str:
    """The saga's words, as ERIK puts them.

    >>> amounts_first([Modifier(0, "ERIK 7"), Modifier(+3, "mounted")], unit='"')
    'ERIK 7, +3" mounted'
    """
    return ", ".join(
        f"{signed(amount)}{unit} {reason}" if amount else reason for amount, reason, _ in modifiers
    )


def reasons_first(modifiers: Iterable[Modifier]) -> str:
    """The saga's words, as B/X puts them.

    >>> reasons_first([Modifier(-1, "long range"), Modifier(0, "no shield")])
    'long range −1, no shield'
    """
    return ", ".join(
        f"{reason} {signed(amount)}" if amount else reason for amount, reason, _ in modifiers
    )

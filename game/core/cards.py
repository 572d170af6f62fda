"""How a rule set describes itself to the screens, so that none asks which mode is on."""

from typing import Any

from msgspec import Struct


class Switch(Struct, frozen=True):
    """An option at set-up. Its first value is the default."""

    name: str
    values: tuple[str, ...]
    rule: str
    label: str


class Order(Struct, frozen=True):
    """A standing order. Each value is a verb to take, NEVER or ASK; the first is the default."""

    name: str
    label: str
    values: dict[str, str]  # with their labels
    switch: str = ""  # it matters only while this switch is on


ASK = "ask"
NEVER = "never"
OBVIOUS = "obvious"  # the game does not wait for it, and Space uses it


class Slot(Struct, frozen=True):
    """A group of kit words, for dressing a figure: he may have up to `most` of them."""

    label: str
    words: tuple[str, ...]
    most: int = 1


class Rating(Struct, frozen=True):
    """A number written `name=7` in a figure's words."""

    name: str
    label: str
    least: int
    most: int
    default: int | None = None  # None: rolled when it is left out
    dice: int = 0  # the d6s that roll up one that has a default


class Reserve(Struct, frozen=True):
    """Points that a whole side spends."""

    label: str
    left: int
    full: int


class Card(Struct, frozen=True):
    """A figure, as a roster shows him."""

    strength: int  # the number on his badge
    full: int  # what it was when the battle began
    kit: tuple[str, ...]
    status: tuple[str, ...] = ()  # short words, the most pressing first
    lines: tuple[tuple[str, str], ...] = ()  # label and value
    spent: bool = False  # he cannot hit
    body: tuple["Location", ...] = ()  # against a foe of his own height
    reserve: Reserve | None = None  # his side's


class Location(Struct, frozen=True):
    """A part of the body diagram."""

    name: str  # head, chest, arms, torso or legs
    chance: float
    armour: str
    value: int


class Odds(Struct, frozen=True):
    """The exact odds of an attack, for the two figures alone."""

    summary: str  # the weapon and the number needed
    chances: dict[str, float]  # as `erik odds --json` gives them
    headline: tuple[tuple[str, str], ...]  # up to four labels and figures
    outcomes: tuple[tuple[Any, Any, float], ...]  # attacker's and target's profiles, and the chance
    body: tuple[Location, ...] = ()
    workings: tuple[tuple[str, str], ...] = ()  # each modifier, with its label
    otherwise: str = ""  # the same attack with or without something that he may spend on it

    @property
    def in_words(self) -> str:
        return ", ".join(f"{label.lower()} {figure}" for label, figure in self.headline)


def percent(chance: float) -> str:
    """A chance in whole percent, never rounded to a certainty.

    >>> percent(0.417), percent(0.001), percent(0), percent(0.999)
    ('42%', '<1%', '0%', '>99%')
    """
    if 1e-9 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"

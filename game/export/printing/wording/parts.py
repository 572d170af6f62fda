"""The parts of a quick reference and of a card. Their words may hold **bold**."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from game.core.battle import AnyBattle
from game.core.model import Model
from game.core.table import SetupTable

T = TypeVar("T")


class Topic(NamedTuple):
    title: str
    words: str


class Stage(NamedTuple):
    """A step of a blow, under the dice that are thrown for it."""

    title: str
    dice: tuple[tuple[int, int], ...]  # each one's sides, and the face to draw
    words: str
    defender: bool = False  # his dice are drawn dark
    branches: bool = False  # it may lead to the table of events


class Spot(NamedTuple):
    """A place on the body, with the faces of a d6 that hit it."""

    place: str
    words: str
    faces: tuple[int, ...] = ()


class Reference(NamedTuple):
    lead: str
    turn: tuple[Topic, ...]
    blow: tuple[Stage, ...]
    body_title: str
    model: Model
    body: tuple[Spot, ...]
    events_title: str
    events: tuple[Topic, ...]
    more: tuple[Topic, ...]
    indoors: str  # what a roof does, for the key to the board


class Attack(NamedTuple):
    weapon: str
    damage: str
    hits: str = ""


class Armour(NamedTuple):
    place: str
    value: str
    worn: str = ""
    faces: tuple[int, ...] = ()


class Entry(NamedTuple):
    """One figure's card."""

    rank: str
    numbers: tuple[tuple[str, str], ...]  # labels and values
    attacks: tuple[Attack, ...]
    armour: tuple[Armour, ...]
    notes: tuple[str, ...]
    track: str  # what his wounds come off
    ticks: tuple[tuple[str, int], ...] = ()  # what else is ticked off, and how many boxes each has


def showing(*faces: int) -> SetupTable:
    """A table whose dice always fall so, for asking a rule what they mean."""
    return SetupTable(lambda count, sides: faces)


def span(faces: Sequence[int]) -> str:
    """
    >>> span([5]), span([3, 4, 5])
    ('5', '3–5')
    """
    return str(faces[0]) if len(faces) == 1 else f"{faces[0]}–{faces[-1]}"


def runs(rolls: Iterable[int], result: Callable[[int], T]) -> list[tuple[str, T]]:
    """Each run of rolls that give the same result."""
    return [(span(list(same)), given) for given, same in groupby(rolls, result)]


def sentences(*parts: object) -> str:
    """Those parts that are words. A part that does not apply is false or empty."""
    return " ".join(part for part in parts if part and isinstance(part, str))


def spoken(word: str) -> str:
    return word.replace("-", " ")


def rough(battle: AnyBattle) -> str:
    if battle.setup.switches["rough"] == "whole-move":
        return "Touching rough ground halves the move."
    return "Rough ground costs double."


def winning(battle: AnyBattle, unless: str = "") -> Topic:
    goals = [[goal.kind for goal in side.goals] for side in battle.setup.sides]
    if not all("break" in kinds for kinds in goals):
        return Topic("Winning", "Your goals are above your cards.")
    others = max(map(len, goals)) > 1 and "Other goals: above your cards."
    return Topic("Winning", sentences(f"A side with a third or fewer left loses{unless}.", others))

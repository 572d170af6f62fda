"""The Feud's numbers and words, read from assets/feud/."""

import tomllib
from functools import cache
from typing import TypeVar

import msgspec
from msgspec import Struct

from game.places import ASSETS

T = TypeVar("T")


class _Row(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Daring(_Row, frozen=True):
    edge: int
    silver: int
    fame: int


class Ware(_Row, frozen=True):
    label: str
    price: int
    slot: str
    words: dict[str, str]  # by mode


class Habits(_Row, frozen=True):
    kept_for_the_thing: int
    pays_under: int
    defies_over: int
    silver_for_fame: int
    prizes_in_fame: dict[str, float]


class Rates(_Row, frozen=True):
    """The share of a band to whom each thing happens in a battle."""

    winners_fall: float
    losers_fall: float
    losers_flee: float
    maimed: float = 0
    killed_outright: float = 0


class Rules(_Row, frozen=True):
    titles: tuple[str, ...]
    deeds: tuple[int, ...]
    weregild: tuple[int, ...]
    founders: tuple[int, ...]
    kinships: tuple[str, ...]
    par: tuple[float, ...]
    par_mail: int
    maiming_stays: int
    consolation: int
    talked_of: int
    rich: int
    feasts: tuple[int, ...]
    hire: int
    reforge: int
    most_supporters: int
    burning_lead: int
    abroad: tuple[str, ...]
    strangers: dict[str, str]
    checking_games: int
    allowances: dict[str, dict[str, float]]
    habits: Habits
    rolled: dict[str, Rates]
    fates: dict[str, int]
    darings: dict[str, Daring]
    prizes: dict[str, str]
    twists: dict[str, str]
    starting_kit: dict[str, tuple[str, ...]]
    wares: dict[str, Ware]
    nicknames: dict[str, tuple[str, ...]]
    names: dict[str, tuple[str, ...]]


class Cause(_Row, frozen=True):
    thing: str
    place: str
    began: str
    gone_off: str


class Meeting(_Row, frozen=True):
    """A clash or a Reckoning."""

    title: str
    goal: str
    fame: int
    briefing: str
    place: str = ""  # if none, that of the feud's cause
    does: str = ""
    edge: int = 0
    plunder: int = 0
    weregild: int = 100


class Houses(_Row, frozen=True):
    causes: dict[str, Cause]
    clashes: dict[str, Meeting]
    reckonings: dict[str, Meeting]
    goals: dict[str, str]
    endings: dict[str, str]

    def meeting(self, key: str) -> Meeting:
        return self.clashes.get(key) or self.reckonings[key]


def read(name: str, kind: type[T]) -> T:
    text = (ASSETS / "feud" / f"{name}.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), kind)


@cache
def rules() -> Rules:
    return read("rules", Rules)


@cache
def houses() -> Houses:
    return read("houses", Houses)

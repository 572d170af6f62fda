"""Little fights with given dice. assets/stagings/boards.toml has the format."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from game.core.board import INCH, Board, Point
from game.core.model import Paint
from game.core.setup import Goal, GoalKind, Recruit, Setup, Side
from game.files import rulebook
from game.places import ASSETS

_BANDS = ("The Raiders", "The Locals")
_NAMES = (("Hrolf", "Bjorn", "Sigrid", "Orm"), ("Godric", "Osric", "Edith", "Aldred"))
_WOMEN = ("Sigrid", "Edith")
_TOE_TO_TOE = ("3.6,3.4", "4.42,3.4")


class Staging(Struct, frozen=True, forbid_unknown_fields=True):
    rules: str
    board: str
    red: tuple[str, ...]
    blue: tuple[str, ...]
    play: tuple[str, ...] = ()
    say: str = ""
    title: str = ""
    shows: str = ""
    pauses: tuple[str, ...] = ()
    under: str = ""
    switches: dict[str, str] = {}
    goal: GoalKind = "last-man"
    rounds: int = 30

    def setup(self) -> Setup:
        first, second = (
            Side(_BANDS[side], tuple(_recruits(side, band)), (Goal(self.goal),))
            for side, band in enumerate((self.red, self.blue))
        )
        board, sides = _boards()[self.board], (first, second)
        return Setup(self.title, self.rules, board, sides, self.switches, round_limit=self.rounds)


def spot(words: str) -> Point:
    """A place that is written in inches.

    >>> spot("3.6,4")
    (360, 400)
    """
    x, y = (round(float(part) * INCH) for part in words.split(","))
    return x, y


def _recruits(side: int, band: tuple[str, ...]) -> list[Recruit]:
    recruits = []
    for name, words in zip(_NAMES[side], band, strict=False):
        kit, _, at = words.partition("@")
        paint = Paint(beard=name not in _WOMEN)
        recruits.append(Recruit(name, kit, paint=paint, at=spot(at or _TOE_TO_TOE[side])))
    return recruits


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


@cache
def _boards() -> dict[str, Board]:
    return msgspec.convert(_read(ASSETS / "stagings" / "boards.toml"), dict[str, Board])


def _lists(path: Path, **usual: str) -> dict[str, tuple[Staging, ...]]:
    lists = _read(path)
    usual |= lists.pop("usual")
    return {
        name: tuple(msgspec.convert(usual | each, Staging) for each in written)
        for name, written in lists.items()
    }


@cache
def stagings() -> dict[str, tuple[Staging, ...]]:
    """What "Show me" plays, by the rule's number."""
    files = (ASSETS / "stagings" / f"{page}.toml" for page in rulebook.PAGES if page != "feud")
    pages = map(_lists, files)
    return {number: each for page in pages for number, each in page.items()}


def lessons() -> list[str]:
    """The rule sets that have one."""
    return [page for page in rulebook.PAGES if (ASSETS / "lessons" / f"{page}.toml").is_file()]


def lesson(rules: str) -> tuple[Staging, ...]:
    return _lists(ASSETS / "lessons" / f"{rules}.toml", rules=rules)["part"]

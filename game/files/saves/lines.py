"""The kinds of line in a saved battle."""

import json
from typing import Any

import msgspec
from msgspec import Struct

from game.core.battle import NOBODY, Result
from game.core.board import Path
from game.core.dice import Roll
from game.core.questions import Answer
from game.core.ruling import Ruling
from game.core.setup import Setup

Plain = dict[str, Any]


class Bookmark(Struct, frozen=True, order=True):
    """A moment to remember. A moment is the number of events that have happened."""

    moment: int
    note: str = ""


class Byline(Struct, frozen=True, omit_defaults=True):
    """Who played, when and where, as they typed it for the report."""

    players: tuple[str, str] = ("", "")
    date: str = ""
    place: str = ""


class Change(Struct, omit_defaults=True):
    """How a battle differs from the one stored before it. A snapshot holds everything."""

    snapshot: bool = False
    battle: Plain = {}
    figures: dict[int, Plain] = {}
    agenda: tuple[int, list[Any]] | None = None  # how many last steps stay, and those before them
    setup: Setup | None = None  # only an edit changes it


class Told(Struct, omit_defaults=True):
    kind: str
    rule: str
    side: int = NOBODY
    actor: int = NOBODY
    target: int = NOBODY
    rolls: tuple[int | Roll, ...] = ()  # a number is a place among the step's answers
    facts: dict[str, bool | int | float | str] = {}
    path: Path = ()
    change: Change | None = None


class _Line(Struct, tag_field="is", tag=str.lower, omit_defaults=True):
    pass


class Head(_Line):
    setup: Setup
    revision: int
    seed: int
    players: tuple[str, str]
    usual: Plain  # what a profile holds where it says nothing
    start: Change
    name: str = ""
    picture: bytes = b""


class Step(_Line):
    """A finished step, or with `edit` a change made from outside the rules."""

    state: str  # the fingerprint of the battle after it
    answers: tuple[Answer, ...] = ()
    events: tuple[Told, ...] = ()
    change: Change | None = None
    edit: str | None = None
    ruling: Ruling | None = None
    carried: int = 0


class Rewind(_Line):
    to: int
    answers: tuple[Answer, ...] = ()


class Seat(_Line):
    side: int
    player: str


class Revise(_Line):
    revision: int


class Undo(_Line):
    keep: int  # entries of the record


class Notes(_Line):
    bookmarks: tuple[Bookmark, ...]
    byline: Byline | None = None  # with none, an earlier one stands


class Screen(_Line):
    state: Plain


class Now(_Line):
    """Ends every save, so a list of battles need read only the first and last lines."""

    when: int  # seconds since 1970
    round: int
    standing: tuple[int, int]
    pending: tuple[Answer, ...] = ()
    result: Result | None = None


Line = Head | Step | Rewind | Seat | Revise | Undo | Notes | Screen | Now

decode = msgspec.json.Decoder(Line).decode


def encode(line: object) -> bytes:
    try:
        return msgspec.json.encode(line)
    except UnicodeEncodeError:  # a title taken from a file name that is in no encoding
        return json.dumps(msgspec.to_builtins(line), ensure_ascii=False).encode(errors="replace")

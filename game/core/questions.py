"""What a battle waits for, and the answers."""

from msgspec import Struct

from game.core.battle import NOBODY
from game.core.board import Path
from game.core.dice import Roll

DONE = "done"


class Question(Struct, frozen=True, gc=False):
    """A choice for one side: which of these figures does which of these actions."""

    side: int
    topic: str
    rule: str
    figures: tuple[int, ...]
    verbs: tuple[str, ...]
    phase: bool = False  # a phase asks again after each action, until it is answered with DONE
    target: int = NOBODY  # whom it is about, when that is no part of the choice


class Choice(Struct, frozen=True, tag="choice", omit_defaults=True, gc=False):
    """What a player intends. What comes of it is told in events."""

    verb: str
    figure: int = NOBODY
    target: int = NOBODY
    item: str = ""
    path: Path = ()  # the bends and end of a move, without its start
    automatic: bool = False  # made by a standing order or the computer, so undo passes over it


class Throw(Struct, frozen=True, gc=False):
    """A request for dice that the players roll themselves."""

    side: int
    figure: int
    count: int
    sides: int
    rule: str
    why: str


Answer = Roll | Choice

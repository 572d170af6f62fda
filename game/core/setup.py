"""Everything that is settled before a battle and stays so."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.core.board import Board, Point
from game.core.model import Paint

MOST_FIGURES = 24

GoalKind = Literal["break", "last-man", "kill-leader", "hold", "hold-out", "loot", "escape"]
BoardEdge = Literal["top", "bottom", "left", "right"]
StartingFate = Literal["fighting", "dead", "out", "fled", "escaped", "went-home"]


class Goal(Struct, frozen=True, omit_defaults=True):
    """One way for a side to win."""

    kind: GoalKind
    place: str = ""  # the objective to hold, or where the loot lies
    count: int = 1  # rounds to hold, or loot or figures to get away
    edge: BoardEdge | None = None  # where they leave


class Recruit(Struct, frozen=True, omit_defaults=True):
    """A figure as its warband describes it, before any rating is rolled."""

    name: str
    kit: str  # in any rule set's words
    kits: dict[str, str] = {}  # his own words for a rule set, by its name
    paint: Paint = Paint()
    weapon_name: str = ""
    portrait: bytes = b""  # a small PNG or JPEG
    kills: int = 0
    at: Point | None = None  # where the scenario stands him
    strength: int | None = None  # what wounds have left him, in a scenario that starts mid-fight
    fate: StartingFate = "fighting"
    loot: bool = False  # whether he starts with one of his side's sacks

    @property
    def face(self) -> str:
        """The name that chooses his looks."""
        return self.paint.face or self.name

    def renamed(self, name: str) -> "Recruit":
        """The same figure, with the same looks, under another name."""
        return replace(self, name=name, paint=keeping_face(self.paint, self.name, name))


def keeping_face(paint: Paint, old_name: str, new_name: str) -> Paint:
    """The paint that makes a figure look under a new name as he did under the old."""
    face = paint.face or old_name
    return replace(paint, face="" if face == new_name else face)


class Side(Struct, frozen=True, omit_defaults=True):
    name: str
    recruits: tuple[Recruit, ...]
    goals: tuple[Goal, ...] = (Goal("break"),)
    sacks: tuple[Point, ...] = ()  # loot that starts elsewhere than its goal would lay it


class Setup(Struct, frozen=True, omit_defaults=True):
    """A fight, complete in itself: it refers to no file."""

    title: str
    rules: str
    board: Board
    sides: tuple[Side, Side]
    switches: dict[str, str] = {}
    briefing: str = ""
    round_limit: int = 30
    tie_break: str = ""  # at the round limit, more figures in this objective win
    deploy: bool = True  # whether players may change their line-up
    same_rolls: bool = False  # whether both sides get the same dice for their ratings
    first: int | None = None  # the side that starts, where the dice are not asked
    in_feud: bool = False  # so the fallen may live (F6), and are not told as dead

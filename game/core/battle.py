"""The battle as an immutable value."""

from typing import Any, Generic, Literal, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game.core.board import Point
from game.core.ground import Ground, ground_of
from game.core.setup import Recruit, Setup

NOBODY = -1
FOOT_RADIUS = 40
MOUNTED_RADIUS = 60

P = TypeVar("P")  # a rule set's fighting profile: small, hashable, with no name or position

Fate = Literal["fighting", "fleeing", "senseless", "dead", "out", "fled", "escaped", "went-home"]
ON_TABLE = frozenset({"fighting", "fleeing", "senseless"})


# A battle's values hold no circular references, so the collector need not track them (gc=False).
class Marked(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """Something that carries counters, as a wargamer would put beside it. Zero is no counter."""

    marks: dict[str, int] = {}

    def marked(self, name: str, value: int = 1) -> Self:
        if self.marks.get(name, 0) == value:
            return self
        marks = {**self.marks, name: value}
        if not value:
            del marks[name]
        return replace(self, marks=marks)


class Figure(Marked, Generic[P], frozen=True, omit_defaults=True):
    id: int  # his place in Battle.figures
    side: int
    name: str
    at: Point
    radius: int
    profile: P
    leader: bool = False
    fate: Fate = "fighting"
    move: int = 0  # what his move roll allows him, until he has used it
    hurt_by: int = NOBODY  # who did him the latest harm
    hurt_how: str = ""  # and with what

    @property
    def fighting(self) -> bool:
        return self.fate == "fighting"

    @property
    def on_table(self) -> bool:
        """Whether his base is in play. The fallen stay on show but block nothing (T2)."""
        return self.fate in ON_TABLE

    @property
    def fallen(self) -> bool:
        return self.fate in ("dead", "out")


class Step(Struct, frozen=True, array_like=True, gc=False):
    """Something still to do: one figure's action or one batch of dice."""

    name: str
    args: tuple[int, ...] = ()


class Loot(Struct, frozen=True, omit_defaults=True):
    side: int  # who wants it
    at: Point
    carrier: int = NOBODY


class Result(Struct, frozen=True):
    winner: int | None  # None is a draw
    how: str  # a goal's kind, "concession", "ruling", "tie-break" or "strength"
    at_limit: bool = False


class Battle(Marked, Generic[P], frozen=True, omit_defaults=True):
    setup: Setup
    figures: tuple[Figure[P], ...]
    agenda: tuple[Step, ...] = ()
    round: int = 0  # 0 until the fighting starts
    turn: int = NOBODY  # whose turn it is, which need not be who decides
    last_attack: int = 0  # the round of the latest attack
    loot: tuple[Loot, ...] = ()
    result: Result | None = None

    @property
    def ground(self) -> Ground:
        return ground_of(self.setup.board)

    def side(self, side: int) -> tuple[Figure[P], ...]:
        """All of a side's figures, whatever has become of them."""
        split = len(self.setup.sides[0].recruits)
        return self.figures[split:] if side else self.figures[:split]

    def fighters(self, side: int) -> list[Figure[P]]:
        """Those of a side who still stand and fight."""
        return [f for f in self.figures if f.side == side and f.fate == "fighting"]

    def recruit(self, figure: Figure[P]) -> Recruit:
        return self.setup.sides[figure.side].recruits[figure.id - self.side(figure.side)[0].id]

    def with_figure(self, figure: Figure[P]) -> "Battle[P]":
        figures = list(self.figures)
        figures[figure.id] = figure
        return replace(self, figures=tuple(figures))


AnyFigure = Figure[Any]
AnyBattle = Battle[Any]

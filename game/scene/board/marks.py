"""What a screen wants pointed out on the board, as plain data. Places are in hundredths."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from game.core.battle import NOBODY
from game.core.board import Path, Point
from game.scene.board.recap import Recap
from game.scene.drawing.visitor_marks import Visitor


class Costs(Protocol):
    """Grids by [y, x]: the cost of reaching each cell, and how far it is from barred ground."""

    @property
    def origin(self) -> tuple[float, float]: ...

    @property
    def cell(self) -> float: ...

    @property
    def cost(self) -> NDArray[np.float32]: ...

    @property
    def room(self) -> NDArray[np.float32]: ...


@dataclass(frozen=True, eq=False)
class Overlay:
    """Contours of a figure's reach, each a cost with its label."""

    field: Costs
    levels: tuple[tuple[float, str], ...]
    threat: bool = False

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Overlay)
            and self.field is other.field
            and (self.levels, self.threat) == (other.levels, other.threat)
        )


class Tape(NamedTuple):
    path: Path  # from its start
    label: str = ""
    legal: bool = True
    free: bool = False  # held over the figures, not laid among them


class Ghost(NamedTuple):
    """Where a figure would stand."""

    figure: int
    at: Point
    legal: bool = True


class Tip(NamedTuple):
    at: Point
    words: str


@dataclass(frozen=True)
class Marks:
    selected: int = NOBODY
    target: int = NOBODY
    ready: Mapping[int, str] = field(default_factory=dict)  # who may act, each with a short tag
    targets: frozenset[int] = frozenset()  # whom the selected figure may attack
    spent: frozenset[int] = frozenset()
    overlay: Overlay | None = None
    tapes: tuple[Tape, ...] = ()
    ghost: Ghost | None = None
    spots: tuple[Point, ...] = ()  # where the selected figure may land
    zone: Path = ()
    tip: Tip | None = None
    names: bool = False
    visitors: Mapping[int, Visitor] = field(default_factory=dict)  # by claimed figure
    badges: bool = True  # without them, nothing is written over the figures
    fallen: frozenset[int] = frozenset()  # whose places of death are crossed and named
    trails: tuple[tuple[int, Path], ...] = ()  # arrows, each with its side
    recap: Recap = field(default_factory=Recap)


NO_MARKS = Marks()

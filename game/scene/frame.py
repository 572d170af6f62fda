"""One instant of a battle, as data to draw. Places and heights are in hundredths."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from game.core.battle import AnyBattle
from game.core.events import Event
from game.core.geometry import Vector
from game.saga import Line

EffectKind = Literal[
    "missile", "slash", "splinters", "sparks", "blood", "dust", "glitter",
    "harm", "help", "word", "call",
]  # fmt: skip


class Placing(NamedTuple):
    """A figure who is not simply standing in his place."""

    at: Vector
    pose: str = "stand"
    facing: int = 0  # or 0 for the way he would face anyway
    lift: float = 0
    flash: float = 0  # how red he is, up to 1


class Effect(NamedTuple):
    """Something that flies, bursts or floats, and is gone."""

    kind: EffectKind
    at: Vector
    seconds: float
    words: str = ""  # what it says, or the weapon that flies
    to: Vector = (0, 0)
    side: int = 0
    share: float = 0  # of its life that has gone


class Litter(NamedTuple):
    prop: str
    side: int
    at: Vector


class Tray(NamedTuple):
    """The events whose dice lie in the tray."""

    events: tuple[Event, ...] = ()
    batch: bool = False  # they are a side's move dice
    tumble: int = 0  # counts down to 0 as the newest come to rest


class Moment(NamedTuple):
    """An event that is staged with a plaque."""

    event: Event
    line: Line
    shown: float  # 1, or less as it comes and goes


@dataclass(frozen=True)
class Frame:
    battle: AnyBattle
    saga: Sequence[Line] = ()  # may run ahead of `told`
    events: Sequence[Event] = ()  # likewise
    told: int = 0
    blow: range = range(0)  # the latest blow: its first event once begun, the rest once told
    tray: Tray = field(default_factory=Tray)
    litter: Sequence[Litter] = ()
    placings: Mapping[int, Placing] = field(default_factory=dict)
    effects: Sequence[Effect] = ()
    moment: Moment | None = None
    time: float = 0  # for what never rests, such as snow

    @staticmethod
    def of(battle: AnyBattle) -> "Frame":
        """A still picture, with no story behind it."""
        return Frame(battle)

    @property
    def caption(self) -> str:
        """The latest thing to have happened."""
        return self.saga[self.told - 1].say if self.told else ""

"""One instant of a battle, as data to draw. Places and heights are in hundredths."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from game.core.battle import AnyBattle
from game.core.events import Event
from game.core.geometry import Vector
from game.saga import Line
from game.scene.board.placing import Effect, Placing
from game.scene.close_up.script import Script
from game.scene.close_up.shot import Shot
from game.scene.viewing import CloseUps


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
    shot: Shot | None = None  # of the latest close-up
    coming: Sequence[Script] = ()  # the next few, whose art will be wanted
    time: float = 0  # for what never rests, such as snow
    blood: bool = True
    close_ups: CloseUps = "none"

    @staticmethod
    def of(battle: AnyBattle) -> "Frame":
        """A still picture, with no story behind it."""
        return Frame(battle)

    @property
    def caption(self) -> str:
        """The latest thing to have happened."""
        return self.saga[self.told - 1].say if self.told else ""

"""One instant of a close-up, as data to draw."""

from collections.abc import Mapping
from typing import NamedTuple

from game.core.battle import AnyBattle
from game.saga import Line
from game.scene.close_up.script import Script, Step
from game.scene.drawing.visitor_marks import NO_VISITORS, Visitor


class Shot(NamedTuple):
    script: Script
    time: float
    step: int  # the latest to have begun
    told: bool  # whether that step has shown its result
    tumble: int = 0  # counts down to 0 as its dice come to rest
    grown: float = 0  # from 0 in the card's place to 1 at its largest
    still: bool = False  # nothing may shake or fly
    visitors: Mapping[int, Visitor] = NO_VISITORS  # by claimed figure

    @property
    def current(self) -> Step:
        return self.script.steps[self.step]

    @property
    def battle(self) -> AnyBattle:
        last = self.step if self.told else self.step - 1
        return self.script.steps[last].event.after if last >= 0 else self.script.before

    @property
    def moment(self) -> Line | None:
        """The words of a kill or a spectacular event, once it has happened."""
        return self.current.line if self.current.staged and self.told else None

"""Saying what is on the screen, and explaining a rule that it shows."""

from collections.abc import Sequence

from game.core.battle import NOBODY
from game.core.events import Event
from game.saga import Line
from game.scene.close_up.headline import blow_of, headline
from game.scene.frame import Frame
from game.ui.parts.lessons.stagings import stagings

_BY_SIDE = {"pace": "{side} roll to move.", "move": "{side} are on the move."}


class Commentary:
    """`words` say what is happening. `lesson` explains `rule`, which is one that it turns on."""

    def __init__(self, opening: str) -> None:
        self.words, self.rule, self.lesson = opening, "", ""
        self._explaining: Event | None = None
        self._explained: list[str] = []  # the latest last

    def follow(self, frame: Frame, playing: int | None) -> None:
        """`playing` is the number of the event that is being acted out, if any is."""
        latest, shot = frame.told - 1 if playing is None else playing, frame.shot
        if latest < 0 or not frame.events[latest].after.round:
            return
        event = frame.events[latest]
        if shot and (shot.grown or shot.current.event is event):
            self.words = headline(shot)
            on_its_own = shot.current.line.cue == "spectacle"
            self._explain(
                [step.event for step in ([shot.current] if on_its_own else blow_of(shot))]
            )
        elif playing is not None or frame.saga[latest].weight:
            self.words = _on_the_board(event, frame.saga[latest])
            self._explain([event], also=False)

    def _explain(self, events: Sequence[Event], also: bool = True) -> None:
        """Of the rules that they cite, the one that has gone unexplained for longest."""
        if events[0] is self._explaining:
            return
        self._explaining = events[0]
        cited = [rule for e in events for rule in (e.rule, *str(e.facts.get("also", "")).split())]
        known = [rule for rule in (cited if also else cited[:1]) if rule in stagings()]
        if not known:
            self.rule = self.lesson = ""
            return
        self.rule = min(known, key=self._staleness)
        self._explained = [rule for rule in self._explained if rule != self.rule] + [self.rule]
        # A rule with several stagings, such as the spectacular events, has words for each.
        own = stagings()[self.rule]
        kinds = {event.kind for event in events}
        self.lesson = next((each for each in own if each.shows in kinds), own[0]).say

    def _staleness(self, rule: str) -> int:
        return self._explained.index(rule) if rule in self._explained else -1


def _on_the_board(event: Event, line: Line) -> str:
    """A side's rolls and moves go by too fast to name each man."""
    if line.cue in _BY_SIDE and event.side != NOBODY and line.weight < 2:
        return _BY_SIDE[line.cue].format(side=event.after.setup.sides[event.side].name)
    return line.say

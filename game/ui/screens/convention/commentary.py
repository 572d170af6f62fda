"""Explaining the rules as they come up."""

from collections.abc import Sequence
from math import inf

from game.core.events import Event
from game.ui.parts.lessons.stagings import stagings

_READING = 16  # letters a second
_STALE = 75.0  # seconds before a caption is worth saying again


class Commentary:
    def __init__(self, opening: str, told: int = 0) -> None:
        self.rule, self.words = "", opening
        self._time = self._changed = 0.0
        self._told = told
        self._said: dict[str, float] = {}

    def follow(self, events: Sequence[Event], told: int, dt: float) -> None:
        self._time += dt
        for event in events[self._told : told]:
            self._hear(event)
        self._told = told

    def _hear(self, event: Event) -> None:
        cited = (event.rule, *str(event.facts.get("also", "")).split())
        known = [rule for rule in cited if rule in stagings()]
        # A rule with several stagings, such as the spectacular events, has words for each.
        own = stagings().get(event.rule, ())
        special = next((each for each in own[1:] if each.shows == event.kind), None)
        read = self._time - self._changed > 1 + len(self.words) / _READING
        if not (known and (read or special)):
            return
        rule = event.rule if special else min(known, key=lambda it: self._said.get(it, -inf))
        words = (special or stagings()[rule][0]).say
        name = words if special else rule
        if self._time - self._said.get(name, -inf) > _STALE:
            self.rule, self.words = rule, words
            self._changed = self._said[name] = self._time

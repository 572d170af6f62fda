"""Ties close-ups to a playback: when each step happens, and when the picture is large."""

from functools import lru_cache

from game.scene.close_up.acts import write_script
from game.scene.close_up.script import Script, Step
from game.scene.close_up.shot import Shot
from game.scene.cues import Act, act_of, ease
from game.scene.event_index import EventIndex
from game.scene.viewing import CloseUps

_GROWING = 0.18  # seconds
_COMING = 4  # close-ups whose art is baked ahead
_SHOW_PACE = 1.35  # on the whole screen each roll takes this much longer
_SHOW_PAUSE = 0.55  # and so many seconds follow each blow
_SETTLED = 3  # seconds after its end by which nothing in a close-up moves


class Timing:
    def __init__(self, history: EventIndex) -> None:
        self._history = history
        self._how: CloseUps = "some"
        self._blood = True
        self._script = lru_cache(maxsize=2 * _COMING)(self._write)

    def show(self, how: CloseUps, blood: bool) -> None:
        if (how, blood) != (self._how, self._blood):
            self._how, self._blood = how, blood
            self._script.cache_clear()

    def act(self, index: int) -> Act:
        """An event's act on the board, which a close-up on the whole screen draws out."""
        act, events = act_of(self._history, index), self._history.close_up(index + 1)
        if self._how != "show" or index not in events or act.staged:
            return act
        following = self._history.captions[index + 1] if index + 1 in events else None
        pause = _SHOW_PAUSE if not following or following.strikes else 0
        action = max(act.seconds, 0.2) * _SHOW_PACE
        climax = (act.climax or 0.5) * action
        return act._replace(seconds=action + pause, climax=climax / (action + pause))

    def _write(self, events: range) -> Script:
        history, steps, clock = self._history, [], 0.0
        for index in events:
            act, caption = self.act(index), history.captions[index]
            assert caption
            climax, end = clock + act.climax * act.seconds, clock + act.seconds
            event, line = history.events[index], history.lines[index]
            steps.append(Step(event, line, caption, clock, climax, end, act.staged))
            clock = end
        return write_script(history.battle(events.start), steps, self._blood)

    def _latest(self, begun: int) -> tuple[Script, range] | None:
        events = self._history.close_up(begun)
        return (self._script(events), events) if events and self._how != "none" else None

    def during(self, index: int, elapsed: float, told: bool) -> Shot | None:
        """So many seconds into an event, if that is part of a close-up."""
        latest = self._latest(index + 1)
        if not latest or index not in latest[1]:
            return None
        script, number = latest[0], index - latest[1].start
        time = script.steps[number].start + elapsed
        return Shot(script, time, number, told, grown=self._grown(script, number, time))

    def after(self, done: int, lingered: float | None) -> Shot | None:
        """The latest close-up, `lingered` seconds after so many events. With None, a still."""
        if not (latest := self._latest(done)):
            return None
        script, events = latest
        number = min(done, events.stop) - events.start - 1
        end = script.steps[number].end
        if self._how == "show":
            grown = float(not self._board_is_needed(events.stop))
        else:
            grown = self._grown(script, number, end) if done < events.stop else 0
        if lingered is None:
            return Shot(script, script.stills[number], number, True, grown=grown, still=True)
        time = end if done < events.stop else end + min(lingered, _SETTLED)
        return Shot(script, time, number, True, grown=grown)

    def _board_is_needed(self, first: int) -> bool:
        """Whether there is anything to see there before the next close-up. If not, it stays up."""
        history = self._history
        following = history.close_ups_after(first, 1)
        between = range(first, following[0].start if following else len(history.events))
        return any(
            history.events[n].path or history.lines[n].title or history.lines[n].cue == "end"
            for n in between
        )

    def _grown(self, script: Script, number: int, time: float) -> float:
        """In play it is large for the whole of a blow that ends in a staged moment."""
        if self._how == "show":
            return 1
        steps = script.steps
        if self._how != "all":
            steps = [steps[n] for n in script.blow(number)]
            staged = [step for step in steps if step.staged]
            if self._how == "card" or not staged:
                return 0
        return ease(min(time - steps[0].start, steps[-1].end - time) / _GROWING)

    def end_of_blow(self, index: int) -> int:
        """The event after the blow, in a close-up, that this event belongs to."""
        if not (shot := self.during(index, 0, False)):
            return index
        return index - shot.step + shot.script.blow(shot.step).stop

    def sounds(self, index: int, start: float, end: float) -> list[str] | None:
        """Those between two times in an event. None if it is in no close-up."""
        if not (shot := self.during(index, start, False)):
            return None
        until = min(shot.time + end - start, shot.current.end)
        return [name for time, name in shot.script.sounds if shot.time <= time < until]

    def coming(self, first: int) -> list[Script]:
        """The next few that start at this event or later."""
        if self._how == "none":
            return []
        return [self._script(events) for events in self._history.close_ups_after(first, _COMING)]


def grows(script: Script, how: CloseUps) -> bool:
    """Whether any of it is shown large."""
    return how in ("all", "show") or (how == "some" and any(step.staged for step in script.steps))


def stilled(shot: Shot) -> Shot:
    """For reduced motion: the one instant that tells the latest step."""
    script, told = shot.script, shot.step if shot.told else shot.step - 1
    time = script.stills[told] if told >= 0 else 0
    return shot._replace(time=time, grown=float(shot.grown > 0), still=True)

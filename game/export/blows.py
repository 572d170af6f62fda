"""A recorded battle's blows, and the way to any instant of one."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from game.analysis.chronicle import Chronicle
from game.scene.close_up.blows import landing_of
from game.scene.close_up.headline import blow_of
from game.scene.close_up.script import Step
from game.scene.close_up.shot import Shot
from game.scene.cues import act_of
from game.scene.event_index import EventIndex
from game.scene.frame import Frame
from game.scene.playback import Playback


class Blows:
    """Each is a run of events: an attack with all that comes of it, or a close-up with none."""

    def __init__(self, chronicle: Chronicle) -> None:
        self._history = history = EventIndex(chronicle.record.start)
        history.extend(chronicle.events)
        strikes = {n for n, caption in enumerate(history.captions) if caption and caption.strikes}
        self.all: list[range] = []
        for events in history.close_ups_after(0, chronicle.end):
            edges = [events.start, *(n for n in events[1:] if n in strikes), events.stop]
            self.all += [range(*pair) for pair in pairwise(edges)]
        self.attacks = [blow for blow in self.all if blow.start in strikes]

    def holding(self, index: int) -> range | None:
        blow = latest(self.all, index + 1)
        return blow if blow and index in blow else None

    def seconds(self, events: range) -> float:
        """How long they take to act out, at the usual speed."""
        return sum(act_of(self._history, index).seconds for index in events)


def latest(blows: Sequence[range], moment: int) -> range | None:
    """The last to have begun, once so many events have happened."""
    count = bisect_left(blows, moment, key=lambda blow: blow.start)
    return blows[count - 1] if count else None


def _opening(playback: Playback, blow: range) -> Shot:
    playback.scrub(blow.start, 0)
    shot = playback.frame.shot
    assert shot, "the playback must show close-ups"
    return shot


def go_to(playback: Playback, blow: range, seconds: float) -> None:
    """Hold a playback so many seconds into a blow, or at its nearer end."""
    steps = blow_of(_opening(playback, blow))
    time = steps[0].start + seconds
    number = next((n for n, step in enumerate(steps) if time < step.end), len(steps) - 1)
    step = steps[number]
    playback.scrub(blow.start + number, (time - step.start) / (step.end - step.start or 1))


def _landing(shot: Shot) -> Step:
    """Where no weapon arrives, the first thing that the figures do about it."""
    steps = blow_of(shot)
    landing = landing_of(shot.script, steps[0]) if steps[0].caption.strikes else steps[0]
    return landing or next((step for step in steps[1:] if step.caption.acted), steps[-1])


def go_to_impact(playback: Playback, blow: range, spectacle: bool = False) -> Frame:
    """Hold a playback where the blow lands, is stopped or misses. Returns that instant.

    With `spectacle`, one that the blow leads to is shown instead.
    """
    opening = _opening(playback, blow)
    script, start = opening.script, opening.current.start
    staged = (step for step in blow_of(opening) if spectacle and step.line.cue == "spectacle")
    number = script.index(next(staged, None) or _landing(opening))
    go_to(playback, blow, script.stills[number] - start)
    return replace(playback.frame, shot=Shot(script, script.stills[number], number, True, grown=1))

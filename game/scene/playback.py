"""Plays a battle's events in time, and says what to draw and to sound."""

from collections.abc import Iterable, Sequence
from math import ceil

from game.core.battle import AnyBattle
from game.core.events import Event
from game.saga import Line
from game.scene.board.placing import Effect, Placing
from game.scene.close_up.shot import Shot
from game.scene.close_up.timing import Timing, stilled
from game.scene.cues import Act, ease
from game.scene.drawing.memo import Memo
from game.scene.event_index import EventIndex
from game.scene.frame import Frame, Moment
from game.scene.viewing import CloseUps

_CALM_BACKLOG = 30  # events, about one side's turn. Each as many again adds the pace once more.
_MOST_HURRY = 5
_TUMBLE = 0.2  # seconds for which dice roll
_TUMBLE_STEPS = 4
_FADE = 0.2
_UNDER_WAY = 0.1  # seconds: an event's first frames are too busy to look ahead in
_MOTIONLESS = ("harm", "help", "word", "call")


class Playback:
    """Set `speed`, `paused`, `reduced_motion` and `hurries` (a backlog speeds up) at any time."""

    def __init__(self, start: AnyBattle, told: Iterable[Event] = ()) -> None:
        self.speed = 1.0
        self.paused = False
        self.reduced_motion = False
        self.close_ups: CloseUps = "some"
        self.blood = True
        self.hurries = True
        self._history = EventIndex(start)
        self._history.extend(told)
        self._timing = Timing(self._history)
        self._latest: AnyBattle | None = None
        self._time = 0.0
        self._frame: Memo[Frame] = Memo()
        self._act: Act | None = None  # of the event after those that are done
        self._elapsed = 0.0
        self.seek(len(self.events))

    @property
    def events(self) -> Sequence[Event]:
        return self._history.events

    @property
    def saga(self) -> Sequence[Line]:
        return self._history.lines

    @property
    def told(self) -> int:
        """How many events have shown their result."""
        return self._done + self._past_climax

    @property
    def busy(self) -> bool:
        return self._done < len(self.events)

    @property
    def moving(self) -> bool:
        """Whether the picture is changing: numbers still float after their events are over."""
        return (self.busy or bool(self._effects)) and not self._halted

    @property
    def playing(self) -> Event | None:
        """The event being acted out."""
        return self.events[self._done] if self._act else None

    @property
    def playing_number(self) -> int | None:
        return self._done if self._act else None

    def feed(self, events: Iterable[Event]) -> None:
        self._history.extend(events)
        self._latest = None

    def follow(self, events: Sequence[Event], battle: AnyBattle | None = None) -> None:
        """Keep up with a match's events, which an undo may have cut short or changed.

        `battle` is shown after the last of them, for changes that no event tells of.
        """
        known = self.events
        if len(events) < len(known) or (known and events[len(known) - 1] != known[-1]):
            pairs = enumerate(zip(known, events, strict=False))
            same = next((n for n, (old, new) in pairs if old != new), len(events))
            self._history = EventIndex(self._history.start)
            self._history.extend(events[:same])
            self._timing = Timing(self._history)
            if self._done >= same:
                self.seek(same)
        self._history.extend(events[len(self.events) :])
        self._latest = battle

    def seek(self, told: int) -> None:
        """Go at once to the moment after so many events."""
        self._effects: list[tuple[Effect, float]] = []  # each with its age
        self._stop_at = 0
        self._lingered: float | None = None  # seconds since a close-up played to its end
        self._begin(min(max(told, 0), len(self.events)))
        self._coming_from = self._done  # the first event whose close-up counts as coming

    def skip(self) -> None:
        self.seek(len(self.events))

    def hurry(self) -> None:
        """Cut short the event now playing."""
        self.seek(self._done + 1)

    def skip_blow(self) -> None:
        """Go to the end of the blow that is being shown close up."""
        self.seek(self._timing.end_of_blow(self._done))

    def scrub(self, index: int, share: float) -> None:
        """Go at once to a share of the way through an event, and hold it there."""
        self.seek(index)
        self.paused = True
        if self.busy:
            self._act = self._timing.act(self._done)
            self._elapsed = min(max(share, 0), 0.999) * self._act.seconds
            self._led_in = self._past_climax = self._elapsed >= self._act.climax * self._act.seconds

    def step(self) -> None:
        """Play one more event, and pause. One that is being stepped through is cut short."""
        if self._stop_at > self._done:
            self.hurry()
        self.paused = True
        self._stop_at = min(self._done + 1, len(self.events))

    def advance(self, seconds: float) -> list[str]:
        """Let time pass. Returns the sounds that fall due, each once."""
        self._time += 0 if self.reduced_motion else seconds
        if self._halted and self._act:
            return []
        seconds *= self.speed
        pace = self._pace()
        self._effects = [
            (effect, age + seconds * pace)
            for effect, age in self._effects
            if age + seconds * pace < effect.seconds
        ]
        sounds: list[str] = []
        self._timing.show(self.close_ups, self.blood)
        if self._lingered is not None:
            self._lingered += seconds * pace
        while self.busy and not self._halted:
            if self._act is None:
                self._act = self._timing.act(self._done)
                sounds += ["dice"] if self._act.seconds and self.events[self._done].rolls else []
            act, pace, before = self._act, self._pace(), self._elapsed
            self._elapsed += seconds * pace
            on_the_board = self._cues_due(act)
            close_up = self._timing.sounds(self._done, before, self._elapsed)
            sounds += on_the_board if close_up is None else close_up
            if self._elapsed < act.seconds:
                break
            seconds = (self._elapsed - act.seconds) / pace
            if self._done in self._history.close_up(self._done + 1):
                self._lingered = seconds * pace
            self._begin(self._done + 1)
        if self._elapsed > _UNDER_WAY or not self._act or seconds > _UNDER_WAY:
            self._coming_from = self._done + bool(self._act)
        return [sound for sound in dict.fromkeys(sounds) if sound]

    @property
    def frame(self) -> Frame:
        """Several parts of a screen ask for it, so it is made once for each instant."""
        clocks = self._time, self._done, self._elapsed, self._lingered, self._effects, self._act
        looks = self.reduced_motion, self.close_ups, self.blood, self._halted
        known = self._history, len(self.events), self._latest, self._coming_from
        return self._frame.get((clocks, looks, known, self._past_climax), self._make_frame)

    def _make_frame(self) -> Frame:
        history, told, act = self._history, self.told, self._act
        begun = self._done + (act is not None)
        tray, blow = history.tray(begun), history.blow(begun)
        if act and self.events[self._done].rolls and not self.reduced_motion:
            rolling = min(_TUMBLE, act.climax * act.seconds)
            if self._elapsed < rolling:
                tray = tray._replace(tumble=ceil(_TUMBLE_STEPS * (1 - self._elapsed / rolling)))
        return Frame(
            battle=history.battle(told) if self.busy else self._latest or history.battle(told),
            saga=history.lines,
            events=history.events,
            told=told,
            blow=range(blow.start, max(min(blow.stop, told), blow.start + bool(blow))),
            tray=tray,
            litter=history.litter(told),
            placings=self._placings(act) if act else {},
            effects=[
                effect._replace(share=0.4 if self.reduced_motion else age / effect.seconds)
                for effect, age in self._effects
            ],
            moment=self._moment(act) if act and act.staged and self._past_climax else None,
            shot=self._shot(tray.tumble),
            coming=self._timing.coming(self._coming_from),
            time=self._time,
            blood=self.blood,
            close_ups=self.close_ups,
        )

    def _shot(self, tumble: int) -> Shot | None:
        timing = self._timing
        timing.show(self.close_ups, self.blood)
        if self._act and (shot := timing.during(self._done, self._elapsed, self._past_climax)):
            return stilled(shot) if self.reduced_motion else shot._replace(tumble=tumble)
        return timing.after(self._done, None if self.reduced_motion else self._lingered)

    @property
    def _halted(self) -> bool:
        return self.paused and self._done >= self._stop_at

    def _begin(self, index: int) -> None:
        self._done = index
        self._act, self._elapsed = None, 0
        self._led_in = self._past_climax = False

    def _pace(self) -> float:
        if not self.hurries or self.paused:
            return 1
        hurry = min(max((len(self.events) - self._done) / _CALM_BACKLOG, 1), _MOST_HURRY)
        # A plaque that nobody can read is only a delay.
        return 1 + (hurry - 1) / 8 if self._act and self._act.staged else hurry

    def _cues_due(self, act: Act) -> list[str]:
        sounds = []
        if act.lead_in and not self._led_in and self._elapsed >= act.lead_in[0] * act.seconds:
            self._led_in = True
            sounds.append(act.lead_in[1])
            self._set_off(act.lead_in[2], self._elapsed - act.lead_in[0] * act.seconds)
        if not self._past_climax and self._elapsed >= act.climax * act.seconds:
            self._past_climax = True
            sounds.append(act.sound)
            for effect in act.effects:
                self._set_off(effect, self._elapsed - act.climax * act.seconds)
        return sounds

    def _set_off(self, effect: Effect, age: float) -> None:
        if effect.kind in _MOTIONLESS:
            # New words over a figure take the place of the old.
            self._effects = [
                each
                for each in self._effects
                if each[0].kind not in _MOTIONLESS or each[0].at != effect.at
            ]
        elif self.reduced_motion:
            return
        if age < effect.seconds:
            self._effects.append((effect, age))

    def _placings(self, act: Act) -> dict[int, Placing]:
        placings = act.placings(self._elapsed / act.seconds) if act.seconds else {}
        if not self.reduced_motion:
            return placings
        figures = self._history.battle(self.told).figures
        return {n: Placing(figures[n].at, each.pose, each.facing) for n, each in placings.items()}

    def _moment(self, act: Act) -> Moment:
        nearest_end = min(self._elapsed - act.climax * act.seconds, act.seconds - self._elapsed)
        shown = 1 if self.reduced_motion or self._halted else ease(nearest_end / _FADE)
        return Moment(self.events[self._done], self.saga[self._done], shown)

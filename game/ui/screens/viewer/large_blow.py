"""The viewer's large close-up, and scrubbing through a blow."""

from functools import partial

from game.analysis.chronicle import Chronicle
from game.export.blows import Blows, go_to, go_to_impact, latest
from game.scene.close_up.headline import blow_of, headline
from game.scene.drawing import palette
from game.scene.drawing.boxes import Box
from game.scene.frame import Frame
from game.scene.playback import Playback
from game.ui.toolkit.app import App
from game.ui.toolkit.controls import Action
from game.ui.toolkit.widgets import Ui

HEIGHT = 158  # of the caption and controls under it
FRAME = 1 / 30  # seconds


class LargeBlow:
    """It tells the playback how to show close-ups: as the settings say, or large when `shown`."""

    def __init__(self, app: App, chronicle: Chronicle, playback: Playback) -> None:
        self.app, self.playback, self.blows = app, playback, Blows(chronicle)
        self.shown = False
        self.follow_settings()

    def follow_settings(self) -> None:
        playback, settings = self.playback, self.app.settings
        playback.close_ups = "show" if self.shown else settings.close_ups
        playback.blood = settings.blood
        # A frame that is picked by hand is a still already.
        by_hand = self.shown and playback.paused and not playback.moving
        playback.reduced_motion = settings.reduced_motion and not by_hand

    @property
    def blow(self) -> range | None:
        """The one being acted, or else the latest."""
        playing = self.playback.playing_number
        return latest(self.blows.all, self.playback.told if playing is None else playing + 1)

    def place(self) -> tuple[float, float]:
        """The seconds that have gone of the blow on show, and its length."""
        if not (shot := self.playback.frame.shot):
            return 0, 0
        steps = blow_of(shot)
        return min(shot.time, steps[-1].end) - steps[0].start, steps[-1].end - steps[0].start

    def toggle(self) -> None:
        """It opens at the impact of the latest blow. A replay that is playing plays on."""
        if not self.blows.all:
            self.app.notify("No blow is struck in this battle.")
            return
        playback, blow = self.playback, self.blow or self.blows.all[0]
        self.shown = not self.shown
        self.follow_settings()
        if self.shown and (playback.paused or not playback.busy):
            go_to_impact(playback, blow)
        else:
            playback.seek(playback.told)  # the event under way was timed for the other view
        self.follow_settings()

    def go_to(self, seconds: float) -> None:
        if blow := self.blow:
            go_to(self.playback, blow, seconds)
            self.follow_settings()

    def nudge(self, way: int) -> None:
        """One frame on or back, and past either end into the next blow."""
        self._hold()
        if not (self.shown and (blow := self.blow)):
            return
        time, length = self.place()
        beyond = time > length - FRAME / 2 if way > 0 else time < FRAME / 2
        if beyond and (other := self._neighbour(blow, way)):
            go_to(self.playback, other, 0 if way > 0 else float("inf"))
        else:
            self.go_to(time + way * FRAME)

    def leap(self, way: int) -> None:
        """To the impact of the next blow, or of the one before."""
        blow = self.blow
        self._hold()
        if self.shown:
            other = (self._neighbour(blow, way) or blow) if blow else self.blows.all[0]
            go_to_impact(self.playback, other)

    def _hold(self) -> None:
        self.playback.paused = True
        if not self.shown:
            self.toggle()
        self.follow_settings()

    def _neighbour(self, blow: range, way: int) -> range | None:
        number = self.blows.all.index(blow) + way
        return self.blows.all[number] if 0 <= number < len(self.blows.all) else None

    def covers_board(self, frame: Frame) -> bool:
        """Between blows the board comes back, so that the moves are seen."""
        return bool(frame.shot and (frame.shot.grown or self._in_blow))

    @property
    def _in_blow(self) -> bool:
        playing = self.playback.playing_number
        return bool(self.blows.holding(self.playback.told - 1 if playing is None else playing))

    def declare_keys(self, ui: Ui) -> None:
        ui.key(",", partial(self.nudge, -1))
        ui.key(".", partial(self.nudge, 1))
        ui.key("[", partial(self.leap, -1))
        ui.key("]", partial(self.leap, 1))

    def draw_controls(self, ui: Ui, box: Box, frame: Frame, play: tuple[str, Action]) -> None:
        ui.surface.fill(palette.OAK, box)
        words, track, buttons = box.inset(14, 6).rows(1, 0.9, 1.1, gap=2)
        close = frame.shot if self.covers_board(frame) else None
        said = headline(close) if close else frame.caption
        ui.label(words, said, 32, palette.GOLD, "title", "centre")
        time, length = self.place()
        if length:
            ui.slider(track, "", time, self.go_to, 0, length, FRAME, f"{time:.2f}")
        row: tuple[tuple[str, Action, str], ...] = (
            ("Last blow", partial(self.leap, -1), "["),
            ("Frame back", partial(self.nudge, -1), ","),
            (play[0], play[1], "Space"),
            ("Frame on", partial(self.nudge, 1), "."),
            ("Next blow", partial(self.leap, 1), "]"),
            ("Board", self.toggle, "C"),
        )
        cells = buttons.centred(1400, 99).columns(*[1] * len(row), gap=6)
        for (label, action, key), cell in zip(row, cells, strict=True):
            ui.button(cell, label, action, key, lit=key == "Space")
        ui.key("Esc", self.toggle)

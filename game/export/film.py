"""The frames of a clip: the board or a close-up, over a caption."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

import pygame
from pygame import Rect, Surface

from game.art.sprite import opaque
from game.core.battle import NOBODY
from game.core.english import listed
from game.export.blows import Blows, go_to_impact
from game.export.pictures import Painter, caption
from game.scene.board.camera import Camera
from game.scene.board.framing import for_watching, framing, shows
from game.scene.board.marks import NO_MARKS, Marks
from game.scene.board.steering import Steering
from game.scene.close_up.headline import headline
from game.scene.frame import Frame

LEAD_IN = 0.6  # seconds for which the board shows where a highlight happens
_FULL_SCALE = 1040  # the width at which words are as large as on a screen
_CAPTION = 96
_NEARER = 1.6  # than the camera comes in play, since a clip is small
_SWATCHES = 6


class Film:
    """Shoots frames onto one surface. A `sparing` film has no glide, snowfall or breathing."""

    def __init__(
        self, painter: Painter, blows: Blows, width: int, rate: float, sparing: bool
    ) -> None:
        self.painter, self.chronicle, self.blows = painter, painter.chronicle, blows
        self.playback, self.rate, self.sparing = painter.playback, rate, sparing
        self.playback.close_ups = "all"
        self.scale = width / _FULL_SCALE
        self.surface = opaque((width // 2 * 2, width * 3 // 8 * 2))  # video wants even sides
        self.view = Rect(0, 0, self.surface.width, self.surface.height - _CAPTION * self.scale)
        self.foot = Rect(self.view.bottomleft, (width, self.surface.height - self.view.height))
        self.camera = Camera.fit(painter.board, self.view)

    def still(self, moment: int, words: str, small: str, seconds: float) -> Iterator[Surface]:
        """Everyone who is left."""
        self.playback.seek(moment)
        standing = (f.at for f in self.chronicle.battle_at(moment).figures if f.on_table)
        self.camera = framing(self.painter.board, self.view, standing)
        self._shoot_board(self._frame(), words, small)
        yield from [self.surface] * int(seconds * self.rate)

    def highlight(self, run: range, speed: float) -> Iterator[Surface]:
        """It begins on the board, and cuts to the close-up once the blow is on its way."""
        self._cue(run.start, speed)
        first, battle = self.chronicle.events[run.start], self.chronicle.battle_at(run.start)
        cast = [battle.figures[n] for n in dict.fromkeys((first.actor, first.target)) if n >= 0]
        places = [figure.at for figure in cast]
        wide = framing(self.painter.board, self.view, places)
        near = wide.zoomed(_NEARER)
        self.camera = near if places and shows(near, places) else wide
        words = listed([figure.name for figure in cast])
        marks = Marks(selected=first.actor, target=first.target)
        self._shoot_board(self._frame(), words, self._round(run.start), marks)
        yield from [self.surface] * int(LEAD_IN * self.rate)
        winds_up = first.target != NOBODY and first.facts.get("passed") and len(run) > 1
        close = run[1:] if winds_up else run
        for _ in range(int(self.blows.seconds(run) / speed * self.rate)):
            self.playback.advance(1 / self.rate)
            if not self._shoot_close_up(close):
                self._shoot_board(self._frame(), *self._words(run.start, words), marks)
            yield self.surface

    def whole(self, run: range, speed: float, close: Container[int]) -> Iterator[Surface]:
        """The camera follows the fighting, and the events in `close` are seen close up."""
        self._cue(run.start, speed)
        steering, playback = Steering(), self.playback
        while playback.busy:
            playback.advance(1 / self.rate)
            frame = self._frame()
            subject = for_watching(frame.battle, self.chronicle.events, playback.told)
            shown_close = self._shoot_close_up(close)
            cut = self.sparing or shown_close
            self.camera = steering.advance(self.camera, subject, 1 / self.rate, cut)
            if not shown_close:
                self._shoot_board(frame, *self._words(run.start, self.chronicle.setup.title))
            yield self.surface

    def swatch(self, runs: Sequence[range]) -> Surface:
        """The board and close-ups from all through the film, from which to mix a palette."""
        blows = [run for run in runs if run in self.blows.all]
        blows = blows[:: 1 + len(blows) // _SWATCHES]
        strip = opaque((self.surface.width * (len(blows) + 1), self.surface.height))
        strip.blit(next(self.still(self.chronicle.line_up, self.chronicle.setup.title, "", 1)))
        for place, blow in enumerate(blows, 1):
            frame = go_to_impact(self.playback, blow)
            self.painter.draw_close_up(self.surface, self.view, self.foot, frame, self.scale)
            strip.blit(self.surface, (place * self.surface.width, 0))
        return pygame.transform.scale_by(strip, 0.5)

    def _cue(self, moment: int, speed: float) -> None:
        self.playback.seek(moment)
        self.playback.speed, self.playback.paused = speed, False

    def _frame(self) -> Frame:
        frame = self.playback.frame
        return replace(frame, time=0) if self.sparing else frame

    def _round(self, index: int) -> str:
        return f"Round {self.chronicle.battle_at(min(index + 1, self.chronicle.end)).round}"

    def _words(self, first: int, otherwise: str) -> tuple[str, str]:
        """What is being done on the board: the move under way, or the latest line of note."""
        lines, playback = self.chronicle.lines, self.playback
        playing, told = playback.playing_number, playback.told
        if playing is not None:
            shot = playback.frame.shot
            if shot and self.blows.holding(playing):
                return headline(shot), self._round(playing)
            if self.chronicle.events[playing].path:
                return lines[playing].say, self._round(playing)
        if told > first and lines[told - 1].cue != "pace":
            return lines[told - 1].say, lines[told - 1].why
        return otherwise, self._round(told)

    def _shoot_board(self, frame: Frame, words: str, small: str, marks: Marks = NO_MARKS) -> None:
        self.painter.scene.draw_board(self.surface, self.camera, frame, marks, self.scale)
        caption(self.surface, self.foot, words, small, self.scale)

    def _shoot_close_up(self, close: Container[int]) -> bool:
        playing, frame = self.playback.playing_number, self._frame()
        if playing is None or playing not in close or not self.blows.holding(playing):
            return False
        return self.painter.draw_close_up(self.surface, self.view, self.foot, frame, self.scale)

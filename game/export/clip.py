"""A captioned film of a battle, or of its highlights."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import pygame
from pygame import Rect, Surface

from game.analysis.chronicle import Chronicle
from game.art.sprite import opaque
from game.art.studio import Studio
from game.export.output import Work, check_destination, drafted
from game.export.pictures import Painter, caption
from game.export.video import Gif, Mp4, require_ffmpeg
from game.scene.board.camera import Camera
from game.scene.board.framing import framing

MOST_HIGHLIGHTS = 8
_WHOLE_SPEED = 1.6
_TITLE, _BREATH, _ENDING = 2.0, 0.6, 3.0  # seconds
_CAPTION = 96


def highlights(chronicle: Chronicle) -> list[range]:
    """Runs of events: the greatest moments, each with the blow that led to it, and the end."""
    marks = [mark for mark in chronicle.milestones if mark.moment > chronicle.line_up]
    great = [mark for mark in marks if mark.kind != "wound"] or marks
    great.sort(key=lambda m: (m.kind == "death", chronicle.lines[m.moment - 1].weight, m.moment))
    chosen: set[int] = set()
    for mark in great[-MOST_HIGHLIGHTS:]:
        wounds = (m for m in marks if (m.kind, m.figure) == ("wound", mark.figure))
        causes = [m for m in wounds if mark.kind == "death" and m.moment <= mark.moment][-1:]
        for each in (*causes, mark):
            chosen.update(range(chronicle.step_start(each.moment - 1), each.moment))
    if chronicle.end:
        chosen.add(chronicle.end - 1)
    runs = [[i for _, i in run] for _, run in groupby(enumerate(sorted(chosen)), _offset)]
    return [range(run[0], run[-1] + 1) for run in runs]


def _offset(pair: tuple[int, int]) -> int:
    return pair[1] - pair[0]


class _Film:
    """Shoots frames onto one surface."""

    def __init__(self, painter: Painter, longest: int, rate: float) -> None:
        self.painter, self.chronicle, self.rate = painter, painter.chronicle, rate
        board = painter.board
        view = Rect(0, 0, board.width, board.height).fit(0, 0, longest, longest)
        self.scale = longest / 900
        # Video wants even sides, and a caption wants room.
        self.view = Rect(0, 0, *(max(side, longest * 2 // 3) // 2 * 2 for side in view.size))
        self.foot = Rect(self.view.bottomleft, (self.view.width, _CAPTION * self.scale // 2 * 2))
        self.surface = opaque(self.view.union(self.foot).size)
        self.camera = self.whole = Camera.fit(board, self.view)

    def still(self, moment: int, words: str, small: str, seconds: float) -> Iterator[Surface]:
        self.camera = self.whole
        self.painter.playback.follow(self.chronicle.events)
        self.painter.playback.seek(moment)
        self._shoot(words, small)
        yield from [self.surface] * round(seconds * self.rate)

    def play(self, run: range, speed: float, close: bool) -> Iterator[Surface]:
        playback, chronicle = self.painter.playback, self.chronicle
        if close:
            events = [chronicle.events[index] for index in run]
            cast = [(e.after, n) for e in events for n in (e.actor, e.target) if n >= 0]
            points = [battle.figures[number].at for battle, number in cast]
            self.camera = framing(self.painter.board, self.view, points)
        playback.follow(chronicle.events[: run.stop])
        playback.seek(run.start)
        playback.speed, rest = speed, round(_BREATH * self.rate)
        while rest:
            playback.advance(1 / self.rate)
            rest -= not playback.busy
            self._shoot(*self._words(run.start, playback.told))
            yield self.surface

    def _words(self, first: int, told: int) -> tuple[str, str]:
        """The latest line worth reading, and until there is one the round."""
        lines = self.chronicle.lines
        latest = (lines[i] for i in reversed(range(first, told)))
        if line := next((each for each in latest if each.weight or each.cue == "turn"), None):
            return line.say, line.why
        return f"Round {self.chronicle.battle_at(first + 1).round}", ""

    def _shoot(self, words: str, small: str) -> None:
        frame = self.painter.playback.frame
        self.painter.scene.draw_board(self.surface, self.camera, frame, scale=self.scale)
        caption(self.surface, self.foot, words, small, self.scale)

    def swatch(self) -> Surface:
        """Frames from all through the battle, from which to mix a palette."""
        moments = [
            0,
            *(mark.moment - 1 for mark in self.chronicle.milestones if mark.kind != "wound"),
        ]
        moments = moments[:: 1 + len(moments) // 4]
        strip = opaque((self.surface.width * len(moments), self.surface.height))
        for place, moment in enumerate(moments):
            self.painter.playback.seek(moment)
            for _ in range(8):
                self.painter.playback.advance(0.1)
            self._shoot(self.chronicle.setup.title, self.chronicle.outcome)
            strip.blit(self.surface, (place * self.surface.width, 0))
        return pygame.transform.scale_by(strip, 0.5)


def write_clip(
    chronicle: Chronicle, path: Path, only_highlights: bool = False, studio: Studio | None = None
) -> Work:
    """GIF or MP4, by the path's suffix. Frames go straight to the disk, however many there are."""
    check_destination(path, ".gif", ".mp4")
    ffmpeg = require_ffmpeg() if path.suffix.lower() == ".mp4" else None
    yield 0.0
    film = _Film(Painter(chronicle, studio), *((900, Mp4.RATE) if ffmpeg else (600, Gif.RATE)))
    whole = [range(chronicle.line_up, chronicle.end)] if chronicle.rounds else []
    runs = highlights(chronicle) if only_highlights else whole
    total, done, setup = sum(map(len, runs)), 0, chronicle.setup
    with drafted(path) as draft:
        reel = Mp4(ffmpeg, draft, film.surface.size) if ffmpeg else Gif(draft, film.swatch())
        with reel:
            sides = " against ".join(side.name for side in setup.sides)
            reel.extend(film.still(chronicle.line_up, setup.title, sides, _TITLE))
            for run in runs:
                for frame in film.play(
                    run, 1 if only_highlights else _WHOLE_SPEED, only_highlights
                ):
                    reel.extend([frame])
                    yield (done + film.painter.playback.told - run.start) / total
                done += len(run)
            reel.extend(film.still(chronicle.end, setup.title, chronicle.outcome, _ENDING))
    return path

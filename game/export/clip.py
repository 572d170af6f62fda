"""A captioned film of a battle, or of its highlights."""

from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from pygame import Surface

from game.analysis.chronicle import Chronicle
from game.art.studio import Studio
from game.export.blows import Blows
from game.export.clip_limits import MOST_BYTES, MOST_SECONDS, WIDTHS, usual_size
from game.export.film import LEAD_IN, Film
from game.export.highlights import highlights, in_order, notable
from game.export.output import Work, check_destination, drafted
from game.export.pictures import Painter
from game.export.video import Gif, Mp4, WebP, require_ffmpeg

_RATES = {".gif": Gif.RATE, ".mp4": Mp4.RATE, ".webp": WebP.RATE}
_WHOLE_SPEED = 1.6
_BRISKEST = 1.3  # the speed up to which highlights are hurried to fit one more
_TITLE, _ENDING = 1.2, 1.8  # seconds
_MARGIN = 0.9  # a second try aims this far under the limit
_FIRST_TRY = 0.85  # of the progress bar


def write_clip(
    chronicle: Chronicle,
    path: Path,
    only_highlights: bool = False,
    studio: Studio | None = None,
    size: str | None = None,
    seconds: float = MOST_SECONDS,
) -> Work:
    """GIF, MP4 or WebP, by the suffix. Frames go straight to the disk, however many there are."""
    check_destination(path, *_RATES)
    suffix = path.suffix.lower()
    ffmpeg = require_ffmpeg() if suffix == ".mp4" else ""
    yield 0.0
    clip = _Clip(Painter(chronicle, studio), suffix, ffmpeg, WIDTHS[size or usual_size(suffix)])
    with drafted(path) as draft:
        yield from clip.write_highlights(draft, seconds) if only_highlights else clip.write(draft)
    yield 1.0
    return path


class _Clip:
    """Its writers yield the share that is done."""

    def __init__(self, painter: Painter, suffix: str, ffmpeg: str, width: int) -> None:
        self.painter, self.chronicle = painter, painter.chronicle
        self.suffix, self.ffmpeg, self.width = suffix, ffmpeg, width
        self.blows = Blows(self.chronicle)

    def write(self, path: Path) -> Iterator[float]:
        """The whole battle. A blow that does harm or ends in a spectacle is seen close up."""
        chronicle, film = self.chronicle, self._film()
        close, run = notable(chronicle, self.blows), range(chronicle.line_up, chronicle.end)
        frames = film.whole(run, _WHOLE_SPEED, {index for blow in close for index in blow})
        for _ in self._record(film, path, frames, close):
            yield (film.playback.told - run.start) / len(run)

    def write_highlights(self, path: Path, seconds: float) -> Iterator[float]:
        """A file that comes out too large is made again: shorter, and in the end smaller."""
        room, done = seconds - _TITLE - _ENDING, 0.0
        runs = self._fitting(highlights(self.chronicle, self.blows), room)
        while True:
            for share in self._write_runs(path, in_order(runs), room):
                yield done + (1 - done) * _FIRST_TRY * share
            done += (1 - done) * _FIRST_TRY
            if (allowed := MOST_BYTES / path.stat().st_size) >= 1:
                return
            if len(runs) > 1:
                runs = runs[: max(1, int(len(runs) * allowed))]
            else:
                self.width = int(self.width * _MARGIN * allowed**0.5)

    def _fitting(self, runs: list[range], room: float) -> list[range]:
        """The greatest, and as many after it as there is time for."""
        ends = accumulate(LEAD_IN + self.blows.seconds(run) / _BRISKEST for run in runs)
        return runs[: max(1, sum(end <= room for end in ends))]

    def _write_runs(self, path: Path, runs: list[range], room: float) -> Iterator[float]:
        film, acted = self._film(), sum(map(self.blows.seconds, runs))
        speed = max(1, acted / (room - LEAD_IN * len(runs)))
        frames = (frame for run in runs for frame in film.highlight(run, speed))
        total = (acted / speed + LEAD_IN * len(runs)) * film.rate
        for count, _ in enumerate(self._record(film, path, frames, runs)):
            yield count / total

    def _film(self) -> Film:
        rate = _RATES[self.suffix]
        return Film(self.painter, self.blows, self.width, rate, sparing=not self.ffmpeg)

    def _record(
        self, film: Film, path: Path, frames: Iterator[Surface], close: list[range]
    ) -> Iterator[None]:
        """Between the title and the outcome. It yields after each of the frames."""
        chronicle, setup = self.chronicle, self.chronicle.setup
        with self._reel(film, path, close) as reel:
            sides = " against ".join(side.name for side in setup.sides)
            reel.extend(film.still(chronicle.line_up, setup.title, sides, _TITLE))
            for frame in frames:
                reel.extend([frame])
                yield
            reel.extend(film.still(chronicle.end, setup.title, chronicle.outcome, _ENDING))

    def _reel(self, film: Film, path: Path, close: list[range]) -> Gif | Mp4 | WebP:
        if self.ffmpeg:
            return Mp4(self.ffmpeg, path, film.surface.size)
        return Gif(path, film.swatch(close)) if self.suffix == ".gif" else WebP(path)

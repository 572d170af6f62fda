"""Frames into a GIF or an MP4, one at a time."""

import shutil
import subprocess
from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np
import pygame
from PIL import GifImagePlugin, Image
from pygame import Surface

from game.core.errors import BadInput
from game.export.pictures import as_image
from game.scene.drawing import palette

_CLEAR = 255  # the palette's last entry stands for a pixel that has not changed
# These colours matter most, but cover too few pixels for the palette to pick them.
_ACCENTS = (
    *palette.SIDE, *palette.SIDE_ON_OAK, *palette.SIDE_ON_PAPER,
    palette.GOLD, palette.CREAM, palette.PARCHMENT, palette.SOOT, palette.INK, palette.WARNING,
)  # fmt: skip


def has_ffmpeg() -> bool:
    return shutil.which("ffmpeg") is not None


def require_ffmpeg() -> str:
    if found := shutil.which("ffmpeg"):
        return found
    raise BadInput("an MP4 needs ffmpeg, which is not installed. A .gif needs nothing.")


class Gif(AbstractContextManager["Gif"]):
    """Pillow's own writer holds every frame until the end, so this one uses only its encoder."""

    RATE = 12.5

    def __init__(self, path: Path, swatch: Surface) -> None:
        mixed = as_image(swatch).quantize(_CLEAR - len(_ACCENTS))
        self._colours = [part for colour in _ACCENTS for part in colour] + (
            mixed.getpalette() or []
        )
        self._palette = Image.new("P", (1, 1))
        self._palette.putpalette(self._colours)
        self._file = path.open("wb")
        self._shown: np.typing.NDArray[np.uint32] | None = None
        self._waiting: tuple[Image.Image, tuple[int, int]] | None = None
        self._held = 0  # frames for which the waiting patch stays

    def extend(self, frames: Iterable[Surface]) -> None:
        for frame in frames:
            pixels = np.array(pygame.surfarray.pixels2d(frame).T, dtype=np.uint32)
            if self._shown is None:
                self._begin(frame.size)
            changed = np.ones(pixels.shape, bool) if self._shown is None else pixels != self._shown
            if changed.any():
                self._flush()
                self._waiting, self._shown = self._patch(frame, changed), pixels
            self._held += 1

    def _begin(self, size: tuple[int, int]) -> None:
        canvas = Image.new("P", size)
        canvas.putpalette((self._colours + [0] * 768)[:768])
        self._file.writelines(GifImagePlugin.getheader(canvas, info={"loop": 0})[0])

    def _patch(
        self, frame: Surface, changed: np.typing.NDArray[np.bool_]
    ) -> tuple[Image.Image, tuple[int, int]]:
        rows, columns = (np.flatnonzero(changed.any(axis)) for axis in (1, 0))
        left, right, top, bottom = map(int, (columns[0], columns[-1] + 1, rows[0], rows[-1] + 1))
        part = as_image(frame.subsurface(left, top, right - left, bottom - top))
        indices = np.array(part.quantize(palette=self._palette, dither=Image.Dither.NONE))
        indices[~changed[top:bottom, left:right]] = _CLEAR
        return Image.frombytes("P", part.size, indices.tobytes()), (left, top)

    def _flush(self) -> None:
        if self._waiting:
            time = round(self._held * 1000 / self.RATE)
            self._file.writelines(
                GifImagePlugin.getdata(
                    *self._waiting, duration=time, transparency=_CLEAR, disposal=1
                )
            )
        self._held = 0

    def __exit__(self, *failure: object) -> None:
        with self._file:
            self._flush()
            self._file.write(b";")


class Mp4(AbstractContextManager["Mp4"]):
    RATE = 25

    def __init__(self, ffmpeg: str, path: Path, size: tuple[int, int]) -> None:
        given = f"-f rawvideo -pix_fmt rgb24 -s {size[0]}x{size[1]} -r {self.RATE} -i pipe:0"
        wanted = "-pix_fmt yuv420p -movflags +faststart -f mp4 -y"
        command = [ffmpeg, "-v", "error", *given.split(), *wanted.split(), f"file:{path}"]
        self._complaints = TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=self._complaints)

    def extend(self, frames: Iterable[Surface]) -> None:
        assert self._process.stdin
        try:
            for frame in frames:
                self._process.stdin.write(pygame.image.tobytes(frame, "RGB"))
        except OSError:
            raise self._failure() from None

    def _failure(self) -> BadInput:
        self._process.wait()
        self._complaints.seek(0)
        lines = self._complaints.read().decode(errors="replace").strip().splitlines()
        return BadInput(f"ffmpeg failed: {lines[0] if lines else 'it gave no reason'}")

    def __exit__(self, kind: object, *failure: object) -> None:
        assert self._process.stdin
        with self._complaints:
            if kind:
                self._process.kill()
            with suppress(OSError):
                self._process.stdin.close()
            if self._process.wait() and not kind:
                raise self._failure()

"""Frames into a GIF, a WebP or an MP4, one at a time."""

import shutil
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile
from typing import Self

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image
from pygame import Surface

from game.core.errors import BadInput
from game.export.pictures import as_image
from game.scene.drawing import palette

Pixels = NDArray[np.uint8]
Mask = NDArray[np.bool_]

_UNSEEN = 6  # a change of colour so small is not worth its bytes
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
    raise BadInput("an MP4 needs ffmpeg, which is not installed. A .gif or .webp needs nothing.")


class _Patches(ABC):
    """Writes only what changes. Pillow's own writers want every frame before they begin."""

    RATE: float

    def __init__(self, path: Path) -> None:
        self._file = path.open("wb")
        self._shown: Pixels | None = None
        self._waiting: tuple[Image.Image, tuple[int, int]] | None = None
        self._held = 0  # frames for which the waiting patch stays

    def __enter__(self) -> Self:
        return self

    def extend(self, frames: Iterable[Surface]) -> None:
        for frame in frames:
            pixels = np.asarray(as_image(frame))
            if self._shown is None:
                self._begin(frame.size)
                self._shown, changed = pixels.copy(), np.ones(pixels.shape[:2], bool)
            else:
                gap = np.maximum(pixels, self._shown) - np.minimum(pixels, self._shown) > _UNSEEN
                changed = self._widened(gap[..., 0] | gap[..., 1] | gap[..., 2])
            if changed.any():
                self._flush()
                rows, columns = (np.flatnonzero(changed.any(axis)) for axis in (1, 0))
                box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
                np.copyto(self._shown[box], pixels[box], where=changed[box][..., None])
                patch = self._patch(Image.fromarray(pixels[box]), changed[box])
                self._waiting = patch, (int(columns[0]), int(rows[0]))
            self._held += 1

    def _flush(self) -> None:
        if self._waiting:
            self._write(*self._waiting, round(self._held * 1000 / self.RATE))
        self._held = 0

    def __exit__(self, *failure: object) -> None:
        with self._file:
            self._flush()
            self._end()

    def _widened(self, changed: Mask) -> Mask:
        return changed

    @abstractmethod
    def _begin(self, size: tuple[int, int]) -> None: ...

    @abstractmethod
    def _patch(self, part: Image.Image, changed: Mask) -> Image.Image:
        """The part, clear wherever it has not changed."""

    @abstractmethod
    def _write(self, patch: Image.Image, at: tuple[int, int], milliseconds: int) -> None: ...

    @abstractmethod
    def _end(self) -> None: ...


class Gif(_Patches):
    RATE = 12.5

    def __init__(self, path: Path, swatch: Surface) -> None:
        mixed = as_image(swatch).quantize(_CLEAR - len(_ACCENTS), Image.Quantize.MAXCOVERAGE, 3)
        self._colours = [part for colour in _ACCENTS for part in colour]
        self._colours += mixed.getpalette() or []
        self._palette = Image.new("P", (1, 1))
        self._palette.putpalette(self._colours)
        super().__init__(path)

    def _begin(self, size: tuple[int, int]) -> None:
        canvas = Image.new("P", size)
        canvas.putpalette((self._colours + [0] * 768)[:768])
        self._file.writelines(GifImagePlugin.getheader(canvas, info={"loop": 0})[0])

    def _patch(self, part: Image.Image, changed: Mask) -> Image.Image:
        indices = np.array(part.quantize(palette=self._palette, dither=Image.Dither.NONE))
        indices[~changed] = _CLEAR
        return Image.frombytes("P", part.size, indices.tobytes())

    def _write(self, patch: Image.Image, at: tuple[int, int], milliseconds: int) -> None:
        self._file.writelines(
            GifImagePlugin.getdata(
                patch, at, duration=milliseconds, transparency=_CLEAR, disposal=1
            )
        )

    def _end(self) -> None:
        self._file.write(b";")


class WebP(_Patches):
    """Pillow encodes each patch as a still, and its chunks become a frame of the animation."""

    RATE = 20
    _BLOCK = 16  # the encoder's own, so a patch leaves no seam
    _ANIMATED, _WITH_ALPHA = 0x02, 0x10

    def _begin(self, size: tuple[int, int]) -> None:
        flags = bytes([self._ANIMATED | self._WITH_ALPHA, 0, 0, 0])
        self._file.write(_chunk(b"RIFF", b"WEBP"))
        self._file.write(_chunk(b"VP8X", flags + _triples(size[0] - 1, size[1] - 1)))
        self._file.write(_chunk(b"ANIM", bytes([0, 0, 0, 255, 0, 0])))  # on black, for ever

    def _widened(self, changed: Mask) -> Mask:
        blocks = changed
        for axis, length in enumerate(changed.shape):
            blocks = np.logical_or.reduceat(blocks, range(0, length, self._BLOCK), axis)
        height, width = changed.shape
        return blocks.repeat(self._BLOCK, 0).repeat(self._BLOCK, 1)[:height, :width]

    def _patch(self, part: Image.Image, changed: Mask) -> Image.Image:
        part.putalpha(Image.fromarray(changed))
        return part

    def _write(self, patch: Image.Image, at: tuple[int, int], milliseconds: int) -> None:
        patch.save(file := BytesIO(), "WEBP", quality=72, method=2)
        chunks = file.getvalue()[12:]
        if chunks.startswith(b"VP8X"):  # the still's own header, which a frame does not have
            chunks = chunks[18:]
        place = _triples(at[0] // 2, at[1] // 2, patch.width - 1, patch.height - 1, milliseconds)
        self._file.write(_chunk(b"ANMF", place + b"\0" + chunks))

    def _end(self) -> None:
        length = self._file.tell() - 8
        self._file.seek(4)
        self._file.write(length.to_bytes(4, "little"))


def _chunk(name: bytes, data: bytes) -> bytes:
    return name + len(data).to_bytes(4, "little") + data


def _triples(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)


class Mp4(AbstractContextManager["Mp4"]):
    RATE = 25

    def __init__(self, ffmpeg: str, path: Path, size: tuple[int, int]) -> None:
        given = f"-f rawvideo -pix_fmt rgb24 -s {size[0]}x{size[1]} -r {self.RATE} -i pipe:0"
        # The colours are converted as the tag says, or a player would shift them.
        wanted = (
            "-vf scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,"
            "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709 "
            "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv "
            "-movflags +faststart -f mp4 -y"
        )
        command = [ffmpeg, "-v", "error", *given.split(), *wanted.split(), f"file:{path}"]
        self._complaints = TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=self._complaints,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),  # Windows would open one
        )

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

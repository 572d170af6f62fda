"""Finding one of this machine's fonts for a letter that the game's own fonts lack."""

import warnings
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

if TYPE_CHECKING:
    from pygame.freetype import Font

# Plain fonts with many letters, by the start of pygame's names for them. They are tried first.
_LIKELY = (
    *("segoeui", "yugothic", "microsoftyahei", "malgungothic", "hiragino", "arialunicode"),
    *("applesymbols", "dejavusans", "notosanscjk", "notosansrunic", "droidsans", "notosans"),
)


@cache
def _files() -> tuple[Path, ...]:
    def rank(name: str) -> tuple[int, str]:
        starts = (place for place, start in enumerate(_LIKELY) if name.startswith(start))
        return next(starts, len(_LIKELY)), name

    pygame.font.init()
    with warnings.catch_warnings(action="ignore"):  # of a machine that cannot list its fonts
        # A Mac's Last Resort has a box for every letter.
        names = sorted((it for it in pygame.font.get_fonts() if "lastresort" not in it), key=rank)
        return tuple(dict.fromkeys(map(Path, filter(None, map(pygame.font.match_font, names)))))


@lru_cache(maxsize=64)
def _opened(file: Path) -> "Font | None":
    from pygame import freetype

    freetype.init()
    try:
        font = freetype.Font(file, 20)
    except (OSError, pygame.error):
        return None
    return font if font.scalable else None


_found: list[Path] = []


@lru_cache(maxsize=4096)
def with_letter(letter: str, suffixes: tuple[str, ...] = ()) -> Path | None:
    """A font that has it. Those already in use come first, so that a name keeps to one."""
    for file in (*_found, *_files()):
        if suffixes and file.suffix.lower() not in suffixes:
            continue
        if (font := _opened(file)) and any(font.get_metrics(letter)):
            if file not in _found:
                _found.append(file)
            return file
    return None

"""The typefaces, and what to print for a letter that they lack."""

import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import Literal

import fontpkg_acme  # type: ignore[import-untyped]
import fontpkg_atkinson_hyperlegible as atkinson  # type: ignore[import-untyped]
import pygame

Face = Literal["text", "bold", "title", "spare"]  # pygame's spare has Greek and Cyrillic

_FILES = {
    "text": atkinson.ROOT / "files" / "AtkinsonHyperlegible-Regular.ttf",
    "bold": atkinson.ROOT / "files" / "AtkinsonHyperlegible-Bold.ttf",
    "title": fontpkg_acme.ROOT / "files" / "Acme-Regular.ttf",
}
_FALLBACKS: dict[Face, tuple[Face, ...]] = {
    "text": ("text", "spare"),
    "bold": ("bold", "spare"),
    "title": ("title", "bold", "spare"),
    "spare": ("spare",),
}
_STAND_INS = {
    "→": "›", "←": "‹", "↑": "^", "↓": "v", "⇒": "»", "↔": "‹›", "▶": "›", "◀": "‹",
    "−": "–", "‑": "-", "…": "...", "″": '"', "′": "'", "✓": "√", "✗": "×", "★": "*",
}  # fmt: skip


def file_of(face: Face) -> Path:
    if face == "spare":
        return Path(pygame.__file__).with_name(pygame.font.get_default_font())
    return Path(_FILES[face])


@lru_cache(maxsize=96)
def font(face: Face, size: int) -> pygame.font.Font:
    """A face at a size in pixels."""
    pygame.font.init()
    return pygame.Font(file_of(face), max(1, size))


@lru_cache(maxsize=4096)
def _has(face: Face, letter: str) -> bool:
    # SDL reports a missing letter with the measurements of the font's empty box.
    measured, missing = font(face, 200).metrics(letter + "\u0378")
    return measured is not None and measured != missing


def _spelling(face: Face, letter: str) -> str | None:
    """The letter itself, or its parts (ǫ is o and a hook), or a stand-in, if the face has them."""
    if letter.isspace():
        return " "
    if unicodedata.category(letter) in ("Cc", "Cf", "Cs"):
        return ""
    for spelling in (letter, _STAND_INS.get(letter), unicodedata.normalize("NFKD", letter)):
        if spelling and all(_has(face, part) for part in spelling):
            return spelling
    return None


def _unaccented(face: Face, letter: str) -> str:
    bare = unicodedata.normalize("NFKD", letter)[0]
    return bare if _has(face, bare) else "?"


@lru_cache(maxsize=4096)
def printable(words: str, face: Face) -> tuple[str, Face]:
    """The words as they can be printed, and the nearest face that has their letters.

    >>> printable("Þingvǫllr → 3", "text") == ("Þingvo\u0328llr › 3", "text")
    True
    """
    if not (words.isascii() and words.isprintable()):
        words, face = _respelt(words, face)
    return words.replace(" ", "  ") if face == "title" else words, face  # Acme's space is a hair


def _respelt(words: str, face: Face) -> tuple[str, Face]:
    words = unicodedata.normalize("NFC", words)
    spelt = {each: [_spelling(each, letter) for letter in words] for each in _FALLBACKS[face]}
    best = min(spelt, key=lambda each: spelt[each].count(None))
    return "".join(
        _unaccented(best, letter) if spelling is None else spelling
        for letter, spelling in zip(words, spelt[best], strict=True)
    ), best

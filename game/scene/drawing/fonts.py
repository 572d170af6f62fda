"""The typefaces, and what to print for a letter that they lack."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Literal

import fontpkg_acme  # type: ignore[import-untyped]
import fontpkg_atkinson_hyperlegible as atkinson  # type: ignore[import-untyped]
import pygame

from game.scene.drawing import system_fonts

Face = Literal["text", "bold", "title", "spare"]  # pygame's spare has Greek and Cyrillic
Span = tuple[str, Face | Path]  # letters in one of the game's faces, or in a font of the machine's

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
_lost: dict[str, None] = {}  # letters that have come out as "?" since the last warning


def file_of(face: Face | Path) -> Path:
    if isinstance(face, Path):
        return face
    if face == "spare":
        return Path(pygame.__file__).with_name(pygame.font.get_default_font())
    return Path(_FILES[face])


@lru_cache(maxsize=96)
def font(face: Face | Path, size: int) -> pygame.font.Font:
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
    if unicodedata.category(letter) in ("Cc", "Cf", "Cs") or "\ufe00" <= letter <= "\ufe0f":
        return ""
    for spelling in (letter, _STAND_INS.get(letter), unicodedata.normalize("NFKD", letter)):
        if spelling and all(_has(face, part) for part in spelling):
            return spelling
    return None


def _unaccented(face: Face, letter: str) -> str:
    bare = unicodedata.normalize("NFKD", letter)[0]
    if _has(face, bare):
        return bare
    _lost[letter] = None
    return "?"


def _spaced(words: str, face: Face | Path) -> str:
    return words.replace(" ", "  ") if face == "title" else words  # Acme's space is a hair


def _respelt(words: str, face: Face) -> tuple[list[tuple[str, str | None]], Face]:
    """The nearest face that has most of the letters, and each letter with its spelling there."""
    words = unicodedata.normalize("NFC", words)
    spelt = {each: [_spelling(each, letter) for letter in words] for each in _FALLBACKS[face]}
    best = min(spelt, key=lambda each: spelt[each].count(None))
    return list(zip(words, spelt[best], strict=True)), best


@lru_cache(maxsize=4096)
def spans(words: str, face: Face, suffixes: tuple[str, ...] = ()) -> tuple[Span, ...]:
    """The words as they can be printed, in the nearest face that has them.

    A letter that the game's fonts lack comes from one of the machine's. `suffixes` limits the
    kinds of font file, for a caller that cannot use them all.

    >>> spans("Þingvǫllr → 3", "text") == (("Þingvo\u0328llr › 3", "text"),)
    True
    """
    if words.isascii() and words.isprintable():
        return ((_spaced(words, face), face),)
    letters, face = _respelt(words, face)
    found: list[Span] = []
    for letter, spelt in letters:
        if spelt is None and (file := system_fonts.with_letter(letter, suffixes)):
            found.append((letter, file))
        else:
            found.append((_unaccented(face, letter) if spelt is None else spelt, face))
    return tuple(
        (_spaced("".join(spelt for spelt, _ in group), source), source)
        for source, group in groupby(found, key=lambda span: span[1])
    )


def warnings_for(names: Iterable[str]) -> list[str]:
    """A warning if no font on this machine can draw some of these names' letters."""
    letters = (pair for name in names if not name.isascii() for pair in _respelt(name, "text")[0])
    lacking = [
        letter
        for letter, spelt in letters
        if spelt is None
        and not system_fonts.with_letter(letter)
        and not _has("text", unicodedata.normalize("NFKD", letter)[0])
    ]
    return _warnings(lacking)


def take_warnings() -> list[str]:
    """A warning if any letter has come out as "?" since this was last asked."""
    letters = list(_lost)
    _lost.clear()
    return _warnings(letters)


def _warnings(letters: list[str]) -> list[str]:
    if not letters:
        return []
    # The scripts are named, since the window cannot draw the letters in this warning either.
    scripts = dict.fromkeys(unicodedata.name(it, "unknown").split()[0] for it in letters)
    named = ", ".join(it if it == "CJK" else it.capitalize() for it in list(scripts)[:5])
    shown = "".join(dict.fromkeys(letters))[:20]
    return [f'no font was found for some letters ({named}: {shown}), so they show as "?"']

"""Reading the small text files that people type, and writing files safely."""

import codecs
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from game.core.errors import BadInput

MOST_BYTES = 1_000_000
DRAFT_SUFFIX = ".part"
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_NORSE = str.maketrans({"þ": "th", "ð": "d", "æ": "ae", "ø": "o", "œ": "oe", "'": "", "’": ""})
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def size_of(path: Path) -> int:
    """The size of an ordinary file. Anything else, such as a pipe, might never end."""
    try:
        if path.is_file():
            return path.stat().st_size
        raise BadInput("it is not a file" if path.exists() else "there is no such file")
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror}") from None


def read_bytes(path: Path, most: int) -> bytes:
    if size_of(path) > most:
        raise BadInput(f"the file is too big: the limit is {most // 1_000_000} MB")
    try:
        return path.read_bytes()
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror}") from None


def read_text(path: Path) -> tuple[str, str]:
    """A file's text with plain line ends, and the name of its encoding if that was a guess."""
    data = read_bytes(path, MOST_BYTES)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadInput("this is a workbook or an archive: save the roster as CSV")
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and 0 in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text, guess = data.decode(encoding), ""
    except UnicodeError:
        if encoding != "utf-8":
            raise BadInput(f"the text is not valid {encoding.upper()}") from None
        text, guess = _old_code_page(data)
    if "\0" in text:
        raise BadInput("this is not a text file")
    return re.sub("\r+\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a"), guess


def _old_code_page(data: bytes) -> tuple[str, str]:
    """The reading that gives the most small letters, since most of a name's letters are small."""
    pages = ("Windows-1252", "Mac-Roman")
    readings = [(data.decode(page, errors="replace"), page) for page in pages]
    return max(readings, key=lambda reading: _likelihood(reading[0]))


def _likelihood(text: str) -> int:
    odd = re.finditer("[^\0-\x7f]", text)
    starts = ((match[0], not text[match.start() - 1 : match.start()].isalpha()) for match in odd)
    return sum(c in "’–“”" or (c.isalpha() and (c.islower() or first)) for c, first in starts)


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A path to write to. It replaces the file if all goes well, and else is removed."""
    draft = path.with_name(f".{os.urandom(6).hex()}{DRAFT_SUFFIX}")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield draft
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def replace_file(path: Path, content: bytes) -> None:
    """Replace a file whole. On an OSError the old one is left as it was."""
    with draft_of(path) as draft:
        draft.write_bytes(content)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure to write the file into a message for the player."""
    try:
        yield
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror}") from None


def write_bytes(path: Path, content: bytes) -> None:
    """Replace a file whole, or leave it as it was and raise BadInput."""
    with writing(path):
        replace_file(path, content)


def file_stem(title: str) -> str:
    """A title as a name that every file system takes.

    >>> file_stem("Þórr's ../Lads"), file_stem("CON"), file_stem("???")
    ('thorrs-lads', 'con-1', 'untitled')
    """
    split = unicodedata.normalize("NFKD", title.casefold().translate(_NORSE))
    bare = "".join(c for c in split if not unicodedata.combining(c))
    stem = "-".join(re.findall(r"[^\W_]+", bare))[:50].strip("-") or "untitled"
    return f"{stem}-1" if _WINDOWS_DEVICES.fullmatch(stem) else stem

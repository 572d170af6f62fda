"""Reading the small text files that people type, and writing files safely."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from game.core.errors import BadInput
from game.places import ASSETS

MOST_BYTES = 1_000_000
DRAFT_SUFFIX = ".part"
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = {"cp1252": "Windows-1252", "cp1251": "Windows-1251", "mac-roman": "Mac-Roman"}
_NORSE = str.maketrans({"þ": "th", "ð": "d", "æ": "ae", "ø": "o", "œ": "oe", "'": "", "’": ""})
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


class Stamp(NamedTuple):
    """Of two stamps, the later is the greater."""

    written: int
    inode: int
    size: int


def size_of(path: Path) -> int:
    """The size of an ordinary file. Anything else, such as a pipe, might never end."""
    try:
        if path.is_file():
            return path.stat().st_size
        raise BadInput("it is not a file" if path.exists() else "there is no such file")
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror}") from None


def stamp_of(path: Path) -> Stamp | None:
    """Changes whenever a file is written or replaced. None if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return Stamp(status.st_mtime_ns, status.st_ino, status.st_size)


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
    # The game's own files are UTF-8, so a launch need not load the detector.
    encoding = "utf-8" if path.is_relative_to(ASSETS) else _encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise BadInput("this is not a text file, or its text is damaged") from None
    if "\0" in text:
        raise BadInput("this is not a text file")
    text = re.sub("\r+\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")
    return text, _CODE_PAGES.get(encoding, "")


def _encoding_of(data: bytes) -> str:
    import chardet

    known = (*_UNICODE, *_CODE_PAGES)
    found = chardet.detect(data, max_bytes=MOST_BYTES, include_encodings=known, compat_names=False)
    return found["encoding"] or "utf-8"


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

"""The bytes of a saved battle: a heading that counts the lines, then lines chained by hashes.

Lines are added first and counted afterwards, so a write that is cut short never shows.
"""

import os
import re
from hashlib import sha256
from pathlib import Path

from msgspec import Struct

from game.core.errors import BadInput
from game.files.text import draft_of

SUFFIX = ".erik"
VERSION = 2
LARGEST = 256 * 2**20
_HASH_LENGTH = 12  # hex digits
_MAGIC = b"ERIK battle, version "
_HEADING = re.compile(re.escape(_MAGIC) + rb"(\d{1,9})(?:, (\d{9}) lines$)?")


def _heading(lines: int) -> bytes:
    return b"%s%d, %09d lines\n" % (_MAGIC, VERSION, lines)


def _chained_hash(previous: bytes, text: bytes) -> bytes:
    return sha256(previous + text).hexdigest()[:_HASH_LENGTH].encode()


class LineFile:
    """Lines on their way to a file."""

    def __init__(self) -> None:
        self._lines: list[bytes] = []
        self._stored = 0
        self._last_written: tuple[int, int] | None = None  # see _identity

    def add(self, text: bytes) -> None:
        previous = self._lines[-1][:_HASH_LENGTH] if self._lines else b""
        self._lines.append(b"%s %s\n" % (_chained_hash(previous, text), text))

    def store(self, path: Path) -> None:
        """Bring the file up to date. On an OSError it still holds what it held."""
        try:
            ours = _identity(path) == self._last_written
        except FileNotFoundError:
            ours = False
        if ours:
            self._append(path)
        else:
            self._replace(path)
        self._stored, self._last_written = len(self._lines), _identity(path)

    def _replace(self, path: Path) -> None:
        with draft_of(path) as draft, draft.open("xb") as file:
            file.writelines([_heading(len(self._lines)), *self._lines])
            file.flush()
            os.fsync(file.fileno())

    def _append(self, path: Path) -> None:
        with path.open("r+b") as file:
            file.seek(0, os.SEEK_END)
            file.write(b"".join(self._lines[self._stored :]))
            file.flush()
            file.seek(0)
            file.write(_heading(len(self._lines)))


def _identity(path: Path) -> tuple[int, int]:
    """Changes when the file is replaced or added to."""
    status = path.stat()
    return status.st_ino, status.st_size


class Contents(Struct, frozen=True):
    texts: list[bytes]  # the sound lines, the first of which is line 2 of the file
    fault: str = ""  # why there are no more


def contents(path: Path) -> Contents:
    """A file's lines, as far as their hashes hold."""
    heading, *lines = _load(path).split(b"\n")
    found = _HEADING.match(heading.rstrip(b"\r"))
    if found and int(found[1]) > VERSION:
        raise BadInput(
            f"{path}: a newer ERIK saved this (version {int(found[1])}; this one reads "
            f"up to version {VERSION}). Update the game to open it."
        )
    if not found or not found[2] or int(found[1]) < 1:
        raise BadInput(f"{path}: line 1 is damaged")
    count, texts, digest = int(found[2]), list[bytes](), b""
    for number, line in enumerate(lines[:count], 1):
        text = line[_HASH_LENGTH + 1 :].rstrip(b"\r")
        digest = _chained_hash(digest, text)
        if line[: _HASH_LENGTH + 1] != digest + b" ":
            if number < len(lines):
                return Contents(texts, f"line {number + 1} has been changed or damaged")
            break
        texts.append(text)
    if len(texts) < count:
        return Contents(texts, f"the file is cut off at line {len(texts) + 2} of {count + 1}")
    return Contents(texts)


def _load(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():  # a pipe might never end
            raise BadInput(f"{path}: it is not a file")
        with path.open("rb") as file:
            # The heading is read first, so it counts no line that a writer has yet to add.
            start = file.read(len(_MAGIC) + 3).removeprefix(b"\xef\xbb\xbf")
            if not start.startswith(_MAGIC):
                why = "is not a saved battle" if start else "is empty"
                raise BadInput(f"{path}: this file {why}")
            if path.stat().st_size > LARGEST:
                raise BadInput(f"{path}: no saved battle is over {LARGEST // 2**20} MB")
            return start + file.read()
    except FileNotFoundError:
        raise BadInput(f"{path}: there is no such file") from None
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror or error}") from None

"""The game's own small JSON files, such as the settings. Each has a `version` at its top."""

from contextlib import suppress
from pathlib import Path
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from game.core.errors import BadInput
from game.files.text import read_bytes, replace_file

T = TypeVar("T")

_MOST_BYTES = 100_000_000


class OtherVersion(BadInput):
    def __init__(self, found: object, wanted: int) -> None:
        super().__init__(f"it is version {found}, and this game reads {wanted}")
        self.found = found


class JsonStore(Struct, frozen=True):
    path: Path
    version: int
    earlier: tuple[int, ...] = ()  # versions that are read too

    def read(self, kind: type[T]) -> T | None:
        """The file's contents, or None if there is no file. BadInput says why it is unreadable."""
        try:
            self.path.stat()
            text = read_bytes(self.path, _MOST_BYTES).decode("utf-8-sig")
            contents = msgspec.json.decode(text, type=kind)
            found = msgspec.json.decode(text).get("version", self.version)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError, RecursionError, msgspec.MsgspecError) as error:
            raise BadInput(str(error)) from None
        if str(found) not in map(str, (self.version, *self.earlier)):
            raise OtherVersion(found, self.version)
        return contents

    def write(self, contents: object, order: Literal["deterministic"] | None = None) -> None:
        """Store a struct or a dict. On an OSError the file still holds what it held."""
        fields = {"version": self.version} | msgspec.to_builtins(contents, order=order)
        replace_file(self.path, msgspec.json.format(msgspec.json.encode(fields)) + b"\n")

    def set_aside(self, suffix: str) -> Path:
        """Rename a file that cannot be read, so that the next write does not destroy it."""
        aside = self.path.with_suffix(suffix)
        with suppress(OSError):
            self.path.replace(aside)
        return aside

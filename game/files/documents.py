"""Reading a versioned TOML file into a typed document."""

import tomllib
from pathlib import Path
from typing import TypeVar

import msgspec

from game.core.errors import BadInput

D = TypeVar("D")


def read_document(path: Path, shape: type[D], version: int) -> D:
    try:
        data = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        if data.pop("version", 1) != version:
            raise BadInput(f"{path}: this game reads version {version} of this kind of file")
        return msgspec.convert(data, shape)
    except (OSError, UnicodeError, tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise BadInput(f"{path}: {error}") from None

"""The tables in assets/generate."""

from typing import TypeVar

import msgspec

from game.places import ASSETS

T = TypeVar("T")


def table(name: str, kind: type[T]) -> T:
    return msgspec.toml.decode((ASSETS / "generate" / f"{name}.toml").read_bytes(), type=kind)

"""The player's settings, and their file."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from game import places
from game.core.errors import BadInput, unknown
from game.files.json_store import JsonStore, OtherVersion
from game.scene.viewing import CloseUps

VERSION = 2
TEXT_SIZES = {"small": 0.88, "normal": 1.0, "large": 1.15, "largest": 1.3}
PIXELS_PER_INCH = (20, 400)

_Length = Annotated[int, Meta(ge=1)]


class Settings(Struct, frozen=True):
    text_size: Literal["small", "normal", "large", "largest"] = "normal"
    full_screen: bool = False
    reduced_motion: bool = False
    speed: Annotated[float, Meta(ge=0.25, le=16)] = 1.0
    volume: Annotated[float, Meta(ge=0, le=1)] = 0.7
    mute: bool = False
    pixels_per_inch: Annotated[float, Meta(ge=0, le=PIXELS_PER_INCH[1])] = 0  # 0: not measured
    close_ups: CloseUps = "some"
    blood: bool = True
    whole_board: bool = False  # the camera stays there, and does not frame the fighting
    show_chance: bool = False  # the chance of winning, as a bar in play
    monitor: Annotated[int, Meta(ge=1)] = 1
    window_size: tuple[_Length, _Length] | None = None  # as the player last left it
    last_table: str = ""  # the scenario last saved or opened on the free table


def path() -> Path:
    return places.home() / "settings.json"


def load() -> tuple[Settings, list[str]]:
    """Every setting that can be read, defaults for the rest, and what was wrong."""
    try:
        stored = JsonStore(path(), VERSION, earlier=(1,)).read(dict[str, object]) or {}
    except OtherVersion as other:
        fault = f"{path()} is version {other.found}, not {VERSION}."
        return Settings(), [f"{fault} Using the usual settings."]
    except BadInput as error:
        return Settings(), [f"{path()} cannot be read ({error}). Using the usual settings."]
    stored.pop("version", None)
    faults = []
    for name, value in list(stored.items()):
        try:
            if name not in Settings.__struct_fields__:
                raise ValueError(unknown("setting", name, Settings.__struct_fields__))
            msgspec.convert({name: value}, Settings)
        except (ValueError, msgspec.ValidationError) as error:
            faults.append(f"{path()}: {error}")
            del stored[name]
    return msgspec.convert(stored, Settings), faults


def save(settings: Settings) -> None:
    """Write the file whole, or raise OSError."""
    JsonStore(path(), VERSION).write(settings)


def save_changes(settings: Settings, changed: Iterable[str]) -> None:
    """Write these settings, and keep the others as they are stored: another window may own them."""
    changes = {name: getattr(settings, name) for name in changed}
    save(msgspec.structs.replace(load()[0], **changes))

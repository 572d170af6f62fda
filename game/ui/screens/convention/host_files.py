"""What convention mode keeps on disk: the host's settings, the board of the day, and errors."""

import time
import traceback
from contextlib import suppress
from pathlib import Path
from secrets import token_hex
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from game import places
from game.core.errors import BadInput
from game.core.record import Record
from game.files import saves
from game.files.json_store import JsonStore
from game.files.library import DEFAULT_SCENARIO
from game.files.text import DRAFT_SUFFIX, write_bytes, writing

T = TypeVar("T", bound=Struct)

ERRORS_KEPT = 20
KEY_LENGTH = 4
LONGEST_BANNER = 60


class Host(Struct, frozen=True, forbid_unknown_fields=True):
    """The host's settings."""

    version: Literal[1] = 1
    key: Annotated[str, Meta(pattern=rf"\A[0-9]{{{KEY_LENGTH}}}\Z")] = "1066"
    banner: Annotated[str, Meta(max_length=LONGEST_BANNER)] = ""
    idle: Annotated[int, Meta(ge=10, le=3600)] = 60  # seconds
    scenarios_left_out: frozenset[str] = frozenset()  # of the playlist
    rules_left_out: frozenset[str] = frozenset()
    party_scenario: str = DEFAULT_SCENARIO
    party_clock: Annotated[int, Meta(ge=0, le=240)] = 15  # minutes, or 0 for none


def folder() -> Path:
    return places.home() / "convention"


def path_of(kind: type[Struct]) -> Path:
    return folder() / f"{kind.__name__.lower()}.json"


def _file_of(kind: type[Struct]) -> JsonStore:
    return JsonStore(path_of(kind), 1) if kind is Host else JsonStore(path_of(kind), 2, (1,))


def load(kind: type[T]) -> tuple[T, str]:
    """What was stored, or else a fresh one and why. A file that cannot be read is set aside."""
    file = _file_of(kind)
    try:
        return file.read(kind) or kind(), ""
    except BadInput as error:
        aside = file.set_aside(".bad")
        return kind(), f"{file.path} cannot be read ({error}). It is set aside as {aside.name}."


def stored(kind: type[T]) -> T | None:
    """What the file holds now, if it can be read."""
    with suppress(BadInput):
        return _file_of(kind).read(kind)
    return None


def store(contents: Struct) -> None:
    """Raises BadInput if it cannot be written."""
    file = _file_of(type(contents))
    with writing(file.path):
        file.write(replace(contents, version=file.version), order="deterministic")


def with_names() -> list[Path]:
    """Every file that may hold a visitor's name, those half written or set aside included."""
    inner = [path for name in ("visitors", "errors") for path in (folder() / name).glob("*")]
    boards = [*folder().glob("day.*"), *folder().glob(f"*{DRAFT_SUFFIX}")]
    return [path for path in (*inner, *boards) if not path.is_dir()]


def errors() -> list[Path]:
    """The logged errors, oldest first. Each may have a replay beside it."""
    with suppress(OSError):
        return sorted((folder() / "errors").glob("*.txt"), key=lambda it: it.stat().st_mtime_ns)
    return []


def log_error(error: BaseException, record: Record | None = None) -> None:
    """Never raises: convention mode must keep running, even with a full disk."""
    path = folder() / "errors" / f"{time.strftime('%Y%m%d-%H%M%S')}-{token_hex(3)}.txt"
    story = "".join(traceback.format_exception(error))
    if record:
        setup = record.start.setup
        story = f"{setup.title}, {setup.rules} rules, seed {record.seed}\n{story}"
        try:
            saves.write(path.with_suffix(saves.SUFFIX), record)
        except Exception as second:  # the record may be what is wrong
            story += f"The replay could not be written: {second!r}\n"
    with suppress(BadInput, OSError):
        write_bytes(path, story.encode(errors="replace"))
        for old in errors()[:-ERRORS_KEPT]:
            old.with_suffix(saves.SUFFIX).unlink(missing_ok=True)
            old.unlink()

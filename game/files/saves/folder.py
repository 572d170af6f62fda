"""The player's battles: those that saved themselves, and those saved by name."""

import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from secrets import token_hex

import msgspec
from msgspec import Struct

from game.core.battle import Result
from game.core.errors import BadInput
from game.core.record import Record
from game.files.saves import lines
from game.files.saves.line_file import SUFFIX, contents
from game.files.saves.lines import Bookmark, Byline, Plain
from game.files.saves.writing import write
from game.files.text import DRAFT_SUFFIX, file_stem
from game.places import home

KEPT = 10  # autosaves of finished battles, and as many of unfinished ones
_ABANDONED = 3600  # seconds after which a draft's writer must have died


class Summary(Struct, frozen=True):
    """A saved battle at a glance."""

    path: Path
    when: float
    title: str
    name: str = ""
    rules: str = ""
    sides: tuple[str, str] = ("", "")
    picture: bytes = b""
    round: int = 0
    standing: tuple[int, int] = (0, 0)
    result: Result | None = None
    fault: str = ""


def named_folder() -> Path:
    return home() / "saves"


def auto_folder() -> Path:
    return home() / "autosaves"


def free_path(folder: Path, words: str, suffix: str) -> Path:
    """A path named after the words, at which there is nothing yet."""
    endings = (f"-{number}" if number > 1 else "" for number in count(1))
    paths = (folder / f"{file_stem(words)}{ending}{suffix}" for ending in endings)
    return next(path for path in paths if not _exists(path))


def _exists(path: Path) -> bool:
    with suppress(OSError):
        return path.exists()
    return False


def new_autosave() -> Path:
    return auto_folder() / f"{time.strftime('%Y%m%d-%H%M%S')}-{token_hex(4)}{SUFFIX}"


def save_as(
    name: str,
    record: Record,
    picture: bytes = b"",
    bookmarks: Iterable[Bookmark] = (),
    state: Plain | None = None,
    byline: Byline | None = None,
) -> Path:
    """Save under a name. It never takes the place of an earlier save."""
    path = free_path(named_folder(), name, SUFFIX)
    write(path, record, name=name, picture=picture, bookmarks=bookmarks, state=state, byline=byline)
    return path


def glance(path: Path) -> Summary:
    """Never raises: what is wrong with the file is in `fault`."""
    when = _changed(path)
    try:
        found = contents(path)
        head = lines.decode(found.texts[0]) if found.texts else None
        now = next((n for n in map(lines.decode, found.texts[:0:-1]) if type(n) is lines.Now), None)
    except (BadInput, msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        return Summary(path, when, path.stem, fault=str(error).removeprefix(f"{path}: "))
    if not isinstance(head, lines.Head):
        return Summary(path, when, path.stem, fault=found.fault or "it holds no battle")
    setup = head.setup
    sides = setup.sides[0].name, setup.sides[1].name
    label = setup.title, head.name, setup.rules, sides, head.picture
    if now is None:
        return Summary(path, when, *label, fault=found.fault)
    return Summary(path, now.when, *label, now.round, now.standing, now.result, found.fault)


def kept_battles() -> list[Summary]:
    """All the player's battles, the latest first."""
    paths = _newest_first(auto_folder()) + _newest_first(named_folder())
    return sorted(map(glance, paths), key=lambda summary: -summary.when)


def latest() -> Summary | None:
    """The unfinished battle that was played last, for Continue."""
    summaries = map(glance, _newest_first(auto_folder()))
    return next((s for s in summaries if s.rules and not s.result), None)


def prune() -> None:
    """Forget the oldest autosaves, and drafts left by a game that was killed."""
    drafts = _files(auto_folder(), DRAFT_SUFFIX)
    stale = [p for p in drafts if _changed(p) < time.time() - _ABANDONED]
    if len(paths := _newest_first(auto_folder())) > KEPT:
        summaries = [summary for summary in map(glance, paths) if summary.rules]
        stale += [s.path for s in summaries if s.result][KEPT:]
        stale += [s.path for s in summaries if not s.result][KEPT:]
    for path in stale:
        with suppress(OSError):
            path.unlink()


def _files(folder: Path, suffix: str) -> list[Path]:
    with suppress(OSError):
        return [path for path in folder.iterdir() if path.suffix == suffix]
    return []


def _newest_first(folder: Path) -> list[Path]:
    return sorted(_files(folder, SUFFIX), key=_changed, reverse=True)


def _changed(path: Path) -> float:
    with suppress(OSError):
        return path.stat().st_mtime
    return 0

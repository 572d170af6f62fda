"""Finding scenarios, maps and warbands: shipped, in the player's folder, or by path."""

import os
import re
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Literal

from game.core.english import capital
from game.core.errors import BadInput, unknown
from game.files.text import file_stem, read_text, size_of, write_bytes
from game.places import ASSETS, MAPS, home

Kind = Literal["scenario", "map", "warband"]
KINDS: tuple[Kind, ...] = ("scenario", "map", "warband")
DEFAULT_SCENARIO = "the-ford"
WARBAND_SUFFIXES = (".toml", ".csv", ".tsv", ".xlsx", ".xlsm", ".ods")
# These are rosters too when they are named outright. An .xls is told how to be saved.
ROSTER_SUFFIXES = (*WARBAND_SUFFIXES[1:], ".txt", ".xls")
_SUFFIXES: dict[Kind, tuple[str, ...]] = {
    "scenario": (".toml",),
    "map": (".tmx", ".tmj", ".json"),
    "warband": WARBAND_SUFFIXES,
}


def shipped_folder(kind: Kind) -> Path:
    return MAPS if kind == "map" else ASSETS / f"{kind}s"


def own_folder(kind: Kind) -> Path:
    """The player's folder for that kind of file. It may not exist yet."""
    return home() / f"{kind}s"


def is_file(path: Path) -> bool:
    """Unlike Path.is_file, this never raises, whatever was typed."""
    return os.path.isfile(path)  # noqa: PTH113


def available(kind: Kind) -> dict[str, Path]:
    """All the files of a kind, by name. None is opened, so a broken one hides no other."""
    found: dict[str, Path] = {}
    for folder in (shipped_folder(kind), own_folder(kind)):
        for path in sorted(folder.glob("[!.~]*")):
            if path.suffix.lower() in _SUFFIXES[kind] and is_file(path):
                found[path.name if path.stem in found else path.stem] = path
    return found


def find(kind: Kind, name: str, beside: Path | None = None) -> Path:
    """The file that a name or path means. A relative path starts from the folder `beside`."""
    spelt = name.replace("\\", "/") if beside else name
    path = (beside or Path()) / os.path.expanduser(spelt)  # noqa: PTH111
    neighbours = [Path(f"{path}{suffix}") for suffix in _SUFFIXES[kind]] if beside else []
    for candidate in (path, *neighbours):
        if is_file(candidate) and (candidate is path or _is_a(kind, candidate)):
            return candidate
    known = available(kind)
    if found := known.get(name):
        return found
    if path.suffix or len(Path(spelt).parts) > 1:
        cause = "it is not a file" if os.path.exists(path) else "there is no such file"  # noqa: PTH110
        raise BadInput(f"{name[:200]}: {cause}")
    for other, found in known.items():
        if file_stem(other) == file_stem(name):
            return found
    raise BadInput(unknown(kind, name[:60], known))


def _is_a(kind: Kind, path: Path) -> bool:
    try:
        return kind_of(path) == kind
    except BadInput:
        return True  # its reader will say what is wrong


def kind_of(path: Path) -> Kind | None:
    """What a file seems to be, by its name and a quick look inside. It may yet have faults."""
    suffix = path.suffix.lower()
    try:
        size_of(path)
        if suffix == ".toml":
            keys = r"^\s*(\[+\s*\"?sides?\b|(sides?|map|briefing)\s*=)"
            return "scenario" if re.search(keys, read_text(path)[0], re.I | re.M) else "warband"
    except BadInput as bad:
        raise bad.within(path) from None
    if suffix in ROSTER_SUFFIXES:
        return "warband"
    return "map" if suffix in (*_SUFFIXES["map"], ".xml", ".tsx", ".tsj", ".tx", ".tj") else None


def title_of(path: Path) -> str:
    """A title for a file that gives none.

    >>> title_of(Path("sea_wolves.csv"))
    'Sea wolves'
    """
    words = " ".join(re.split(r"[-_\s]+", path.stem.encode(errors="replace").decode())).strip()
    return capital(words)


def new_path(kind: Kind, title: str) -> Path:
    """A place in the player's folder for something new, which takes no other file's name."""
    stem, taken = file_stem(title), {name.casefold() for name in available(kind)}
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return own_folder(kind) / f"{next(n for n in names if n not in taken)}{_SUFFIXES[kind][0]}"


def read_back(path: Path, content: bytes, reader: Callable[[Path], object]) -> None:
    """Raise the faults that a TOML file would have, before it replaces the one at `path`."""
    trial = path.with_name(f".{path.stem}.trial.toml")
    write_bytes(trial, content)
    try:
        reader(trial)
    except BadInput as bad:
        place = rf"^{re.escape(str(trial))}: (line \d+: )?"
        raise BadInput(*(re.sub(place, "", fault) for fault in bad.faults)) from None
    finally:
        trial.unlink()

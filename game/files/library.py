"""Finding scenarios, maps and warbands: shipped, in the player's folder, or by path."""

from pathlib import Path
from typing import Literal

from game.core.errors import BadInput, unknown
from game.places import ASSETS, MAPS, home

Kind = Literal["scenario", "map", "warband"]
DEFAULT_SCENARIO = "the-ford"
_SUFFIXES: dict[Kind, tuple[str, ...]] = {
    "scenario": (".toml",),
    "map": (".tmx", ".tmj"),
    "warband": (".toml",),
}


def shelf(kind: Kind) -> dict[str, Path]:
    """All that are at hand, by name."""
    found: dict[str, Path] = {}
    for folder in (MAPS if kind == "map" else ASSETS / f"{kind}s", home() / f"{kind}s"):
        for path in sorted(folder.glob("*")):
            if path.suffix.lower() in _SUFFIXES[kind]:
                found.setdefault(path.stem, path)
    return found


def find(kind: Kind, name: str, beside: Path | None = None) -> Path:
    """The file that a name or path means. A relative path starts from the folder `beside`."""
    known = shelf(kind)
    path = (beside or Path()) / name
    if path.is_file():
        return path
    if name in known:
        return known[name]
    if path.suffix or len(Path(name).parts) > 1:
        raise BadInput(f"{name}: there is no such file")
    raise BadInput(unknown(kind, name, known))

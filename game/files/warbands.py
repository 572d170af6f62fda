"""Warband files."""

from pathlib import Path

from msgspec import Struct

from game.core.model import Paint
from game.core.setup import Recruit, Side
from game.files.documents import read_document

VERSION = 1


class _Figure(Struct, forbid_unknown_fields=True):
    name: str
    kit: str
    vikings: str = ""
    ice: str = ""
    beard: bool | None = None


class _Warband(Struct, forbid_unknown_fields=True):
    name: str
    figure: list[_Figure]


def read_warband(path: Path) -> Side:
    band = read_document(path, _Warband, VERSION)
    return Side(band.name, tuple(map(_recruit, band.figure)))


def _recruit(figure: _Figure) -> Recruit:
    kits = {mode: words for mode in ("vikings", "ice") if (words := getattr(figure, mode))}
    return Recruit(figure.name, figure.kit, kits, Paint(beard=figure.beard))

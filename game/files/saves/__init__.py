"""Saved battles. One file is both the save and the replay; docs/dev/formats.md lays it out."""

from game.files.saves.autosaver import Autosaver
from game.files.saves.folder import Summary, glance, kept_battles, latest, save_as
from game.files.saves.line_file import SUFFIX
from game.files.saves.lines import Bookmark, Byline
from game.files.saves.reading import Damaged, Saved, read
from game.files.saves.writing import annotate, write

__all__ = [
    "SUFFIX",
    "Autosaver",
    "Bookmark",
    "Byline",
    "Damaged",
    "Saved",
    "Summary",
    "annotate",
    "glance",
    "kept_battles",
    "latest",
    "read",
    "save_as",
    "write",
]

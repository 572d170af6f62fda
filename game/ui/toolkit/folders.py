"""Folders and typed paths, as each system's own file dialogs treat them."""

import ntpath
import os
import re
import stat
import sys
from pathlib import Path
from string import ascii_uppercase

from game.core.errors import BadInput

WINDOWS = sys.platform == "win32"
_NOT_IN_WINDOWS_NAMES = '<>:"|?*'
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)


def drives() -> list[Path]:
    """The roots of Windows' drives. Other systems have none."""
    if not WINDOWS:
        return []
    if list_drives := getattr(os, "listdrives", None):  # Python 3.12 and later
        return [Path(drive) for drive in list_drives()]
    return [Path(root) for letter in ascii_uppercase if ntpath.exists(root := f"{letter}:\\")]


def is_hidden(entry: os.DirEntry[str]) -> bool:
    """By its name or its attributes. Junctions such as "My Documents" are hidden by theirs."""
    if entry.name.startswith("."):
        return True
    try:
        facts = entry.stat(follow_symlinks=False)
    except OSError:
        return True
    on_windows = getattr(facts, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
    on_a_mac = getattr(facts, "st_flags", 0) & stat.UF_HIDDEN
    return bool(on_windows or on_a_mac)


def as_meant(typed: str) -> str:
    """A typed path without the quotes that "Copy as path" or a terminal puts round it."""
    name = typed.strip()
    if len(name) > 1 and name[0] == name[-1] and name[0] in "\"'":
        name = name[1:-1].strip()
    if WINDOWS:
        name = re.sub(r"%(\w+)%", lambda found: os.environ.get(found[1], found[0]), name)
        if re.fullmatch("[A-Za-z]:", name):
            name += "\\"  # alone, it would mean that drive's current folder
    return name


def check_new_name(name: str) -> None:
    """Windows would write "a:b" into a hidden part of the file "a", and "nul" nowhere."""
    if WINDOWS and set(name) & set(_NOT_IN_WINDOWS_NAMES):
        raise BadInput(f"{name}: a name cannot have any of {' '.join(_NOT_IN_WINDOWS_NAMES)}")
    if WINDOWS and _WINDOWS_DEVICES.fullmatch(name):
        raise BadInput(f"{name}: Windows keeps this name for a device")

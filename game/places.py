"""Where the game's own files and the player's files are."""

import os
from contextlib import suppress
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries assets/ and maps/ inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
MAPS = _ROOT / "maps"


def home() -> Path:
    """The player's folder for saves, settings and cached art. It may not exist yet."""
    if chosen := os.environ.get("ERIK_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    folder = user_data_path("erik", appauthor=False)
    # Python from the Microsoft Store keeps the folder elsewhere, and says where once it exists.
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        return folder.resolve()
    return folder

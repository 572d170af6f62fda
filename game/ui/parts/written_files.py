"""Showing the player what has been exported or printed."""

import webbrowser
from pathlib import Path

from game.ui.toolkit.app import App


def open_written(app: App, path: Path) -> None:
    """In the machine's own program for such a file or folder."""
    if not webbrowser.open(path.absolute().as_uri()):
        app.notify(f"Nothing here would open it. It is at {path}.")

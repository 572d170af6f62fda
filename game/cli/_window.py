"""Opening the window from the command line."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli import _streams
from game.core.errors import BadInput

if TYPE_CHECKING:
    from game.ui.toolkit.app import App


def open_app(
    size: tuple[int, int] | None = None, hidden: bool = False, monitor: int | None = None
) -> "App":
    """pygame is imported only here, so that the other commands start quickly."""
    _streams.window_wanted = not hidden
    from game.ui.toolkit.display import check_pygame

    check_pygame()
    from game.ui.navigation import new_app

    app = new_app(size, hidden, monitor=monitor)
    if _streams.unread():
        from game.cli import _no_console

        _no_console.log_warnings()
        app.last_folder = Path.home()  # a double click starts the game in its own folder
    return app


def open_title() -> None:
    app = open_app()
    app.go.title()
    app.run()


def open_files(paths: Sequence[Path]) -> None:
    """Open the game as if these files had been dropped on its title screen."""
    _streams.window_wanted = True
    for path in paths:
        _check_kind(path)
    app = open_app()
    import pygame

    app.last_folder = paths[0].absolute().parent
    app.go.title()
    for path in paths:
        pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(path.absolute())))
    app.run()


def _check_kind(path: Path) -> None:
    """What is wrong inside a file is told in the window, which can offer a part of it."""
    from game.files import feuds, library, saves

    if not library.is_file(path):
        cause = "that is a folder" if os.path.isdir(path) else "there is no such file"  # noqa: PTH112
        raise BadInput(f"{path}: {cause}")
    if path.suffix.lower() not in (saves.SUFFIX, feuds.SUFFIX) and not library.kind_of(path):
        raise BadInput(f"{path}: not a saved battle, feud, scenario, map, warband or roster")

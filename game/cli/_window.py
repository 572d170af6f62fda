"""Opening the window from the command line."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.ui.toolkit.app import App


def open_app(
    size: tuple[int, int] | None = None, hidden: bool = False, monitor: int | None = None
) -> "App":
    """pygame is imported only here, so that the other commands start quickly."""
    from game.ui.toolkit.display import check_pygame

    check_pygame()
    from game.ui.navigation import new_app

    return new_app(size, hidden, monitor=monitor)


def open_title() -> None:
    app = open_app()
    app.go.title()
    app.run()

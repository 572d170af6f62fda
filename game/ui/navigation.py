"""The only module that knows all the screens.

Each screen is imported when it is first opened, so that the game starts quickly.
"""

from game.art.studio import Studio
from game.ui.toolkit.app import App


def new_app(
    size: tuple[int, int] | None = None, hidden: bool = False, studio: Studio | None = None
) -> App:
    """A window with no screen open yet."""
    return App(Navigation, size, hidden, studio)


class Navigation:
    """Implements `Navigator`, which describes the methods."""

    def __init__(self, app: App) -> None:
        self.app = app

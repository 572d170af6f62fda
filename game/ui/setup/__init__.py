"""Setting up a battle."""

from game.ui.setup.screen import SetupScreen

__all__ = ["SetupScreen"]

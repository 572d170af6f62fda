"""What the window asks of each screen on its stack."""

from pathlib import Path
from typing import ClassVar

from pygame.event import Event

from game.ui.toolkit.controls import Controls


class Layer:
    """The half of `Screen` that needs no `App`, so that `App` can hold a stack of them."""

    dialog: ClassVar[bool] = False  # drawn over the screen below, which is dimmed
    animated: bool = False  # is showing action, and so wants every frame. Snow is not action.

    def __init__(self) -> None:
        self.controls = Controls(self.dialog)

    def render(self) -> None:
        """Draw on the window, and declare this frame's controls."""
        raise NotImplementedError

    def dropped(self, path: Path) -> None:
        """A file was dropped on the window."""
        raise NotImplementedError

    def back(self) -> None:
        """Esc was pressed, or Back."""
        raise NotImplementedError

    def intercepts(self, event: Event) -> bool:
        """Take an event before any control sees it, and say whether it was used."""
        return False

    def handle(self, event: Event) -> bool:
        """Take an event that no control wanted, and say whether it was used."""
        return False

    def update(self, dt: float) -> None:
        """Let `dt` seconds pass. Only the top screen's clock runs."""

    def uncovered(self) -> None:
        """The screen above has gone, and this one is on top again."""

    def closed(self) -> None:
        """The screen has left the stack: stop whatever it started."""

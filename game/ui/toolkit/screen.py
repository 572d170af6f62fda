"""What every screen is."""

from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from pygame.event import Event

from game.ui.toolkit.controls import Controls

if TYPE_CHECKING:
    from game.ui.toolkit.app import App
    from game.ui.toolkit.widgets import Ui


class Screen:
    """A drawing function that declares its controls, with a few optional hooks."""

    dialog: ClassVar[bool] = False  # drawn over the screen below, which is dimmed
    animated: bool = False  # wants every frame, even when nobody touches anything

    def __init__(self, app: "App") -> None:
        self.app = app
        self.controls = Controls(self.dialog)

    def draw(self, ui: "Ui") -> None:
        raise NotImplementedError

    def update(self, dt: float) -> None:
        """Let `dt` seconds pass. Only the top screen's clock runs."""

    def handle(self, event: Event) -> bool:
        """Take an event that no control wanted, and say whether it was used."""
        return False

    def dropped(self, path: Path) -> None:
        """A file was dropped on the window."""
        self.app.notify(f"Nothing here opens {path.name}. Drop it on the title screen.")

    def back(self) -> None:
        """Esc was pressed, or Back."""
        self.app.pop()

    def uncovered(self) -> None:
        """The screen above has gone, and this one is on top again."""

    def closed(self) -> None:
        """The screen has left the stack: stop whatever it started."""

"""What every screen is."""

from pathlib import Path

from game.ui.toolkit.app import App
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.widgets import Ui


class Screen(Layer):
    """A `draw` method that declares its controls. `Layer` lists the optional hooks."""

    def __init__(self, app: App) -> None:
        super().__init__()
        self.app = app

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def render(self) -> None:
        self.controls.begin(self.app.scale)
        self.draw(Ui(self.app, self))
        self.controls.end()

    def dropped(self, path: Path) -> None:
        self.app.notify(f"Nothing here opens {path.name}. Drop it on the title screen.")

    def back(self) -> None:
        self.app.pop()

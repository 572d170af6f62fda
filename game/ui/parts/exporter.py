"""Writing a file for the player in another process, and opening it for him afterwards."""

import webbrowser
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from game.places import home
from game.scene.drawing.boxes import Box
from game.ui.parts.record_job import RecordJob
from game.ui.toolkit.app import App
from game.ui.toolkit.file_picker import FolderPicker
from game.ui.toolkit.widgets import Ui


class Exporter:
    """One export at a time: where it goes, how far it has got, and what came of it."""

    def __init__(self, app: App) -> None:
        self.app, self.folder = app, home() / "exports"
        self.job: RecordJob | None = None
        self.written: Path | None = None
        self.news = ""

    def start(
        self,
        write: Callable[..., object],
        *args: object,
        done: Callable[[Any], object] | None = None,
    ) -> None:
        """`write` returns the path. If it returns more, `done` takes that and calls `finish`."""
        self.reset()
        self.job = RecordJob(
            self.app.jobs, write, *args, done=done or self.finish, failed=self._failed
        )

    def finish(self, path: Path) -> None:
        self.job, self.written, self.news = None, path, f"Written: {path.name}"

    def _failed(self, error: Exception) -> None:
        self.job, self.news = None, "Nothing was written."
        raise error

    def stop(self) -> None:
        if self.job:
            self.job.cancel()
            self.job, self.news = None, "Stopped."

    def reset(self) -> None:
        """Stop, and say no more of the last export."""
        self.stop()
        self.written, self.news = None, ""

    def draw_progress(self, ui: Ui, box: Box, doing: str) -> None:
        """A bar for the export that is under way, and a button to stop it."""
        assert self.job
        share = self.job.progress or 0
        ui.button(box.cut_right(150), "Stop", self.stop)
        ui.progress(box, share, f"{doing}: {share:.0%}")

    def choose_folder(self) -> None:
        chosen = partial(setattr, self, "folder")
        self.app.push(FolderPicker(self.app, "Where exports go", (), chosen, folder=self.folder))


def open_written(app: App, path: Path) -> None:
    """In the machine's own program for such a file or folder."""
    if not webbrowser.open(path.absolute().as_uri()):
        app.notify(f"Nothing here would open it. It is at {path}.")

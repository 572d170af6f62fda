"""Choosing a file to open, or a name to save under."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from game import places
from game.core.errors import BadInput
from game.scene.drawing.boxes import Box
from game.ui.toolkit import folders
from game.ui.toolkit.app import App
from game.ui.toolkit.dialogs import Confirm, Dialog, Menu
from game.ui.toolkit.widgets import Ui

_NAME = "File name"


class FilePicker(Dialog):
    """Shows folders, and files with the given suffixes. With `save_as` it asks for a name."""

    def __init__(
        self,
        app: App,
        title: str,
        suffixes: Iterable[str],
        on_pick: Callable[[Path], object],
        save_as: str = "",
        folder: Path | None = None,
    ) -> None:
        super().__init__(app, title)
        self.suffixes, self.on_pick = tuple(suffixes), on_pick
        self.saving, self.name = bool(save_as), save_as
        self.folder = Path.home()
        self.entries: list[tuple[bool, Path]] = []  # folders first
        start = folder or app.last_folder
        for candidate in (start, *start.parents):
            try:
                self.enter(candidate)
                break
            except BadInput:
                continue

    def enter(self, folder: Path) -> None:
        try:
            with os.scandir(folder) as found:
                shown = [it for it in found if not folders.is_hidden(it)]
            entries = [(not os.path.isdir(it), Path(it)) for it in shown]  # noqa: PTH112
        except OSError as error:
            raise BadInput(f"{folder}: {error.strerror}") from error
        self.folder = folder.absolute()
        self.entries = sorted(
            (
                (is_file, path)
                for is_file, path in entries
                if not is_file or path.suffix.lower() in self.suffixes
            ),
            key=lambda entry: (entry[0], entry[1].name.casefold()),
        )
        self.controls.scrollers.pop("files", None)

    def go_up(self) -> None:
        if self.folder.parent == self.folder and folders.WINDOWS:
            self.choose_drive()
        else:
            self.enter(self.folder.parent)

    def choose_drive(self) -> None:
        drives = [(str(drive), partial(self.enter, drive)) for drive in folders.drives()]
        self.app.push(Menu(self.app, "Drives", drives, self.folder.anchor))

    def typed_path(self) -> Path:
        try:
            return self.folder / Path(folders.as_meant(self.name)).expanduser()
        except RuntimeError as error:
            raise BadInput(f"{self.name}: not a usable name ({error})") from error

    def rename(self, name: str) -> None:
        self.name = name

    def pick(self, path: Path) -> None:
        self.app.last_folder = path.parent
        self.answer(partial(self.on_pick, path))

    def dropped(self, path: Path) -> None:
        self.rename(str(path))
        self.accept()

    def accept(self) -> None:
        """Act on the typed name, which may be a whole path."""
        path = self.typed_path()
        try:
            if path.is_dir():
                self.enter(path)
                self.name = ""
            elif self.saving:
                self._save_as(path)
            elif path.is_file():
                self.pick(path)
            else:
                raise BadInput(f"{path}: there is no such file")
        except OSError as error:
            raise BadInput(f"{self.name}: not a usable name ({error})") from error

    def _save_as(self, path: Path) -> None:
        folders.check_new_name(path.name)
        if path.suffix.lower() not in self.suffixes:
            path = path.with_name(path.name + self.suffixes[0])
        if not path.parent.is_dir():
            raise BadInput(f"{path.parent}: there is no such folder")
        if not path.exists():
            self.pick(path)
            return
        words = f"{path.name} is already there."
        self.app.push(Confirm(self.app, "Replace it?", words, "Replace", partial(self.pick, path)))

    def draw(self, ui: Ui) -> None:
        body, foot = ui.dialog(self.title, 940, 820)
        self._draw_places(ui, body.cut_top(44))
        parts = self.folder.parts
        shown = self.folder if len(parts) <= 4 else Path("…", *parts[-3:])
        ui.label(body.cut_top(28, 4), str(shown), 19, ui.ink(body, faint=True))
        ui.field(body.cut_bottom(48), _NAME, self.name, self.rename, 1000, "Type a name or a path")
        if not self.entries and self.suffixes:
            ui.label(body, f"No {' or '.join(self.suffixes)} files here.", align="centre")
        for (is_file, path), row in ui.rows(body, "files", self.entries, 44):
            if not is_file:
                ui.item(row, path.name, partial(self.enter, path), note="folder")
            elif self.saving:
                ui.item(row, path.name, partial(self.rename, path.name), path.name == self.name)
            else:
                ui.item(row, path.name, partial(self.pick, path))
        ui.button(foot.cut_left(200), "Cancel", self.back, key="Esc")
        self._draw_accept(ui, foot)

    def _draw_accept(self, ui: Ui, foot: Box) -> None:
        verb = "Save" if self.saving else "Open"
        nameless = "" if self.name.strip() else "Choose a file, or type its name."
        ui.button(foot.cut_right(240), verb, self.accept, "Enter", primary=True, disabled=nameless)

    def _draw_places(self, ui: Ui, row: Box) -> None:
        if folders.WINDOWS:
            ui.button(row.cut_right(120, 8), "Drives", self.choose_drive)
        up, home, own, here = row.columns(5, 4, 6, 6, gap=8)
        ui.button(up, "Up", self.go_up, key="Ctrl+Up")
        ui.button(home, "Home", lambda: self.enter(Path.home()))
        ui.button(own, "ERIK's folder", lambda: self.enter(places.home()))
        ui.button(here, "Starting folder", lambda: self.enter(Path()))


class FolderPicker(FilePicker):
    """Picks the folder on show, or the one whose name is typed, which need not exist yet."""

    def accept(self) -> None:
        path = self.typed_path()
        folders.check_new_name(path.name)
        self.answer(partial(self.on_pick, path))

    def _draw_accept(self, ui: Ui, foot: Box) -> None:
        ui.button(foot.cut_right(300), "This folder", self.accept, "Enter", primary=True)

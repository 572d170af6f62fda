"""Naming a save, and noting a moment."""

from collections.abc import Callable
from functools import partial
from io import BytesIO

import pygame

from game.files.saves import Autosaver
from game.scene.drawing import furniture
from game.ui.toolkit.app import App
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.widgets import Ui

_PICTURE = (640, 480)
_LONGEST_NOTE = 200


class SaveDialog(Dialog):
    """Save under a name, with a picture of the battle as it stands."""

    def __init__(self, app: App, autosaver: Autosaver, picture: pygame.Surface) -> None:
        super().__init__(app, "Save the battle")
        battle = autosaver.match.battle
        self.autosaver = autosaver
        self.name = f"{battle.setup.title[:28]}, round {battle.round}"
        size = picture.get_rect().fit((0, 0), _PICTURE).size
        self.picture = pygame.transform.smoothscale(picture, size)
        self.controls.focus = ("Name", 0)

    def rename(self, name: str) -> None:
        self.name = name

    def save(self) -> None:
        jpeg = BytesIO()
        pygame.image.save(self.picture, jpeg, "picture.jpg")
        path = self.autosaver.save_as(self.name.strip(), jpeg.getvalue())
        self.app.pop()
        self.app.notify(f"Saved as {path.name}. Find it under Battles.")

    def draw(self, ui: Ui) -> None:
        body, foot = ui.dialog(self.title, 720, 640)
        ui.field(body.cut_bottom(52, 18), "Name", self.name, self.rename, hint="Name")
        frame = self.picture.get_rect().fit(body.inset(6))
        ui.plate(frame.inflate(ui.px(12), ui.px(12)), furniture.FRAME)
        ui.surface.blit(pygame.transform.smoothscale(self.picture, frame.size), frame)
        cancel, save = foot.columns(1, 1)
        ui.button(cancel, "Cancel", self.back, key="Esc")
        empty = "" if self.name.strip() else "Give it a name first."
        ui.button(save, "Save", self.save, key="Enter", primary=True, disabled=empty)


class NoteDialog(Dialog):
    """A bookmark's note, which may be left empty. `keep` may return a warning."""

    def __init__(
        self,
        app: App,
        keep: Callable[[str], str | None],
        note: str = "",
        remove: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(app, "Bookmark this moment")
        self.keep, self.note, self.remove = keep, note, remove
        self.controls.focus = ("Note", 0)

    def change(self, note: str) -> None:
        self.note = note

    def done(self) -> None:
        self.app.pop()
        self.app.notify(self.keep(self.note) or "Bookmarked.")

    def draw(self, ui: Ui) -> None:
        body, foot = ui.dialog(self.title, 860, 280)
        hint = "A note, if you like"
        ui.field(body.cut_top(52), "Note", self.note, self.change, _LONGEST_NOTE, hint)
        ui.button(foot.cut_left(220), "Cancel", self.back, key="Esc")
        ui.button(foot.cut_right(300), "Keep", self.done, key="Enter", primary=True)
        if self.remove:
            ui.button(foot.centred(200, 99), "Remove", partial(self.answer, self.remove))

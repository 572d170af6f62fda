"""After a battle: saving those who lived as a warband."""

from functools import partial

from msgspec.structs import replace

from game.core.match import AnyMatch
from game.files import library
from game.files.documents import LONGEST_NAME
from game.files.warbands import survivors, write_warband
from game.scene.drawing import furniture
from game.ui.parts.kit_editor import band, showcase
from game.ui.parts.kit_editor.tiles import grid
from game.ui.toolkit.app import App
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.widgets import Ui

_VETERANS = " (veterans)"


class SurvivorsDialog(Dialog):
    def __init__(self, app: App, match: AnyMatch, side: int) -> None:
        super().__init__(app, "The survivors")
        self.rules, self.side = match.rules, side
        self.band = survivors(self.rules, match.record.start, match.battle, side)
        name = self.band.name.removesuffix(_VETERANS)
        self.rename(name[: LONGEST_NAME - len(_VETERANS)] + _VETERANS)

    def rename(self, name: str) -> None:
        self.band = replace(self.band, name=name)

    def save(self) -> None:
        path = library.new_path("warband", self.band.name)
        write_warband(self.band, path, self.rules.name)
        self.answer(partial(self.app.notify, f"Saved as {path}"))

    def draw(self, ui: Ui) -> None:
        recruits, name = self.band.recruits, self.band.name
        body, foot = ui.dialog(self.title, 960, 320 + 80 * max(1, -(-len(recruits) // 2)))
        ui.field(body.cut_bottom(48), "Save them as", name, self.rename, LONGEST_NAME)
        bench = ui.panel(body, furniture.OAK)
        if not recruits:
            ui.label(bench, "Nobody. The ravens send their thanks.", 24, align="centre")
        leader = band.leader_of(self.rules, self.band)
        with ui.scroll(bench, "survivors") as page:
            for index, row in grid(page, range(len(recruits)), 360, 74):
                player = showcase.shown_recruit(
                    self.rules, recruits[index], index == leader, self.side
                )
                showcase.draw_row(ui, row, self.rules, recruits[index], player)
        fault = "" if name.strip() else "The band needs a name."
        ui.button(foot.cut_left(200), "Back", self.back, "Esc")
        ui.button(
            foot.cut_right(380),
            "Save the warband",
            self.save,
            "Enter",
            primary=True,
            disabled=fault if recruits else "There is nobody left to save.",
        )

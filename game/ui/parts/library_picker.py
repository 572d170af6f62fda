"""Choosing a scenario, map or warband from those at hand, the broken ones included."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.core.board import Board, inches
from game.core.errors import BadInput
from game.files import library
from game.files.library import Kind
from game.files.scenarios import ScenarioFile, open_scenario, words_in
from game.files.tiled import MAP_SUFFIXES, MapFile, read_map
from game.files.warbands import WarbandFile, open_warband
from game.rules import rule_set
from game.scene.board import framed
from game.scene.drawing import fonts, furniture, palette
from game.scene.drawing.boxes import Box
from game.ui.parts.quick import progress
from game.ui.toolkit.app import App
from game.ui.toolkit.dialogs import Dialog, Message
from game.ui.toolkit.file_picker import FilePicker
from game.ui.toolkit.widgets import Ui

SUFFIXES: dict[Kind, tuple[str, ...]] = {
    "scenario": (".toml",),
    "map": tuple(MAP_SUFFIXES),
    "warband": library.WARBAND_SUFFIXES,
}
_POINTED = furniture.CHOSEN._replace(colour=(250, 232, 180), rim=palette.BLOOD, shadow=False)


class Sample(NamedTuple):
    """What a list shows of a file."""

    title: str
    note: str = ""
    about: str = ""
    board: Board | None = None
    warnings: tuple[str, ...] = ()
    sources: tuple[Path, ...] = ()
    broken: bool = False


def sample(kind: Kind, path: Path) -> Sample:
    """Read a file for a list. A broken one raises BadInput."""
    found: ScenarioFile | MapFile | WarbandFile
    if kind == "scenario":
        setup = (found := open_scenario(path)).setup
        numbers = " against ".join(str(len(side.recruits)) for side in setup.sides)
        note = f"{rule_set(setup.rules).title}, {numbers}"
        shown = Sample(setup.title, note, setup.briefing, setup.board)
        words = words_in(setup)
    elif kind == "map":
        board = (found := read_map(path)).board
        looks = dict.fromkeys([board.look, *(it.look for it in board.shapes if it.look != "none")])
        size = f"{inches(board.width)} by {inches(board.height)}"
        shown = Sample(board.name, size, ", ".join(looks).capitalize(), board)
        words = [board.name]
    else:
        band = (found := open_warband(path)).side
        names = ", ".join(it.name for it in band.recruits)
        shown = Sample(
            band.name, f"{rule_set(found.rules).title}, {len(band.recruits)} strong", names
        )
        words = [band.name, names]
    lacking = (f"{path}: {warning}" for warning in fonts.warnings_for(words))
    return shown._replace(warnings=(*found.warnings, *lacking), sources=found.sources)


def briefly(message: str, paths: Iterable[Path]) -> str:
    """A message that calls these files by their names, without their folders."""
    for path in paths:
        message = message.replace(f"{path}: ", f"{path.name}: ")
    return message


def vet(app: App, kind: Kind, path: Path) -> Sample | None:
    """Read a file that the player has picked, and show him whatever is wrong with it."""
    try:
        found = sample(kind, path)
    except BadInput as bad:
        app.push(Message(app, f"{path.name} is broken", briefly(str(bad), [path])))
        return None
    if found.warnings:
        app.notify(briefly("\n".join(found.warnings), found.sources))
    return found


class LibraryPicker(Dialog):
    """`on_pick` gets a path, or None for the scenario's own if `own` offers that."""

    def __init__(
        self, app: App, kind: Kind, on_pick: Callable[[str | None], object], own: bool = True
    ) -> None:
        super().__init__(app, f"Choose a {kind}")
        self.kind, self.on_pick, self.own = kind, on_pick, own and kind != "scenario"
        shipped = library.shipped_folder(kind)  # the player's own come first
        self.paths = sorted(
            library.available(kind).values(), key=lambda path: path.parent == shipped
        )
        self.samples: dict[Path, Sample] = {}
        self.beaten = progress.load(app).beaten if kind == "scenario" else {}

    def update(self, dt: float) -> None:
        """Read one more file, so that a long list never holds the window up."""
        path = next((path for path in self.paths if path not in self.samples), None)
        self.animated = path is not None
        if path:
            try:
                self.samples[path] = sample(self.kind, path)
            except BadInput as bad:
                self.samples[path] = Sample(path.name, "broken", str(bad), broken=True)

    def pick(self, path: Path) -> None:
        if vet(self.app, self.kind, path):
            self.answer(partial(self.on_pick, str(path)))

    def dropped(self, path: Path) -> None:
        self.pick(path)

    def browse(self) -> None:
        self.app.push(FilePicker(self.app, f"Open a {self.kind}", SUFFIXES[self.kind], self.pick))

    def draw(self, ui: Ui) -> None:
        body, foot = ui.dialog(self.title, 1060, max(480, 220 + 124 * len(self.paths)))
        for path, row in ui.rows(body, "shelf", self.paths, 120):
            self._draw_row(ui, row, path, self.samples.get(path, Sample(path.stem)))
        ui.button(foot.cut_left(190), "Back", self.back, key="Esc")
        ui.button(foot.cut_right(260), "From a file", self.browse, key="O")
        if self.own:
            own = partial(self.answer, partial(self.on_pick, None))
            ui.button(foot.cut_right(320), "The scenario's own", own, key="S")

    def _draw_row(self, ui: Ui, row: Box, path: Path, shown: Sample) -> None:
        if ui.area(row, shown.title, partial(self.pick, path)):
            ui.plate(row, _POINTED)
        row = row.inset(10, 6)
        if shown.board:
            framed.draw_board(ui, row.cut_left(row.units[1], 16), shown.board, border=4)
        head = row.cut_top(34, 0)
        colour = palette.BLOOD if shown.broken else palette.INK
        ui.label(head.cut_right(290), shown.note, 19, palette.FADED_INK, "bold", "right")
        if level := self.beaten.get(shown.title):
            ui.label(head.cut_right(170), f"Beaten: {level}", 19, palette.BLOOD, "bold", "right")
        ui.label(head, shown.title, 28, colour, "title")
        about = shown.about.replace(f"{path}: ", "").replace("\n", "; " if shown.broken else " ")
        ui.paragraph(row, about, 19, colour)

"""Choosing a scenario, map or warband from those at hand, the broken ones included."""

import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from game.core.board import Board, inches
from game.core.errors import BadInput
from game.files import library
from game.files.library import Kind
from game.files.scenarios import read_scenario
from game.files.tiled import MAP_SUFFIXES, read_map
from game.files.warbands import read_warband
from game.rules import rule_set
from game.scene import furniture, palette
from game.ui import tableau
from game.ui.dialogs import Dialog, Message
from game.ui.file_picker import FilePicker
from game.ui.layout import Box
from game.ui.widgets import Ui

if TYPE_CHECKING:
    from game.ui.app import App

SUFFIXES: dict[Kind, tuple[str, ...]] = {
    "scenario": (".toml",),
    "map": tuple(MAP_SUFFIXES),
    "warband": (".toml", ".csv"),
}
_GLANCE = 1 << 20  # bytes read to tell what a file is
_POINTED = furniture.CHOSEN._replace(colour=(250, 232, 180), rim=palette.BLOOD, shadow=False)


class Sample(NamedTuple):
    """What a list shows of a file."""

    title: str
    note: str = ""
    about: str = ""
    board: Board | None = None
    warnings: tuple[str, ...] = ()
    broken: bool = False


def sample(kind: Kind, path: Path) -> Sample:
    """Read a file for a list. A broken one raises BadInput."""
    if kind == "scenario":
        setup = read_scenario(path)
        numbers = " against ".join(str(len(side.recruits)) for side in setup.sides)
        return Sample(
            setup.title, f"{rule_set(setup.rules).title}, {numbers}", setup.briefing, setup.board
        )
    if kind == "map":
        read = read_map(path)
        board = read.board
        looks = dict.fromkeys([board.look, *(it.look for it in board.shapes if it.look != "none")])
        size = f"{inches(board.width)} by {inches(board.height)}"
        return Sample(board.name, size, ", ".join(looks).capitalize(), board, read.warnings)
    band = read_warband(path)
    return Sample(
        band.name, f"{len(band.recruits)} strong", ", ".join(it.name for it in band.recruits)
    )


def vet(app: "App", kind: Kind, path: Path) -> Sample | None:
    """Read a file that the player has picked, and show him whatever is wrong with it."""
    try:
        found = sample(kind, path)
    except BadInput as bad:
        app.push(Message(app, f"{path.name} is broken", str(bad)))
        return None
    if found.warnings:
        app.notify("\n".join(found.warnings))
    return found


def _glance(path: Path) -> dict[str, Any]:
    """A TOML file's contents, unchecked, or nothing. Its reader will say what is wrong."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            return {key.lower(): value for key, value in tomllib.loads(file.read(_GLANCE)).items()}
    except (OSError, ValueError, RecursionError):
        return {}


def kind_of(path: Path) -> Kind:
    suffix = path.suffix.lower()
    if suffix == ".toml":
        return "warband" if "figure" in _glance(path) else "scenario"
    for kind, suffixes in SUFFIXES.items():
        if suffix in suffixes:
            return kind
    known = ", ".join(dict.fromkeys(it for suffixes in SUFFIXES.values() for it in suffixes))
    raise BadInput(f"{path.name}: not a scenario, map or warband ({known})")


def sources(kind: Kind, path: Path) -> Iterator[Path]:
    """A file, and those that it is known to draw on."""
    yield path
    if kind == "map":
        with suppress(BadInput):
            yield from read_map(path).sources
    elif kind == "scenario":
        scenario = _glance(path)
        sides = scenario.get("side")
        named: list[tuple[Kind, object]] = [("map", scenario.get("map"))]
        if isinstance(sides, list):
            named += [("warband", side.get("warband")) for side in sides if isinstance(side, dict)]
        for part, name in named:
            if isinstance(name, str):
                with suppress(BadInput):
                    yield from sources(part, library.find(part, name, path.parent))


class Shelf(Dialog):
    """`on_pick` gets a path, or None for the scenario's own."""

    def __init__(self, app: "App", kind: Kind, on_pick: Callable[[str | None], object]) -> None:
        super().__init__(app, f"Choose a {kind}")
        self.kind, self.on_pick = kind, on_pick
        self.paths = list(library.shelf(kind).values())
        self.samples: dict[Path, Sample] = {}

    def update(self, dt: float) -> None:
        """Read one more file, so that a long shelf never holds the window up."""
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
        if self.kind != "scenario":
            own = partial(self.answer, partial(self.on_pick, None))
            ui.button(foot.cut_right(320), "The scenario's own", own, key="S")

    def _draw_row(self, ui: Ui, row: Box, path: Path, shown: Sample) -> None:
        if ui.area(row, shown.title, partial(self.pick, path)):
            ui.plate(row, _POINTED)
        row = row.inset(10, 6)
        if shown.board:
            tableau.draw_board(ui, row.cut_left(row.units[1], 16), shown.board, border=4)
        head = row.cut_top(34, 0)
        colour = palette.BLOOD if shown.broken else palette.INK
        ui.label(head.cut_right(250), shown.note, 19, palette.FADED_INK, "bold", "right")
        ui.label(head, shown.title, 28, colour, "title")
        ui.paragraph(row, shown.about.replace(f"{path}: ", "").replace("\n", " "), 19, colour)

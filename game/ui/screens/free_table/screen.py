"""The free table's screen."""

from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame.event import Event

from game.core.battle import NOBODY, AnyBattle
from game.core.errors import BadInput
from game.core.real_dice import RealDice
from game.core.setup import Setup
from game.files import library
from game.files.documents import LONGEST_NAME
from game.files.library import Kind
from game.files.portraits import is_picture
from game.files.positions import write_scenario
from game.files.scenarios import load_setup, on_board, read_scenario
from game.files.tiled import read_map
from game.files.warbands import read_warband
from game.scene.drawing import furniture
from game.scene.drawing.boxes import Box
from game.ui.parts import launch
from game.ui.parts.battle.board_view import ZOOM_STEP
from game.ui.parts.editor_dialogs import Unsaved, draw_undo, end_typing_on_enter
from game.ui.parts.library_picker import LibraryPicker, vet
from game.ui.parts.real_dice import RealDiceDialog
from game.ui.parts.undo_history import UnsavedWork
from game.ui.screens.free_table import edits
from game.ui.screens.free_table.board import EditableBoard
from game.ui.screens.free_table.pages import Pages
from game.ui.screens.free_table.position import Position
from game.ui.toolkit import keys
from game.ui.toolkit.app import App
from game.ui.toolkit.controls import Action
from game.ui.toolkit.dialogs import Ask, Menu
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui


class FreeTable(Screen):
    """Starts from a battle as it stands, or else from what was left on the table last time."""

    def __init__(self, app: App, battle: AnyBattle | None = None) -> None:
        super().__init__(app)
        # Two backups, so that a look at a battle never costs the table its own unsaved work.
        own, borrowed = UnsavedWork(app, "table", Setup), UnsavedWork(app, "position", Setup)
        self.backup = borrowed if battle or (borrowed.full and not own.full) else own
        self.from_battle = battle is not None
        left = None if battle else self._left_last_time()
        start = edits.from_battle(battle) if battle else None
        self.position = left or Position(start or self._last_filed() or load_setup())
        self._saved = None if left else self.position.setup  # as last opened or saved
        self._filed: tuple[str, Path] | None = None  # the title and file of the last save
        self.dice = RealDice()
        self.board = EditableBoard(app, self.position)
        self.pages = Pages(self.board, self.controls, self.browse)

    def _left_last_time(self) -> Position | None:
        if not (setup := self.backup.take()):
            return None
        try:
            left = Position(setup)
        except BadInput as bad:
            self.backup.reject(str(bad))
            return None
        self.app.notify("The table is as you left it, and not yet saved.")
        return left

    def _last_filed(self) -> Setup | None:
        """The scenario that was last saved or opened here."""
        if not (path := self.app.settings.last_table):
            return None
        try:
            return Position(read_scenario(Path(path))).setup
        except BadInput as bad:
            self.app.notify(f"What you left on the table will not open. {bad}")
            self.app.change(last_table="")
            return None

    def _remember(self, path: Path) -> None:
        if not self.from_battle:
            self.app.change(last_table=str(path.absolute()))

    @property
    def unsaved(self) -> bool:
        return self.position.setup != self._saved

    # Files, and playing on

    def browse(self, kind: Kind, side: int = 0) -> None:
        self.app.push(
            LibraryPicker(self.app, kind, lambda it: self.open(kind, Path(str(it)), side), False)
        )

    def open(self, kind: Kind, path: Path, side: int = 0) -> None:
        if kind == "map":
            self.pages.change_ground(on_board(self.position.setup, read_map(path).board))
        elif kind == "warband":
            self.position.replace_band(side, read_warband(path))
        else:
            self._unless_unsaved(partial(self._begin, read_scenario(path), path))

    def _begin(self, setup: Setup, path: Path) -> None:
        self.position.change(setup)
        self.position.select(NOBODY)
        self._saved, self._filed = self.position.setup, None
        self._remember(path)

    def _unless_unsaved(self, action: Action) -> None:
        if self.unsaved:
            title = self.position.setup.title
            self.app.push(Unsaved(self.app, title, partial(self.save, action), action))
        else:
            action()

    def dropped(self, path: Path) -> None:
        if is_picture(path):
            self.pages.photographer.open(path)
            return
        if not (kind := library.kind_of(path)):
            raise BadInput(f"{path.name}: not a scenario, a map, a warband or a photograph")
        if not vet(self.app, kind, path):
            return
        if kind != "warband":
            self.open(kind, path)
            return
        places = [
            (f"In place of {band.name}", partial(self.open, kind, path, side))
            for side, band in enumerate(self.position.setup.sides)
        ]
        self.app.push(Menu(self.app, read_warband(path).name, places))

    def save(self, then: Action | None = None) -> None:
        setup = self.position.finished()
        write = partial(self._write, then)
        self.app.push(Ask(self.app, "Save the scenario as", setup.title, write, LONGEST_NAME))

    def _write(self, then: Action | None, title: str) -> None:
        """Only a file that this table wrote under the same title is ever replaced."""
        self.position.change(replace(self.position.setup, title=title))
        again = self._filed and self._filed[0] == title
        path = self._filed[1] if self._filed and again else library.new_path("scenario", title)
        setup = self.position.finished()
        write_scenario(replace(setup, board=replace(setup.board, name=title)), path)
        self._saved, self._filed = self.position.setup, (title, path)
        self._remember(path)
        self.backup.keep(None)
        self.app.notify(f"Saved as {path}, with its map beside it.")
        if then:
            then()

    def play(self, from_memory: bool = False) -> None:
        setup = self.position.finished()
        self._keep()
        self.pages.photographer.cancel()
        first, second = self.pages.players
        self.app.go.battle(launch.begin(setup, (first, second), dice=self.dice, held=from_memory))

    def choose_dice(self) -> None:
        names = [side.name for side in self.position.setup.sides]
        self.app.push(RealDiceDialog(self.app, names, self.dice, partial(setattr, self, "dice")))

    def _keep(self) -> None:
        self.backup.keep(self.position.setup if self.unsaved else None)

    def update(self, dt: float) -> None:
        self.backup.keep_soon(self.position.setup if self.unsaved else None)

    def closed(self) -> None:
        self.pages.photographer.cancel()
        self._keep()

    def back(self) -> None:
        self._keep()
        if self.unsaved and (self.from_battle or self.backup.failing):
            self._unless_unsaved(self._abandon)
            return
        if self.unsaved:
            self.app.notify("The table will be as you left it.")
        self.app.pop()

    def _abandon(self) -> None:
        self._saved = self.position.setup
        self.app.pop()

    # Input and drawing

    def handle(self, event: Event) -> bool:
        key = keys.name_of(event) if event.type == pygame.KEYDOWN else ""
        if key and self.controls.focus:
            return False  # the keys are moving between controls
        if key == "Space":
            self.board.tap()
        used = key == "Space" or self.board.handle(event)
        if self.position.selected != NOBODY:
            self.pages.page = "Figures"
        return used

    def _escape(self) -> None:
        """Esc clears one thing at a time: the focus, the sketch, the figure, the table."""
        if self.controls.focus:
            self.controls.focus = None
        elif self.board.pencil.points:
            self.board.pencil.points.clear()
        elif self.position.selected != NOBODY:
            self.position.select(NOBODY)
        else:
            self.back()

    def draw(self, ui: Ui) -> None:
        body, foot = ui.page("Free table")
        ui.key("Esc", self._escape)
        ui.key("P", self.pages.photographer.browse)
        ui.key("V", self.pages.switch_view)
        ui.key("[", partial(self.pages.next_figure, -1))
        ui.key("]", partial(self.pages.next_figure, 1))
        page = body.cut_right(max(470, min(body.units[0] * 0.34, 620)), 16)
        tracing = self.board.sketching and self.position.setup.board.tile_art
        self.pages.roomy = body.units[0] > 1150 and not tracing
        if self.pages.roomy:
            self.pages.draw_rosters(ui, body.cut_left(340, 16))
        self._draw_prompt(ui, body.cut_bottom(46, 8))
        self.board.draw(ui, body)
        real = any(self.dice.sides)
        dice, memory = page.cut_bottom(46, 8).columns(1, 1.3, gap=6)
        ui.button(dice, "Real dice", self.choose_dice, "I", lit=real)
        ui.button(memory, "Enter from memory", partial(self.play, from_memory=True), "J")
        self.pages.draw(ui, page)
        ui.button(foot.cut_right(240, 8), "Play on", self.play, "Enter", primary=True)
        undo, redo, load, save = foot.cut_right(800).columns(1, 1, 1, 1, gap=6)
        draw_undo(ui, undo, redo, self.position.history)
        ui.button(load, "Open", partial(self.browse, "scenario"), "O")
        ui.button(save, "Save", self.save, "S")
        ui.key("Ctrl+S", self.save)
        end_typing_on_enter(ui)

    def _draw_prompt(self, ui: Ui, row: Box) -> None:
        for label, factor in (("+", ZOOM_STEP**2), ("−", ZOOM_STEP**-2)):
            ui.button(row.cut_right(46, 6), label, partial(self.board.view.zoom, factor))
        ui.plate(row, furniture.WELL)
        opening = self.pages.photographer.opening
        prompt = "Opening the photograph…" if opening else self.board.prompt
        ui.label(row.inset(8, 0), prompt, 20, align="centre")

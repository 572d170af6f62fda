"""Getting a photograph onto the free table. Until it is squared, the table is untouched."""

from functools import partial
from pathlib import Path
from typing import Protocol

from msgspec.structs import replace

from game.core.board import Board, Point
from game.core.setup import Setup
from game.files import photographs
from game.files.photographs import Photograph
from game.files.portraits import PHOTO_SUFFIXES
from game.files.scenarios import on_board
from game.ui.screens.free_table import edits
from game.ui.screens.free_table.board import EditableBoard
from game.ui.screens.free_table.squaring import INSET, Framing, Squaring
from game.ui.toolkit.dialogs import Message
from game.ui.toolkit.file_picker import FilePicker
from game.workers import Job

TITLE = "My table"


class Table(Protocol):
    """What this needs of the pages."""

    board: EditableBoard
    typed_title: str

    def turn_to(self, page: str) -> None: ...

    def change_ground(self, setup: Setup) -> None: ...


class Photographer:
    def __init__(self, pages: Table) -> None:
        self.pages, self.position, self.app = pages, pages.board.position, pages.board.app
        self._job: Job | None = None
        self._laid: tuple[bytes, Framing] | None = None  # the latest picture, and its source

    @property
    def opening(self) -> bool:
        return bool(self._job and self._job.running)

    @property
    def framing(self) -> Framing | None:
        """Of the picture on the table, if it was squared on this visit."""
        board = self.position.setup.board
        if not self._laid or self._laid[0] != board.tile_art:
            return None
        return self._laid[1]._replace(width=board.width, height=board.height)

    def browse(self) -> None:
        title = "A photograph of your table"
        self.app.push(FilePicker(self.app, title, (*PHOTO_SUFFIXES, ".heic"), self.open))

    def open(self, path: Path) -> None:
        self.cancel()
        self._job = self.app.jobs.start(
            photographs.read_photograph,
            path,
            done=self._square,
            failed=self._refuse,
            lane="photograph",
        )

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()

    def _refuse(self, fault: Exception) -> None:
        words = f"{fault}.\nThe table is as it was."
        self.app.push(Message(self.app, "That picture will not do", words))

    def _square(self, photograph: Photograph) -> None:
        board = self.position.setup.board
        framing = Framing(photograph, INSET, board.width, board.height)
        # Terrain that was traced, or drawn on this visit, is the player's own work.
        self._show(framing, board.shows != "both" or self.pages.board.has_sketched)

    def square_again(self) -> None:
        if framing := self.framing:
            self._show(framing, True)

    def _show(self, framing: Framing, keep: bool) -> None:
        keeps = keep if self.position.setup.board.shapes else None
        self.app.push(Squaring(self.app, framing, keeps, self._lay))

    def _lay(self, framing: Framing, picture: bytes, keeps_terrain: bool) -> None:
        setup, before = self.position.setup, self.framing
        size = framing.width, framing.height
        if before and before.photograph is framing.photograph:
            setup = edits.mapped(setup, *size, partial(_same_spot, before, framing))
        elif keeps_terrain:
            setup = edits.stretched(setup, *size)
        else:
            setup = on_board(setup, Board(*size, look=_ground_in(framing), name=TITLE))
            setup = replace(setup, title=self.pages.typed_title or TITLE)
        shapes = setup.board.shapes if keeps_terrain else ()
        board = replace(setup.board, shapes=shapes, tile_art=picture, shows="picture")
        change = self.position.change if keeps_terrain else self.pages.change_ground
        change(replace(setup, board=board))
        self._laid = picture, framing
        self.pages.turn_to("Terrain")


def _ground_in(framing: Framing) -> str:
    """The ground most like the table's, for when the game paints it."""
    red, green, blue = photographs.usual_colour(framing.photograph.shown, framing.corners)
    if min(red, green, blue) > 165 and blue > 0.88 * red:
        return "snow"
    return "sand" if red > 1.05 * green and red > 150 else "grass"


def _same_spot(before: Framing, after: Framing, at: Point) -> Point:
    """Where what was at a point of the old board lies on the new one."""
    seen = photographs.in_photograph(before.corners, (at[0] / before.width, at[1] / before.height))
    x, y = photographs.on_table(after.corners, seen)
    return round(x * after.width), round(y * after.height)

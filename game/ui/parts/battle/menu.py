"""A battle's menu: who plays each side, conceding, and whatever else the occasion offers."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from game.ai import PLAYERS
from game.core.match import HUMAN
from game.scene.drawing.boxes import Box
from game.ui.parts.battle.board_view import NAMES_KEY, WHOLE_BOARD_KEY, ZOOM_STEP, BoardView
from game.ui.parts.battle.play import Play
from game.ui.parts.launch import player_name
from game.ui.toolkit.controls import Action
from game.ui.toolkit.dialogs import Confirm, Dialog
from game.ui.toolkit.widgets import Ui

_ACROSS = 3


class Entry(NamedTuple):
    label: str
    key: str
    action: Action


def zoom_entries(view: BoardView) -> list[Entry]:
    whole = "The fighting" if view.kept_whole else "Whole board"
    return [
        Entry("Zoom in", "+", partial(view.zoom, ZOOM_STEP**2)),
        Entry("Zoom out", "-", partial(view.zoom, ZOOM_STEP**-2)),
        Entry(whole, WHOLE_BOARD_KEY, view.toggle_whole_board),
        Entry("Hide names" if view.names else "Names", NAMES_KEY, view.toggle_names),
    ]


class ShortMenu(Dialog):
    """The entries, and the way out of the battle."""

    def __init__(self, play: Play, entries: Sequence[Entry], leave: Action) -> None:
        super().__init__(play.app, play.match.battle.setup.title)
        self.play, self.entries, self.leave = play, entries, leave
        self.rows = ceil(len(entries) / _ACROSS)

    def draw(self, ui: Ui) -> None:
        self.draw_entries(ui, *ui.dialog(self.title, 900, 244 + 58 * self.rows))

    def draw_entries(self, ui: Ui, body: Box, foot: Box) -> None:
        boxes = [box for row in body.rows(*[1] * self.rows) for box in row.columns(*[1] * _ACROSS)]
        for entry, box in zip(self.entries, boxes, strict=False):
            ui.button(box, entry.label, partial(self.answer, entry.action), entry.key)
        leave, back = foot.columns(1, 1)
        ui.button(leave, "Leave the battle", partial(self.answer, self.leave), key="Q")
        ui.button(back, "Fight on", self.back, key="Esc", primary=True)


class FullMenu(ShortMenu):
    """Also gives the seed, and lets either side change its player or concede."""

    def concede(self, side: int) -> None:
        name = self.play.match.battle.setup.sides[side].name
        words = f"{name} give up the field, and the battle is over."
        self.app.push(
            Confirm(self.app, "Concede?", words, "Concede", partial(self.play.concede, side))
        )

    def draw(self, ui: Ui) -> None:
        match = self.play.match
        body, foot = ui.dialog(f"{self.title}, seed {match.seed}", 940, 350 + 58 * self.rows)
        over = "The battle is over." if match.battle.result else ""
        players = {player: player_name(player) for player in PLAYERS}
        for side, band in enumerate(match.battle.setup.sides):
            row = body.cut_top(48)
            closed = over or ("" if match.players[side] == HUMAN else "The computer fights on.")
            concede = partial(self.answer, partial(self.concede, side))
            ui.button(row.cut_right(170), "Concede", concede, disabled=closed)
            ui.chooser(row, band.name, match.players[side], players, partial(self.play.seat, side))
        body.cut_top(4)
        self.draw_entries(ui, body, foot)

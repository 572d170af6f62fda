"""The battle's menu: all that is not needed every turn."""

from functools import partial
from typing import TYPE_CHECKING

from game.ai import PLAYERS
from game.core.match import HUMAN
from game.ui.parts.battle.board_view import ZOOM_STEP
from game.ui.parts.launch import player_name
from game.ui.parts.save_dialogs import SaveDialog
from game.ui.screens.rules import RulesScreen
from game.ui.screens.settings import SettingsScreen
from game.ui.toolkit.dialogs import Confirm, Dialog

if TYPE_CHECKING:
    from game.ui.screens.battle.screen import BattleScreen
    from game.ui.toolkit.controls import Action
    from game.ui.toolkit.widgets import Ui


class BattleMenu(Dialog):
    def __init__(self, screen: "BattleScreen") -> None:
        match = screen.match
        super().__init__(screen.app, f"{match.battle.setup.title}, seed {match.seed}")
        self.battle = screen
        self.picture = screen.app.surface.subsurface(screen.view.camera.view).copy()

    def entries(self) -> list[tuple[str, str, "Action"]]:
        app, screen = self.app, self.battle
        return [
            ("Save as", "S", lambda: app.push(SaveDialog(app, screen.keeper, self.picture))),
            ("Bookmark", "K", screen.bookmark),
            ("Replay", "R", screen.replay),
            ("Free table", "F", screen.free_table),
            ("Real dice", "D", screen.pad.choose_dice),
            ("True size", "T", screen.true_size.choose),
            ("Rules", "F1", lambda: app.push(RulesScreen(app))),
            ("Settings", "G", lambda: app.push(SettingsScreen(app))),
            ("Zoom in", "+", partial(screen.view.zoom, ZOOM_STEP**2)),
            ("Zoom out", "-", partial(screen.view.zoom, ZOOM_STEP**-2)),
            ("Whole board", "0", screen.view.fit),
        ]

    def concede(self, side: int) -> None:
        name = self.battle.match.battle.setup.sides[side].name
        words = f"{name} give up the field, and the battle is over."
        self.app.push(
            Confirm(self.app, "Concede?", words, "Concede", partial(self.battle.concede, side))
        )

    def draw(self, ui: "Ui") -> None:
        match, entries = self.battle.match, self.entries()
        rows = -(-len(entries) // 3)
        body, foot = ui.dialog(self.title, 940, 350 + 58 * rows)
        over = "The battle is over." if match.battle.result else ""
        players = {player: player_name(player) for player in PLAYERS}
        for side, band in enumerate(match.battle.setup.sides):
            row = body.cut_top(48)
            closed = over or ("" if match.players[side] == HUMAN else "The computer fights on.")
            concede = partial(self.answer, partial(self.concede, side))
            ui.button(row.cut_right(170), "Concede", concede, disabled=closed)
            ui.chooser(
                row, band.name, match.players[side], players, partial(self.battle.seat, side)
            )
        body.cut_top(4)
        boxes = [box for row in body.rows(*[1] * rows) for box in row.columns(1, 1, 1)]
        for (label, key, action), box in zip(entries, boxes, strict=False):
            ui.button(box, label, partial(self.answer, action), key)
        leave, back = foot.columns(1, 1)
        ui.button(leave, "Leave the battle", partial(self.answer, self.app.pop), key="Q")
        ui.button(back, "Fight on", self.back, key="Esc", primary=True)

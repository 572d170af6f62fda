"""An ordinary battle: it is saved after every step, has the full menu, and ends in its result."""

from functools import partial

from game.core import ruling
from game.core.match import AnyMatch
from game.core.real_dice import STORED_AS
from game.files.saves import Autosaver
from game.ui.parts.battle.menu import Entry, FullMenu, zoom_entries
from game.ui.parts.battle.occasion import Occasion
from game.ui.parts.battle.play import Play
from game.ui.parts.quick import dealer, progress
from game.ui.parts.real_dice import choose_dice, dice_of
from game.ui.parts.save_dialogs import NoteDialog, SaveDialog
from game.ui.screens.battle import umpire
from game.ui.toolkit.app import App

_SETTLED = (
    3.0  # seconds into a quick battle at which the next is dealt, so that it opens undisturbed
)


class OrdinaryBattle(Occasion):
    """With a `autosaver` the battle is being resumed, so its past is not shown again."""

    def __init__(self, app: App, match: AnyMatch, autosaver: Autosaver | None = None) -> None:
        super().__init__(Play(app, match, told=len(match.events) if autosaver else 0))
        self.autosaver = autosaver or Autosaver(match)
        self.play.runner.orders.restore(self.autosaver.state.get("orders"))
        self.play.start()
        self._open_for = 0.0

    def update(self, dt: float) -> None:
        super().update(dt)
        before, self._open_for = self._open_for, self._open_for + dt
        if before < _SETTLED <= self._open_for and dealer.is_quick(self.app, self.play.match):
            dealer.deal_ahead(self.app)

    def save(self) -> None:
        self.autosaver.state["orders"] = self.play.runner.orders.stored()
        self.autosaver.state[STORED_AS] = dice_of(self.play.match).stored()
        self.autosaver.state[ruling.STORED_AS] = self.play.match.held
        if warning := self.autosaver.save():
            self.app.notify(warning)

    def bookmark(self) -> None:
        self.app.push(
            NoteDialog(self.app, partial(self.autosaver.bookmark, self.play.playback.told))
        )

    @property
    def has_umpire(self) -> bool:
        return not self.play.match.battle.setup.in_feud

    def open_menu(self) -> None:
        app, play = self.app, self.play
        # Taken now, before the menu covers the board.
        picture = app.surface.subsurface(play.view.camera.view).copy()
        entries = [
            Entry("Save as", "S", lambda: app.push(SaveDialog(app, self.autosaver, picture))),
            Entry("Bookmark", "K", self.bookmark),
            Entry("Replay", "R", self.replay),
            Entry("Free table", "F", lambda: app.go.free_table(play.match.battle)),
            Entry("Real dice", "D", partial(choose_dice, play)),
            Entry("True size", "T", play.true_size.choose),
            Entry("Rules", "F1", app.go.rules),
            Entry("Settings", "G", app.go.settings),
            *zoom_entries(play.view),
        ]
        if self.has_umpire:
            label = "Hand off" if play.match.held else "Umpire's hand"
            entries.insert(5, Entry(label, umpire.KEY, partial(play.hold, not play.match.held)))
        app.push(FullMenu(play, entries, leave=app.pop))

    def replay(self) -> None:
        self.app.go.viewer(self.play.match.record, self.autosaver.bookmarks, self.autosaver)

    def finish(self) -> None:
        progress.note_result(self.app, self.play.match)
        self.app.go.result(self.play.match, self.autosaver)

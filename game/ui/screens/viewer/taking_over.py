"""Playing on from a moment of a replay."""

from collections.abc import Iterable
from functools import partial

from game.analysis.chronicle import Chronicle
from game.core.match import HUMAN
from game.core.real_dice import RealDice
from game.files.saves import Bookmark
from game.ui.parts import launch
from game.ui.parts.opening_saves import fight_on
from game.ui.parts.playing_on import branch, players_for
from game.ui.parts.real_dice import RealDiceDialog
from game.ui.toolkit.app import App
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.widgets import Ui


class TakeOverDialog(Dialog):
    """The new battle has a file of its own, so the one being watched stays as it was fought."""

    def __init__(
        self, app: App, chronicle: Chronicle, moment: int, bookmarks: Iterable[Bookmark]
    ) -> None:
        super().__init__(app, "Play on from here")
        self.chronicle, self.moment, self.bookmarks = chronicle, moment, bookmarks
        self.rewinds = moment < chronicle.end or chronicle.last.result is not None
        self.dice = RealDice()
        self.players = players_for(chronicle.record)
        if HUMAN not in self.players:
            self.players[max(chronicle.battle_at(moment).turn, 0)] = HUMAN

    def begin(self) -> None:
        chronicle = self.chronicle
        steps = chronicle.steps_before(self.moment) if self.rewinds else None
        marks = [mark for mark in self.bookmarks if mark.moment <= self.moment]
        fight_on(self.app, branch(chronicle.record, steps, self.players, marks, self.dice))

    def choose_dice(self) -> None:
        names = [side.name for side in self.chronicle.setup.sides]
        self.app.push(RealDiceDialog(self.app, names, self.dice, partial(setattr, self, "dice")))

    def draw(self, ui: Ui) -> None:
        body, foot = ui.dialog(self.title, 820, 470)
        words = "The battle you are watching is kept."
        if self.rewinds:
            words = f"The dice will be new ones, and the record will show a rewind. {words}"
        ui.label(body.cut_top(32), self.chronicle.told_at(self.moment), face="bold", align="centre")
        ui.paragraph(body.cut_bottom(58), words, align="centre")
        names = launch.player_names()
        for side, band in enumerate(self.chronicle.setup.sides):
            seat = partial(self.players.__setitem__, side)
            ui.chooser(body.cut_top(50), band.name, self.players[side], names, seat)
        cancel, dice, begin = foot.columns(4, 5, 6)
        ui.button(dice, "Real dice", self.choose_dice, key="D", lit=any(self.dice.sides))
        ui.button(cancel, "Cancel", self.back, key="Esc")
        ui.button(begin, "To battle", partial(self.answer, self.begin), key="Enter", primary=True)

"""A battle of the feud, on the one battle screen."""

from dataclasses import replace
from functools import partial

from game import campaign
from game.campaign.questions import Fight
from game.core.battle import NOBODY
from game.core.match import HUMAN
from game.core.real_dice import STORED_AS
from game.scene.battle_scene import Panels
from game.scene.board.marks import Marks
from game.scene.shown_figure import known_as
from game.ui.parts.battle.menu import Entry, FullMenu, zoom_entries
from game.ui.parts.battle.occasion import Occasion
from game.ui.parts.battle.play import Play
from game.ui.parts.real_dice import choose_dice, dice_of
from game.ui.screens.feud.progress import Progress, stand_in


class FeudBattle(Occasion):
    def __init__(self, progress: Progress) -> None:
        assert isinstance(progress.waiting, Fight)
        match, state = progress.match()
        super().__init__(Play(progress.app, match, 0 if state is None else len(match.events)))
        self.progress, self.fight = progress, progress.waiting
        self.grudges = campaign.grudges(progress.feud, self.fight.card)
        first, second = self.fight.card.men
        men = enumerate(first + second)
        self.names = {
            figure: str(progress.feud.men[man].called) for figure, man in men if man != NOBODY
        }
        self.play.runner.orders.restore((state or {}).get("orders"))
        self.play.start()

    def save(self) -> None:
        match = self.play.match
        state = {"orders": self.play.runner.orders.stored(), STORED_AS: dice_of(match).stored()}
        self.progress.save_battle(match, state)

    def bookmark(self) -> None:
        self.app.notify("The saga of a feud finds its own best moments.")

    def amend(self, marks: Marks, panels: Panels) -> tuple[Marks, Panels]:
        figures = self.play.playback.frame.battle.figures
        avengers: dict[int, list[str]] = {}
        for avenger, foe in self.grudges:
            fighting = figures[avenger].fighting and figures[foe].fighting
            if fighting and figures[foe].side != panels.asking:
                avengers.setdefault(foe, []).append(known_as(figures[avenger].name))
        tags = {
            foe: f"{names[0]}'s grudge" if len(names) == 1 else f"{len(names)} grudges"
            for foe, names in avengers.items()
        }
        return replace(marks, ready={**tags, **marks.ready}), replace(panels, captions=self.names)

    def hand_over(self) -> None:
        for side, player in enumerate(self.play.match.players):
            if player == HUMAN:
                self.play.seat(side, stand_in(self.progress.feud))

    def take_back(self) -> None:
        for side, player in enumerate(self.fight.players):
            if player != self.play.match.players[side]:
                self.play.seat(side, player)

    def finish_at_once(self) -> None:
        self.save()
        self.app.pop()
        self.progress.fight_at_once(self.play.match)

    def open_menu(self) -> None:
        app, play = self.app, self.play
        if HUMAN in play.match.players:
            seats = Entry("Computer fights", "C", self.hand_over)
        else:
            seats = Entry("Take command", "C", self.take_back)
        entries = [
            seats,
            Entry("Finish at once", "A", self.finish_at_once),
            Entry("Replay", "R", lambda: app.go.viewer(play.match.record)),
            Entry("Real dice", "D", partial(choose_dice, play)),
            Entry("True size", "T", play.true_size.choose),
            Entry("Rules", "F1", app.go.rules),
            Entry("Settings", "G", app.go.settings),
            *zoom_entries(play.view),
        ]
        app.push(FullMenu(play, entries, leave=app.pop))

    def finish(self) -> None:
        self.app.pop()
        self.progress.finish(self.play.match)

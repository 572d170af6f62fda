"""The chance of winning in a battle on screen. It follows the picture, and not the rules."""

from game.analysis.chances import ShownChance
from game.scene.drawing.boxes import Box
from game.scene.drawing.memo import Memo
from game.scene.panels.chance_bar import draw_chance_bar
from game.ui.parts.battle.play import Play
from game.ui.toolkit.widgets import Ui

_PACE = 9.0  # a swing is all but done in a third of a second
_AT_REST = 0.002


class ChanceMeter:
    def __init__(self, play: Play) -> None:
        self._play, self._chance = play, ShownChance(play.match.record)
        self._followed = play.runner.changes
        self._target: Memo[float] = Memo()
        self.shown = self.target

    @property
    def target(self) -> float:
        play = self._play
        return self._target.get((play.playback.told, play.runner.changes), self._judge)

    def _judge(self) -> float:
        play = self._play
        if self._followed != play.runner.changes:
            self._followed = play.runner.changes
            self._chance.follow(play.match.record)
        return self._chance.at(play.playback.told)

    @property
    def moving(self) -> bool:
        return self.shown != self.target

    def update(self, dt: float) -> None:
        gap = self.target - self.shown
        if abs(gap) < _AT_REST or self._play.app.settings.reduced_motion:
            self.shown = self.target
        else:
            self.shown += gap * min(1, _PACE * dt)

    def draw(self, ui: Ui, box: Box) -> None:
        first, second = (side.name for side in self._play.match.battle.setup.sides)
        draw_chance_bar(ui, box, self.shown, (first, second))

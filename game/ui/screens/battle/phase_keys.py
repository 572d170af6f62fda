"""Ending a phase, so that a press meant for one phase never ends the next."""

from functools import partial

from game.ui.parts.battle.play import Play
from game.ui.parts.battle.runner import Phase
from game.ui.toolkit.dialogs import Confirm

_UNNOTICED = 2.0  # seconds for which a player may not know that his last order ended the phase
_REFLEX = 0.4  # seconds in which nobody can have read a new prompt
_MOVED_ON = "That phase had ended by itself. Press again if you mean this one."


class PhaseKeys:
    """What Space, E and their buttons do. A press too soon after a change of phase only warns."""

    def __init__(self, play: Play) -> None:
        self.app, self.play = play.app, play
        self._phase: Phase | None = None  # the last that was on show
        self._on_show = False
        self._pressed_at = -1.0
        self._wary_until = 0.0

    def watch(self, dt: float = 0) -> None:
        """Note any change of phase. It came at some time in the last `dt` seconds."""
        phase = self.play.runner.phase
        if phase and not (self._on_show and phase == self._phase) and not self.play.up_to_date:
            phase = None
        if self._pressed_at == self.app.time:  # he asked for the change
            self._wary_until = 0
        elif self._phase and phase != self._phase and (self._on_show or phase):
            pause = _UNNOTICED if self._on_show else _REFLEX
            self._wary_until = max(self._wary_until, self.app.time - dt + pause)
        elif phase and not self._on_show:  # back from a question within the same phase
            self._wary_until = 0
        self._phase, self._on_show = phase or self._phase, phase is not None

    def expect_change(self) -> None:
        """The player has asked to move on or back, so the next phase is no surprise."""
        self._pressed_at = self.app.time

    def skip(self) -> None:
        self.expect_change()
        self.play.skip()

    def do_the_obvious(self) -> None:
        if self._meant():
            self.expect_change()
            self.play.runner.finish(doing_the_obvious=True)

    def end(self) -> None:
        """End the phase, asking first if that would give up attacks."""
        runner = self.play.runner
        if not (self._meant() and (question := runner.asking)):
            return
        end = partial(self._end, runner.phase)
        battle = self.play.match.battle
        if not (attackers := runner.orders.attackers(battle, question)):
            end()
            return
        first, count = battle.figures[attackers[0]].name, len(attackers)
        who = f"{first} has" if count == 1 else f"{count} of your figures have"
        title = "Give up the attack?" if count == 1 else f"Give up {count} attacks?"
        self.app.push(Confirm(self.app, title, f"{who} yet to attack.", "Give up", end))

    def _end(self, phase: Phase | None) -> None:
        if phase == self.play.runner.phase:  # a clock may have moved on behind the question
            self.expect_change()
            self.play.runner.finish()

    def _meant(self) -> bool:
        wary, self._wary_until = self.app.time < self._wary_until, 0
        if wary:
            self.app.notify(_MOVED_ON)
        return not wary

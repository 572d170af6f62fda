"""The player's side of a battle: picking figures, giving orders, undo, hints and real dice."""

from dataclasses import replace
from functools import partial

from pygame.event import Event

from game.ai.hints import hint
from game.core import victory
from game.core.actions import Aim
from game.core.battle import NOBODY, AnyBattle
from game.core.match import HUMAN
from game.core.questions import Choice, Question
from game.rules import rule_set
from game.saga import prompt_of
from game.scene.battle_scene import Panels
from game.scene.board.marks import Marks
from game.ui.parts.battle.long_work import for_a_worker
from game.ui.parts.battle.panel_scroll import PanelScroll
from game.ui.parts.battle.play import Play
from game.ui.parts.battle.selection import Selection
from game.ui.screens.battle.actions import ActionLine, lines_of
from game.ui.screens.battle.dialogs import ActionsDialog, OrdersDialog
from game.ui.screens.battle.dice_pad import DicePad, request, target_of
from game.ui.screens.battle.leaving import leaving_lines
from game.ui.screens.battle.marks import BoardMarks
from game.ui.screens.battle.phase_keys import PhaseKeys
from game.ui.screens.battle.pointer import Pointer
from game.ui.toolkit.controls import Controls
from game.ui.toolkit.dialogs import Confirm
from game.workers import Job

_TAPE = "Drag the tape between any two points."
_TAPE_BY_KEYS = "Move with the arrows. Enter fixes each end of the tape."


def advise(battle: AnyBattle, question: Question) -> tuple[Choice, str]:
    return hint(rule_set(battle.setup.rules), battle, question)


class Player:
    """Whoever is at the screen. In a game for two it is each of them in turn."""

    def __init__(self, play: Play, controls: Controls, has_umpire: bool) -> None:
        self.app, self.play, self._has_umpire = play.app, play, has_umpire
        self.pointer = Pointer(play, controls)
        self.marks = BoardMarks(play, self.pointer, self._has_umpire)
        self.keys = PhaseKeys(play)
        self.pad = DicePad(play, self.undo)
        self.scroll = PanelScroll()
        self._hint: Job | None = None
        self._seen = -1
        self._lull_offered = -1

    def refresh(self, dt: float = 0) -> None:
        """If the match has moved on, drop whatever belonged to the old question."""
        self.keys.watch(dt)
        if self._seen == self.play.runner.changes:
            return
        self._seen = self.play.runner.changes
        if self.selection:  # he has answered, so he has finished reading the older lines
            self.scroll.to_newest()
        self.pad.faces.clear()
        self.pointer.start_afresh()
        self.marks = BoardMarks(self.play, self.pointer, self._has_umpire)

    def update(self) -> None:
        play = self.play
        play.view.follow(play.playback, self.selection.figure if self.selection else None)
        if play.runner.asking and not play.playback.busy:
            self._offer_to_end_a_lull()

    def _offer_to_end_a_lull(self) -> None:
        battle = self.play.match.battle
        if not victory.lull(battle) or self._lull_offered == battle.last_attack:
            return
        self._lull_offered = battle.last_attack
        words = "Three rounds have gone by with no attack. End it now, as at the round limit (T12)?"
        self.app.push(Confirm(self.app, "A lull", words, "End the battle", self.play.call_time))

    @property
    def selection(self) -> Selection | None:
        return self.pointer.selection

    def handle(self, event: Event) -> bool:
        return self.pointer.handle(event)

    def action_lines(self) -> list[ActionLine]:
        if not self.selection:
            return []
        return lines_of(self.selection, self.play.runner.answer, self.pointer.pick)

    def cancel(self) -> bool:
        """Put away the tape, or else the picked action. Returns whether there was either."""
        if self.play.view.measuring:
            self.play.view.toggle_tape()
            return True
        if self.selection and self.selection.verb:
            self.pointer.pick(self.selection.figure.id)
            return True
        return False

    def undo(self) -> None:
        waiting = self.selection.question.figures if self.selection else ()
        self.keys.expect_change()
        self.play.undo()
        self.refresh()
        if restored := [number for number in self.pointer.undecided if number not in waiting]:
            self.pointer.pick(restored[0])

    @property
    def awaiting_hint(self) -> bool:
        return self._hint is not None and self._hint.running

    def hint(self) -> None:
        play = self.play
        if (question := play.runner.asking) and not self.awaiting_hint:
            play.catch_up()
            show = partial(self._show_hint, play.runner.changes)
            self._hint = self.app.jobs.start(
                *for_a_worker(advise, play.match.battle, question), done=show
            )

    def _show_hint(self, changes: int, advice: tuple[Choice, str]) -> None:
        match, (choice, words) = self.play.match, advice
        if changes != self.play.runner.changes:
            return
        self.app.notify(words)
        if choice.figure != NOBODY:
            aimed = match.rules.actions[choice.verb].aim is not Aim.NOTHING
            self.pointer.pick(choice.figure, choice.verb if aimed else "")
            if choice.path:
                self.pointer.jump(choice.path[-1])
            elif aimed:
                self.pointer.jump(match.battle.figures[choice.target].at)

    def open_actions(self) -> None:
        self.play.catch_up()
        assert self.selection
        lines = self.action_lines() + leaving_lines(self.play, self.selection, self._pick_again)
        self.app.push(ActionsDialog(self.app, self.selection.figure.name, lines))

    def _pick_again(self, number: int, verb: str) -> None:
        """Pick a figure up in a phase that the player has gone back to."""
        self.keys.expect_change()
        self.refresh()
        self.pointer.pick(number, verb)

    def open_orders(self) -> None:
        """For the side that is asked, or else the first that a person plays."""
        question, players = self.play.runner.asking, self.play.match.players
        own = players.index(HUMAN) if HUMAN in players else 0
        self.app.push(OrdersDialog(self.play, question.side if question else own))

    def prompt(self) -> tuple[int, str]:
        """The side that must answer, and what it is asked."""
        play = self.play
        match, question, asking = play.match, play.runner.question, play.runner.asking
        asked = asking.side if asking else NOBODY
        if play.view.measuring:
            return asked, _TAPE_BY_KEYS if play.view.keyboard else _TAPE
        if (throw := play.throw) and not play.playback.busy:
            return throw.side, request(match, throw)
        if self.awaiting_hint:
            return asked, "Asking the ravens for a hint."
        if not question or not play.up_to_date:
            return NOBODY, ""
        name = match.battle.setup.sides[question.side].name
        if asking and (words := self.selection and self.selection.prompt):
            return question.side, words
        if asking:
            return question.side, f"{name}: {prompt_of(match.battle, question)}"
        if play.runner.player(question) == HUMAN:
            return NOBODY, f"{name}: carrying out your orders."
        return NOBODY, f"The computer is playing {name}."

    def picture(self) -> tuple[Marks, Panels]:
        """What is marked on the board, and said in the panels."""
        marks, sheet = self.marks.marks()
        if throw := self.play.throw:
            marks = replace(marks, selected=throw.figure, target=target_of(self.play.match, throw))
        side, prompt = self.prompt()
        return marks, Panels(
            prompt=prompt,
            asking=side,
            players=self.play.player_names,
            sheet=sheet,
            roster_scroll=self.scroll.rosters,
            saga_scroll=self.scroll.saga,
            saga_unfolded=self.scroll.unfolded,
        )

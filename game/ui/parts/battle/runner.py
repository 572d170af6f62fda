"""Who answers each question: a standing order, the computer, or the person at the screen."""

from collections.abc import Callable
from math import inf
from time import perf_counter

from msgspec.structs import replace

from game.ai import computer
from game.ai.thrall import obvious
from game.core.battle import AnyBattle
from game.core.match import HUMAN, AnyMatch
from game.core.orders import Orders
from game.core.questions import DONE, Choice, Question
from game.rules import rule_set
from game.scene.drawing.memo import Memo
from game.ui.parts.battle.long_work import for_a_worker, is_large
from game.workers import Job, Jobs

_THINK_AT_ONCE = ("random", "thrall")  # these answer within a frame, unless the battle is large
_SLICE = 0.01  # seconds of a frame for standing orders

Phase = tuple[int, int, int, str]


def think(battle: AnyBattle, question: Question, player: str, seed: int) -> Choice:
    opponent = computer(player, seed, question.side)
    return opponent.choose(rule_set(battle.setup.rules), battle, question)


def _next_obvious(battle: AnyBattle, question: Question) -> Choice:
    return obvious(rule_set(battle.setup.rules), battle, question) or Choice(DONE)


class MatchRunner:
    """Moves a match on as far as it can go without the player."""

    def __init__(self, match: AnyMatch, jobs: Jobs) -> None:
        self.match = match
        self.orders = Orders(match.rules)
        self.changes = 0  # goes up whenever the match does anything
        self._jobs = jobs
        self._undoable: Memo[bool] = Memo()
        self._job: Job | None = None
        self._thought: Choice | None = None
        self._finishing: tuple[Phase, bool] | None = None  # and whether to do the obvious first
        self._large = is_large(match.battle)
        self._settling = False  # a person's orders may have more answers to give
        self._just_told = False  # the next of them counts as his own, so that undo stops there
        self._hurrying: tuple[int, int] | None = None

    @property
    def question(self) -> Question | None:
        """Nobody is asked anything while the umpire's hand is on."""
        question = None if self.match.with_umpire else self.match.question
        return question if isinstance(question, Question) else None

    @property
    def asking(self) -> Question | None:
        """The question that a person must answer now."""
        question = None if self._settling else self.question
        return question if question and self.player(question) == HUMAN else None

    @property
    def phase(self) -> Phase | None:
        """The phase that a person is playing now."""
        question = self.asking
        return self._phase(question) if question and question.phase else None

    @property
    def thinking(self) -> bool:
        return self._job is not None and self._job.running

    def player(self, question: Question) -> str:
        return self.match.players[question.side]

    def answer(self, choice: Choice) -> None:
        self._give(choice)
        self.changed()

    def _give(self, choice: Choice) -> None:
        self.match.answer(choice)

    def finish(self, doing_the_obvious: bool = False) -> None:
        """End the phase, after any obvious moves or attacks and whatever the orders call for."""
        if (question := self.asking) and question.phase:
            self._finishing = self._phase(question), doing_the_obvious
            self._just_told = True
            self.changed()

    def hurry(self) -> None:
        """Let the computer play the rest of this turn without waiting to be watched."""
        self._hurrying = self.match.battle.round, self.match.battle.turn

    @property
    def hurrying(self) -> bool:
        return self._hurrying == (self.match.battle.round, self.match.battle.turn)

    @property
    def can_undo(self) -> bool:
        # Asked in every frame, and the answer may take a search of the whole record.
        key = self.changes, len(self.match.events), self.match.question
        return self._undoable.get(key, lambda: self.match.can_undo or self.match.can_retract)

    def undo(self) -> None:
        """Take back a choice, or else a real roll."""
        if self.match.can_retract:
            self.match.retract()
        else:
            self.match.undo()
        self._finishing, self._just_told = None, False
        self.changed(settle=False)

    def hold(self, held: bool) -> None:
        """Put the umpire's hand on, or take it off."""
        self.match.hold(held)
        self._finishing, self._just_told, self._hurrying = None, False, None
        self.changed()

    def go_back(self, steps: int) -> None:
        """Return to the question after that many steps, and hold it open."""
        self.match.rewind(steps)
        self._finishing, self._just_told = None, False
        self.changed(settle=False)

    def changed(self, settle: bool = True) -> None:
        """Call after anything is done to the match or the orders."""
        self.stop()
        self.changes += 1
        self._settling = settle
        self._settle()

    def stop(self) -> None:
        """Drop what the computer was thinking about."""
        if self._job:
            self._job.cancel()
        self._job = self._thought = None

    def update(self, watched: bool) -> None:
        """Give the computer its go. It thinks ahead, but acts only once all is `watched`."""
        if self._settling and not self.thinking:
            self._settle()
        while (question := self.question) and self.player(question) != HUMAN:
            if self._thought is None and not self.thinking:
                self._think(question)
            if self._thought is None or not (watched or self.hurrying):
                return
            told = len(self.match.events)
            self.answer(replace(self._thought, automatic=True))
            watched = watched and len(self.match.events) == told

    def _think(self, question: Question) -> None:
        player = self.player(question)
        at_once = player in _THINK_AT_ONCE and not self._large
        self._work_out(at_once, think, question, player, self.match.seed)

    def _work_out(self, at_once: bool, function: Callable[..., Choice], *args: object) -> None:
        """Have `function(battle, *args)` become the next thought, now or in a later frame."""
        if at_once:
            self._thought = function(self.match.battle, *args)
        else:
            work = for_a_worker(function, self.match.battle, *args)
            self._job = self._jobs.start(*work, done=self._take_thought)

    def _take_thought(self, choice: Choice) -> None:
        self._thought = choice

    def _phase(self, question: Question) -> Phase:
        return self.match.battle.round, self.match.battle.turn, question.side, question.topic

    def _settle(self) -> None:
        """Give a person's routine answers. In a large battle, only as many as fit in a frame."""
        until = perf_counter() + _SLICE if self._large else inf
        while self._settling and perf_counter() < until:
            question = self.question
            choice = (
                self._routine(question) if question and self.player(question) == HUMAN else None
            )
            if self.thinking:
                return
            if choice:
                self._give(replace(choice, automatic=not self._just_told))
            self._settling, self._just_told = choice is not None, False
            self.changes += 1

    def _routine(self, question: Question) -> Choice | None:
        battle = self.match.battle
        if question.phase and self._finishing:
            phase, doing_the_obvious = self._finishing
            if phase == self._phase(question):
                if doing_the_obvious and self._thought is None:
                    allowed = self.orders.for_the_obvious(battle, question)
                    self._work_out(not self._large, _next_obvious, allowed)
                choice, self._thought = self._thought, None
                if self.thinking or (choice and choice.verb != DONE):
                    return choice
                choice = self.orders.finish(battle, question)
                if choice and choice.figure < 0:
                    self._finishing = None
                return choice
            self._finishing = None
        return self.orders.answer(battle, question)

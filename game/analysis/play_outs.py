"""Playing on from a choice, to see what it was worth."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from game.ai.judge import Judge
from game.ai.thrall import Thrall
from game.core.battle import AnyBattle
from game.core.dice import Generator, Roll
from game.core.live_table import LiveTable, Waiting
from game.core.questions import DONE, Choice, Question, Throw
from game.core.ruleset import AnyRules


class Fork(Struct, frozen=True):
    """What one man did, and what he might have done. None is to do nothing in that phase."""

    step: int  # how many entries of the record's line came before it
    battle: AnyBattle  # before that step
    question: Question
    figure: int
    made: Choice | None
    other: Choice | None
    later: tuple[Choice, ...] = ()  # the moves that his friends went on to make in the phase
    ended_phase: bool = False


class PlayOut:
    """One way of a fork. The phase is finished as it was, and `thrall` plays both sides after it.

    Each man has dice of his own for each purpose and round. So two play-outs with one seed differ
    by what the choice changed, and not because the same dice fell to other men.
    """

    def __init__(self, rules: AnyRules, fork: Fork, choice: Choice | None, seed: str) -> None:
        self._rules, self._fork, self._seed = rules, fork, seed
        self._first, self._stands_by = choice, choice is None
        self._later = [move for move in fork.later if choice or move.figure != fork.figure]
        self._battle, self._thrall = fork.battle, Thrall()
        self._thrown: Counter[str] = Counter()
        self._in_phase, self._answered, self._short = True, False, True

    def short(self, judge: Judge) -> float:
        """The side's chance when its turn has come again, after the enemy's reply."""
        while self._battle.result is None:
            live = LiveTable(self._rules, self._battle, [], self)
            try:
                live.play()
            except Waiting:
                break
            self._battle = live.battle
        return judge.chance(self._battle, self._fork.question.side)

    def long(self, judge: Judge) -> float:
        """The result: 1 for a win, and a half for a draw."""
        self._short = False
        return self.short(judge)

    def dice(self, throw: Throw) -> Roll:
        key = f"{self._battle.round} {self._battle.turn} {throw.side} {throw.figure} {throw.why}"
        self._thrown[key] += 1
        faces = Generator(f"{self._seed} {key} {self._thrown[key]}").throw(throw.count, throw.sides)
        return Roll(throw.sides, faces, throw.why, throw.side, throw.figure)

    def choice(self, battle: AnyBattle, question: Question) -> Choice | None:
        fork = self._fork
        if self._first:
            choice, self._first = self._first, None
            return choice
        if question.phase:
            self._in_phase &= same_phase(battle, question, fork.battle, fork.question)
            if self._in_phase:
                return self._rest_of_phase(battle, question)
            if question.side != fork.question.side:
                self._answered |= battle.turn == question.side
            elif self._short and self._answered and battle.round > fork.battle.round:
                return None
        return self._thrall.choose(self._rules, battle, question)

    def _rest_of_phase(self, battle: AnyBattle, question: Question) -> Choice:
        """Moves are made again. Attacks are not, since each was chosen knowing the last's dice."""
        rules, fork = self._rules, self._fork
        while self._later:
            move = self._later.pop(0)
            if not rules.refusal(battle, question, move):
                return move
            if move.figure in question.figures:  # the other choice is in his way
                instead = self._thrall.choose(
                    rules, battle, replace(question, figures=(move.figure,))
                )
                if instead.verb != DONE:
                    return instead
        # One whose choice was only a preparation, such as changing weapons, may still act.
        others_done = fork.ended_phase or question.topic == "move"
        figures = tuple(
            number
            for number in question.figures
            if (not self._stands_by if number == fork.figure else not others_done)
        )
        if not figures:
            return Choice(DONE)
        return self._thrall.choose(rules, battle, replace(question, figures=figures))


def same_phase(battle: AnyBattle, question: Question, other: AnyBattle, asked: Question) -> bool:
    when = (battle.round, battle.turn) == (other.round, other.turn)
    return when and (question.side, question.topic) == (asked.side, asked.topic)


def gains(rules: AnyRules, judge: Judge, fork: Fork, seeds: list[str]) -> list[float]:
    """What the other choice gains, in a pair of short play-outs for each seed."""
    return [
        PlayOut(rules, fork, fork.other, seed).short(judge)
        - PlayOut(rules, fork, fork.made, seed).short(judge)
        for seed in seeds
    ]

"""Trying a plan out, through the real rules and with dice of the computer's own."""

from game.ai import house_thoughtful, karl
from game.ai.planning import knowledge_of
from game.ai.thrall import Thrall
from game.core.battle import AnyBattle
from game.core.dice import Generator, Roll
from game.core.live_table import LiveTable, Waiting
from game.core.questions import DONE, Choice, Question, Throw
from game.core.ruleset import AnyRules

_VICTORY = 1.5  # in usual men's worth, on top of the blows that won it


class Playout:
    """Plays a side's moves, its attacks and the enemy's reply, and stops at its next move.

    Each attack is scored by its odds and not by its dice, so that a few tries say a good deal.
    """

    def __init__(self, rules: AnyRules, side: int, moves: list[Choice], seed: str) -> None:
        self._rules, self._side, self._moves = rules, side, list(moves)
        self._knowledge, self._dice = knowledge_of(rules), Generator(seed)
        self._round = 0
        self._gain = 0.0

    def play(self, battle: AnyBattle, unit: float) -> float:
        """What the side gains. `unit` is the worth of a usual man."""
        self._round = battle.round
        while battle.result is None and battle.round <= self._round + 1:
            live = LiveTable(self._rules, battle, [], self)
            try:
                live.play()
            except Waiting:
                break
            battle = live.battle
        if battle.result and battle.result.winner is not None:
            return self._gain + _VICTORY * unit * (1 if battle.result.winner == self._side else -1)
        return self._gain

    def dice(self, throw: Throw) -> Roll:
        faces = self._dice.throw(throw.count, throw.sides)
        return Roll(throw.sides, faces, throw.why, throw.side, throw.figure)

    def choice(self, battle: AnyBattle, question: Question) -> Choice | None:
        rules, ours = self._rules, question.side == self._side
        question = house_thoughtful.without_house_rules(question)
        if question.topic == "move":
            if not ours:
                return Thrall().choose(rules, battle, question)
            if battle.round > self._round:
                return None
            while self._moves:
                if not rules.refusal(battle, question, move := self._moves.pop(0)):
                    return move
            return Choice(DONE)
        choice = karl.fight(rules, battle, question)
        action = rules.actions.get(choice.verb)
        if action and action.attack and question.phase:  # a free hack is in its blow's odds
            knowledge = self._knowledge
            harm, risk = knowledge.guess(action, battle, choice) or knowledge.trade(
                action, battle, choice
            )
            self._gain += (harm - risk) * (1 if ours else -1)
        return choice

"""Choosing a blow, a shot or a parry, by the exact odds."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from game.ai.knowledge import Knowledge
from game.ai.objectives import key_foes
from game.ai.outlook import KEY_FOE, closing_table, effective_gap, how_soon
from game.core.actions import Aim
from game.core.battle import AnyBattle, AnyFigure
from game.core.board import INCH
from game.core.contact import foes_touching, gap
from game.core.questions import Choice, Question
from game.core.ruleset import AnyRules
from game.rules import LAUNCHERS
from game.rules.erik.spectacles import STUNNED

CAUTION = 0.5  # what a blow turned aside is worth, beside one struck
CLOSE = 0.02  # options this near the best are worth working out in full
_BLOWS_TO_COME = 2
_IN_REACH = 6 * INCH
_SWITCHING = ("change", "draw")


class Option(NamedTuple):
    value: float
    choice: Choice


class ActionRater:
    """Weighs what the figures of a question could do without moving."""

    def __init__(
        self, rules: AnyRules, knowledge: Knowledge[Any], battle: AnyBattle, question: Question
    ) -> None:
        self.rules, self.knowledge, self.battle, self.question = rules, knowledge, battle, question
        self._key_foes = key_foes(battle, 0) | key_foes(battle, 1)

    def best(self, man: AnyFigure) -> Option | None:
        """The best that he can do, if it is better than nothing."""
        options = sorted(self.options(man), key=lambda option: -option.value)
        if not options:
            return None
        close = [o for o in options if o.value > options[0].value - CLOSE]
        if len(close) > 1:
            options = [Option(self.value(man, choice, exact=True), choice) for _, choice in close]
        best = max(options, key=lambda option: option.value)
        return best if best.value > 0 else None

    def options(self, man: AnyFigure) -> Iterator[Option]:
        for verb in self.question.verbs:
            action = self.rules.actions[verb]
            if action.aim is Aim.ROUTE or action.refusal(self.battle, man):
                continue
            for choice in action.choices(self.battle, man, self.question.target):
                if action.could_hit(self.battle, choice):
                    yield Option(self.value(man, choice), choice)

    def value(self, man: AnyFigure, choice: Choice, exact: bool = False) -> float:
        knowledge, action = self.knowledge, self.rules.actions[choice.verb]
        if choice.verb == knowledge.guard_verb:
            return 1e-6 + self._harm_spared(man, knowledge.stance(man.profile, guarded=True))
        if choice.verb == "reload":
            return knowledge.worth(man.profile)
        if choice.verb in _SWITCHING:
            return self._value_of_changing(man, choice)
        if not (action.attack or action.aim is Aim.FRIEND):
            return 0.0
        target = self.battle.figures[choice.target]
        guess = None if exact else knowledge.guess(action, self.battle, choice)
        harm, risk = guess or knowledge.trade(action, self.battle, choice)
        if target.side == man.side:
            return -harm
        value = harm * self._weight(target) - risk * self._weight(man)
        if (after := knowledge.after(man.profile, choice)) != man.profile:
            value += self._harm_spared(man, after)
        return value

    def _weight(self, figure: AnyFigure) -> float:
        if figure.fate == "fleeing":
            return 0.02
        return KEY_FOE if figure.id in self._key_foes else 1.0

    def _value_of_changing(self, man: AnyFigure, choice: Choice) -> float:
        """An archer with nobody near takes up his bow again, and others their best weapon."""
        if choice.verb != "change":
            return 0.0
        knowledge, armed = self.knowledge, man.profile.holding(choice.item)
        if choice.item in LAUNCHERS:
            near = any(gap(man, foe) < INCH for foe in self.battle.fighters(1 - man.side))
            idle = man.profile.weapon not in LAUNCHERS and not near and not armed.arm_wound
            return 0.05 * knowledge.worth(armed) if idle else 0.0
        gains = [
            knowledge.blow(armed, foe.profile) - knowledge.blow(man.profile, foe.profile)
            for foe in foes_touching(self.battle, man)
        ]
        return max(gains, default=0.0) * _BLOWS_TO_COME

    def _harm_spared(self, man: AnyFigure, standing: object) -> float:
        """The harm that he is spared before his next turn, by standing like that."""
        battle, knowledge = self.battle, self.knowledge
        spared = 0.0
        for foe in battle.fighters(1 - man.side):
            if gap(man, foe) > _IN_REACH or STUNNED in foe.marks:
                continue
            if touching := foes_touching(battle, foe):
                touches_him = any(friend.id == man.id for friend in touching)
                share = 1 / len(touching) if touches_him else 0.0
            else:
                table = closing_table(self.rules.threat(battle, foe))
                share = 0.5 * how_soon(table, effective_gap(battle, man, foe)) ** 2
            if share:
                attacker = knowledge.stance(foe.profile, guarded=False)
                before, after = (
                    knowledge.blow(attacker, man.profile),
                    knowledge.blow(attacker, standing),
                )
                spared += share * (max(0.0, before) - max(0.0, after))
        return CAUTION * spared * self._weight(man)

    def in_order(self) -> list[AnyFigure]:
        """Those with one enemy strike first, so that those with a choice see what came of it."""
        men = [self.battle.figures[number] for number in self.question.figures]
        return sorted(men, key=lambda man: len(foes_touching(self.battle, man)) or 1.5)

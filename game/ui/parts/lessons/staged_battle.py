"""Playing a staging through the real rules, once, before any of it is shown."""

from bisect import insort
from collections import deque
from dataclasses import dataclass, replace

from game.core.battle import NOBODY, AnyBattle
from game.core.dice import Faces
from game.core.errors import BadInput
from game.core.events import Event
from game.core.match import Match
from game.core.questions import DONE, Choice, Question, Throw
from game.core.routes import Router
from game.rules import rule_set
from game.saga import line_of
from game.saga.sentences import read_sentence
from game.ui.parts.lessons.stagings import Staging, spot

_LONGEST = 4  # rounds
_AFTERMATH = ("turn", "round", "end")  # cues of events that only lead on to the next thing


@dataclass(frozen=True)
class Step:
    """Where a lesson waits: with a sentence, a choice for the learner, or one that is refused."""

    moment: int
    words: str
    battle: AnyBattle | None = None
    question: Question | None = None
    choice: Choice | None = None
    refused: bool = False


class StagedBattle:
    """The events from `first` on are shown. The last of the `steps` is the end."""

    def __init__(self, staging: Staging) -> None:
        self.staging, self.rules = staging, rule_set(staging.rules)
        self.match = Match.begin(self.rules, staging.setup(), 0, by_hand=lambda throw: True)
        self._script = deque(staging.play)
        self.start = self.match.record.start
        self.steps: list[Step] = []
        self.first, self._begun = 0, False
        while self._script or (staging.shows and self.shown is None):
            self._go_on()
        self.steps = [replace(step, moment=max(step.moment, self.first)) for step in self.steps]
        if not self.steps or self.steps[-1].moment < self._now():
            self.steps.append(Step(self._now(), ""))
        self._pause_on_the_rule()

    def _pause_on_the_rule(self) -> None:
        """Wait at the dice that it is about, before later ones take their place."""
        if not self.staging.say:
            return
        for kind in self.staging.pauses or filter(None, [self.staging.shows]):
            if (number := self._first_of(kind)) is None:
                raise BadInput(f"the staging never comes to {kind!r}")
            if all(step.moment != number + 1 for step in self.steps):
                insort(self.steps, Step(number + 1, self.staging.say), key=lambda it: it.moment)

    @property
    def events(self) -> list[Event]:
        return self.match.events

    @property
    def shown(self) -> int | None:
        """The number of the event that it is all about."""
        return self._first_of(self.staging.shows)

    def _first_of(self, kind: str) -> int | None:
        later = range(self.first, len(self.events))
        return next((n for n in later if self.events[n].kind == kind), None)

    def _now(self) -> int:
        moment, least = len(self.events), self.first if self.shown is None else self.shown + 1
        while moment > least and line_of(self.events[moment - 1]).cue in _AFTERMATH:
            moment -= 1
        return moment

    def _take(self) -> None:
        if not self._begun:
            self.first, self._begun = len(self.events), True
        self._script.popleft()

    def _go_on(self) -> None:
        line, _, sentence = (self._script[0] if self._script else "").partition("> ")
        words, question = line.split(), self.match.question
        if sentence and not words:
            self._script.popleft()
            self.steps.append(Step(self._now(), sentence))
        elif question is None or self.match.battle.round > _LONGEST:
            raise BadInput(f"the staging never comes to {line or self.staging.shows!r}")
        elif words[:1] == ["umpire"] and self.match.battle.round:
            self._take()
            self.match.rule(read_sentence(self.rules, self.match.battle, " ".join(words[1:])))
        elif isinstance(question, Question):
            self._choose(question, words, sentence)
        elif words[:1] == [question.why]:
            self._take()
            self.match.throw(tuple(map(int, words[1:])), "staged")
        else:
            self.match.throw(_uneventful(question), "staged")

    def _choose(self, question: Question, words: list[str], sentence: str) -> None:
        match = self.match
        manner = words.pop(0) if words[:1] in (["!"], ["?"]) else ""
        numbers = {figure.name: figure.id for figure in match.battle.figures}
        if not (words and numbers.get(words[0]) in question.figures and words[1] in question.verbs):
            last = Choice(question.verbs[-1], question.figures[0], question.target)
            match.answer(Choice(DONE) if question.phase else last)
            return
        self._take()
        choice = self._choice(question, numbers, *words)
        if manner == "?":
            sentence = self.rules.refusal(match.battle, question, choice)
            if not sentence:
                raise BadInput(f"the rules allow {' '.join(words)!r}")
        if manner:
            moment = len(self.events)
            self.steps.append(Step(moment, sentence, match.battle, question, choice, manner == "?"))
        if manner != "?":
            match.answer(choice)

    def _choice(
        self, question: Question, numbers: dict[str, int], name: str, verb: str, *rest: str
    ) -> Choice:
        battle, action = self.match.battle, self.rules.actions[verb]
        figure = battle.figures[numbers[name]]
        if not rest:
            unaimed = Choice(verb, figure.id, question.target)
            return next(action.choices(battle, figure, question.target), unaimed)
        if "," in rest[0]:
            return Choice(verb, figure.id, question.target, path=tuple(map(spot, rest)))
        if (other := numbers.get(rest[0], NOBODY)) == NOBODY:
            return Choice(verb, figure.id, question.target, item=rest[0])
        if verb != "move":
            return Choice(verb, figure.id, other)
        router = Router(battle, figure, action.allowance(battle, figure))
        if not (way := router.to_enemy(battle.figures[other])):
            raise BadInput(f"{name} cannot reach {rest[0]}")
        return Choice(verb, figure.id, question.target, path=way.path)


def _uneventful(throw: Throw) -> Faces:
    """Dice that a staging need not give: red goes first, and nobody is surprised or moves."""
    if throw.why in ("start", "initiative", "who-moves"):
        return (6,) if throw.side == 0 else (1,)
    if throw.why in ("surprise", "move"):
        return (6,) * throw.count
    raise BadInput(f"the staging gives no {throw.count}d{throw.sides} for {throw.why!r}")

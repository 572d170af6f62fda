"""The live table, on which one step of a battle is played."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, Protocol

from msgspec.structs import replace

from game.core.battle import NOBODY, AnyBattle, Battle, Figure, P, Step
from game.core.board import Path
from game.core.dice import Faces, Roll
from game.core.errors import ErikError, IllegalChoice
from game.core.events import UMPIRE, UMPIRES_RULE, Event
from game.core.questions import Answer, Choice, Question, Throw
from game.core.table import ACTOR, TARGET, Args, Fact, T, Table

if TYPE_CHECKING:
    from game.core.ruleset import RuleSet


class Source(Protocol):
    """Where new answers come from. None means that the step must wait."""

    def dice(self, throw: Throw) -> Roll | None: ...

    def choice(self, battle: AnyBattle, question: Question) -> Choice | None: ...


class NoSource:
    """For playing a step from recorded answers alone."""

    def dice(self, throw: Throw) -> None:
        return None

    def choice(self, battle: AnyBattle, question: Question) -> None:
        return None


class Waiting(Exception):
    """The step has no answer yet. It will be run again from its start when one comes."""

    def __init__(self, question: Question | Throw) -> None:
        self.question = question


class RecordMismatch(ErikError):
    """Recorded answers do not fit the questions that the rules now ask."""


class LiveTable(Generic[P]):
    """Plays the first step of a battle's agenda: from the given answers first, then the source."""

    def __init__(
        self, rules: "RuleSet[P]", battle: Battle[P], answers: list[Answer], source: Source
    ) -> None:
        self.rules = rules
        self.battle = battle
        self.answers = answers
        self.events: list[Event] = []
        self._source = source
        self._agenda = battle.agenda
        self._unread = answers[::-1]  # the next is last
        self._untold: tuple[Roll, ...] = ()
        self._cast = (NOBODY, NOBODY)
        self._side = NOBODY
        self._umpired = False

    def play(self) -> None:
        step = self.battle.agenda[0]
        self.battle = replace(self.battle, agenda=self.battle.agenda[1:])
        self.rules.steps[step.name](self, *step.args)
        if self._unread:
            raise RecordMismatch(f"the rules ask less in the step {step.name!r} than was answered")

    # For steps, which see the whole battle.

    def hand_to_umpire(self) -> None:
        """Whatever is told from now on is marked as his (T13)."""
        self._umpired = True

    def cast(self, actor: int, target: int = NOBODY) -> None:
        """Name the figures that ACTOR and TARGET stand for."""
        self._cast = (actor, target)

    def cast_side(self, side: int) -> None:
        """Let ACTOR stand for a whole side, or for neither."""
        self._cast = (NOBODY, NOBODY)
        self._side = side

    @property
    def actor(self) -> Figure[P]:
        return self.battle.figures[self._cast[ACTOR]]

    @property
    def target(self) -> Figure[P]:
        return self.battle.figures[self._cast[TARGET]]

    def put(self, figure: Figure[P]) -> None:
        self.battle = self.battle.with_figure(figure)

    def update(self, **fields: Any) -> None:
        self.battle = replace(self.battle, **fields)

    def push(self, *steps: Step) -> None:
        """Put steps at the front of the agenda, in the order given."""
        self.battle = replace(self.battle, agenda=steps + self.battle.agenda)

    def ask(self, question: Question) -> Choice:
        # A player sees the battle as a waiting match shows it, with this step still to play.
        shown = replace(self.battle, agenda=self._agenda)
        recorded = self._unread.pop() if self._unread else None
        choice = recorded or self._source.choice(shown, question)
        if choice is None:
            raise Waiting(question)
        if not isinstance(choice, Choice):
            raise RecordMismatch(f"dice were recorded where {question.rule} asks for a choice")
        if refusal := self.rules.refusal(self.battle, question, choice):
            raise IllegalChoice(refusal)
        if not recorded:
            self.answers.append(choice)
        return choice

    def perform(self, choice: Choice) -> None:
        action = self.rules.actions[choice.verb]
        if action.attack and self.battle.last_attack != self.battle.round:
            self.update(last_attack=self.battle.round)
        self.cast(choice.figure, choice.target)
        action.perform(self, choice)

    def carry(self, path: Path, kind: str, rule: str, /, **facts: Fact) -> None:
        """Move the actor along a path that has been checked, and tell of it."""
        figure = self.actor
        self.put(replace(figure, at=path[-1], move=0))
        self.tell(kind, rule, ACTOR, **facts)
        self.events[-1] = replace(self.events[-1], path=(figure.at, *path))

    # The table protocol, for rules that see only profiles.

    def roll(self, count: int, sides: int, rule: str, why: str, by: int = ACTOR) -> Faces:
        throw = Throw(self._side_of(by), self._cast[by], count, sides, rule, why)
        recorded = self._unread.pop() if self._unread else None
        roll = recorded or self._source.dice(throw)
        if roll is None:
            raise Waiting(throw)
        if not isinstance(roll, Roll) or roll.sides != sides or len(roll.faces) != count:
            raise RecordMismatch(f"{rule} asks for {count}d{sides}, which is not what was recorded")
        if not recorded:
            self.answers.append(roll)
        self._untold += (roll,)
        return roll.faces

    def choose(self, topic: str, rule: str, verbs: tuple[str, ...], by: int = ACTOR) -> str:
        who, other = self._cast[by], self._cast[1 - by]
        return self.ask(Question(self._side_of(by), topic, rule, (who,), verbs, target=other)).verb

    def change(self, who: int, profile: T, cause: str = "") -> T:
        figure = replace(self.battle.figures[self._cast[who]], profile=profile)
        if cause:
            culprit = self._cast[ACTOR] if who == TARGET else NOBODY
            figure = replace(figure, hurt_by=culprit, hurt_how=cause)
        self.put(figure)
        return profile

    def tell(self, kind: str, rule: str, by: int = ACTOR, /, **facts: Fact) -> None:
        actor, target, side = self._cast[by], self._cast[1 - by], self._side_of(by)
        rolls, self._untold = self._untold, ()
        if self._umpired:
            facts[UMPIRE], rule = 1, rule if rolls else UMPIRES_RULE
        self.events.append(Event(kind, rule, side, actor, target, rolls, facts, self.battle))

    def call(self, rule: Callable[[Table, *Args], T], *args: *Args) -> T:
        return rule(self, *args)

    def turned(self, rule: Callable[[Table, *Args], T], *args: *Args) -> T:
        cast = self._cast
        self._cast = (cast[TARGET], cast[ACTOR])
        result = rule(self, *args)
        self._cast = cast
        return result

    def on_board(self, rule: "Callable[[LiveTable[Any]], bool | None]") -> bool:
        cast = self._cast
        result = rule(self)
        self._cast = cast
        return bool(result)

    def _side_of(self, part: int) -> int:
        figure = self._cast[part]
        return self._side if figure == NOBODY else self.battle.figures[figure].side

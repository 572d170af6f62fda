"""A battle being played: its rules, its dice and its record."""

from collections.abc import Callable
from typing import Any, Generic, Protocol

from msgspec.structs import replace

from game.core import umpire, victory
from game.core.battle import NOBODY, AnyBattle, Battle, P, Result
from game.core.deployment import muster
from game.core.dice import Faces, Generator, Roll, Thrower
from game.core.errors import BadInput, IllegalChoice
from game.core.events import Event
from game.core.live_table import LiveTable, NoSource, RecordMismatch, Waiting
from game.core.questions import Answer, Choice, Question, Throw
from game.core.record import Edit, Entry, Played, Record, Revise, Rewind, Seat
from game.core.ruleset import AnyRules, RuleSet
from game.core.ruling import ALLOWED, ATTACKS, Ruling
from game.core.setup import Setup
from game.core.verifying import check_agenda

HUMAN = "human"


class Player(Protocol):
    """Anything that answers questions. It is given the battle, which does not hold the dice."""

    def choose(self, rules: AnyRules, battle: AnyBattle, question: Question) -> Choice: ...


class _Source:
    def __init__(self, rules: AnyRules, generator: Generator) -> None:
        self.rules = rules
        self.generator = generator
        self.by_hand: Callable[[Throw], bool] | None = None
        self.players: tuple[Player | None, Player | None] = (None, None)
        self.withheld = False

    def dice(self, throw: Throw) -> Roll | None:
        waits = self.withheld or (self.by_hand and self.by_hand(throw))
        return None if waits else self.roll(throw)

    def roll(self, throw: Throw) -> Roll:
        faces = self.generator.throw(throw.count, throw.sides)
        return Roll(throw.sides, faces, throw.why, throw.side, throw.figure)

    def choice(self, battle: AnyBattle, question: Question) -> Choice | None:
        player = self.players[question.side]
        return player.choose(self.rules, battle, question) if player else None


class Match(Generic[P]):
    """Plays on from a record until somebody has to answer.

    `question` is what it waits for, `battle` how things stand, and `events` all that has happened.
    `by_hand` picks the dice that the players throw themselves. While it is `held` by the umpire's
    hand, no die is thrown but for an attack that he allows.
    """

    def __init__(
        self,
        rules: RuleSet[P],
        record: Record,
        by_hand: Callable[[Throw], bool] | None = None,
        held: bool = False,
    ) -> None:
        self.held = held
        self.rules = rules
        self.seed = record.seed
        self.players = record.seats()
        self.question: Question | Throw | None = None
        self.events: list[Event] = []
        self._opening = replace(record, entries=(), pending=())
        self._entries: list[Entry] = list(record.entries)
        self._source = _Source(rules, Generator(record.seed, record.thrown()))
        self._source.by_hand = by_hand
        self._pending: list[Answer] = list(record.pending)
        latest = record.latest()
        check_agenda(rules, latest)
        revised = record.revised() != rules.revision and not latest.result
        if self._pending and (revised or not _fit(rules, latest, record.pending)):
            # A corrected rule may ask other questions, so go on from the last finished step.
            self._entries.append(Rewind(len(record.line()), record.pending))
            self._pending = []
        if revised:
            self._entries.append(Revise(rules.revision))
        self._restart()

    @classmethod
    def begin(
        cls,
        rules: RuleSet[P],
        setup: Setup,
        seed: int,
        players: tuple[str, str] = (HUMAN, HUMAN),
        by_hand: Callable[[Throw], bool] | None = None,
        held: bool = False,
    ) -> "Match[P]":
        start = muster(rules, setup, seed)
        return cls(rules, Record(rules.revision, seed, players, start), by_hand, held)

    @property
    def by_hand(self) -> Callable[[Throw], bool] | None:
        return self._source.by_hand

    @property
    def record(self) -> Record:
        return replace(self._opening, entries=tuple(self._entries), pending=tuple(self._pending))

    def answer(self, choice: Choice) -> None:
        """Answer the question. An illegal choice changes nothing, and says why."""
        if not isinstance(self.question, Question):
            raise IllegalChoice("No choice is being asked for.")
        if refusal := self.rules.refusal(self.battle, self.question, choice):
            raise IllegalChoice(refusal)
        self._pending.append(choice)
        self._run()

    def throw(self, faces: Faces | None = None, thrower: Thrower = "real") -> None:
        """Give the dice that were asked for, or with none have them rolled."""
        throw = self.question
        if not isinstance(throw, Throw):
            raise IllegalChoice("No dice are being asked for.")
        if faces is None:
            roll = self._source.roll(throw)
        elif len(faces) != throw.count:
            raise BadInput(f"{throw.rule} asks for {throw.count} dice, not {len(faces)}")
        elif lacking := [face for face in faces if not 1 <= face <= throw.sides]:
            raise BadInput(f"a d{throw.sides} has no {lacking[0]}")
        else:
            roll = Roll(throw.sides, tuple(faces), throw.why, throw.side, throw.figure, thrower)
        self._pending.append(roll)
        self._run()

    def throw_by_hand(self, which: Callable[[Throw], bool] | None) -> None:
        """Change which dice the players throw themselves."""
        self._source.by_hand = which
        self._run()

    def play(self, first: Player | None, second: Player | None) -> None:
        """Let players answer for the sides, until the battle ends or asks a side that has none."""
        self._source.players = (first, second)
        try:
            self._run()
        except IllegalChoice:
            # Stop at the question that was answered badly.
            self._source.players = (None, None)
            self._run()
            raise
        finally:
            self._source.players = (None, None)

    def seat(self, side: int, player: str) -> None:
        """Hand a side to another player."""
        self._entries.append(Seat(side, player))
        self.players = (player, self.players[1]) if side == 0 else (self.players[0], player)

    def concede(self, side: int) -> None:
        result = Result(1 - side, "concession")
        self.edit("concession", lambda live: victory.end(live, result, "T11"))

    def call_time(self) -> None:
        """End the battle now, as at the round limit (T12)."""
        self.edit("time", victory.call_time)

    def edit(self, why: str, change: Callable[[LiveTable[P]], None]) -> None:
        """Change the battle from outside the rules. An unfinished step then starts afresh."""
        if self.battle.result:
            raise IllegalChoice("The battle is over.")
        live = LiveTable(self.rules, self.battle, [], NoSource())
        change(live)
        events = (*self.events[self._told :], *live.events)
        self._entries.append(Edit(why, tuple(self._pending), events, live.battle))
        self._pending = []
        self._restart()

    def hold(self, held: bool) -> None:
        """Put the umpire's hand on, or take it off."""
        self.held = held
        self._run()

    @property
    def with_umpire(self) -> bool:
        """Whether all waits for his word. An attack that he has allowed is played as usual."""
        agenda = self._settled.agenda
        return self.held and not (agenda and agenda[0].name == ALLOWED)

    def rule(self, ruling: Ruling) -> None:
        """Do as the umpire says (T13). A ruling that is refused changes nothing, and says why.

        A half-played step goes on afterwards if the ruling makes no difference to it so far.
        Otherwise it stops where it is.
        """
        if refusal := umpire.refusal(self.rules, self.battle, ruling):
            raise IllegalChoice(refusal)
        pending = tuple(self._pending)
        live = self._before_the_step(ruling)
        cut, carried = ((), pending) if live else (pending, ())
        live = live or umpire.carry_out(self.rules, self._settled, cut, ruling)
        if live.battle == self._settled and not live.events:
            return
        events = tuple(live.events)
        self._entries.append(Edit("umpire", cut, events, live.battle, ruling, len(carried)))
        self._pending = list(carried)
        self._restart()

    def _before_the_step(self, ruling: Ruling) -> LiveTable[P] | None:
        """The ruling, made before the half-played step, if that would still go as it has."""
        if not self._pending:
            return None
        first = self._pending[0]
        his_own = isinstance(first, Choice) and first.figure == ruling.figure
        if ruling.verb in ("allow", "turn", "round") or (his_own and ruling.verb in ATTACKS):
            return None
        # What is said of a man as he now is would mean something else of him as he was.
        named = {ruling.figure, ruling.target} - {NOBODY} if ruling.verb != "move" else set()
        if any(self._settled.figures[n].profile != self.battle.figures[n].profile for n in named):
            return None
        try:
            live = umpire.carry_out(self.rules, self._settled, (), ruling)
            if live.battle.result:
                return None
            again = LiveTable(self.rules, live.battle, list(self._pending), NoSource())
            again.play()
        except Waiting as waiting:
            same = _told(again.events) == _told(self.events[self._told :])
            men = {n for event in again.events for n in (event.actor, event.target)}
            men |= {first.figure, first.target} if isinstance(first, Choice) else set()
            men = (men | _named(waiting.question)) - {NOBODY}
            standing = all(live.battle.figures[n].on_table for n in men)
            return live if same and standing and waiting.question == self.question else None
        except (RecordMismatch, IllegalChoice):
            pass
        return None

    @property
    def latest_ruling(self) -> Ruling | None:
        """The ruling that `undo` would take back, if it would take back one."""
        point = self._ruling_point()
        entry = self._entries[point[0]] if point else None
        return entry.ruling if isinstance(entry, Edit) else None

    def _ruling_point(self, real_roll: bool = False) -> tuple[int, tuple[Answer, ...]] | None:
        """Where the latest ruling is, unless a person has chosen or a die has fallen since."""
        since = tuple(self._pending)
        for kept in reversed(range(len(self._entries))):
            entry = self._entries[kept]
            if isinstance(entry, Played):
                since = entry.answers + since
            elif isinstance(entry, Edit) and entry.ruling:
                later = since[entry.carried :]
                if all(_passed_over(answer, real_roll) for answer in later):
                    return kept, entry.answers or since[: entry.carried]
                break
            elif not isinstance(entry, Seat):
                break
        return None

    @property
    def can_undo(self) -> bool:
        return self._undo_point() is not None

    def undo(self) -> None:
        """Take back the latest choice or ruling, if no die has been rolled since."""
        if (point := self._undo_point()) is None:
            raise IllegalChoice("No choice has been made since the last die was rolled.")
        self._go_back(*point)

    @property
    def can_retract(self) -> bool:
        return self._undo_point(real_roll=True) is not None

    def retract(self) -> None:
        """Take back the latest real roll, entered by mistake. Seeded dice since then repeat."""
        if (point := self._undo_point(real_roll=True)) is None:
            raise IllegalChoice("No real dice have been thrown since the last choice.")
        self._go_back(*point)

    def _go_back(self, kept: int, answers: tuple[Answer, ...]) -> None:
        self._entries[kept:] = [e for e in self._entries[kept:] if isinstance(e, Seat)]
        self._pending = list(answers)
        self._source.generator = Generator(self.seed, self.record.thrown())
        self._restart()

    def rewind(self, to: int) -> None:
        """Go back to the end of the first `to` entries of the record's line. The dice go on."""
        record = self.record
        line = record.line()
        if not 0 <= to <= len(line):
            raise IllegalChoice(f"The battle has had {len(line)} steps, so there is no step {to}.")
        check_agenda(self.rules, line[to - 1].after if to else record.start)
        self._entries.append(Rewind(to, tuple(self._pending)))
        if record.revised() != self.rules.revision:
            self._entries.append(Revise(self.rules.revision))
        self._pending = []
        self._restart()

    def _undo_point(self, real_roll: bool = False) -> tuple[int, tuple[Answer, ...]] | None:
        if point := self._ruling_point(real_roll):
            return None if real_roll else point
        answers = tuple(self._pending)
        for kept in range(len(self._entries), -1, -1):
            if kept < len(self._entries):
                entry = self._entries[kept]
                if isinstance(entry, Edit | Rewind | Revise):
                    return None
                answers = () if isinstance(entry, Seat) else entry.answers
            for index in reversed(range(len(answers))):
                answer = answers[index]
                if isinstance(answer, Choice):
                    if not answer.automatic:
                        return None if real_roll else (kept, answers[:index])
                elif not real_roll:
                    return None
                elif answer.thrower == "real":
                    return kept, answers[:index]
        return None

    def _restart(self) -> None:
        record = self.record
        self._settled: Battle[P] = record.latest()
        self.events = record.events()
        self._told = len(self.events)
        self._run()

    def _run(self) -> None:
        while self._settled.result is None:
            self._source.withheld = self.held and self.with_umpire
            live = LiveTable(self.rules, self._settled, self._pending, self._source)
            try:
                live.play()
            except Waiting as waiting:
                if self._source.withheld and not self._pending:
                    live.events, live.battle = [], self._settled  # the step may never be played
                self.events[self._told :] = live.events
                self.battle: Battle[P] = replace(live.battle, agenda=self._settled.agenda)
                self.question = waiting.question
                return
            self.events[self._told :] = live.events
            self._told = len(self.events)
            self._entries.append(Played(tuple(self._pending), tuple(live.events), live.battle))
            self._settled, self._pending = live.battle, []
        self.battle, self.question = self._settled, None


AnyMatch = Match[Any]


def _passed_over(answer: Answer, seeded_dice_too: bool) -> bool:
    """Whether going back does not stop at this answer."""
    if isinstance(answer, Choice):
        return answer.automatic
    return seeded_dice_too and answer.thrower != "real"


def _told(events: list[Event]) -> list[object]:
    return [(event.kind, event.actor, event.target, event.facts) for event in events]


def _named(question: Question | Throw) -> set[int]:
    if isinstance(question, Throw):
        return {question.figure}
    return {*question.figures, question.target}


def _fit(rules: AnyRules, battle: AnyBattle, answers: tuple[Answer, ...]) -> bool:
    """Whether the battle's next step can begin with these answers."""
    if battle.result:
        return False
    try:
        LiveTable(rules, battle, list(answers), NoSource()).play()
    except Waiting:
        return True
    except (RecordMismatch, IllegalChoice):
        return False
    return True

"""A battle being played: its rules, its dice and its record."""

from collections.abc import Callable, Iterator
from typing import Any, Generic, NamedTuple, Protocol

from msgspec.structs import replace

from game.core import victory
from game.core.battle import AnyBattle, Battle, P, Result
from game.core.deployment import muster
from game.core.dice import Faces, Generator, Roll, Thrower
from game.core.errors import BadInput, IllegalChoice
from game.core.events import Event
from game.core.live_table import LiveTable, RecordMismatch, Waiting
from game.core.questions import Answer, Choice, Question, Throw
from game.core.record import Edit, Entry, Played, Record, Revise, Rewind, Seat, fingerprint
from game.core.ruleset import AnyRules, RuleSet
from game.core.setup import Setup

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

    def dice(self, throw: Throw) -> Roll | None:
        return None if self.by_hand and self.by_hand(throw) else self.roll(throw)

    def roll(self, throw: Throw) -> Roll:
        faces = self.generator.throw(throw.count, throw.sides)
        return Roll(throw.sides, faces, throw.why, throw.side, throw.figure)

    def choice(self, battle: AnyBattle, question: Question) -> Choice | None:
        player = self.players[question.side]
        return player.choose(self.rules, battle, question) if player else None


class NoSource:
    """For playing a step from recorded answers alone."""

    def dice(self, throw: Throw) -> None:
        return None

    def choice(self, battle: AnyBattle, question: Question) -> None:
        return None


class Match(Generic[P]):
    """Plays on from a record until somebody has to answer.

    `question` is what it waits for, `battle` how things stand, and `events` all that has happened.
    `by_hand` picks the dice that the players throw themselves.
    """

    def __init__(
        self, rules: RuleSet[P], record: Record, by_hand: Callable[[Throw], bool] | None = None
    ) -> None:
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
        _check_agenda(rules, latest)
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
    ) -> "Match[P]":
        start = muster(rules, setup, seed)
        return cls(rules, Record(rules.revision, seed, players, start), by_hand)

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

    @property
    def can_undo(self) -> bool:
        return self._undo_point() is not None

    def undo(self) -> None:
        """Take back a player's latest choice, if no die has been rolled since."""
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
        _check_agenda(self.rules, line[to - 1].after if to else record.start)
        self._entries.append(Rewind(to, tuple(self._pending)))
        if record.revised() != self.rules.revision:
            self._entries.append(Revise(self.rules.revision))
        self._pending = []
        self._restart()

    def _undo_point(self, real_roll: bool = False) -> tuple[int, tuple[Answer, ...]] | None:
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
            live = LiveTable(self.rules, self._settled, self._pending, self._source)
            try:
                live.play()
            except Waiting as waiting:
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


def _check_agenda(rules: AnyRules, battle: AnyBattle) -> None:
    if battle.result:
        return
    if not battle.agenda:
        raise RecordMismatch("the battle is not over, but has nothing left to play")
    if gone := [step.name for step in battle.agenda if step.name not in rules.steps]:
        raise RecordMismatch(f"the rules no longer have the step {gone[0]!r}")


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


def verify(rules: AnyRules, record: Record) -> None:
    """Play every step again from its answers. Raises RecordMismatch if any differs."""
    differences = []
    for difference in _differences(rules, record):
        if difference.revision == rules.revision:
            raise RecordMismatch(difference.fault)
        differences.append(difference)
    dice = Generator(record.seed)
    for number, roll in enumerate(record.seeded_rolls(), 1):
        if dice.throw(len(roll.faces), roll.sides) != roll.faces:
            raise RecordMismatch(
                f"roll {number} ({roll.why}) is not what the seed {record.seed} gives"
            )
    if differences:
        first, steps = differences[0], sum(isinstance(e, Played) for e in record.entries)
        raise OtherRevision(
            f"{first.fault} (it was played by revision {first.revision} of the rules, and this is "
            f"revision {rules.revision}, which cannot confirm {len(differences)} of its {steps} "
            "steps)"
        )


class OtherRevision(RecordMismatch):
    """The only steps that differ were played by another revision of the rules."""


class _Difference(NamedTuple):
    revision: int  # that played the step
    fault: str


def _differences(rules: AnyRules, record: Record) -> Iterator[_Difference]:
    """Each step starts from the recorded battle, so one difference causes no others."""
    line, revision = [record.start], record.revision
    for number, entry in enumerate(record.entries, 1):
        if isinstance(entry, Rewind):
            del line[entry.to + 1 :]
        elif isinstance(entry, Revise):
            revision = entry.revision
        elif isinstance(entry, Edit):
            line.append(entry.after)
        elif isinstance(entry, Played):
            try:
                _play_again(rules, line[-1], entry)
            except (RecordMismatch, IllegalChoice) as error:
                yield _Difference(
                    revision, f"entry {number}, in round {entry.after.round}: {error}"
                )
            line.append(entry.after)


def _play_again(rules: AnyRules, before: AnyBattle, entry: Played) -> None:
    if before.result:
        raise RecordMismatch("the battle was already over")
    _check_agenda(rules, before)
    live = LiveTable(rules, before, list(entry.answers), NoSource())
    try:
        live.play()
    except Waiting:
        raise RecordMismatch("the rules ask for more than was recorded") from None
    if fingerprint(live.battle) != fingerprint(entry.after):
        raise RecordMismatch("the rules give another battle than was recorded")

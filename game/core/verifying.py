"""Playing a record again, to see that the rules give what it holds."""

from collections.abc import Iterator
from typing import NamedTuple

from game.core import umpire
from game.core.battle import AnyBattle
from game.core.dice import Generator
from game.core.errors import IllegalChoice
from game.core.live_table import LiveTable, NoSource, RecordMismatch, Waiting
from game.core.record import Edit, Played, Record, Revise, Rewind, fingerprint
from game.core.ruleset import AnyRules


def check_agenda(rules: AnyRules, battle: AnyBattle) -> None:
    if battle.result:
        return
    if not battle.agenda:
        raise RecordMismatch("the battle is not over, but has nothing left to play")
    if gone := [step.name for step in battle.agenda if step.name not in rules.steps]:
        raise RecordMismatch(f"the rules no longer have the step {gone[0]!r}")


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
        elif isinstance(entry, Played | Edit):
            try:
                _play_again(rules, line[-1], entry)
            except (RecordMismatch, IllegalChoice) as error:
                yield _Difference(
                    revision, f"entry {number}, in round {entry.after.round}: {error}"
                )
            line.append(entry.after)


def _play_again(rules: AnyRules, before: AnyBattle, entry: Played | Edit) -> None:
    if isinstance(entry, Edit) and not entry.ruling:
        return  # it is taken on trust
    if before.result:
        raise RecordMismatch("the battle was already over")
    check_agenda(rules, before)
    live = LiveTable(rules, before, list(entry.answers), NoSource())
    try:
        if isinstance(entry, Edit) and entry.ruling:
            live = umpire.carry_out(rules, before, entry.answers, entry.ruling)
        else:
            live.play()
    except Waiting:
        raise RecordMismatch("the rules ask for more than was recorded") from None
    if fingerprint(live.battle) != fingerprint(entry.after):
        raise RecordMismatch("the rules give another battle than was recorded")

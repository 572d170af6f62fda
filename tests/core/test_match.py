import copy

import pytest
from msgspec.structs import replace

from game.core.battle import Step
from game.core.dice import Roll
from game.core.errors import IllegalChoice
from game.core.live_table import RecordMismatch
from game.core.match import Match
from game.core.questions import DONE, Choice
from game.core.record import Played, Revise, Rewind
from game.core.verifying import verify
from game.rules import RULE_SETS, rule_set
from tests.battles import answer, begun, fought


def revised(rules):
    rules = copy.copy(rules)
    rules.revision += 1
    return rules


def mid_step():
    """A match that waits in the middle of a step, with dice already thrown in it."""
    match = begun()
    while not any(isinstance(each, Roll) for each in match.record.pending):
        answer(match)
    return match


@pytest.mark.parametrize("rules", RULE_SETS)
def test_undo_takes_back_exactly_the_choices_since_the_last_die(rules):
    match, undone = begun(rules), 0
    for _ in range(60):
        if not match.question:
            break
        before = match.record, match.battle, match.question, list(match.events)
        answer(match)
        assert match.can_undo == (match.record.thrown() == before[0].thrown())
        if match.can_undo:
            match.undo()
            assert (match.record, match.battle, match.question, match.events) == before
            undone += 1
            answer(match)
    assert undone > 3
    verify(match.rules, match.record)


def test_undo_is_refused_after_a_roll():
    match = mid_step()
    with pytest.raises(IllegalChoice, match="last die"):
        match.undo()


def test_undo_passes_over_automatic_choices_and_keeps_a_change_of_seat():
    match = begun()
    first = match.question
    match.answer(Choice(DONE))
    match.seat(1, "human")
    match.undo()
    assert (match.question, match.record.seats()) == (first, ("human", "human"))
    match.answer(Choice(DONE, automatic=True))
    assert not match.can_undo


def test_a_rewind_is_marked_and_the_dice_go_on():
    match = answer(begun(), 40)
    before = match.record
    match.rewind(10)
    assert match.record.entries[: len(before.entries) + 1] == (
        *before.entries,
        Rewind(10, before.pending),
    )
    assert match.record.line()[:10] == before.line()[:10]
    assert match.record.seeded_rolls()[: len(before.seeded_rolls())] == before.seeded_rolls()
    assert not match.can_undo
    verify(match.rules, answer(match, 20).record)


@pytest.mark.parametrize("to", [-1, 10_000])
def test_a_rewind_to_nowhere_is_refused(to):
    match = answer(begun(), 5)
    before = match.record
    with pytest.raises(IllegalChoice, match="no step"):
        match.rewind(to)
    assert match.record == before


def test_reloading_never_re_rolls():
    match = mid_step()
    match.rewind(len(match.record.line()) - 3)
    answer(match, 7)
    reloaded = Match(match.rules, match.record)
    assert answer(reloaded, 30).record == answer(match, 30).record


def test_under_a_new_revision_play_goes_on_from_the_last_finished_step_once():
    old = mid_step()
    rules = revised(old.rules)
    match = Match(rules, old.record)
    count = len(old.record.entries)
    assert match.record.entries[count : count + 2] == (
        Rewind(len(old.record.line()), old.record.pending),
        Revise(rules.revision),
    )
    while not match.record.pending:
        answer(match)
    assert Match(rules, match.record).record == match.record


def test_answers_that_no_longer_fit_are_set_aside():
    match = mid_step()
    odd = (Roll(20, (7,), "attack", 0, 0, "real"),)
    resumed = Match(match.rules, replace(match.record, pending=odd))
    assert Rewind(len(match.record.line()), odd) in resumed.record.entries and resumed.question


def test_a_step_that_the_rules_have_lost_is_named():
    record = begun().record
    start = replace(record.start, agenda=(Step("feast"),))
    with pytest.raises(RecordMismatch, match="feast"):
        Match(rule_set("erik"), replace(record, start=start, entries=()))


def test_a_computers_illegal_choice_leaves_the_match_at_that_question():
    class Cheat:
        def choose(self, rules, battle, question):
            return Choice("fly" if battle.round else DONE)

    match = begun()
    with pytest.raises(IllegalChoice):
        match.play(Cheat(), Cheat())
    assert match.battle.round == 1
    assert match.question == Match(match.rules, match.record).question


def test_a_concession_in_mid_step_is_kept_and_verifies():
    match = mid_step()
    told = len(match.events)
    match.concede(0)
    assert match.battle.result.winner == 1 and len(match.record.events()) == told + 1
    verify(match.rules, match.record)


def test_verify_finds_another_seed_and_another_outcome():
    record, rules = fought(), rule_set("erik")
    with pytest.raises(RecordMismatch, match="not what the seed"):
        verify(rules, replace(record, seed=record.seed + 1))
    entries = list(record.entries)
    assert isinstance(entries[30], Played)
    entries[30] = replace(entries[30], after=replace(entries[30].after, last_attack=99))
    with pytest.raises(RecordMismatch, match=r"entry 31.*another battle.*revision"):
        verify(revised(rules), replace(record, entries=tuple(entries)))

"""The umpire's rulings (T13), in every rule set."""

from random import Random

import pytest
from msgspec.structs import replace

from game.ai import computer
from game.ai.judge import Judge
from game.analysis.dice_share import shares_of
from game.analysis.luck import luck_of
from game.core.contact import gap, in_contact
from game.core.errors import IllegalChoice
from game.core.kills import kills_by
from game.core.live_table import RecordMismatch
from game.core.match import Match
from game.core.questions import Choice, Question, Throw
from game.core.real_dice import RealDice
from game.core.ruling import PLACES, Ruling
from game.core.verifying import verify
from game.files import saves
from game.files.warbands import survivors
from game.rules import RULE_SETS, rule_set
from game.saga import tell
from game.ui.parts.quick.progress import Progress
from tests.battles import answer, begun, ford
from tests.files.saves.freeze import SAMPLES

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)
FOE = 6


def in_hand(rules="erik", players=("human", "thrall")):
    match = Match.begin(rule_set(rules), ford(rules), 3, players, held=True)
    match.rule(Ruling("round"))
    return match


def left(match, number):
    return match.rules.strength(match.battle.figures[number].profile)[0]


@every_rule_set
def test_a_blow_closes_wounds_and_kills_with_no_dice(rules):
    match = in_hand(rules)
    had, told = left(match, FOE), len(match.events)
    match.rule(Ruling("hit", 0, FOE, amount=1, place="legs"))
    assert left(match, FOE) == had - 1
    assert in_contact(match.battle, match.battle.figures[0], match.battle.figures[FOE])
    match.rule(Ruling("hit", 0, FOE, amount=had))
    kinds = [event.kind for event in match.events[told:]]
    assert kinds == ["closes", "strike-hits", "located", "wound", "strike-hits", "wound", "slain"]
    assert {line.why for line in tell(match.events[told:])} == {"The umpire's word."}
    assert match.record.thrown() == 0


@every_rule_set
def test_turns_and_rounds_go_by_with_no_dice_and_play_goes_on_after(rules):
    match = in_hand(rules)
    seen = set()
    while match.battle.round < 3:
        seen.add((match.battle.round, match.battle.turn))
        match.rule(Ruling("turn"))
    assert seen >= {(1, 0), (1, 1), (2, 0), (2, 1)}
    match.rule(Ruling("round"))
    assert (match.battle.round, match.record.thrown()) == (4, 0)
    match.hold(False)
    assert answer(match, 20).record.thrown()


@every_rule_set
def test_victory_is_noticed_and_goes_on_nobodys_record(rules):
    match = in_hand(rules)
    for foe in match.battle.side(1)[:4]:
        match.rule(Ruling("fell", 0, foe.id))
    battle = match.battle
    assert (battle.result.winner, len(kills_by(battle, battle.figures[0]))) == (0, 4)
    assert survivors(match.rules, match.record.start, battle, 0).recruits[0].kills == 0
    assert Progress().after(match) == Progress()
    with pytest.raises(IllegalChoice, match="over"):
        match.rule(Ruling("fall", 0))
    match.undo()
    match.rule(Ruling("fight-on"))
    match.rule(Ruling("fall", FOE + 3))
    assert not match.battle.result


@every_rule_set
def test_a_refused_shot_is_rolled_for_and_is_nobodys_luck(rules):
    match = in_hand(rules)
    archer = next(f for f in match.battle.figures if match.rules.umpiring.missile(f))
    friend = next(f for f in match.battle.side(archer.side) if f is not archer)
    foe = match.battle.side(1 - archer.side)[0]
    match.rule(Ruling("close", friend.id, foe.id))  # T8 now refuses the shot
    match.rule(Ruling("allow", archer.id, foe.id, missile=True))
    while not match.with_umpire:
        answer(match)
    shot = next(event for event in match.events if event.kind.startswith("missile-"))
    assert shot.rolls and shot.by_umpire
    assert not luck_of(match.events, archer.side).tallies


def test_the_review_puts_his_rulings_down_to_neither_dice_nor_play():
    match = in_hand()
    for ruling in (Ruling("fall", FOE), Ruling("round"), Ruling("fall", FOE + 1), Ruling("turn")):
        match.rule(ruling)
    with pytest.raises(StopIteration) as done:
        next(shares_of(match.rules, Judge(match.record.start), match.record))
    shares = done.value.value
    assert shares.umpire > 0.1
    assert (shares.dice, shares.unexplained) == (0, pytest.approx(0))


def test_the_frozen_sample_of_a_remembered_game_is_ruled_as_it_was():
    saved = saves.read(SAMPLES / "umpired" / "remembered-version-2.erik")
    assert saved.verify() and saved.resume().held
    assert saved.record.latest().result.winner == 0


def half_way_through_a_blow():
    match = Match.begin(rule_set("erik"), ford(), 3, by_hand=RealDice((True, True)))
    while not (isinstance(match.question, Throw) and match.battle.agenda[0].name == "fight"):
        answer(match)
    match.hold(True)
    return match, match.record.pending[0]


def test_a_throw_is_still_waited_for_after_a_bystander_is_moved():
    match, blow = half_way_through_a_blow()
    throw, before = match.question, match.record
    bystander = next(n for n in range(12) if n not in (blow.figure, blow.target))
    match.rule(Ruling("move", bystander, to=(50, 50)))
    assert (match.question, match.record.pending) == (throw, before.pending)
    match.undo()
    assert match.record == before


def test_his_word_takes_the_place_of_a_throw_and_uses_up_the_attack():
    match, blow = half_way_through_a_blow()
    match.rule(Ruling("miss", blow.figure, blow.target))
    fights = [step for step in match.battle.agenda if step.name == "fight"]
    assert not match.record.pending
    assert all(blow.figure not in step.args for step in fights)


def test_verifying_notices_a_ruling_that_did_something_else():
    match = in_hand()
    match.rule(Ruling("hit", 0, FOE, amount=2))
    *earlier, last = match.record.entries
    changed = replace(last, ruling=replace(last.ruling, amount=3))
    with pytest.raises(RecordMismatch):
        verify(match.rules, replace(match.record, entries=(*earlier, changed)))


def any_ruling(random, match):
    verbs = "move move close hit hit miss fell allow hurt injure fall flee stand stand turn round"
    verb, count = random.choice(verbs.split()), len(match.battle.figures)
    if verb in ("turn", "round"):
        return Ruling(verb)
    places = list(match.rules.umpiring.injuries) if verb == "injure" else PLACES
    return Ruling(
        verb,
        random.randrange(count),
        random.randrange(count) if verb in ("close", "hit", "miss", "fell", "allow") else -1,
        (random.randint(-99, 1300), random.randint(-99, 1300)),
        random.randrange(5),
        random.choice([*places, ""]),
        random.random() < 0.3,
    )


def meddle(rules, seed, times, player="random"):
    """Rulings at any point of a battle with real dice. Each is undone, and made again."""
    random, match = Random(seed), begun(rules, seed)
    match.throw_by_hand(RealDice((True, True), every_die=True))
    for _ in range(times):
        if isinstance(question := match.question, Throw) and random.random() < 0.85:
            match.throw(tuple(random.randint(1, question.sides) for _ in range(question.count)))
        elif isinstance(question, Question) and random.random() < 0.8:
            mind = computer(player, seed, question.side)
            choice: Choice = mind.choose(match.rules, match.battle, question)
            match.answer(choice)
        elif question:
            match.hold(True)
            before, ruling = match.record, any_ruling(random, match)
            try:
                match.rule(ruling)
            except IllegalChoice:
                assert match.record == before
            if match.record != before:
                match.undo()
                assert match.record == before
                match.rule(ruling)
            match.hold(False)
    return match


@every_rule_set
@pytest.mark.parametrize("seed", range(1))
def test_any_ruling_at_any_point_is_undone_saved_and_verified(rules, seed, tmp_path):
    match = meddle(rules, seed, 200)
    saves.write(tmp_path / "battle.erik", match.record)
    saved = saves.read(tmp_path / "battle.erik")
    assert saved.record == match.record and saved.record.umpired and saved.verify()
    assert not [line.say for line in tell(match.events) if line.makeshift]
    standing = [figure for figure in match.battle.figures if figure.on_table]
    assert all(gap(a, b) > -1 for a in standing for b in standing if a is not b)

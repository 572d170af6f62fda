"""The review: its forks, its play-outs, and its share for the dice."""

import pytest
from msgspec.structs import replace

from game.ai.judge import Judge
from game.analysis.dice_share import shares_of
from game.analysis.forks import decisions_of, forks_at
from game.analysis.play_outs import PlayOut, gains
from game.analysis.review import LEAST_COST, MOST_MISTAKES, review_of
from game.core.match import Match
from game.rules import RULE_SETS, rule_set
from tests.battles import answer, begun, fought, fought_without_a_blow


def finished(work):
    while True:
        try:
            next(work)
        except StopIteration as done:
            return done.value


def forks_of(rules, record, most):
    decisions = decisions_of(rules, record, 0)[:most]
    return [fork for place in range(len(decisions)) for fork in forks_at(rules, decisions, place)]


def test_a_player_who_never_attacks_is_told_so():
    review = finished(review_of(fought_without_a_blow(), 0))
    costs = [mistake.cost for mistake in review.mistakes]
    assert 0 < len(costs) <= MOST_MISTAKES and costs == sorted(costs, reverse=True)
    assert all(mistake.cost > max(mistake.error, LEAST_COST) for mistake in review.mistakes)
    assert any(each.fork.made is None and each.fork.other for each in review.mistakes)
    assert review.shares.unexplained < 0


@pytest.mark.parametrize("name", RULE_SETS)
def test_each_other_choice_can_be_made_and_a_choice_gains_nothing_on_itself(name):
    rules, record = rule_set(name), fought(name)
    forks, judge = forks_of(rules, record, 14), Judge(record.start)
    assert forks
    for fork in forks:
        match = Match(rules, record)
        match.rewind(fork.step)
        assert match.question == fork.question
        if fork.other:
            match.answer(fork.other)
        assert gains(rules, judge, replace(fork, other=fork.made), ["a"]) == [0]
    assert PlayOut(rules, forks[0], forks[0].other, "a").long(judge) in (0, 0.5, 1)
    assert 0 < PlayOut(rules, forks[0], forks[0].other, "a").short(judge) < 1


def test_the_dice_explain_who_won_between_equals():
    records = [fought(seed=seed) for seed in (1, 2, 3, 4)]
    shares = [finished(shares_of(rule_set("erik"), Judge(r.start), r)) for r in records]
    assert sum(abs(each.unexplained) for each in shares) < sum(abs(each.dice) for each in shares)


def test_a_concession_is_neither_dice_nor_play():
    match = answer(begun(), 6)
    match.concede(0)
    shares = finished(shares_of(match.rules, Judge(match.battle), match.record))
    assert 0 < shares.end < 1 and shares.seen_by(1).unexplained == pytest.approx(
        -shares.unexplained
    )


def test_what_the_computer_chose_before_a_person_took_over_is_not_his():
    match = answer(begun(players=("thrall", "thrall")), 20)
    taken_at = len(match.record.line())
    match.seat(0, "human")
    steps = [each.step for each in decisions_of(match.rules, answer(match, 30).record, 0)]
    assert steps and min(steps) >= taken_at


def test_a_battle_not_yet_begun_has_nothing_to_review():
    review = finished(review_of(begun().record, 0))
    assert (review.choices, review.mistakes, review.shares.dice) == (0, (), 0)

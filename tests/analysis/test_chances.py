"""The chance of winning as it is shown."""

import pytest

from game.ai.judge import win_chances
from game.analysis.chances import LEAST_SWING, MOST_TURNING_POINTS, ShownChance, chance_curve
from game.analysis.chronicle import Chronicle
from game.rules import RULE_SETS
from tests.battles import answer, begun, fought


@pytest.mark.parametrize("rules", RULE_SETS)
def test_it_moves_only_when_harm_is_done_or_an_action_ends(rules):
    chronicle = Chronicle(fought(rules))
    curve = chronicle.chances
    moved = {moment for moment in range(1, len(curve)) if curve[moment] != curve[moment - 1]}
    for moment in moved - set(chronicle.steps):
        assert any(
            old.fate != new.fate or chronicle.strength(old) != chronicle.strength(new)
            for old, new in chronicle.changes(moment - 1)
        )
    assert moved - set(chronicle.steps), "a wound shows before the end of its blow"
    given_to_programs = win_chances(chronicle.record)
    assert all(curve[end] == given_to_programs[end - 1] for end in chronicle.steps if end)


def test_turning_points_are_few_great_and_in_order():
    points = Chronicle(fought()).turning_points
    assert 0 < len(points) <= MOST_TURNING_POINTS
    assert all(point.swing >= LEAST_SWING for point in points)
    assert points == sorted(points, key=lambda point: point.moment)


def test_it_follows_a_battle_that_goes_on_and_is_taken_back():
    match = begun()
    shown = ShownChance(match.record)
    for change in (lambda: answer(match, 30), lambda: match.rewind(12), lambda: answer(match, 9)):
        change()
        shown.follow(match.record)
        assert shown.at(len(match.events)) == chance_curve(match.record)[-1]

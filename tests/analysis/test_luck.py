from itertools import product

import pytest

from game.analysis.luck import faces_of, luck_of
from game.core.dice import Roll
from game.core.events import Event
from tests.battles import fought


def thrown(faces, why="attack", sides=6, side=0, thrower="seed", **facts):
    return Event("any", "E9", side, 0, 6, (Roll(sides, faces, why, side, 0, thrower),), facts, None)


def under(need, *faces, **more):
    return thrown(faces, test="under", need=need, **more)


def test_two_hits_under_seven():
    chance = 15 / 36
    luck = luck_of([under(7, 1, 2), under(7, 3, 3)], 0)
    (tally,) = luck.tallies
    assert (tally.got, tally.rolls, tally.expected) == (2, 2, pytest.approx(2 * chance))
    assert luck.percentile == tally.percentile == pytest.approx(100 * (1 - chance**2 / 2))


def test_damage_is_judged_by_its_faces():
    (tally,) = luck_of([thrown((6,), "damage"), thrown((4,), "critical")], 0).tallies
    assert (tally.got, tally.expected) == (10, pytest.approx(7))
    assert tally.percentile == pytest.approx(100 * (30 + 3 / 2) / 36)


def test_over_every_way_the_dice_could_fall_luck_averages_fifty():
    percentiles = [
        luck_of(
            [
                under(4, a),
                thrown((b,), sides=4, test="at least", need=4),
                thrown((c,), "damage", 8),
            ],
            0,
        ).percentile
        for a, b, c in product(range(1, 7), range(1, 5), range(1, 9))
    ]
    assert sum(percentiles) / len(percentiles) == pytest.approx(50)
    assert max(percentiles) == percentiles[31] > 99  # a 1, a 4 and an 8


def test_only_a_sides_own_free_dice_count():
    events = [
        under(7, 1, 1, side=1),
        under(7, 1, 1, thrower="staged"),
        under(2, 1, 1),  # could not have been made
        thrown((6,), "location"),
    ]
    luck = luck_of(events, 0)
    assert (luck.percentile, luck.tallies, luck.verdict) == (50, (), "No dice to judge by")
    assert faces_of(events, 0) == [2, 0, 0, 0, 0, 1]


@pytest.mark.parametrize("rules", ["erik", "vikings", "ice"])
def test_the_hits_counted_are_those_that_the_rules_gave(rules):
    events = fought(rules).events()
    attacks = [e for e in events if e.side == 1 and [r.why for r in e.rolls] == ["attack"]]
    tally = next(each for each in luck_of(events, 1).tallies if each.purpose == "attack")
    free = [e for e in attacks if luck_of([e], 1).tallies]
    assert (tally.rolls, tally.got) == (len(free), sum(e.facts["passed"] for e in free))
    assert len(free) > len(attacks) / 2


def test_a_side_that_hits_everything_is_lucky_however_slowly_it_walked():
    events = [under(7, 1, 2)] * 4 + [under(7, 6, 6, why="move")] * 12
    assert luck_of(events, 0).percentile > 80

"""E18: whatever a fearsome weapon hits may break."""

import pytest

from game.rules import rule_set
from tests.story import Story


def blunted(weapon, guard, verb="strike", apart=0):
    story = Story([(f"erik=9 {weapon}", 5, 2)], [(f"erik=20 axe {guard}", 5, 2.8 + apart)])
    story.roll(start=6, start2=1)
    story.roll(move=(6, 6)) if apart else story.done()
    return story.do(verb, 0, 1).roll(attack=(3, 3), shield=3)


@pytest.mark.parametrize(("die", "breaks"), [(4, False), (5, True)])
@pytest.mark.parametrize(
    "blow",
    [("great-axe", "shield"), ("great-axe", "off-hand=dagger"), ("longbow", "shield", "shoot", 4)],
)
def test_a_guard_that_blunts_a_critical_rolls_to_break_and_the_blow_still_lands(blow, die, breaks):
    story = blunted(*blow).roll(**{"break": die}).roll(location=1, damage=1)
    assert (story[1].profile.guard(missile=False) == "") == breaks
    assert story[1].profile.lost == 3


def test_an_ordinary_weapon_breaks_nothing():
    assert blunted("sword", "shield").question.why == "location"


def test_the_odds_count_both_ways_of_hitting_a_shield():
    erik = rule_set("erik")
    odds = erik.odds("erik=4 great-axe", "erik=30 shield", erik.settle_switches({}))
    broken = sum(chance for _, target, chance in odds.outcomes if target.shield_broken)
    blocks, blunts = 2 / 36 * 2 / 6, 1 / 36 * 1 / 6  # only 1-2, 2-1 and 1-1 hit
    sweeps = 5 / 36 * 2 / 36  # a fumble, and then a deed for the sagas
    assert broken == pytest.approx((blocks + blunts) * (1 + sweeps) / 3)

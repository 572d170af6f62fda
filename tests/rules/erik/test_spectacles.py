"""E22 and E23, played with given dice."""

import pytest

from game.rules import rule_set
from tests.rules.erik.test_blows import life, strike
from tests.story import Story, box

STILL = (6, 6)  # a move roll that fails


def fumble(dice, attacker="erik=7 sword", target="erik=8", *others, **switches):
    return strike(attacker, target, *others, **switches).roll(attack=(6, 6), spectacle=dice)


@pytest.mark.parametrize(("dice", "kind"), [((1, 1), "killed-outright"), ((1, 2), "last-words")])
def test_e22_on_2_or_3_he_dies(dice, kind):
    story = fumble(dice)
    assert kind in story.kinds
    assert story[0].fate == "dead"


def test_e22_on_4_he_carries_on_at_half_until_he_rolls_a_1():
    story = fumble((1, 3)).done().done().roll(dying=2)
    assert story[0].profile.need().under == 4
    assert story.done().done().done().done().roll(dying=1)[0].fate == "dead"


def test_e22_wounds_to_leg_and_arm_and_a_scratch():
    assert fumble((1, 4))[0].profile.leg_wound
    assert fumble((1, 5))[0].profile.need().under == fumble((1, 6))[0].profile.need().under == 5
    assert fumble((1, 6), "erik=7 arm-wound")[0].profile.need().under == 5
    for dice in ((4, 4), (4, 5)):
        story = fumble(dice)
        assert story[0].profile == story.match.record.start.figures[0].profile


def test_e22_the_arm_counts_after_halving():
    story = Story([("erik=9 mortal-wound arm-wound", 6, 6)], [("erik=8", 1, 1)])
    assert story[0].profile.need().under == 3


def test_e22_on_10_those_in_contact_lose_their_next_attack_but_may_parry():
    story = fumble((4, 6), "erik=7", "erik=8", ("erik=8", 6, 5.2), ("erik=8 javelin", 9, 6))
    story.roll(move=STILL).done()
    assert "stunned" in story.refusal("strike", 1, 0)
    assert "stunned" in story.refusal("strike", 2, 0)
    assert "stunned" not in story.refusal("throw", 3, 0)
    story.do("parry", 1).done().done().done().roll(move=STILL).done()
    assert story.refusal("strike", 1, 0) == ""


def test_e22_on_11_he_may_strike_every_enemy_within_two_inches_that_he_sees():
    others = ("erik=8 shield", 8.8, 6), ("erik=8", 6, 3.1), ("erik=8", 3.6, 6)
    story = Story(
        [("erik=7 sword", 6, 6)], [("erik=8", 6, 6.8), *others], box("impassable", 4.6, 5, 5, 7)
    )
    story.roll(start=6, start2=1).done().do("strike", 0, 1).roll(attack=(6, 6), spectacle=(5, 6))
    story.do("sweep", 0, 1).roll(attack=(1, 2), location=1, damage=2)
    story.roll(attack=(5, 5), shield=6)  # no event comes of the double, and no hack of the 6
    assert [life(story, n) for n in (1, 2, 3, 4)] == [6, 8, 8, 8]
    assert story.question.why == "move"


def test_e22_on_11_he_may_return_the_next_missile_that_passes_his_shield():
    story = Story([("erik=7 sword shield", 6, 6)], [("erik=2", 6, 6.8), ("erik=9 longbow", 6, 1)])
    story.roll(start=6, start2=1).done().do("strike", 0, 1).roll(attack=(6, 6), spectacle=(5, 6))
    story.do("pluck", 0, 1).roll(move=STILL).done().done()
    story.done().do("strike", 0, 1).roll(attack=(1, 2), location=1, damage=6, move=STILL)
    story.do("shoot", 2, 0).roll(attack=(1, 2), shield=6, attack2=(2, 3), location=1, damage=4)
    assert (life(story, 0), life(story, 2), story[0].profile.plucks) == (7, 5, False)


@pytest.mark.parametrize(
    ("people", "kind"),
    [("", "berserk"), ("saxon hero", "berserk"), ("norman hero", "berserk"), ("celt", "song")],
)
@pytest.mark.parametrize("wounds", ["sap", "separate"])
def test_e22_on_12_his_ancestors_stir(people, kind, wounds):
    story = fumble((6, 6), f"erik=10 {people}", wounds=wounds).roll(ancestors=(5, 6))
    assert kind in story.kinds
    assert story[0].profile.erik == life(story, 0) == 21


@pytest.mark.parametrize("people", ["saxon", "norman"])
def test_e22_on_12_other_saxons_and_normans_gain_as_much(people):
    story = fumble((6, 6), f"erik=7 {people}").roll(ancestors=(3, 4))
    assert "takes-heart" in story.kinds
    assert life(story, 0) == 14
    assert story.rules.card(story.battle, story[0]).status == ("Heartened",)


def test_e22_a_figures_people_changes_no_odds():
    erik = rule_set("erik")
    switches = erik.settle_switches({})
    peoples = ("viking", "saxon", "norman", "celt")
    odds = [erik.odds(f"erik=6 axe {it}", "erik=7 axe shield", switches).chances for it in peoples]
    assert all(each == pytest.approx(odds[0]) for each in odds)


def range_of(inches, shooter, target="erik=9", *shapes, **switches):
    story = Story([(shooter, 6, 1)], [(target, 6, 1.8 + inches)], *shapes, switches=switches)
    return story.roll(start=6, start2=1, move=STILL)


def needed(story):
    return next(e.facts["need"] for e in reversed(story.match.events) if "missile" in e.kind)


@pytest.mark.parametrize(("inches", "need"), [(6, 7), (6.01, 4)])
def test_e23_a_throw_is_halved_beyond_six_inches(inches, need):
    assert needed(range_of(inches, "erik=7 spear").do("throw", 0, 1).roll(attack=(5, 6))) == need


def test_e23_t10_a_thrown_dagger_is_ordinary_and_spent():
    story = range_of(3, "erik=7 dagger sword").do("throw", 0, 1)
    story.roll(attack=(1, 2), location=1, damage=5)
    assert (life(story, 1), story[0].profile.weapons) == (4, ("sword",))


@pytest.mark.parametrize("bow", ["longbow", "crossbow"])
def test_e23_bows_are_fearsome_at_any_range_every_turn(bow):
    story = range_of(9, f"erik=7 {bow}").do("shoot", 0, 1).roll(attack=(1, 2), location=1, damage=1)
    assert (needed(story), life(story, 1)) == (7, 6)
    assert story.roll(move=STILL).done().roll(move=STILL).refusal("shoot", 0, 1) == ""


def test_e23_slow_bows_reload_and_fall_off():
    story = range_of(9, "erik=7 longbow", bows="slow").do("shoot", 0, 1).roll(attack=(5, 6))
    assert needed(story) == 4
    story.roll(move=STILL).done().roll(move=STILL)
    assert "reload" in story.refusal("shoot", 0, 1)
    story.do("reload", 0).roll(move=STILL).done().roll(move=STILL)
    assert story.refusal("shoot", 0, 1) == ""


def test_e23_only_a_shield_stops_a_missile_and_it_earns_no_hack():
    story = range_of(3, "erik=7 longbow", "erik=9 sword off-hand=dagger parrying")
    assert story.do("shoot", 0, 1).roll(attack=(1, 2)).question.why == "location"
    story = range_of(3, "erik=7 javelin", "erik=9 shield").do("throw", 0, 1)
    assert "shield-blocks" in story.roll(attack=(1, 2), shield=2).kinds
    story = range_of(3, "erik=7 javelin", "erik=9 shield").do("throw", 0, 1)
    assert story.roll(attack=(3, 4), shield=6).question.why == "move"


def test_e22_a_hurt_arm_cannot_shoot_and_a_missiles_insult_stuns_its_target():
    assert "hurt arm" in range_of(3, "erik=7 longbow arm-wound").refusal("shoot", 0, 1)
    story = range_of(3, "erik=7 longbow", "erik=9 spear").do("shoot", 0, 1)
    story.roll(attack=(6, 6), spectacle=(4, 6), move=STILL)
    assert "stunned" in story.refusal("throw", 1, 0)


@pytest.mark.parametrize(("low", "clear"), [(False, False), (True, True)])
def test_t7_t8_high_ground_blocks_a_shot_and_low_does_not(low, clear):
    story = range_of(5, "erik=7 longbow", "erik=9", box("impassable", 5, 3, 7, 4, low=low))
    assert (story.refusal("shoot", 0, 1) == "") == clear


def test_t8_bases_block_a_shot_and_the_engaged_neither_shoot_nor_are_shot_at():
    story = Story(
        [("erik=7 longbow", 6, 1), ("erik=7", 6, 3), ("erik=7 javelin", 9, 5)],
        [("erik=7", 6, 5), ("erik=7", 9, 5.8)],
    )
    story.roll(start=6, start2=1, move=STILL, move2=STILL).done()
    assert "Arn is in the line" in story.refusal("shoot", 0, 3)
    assert "Bera is engaged" in story.refusal("shoot", 0, 4)
    assert "engaged figure cannot" in story.refusal("throw", 2, 3)

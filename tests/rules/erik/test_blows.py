"""E2 to E4 and E9 to E21, played with given dice."""

import pytest

from game.core.questions import Question
from tests.story import Story


def duel(attacker, target, *others, **switches):
    """Two figures in contact, at the first one's chance to strike."""
    apart = 0.8 + 0.2 * (f"{attacker} {target}".count("mounted"))
    story = Story([(attacker, 6, 6)], [(target, 6, 6 + apart), *others], switches=switches)
    return story.roll(start=6, start2=1).done()


def strike(attacker, target, *others, **switches):
    return duel(attacker, target, *others, **switches).do("strike", 0, 1)


def life(story, number):
    return story[number].profile.life


def hack_offered(story):
    return isinstance(story.question, Question) and story.question.topic == "hack"


@pytest.mark.parametrize(("dice", "kind"), [((2, 4), "strike-hits"), ((3, 4), "strike-misses")])
def test_e2_e9_a_roll_must_be_strictly_under_erik(dice, kind):
    assert kind in strike("erik=7 sword", "erik=8").roll(attack=dice).kinds


def test_e2_halving_rounds_up():
    story = Story([("erik=7 sword mortal-wound", 6, 6)], [("erik=8", 6, 6.8)])
    story.roll(start=6, start2=1, dying=2).done().do("strike", 0, 1).roll(attack=(1, 2))
    assert (story.kinds[-1], story.match.events[-1].facts["need"]) == ("strike-hits", 4)


def test_e3_a_double_is_critical_either_way():
    assert strike("erik=7 sword", "erik=8").roll(attack=(3, 3)).kinds[-1] == "strike-critical"
    assert strike("erik=7 sword", "erik=8").roll(attack=(4, 4)).question.why == "spectacle"


@pytest.mark.parametrize(("wounds", "erik"), [("sap", 5), ("separate", 8)])
def test_e4_damage_saps_erik_or_a_pool(wounds, erik):
    story = strike("erik=7 sword", "erik=8", wounds=wounds).roll(
        attack=(1, 2), location=1, damage=3
    )
    assert (story[1].profile.erik, life(story, 1)) == (erik, 5)


def test_e4_at_nothing_he_is_dead():
    story = strike("erik=7 sword", "erik=3").roll(attack=(1, 2), location=1, damage=6)
    assert (story[1].fate, life(story, 1), story[1].hurt_by) == ("dead", 0, 0)


@pytest.mark.parametrize(
    ("attacker", "target", "die", "location"),
    [
        *(
            ("", "", die, at)
            for die, at in enumerate(("legs", "torso", "arms", "arms", "chest", "head"), 1)
        ),
        ("mounted", "", 1, "torso"),
        ("mounted", "", 6, "head"),
        ("", "mounted", 6, "chest"),
        ("", "mounted", 1, "legs"),
        ("mounted", "mounted", 5, "chest"),
    ],
)
def test_e11_location(attacker, target, die, location):
    story = strike(f"erik=7 sword {attacker}", f"erik=8 {target}").roll(attack=(1, 2), location=die)
    assert story.match.events[-1].facts["location"] == location


@pytest.mark.parametrize(
    ("weapon", "damage"),
    [("dagger", 3), ("", 3), ("longbow", 3), ("sword", 5), ("javelin", 5), ("great-axe", 7)],
)
def test_e12_damage_by_weapon(weapon, damage):
    story = strike(f"erik=7 {weapon}", "erik=20").roll(attack=(1, 2), location=1, damage=5)
    assert life(story, 1) == 20 - damage


def test_e12_a_critical_adds_a_whole_die():
    story = strike("erik=7 dagger", "erik=20").roll(attack=(2, 2), location=1, damage=1, critical=6)
    assert life(story, 1) == 13


@pytest.mark.parametrize(
    ("armour", "hauberk", "stopped"),  # legs, torso, arms, chest, head
    [
        ("leather", "short", (0, 1, 0, 1, 0)),
        ("studded leather-cap", "short", (0, 2, 0, 2, 2)),
        ("mail-vest metal-cap", "long", (0, 3, 0, 3, 3)),
        ("hauberk helm", "short", (0, 4, 4, 4, 4)),
        ("hauberk", "long", (4, 4, 4, 4, 0)),
    ],
)
def test_e13_e15_armour_takes_its_value_off_where_it_covers(armour, hauberk, stopped):
    for die, value in zip((1, 2, 3, 5, 6), stopped, strict=True):
        story = strike("erik=7 sword", f"erik=9 {armour}", hauberk=hauberk)
        assert life(story.roll(attack=(1, 2), location=die, damage=6), 1) == 3 + value


def test_e13_armour_never_heals():
    story = strike("erik=7 sword", "erik=9 helm").roll(attack=(1, 2), location=6, damage=1)
    assert life(story, 1) == 9
    assert "armour-holds" in story.kinds


def test_e10_shield_then_parry_are_rolled_on_a_miss_too():
    story = Story([("erik=7 sword", 6, 6)], [("erik=8 shield parrying", 6, 6.8)])
    story.roll(start=6, start2=1).done().do("strike", 0, 1)
    story.roll(attack=(5, 6), shield=1, parry=(1, 2))
    assert story.kinds[-4:-1] == ["strike-misses", "shield-idle", "parry-idle"]


def test_e16_a_shield_matching_one_die_blocks():
    story = strike("erik=7 sword", "erik=8 shield").roll(attack=(1, 4), shield=4)
    assert "shield-blocks" in story.kinds
    assert life(story, 1) == 8


def test_e17_a_shield_matching_a_double_turns_a_critical_into_a_plain_hit():
    story = strike("erik=7 sword", "erik=8 sword shield")
    story.roll(attack=(2, 2), shield=2, location=1, damage=3)
    assert life(story, 1) == 5


def test_e14_e17_a_matched_fumble_brings_the_event_and_then_the_hack():
    story = strike("erik=7 sword", "erik=8 shield").roll(attack=(5, 5), shield=5, spectacle=(4, 4))
    assert hack_offered(story)
    assert story.question.side == 1


def test_e17_a_higher_die_earns_a_hack_though_the_blow_lands():
    story = strike("erik=7 sword", "erik=8 shield")
    assert hack_offered(story.roll(attack=(1, 2), shield=3, location=1, damage=2))


def test_e14_the_dead_take_no_hack_and_get_none():
    far = ("erik=5", 1, 1)
    story = strike("erik=7 sword", "erik=2 shield", far)
    assert not hack_offered(story.roll(attack=(1, 2), shield=3, location=1, damage=2))
    story = strike("erik=7 sword", "erik=8 shield").roll(attack=(4, 4), shield=6, spectacle=(1, 1))
    assert story.battle.result.winner == 1


def test_e14_shield_and_parry_together_earn_one_hack():
    story = strike("erik=7 sword", "erik=8 shield parrying")
    story.roll(attack=(3, 4), shield=6, parry=(1, 1)).do("hack", 1, 0).roll(attack=(5, 6))
    assert not hack_offered(story)


@pytest.mark.parametrize("guard", ["shield", "off-hand=dagger"])
@pytest.mark.parametrize(("die", "survives"), [(4, True), (5, False)])
def test_e18_a_fearsome_weapon_may_break_what_blocks_it(guard, die, survives):
    story = strike("erik=7 great-axe", f"erik=8 sword {guard}")
    story.roll(attack=(1, 2), shield=2, **{"break": die})
    assert bool(story[1].profile.guard(missile=False)) == survives
    assert life(story, 1) == 8


@pytest.mark.parametrize(
    ("attack", "parry", "stopped"),
    [
        ((1, 2), (3, 4), True),
        ((1, 2), (4, 5), False),
        ((1, 1), (3, 4), False),
        ((1, 1), (3, 3), True),
    ],
)
def test_e19_only_a_critical_parry_stops_a_critical(attack, parry, stopped):
    story = strike("erik=7 sword", "erik=8 parrying").roll(attack=attack, parry=parry)
    assert ("parry-stops" in story.kinds) == stopped
    assert ("location" in getattr(story.question, "why", "")) != stopped


def test_e19_a_plain_parry_stops_a_critical_that_the_shield_blunted():
    story = strike("erik=7 sword", "erik=8 shield parrying")
    assert "parry-stops" in story.roll(attack=(2, 2), shield=2, parry=(1, 2)).kinds


def test_e19_a_critical_parry_of_a_miss_earns_a_hack_and_a_fumbled_one_is_only_a_failure():
    assert hack_offered(strike("erik=7", "erik=8 parrying").roll(attack=(4, 5), parry=(2, 2)))
    story = strike("erik=7", "erik=8 parrying").roll(attack=(4, 5), parry=(6, 6))
    assert story.question.topic == "move"


def test_e19_a_parry_lasts_until_his_next_turn():
    story = duel("erik=7 sword", "erik=8").do("parry", 0)
    assert story.done()[0].profile.parrying
    assert not story.done()[0].profile.parrying


def earned_hack(attacker="erik=7 sword", target="erik=8 sword shield", **switches):
    return strike(attacker, target, **switches).roll(attack=(3, 4), shield=6)


def test_e20_no_shield_stops_a_free_hack():
    story = earned_hack("erik=7 sword shield").do("hack", 1, 0)
    assert life(story.roll(attack=(1, 2), location=1, damage=4), 0) == 3


def test_e20_a_free_hack_can_be_fumbled():
    story = earned_hack().do("hack", 1, 0).roll(attack=(6, 6), spectacle=(2, 3))
    assert story[1].profile.leg_wound


def test_e21_he_may_step_back_out_of_contact_unhacked():
    story = earned_hack()
    assert "Too far" in story.refusal("step-back", 1, 0, path=[(6, 7.9)])
    assert "out of contact" in story.refusal("step-back", 1, 0, path=[(6, 6.83)])
    story.do("step-back", 1, 0, path=[(6, 7.8)])
    assert story[1].at == (600, 780)
    assert story.question.why == "move"


def test_e21_he_may_draw_another_weapon():
    story = earned_hack(target="erik=8 sword axe shield").do("draw", 1, 0, item="axe")
    assert story[1].profile.weapons == ("axe", "sword")


@pytest.mark.parametrize(("swig", "left"), [("glory", 6), ("heartening", 7)])
def test_e21_a_swig_of_ale(swig, left):
    story = strike("erik=7 sword", "erik=8 shield", swig=swig)
    story.roll(attack=(1, 2), shield=6, location=1, damage=2).do("swig", 1, 0)
    assert life(story, 1) == left


def test_e21_ale_gives_back_only_what_was_lost():
    assert life(earned_hack(swig="heartening").do("swig", 1, 0), 1) == 8


def test_t10_a_two_handed_weapon_slings_the_shield():
    story = strike("erik=7 sword", "erik=8 great-axe shield").roll(attack=(1, 2))
    assert story.question.why == "location"

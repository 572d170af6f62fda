"""Where one B/X rule meets another."""

import pytest

from game.analysis.simulation import play_out
from game.core.errors import BadInput
from game.files.scenarios import load_setup
from game.rules import rule_set
from game.rules.translation import translate
from tests.rules.bx.fray import Fray, duel
from tests.story import box

TOUGH = "fighter hp=30 sword"


def test_v11_a_berserker_who_can_reach_the_enemy_may_not_stop_just_short():
    fray = duel("vikings", f"{TOUGH} berserk", TOUGH, apart=2).round()
    for verb in ("move", "run"):
        assert "must make for Bo" in fray.refusal(verb, 0, path=[(5, 3.7)])
    assert fray.refusal("move", 0, path=[(5, 4)]) == ""


@pytest.mark.parametrize(("verb", "weapon"), [("bash", "sword"), ("two-hands", "spear")])
def test_v5_v12_a_shield_lowered_again_in_a_tied_round_is_paid_for_again(verb, weapon):
    fray = duel("vikings", TOUGH, f"fighter hp=30 {weapon} shield").round()
    fray.to("melee", 1).do(verb, 1, 0).to().roll(attack=2).round(3, 3).roll(who_moves=1)
    fray.to("melee", 1).do(verb, 1, 0).to().roll(attack=2).round()
    assert fray.attack("strike", 0, 1, attack=2).need == 10


def test_v6_the_log_says_why_two_hands_give_no_second_die():
    hall = box("indoors", 0, 0, 12, 12)
    fray = duel("vikings", "fighter hp=9 battle-axe", TOUGH, hall).round()
    fray.to("melee", 0).do("strike", 0, 1).to().roll(attack=19, damage=4)
    assert "no room for two hands" in fray.why("wound")


def test_v14_each_way_of_using_a_natural_20_shows_its_odds():
    fray = duel("vikings", f"{TOUGH} str=13", "fighter hp=6 spear").round()
    fray.attack("strike", 0, 1, attack=20)
    top, hand = (fray.odds(verb, 0, 1) for verb in ("top-damage", "take-hand"))
    assert top.chances == {"mean_damage": 7, "kill": 1}
    assert hand.chances == pytest.approx({"mean_damage": 4.5, "kill": 1 / 3})
    assert all(target.hands_lost == 1 for _, target, _ in hand.outcomes)
    assert dict(top.workings)["Or maim"] == "d6+1, kills 33%"
    assert "never runs" in dict(top.workings)["The face"]  # he leads his side
    assert not any("maim" in name for name in fray.pick("top-damage")[0].marks)


def test_v14_the_odds_are_those_of_the_blow_that_was_struck():
    ogre = [(TOUGH, 5, 4.8)]
    fray = Fray("vikings", [(f"{TOUGH} berserk horned-helmet str=5", 5, 2)], ogre).round()
    fray.do("move", 0, path=[(5, 4)]).attack("brawl", 0, 1, attack=20)
    assert fray.odds("top-damage", 0, 1).chances["mean_damage"] == 3 + 3 - 2
    assert fray.odds("disfigure", 0, 1).summary.startswith("Best of 2d3, +d3−2")


def test_l7_the_odds_of_a_shot_heed_a_blizzard():
    ice, blizzard = rule_set("ice"), {"weather": "blizzard"}
    with pytest.raises(BadInput, match="L7"):
        ice.odds("bow", "hp=4", blizzard, 400)
    assert ice.odds("alfr bow", "hp=4", blizzard, 400).chances["hit"] == pytest.approx(0.6)


@pytest.mark.parametrize(
    ("words", "action", "weapon"),
    [("sword bow", None, "Bow"), ("sword spear", None, "Spear"), ("spear bow", "shoot", "Bow")],
)
def test_b14_the_odds_draw_the_missile_that_an_attack_needs(words, action, weapon):
    assert rule_set("vikings").odds(words, "hp=4", {}, 300, action).summary.startswith(weapon)


def test_l4_an_enchanted_weapon_on_his_belt_is_still_in_his_words():
    fray = duel("ice", "fighter hp=9 plus=2 sword bow", TOUGH, apart=5).round()
    fray.attack("shoot", 0, 1, attack=2)
    assert fray.rules.write(fray[0].profile) == "fighter hp=9 plus=2 sword bow"


def test_b14_a_battle_axe_beside_a_shield_takes_one_hand_in_erik():
    assert translate("fighter battle-axe shield", "erik") == "erik=5 axe shield"
    assert translate("fighter battle-axe", "erik") == "erik=5 great-axe"


def test_b8_a_free_blow_at_one_who_flees_leaves_a_declared_talent_alone():
    foes = [(TOUGH, 9, 2), (TOUGH, 5, 2.8), ("fighter hp=1", 4.2, 2)]
    fray = Fray("ice", [("skald hp=9 int=14 sword", 5, 2)], foes, morale="printed").round(1, 6)
    fray.attack("strike", 0, 3, attack=19, damage=6).round()
    fray.to("talents", 0).do("mind-blow", 0, 1).to().roll(morale=(6, 6), attack=2)
    assert fray.to().question.why == "save"


@pytest.mark.parametrize("rules", ["vikings", "ice"])
def test_b14_an_erik_rating_is_refused_with_what_to_give_instead(rules):
    with pytest.raises(BadInput, match="level= and hp="):
        rule_set(rules).odds("erik=7 sword", "hp=4", {})


def test_v1_v4_the_morning_after_has_shopping_and_room_for_two_hands():
    setup = load_setup("the-morning-after")
    events = [e for seed in (1, 2, 3) for e in play_out(setup, ("thrall",) * 2, seed).events]
    assert sum(event.rule == "V1" for event in events) == 3 * 12
    assert any("V4" in event.facts.get("also", "").split() for event in events)

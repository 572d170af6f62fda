"""V1 to V19."""

import pytest

from game.core.errors import BadInput
from game.core.table import SetupTable
from game.rules import rule_set
from tests.rules.bx.fray import Fray, duel
from tests.story import box, spot

RULES = rule_set("vikings")
MAN, TOUGH = "fighter hp=8 sword", "fighter hp=30 sword"
HALL = box("indoors", 0, 0, 12, 12)


def vikings(first, second, *shapes, **more):
    return duel("vikings", first, second, *shapes, **more)


def brawling(first="fighter hp=20", second=f"{TOUGH} chain", *others):
    fray = Fray("vikings", [(first, 5, 2), *others], [(second, 5, 2.8)]).round()
    return fray.attack("brawl", 0, 1 + len(others), attack=17, damage=1)


def test_v1_case_600_silver_buys_chain_shield_and_sword_but_no_helmet():
    shop, kit = RULES.shop, RULES.read("fighter leader bow")
    purse = shop.roll_purse(SetupTable(lambda count, sides: (2,) * count))
    goods = ("chain", "shield", "sword")
    assert purse == shop.cost(goods) == 600
    assert shop.dress(kit, purse, goods) == "fighter silver=600 sword shield chain leader"
    with pytest.raises(BadInput, match=r"costs 700 silver, and he has 600 \(V1\)"):
        shop.dress(kit, purse, (*goods, "helmet"))


@pytest.mark.parametrize("words", ["fighter", "half-giant", "dwarf", "thief", "fighter lost-hand"])
@pytest.mark.parametrize("purse", [300, 700, 1800])
def test_v1_suggestions_are_armed_affordable_and_not_all_alike(words, purse):
    shop, kit = RULES.shop, RULES.read(words)
    baskets = {shop.suggest(kit, purse, taste) for taste in range(shop.tastes)}
    assert len(baskets) == shop.tastes
    for goods in baskets:
        assert set(goods) & {"sword", "battle-axe", "hand-axe", "spear", "sax"}
        assert shop.receipt(RULES.read(shop.dress(kit, purse, goods)))[0] == purse


def test_v1_with_bought_gear_those_who_have_not_shopped_do_so_in_the_log():
    first = [("fighter hp=7 bow", 2, 2), ("fighter silver=300 sax", 4, 2)]
    fray = Fray("vikings", first, [("hd=1 spear", 5, 9)], gear="bought")
    fray.roll(silver=(2, 2, 2), taste=6)
    assert (fray.card(0).kit, fray.card(0).strength) == (("sword", "shield", "chain"), 7)
    assert (fray.kinds[:2], fray.weapons(1), fray.weapons(2)) == (
        ["buys", "bought"],
        ["sax"],
        ["spear"],
    )


def test_v2_case_chain_shield_helmet_and_dexterity_13_are_ac_1():
    fray = vikings(f"{MAN} str=13", f"{MAN} chain shield helmet dex=13").round()
    assert (fray.line(1, "AC"), fray.attack("strike", 0, 1, attack=2).need) == ("1", 17)
    assert fray.do("retreat", 1, path=[(5, 4)]).roll(attack=2).need == 13


def test_v3_horns_add_a_d3_to_a_charge_and_to_nothing_else():
    fray = vikings(f"{MAN} horned-helmet", TOUGH, apart=2).round().do("move", 0, path=[(5, 5)])
    assert fray.attack("strike", 0, 1, attack=10, damage=4, horns=3)[1].profile.hp == 23
    assert fray.round().attack("strike", 0, 1, attack=10, damage=4)[1].profile.hp == 19


def test_v4_a_bow_in_two_hands_rolls_one_die():
    fray = vikings("fighter str=18 bow", TOUGH, apart=3).round()
    assert fray.attack("shoot", 0, 1, attack=15, damage=2)[1].profile.hp == 28


def test_v5_a_spear_in_two_hands_is_slow_and_slings_the_shield_until_the_enemy_has_acted():
    fray = vikings("fighter hp=9 spear shield", TOUGH).round(1, 6)
    fray.attack("two-hands", 0, 1, attack=15, damage=(5, 2))
    assert (fray[1].profile.hp, fray.model(0).shield) == (25, "slung")
    assert fray.round(1, 6).attack("strike", 1, 0, attack=2).need == 10
    assert (fray.line(0, "AC"), fray.model(0).shield) == ("7", "held")


def test_v5_one_who_starts_with_both_hands_on_the_spear_may_change_his_grip():
    fray = vikings("fighter spear shield two-hands", MAN).round()
    assert fray.line(0, "AC") == "9"
    assert fray.do("draw", 0, item="spear").line(0, "AC") == "7"


@pytest.mark.parametrize(("weapon", "need"), [("sax", 10), ("", 10), ("sword", 12)])
def test_v6_indoors_only_saxes_and_fists_swing_freely(weapon, need):
    fray = vikings(f"fighter {weapon}", MAN, HALL).round()
    assert fray.attack("strike", 0, 1, attack=2).need == need


def test_v6_indoors_two_hands_give_no_second_die():
    fray = vikings("fighter battle-axe", TOUGH, HALL).round().attack("strike", 0, 1)
    assert fray.to().roll(attack=15).question.count == 1


def test_v7_a_quiver_holds_six_and_a_sling_reaches_9_inches():
    fray = vikings("fighter bow sling", TOUGH, apart=8.5)
    for _ in range(6):
        fray.round().attack("shoot", 0, 1, attack=2)
    assert (fray.need, fray.line(0, "Arrows")) == (10, "0 of 6")
    assert fray.round().attack("shoot", 0, 1, attack=2).need == 11
    assert fray.last("missile-misses").facts["weapon"] == "sling"
    with pytest.raises(BadInput, match='reaches 9"'):
        RULES.odds("sling", MAN, {}, 901)


def test_v8_a_half_giant_is_big_and_strong_but_no_fighter():
    fray = Fray("vikings", [("half-giant hp=9 sword shield", 5, 2)], [(MAN, 5, 3)])
    assert (fray[0].radius, fray[0].profile.scores.strength) == (60, 16)
    assert fray.question.side == 1, "he is not asked to go berserk"
    assert "Only a fighter" in fray.round().to("melee").refusal("bash", 0, 1)


@pytest.mark.parametrize(("face", "rages"), [(15, True), (16, False)])
def test_v9_case_a_half_giant_rages_on_a_failed_save(face, rages):
    fray = vikings("half-giant level=2 hp=9", MAN).round().attack("strike", 1, 0, attack=2)
    assert fray.roll(save=face)[0].profile.berserk == rages


def test_v9_a_half_giant_left_in_peace_makes_no_save():
    assert vikings("half-giant", MAN).round().to().question.why == "initiative"


def test_v10_case_a_berserker_with_a_battle_axe_strikes_first_for_7():
    fray = vikings("fighter str=16 battle-axe", TOUGH).do("berserk", 0).round(1, 6)
    assert fray.question.side == 0
    fray.attack("strike", 0, 1, attack=15, damage=(2, 5, 3))
    assert (fray[1].profile.hp, fray.question.side) == (23, 1)
    assert "berserk" in fray.model(0).signs


def test_v11_a_berserker_never_leaves_and_cannot_be_held_back():
    fray = vikings(f"{MAN} berserk", TOUGH).round()
    for verb in ("withdraw", "retreat"):
        assert "(V11)" in fray.refusal(verb, 0, path=[(4, 2)])
    assert fray.to().roll(attack=15, damage=(1, 4))[1].profile.hp == 26


def test_v11_a_free_berserker_makes_for_the_nearest_and_throws_nothing():
    fray = Fray("vikings", [("fighter spear berserk", 5, 2)], [(MAN, 5, 8), (MAN, 11.5, 2)]).round()
    assert "must make for Bo" in fray.refusal("move", 0, path=[(9, 2)])
    assert "must make for Bo" in fray.refusal("move", 0, path=[(5, 3)])
    assert fray.refusal("move", 0, path=[(5, 5.9)]) == ""
    assert fray.done()[0].at == spot(5, 5.99)
    assert fray.question.side == 1


def test_v12_case_a_bash_is_2_easier_and_costs_the_shield_until_the_enemy_has_acted():
    fray = vikings(f"{MAN} level=4 chain shield", f"{MAN} chain helmet").round()
    assert fray.line(0, "AC") == "3"
    assert (fray.attack("bash", 0, 1, attack=2).need, fray.line(0, "AC")) == (11, "5")
    assert (fray.attack("strike", 1, 0, attack=2).need, fray.line(0, "AC")) == (14, "3")


def test_v12_a_bashed_shield_is_still_down_for_slow_blows():
    fray = vikings(f"{MAN} shield", "fighter battle-axe").round().attack("bash", 0, 1, attack=2)
    assert fray.attack("strike", 1, 0, attack=2).need == 10


@pytest.mark.parametrize(("die", "shield"), [(4, "broken"), (3, "held")])
def test_v13_case_an_axe_at_a_shield(die, shield):
    fray = vikings("fighter str=13 hand-axe", f"{MAN} chain shield dex=13").round()
    fray.attack("break-shield", 0, 1, attack=10, damage=die)
    assert (fray.need, fray.model(1).shield, fray[1].profile.hp) == (10, shield, 8)


def test_v13_case_a_sword_may_not_try_a_shield_and_v5_cannot_be_broken():
    fray = vikings(MAN, f"{MAN} shield").round().to("melee")
    assert "It takes an axe" in fray.refusal("break-shield", 0, 1)
    assert "(V5)" in fray.refusal("break-haft", 0, 1)


@pytest.mark.parametrize(
    ("dice", "left"),
    [
        ({"attack": 10, "damage": 3}, ["sax"]),
        ({"attack": 10, "damage": 2}, ["spear", "sax"]),
        ({"attack": 20}, ["sax"]),
    ],
)
def test_v13_a_haft_breaks_on_3(dice, left):
    fray = vikings(MAN, "fighter spear sax chain shield").round()
    assert fray.attack("break-haft", 0, 1, **dice).weapons(1) == left


def test_v14_case_a_spears_20_is_7_damage_or_an_eye():
    def twenty():
        return vikings("fighter hp=9 str=13 spear", TOUGH).round().attack("strike", 0, 1, attack=20)

    assert twenty().question.verbs == ("top-damage", "take-eye")
    assert twenty().pick("top-damage")[1].profile.hp == 23
    fray = twenty().pick("take-eye").roll(damage=2)
    assert (fray[1].profile.hp, fray.attack("strike", 1, 0, attack=2).need) == (27, 11)


@pytest.mark.parametrize(
    ("weapon", "verb", "injuries"),
    [
        ("sword", "strike", ("take-hand", "take-eye", "disfigure")),
        ("hand-axe", "strike", ("take-hand", "disfigure")),
        ("hand-axe", "throw", ("take-eye",)),
        ("sax", "strike", ("take-eye", "disfigure")),
        ("sword", "brawl", ("disfigure",)),
    ],
)
def test_v15_each_weapon_has_its_injuries(weapon, verb, injuries):
    fray = vikings(f"fighter {weapon}", TOUGH, apart=int(verb == "throw")).round()
    assert fray.attack(verb, 0, 1, attack=20).question.verbs[1:] == injuries


def maimed(fray, injury):
    return fray.round().attack("strike", 0, 1, attack=20).pick(injury).roll(damage=1)


def test_v15_one_hand_drops_shield_and_bow_and_with_none_he_is_out():
    fray = vikings(MAN, "fighter hp=30 battle-axe bow spear shield")
    start = fray[1].profile
    assert maimed(fray, "take-hand").card(1).kit == ("spear",)
    assert "only one hand" in fray.to("melee", 1).refusal("two-hands", 1, 0)
    assert RULES.write(RULES.recovered(start, fray[1].profile)) == "fighter hp=30 spear lost-hand"
    assert maimed(fray, "take-hand")[1].fate == "out"


def test_v15_one_eye_spoils_his_aim_and_with_none_he_cannot_attack():
    assert RULES.odds("bow lost-eye", MAN, {}, 800).chances["hit"] == pytest.approx(0.45)
    fray = maimed(vikings(MAN, f"{TOUGH} lost-eye"), "take-eye")
    assert fray.card(1).spent
    assert "blind" in RULES.actions["strike"].refusal(fray.battle, fray[1])


def test_v15_the_disfigured_check_morale_at_once_and_lower_ever_after():
    def spoilt():
        second = [(TOUGH, 5, 2.8), (f"{MAN} leader", 9, 9)]
        return maimed(Fray("vikings", [(MAN, 5, 2)], second), "disfigure")

    assert spoilt().roll(morale=(4, 4)).line(1, "Morale") == "6"
    fray = spoilt().roll(morale=(4, 5))
    assert fray[1].fate == "fleeing"
    fray.roll(attack=8, damage=1)  # the free blow at his back
    assert fray[1].at[1] > 1000


def test_v16_case_fists_ignore_armour_and_lock_a_brawl():
    fray = vikings("fighter str=13", f"{MAN} chain shield helmet").round()
    fray.attack("strike", 0, 1, attack=17, damage=2)
    assert (fray.need, fray[1].profile.hp) == (11, 5)
    assert "Brawling" in fray.card(0).status and "Brawling" in fray.card(1).status


@pytest.mark.parametrize(("verb", "fate"), [("spare", "out"), ("kill", "dead")])
def test_v16_fists_need_not_kill(verb, fate):
    fray = vikings(MAN, "fighter hp=1").round().attack("brawl", 0, 1, attack=15, damage=1)
    assert fray.pick(verb)[1].fate == fate


def test_v17_brawlers_stay_put_and_use_only_fists_and_saxes():
    fray = brawling("fighter hp=20 chain helmet", "fighter hp=20 hand-axe sax")
    assert "(V17)" in fray.refusal("retreat", 1, path=[(5, 4)])
    assert "(V17)" in fray.to("melee").refusal("break-haft", 1, 0)
    fray.attack("strike", 1, 0, attack=10, damage=6)
    assert (fray.need, fray[0].profile.hp, fray.model(1).weapon) == (10, 14, "sax")


def test_v17_outsiders_meet_armour_lock_nobody_and_cannot_be_struck():
    fray = brawling("fighter hp=20", f"{TOUGH} chain", (MAN, 5.8, 2.8), ("fighter", 4.2, 2.8))
    assert fray.attack("strike", 1, 3, attack=2).need == 14
    assert "Brawling" not in fray.attack("brawl", 2, 3, attack=15, damage=1).card(2).status
    assert "locked in a brawl with Arne" in fray.to("melee", 1).refusal("strike", 3, 1)


def test_v18_case_an_18_knocks_out_for_2d6_rounds():
    second = [(f"{TOUGH} chain shield helmet", 5, 2.8), (f"{MAN} leader", 9, 9)]
    fray = Fray("vikings", [("fighter str=13", 5, 2)], second, morale="off").round()
    fray.attack("strike", 0, 1, attack=18, damage=2, knockout=(3, 4))
    assert (fray[1].fate, fray[1].profile.hp) == ("senseless", 27)
    fray.round().attack("strike", 0, 1, damage=1)  # B4: no roll against the helpless
    for _ in range(6):
        assert fray.to()[1].fate == "senseless"
        fray.round()
    assert (fray.to()[1].fate, fray.last("wakes").after.round) == ("fighting", 8)


def test_v18_the_senseless_count_as_down():
    fray = brawling().round().attack("strike", 0, 1, attack=19, damage=1, knockout=(1, 1))
    assert (fray.battle.result.winner, fray.card(0).status) == (0, ())


def test_v19_a_hit_that_does_no_damage_ends_the_brawl():
    fray = brawling().attack("escape", 1, 0, attack=9)
    assert "Brawling" in fray.card(1).status
    fray.round(1, 6).attack("escape", 1, 0, attack=10)
    assert "Too far" in fray.refusal("step-back", 1, path=[(5, 3.9)])
    fray.do("step-back", 1, path=[(5, 3.8)])
    assert (fray.card(1).status, fray[0].profile.hp) == ((), 20)


def test_v19_a_berserker_may_not_try():
    fray = brawling().to("rage", 1).do("berserk", 1).round().to("melee", 1)
    assert "never lets go" in fray.refusal("escape", 1, 0)


def test_v18_on_a_tie_one_who_is_knocked_out_is_not_yet_helpless_and_strikes_back():
    fray = Fray("vikings", [("fighter hp=9", 5, 2), (MAN, 5.8, 2.8)], [(TOUGH, 5, 2.8)])
    fray.round(2, 2).roll(who_moves=1).attack("strike", 0, 2, attack=18, damage=1, knockout=(1, 1))
    fray.attack("strike", 1, 2, attack=2).attack("strike", 2, 0, attack=15, damage=4)
    assert (fray[0].profile.hp, fray[2].fate) == (5, "senseless")

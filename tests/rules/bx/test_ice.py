"""L1 to L20, and B12."""

import pytest

from game.core.contact import gap
from game.core.deployment import muster, zone
from game.core.match import Match
from game.core.record import Record
from game.files.scenarios import load_setup
from game.rules import rule_set
from tests.rules.bx.fray import Fray, duel
from tests.story import box, shape

RULES = rule_set("ice")
MAN, TOUGH = "skald hp=8 sword", "skald hp=30 sword"


def ice(first, second, *shapes, **more):
    return duel("ice", first, second, *shapes, **more)


def need(first, second):
    return ice(first, second).round().attack("strike", 0, 1, attack=2).need


def band(words, y):
    return [(each, 1 + 1.5 * place, y) for place, each in enumerate(words)]


@pytest.mark.parametrize(
    ("calling", "die", "saves", "body"),
    [
        ("huntsman", 6, (16, 14), "man"),
        ("skald", 6, (16, 14), "man"),
        ("magician", 4, (15, 15), "magician"),
        ("alfr", 6, (15, 12), "elf"),
        ("dvergr", 8, (12, 10), "dwarf"),
    ],
)
def test_l1_classes(calling, die, saves, body):
    fray = ice(f"{calling} level=3", f"{calling} level=4")
    assert RULES.mode.calling(fray[0].profile).hit_die == die
    assert tuple(RULES.mode.save(fray[n].profile) for n in (0, 1)) == saves
    assert fray.model(0).body == body


def test_l2_thac0_falls_with_each_level():
    assert [need(f"skald level={level} sword", MAN) for level in range(1, 6)] == [10, 9, 8, 7, 6]


def test_l3_case_a_huntsman_adds_his_level_to_missiles_only():
    huntsman, foe = "huntsman level=2 dex=13 bow dagger", f"{MAN} leather shield"
    assert ice(huntsman, foe, apart=8).round().attack("shoot", 0, 1, attack=2).need == 9
    assert need(huntsman, foe) == 12


def test_l3_a_thief_adds_his_level_against_the_unaware_and_doubles_melee_damage():
    fray = ice("thief level=2 dagger", f"{TOUGH} unaware").round()
    assert (fray.attack("strike", 0, 1, attack=7, damage=3).need, fray[1].profile.hp) == (7, 24)
    assert fray.round().attack("strike", 0, 1, attack=2).need == 9


@pytest.mark.parametrize(
    ("weapon", "damage"),
    [
        ("dagger", "d4"),
        ("battle-axe", "d6"),
        ("pole-arm", "d8"),
        ("crossbow", "d8"),
        ("sword plus=2", "d10"),
        ("pole-arm plus=3", "d12"),
    ],
)
def test_l4_weapon_dice(weapon, damage):
    fray = ice(f"skald {weapon} chain", MAN)
    assert (fray.line(0, "Damage"), fray.line(0, "Move")) == (damage, '4"')


def test_l4_only_pole_arms_and_bows_sling_the_shield():
    fray = ice("skald battle-axe shield", "skald pole-arm shield")
    assert (fray.line(0, "AC"), fray.line(1, "AC")) == ("8", "9")


def test_l5_l19_case_a_monster_against_chain_and_shield():
    foes = ("fighter chain shield", "fighter chain shield defending", "skald chain shield")
    assert [need("hd=2 damage=d6", foe) for foe in foes] == [15, 17, 14]
    assert need("hd=2 damage=d6", "skald chain shield full-helm") == 15


@pytest.mark.parametrize(
    ("face", "sky"), [(2, ""), (3, "snowfall"), (5, "snowfall"), (6, "blizzard")]
)
def test_l6_weather(face, sky):
    fray = ice(MAN, MAN, weather="rolled").roll(weather=face)
    assert RULES.weather(fray.battle) == sky


@pytest.mark.parametrize(("dice", "apart"), [((1, 1), 200), ((6, 6), 1200)])
def test_l6_the_zones_shift_to_2d6_inches_apart(dice, apart):
    start = muster(RULES, load_setup("a-meeting-in-the-snow", switches={"weather": "snowfall"}), 1)
    match = Match(RULES, Record(1, 1, ("human", "human"), start), by_hand=lambda throw: True)
    match.throw(dice)
    battle = match.battle
    assert min(x for x, _ in zone(battle, 1)) - max(x for x, _ in zone(battle, 0)) == apart
    in_zone = [figure for figure in battle.side(0) if not battle.recruit(figure).at]
    assert apart <= min(gap(a, b) for a in in_zone for b in battle.side(1)) < apart + 50


def test_l6_but_only_as_far_as_the_map_allows():
    fray = ice(MAN, MAN, weather="snowfall").roll(distance=(6, 6))
    assert fray.last("meeting-cramped").facts["apart"] == '6"'


@pytest.mark.parametrize(
    ("calling", "apart", "sees"), [("skald", 3, True), ("skald", 3.1, False), ("alfr", 6, True)]
)
def test_l7_nobody_shoots_or_glares_at_what_he_cannot_see(calling, apart, sees):
    fray = ice(f"{calling} int=14 bow", MAN, apart=apart, weather="blizzard").roll(distance=(3, 3))
    for verb in ("shoot", "mind-blow"):
        assert any(RULES.actions[verb].choices(fray.battle, fray[0])) == sees


@pytest.mark.parametrize(
    ("face", "movers"), [(2, None), (3, (2, 3, 4, 5)), (4, (0, 1, 2, 3, 4, 5))]
)
def test_l8_case_two_of_six_in_full_helms(face, movers):
    first = band([f"{MAN} full-helm"] * 2 + [MAN] * 4, 2)
    fray = Fray("ice", first, [(MAN, 5, 10)], surprise="rolled").roll(surprise1=face, surprise2=5)
    if movers:
        assert fray.round().question.figures == movers
    else:
        assert fray.to("move").done().question.why == "initiative"
    assert len(fray.round().question.figures) == 6


def test_l8_a_side_all_in_full_helms_is_surprised_on_3():
    fray = ice(f"{MAN} full-helm", MAN, surprise="rolled").roll(surprise1=3, surprise2=3)
    assert "free-round" in fray.to("move").kinds


@pytest.mark.parametrize(
    ("hearer", "fame", "score"), [(MAN, 64, 10), ("dvergr", 32, 8), ("hd=4 damage=d10", 0, 8)]
)
def test_l9_case_reputation_is_halved_abroad(hearer, fame, score):
    fray = ice("fighter level=4 cha=13 major-wounds=2", hearer, apart=4)
    assert fray.line(0, "Reputation") == f"{fame}%"
    fray.pick("boast").roll(reputation=40, reaction=(3, 4))
    assert fray.last("renowned", "unheard-of").facts["need"] == fame
    assert fray.last("reaction-unsure", "reaction-indifferent").facts["score"] == score


def test_l9_outstanding_scores_add_5_each():
    assert ice("skald str=14 wis=18 dex=13", MAN).line(0, "Reputation") == "10%"


def test_l9_a_bad_wound_survived_is_remembered():
    start = ice(MAN, MAN)[0].profile
    assert [RULES.recovered(start, start.hurt(n)).major_wounds for n in (3, 4)] == [0, 1]


def boasted(*dice, hearers=(MAN, MAN, "skald hp=2", MAN)):
    fray = Fray("ice", [(MAN, 5, 2)], band(hearers, 9))
    return fray.pick("boast").roll(reputation=50, reaction=dice)


@pytest.mark.parametrize(
    ("dice", "morale"),
    [((1, 1), 9), ((1, 4), 9), ((3, 3), 8), ((4, 4), 8), ((4, 5), 7), ((5, 6), 7), ((6, 6), 6)],
)
def test_l10_b12_the_reaction_changes_morale(dice, morale):
    assert boasted(*dice).line(2, "Morale") == str(morale)


def test_l10_the_odds_of_a_boast_are_shown():
    shown = ice("skald level=2", MAN).odds("boast", 0, 1).chances
    cowed, angered = 0.2 * 21 / 36 + 0.8 * 10 / 36, 0.2 * 3 / 36 + 0.8 * 10 / 36
    assert shown == pytest.approx({"known": 0.2, "cowed": cowed, "angered": angered})


def test_l10_on_2_they_take_the_first_initiative_only():
    fray = boasted(1, 1).pick("keep-quiet")
    assert (fray.question.topic, fray.question.side) == ("move", 1)
    assert fray.round(6, 1).question.side == 0


def test_l10_if_both_would_take_the_initiative_they_roll():
    fray = boasted(1, 1).pick("boast").roll(reputation=50, reaction=(1, 1))
    assert fray.question.why == "initiative"


def test_l10_on_12_the_weakest_follower_of_four_goes_home():
    assert boasted(6, 6)[3].fate == "went-home"
    assert "goes-home" not in boasted(6, 6, hearers=(MAN, MAN, MAN)).kinds


def test_l10_a_boast_gives_up_the_free_round():
    fray = ice(MAN, MAN, apart=4, surprise="rolled").roll(surprise1=1, surprise2=6)
    assert (fray.question.side, fray.question.topic) == (1, "boast-or-ambush")
    fray.pick("boast").roll(reputation=50, reaction=(3, 4))
    assert fray.pick("keep-quiet").question.why == "initiative"


def test_l11_two_handed_weapons_are_not_slow():
    fray = ice("skald pole-arm", TOUGH).round().attack("strike", 0, 1, attack=15, damage=8)
    assert (fray[1].profile.hp, fray.question.side) == (22, 1)


@pytest.mark.parametrize(("level", "friend", "first"), [(3, 3.5, 0), (3, 2, 1), (2, 3.5, None)])
def test_l12_case_a_lone_fighter_adds_his_level(level, friend, first):
    own = [(f"fighter level={level} sword", 2, 2), (MAN, 2.8 + friend, 2)]
    fray = Fray("ice", own, [(MAN, 5, 10)]).round(2, 4)
    if first is None:
        assert fray.question.why == "who-moves"
    else:
        assert fray.question.figures == ((0,), (2,))[first]


def charged(*shapes, hp=8):
    fray = ice("skald hp=20 pole-arm", f"skald hp={hp} sword", *shapes, apart=2).round(1, 6)
    return fray.do("move", 1, path=[(5, 2)])


def test_l13_outdoors_a_pole_arm_meets_the_charge_as_its_attack_for_the_round():
    fray = charged().roll(attack=15, damage=7).attack("strike", 1, 0, attack=2)
    assert fray[1].profile.hp == 1
    assert fray.done().question.why == "initiative"
    assert fray.round(1, 6).to("melee").question.side == 1
    assert charged().roll(attack=15, damage=8).battle.result.winner == 0


def test_l13_indoors_it_strikes_last():
    fray = charged(box("indoors", 0, 0, 12, 12)).round().attack("strike", 0, 1)
    assert fray.attack("strike", 1, 0, attack=2).roll(attack=15, damage=3)[1].profile.hp == 5


@pytest.mark.parametrize(
    ("words", "uses"),
    [
        ("fighter int=13", 0),
        ("thief int=14", 1),
        ("magician level=3 int=14", 4),
        ("alfr level=2", 2),
        ("dvergr int=18", 0),
    ],
)
def test_l14_uses(words, uses):
    assert ice(words, MAN)[0].profile.talents == uses


@pytest.mark.parametrize(("dice", "hp"), [({"save": 16}, 8), ({"save": 15, "damage": 5}, 3)])
def test_l14_a_magicians_mind_blow_comes_in_his_turn(dice, hp):
    fray = ice("magician dagger", MAN, apart=6).round().to("talents")
    assert fray.odds("mind-blow", 0, 1).chances["hit"] == pytest.approx(0.75)
    fray.do("mind-blow", 0, 1).roll(**dice)
    assert (fray[1].profile.hp, fray.line(0, "Talents"), fray.question.side) == (hp, "0 of 1", 1)


def test_l14_warriors_talents_come_last_and_together():
    fray = ice("skald hp=1 int=14", "thief hp=1 int=14", apart=3).round()
    fray.to("talents").do("mind-blow", 0, 1).to("talents").do("mind-blow", 1, 0)
    fray.roll(save1=2, damage1=1, save2=2, damage2=1)
    assert (fray[0].fate, fray[1].fate) == ("dead", "dead")


def test_l14_mending_needs_contact_and_stops_at_his_start():
    first = [(MAN, 5, 2), ("magician", 5, 1.2), ("magician", 9, 1)]
    fray = (
        Fray("ice", first, [(MAN, 5, 2.8)]).round(1, 6).attack("strike", 3, 0, attack=15, damage=2)
    )
    assert "not in contact" in fray.to("talents").refusal("mend", 2, 0)
    assert fray.odds("mend", 1, 0).headline == (("Heals", "1.8"),)
    assert fray.do("mend", 1, 0).roll(mend=6)[0].profile.hp == 8


def test_l15_a_crossbow_shoots_every_other_round():
    fray = ice("skald crossbow", TOUGH, apart=5).round().attack("shoot", 0, 1, attack=2)
    assert "(L15)" in fray.round().to("missiles").refusal("shoot", 0, 1)
    assert fray.do("reload", 0).question.side == 1
    assert fray.round().attack("shoot", 0, 1, attack=15, damage=8)[1].profile.hp == 22


def fumble(fray, **dice):
    return fray.round().attack("strike", 0, 1, attack=1, **dice).weapons(0)


def test_l16_case_a_spear_is_ruined_and_a_sword_whittled_away():
    assert fumble(ice("skald spear", MAN)) == []
    fray = ice("skald sword", MAN)
    assert fumble(fray, breakage=5) == ["short sword"]
    assert fumble(fray, breakage=4) == ["dagger"]
    assert fumble(fray) == []
    assert "broken-weapon" in fray.model(0).signs


@pytest.mark.parametrize(
    ("weapon", "left"),
    [
        ("battle-axe", [None] * 4 + ["battle axe"] * 2),
        ("short-sword", [None] * 3 + ["dagger"] * 3),
        ("sword", [None] * 2 + ["dagger"] * 2 + ["short sword"] * 2),
    ],
)
def test_l16_the_breakage_die(weapon, left):
    after = [fumble(ice(f"skald {weapon}", MAN), breakage=face) for face in range(1, 7)]
    assert after == [[name] if name else [] for name in left]


@pytest.mark.parametrize(
    ("plus", "foe", "rolls"),
    [
        (1, "hd=3", False),
        (1, "hd=4", True),
        (1, "skald battle-axe plus=1", True),
        (1, "skald level=5 sword", False),
        (2, "hd=6", False),
        (2, "hd=7", True),
    ],
)
def test_l17_case_enchanted_weapons(plus, foe, rolls):
    dice = {"breakage": 6} if rolls else {}
    left = fumble(ice(f"skald sword plus={plus}", foe), **dice)
    assert left == [f"+{plus} {'short ' * rolls}sword"]


def test_l18_case_a_rider_with_one_weapon_against_a_man_on_foot():
    rider, foe = "fighter level=3 str=13 sword", f"{MAN} chain shield"
    assert need(f"{rider} mounted", foe) == need(f"{rider} sled", foe) == 7
    assert need(f"{rider} mounted off-hand=dagger", foe) == 9
    assert need(f"{rider} mounted", f"{foe} mounted") == 9


def test_l18_snow_slows_horses_and_speeds_sleds():
    clear = ice("skald mounted", "skald sled")
    snow = ice("skald mounted", "skald sled", weather="snowfall").roll(distance=(3, 3))
    assert [f.line(n, "Move") for f in (clear, snow) for n in (0, 1)] == ['8"', '4"', '4"', '6"']


def test_l19_shield_defence_takes_his_attack_and_lasts_until_the_enemy_has_acted():
    fray = ice(f"{MAN} shield", MAN).round(1, 6).to("melee", 0).do("defend", 0)
    assert fray.round(1, 6).attack("strike", 1, 0, attack=2).need == 13
    assert fray.line(0, "AC") == "8"


def test_l19_he_may_defend_while_withdrawing_but_not_after_a_run():
    fray = ice(f"{MAN} shield", MAN).round().do("withdraw", 0, path=[(4, 2)]).do("defend", 0)
    assert (fray[0].at, fray.line(0, "AC")) == ((400, 200), "6")
    fray = ice(f"{MAN} shield", MAN, apart=3).round().do("run", 0, path=[(11, 2)])
    assert fray.question.side == 1


def test_l20_two_weapons_roll_a_die_each_and_the_better_counts():
    fray = ice("skald sword off-hand=dagger", TOUGH).round()
    assert fray.attack("strike", 0, 1, attack=15, damage1=2, damage2=4)[1].profile.hp == 26


@pytest.mark.parametrize(("face", "left"), [(1, "dagger"), (2, "spear")])
def test_l20_an_even_chance_picks_the_one_that_breaks(face, left):
    fray = ice("skald spear off-hand=dagger", MAN)
    assert (fumble(fray, which_weapon=face), fray[0].profile.off_hand) == ([left], "")


def defended(*shapes, foe="huntsman hp=8 bow", apart=5):
    """He defends after the enemy has acted, and then wins the initiative."""
    fray = ice("fighter hp=30 sword shield", foe, *shapes, apart=apart).round(1, 6)
    fray.to("melee", 0).do("defend", 0).round(6, 1)
    assert fray.line(0, "AC") == "5"
    return fray


@pytest.mark.parametrize(("verb", "ac"), [("move", 5), ("run", 7)])
def test_l19_a_run_ends_a_defence_that_was_taken_up_the_round_before(verb, ac):
    fray = defended().do(verb, 0, path=[(3, 2)]).attack("shoot", 1, 0, attack=2)
    assert f"against AC {ac}" in fray.why("missile-misses")


def test_l19_so_does_a_retreat_but_not_a_withdrawal():
    retreated = defended(foe=MAN, apart=0).do("retreat", 0, path=[(3, 2)]).roll(attack=2)
    withdrawn = defended(foe=MAN, apart=0).do("withdraw", 0, path=[(4, 2)]).done()
    assert [fray.line(0, "AC") for fray in (retreated, withdrawn)] == ["7", "5"]


def test_l19_so_does_climbing_a_wall():
    fray = defended(shape("obstacle", (0, 1.47), (12, 1.47)))
    fray.match.answer(next(RULES.actions["cross"].choices(fray.battle, fray[0])))
    assert fray.roll(cross=1).line(0, "AC") == "7"


def test_l19_so_does_flight():
    band = [(MAN, 9, 2), ("fighter hp=8 sword shield defending", 2, 3), ("skald hp=1", 5, 2)]
    fray = Fray("ice", band, [(MAN, 5, 2.8)], morale="printed").round(3, 4)
    fray.attack("strike", 3, 2, attack=19, damage=6).to().roll(morale=(6, 6))
    assert fray.last("flees", "fled").after.figures[1].profile.defending is False

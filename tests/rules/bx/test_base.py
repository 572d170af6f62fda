"""B1 to B16. Most are played in Vikings, which changes least."""

import pytest

from game.core.dice import Generator
from game.core.errors import BadInput
from game.core.questions import Choice
from game.core.setup import Goal
from game.core.table import SetupTable
from game.rules import rule_set
from tests.rules.bx.fray import Fray, duel
from tests.story import box, shape, spot

MAN, TOUGH = "fighter hp=8 sword", "fighter hp=30 sword"


def vikings(first, second, *shapes, **more):
    return duel("vikings", first, second, *shapes, **more)


def enlisted(words, *faces, rules="vikings"):
    book, thrown = rule_set(rules), []

    def throw(count, sides):
        thrown.append((count, sides))
        return faces

    return book.enlist(SetupTable(throw), book.read(words), {}), thrown


def test_b1_melee_needs_contact():
    fray = Fray("vikings", [(MAN, 5, 2)], [(MAN, 5, 2.85), (MAN, 5.86, 2)]).round().to("melee")
    assert fray.refusal("strike", 0, 1) == ""
    assert "not in contact (B1)" in fray.refusal("strike", 0, 2)


def test_b2_constitution_adds_to_each_hit_die_down_to_1():
    assert enlisted("fighter level=3 con=16", 1, 4, 8)[0].hp == 19
    assert enlisted("fighter level=2 con=3", 1, 8)[0].hp == 6


def test_b2_case_strength_5_against_ac_7_needs_14_and_does_at_least_1():
    fray = vikings(f"{MAN} str=5", f"{MAN} leather").round()
    fray.attack("strike", 0, 1, attack=14, damage=1)
    assert (fray.need, fray[1].profile.hp) == (14, 7)
    assert fray.why("strike-hits") == "14 is at least 14 (THAC0 19 against AC 7, Strength −2)."


@pytest.mark.parametrize(
    ("words", "ac"), [("", "9"), ("leather", "7"), ("chain", "5"), ("chain shield dex=18", "1")]
)
def test_b3_armour_class(words, ac):
    assert duel("ice", f"skald sword {words}", MAN).line(0, "AC") == ac


def test_b4_a_20_always_hits_and_a_1_always_misses():
    fray = vikings(f"{MAN} str=3", "hd=1 hp=9 ac=-9").round().attack("strike", 0, 1, attack=20)
    assert "a 20 always hits" in fray.why("strike-hits")
    fray = vikings("hd=11 hp=9 str=18 sword", f"{MAN} dex=3").round()
    assert "a 1 always misses" in fray.attack("strike", 0, 1, attack=1).why("strike-misses")


def test_b5_fists_do_d2_and_at_0_he_is_out():
    fray = duel("ice", "skald hp=4", "fighter hp=2").round().attack("strike", 0, 1, attack=15)
    assert fray.question.sides == 2
    assert fray.roll(damage=2)[1].fate == "dead"
    assert fray.battle.result.winner == 0


def test_b6_the_higher_die_goes_first_with_moves_then_missiles_then_melee():
    second = [(MAN, 5, 2.8), ("fighter hp=5 bow", 9, 8)]
    fray = Fray("vikings", [(MAN, 5, 2), (MAN, 9, 2)], second).round(2, 5)
    asked = []
    for _ in range(4):
        asked.append((fray.question.side, fray.question.topic))
        fray.done()
    assert asked == [(1, "move"), (1, "missiles"), (1, "melee"), (0, "move")]


def test_b6_case_on_a_tie_both_fall():
    fray = vikings("fighter hp=2 sword", "fighter hp=2 sword").round(3, 3).roll(who_moves=1)
    fray.attack("strike", 0, 1, attack=15, damage=4).attack("strike", 1, 0, attack=15, damage=4)
    assert (fray[0].fate, fray[1].fate, fray.battle.result.winner) == ("dead", "dead", None)


def test_b6_on_a_tie_the_sides_move_a_figure_each_in_turn():
    fray = Fray("vikings", [(MAN, 2, 2), (MAN, 4, 2)], [(MAN, 2, 9), (MAN, 4, 9)])
    fray.round(4, 4).roll(who_moves=4)
    for number, y in ((2, 8), (0, 3), (3, 8), (1, 3)):
        fray.do("move", number, path=[(fray[number].at[0] / 100, y)])
    assert fray.question.why == "initiative"


def test_b6_a_two_handed_weapon_lands_after_the_losers_of_the_initiative():
    fray = vikings("fighter hp=9 battle-axe", TOUGH).round().attack("strike", 0, 1)
    assert "Acts last" in fray.card(0).status
    fray.attack("strike", 1, 0, attack=15, damage=3).roll(attack=15, damage=(2, 6))
    assert (fray[0].profile.hp, fray[1].profile.hp) == (6, 24)


def test_b6_a_slow_blow_dies_with_its_owner():
    fray = vikings("fighter hp=3 battle-axe", TOUGH).round().attack("strike", 0, 1)
    assert fray.attack("strike", 1, 0, attack=15, damage=3).battle.result.winner == 1


def test_b6_a_slow_weapon_may_strike_a_foe_who_came_up_later():
    fray = vikings("fighter hp=9 battle-axe", TOUGH, apart=2).round().to("move", 1)
    fray.do("move", 1, path=[(5, 2)]).to("slow").do("strike", 0, 1).roll(attack=15, damage=(1, 2))
    assert fray[1].profile.hp == 28


def test_b6_a_slow_blow_whose_foe_has_gone_may_go_to_another():
    second = [(TOUGH, 5, 2.8), (TOUGH, 5.8, 2)]
    fray = Fray("vikings", [("fighter hp=9 battle-axe", 5, 2)], second).round()
    fray.attack("strike", 0, 1).to("move", 1).do("withdraw", 1, path=[(5, 4)]).to("slow")
    assert "too-late" in fray.kinds
    assert fray.refusal("strike", 0, 2) == ""


@pytest.mark.parametrize(
    ("words", "move"), [("", 4), ("leather", 3), ("chain", 2), ("chain mounted", 8)]
)
def test_b7_moves(words, move):
    fray = Fray("vikings", [(f"{MAN} {words}", 1, 1)], [(MAN, 11, 11)]).round()
    assert fray.refusal("move", 0, path=[(1 + move, 1)]) == ""
    assert "Too far" in fray.refusal("move", 0, path=[(1.02 + move, 1)])


def test_b7_a_run_is_double_ends_unengaged_and_gives_up_the_attack():
    fray = vikings("fighter hp=5 chain sling", MAN, apart=3).round()
    assert "must end unengaged" in fray.refusal("run", 0, path=[(5, 5.5)])
    fray.do("run", 0, path=[(9, 2)])
    assert (fray.question.side, fray.question.topic) == (1, "move")


@pytest.mark.parametrize(("apart", "kind"), [(1.1, "charges"), (0.9, "closes")])
def test_b7_a_charge_covers_an_inch(apart, kind):
    fray = vikings(MAN, MAN, apart=apart).round().do("move", 0, path=[(5, 4)])
    assert fray.kinds[-1] == kind


@pytest.mark.parametrize(("face", "over"), [(13, True), (14, False)])
def test_b7_crossing_needs_dexterity(face, over):
    wall = shape("obstacle", (1, 2.54), (9, 2.54))
    fray = vikings(f"{MAN} dex=13 sling", MAN, wall, apart=5).round()
    fray.match.answer(next(fray.rules.actions["cross"].choices(fray.battle, fray[0])))
    assert (fray.roll(cross=face)[0].at[1] > 254) == over
    assert fray.question.side == 1


def test_b8_a_withdrawal_is_half_a_move_and_he_may_strike_first():
    fray = vikings(MAN, MAN).round()
    assert "withdraw or retreat" in fray.refusal("move", 0, path=[(5, 1)])
    assert "Too far" in fray.refusal("withdraw", 0, path=[(2.9, 2)])
    fray.do("withdraw", 0, path=[(3, 2)]).do("strike", 0, 1).roll(attack=12, damage=2)
    assert (fray[0].at, fray[0].profile.hp, fray[1].profile.hp) == (spot(3, 2), 8, 6)


def test_b8_a_slow_weapon_cannot_strike_before_withdrawing():
    fray = vikings("fighter hp=9 battle-axe", MAN).round().do("withdraw", 0, path=[(3, 2)])
    assert "too slow" in fray.refusal("strike", 0, 1)


def test_b8_a_retreat_draws_a_blow_in_place_of_the_next_attack():
    fray = vikings(f"{MAN} shield", MAN).round().do("retreat", 0, path=[(1, 2)])
    fray.roll(attack=8, damage=3)
    assert (fray.need, fray[0].profile.hp, fray[0].at) == (8, 5, spot(1, 2))
    fray.do("move", 1, path=[(1.5, 2.2)])
    assert fray.last("charges") and fray.question.topic == "rage"


def test_b8_one_who_has_struck_already_pays_with_next_rounds_attack():
    fray = vikings(MAN, MAN).round(1, 6).attack("strike", 1, 0, attack=2)
    fray.to("move", 0).do("retreat", 0, path=[(3, 2)]).roll(attack=2)
    fray.round(1, 6).do("move", 1, path=[(3, 2)])
    assert (fray.question.side, fray.question.topic) == (0, "move")


@pytest.mark.parametrize(
    ("apart", "wall", "need"), [(7, False, 11), (7.1, False, 12), (7.1, True, 14)]
)
def test_b9_case_range_and_cover(apart, wall, need):
    walls = [shape("obstacle", (4, 2.26 + apart), (6, 2.26 + apart))] * wall
    fray = vikings("fighter dex=16 bow", f"{MAN} chain", *walls, apart=apart).round()
    assert fray.attack("shoot", 0, 1, attack=2).need == need


def test_b9_a_thrown_weapon_has_a_long_range_and_is_spent():
    second = [(MAN, 5, 5.8), (MAN, 8.81, 2)]
    fray = Fray("vikings", [("fighter sword hand-axe", 5, 2)], second).round().to("missiles")
    assert 'reaches 3"' in fray.refusal("throw", 0, 2)
    assert (fray.attack("throw", 0, 1, attack=2).need, fray.weapons(0)) == (11, ["sword"])


def test_b10_a_surprised_side_sits_out_a_free_round():
    fray = vikings(MAN, MAN, surprise="rolled").roll(surprise1=2, surprise2=3).to("move")
    assert (fray.question.side, fray.card(0).status) == (1, ("Surprised",))
    fray.done().done().to("rage", 0)
    assert (fray.battle.round, fray.card(0).status) == (2, ())


def test_b10_when_both_are_surprised_neither_gains():
    fray = vikings(MAN, MAN, apart=3, surprise="rolled").roll(surprise1=1, surprise2=2)
    assert fray.question.why == "initiative"


def three_of_six_down(**switches):
    slayers = [(MAN, x, 5) for x in (2, 4, 6)]
    victims = [("fighter hp=1 sword", x, 5.8) for x in (2, 4, 6)]
    rest = [(f"{MAN} leader", 8, 8), (MAN, 9.5, 8), (MAN, 11, 8)]
    fray = Fray("vikings", slayers, victims + rest, **switches).round()
    for number in range(3):
        fray.attack("strike", number, number + 3, attack=15, damage=1)
    return fray


def test_b11_case_followers_stand_on_8_and_flee_on_9():
    fray = three_of_six_down().roll(morale1=(4, 4), morale2=(4, 5))
    assert [fray[n].fate for n in (6, 7, 8)] == ["fighting", "fighting", "fled"]
    assert fray[8].at == spot(11, 11.6)
    assert fray.round(1, 6).question.topic == "move", "there is only one check"


def test_b11_flight_can_break_a_side():
    fray = three_of_six_down(goals=((Goal("break"),),) * 2).roll(morale1=(1, 1), morale2=(6, 6))
    assert fray.battle.result.winner == 0


def test_b11_off_has_no_check():
    assert three_of_six_down(morale="off").question.topic == "move"


@pytest.mark.parametrize(("morale", "checks"), [("printed", True), ("at-half", False)])
def test_b11_printed_checks_at_the_first_loss_too(morale, checks):
    second = [(MAN, 9, 9), ("fighter hp=1", 5, 2.8), (MAN, 7, 9), ("fighter berserk", 2, 11)]
    fray = Fray("vikings", [(MAN, 5, 2)], second, morale=morale).round()
    fray.attack("strike", 0, 2, attack=15, damage=1)
    assert ("waver" in fray.kinds) == checks
    if checks:
        assert fray.question.figure == 3
        assert fray.roll(morale=(1, 1)).question.topic == "move", "leader and berserker never check"


def test_b11_one_with_no_route_is_removed():
    second = [(MAN, 9, 2), ("fighter hp=1", 5, 2.8), (MAN, 2, 5.55)]
    river = box("impassable", 0, 6, 12, 7)
    fray = Fray("vikings", [(MAN, 5, 2)], second, river, morale="printed").round()
    fray.attack("strike", 0, 2, attack=15, damage=1).roll(morale=(6, 6))
    assert fray[3].fate == "fled"


def test_b13_a_thief_who_comes_up_on_a_busy_foe_gets_one_backstab():
    first = [("thief hp=4 str=13 sax", 5, 5), (MAN, 5, 2)]
    fray = Fray("vikings", first, [(TOUGH, 5, 2.8)]).round()
    far_off = fray.odds("strike", 0, 2)
    there = fray.rules.actions["move"].foreseen(fray.battle, fray[0], (spot(5, 3.64),))
    foreseen = fray.rules.actions["strike"].odds(fray.battle.with_figure(there), Choice("", 0, 2))
    assert far_off == foreseen == fray.do("move", 0, path=[(5, 3)]).odds("strike", 0, 2)
    fray.attack("strike", 0, 2, attack=5, damage=3)
    assert (fray.need, fray[2].profile.hp) == (5, 22)
    assert fray.round().attack("strike", 0, 2, attack=5).need == 9


def test_b13_the_surprised_are_unaware():
    fray = vikings("thief hp=4 sax", TOUGH, surprise="rolled").roll(surprise1=6, surprise2=1)
    assert fray.attack("strike", 0, 1, attack=6, damage=3)[1].profile.hp == 24


def test_b14_drawing_is_free_before_he_acts():
    fray = vikings("fighter bow sax sword", MAN).round().do("draw", 0, item="sword")
    assert (fray.question.topic, fray.model(0).weapon) == ("move", "sword")
    fray.to("melee").do("draw", 0, item="bow").attack("strike", 0, 1, attack=2)
    assert fray.weapons(0) == ["sword", "bow", "sax"]


@pytest.mark.parametrize(
    ("words", "die", "thac0", "save"),
    [
        ("fighter level=3", 8, 19, 16),
        ("fighter level=4", 8, 17, 14),
        ("dwarf level=3", 8, 19, 12),
        ("dwarf level=5", 8, 17, 10),
        ("thief level=4", 4, 19, 15),
        ("thief level=5", 4, 17, 13),
        ("hd=0", 4, 20, 16),
        ("hd=1", 8, 19, 16),
        ("hd=4", 8, 16, 14),
        ("hd=7", 8, 13, 14),
        ("hd=9", 8, 12, 14),
        ("hd=10", 8, 11, 14),
    ],
)
def test_b15_b16_tables(words, die, thac0, save):
    warrior, thrown = enlisted(words, 1)
    mode = rule_set("vikings").mode
    assert thrown == [(max(warrior.level, 1), die)]
    assert (mode.thac0(warrior).amount, mode.save(warrior)) == (thac0, save)


@pytest.mark.parametrize(
    ("rules", "words", "fault"),
    [
        ("vikings", "dwarf bow", "bow: no dwarf may have that (B15)"),
        ("vikings", "thief chain", "(B15)"),
        ("vikings", "thief shield", "(B15)"),
        ("ice", "magician sword", "(B15)"),
        ("ice", "magician dagger leather", "(B15)"),
        ("ice", "dvergr bow", "(B15)"),
        ("vikings", "fighter ac=2", "(B16)"),
        ("vikings", "fighter hd=2", "(B16)"),
        ("vikings", "hd=2 level=2", "(B16)"),
        ("vikings", "fighter thief", "one class"),
        ("vikings", "leather chain", "(B3)"),
        ("vikings", "level=6", "from 1 to 5"),
        ("vikings", "str=13 str=14", "given twice"),
        ("vikings", "swrod", "did you mean 'sword'"),
        ("vikings", "plate", "(V2)"),
        ("vikings", "crossbow", "(V4)"),
        ("vikings", "elf", "(V8)"),
        ("vikings", "half-giant str=10", "(V8)"),
        ("vikings", "dwarf berserk", "(V9)"),
        ("vikings", "sword two-hands", "(V5)"),
        ("vikings", "lost-hand shield", "(V15)"),
        ("ice", "lance", "(L18)"),
        ("ice", "half-giant", "(L1)"),
        ("ice", "sword shield off-hand=dagger", "(L20)"),
        ("ice", "sword off-hand=pole-arm", "(L20)"),
        ("ice", "bow off-hand=dagger", "(L20)"),
        ("ice", "plus=1", "(L4)"),
        ("ice", "sword defending", "(L19)"),
    ],
)
def test_forbidden_words_are_refused_with_their_rule(rules, words, fault):
    with pytest.raises(BadInput) as bad:
        rule_set(rules).read(words)
    assert fault in str(bad.value)


def test_b16_an_ogre():
    fray = vikings("hd=5 hp=19 ac=5 damage=d10 move=3 morale=10", TOUGH).round()
    assert [fray.line(0, label) for label in ("AC", "THAC0", "Move")] == ["5", "15", '3"']
    assert (fray.model(0).body, fray.model(0).weapon) == ("ogre", "club")
    assert fray.attack("strike", 0, 1, attack=6, damage=10)[1].profile.hp == 20


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("vikings", "half-giant level=2 hp=9 str=17 spear sax chain helmet two-hands berserk"),
        ("vikings", "hd=5 hp=19 morale=10 ac=-1 move=3 damage=d10 lost-eye disfigured"),
        ("ice", "alfr hp=4 int=15 plus=2 major-wounds=1 sword bow off-hand=dagger full-helm sled"),
    ],
)
def test_words_survive_enlisting(rules, words):
    book = rule_set(rules)
    assert book.write(book.enlist(SetupTable(Generator(1).throw), book.read(words), {})) == words

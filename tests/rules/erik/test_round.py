"""E1 and E5 to E8, played with given dice."""

import pytest

from game.core.table import SetupTable
from game.rules import rule_set
from tests.story import Story, shape

FAR = ("erik=5", 11, 11)
STILL = (6, 6)
WALL = shape("obstacle", (2, 6), (10, 6))


def moving(words, dice, at=(6, 3), *shapes, foe=FAR, **switches):
    story = Story([(words, *at)], [foe], *shapes, switches=switches)
    return story.roll(start=6, start2=1, move=dice)


@pytest.mark.parametrize(("dice", "erik"), [((1, 1), 4), ((2, 4), 7), ((3, 5), 7), ((6, 6), 10)])
def test_e1_erik_is_two_average_dice_unless_it_is_fixed(dice, erik):
    rules = rule_set("erik")
    table, switches = SetupTable(lambda count, sides: dice), rules.settle_switches({})
    assert rules.enlist(table, rules.read("sword"), switches).erik == erik
    assert rules.enlist(table, rules.read("erik=12"), switches).erik == 12


def test_e5_the_higher_die_starts_every_round_and_a_tie_is_rolled_again():
    story = Story([("erik=5", 1, 1)], [FAR]).roll(start=3, start2=3, start3=2, start4=5)
    turns = []
    for _ in range(3):
        turns.append((story.battle.round, story.question.side))
        story.roll(move=STILL).done()
    assert turns == [(1, 1), (1, 0), (2, 1)]


def test_e5_each_figure_does_one_thing_in_the_fighting():
    story = Story([("erik=7 sword axe", 6, 6), ("erik=7", 1, 1)], [("erik=8", 6, 6.8)])
    story.roll(start=6, start2=1, move=STILL).done().do("change", 0, item="axe")
    assert story[0].profile.weapon == "axe"
    assert story.question.figures == (1,)


def test_e5_an_engaged_archer_draws_his_sidearm_for_free():
    story = moving("erik=9 sword", (1, 2), foe=("erik=6 longbow sword shield", 6, 5))
    story.do("move", 0, path=[(6, 5)])
    assert story[1].profile.weapon == "sword"
    assert story.do("strike", 0, 1).roll(attack=(1, 2)).question.why == "shield"


@pytest.mark.parametrize(
    ("words", "dice", "shuffle", "inches"),
    [
        ("erik=8", (2, 3), "off", 3),
        ("erik=8", (4, 4), "off", 0),
        ("erik=8 mounted", (3, 4), "off", 4),
        ("erik=8 mounted", (4, 5), "off", 0),
        ("erik=8 hauberk", (2, 3), "off", 2),
        ("erik=8 mail-vest arm-wound", (2, 3), "off", 3),
        ("erik=8 leg-wound", (2, 3), "off", 1),
        ("erik=8 leg-wound hauberk", (3, 4), "off", 0),
        ("erik=8", (6, 6), "on", 1),
        ("erik=8", (2, 3), "on", 3),
    ],
)
def test_e6_he_moves_the_margin(words, dice, shuffle, inches):
    story = moving(words, dice, shuffle=shuffle)
    assert story.question.topic == ("move" if inches else "fight")
    assert story[0].move == 100 * inches


def test_e6_a_sides_dice_are_all_rolled_before_anyone_moves():
    story = Story([("erik=8", 2, 2), ("erik=8", 4, 2), ("erik=8", 6, 2)], [FAR])
    story.roll(start=6, start2=1, move=(1, 2), move2=STILL, move3=(3, 3))
    assert story.question.figures == (0, 2)


def test_e7_t6_crossing_takes_a_successful_roll_and_the_whole_turn():
    story = moving("erik=8 hauberk", (3, 4), (6, 5.45), WALL)
    (landing,) = story.rules.offers(story.battle, story.question, story[0])[1].choices
    story.match.answer(landing)
    assert story[0].at == (600, 654)
    assert story.question.side == 1


def test_e7_a_shuffle_is_no_successful_roll():
    story = moving("erik=8", STILL, (6, 5.45), WALL, shuffle="on")
    assert "roll failed" in story.refusal("cross", 0, path=[(6, 6.54)])


def test_t6_he_must_start_touching_and_needs_room():
    assert "start touching" in moving("erik=8", (1, 2), (6, 5), WALL).refusal("cross", 0)
    story = Story([("erik=8", 6, 5.45)], [("erik=5 base=2", 6, 7.7)], WALL)
    story.roll(start=6, start2=1, move=(1, 2))
    assert "No room" in story.refusal("cross", 0)


def leaving(dice):
    story = Story([("erik=9", 6, 6)], [("erik=8 sword", 6, 6.8), ("erik=8 sword", 6.8, 6)])
    story.roll(start=6, start2=1)
    assert "roll to leave" in story.refusal("move", 0, path=[(6, 5)])
    return story.do("leave", 0).roll(move=dice)


def test_e8_one_who_fails_to_leave_may_still_fight():
    assert leaving(STILL).refusal("strike", 0, 1) == ""


def test_e8_his_distance_is_fixed_and_then_each_enemy_hacks():
    story = leaving((2, 3)).do("move", 0, path=[(6, 2)])
    story.do("hack", 1, 0).roll(attack=(1, 2), location=1, damage=6)
    assert story[0].at == (600, 600)
    story.do("hack", 2, 0).roll(attack=(5, 6))
    assert (story[0].at, story[0].profile.erik) == ((600, 200), 3)


def test_e8_one_who_is_cut_down_falls_where_he_stood():
    story = leaving((2, 3)).do("move", 0, path=[(6, 2)]).do("hack", 1, 0)
    story.roll(attack=(1, 1), location=1, damage=6, critical=6)
    assert (story[0].at, story[0].fate) == ((600, 600), "dead")


def test_e5_an_archer_set_down_in_contact_draws_his_sidearm_for_a_parting_hack():
    story = Story([("erik=9 sword", 6, 6)], [("erik=7 longbow sword", 6, 6.8)])
    story.roll(start=6, start2=1).do("leave", 0).roll(move=(2, 3)).do("move", 0, path=[(6, 3)])
    story.do("hack", 1, 0).roll(attack=(1, 2), location=1, damage=6)
    assert story[0].profile.erik == 3

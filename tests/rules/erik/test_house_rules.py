"""The shout (E24) and resolve (E25)."""

from itertools import product

import pytest

import game
from game.core.orders import Orders
from game.core.questions import DONE, Choice
from game.core.verifying import verify
from game.files.scenarios import load_setup
from game.rules import rule_set
from game.rules.erik.house import resolve_left
from game.saga import line_of
from tests.conformance import conform
from tests.story import Story

HOUSE = {"shout": "on", "resolve": "on"}
BAND = [("erik=8 sword", 2, 2), ("erik=6 axe hauberk", 2, 4), ("erik=7 spear", 2, 6)]


def rolled(switches=HOUSE):
    """Arne, the leader, has failed with a 9. Arn has a 3, and Asa has failed with a 7."""
    story = Story(BAND, [("erik=7 axe", 10, 4)], switches=switches)
    return story.roll(start=6, start1=1, move=(4, 5), move1=(1, 2), move2=(3, 4))


def toe_to_toe(foe="erik=30 axe"):
    story = Story([("erik=7 sword", 4, 4)], [(foe, 4.82, 4)], switches=HOUSE)
    return story.roll(start=6, start1=1).done()


def test_each_man_reads_the_exchanged_dice_against_his_own_erik():
    story = rolled()
    assert [story[n].move for n in (0, 1)] == [0, 200]
    story.do("shout", 0, 1)
    assert [story[n].move for n in (0, 1)] == [500, 0]
    assert (
        line_of(story.match.events[-1]).why == 'Arne takes the 3, for 5"; Arn takes the 9, for 0".'
    )
    assert "failed" in story.refusal("cross", 1)
    story.do("move", 0, path=[(7, 2)])
    verify(story.rules, story.match.record)


def test_the_leader_shouts_once_a_turn():
    story = rolled().do("shout", 1, 2)
    assert "once this turn" in story.refusal("shout", 0, 2)
    story.done().done().roll(move=(6, 6)).done().done()
    story.roll(move=(4, 5), move1=(1, 2), move2=(3, 4))
    assert story.refusal("shout", 0, 1) == ""


def test_a_roll_that_has_been_used_cannot_be_exchanged():
    story = rolled().do("move", 1, path=[(3, 4)])
    assert "has moved" in story.refusal("shout", 0, 1)
    assert story.refusal("shout", 0, 0)
    assert story.refusal("shout", 0, 2) == ""


def test_a_roll_to_leave_cannot_be_exchanged():
    story = Story(BAND, [("erik=7 axe", 2.82, 4)], switches=HOUSE)
    story.roll(start=6, start1=1, move=(4, 5), move1=(3, 4)).do("leave", 1).roll(move=(1, 2))
    assert "engaged" in story.refusal("shout", 0, 1)
    assert "engaged" in story.refusal("shout", 1, 0)


def test_a_fallen_leader_does_not_shout():
    story = Story(BAND, [("erik=7 axe", 2.82, 2)], switches=HOUSE)
    story.roll(start=6, start1=1, move=(1, 2), move1=(1, 3)).done()
    story.do("strike", 0, 3).roll(attack=(6, 6), spectacle=(1, 1))
    assert not story[0].fighting
    assert "no leader" in story.rules.actions["shout"].refusal(story.battle, story[1])


def test_a_point_buys_a_new_roll_only_after_a_failure_and_there_are_three():
    story = rolled()
    assert "Only a failed" in story.refusal("re-roll", 1)
    story.do("re-roll", 0).roll(move=(2, 3))
    assert (story[0].move, resolve_left(story.battle, 0)) == (300, 2)
    story.do("re-roll", 2).roll(move=(6, 6)).do("re-roll", 2).roll(move=(6, 5))
    assert "No resolve is left" in story.refusal("re-roll", 2)
    assert story.rules.card(story.battle, story[0]).reserve.left == 0
    assert story.rules.card(story.battle, story[3]).reserve.left == 3


def test_the_two_lowest_of_three_dice_count_for_the_hit_and_the_double_and_no_shield_is_rolled():
    story = toe_to_toe("erik=30 axe shield").do("resolve", 0)
    assert "already" in story.refusal("resolve", 0)
    story.do("strike", 0, 1)
    assert (story.question.count, story.question.rule) == (3, "E25")
    story.roll(attack=(2, 6, 2))
    assert (story.kinds[-1], story.question.why) == ("resolute-strike-critical", "location")
    assert "2+2 is under 7" in line_of(story.match.events[-1]).why
    assert not story[0].profile.resolute


def test_resolve_needs_an_attack_and_can_be_taken_back():
    assert "no attack" in rolled().done().refusal("resolve", 0)
    story = toe_to_toe().do("resolve", 0)
    story.match.undo()
    assert (resolve_left(story.battle, 0), story[0].profile.resolute) == (3, False)


@pytest.mark.parametrize(("weapon", "apart"), [("sword", None), ("longbow", 400)])
def test_the_odds_with_resolve_are_those_of_three_dice(weapon, apart):
    hits = sum(sum(sorted(dice)[:2]) < 7 for dice in product(range(1, 7), repeat=3))
    rules = rule_set("erik")
    switches = rules.settle_switches({})
    odds = rules.odds(f"erik=7 {weapon}", "erik=7 axe shield", switches, apart, "resolve")
    assert "Guard" not in dict(odds.workings)
    assert odds.chances["hit"] == pytest.approx(hits / 216)


def test_a_preview_gives_the_odds_with_and_without():
    story = toe_to_toe()
    strike, blow = story.rules.actions["strike"], Choice("strike", 0, 1)
    assert strike.preview(story.battle, blow).otherwise == "With resolve: wound 68%, kill 0%."
    odds = strike.preview(story.do("resolve", 0).battle, blow)
    assert odds.headline[0] == ("Wound", "68%")
    assert odds.otherwise == "Without resolve: wound 42%, kill 0%."


def test_neither_holds_a_phase_open():
    story = rolled().do("move", 1, path=[(3, 4)])
    assert story.refusal("shout", 0, 2) == story.refusal("re-roll", 0) == ""
    orders = Orders(story.rules)
    assert orders.answer(story.battle, story.question).verb == DONE
    orders.give_side(0, "resolve", "ask")
    assert orders.answer(story.battle, story.question) is None


def test_with_the_switches_off_nothing_is_offered_or_marked():
    story = rolled({})
    assert story.question.verbs == ("move", "cross", "leave")
    assert (story.question.figures, story[0].marks) == ((1,), {"rolled": 1})
    assert story.rules.card(story.battle, story[0]).reserve is None


def test_the_leader_has_both_on_paper():
    story = rolled()
    leader, follower = (dict(story.rules.printed_lines(story.battle, story[n])) for n in (0, 1))
    assert leader.keys() - follower.keys() == {"Shouts", "Resolve (E25)"}


@pytest.mark.parametrize("seed", range(3))
def test_the_preset_conforms(seed):
    match = conform(load_setup(preset="cunning"), seed)
    assert "shout" in {event.kind for event in match.events}


def test_a_saved_battle_keeps_its_points(tmp_path):
    played = game.play(game.load_scenario(preset="cunning"), ("random", "random"), seed=1)
    played.save(path := tmp_path / "cunning.erik")
    texts = [event.text for event in game.read_replay(path).events]
    assert texts == [event.text for event in played.events]
    assert any("resolve" in text for text in texts)

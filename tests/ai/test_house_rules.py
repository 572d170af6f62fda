"""How the computer uses the shout and resolve."""

from game.ai import house_obvious, house_thoughtful
from game.core.questions import Choice
from tests.story import Story

HOUSE = {"shout": "on", "resolve": "on"}


def before_moving(way, story):
    return way.before_moving(story.rules, story.battle, story.question)


def before_striking(way, story):
    strike = Choice("strike", 0, 1)
    return way.before_attacking(story.rules, story.battle, story.question, strike).verb


def in_melee(erik, switches=HOUSE):
    story = Story([(f"erik={erik} great-axe", 4, 4)], [("erik=7 axe", 4.82, 4)], switches=switches)
    return story.roll(start=6, start1=1).done()


def test_the_obvious_shout_gains_inches_and_the_thoughtful_one_a_charge():
    band = [("erik=8 sword", 7, 4), ("erik=10 sword", 1, 2), ("erik=6 axe", 1, 6)]
    story = Story(band, [("erik=7 axe", 10, 4)], switches=HOUSE)
    story.roll(start=6, start1=1, move=(3, 4), move1=(6, 6), move2=(2, 3))
    assert before_moving(house_obvious, story) == Choice("shout", 1, 2)
    assert before_moving(house_thoughtful, story) == Choice("shout", 0, 2)


def test_the_obvious_new_roll_is_for_a_man_who_might_charge():
    for x, wanted in ((8, Choice("re-roll", 0)), (2, None)):
        story = Story([("erik=7 sword", x, 4)], [("erik=7 axe", 10, 4)], switches=HOUSE)
        story.roll(start=6, start1=1, move=(6, 5))
        assert before_moving(house_obvious, story) == wanted


def test_a_thoughtful_player_keeps_his_resolve_from_a_blow_that_hardly_needs_it():
    assert before_striking(house_thoughtful, in_melee(7)) == "resolve"
    assert before_striking(house_thoughtful, in_melee(12)) == "strike"
    assert before_striking(house_obvious, in_melee(12)) == "resolve"


def test_with_the_switches_off_neither_changes_a_choice():
    for way in (house_obvious, house_thoughtful):
        assert before_striking(way, in_melee(7, {})) == "strike"
        assert before_moving(way, in_melee(7, {})) is None

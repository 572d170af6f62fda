from game.core.cards import ASK
from game.core.orders import Orders
from game.core.questions import DONE
from tests.story import Story

STILL = (6, 6)


def obey(story, orders):
    """Let the orders answer for as long as they can, and list what they said."""
    verbs = []
    while hasattr(story.question, "topic") and (
        choice := orders.answer(story.battle, story.question)
    ):
        verbs.append(choice.verb)
        story.match.answer(choice)
    return verbs


def test_idle_men_parry_and_keep_hold_of_their_spears():
    story = Story([("erik=7 spear axe", 2, 2)], [("erik=7", 9, 9)]).roll(
        start=6, start2=1, move=STILL
    )
    assert obey(story, Orders(story.rules)) == ["parry"]


def test_engaged_men_stay_but_a_blow_is_the_players_to_choose():
    story = Story([("erik=7", 6, 6)], [("erik=7", 6, 6.8)]).roll(start=6, start2=1)
    assert obey(story, Orders(story.rules)) == [DONE]
    assert story.question.topic == "fight"


def test_a_spent_man_holds_no_phase_open():
    story = Story([("erik=2", 6, 6)], [("erik=7", 6, 6.8)]).roll(start=6, start2=1)
    assert story.rules.card(story.battle, story[0]).spent
    assert obey(story, Orders(story.rules))[:2] == [DONE, "parry"]


def test_a_figures_order_overrides_his_sides_until_the_side_is_told_again():
    story = Story([("erik=7", 6, 6)], [("erik=7", 6, 6.8)]).roll(start=6, start2=1)
    orders = Orders(story.rules)
    orders.give(story[0], "engaged", ASK)
    assert obey(story, orders) == []
    orders.give_side(0, "engaged", "never")
    assert obey(story, orders) == [DONE]


def test_free_hacks_strike_unless_he_could_only_fumble():
    for rating, verb in ((7, "hack"), (2, "swig")):
        story = Story([("erik=7", 6, 6)], [(f"erik={rating} shield", 6, 6.8)])
        story.roll(start=6, start2=1).done().do("strike", 0, 1).roll(attack=(3, 4), shield=6)
        assert obey(story, Orders(story.rules))[0] == verb

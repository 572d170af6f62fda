"""Actions say what they do, and the house rules can be played from the screen."""

from game.core.board import Shape
from game.rules import RULE_SETS
from tests.rules.erik.test_house_rules import rolled, toe_to_toe
from tests.story import Story, spot
from tests.ui.screens.battle.test_play import pixel, show


def test_the_list_gives_effect_cost_and_odds(driver):
    show(driver, toe_to_toe())
    driver.press("M")
    for words in ("he rolls to stop each melee blow", "makes no attack", "42% to stop"):
        assert driver.sees(words)
    assert driver.sees("On Bo: wound 42%")
    driver.audit()


def test_a_button_gives_them_while_it_is_pointed_at(driver):
    show(driver, toe_to_toe())
    assert not driver.sees("Cost:")
    driver.point_at(driver.find("Resolve").center)
    assert driver.sees("Cost: One of the side's 3 points")
    assert driver.sees("Without resolve: wound 42%")
    assert not driver.proof().faults()


def test_the_gold_button_warns_that_it_spends_resolve(driver):
    show(driver, toe_to_toe())
    driver.point_at(driver.find("Attack all").center)
    assert driver.sees("may spend resolve")


def test_a_shout_is_a_key_and_a_click_on_a_friend(driver):
    screen = show(driver, story := rolled())
    driver.press("B")
    driver.point_at(pixel(screen, spot(2, 2)))
    assert driver.sees("once they have exchanged rolls")
    driver.click_at(pixel(screen, spot(2, 2)))
    assert (story.kinds[-1], story[0].move) == ("shout", 500)


def test_the_prompt_says_what_a_picked_action_needs_until_it_is_put_away(driver):
    show(driver, story := rolled())
    wanted = f"{story[1].name}, shout: pick a marked friend"
    driver.press("B")
    assert driver.sees(wanted)
    driver.audit()
    driver.press("Esc")
    assert not driver.sees(wanted)


def test_the_card_shows_both_odds_and_the_tray_adds_only_two_dice(driver):
    screen = show(driver, story := toe_to_toe("erik=30 axe shield"))
    driver.point_at(pixel(screen, story[1].at))
    assert driver.sees("With resolve: wound")
    driver.press("G")
    driver.run(2, dt=0.5)
    story.match.throw_by_hand(lambda throw: True)
    driver.click_at(pixel(screen, story[1].at))
    driver.press("6", "2", "4")
    driver.run(4, dt=0.5)
    assert driver.sees("Attack 6")
    assert driver.sees("needs lowest two under 7")


def test_the_orders_of_a_house_rule_are_listed_only_when_it_is_on(driver):
    for switches, listed in (({}, False), ({"shout": "on"}, True)):
        show(driver, rolled(switches))
        driver.press("O")
        assert ("The shout" in driver.labels) == listed


def test_space_shouts_and_spends_resolve(driver):
    show(driver, story := toe_to_toe())
    driver.press("Space")
    assert any(kind.startswith("resolute-strike") for kind in story.kinds)
    show(driver, story := rolled())
    driver.press("Space")
    assert "shout" in story.kinds


def test_an_order_keeps_resolve_from_space(driver):
    screen = show(driver, story := toe_to_toe())
    screen.play.runner.orders.give_side(0, "resolve", "never")
    driver.press("Space")
    assert any(kind.startswith("strike-") for kind in story.kinds)
    assert "steels" not in story.kinds


def test_leaving_a_melee_has_its_words_in_a_later_phase(driver):
    show(driver, toe_to_toe())
    driver.press("M")
    assert driver.sees("that he may move")


def test_a_womans_actions_are_explained_as_hers(driver, monkeypatch):
    monkeypatch.setattr("game.saga.pronouns.is_woman", lambda *_: True)
    show(driver, toe_to_toe())
    driver.press("M")
    assert driver.sees("Until her next turn she rolls to stop each melee blow")


def test_a_refused_shot_tells_of_the_umpires_hand(driver):
    house = Shape("impassable", (spot(5, 4), spot(7, 4), spot(7, 5), spot(5, 5)), "house")
    story = Story([("erik=7 longbow", 6, 2)], [("erik=7 axe", 6, 8), ("erik=7 axe", 1, 2)], house)
    screen = show(driver, story.roll(start=6, start1=1, move=(2, 3)).done())
    driver.point_at(pixel(screen, story[1].at))
    assert screen.picture()[0].tip.words.endswith("The umpire's hand (F2) can allow it.")
    driver.point_at(pixel(screen, story[2].at))
    assert screen.picture()[0].tip is None


def test_no_button_takes_the_sex_of_its_figure_for_granted():
    labels = [action.label for rules in RULE_SETS.values() for action in rules.actions.values()]
    assert not {"he", "him", "his"} & set(" ".join(labels).lower().split())

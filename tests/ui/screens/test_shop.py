import pytest

from game.ui.draft import Draft
from game.ui.screens.setup import SetupScreen


@pytest.fixture
def setup(driver):
    return driver.show(SetupScreen(driver.app, Draft("the-mead-hall", seed=3)))


def kits(screen):
    battle = screen.preview.battle
    return [screen.preview.rules.card(battle, figure).kit for figure in battle.figures]


def test_only_a_rule_set_with_a_shop_offers_one(driver):
    driver.show(SetupScreen(driver.app))
    assert "The shop" not in driver.labels


def test_everybody_is_bought_for_and_the_player_changes_whom_he_likes(driver, setup):
    own = kits(setup)
    driver.click("The shop")
    driver.audit(views=[((1024, 768), "largest"), ((1920, 1080), "normal")])
    while "Sell" in driver.labels:
        driver.click("Sell")
    assert driver.sees("1400 of 1400 silver left")
    driver.click("Buy 200")
    driver.click("Buy 400", 1)  # the chain, for which the leather is traded
    driver.click("Buy 70")
    assert driver.sees("930 of 1400 silver left")
    driver.press("Enter")
    bought = kits(setup)
    assert bought[0] == ("battle-axe", "chain")
    assert all(bought) and len(set(bought[:6])) == 6

    driver.click("The shop")
    assert driver.sees("930 of 1400 silver left")
    driver.click("All keep own gear")
    assert kits(setup) == own


def test_forbidden_gear_is_refused_with_its_rule(driver, setup):
    driver.click("The shop")
    driver.click("Light Finn")
    driver.click("Buy 400", 1)
    assert driver.sees("Chain: no thief may have that (B15).")

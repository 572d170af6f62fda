from msgspec.structs import replace

from game.core.match import Match
from game.rules import rule_set
from game.ui.screens.convention.records import Records
from tests.battles import fought


def test_two_windows_add_to_one_board(driver):
    first, second = Records(driver.app), Records(driver.app)
    match = Match(rule_set("erik"), fought("erik"))
    first.count(match, {0: "Ann", 1: "Ann", 2: "Ann"})
    second.count(match, {0: "Bo", 1: "Bo", 2: "Bo"})
    first.count(match, {})
    day = Records(driver.app).day
    assert (day.battles, day.played) == (3, 2)
    assert {deed.visitor for deed in day.deeds} == {"Ann", "Bo", ""}


def test_two_windows_keep_each_others_choices(driver):
    first, second = Records(driver.app), Records(driver.app)
    first.store(replace(first.host, key="0793"))
    second.store(replace(second.host, banner="The Moot"))
    host = Records(driver.app).host
    assert (host.key, host.banner) == ("0793", "The Moot")

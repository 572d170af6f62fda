"""L6, L7, L18: how far apart the sides meet, and that weather stays outdoors."""

import pytest
from msgspec.structs import replace

from game.core.board import Board
from game.core.contact import gap
from game.core.match import Match
from game.core.setup import Recruit, Setup, Side
from game.files.scenarios import load_setup
from game.rules import rule_set
from tests.rules.bx.fray import duel
from tests.story import box

ICE = rule_set("ice")


def met(setup, sky, *dice):
    setup = replace(setup, switches={"weather": sky})
    match = Match.begin(ICE, setup, 1, by_hand=lambda throw: True)
    if dice:
        match.throw(dice)
    return match


def apart(match):
    return min(gap(a, b) for a in match.battle.side(0) for b in match.battle.side(1))


def field(*shapes, placed=None):
    zones = box("deploy", 1, 3, 11, 4.5), box("deploy", 1, 7.5, 11, 9)
    men = Recruit("Arne", "fighter hp=8", at=placed), Recruit("Bo", "fighter hp=8")
    sides = tuple(Side(man.name, (man,)) for man in men)
    return Setup("", "ice", Board(shapes=(*zones, *shapes)), sides)


@pytest.mark.parametrize("total", range(2, 13))
def test_snow_is_2d6_inches_and_never_further_than_clear_weather(total):
    ford = load_setup("the-ford", rules="ice")
    clear, snow = met(ford, "clear"), met(ford, "snowfall", total // 2, total - total // 2)
    assert clear.events[-1].facts["apart"] == '7.2"'
    assert snow.events[-1].facts["apart"] == f'{min(total, 7.2):g}"'
    assert min(100 * total, 720) <= apart(snow) <= min(100 * total + 50, apart(clear))


@pytest.mark.parametrize("weather", [("clear",), ("snowfall", 1, 1), ("blizzard", 6, 6)])
def test_a_figure_that_the_scenario_places_stays_put(weather):
    match = met(load_setup("a-meeting-in-the-snow"), *weather)
    assert [f.at for f in match.battle.figures if f.name == "Yrsa"] == [(860, 290)]


def test_if_one_side_is_all_placed_the_other_comes_the_whole_way():
    match = met(field(placed=(600, 100)), "snowfall", 1, 2)
    assert match.battle.figures[0].at == (600, 100)
    assert 300 <= apart(match) < 320


def test_nobody_is_carried_back_over_a_river():
    match = met(field(box("impassable", 0, 2, 12, 2.5)), "clear")
    assert match.battle.figures[0].at[1] > 250


def test_a_side_that_starts_indoors_stays_there():
    match = met(field(box("indoors", 0, 3, 12, 4.5)), "clear")
    assert match.battle.figures[0].at == match.record.start.figures[0].at
    assert match.events[-1].facts["apart"] == '6"'


@pytest.mark.parametrize("sky", ["rolled", "clear", "snowfall", "blizzard"])
def test_the_mead_hall_has_no_weather(sky):
    match = met(load_setup("the-mead-hall", rules="ice"), sky)
    assert [event.kind for event in match.events] == ["no-weather"]
    assert (ICE.weather(match.battle), match.battle.figures) == ("", match.record.start.figures)


@pytest.mark.parametrize(
    ("roofs", "hidden"),
    [([(0, 9)], False), ([(0, 3)], True), ([(6, 9)], True), ([(0, 3), (6, 9)], True)],
)
@pytest.mark.parametrize("verb", ["shoot", "mind-blow"])
def test_a_blizzard_hides_only_what_is_seen_through_it(roofs, hidden, verb):
    rooms = [box("indoors", 0, top, 12, bottom) for top, bottom in roofs]
    fray = duel("ice", "huntsman int=14 bow", "skald hp=8", *rooms, apart=5, weather="blizzard")
    action = fray.rules.actions[verb]
    choice = next(action.candidates(fray.battle, fray[0], -1))
    assert ("(L7)" in action.fault(fray.battle, choice)) == hidden


def test_snow_slows_no_horse_indoors():
    barn = box("indoors", 0, 0, 12, 3)
    fray = duel("ice", "skald mounted", "skald mounted", barn, apart=5, weather="blizzard")
    assert [fray.line(number, "Move") for number in (0, 1)] == ['8"', '4"']
    assert ["Sees" in dict(fray.card(number).lines) for number in (0, 1)] == [False, True]

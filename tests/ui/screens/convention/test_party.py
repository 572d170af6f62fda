import pytest
from msgspec.structs import replace

from game.core.errors import BadInput
from game.core.questions import Choice
from game.core.verifying import verify
from game.files import saves
from game.files.scenarios import load_setup
from game.ui.draft import SOLO
from game.ui.parts import launch
from game.ui.screens.convention.card_screen import FreshCards
from game.ui.screens.convention.claims import Claims
from game.ui.screens.convention.claims_screen import ClaimsScreen
from game.ui.screens.convention.party import PartyRunner

VIEWS = (((1024, 768), "largest"), ((1920, 1080), "normal"))


def claim(driver, number, visitor, name=None):
    driver.tap(f"Figure {number}")
    driver.type(visitor)
    if name:
        driver.click("The figure's name")
        driver.press("Ctrl+Backspace")
        driver.type(name)
    driver.tap("Claim")


def gather(driver, table, **host):
    table.records.host = replace(table.records.host, idle=3600, **host)
    driver.press("X", "C")


def test_six_visitors_have_two_figures_each_on_one_side():
    battle, claims = launch.begin(load_setup(), SOLO, 1).battle, Claims()
    for number, visitor in enumerate(["Ann", "ann", "Bo", "Cy", "Di", "Ed", "Flo"]):
        claims.claim(battle, battle.figures[number], visitor)
    assert claims.owners[1] == "Ann"
    for number, visitor, why in (
        (7, "Gil", "Six are"),
        (7, "Bo", "other side"),
        (2, "Ann", "two figures"),
        (7, "", "name"),
    ):
        with pytest.raises(BadInput, match=why):
            claims.claim(battle, battle.figures[number], visitor)


@pytest.mark.parametrize("scenario", ["the-ford", "the-mead-hall", "a-meeting-in-the-snow"])
def test_each_is_asked_about_his_own_and_the_computer_has_the_rest(
    driver, table, pass_time, tmp_path, scenario
):
    gather(driver, table, party_scenario=scenario)
    claim(driver, 0, "Ann", "Spot")
    claim(driver, 1, "Bo")
    driver.tap("Fight!")
    party, asked = driver.app.screen.occasion, set()
    match = party.match
    while not match.battle.result:
        if question := party.runner.asking:
            asked.add(question.figures)
            if question.phase:
                party.runner.finish(doing_the_obvious=True)
            else:
                party.runner.answer(Choice(question.verbs[0], *question.figures, question.target))
        else:
            party.runner.answered_for.update(party.runner.newly_lost)
            party.runner.update(watched=True)
    assert asked == {(0,), (1,)}
    assert any(event.path for event in match.events if event.actor == 2)
    pass_time(lambda: isinstance(driver.app.screen, FreshCards), dt=50)
    named = {deed.name for deed in table.records.day.deeds if deed.visitor}
    assert named and named <= {"Spot (Ann)", f"{match.battle.figures[1].name} (Bo)"}
    saves.write(tmp_path / "party.erik", match.record)
    assert saves.read(tmp_path / "party.erik").record.latest().figures[0].name == "Spot"


def test_people_join_and_leave_between_rounds(driver, table, pass_time):
    gather(driver, table)
    claim(driver, 0, "W" * 20, "M" * 20)
    claim(driver, 1, "Bo")
    driver.audit(may_shorten=["W" * 20, "M" * 20], views=VIEWS)
    driver.tap("Fight!")
    screen = driver.app.screen
    party = screen.occasion
    match = party.match
    pass_time(lambda: party.runner.asking and not party.play.playback.busy)
    assert driver.sees(f"{'W' * 20}!")
    driver.audit(may_shorten=["W" * 20, "M" * 20], views=VIEWS)
    driver.tap("Advance all")
    assert party.runner.asking.figures == (1,)
    driver.tap("Join or leave")
    while not isinstance(driver.app.screen, ClaimsScreen):
        party.runner.finish()
        pass_time(lambda: party.runner.asking or driver.app.screen is not screen, dt=5)
    assert match.battle.round == 2
    driver.tap("Figure 0")
    driver.audit(may_shorten=["W" * 20, "M" * 20], views=VIEWS)
    driver.tap("Give to the computer")
    claim(driver, 7, "Cy", "Newcomer")
    driver.tap("Fight!")
    assert party.claims.owners == {1: "Bo", 7: "Cy"}
    while not (party.runner.asking and party.runner.asking.figures == (7,)):
        party.runner.finish()
        pass_time(lambda: party.runner.asking and not party.play.playback.busy, dt=5)
    assert driver.sees("Cy, with Newcomer:")
    verify(match.rules, match.record)


@pytest.mark.parametrize("number", range(6))
def test_nobody_is_asked_twice_about_one_move(driver, number):
    match, claims = launch.begin(load_setup(), ("human", "human"), 1), Claims()
    claims.claim(match.battle, match.battle.figures[number], "Ann")
    runner, asked = PartyRunner(match, driver.app.jobs, claims), []
    runner.changed()
    while match.battle.round < 3 and not match.battle.result:
        if not (question := runner.asking):
            runner.answered_for.update(runner.newly_lost)
            runner.update(watched=True)
            driver.app.jobs.poll()
        elif question.phase:
            asked.append((match.battle.round, match.battle.turn, question.topic))
            runner.finish(doing_the_obvious=True)
        else:
            runner.answer(Choice(question.verbs[0], *question.figures, question.target))
    assert asked and len(asked) == len(set(asked))

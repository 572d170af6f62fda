import json

import pygame
import pytest

from game.analysis import fairness
from game.ui.screens.lab import screen
from game.ui.screens.title import TitleScreen
from game.ui.screens.viewer.screen import ViewerScreen


@pytest.fixture
def lab(driver, monkeypatch):
    monkeypatch.setattr(screen, "cores", lambda: 1)
    driver.show(TitleScreen(driver.app))
    driver.click("Lab")
    return driver.app.screen


def test_the_modes_are_compared_exported_and_watched(driver, lab, tmp_path):
    lab.games, lab.compare = 2, screen.MODES
    driver.click("Run")
    driver.until(lambda: not lab.running)
    assert driver.sees("6 of 6 games")
    for page in ("Figures", "Deaths", "Wins"):
        driver.click(page)
        driver.audit(views=[((1024, 768), "largest")])

    driver.app.last_folder = tmp_path
    driver.press("J", "Enter")
    results = json.loads((tmp_path / "the-ford.json").read_text("utf-8"))["results"]
    assert [(r["rules"], r["games"]) for r in results] == [("erik", 2), ("vikings", 2), ("ice", 2)]

    driver.click("Watch a battle", 1)
    driver.click(next(label for label in driver.labels if label.startswith("The shortest")))
    driver.until(lambda: isinstance(driver.app.screen, ViewerScreen))


def test_stopping_keeps_what_has_been_played(driver, lab):
    lab.games = 10_000
    driver.press("C")
    assert driver.app.screen is lab  # there is nothing to export yet
    driver.press("Enter")
    driver.until(lambda: lab.results)
    driver.click("Stop")
    ((_, tally),) = lab.results
    assert not driver.app.jobs.busy
    assert driver.sees(f"{tally.games} of 10,000 games")
    driver.audit(views=[((1024, 768), "largest"), ((1920, 1080), "normal")])


def test_the_set_up_screen_weighs_the_match_again_when_it_changes(driver):
    driver.show(TitleScreen(driver.app))
    driver.click("New battle")
    set_up = driver.app.screen
    driver.until(lambda: set_up.fairness.tally)
    assert driver.sees(fairness.in_a_word(set_up.fairness.tally))
    set_up.match_up.change(rules="ice")
    driver.run(0.1)
    assert set_up.fairness.tally is None
    assert not driver.app.jobs.busy


def test_a_mail_shirt_is_weighed_against_a_shield_and_drawn(driver, lab, tmp_path):
    driver.click("Compare nothing")
    driver.click("Compare kit")
    assert lab.games == 1000
    lab.games = 2
    driver.click("Run")
    driver.until(lambda: not lab.running)
    assert [trial.label for trial, _ in lab.results] == ["Neither", "Mail vest", "Shield"]
    assert driver.sees("Too few games to tell")
    driver.audit(views=[((1024, 768), "largest")])

    driver.app.last_folder = tmp_path
    driver.press("P", "Enter")
    driver.until(lambda: not driver.app.jobs.busy)
    assert pygame.image.load(tmp_path / "the-ford.png").width == 1000

    lab.match_up.change(rules="vikings")
    driver.run(0.1)
    assert lab.items == ["chain", "shield"]

"""The umpire's hand, through the mouse and the keys."""

from collections import Counter

import pygame
from msgspec.structs import replace
from pygame.event import Event

from game.core.real_dice import RealDice
from game.files import saves
from game.ui.parts import launch
from game.ui.screens.battle.screen import ordinary_battle
from tests.battles import ford
from tests.ui.screens.battle import remembered

SOLO = ("human", "thrall")
SMALL = (((1024, 768), "largest"),)


def opened(driver, held=True, setup=None, players=SOLO, dice=None):
    match = launch.begin(setup or ford(), players, 3, dice, held)
    return driver.show(ordinary_battle(driver.app, match))


def test_six_rounds_are_entered_from_memory_within_ten_minutes(driver):
    driver.app.change(close_ups="none", reduced_motion=True)  # they take no input, only time
    screen = opened(driver)
    counts = remembered.enter(driver, screen)
    assert driver.inputs == counts["drag"] + counts["click"]
    assert remembered.seconds(counts) < 600
    battle, kinds = screen.match.battle, Counter(event.kind for event in screen.match.events)
    assert (battle.round, battle.result.winner, screen.match.record.thrown()) == (6, 0, 0)
    assert (kinds["moves"], kinds["slain"], kinds["fled"]) == (23, 5, 1)
    assert sum(count for kind, count in kinds.items() if kind.endswith(("-hits", "-misses"))) == 35
    assert saves.read(screen.occasion.autosaver.path).verify()


def test_a_sentence_is_said_back_then_done_then_undone(driver):
    screen = opened(driver)
    driver.press("T")
    driver.send(Event(pygame.TEXTINPUT, text="Hrolf hit Edith in the leg for 4"))
    assert driver.sees("Hrolf hits Edith in the legs for 4, which leaves 4.")
    driver.audit(views=SMALL)
    driver.press("Enter")
    assert screen.match.battle.figures[7].profile.life == 4
    driver.click("Undo")
    assert screen.match.battle.figures[7].profile.life == 8


def test_the_hand_stops_the_computer_and_the_dice_and_is_still_on_after_a_reload(driver):
    screen = opened(driver, False, players=("thrall", "thrall"), dice=RealDice((True, True), True))
    driver.until(lambda: screen.play.throw)
    driver.press("F2")
    before = screen.match.record
    driver.run(1, 0.5)
    assert screen.match.record == before and "Hand off" in driver.labels
    assert saves.read(screen.occasion.autosaver.path).resume().held
    driver.press("F2")
    assert screen.play.throw


def test_a_battle_that_the_rules_would_end_can_be_fought_on(driver):
    screen = opened(driver)
    for number in range(6, 10):
        driver.click(f"Figure {number}")
        driver.press("F")
    assert screen.match.battle.result.winner == 0
    driver.click("They fought on")
    assert len(screen.match.battle.fighters(1)) == 2
    driver.press("W")
    driver.click("Men of Saltwick")
    assert screen.match.battle.result.winner == 1


def test_a_feud_has_no_umpire(driver):
    screen = opened(driver, False, replace(ford(), in_feud=True))
    driver.press("F2", "Esc")
    assert not screen.match.held and "Umpire's hand" not in driver.labels

from random import Random

import pytest

from game.scene.playback import Playback
from game.ui.parts.lessons.staged_battle import StagedBattle
from game.ui.parts.lessons.stagings import lesson, lessons
from game.ui.screens.lesson import PACE
from game.ui.screens.rules import RulesScreen
from game.ui.screens.title import TitleScreen

WORDS_A_SECOND = 2  # a slow reader in a noisy hall
FINDING_THE_MARK = 4  # seconds


def seconds_for(staging):
    played = StagedBattle(staging)
    playback = Playback(played.start, played.events[: played.first])
    playback.speed, playback.hurries, seconds = PACE, False, 2
    for step in played.steps:
        playback.follow(played.events[: step.moment])
        while playback.busy:
            playback.advance(0.1)
            seconds += 0.1
        seconds += len(step.words.split()) / WORDS_A_SECOND + FINDING_THE_MARK * bool(step.choice)
    return seconds


@pytest.mark.parametrize(("rules", "minutes"), [("erik", 5), ("vikings", 2), ("ice", 2.5)])
def test_a_lesson_is_short(rules, minutes):
    assert sum(map(seconds_for, lesson(rules))) < 60 * minutes


def test_the_lesson_covers_the_game():
    kinds = {event.kind for part in lesson("erik") for event in StagedBattle(part).events}
    wanted = "may-move moves crosses located wound-through-armour shield-blocks hack-hits berserk"
    assert {*wanted.split(), "parry-stops", "won-by-break"} <= kinds


@pytest.mark.parametrize("rules", lessons())
def test_a_lesson_is_played_by_touch_and_survives_wrong_taps(driver, home, rules):
    driver.resize((1024, 768), "largest")
    fought, random = [], Random(1)
    driver.app.go.lesson(rules, lambda: fought.append(True))
    shown, moves = driver.app.screen.occasion, 0
    while not shown.finished:
        driver.run(30, 30)
        assert driver.proof().faults() == []
        if shown.learners_move:
            step, moves = shown.step, moves + 1
            driver.click_at(
                shown.play.view.camera.to_pixel((random.randrange(800), 20)), touch=True
            )
            assert shown.step is step and driver.sees("Not there")
            x, y = shown.play.view.camera.to_pixel(shown.mark)
            driver.click_at((round(x) + 9, round(y) - 9), touch=True)
            assert shown.step is not step
        elif shown.waiting and not shown.finished:
            driver.tap("Next")
    driver.tap("Now fight!")
    assert moves == sum(line[0] == "!" for part in lesson(rules) for line in part.play)
    assert fought and not list(home.rglob("*.erik"))


def test_a_lesson_is_begun_from_the_title_and_left_at_any_time(driver):
    title = driver.show(TitleScreen(driver.app))
    for label in ("Learn", "ERIK: start here", "Next", "Leave"):
        driver.tap(label)
    assert driver.app.screen is title


def test_show_me_stages_the_chosen_event_and_labels_its_dice(driver, home):
    rules = driver.show(RulesScreen(driver.app))
    rules.search("e22")
    driver.run(0.1, 0.1)
    for label in ("Show me", "Contents", "12: song and knitwear"):
        driver.tap(label)
    driver.run(60, 30)
    assert driver.sees("Staged dice") and driver.sees("knitwear")
    driver.press("Esc")
    assert driver.app.screen is rules and not list(home.rglob("*.erik"))


@pytest.mark.parametrize("number", ["T2", "T8", "E15", "V1", "L1"])
def test_show_me_is_whole(driver, number):
    driver.app.go.show_me(number)
    driver.run(60, 30)
    driver.audit(views=(((1024, 768), "largest"), ((1920, 1080), "normal")))


def test_show_me_waits_on_the_shield_die_until_it_is_told_to_go_on(driver):
    driver.app.go.show_me("E17")
    playback = driver.app.screen.occasion.play.playback
    driver.run(30, 30)
    assert playback.events[playback.told - 1].kind == "shield-opens"
    driver.tap("Next")
    driver.run(30, 30)
    assert playback.events[playback.told - 1].kind == "wound"

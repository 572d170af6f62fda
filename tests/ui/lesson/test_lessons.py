from random import Random

import pytest

from game.scene.playback import Playback
from game.ui.parts.lessons.rehearsal import Rehearsal
from game.ui.parts.lessons.stagings import lesson, lessons
from game.ui.screens.lesson import PACE, learn, show_me
from game.ui.screens.rules import RulesScreen
from game.ui.screens.title import TitleScreen

WORDS_A_SECOND = 2  # a slow reader in a noisy hall
FINDING_THE_MARK = 4  # seconds


def seconds_for(staging):
    played = Rehearsal(staging)
    playback = Playback(played.start, played.events[: played.first])
    playback.speed, playback.hurries, seconds = PACE, False, 2
    for stop in played.stops:
        playback.follow(played.events[: stop.moment])
        while playback.busy:
            playback.advance(0.1)
            seconds += 0.1
        seconds += len(stop.words.split()) / WORDS_A_SECOND + FINDING_THE_MARK * bool(stop.choice)
    return seconds


@pytest.mark.parametrize(("rules", "minutes"), [("erik", 4), ("vikings", 2), ("ice", 2.5)])
def test_a_lesson_is_short(rules, minutes):
    assert sum(map(seconds_for, lesson(rules))) < 60 * minutes


def test_the_lesson_covers_the_game():
    kinds = {event.kind for part in lesson("erik") for event in Rehearsal(part).events}
    wanted = "may-move moves crosses located wound-through-armour shield-blocks hack-hits berserk"
    assert set(wanted.split()) <= kinds


@pytest.mark.parametrize("rules", lessons())
def test_a_lesson_is_played_by_touch_and_survives_wrong_taps(driver, home, rules):
    driver.resize((1024, 768), "largest")
    fought, random = [], Random(1)
    learn(driver.app, rules, lambda: fought.append(True))
    screen, moves = driver.app.screen, 0
    while not screen.finished:
        driver.run(30, 30)
        assert driver.proof().faults() == []
        if screen.learners_move:
            stop, moves = screen.stop, moves + 1
            driver.click_at(screen.camera.to_pixel((random.randrange(800), 20)), touch=True)
            assert screen.stop is stop and driver.sees("Not there")
            x, y = screen.camera.to_pixel(screen.mark)
            driver.click_at((round(x) + 9, round(y) - 9), touch=True)
            assert screen.stop is not stop
        elif screen.waiting and not screen.finished:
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
    show_me(driver.app, number)
    driver.run(60, 30)
    driver.audit(views=(((1024, 768), "largest"), ((1920, 1080), "normal")))

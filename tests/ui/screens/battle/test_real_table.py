import pygame
import pytest
from msgspec.structs import replace

from game.ai import computer
from game.core.board import INCH
from game.core.errors import IllegalChoice
from game.core.questions import Throw
from game.core.real_dice import RealDice
from game.core.verifying import verify
from game.files import saves
from game.files.scenarios import load_setup
from game.scene.drawing import palette
from game.ui.draft import SOLO
from game.ui.parts import launch
from game.ui.parts.battle.true_size import CARD
from game.ui.parts.real_dice import dice_of
from game.ui.screens.battle.screen import ordinary_battle
from game.ui.screens.setup import SetupScreen
from game.ui.toolkit import settings

BOTH = RealDice((True, True))
LONG = "Ragnhild Who Would Not Be Told, Daughter of Wilhelm the Wide"
SMALL = (((1024, 768), "largest"), ((1920, 1080), "normal"))


def waiting_for_dice(driver, dice=BOTH, rules="erik", setup=None):
    match = launch.begin(setup or load_setup(rules=rules), ("thrall", "thrall"), 1, dice)
    screen = driver.show(ordinary_battle(driver.app, match))
    while not screen.play.throw:
        screen.play.runner.update(watched=True)
    driver.run(0.1, 0.1)
    screen.play.playback.skip()
    driver.run(0.1, 0.1)
    return screen


def real_rolls(match):
    return [r.faces for event in match.events for r in event.rolls if r.thrower == "real"]


@pytest.mark.parametrize("rules", ["erik", "vikings", "ice"])
@pytest.mark.parametrize("every_die", [False, True])
def test_only_the_chosen_dice_are_asked_for(rules, every_die):
    match = launch.begin(load_setup(rules=rules), SOLO, 3, RealDice((False, True), every_die))
    asked = []
    while match.question and match.battle.round < 4:
        match.play(computer("thrall", 3, 0), computer("thrall", 3, 1))
        if isinstance(match.question, Throw):
            asked.append(match.question)
            match.throw((2,) * match.question.count)
    reasons = {throw.why for throw in asked}
    assert 0 not in {throw.side for throw in asked}
    assert "attack" in reasons
    assert bool(reasons - {"attack", "spectacle"}) == every_die
    verify(match.rules, match.record)


def test_a_roll_takes_one_press_for_each_die_and_a_slip_can_be_rubbed_out(driver):
    screen = waiting_for_dice(driver)
    assert driver.sees("roll 2d6 to hit")
    driver.press("7")
    assert driver.sees("A d6 has no 7.")
    driver.press("6", "Backspace", "1")
    assert real_rolls(screen.match) == []
    driver.tap("Face 3")
    assert real_rolls(screen.match) == [(1, 3)]


def test_a_wrong_roll_is_taken_back_without_changing_the_other_dice(driver):
    screen = waiting_for_dice(driver)
    match, throw = screen.match, screen.play.throw
    with pytest.raises(IllegalChoice):
        match.retract()
    driver.press("1", "2")
    first = list(match.events)
    driver.press("Ctrl+Z")
    assert (match.question, real_rolls(match)) == (throw, [])
    driver.press("1", "2")
    assert match.events == first
    verify(match.rules, match.record)


def test_roll_it_for_me_uses_the_seed(driver):
    screen = waiting_for_dice(driver)
    before = len(screen.match.events)
    driver.tap("Roll it for me")
    assert screen.match.events[before].rolls[0].thrower == "seed"


def test_a_d20_takes_one_key(driver):
    screen = waiting_for_dice(driver, rules="vikings")
    driver.press("U")
    assert real_rolls(screen.match) == [(17,)]


@pytest.mark.parametrize(("keys", "face"), [("42", 42), ("07", 7), ("30", 30), ("00", 100)])
def test_a_d100_is_two_d10(driver, keys, face):
    setup = replace(load_setup(rules="ice", switches={"surprise": "off"}), deploy=False)
    match = launch.begin(setup, ("human", "human"), 1)
    screen = driver.show(ordinary_battle(driver.app, match))
    match.throw_by_hand(RealDice((True, True), every_die=True))
    screen.player.pointer.pick(match.question.figures[0])
    next(line for line in screen.player.action_lines() if line.label == "Boast").take()
    driver.run(0.1, 0.1)
    driver.press(*keys)
    assert real_rolls(match) == [(face,)]


def test_a_saved_game_waits_for_the_same_real_dice(driver):
    screen = waiting_for_dice(driver)
    resumed = saves.read(screen.occasion.autosaver.path).resume()
    assert (dice_of(resumed), resumed.question) == (BOTH, screen.play.throw)


def test_real_dice_are_chosen_at_set_up_and_given_up_in_the_battle(driver):
    driver.show(SetupScreen(driver.app))
    for label in ("Real dice", "Real dice for Sea Wolves", "All dice", "Done", "Fight!"):
        driver.tap(label)
    match = driver.app.screen.match
    assert dice_of(match) == RealDice((True, False), every_die=True)
    driver.press("Space")
    driver.until(lambda: isinstance(match.question, Throw))
    for label in ("Menu", "Real dice", "Real dice for Sea Wolves", "Done"):
        driver.tap(label)
    assert not isinstance(match.question, Throw)


def test_the_pad_is_whole_with_long_names(driver):
    setup = load_setup(rules="vikings")
    sides = [
        replace(side, recruits=tuple(replace(each, name=LONG) for each in side.recruits))
        for side in setup.sides
    ]
    waiting_for_dice(driver, setup=replace(setup, sides=tuple(sides)))
    driver.audit(may_shorten=[LONG, *LONG.split()], views=SMALL)
    driver.press("D")
    driver.audit(may_shorten=[LONG, *LONG.split()], views=SMALL)


def test_calibration_draws_a_card_at_its_size_and_is_kept(driver):
    driver.show(ordinary_battle(driver.app, launch.begin(load_setup(), SOLO, 1)))
    for label in ("Menu", "True size", "True size"):
        driver.tap(label)
    assert driver.sees("Measure the screen first.")
    driver.app.notices.seconds_left.clear()
    for label in ("Measure the screen", "+2", "+2", "−0.1"):
        driver.tap(label)
    driver.audit(views=SMALL)
    gold = pygame.mask.from_threshold(driver.app.surface, palette.GOLD, (1, 1, 1))
    card = max(gold.get_bounding_rects(), key=lambda rect: rect.width * rect.height)
    assert card.size == (round(CARD[0] * 99.9), round(CARD[1] * 99.9))
    driver.tap("They agree")
    driver.run(1, 0.5)
    assert settings.load()[0].pixels_per_inch == 99.9


@pytest.mark.parametrize(("ppi", "fits"), [(50, True), (96, False)])
def test_true_size_holds_through_zooming_and_resizing(driver, ppi, fits):
    driver.app.change(pixels_per_inch=ppi)
    screen = driver.show(ordinary_battle(driver.app, launch.begin(load_setup(), SOLO, 1)))
    for label in ("Menu", "True size", "The board alone"):
        driver.tap(label)
    assert driver.sees("The screen is too small") != fits
    driver.tap("Done")
    assert driver.labels == ["Controls"]
    corner = screen.play.view.camera.corner
    driver.point_at((300, 300))
    driver.wheel((300, 300), 3)
    driver.tap("Controls")
    assert screen.play.view.camera.corner == corner
    driver.audit(views=SMALL)
    driver.resize((1280, 720))
    assert screen.play.view.camera.length(INCH) == ppi
    driver.tap("Accept the line-up")
    assert screen.match.battle.round == 1

import pytest

from game.files.scenarios import load_setup
from game.ui.parts.launch import begin
from game.ui.screens.battle.screen import ordinary_battle


@pytest.fixture
def grown(driver):
    """A battle between computers, at a close-up that covers the board."""
    driver.app.change(close_ups="all")
    screen = driver.show(ordinary_battle(driver.app, begin(load_setup(), ("thrall", "thrall"), 3)))
    playback = screen.play.playback
    driver.until(
        lambda: playback.playing and playback.frame.shot and playback.frame.shot.grown == 1
    )
    return screen


@pytest.mark.parametrize("key", ["Space", "Esc", "T", "Q"])
def test_any_key_skips_a_large_close_up_and_does_nothing_else(driver, grown, key):
    playback, shot = grown.play.playback, grown.play.playback.frame.shot
    last = shot.script.steps[shot.script.blow(shot.step)[-1]].event
    driver.press(key)
    assert last in playback.events[: playback.told]
    assert driver.app.screen is grown and not grown.play.view.measuring


def test_a_click_on_it_skips_it_and_z_still_pauses(driver, grown):
    playback = grown.play.playback
    driver.press("Z")
    assert playback.paused and playback.frame.shot.grown == 1
    driver.press("Z")
    told = playback.told
    driver.click_at(grown.play.view.camera.view.center)
    assert playback.told > told


def test_blood_off_reaches_the_portraits_and_the_close_up(driver, grown):
    driver.app.change(blood=False)
    driver.run(0.05)
    assert not driver.app.studio.blood and not grown.play.playback.frame.shot.script.blood

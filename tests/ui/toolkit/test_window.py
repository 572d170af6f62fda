import gc
import os
import subprocess
import sys
import weakref

import numpy as np
import pygame
import pytest

from game.core.errors import ErikError
from game.ui.screens.rules import RulesScreen
from game.ui.screens.settings import SettingsScreen
from game.ui.toolkit import display, sound
from game.ui.toolkit.file_picker import FilePicker


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_game_points_to_the_commands_that_need_none():
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    env = {name: value for name, value in os.environ.items() if name not in unset}
    program = "from game.ui.toolkit import display; display.start(hidden=False)"
    ran = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True, text=True)
    assert "no display" in ran.stderr
    assert "erik odds" in ran.stderr


def test_pygame_installed_beside_pygame_ce_is_noticed(tmp_path, monkeypatch):
    monkeypatch.setattr(pygame, "__file__", str(tmp_path / "pygame" / "__init__.py"))
    (tmp_path / "pygame_ce-2.5.8.dist-info").mkdir()
    display.check_pygame()
    (tmp_path / "pygame-2.6.1.dist-info").mkdir()
    with pytest.raises(ErikError, match="pip uninstall"):
        display.check_pygame()


@pytest.mark.parametrize("desktop", [(1280, 720), (1366, 768), (1024, 768), (1920, 1080)])
def test_the_first_window_leaves_room_for_the_desktops_bars(desktop):
    width, height = display.size_for(desktop)
    assert height < width <= desktop[0]
    assert 0.85 * desktop[1] < height <= desktop[1] - 80


def test_closing_the_window_ends_the_loop(driver):
    driver.show(SettingsScreen(driver.app))
    driver.send(pygame.Event(pygame.QUIT))
    assert not driver.app.running


@pytest.mark.parametrize("name", sound.SOUNDS)
def test_a_sound_is_audible_short_and_ends_without_a_click(name):
    wave = sound.samples(name).astype(int)
    assert 0.05 < len(wave) / sound.RATE < 2.5
    assert 5000 < np.abs(wave).max() < 32767
    assert wave[0] == wave[-1] == 0


def test_sounds_play_and_with_no_device_are_silent(monkeypatch):
    speaker = sound.Speaker()
    speaker.play("horn")
    assert pygame.mixer.get_busy()
    speaker.close()
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    speaker.play("horn")
    assert not pygame.mixer.get_init()


@pytest.fixture
def shelf(tmp_path):
    (tmp_path / "blå ø").mkdir()
    for name in ("blå ø/Ford.TMX", "notes.txt", "hall.tmx", ".hidden.tmx"):
        (tmp_path / name).touch()
    return tmp_path


def test_the_file_picker_walks_folders_and_shows_only_what_is_wanted(driver, shelf):
    picked = []
    driver.show(SettingsScreen(driver.app))
    driver.show(FilePicker(driver.app, "Open", [".tmx"], picked.append, folder=shelf / "gone"))
    assert [it for it in driver.labels if "." in it] == ["hall.tmx"]
    driver.click("File name")
    driver.type("moot.tmx")
    driver.press("Enter")
    assert driver.sees("there is no such file")
    driver.click("blå ø")
    driver.click("Ford.TMX")
    assert picked == [shelf / "blå ø" / "Ford.TMX"]


def test_saving_over_a_file_asks_first(driver, shelf):
    picked = []
    driver.show(SettingsScreen(driver.app))
    driver.show(FilePicker(driver.app, "Save", [".tmx"], picked.append, "hall", shelf))
    driver.audit(may_shorten=[shelf.name])
    driver.press("Enter")
    assert driver.sees("hall.tmx is already there.")
    assert not picked
    driver.press("Enter")
    assert picked == [shelf / "hall.tmx"]
    assert len(driver.app.screens) == 1


def test_a_closed_screen_is_freed_though_full_collections_are_put_off(driver):
    driver.show(SettingsScreen(driver.app))
    screen = weakref.ref(driver.show(RulesScreen(driver.app)))
    for _ in range(11):
        gc.collect(1)
    driver.press("Esc")
    driver.run(0.1)
    assert screen() is None

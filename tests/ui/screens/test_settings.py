import shutil
from pathlib import Path

import pytest

from game.ui.screens.settings import SettingsScreen
from game.ui.toolkit import settings
from game.ui.toolkit.settings import Settings
from tests.ui.driver import Driver


@pytest.fixture
def file(home):
    home.mkdir()
    return settings.path()


def test_the_frozen_sample_still_reads(file):
    shutil.copy(Path(__file__).parent / "samples" / "settings-1.json", file)
    assert settings.load() == (Settings("large", False, True, 2.0, 0.35, True), [])


def test_the_frozen_sample_of_version_2_still_reads(file):
    shutil.copy(Path(__file__).parent / "samples" / "settings-2.json", file)
    wanted = Settings(
        close_ups="all",
        blood=False,
        whole_board=True,
        show_chance=True,
        monitor=2,
        window_size=(1600, 900),
        last_table="raid.toml",
    )
    assert settings.load() == (wanted, [])


def test_settings_chosen_on_the_screen_come_back_next_time(driver):
    driver.show(SettingsScreen(driver.app))
    driver.audit()
    for label in ("Largest", "Fast", "Volume", "Mute", "Reduced motion"):
        driver.click(label)
    driver.run(0.6)
    assert settings.load() == (Settings("largest", False, True, 2.0, 0.5, True), [])
    assert driver.app.sound.volume == 0
    assert [it.name for it in settings.path().parent.glob("settings*")] == ["settings.json"]


def test_a_change_made_just_before_quitting_is_kept():
    driver = Driver()
    driver.show(SettingsScreen(driver.app))
    driver.press("F11")
    driver.close()
    assert settings.load()[0].full_screen


@pytest.mark.parametrize("data", [b"", b'{"speed": 2', b"[1]", b"\xff\xfe", b'{"version": 3}'])
def test_a_damaged_or_newer_file_gives_the_defaults_and_says_so(file, data):
    file.write_bytes(data)
    loaded, (fault,) = settings.load()
    assert loaded == Settings()
    assert str(file) in fault


def test_one_bad_setting_does_not_lose_the_rest(file):
    file.write_text('\ufeff{"speed": 0, "volme": 1, "mute": true}', encoding="utf-8")
    loaded, (speed, volume) = settings.load()
    assert loaded == Settings(mute=True)
    assert "speed" in speed
    assert "did you mean 'volume'" in volume


def test_an_unwritable_folder_is_a_warning(driver, home):
    home.write_text("a file is in the way")
    driver.show(SettingsScreen(driver.app))
    driver.click("Mute")
    driver.run(0.6)
    assert driver.app.settings.mute
    assert driver.sees("Settings will last until you quit.")

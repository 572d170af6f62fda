"""The window's size and monitor, and the file picker as Windows has it."""

import os
import stat
from contextlib import closing
from types import SimpleNamespace

import pygame
import pytest

from game.art.studio import Studio
from game.core.errors import BadInput
from game.ui.navigation import new_app
from game.ui.screens.settings import SettingsScreen
from game.ui.toolkit import display, folders, settings
from game.ui.toolkit.file_picker import FilePicker


@pytest.fixture
def two_monitors(monkeypatch):
    monkeypatch.setattr(display, "monitors", lambda: {1: (1920, 1080), 2: (1280, 720)})


def opened(**options):
    return closing(new_app(studio=Studio(bakes=False), **options))


def test_the_size_is_kept_while_it_fits(two_monitors):
    with opened() as app:
        app.go.settings()
        app.window.size = 1400, 800
        pygame.event.post(pygame.Event(pygame.WINDOWRESIZED, x=1400, y=800))
        app.frame(0)
    with opened() as app:
        assert app.window.size == (1400, 800)
    with opened(size=(900, 700)) as app:
        assert app.window.size == (900, 700)
    with opened(monitor=2) as app:
        assert app.window.size == display.size_for((1280, 720))


@pytest.mark.parametrize(("setting", "flag", "used"), [(2, None, 2), (2, 1, 1), (3, None, 1)])
def test_the_flag_or_else_the_setting_chooses_the_monitor(two_monitors, setting, flag, used):
    settings.save(settings.Settings(monitor=setting))
    with opened(monitor=flag) as app:
        assert app.monitor == used


def test_a_monitor_that_is_not_there_is_refused(two_monitors):
    with pytest.raises(BadInput, match=r"no monitor 3.*2 \(1280x720\)"):
        opened(monitor=3)


def test_the_settings_offer_the_monitors(driver, two_monitors):
    driver.show(SettingsScreen(driver.app))
    driver.audit()
    driver.click("Monitor 1: 1920 × 1080")
    assert (driver.app.monitor, driver.app.settings.monitor) == (2, 2)


def test_two_windows_keep_each_others_settings(driver):
    settings.save(settings.Settings(text_size="large"))
    driver.app.change(mute=True)
    driver.run(1)
    assert settings.load() == (settings.Settings(text_size="large", mute=True), [])


@pytest.fixture
def picker(driver, monkeypatch, tmp_path):
    monkeypatch.setattr(folders, "WINDOWS", True)
    (tmp_path / "stick").mkdir()
    (tmp_path / "stick" / "my map.tmx").touch()
    monkeypatch.setattr(os, "listdrives", lambda: [str(tmp_path / "stick")], raising=False)
    monkeypatch.setenv("STICK", str(tmp_path / "stick"))
    driver.show(SettingsScreen(driver.app))
    return driver.show(FilePicker(driver.app, "Open", [".tmx"], print, folder=tmp_path))


def test_another_drive_can_be_reached(driver, picker, tmp_path):
    driver.audit(may_shorten=[tmp_path.name])
    driver.click("Drives")
    driver.click(str(tmp_path / "stick"))
    assert "my map.tmx" in driver.labels


@pytest.mark.parametrize("typed", ['"{}/my map.tmx"', " '{}/my map.tmx' ", "%STICK%/my map.tmx"])
def test_a_path_may_be_quoted_or_have_a_variable(picker, tmp_path, typed):
    picked = []
    picker.on_pick = picked.append
    picker.rename(typed.format(tmp_path / "stick"))
    picker.accept()
    assert picked == [tmp_path / "stick" / "my map.tmx"]


@pytest.mark.parametrize("name", ["Ulf: his saga", "what?", "nul", "CON.tmx"])
def test_a_name_that_windows_would_lose_is_refused(picker, name):
    picker.saving, picker.name = True, name
    with pytest.raises(BadInput, match=r"cannot have|device"):
        picker.accept()


@pytest.mark.parametrize(
    ("attributes", "hidden"),
    [(stat.FILE_ATTRIBUTE_HIDDEN | stat.FILE_ATTRIBUTE_REPARSE_POINT, True), (0x400, False)],
)
def test_a_junction_is_hidden_by_its_own_attributes(attributes, hidden):
    def facts(follow_symlinks):
        return SimpleNamespace(st_file_attributes=0 if follow_symlinks else attributes)

    assert folders.is_hidden(SimpleNamespace(name="My Documents", stat=facts)) == hidden

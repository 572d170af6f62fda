import pygame
import pytest

from game.files.saves import Autosaver, kept_battles, read, write
from game.ui.parts.save_dialogs import SaveDialog
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.title import TitleScreen
from game.ui.screens.viewer.screen import ViewerScreen
from tests.battles import answer, begun, fought
from tests.ui.driver import VIEWS


@pytest.fixture
def autosaver():
    autosaver = Autosaver(answer(begun(players=("human", "human")), 30))
    autosaver.save()
    return autosaver


def test_continue_is_offered_while_a_battle_is_unfinished(driver, autosaver):
    driver.show(TitleScreen(driver.app))
    driver.audit(views=VIEWS[:1])
    driver.click("Continue")
    screen = driver.app.screen
    assert isinstance(screen, BattleScreen)
    assert screen.match.events[: len(autosaver.match.events)] == autosaver.match.events
    screen.play.concede(0)
    driver.run(0.1)
    driver.app.home()
    driver.run(0.1)
    assert "Continue" not in driver.labels


def test_a_named_save_has_its_picture_and_date_and_can_be_deleted(driver, autosaver):
    driver.show(TitleScreen(driver.app))
    picture = pygame.Surface((900, 900))
    picture.fill((200, 0, 200))
    driver.show(SaveDialog(driver.app, autosaver, picture)).rename("Before the mistake")
    driver.audit(views=VIEWS[:1])
    driver.press("Enter")
    driver.run(12, dt=3)
    driver.click("Battles")
    driver.click("Before the mistake")
    driver.audit(views=VIEWS[:3])
    assert driver.app.surface.get_at((760, 360)) == pytest.approx((200, 0, 200, 255), abs=4)
    driver.press("Del", "Enter")
    assert [battle.path for battle in kept_battles()] == [autosaver.path]


def test_an_autosave_can_be_kept_by_name_and_watched(driver, autosaver):
    driver.show(TitleScreen(driver.app))
    driver.press("B", "K", "Enter", "W")
    assert isinstance(driver.app.screen, ViewerScreen)
    assert read(driver.app.screen.bookmarks.home).name == autosaver.match.battle.setup.title


def test_a_dropped_battle_opens_on_any_screen(driver, tmp_path):
    write(tmp_path / "a.ERIK", fought())
    driver.show(TitleScreen(driver.app))
    driver.click("Battles")
    assert driver.sees("No battles yet")
    driver.drop(tmp_path / "a.ERIK")
    assert driver.app.screen.chronicle.record == fought()


def test_a_cut_off_autosave_offers_its_beginning(driver, autosaver):
    data = autosaver.path.read_bytes()
    autosaver.path.write_bytes(data[: len(data) * 2 // 3])
    driver.show(TitleScreen(driver.app))
    driver.click("Continue")
    assert driver.sees("cut off") and driver.sees("sound as far as round")
    driver.click("Open that much")
    assert 0 < len(driver.app.screen.match.events) < len(autosaver.match.events)


def test_a_newer_file_is_listed_and_explained(driver, home):
    (home / "saves").mkdir(parents=True)
    (home / "saves" / "future.erik").write_bytes(b"ERIK battle, version 7\n")
    driver.show(TitleScreen(driver.app))
    driver.press("B", "Enter")
    assert driver.sees("It will not open") and driver.sees("a newer ERIK")


def test_an_unknown_player_is_stood_in_for(driver, tmp_path):
    write(tmp_path / "a.erik", begun(players=("human", "custom")).record)
    driver.show(TitleScreen(driver.app))
    driver.drop(tmp_path / "a.erik")
    driver.click("Play on")
    assert driver.app.screen.match.players == ("human", "thrall")

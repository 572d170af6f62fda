import pygame
import pytest

from game.scene.drawing import text
from game.ui.toolkit.dialogs import Ask


@pytest.fixture
def ask(driver, monkeypatch):
    board = [""]
    monkeypatch.setattr(pygame.scrap, "put_text", board.append)
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: board[-1])
    return driver.show(Ask(driver.app, "Name", "Ulf the Red", print, 16, amend=True))


def spot_after(driver, letters):
    box, scale = driver.find("Name"), driver.app.scale
    style = text.Style(round(21 * scale), (0, 0, 0))
    return box.x + round(12 * scale) + text.width(letters, style), box.centery


@pytest.mark.parametrize(
    ("presses", "value"),
    [
        ("Ctrl+A", "x"),
        ("Shift+Left Shift+Left", "Ulf the Rx"),
        ("Shift+Left Shift+Left Shift+Right", "Ulf the Rex"),
        ("Left Shift+Home", "xd"),
        ("Home Right Shift+End", "Ux"),
        ("Ctrl+Shift+Left", "Ulf the x"),
        ("Home Ctrl+Right", "Ulfx the Red"),
        ("Ctrl+A Left", "xUlf the Red"),
        ("Ctrl+A Right", "Ulf the Redx"),
        ("Ctrl+A Backspace", "x"),
        ("Home Ctrl+Shift+Right Del", "x the Red"),
        ("Home Backspace", "xUlf the Red"),
        ("Ctrl+Shift+Left Ctrl+X Home Ctrl+V", "RedxUlf the "),
        ("Ctrl+Shift+Left Ctrl+C End Ctrl+C Ctrl+V", "Ulf the RedRedx"),
        ("Ctrl+A Ctrl+V End", "Ulf the Redx"),
        ("Ctrl+A Ctrl+C End Ctrl+V Ctrl+Shift+Left", "Ulf the RedUlf x"),
    ],
)
def test_keys_select_and_typing_replaces_the_selection(driver, ask, presses, value):
    driver.press(*presses.split())
    driver.type("x")
    assert ask.value == value


@pytest.mark.parametrize(("clicks", "value"), [(1, "Ulf txhe Red"), (2, "Ulf x Red"), (3, "x")])
def test_clicks_put_the_caret_or_select_a_word_or_all(driver, ask, clicks, value):
    for _ in range(clicks):
        driver.click_at(spot_after(driver, "Ulf t"))
    driver.type("x")
    assert ask.value == value


def test_a_drag_selects(driver, ask):
    driver.drag(spot_after(driver, "Ulf the"), spot_after(driver, "U"))
    driver.type("x")
    assert ask.value == "Ux Red"


def test_the_keys_on_the_screen_replace_a_selection_too(driver, ask):
    driver.tap("Name")
    driver.run(0.1)
    driver.press("Ctrl+A")
    driver.tap("å")
    assert ask.value == "å"


def test_a_shortcut_under_a_russian_layout_types_no_letter(driver, ask):
    key = {"key": ord("ф"), "scancode": pygame.KSCAN_A, "mod": pygame.KMOD_LCTRL, "unicode": "ф"}
    typed = pygame.Event(pygame.TEXTINPUT, text="ф")
    driver.send(pygame.Event(pygame.KEYDOWN, dict(key)), typed, pygame.Event(pygame.KEYUP, key))
    driver.type("Я")
    assert ask.value == "Я"

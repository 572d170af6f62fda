"""Keys under other layouts, with the codes that SDL sends under X11."""

import pygame
import pytest
from pygame import KMOD_LALT, KMOD_LCTRL, KMOD_LSHIFT, KMOD_RALT

from game.ui.toolkit import keys


def named(place, code, typed, mod=0):
    scancode = getattr(pygame, f"KSCAN_{place}")
    event = pygame.Event(pygame.KEYDOWN, scancode=scancode, key=ord(code), unicode=typed, mod=mod)
    return keys.name_of(event)


@pytest.mark.parametrize(
    ("key", "name"),
    [
        (("A", "ф", "ф"), "A"),
        (("A", "ф", "Ф", KMOD_LSHIFT), "Shift+A"),
        (("Z", "я", "", KMOD_LCTRL), "Ctrl+Z"),
        (("LEFTBRACKET", "х", "х"), "["),
        (("PERIOD", "ю", "ю"), "."),
        (("SLASH", ".", "."), "/"),
        (("EQUALS", "=", "+", KMOD_LSHIFT), "+"),
        (("Q", ";", ";"), "Q"),  # Greek
        (("Q", "/", "/"), "Q"),  # Hebrew
        (("3", "۳", "۳"), "3"),  # Persian
    ],
)
def test_a_layout_that_is_not_latin_has_the_us_keys(monkeypatch, key, name):
    monkeypatch.setattr(keys, "layout_is_latin", lambda: False)
    assert named(*key) == name


@pytest.mark.parametrize("row", ["&é\"'(-è_çà", "+ěščřžýáíé", "1234567890"])
def test_the_digit_row_gives_digits(row):
    for digit, sign in zip("1234567890", row, strict=True):
        assert named(digit, sign, sign) == digit
        assert named(digit, sign, digit, KMOD_LSHIFT) == digit


@pytest.mark.parametrize(
    ("key", "name"),
    [
        (("Y", "z", "", KMOD_LCTRL), "Ctrl+Z"),  # German
        (("RIGHTBRACKET", "+", "+"), "+"),
        (("SLASH", "-", "-"), "-"),
        (("7", "7", "/", KMOD_LSHIFT), "/"),
        (("9", "9", "]", KMOD_RALT), "]"),
        (("Q", "a", "a"), "A"),  # French
        (("M", ",", ","), ","),
        (("MINUS", ")", ")"), "-"),
        (("F", "f", "[", KMOD_RALT), "["),  # Czech
        (("A", "a", "ą", KMOD_LCTRL | KMOD_RALT), "A"),  # Polish on Windows: not Ctrl+A
        (("Q", "a", "a", KMOD_LALT), "A"),
    ],
)
def test_a_latin_layout_keeps_its_own_letters_and_signs(driver, key, name):
    assert named(*key) == name

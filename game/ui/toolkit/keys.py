"""Keys by the names that buttons show: "A", "Enter", "?", "Ctrl+S". They hold under any layout."""

from string import ascii_uppercase, digits

import pygame
from pygame.event import Event

NAMED = {
    "Space": pygame.K_SPACE,
    "Enter": pygame.K_RETURN,
    "Esc": pygame.K_ESCAPE,
    "Tab": pygame.K_TAB,
    "Backspace": pygame.K_BACKSPACE,
    "Del": pygame.K_DELETE,
    "Ins": pygame.K_INSERT,
    "Left": pygame.K_LEFT,
    "Right": pygame.K_RIGHT,
    "Up": pygame.K_UP,
    "Down": pygame.K_DOWN,
    "Home": pygame.K_HOME,
    "End": pygame.K_END,
    "PgUp": pygame.K_PAGEUP,
    "PgDn": pygame.K_PAGEDOWN,
    **{f"F{number}": pygame.K_F1 + number - 1 for number in range(1, 13)},
}
ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_NAMES = {code: name for name, code in NAMED.items()} | {pygame.K_KP_ENTER: "Enter"}

# What a US keyboard has at each place. A scancode names a place, whatever the layout.
_US_LETTERS = dict(enumerate(ascii_uppercase, pygame.KSCAN_A))
_US_DIGITS = dict(enumerate("1234567890", pygame.KSCAN_1))
_US_SIGNS = {
    pygame.KSCAN_MINUS: "-",
    pygame.KSCAN_EQUALS: "=",
    pygame.KSCAN_LEFTBRACKET: "[",
    pygame.KSCAN_RIGHTBRACKET: "]",
    pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".",
    pygame.KSCAN_SLASH: "/",
}
_SIGNS = {*digits, *_US_SIGNS.values(), "+"}  # those that screens use as keys
_ALT = pygame.KMOD_ALT | pygame.KMOD_MODE
# Indexed by a key code, it gives that key's scancode in the present layout, or 0 if it has none.
_PLACES = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]


def name_of(event: Event) -> str:
    """The name of the key in a KEYDOWN event. A Mac's Command key counts as Ctrl."""
    held = getattr(event, "mod", 0)
    # Windows may report AltGr as Ctrl with Alt.
    ctrl = "Ctrl+" if held & (pygame.KMOD_CTRL | pygame.KMOD_META) and not held & _ALT else ""
    shift = "Shift+" if held & pygame.KMOD_SHIFT else ""
    if name := _NAMES.get(event.key) or _letter(event):
        return ctrl + shift + name
    return _sign(event, plain=not (shift or held & _ALT))


def layout_is_latin() -> bool:
    return not pygame.display.get_init() or bool(_PLACES[pygame.K_a])


def _letter(event: Event) -> str:
    """The layout's own Latin letter, or else the one that a US keyboard has there."""
    typed = getattr(event, "unicode", "")
    if typed in _SIGNS and getattr(event, "mod", 0) & _ALT:
        return ""  # Czech types [ as AltGr+F
    if pygame.K_a <= event.key <= pygame.K_z:
        return chr(event.key).upper()
    if 0 < event.key < 128 and layout_is_latin():
        return ""  # French has its comma at the US M, and an M elsewhere
    return _US_LETTERS.get(getattr(event, "scancode", 0), "")


def _sign(event: Event, plain: bool) -> str:
    """A digit or a sign. `plain` is without Shift or AltGr."""
    typed: str = getattr(event, "unicode", "")
    place = getattr(event, "scancode", 0)
    if not typed.isprintable() or not typed:  # as with Ctrl held
        typed = chr(event.key) if plain and 32 < event.key < 127 else ""
    if plain and place in _US_DIGITS:
        return _US_DIGITS[place]
    if plain and place in _US_SIGNS and not (typed in _SIGNS and layout_is_latin()):
        return _US_SIGNS[place]
    return "" if typed.isalpha() else typed

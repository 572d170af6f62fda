"""Keys by the names that buttons show: "A", "Enter", "?", "Ctrl+S"."""

import pygame
from pygame.event import Event

NAMED = {
    "Space": pygame.K_SPACE,
    "Enter": pygame.K_RETURN,
    "Esc": pygame.K_ESCAPE,
    "Tab": pygame.K_TAB,
    "Backspace": pygame.K_BACKSPACE,
    "Del": pygame.K_DELETE,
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


def name_of(event: Event) -> str:
    """The name of the key in a KEYDOWN event. A Mac's Command key counts as Ctrl."""
    held, typed = getattr(event, "mod", 0), getattr(event, "unicode", "")
    ctrl = "Ctrl+" if held & (pygame.KMOD_CTRL | pygame.KMOD_META) else ""
    shift = "Shift+" if held & pygame.KMOD_SHIFT else ""
    if event.key in _NAMES:
        return ctrl + shift + _NAMES[event.key]
    if typed and typed.isprintable() and not typed.isalpha():
        return str(typed)  # whatever this keyboard needs held down to type it
    return ctrl + shift + chr(event.key).upper() if 32 < event.key < 127 else ""

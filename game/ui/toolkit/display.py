"""Opening the window, or saying why there can be none."""

import os
import sys
from pathlib import Path

import pygame

from game.core.errors import ErikError

_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
_SMALLEST = (800, 600)
_BARS = 80  # pixels for a title bar and a task bar
_NO_DISPLAY = (
    "ERIK found no display to open its window on. These need none: erik odds, erik simulate, "
    "erik check, erik list, erik print and erik play --snapshot."
)
_CLASH = (
    "ERIK needs pygame-ce, but pygame is installed here too, and the two overwrite each other. "
    "Run: python -m pip uninstall -y pygame pygame-ce, then: python -m pip install pygame-ce"
)


def check_pygame() -> None:
    """Refuse to run on the original pygame, or on a mixture of it and pygame-ce."""
    beside = Path(pygame.__file__).parent.parent
    if not getattr(pygame, "IS_CE", False) or any(beside.glob("pygame-[0-9]*-info")):
        raise ErikError(_CLASH)


def start(hidden: bool) -> None:
    """Start SDL's video. A hidden window needs no display."""
    if hidden and not pygame.display.get_init():
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    if sys.platform == "win32":
        # Otherwise Windows draws the window small and stretches it.
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise ErikError(_NO_DISPLAY) from error
    # Left to itself, SDL falls back on a driver that nobody can see.
    if pygame.display.get_driver() in _UNSEEN_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
        raise ErikError(_NO_DISPLAY)
    if pygame.display.get_driver() == "x11":
        # Frames are drawn in memory, and passing them through OpenGL only costs time and space.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def size_for(desktop: tuple[int, int]) -> tuple[int, int]:
    """Most of a desktop, and more of a small one, but never so much that its foot is hidden."""
    width, height = desktop
    height = max(round(height * 0.86), min(720, height - _BARS))
    return min(width, height * 16 // 9), height


def open_window(size: tuple[int, int] | None, hidden: bool) -> "pygame.Window":
    """A resizable window: of a given size, or else filling most of the desktop."""
    start(hidden)
    size = size or size_for(pygame.display.get_desktop_sizes()[0])
    try:
        window = pygame.Window("ERIK", size, resizable=True, allow_high_dpi=True, hidden=hidden)
        window.minimum_size = min(size[0], _SMALLEST[0]), min(size[1], _SMALLEST[1])
        window.get_surface()
    except pygame.error as error:
        raise ErikError(f"ERIK cannot open a {size[0]}x{size[1]} window: {error}") from error
    pygame.key.set_repeat(400, 50)
    return window


def cover_desktop(window: "pygame.Window") -> None:
    """For a kiosk with no window manager, where nothing answers a request for the full screen."""
    window.size, window.position = pygame.display.get_desktop_sizes()[0], (0, 0)

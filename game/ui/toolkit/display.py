"""Opening the window, or saying why there can be none."""

import os
import sys
from pathlib import Path

import pygame

from game.core.errors import BadInput, ErikError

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


def monitors() -> dict[int, tuple[int, int]]:
    """The size of each monitor, by its number. The first is 1."""
    return dict(enumerate(pygame.display.get_desktop_sizes(), 1))


def check_monitor(monitor: int) -> None:
    if monitor not in (found := monitors()):
        listed = ", ".join(f"{number} ({size[0]}x{size[1]})" for number, size in found.items())
        raise BadInput(f"There is no monitor {monitor}. This machine has: {listed}.")


def opening_size(monitor: int, remembered: tuple[int, int] | None) -> tuple[int, int]:
    """The size that the player left, if it still fits, or else most of the monitor."""
    desktop = monitors()[monitor]
    if remembered and remembered[0] <= desktop[0] and remembered[1] <= desktop[1]:
        least = min(_SMALLEST[0], desktop[0]), min(_SMALLEST[1], desktop[1] - _BARS)
        return max(remembered[0], least[0]), max(remembered[1], least[1])
    return size_for(desktop)


def middle_of(monitor: int) -> tuple[int, int]:
    """The position that SDL takes to mean the middle of a monitor."""
    centred = pygame.WINDOWPOS_CENTERED | (monitor - 1)
    return centred, centred


def open_window(size: tuple[int, int], hidden: bool, monitor: int = 1) -> "pygame.Window":
    """A resizable window. Call `start` first."""
    try:
        window = pygame.Window(
            "ERIK", size, middle_of(monitor), resizable=True, allow_high_dpi=True, hidden=hidden
        )
        window.minimum_size = min(size[0], _SMALLEST[0]), min(size[1], _SMALLEST[1])
        window.get_surface()
    except pygame.error as error:
        raise ErikError(f"ERIK cannot open a {size[0]}x{size[1]} window: {error}") from error
    pygame.key.set_repeat(400, 50)
    return window


def cover_desktop(window: "pygame.Window", monitor: int = 1) -> None:
    """For a kiosk with no window manager, where nothing answers a request for the full screen."""
    window.size = monitors()[monitor]
    window.position = middle_of(monitor)


def move_to(window: "pygame.Window", monitor: int) -> None:
    """Put a window in the middle of a monitor, and shrink it if it does not fit there."""
    window.size = opening_size(monitor, window.size)
    window.position = middle_of(monitor)

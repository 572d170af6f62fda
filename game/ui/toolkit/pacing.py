"""How often the window's loop turns, and which of its turns are drawn."""

import pygame
from pygame.event import Event

REST_AFTER = 15.0  # seconds with no input and no action
_LIVELY_FOR = 1.0  # seconds after the last of either
_LIVELY, _WAITING, _RESTING = 60, 30, 15  # turns a second
_RESTING_INTERVAL = 1.0  # seconds between drawings, so that clocks still count
_RESTING_SHARE = 0.015  # of a core: a picture that is slow to draw is drawn less often
_GONE = (pygame.WINDOWMINIMIZED, pygame.WINDOWHIDDEN)
_BACK = (pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.WINDOWSHOWN)
_SPOILT = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWLEAVE)


class Pacing:
    """Screens are updated at every turn, drawn or not, so a battle goes on out of sight."""

    def __init__(self) -> None:
        self.hidden = False
        self._quiet = 0.0
        self._next_drawing = 0.0  # seconds from now, when resting

    @property
    def resting(self) -> bool:
        return self._quiet >= REST_AFTER

    @property
    def rate(self) -> int:
        """Turns a second."""
        if self.hidden or self.resting:
            return _RESTING
        return _LIVELY if self._quiet < _LIVELY_FOR else _WAITING

    @property
    def due(self) -> bool:
        """Whether this turn is to be drawn."""
        return not self.hidden and (not self.resting or self._next_drawing <= 0)

    def note(self, event: Event) -> None:
        if event.type in _GONE:
            self.hidden = True
        elif event.type in _BACK:
            self.hidden = False
            self.wake()
        elif event.type in _SPOILT:
            self.draw_soon()

    def wake(self) -> None:
        """The player has done something, or the picture is moving."""
        self._quiet = 0

    def stay_awake(self) -> None:
        """Something is at work whose progress may be on show."""
        self._quiet = min(self._quiet, _LIVELY_FOR)

    def draw_soon(self) -> None:
        self._next_drawing = 0

    def advance(self, dt: float) -> None:
        self._quiet += dt
        self._next_drawing -= dt

    def drawn(self, cost: float) -> None:
        """A drawing has taken so many seconds of processor time."""
        self._next_drawing = max(_RESTING_INTERVAL, cost / _RESTING_SHARE)

"""Looking at the board: zoom, pan, the keyboard's aim and the free tape measure."""

import pygame
from pygame import Rect, Vector2
from pygame.event import Event

from game.core.battle import NOBODY, AnyFigure
from game.core.board import Board, Point, inches
from game.core.geometry import distance
from game.scene.board.camera import Camera
from game.scene.board.marks import Tape
from game.scene.playback import Playback
from game.ui.toolkit import keys

ZOOM_STEP = 1.25
_SLOP = 8  # pixels that a press may wander and still be a click
_AIM_STEP, _FINE_STEP = 25, 5
_IN_SIGHT = 40  # how far inside the view a figure must stand, in hundredths


class BoardView:
    """Takes the events that only change the view. A screen deals with clicks through `clicked`."""

    def __init__(self, board: Board) -> None:
        self.camera = Camera.fit(board, Rect(0, 0, 600, 600))
        self.aim: Point | None = None  # where the mouse, a finger or the arrow keys last pointed
        self.keyboard = False  # whether the keys put it there
        self.measuring = False
        self.true_ppi = 0.0  # at true size the scale is fixed
        self._tape: tuple[Point, Point | None] | None = None  # its end follows the aim until fixed
        self._press: Vector2 | None = None
        self._dragged = False
        self._followed: list[Point] = []

    def show_in(self, view: Rect) -> None:
        if view != self.camera.view:
            self.camera = self.camera.within(view)
        if self.true_ppi and self.camera.ppi != self.true_ppi:
            self.camera = self.camera.at_ppi(self.true_ppi)

    def zoom(self, factor: float, about: tuple[int, int] | None = None) -> None:
        if not self.true_ppi:
            self.camera = self.camera.zoomed(factor, about)

    def fit(self) -> None:
        self.camera = Camera.fit(self.camera.board, self.camera.view)

    def jump(self, point: Point) -> None:
        self.aim, self.keyboard = point, True
        self.camera = self.camera.showing(point)

    def follow(self, playback: Playback, picked: AnyFigure | None = None) -> None:
        """Pan once to each event that is out of sight, and then to the picked figure."""
        places = []
        if event := playback.playing:
            men = (n for n in (event.actor, event.target) if n != NOBODY)
            places = [event.after.figures[number].at for number in men]
        elif picked and not playback.busy:
            places = [picked.at]
        # At true size, real figures may be standing on the screen.
        if places != self._followed and not (self.camera.whole or self.dragging or self.true_ppi):
            for at in places:
                edge = -2 * self.camera.length(_IN_SIGHT)
                if not self.camera.view.inflate(edge, edge).collidepoint(self.camera.to_pixel(at)):
                    self.camera = self.camera.showing(at)
        self._followed = places or self._followed

    @property
    def dragging(self) -> bool:
        return self._press is not None and self._dragged

    def toggle_tape(self) -> None:
        self.measuring, self._tape = not self.measuring, None

    def pin_tape(self, point: Point) -> None:
        """Fix the tape's first end, or its second."""
        loose = self._tape and self._tape[1] is None
        self._tape = (self._tape[0], point) if self._tape and loose else (point, None)

    @property
    def tape(self) -> Tape | None:
        if not (self._tape and (end := self._tape[1] or self.aim)) or end == self._tape[0]:
            return None
        return Tape((self._tape[0], end), inches(distance(self._tape[0], end)), free=True)

    def handle(self, event: Event, pans: bool = True) -> bool:
        """Use an event if it is the view's. A drag pans, unless the screen has a use for it."""
        if event.type == pygame.KEYDOWN:
            return self._key(keys.name_of(event))
        if event.type == pygame.MULTIGESTURE:
            self._dragged = True
            self.zoom(1 + 4 * event.pinched)
        elif event.type == pygame.MOUSEWHEEL and self.aim and not self.keyboard:
            about = self.camera.to_pixel(self.aim)
            self.zoom(ZOOM_STEP**event.y, (round(about.x), round(about.y)))
        elif event.type == pygame.MOUSEBUTTONDOWN and self.camera.view.collidepoint(event.pos):
            if event.button in (pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE):
                self._press, self._dragged = Vector2(event.pos), False
                self._point(event.pos)
            return False
        elif event.type == pygame.MOUSEMOTION:
            self._move(event.pos, pans)
            return False
        else:
            return False
        return True

    def clicked(self, event: Event) -> bool:
        """Whether this event ends a click on the board, at `aim`, and not a drag or a measure."""
        if event.type != pygame.MOUSEBUTTONUP or self._press is None:
            return False
        dragged, self._press = self._dragged, None
        if event.button != pygame.BUTTON_LEFT or self.aim is None:
            return False
        if self.measuring:
            self.pin_tape(self.aim)
        return not (dragged or self.measuring)

    def _point(self, pixel: tuple[int, int]) -> None:
        inside = self.camera.view.collidepoint(pixel)
        self.aim, self.keyboard = self.camera.to_board(pixel) if inside else None, False

    def _move(self, pixel: tuple[int, int], pans: bool) -> None:
        if self._press is not None and (self._dragged or self._press.distance_to(pixel) > _SLOP):
            if self.measuring:
                if not self._dragged:
                    self._tape = (
                        self.camera.to_board((round(self._press.x), round(self._press.y))),
                        None,
                    )
                self._dragged = True
            elif not pans:
                self._dragged = True
            elif not self.camera.whole:
                self.camera = self.camera.panned(*(pixel - self._press))
                self._press, self._dragged = Vector2(pixel), True
        self._point(pixel)

    def _key(self, key: str) -> bool:
        if way := keys.ARROWS.get(key.removeprefix("Shift+")):
            board, step = self.camera.board, _FINE_STEP if "Shift" in key else _AIM_STEP
            x, y = self.aim or self.camera.to_board(self.camera.view.center)
            x, y = x + way[0] * step, y + way[1] * step
            self.jump((max(0, min(x, board.width)), max(0, min(y, board.height))))
        elif key in ("+", "=", "-"):
            self.zoom(1 / ZOOM_STEP if key == "-" else ZOOM_STEP)
        elif key == "0":
            self.fit()
        else:
            return False
        return True

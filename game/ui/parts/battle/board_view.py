"""Looking at the board: framing, zoom, pan, the keyboard's aim and the free tape measure."""

from collections.abc import Callable
from dataclasses import replace

import pygame
from pygame import Rect, Vector2
from pygame.event import Event

from game.core.battle import NOBODY, AnyFigure
from game.core.board import Board, Point, inches
from game.core.geometry import distance
from game.scene.board.camera import Camera
from game.scene.board.framing import Subject, shows
from game.scene.board.marks import Tape
from game.scene.playback import Playback
from game.ui.parts.battle.framer import Framer
from game.ui.toolkit import keys
from game.ui.toolkit.app import App

ZOOM_STEP = 1.25
WHOLE_BOARD_KEY, NAMES_KEY = "0", "Y"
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
        self.names = False
        self.true_ppi = 0.0  # at true size the scale is fixed
        self._tape: tuple[Point, Point | None] | None = None  # its end follows the aim until fixed
        self._press: Vector2 | None = None
        self._dragged = False
        self._followed: list[Point] = []
        self._framer: Framer | None = None
        self._by_hand = False  # he has zoomed or panned, and the camera is his
        self._deciding: object = None
        self._aiming = False  # he has pointed at the board since he was asked
        self._pixel: tuple[int, int] | None = None  # of the mouse

    def frame_by_itself(self, app: App, subject: Callable[[], Subject]) -> None:
        """From now on `steer` keeps the camera on a subject."""
        self._framer = Framer(app, subject)

    def show_in(self, view: Rect) -> None:
        if view != self.camera.view:
            self.camera = self.camera.within(view)
            if self._framer and self._free:
                self.camera = self._framer.cut(self.camera)
        if self.true_ppi and self.camera.ppi != self.true_ppi:
            self.camera = self.camera.at_ppi(self.true_ppi)

    def steer(self, dt: float, deciding: object = None) -> None:
        """Call in each frame. `deciding` names the turn that a player is being asked about."""
        if deciding != self._deciding:
            self._deciding, self._aiming = deciding, False
        if self._framer and self._free and not self._held:
            self.camera = self._framer.advance(self.camera, dt)
            if self.aim and self._pixel and not self.keyboard:
                self.aim = self.camera.to_board(self._pixel)
        else:
            self._halt()

    @property
    def restless(self) -> bool:
        """Whether the camera is moving, or soon will."""
        return bool(self._framer and self._free and not self._held and self._framer.restless)

    @property
    def _free(self) -> bool:
        return not (self._by_hand or self.true_ppi)

    @property
    def _held(self) -> bool:
        aiming = self._aiming and self.aim is not None
        return aiming or self.measuring or self._press is not None

    def _halt(self) -> None:
        if self.camera.glide:
            self.camera = replace(self.camera, glide=None)

    def zoom(self, factor: float, about: tuple[int, int] | None = None) -> None:
        if not self.true_ppi:
            self.camera, self._by_hand = self.camera.zoomed(factor, about), True

    def fit(self) -> None:
        self.camera, self._by_hand = Camera.fit(self.camera.board, self.camera.view), False

    @property
    def kept_whole(self) -> bool:
        """Whether the player has asked for the whole board, by its key or by zooming out."""
        asked = self._by_hand or bool(self._framer and self._framer.whole_board)
        return asked and self.camera.whole

    def toggle_whole_board(self) -> None:
        """The whole board, or from there back to the fighting."""
        back = self.kept_whole
        self.fit()
        if self._framer:
            self._framer.whole_board = not back
            self.camera = self._framer.cut(self.camera) if self._free else self.camera

    def toggle_names(self) -> None:
        self.names = not self.names

    def jump(self, point: Point) -> None:
        self.aim, self.keyboard = point, True
        self._aiming = self._deciding is not None
        self._halt()
        if self._by_hand or self.true_ppi or not shows(self.camera, [point]):
            self.camera = self.camera.showing(point)

    def follow(self, playback: Playback, picked: AnyFigure | None = None) -> None:
        """Zoomed by hand, pan once to each event out of sight, and then to the picked figure."""
        places = []
        if event := playback.playing:
            men = (n for n in (event.actor, event.target) if n != NOBODY)
            places = [event.after.figures[number].at for number in men]
        elif picked and not playback.busy:
            places = [picked.at]
        # At true size, real figures may be standing on the screen.
        still = self.camera.whole or self._held or self.true_ppi
        if places != self._followed and self._by_hand and not still:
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
                self._halt()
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
        inside, self._pixel = self.camera.view.collidepoint(pixel), pixel
        if inside and self._deciding is not None:
            self._aiming = True
            # To halt on the way would leave him without some of his men or their reach.
            if self.camera.glide and self._framer and not self._framer.is_in_sight(self.camera):
                self.camera = self.camera.glide.end
            self._halt()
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
                self._by_hand = True
        self._point(pixel)

    def _key(self, key: str) -> bool:
        if way := keys.ARROWS.get(key.removeprefix("Shift+")):
            board, step = self.camera.board, _FINE_STEP if "Shift" in key else _AIM_STEP
            x, y = self.aim or self.camera.to_board(self.camera.view.center)
            x, y = x + way[0] * step, y + way[1] * step
            self.jump((max(0, min(x, board.width)), max(0, min(y, board.height))))
        elif key in ("+", "=", "-"):
            self.zoom(1 / ZOOM_STEP if key == "-" else ZOOM_STEP)
        elif key == WHOLE_BOARD_KEY:
            self.toggle_whole_board()
        elif key == NAMES_KEY:
            self.toggle_names()
        else:
            return False
        return True

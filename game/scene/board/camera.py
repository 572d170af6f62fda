"""Which part of the board shows, and how large."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pygame import Rect, Vector2

from game.art.requests import board_size
from game.core.battle import NOBODY, AnyBattle
from game.core.board import INCH, Board, Point
from game.core.geometry import Vector, distance
from game.core.model import Model

Pixel = Sequence[float] | Vector2

STATURE = 80  # how far up the screen a miniature rises from his base's centre, in hundredths
_BULKS = {"half-giant": 1.38, "ogre": 1.36, "magician": 1.15, "dwarf": 0.8}
_CLOSEST = 4  # the fewest inches that zooming leaves in view
_SLACK = 90  # how far past its edge a zoomed board may be panned, for figures who overhang it


def bulk(model: Model) -> float:
    """A miniature's height, against a man's."""
    return _BULKS.get(model.body, 1) + 0.12 * bool(model.mount)


class Glide(NamedTuple):
    """A move from one camera to another."""

    start: "Camera"
    end: "Camera"
    share: float  # of the way that has been gone


@dataclass(frozen=True)
class Camera:
    board: Board
    view: Rect
    ppi: float
    centre: Vector  # the point of the board in the middle of the view
    glide: Glide | None = None  # the move that it is in the middle of

    @staticmethod
    def fit(board: Board, view: Rect) -> "Camera":
        """The whole board, as large as it will go."""
        ppi = INCH * min(view.width / board.width, view.height / board.height)
        return Camera(board, Rect(view), max(ppi, 0.1), (board.width / 2, board.height / 2))

    @property
    def whole(self) -> bool:
        return self.ppi <= self._fitting * 1.001

    @property
    def art_ppi(self) -> float:
        """The scale at which to ask for art. A glide shrinks that, and so fills no cache."""
        return max(self.glide.start.ppi, self.glide.end.ppi) if self.glide else self.ppi

    @property
    def at_rest(self) -> "Camera":
        """Itself, or the nearer end of its glide."""
        if not self.glide:
            return self
        return self.glide.start if self.glide.share < 0.5 else self.glide.end

    def towards(self, end: "Camera", share: float) -> "Camera":
        """So far through a glide. Each edge of the view moves evenly, so nothing swings out."""
        ppi = 1 / ((1 - share) / self.ppi + share / end.ppi)
        x, y = Vector2(self.centre).lerp(end.centre, share)
        return Camera(self.board, self.view, ppi, (x, y), Glide(self, end, share))

    @cached_property
    def corner(self) -> tuple[int, int]:
        """The pixel of the board's top left: a whole one, so that figures keep to the ground."""
        return (
            self.view.x + round(self.view.width / 2 - self.length(self.centre[0])),
            self.view.y + round(self.view.height / 2 - self.length(self.centre[1])),
        )

    @property
    def board_rect(self) -> Rect:
        """The whole board in pixels, whether it shows or not."""
        return Rect(self.corner, board_size(self.board, self.ppi))

    @property
    def sight(self) -> Rect:
        """The view, less any strips that the board is too small to cover."""
        board, sight = self.board_rect, self.view.copy()
        if board.width < sight.width - 2:
            sight.x, sight.width = board.x, board.width
        if board.height < sight.height - 2:
            sight.y, sight.height = board.y, board.height
        return sight

    def length(self, hundredths: float) -> float:
        return hundredths * self.ppi / INCH

    def to_pixel(self, point: Vector) -> Vector2:
        return Vector2(point) * (self.ppi / INCH) + self.corner

    def to_board(self, pixel: Pixel) -> Point:
        x, y = (Vector2(pixel) - self.corner) * (INCH / self.ppi)
        return round(x), round(y)

    def zoomed(self, factor: float, about: Pixel | None = None) -> "Camera":
        """Nearer or further, with the point under a pixel staying there."""
        closest = max(min(self.view.size) / _CLOSEST, self._fitting, self.ppi)
        ppi = min(max(self.ppi * factor, min(self._fitting, self.ppi)), closest)
        away = Vector2(self.view.center if about is None else about) - self.view.center
        return self._aimed(ppi, self.centre + away * (INCH / self.ppi - INCH / ppi))

    def panned(self, across: float, down: float) -> "Camera":
        """With the board dragged by so many pixels."""
        return self._aimed(self.ppi, self.centre - Vector2(across, down) * (INCH / self.ppi))

    def at_ppi(self, ppi: float) -> "Camera":
        """At exactly this scale, however much then shows."""
        return self._aimed(ppi, Vector2(self.centre))

    def showing(self, point: Vector) -> "Camera":
        """Panned no further than it takes to show a figure who stands there."""
        room = self.view.inflate([-min(self.length(240), side - 2) for side in self.view.size])
        spot = Rect(self.to_pixel(point), (1, 1))
        return self.panned(*(Vector2(spot.clamp(room).topleft) - spot.topleft))

    def within(self, view: Rect) -> "Camera":
        """The same sight in another rectangle."""
        if view == self.view:
            return self
        fitted = Camera.fit(self.board, view)
        return fitted._aimed(fitted.ppi * (self.ppi / self._fitting), Vector2(self.centre))

    @property
    def _fitting(self) -> float:
        return Camera.fit(self.board, self.view).ppi

    def _aimed(self, ppi: float, centre: Vector2) -> "Camera":
        def held(middle: float, length: int, pixels: int) -> float:
            half = pixels * INCH / ppi / 2
            if 2 * half >= length - 1:
                return length / 2
            reach = length / 2 - half + min(_SLACK, length - 2 * half)
            return min(max(middle, length / 2 - reach), length / 2 + reach)

        x = held(centre.x, self.board.width, self.view.width)
        y = held(centre.y, self.board.height, self.view.height)
        return Camera(self.board, self.view, ppi, (x, y))


def figure_at(camera: Camera, battle: AnyBattle, pixel: Pixel, fallen: bool = False) -> int:
    """Whose base is under a pixel, or failing that whose body. The living come first."""
    if not camera.view.collidepoint(pixel[0], pixel[1]):
        return NOBODY
    x, y = point = camera.to_board(pixel)
    living = [figure for figure in battle.figures if figure.on_table]
    on_base = [f for f in living if distance(f.at, point) <= f.radius]
    on_body = [
        f for f in living if abs(x - f.at[0]) <= 0.7 * f.radius and 0 < f.at[1] - y <= STATURE
    ]
    dead = [f for f in battle.figures if fallen and f.fallen and distance(f.at, point) <= f.radius]
    found = on_base or on_body or dead
    return min(found, key=lambda f: distance(f.at, point)).id if found else NOBODY

"""The painted board under a camera, which may be gliding."""

import time
from collections.abc import Iterator
from itertools import product

import pygame
from pygame import Rect, Surface, Vector2

from game.art.requests import TILE, Request, board_size, sharp_sizes
from game.art.sprite import opaque
from game.art.studio import Studio
from game.core.board import INCH, Board
from game.scene.board.camera import Camera, Glide
from game.scene.drawing.boxes import around
from game.scene.drawing.memo import Memo

_PIECE = 256  # the side of what is painted in one go, in pixels
_SPARE = 128  # pixels by which a sheet is larger than its first picture, for the next ones
_PAINTING = 0.002  # seconds of each frame in which a glide's pictures are painted ahead
_RESTING = 0.1  # seconds after a glide's frame in which the studio bakes nothing ahead
_MOST_VIEWS = 3  # how much larger than the view a kept picture may be, by area
_SKIES = {"snowfall": (112, 132, 166, 64), "blizzard": (132, 150, 178, 92)}  # dull, so flakes show


def _paint(
    studio: Studio, surface: Surface, board: Board, ppi: float, area: Rect, weather: str
) -> None:
    """An area of the board, in the light of that weather."""
    studio.draw_board(surface, board, ppi, area)
    if weather in _SKIES:
        strip = Surface((area.width, 32), pygame.SRCALPHA)
        strip.fill(_SKIES[weather])
        surface.fblits([(strip, (0, y)) for y in range(0, area.height, strip.height)])


def _seen(camera: Camera) -> Rect:
    """The part of the board that shows, in hundredths."""
    seen = Rect(camera.to_board(camera.view.topleft), (0, 0))
    seen.size = Vector2(camera.view.size) * (INCH / camera.ppi)
    return seen.inflate(4, 4).clip(0, 0, camera.board.width, camera.board.height)


class _Sheet:
    """A surface that one glide after another is painted on. A new one takes a frame to make."""

    def __init__(self) -> None:
        self._surface = opaque((0, 0))

    def part(self, size: tuple[int, int]) -> Surface:
        if not self._surface.get_rect().contains((0, 0), size):
            self._surface = opaque((size[0] + _SPARE, size[1] + _SPARE))
        return self._surface.subsurface((0, 0), size)


class _Picture:
    """A part of the board at one scale, painted a piece at a time."""

    def __init__(
        self, studio: Studio, camera: Camera, part: Rect, ppi: float, weather: str, sheet: _Sheet
    ) -> None:
        self.ppi = ppi
        whole = Rect((0, 0), board_size(camera.board, ppi))
        self.area = Rect([round(side * ppi / INCH) for side in part]).inflate(2, 2).clip(whole)
        self.surface = sheet.part(self.area.size)
        self.pieces = self._pieces(studio, camera.board, weather)

    def _pieces(self, studio: Studio, board: Board, weather: str) -> Iterator[Rect]:
        area = self.area
        for y, x in product(range(0, area.height, _PIECE), range(0, area.width, _PIECE)):
            piece = Rect(area.x + x, area.y + y, _PIECE, _PIECE).clip(area)
            part = self.surface.subsurface((x, y), piece.size)
            _paint(studio, part, board, self.ppi, piece, weather)
            yield piece

    def place(self, camera: Camera) -> Rect:
        """Where all of it would lie."""
        return Rect([round(side * camera.ppi / self.ppi) for side in self.area]).move(camera.corner)

    def draw(self, surface: Surface, camera: Camera, within: Rect) -> None:
        if not (target := self.place(camera).clip(within)):
            return
        corner = target.move(-camera.corner[0], -camera.corner[1])
        source = Rect([round(side * self.ppi / camera.ppi) for side in corner])
        if source := source.move(-self.area.x, -self.area.y).clamp(self.surface.get_rect()):
            part = self.surface.subsurface(source.clip(self.surface.get_rect()))
            if part.size == target.size:
                surface.blit(part, target)
            else:
                pygame.transform.scale(part, target.size, surface.subsurface(target))


class Terrain:
    """A glide scales two kept pictures: a wide one of all that it passes, and its closer end."""

    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._pictures: Memo[list[_Picture]] = Memo()
        self._wide, self._close = _Sheet(), _Sheet()

    def prepare(self, glide: Glide, weather: str) -> list[_Picture]:
        """Paint a little of a glide's pictures while it has yet to move, and then all."""
        self._studio.rest(_RESTING)
        pictures = self._pictures.get(
            (glide[:2], weather), lambda: self._pictures_for(glide, weather)
        )
        until = time.perf_counter() + _PAINTING
        for _ in (piece for picture in pictures for piece in picture.pieces):
            if not glide.share and time.perf_counter() > until:
                break
        return pictures

    def draw(self, surface: Surface, camera: Camera, seen: Rect, weather: str) -> None:
        """Fill `seen`, which lies within both the board and the surface."""
        if not camera.glide:
            self._pictures = Memo()
            area = seen.move(-camera.corner[0], -camera.corner[1])
            _paint(self._studio, surface.subsurface(seen), camera.board, camera.ppi, area, weather)
            return
        wide, *closer = self.prepare(camera.glide, weather)
        covered = closer[0].place(camera).clip(seen) if closer else Rect()
        for rest in around(covered, seen):
            wide.draw(surface, camera, rest)
        for picture in closer:
            picture.draw(surface, camera, covered)

    def _pictures_for(self, glide: Glide, weather: str) -> list[_Picture]:
        far, near = sorted(glide[:2], key=lambda camera: camera.ppi)
        passed, ppi = _seen(far).union(_seen(near)), far.ppi
        views = far.length(passed.width) * far.length(passed.height) / (far.view.w * far.view.h)
        if views > _MOST_VIEWS:
            ppi = Camera.fit(far.board, far.view).ppi
        pictures = [_Picture(self._studio, far, passed, ppi, weather, self._wide)]
        if near.ppi > ppi:
            pictures.append(
                _Picture(self._studio, near, _seen(near), near.ppi, weather, self._close)
            )
        return pictures


class TerrainOrder:
    """Has the ground for a view baked before the camera goes there, so that no blur is shown."""

    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._at_hand: set[Request] = set()

    def is_ready(self, camera: Camera) -> bool:
        """Loads or orders one tile a call, so that no frame is held up."""
        studio, sizes = self._studio, sharp_sizes("tile", camera.ppi)
        missing = (tile for tile in _tiles(camera, sizes[0]) if tile not in self._at_hand)
        if (tile := next(missing, None)) is None:
            return True
        if studio.read_ahead(tile):
            return False
        if studio.exactly(tile) or not studio.busy:  # an idle studio will never bake it
            self._at_hand.add(tile)
        return False


def _tiles(camera: Camera, size: int) -> Iterator[Request]:
    seen, side = _seen(camera), TILE * INCH / size
    for row in range(int(seen.top / side), int((seen.bottom - 1) / side) + 1):
        for column in range(int(seen.left / side), int((seen.right - 1) / side) + 1):
            yield Request("tile", (camera.board, column, row), size)

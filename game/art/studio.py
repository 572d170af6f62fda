"""Hands out art at any size, at once: finished if it can be had, or else the nearest thing."""

from collections.abc import Hashable, Sequence
from typing import Any, Self

import pygame

from game.art import poses, stand_ins
from game.art.finished import FinishedArt
from game.art.requests import SIZES, Kind, Request, board_size, sharp_sizes, shield_of
from game.art.sample_subjects import sample_subject
from game.art.sprite import Sprite, SpriteCache, opaque
from game.art.substitutes import Substitutes
from game.art.tiles import RoughBoards, tiles_in
from game.core.board import Board
from game.core.colours import without_rim
from game.core.model import BLOODY_SIGNS, Model, bloodless

__all__ = ["Sprite", "Studio"]


class Studio:
    """The one source of painted art. What it returns is shared, so never draw on it.

    A blocking studio bakes in this process and always returns finished art. One that never
    bakes returns shipped art or stand-ins. Otherwise a worker bakes, and `poll` collects.
    """

    def __init__(self, blocking: bool = False, *, bakes: bool = True) -> None:
        self.revision = 0
        self.blood = True  # the player's setting
        self.stand_ins = 0  # how many have been handed out: a picture with none needs no repainting
        self._art = FinishedArt(blocking, bakes)
        self._substitutes, self._rough = Substitutes(self._art), RoughBoards(self._art)
        self._scaled = SpriteCache(56)  # finished art, scaled as asked
        self._temporary = SpriteCache(24)  # stand-ins, good until the next revision

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def blocking(self) -> bool:
        return self._art.blocking

    @blocking.setter
    def blocking(self, blocking: bool) -> None:
        self._art.blocking = blocking

    def figure(self, model: Model, pose: str, facing: int, ppi: float) -> Sprite:
        """A miniature on his base, with its origin at the centre of that."""
        parts = self.man(model, pose, facing, ppi), self.base(model, pose == "fallen", ppi)
        return self._scaled.get(parts) or self._scaled.put(parts, parts[0].over(parts[1]))

    def man(self, model: Model, pose: str, facing: int, ppi: float) -> Sprite:
        """A miniature without his base. Until it is baked, the nearest picture of him."""
        subject = poses.figure_subject(model, pose, facing)
        if known := self._scaled.get((subject, ppi)):
            return known
        sharp = [Request("figure", subject, size) for size in sharp_sizes("figure", ppi)]
        request = next((request for request in sharp if self._art.available(request)), sharp[0])
        held = subject[1] in poses.HELD
        master = (
            self._art.obtain(request) if held or self.blocking else self._art.available(request)
        )
        self._art.foresee(request)
        if master:
            self._substitutes.note_state(subject[0])
            return self._scaled.put((subject, ppi), master.scaled(ppi / request.size))
        self.stand_ins += 1
        other = self._substitutes.for_figure(request)
        key = other or subject, ppi, "stand-in"
        if known := self._scaled.get(key):
            return known
        if other and (master := self._art.available(other)):
            return self._scaled.put(key, master.scaled(ppi / other.size))
        return self._scaled.put(key, stand_ins.sprite("figure", subject, max(1, round(ppi))))

    def base(self, model: Model, fallen: bool, ppi: float) -> Sprite:
        return self._sprite("base", poses.base_subject(model, fallen), ppi)

    def showpiece(self, model: Model, size: int, facing: int = 1, hasty: bool = False) -> Sprite:
        """A miniature close up, in a square with its origin at the centre.

        In haste only the smallest is asked for, which leaves the worker free for the next change.
        """
        return self._sprite("showpiece", (self._as_liked(model), facing), size, hasty)

    def sample(self, model: Model, part: str, word: str, size: int) -> Sprite:
        """One of the parts that he could be given, in a square with its origin at the centre."""
        return self._sprite("sample", sample_subject(model, part, word), size)

    def portrait(self, model: Model, size: int) -> Sprite:
        return self._sprite("portrait", (self._as_liked(without_rim(model)),), size)

    def icon(self, word: str, side: int, size: int) -> Sprite:
        return self._sprite("icon", (word, side), size)

    def kit(self, word: str, model: Model, size: int) -> Sprite:
        """An icon of what he carries. His shield has his own pattern."""
        if word != "shield":
            return self.icon(word, model.side, size)
        return self._sprite("shield", shield_of(model), size)

    def body(self, model: Model, height: int) -> Sprite:
        return self._sprite("body", (self._as_liked(without_rim(model)),), height)

    def prop(self, name: str, side: int, ppi: float) -> Sprite:
        return self._sprite("prop", (name, side), ppi)

    def die(self, sides: int, face: int, colour: str, size: int) -> Sprite:
        return self._sprite("die", (sides, face, colour), size)

    def exactly(self, request: Request, ask: bool = True) -> Sprite | None:
        """Finished art at a standard size, or None. Unless told not to, it is asked for."""
        return self._art.obtain(request) if ask else self._art.available(request)

    def read_ahead(self, request: Request) -> bool:
        """Have finished art brought into memory between frames. True until that is done."""
        return self._art.read_ahead(request)

    def prepare(self, first: Sequence[Request], soon: Sequence[Request]) -> None:
        """Bake ahead, in place of what was last asked for here. `first` goes before all else."""
        self._art.prepare(first, soon)

    def rest(self, seconds: float) -> None:
        """Put off baking ahead, which slows the window on a small processor."""
        self._art.rest(seconds)

    def board(self, board: Board, ppi: float) -> pygame.Surface:
        """The whole board. A zoomed view should ask for its `board_part` instead."""
        return self.board_part(board, ppi, pygame.Rect((0, 0), board_size(board, ppi)))

    def board_part(self, board: Board, ppi: float, area: pygame.Rect) -> pygame.Surface:
        """An area, in pixels, of the board as it would be at this scale."""
        surface = opaque(area.size)
        self.draw_board(surface, board, ppi, area)
        return surface

    def draw_board(
        self, surface: pygame.Surface, board: Board, ppi: float, area: pygame.Rect
    ) -> None:
        """The same, onto a surface of the area's size."""
        for request, place in tiles_in(board, self._tile_size(board, ppi), ppi, area):
            self._tile(request, ppi, place).draw(surface, place.move(-area.x, -area.y).topleft)

    def poll(self) -> bool:
        """Collect the worker's art. True if any has arrived."""
        collected = self._art.collect()
        if collected.wanted or collected.ahead:
            self._substitutes.look_again()
        if collected.wanted:
            self.revision += 1
            self._temporary.clear()
        return collected.wanted

    @property
    def busy(self) -> bool:
        """Whether art that was asked for is still on its way."""
        return self._art.busy

    def forget_figures(self) -> None:
        """Call before showing another cast, so that no namesake stands in for one of them."""
        self._substitutes.forget()
        self.tidy()  # a figure is remembered only when he is scaled afresh

    def tidy(self) -> None:
        """Drop what is quickly made again: scaled copies and stand-ins."""
        self._scaled.clear()
        self._temporary.clear()

    def close(self) -> None:
        """Stop the worker for good. The studio still hands out what it has."""
        self._art.close()

    def _sprite(
        self, kind: Kind, subject: tuple[Any, ...], size: float, hasty: bool = False
    ) -> Sprite:
        key = kind, subject, size, hasty
        if known := self._known(key):
            return known
        requests = [Request(kind, subject, standard) for standard in sharp_sizes(kind, size)]
        request = next((request for request in requests if self._art.available(request)), None)
        request = request or self._first_step(requests[0], hasty)
        master = self._art.obtain(request)
        if master:
            self._substitutes.remember(request)
            kept = self._scaled if request in requests else self._temporary
            return kept.put(key, master.scaled(size / request.size))
        self.stand_ins += 1
        for other in self._substitutes.nearest(request):
            if master := self._art.available(other):
                return self._temporary.put(key, master.scaled(size / other.size))
        return self._temporary.put(key, stand_ins.sprite(kind, subject, max(1, round(size))))

    def _as_liked(self, model: Model) -> Model:
        bleeds = any(sign in BLOODY_SIGNS for sign in model.signs)
        return bloodless(model) if bleeds and not self.blood else model

    def _known(self, key: Hashable) -> Sprite | None:
        if finished := self._scaled.get(key):
            return finished
        temporary = self._temporary.get(key)
        self.stand_ins += temporary is not None
        return temporary

    def _first_step(self, request: Request, hasty: bool) -> Request:
        """A showpiece is slow to bake and must answer a click, so a small one comes first."""
        if request.kind != "showpiece" or self.blocking:
            return request
        small = request._replace(size=SIZES["showpiece"][0])
        if hasty or not self._art.available(small):
            return small
        self._substitutes.remember(small)
        return request

    def _tile_size(self, board: Board, ppi: float) -> int:
        sizes = sharp_sizes("tile", ppi)
        return next(
            (s for s in sizes if self._art.ships(Request("tile", (board, 0, 0), s))), sizes[0]
        )

    def _tile(self, request: Request, ppi: float, place: pygame.Rect) -> Sprite:
        key = request, place.size
        if known := self._known(key):
            return known
        if master := self._art.obtain(request):
            self._rough.note_painted(request.subject[0])
            if master.surface.size != place.size:
                master = Sprite(pygame.transform.smoothscale(master.surface, place.size))
            return self._scaled.put(key, master)
        self.stand_ins += 1
        return self._temporary.put(key, Sprite(self._rough.part(request.subject[0], ppi, place)))

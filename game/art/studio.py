"""Hands out art at any size, at once: finished if it can be had, or else the nearest thing."""

from collections.abc import Iterator
from typing import Any, Self

import pygame
from msgspec.structs import replace

from game.art import stand_ins
from game.art.orders import SIZES, TILE, Kind, Order, board_size, sharp_sizes
from game.art.sprite import Shelf, Sprite, opaque
from game.art.store import Store, unseal
from game.art.worker import Worker
from game.core.board import INCH, Board
from game.core.model import Model

__all__ = ["Sprite", "Studio"]

OVERVIEW = 1152  # pixels along a board's longer side, in the picture that covers for its tiles
MAX_REMEMBERED = 2000
# What a standing figure is likely to do next, the least likely first.
NEXT_POSES = ("fallen", "guard", "strike", "stand")


class Studio:
    """The one source of painted art. What it returns is shared, so never draw on it.

    A patient studio bakes in this process and always returns finished art. One that never
    bakes returns shipped art or stand-ins. Otherwise a worker bakes, and `poll` collects.
    """

    def __init__(self, patient: bool = False, *, bakes: bool = True) -> None:
        self.revision = 0
        self._patient, self._bakes = patient, bakes
        self._store = Store()
        self._worker: Worker | None = None
        self._masters = Shelf(64)  # finished art at the standard sizes
        self._finished = Shelf(80)  # the same, scaled as asked
        self._makeshift = Shelf(48)  # stand-ins, good until the next revision
        self._overviews = Shelf(24)
        self._missing: set[Order] = set()  # known not to be on disk
        self._last_seen: dict[tuple[Any, ...], Order] = {}  # see _likenesses

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def figure(self, model: Model, pose: str, facing: int, ppi: float) -> Sprite:
        """A miniature, with its origin at the centre of its base."""
        return self._sprite("figure", (model, pose, facing), ppi)

    def portrait(self, model: Model, size: int) -> Sprite:
        return self._sprite("portrait", (model,), size)

    def icon(self, word: str, side: int, size: int) -> Sprite:
        return self._sprite("icon", (word, side), size)

    def body(self, model: Model, height: int) -> Sprite:
        return self._sprite("body", (model,), height)

    def prop(self, name: str, side: int, ppi: float) -> Sprite:
        return self._sprite("prop", (name, side), ppi)

    def die(self, sides: int, face: int, colour: str, size: int) -> Sprite:
        return self._sprite("die", (sides, face, colour), size)

    def board(self, board: Board, ppi: float) -> pygame.Surface:
        """The whole board. A zoomed view should ask for its `board_part` instead."""
        return self.board_part(board, ppi, pygame.Rect((0, 0), board_size(board, ppi)))

    def board_part(self, board: Board, ppi: float, area: pygame.Rect) -> pygame.Surface:
        """An area, in pixels, of the board as it would be at this scale."""
        key = board, ppi, tuple(area)
        if known := self._makeshift.get(key):
            return known.surface
        surface, rough = opaque(area.size), []
        for order, place in self._tiles(board, ppi, area):
            if tile := self._scaled_tile(order, place.size):
                surface.blit(tile.surface, place.move(-area.x, -area.y))
            else:
                rough.append(place.clip(area))
        for place in rough:
            surface.blit(self._enlarged(board, ppi, place), place.move(-area.x, -area.y))
        return self._makeshift.put(key, Sprite(surface)).surface

    def poll(self) -> bool:
        """Collect the worker's art. True if something has sharpened."""
        done = self._worker.collect() if self._worker else {}
        for order, art in done.items():
            self._shelve(order, art)
        if done:
            self.revision += 1
            self._makeshift.clear()
        return bool(done)

    @property
    def busy(self) -> bool:
        """Whether art that was asked for is still on its way."""
        return self._worker is not None and self._worker.busy

    def close(self) -> None:
        """Stop the worker for good. The studio still hands out what it has."""
        self._bakes = False
        if self._worker:
            self._worker.close()
            self._worker = None

    def _sprite(self, kind: Kind, subject: tuple[Any, ...], size: float) -> Sprite:
        key = kind, subject, size
        if known := self._finished.get(key) or self._makeshift.get(key):
            return known
        orders = [Order(kind, subject, standard) for standard in sharp_sizes(kind, size)]
        order = next((order for order in orders if self._at_hand(order)), orders[0])
        master = self._obtain(order)
        self._foresee(order)
        if master:
            self._remember(order)
            return self._finished.put(key, master.scaled(size / order.size))
        for other in self._nearest(order):
            if master := self._at_hand(other):
                return self._makeshift.put(key, master.scaled(size / other.size))
        return self._makeshift.put(key, stand_ins.sprite(kind, subject, max(1, round(size))))

    def _at_hand(self, order: Order) -> Sprite | None:
        """Finished art from memory or disk."""
        if master := self._masters.get(order):
            return master
        if order in self._missing:
            return None
        if art := self._store.get(order):
            return self._shelve(order, art)
        if len(self._missing) > MAX_REMEMBERED:
            self._missing.clear()
        self._missing.add(order)
        return None

    def _obtain(self, order: Order) -> Sprite | None:
        """Finished art, or None while it is being baked."""
        if master := self._at_hand(order):
            return master
        if self._patient:
            from game.art.oven import bake

            art = bake(order)
            self._store.put(order, art)
            return self._shelve(order, art)
        if worker := self._hired():
            worker.want(order)
        return None

    def _hired(self) -> Worker | None:
        if self._bakes and not self._patient and not self._worker:
            self._worker = Worker(self._store)
        return self._worker

    def _foresee(self, order: Order) -> None:
        """A blow is over before its pose could be baked, so bake a figure's poses ahead."""
        if order.kind != "figure" or order.subject[1] != "stand" or not self._bakes:
            return
        model, _, facing = order.subject
        for way in (-facing, facing):
            for pose in NEXT_POSES:
                later = order._replace(subject=(model, pose, way))
                if not self._store.ships(later) and (worker := self._hired()):
                    worker.foresee(later)

    def _shelve(self, order: Order, art: bytes) -> Sprite:
        self._missing.discard(order)
        master = unseal(art)
        if order.kind == "tile":
            master = Sprite(master.surface.convert(opaque((1, 1))))
            self._add_to_overview(order, master)
        return self._masters.put(order, master)

    def _remember(self, order: Order) -> None:
        if len(self._last_seen) > MAX_REMEMBERED:
            self._last_seen.clear()
        self._last_seen.update(dict.fromkeys(_likenesses(order), order))

    def _nearest(self, order: Order) -> Iterator[Order]:
        """What could pass for an order, the best first."""
        subjects = [order.subject]
        if order.kind == "figure" and order.subject[1] != "fallen":
            subjects.append((order.subject[0], "stand", order.subject[2]))
        if isinstance(model := order.subject[0], Model):
            unhurt = replace(model, signs=tuple(sign for sign in model.signs if sign == "leader"))
            subjects.append((unhurt, *order.subject[1:]))
        for subject in subjects:
            for size in reversed(SIZES[order.kind]):
                yield Order(order.kind, subject, size)
        yield from (self._last_seen[like] for like in _likenesses(order) if like in self._last_seen)

    def _tiles(
        self, board: Board, ppi: float, area: pygame.Rect
    ) -> list[tuple[Order, pygame.Rect]]:
        """The tiles that an area shows and their places, from its middle outwards."""
        sizes = sharp_sizes("tile", ppi)
        shipped = (s for s in sizes if self._store.ships(Order("tile", (board, 0, 0), s)))
        size = next(shipped, sizes[0])
        columns, rows = map(_spans, board_size(board, size), board_size(board, ppi))
        tiles = [
            (Order("tile", (board, column, row), size), place)
            for row, (top, height) in enumerate(rows)
            for column, (left, width) in enumerate(columns)
            if (place := pygame.Rect(left, top, width, height)).colliderect(area)
        ]
        middle = pygame.Vector2(area.center)
        return sorted(tiles, key=lambda tile: middle.distance_squared_to(tile[1].center))

    def _scaled_tile(self, order: Order, size: tuple[int, int]) -> Sprite | None:
        if known := self._finished.get((order, size)):
            return known
        if master := self._obtain(order):
            scaled = pygame.transform.smoothscale(master.surface, size)
            return self._finished.put((order, size), Sprite(scaled))
        return None

    def _overview(self, board: Board) -> pygame.Surface:
        """The best picture so far of a whole board: flat colours, painted over tile by tile."""
        known = self._overviews.get(board)
        if not known:
            ppi = OVERVIEW * INCH / max(board.width, board.height)
            known = self._overviews.put(board, Sprite(stand_ins.board(board, ppi)))
        return known.surface

    def _add_to_overview(self, order: Order, tile: Sprite) -> None:
        if self._patient:
            return
        board, column, row = order.subject
        overview = self._overview(board)
        columns, rows = map(_spans, board_size(board, order.size), overview.get_size())
        (left, width), (top, height) = columns[column], rows[row]
        overview.blit(pygame.transform.smoothscale(tile.surface, (width, height)), (left, top))

    def _enlarged(self, board: Board, ppi: float, area: pygame.Rect) -> pygame.Surface:
        overview = self._overview(board)
        scale = overview.get_width() / board_size(board, ppi)[0]
        source = pygame.Rect(
            [round(area.x * scale), round(area.y * scale)],
            [max(1, round(side * scale)) for side in area.size],
        )
        whole = overview.get_rect()
        part = overview.subsurface(source.clamp(whole).clip(whole))
        return pygame.transform.smoothscale(part, area.size)


def _spans(baked: int, shown: int) -> list[tuple[int, int]]:
    """The start and length of each tile along one side of a board, scaled without gaps."""
    starts = [round(start * shown / baked) for start in range(0, baked, TILE)]
    return [(start, end - start) for start, end in zip(starts, [*starts[1:], shown], strict=True)]


def _likenesses(order: Order) -> list[tuple[Any, ...]]:
    """Keys that the same man shares in other states, the closest first."""
    model = order.subject[0]
    if not isinstance(model, Model):
        return []
    man = order.kind, model.side, model.name, model.radius, model.mount
    if order.kind != "figure":
        return [man]
    _, pose, facing = order.subject
    return [(*man, pose == "fallen", facing), (*man, pose == "fallen")]

"""Hands out art at any size, at once: finished if it can be had, or else the nearest thing."""

from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import pairwise, takewhile
from operator import attrgetter
from typing import Any, Self

import pygame
from msgspec.structs import replace

from game.art import poses, stand_ins
from game.art.bake_queue import BakeQueue
from game.art.requests import (
    BRIEF_POSE_SIZE,
    SIZES,
    TILE,
    Kind,
    Request,
    board_size,
    sharp_sizes,
    shield_of,
)
from game.art.sample_subjects import sample_subject
from game.art.shipped import quick_battle_men
from game.art.sprite import Sprite, SpriteCache, opaque
from game.art.store import Store, decode_art
from game.core.board import Board
from game.core.colours import without_rim
from game.core.errors import BadInput
from game.core.model import BLOODY_SIGNS, Model, bloodless

__all__ = ["Sprite", "Studio"]

MAX_BORROWED = (4 * TILE) ** 2  # pixels of other tiles that may be scaled to cover for one
MAX_REMEMBERED = 20_000
MAX_STROKES = 8
_SHARPER = 8  # the rank of a brief pose at full size, among `poses.likely_views`
MAX_STATES = 3  # of one man, that may stand in for each other


class Studio:
    """The one source of painted art. What it returns is shared, so never draw on it.

    A blocking studio bakes in this process and always returns finished art. One that never
    bakes returns shipped art or stand-ins. Otherwise a worker bakes, and `poll` collects.
    """

    def __init__(self, blocking: bool = False, *, bakes: bool = True) -> None:
        self.revision = 0
        self.blood = True  # the player's setting
        self.stand_ins = 0  # how many have been handed out: a picture with none needs no repainting
        self.blocking, self._bakes = blocking, bakes
        self._store = Store()
        self._queue: BakeQueue | None = None
        self._masters = SpriteCache(40)  # finished art at the standard sizes
        self._finished = SpriteCache(56)  # the same, scaled as asked
        self._temporary = SpriteCache(40)  # stand-ins, good until the next revision
        self._whole_part: object = None  # the latest part of a board, if it had no stand-in
        self._in_cache: set[Request] = set()  # baked ahead, so not to be asked for again
        self._missing: set[Request] = set()  # known not to be on disk
        self._last_seen: dict[tuple[Any, ...], Request] = {}  # by kind and `_man`
        self._states: dict[tuple[Any, ...], list[Model]] = {}  # by `_man`, the latest first
        self._substitutes: dict[Request, Request | None] = {}  # good until more art is baked
        self._foreseen: set[Request] = set()  # figures whose other poses have been asked for
        self._painted: deque[Board] = deque(maxlen=24)  # to stand in for one being sketched on

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def figure(self, model: Model, pose: str, facing: int, ppi: float) -> Sprite:
        """A miniature on his base, with its origin at the centre of that."""
        parts = self.man(model, pose, facing, ppi), self.base(model, pose == "fallen", ppi)
        return self._finished.get(parts) or self._finished.put(parts, parts[0].over(parts[1]))

    def man(self, model: Model, pose: str, facing: int, ppi: float) -> Sprite:
        """A miniature without his base. Until it is baked, the nearest picture of him."""
        subject = poses.figure_subject(model, pose, facing)
        if known := self._finished.get((subject, ppi)):
            return known
        sharp = [Request("figure", subject, size) for size in sharp_sizes("figure", ppi)]
        request = next((request for request in sharp if self._available(request)), sharp[0])
        held = subject[1] in poses.HELD
        master = self._obtain(request) if held or self.blocking else self._available(request)
        self._foresee(request)
        if master:
            self._note_state(subject[0])
            return self._finished.put((subject, ppi), master.scaled(ppi / request.size))
        self.stand_ins += 1
        other = self._substitute(request)
        key = other or subject, ppi, "stand-in"
        if known := self._finished.get(key):
            return known
        if other and (master := self._available(other)):
            return self._finished.put(key, master.scaled(ppi / other.size))
        return self._finished.put(key, stand_ins.sprite("figure", subject, max(1, round(ppi))))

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
        return self._obtain(request) if ask else self._available(request)

    def prepare(self, first: Sequence[Request], soon: Sequence[Request]) -> None:
        """Bake ahead, in place of what was last asked for here. `first` goes before all else."""
        first, soon = (
            [each for each in requests if not (each in self._in_cache or self._store.ships(each))]
            for requests in (first, soon)
        )
        if (first or soon) and (queue := self._open_queue()):
            queue.prepare(first, soon)

    def board(self, board: Board, ppi: float) -> pygame.Surface:
        """The whole board. A zoomed view should ask for its `board_part` instead."""
        return self.board_part(board, ppi, pygame.Rect((0, 0), board_size(board, ppi)))

    def board_part(self, board: Board, ppi: float, area: pygame.Rect) -> pygame.Surface:
        """An area, in pixels, of the board as it would be at this scale."""
        key = board, ppi, tuple(area)
        if known := self._temporary.get(key):
            self.stand_ins += key != self._whole_part
            return known.surface
        surface, before = opaque(area.size), self.stand_ins
        for request, place in _tiles_in(board, self._tile_size(board, ppi), ppi, area):
            self._tile(request, ppi, place).draw(surface, place.move(-area.x, -area.y).topleft)
        self._whole_part = key if self.stand_ins == before else None
        return self._temporary.put(key, Sprite(surface)).surface

    def poll(self) -> bool:
        """Collect the worker's art. True if any has arrived."""
        done = self._queue.collect() if self._queue else {}
        for request, art in done.items():
            self._hold(request, art)
        cached = self._queue.newly_cached() if self._queue else []
        self._missing.difference_update(cached)
        if len(self._in_cache) > MAX_REMEMBERED:
            self._in_cache.clear()
        self._in_cache.update(cached)
        if done or cached:
            self._substitutes.clear()
        if done:
            self.revision += 1
            self._temporary.clear()
        return bool(done)

    @property
    def busy(self) -> bool:
        """Whether art that was asked for is still on its way."""
        return self._queue is not None and self._queue.busy

    def forget_figures(self) -> None:
        """Call before showing another cast, so that no namesake stands in for one of them."""
        self._last_seen.clear()
        self._states.clear()
        self._substitutes.clear()
        self.tidy()  # a figure is remembered only when he is scaled afresh

    def tidy(self) -> None:
        """Drop what is quickly made again: scaled copies and stand-ins."""
        self._finished.clear()
        self._temporary.clear()

    def close(self) -> None:
        """Stop the worker for good. The studio still hands out what it has."""
        self._bakes = False
        if self._queue:
            self._queue.close()
            self._queue = None

    def _sprite(
        self, kind: Kind, subject: tuple[Any, ...], size: float, hasty: bool = False
    ) -> Sprite:
        key = kind, subject, size, hasty
        if known := self._known(key):
            return known
        requests = [Request(kind, subject, standard) for standard in sharp_sizes(kind, size)]
        request = next((request for request in requests if self._available(request)), None)
        request = request or self._first_step(requests[0], hasty)
        master = self._obtain(request)
        if master:
            self._remember(request)
            kept = self._finished if request in requests else self._temporary
            return kept.put(key, master.scaled(size / request.size))
        self.stand_ins += 1
        for other in self._nearest(request):
            if master := self._available(other):
                return self._temporary.put(key, master.scaled(size / other.size))
        return self._temporary.put(key, stand_ins.sprite(kind, subject, max(1, round(size))))

    def _as_liked(self, model: Model) -> Model:
        bleeds = any(sign in BLOODY_SIGNS for sign in model.signs)
        return bloodless(model) if bleeds and not self.blood else model

    def _known(self, key: Hashable) -> Sprite | None:
        if finished := self._finished.get(key):
            return finished
        temporary = self._temporary.get(key)
        self.stand_ins += temporary is not None
        return temporary

    def _first_step(self, request: Request, hasty: bool) -> Request:
        """A showpiece is slow to bake and must answer a click, so a small one comes first."""
        if request.kind != "showpiece" or self.blocking:
            return request
        small = request._replace(size=SIZES["showpiece"][0])
        if hasty or not self._available(small):
            return small
        self._remember(small)
        return request

    def _available(self, request: Request) -> Sprite | None:
        """Finished art from memory or disk."""
        if master := self._masters.get(request):
            return master
        if request in self._missing:
            return None
        if art := self._store.get(request):
            return self._hold(request, art)
        if len(self._missing) > MAX_REMEMBERED:
            self._missing.clear()
        self._missing.add(request)
        return None

    def _obtain(self, request: Request) -> Sprite | None:
        """Finished art, or None while it is being baked."""
        if master := self._available(request):
            return master
        if self.blocking:
            from game.art.baking import bake

            art = bake(request)
            self._store.put(request, art)
            return self._hold(request, art)
        if queue := self._open_queue():
            queue.want(request)
        return None

    def _open_queue(self) -> BakeQueue | None:
        if self._bakes and not self.blocking and not self._queue:
            self._queue = BakeQueue(self._store)
        return self._queue

    def _foresee(self, request: Request) -> None:
        """A blow is over before its pose could be baked, so bake a figure's poses ahead."""
        model, pose, facing = request.subject
        if not self._bakes or self.blocking or request in self._foreseen or pose == "fallen":
            return
        if len(self._foreseen) > MAX_REMEMBERED:
            self._foreseen.clear()
        self._foreseen.add(request)
        if pose == "stand" and self._store.ships(request):
            return  # the quick battle opens without starting the worker
        small = min(request.size, BRIEF_POSE_SIZE)
        ranks = {}
        if pose in ("stand", "guard", "wind-up"):
            for rank, later, way in poses.likely_views(facing):
                ranks[Request("figure", poses.figure_subject(model, later, way), small)] = rank
        if pose not in (*poses.HELD, *poses.FALLING):
            # He may well do the same again.
            ranks |= {request: _SHARPER, request._replace(size=small): -1}
        ranks = {later: rank for later, rank in ranks.items() if not self._ships_sharp(later)}
        if ranks and (queue := self._open_queue()):
            queue.foresee(ranks)

    def _ships_sharp(self, request: Request) -> bool:
        sizes = sharp_sizes(request.kind, request.size)
        return any(self._store.ships(request._replace(size=size)) for size in sizes)

    def _note_state(self, model: Model) -> None:
        if len(self._states) > MAX_REMEMBERED:
            self._states.clear()
        earlier = [state for state in self._states.get(_man(model), ()) if state != model]
        self._states[_man(model)] = [model, *earlier][:MAX_STATES]

    def _substitute(self, request: Request) -> Request | None:
        """The finished picture of the same man that is most like this one."""
        if request not in self._substitutes:
            model, pose, facing = request.subject
            states = [model, *self._states.get(_man(model), ()), *_as_he_began(model)]
            if not poses.shows_blood(model):
                states = [state for state in states if not poses.shows_blood(state)]
            subjects = dict.fromkeys(
                poses.figure_subject(state, *view)
                for view in poses.nearest_views(pose, facing)
                for state in states
            )
            others = (o for each in subjects for o in _every_size(request._replace(subject=each)))
            self._substitutes[request] = next(filter(self._available, others), None)
        return self._substitutes[request]

    def _hold(self, request: Request, art: bytes) -> Sprite:
        self._missing.discard(request)
        master = decode_art(art)
        if request.kind == "tile":
            master = Sprite(master.surface.convert(opaque((1, 1))))
        return self._masters.put(request, master)

    def _remember(self, request: Request) -> None:
        if len(self._last_seen) > MAX_REMEMBERED:
            self._last_seen.clear()
        if isinstance(request.subject[0], Model):
            self._last_seen[_likeness(request)] = request

    def _nearest(self, request: Request) -> Iterator[Request]:
        """Other art that could stand in for a request, the best first."""
        model, *stance = request.subject
        yield from _every_size(request)
        if request.kind == "shield":
            yield from _every_size(Request("icon", ("shield", stance[0]), request.size))
        if not isinstance(model, Model):
            return
        if request.kind == "base":
            plain = Model(model.side, "", model.radius)
            yield from _every_size(request._replace(subject=(plain, False)))
            return
        seen = self._last_seen.get(_likeness(request))
        if seen and (poses.shows_blood(model) or not poses.shows_blood(seen.subject[0])):
            yield seen
        for state in _as_he_began(model):
            yield from _every_size(request._replace(subject=(state, *stance)))

    def _tile_size(self, board: Board, ppi: float) -> int:
        sizes = sharp_sizes("tile", ppi)
        return next(
            (s for s in sizes if self._store.ships(Request("tile", (board, 0, 0), s))), sizes[0]
        )

    def _tile(self, request: Request, ppi: float, place: pygame.Rect) -> Sprite:
        key = request, place.size
        if known := self._known(key):
            return known
        if master := self._obtain(request):
            if request.subject[0] not in self._painted:
                self._painted.append(request.subject[0])
            scaled = pygame.transform.smoothscale(master.surface, place.size)
            return self._finished.put(key, Sprite(scaled))
        self.stand_ins += 1
        return self._temporary.put(key, Sprite(self._rough(request.subject[0], ppi, place)))

    def _rough(self, board: Board, ppi: float, area: pygame.Rect) -> pygame.Surface:
        """An area from whatever tiles are at hand, or else in flat colours."""
        if surface := self._borrowed(board, ppi, area):
            return surface
        for earlier in reversed(self._painted):
            if _alike(earlier, board) and (surface := self._borrowed(earlier, ppi, area)):
                stand_ins.amend(surface, earlier, board, ppi, area)
                return surface
        return stand_ins.board(board, ppi, area)

    def _borrowed(self, board: Board, ppi: float, area: pygame.Rect) -> pygame.Surface | None:
        """An area from the finest tiles at hand that cover it."""
        for size in reversed(SIZES["tile"]):
            whole = pygame.Rect((0, 0), board_size(board, size))
            source = pygame.Rect([round(side * size / ppi) for side in area]).clip(whole)
            if not 0 < source.width * source.height <= MAX_BORROWED:
                continue
            tiles = _tiles_in(board, size, size, source)
            masters = list(takewhile(bool, (self._available(request) for request, _ in tiles)))
            if len(masters) == len(tiles):
                surface = opaque(source.size)
                for master, (_, place) in zip(filter(None, masters), tiles, strict=True):
                    master.draw(surface, place.move(-source.x, -source.y).topleft)
                return pygame.transform.smoothscale(surface, area.size)
        return None


def _alike(a: Board, b: Board) -> bool:
    """Whether two boards differ only by a few shapes."""
    same = replace(a, shapes=()) == replace(b, shapes=())
    return same and len(set(a.shapes) ^ set(b.shapes)) <= MAX_STROKES


def _tiles_in(
    board: Board, size: int, ppi: float, area: pygame.Rect
) -> list[tuple[Request, pygame.Rect]]:
    """The tiles of one size that an area shows at `ppi`, and their places, the middle first."""
    columns, rows = map(
        _spans, board_size(board, size), board_size(board, ppi), area.topleft, area.bottomright
    )
    tiles = [
        (Request("tile", (board, column, row), size), pygame.Rect(left, top, width, height))
        for row, top, height in rows
        for column, left, width in columns
    ]
    middle = pygame.Vector2(area.center)
    return sorted(tiles, key=lambda tile: middle.distance_squared_to(tile[1].center))


def _spans(baked: int, shown: int, low: int, high: int) -> list[tuple[int, int, int]]:
    """The number, start and length of each tile along one side that shows between two pixels."""
    edges = [*(round(start * shown / baked) for start in range(0, baked, TILE)), shown]
    spans = enumerate(pairwise(edges))
    return [
        (n, start, end - start) for n, (start, end) in spans if max(start, low) < min(end, high)
    ]


def _every_size(request: Request) -> list[Request]:
    return [request._replace(size=size) for size in reversed(SIZES[request.kind])]


def _man(model: Model) -> tuple[Any, ...]:
    """What stays the same, whatever happens to him."""
    return model.side, model.name, model.radius, model.mount


def _likeness(request: Request) -> tuple[Any, ...]:
    """Pictures that share this can stand in for each other."""
    model, *rest = request.subject
    return request.kind, *(rest if request.kind == "sample" else _man(model))


@cache
def _shipped_men() -> tuple[Model, ...]:
    try:
        return quick_battle_men()
    except BadInput:  # a faulty file of the player's has a shipped one's name
        return ()


def _as_he_began(model: Model) -> list[Model]:
    """How he may have looked at the start, for a battle that is opened in the middle."""
    signs = tuple(sign for sign in model.signs if sign == "leader")
    unhurt = replace(
        model, signs=signs, shield="held" if model.shield == "broken" else model.shield
    )
    # A fight changes nobody's clothes, so a namesake who is dressed otherwise is another man.
    dress = attrgetter("side", "name", "mount", "people", "armour", "headgear", "paint")
    return [unhurt, *(fresh for fresh in _shipped_men() if dress(fresh) == dress(model))]

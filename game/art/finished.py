"""Finished art at the standard sizes: from memory, from disk, or newly baked."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from game.art import poses
from game.art.bake_queue import BakeQueue
from game.art.requests import BRIEF_POSE_SIZE, Request, sharp_sizes
from game.art.sprite import Sprite, SpriteCache, opaque
from game.art.store import Store, decode_art

MAX_REMEMBERED = 20_000
_SHARPER = 8  # the rank of a brief pose at full size, among `poses.likely_views`


class Collected(NamedTuple):
    """Which kinds of art the worker has finished."""

    wanted: bool  # some that is being waited for
    ahead: bool  # some that was baked ahead, and is now on disk


class FinishedArt:
    def __init__(self, blocking: bool, bakes: bool) -> None:
        self.blocking, self._bakes = blocking, bakes
        self._store = Store()
        self._queue: BakeQueue | None = None
        self._held = SpriteCache(32)
        self._reader = ThreadPoolExecutor(1, "art reader")
        self._reading: dict[Request, Future[Sprite]] = {}
        self._in_cache: set[Request] = set()  # baked ahead, so not to be asked for again
        self._missing: set[Request] = set()  # known not to be on disk
        self._foreseen: set[Request] = set()  # figures whose other poses have been asked for
        self._to_foresee: deque[Request] = deque()

    def available(self, request: Request) -> Sprite | None:
        """Finished art from memory or disk."""
        if master := self._held.get(request):
            return master
        if reading := self._reading.pop(request, None):
            return self._held.put(request, reading.result())
        art = self._stored(request)
        return self._hold(request, art) if art else None

    def read_ahead(self, request: Request) -> bool:
        """Whether it is still being read into memory. A thread does that, so no frame waits."""
        known = request in self._reading or self._held.get(request)
        if not self._bakes or self.blocking:
            self.available(request)
        elif not known and (art := self._stored(request)):
            self._reading[request] = self._reader.submit(_decoded, request, art)
        return request in self._reading

    def _stored(self, request: Request) -> bytes | None:
        if request in self._missing:
            return None
        if art := self._store.get(request):
            return art
        if len(self._missing) > MAX_REMEMBERED:
            self._missing.clear()
        self._missing.add(request)
        return None

    def obtain(self, request: Request) -> Sprite | None:
        """Finished art, or None while it is being baked."""
        if master := self.available(request):
            return master
        if self.blocking:
            from game.art.baking import bake

            art = bake(request)
            self._store.put(request, art)
            return self._hold(request, art)
        if queue := self._open_queue():
            queue.want(request)
        return None

    def ships(self, request: Request) -> bool:
        return self._store.ships(request)

    def prepare(self, first: Sequence[Request], soon: Sequence[Request]) -> None:
        first, soon = (
            [each for each in requests if not (each in self._in_cache or self._store.ships(each))]
            for requests in (first, soon)
        )
        if (first or soon) and (queue := self._open_queue()):
            queue.prepare(first, soon)

    def rest(self, seconds: float) -> None:
        if self._queue:
            self._queue.rest(seconds)

    def foresee(self, request: Request) -> None:
        """A blow is over before its pose could be baked, so bake a figure's poses ahead."""
        _, pose, _ = request.subject
        if not self._bakes or self.blocking or request in self._foreseen or pose == "fallen":
            return
        if len(self._foreseen) > MAX_REMEMBERED:
            self._foreseen.clear()
        self._foreseen.add(request)
        # The quick battle opens without starting the worker.
        if not (pose == "stand" and self._store.ships(request)):
            self._to_foresee.append(request)

    def _ask_for_other_poses(self, request: Request) -> None:
        model, pose, facing = request.subject
        small = min(request.size, BRIEF_POSE_SIZE)
        ranks = {}
        if pose in ("stand", "guard", "wind-up"):
            for rank, later, way in poses.likely_views(facing):
                ranks[Request("figure", poses.figure_subject(model, later, way), small)] = rank
        if pose not in (*poses.HELD, *poses.FALLING):
            # He may well do the same again.
            ranks |= {request: _SHARPER, request._replace(size=small): -1}
        if self._ships_sharp(Request("figure", poses.figure_subject(model, "stand", 1), small)):
            ranks = {later: rank for later, rank in ranks.items() if not self._ships_sharp(later)}
        if ranks and (queue := self._open_queue()):
            queue.foresee(ranks)

    def collect(self) -> Collected:
        """Take in what the worker has finished."""
        if self._to_foresee:  # one figure a frame, because a whole band's poses take long to list
            self._ask_for_other_poses(self._to_foresee.popleft())
        for request in [request for request, reading in self._reading.items() if reading.done()]:
            self._held.put(request, self._reading.pop(request).result())
        done = self._queue.collect() if self._queue else {}
        for request, art in done.items():
            self._hold(request, art)
        cached = self._queue.newly_cached() if self._queue else []
        self._missing.difference_update(cached)
        if len(self._in_cache) > MAX_REMEMBERED:
            self._in_cache.clear()
        self._in_cache.update(cached)
        return Collected(wanted=bool(done), ahead=bool(cached))

    @property
    def busy(self) -> bool:
        return self._queue is not None and self._queue.busy

    def close(self) -> None:
        """Stop the worker for good. What is already finished can still be had."""
        self._bakes = False
        self._reader.shutdown()
        if self._queue:
            self._queue.close()
            self._queue = None

    def _open_queue(self) -> BakeQueue | None:
        if self._bakes and not self.blocking and not self._queue:
            self._queue = BakeQueue(self._store)
        return self._queue

    def _ships_sharp(self, request: Request) -> bool:
        sizes = sharp_sizes(request.kind, request.size)
        return any(self._store.ships(request._replace(size=size)) for size in sizes)

    def _hold(self, request: Request, art: bytes) -> Sprite:
        self._missing.discard(request)
        return self._held.put(request, _decoded(request, art))


def _decoded(request: Request, art: bytes) -> Sprite:
    master = decode_art(art)
    return Sprite(master.surface.convert(opaque((1, 1)))) if request.kind == "tile" else master

"""The queue of art to bake, fed by a thread to one low-priority worker."""

import atexit
import logging
import threading
import time
from collections.abc import Mapping, Sequence

from game.art.requests import SIZES, Request
from game.art.store import Store
from game.workers import GONE, Worker

MAX_WAITING = 400
MAX_FORESEEN = 3000
MAX_CRASHES = 3
STALE = 3  # a tile not asked for again within this many deliveries has left the view
_PAUSE = 0.005  # seconds between pieces of art that nobody is waiting for
_URGENCY = {kind: rank for rank, kind in enumerate(SIZES)}
_log = logging.getLogger(__name__)


class BakeQueue:
    """Bakes the latest requests first, and when idle what may be wanted later."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._change = threading.Condition()
        self._wanted: dict[Request, int] = {}  # with the delivery after which it was last asked for
        self._first: dict[Request, None] = {}
        self._soon: dict[Request, None] = {}
        self._foreseen: dict[Request, int] = {}  # with its rank
        self._cached: list[Request] = []
        self._failed: set[Request] = set()
        self._done: dict[Request, bytes] = {}
        self._deliveries = 0
        self._crashes = 0
        self._resting_until = 0.0
        self._closed = False
        self._worker: Worker | None = None
        self._thread = threading.Thread(target=self._run, name="art", daemon=True)
        self._thread.start()
        atexit.register(self.close)  # or the thread would replace the worker as it is shut down

    @property
    def busy(self) -> bool:
        with self._change:
            return not self._closed and bool(self._wanted or self._done)

    def want(self, request: Request) -> None:
        """Ask for art that is needed on the screen now."""
        with self._change:
            if request in self._failed or request in self._done:
                return
            for size in SIZES[request.kind]:
                if size != request.size:
                    self._wanted.pop(request._replace(size=size), None)
            self._wanted[request] = self._deliveries
            if len(self._wanted) > MAX_WAITING:
                del self._wanted[max(self._wanted, key=self._rank)]
            self._change.notify()

    def prepare(self, first: Sequence[Request], soon: Sequence[Request]) -> None:
        """Put art in the cache, in order: some before all else, and some when nothing is wanted."""
        with self._change:
            self._first, self._soon = (dict.fromkeys(reversed(each)) for each in (first, soon))
            self._change.notify()

    def foresee(self, ranks: Mapping[Request, int]) -> None:
        """Put art in the cache when there is nothing else to do, the lowest rank first."""
        with self._change:
            for request, rank in ranks.items():
                self._foreseen[request] = min(rank, self._foreseen.pop(request, rank))
            while len(self._foreseen) > MAX_FORESEEN:
                del self._foreseen[next(iter(self._foreseen))]
            self._change.notify()

    def rest(self, seconds: float) -> None:
        """For so long, put off whatever could be baked later."""
        with self._change:
            self._resting_until = time.monotonic() + seconds
            if self._worker and not (self._first or self._wanted):
                self._worker.pause()

    def newly_cached(self) -> list[Request]:
        """The art that was put in the cache since the last call, without being wanted yet."""
        with self._change:
            cached, self._cached = self._cached, []
            return cached

    def collect(self) -> dict[Request, bytes]:
        """The wanted art that was finished since the last call."""
        with self._change:
            done, self._done = self._done, {}
            if done:
                self._deliveries += 1
                self._wanted = {
                    request: asked
                    for request, asked in self._wanted.items()
                    if request.kind != "tile" or asked + STALE >= self._deliveries
                }
            return done

    def close(self) -> None:
        atexit.unregister(self.close)
        with self._change:
            self._closed = True
            if self._worker:
                self._worker.process.kill()
            self._change.notify()
        self._thread.join()

    def _rank(self, request: Request) -> tuple[int, int]:
        return -self._wanted[request], _URGENCY[request.kind]

    def _run(self) -> None:
        while request := self._next():
            art = self._store.get(request) or self._bake(request)
            with self._change:
                if self._wanted.pop(request, None) is not None and art:
                    self._done[request] = art
                elif art:
                    self._cached.append(request)
                self._closed |= self._crashes >= MAX_CRASHES
                self._pause()
        self._stop_worker()

    def _pause(self) -> None:
        """Always for a moment, or a long list of art that is already on disk starves the window."""
        while not self._change.wait_for(
            lambda: self._closed or self._first or self._wanted, _PAUSE
        ):
            if time.monotonic() >= self._resting_until:
                return

    def _next(self) -> Request | None:
        with self._change:
            self._change.wait_for(
                lambda: self._closed or self._first or self._wanted or self._soon or self._foreseen
            )
            if self._closed:
                return None
            if self._first:
                return self._first.popitem()[0]
            if self._wanted:
                return min(self._wanted, key=self._rank)
            if self._soon:
                return self._soon.popitem()[0]
            request = min(reversed(self._foreseen), key=self._foreseen.__getitem__)
            del self._foreseen[request]
            return request

    def _bake(self, request: Request) -> bytes | None:
        try:
            with self._change:
                if self._closed:
                    return None
                worker = self._worker = self._worker or Worker(_bake_in_worker, low_priority=True)
            worker.send(request)
            kind, value = worker.receive()
        except GONE:
            self._crashes += 1
            self._stop_worker()
            return self._bake(request) if self._crashes < MAX_CRASHES else None
        if kind == "done":
            art: bytes = value
            self._store.put(request, art)
            return art
        _log.warning("A %s could not be painted, so its stand-in stays:\n%s", request.kind, value)
        self._failed.add(request)
        return None

    def _stop_worker(self) -> None:
        with self._change:
            worker, self._worker = self._worker, None
        if worker:
            worker.stop()


def _bake_in_worker(request: Request) -> bytes:
    """The painters are imported here, so that the game's own process never loads them."""
    from game.art.baking import bake

    return bake(request)

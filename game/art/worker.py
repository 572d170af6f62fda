"""The queue of orders, and the one background process that bakes them.

The process is a plain child on pipes. Unlike multiprocessing, that imports none of the game's
main program, needs no tracker process, and ends with its parent however the parent ends.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from game.art.requests import SIZES, Request
from game.art.store import Store

MAX_WAITING = 400
MAX_CRASHES = 3
STALE = 3  # a tile not asked for again within this many deliveries has left the view
_URGENCY = {kind: rank for rank, kind in enumerate(SIZES)}
_log = logging.getLogger(__name__)


class Worker:
    """Bakes what was asked for most lately first, and when idle what may be wanted later."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._change = threading.Condition()
        self._wanted: dict[Request, int] = {}  # with the delivery after which it was last asked for
        self._foreseen: dict[Request, None] = {}
        self._failed: set[Request] = set()
        self._done: dict[Request, bytes] = {}
        self._deliveries = 0
        self._crashes = 0
        self._closed = False
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = threading.Thread(target=self._run, name="art", daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        with self._change:
            return not self._closed and bool(self._wanted or self._done)

    def want(self, order: Request) -> None:
        """Ask for art that is needed on the screen now."""
        with self._change:
            if order in self._failed or order in self._done:
                return
            for size in SIZES[order.kind]:
                if size != order.size:
                    self._wanted.pop(order._replace(size=size), None)
            self._wanted[order] = self._deliveries
            if len(self._wanted) > MAX_WAITING:
                del self._wanted[max(self._wanted, key=self._rank)]
            self._change.notify()

    def foresee(self, order: Request) -> None:
        """Ask for art to be put in the cache when there is nothing else to do."""
        with self._change:
            self._foreseen[order] = None
            if len(self._foreseen) > MAX_WAITING:
                del self._foreseen[next(iter(self._foreseen))]
            self._change.notify()

    def collect(self) -> dict[Request, bytes]:
        """The wanted art that was finished since the last call."""
        with self._change:
            done, self._done = self._done, {}
            if done:
                self._deliveries += 1
                self._wanted = {
                    order: asked
                    for order, asked in self._wanted.items()
                    if order.kind != "tile" or asked + STALE >= self._deliveries
                }
            return done

    def close(self) -> None:
        with self._change:
            self._closed = True
            if self._process:
                self._process.kill()
            self._change.notify()
        self._thread.join()

    def _rank(self, order: Request) -> tuple[int, int]:
        return -self._wanted[order], _URGENCY[order.kind]

    def _run(self) -> None:
        while order := self._next():
            art = self._store.get(order) or self._bake(order)
            with self._change:
                if self._wanted.pop(order, None) is not None and art:
                    self._done[order] = art
                self._closed |= self._crashes >= MAX_CRASHES
        self._stop()

    def _next(self) -> Request | None:
        with self._change:
            self._change.wait_for(lambda: self._closed or self._wanted or self._foreseen)
            if self._closed:
                return None
            if self._wanted:
                return min(self._wanted, key=self._rank)
            return self._foreseen.popitem()[0]

    def _bake(self, order: Request) -> bytes | None:
        try:
            with self._change:
                if self._closed:
                    return None
                process = self._process = self._process or _start()
            assert process.stdin and process.stdout
            pickle.dump(order, process.stdin)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._crashes += 1
            self._stop()
            return self._bake(order) if self._crashes < MAX_CRASHES else None
        if isinstance(answer, bytes):
            self._store.put(order, answer)
            return answer
        _log.warning("A %s could not be painted, so its stand-in stays:\n%s", order.kind, answer)
        self._failed.add(order)
        return None

    def _stop(self) -> None:
        with self._change:
            process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _start() -> subprocess.Popen[bytes]:
    root = str(Path(__file__).resolve().parents[2])
    program = "import sys; sys.path.append(sys.argv[1]); import game.art.baking as o; o.serve()"
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(
        [sys.executable, "-P", "-c", program, root],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYGAME_HIDE_SUPPORT_PROMPT": "1"},
        creationflags=flags,
        start_new_session=True,  # Ctrl-C is the game's to handle
    )

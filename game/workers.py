"""The one way to run work in another process.

A `Worker` is one process. `Jobs` runs the window's long tasks on workers, and `ordered_map`
shares many small tasks among several. Functions, arguments and results must all pickle.
"""

import atexit
import inspect
import multiprocessing
import operator
import os
import signal
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.context import get_spawning_popen
from typing import Any, Literal, NamedTuple, TypeVar

from game.core.errors import ErikError

T = TypeVar("T")

GONE = (EOFError, OSError)  # what a pipe raises when the process at its other end has ended
_REPORTS_A_FRAME = 200
_GRACE = 2.0  # seconds for a cancelled generator to tidy up as the game closes
_PAUSE = 0.1  # seconds
_IN_HAND = 3  # tasks that a worker holds, so that it never waits for its next
_AHEAD = 64  # for each worker, how many results may wait for an earlier one
_MOST_WORKERS = 61  # Windows waits on no more pipes than that


class Report(NamedTuple):
    kind: Literal["progress", "done", "failed"]
    value: Any  # what the function yielded, returned or raised


class Worker:
    """A process that calls one function for each `send`. It never outlives its parent."""

    def __init__(self, function: Callable[..., object], low_priority: bool = False) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        given = _GivenPipe(far_end) if sys.platform == "win32" else far_end
        self.process = context.Process(target=_serve, args=(given, low_priority), daemon=True)
        self._unsent: Callable[..., object] | None = function
        self._paused_until = 0.0
        with far_end, _ctrl_c_held():
            self.process.start()

    def send(self, *args: object) -> None:
        if self._unsent:  # not sent at the start, because a big one would wait for the process
            self.pipe.send(self._unsent)
            self._unsent = None
        self.pipe.send(args)

    def receive(self) -> Report:
        """Wait for the next report. Calls are answered in the order that they were sent."""
        report: Report = self.pipe.recv()
        return report

    def pause(self) -> None:
        """Have a low-priority worker stand still for a moment, even in mid-task. Not on Windows."""
        if sys.platform != "win32" and time.monotonic() >= self._paused_until:
            self._paused_until = time.monotonic() + _PAUSE
            if self.process.pid and self.process.is_alive():
                os.kill(self.process.pid, signal.SIGURG)  # which is ignored until it has started

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


@dataclass
class _GivenPipe:
    """An end of a pipe that Windows puts into a new process as it starts.

    By itself, it would stay open in this process until the new one fetched it. If that one were
    stopped first, whoever waited for its answer would wait for ever.
    """

    end: Any

    def __reduce__(self) -> tuple[type, tuple[int]]:
        starting: Any = get_spawning_popen()
        return type(self.end), (starting.duplicate_for_child(self.end.fileno()),)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Put off Ctrl-C for a moment. A process started meanwhile never receives it."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # done first, because starting it unblocks the signal
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection, low_priority: bool) -> None:
    """The main loop of a worker's process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    if low_priority:
        _lower_priority()
    # A daemon may not start processes, for fear of orphans. Workers end with their parent.
    multiprocessing.current_process().daemon = False
    in_generator = threading.Lock()
    threading.Thread(target=_end_with_parent, args=(in_generator,), daemon=True).start()
    with suppress(*GONE):
        function = pipe.recv()
        while True:
            args = pipe.recv()
            try:
                result = function(*args)
                if inspect.isgenerator(result):
                    with in_generator:
                        result = _report_progress(result, pipe)
                pipe.send(Report("done", result))
            except ErikError as error:
                pipe.send(Report("failed", error))
            except Exception:
                fault = RuntimeError(f"A job failed.\n{traceback.format_exc()}")
                pipe.send(Report("failed", fault))


def _lower_priority() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or numpy would take every core
    if sys.platform == "win32":
        import ctypes

        this_process, below_normal = ctypes.c_void_p(-1), 0x4000
        ctypes.windll.kernel32.SetPriorityClass(this_process, below_normal)
    else:
        os.nice(10)
        signal.signal(signal.SIGURG, lambda *_: time.sleep(_PAUSE))


def _end_with_parent(in_generator: threading.Lock) -> None:
    """Exit even in mid-task, though a generator is first left to reach a yield and tidy up."""
    if parent := multiprocessing.parent_process():
        parent.join()
        with in_generator:
            os._exit(0)


def _report_progress(steps: Generator[object, Any, object], pipe: Connection) -> object:
    with closing(steps):
        try:
            while not pipe.poll():  # the other end closes to cancel
                pipe.send(Report("progress", next(steps)))
        except StopIteration as end:
            return end.value
    raise SystemExit


def reraise(error: Exception) -> None:
    raise error


@dataclass(eq=False)
class Job:
    """Work in progress.

    If its function is a generator, what it yields is its progress, and it can be cancelled between
    yields with its `finally` clauses run. Any other is cancelled by force.
    """

    _worker: Worker
    _lane: str
    _yields: bool
    _done: Callable[[Any], object]
    _failed: Callable[[Exception], object]
    progress: Any = None  # the last thing that it yielded
    running: bool = True

    def cancel(self) -> None:
        """Stop it. Neither callback will be called."""
        if self.running:
            self.running = False
            self._worker.pipe.close()
            if not self._yields:
                self._worker.process.kill()


class Jobs:
    """The window's jobs. Each lane keeps one idle worker, so that its next job starts at once."""

    def __init__(self) -> None:
        self._jobs: list[Job] = []
        self._workers: list[Worker] = []
        self._idle: dict[str, Worker] = {}
        atexit.register(self.close)

    @property
    def busy(self) -> bool:
        return any(job.running for job in self._jobs)

    def start(
        self,
        function: Callable[..., object],
        *args: object,
        done: Callable[[Any], object],
        failed: Callable[[Exception], object] = reraise,
        lane: str = "",
    ) -> Job:
        """Run `function(*args)`. The callbacks run later, in the window's own loop."""
        self._workers = [worker for worker in self._workers if worker.process.is_alive()]
        worker = self._idle.pop(lane, None)
        if worker is None or worker not in self._workers:
            worker = Worker(operator.call, low_priority=True)  # the window keeps its processor
            self._workers.append(worker)
        worker.send(function, *args)
        job = Job(worker, lane, inspect.isgeneratorfunction(function), done, failed)
        self._jobs.append(job)
        return job

    def poll(self) -> None:
        """Take in progress, and call back for the jobs that have ended."""
        self._jobs = [job for job in self._jobs if job.running]
        for job in tuple(self._jobs):
            for _ in range(_REPORTS_A_FRAME):
                if not job.running or not self._take_report(job):
                    break

    def _take_report(self, job: Job) -> bool:
        """True if there may be more to take."""
        try:
            if not job._worker.pipe.poll():
                return False
            kind, value = job._worker.receive()
        except GONE:
            job.cancel()
            job._failed(ErikError("A background job was stopped before it finished."))
            return False
        if kind == "progress":
            job.progress = value
            return True
        job.running = False
        if spare := self._idle.get(job._lane):
            spare.pipe.close()
        self._idle[job._lane] = job._worker
        (job._done if kind == "done" else job._failed)(value)
        return False

    def close(self) -> None:
        """Cancel everything, and leave no process behind."""
        atexit.unregister(self.close)
        for job in self._jobs:
            job.cancel()
        for worker in self._workers:
            worker.pipe.close()
        for worker in self._workers:
            worker.process.join(_GRACE)
            worker.stop()
        self._jobs, self._workers, self._idle = [], [], {}


def cores() -> int:
    """How many processors this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def ordered_map(task: Callable[[int], T], count: int, jobs: int) -> Generator[T, None, None]:
    """`task(0)`, `task(1)` and so on, on `jobs` processes. Close the generator to stop early."""
    jobs = min(jobs, count, _MOST_WORKERS)
    if jobs <= 1:
        yield from map(task, range(count))
        return
    workers: list[Worker] = []
    try:
        workers.extend(Worker(task) for _ in range(jobs))
        yield from _results_in_order(workers, count)
    except (EOFError, ConnectionError):
        raise ErikError("A worker process was stopped before it finished.") from None
    finally:
        with _ctrl_c_held():
            for worker in workers:
                worker.stop()


def _results_in_order(workers: list[Worker], count: int) -> Iterator[Any]:
    in_hand = {worker: deque[int]() for worker in workers}
    early: dict[int, Any] = {}
    given = 0
    for wanted in range(count):
        while wanted not in early:
            while given < min(count, wanted + _AHEAD * len(workers)):
                idlest = min(workers, key=lambda worker: len(in_hand[worker]))
                if len(in_hand[idlest]) >= _IN_HAND:
                    break
                idlest.send(given)
                in_hand[idlest].append(given)
                given += 1
            ready = wait([worker.pipe for worker in workers])
            for worker in (worker for worker in workers if worker.pipe in ready):
                kind, value = worker.receive()
                if kind == "failed":
                    raise value
                early[in_hand[worker].popleft()] = value
        yield early.pop(wanted)

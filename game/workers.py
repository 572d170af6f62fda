"""Long work in other processes, so that the window keeps drawing.

A job is a picklable function. If it is a generator, what it yields is its progress, and it can be
cancelled between yields with its `finally` clauses run. Any other is cancelled by force.
"""

import atexit
import inspect
import multiprocessing
import signal
import traceback
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

from game.core.errors import ErikError

_REPORTS_A_FRAME = 200
_GRACE = 2.0  # seconds for a cancelled generator to tidy up as the game closes


def _follow(steps: Generator[object, Any, object], pipe: Connection) -> object:
    with closing(steps):
        try:
            while not pipe.poll():  # the other end closes to cancel
                pipe.send(("progress", next(steps)))
        except StopIteration as end:
            return end.value
    raise SystemExit


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the window's business
    with suppress(EOFError, OSError):
        while True:
            function, args = pipe.recv()
            try:
                result = function(*args)
                pipe.send(
                    ("done", _follow(result, pipe) if inspect.isgenerator(result) else result)
                )
            except ErikError as error:
                pipe.send(("failed", error))
            except Exception:
                pipe.send(("failed", RuntimeError(f"A job failed.\n{traceback.format_exc()}")))


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        # Not a daemon, so that a job may start processes of its own.
        self.process = context.Process(target=_serve, args=(far_end,))
        self.process.start()
        far_end.close()


def _reraise(error: Exception) -> None:
    raise error


@dataclass(eq=False)
class Job:
    """Work in progress."""

    _worker: _Worker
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
    """The window's jobs. One idle worker is kept, so that the next job starts at once."""

    def __init__(self) -> None:
        self._jobs: list[Job] = []
        self._workers: list[_Worker] = []
        self._idle: _Worker | None = None
        atexit.register(self.close)

    @property
    def busy(self) -> bool:
        return any(job.running for job in self._jobs)

    def start(
        self,
        function: Callable[..., object],
        *args: object,
        done: Callable[[Any], object],
        failed: Callable[[Exception], object] = _reraise,
    ) -> Job:
        """Run `function(*args)`. The callbacks run later, in the window's own loop."""
        self._workers = [worker for worker in self._workers if worker.process.is_alive()]
        if self._idle is None or self._idle not in self._workers:
            self._idle = _Worker()
            self._workers.append(self._idle)
        self._idle.pipe.send((function, args))
        job = Job(self._idle, inspect.isgeneratorfunction(function), done, failed)
        self._idle = None
        self._jobs.append(job)
        return job

    def poll(self) -> None:
        """Take in progress, and call back for the jobs that have ended."""
        self._jobs = [job for job in self._jobs if job.running]
        for job in tuple(self._jobs):
            for _ in range(_REPORTS_A_FRAME):
                if not job.running or not self._hear(job):
                    break

    def _hear(self, job: Job) -> bool:
        try:
            if not job._worker.pipe.poll():
                return False
            kind, value = job._worker.pipe.recv()
        except (EOFError, OSError):
            job.cancel()
            job._failed(ErikError("A background job was stopped before it finished."))
            return False
        if kind == "progress":
            job.progress = value
            return True
        job.running = False
        if self._idle:
            self._idle.pipe.close()
        self._idle = job._worker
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
            worker.process.kill()
            worker.process.join()
        self._jobs, self._workers, self._idle = [], [], None

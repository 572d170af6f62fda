"""Work shared among processes, with the results in order and no process left behind."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from game.core.errors import ErikError

T = TypeVar("T")
_IN_HAND = 3  # tasks that a worker holds, so that it never waits for its next
_AHEAD = 64  # results a worker, that may wait for an earlier one


def cores() -> int:
    """How many processors this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def shared_out(task: Callable[[int], T], count: int, jobs: int) -> Generator[T, None, None]:
    """`task(0)`, `task(1)` and so on. Close the generator to stop early. The task must pickle."""
    jobs = min(jobs, count, 61)  # Windows waits on no more pipes than that
    if jobs <= 1:
        yield from map(task, range(count))
        return
    with _workers(jobs) as pipes:
        try:
            yield from _gather(pipes, task, count)
        except (EOFError, ConnectionError):
            raise ErikError("A worker process was stopped before it finished.") from None


def _gather(pipes: list[Connection], task: Callable[[int], T], count: int) -> Iterator[T]:
    for pipe in pipes:
        pipe.send(task)
    in_hand = dict.fromkeys(pipes, 0)
    early: dict[int, T] = {}
    given = 0
    for wanted in range(count):
        while wanted not in early:
            while given < min(count, wanted + _AHEAD * len(pipes)):
                idlest = min(in_hand, key=lambda pipe: in_hand[pipe])
                if in_hand[idlest] >= _IN_HAND:
                    break
                idlest.send(given)
                in_hand[idlest] += 1
                given += 1
            ready = wait(pipes)
            for pipe in (pipe for pipe in pipes if pipe in ready):
                number, result = pipe.recv()
                if isinstance(result, ErikError):
                    raise result
                in_hand[pipe] -= 1
                early[number] = result
        yield early.pop(wanted)


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, ConnectionError):  # the other end has gone
        task = pipe.recv()
        while True:
            number = pipe.recv()
            try:
                pipe.send((number, task(number)))
            except ErikError as error:
                pipe.send((number, error))


@contextmanager
def _workers(jobs: int) -> Iterator[list[Connection]]:
    context = multiprocessing.get_context("spawn")
    pipes: list[Any] = []
    processes = []
    try:
        with _deaf():
            for _ in range(jobs):
                near, far = context.Pipe()
                pipes.append(near)
                process = context.Process(target=_work, args=(far,), daemon=True)
                process.start()
                processes.append(process)
                far.close()
        yield pipes
    finally:
        with _deaf():
            for process in processes:
                process.kill()
                process.join()
            for pipe in pipes:
                pipe.close()


@contextmanager
def _deaf() -> Iterator[None]:
    """Ignore Ctrl-C for a moment. A process started meanwhile ignores it from birth."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)

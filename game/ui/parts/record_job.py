"""Work on a whole record, in another process."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from game.workers import Job, Jobs, reraise

_LANE = "records"


def _load(module: str) -> None:
    import_module(module)


class RecordJob:
    """A long record would fill the pipe and stop the window, so it waits for a ready process."""

    def __init__(
        self,
        jobs: Jobs,
        function: Callable[..., object],
        *args: object,
        done: Callable[[Any], object],
        failed: Callable[[Exception], object] = reraise,
    ) -> None:
        def send(_: None) -> None:
            self._job: Job = jobs.start(function, *args, done=done, failed=failed, lane=_LANE)

        module = function.__module__
        self._job = jobs.start(_load, module, done=send, failed=failed, lane=_LANE)

    @property
    def progress(self) -> Any:
        return self._job.progress

    def cancel(self) -> None:
        self._job.cancel()

"""The `erik` command. Each sub-command is a module here, imported only when it is wanted.

This module imports next to nothing, so that `main` is soon there to catch Ctrl-C.
"""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130


def main(arguments: list[str] | None = None) -> "NoReturn":
    try:
        sys.exit(_run(arguments))
    except BaseException as error:
        if not _is_interruption(error):
            raise
        sys.exit(INTERRUPTED)


def _run(arguments: list[str] | None) -> int:
    from game.cli import _streams

    _streams.prepare()
    if getattr(sys, "frozen", False):
        _start_as_a_build()
    try:
        from game.cli import _group

        status = _group.run(arguments)
        _streams.warn_of_letters_not_drawn()
        sys.stdout.flush()
    except Exception as error:
        if _streams.unread() and not _is_interruption(error):
            from game.cli import _no_console

            _no_console.tell_crash(error)
        if isinstance(error, OSError):
            _streams.report(error)
        elif not _streams.missing:  # Windows' build would follow the box with one of its own
            raise
        return FAILED
    return status


def _start_as_a_build() -> None:
    """In a build, a worker process is this program started again, and never returns from here."""
    from multiprocessing import freeze_support

    if sys.platform == "linux":
        # Otherwise ffmpeg and the browser would load the build's libraries in place of their own.
        os.environ.pop("LD_LIBRARY_PATH", None)
        if before := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
            os.environ["LD_LIBRARY_PATH"] = before
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so a worker finds them for itself
    try:
        freeze_support()
    except (OSError, EOFError):  # the game closed while this worker was starting
        sys.exit(FAILED)


def _is_interruption(error: BaseException | None) -> bool:
    """Ctrl-C in the middle of an import may come out as another error."""
    while error and not isinstance(error, KeyboardInterrupt | SystemExit):
        error = error.__cause__ or error.__context__
    return isinstance(error, KeyboardInterrupt)

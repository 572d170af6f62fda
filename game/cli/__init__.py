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
    if getattr(sys, "frozen", False):  # there, a worker process is this program started again
        from multiprocessing import freeze_support

        freeze_support()
    from game.cli import _group, _streams

    _streams.spell_missing_letters()
    try:
        status = _group.run(arguments)
        _streams.warn_of_letters_not_drawn()
        if sys.stdout:
            sys.stdout.flush()
    except OSError as error:
        _streams.report(error)
        return FAILED
    return status


def _is_interruption(error: BaseException | None) -> bool:
    """Ctrl-C in the middle of an import may come out as another error."""
    while error and not isinstance(error, KeyboardInterrupt | SystemExit):
        error = error.__cause__ or error.__context__
    return isinstance(error, KeyboardInterrupt)

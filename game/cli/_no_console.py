"""Telling of a failure when there is no console to read: a message box, and a log."""

import logging
import sys
import tempfile
import textwrap
import time
import traceback
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from game import places

LOG_NAME = "erik.log"
LOG_BYTES = 200_000
_BOX_LINES = 16


class _ToLog(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        log(self.format(record))


def log_warnings() -> None:
    """Keep what would have gone to the console, such as art that could not be painted."""
    logging.getLogger("game").addHandler(_ToLog())


def log(story: str) -> Path | None:
    """Add to the log, which keeps only its end. Returns where it is, if it could be written."""
    heading = f"{time.strftime('%Y-%m-%d %H:%M:%S')}  ERIK"
    with suppress(metadata.PackageNotFoundError):  # a checkout that was never installed
        heading += f" {metadata.version('erik-skirmish')}"
    entry = f"== {heading}  {sys.platform}  {sys.argv[1:]}\n{story.rstrip()}\n\n"
    # The player's folder may be the very thing that failed.
    for folder in (places.home, tempfile.gettempdir):
        with suppress(OSError):
            path = Path(folder(), LOG_NAME)
            path.parent.mkdir(parents=True, exist_ok=True)
            earlier = path.read_bytes() if path.exists() else b""
            whole = earlier + entry.encode(errors="backslashreplace")
            path.write_bytes(whole[-LOG_BYTES:].decode(errors="ignore").encode())
            return path
    return None


def tell_refusal(message: str) -> None:
    """Bad input, or a machine on which the game cannot run."""
    _tell(_shortened(message), message)


def tell_crash(error: Exception) -> None:
    cause = _shortened("".join(traceback.format_exception_only(error)), lines=4)
    words = (
        "ERIK has had to stop. If you were in a battle or a feud, "
        f"start the game again and press Continue.\n\n{cause}"
    )
    _tell(words, "".join(traceback.format_exception(error)))


def _shortened(message: str, lines: int = _BOX_LINES) -> str:
    """On Linux a message box neither wraps nor scrolls."""
    rows = [row for line in message.splitlines() for row in textwrap.wrap(line, 100)]
    return "\n".join(rows[:lines] + ["..."] * (len(rows) > lines))


def _tell(words: str, story: str) -> None:
    path = log(story)
    words += f"\n\nThe details are in this file:\n{path}" if path else ""
    with suppress(Exception):  # with no display either, only the log is left
        _show_box(words.encode(errors="replace").decode())


def _show_box(words: str) -> None:
    if sys.platform == "win32":  # Windows' own box, which works even if pygame does not
        import ctypes

        error_sign, in_front = 0x10, 0x50000
        ctypes.windll.user32.MessageBoxW(None, words, "ERIK", error_sign | in_front)
    else:
        import pygame

        pygame.display.message_box("ERIK", words, "error")

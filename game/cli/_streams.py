"""Standard output and error, which may lack letters, fill up, close or not be there at all."""

import codecs
import os
import sys
from contextlib import suppress

missing = False  # whether the program was started with no standard error, as Windows' build is
window_wanted = False


def _in_plain_letters(error: UnicodeError) -> tuple[str, int]:
    from anyascii import anyascii

    assert isinstance(error, UnicodeEncodeError)
    return anyascii(error.object[error.start : error.end]) or "?", error.end


def prepare() -> None:
    """Make both streams safe to write to."""
    global missing
    missing = sys.stderr is None
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115, PTH123
    _spell_missing_letters()


def unread() -> bool:
    """Whether nobody will see standard error. A script that redirects a command's does see it."""
    clicked = getattr(sys, "frozen", False) and window_wanted and not sys.stderr.isatty()
    return missing or clicked


def _spell_missing_letters() -> None:
    """Write what a stream's code page lacks in plain letters: d6−2 as d6-2, and Ольга as Ol'ga."""
    codecs.register_error("plain-letters", _in_plain_letters)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="plain-letters")


def warn_of_letters_not_drawn() -> None:
    """Name the letters that a command had to draw or print as "?"."""
    if fonts := sys.modules.get("game.scene.drawing.fonts"):
        for warning in fonts.take_warnings():
            print(f"erik: warning: {warning}", file=sys.stderr)


def report(error: OSError) -> None:
    """Say what the system refused, unless it is only that the output's reader has gone."""
    if not isinstance(error, BrokenPipeError):
        place = f"{error.filename}: " if error.filename else ""
        with suppress(OSError):
            print(f"erik: {place}{error.strerror or error}", file=sys.stderr)
    # Python flushes both streams as it exits, and would complain of a stuck one again.
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())

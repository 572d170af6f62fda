"""Postpones Python's full garbage collections, each several frames long, to a change of screen."""

import ctypes
import gc
import sys
from contextlib import suppress

_USUAL = gc.get_threshold()
_OVERDUE = 1000  # lesser collections, after which a full one comes whatever is happening


def postpone() -> None:
    gc.set_threshold(*_USUAL[:2], _OVERDUE)


def catch_up() -> None:
    """Make the collection that has been postponed, if any."""
    if gc.get_count()[2] >= _USUAL[2] > 0:
        collect()


def collect() -> None:
    gc.collect()  # old screens hold large pictures, of which the collector knows nothing
    if sys.platform == "linux":
        with suppress(AttributeError):  # only glibc holds on to freed memory, and only it has this
            ctypes.CDLL(None).malloc_trim(0)


def resume() -> None:
    gc.set_threshold(*_USUAL)

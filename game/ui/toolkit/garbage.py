"""Keeps Python's full garbage collections, each several frames long, for a change of scene."""

import ctypes
import gc
import sys
from contextlib import suppress

_USUAL = gc.get_threshold()
_OVERDUE = 1000  # lesser collections, after which a full one comes whatever is happening


def put_off() -> None:
    gc.set_threshold(*_USUAL[:2], _OVERDUE)


def catch_up() -> None:
    """Make the collection that has been put off, if any."""
    if gc.get_count()[2] >= _USUAL[2] > 0:
        sweep()


def sweep() -> None:
    gc.collect()  # old screens hold large pictures, of which the collector knows nothing
    if sys.platform == "linux":
        with suppress(AttributeError):  # only glibc hoards freed memory, and only it has this
            ctypes.CDLL(None).malloc_trim(0)


def resume() -> None:
    gc.set_threshold(*_USUAL)

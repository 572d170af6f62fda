"""Keeps Python's full garbage collections, each several frames long, for a change of scene."""

import gc

_USUAL = gc.get_threshold()
_OVERDUE = 1000  # lesser collections, after which a full one comes whatever is happening


def put_off() -> None:
    gc.set_threshold(*_USUAL[:2], _OVERDUE)


def catch_up() -> None:
    """Make the collection that has been put off, if any. Closed screens hold large pictures."""
    if gc.get_count()[2] >= _USUAL[2] > 0:
        gc.collect()


def resume() -> None:
    gc.set_threshold(*_USUAL)

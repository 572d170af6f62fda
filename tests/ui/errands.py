"""Work for the tests of jobs, where a spawned process can import it."""

import time
from itertools import count

from game.core.errors import BadInput


def refuse():
    raise BadInput("first fault", "second fault")


def row_for_ever(log):
    try:
        for stroke in count(1):
            yield stroke
            time.sleep(0.01)
    finally:
        log.write_text("oars shipped")


def row(strokes):
    yield from range(strokes)
    return "landed"

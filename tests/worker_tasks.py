"""Work for the tests of jobs, where a spawned process can import it."""

import time
from functools import partial
from itertools import count

from game.core.errors import BadInput
from game.workers import ordered_map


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


def squares_on_two_workers(count):
    return list(ordered_map(partial(pow, exp=2), count, 2))

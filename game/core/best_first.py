"""The loop that the path searches share."""

from collections.abc import Container, Iterator
from heapq import heappop
from typing import Any, TypeVar

Entry = TypeVar("Entry", bound=tuple[Any, ...])  # a rank, a node, and whatever else is needed


def best_first(queue: list[Entry], closed: Container[Any] = ()) -> Iterator[Entry]:
    """Take entries from a heap, the lowest rank first, and pass over those whose node is closed.

    The caller may push entries and close nodes as it goes. Ties go to the lower node, so a search
    always repeats.

    >>> list(best_first([(1, "b"), (1, "c"), (2, "a")], closed={"c"}))
    [(1, 'b'), (2, 'a')]
    """
    while queue:
        entry = heappop(queue)
        if entry[1] not in closed:
            yield entry

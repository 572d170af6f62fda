"""Which moments of a battle make its highlights."""

from collections.abc import Iterator

from game.analysis.chronicle import Chronicle, Milestone
from game.export.blows import Blows

MOST_HIGHLIGHTS = 8


def greatest_first(chronicle: Chronicle, blows: Blows) -> list[range]:
    """Runs of events, each a whole blow: deaths, then spectacles, then wounds."""
    marks: dict[range, list[Milestone]] = {}
    for mark in chronicle.milestones:
        if mark.moment > chronicle.line_up:
            run = blows.holding(mark.moment - 1) or range(mark.moment - 1, mark.moment)
            marks.setdefault(run, []).append(mark)

    def greatness(run: range) -> tuple[bool, bool, bool, int]:
        kinds = {mark.kind for mark in marks[run]}
        return "death" in kinds, "spectacle" in kinds, run in blows.attacks, run.start

    return sorted(marks, key=greatness, reverse=True)


def in_order(runs: list[range]) -> list[range]:
    return sorted(runs, key=lambda run: run.start)


def highlights(chronicle: Chronicle, blows: Blows) -> list[range]:
    """The moments from which a clip takes as many as fit, the greatest first."""
    greatest = greatest_first(chronicle, blows)[:MOST_HIGHLIGHTS]
    runs = (each for run in greatest for each in (run, *_causes(chronicle, blows, run)))
    return list(dict.fromkeys(runs))


def _causes(chronicle: Chronicle, blows: Blows, run: range) -> Iterator[range]:
    """The last wound of each who falls, since some fall well after it."""
    for figure in chronicle.fallen(run.start, run.stop):
        wounds = [
            mark.moment
            for mark in chronicle.milestones
            if (mark.kind, mark.figure) == ("wound", figure.id) and mark.moment <= run.stop
        ]
        if wounds and (blow := blows.holding(wounds[-1] - 1)):
            yield blow

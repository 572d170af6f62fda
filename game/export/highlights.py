"""Which moments of a battle make its highlights."""

from collections.abc import Iterator
from functools import lru_cache

from game.analysis.chances import LEAST_SWING
from game.analysis.chronicle import Chronicle, Round
from game.export.beats import beats_of
from game.export.blows import Blows

MOST_HIGHLIGHTS = 8


def notable(chronicle: Chronicle, blows: Blows) -> list[range]:
    """Runs of events, each a whole blow, that hold a wound, a death or a spectacle."""
    moments = (mark.moment for mark in chronicle.milestones if mark.moment > chronicle.line_up)
    runs = (blows.holding(moment - 1) or range(moment - 1, moment) for moment in moments)
    return list(dict.fromkeys(runs))


def swing(chronicle: Chronicle, run: range) -> float:
    """How far it moved the chance of winning."""
    return abs(chronicle.chances[run.stop] - chronicle.chances[run.start])


def greatest_first(chronicle: Chronicle, blows: Blows) -> list[range]:
    """By their swings, so a miss may count. The last fall is second, to give the film an ending."""
    misses = (run for run in blows.attacks if swing(chronicle, run) >= LEAST_SWING)
    runs = list(dict.fromkeys((*notable(chronicle, blows), *misses)))
    falls = [run for run in in_order(runs) if chronicle.fallen(run.start, run.stop)]
    runs.sort(key=lambda run: swing(chronicle, run), reverse=True)
    return list(dict.fromkeys((*runs[:1], *falls[-1:], *runs)))


def in_order(runs: list[range]) -> list[range]:
    return sorted(runs, key=lambda run: run.start)


def highlights(chronicle: Chronicle, blows: Blows) -> list[range]:
    """The moments from which a clip takes as many as fit, the greatest first."""
    greatest = greatest_first(chronicle, blows)[:MOST_HIGHLIGHTS]
    runs = (each for run in greatest for each in (run, *_causes(chronicle, blows, run)))
    return list(dict.fromkeys(runs))


_blows_of = lru_cache(maxsize=1)(Blows)


def best_moment(chronicle: Chronicle, span: Round) -> range | None:
    """A fall before a spectacle or a wound, and those before a miss; then by what it decided."""

    def worth(blow: range) -> tuple[bool, bool, bool, float]:
        kinds = {mark.kind for mark in chronicle.milestones if mark.moment - 1 in blow}
        outcomes = {beat.outcome for beat in beats_of(chronicle, blow.start, blow.stop)}
        felled = "death" in kinds or "doom" in outcomes
        return felled, bool(kinds), bool(outcomes - {"", "miss"}), swing(chronicle, blow)

    blows = [blow for blow in _blows_of(chronicle).all if span.first <= blow.start < span.end]
    return max(blows, key=worth, default=None)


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

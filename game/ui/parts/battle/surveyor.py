"""Who works out a figure's reach: the frame itself, or in a large battle a worker."""

from functools import partial
from typing import NamedTuple

from game.analysis.reach import Field, field_of
from game.core.battle import AnyBattle
from game.core.routes import Router, Stop
from game.ui.parts.battle.long_work import for_a_worker, is_large
from game.workers import Job, Jobs

_KEPT = 8


class Survey(NamedTuple):
    stops: list[list[Stop]]  # for each of a router's searches
    field: Field


def survey(battle: AnyBattle, number: int, allowance: int, nearest: int) -> Survey:
    """Everywhere that a figure can go. `nearest` is the innermost contour to be drawn."""
    router = Router(battle, battle.figures[number], allowance)
    return Survey([stops for _, stops in router.searches], field_of(router, nearest))


class Surveyor:
    """Keeps the latest surveys of one position."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._job: Job | None = None
        self._battle: AnyBattle | None = None
        self._made: dict[tuple[int, int, int], Survey] = {}

    def get(self, battle: AnyBattle, number: int, allowance: int, nearest: int) -> Survey | None:
        """The survey, or None while it is being made. Ask again in a later frame."""
        if battle is not self._battle:
            self._battle, self._made = battle, {}
        wanted = number, allowance, nearest
        if wanted in self._made:
            return self._made[wanted]
        keep = partial(self._keep, battle, wanted)
        if not is_large(battle):
            keep(survey(battle, *wanted))
        elif not (self._job and self._job.running):
            # One no longer wanted is left to finish, because its worker has learnt the board.
            work = for_a_worker(survey, battle, *wanted)
            self._job = self._jobs.start(*work, done=keep, lane="surveys")
        return self._made.get(wanted)

    def _keep(self, battle: AnyBattle, wanted: tuple[int, int, int], made: Survey) -> None:
        if battle is self._battle:
            self._made[wanted] = made
            if len(self._made) > _KEPT:
                del self._made[next(iter(self._made))]

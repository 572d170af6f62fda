"""Starting the next quick battle at once, because it was dealt and painted during the last."""

from contextlib import suppress
from functools import partial
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from game.core.errors import BadInput
from game.core.match import HUMAN, AnyMatch
from game.core.setup import Setup
from game.files.scenarios import load_setup
from game.ui.draft import fresh_seed
from game.ui.parts import launch
from game.ui.parts.quick import progress, work
from game.ui.toolkit.app import App
from game.workers import Job

_LANE = "quick battle"
_dealing: WeakKeyDictionary[App, Job] = WeakKeyDictionary()


def next_match(app: App) -> AnyMatch:
    """The Ford the first time, and after that a fresh battle."""
    now = progress.load(app)
    players, match = (HUMAN, now.opponent), None
    if not now.quick_battles:
        match = launch.begin(load_setup(), players)
    elif now.waiting:
        with suppress(BadInput):  # another version of the game may have dealt it
            match = launch.begin(now.waiting, players)
    if match is None:
        # Nothing is ready. The marks alone give a nearly even battle, and take no games.
        now = replace(now, last_deal=(seed := _next_seed(now)))
        match = launch.begin(work.deal(seed, checked=False), players)
    now = replace(now, quick_battles=now.quick_battles + 1, waiting=None)
    progress.save(app, replace(now, playing=match.seed, counted=False))
    return match


def is_quick(app: App, match: AnyMatch) -> bool:
    return progress.load(app).playing == match.seed


def note_rematch(app: App, match: AnyMatch) -> None:
    """The same quick battle is being fought again."""
    progress.save(app, replace(progress.load(app), playing=match.seed, counted=False))


def deal_ahead(app: App) -> None:
    """Have a worker deal the next battle and bake its art, unless that is in hand."""
    now, job = progress.load(app), _dealing.get(app)
    if now.waiting or (job and job.running):
        return
    seed = _next_seed(now)
    progress.save(app, replace(now, last_deal=seed))
    done = partial(_keep, app)
    _dealing[app] = app.jobs.start(work.deal, seed, done=done, failed=_do_without, lane=_LANE)


def _next_seed(now: progress.Progress) -> int:
    """Seeds in a row seldom repeat a kind of battle."""
    return fresh_seed() if now.last_deal is None else now.last_deal + 1


def _keep(app: App, setup: Setup) -> None:
    progress.save(app, replace(progress.load(app), waiting=setup))
    height = app.surface.height
    app.jobs.start(work.bake, setup, height, done=_do_without, failed=_do_without, lane=_LANE)


def _do_without(_: object) -> None:
    """Whatever is not ready is made when the battle opens."""

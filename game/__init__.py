"""ERIK: a Viking tabletop skirmish game.

The names in `__all__` are the whole public API, which docs/api.md describes. Every module beneath
this one may change.

>>> import game
>>> game.play(game.load_scenario("the-ford"), seed=1).finished
True
"""

from importlib import import_module

TYPE_CHECKING = False  # importing typing would slow every launch
if TYPE_CHECKING:
    from game.api import (
        Choice,
        Decision,
        ErikError,
        Event,
        Figure,
        Replay,
        Results,
        Scenario,
        load_scenario,
        odds,
        play,
        read_replay,
        simulate,
        win_chances,
    )

__all__ = [
    "Choice",
    "Decision",
    "ErikError",
    "Event",
    "Figure",
    "Replay",
    "Results",
    "Scenario",
    "load_scenario",
    "odds",
    "play",
    "read_replay",
    "simulate",
    "win_chances",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'game' has no attribute {name!r}")
    return getattr(import_module("game.api"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

"""What a feud may be waiting for."""

from collections.abc import Callable

from msgspec import Struct

from game.campaign.state import Card
from game.core.battle import NOBODY
from game.core.setup import Setup


class Option(Struct, frozen=True):
    key: str
    label: str
    does: str
    odds: tuple[tuple[str, float], ...] = ()  # each result in words, and its chance
    cost: int = 0  # silver
    card: Card | None = None
    man: int = NOBODY  # for whom it is bought
    again: bool = False  # whether the same decision is put again afterwards


class Decision(Struct, frozen=True):
    topic: str  # market, venture, clash, dying, thing or feast
    rule: str
    house: int
    title: str
    prompt: str
    options: tuple[Option, ...]
    default: str  # an option's key
    man: int = NOBODY


class Fight(Struct, frozen=True):
    setup: Setup
    players: tuple[str, str]  # by side
    seed: int
    card: Card


class Work(Struct, frozen=True):
    """Dealing, which plays games to check the odds. `run` can be sent to another process."""

    doing: str
    run: Callable[[], tuple[Card, ...]]

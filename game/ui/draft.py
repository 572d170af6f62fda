"""The choices made before a battle. The navigator carries them, so they need no window."""

import secrets
from dataclasses import dataclass, field

from game.core.match import HUMAN
from game.core.real_dice import RealDice
from game.files import library

SOLO = (HUMAN, "thrall")


def fresh_seed() -> int:
    """Short enough to read out across a table."""
    return secrets.randbelow(1_000_000)


@dataclass
class Draft:
    """A map, warband or rule set left as None is the scenario's own."""

    scenario: str = library.DEFAULT_SCENARIO
    board: str | None = None
    warbands: list[str | None] = field(default_factory=lambda: [None, None])
    rules: str | None = None
    switches: dict[str, str] = field(default_factory=dict)
    last_man: bool = False
    same_rolls: bool = False
    # Gear from the shop: each recruit's kits, by his side, place and name.
    bought: dict[tuple[int, int, str], dict[str, str]] = field(default_factory=dict)
    players: tuple[str, str] = SOLO
    real_dice: RealDice = field(default_factory=RealDice)
    seed: int = field(default_factory=fresh_seed)
    seed_typed: bool = False  # one that the player chose is kept from battle to battle

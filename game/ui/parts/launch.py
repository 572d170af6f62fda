"""Starting a battle from any screen."""

import secrets
from typing import TYPE_CHECKING

from game.core.match import HUMAN, AnyMatch, Match
from game.core.real_dice import RealDice
from game.core.setup import Setup
from game.rules import rule_set

if TYPE_CHECKING:
    from game.ui.toolkit.app import App

SOLO = (HUMAN, "thrall")


def fresh_seed() -> int:
    """Short enough to read out across a table."""
    return secrets.randbelow(1_000_000)


def begin(
    setup: Setup, players: tuple[str, str], seed: int | None = None, dice: RealDice | None = None
) -> AnyMatch:
    seed = fresh_seed() if seed is None else seed
    return Match.begin(rule_set(setup.rules), setup, seed, players, dice)


def fight(app: "App", match: AnyMatch) -> None:
    from game.ui.screens.battle.screen import (
        BattleScreen,  # which leads back to the screens that call this
    )

    app.push(BattleScreen(app, match))


def player_name(player: str) -> str:
    return "Human" if player == HUMAN else f"Computer: {player}"

"""Starting a battle from any screen, and naming its players and rules."""

from game.ai import PLAYERS
from game.core.match import HUMAN, AnyMatch, Match
from game.core.real_dice import RealDice
from game.core.setup import Setup
from game.rules import RULE_SETS, rule_set
from game.ui.draft import fresh_seed


def begin(
    setup: Setup,
    players: tuple[str, str],
    seed: int | None = None,
    dice: RealDice | None = None,
    held: bool = False,
) -> AnyMatch:
    seed = fresh_seed() if seed is None else seed
    return Match.begin(rule_set(setup.rules), setup, seed, players, dice, held)


def player_name(player: str) -> str:
    return "Human" if player == HUMAN else f"Computer: {player}"


def player_names() -> dict[str, str]:
    """Everyone who can take a side, as a chooser's options."""
    return {player: player_name(player) for player in PLAYERS}


def rule_set_names() -> dict[str, str]:
    """The rule sets, as a chooser's options."""
    return {name: f"{rules.title} rules" for name, rules in RULE_SETS.items()}

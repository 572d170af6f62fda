"""The computer's players, by name."""

from collections.abc import Callable

from game.ai.chancer import Chancer
from game.ai.thrall import Thrall
from game.core.errors import BadInput, unknown
from game.core.match import HUMAN, Player

# Each is made from a seed of its own, and never sees the game's dice.
COMPUTERS: dict[str, Callable[[str], Player]] = {"random": Chancer, "thrall": Thrall}
PLAYERS = (HUMAN, *COMPUTERS)


def computer(name: str, seed: int, side: int) -> Player:
    if name not in COMPUTERS:
        raise BadInput(unknown("computer player", name, COMPUTERS))
    return COMPUTERS[name](f"{name} {seed} {side}")

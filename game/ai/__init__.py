"""The computer's players, by name."""

from collections.abc import Callable

from msgspec.structs import replace

from game.ai.jarl import Jarl
from game.ai.karl import Karl
from game.ai.random_player import RandomPlayer
from game.ai.thrall import Thrall
from game.core.battle import AnyBattle
from game.core.errors import BadInput, unknown
from game.core.match import HUMAN, Player
from game.core.questions import Choice, Question
from game.core.ruleset import AnyRules

# Each is made from a seed of its own, and never sees the game's dice.
COMPUTERS: dict[str, Callable[[str], Player]] = {
    "random": RandomPlayer,
    "thrall": Thrall,
    "karl": Karl,
    "jarl": Jarl,
}
PLAYERS = (HUMAN, *COMPUTERS)


class _Automatic:
    """Marks a player's choices as the computer's, so that undo passes over them."""

    def __init__(self, player: Player) -> None:
        self._player = player

    def choose(self, rules: AnyRules, battle: AnyBattle, question: Question) -> Choice:
        choice = self._player.choose(rules, battle, question)
        return choice if choice.automatic else replace(choice, automatic=True)


def computer(name: str, seed: int, side: int) -> Player:
    if name not in COMPUTERS:
        raise BadInput(unknown("computer player", name, COMPUTERS))
    return _Automatic(COMPUTERS[name](f"{name} {seed} {side}"))

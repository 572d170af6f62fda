"""Playing many battles with no window."""

from statistics import median

from msgspec import Struct

from game.ai import computer
from game.core.match import AnyMatch, Match
from game.core.setup import Setup
from game.rules import rule_set


class Tally(Struct, frozen=True):
    rules: str
    games: int
    wins: tuple[int, int]  # in the order of the players
    draws: int
    at_round_limit: int
    median_rounds: float


def play_out(setup: Setup, players: tuple[str, str], seed: int) -> AnyMatch:
    """One whole battle between two computer players."""
    match = Match.begin(rule_set(setup.rules), setup, seed, players)
    match.play(computer(players[0], seed, 0), computer(players[1], seed, 1))
    return match


def simulate(
    setup: Setup, players: tuple[str, str], games: int, seed: int, swap: bool = False
) -> Tally:
    wins, rounds, at_limit = [0, 0], [], 0
    for number in range(games):
        swapped = swap and number % 2 == 1
        battle = play_out(setup, players[::-1] if swapped else players, seed + number).battle
        assert battle.result
        rounds.append(battle.round)
        at_limit += battle.result.at_limit
        if battle.result.winner is not None:
            wins[battle.result.winner ^ swapped] += 1
    return Tally(
        setup.rules, games, (wins[0], wins[1]), games - sum(wins), at_limit, median(rounds)
    )

"""What a run of battles adds up to. A tally's size does not grow with their number."""

from collections.abc import Iterable
from math import sqrt
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game.core.battle import NOBODY, AnyBattle
from game.core.board import Point
from game.core.kills import killer
from game.core.match import AnyMatch
from game.core.ruleset import AnyRules
from game.core.victory import share

CELL = 50  # the side of a square of the heat map
Z_95 = 1.959964  # standard errors in a 95% interval

K = TypeVar("K")


class Fall(Struct, frozen=True, array_like=True):
    figure: int
    at: Point
    cause: str
    by: int


class Game(Struct, frozen=True):
    """One battle in brief. Its seed and seats are enough to play it again."""

    number: int
    seed: int
    swapped: bool
    winner: int | None  # a side
    how: str
    at_limit: bool
    rounds: int
    comeback: float  # the furthest that the winner was behind, in share of starting strength
    falls: tuple[Fall, ...]


def in_brief(match: AnyMatch, number: int, swapped: bool) -> Game:
    battle = match.battle
    assert battle.result
    falls = tuple(
        Fall(f.id, f.at, f.hurt_how or "unknown", killer(f)) for f in battle.figures if f.fallen
    )
    winner = battle.result.winner
    rounds = {event.after.round: event.after for event in match.events}
    behind = 0.0 if winner is None else _worst(match.rules, rounds.values(), winner)
    how, at_limit = battle.result.how, battle.result.at_limit
    return Game(number, match.seed, swapped, winner, how, at_limit, battle.round, behind, falls)


def _worst(rules: AnyRules, battles: Iterable[AnyBattle], side: int) -> float:
    return max(float(share(rules, b, 1 - side) - share(rules, b, side)) for b in battles)


def interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share of the games.

    >>> [round(end, 4) for end in interval(81, 263)]
    [0.2553, 0.3662]
    """
    if not games:
        return 0.0, 1.0
    spread = Z_95 * sqrt(wins * (games - wins) / games + Z_95 * Z_95 / 4)
    middle, whole = wins + Z_95 * Z_95 / 2, games + Z_95 * Z_95
    return max(0.0, (middle - spread) / whole), min(1.0, (middle + spread) / whole)


def _counting(counts: dict[K, int], keys: Iterable[K]) -> dict[K, int]:
    counts = dict(counts)
    for key in keys:
        counts[key] = counts.get(key, 0) + 1
    return counts


class Tally(Struct, frozen=True):
    games: int = 0
    wins: tuple[int, int] = (0, 0)  # in the order of the players
    side_wins: tuple[int, int] = (0, 0)
    at_round_limit: int = 0
    lengths: dict[int, int] = {}  # games, by their rounds
    endings: dict[str, int] = {}
    deaths: dict[int, int] = {}  # by figure
    kills: dict[int, int] = {}
    causes: dict[str, int] = {}
    heat: dict[Point, int] = {}  # the fallen, by column and row of CELL
    examples: dict[tuple[int, int | None], Game] = {}  # the first of each length and winner
    surprising: Game | None = None  # the greatest comeback

    def plus(self, game: Game) -> "Tally":
        tally = replace(
            self,
            games=self.games + 1,
            at_round_limit=self.at_round_limit + game.at_limit,
            lengths=_counting(self.lengths, [game.rounds]),
            endings=_counting(self.endings, ["draw" if game.winner is None else game.how]),
            deaths=_counting(self.deaths, (fall.figure for fall in game.falls)),
            kills=_counting(self.kills, (fall.by for fall in game.falls if fall.by != NOBODY)),
            causes=_counting(self.causes, (fall.cause for fall in game.falls)),
            heat=_counting(self.heat, ((f.at[0] // CELL, f.at[1] // CELL) for f in game.falls)),
        )
        if (game.rounds, game.winner) not in self.examples:
            tally = replace(tally, examples={**self.examples, (game.rounds, game.winner): game})
        if self.surprising is None or game.comeback > self.surprising.comeback:
            tally = replace(tally, surprising=game)
        if game.winner is None:
            return tally
        wins = _one_more(self.wins, game.winner ^ game.swapped)
        return replace(tally, wins=wins, side_wins=_one_more(self.side_wins, game.winner))

    @property
    def draws(self) -> int:
        return self.games - sum(self.wins)

    def rounds_at(self, rank: int) -> int:
        """The length of the game of that rank, counting from 0 for the shortest."""
        for rounds, count in sorted(self.lengths.items()):
            if (rank := rank - count) < 0:
                return rounds
        return 0

    @property
    def median_rounds(self) -> float:
        twice = self.rounds_at((self.games - 1) // 2) + self.rounds_at(self.games // 2)
        return twice / 2 if twice % 2 else twice // 2

    @property
    def shortest(self) -> Game | None:
        return min(self.examples.values(), key=lambda g: (g.rounds, g.number), default=None)

    @property
    def typical(self) -> Game | None:
        """A game with the commonest result, as near the median length as there was."""
        counts = {0: self.side_wins[0], 1: self.side_wins[1], None: self.draws}
        usual = max(counts, key=lambda winner: counts[winner])
        games = (game for game in self.examples.values() if game.winner == usual)
        median = self.median_rounds
        return min(games, key=lambda g: (abs(g.rounds - median), g.number), default=None)


def _one_more(pair: tuple[int, int], which: int) -> tuple[int, int]:
    return pair[0] + (which == 0), pair[1] + (which == 1)

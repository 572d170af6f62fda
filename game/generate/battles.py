"""Whole battles: a venture against matched foes, a clash of two given bands, or a fresh one."""

from msgspec import Struct
from msgspec.structs import replace

from game.analysis.simulation import Trial
from game.core.board import Board
from game.core.setup import Setup, Side
from game.generate.arithmetic import MARKS_A_UNIT, edge_of, odds_of
from game.generate.boards import make_board
from game.generate.chance import Chance
from game.generate.foes import foe_band
from game.generate.goals import USUAL_BAND, Aim, lay_goal
from game.generate.marks import handicap, marks_table, side_weight
from game.generate.ventures import briefing, venture_named, ventures

CHECKING_GAMES = 40
_BATCH = 20  # games between one change to the foes and the next
_TRUST_IN_MARKS = 30  # the marks tell as much about a battle as this many games do
_HEROES = "heroes"  # the kind of band that the first side gets when it brings none
# With equal bands, these counts come nearest to even.
_EVEN_COUNTS = {
    "hold-out": {"erik": 14, "vikings": 9, "ice": 9},
    "escape": {"erik": 2, "vikings": 2, "ice": 3},
}


class Dealt(Struct, frozen=True):
    setup: Setup
    odds: float  # the first side's, a draw counting half: the marks, corrected by the games
    games: int
    venture: str


def measure(setup: Setup, games: int, seed: int = 0, first: int = 0) -> float:
    """The first side's share of so many `thrall` games, numbered from `first`."""
    trial, points = Trial(setup, seed=seed), 0.0
    for number in range(first, first + games):
        result = trial.play(number).battle.result
        winner = result.winner if result else None
        points += 0.5 if winner is None else 1 - winner
    return points / games


def venture_edge(rules: str, key: str) -> float:
    """What a venture is worth to the first side, between bands of equal weight."""
    aim = venture_named(key).aim
    goal = handicap(rules, aim.kind)
    return (-goal if aim.attacker else goal) + marks_table()[rules].ventures.get(key, 0)


def deal_venture(
    rules: str,
    seed: int,
    band: Side,
    key: str,
    odds: float = 0.5,
    games: int = 0,
    board: Board | None = None,
    allowance: float = 0,
) -> Dealt:
    """A venture that `band` wins at about those odds, checked by so many games.

    `allowance` is what such a band is known to be worth there beyond its marks.
    """
    venture = venture_named(key)
    board = board or make_board(venture.place, seed, rules)
    names = [recruit.name for recruit in band.recruits]
    ours = side_weight(rules, band) + venture_edge(rules, key) + allowance

    def matched(error: float) -> tuple[Setup, float]:
        """The set-up, and the first side's edge in it, if the marks are out by that much."""
        foes = foe_band(rules, venture.foes, ours + error - edge_of(odds), seed, len(names), names)
        edge = ours + error - side_weight(rules, foes)
        return lay_goal(rules, board, venture.aim, (band, foes)), edge

    error, played = 0.0, 0
    setup, edge = matched(error)
    while played < games:
        batch = min(_BATCH, games - played)
        expected = odds_of(edge)
        surprise = (measure(setup, batch, seed, played) - expected) * batch
        played += batch
        # One step of a running estimate, in which later games count for no more than earlier ones.
        spread = max(expected * (1 - expected), 0.1)
        error += MARKS_A_UNIT * surprise / (spread * (_TRUST_IN_MARKS + played))
        setup, edge = matched(error)
    told = briefing(setup, venture.aim, seed, venture.stories)
    return Dealt(replace(setup, title=venture.title, briefing=told), odds_of(edge), played, key)


def clash(
    rules: str,
    seed: int,
    place: str,
    goal: str,
    sides: tuple[Side, Side],
    attacker: int = 0,
    board: Board | None = None,
) -> Setup:
    """Two given bands, with the goal made as even as it can be for equals."""
    aim = Aim(goal, _EVEN_COUNTS.get(goal, {}).get(rules, 3), attacker, mutual=True)
    setup = lay_goal(rules, board or make_board(place, seed, rules), aim, sides)
    return replace(setup, briefing=briefing(setup, aim, seed))


def rolled_band(rules: str, seed: int) -> Side:
    return foe_band(rules, _HEROES, Chance("band", seed).between(4, 18), seed, USUAL_BAND)


def venture_of(seed: int) -> str:
    """Seeds that follow one another go through every venture before any comes again."""
    turn, place = divmod(seed, len(ventures()))
    return Chance("ventures", turn).shuffled(ventures())[place]


def fresh_battle(
    rules: str, seed: int, band: Side | None = None, games: int = CHECKING_GAMES
) -> Dealt:
    """An even battle for that band, or for a rolled one."""
    dealt = deal_venture(
        rules, seed, band or rolled_band(rules, seed), venture_of(seed), 0.5, games
    )
    title = f"{dealt.setup.title} at {dealt.setup.board.name}"
    return replace(dealt, setup=replace(dealt.setup, title=title))

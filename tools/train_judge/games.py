"""The games that the judge learns from."""

from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from game.ai import computer
from game.core.battle import AnyBattle
from game.core.match import Match, Player
from game.core.questions import Choice, Question
from game.core.record import Record
from game.core.ruleset import AnyRules
from game.core.setup import Goal, Setup
from game.generate.battles import deal_venture, venture_of
from game.generate.chance import Chance
from game.generate.foes import foe_band
from game.rules import RULE_SETS, rule_set

FIRST_SEED = 1_000_000  # the benchmarks use battles with lower seeds
_BAND_SIZES = (1, 2, 3, 4, 5, 6, 6, 6, 6, 6, 7, 8, 10)
_ODDS = (0.2, 0.35, 0.5, 0.5, 0.5, 0.65, 0.8)
_CLOCKED = 0.3  # the share of battles with a short round limit
_WANDER = 0.1
_KEPT = 0.3  # the share of a game's positions that are learnt from


class Game(NamedTuple):
    positions: list[AnyBattle]
    score: float  # the first side's


def training_battle(number: int) -> Setup:
    """Every mode and venture in turn, with bands of many sizes and a spread of edges."""
    turn, mode = divmod(number, len(RULE_SETS))
    rules, seed = list(RULE_SETS)[mode], FIRST_SEED + turn
    chance = Chance("judge", number)
    band = foe_band(rules, "heroes", chance.between(0, 20), seed, chance.pick(_BAND_SIZES))
    setup = deal_venture(rules, seed, band, venture_of(seed), chance.pick(_ODDS)).setup
    book = rule_set(rules)
    switches = book.settle_switches({}, chance.pick(("", *book.presets)))
    setup = replace(setup, switches={**setup.switches, **switches})
    return _against_the_clock(setup, chance) if chance.happens(_CLOCKED) else setup


def _against_the_clock(setup: Setup, chance: Chance) -> Setup:
    """Goals that people write and the generator does not: holding out against any attack."""
    kinds = [{goal.kind for goal in side.goals} for side in setup.sides]
    defenders = [n for n in (0, 1) if kinds[n] <= {"break", "hold-out"}]
    defenders = [n for n in defenders if "hold-out" not in kinds[1 - n]]
    if not defenders:
        return replace(setup, round_limit=chance.whole(3, 12))
    defender = chance.pick(defenders)
    goals = [setup.sides[0].goals, setup.sides[1].goals]
    goals[defender] = Goal("hold-out"), Goal("break")
    if len(goals[1 - defender]) == 1 and chance.happens():
        goals[1 - defender] = (Goal("last-man"),)
    first, second = (replace(setup.sides[n], goals=goals[n]) for n in (0, 1))
    return replace(setup, sides=(first, second), round_limit=chance.whole(4, 16))


class _Wandering:
    """Now and then moves at random, so that the judge sees positions that the player avoids."""

    def __init__(self, name: str, seed: int, side: int, how_often: float) -> None:
        self._usual, self._wild = computer(name, seed, side), computer("random", seed, side)
        self._draw, self._how_often = Random(f"wander {seed} {side}").random, how_often

    def choose(self, rules: AnyRules, battle: AnyBattle, question: Question) -> Choice:
        wanders = question.topic == "move" and self._draw() < self._how_often
        return (self._wild if wanders else self._usual).choose(rules, battle, question)


def play(setup: Setup, players: tuple[str, str], seed: int, wander: float) -> Game:
    match = Match.begin(rule_set(setup.rules), setup, seed, players)
    minds: list[Player] = [_Wandering(name, seed, n, wander) for n, name in enumerate(players)]
    match.play(*minds)
    return sampled(match.record)


def games_on(number: int) -> list[Game]:
    """Five games on one battle. In the third both sides wander."""
    setup, players = training_battle(number), ("thrall", "thrall")
    return [play(setup, players, 100 * number + n, _WANDER * (n == 2)) for n in range(5)]


def sampled(record: Record) -> Game:
    """The start, and some of the positions in which something had just happened."""
    draw, result = Random(f"sample {record.seed}").random, record.latest().result
    assert result
    reached = (step.after for step in record.line() if step.events or step.answers)
    kept = [battle for battle in reached if draw() < _KEPT and not battle.result]
    return Game([record.start, *kept], 0.5 if result.winner is None else 1.0 - result.winner)

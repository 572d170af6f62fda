"""How even a match is, by letting the simplest computer play both sides."""

from collections.abc import Generator

from msgspec.structs import replace

from game.analysis.simulation import Trial, tallies
from game.analysis.tally import Tally, interval
from game.core.battle import AnyBattle
from game.core.ruleset import AnyRules
from game.core.setup import Setup

GAMES = 200
_ENOUGH = 0.1  # an interval this narrow ends it early: the fight is plainly one-sided
_FEWEST = 12  # before anything is said


def as_mustered(rules: AnyRules, battle: AnyBattle) -> Setup:
    """The battle's set-up, with its ratings fixed as they were rolled."""
    sides = []
    for number, side in enumerate(battle.setup.sides):
        recruits = []
        for recruit, figure in zip(side.recruits, battle.side(number), strict=True):
            words = " ".join((rules.write(figure.profile), *rules.kit_of(recruit).table_words()))
            recruits.append(replace(recruit, kits={rules.name: words}))
        sides.append(replace(side, recruits=tuple(recruits)))
    return replace(battle.setup, sides=(sides[0], sides[1]))


def estimate(setup: Setup) -> Generator[Tally, None, Tally]:
    tally = Tally()
    for (tally,) in tallies([Trial(setup)], GAMES):
        low, high = interval(points(tally), tally.games)
        if high - low < _ENOUGH:
            break
        if tally.games >= _FEWEST:
            yield tally
    return tally


def points(tally: Tally) -> float:
    """The first side's wins, with a draw counting half."""
    return tally.side_wins[0] + tally.draws / 2


def in_a_word(tally: Tally) -> str:
    """Goes by the near end of the interval, so luck is seldom taken for an advantage."""
    low, high = interval(points(tally), tally.games)
    lead = max(low - 0.5, 0.5 - high)
    if lead <= 0:
        return "Fair" if high - low < 0.2 else "Weighing"
    return "An edge" if lead < 0.12 else "Lopsided" if lead < 0.3 else "A massacre"

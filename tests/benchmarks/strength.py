"""How well the computer plays: python tests/benchmarks/strength.py [ladder ahead ford wait]

With no argument it runs all four, on every core. A draw counts half.
"""

import sys
import time
from functools import partial
from statistics import fmean, median, stdev

from game.ai import COMPUTERS, computer
from game.ai.jarl import Jarl
from game.analysis.simulation import play_out
from game.core.match import Match
from game.files.scenarios import load_setup
from game.generate.battles import fresh_battle
from game.rules import RULE_SETS
from game.workers import cores, ordered_map

MODES = tuple(RULE_SETS)
PAIRS = 2  # of games on each battle
RUNGS = (("karl", "thrall"), ("jarl", "thrall"), ("jarl", "karl"))
COMPUTERS["short-sighted jarl"] = partial(Jarl, looks_ahead=False)  # workers import this file too


def generated(number):
    """The modes and the ventures in turn. The judge learnt from seeds above a million."""
    seed, mode = divmod(number, len(MODES))
    return fresh_battle(MODES[mode], seed, games=0).setup


def the_ford(number):
    return load_setup("the-ford", rules=MODES[number % len(MODES)])


def scores(battles, players, number):
    """The first player's, in pairs of games that have the same seed and opposite seats."""
    setup, found = battles(number), []
    for seed in range(PAIRS * number, PAIRS * (number + 1)):
        for side, seats in enumerate((players, players[::-1])):
            winner = play_out(setup, seats, seed).battle.result.winner
            found.append(0.5 if winner is None else float(winner == side))
    return found


def summary(battles):
    """The interval is over battles, because games on one battle are not independent."""
    games, means = [score for each in battles for score in each], list(map(fmean, battles))
    share, error = fmean(games), 1.96 * stdev(means) / len(means) ** 0.5
    counts = ", ".join(str(games.count(score)) for score in (1, 0, 0.5))
    return f"won, lost, drawn {counts}: {share:.1%} ({share - error:.1%} to {share + error:.1%})"


def contest(battles, players, games):
    count = games // (2 * PAIRS)
    results = list(ordered_map(partial(scores, battles, players), count, cores()))
    print(f"{players[0]} against {players[1]}, {battles.__name__}: {summary(results)}")
    for number, mode in enumerate(MODES):
        print(f"  {mode}: {summary(results[number :: len(MODES)])}", flush=True)


def ladder():
    for players in RUNGS:
        contest(generated, players, 1536)


def ahead():
    contest(generated, ("jarl", "short-sighted jarl"), 1536)


def ford():
    for players in RUNGS:
        contest(the_ford, players, 900)


def wait(games=4, player="jarl"):
    """Processor seconds that jarl thinks in a round, starting cold."""
    for name, rules in RULE_SETS.items():
        waits = {}
        for seed in range(games):
            match = Match.begin(rules, load_setup(rules=name), seed, (player, "thrall"))
            while question := match.question:
                start, turn = time.process_time(), (seed, match.battle.round)
                mind = computer(match.players[question.side], seed, question.side)
                choice = mind.choose(rules, match.battle, question)
                if question.side == 0 and turn[1]:
                    waits[turn] = waits.get(turn, 0) + time.process_time() - start
                match.answer(choice)
        times = sorted(waits.values())
        print(
            f"{name}: {len(times)} turns, median {median(times):.2f} s, longest {times[-1]:.2f} s"
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (ladder, ahead, ford, wait)}
    for name in sys.argv[1:] or parts:
        parts[name]()

"""How well the computer plays: python tests/benchmarks/strength.py [karl jarl elsewhere wait]

With no argument it runs all four, on every core. Seats change every game, and a draw is no win.
"""

import sys
import time
from functools import partial
from statistics import median

from game.ai import COMPUTERS, computer
from game.ai.jarl import Jarl
from game.analysis.findings import with_interval
from game.analysis.simulation import simulate
from game.core.match import Match
from game.files.scenarios import load_setup
from game.rules import RULE_SETS
from game.workers import cores

SEED = 2026
HASTY = 24  # playouts a turn
COMPUTERS["hasty jarl"] = partial(Jarl, playouts=HASTY)  # the workers import this file too


def contest(players, games, scenario="the-ford", rules="erik"):
    tally = simulate(load_setup(scenario, rules=rules), players, games, SEED, True, cores())
    print(
        f"{scenario}, {rules}: {players[0]} {tally.wins[0]}, {players[1]} {tally.wins[1]},"
        f" drawn {tally.draws}: {with_interval(tally.wins[0], games)};"
        f" {tally.at_round_limit} at the limit, median {tally.median_rounds} rounds",
        flush=True,
    )
    return tally.wins[0]


def karl():
    for rules in RULE_SETS:
        contest(("karl", "thrall"), 2000, rules=rules)


def jarl(games=300):
    for rival in ("thrall", "karl"):
        wins = sum(contest(("hasty jarl", rival), games, rules=rules) for rules in RULE_SETS)
        print(f"pooled against {rival}: {with_interval(wins, games * len(RULE_SETS))}", flush=True)


def elsewhere():
    for scenario in ("bad-blood", "the-bridge"):
        contest(("karl", "thrall"), 400, scenario)
        contest(("hasty jarl", "thrall"), 200, scenario)


def wait(games=4):
    """Processor seconds that jarl thinks in a round, at his full budget and starting cold."""
    for name, rules in RULE_SETS.items():
        waits = {}
        for seed in range(games):
            match = Match.begin(rules, load_setup(rules=name), seed, ("jarl", "thrall"))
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
    parts = {part.__name__: part for part in (karl, jarl, elsewhere, wait)}
    for name in sys.argv[1:] or parts:
        parts[name]()

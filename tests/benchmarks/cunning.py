"""What the preset `cunning` adds to a good player's lead over `thrall`, and to a battle's length.

python -m tests.benchmarks.cunning [--player jarl] [--seeds 200] [--battles 200] [--seconds N]

Each seed is played four times: under `brisk` and `cunning`, and from each seat.
"""

import argparse
import time
from functools import cache
from math import inf, sqrt
from statistics import mean, stdev

from msgspec.structs import replace

from game.analysis.simulation import play_out
from game.generate.battles import fresh_battle
from game.rules import rule_set

FIRST_BATTLE = 9000


@cache
def generated(number):
    return fresh_battle("erik", FIRST_BATTLE + number, games=0).setup


def from_both_seats(setup, preset, player, seed):
    """The player's share, and the mean number of rounds."""
    setup = replace(setup, switches=setup.switches | rule_set("erik").presets[preset])
    share = rounds = 0
    for seat, players in enumerate([(player, "thrall"), ("thrall", player)]):
        battle = play_out(setup, players, seed).battle
        winner = battle.result.winner
        share += 0.5 if winner is None else winner == seat
        rounds += battle.round
    return 100 * share / 2, rounds / 2


def with_interval(values):
    return f"{mean(values):.1f} ± {1.96 * stdev(values) / sqrt(len(values)):.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--player", default="jarl")
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--battles", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=inf, help="begin no seed after this")
    flags = parser.parse_args()
    brisk, cunning, until = [], [], time.monotonic() + flags.seconds
    for seed in range(flags.seeds):
        setup = generated(seed % flags.battles)
        brisk.append(from_both_seats(setup, "brisk", flags.player, seed))
        cunning.append(from_both_seats(setup, "cunning", flags.player, seed))
        if seed and time.monotonic() > until:
            break
    print(f"{2 * len(brisk)} games under each preset, with 95% intervals")
    for column, name in enumerate(("share, %", "rounds")):
        before, after = ([each[column] for each in games] for games in (brisk, cunning))
        change = [new - old for old, new in zip(before, after, strict=True)]
        print(
            f"{name}: brisk {with_interval(before)}, cunning {with_interval(after)}, "
            f"change {with_interval(change)}"
        )


if __name__ == "__main__":
    main()

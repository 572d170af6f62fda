"""Play with the shipped weights, try other moves, and write better weights. A seed repeats."""

import argparse
from functools import partial
from pathlib import Path

import msgspec

from game.ai.jarl import MODEL
from game.workers import cores, ordered_map
from tools.train_jarl.comparisons import comparisons_in
from tools.train_jarl.learning import learn


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.train_jarl", description=__doc__)
    parser.add_argument("--games", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=0, help="the number of the first game")
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument("--output", type=Path, default=MODEL)
    options = parser.parse_args()
    if min(options.games, options.jobs) < 1 or options.seed < 0:
        parser.error("--games and --jobs are at least 1, and --seed is at least 0")
    played = ordered_map(partial(comparisons_in, options.seed), options.games, options.jobs)
    comparisons = [each for game in played for each in game]
    options.output.write_bytes(msgspec.json.encode(learn(comparisons)) + b"\n")
    print(f"Learnt from {len(comparisons)} choices, and wrote {options.output}")


if __name__ == "__main__":
    main()

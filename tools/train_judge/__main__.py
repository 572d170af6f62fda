"""Play the games, learn from them, and write the model. A seed always gives the same games."""

import argparse
from functools import partial
from pathlib import Path

import msgspec

from game.ai.judge import MODEL
from game.workers import cores, ordered_map
from tools.train_judge.learning import PASSES, Learner, lessons_from


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.train_judge", description=__doc__)
    parser.add_argument("--battles", type=int, default=1200, help="each is played five times")
    parser.add_argument("--seed", type=int, default=0, help="the number of the first battle")
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument("--output", type=Path, default=MODEL)
    options = parser.parse_args()
    if min(options.battles, options.jobs) < 1 or options.seed < 0:
        parser.error("--battles and --jobs are at least 1, and --seed is at least 0")
    played = ordered_map(partial(lessons_from, options.seed), options.battles, options.jobs)
    lessons = [each for batch in played for each in batch]
    network = Learner(lessons, options.seed).learn(PASSES)
    options.output.write_bytes(msgspec.json.encode(network) + b"\n")
    print(f"Learnt from {len(lessons)} games, and wrote {options.output}")


if __name__ == "__main__":
    main()

"""Whether the review's claims hold: python -m tests.benchmarks.review [BATTLES] [PAIRS] [EQUAL]

It reviews BATTLES of `thrall` against `karl`, and plays each claim out to the end PAIRS times both
ways, with fresh dice and with `thrall` on both sides. No judge takes part in that check.
It also finds how much the dice leave unexplained in EQUAL battles between equals.
"""

import sys
from math import sqrt
from statistics import fmean, median, stdev
from time import process_time

from game.ai.judge import Judge
from game.analysis.dice_share import shares_of
from game.analysis.play_outs import PlayOut
from game.analysis.review import review_of
from game.analysis.simulation import play_out
from game.files.scenarios import load_setup
from game.rules import RULE_SETS, rule_set
from tests.analysis.test_review import finished

MODES = list(RULE_SETS)
SCENARIOS = ("the-ford", "beach-raid", "the-morning-after", "the-barrow")


def battle(number, players):
    setup = load_setup(SCENARIOS[number % len(SCENARIOS)], rules=MODES[number % len(MODES)])
    return rule_set(setup.rules), play_out(setup, players, 500 + number).record


def long_gain(rules, fork, pairs):
    """The mean, and its standard error."""
    judge = Judge(fork.battle)
    gains = [
        PlayOut(rules, fork, fork.other, seed).long(judge)
        - PlayOut(rules, fork, fork.made, seed).long(judge)
        for seed in (f"long {fork.step} {number}" for number in range(pairs))
    ]
    return fmean(gains), stdev(gains) / sqrt(pairs)


def check_claims(battles, pairs):
    seconds, claims = [], []
    for number in range(battles):
        rules, record = battle(number, ("thrall", "karl"))
        began = process_time()
        review = finished(review_of(record, 0))
        seconds.append(process_time() - began)
        for mistake in review.mistakes:
            gain, error = long_gain(rules, mistake.fork, pairs)
            claims.append((mistake.cost, mistake.error, gain, error))
            made, other = (
                it.verb if it else "nothing" for it in (mistake.fork.made, mistake.fork.other)
            )
            print(
                f"{rules.name:8}{made:>10} -> {other:10} claimed {mistake.cost:.1%} "
                f"± {mistake.error:.1%}, found {gain:+.1%} ± {2 * error:.1%}",
                flush=True,
            )
    print(f"a review: median {median(seconds):.1f} s, longest {max(seconds):.1f} s")
    if not claims:
        return
    costs, _, gains, errors = zip(*claims, strict=True)
    pooled = 2 * sqrt(sum(error * error for error in errors)) / len(claims)
    print(
        f"{len(claims)} claims: claimed {fmean(costs):.1%}, found {fmean(gains):.1%} ± {pooled:.1%}"
    )
    print("better in the long play-outs:", sum(gain > 0 for gain in gains))
    print("proved better:", sum(gain > 2 * error for _, _, gain, error in claims))
    print("proved worse:", sum(gain < -2 * error for _, _, gain, error in claims))
    agreed = sum(abs(c - g) <= sqrt(own * own + 4 * e * e) for c, own, g, e in claims)
    print("agreeing within the two errors:", agreed)


def check_dice(battles):
    shares = []
    for number in range(battles):
        rules, record = battle(number, ("karl", "karl"))
        shares.append(finished(shares_of(rules, Judge(record.start), record)))
    decided = [each for each in shares if each.end != 0.5]
    right = sum((each.dice > 0) == (each.end > 0.5) for each in decided)
    print(f"between equals, the dice favoured the winner in {right} of {len(decided)}")
    print(f"left unexplained: median {median(abs(each.unexplained) for each in shares):.0%}")


def main(battles=12, pairs=200, equal=24):
    if equal:
        check_dice(equal)
    if battles:
        check_claims(battles, pairs)
    print(f"{process_time():.0f} s of processor time")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

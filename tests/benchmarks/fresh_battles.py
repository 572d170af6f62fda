"""Whether fresh battles are sound and even: `python tests/benchmarks/fresh_battles.py`.

Each seed is dealt as a player gets it, the modes taking turns, and then played in games that had no
part in dealing it. A few games say little about one battle: of 20 games of an exactly even one, the
share won lies outside 35-65% one time in nine. So the spread of the true odds is estimated too: the
variance of the shares, less the variance that the dice alone would give.
"""

from collections import Counter, defaultdict
from statistics import NormalDist, fmean, median, stdev

import click

from game.analysis.simulation import Trial
from game.core.errors import BadInput
from game.generate.battles import CHECKING_GAMES, fresh_battle
from game.rules import RULE_SETS

OTHER_DICE = 777_000  # dealing plays the games of its own seed


def within(mean, variance):
    """The share of battles with true odds of 35-65%, if those odds are spread normally."""
    spread = NormalDist(mean, max(variance, 1e-9) ** 0.5)
    return spread.cdf(0.65) - spread.cdf(0.35)


def report(points, endings, rounds, refused):
    shares = [fmean(it) for it in points]
    mean, games = fmean(shares), len(rounds)
    # Each is an unbiased estimate of one battle's squared distance from the mean.
    squares = [(fmean(it) - mean) ** 2 - stdev(it) ** 2 / len(it) for it in points]
    variance, doubt = fmean(squares), 1.96 * stdev(squares) / len(squares) ** 0.5
    print(f"{len(points) + refused} seeds, {refused} refused, {games} games")
    print(f"  median rounds {median(rounds):g}; the first side wins {mean:.1%}")
    print(f"  at the limit: {', '.join(f'{how} {n / games:.1%}' for how, n in endings.items())}")
    print(f"  shares within 35-65% as played: {fmean(0.35 <= it <= 0.65 for it in shares):.0%}")
    print(
        f"  true odds: spread {max(variance, 0) ** 0.5:.1%}, so {within(mean, variance):.0%} within"
        f" 35-65% ({within(mean, variance + doubt):.0%} to {within(mean, variance - doubt):.0%})",
        flush=True,
    )


@click.command()
@click.option("--seeds", default=300)
@click.option("--first", default=0, help="The first seed.")
@click.option("--checking", default=CHECKING_GAMES, help="Games in dealing each battle.")
@click.option("--games", default=20, help="Games in judging it.")
def main(seeds, first, checking, games):
    points, endings, rounds, refused = [], Counter(), [], 0
    groups = defaultdict(list)
    for done, seed in enumerate(range(first, first + seeds), 1):
        rules = list(RULE_SETS)[seed % len(RULE_SETS)]
        try:
            dealt = fresh_battle(rules, seed, games=checking)
        except BadInput as bad:
            refused += 1
            print(f"seed {seed}: {bad}")
            continue
        battles = [Trial(dealt.setup, seed=OTHER_DICE + seed).play(n).battle for n in range(games)]
        points.append([{0: 1, 1: 0, None: 0.5}[it.result.winner] for it in battles])
        rounds += [it.round for it in battles]
        for result in (it.result for it in battles if it.result.at_limit):
            endings["held out" if result.how == "hold-out" else "cut off"] += 1
        for group in (rules, dealt.venture):
            groups[group] += points[-1]
        if done % 30 == 0 or done == seeds:
            report(points, endings, rounds, refused)
    print(", ".join(f"{group} {fmean(won):.0%}" for group, won in sorted(groups.items())))


if __name__ == "__main__":
    main()

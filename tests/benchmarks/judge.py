"""How true the chance of winning is: python tests/benchmarks/judge.py [GAMES [PLAYER]]

It plays every shipped scenario, none of which the judge has learnt from, GAMES times in each mode.
"""

import sys

import numpy as np

from game.ai.judge import Judge
from game.analysis.simulation import play_out
from game.core.victory import share
from game.files.scenarios import load_setup
from game.places import ASSETS
from game.rules import RULE_SETS

SEED = 5000
MOMENTS = 12  # taken evenly from each game, so that a long one counts for no more


def moments(games, player):
    """Each moment's battle and rules, its game's number, and the first side's score."""
    number = 0
    for path in sorted((ASSETS / "scenarios").glob("*.toml")):
        for rules in RULE_SETS:
            setup = load_setup(path.stem, rules=rules)
            for _ in range(games):
                match = play_out(setup, (player, player), SEED + number)
                steps = [step.after for step in match.record.line()[:-1] if step.events]
                winner = match.battle.result.winner
                for moment in range(MOMENTS):
                    battle = steps[(2 * moment + 1) * len(steps) // (2 * MOMENTS)]
                    yield battle, match.rules, number, 0.5 if winner is None else 1 - winner
                number += 1


def strength(rules, battle, side):
    return sum(rules.strength(figure.profile)[0] for figure in battle.fighters(side))


def best_curve(ratios, scores):
    """The rising curve that fits these very games best (isotonic regression)."""
    places = np.unique(ratios, return_inverse=True)[1]
    blocks = []
    for total, count in zip(np.bincount(places, scores), np.bincount(places), strict=True):
        blocks.append(np.array([total, count, 1.0]))
        while len(blocks) > 1 and blocks[-2][0] / blocks[-2][1] >= blocks[-1][0] / blocks[-1][1]:
            blocks.append(blocks.pop() + blocks.pop())
    totals, counts, widths = np.array(blocks).T
    return np.repeat(totals / counts, widths.astype(int))[places]


def report(chances, scores, games, ratios):
    print(f"{len(set(games))} games, {len(scores)} positions")
    for fifth in range(5):
        rows = np.minimum(chances * 5, 4).astype(int) == fifth
        misses = scores[rows] - chances[rows]
        by_game = np.bincount(games[rows], misses - misses.mean())  # a game's moments go together
        error = 1.96 * np.sqrt((by_game**2).sum()) / rows.sum()
        print(
            f"{20 * fifth}-{20 * fifth + 20}%: {rows.sum()} positions, said"
            f" {chances[rows].mean():.1%}, won {scores[rows].mean():.1%} (± {error:.1%})"
        )
    print(f"Brier score: the judge {np.mean((chances - scores) ** 2):.4f}")
    for name, ratio in ratios.items():
        print(
            f"  the best curve on {name}: {np.mean((best_curve(ratio, scores) - scores) ** 2):.4f}"
        )


def ratios_of(rules, battle):
    points = [strength(rules, battle, side) + 1e-9 for side in (0, 1)]
    shares = [float(share(rules, battle, side)) + 1e-9 for side in (0, 1)]
    return points[0] / points[1], shares[0] / shares[1]


def main(games="24", player="thrall"):
    rows = [
        (Judge(battle).chance(battle), score, number, *ratios_of(rules, battle))
        for battle, rules, number, score in moments(int(games), player)
    ]
    chances, scores, numbers, points, shares = np.array(rows).T
    ratios = {"the ratio of strength": points, "the ratio of the shares left": shares}
    report(chances, scores, numbers.astype(int), ratios)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Fitting the weights by ridge regression, on how the moves of each choice differed."""

from collections.abc import Sequence

import numpy as np

from game.ai.jarl import MoveWeights
from game.ai.move_features import Move
from game.rules import RULE_SETS
from tools.train_jarl.comparisons import Comparison

# How firmly weights are held to 0, for features of unit spread. Chosen on games that were held out.
_SHARED, _FOR_ONE_MODE, _FREE = 5_000, 10_000, 1
_TRUSTED = ("lead", "toll", "outlook")  # these count for much, so they are not held


def learn(comparisons: Sequence[Comparison]) -> MoveWeights:
    """Each weight is the sum of one that the modes share and a smaller one of the mode's own."""
    size, modes = len(Move._fields), list(RULE_SETS)
    moves = np.vstack([each.moves - each.moves.mean(0, float) for each in comparisons])
    spread = moves.std(0) + 1e-3
    held = [_FREE if name in _TRUSTED else _SHARED for name in Move._fields]
    # A mode's last weight is for the move that was made, which his friends' moves favour.
    held += ([_FOR_ONE_MODE] * size + [_FREE]) * len(modes)
    starts = {mode: size + number * (size + 1) for number, mode in enumerate(modes)}

    rows, gains, first = np.zeros((len(moves), len(held))), np.zeros(len(moves)), 0
    rows[:, :size] = moves / spread
    for each in comparisons:
        count, start = len(each.results), starts[each.mode]
        mine = rows[first : first + count]
        mine[:, start : start + size] = mine[:, :size]
        mine[:, start + size] = (np.arange(count) == each.made) - 1 / count
        mine *= 4 * each.chance * (1 - each.chance)  # a move matters less in an uneven battle
        gains[first : first + count] = 100 * (np.array(each.results) - np.mean(each.results))
        first += count
    fitted = np.linalg.solve(rows.T @ rows + np.diag(held), rows.T @ gains)

    by_mode = {}
    for mode, start in starts.items():
        weights = fitted[:size] + fitted[start : start + size]
        by_mode[mode] = tuple(np.round(weights / spread, 3).tolist())
    return MoveWeights(Move._fields, by_mode)

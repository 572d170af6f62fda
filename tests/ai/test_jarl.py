"""What `jarl` has learnt of moves, and the tool that he learns it with."""

import numpy as np
import pytest

from game.ai import jarl
from game.ai.move_features import Move
from game.rules import RULE_SETS
from tools.train_jarl.comparisons import Comparison, comparisons_in
from tools.train_jarl.learning import learn

NAMES = Move._fields


def test_the_shipped_weights_were_learnt_from_these_features_in_every_mode():
    weights = jarl.shipped()
    assert weights.features == NAMES
    assert {mode: len(each) for mode, each in weights.by_mode.items()} == dict.fromkeys(
        RULE_SETS, len(NAMES)
    )


def test_a_training_game_repeats_and_compares_different_moves():
    first, again = (comparisons_in(0, 2) for _ in range(2))
    assert first
    assert [each.results for each in first] == [each.results for each in again]
    for each in first:
        assert each.moves.shape == (len(each.results), len(NAMES))
        assert len(np.unique(each.moves, axis=0)) > 1


def test_learning_finds_what_a_feature_is_worth_and_not_the_edge_of_the_move_that_was_made():
    draw, lead, comparisons = np.random.default_rng(1), NAMES.index("lead"), []
    for mode in [*RULE_SETS] * 200:
        moves = draw.normal(0, 0.1, (2, len(NAMES))).astype(np.float32)
        made = int(moves[:, lead].argmax()) if draw.random() < 0.75 else int(draw.integers(2))
        results = [0.5 + 0.2 * moves[n, lead] + 0.03 * (n == made) for n in range(2)]
        comparisons.append(Comparison(mode, 0.5, moves, results, made))
    for weights in learn(comparisons).by_mode.values():
        assert weights[lead] == pytest.approx(20, abs=0.5)
        assert max(map(abs, weights[lead + 1 :])) < 0.5

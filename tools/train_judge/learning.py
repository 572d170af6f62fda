"""Fitting the network to games, by temporal differences."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.ai.features import NAMES, features
from game.ai.forecast import Roster
from game.ai.network import ONE, Network, Unit
from game.ai.planning import knowledge_of
from game.rules import rule_set
from tools.train_judge.games import Game, games_on

Floats = NDArray[np.float32]
UNITS = 12
PASSES = 16
TRACE = 0.75  # how much a position learns from the later ones, beside the next alone
_BATCH = 512
_RATE = 0.004
_DECAY = 0.3
# Features that go together can be fitted with any signs, and a player would chase the wrong ones.
# So more of a feature may only help a side, unless it is named here.
_HARMFUL = ("rivals_near", "runners_engaged", "runners_chased")
_EITHER = (
    *("men", "shooters", "engaged", "ahead", "huddled", "to_move"),
    *("slays", "hunts", "holds", "runs", "loots", "few_to_run", "holds_out"),
)


class Lesson(NamedTuple):
    """One game, with a row for each position, as `Network.lead` arranges them."""

    levels: Floats
    leads: Floats
    score: float


def lesson(game: Game) -> Lesson:
    rules = rule_set(game.positions[0].setup.rules)
    roster = Roster(rules, knowledge_of(rules))
    rows = [features(roster, battle) for battle in game.positions]
    first, second, both = (np.array(part, np.float32) for part in zip(*rows, strict=True))
    return Lesson(np.hstack([first + second, both]), first - second, game.score)


def lessons_from(first: int, number: int) -> list[Lesson]:
    return [lesson(game) for game in games_on(first + number)]


class Learner:
    def __init__(self, lessons: Sequence[Lesson], seed: int, units: int = UNITS) -> None:
        self._random = np.random.default_rng(seed)
        levels, leads = (np.vstack([each[part] for each in lessons]) for part in (0, 1))
        # Inputs are scaled while it learns. A rare one is not blown up, or it would be overfitted.
        self._level_scale, self._lead_scale = (
            1 / (0.15 + rows.std(axis=0)) for rows in (levels, leads)
        )
        self._level_mean = levels.mean(axis=0) * (levels.std(axis=0) > 0)
        self._levels = (levels - self._level_mean) * self._level_scale
        self._leads = leads * self._lead_scale
        self._ends = np.cumsum([len(each.levels) for each in lessons])
        self._scores = np.array([each.score for each in lessons], np.float32)
        shapes = (levels.shape[1], units), (leads.shape[1], units), (leads.shape[1],), (units,)
        self._weights = [self._random.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
        names = NAMES[: leads.shape[1]]
        self._signed = np.array([n for n, name in enumerate(names) if name not in _EITHER])
        self._signs = np.array([-1 if names[n] in _HARMFUL else 1 for n in self._signed])
        self._keep_signs()
        self._means = [np.zeros_like(weights) for weights in self._weights]
        self._squares = [np.zeros_like(weights) for weights in self._weights]

    def learn(self, passes: int, trace: float = TRACE) -> Network:
        for number in range(passes):
            targets = self._targets(trace if number else 1.0)
            order = self._random.permutation(len(targets))
            for first in range(0, len(order), _BATCH):
                rows = order[first : first + _BATCH]
                self._step(
                    rows, targets[rows], _RATE * (1 - (number + first / len(order)) / passes)
                )
        return self._network()

    def chances(self) -> Floats:
        """What it now makes of each position that it learns from."""
        return self._forward(self._levels, self._leads)[0]

    def _forward(self, levels: Floats, leads: Floats) -> tuple[Floats, Floats, list[Floats]]:
        """The chances, each unit's output, and its slopes as seen from the two sides."""
        on_levels, on_leads, direct, outputs = self._weights
        level, lead = levels @ on_levels, leads @ on_leads
        seen = level + lead, level - lead
        shrink = [1 / np.sqrt(1 + value * value) for value in seen]
        hidden = seen[0] * shrink[0] - seen[1] * shrink[1]
        total = leads @ direct + hidden @ outputs
        odds = (total / 4 + np.sqrt(1 + total * total / 16)) ** 4
        return odds / (1 + odds), hidden, [each * each * each for each in shrink]

    def _targets(self, trace: float) -> Floats:
        """For each position, a blend of the later chances in its game and the result."""
        chances = self.chances()
        targets = np.empty_like(chances)
        rows, starts, ahead = self._ends - 1, np.append(0, self._ends[:-1]), self._scores
        while len(rows):
            targets[rows] = ahead
            ahead = trace * ahead + (1 - trace) * chances[rows]
            more = rows > starts
            rows, starts, ahead = rows[more] - 1, starts[more], ahead[more]
        return targets

    def _step(self, rows: NDArray[np.int64], targets: Floats, rate: float) -> None:
        """One step of Adam on the cross-entropy."""
        levels, leads = self._levels[rows], self._leads[rows]
        chances, hidden, slopes = self._forward(levels, leads)
        error = (chances - targets) / len(rows)
        back = error[:, None] * self._weights[-1]
        gradients = (
            levels.T @ (back * (slopes[0] - slopes[1])),
            leads.T @ (back * (slopes[0] + slopes[1])),
            error @ leads,
            error @ hidden,
        )
        for weights, mean, square, gradient in zip(
            self._weights, self._means, self._squares, gradients, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            weights -= rate * (mean / (np.sqrt(square) + 1e-6) + _DECAY * weights)
        self._keep_signs()

    def _keep_signs(self) -> None:
        """In each unit, a side's own feature counts one way and the enemy's the other."""
        on_levels, on_leads, direct, outputs = self._weights
        rows, signs = self._signed, self._signs[:, None]
        level_scale, lead_scale = self._level_scale[rows, None], self._lead_scale[rows, None]
        level, lead = signs * on_levels[rows] * level_scale, signs * on_leads[rows] * lead_scale
        own, enemy = np.maximum(level + lead, 0), np.minimum(level - lead, 0)
        on_levels[rows] = signs * (own + enemy) / 2 / level_scale
        on_leads[rows] = signs * (own - enemy) / 2 / lead_scale
        direct[rows] = self._signs * np.maximum(self._signs * direct[rows], 0)
        np.abs(outputs, out=outputs)

    def _network(self) -> Network:
        """With the scaling folded into the weights."""
        on_levels, on_leads, direct, outputs = self._weights
        on_levels = on_levels * self._level_scale[:, None]
        on_levels[NAMES.index("always")] -= self._level_mean @ on_levels
        on_leads = on_leads * self._lead_scale[:, None]
        units = (
            Unit(_whole(level), _whole(lead), round(float(output), 4))
            for level, lead, output in zip(on_levels.T, on_leads.T, outputs, strict=True)
        )
        return Network(NAMES, _whole(direct * self._lead_scale), tuple(units))


def _whole(weights: Floats) -> tuple[int, ...]:
    return tuple(round(float(weight) * ONE) for weight in weights)

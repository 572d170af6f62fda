"""`jarl`: chooses each move by the judge's chance of winning, and by what play-outs taught him."""

from functools import cache
from math import fsum
from operator import mul

import msgspec
from msgspec import Struct

from game.ai.judge import Judge
from game.ai.karl import Karl
from game.ai.move_features import Move, after, move_features
from game.ai.outlook import Spot
from game.ai.planning import Planner
from game.core.battle import AnyBattle
from game.places import ASSETS

MODEL = ASSETS / "jarl.json"
_SHORT_LIST = 4


class MoveWeights(Struct, frozen=True):
    """Points of the chance of an even battle. `python -m tools.train_jarl` learns them."""

    features: tuple[str, ...]
    by_mode: dict[str, tuple[float, ...]]

    def value(self, mode: str, move: Move) -> float:
        return fsum(map(mul, self.by_mode[mode], move))


@cache
def shipped() -> MoveWeights:
    return msgspec.json.decode(MODEL.read_bytes(), type=MoveWeights)


class Jarl(Karl):
    def next_move(self, planner: Planner) -> Spot | None:
        """The foremost man who has somewhere better to be."""
        judge, battle = Judge(planner.battle), planner.battle
        for index in planner.movers:
            spot = self.best_spot(planner, judge, battle, index)
            if spot.choice:
                return spot
            battle = after(planner, battle, spot)
        return None

    def best_spot(self, planner: Planner, judge: Judge, battle: AnyBattle, index: int) -> Spot:
        spots = short_list(planner, index)
        if len(spots) > 1:
            moves = move_features(planner, judge, battle, index, spots)
            values = [shipped().value(planner.rules.name, move) for move in moves]
            spots = [spots[n] for n in sorted(range(len(spots)), key=lambda n: -values[n])]
        return planner.first_legal(spots, planner.standing[index])


def short_list(planner: Planner, index: int) -> list[Spot]:
    """A man's best spots by the outlook, his best of each kind, and the furthest from the enemy."""
    ranked = planner.ranked(planner.standing, index, planner.spots(index))
    # One with a task does not turn aside to fight, unless the outlook too thinks that better.
    task = next((n for n, spot in enumerate(ranked) if spot.purpose == "task"), len(ranked))
    ranked[task:] = [spot for spot in ranked[task:] if spot.purpose != "close"]
    kinds = {(spot.purpose, *spot.touching): spot for spot in reversed(ranked)}
    furthest = sorted(ranked, key=lambda spot: min(spot.gaps))[-1:]
    kept = {id(spot) for spot in (*ranked[:_SHORT_LIST], *kinds.values(), *furthest)}
    return [spot for spot in ranked if id(spot) in kept]

"""The chance of winning, for any position. `python -m tools.train_judge` learns it."""

from functools import cache

import msgspec
from msgspec.structs import replace

from game.ai.features import features
from game.ai.forecast import Roster
from game.ai.network import Network, chance_of
from game.ai.planning import knowledge_of
from game.core.battle import AnyBattle
from game.core.record import Record
from game.places import ASSETS
from game.rules import rule_set

MODEL = ASSETS / "judge.json"
_WON = 100.0  # more than any lead in an unfinished battle


@cache
def shipped() -> Network:
    return msgspec.json.decode(MODEL.read_bytes(), type=Network)


class Judge:
    """Judges positions of one battle. It is quicker for having seen the same figures before."""

    def __init__(self, battle: AnyBattle, network: Network | None = None) -> None:
        rules = rule_set(battle.setup.rules)
        self._roster, self._network = Roster(rules, knowledge_of(rules)), network or shipped()

    def chance(self, battle: AnyBattle, side: int = 0) -> float:
        """That side's chance of winning, with a draw counting half."""
        if result := battle.result:
            return 0.5 if result.winner is None else float(result.winner == side)
        return chance_of(self.lead(battle, side))

    def lead(self, battle: AnyBattle, side: int) -> float:
        """The same as odds on a logarithmic scale, on which a gain counts alike at any score."""
        if battle.result:
            return _WON * (2 * self.chance(battle, side) - 1)
        lead = self._network.lead(*features(self._roster, battle))
        return -lead if side else lead


def win_chance(battle: AnyBattle) -> float:
    """The first side's chance of winning, with a draw counting half."""
    return Judge(battle).chance(battle)


def win_chances(record: Record) -> list[float]:
    """The first side's chance after each of the record's events."""
    judge, judged = Judge(record.start), record.start
    chance, chances = judge.chance(judged), []
    for entry in record.line():
        for event in entry.events:
            if event is entry.events[-1]:
                chance = judge.chance(judged := entry.after)
            elif event.after.figures != judged.figures:
                # In the middle of a step the agenda lacks what the step has yet to add.
                chance = judge.chance(judged := replace(event.after, agenda=entry.after.agenda))
            chances.append(chance)
    return chances

import random

import pytest
from msgspec.structs import replace

from game.core.board import Board
from game.core.setup import Recruit, Setup, Side
from game.files.scenarios import load_setup
from game.rules import rule_set
from tests.conformance import conform
from tests.story import box, shape

ERIK = rule_set("erik")
# Small and cluttered, so that figures who wander at random still meet.
YARD = Board(
    700,
    700,
    (
        shape("obstacle", (0.5, 3.5), (2.5, 3.3), (3, 4)),
        box("rough", 3, 2.5, 5, 4.5),
        box("impassable", 5.5, 3.1, 6.2, 3.9),
    ),
)


def any_fight(seed):
    chance = random.Random(seed)

    def recruit(number):
        words = [
            w
            for slot in ERIK.slots
            for w in chance.sample(slot.words, chance.randint(0, min(2, slot.most)))
        ]
        return Recruit(f"Man {number}", " ".join(words))

    sides = tuple(Side(name, tuple(map(recruit, range(chance.randint(1, 5))))) for name in "AB")
    switches = {switch.name: chance.choice(switch.values) for switch in ERIK.switches}
    return Setup("Any fight", "erik", YARD, sides, switches, round_limit=12)


@pytest.mark.parametrize("seed", range(24))
def test_random_fights_conform(seed):
    conform(any_fight(seed), seed, ("random", "thrall" if seed % 2 else "random"))


@pytest.mark.parametrize(
    "players", [("random", "random"), ("thrall", "thrall"), ("thrall", "random")]
)
def test_the_ford_conforms(players):
    conform(replace(load_setup(), round_limit=15), 1, players)

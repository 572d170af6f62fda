import pytest
from msgspec.structs import replace

from game.ai import computer
from game.core.match import Match
from game.core.orders import Orders
from game.core.setup import Goal
from game.files.scenarios import load_setup
from game.rules import rule_set
from tests.conformance import conform

FIGHTS = {
    "hall": ("the-mead-hall", "vikings", {}),
    "snow": ("a-meeting-in-the-snow", "ice", {"morale": "printed"}),
    "bought": ("the-ford", "vikings", {"gear": "bought", "rough": "whole-move"}),
    "hall in ice": ("the-mead-hall", "ice", {"weather": "blizzard"}),
    "snow in vikings": ("a-meeting-in-the-snow", "vikings", {"morale": "printed"}),
    "loot": ("beach-raid", "ice", {}),
}


def fight(name):
    scenario, rules, switches = FIGHTS[name]
    return replace(load_setup(scenario, rules=rules, switches=switches), round_limit=12)


@pytest.mark.parametrize("name", FIGHTS)
@pytest.mark.parametrize("players", [("random", "thrall"), ("thrall", "random")])
def test_every_game_conforms(name, players):
    conform(fight(name), len(name), players)


@pytest.mark.parametrize("name", ["hall", "snow"])
def test_a_fight_to_the_last_man_conforms(name):
    setup = fight(name)
    sides = tuple(replace(side, goals=(Goal("last-man"),)) for side in setup.sides)
    conform(replace(setup, sides=sides), 1, ("thrall", "thrall"))


@pytest.mark.parametrize("name", ["hall", "snow"])
def test_standing_orders_leave_a_side_a_few_phases_a_round(name):
    setup = fight(name)
    rules = rule_set(setup.rules)
    match, orders, asked = Match.begin(rules, setup, 2), Orders(rules), set()
    while question := match.question:
        if not (choice := orders.answer(match.battle, question)):
            asked.add((match.battle.round, question.side, question.topic))
        match.answer(choice or computer("thrall", 0, 0).choose(rules, match.battle, question))
    assert len(asked) <= 2 * 3.5 * match.battle.round

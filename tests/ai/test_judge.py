"""The chance of winning."""

import pytest
from msgspec.structs import replace

import game
from game.ai import features, judge
from game.ai.forecast import Roster
from game.ai.planning import knowledge_of
from game.analysis.simulation import play_out
from game.files.scenarios import load_setup
from game.rules import RULE_SETS
from tests.story import Story


def test_the_shipped_model_was_learnt_from_these_features():
    assert judge.shipped().features == features.NAMES


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_curve_has_a_chance_for_each_event_and_ends_on_the_result(rules):
    replay = game.play(game.load_scenario(rules=rules), seed=2)
    chances = game.win_chances(replay)
    assert len(chances) == len(replay.events)
    assert all(0 < chance < 1 for chance in chances[:-1])
    assert chances[-1] == {0: 1, None: 0.5, 1: 0}[replay.winner]


def test_win_chances_wants_a_replay():
    with pytest.raises(game.ErikError, match="takes a Replay"):
        game.win_chances("ford.erik")


def test_exchanging_the_sides_turns_the_lead_round():
    match = play_out(load_setup("beach-raid"), ("thrall", "thrall"), 1)
    roster = Roster(match.rules, knowledge_of(match.rules))
    first, second, both = features.features(roster, match.events[40].after)
    lead = judge.shipped().lead
    assert lead(first, second, both) == -lead(second, first, both) != 0


def test_a_wound_lowers_a_sides_chance():
    band = [("erik=9 sword", 6, 4), ("erik=8 axe", 8, 4)]
    battle = Story(band, [("erik=9 sword", 6, 9), ("erik=8 axe", 8, 9)]).battle
    man = battle.figures[0]
    hurt = battle.with_figure(replace(man, profile=man.profile.hurt(5)))
    assert judge.win_chance(hurt) < judge.win_chance(battle) - 0.1

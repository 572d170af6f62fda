"""The chance of winning."""

import pytest
from msgspec.structs import replace

import game
from game.ai import features, judge
from game.ai.forecast import Roster
from game.ai.planning import knowledge_of
from game.analysis.simulation import play_out
from game.core.setup import Goal
from game.files.scenarios import load_setup
from game.rules import RULE_SETS
from tests.story import Story, box
from tools.train_judge.games import play, training_battle
from tools.train_judge.learning import Learner, lesson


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


def chance_with(goal, at, rules="erik"):
    """The first side's, with its one man standing there."""
    hoard = box("objective", 8, 4, 10, 6, name="hoard")
    foes = [("erik=8 sword", 1, 11), ("erik=8 sword", 2, 11)]
    goals = (goal, Goal("break")), (Goal("break"),)
    return judge.win_chance(
        Story([("erik=9 sword", *at)], foes, hoard, goals=goals, rules=rules).battle
    )


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize(
    "goal",
    [Goal("escape", edge="right"), Goal("loot", "hoard", edge="right"), Goal("hold", "hoard", 2)],
    ids=lambda goal: goal.kind,
)
def test_being_nearer_a_goal_raises_the_chance(goal, rules):
    assert chance_with(goal, (9.5, 5), rules) > chance_with(goal, (1, 1), rules) + 0.02


def test_time_is_on_the_side_that_holds_out():
    band, foes = [("erik=8 sword", 6, 2)], [("erik=8 sword", 5, 9), ("erik=8 sword", 7, 9)]
    battle = Story(band, foes, goals=((Goal("hold-out"),), (Goal("break"),))).battle
    late = replace(battle, round=battle.setup.round_limit)
    assert judge.win_chance(late) > judge.win_chance(battle) + 0.3


def test_it_counts_who_has_still_to_strike():
    story = Story([("erik=9 great-axe", 6, 6)], [("erik=9 great-axe", 6, 6.82)])
    story.roll(start1=6, start2=1).done()
    before = judge.win_chance(story.battle)
    assert before > 0.5 > judge.win_chance(story.done().battle)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_other_goals_and_wild_play_are_judged_at_every_event(rules):
    for name in ("beach-raid", "holmgang", "the-barrow", "the-long-way-home"):
        record = play_out(load_setup(name, rules=rules), ("thrall", "random"), 1).record
        chances = judge.win_chances(record)
        assert len(chances) == len(record.events()) and all(0 <= each <= 1 for each in chances)


def test_the_trainer_repeats_and_its_network_answers_as_it_learnt():
    game, again = (play(training_battle(0), ("thrall", "thrall"), 1, 0.1) for _ in range(2))
    assert game == again
    learner = Learner([lesson(game)], seed=1)
    network = learner.learn(2)
    assert network == Learner([lesson(game)], seed=1).learn(2)
    answers = [judge.Judge(battle, network).chance(battle) for battle in game.positions]
    assert answers == pytest.approx(list(learner.chances()), abs=0.005)

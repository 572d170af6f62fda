"""The ways to win other than breaking the enemy."""

from game.core import victory
from game.core.battle import NOBODY, Result
from game.core.setup import Goal
from tests.story import Story, box, spot

MAN = "erik=8 sword"
FAR = (MAN, 11, 11)
STILL, FOUR_INCHES = (6, 6), (1, 3)
LAST_MAN = (Goal("last-man"),)
HILL = box("objective", 1, 1, 3, 3, name="the hill")
LOOT = (Goal("loot", "the hill", 1, "top"),)


def done(story, side=0):
    return [(way.done, way.needed) for way in victory.progress(story.battle, side)]


def test_killing_the_leader_wins_and_killing_another_does_not():
    def result(target):
        foes = [("erik=1", 6, 6.8), ("erik=1 leader", 6, 5.2)]
        story = Story([(MAN, 6, 6)], foes, goals=((Goal("kill-leader"),), LAST_MAN))
        story.roll(start=6, start2=1).done().do("strike", 0, target)
        return story.roll(attack=(1, 2), location=1, damage=6).battle.result

    assert (result(1), result(2)) == (None, Result(0, "kill-leader"))


def test_a_place_scores_at_the_end_of_each_round_in_which_a_side_has_more_men_in_it():
    story = Story([(MAN, 2, 2)], [FAR], HILL, goals=((Goal("hold", "the hill", 2),), LAST_MAN))
    story.roll(start=6, start2=1).roll(move=STILL).done().roll(move=STILL).done()
    assert (done(story), story.battle.result) == ([(1, 2)], None)
    story.roll(move=STILL).done().roll(move=STILL).done()
    assert story.battle.result == Result(0, "hold")


def test_a_shared_place_is_nobodys():
    story = Story([(MAN, 1.4, 1.4)], [(MAN, 2.6, 2.6)], HILL)
    assert victory.holder(story.battle, "the hill") is None


def test_holding_out_wins_at_the_limit_against_the_tie_break():
    goals = (LAST_MAN, (Goal("hold-out"),))
    story = Story([(MAN, 2, 2)], [FAR], HILL, goals=goals, round_limit=1, tie_break="the hill")
    story.roll(start=6, start2=1).roll(move=STILL).done().roll(move=STILL).done()
    assert story.battle.result == Result(1, "hold-out", at_limit=True)


def test_only_the_named_edge_is_an_escape():
    def fate(edge):
        story = Story([(MAN, 6, 2)], [FAR], goals=((Goal("escape", edge=edge),), LAST_MAN))
        story.roll(start=6, start2=1, move=FOUR_INCHES).do("move", 0, path=[(6, 0.4)])
        return story[0].fate, story.battle.result

    assert fate("top") == ("escaped", Result(0, "escape"))
    assert fate("left") == ("fighting", None)


def test_loot_must_be_fetched_before_the_edge_counts():
    story = Story([(MAN, 4, 2)], [FAR], HILL, goals=(LOOT, LAST_MAN))
    story.roll(start=6, start2=1, move=FOUR_INCHES).do("move", 0, path=[(4, 0.4)])
    assert story[0].fighting
    story.done().roll(move=STILL).done().roll(move=FOUR_INCHES).do("move", 0, path=[(2, 1.5)])
    assert victory.carrying(story.battle, story[0])
    story.done().roll(move=STILL).done().roll(move=FOUR_INCHES).do("move", 0, path=[(2, 0.4)])
    assert story.battle.result == Result(0, "loot")


def test_a_dead_man_drops_his_sack():
    ours = [("erik=5", 1, 2), FAR]
    story = Story(ours, [(MAN, 3, 2)], HILL, goals=(LOOT, LAST_MAN))
    story.roll(start=6, start2=1, move=(1, 2), move2=STILL).do("move", 0, path=[(2.18, 2)])
    story.done().done().do("strike", 2, 0).roll(attack=(1, 2), location=1, damage=6)
    (sack,) = story.battle.loot
    assert (sack.carrier, sack.at) == (NOBODY, story[0].at)
    assert sack.at != spot(2, 2)

"""T1 to T12."""

import pytest
from msgspec.structs import replace

from game.core import victory
from game.core.board import Board
from game.core.contact import engaged, gap
from game.core.deployment import muster
from game.core.errors import BadInput, IllegalChoice
from game.core.match import Match
from game.core.movement import walk
from game.core.questions import Choice
from game.core.routes import Router
from game.core.setup import Goal, Recruit, Setup, Side
from game.rules import rule_set
from tests.story import Story, box, shape, spot

ERIK = rule_set("erik")
MAN = "erik=8 sword"
FAR = (MAN, 11, 11)
STILL = (6, 6)
BREAK = ((Goal("break"),),) * 2


def four_inches(*shapes, friends=(), foe=FAR, **switches):
    story = Story([(MAN, 2, 2), *friends], [foe], *shapes, switches=switches)
    story.roll(start=6, start2=1, move=(1, 3))
    for _ in friends:
        story.roll(move=STILL)
    return story


def bands(*kits, board=None):
    side = Side("Band", tuple(Recruit(f"Man {n}", kit) for n, kit in enumerate(kits)))
    return Setup("Muster", "erik", board or Board(), (side, side))


def test_t1_the_first_figure_leads_unless_another_is_named():
    assert [f.leader for f in muster(ERIK, bands("", ""), 1).side(0)] == [True, False]
    assert [f.leader for f in muster(ERIK, bands("", "leader"), 1).side(1)] == [False, True]


def test_t1_a_side_has_one_to_twenty_four_figures():
    assert len(muster(ERIK, bands(*[""] * 24), 1).figures) == 48
    for count in (0, 25):
        with pytest.raises(BadInput, match="1 to 24"):
            muster(ERIK, bands(*[""] * count), 1)


def test_both_sides_can_have_the_same_rolls():
    def ratings(setup):
        battle = muster(ERIK, setup, 3)
        return [[f.profile.erik for f in battle.side(side)] for side in (0, 1)]

    first, second = ratings(bands(*[""] * 6))
    assert first != second
    assert ratings(replace(bands(*[""] * 6), same_rolls=True)) == [first, first]


def test_t2_base_sizes():
    battle = muster(ERIK, bands("", "mounted", "mounted base=1.0"), 1)
    assert [figure.radius for figure in battle.side(0)] == [40, 60, 50]


def test_t2_a_figure_is_deployed_wholly_in_his_zone_and_on_no_other_base():
    match = Match.begin(ERIK, bands("", ""), 1)
    for at, why in (((600, 270), "set-up zone"), (match.battle.figures[1].at, "overlap")):
        with pytest.raises(IllegalChoice, match=why):
            match.answer(Choice("place", 0, path=(at,)))
    match.answer(Choice("place", 0, path=((100, 260),)))
    assert match.battle.figures[0].at == (100, 260)


def test_t2_bases_and_the_edge_are_in_the_way_but_the_fallen_are_not():
    story = four_inches(friends=[(MAN, 3.5, 2)])
    assert story.refusal("move", 0, path=[(5, 2)]) == "Arn is in the way (T2)."
    assert "off the board" in story.refusal("move", 0, path=[(0.3, 2)])
    battle = story.battle.with_figure(replace(story[1], fate="dead"))
    assert walk(battle, story[0], (spot(5, 2),)).refusal == ""


@pytest.mark.parametrize(
    ("apart", "wall", "contact"),
    [(0.05, False, True), (0.06, False, False), (0.35, True, True), (0.36, True, False)],
)
def test_t3_contact(apart, wall, contact):
    walls = [shape("obstacle", (2, 6.55), (10, 6.55))] * wall
    story = Story([(MAN, 6, 6)], [(MAN, 6, 6.8 + apart)], *walls)
    assert engaged(story.battle, story[0]) == contact


def test_t4_a_move_may_bend_and_is_measured_along_its_path():
    story = four_inches()
    assert "Too far" in story.refusal("move", 0, path=[(4, 2), (4, 4.1)])
    assert story.do("move", 0, path=[(4, 2), (4, 4)])[0].at == (400, 400)


def test_t4_he_stops_on_meeting_a_new_enemy():
    story = four_inches(foe=(MAN, 4, 2.5)).do("move", 0, path=[(6, 2)])
    assert 0 <= gap(story[0], story[1]) <= 5
    assert story[0].at[0] < 400


@pytest.mark.parametrize(("rough", "furthest"), [("by-the-inch", 5), ("whole-move", 4)])
def test_t5_rough_ground(rough, furthest):
    patches = box("rough", 3, 0, 4, 12), box("rough", 3.5, 0, 3.8, 12)  # an overlap counts once
    story = four_inches(*patches, rough=rough)
    assert story.refusal("move", 0, path=[(furthest, 2)]) == ""
    assert "rough ground at double" in story.refusal("move", 0, path=[(furthest + 0.02, 2)])
    assert story.refusal("move", 0, path=[(2, 6)]) == ""


def test_t6_t7_no_move_goes_through_an_obstacle_or_a_rock_but_a_route_goes_round():
    story = four_inches(
        shape("obstacle", (3, 1), (3, 2.5)), box("impassable", 0, 4, 2, 5, look="rock")
    )
    assert "wall is in the way" in story.refusal("move", 0, path=[(4, 2)])
    assert "rock is impassable" in story.refusal("move", 0, path=[(2, 5.5)])
    route = Router(story.battle, story[0], 400).to_point(spot(4, 2))
    assert 280 < route.cost < 315
    assert (
        story.rules.refusal(story.battle, story.question, Choice("move", 0, path=route.path)) == ""
    )


def test_t9_indoors_changes_nothing_in_erik():
    story = four_inches(box("indoors", 0, 0, 12, 12))
    assert story.battle.ground.indoors(story[0].at)
    assert story.refusal("move", 0, path=[(6, 2)]) == ""


def kill(story, target):
    return story.do("strike", 0, target).roll(attack=(1, 2), location=1, damage=6)


@pytest.mark.parametrize(("goals", "over"), [(BREAK, True), (None, False)])
def test_t11_a_side_down_to_a_third_has_lost_unless_it_is_to_the_last_man(goals, over):
    story = Story([(MAN, 6, 6)], [("erik=1", 6, 6.8), ("erik=1", 6, 5.2), FAR], goals=goals)
    kill(story.roll(start=6, start2=1).done(), 1)
    assert story.battle.result is None
    kill(story.roll(move=STILL).done().done().done(), 2)
    assert (story.battle.result is not None) == over


def test_t11_if_both_fall_in_one_exchange_it_is_a_draw():
    story = Story(
        [(MAN, 6, 6), ("erik=1", 1, 1), ("erik=1", 3, 1)], [("erik=1", 6, 6.8)], goals=BREAK
    )

    def both(stage):
        for number in (1, 2, 3):
            stage.put(replace(story[number], fate="dead"))
        victory.check(stage)

    story.match.edit("test", both)
    assert story.battle.result.winner is None


def test_t11_a_side_may_concede_in_the_middle_of_anything():
    story = Story([(MAN, 6, 6)], [(MAN, 6, 6.8)])
    story.roll(start=6, start2=1).done().do("strike", 0, 1).roll(attack=(1, 2))
    story.match.concede(0)
    assert (story.battle.result.winner, story.question) == (1, None)


def test_t12_at_the_limit_the_tie_break_decides_and_then_the_greater_share():
    hill = box("objective", 5, 6.5, 7, 8, name="the hill")

    def result(damage, **more):
        story = Story([(MAN, 6, 6)], [("erik=8 helm", 6, 6.8)], hill, round_limit=1, **more)
        story.roll(start=6, start2=1).done().do("strike", 0, 1)
        return story.roll(attack=(1, 2), location=6, damage=damage).done().done().battle.result

    assert result(6, tie_break="the hill").winner == 1
    assert (result(6).winner, result(6).how, result(6).at_limit) == (0, "strength", True)
    assert result(1).winner is None


def test_t12_strength_gained_counts_only_up_to_his_start():
    story = Story([(MAN, 6, 6)], [FAR])
    grown = replace(story[0], profile=ERIK.with_strength(story[0].profile, 15))
    assert victory.share(ERIK, story.battle.with_figure(grown), 0) == 1


def test_t12_three_rounds_with_no_attack_are_a_lull():
    story = Story([(MAN, 6, 6)], [FAR]).roll(start=6, start2=1)
    for _ in range(6):
        assert not victory.lull(story.battle)
        story.roll(move=STILL).done()
    assert victory.lull(story.battle)
    story.match.call_time()
    assert story.battle.result.at_limit

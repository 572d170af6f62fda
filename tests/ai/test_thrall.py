"""Finding the way, for thrall and for those who should do no worse."""

import pytest

from game.ai import approach, chart, computer
from game.ai.thrall import obvious
from game.analysis.simulation import play_out
from game.core.contact import engaged, shot_refusal
from game.core.geometry import inside
from game.core.questions import DONE, Choice
from game.core.record import fingerprint
from game.core.setup import Goal
from game.files.scenarios import load_setup
from tests.story import Story, box, shape

HERO, SCARECROW = "erik=10 sword shield", "erik=10 mail-vest helm"
LAST_MAN = (Goal("last-man"),)
everyone = pytest.mark.parametrize("player", ["thrall", "karl", "jarl"])


def march(story, until, player="thrall", side=0):
    """The computer plays one side against one that does nothing. Says whether it came to pass."""
    match, mind = story.match, computer(player, 0, side)
    match.throw_by_hand(None)
    while match.question and not until(match.battle):
        question = match.question
        if question.side == side:
            match.answer(mind.choose(story.rules, match.battle, question))
        elif question.phase:
            match.answer(Choice(DONE))
        else:
            match.answer(
                computer("thrall", 0, 1 - side).choose(story.rules, match.battle, question)
            )
    return until(match.battle)


def in_melee(battle):
    return engaged(battle, battle.figures[0])


MAZES = {
    "a pocket of rock": (
        box("impassable", 3, 5, 9, 5.5),
        box("impassable", 3, 2, 3.5, 5),
        box("impassable", 8.5, 2, 9, 5),
    ),
    "a river with a far bridge": (
        box("impassable", 0, 5.5, 10, 7, low=True),
        box("impassable", 11, 5.5, 12, 7, low=True),
    ),
    "a lane barely wider than his base": (
        box("impassable", 0, 5, 2.13, 8),
        box("impassable", 3.0, 5, 12, 8),
    ),
    "a wall from edge to edge": (shape("obstacle", (0, 6), (12, 6)),),
    "two fences and a bog": (
        shape("obstacle", (0, 5), (12, 5.4)),
        shape("obstacle", (0, 7.5), (12, 7)),
        box("rough", 0, 5.5, 12, 7),
    ),
}


@everyone
@pytest.mark.parametrize("maze", MAZES)
def test_he_reaches_an_enemy_beyond(maze, player):
    story = Story([(HERO, 6, 4)], [(SCARECROW, 6, 9)], *MAZES[maze])
    assert march(story, in_melee, player)
    assert story.battle.round <= 15


@everyone
def test_he_goes_round_friends_who_cannot_move(player):
    friends = [("erik=2", x, 5) for x in (4.2, 5.1, 6, 6.9, 7.8)]
    story = Story([(HERO, 6, 4.1), *friends], [(SCARECROW, 6, 7)])
    assert march(story, in_melee, player)


def test_he_takes_the_other_bridge_when_a_friend_blocks_the_near_one():
    river = [
        box("impassable", a, 5.5, b, 6.5, low=True) for a, b in ((0, 3.5), (4.5, 7.5), (8.5, 12))
    ]
    story = Story([(HERO, 4, 4), ("erik=2", 4, 6)], [(SCARECROW, 4, 8)], *river)
    assert march(story, in_melee)


def test_he_leaves_an_enemy_on_an_island_for_one_that_he_can_reach():
    moat = [box("impassable", 0, 2, 3, 3, low=True), box("impassable", 2, 0, 3, 2, low=True)]
    story = Story([(HERO, 4, 4)], [(SCARECROW, 1, 1), (SCARECROW, 10, 10)], *moat)
    assert march(story, in_melee)


@everyone
def test_an_archer_with_no_shot_finds_one_and_keeps_his_distance(player):
    story = Story(
        [("erik=10 longbow", 6, 3)], [(SCARECROW, 6, 10)], box("impassable", 5.5, 5, 6.5, 6)
    )
    assert shot_refusal(story.battle, story[0], story[1])
    assert march(story, lambda battle: battle.last_attack, player)
    assert story[0].at[1] < 700


@everyone
@pytest.mark.parametrize("rules", ["erik", "ice"])
@pytest.mark.parametrize(
    "goal",
    [Goal("escape", edge="right"), Goal("loot", "hoard", edge="top"), Goal("hold", "hoard", 3)],
    ids=lambda goal: goal.kind,
)
def test_he_plays_for_his_goal(goal, rules, player):
    terrain = box("objective", 8, 4, 10, 6, name="hoard"), box("impassable", 6, 1, 7, 5)
    story = Story(
        [("erik=10 sword", 4, 3)],
        [("erik=4", 1, 11), ("erik=4", 2, 11)],
        *terrain,
        goals=((goal,), LAST_MAN),
        rules=rules,
    )
    assert march(story, lambda battle: battle.result, player)
    assert (story.battle.result.winner, story.battle.result.how) == (0, goal.kind)


@everyone
def test_he_goes_for_the_leader_when_that_wins(player):
    foes = [("erik=6 leader", 9, 8), ("erik=6", 3, 7)]
    story = Story([(HERO, 5, 3)], foes, goals=((Goal("kill-leader"),), LAST_MAN))
    assert march(story, in_melee, player)
    assert story[0].at[0] > 700


@everyone
def test_he_comes_to_contest_ground_that_the_enemy_holds(player):
    hill = box("objective", 7, 7, 11, 11, name="hill")
    goals = LAST_MAN, (Goal("hold", "hill", 12),)
    story = Story([(HERO, 4, 4)], [(SCARECROW, 10, 10), (SCARECROW, 1, 1)], hill, goals=goals)
    assert march(story, lambda battle: inside(battle.figures[0].at, hill.points), player)


def test_he_waits_when_time_is_on_his_side():
    goals = (Goal("hold-out"),), LAST_MAN
    story = Story([(HERO, 1, 1)], [(SCARECROW, 11, 11)], goals=goals, round_limit=5)
    assert march(story, lambda battle: battle.result)
    assert (story[0].at, story.battle.result.winner) == ((100, 100), 0)


def test_the_obvious_is_an_advance_then_an_attack_and_never_a_parry():
    story = Story([(HERO, 6, 4), (HERO, 1, 1)], [(SCARECROW, 6, 7)])
    story.roll(start1=6, start2=1, move1=(1, 2), move2=(6, 6))
    verbs = []
    for _ in range(2):
        choice = obvious(story.rules, story.battle, story.question)
        verbs.append(choice.verb)
        story.match.answer(choice)
    story.roll(attack=(6, 5))
    assert verbs == ["move", "strike"]
    assert obvious(story.rules, story.battle, story.question) is None


def test_what_is_remembered_of_a_board_changes_no_battle():
    setup = load_setup()

    def ending(seed):
        return fingerprint(play_out(setup, ("thrall", "thrall"), seed).battle)

    forwards = [ending(seed) for seed in range(6)]
    chart.chart_of.cache_clear()
    approach._covered.cache_clear()
    assert [ending(seed) for seed in reversed(range(6))] == forwards[::-1]

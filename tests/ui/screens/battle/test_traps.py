"""Places where the game could do something that the player did not mean."""

import pytest
from msgspec.structs import replace

from game.ai.thrall import routine
from game.core.battle import NOBODY, Loot
from game.core.contact import engaged
from game.core.match import Match
from game.core.orders import needed_elsewhere
from game.core.setup import Goal
from game.core.verifying import verify
from game.scene.panels import sheet
from game.ui.toolkit.dialogs import Confirm
from tests.story import Story, box, spot
from tests.ui.screens.battle.test_play import face_to_face, pixel, show, three_inches

HOARD = box("objective", 1, 9, 3, 11, name="hoard")
KITS = {"erik": "erik=12 sword", "vikings": "sword", "ice": "sword"}
LEAVE = {"erik": "Roll to leave", "vikings": "Withdraw", "ice": "Withdraw"}
LAST_MAN = Goal("last-man")
CALLS = [
    Goal("loot", place="hoard", edge="top", count=1),
    Goal("escape", edge="top", count=1),
    Goal("hold", place="hoard", count=3),
]


def struck(story):
    return any(kind.startswith("strike-") for kind in story.kinds)


def after_the_last_move(driver):
    screen = show(driver, story := three_inches())
    driver.click_at(pixel(screen, spot(6, 8)))
    assert story.question.topic == "fight"
    return story


@pytest.mark.parametrize("key", ["E", "Space"])
@pytest.mark.parametrize("wait", [0.05, 1.5])
def test_a_key_meant_for_the_moves_does_not_end_the_attacks(driver, key, wait):
    story = after_the_last_move(driver)
    driver.run(wait)
    driver.press(key)
    assert (story.question.topic, story.question.side, struck(story)) == ("fight", 0, False)
    assert driver.sees("ended by itself")


def test_space_attacks_when_pressed_again_or_after_a_look(driver):
    story = after_the_last_move(driver)
    driver.press("Space", "Space")
    assert struck(story)
    story = after_the_last_move(driver)
    driver.run(3, dt=1)
    driver.press("Space")
    assert struck(story)


def test_giving_up_attacks_asks_once(driver):
    show(driver, story := face_to_face())
    driver.press("E", "E")
    assert isinstance(driver.app.screen, Confirm)
    assert driver.sees("Arne has yet to attack")
    driver.press("Esc")
    assert (story.question.topic, story.question.side) == ("fight", 0)
    driver.press("E", "Enter")
    assert not isinstance(driver.app.screen, Confirm)
    assert (story.question.side, struck(story)) == (1, False)


def locked_in_melee(driver, rules, goal):
    """The first side's first question, with its one man engaged."""
    for seed in range(50):
        story = Story(
            [(KITS[rules], 6, 6)],
            [(KITS[rules], 6, 6.8)],
            HOARD,
            rules=rules,
            goals=((goal,), (LAST_MAN,)),
            switches={} if rules == "erik" else {"surprise": "off"},
            deploy=False,
        )
        story.match = Match(story.rules, replace(story.match.record, seed=seed))
        while story.question.topic != "move":
            story.match.answer(routine(story.rules, story.battle, story.question))
        sides = {event.kind for event in story.match.events} & {"together"}
        if story.question.side == 0 and not sides and engaged(story.battle, story[0]):
            return story, show(driver, story)
    raise AssertionError("the first side never moved first")


@pytest.mark.parametrize("rules", KITS)
@pytest.mark.parametrize("goal", CALLS, ids=lambda goal: goal.kind)
def test_moves_wait_for_an_engaged_man_whom_a_goal_calls(driver, rules, goal):
    story, _ = locked_in_melee(driver, rules, goal)
    assert (story.question.topic, story.question.side) == ("move", 0)
    assert LEAVE[rules] in driver.labels


def test_a_man_on_the_ground_to_be_held_is_not_called_away():
    story = Story(
        [("erik=8", 2, 10)], [("erik=8", 2, 9.2)], HOARD, goals=((CALLS[2],), (LAST_MAN,))
    )
    assert not needed_elsewhere(story.battle, story[0])
    assert needed_elsewhere(story.battle, replace(story[0], at=spot(6, 6)))


@pytest.mark.parametrize("rules", KITS)
def test_leaving_is_under_actions_though_the_moves_were_passed_over(driver, rules):
    story, screen = locked_in_melee(driver, rules, LAST_MAN)
    assert story.question.topic != "move"
    driver.press("M")
    driver.click(LEAVE[rules])
    if rules == "erik":
        assert {"may-move", "stays", "shuffles"} & set(story.kinds)
    else:
        assert (story.question.topic, screen.player.selection.verb) == ("move", "withdraw")
        driver.click_at(pixel(screen, spot(7, 5.5)))
        assert any(getattr(a, "verb", "") == "withdraw" for a in answers(story.match.record))
    verify(story.rules, story.match.record)


def answers(record):
    return [answer for entry in record.line() for answer in entry.answers] + list(record.pending)


def test_once_dice_are_rolled_he_can_leave_next_turn(driver):
    men = [("erik=12", 6, 6), ("erik=12", 2, 2)]
    story = Story(men, [("erik=12", 6, 6.8), ("erik=12", 2, 2.8)]).roll(start=6, start2=1).done()
    story.match.throw_by_hand(None)
    story.do("strike", 1, 3)
    screen = show(driver, story)
    driver.press("M")
    driver.click("Leave next turn")
    assert screen.play.runner.orders.of(story[0], "engaged") == "ask"


@pytest.mark.parametrize("sack", [(7.4, 5), (6, 4.3), (6, 6.45), (6.5, 5), (5, 4)])
def test_a_click_on_a_sack_within_a_one_inch_move_takes_it(driver, sack):
    story = Story([("erik=8", 6, 5)], [("erik=8", 11, 11)], HOARD, goals=((CALLS[0],), (LAST_MAN,)))
    record = story.match.record
    start = replace(record.start, loot=(Loot(0, spot(*sack)),))
    story.match = Match(story.rules, replace(record, start=start, entries=()), lambda throw: True)
    screen = show(driver, story.roll(start=6, start2=1, move=(3, 4)))
    assert (story[0].move, story.battle.loot[0].carrier) == (100, NOBODY)
    driver.click_at(pixel(screen, spot(*sack)))
    assert story.battle.loot[0].carrier == 0


@pytest.mark.parametrize(
    ("rough", "point", "over", "far"),
    [
        ((), (6, 11), NOBODY, '6"'),
        ((), (6, 9.5), 1, '3.7"'),
        ((box("rough", 7, 1, 8, 9),), (10, 5), NOBODY, '5"'),
    ],
)
def test_the_tape_and_the_refusal_give_one_distance(driver, rough, point, over, far):
    screen = show(driver, three_inches(*rough, foe=("erik=8", 6, 9.5)))
    intent = screen.player.selection.intent(spot(*point), over)
    assert intent.tape.label == far
    assert f"costs {far} and" in intent.refusal


def test_the_headline_names_a_man_who_dies_of_his_own_fumble(driver, monkeypatch):
    verdicts, verdict = [], sheet._verdict
    monkeypatch.setattr(sheet, "_verdict", lambda s: verdicts.append(verdict(s)) or verdicts[-1])
    story = Story([("erik=8 sword", 6, 6)], [("erik=12", 6, 6.8)]).roll(start=6, start2=1)
    story.done().do("strike", 0, 1)
    story.match.throw((6, 6))
    while story.question.why != "spectacle":
        story.match.throw((6,) * story.question.count)
    story.roll(spectacle=(1, 1))
    show(driver, story)
    assert verdicts[-1] == "Arne falls"
    assert driver.sees("Arne falls")

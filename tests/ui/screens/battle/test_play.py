"""Whole games and single gestures, through pygame's event queue."""

from statistics import median

import pytest

from game.core.battle import NOBODY
from game.core.contact import in_contact
from game.core.match import HUMAN
from game.core.movement import touching_obstacle
from game.core.questions import Choice
from game.files.saves import Autosaver
from game.files.scenarios import load_setup
from game.scene.layout import Layout
from game.ui.draft import SOLO
from game.ui.parts.launch import begin
from game.ui.screens.battle.screen import ordinary_battle
from game.ui.screens.result import ResultScreen
from game.ui.screens.rules import RulesScreen
from game.ui.screens.title import TitleScreen
from game.ui.toolkit.dialogs import Confirm
from tests.story import Story, shape, spot

STILL = (6, 6)


def pixel(screen, point):
    return tuple(round(c) for c in screen.play.view.camera.to_pixel(point))


def show(driver, story):
    """The rest of a story, with the dice rolled for it."""
    story.match.throw_by_hand(None)
    screen = driver.show(ordinary_battle(driver.app, story.match))
    screen.play.playback.skip()
    driver.run(0.05)
    return screen


def three_inches(*shapes, foe=("erik=8 sword shield", 6, 8), friends=()):
    story = Story([("erik=8 sword", 6, 5), *friends], [foe], *shapes)
    story.roll(start=6, start2=1, move=(2, 3))
    for _ in friends:
        story.roll(move=(2, 3))
    return story


def play_on(driver, screen, act):
    """Act whenever a person is asked, until the result is on show."""
    driver.app.change(speed=16)
    while not isinstance(driver.app.screen, ResultScreen):
        assert driver.inputs < 600
        if isinstance(driver.app.screen, Confirm):
            driver.press("Enter")
        elif screen.play.runner.asking and screen.play.up_to_date:
            act()
        else:
            driver.run(2, dt=2)


def test_a_median_solo_game_of_the_ford_takes_at_most_fifty_inputs(driver):
    counts = []
    driver.show(TitleScreen(driver.app))
    for seed in range(3):
        driver.inputs = 0
        screen = driver.show(ordinary_battle(driver.app, begin(load_setup(), SOLO, seed)))
        play_on(driver, screen, lambda: driver.press("Space"))
        assert screen.match.battle.result
        counts.append(driver.inputs)
        driver.app.home()
    assert median(counts) <= 50


@pytest.mark.parametrize("touch", [False, True])
def test_a_hotseat_game_by_pointing_alone(driver, touch):
    screen = driver.show(ordinary_battle(driver.app, begin(load_setup(), (HUMAN, HUMAN), 5)))
    asked = set()

    def act():
        screen.play.playback.skip()
        question, changes = screen.play.runner.asking, screen.play.runner.changes
        if question.side not in asked:
            asked.add(question.side)
            assert driver.sees(f"{screen.match.battle.setup.sides[question.side].name}:")
        if question.topic == "fight":
            for _ in range(1 + touch):
                driver.click_at(
                    pixel(screen, screen.player.selection.points_of_interest()[0]), touch
                )
        if screen.play.runner.changes == changes:
            driver.click_at(driver.find(driver.labels[1]).center, touch)

    play_on(driver, screen, act)
    assert asked == {0, 1}
    assert "strike-hits" in [event.kind for event in screen.match.events]


def test_two_computers_make_a_battle_to_watch_and_a_side_can_be_taken_back(driver):
    screen = driver.show(ordinary_battle(driver.app, begin(load_setup(), ("thrall", "thrall"), 2)))
    driver.until(lambda: screen.match.battle.round == 2, dt=1)
    driver.press("Esc")
    driver.click("Sea Wolves")
    driver.click("Human")
    driver.press("Esc")
    driver.until(lambda: screen.play.runner.asking, dt=1)
    assert screen.play.runner.asking.side == 0
    driver.press("Esc")
    driver.click("Concede")
    driver.press("Enter")
    driver.until(lambda: isinstance(driver.app.screen, ResultScreen), dt=1)
    assert screen.match.battle.result.winner == 1


def test_deployment_is_by_dragging_within_the_zone(driver):
    screen = driver.show(ordinary_battle(driver.app, begin(load_setup(), SOLO, 1)))
    start = screen.match.battle.figures[1].at
    driver.drag(pixel(screen, start), pixel(screen, spot(6, 7)))
    assert screen.match.battle.figures[1].at == start
    assert driver.sees("set-up zone")
    driver.drag(pixel(screen, start), pixel(screen, spot(5, 2.3)))
    assert screen.match.battle.figures[1].at == pytest.approx(spot(5, 2.3), abs=3)


@pytest.mark.parametrize("touch", [False, True])
@pytest.mark.parametrize("man", [0, 1])
def test_clicking_a_mans_head_picks_him_and_does_not_spend_his_move(driver, man, touch):
    screen = show(driver, story := three_inches(friends=[("erik=8 axe", 3, 5)]))
    x, y = start = story[man].at
    for _ in range(3):
        driver.click_at(pixel(screen, (x, y - 70)), touch)
    assert (screen.player.selection.figure.id, story[man].at) == (man, start)
    assert not screen.player.marks.marks()[0].tapes


@pytest.mark.parametrize("touch", [False, True])
def test_a_man_once_clicked_can_step_to_the_ground_behind_him(driver, touch):
    screen = show(driver, story := three_inches())
    driver.click_at(pixel(screen, spot(6, 5)), touch)
    for _ in range(1 + touch):
        driver.click_at(pixel(screen, spot(6, 4.3)), touch)
    assert story[0].at == pytest.approx(spot(6, 4.3), abs=3)


def test_what_the_mouse_pointed_at_is_forgotten_after_a_dialog(driver):
    screen = show(driver, three_inches())
    driver.point_at(pixel(screen, spot(6, 8)))
    driver.press("Esc")
    driver.click("Fight on")
    assert screen.player.marks.marks()[0].target == NOBODY


def test_pointing_shows_the_tape_and_the_odds_and_a_click_closes(driver):
    screen = show(driver, story := three_inches())
    driver.point_at(pixel(screen, spot(6, 8)))
    assert driver.sees('2.1"')
    assert driver.sees("Hits under 8")
    driver.click_at(pixel(screen, spot(6, 8)))
    assert in_contact(story.battle, story[0], story[1])


@pytest.mark.parametrize(
    ("point", "why"), [((10, 5), 'costs 4" and Arne has 3"'), ((4, 5), "wall is in the way")]
)
def test_a_refused_move_says_why(driver, point, why):
    screen = show(driver, story := three_inches(shape("obstacle", (5, 1), (5, 11))))
    driver.click_at(pixel(screen, spot(*point)))
    assert story[0].at == spot(6, 5)
    assert driver.sees(why)


def test_a_click_on_a_wall_stands_him_against_it(driver):
    screen = show(driver, story := three_inches(shape("obstacle", (4, 1), (4.3, 11))))
    driver.click_at(pixel(screen, spot(4.12, 5)))
    assert touching_obstacle(story.match.record.events()[-1].after, story[0])


def test_a_click_on_the_landing_crosses(driver):
    screen = show(driver, story := three_inches(shape("obstacle", (5.45, 1), (5.45, 11))))
    driver.click_at(pixel(screen, spot(4.9, 5)))
    assert "crosses" in story.kinds


def test_a_finger_previews_before_it_commits(driver):
    screen = show(driver, story := three_inches())
    driver.click_at(pixel(screen, spot(6, 8)), touch=True)
    assert story[0].at == spot(6, 5)
    assert driver.sees("Hits under 8")
    driver.click_at(pixel(screen, spot(6, 8)), touch=True)
    assert story[0].at != spot(6, 5)


def test_the_keys_alone_move_strike_and_undo(driver):
    show(driver, story := three_inches(friends=[("erik=8", 2, 2)]))
    driver.press("N", "Right", "Right", "Right", "Right", "Enter")
    assert story[1].at == spot(3, 2)
    driver.press("U")
    assert story[1].at == spot(2, 2)
    driver.press("N", "A", "Enter", "E", "A", "Enter")
    assert any(kind.startswith("strike-") for kind in story.kinds)


def test_an_order_to_ask_lets_an_engaged_man_leave(driver):
    story = Story([("erik=12", 6, 6)], [("erik=2", 6, 6.8)]).roll(start=6, start2=1).done()
    screen = show(driver, story)
    driver.press("O")
    driver.click("Engaged men")
    driver.press("Esc", "E", "Enter")
    screen.play.runner.orders.give_side(1, "idle", "never")
    driver.until(lambda: screen.play.runner.asking and screen.play.runner.asking.topic == "move")
    driver.press("M")
    assert driver.sees("must roll to leave first")
    driver.click("Roll to leave")
    assert story.kinds[-1] in ("may-move", "stays")


def test_input_is_taken_during_an_animation(driver):
    screen = show(driver, story := three_inches())
    driver.press("Space")
    assert screen.play.playback.busy
    driver.press("Space")
    assert any(kind.startswith("strike-") for kind in story.kinds)


@pytest.mark.parametrize("gesture", ["Space", "E", "click"])
def test_input_meant_to_skip_never_plays_a_turn_that_is_not_yet_on_show(driver, gesture):
    screen = driver.show(ordinary_battle(driver.app, begin(load_setup(), (HUMAN, HUMAN), 5)))
    while screen.play.up_to_date or screen.play.runner.asking.topic != "move":
        driver.press("Backspace", "Space")
    changes, (x, y) = screen.play.runner.changes, screen.player.selection.figure.at
    if gesture == "click":
        driver.click_at(pixel(screen, (x, y + 60)))
    else:
        driver.press(gesture)
    assert screen.play.up_to_date
    assert screen.play.runner.changes == changes


def test_skip_has_a_button_while_a_person_is_asked(driver):
    screen = show(driver, three_inches())
    driver.press("Space")
    assert screen.play.runner.asking and screen.play.playback.busy
    driver.tap("Skip")
    assert not screen.play.playback.busy


def test_a_man_who_failed_his_move_roll_says_so(driver):
    story = Story([("erik=8", 6, 5), ("erik=8", 2, 2)], [("erik=8", 6, 9)])
    screen = show(driver, story.roll(start=6, start2=1, move=(2, 3)).roll(move=(5, 6)))
    driver.click_at(pixel(screen, spot(2, 2)))
    assert driver.sees("stays put. 5+6 is not under 8 (E6).")


def test_an_engaged_man_is_told_to_roll_and_has_the_button(driver):
    story = Story([("erik=8", 6, 6), ("erik=8", 2, 2)], [("erik=8", 6, 6.8)])
    screen = show(driver, story.roll(start=6, start2=1, move=(2, 3)))
    driver.click_at(pixel(screen, spot(6, 6)))
    driver.click_at(pixel(screen, spot(7.5, 4.5)))
    assert driver.sees("must roll to leave first")
    told = len(story.kinds)
    driver.click("Roll to leave")
    assert len(story.kinds) > told


def test_the_key_of_a_refused_action_says_why(driver):
    show(driver, three_inches())
    driver.press("C")
    assert driver.sees("must start touching an obstacle")


def test_a_man_dragged_onto_an_enemy_closes_with_him(driver):
    screen = show(driver, story := three_inches())
    driver.drag(pixel(screen, spot(6, 5)), pixel(screen, spot(6, 8)))
    assert in_contact(story.battle, story[0], story[1])


def test_an_enemy_out_of_reach_shows_the_distance_and_the_odds(driver):
    screen = show(driver, three_inches(foe=("erik=8 sword", 6, 11)))
    driver.point_at(pixel(screen, spot(6, 11)))
    assert driver.sees("Hits under 8")
    assert driver.sees('5.2"')


def test_the_arrows_start_from_the_picked_man(driver):
    show(driver, story := three_inches())
    driver.press("Left", "Left", "Left", "Left", "Enter")
    assert story[0].at == spot(5, 5)


def test_the_sheet_tells_the_blow_though_the_mouse_stays_on_the_target(driver):
    screen = show(driver, three_inches())
    for _ in range(2):
        driver.click_at(pixel(screen, spot(6, 8)))
    driver.until(lambda: screen.play.playback.frame.blow)
    assert driver.sees("strikes at")


def free_hack(driver, erik):
    """The second man is asked what to do with a free hack at the first, who is leaving."""
    story = Story([("erik=12", 6, 6)], [(f"erik={erik} sword", 6, 6.8)]).roll(start=6, start2=1)
    story.match.answer(Choice("leave", 0))
    story.roll(move=(1, 2))
    story.match.answer(Choice("move", 0, path=(spot(6, 4),)))
    autosaver = Autosaver(story.match)
    autosaver.state["orders"] = [(1, NOBODY, "hack", "ask")]
    story.match.throw_by_hand(None)
    screen = driver.show(ordinary_battle(driver.app, story.match, autosaver))
    assert screen.play.runner.asking.topic == "hack"
    return story, screen


def test_a_click_on_its_target_takes_a_free_hack(driver):
    story, screen = free_hack(driver, 8)
    driver.click_at(pixel(screen, story[0].at))
    assert any(kind.startswith("hack-") for kind in story.kinds)


def test_the_gold_button_never_has_a_spent_man_hack(driver):
    story, _ = free_hack(driver, 2)
    driver.press("Space")
    assert "swigs" in story.kinds


def test_the_free_tape_measures_without_moving_anyone(driver):
    screen = show(driver, story := three_inches())
    driver.press("T")
    driver.drag(pixel(screen, spot(2, 2)), pixel(screen, spot(5, 6)))
    assert driver.sees('5"')
    assert story[0].at == spot(6, 5)


def test_pointing_at_an_enemy_shows_his_threat(driver):
    screen = show(driver, three_inches())
    driver.point_at(pixel(screen, spot(6, 8)))
    driver.run(0.2)
    assert driver.sees('1": 58%')


def test_a_saga_line_opens_its_rule(driver):
    show(driver, three_inches())
    driver.click("Rule E6")
    assert isinstance(driver.app.screen, RulesScreen)


def test_bookmarks_made_in_play_reach_the_result(driver):
    screen = show(driver, three_inches())
    screen.play.concede(0)
    driver.until(lambda: isinstance(driver.app.screen, ResultScreen), dt=1)
    assert driver.app.screen.autosaver is screen.occasion.autosaver


def test_a_lull_offers_the_ending(driver):
    story = Story([("erik=9", 2, 2)], [("erik=9", 9, 9)])
    screen = show(driver, story)
    while not isinstance(driver.app.screen, Confirm):
        driver.press("E", "Backspace") if story.battle.round < 4 else driver.run(1, dt=1)
    driver.press("Enter")
    assert screen.match.battle.result.at_limit


def test_the_battle_and_its_dialogs_are_whole_at_every_size(driver):
    screen = driver.show(ordinary_battle(driver.app, begin(load_setup(), SOLO, 1)))
    driver.audit()
    driver.press("Space")
    driver.until(lambda: screen.play.runner.asking and not screen.play.playback.busy, dt=1)
    driver.audit()
    for key in ("M", "O", "Esc"):
        driver.press(key)
        driver.audit()
        driver.press("Esc")


def test_a_long_roster_scrolls_to_the_man_who_is_picked(driver):
    match = begin(load_setup("shield-wall"), (HUMAN, HUMAN), 1)
    screen = driver.show(ordinary_battle(driver.app, match))
    screen.play.playback.skip()
    driver.run(0.1)
    last = match.question.figures[-1]
    assert f"Figure {last}" not in driver.labels
    screen.player.pointer.pick(last)
    driver.run(0.1)
    assert f"Figure {last}" in driver.labels


def face_to_face():
    story = Story([("erik=8 sword", 10, 10)], [("erik=8 sword shield", 10.8, 10)], deploy=False)
    return story.roll(start1=6, start2=1).done()


def test_aiming_by_key_takes_enter_away_from_a_button(driver):
    screen = show(driver, face_to_face())
    screen.controls.focus = ("Done", 0)
    driver.press("A", "Enter")
    assert any(event.kind.startswith("strike") for event in screen.match.events)


def test_a_paused_board_takes_no_orders_until_it_has_caught_up(driver):
    screen = show(driver, three_inches(friends=[("erik=8 sword", 3, 3)]))
    driver.press("Z")
    driver.click_at(pixel(screen, (600, 400)))
    told = len(screen.match.events)
    assert {"Skip", "Step", "×1"} <= set(driver.labels)
    driver.press("Space")
    assert screen.play.playback.told == len(screen.match.events) == told
    assert "Advance all" in driver.labels


def test_a_zoomed_view_follows_the_fight_but_lets_the_player_look_away(driver):
    screen = show(driver, face_to_face())
    view = screen.play.view

    def sees_the_fight():
        return view.camera.view.collidepoint(pixel(screen, (1000, 1000)))

    view.zoom(3, view.camera.view.topleft)
    driver.run(0.2)
    assert not sees_the_fight()
    driver.press("Space")
    driver.run(0.2)
    assert sees_the_fight()


def test_the_saga_returns_to_its_newest_line(driver):
    screen = show(driver, three_inches(friends=[("erik=8 sword", 3, 3)]))
    saga = Layout.of(driver.app.surface.size, driver.app.scale).saga.center
    for leave in (
        lambda: driver.click(f"{screen.player.scroll.saga} newer"),
        lambda: driver.click_at(pixel(screen, (600, 400))),
    ):
        driver.wheel(saga, 2)
        assert screen.player.scroll.saga
        leave()
        driver.run(0.1)
        assert not screen.player.scroll.saga

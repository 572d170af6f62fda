"""The camera in the window: when it frames the fighting, and when it must keep still."""

import pytest

from game.files.scenarios import load_setup
from game.scene.board.framing import shows
from game.ui.parts.launch import begin
from game.ui.parts.lessons.stagings import lesson, lessons, stagings
from game.ui.screens.battle.screen import ordinary_battle
from game.ui.screens.lesson import Lesson
from game.ui.screens.viewer.screen import ViewerScreen
from tests.scene.fights import first, fought
from tests.story import Story
from tests.ui.screens.battle.test_play import pixel, show, three_inches


def in_a_corner(driver):
    story = Story([("erik=8 sword", 2, 2), ("erik=8 sword", 3, 2)], [("erik=8 sword", 2, 5)])
    screen = show(driver, story.roll(start=6, start2=1, move=(2, 3)).roll(move=(2, 3)))
    driver.until(lambda: not screen.play.view.restless)
    return screen


def look_away(view):
    view.camera = view.camera.panned(-900, -900)
    return view.camera


def test_his_men_and_their_reach_are_framed(driver):
    screen = in_a_corner(driver)
    camera = screen.play.view.camera
    assert not camera.whole
    assert all(camera.view.collidepoint(pixel(screen, at)) for at in [(5, 5), (600, 500)])


@pytest.mark.parametrize("doing", ["nothing", "aiming", "keys", "measuring", "zooming"])
def test_the_camera_never_moves_under_a_player(driver, doing):
    view = in_a_corner(driver).play.view
    if doing == "aiming":
        driver.point_at(view.camera.view.center)
    elif doing != "nothing":
        driver.press({"keys": "Right", "measuring": "T", "zooming": "+"}[doing])
        driver.run(0.1)
    before = look_away(view)
    driver.run(8, dt=0.5)
    assert (view.camera == before) == (doing != "nothing")


def test_the_camera_goes_on_once_the_pointer_leaves_the_board(driver):
    view = in_a_corner(driver).play.view
    driver.point_at(view.camera.view.center)
    look_away(view)
    driver.point_at((2, 2))
    driver.run(1.5, dt=0.25)
    assert shows(view.camera, [(200, 200)])


@pytest.mark.parametrize("reduced", [False, True])
def test_under_reduced_motion_it_cuts(driver, reduced):
    driver.app.change(reduced_motion=reduced)
    view = in_a_corner(driver).play.view
    look_away(view)
    driver.run(0.3, dt=0.1)
    assert (view.camera.glide is None) == reduced == shows(view.camera, [(200, 200)])


def test_one_key_gives_the_whole_board_and_back(driver):
    view = in_a_corner(driver).play.view
    framed = view.camera
    driver.press("0")
    driver.run(4, dt=0.5)
    assert view.camera.whole
    driver.press("0")
    assert view.camera == framed
    driver.press("+", "0")
    assert view.camera.whole


def test_the_setting_keeps_the_whole_board(driver):
    view = in_a_corner(driver).play.view
    driver.app.change(whole_board=True)
    driver.run(1.5, dt=0.25)
    assert view.camera.whole
    driver.press("0", "0")
    assert view.camera.whole


def test_names_are_on_a_key_and_in_the_menu(driver):
    screen = in_a_corner(driver)
    driver.press("Y")
    assert screen.picture()[0].names
    driver.press("Esc")
    driver.click("Hide names")
    assert not screen.picture()[0].names


def test_the_enemys_turn_is_marked_until_he_acts(driver):
    screen = driver.show(ordinary_battle(driver.app, begin(load_setup(), ("human", "thrall"), 3)))
    play = screen.play
    for _ in range(9):
        driver.until(lambda: play.runner.asking and not play.playback.busy, dt=1)
        if screen.picture()[0].recap.moves and play.runner.asking.phase:
            break
        driver.run(1, dt=0.5)
        driver.press("Space")
    assert screen.picture()[0].recap.moves
    told = len(play.match.events)
    play.runner.finish(True)
    assert any(event.path for event in play.match.events[told:])
    driver.run(0.02)
    assert not screen.picture()[0].recap.moves


def test_a_folded_line_unfolds_when_pressed(driver):
    screen = show(driver, three_inches(friends=[("erik=8 sword", 3, 3)]))
    assert driver.sees("2 of 2 may move")
    driver.click("Unfold E6")
    driver.run(0.1)
    assert driver.sees("2+3 is under 8")
    driver.click("Fold")
    assert not screen.player.scroll.unfolded


def test_the_viewer_frames_the_moment_sought(driver):
    match = fought()
    viewer = driver.show(ViewerScreen(driver.app, match.record))
    assert viewer.view.camera.whole
    viewer.seek(first(match, "wound"))
    driver.run(5, dt=0.1)
    assert not viewer.view.camera.whole
    assert not viewer.animated


def test_all_that_a_lesson_points_at_is_in_sight(driver):
    parts = [part for name in lessons() for part in lesson(name)]
    parts += [part for each in stagings().values() for part in each]
    for part in parts:
        shown = Lesson(driver.app, [part])
        shown.play.view.show_in(driver.app.surface.get_rect())
        camera = shown.play.view.camera
        for step in shown.staged.steps:
            for place in step.choice.path if step.choice else ():
                on_board = camera.board_rect.collidepoint(camera.to_pixel(place))
                assert camera.view.collidepoint(camera.to_pixel(place)) or not on_board, part.title

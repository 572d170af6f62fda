from itertools import pairwise
from operator import ne

import pytest
from pygame import Rect, Surface
from pygame.surfarray import array3d

from game.art.studio import Studio
from game.core.board import Board
from game.scene.battle_scene import Scene
from game.scene.board.camera import Camera
from game.scene.board.framing import ZOOMS, Subject, for_watching, framing, places_of, shows
from game.scene.board.glide_art import figure_ppi
from game.scene.board.marks import Marks
from game.scene.board.steering import Steering, best_for
from game.scene.frame import Frame
from game.scene.layout import Layout
from game.scene.playback import Playback
from tests.scene.fights import STUDIO, fought

VIEW = Rect(40, 40, 960, 960)
WHOLE = Camera.fit(Board(), VIEW)
DUEL = Subject(((300, 300), (380, 300)))


@pytest.mark.parametrize("board", [Board(), Board(3600, 1200), Board(600, 600)])
@pytest.mark.parametrize("points", [[(10, 10)], [(300, 300), (550, 400)], [(0, 0), (600, 600)]])
def test_a_framing_shows_its_points_at_a_fixed_zoom_and_nothing_past_the_edge(board, points):
    camera = framing(board, VIEW, points)
    assert shows(camera, points)
    assert camera.ppi in ZOOMS or camera == Camera.fit(board, VIEW)
    assert camera.board_rect.contains(camera.sight.inflate(-2, -2))


def test_no_points_are_the_whole_board():
    assert framing(Board(), VIEW, []) == WHOLE


def steered(camera, subject, frames=90, cut=False, steering=None):
    steering, cameras = steering or Steering(), [camera]
    for _ in range(frames):
        cameras.append(steering.advance(cameras[-1], subject, 1 / 60, cut))
    return cameras


def test_a_glide_is_smooth_and_comes_to_rest():
    cameras = steered(WHOLE, DUEL)
    steps = [
        a.to_pixel((300, 300)).distance_to(b.to_pixel((300, 300))) for a, b in pairwise(cameras)
    ]
    assert 0 < max(steps) < 12
    assert cameras[-1] == cameras[-20] == best_for(WHOLE, DUEL)
    assert cameras[-1].ppi == 150


def test_reduced_motion_cuts():
    assert steered(WHOLE, DUEL, 1, cut=True)[-1] == best_for(WHOLE, DUEL)


def test_a_step_within_the_view_moves_nothing():
    near = best_for(WHOLE, DUEL)
    assert steered(near, Subject(((350, 330), (430, 330))), 400)[-1] == near


def test_a_closer_view_waits_for_its_art_but_a_lost_subject_does_not():
    assert steered(WHOLE, DUEL, steering=Steering(lambda _: False))[-1] == WHOLE
    far = Subject(((1000, 1000),))
    assert shows(
        steered(best_for(WHOLE, DUEL), far, steering=Steering(lambda _: False))[-1], far[0]
    )


@pytest.mark.parametrize("scenario", ["the-ford", "beach-raid"])
def test_a_watched_battle_is_in_sight_and_the_camera_is_mostly_still(scenario):
    match = fought(scenario)
    playback, steering = Playback(match.record.start), Steering()
    playback.hurries = False
    playback.feed(match.events)
    camera, moving, seen, close = Camera.fit(match.battle.setup.board, VIEW), [], [], []
    while playback.busy:
        playback.advance(0.1)
        subject = for_watching(playback.frame.battle, playback.events, playback.told)
        camera = steering.advance(camera, subject, 0.1, cut=False)
        moving.append(bool(camera.glide))
        close.append(not camera.whole)
        places = places_of([playback.playing] if playback.playing else [])
        seen += [VIEW.collidepoint(camera.to_pixel(place)) for place in places]
    assert sum(moving) < len(moving) / 5
    assert sum(close) > len(close) / 2
    assert sum(seen) > 0.98 * len(seen)


def ground(camera, studio=STUDIO, scene=None):
    match, surface = fought(), Surface(VIEW.bottomright, 0, 32)
    scene = scene or Scene(match.rules, studio)
    scene.draw_board(surface, camera, Frame.of(match.record.start), Marks(badges=False))
    return array3d(surface).astype(int)


@pytest.mark.parametrize("outwards", [False, True])
def test_a_glide_begins_and_ends_on_the_picture_at_rest(outwards):
    whole = Camera.fit(fought().battle.setup.board, VIEW)
    start, end = (whole, best_for(whole, DUEL))[:: -1 if outwards else 1]
    for share, rest in ((1e-6, start), (1 - 1e-6, end)):
        assert abs(ground(start.towards(end, share)) - ground(rest)).mean() < 2


def test_a_glide_leaves_nothing_behind_on_the_screen():
    match, layout = fought(), Layout.of((1920, 1080), 1)
    frame, whole = Frame.of(match.battle), Camera.fit(match.battle.setup.board, layout.view)
    start, end = (best_for(whole, Subject(((x, 500), (x + 80, 500)))) for x in (300, 800))

    def last_of(*cameras):
        scene, surface = Scene(match.rules, STUDIO), Surface(layout.size, 0, 32)
        for camera in cameras:
            scene.draw(surface, layout, camera, frame)
        return array3d(surface)

    first, halfway = start.towards(end, 0.2), start.towards(end, 0.5)
    assert (last_of(start, first, halfway, halfway) == last_of(halfway)).all()
    assert (last_of(start, first, halfway, end) == last_of(end)).all()


@pytest.mark.parametrize("outwards", [False, True])
def test_in_a_glide_the_figures_change_their_art_one_by_one_and_stay_sharp(outwards):
    start, end = (WHOLE, best_for(WHOLE, DUEL))[:: -1 if outwards else 1]
    cameras = [start.towards(end, t * t * (3 - 2 * t)) for t in (n / 48 for n in range(49))]
    scales = [[figure_ppi(camera, number) for number in range(12)] for camera in cameras]
    assert set(scales[0]) == {start.ppi} and set(scales[-1]) == {end.ppi}
    assert max(sum(map(ne, *pair)) for pair in pairwise(scales)) <= 2
    assert all(c.ppi <= min(asked) * 1.07 for c, asked in zip(cameras, scales, strict=True))


def test_a_glide_asks_for_ground_only_at_the_scales_of_its_ends(monkeypatch):
    asked, draw_board = set(), Studio.draw_board
    monkeypatch.setattr(Studio, "draw_board", lambda *args: asked.add(args[3]) or draw_board(*args))
    whole, scene = Camera.fit(fought().battle.setup.board, VIEW), Scene(fought().rules, STUDIO)
    for share in (0, 0.3, 0.6):
        ground(whole.towards(best_for(whole, DUEL), share), scene=scene)
    assert asked == {80, 150}

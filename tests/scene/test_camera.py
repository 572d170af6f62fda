from itertools import combinations

import pytest
from pygame import Rect

from game.core.battle import NOBODY
from game.core.board import Board
from game.scene.board.camera import Camera, figure_at
from game.scene.layout import Layout
from tests.story import Story

VIEW = Rect(101, 50, 960, 960)
WINDOWS = [
    ((1024, 768), 0.71), ((1024, 768), 0.92), ((1280, 1024), 1), ((1366, 768), 0.92),
    ((1920, 1080), 1), ((1920, 1080), 1.3), ((1920, 1200), 1), ((3440, 1440), 1.33),
    ((3840, 2160), 2), ((1100, 1900), 1),
]  # fmt: skip


@pytest.mark.parametrize(("size", "scale"), WINDOWS)
def test_the_parts_of_the_screen_keep_apart_and_leave_room(size, scale):
    layout = Layout.of(size, scale)
    parts = [layout.table, layout.header, *layout.rosters, layout.sheet, layout.tray]
    parts += [layout.saga, layout.controls]
    assert all(Rect((0, 0), size).contains(part) for part in parts)
    assert not any(a.colliderect(b) for a, b in combinations(parts, 2))
    assert layout.header.contains(layout.menu) and layout.menu.width >= 140 * scale
    assert layout.table.contains(layout.prompt) and not layout.prompt.colliderect(layout.view)
    assert layout.controls.height >= 188 * scale
    assert min(layout.view.size) >= 0.55 * min(size)


def test_at_1080p_an_inch_is_80_pixels():
    assert Camera.fit(Board(), Layout.of((1920, 1080), 1).view).ppi == 80


def test_a_long_board_is_fitted_and_centred():
    camera = Camera.fit(Board(3600, 1200), VIEW)
    assert camera.board_rect == Rect(101, 370, 960, 320)
    assert camera.to_board(camera.to_pixel((1234, 567))) == (1234, 567)


def test_zooming_keeps_the_point_under_the_pointer():
    camera = Camera.fit(Board(), VIEW)
    near = camera.zoomed(2, (400, 700))
    assert (near.ppi, near.whole) == (160, False)
    assert near.to_board((400, 700)) == pytest.approx(camera.to_board((400, 700)), abs=1)
    assert near.zoomed(0.01) == camera
    assert camera.zoomed(1000).ppi == 240


def test_the_board_cannot_be_panned_away():
    camera = Camera.fit(Board(), VIEW)
    assert camera.panned(300, 300) == camera
    assert camera.zoomed(2).panned(9999, -9999).to_board(VIEW.bottomleft) == (-90, 1290)


def test_a_place_out_of_view_is_brought_into_it():
    near = Camera.fit(Board(), VIEW).zoomed(3)
    assert near.showing((600, 600)) == near
    assert VIEW.collidepoint(near.showing((40, 1160)).to_pixel((40, 1160)))


def test_an_exact_scale_is_exact_even_if_smaller_than_the_view():
    assert Camera.fit(Board(), VIEW).at_ppi(61.5).length(200) == 123


def test_a_base_is_picked_before_the_body_that_hides_it():
    battle = Story([("erik=7 sword", 6, 6)], [("erik=7 sword", 6, 6.8)]).battle
    camera = Camera.fit(Board(), VIEW)
    picks = [figure_at(camera, battle, camera.to_pixel((600, y))) for y in (500, 530, 630, 650)]
    assert picks == [NOBODY, 0, 0, 1]

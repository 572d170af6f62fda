import pytest
from pygame import SRCALPHA, Rect, Surface, Vector2

from game.core.board import Board
from game.core.model import Model
from game.scene.board import markings
from game.scene.board.camera import Camera, bulk
from game.scene.board.labels import Labels, Look
from game.scene.shown_figure import shown_figures
from tests.story import Story


def crowd(*bases):
    labels = Labels(Camera.fit(Board(), Rect(0, 0, 960, 960)), 1.0, 1.0)
    labels.keep_clear(map(Vector2, bases))
    return labels


@pytest.mark.parametrize(("neighbour", "tied"), [((540, 600), True), ((100, 100), False)])
def test_a_name_beside_somebody_else_is_tied_to_its_owner(neighbour, tied):
    labels = crowd((400, 600), neighbour)
    labels.tag("Ulf", [Vector2(480, 575)], of=Vector2(400, 600))
    assert (labels.tags[0].pin is not None) == tied


@pytest.mark.parametrize(("bases", "stays"), [([(100, 100)], True), ([(480, 520)], False)])
def test_a_tapes_length_leaves_a_crowd_for_open_ground(bases, stays):
    labels = crowd(*bases)
    labels.tag_point('1.6"', [Vector2(480, 480)], Look(), Vector2(480, 440))
    [tag] = labels.tags
    assert tag.rect.collidepoint(480, 480) == stays
    assert tag.pin == (None if stays else (480, 440))


def test_a_contours_label_is_left_out_sooner_than_crowd_a_figure():
    labels = crowd((480, 520))
    labels.tag_if_clear("Near", [Vector2(480, 500)])
    labels.tag_if_clear("Far", [Vector2(480, 500), Vector2(100, 100)])
    assert [(tag.words, tag.rect.collidepoint(100, 100)) for tag in labels.tags] == [("Far", True)]


def test_a_mark_may_lie_on_its_owner_but_on_nobody_else():
    labels, over = crowd((480, 520), (480, 440)), Rect(470, 380, 20, 16)
    assert labels.covers_another(over, Vector2(480, 520))
    assert not labels.covers_another(over, Vector2(480, 440))


def test_an_outline_goes_round_a_figure_and_not_his_shadow():
    figure = Surface((40, 20), SRCALPHA)
    figure.fill((0, 0, 0, 90))
    figure.fill("red", (0, 0, 10, 20))
    halo = markings.halo(figure, (255, 255, 255), 2)
    left, row = (halo.width - 40) // 2, halo.height // 2
    assert [halo.get_at((left + x, row)).a for x in (-1, 5, 10, 39)] == [255, 0, 255, 0]


def test_a_tag_over_a_giant_clears_his_head():
    labels, man, giant = crowd(), Vector2(200, 500), Vector2(600, 500)
    labels.keep_clear([man], bulk(Model(0, "Ulf")))
    labels.keep_clear([giant], bulk(Model(0, "Sven", body="half-giant")))
    over_man, over_giant = (labels.around(at, 32)[1].y for at in (man, giant))
    assert over_man - over_giant > 24


@pytest.mark.parametrize(("gap", "tied"), [(0.8, True), (3, False)])
def test_a_badge_in_a_scrum_points_to_its_owner(gap, tied):
    ranks = [
        [("erik=7 sword", 3 + gap * n, 1 + gap * row) for n in range(3) for row in rows]
        for rows in ((0, 1), (2, 3))
    ]
    match, camera = Story(*ranks).match, Camera.fit(Board(), Rect(0, 0, 400, 400))
    labels = Labels(camera, 1.0, 1.0)
    labels.keep_clear(camera.to_pixel(figure.at) for figure in match.battle.figures)
    cast = shown_figures(match.rules, match.battle)
    assert any(labels.badge_place(each)[1] for each in cast) == tied

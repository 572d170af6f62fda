import pytest
from pygame import SRCALPHA, Rect, Surface, Vector2
from pygame.surfarray import array3d

from game.art.studio import Studio
from game.core.board import Board
from game.core.model import Model
from game.scene.board import markings
from game.scene.board.camera import Camera, bulk
from game.scene.board.labels import Labels
from game.scene.drawing.canvas import Canvas
from game.scene.shown_figure import shown_figures
from tests.story import Story


@pytest.mark.parametrize(("neighbour", "tied"), [((560, 600), True), ((100, 100), False)])
def test_a_name_beside_somebody_else_is_tied_to_its_owner(neighbour, tied):
    surface, owner = Surface((960, 960)), Vector2(400, 600)
    camera = Camera.fit(Board(), Rect(0, 0, 960, 960))
    labels = Labels(Canvas(surface, 1.0, Studio(bakes=False)), camera, 1.0)
    labels.keep_clear([owner, Vector2(neighbour)])
    labels.tag("Ulf", [Vector2(500, 575)], of=owner)
    assert any(surface.get_at((440, y)).r for y in range(540, 600)) == tied


def crowd(surface, *bases):
    camera = Camera.fit(Board(), Rect(0, 0, 960, 960))
    labels = Labels(Canvas(surface, 1.0, Studio(bakes=False)), camera, 1.0)
    labels.keep_clear(map(Vector2, bases))
    return labels


@pytest.mark.parametrize(("bases", "stays"), [([(100, 100)], True), ([(480, 520)], False)])
def test_a_tapes_length_leaves_a_crowd_for_open_ground(bases, stays):
    surface = Surface((960, 960))
    crowd(surface, *bases).tag('1.6"', [Vector2(480, 480)], tied_to=Vector2(480, 440))
    assert array3d(surface)[460:470, 470:490].any() == stays
    assert array3d(surface).any()


def test_a_mark_may_lie_on_its_owner_but_on_nobody_else():
    labels, over = crowd(Surface((960, 960)), (480, 520), (480, 440)), Rect(470, 380, 20, 16)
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
    labels, man, giant = crowd(Surface((960, 960))), Vector2(200, 500), Vector2(600, 500)
    labels.keep_clear([man], bulk(Model(0, "Ulf")))
    labels.keep_clear([giant], bulk(Model(0, "Sven", body="half-giant")))
    over_man, over_giant = (labels.around(at, 32)[1].y for at in (man, giant))
    assert over_man - over_giant > 24


@pytest.mark.parametrize(("gap", "tied"), [(0.8, True), (3, False)])
def test_a_badge_in_a_scrum_points_to_its_owner(gap, tied):
    ranks = [[("erik=7 sword", 3 + gap * n, y) for n in range(3)] for y in (6, 6 + gap)]
    match, camera = Story(*ranks).match, Camera.fit(Board(), Rect(0, 0, 960, 960))
    labels = crowd(Surface((960, 960)), *(camera.to_pixel(f.at) for f in match.battle.figures))
    assert (
        any(labels.badge_place(each)[1] for each in shown_figures(match.rules, match.battle))
        == tied
    )

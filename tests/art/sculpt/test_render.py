import pickle

import numpy as np
import pytest

from game.art.sculpt import (
    Look,
    Sculpture,
    blur,
    camera,
    mix,
    render,
    render_to_fit,
    rgb,
    spin,
    xyz,
)

RED, BLUE = rgb("#ff0000"), rgb("#0000ff")
ABOVE = Look(camera(90), shadow=0, outline=0)


def pixel(picture, x, y):
    return picture.pixels[picture.origin[1] + y, picture.origin[0] + x].astype(int)


@pytest.mark.parametrize("scale", [0.5, 1, 3])
def test_a_ball_covers_its_true_area_without_holes(scale):
    clay = Sculpture()
    clay.ball((0, 0, 0), 20, RED)
    area = render(clay, scale, ABOVE).pixels[..., 3].sum() / 255
    assert np.sqrt(area / np.pi) == pytest.approx(20 * scale, abs=0.3)


def test_the_nearer_surface_hides_the_farther():
    clay = Sculpture()
    clay.ball((0, 0, 30), 5, BLUE)
    clay.ball((0, 0, 0), 20, RED)
    picture = render(clay, 1, ABOVE)
    assert pixel(picture, 0, 0)[:3].argmax() == 2
    assert pixel(picture, -12, 0)[:3].argmax() == 0


def test_placements_nest_and_carry_the_paint_with_them():
    clay = Sculpture()
    with clay.placed(at=(30, 0, 0)), clay.placed(spin(np.pi / 2)):
        clay.tube((-20, 0, 0), (20, 0, 0), 4, lambda u, v, p: mix(RED, BLUE, p[..., 0] > 0))
    picture = render(clay, 1, ABOVE)
    assert pixel(picture, 30, -10)[:3].argmax() == 0
    assert pixel(picture, 30, 10)[:3].argmax() == 2


def test_a_mask_cuts_a_hole():
    clay = Sculpture()
    clay.ball((0, 0, 0), 20, RED, keep=lambda u, v, p: abs(p[..., 2]) < 10)
    picture = render(clay, 1, ABOVE)
    assert (pixel(picture, 0, 0)[3], pixel(picture, 18, 0)[3]) == (0, 255)


def test_a_cord_follows_its_path():
    clay = Sculpture()
    clay.cord(lambda u: xyz(20 * np.cos(u * 6.3), 20 * np.sin(u * 6.3), 0), 126, 2, RED)
    picture = render(clay, 1, ABOVE)
    assert (pixel(picture, 0, 0)[3], pixel(picture, 0, -20)[3]) == (0, 255)


def test_rocks_follow_their_seed_and_survive_pickling():
    def rock(seed):
        clay = Sculpture(seed)
        clay.ball((0, 0, 0), 12, RED, cuts=9)
        return pickle.loads(pickle.dumps(render(clay))).pixels.tobytes()

    assert rock(1) == rock(1) != rock(2)


def test_frames_are_kept_even_when_nothing_is_in_them():
    clay = Sculpture()
    assert render(clay, frame=(100, 100, 8, 6)).size == (8, 6)
    clay.ball((0, 0, 0), 5, RED)
    assert not render(clay, frame=(100, 100, 8, 6)).pixels[..., 3].any()
    assert render_to_fit(clay, 33, ABOVE).trimmed().size == pytest.approx((31, 31), abs=1)


def test_blur_spreads_without_loss():
    spot = np.zeros((21, 31), np.float32)
    spot[10, 15] = 1
    spread = blur(spot, 2)
    assert spread.sum() == pytest.approx(1)
    assert spread[10, 15] == pytest.approx(1 / 25)

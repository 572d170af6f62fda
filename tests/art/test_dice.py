import pytest

from game.art.dice import die
from game.art.requests import DIE_SIDES
from game.core.errors import BadInput


@pytest.mark.parametrize("sides", DIE_SIDES)
def test_faces_differ_and_stay_inside_the_square(sides):
    faces = range(1, sides + 1) if sides < 100 else (1, 10, 100)
    dice = [die(sides, face, "bone", 32) for face in faces]
    assert len({picture.pixels.tobytes() for picture in dice}) == len(faces)
    for picture in dice:
        alpha = picture.pixels[..., 3]
        assert picture.size == (32, 32)
        assert alpha[16, 16] == 255
        assert max(alpha[[0, -1]].max(), alpha[:, [0, -1]].max()) < 200


def test_a_d6_shows_as_many_pips_as_were_rolled():
    def pips(face):
        return (die(6, face, "blue", 64).pixels[..., 0] > 190).sum()

    one = pips(1)
    assert [round(pips(face) / one) for face in range(2, 7)] == [2, 3, 4, 5, 6]


def test_colours_are_as_named_and_repeatable():
    red, blue = (die(20, 7, colour, 32).pixels for colour in ("red", "blue"))
    assert red[..., 0].sum() > red[..., 2].sum()
    assert blue[..., 2].sum() > blue[..., 0].sum()
    assert (red == die(20, 7, "red", 32).pixels).all()


@pytest.mark.parametrize("asked", [(7, 1, "red"), (6, 0, "red"), (6, 7, "red"), (6, 1, "green")])
def test_impossible_dice_are_refused(asked):
    with pytest.raises(BadInput):
        die(*asked, 32)

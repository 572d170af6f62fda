import io
import random

import numpy as np
import pytest
from PIL import Image

from game.art.board import paint, tile
from game.art.board.plan import Plan
from game.art.board.region import Region
from game.art.requests import TILE
from game.core.board import GROUNDS, LOOKS, OBSTACLE_THICKNESS, Board, Shape
from game.core.errors import BadInput

SIDE, PPI = 400, 30
KINDS = [(terrain, look) for terrain, looks in LOOKS.items() for look in looks if look != "none"]
# A concave shape and a bent line, at an angle to the pixels.
CORNER = ((70, 40), (350, 90), (325, 220), (200, 198), (172, 355), (25, 328))
BEND = ((50, 80), (300, 130), (260, 350))


def png(image):
    data = io.BytesIO()
    image.save(data, "PNG")
    return data.getvalue()


MAGENTA = png(Image.new("RGB", (4, 4), "magenta"))


def picture(board, ppi=PPI):
    area = 0, 0, board.width * ppi // 100, board.height * ppi // 100
    return paint(board, ppi, area).pixels[..., :3].astype(int)


def square(left, top, side):
    return (left, top), (left + side, top), (left + side, top + side), (left, top + side)


def true_depth(shape):
    """How far inside the rules' edge each pixel is, worked out without the painter's geometry."""
    y, x = (np.mgrid[: SIDE * PPI // 100, : SIDE * PPI // 100] + 0.5) * 100 / PPI
    here, corners = x + 1j * y, [complex(*point) for point in shape.points]
    legs = list(zip(corners, corners[1:] + corners[:1], strict=True))
    legs = legs[:-1] if shape.terrain == "obstacle" else legs
    gaps = [abs(a + (b - a) * ((here - a) / (b - a)).real.clip(0, 1) - here) for a, b in legs]
    distance = np.min(gaps, 0)
    if shape.terrain == "obstacle":
        return OBSTACLE_THICKNESS / 2 - distance
    winding = sum(np.angle((b - here) / (a - here)) for a, b in legs)
    return np.where(abs(winding) > 3, distance, -distance)


@pytest.mark.parametrize(("terrain", "look"), KINDS)
def test_paint_ends_where_the_terrain_does(terrain, look):
    shape = Shape(terrain, BEND if terrain == "obstacle" else CORNER, look)
    red, green, blue = picture(Board(SIDE, SIDE, (shape,), tile_art=MAGENTA)).transpose(2, 0, 1)
    painted = (green > 0.4 * red) | (blue < 0.4 * red)
    if look in ("water", "ford"):  # their sandy bank is open ground
        painted &= green >= red
    depth = true_depth(shape)
    assert painted[depth > 6].mean() > (0.9 if look in ("ford", "earth") else 0.98)
    assert painted[(depth > 3) & (depth < 10)].mean() > 0.75
    assert painted[(depth < -10) & (depth > -20)].mean() < 0.06
    assert painted[depth < -20].mean() < (0.02 if look == "ship" else 0.01)  # its figurehead


def test_every_look_is_told_from_every_other():
    colours = {}
    for terrain, look in KINDS:
        if terrain in ("rough", "impassable"):
            board = Board(150, 150, (Shape(terrain, square(10, 10, 130), look),))
            colours[look] = picture(board, 16)[4:-4, 4:-4].mean((0, 1))
    for ground in GROUNDS:
        colours[ground] = picture(Board(150, 150, look=ground), 16)[4:-4, 4:-4].mean((0, 1))
    for one, colour in colours.items():
        assert all(abs(colour - colours[other]).sum() > 8 for other in colours if other != one), one


def test_tiles_join_without_a_seam():
    shapes = (
        Shape("rough", square(300, -20, 150), "scrub"),
        Shape("impassable", square(340, 140, 130), "rock"),
        Shape("obstacle", ((200, 60), (500, 150)), "wall"),
    )
    board = Board(500, 250, shapes)
    joined = np.concatenate([tile(board, column, 0, 96).pixels for column in (0, 1)], 1)
    across = paint(board, 96, (TILE - 20, 0, 40, 240)).pixels
    assert joined.shape[:2] == (240, 480)
    assert (abs(joined[:, TILE - 20 : TILE + 20].astype(int) - across) > 6).mean() < 0.002


def test_adjoining_squares_have_no_edge_between_them():
    squares = [square(100 + 50 * i, 100 + 50 * j, 50) for i in range(4) for j in range(4)]
    region = Region([*squares, square(350, 0, 50)], (SIDE, SIDE))
    x, y = np.array([200.0, 150, 90, 399]), np.array([200.0, 200, 200, 1])
    assert region.depth(x, y) == pytest.approx([100, 50, -10, 49], abs=0.1)
    assert sorted(len(part.paths) for part in region.parts) == [1, 16]


def test_a_bridge_runs_from_bank_to_bank_even_when_wider_than_long():
    def box(left, right):
        return (left, 150), (right, 150), (right, 250), (left, 250)

    river = [Shape("impassable", box(*ends), "water") for ends in ((0, 100), (300, 400))]
    plan = Plan(Board(SIDE, SIDE, (*river, Shape("objective", box(100, 300), "bridge"))))
    assert abs(plan.way_over(plan.bridges).axis[1]) == pytest.approx(1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("terrain", "look"), KINDS)
def test_awkward_shapes_are_painted(terrain, look):
    rng = random.Random(look)
    tangle = tuple((rng.randint(-100, 300), rng.randint(-100, 300)) for _ in range(6))
    awkward = [
        (square(-50, -50, 300),),
        (square(20, 20, 2), ((0, 90), (199, 90), (100, 91)), square(230, 0, 40), ((5, 5),) * 3),
        (tangle,),
    ]
    for paths in awkward:
        shapes = tuple(Shape(terrain, path, look) for path in paths)
        assert picture(Board(200, 200, shapes, rng.choice(GROUNDS)), 16).std() > 1


def test_tile_art_lies_under_the_terrain_and_over_the_ground():
    art = Image.new("RGBA", (40, 40))
    art.paste("blue", (0, 0, 20, 40))
    drift = Shape("rough", square(20, 220, 160), "drift")
    pixels = picture(Board(SIDE, SIDE, (drift,), tile_art=png(art)))
    assert pixels[30, 30, 2] > 200 > 20 > pixels[30, 30, 0]
    assert pixels[30, 90, 2] < 130
    assert pixels[90, 30].min() > 120


def test_tile_art_that_is_no_picture_is_a_clear_error():
    with pytest.raises(BadInput, match="tile art"):
        picture(Board(100, 100, tile_art=b"not a picture"))


@pytest.mark.parametrize(
    ("terrain", "look"), [kind for kind in KINDS if kind[0] not in ("impassable", "obstacle")]
)
def test_deep_water_shows_through_any_ground_drawn_over_it(terrain, look):
    pool = Shape("impassable", square(40, 40, 160), "water")
    board = Board(240, 240, (pool, Shape(terrain, square(0, 0, 240), look)))
    red, _, blue = picture(board, 20)[14:34, 14:34].transpose(2, 0, 1)
    assert (blue > red + 15).mean() > 0.9

"""From a photograph of a real table to a battle on it."""

import shutil
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image, ImageDraw
from pygame import Vector2

from game.core.board import Board, Shape
from game.core.geometry import between, comes_within, distance, edges, inside, middle
from game.files import library
from game.files.scenarios import on_board, read_scenario
from game.ui.screens.free_table.pencil import Pencil
from game.ui.screens.free_table.screen import FreeTable
from game.ui.screens.free_table.squaring import Squaring
from game.ui.screens.title import TitleScreen
from tests.ui.driver import VIEWS

TABLE = (120, 60), (300, 70), (380, 270), (30, 250)


@pytest.fixture
def photo(tmp_path):
    image = Image.new("RGB", (400, 300), "red")
    ImageDraw.Draw(image).polygon(TABLE, "white")
    image.save(path := tmp_path / "IMG_1.JPG", quality=95)
    return path


def test_a_photograph_is_squared_traced_painted_saved_and_played_on(driver, photo):
    app = driver.app
    driver.show(TitleScreen(app))
    driver.drop(photo)
    table = app.screen
    ford = table.position.setup
    driver.until(lambda: isinstance(app.screen, Squaring))
    squaring = app.screen
    place = squaring.place
    driver.drag(squaring.pixel(0), place.move(-9, -9).bottomright)
    driver.press("Enter")
    assert driver.sees("The corners cross over") and not app.jobs.busy
    driver.press("W")
    for corner, (x, y) in enumerate(TABLE):
        to = round(place.x + x * place.width / 400), round(place.y + y * place.height / 300)
        driver.drag(squaring.pixel(corner), to)
    driver.press("1", "Right", "Left", "Shift+Down")
    driver.click("Across")
    driver.click('18"')
    driver.audit(views=VIEWS[:1])
    driver.press("Enter")
    driver.until(lambda: app.screen is table)

    board = table.position.setup.board
    assert (board.width, board.height, board.shapes, board.look) == (1800, 1200, (), "snow")
    picture = Image.open(BytesIO(board.tile_art)).resize((30, 20))
    assert picture.getchannel("G").getextrema()[0] > 200  # none of the red round the table
    driver.click("Wood")
    driver.press("B")
    driver.drag(*(tuple(map(round, pixel(table, at))) for at in ((100, 100), (300, 300))))
    assert app.surface.get_at(pixel(table, (900, 600))).g > 240
    driver.audit(views=VIEWS[:1])
    driver.press("V")
    assert table.position.setup.board.shows == "paint"
    driver.press("Z", "C", "T", "Enter")
    driver.until(lambda: app.screen is table)

    board = table.position.setup.board
    assert (board.width, board.height, board.is_photograph) == (1200, 1800, True)
    assert distance(middle(board.shapes[0].points), (1000, 200)) < 10  # it turned with the picture
    driver.press("S", "Enter")
    assert read_scenario(library.own_folder("scenario") / "my-table.toml").board == board
    driver.press("Enter")
    assert app.screen.match.battle.setup.board == board
    assert table.position.history.past[0] == ford


def pixel(table, point):
    return table.board.view.camera.to_pixel(point)


def test_a_bad_picture_leaves_the_table_as_it_was(driver, tmp_path):
    table = driver.show(FreeTable(driver.app))
    driver.press("A")
    before = table.position.setup
    (path := tmp_path / "IMG_2.HEIC").write_bytes(b"\0\0\0\x18ftypheic")
    driver.drop(path)
    driver.until(lambda: driver.app.screen is not table)
    assert driver.sees("IMG_2.HEIC: this is a HEIC photograph")
    driver.press("Enter")
    assert driver.app.screen is table and table.position.setup is before


def test_an_unfinished_table_of_version_2_keeps_its_photograph(driver, home):
    (home / "unfinished").mkdir(parents=True)
    sample = Path(__file__).with_name("samples") / "unfinished-table-2.json"
    shutil.copy(sample, home / "unfinished" / "table.json")
    board = FreeTable(driver.app).position.setup.board
    assert board.is_photograph and Image.open(BytesIO(board.tile_art)).size == (96, 64)
    assert [shape.look for shape in board.shapes[:3]] == ["wood", "road", "hill"]


def test_a_road_is_drawn_along_its_middle_and_runs_off_the_edge():
    pencil = Pencil()
    pencil.choose("objective", "road")
    pencil.points = [(20, 300), (600, 300), (606, 312), (600, 330), (600, 900)]
    road = pencil.finish(Board())
    assert road.only_shows and Board(shapes=(road,)).place("") is None
    assert all(inside(at, road.points) for at in ((0, 340), (570, 330), (640, 600), (600, 890)))
    assert not any(inside(at, road.points) for at in ((300, 370), (670, 600), (600, 920)))


@pytest.mark.parametrize("seed", range(12))
def test_a_shaky_stroke_makes_a_road_of_even_width(seed):
    luck, pencil = Random(seed), Pencil()
    pencil.choose("objective", "road")
    at, way, line = Vector2(1800), Vector2(1, 0), []
    for _ in range(9):
        line.append((round(at.x), round(at.y)))
        at += way.rotate(luck.uniform(-70, 70)) * luck.choice((12, 40, 200))
    pencil.points = list(line)
    road = pencil.finish(Board(3600, 3600)).points
    assert all(inside(between(*leg, 0.5), road) for leg in list(pairwise(line))[2:-2])
    for a, b in edges(road):
        assert any(comes_within(between(a, b, 0.5), *leg, 90) for leg in pairwise(line))


def test_a_traced_road_stops_at_the_edge_of_the_board(driver, photo):
    driver.show(TitleScreen(driver.app))
    driver.press("F", "2")
    table = driver.app.screen
    bare = Board(600, 1200, tile_art=photo.read_bytes(), shows="picture")
    road = Shape("objective", ((-150, 500), (750, 500), (750, 600), (-150, 600)), "road")
    seen = []
    for shapes in ((), (road,)):
        table.position.change(on_board(table.position.setup, replace(bare, shapes=shapes)))
        driver.run(0.05)
        seen.append([driver.app.surface.get_at(pixel(table, (x, 500))) for x in (-100, 100)])
    assert seen[0][0] == seen[1][0] and seen[0][1] != seen[1][1]

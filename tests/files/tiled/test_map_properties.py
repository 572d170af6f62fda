"""Properties that hold for any map."""

import json
import re
import runpy
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.core.board import GROUNDS, LOOKS, Board, Shape
from game.core.errors import BadInput
from game.files.tiled import read_map, write_map
from game.places import MAPS

HERE = Path(__file__).parent
CELLS = st.lists(st.booleans(), min_size=36, max_size=36).map(
    lambda bits: {(n % 6, n // 6) for n, bit in enumerate(bits) if bit}
)
NONSENSE = ["", "0", "-1", "0.5", "1e9", "1e-300", "9" * 30, "nan", "é", "2147483649", "."]


def covers(points, x, y):
    edges = zip(points, points[1:] + points[:1], strict=True)
    return sum(ax > x and (ay < y) != (by < y) for (ax, ay), (_, by) in edges) % 2


@given(st.one_of(CELLS, st.tuples(CELLS, CELLS).map(lambda pair: pair[0] | pair[1])))
def test_merged_tiles_cover_each_painted_cell_once_and_no_other(draw, cells):
    shapes = draw.cells(cells).board.shapes
    for x in range(7):
        for y in range(7):
            times = sum(covers(shape.points, 100 * x + 50, 100 * y + 50) for shape in shapes)
            assert times == ((x, y) in cells)
    assert all(len(set(shape.points)) == len(shape.points) for shape in shapes)


@given(
    st.lists(
        st.tuples(*[st.integers(0, 5)] * 2, *[st.integers(1, 3)] * 2), min_size=1, max_size=30
    ),
    st.integers(0, 89),
)
def test_the_area_of_overlapping_shapes_does_not_change_as_they_turn(draw, boxes, angle):
    cells = {(x + i, y + j) for x, y, w, h in boxes for i in range(w) for j in range(h)}
    body = ""
    for x, y, w, h in boxes:
        corners = (x, y), (x + w, y), (x + w, y + h), (x, y + h)
        points = " ".join(f"{100 * a - 400},{100 * b - 400}" for a, b in corners)
        body += f'<object type="rough" x="600" y="600" rotation="{angle}">'
        body += f'<polygon points="{points}"/></object>'
    assert draw.objects(body).report()["terrain"]["rough"]["area"] == len(cells)


@st.composite
def shapes(draw):
    terrain = draw(st.sampled_from(list(LOOKS)))
    x, y = draw(st.integers(0, 150)), draw(st.integers(0, 150))
    points = ((x, y), (x + draw(st.integers(1, 900)), y), (x, y + draw(st.integers(1, 900))))
    if terrain == "obstacle" and draw(st.booleans()):
        points += points[:1]
    name = draw(st.text("aþ<&\"' \n", max_size=6)).strip()
    return Shape(terrain, points, draw(st.sampled_from(LOOKS[terrain])), name, draw(st.booleans()))


SIDES = st.integers(200, 3600)


@given(
    st.builds(
        Board, SIDES, SIDES, st.lists(shapes(), max_size=5).map(tuple), st.sampled_from(GROUNDS)
    )
)
def test_a_written_board_reads_back_the_same(draw, board):
    write_map(board, draw.folder / "written.tmx")
    assert read_map(draw.folder / "written.tmx").board == board


def test_tile_art_is_written_too(tmp_path):
    board = read_map(HERE / "samples/same-board/base.tmx").board
    write_map(board, tmp_path / "copy.tmx")
    assert board.tile_art
    assert read_map(tmp_path / "copy.tmx").board == board


@pytest.fixture(scope="module")
def rasterised(tmp_path_factory):
    return shutil.copytree(HERE / "samples/rasterised", tmp_path_factory.mktemp("mangled") / "set")


def reads_or_refuses(path, text):
    path.write_text(text, encoding="utf-8")
    with suppress(BadInput):
        return read_map(path).report()["kind"] == "map"
    return True


@settings(max_examples=30)
@given(st.sampled_from(["objects.tmx", "layers.tmx"]), st.randoms(use_true_random=False))
def test_mangled_xml_is_read_or_refused(rasterised, name, random):
    text = (rasterised / name).read_text(encoding="utf-8")
    value = random.choice(list(re.finditer('(?<==")[^"]*', text)))
    mangled = text[: value.start()] + random.choice(NONSENSE) + text[value.end() :]
    assert reads_or_refuses(rasterised / "mangled.tmx", mangled)


@settings(max_examples=30)
@given(st.sampled_from(["objects.tmj", "layers.tmj"]), st.randoms(use_true_random=False))
def test_mangled_json_is_read_or_refused(rasterised, name, random):
    tables = []
    text = (rasterised / name).read_text(encoding="utf-8")
    root = json.loads(text, object_hook=lambda table: tables.append(table) or table)
    table = random.choice(tables)
    table[random.choice(list(table))] = random.choice([None, [], {}, [[]], True, -1, *NONSENSE])
    assert reads_or_refuses(rasterised / "mangled.tmj", json.dumps(root))


def test_the_tiled_project_offers_the_games_classes_and_looks():
    for name, make in runpy.run_path(str(HERE / "starter_kit.py"))["FILES"].items():
        assert (MAPS / name).read_text(encoding="utf-8") == make()


@pytest.mark.parametrize("path", sorted(MAPS.glob("*.tmx")), ids=lambda path: path.name)
def test_shipped_maps_read_without_a_warning(path):
    found = read_map(path)
    assert found.warnings == ()
    assert found.board.shapes

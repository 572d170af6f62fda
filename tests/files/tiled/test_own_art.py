"""Maps that people trace over their own pictures, with their own classes and properties."""

import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace
from PIL import Image

from game.art.board import paint
from game.files.tiled import read_map, write_map

BROUGHT = Path(__file__).parents[1] / "samples" / "brought"


@pytest.fixture
def brought(tmp_path):
    Image.new("RGB", (2000, 1500), "teal").save(tmp_path / "table.jpg")
    return lambda name: read_map(shutil.copy(BROUGHT / name, tmp_path))


def test_terrain_with_no_look_lets_the_art_show(brought, tmp_path):
    found = brought("photo-traced.tmx")
    assert (found.warnings, found.report()["terrain"]["impassable"]["area"]) == ((), 4.32)
    boards = found.board, replace(found.board, shapes=())
    traced, bare = (paint(board, 10, (0, 0, 120, 90)).pixels for board in boards)
    assert (traced == bare).all()
    assert found.board.shapes[0].called == "hut"
    write_map(found.board, tmp_path / "again.tmx")
    assert read_map(tmp_path / "again.tmx").board.shapes == found.board.shapes


@pytest.mark.parametrize("terrain", ["rough", "impassable", "obstacle", "indoors"])
def test_a_tile_may_have_no_look(draw, terrain):
    found = draw.layers(
        f"""<tileset firstgid="9" name="own" tilewidth="100" tileheight="100" tilecount="1">
        <tile id="0"><properties><property name="terrain" value="{terrain}"/>
        <property name="look" value="None"/></properties></tile></tileset>
        <layer width="1" height="1"><data encoding="csv">9</data></layer>"""
    )
    assert [(it.terrain, it.look) for it in found.board.shapes] == [(terrain, "none")]
    assert found.warnings == ()


def test_a_cropped_picture_is_a_warning_with_both_sizes(brought):
    (warning,) = brought("photo-bigger-than-map.tmx").warnings
    assert "the picture is 2000 x 1500 pixels and the map 768 x 768" in warning


def test_an_everyday_class_gets_no_wild_guess(brought):
    spawn, npc = brought("everyday-classes.tmx").warnings
    assert spawn.endswith("did you mean 'deploy'?")
    assert "unknown class 'npc'" in npc and "did you mean" not in npc


@pytest.mark.parametrize("version", ["1", "2", "final"])
def test_the_property_version_is_the_players_own(draw, version):
    found = draw.layers(f'<properties><property name="version" value="{version}"/></properties>')
    assert (found.board.width, found.warnings) == (1200, ())


def test_a_road_may_be_a_line_and_needs_no_name(draw):
    found = draw.objects(
        """<object type="objective" x="100" y="300"><polyline points="0,0 400,0"/>
        <properties><property name="look" value="Road"/></properties></object>"""
    )
    assert found.warnings == ()
    assert found.report()["terrain"]["objective"]["bounds"] == [1, 2.45, 5, 3.55]


@pytest.mark.parametrize(("word", "look"), [("Path", "road"), ("hill", "hill"), ("copse", "wood")])
def test_an_everyday_word_is_told_its_class_and_look(draw, word, look):
    (warning,) = draw.objects(f'<object type="{word}" width="90" height="90"/>').warnings
    assert warning.endswith(f"with the look {look!r}?")

import base64
import gzip
import json
import math
import struct
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from game.core.errors import BadInput
from game.files.tiled import read_map

SAMPLES = Path(__file__).parent / "samples"
SAME = SAMPLES / "same-board"
REFUSED = {"missing_tsx.tmx": "absent.tsx", "isometric.tmx": "isometric"}
SQUARE = 'x="100" y="100" width="200" height="200"'


def terrain(found):
    return found.report()["terrain"]


def properties(**values):
    entries = "".join(f'<property name="{k}" value="{v}"/>' for k, v in values.items())
    return f"<properties>{entries}</properties>"


@pytest.mark.parametrize(
    "path",
    [p for p in sorted(SAME.rglob("*.tm[xj]")) if p.name not in REFUSED],
    ids=lambda p: p.name,
)
def test_the_same_board_saved_another_way(path):
    found = read_map(path)
    pond = 3.785 if path.name == "capsule.tmx" else 3.571
    assert found.report() == {
        "kind": "map",
        "size": [12, 12],
        "terrain": {
            "rough": {"area": 8.25, "bounds": [1, 2.5, 9.5, 8]},
            "impassable": {"area": pond, "bounds": [4.5, 6.5, 10, 8.366]},
            "obstacle": {"length": 3.414, "bounds": [2, 4, 5, 5]},
            "deploy": {"area": 48, "bounds": [0, 0, 12, 12]},
        },
    }
    assert [zone.name for zone in found.board.of("deploy")] == ["north", "south"]
    assert ["absent.png" in w for w in found.warnings] == [True] * ("missing" in path.name)


@pytest.mark.parametrize(("name", "cause"), REFUSED.items())
def test_a_refusal_names_its_cause(name, cause):
    with pytest.raises(BadInput, match=f"{name}.*{cause}"):
        read_map(SAME / name)


def test_sources_list_every_file_even_a_missing_one():
    assert {p.name for p in read_map(SAME / "template.tmx").sources} == {
        "template.tmx",
        "wood.tx",
        "hall.tx",
        "tiles.png",
    }
    assert SAME / "absent.png" in read_map(SAME / "missing_image.tmx").sources


def solid_difference(ours, theirs):
    """The box of whatever differs by more than a thin edge."""
    differs = ImageChops.difference(ours, theirs).convert("L").point(lambda v: 255 * (v > 12))
    return differs.filter(ImageFilter.MinFilter(3)).getbbox()


@pytest.mark.parametrize("name", ["objects.tmx", "objects.tmj", "layers.tmx", "layers.tmj"])
def test_tile_art_is_what_tmxrasterizer_drew(name):
    """The JSON files and the pictures were made from the .tmx files by Tiled 1.8."""
    path = SAMPLES / "rasterised" / name
    pictures = BytesIO(read_map(path).board.tile_art), path.with_suffix(".png")
    grey = Image.new("RGBA", (768, 768), "grey")
    ours, theirs = (Image.alpha_composite(grey, Image.open(p).convert("RGBA")) for p in pictures)
    assert solid_difference(ours.convert("RGB"), theirs.convert("RGB")) is None


def test_tile_objects_are_terrain_where_tmxrasterizer_drew_them():
    board = read_map(SAMPLES / "rasterised/objects.tmx").board
    ours = Image.new("L", (768, 768))
    for shape in board.of("impassable"):
        ImageDraw.Draw(ours).polygon([(x * 0.64, y * 0.64) for x, y in shape.points], 255)
    theirs = Image.open(SAMPLES / "rasterised/objects.png").convert("RGBA").getchannel("A")
    assert len(board.shapes) == 12
    assert solid_difference(ours, theirs.point(lambda v: 255 * (v > 127))) is None


def test_gzip_and_a_lingering_hexagon_bit(draw):
    raw = struct.pack("<144I", 2 | 1 << 28, *[0] * 143)
    text = base64.b64encode(gzip.compress(raw)).decode()
    found = draw.data(text, 'encoding="base64" compression="gzip"')
    assert terrain(found) == {"rough": {"area": 1, "bounds": [0, 0, 1, 1]}}


def test_an_infinite_map_is_cropped_to_the_tiles_it_shows(draw):
    found = draw.layers(
        """<layer><data encoding="csv"><chunk x="-4" y="-2" width="2" height="2">0,0,0,2</chunk>
        <chunk x="2" y="0" width="2" height="2">0,0,1,0</chunk></data></layer>
        <layer><data encoding="csv"/></layer>
        <layer visible="0"><data encoding="csv"><chunk x="40" y="0" width="1" height="1">2</chunk>
        </data></layer>
        <objectgroup><object type="indoors" x="0" y="0" width="100" height="100"/></objectgroup>""",
        infinite=1,
    )
    assert found.size == (12, 6)
    assert terrain(found) == {
        "rough": {"area": 4, "bounds": [0, 0, 2, 2]},
        "indoors": {"area": 4, "bounds": [6, 2, 8, 4]},
    }


def test_inches_and_oblong_tiles_set_the_size(draw):
    found = draw.layers(properties(**{" Inches": "24", "LOOK": "Snow "}), tileheight=50)
    assert (found.board.width, found.board.height, found.board.look) == (2400, 1200, "snow")


def test_a_fractional_offset_moves_a_tile_layer(draw):
    layer = '<layer width="1" height="1" offsetx="12.5"><data><tile gid="2"/></data></layer>'
    found = draw.layers(f'<group offsety="50">{layer}</group>')
    assert terrain(found)["rough"]["bounds"] == [0.125, 0.5, 1.125, 1.5]


def test_hidden_and_classless_things_are_no_terrain(draw):
    found = draw.layers(
        f"""<group visible="0"><objectgroup><object type="rough" {SQUARE}/></objectgroup></group>
        <objectgroup><object type="rough" visible="0" {SQUARE}/><object {SQUARE}/></objectgroup>"""
    )
    assert (found.board.shapes, found.warnings) == ((), ())


def test_names_ignore_case_and_spaces(draw):
    words = properties(**{"Look ": " WATER", " LOW": "True"})
    (pond,) = draw.objects(f'<object class=" Impassable " {SQUARE}>{words}</object>').board.shapes
    assert (pond.terrain, pond.look, pond.low) == ("impassable", "water", True)


@pytest.mark.parametrize(
    ("body", "warning"),
    [
        (
            f'<object id="7" type="ruogh" {SQUARE}/>',
            "object 7: unknown class 'ruogh'; did you mean 'rough'?",
        ),
        (f'<object type="rough" {SQUARE}>{properties(look="mrash")}</object>', "mean 'marsh'"),
        (f'<object type="rough" {SQUARE}>{properties(lok="marsh")}</object>', "mean 'look'"),
        (
            f'<object type="Forest" {SQUARE}/>',
            "mean 'rough' with the look 'wood', or 'impassable' with the look 'trees'?",
        ),
        (f'<object type="rough" {SQUARE}>{properties(look="swamp")}</object>', "mean 'marsh'"),
        (f'<object name="Rough" {SQUARE}/>', "set its class to 'rough'"),
        ('<object type="rough" x="-300" width="200" height="200"/>', "off the board"),
        (f'<object type="deploy" {SQUARE}/>', "one deploy zone"),
        (f'<object type="objective" {SQUARE}/>', "no name"),
    ],
)
def test_a_likely_slip_is_a_warning(draw, body, warning):
    (line,) = draw.objects(body).warnings
    assert warning in line


def test_tile_objects_inherit_from_their_tile(draw):
    house, wood = draw.objects('<object gid="4" y="100"/><object gid="2" y="300"/>').board.shapes
    assert (house.terrain, house.look, wood.terrain) == ("impassable", "house", "rough")
    assert house.points == ((0, 0), (100, 0), (100, 100), (0, 100))


def test_an_instance_overrides_its_json_template(draw):
    tileset = {"tilewidth": 50, "tileheight": 50, "objectalignment": "center", "type": "tileset"}
    draw.file("parts/set.tsj", json.dumps(tileset | {"tiles": [{"id": 0, "class": "rough"}]}))
    template = {
        "type": "template",
        "tileset": {"firstgid": 1, "source": "set.tsj"},
        "object": {"gid": 1, "properties": [{"name": "look", "value": "marsh"}]},
    }
    draw.file("parts/bog.tj", json.dumps(template))
    plain, changed = draw.objects(
        f"""<object template="parts/bog.tj" x="100" y="100"/>
        <object template="parts\\bog.tj" x="500" y="500" width="200" height="100">
        {properties(look="scree")}</object>"""
    ).board.shapes
    assert (plain.look, plain.points[0]) == ("marsh", (75, 75))
    assert (changed.look, changed.points[0]) == ("scree", (400, 450))


def test_json_from_before_tiled_1_2(draw):
    old = {
        **{"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "properties": {"inches": 8}},
        "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [0, 1]}],
        "tilesets": [
            {"firstgid": 1, "tilewidth": 8, "tileheight": 8}
            | {"tileproperties": {"0": {"terrain": "rough"}}}
        ],
    }
    found = read_map(draw.file("old.json", json.dumps(old).encode("utf-8-sig")))
    assert terrain(found) == {"rough": {"area": 16, "bounds": [4, 0, 8, 4]}}


@pytest.mark.parametrize("encoding", ["utf-16", "iso-8859-1"])
def test_xml_in_another_encoding_with_an_old_doctype(draw, encoding):
    text = f"""<?xml version="1.0" encoding="{encoding}"?>
    <!DOCTYPE map SYSTEM "map.dtd"><map width="9" height="9" tilewidth="99" tileheight="99">
    <objectgroup><object name="Þórr" type="rough" {SQUARE}/></objectgroup></map>"""
    assert read_map(draw.file("old.tmx", text.encode(encoding))).board.shapes[0].name == "Þórr"


def test_an_obstacle_is_a_closed_shapes_outline(draw):
    ring = '<object type="obstacle" x="100" y="100" width="1000" height="1000"><ellipse/></object>'
    found = draw.objects(ring)
    assert terrain(found)["obstacle"] == {"length": 31.416, "bounds": [1, 1, 11, 11]}
    points = found.board.shapes[0].points
    assert points[0] == points[-1]
    assert len(points) < 50
    assert all(abs(math.dist(point, (600, 600)) - 500) < 2 for point in points)


def test_a_turned_ellipse_has_true_bounds(draw):
    oval = '<object type="rough" x="500" width="800" height="400" rotation="45"><ellipse/></object>'
    x, y, reach = 5 + 2 / 2**0.5, 6 / 2**0.5, 10**0.5
    assert terrain(draw.objects(oval))["rough"] == {
        "area": round(8 * math.pi, 3),
        "bounds": pytest.approx([x - reach, y - reach, x + reach, y + reach], abs=0.0006),
    }


def test_overlaps_count_once_and_overhangs_not_at_all(draw):
    found = draw.objects(
        f"""<object type="rough" {SQUARE}/>
        <object type="rough" x="-100" y="-100" width="300" height="300"/>
        <object type="indoors"><polygon points="0,0 200,200 200,0 0,200"/></object>
        <object type="obstacle"><polyline points="1000,100 1500,100"/></object>"""
    )
    assert terrain(found) == {
        "rough": {"area": 7, "bounds": [0, 0, 3, 3]},
        "indoors": {"area": 2, "bounds": [0, 0, 2, 2]},
        "obstacle": {"length": 2, "bounds": [10, 1, 12, 1]},
    }


def test_a_point_is_a_round_objective(draw):
    found = draw.objects('<object name="Well" type="objective" x="600" y="600"><point/></object>')
    assert found.board.place("well")
    assert terrain(found)["objective"] == {"area": 3.142, "bounds": [5, 5, 7, 7]}


def test_adjoining_tiles_merge(draw):
    block = {(x, y) for x in range(2, 8) for y in range(2, 6)}
    assert [len(shape.points) for shape in draw.cells(block).board.shapes] == [4]
    ring = block - {(4, 3)}
    assert len(draw.cells(ring).board.shapes) == 2
    assert terrain(draw.cells(ring, gid=3))["obstacle"]["length"] == 24
    assert "counts as filled" in draw.cells(ring, gid=5).warnings[0]

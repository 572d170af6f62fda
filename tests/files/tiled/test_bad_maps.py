import base64
import zlib

import pytest
import zstandard

from game.core.errors import BadInput
from game.files.tiled import limits, read_map

ZLIB = 'encoding="base64" compression="zlib"'


def packed(raw):
    return base64.b64encode(raw).decode()


def test_every_fault_comes_at_once_with_its_place(draw):
    with pytest.raises(BadInput) as caught:
        draw.layers(
            """<properties><property name="inches" value="99"/></properties>
            <tileset firstgid="90" source="gone.tsx"/>
            <layer name="mud" width="2" height="2"><data encoding="csv">1,1,1</data></layer>
            <objectgroup><object id="1" name="wood" type="rough" x="nan"/>
            <object id="2" template="gone.tx"/>
            <object id="3" type="rough"><polyline points="0,0 100,0 100,100"/></object>
            <object id="4" type="impassable"><point/></object>
            <object id="5" type="rough"/></objectgroup>"""
        )
    assert [fault.partition("map.tmx: ")[2] for fault in caught.value.faults] == [
        "tileset 'gone.tsx': there is no such file",
        "line 7, layer 'mud': 2 x 2 needs 4 tiles, but the data holds only 3",
        "line 8, object 1 'wood': x is 'nan', which is not a usable number",
        "line 9, object 2: template 'gone.tx': there is no such file",
        'the map: the board would be 99" x 99", but each side must be 2" to 36": '
        "change the map's size or its property 'inches'",
        "line 10, object 3: an open polyline cannot be rough: close it",
        "line 11, object 4: a point cannot be impassable: draw a shape instead",
        "line 12, object 5: this rough has no size: draw it larger, or delete it",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (b"\x89PNG", "neither XML nor JSON"),
        ("<map>\n<layer></map>", "line 2: broken XML"),
        ('{"type": "map",\n oops}', "line 2: broken JSON"),
        ('{"type": "map", "layers": 3}', "'layers' must be a list"),
        ("<tileset/>", "not a Tiled map: the file holds 'tileset'"),
        ('<?xml version="1.0" encoding="runes"?><map/>', "encoding"),
        ('<!DOCTYPE m [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><map>&b;</map>', "entities"),
        ("<map>" + "<group>" * 9999, "nested too deeply"),
        ('{"a":' * 99999, "nested too deeply"),
        ('<map width="1" height="1" tilewidth="0" tileheight="1"/>', "at least 1"),
        ('<map infinite="1" tilewidth="1" tileheight="1"/>', "untick Infinite"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_is_no_map(draw, content, cause):
    with pytest.raises(BadInput, match=cause):
        read_map(draw.file("bad.tmx", content))


def test_a_folder_is_not_read(tmp_path):
    with pytest.raises(BadInput, match="not a file"):
        read_map(tmp_path)


@pytest.mark.parametrize(
    ("text", "attributes", "cause"),
    [
        ("1,x", 'encoding="csv"', "tile 2 is 'x'"),
        ("1,-1", 'encoding="csv"', "tile 2 is '-1'"),
        ("1,40", 'encoding="csv"', "has no tile 39"),
        ("1,1,1", 'encoding="csv"', "holds more"),
        ("!!", 'encoding="base64"', "not valid base64"),
        ("AAAA", 'encoding="base46"', "did you mean 'base64'"),
        (packed(zlib.compress(bytes(8))[:-5]), ZLIB, "damaged"),
        (packed(zlib.compress(bytes(10**7))), ZLIB, "holds more"),
        (packed(zstandard.compress(bytes(10**7))), ZLIB.replace("zlib", "zstd"), "holds more"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_tile_data(draw, text, attributes, cause):
    with pytest.raises(BadInput, match=f"layer 'ground': .*{cause}"):
        draw.data(text, attributes, width=2, height=1)


def test_templates_in_a_circle(draw):
    draw.file("a.tx", '<template><object template="b.tx"/></template>')
    draw.file("b.tx", '<template><object template="./a.tx"/></template>')
    with pytest.raises(BadInput, match=r"a\.tx.*b\.tx.*circle"):
        draw.objects('<object template="a.tx"/>')


def test_a_newer_format_is_refused(draw):
    with pytest.raises(BadInput, match="version is 3"):
        draw.layers('<properties><property name="erik-map-format" value="3"/></properties>')


def test_a_stated_size_is_refused_before_it_is_unpacked(draw):
    with pytest.raises(BadInput, match="too many tiles: the limit is 2,000,000"):
        draw.data("", ZLIB, width=10**5, height=10**5)


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("FILE_BYTES", "bytes"),
        ("ELEMENTS", "XML elements"),
        ("LAYERS", "layers"),
        ("OBJECTS", "objects"),
        ("VERTICES", "vertices"),
    ],
)
def test_each_limit_is_named(draw, monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 2)
    layer = '<objectgroup><object type="rough" width="90" height="90"/></objectgroup>'
    with pytest.raises(BadInput, match=f"too many {cause}.*the limit is 2"):
        draw.layers(layer * 3)


def test_a_flood_of_faults_is_cut_short(draw):
    with pytest.raises(BadInput, match=r"and 30 more$"):
        draw.objects("".join(f'<object id="{n}" x="?"/>' for n in range(80)))


def test_a_damaged_image_is_only_a_warning(draw):
    draw.file("torn.png", b"\x89PNG\r\n\x1a\n torn")
    found = draw.layers('<imagelayer><image source="torn.png"/></imagelayer>')
    assert "'torn.png' is left out: it is damaged" in found.warnings[0]
    assert found.board.tile_art == b""

import re
from pathlib import Path

import pytest

from game.campaign import Feud
from game.core.errors import BadInput
from game.core.model import Paint
from game.core.parts import PARTS
from game.core.setup import Recruit
from game.files import feuds, saves
from game.files.warbands import open_warband, read_warband, write_warband

SAMPLE = Path(__file__).parent / "samples" / "warband-2.toml"
MOSS = "#4f7a3a"


@pytest.fixture
def opened(tmp_path):
    def opened(text, suffix=".toml"):
        head = '[[figure]]\nname = "Ulf"\nkit = "axe"\n' if suffix == ".toml" else ""
        (path := tmp_path / f"band{suffix}").write_text(head + text, encoding="utf-8")
        return open_warband(path)

    return opened


def paints(found):
    return [recruit.paint for recruit in found.side.recruits]


def test_the_second_version_reads_and_is_written_whole(tmp_path):
    paint = Paint(
        "#a3362b", "#3d5a8a", "#b5541c", False, "woman", "Ulf", "freckled", "#f5d9c0", "bun", "",
        "striped", MOSS, "skirt", "#6a4c3a", "raven", "#d9b23a", "serpent", "#2c2a2a", "#6a3a78",
        "#e6dcc2",
    )  # fmt: skip
    band = read_warband(SAMPLE)
    assert band.recruits == (Recruit("Þóra", "erik=9 axe shield", paint=paint),)
    write_warband(band, tmp_path / "again.toml")
    assert read_warband(tmp_path / "again.toml") == band


def test_a_frozen_save_and_a_frozen_feud_keep_every_part():
    (thora,) = read_warband(SAMPLE).recruits
    saved = saves.read(SAMPLE.with_name("painted-2.erik"))
    assert saved.record.start.setup.sides[0].recruits == (thora,)
    kept = feuds.read(SAMPLE.parents[2] / "campaign" / "samples" / "version-2-painted.feud", Feud)
    assert kept.feud.men[0].paint == thora.paint


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ('Gender = "F"', {"sex": "woman"}),
        ('cloak = "Long, Moss"', {"cloak": "long", "cloak_colour": MOSS}),
        ('cloak = "dark green"', {"cloak_colour": "#006400"}),
        ('cloak = "fur cloak"', {"cloak": "fur"}),
        ("cloak = true\nbanner = false", {"cloak": "long", "banner": "none"}),
        ('Cloak_Color = "moss"', {"cloak_colour": MOSS}),
        ('hair = "long red"', {"haircut": "long", "hair": "#ff0000"}),
        ('head = "War Paint"', {"head": "war-paint"}),
        ('beard = "Mustache."', {"beard": True, "beard_style": "moustache"}),
        ('beard = true\nbeard-style = "forked"', {"beard": True, "beard_style": "forked"}),
        ('beard = "yes"', {"beard": True}),
        ('shield-design = "chequered"', {"design": "checks"}),
        ('skin = "olive"', {"skin": "#bd9060"}),
        ('base-colour = "moss"\ncloak = ""', {"rim": MOSS}),
    ],
)
def test_parts_are_read_as_people_type_them(opened, typed, meant):
    assert paints(opened(typed)) == [Paint(**meant)]


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ('cloak = "lnog"', "line 4: Ulf: unknown cloak 'lnog'; did you mean 'long'?"),
        ('cloak = "long gren"', "unknown colour 'gren'; did you mean 'green'?"),
        ('design = "dragon"', "unknown design 'dragon'; the choices are plain, halves"),
        ("sex = true", "unknown sex 'true'; the choices are man, woman"),
        ('rim = "#12"', "'#12' is not a colour"),
        ('cloak = "red"\ncloak-colour = "blue"', "line 5: Ulf: cloak-colour is given twice"),
        ("banner = {}", "banner must be words in quotes"),
    ],
)
def test_a_faulty_part_is_named(opened, typed, fault):
    with pytest.raises(BadInput, match=re.escape(fault)):
        opened(typed)


def test_a_roster_has_a_column_for_each_part_and_may_keep_its_own_notes(opened):
    found = opened(
        "Name,Kit,Sex,Cloak,Cloak colour,Shield,Shield colour,Head\n"
        "Ulf,axe,F,none,,x,moss,sculpted by me\nOrm,axe,M,lnog,moss,,,borrowed\n",
        ".csv",
    )
    assert paints(found) == [
        Paint(shield=MOSS, sex="woman", cloak="none"),
        Paint(sex="man", cloak_colour=MOSS),
    ]
    assert found.side.recruits[0].kit == "axe shield"
    head, cloak = found.warnings
    assert "'Head' is ignored" in head
    assert "line 3" in cloak
    assert "did you mean 'long'" in cloak


def test_figures_keep_their_faces_when_renamed_in_a_file(opened, tmp_path):
    def faces(band):
        return [recruit.face for recruit in band.recruits]

    band = opened("count = 2").side
    assert faces(opened('count = 2\nlooks-like = "Orm"').side) == ["Orm 1", "Orm 2"]
    write_warband(band, path := tmp_path / "saved.toml")
    path.write_text(path.read_text("utf-8").replace('name = "Ulf', 'name = "Bob'), "utf-8")
    assert read_warband(path).recruits[0].name == "Bob 1"
    assert faces(read_warband(path)) == faces(band) == ["Ulf 1", "Ulf 2"]


def test_the_manual_names_every_part():
    manual = (Path(__file__).parents[2] / "docs" / "warbands.md").read_text(encoding="utf-8")
    for words in PARTS.values():
        assert " ".join(f"`{word}`" for word in words) in manual

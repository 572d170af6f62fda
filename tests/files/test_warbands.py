from io import BytesIO
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from game.core.errors import BadInput
from game.core.model import Paint
from game.core.setup import Recruit, Side
from game.files import recruiting
from game.files.documents import tidy
from game.files.portraits import read_portrait
from game.files.warbands import open_warband, read_warband, survivors, with_kit, write_warband
from game.rules import RULE_SETS
from tests.story import Story

SAMPLES = Path(__file__).parent / "samples"
ROSTER = (SAMPLES / "roster.csv").read_text(encoding="utf-8")
BAND = (SAMPLES / "warband-1.toml").read_text(encoding="utf-8")
KITS = [
    ("Hrolf", "erik=9 great-axe mail-vest helm hero"),
    ("Sigrid", "erik=7 sword shield leather"),
    ("Ketil", "erik=6 spear javelin shield studded metal-cap"),
    ("Orm", "erik=6 longbow dagger leather-cap"),
    ("Hakon", "erik=8 axe shield hauberk metal-cap"),
    ("Bjorn", "axe off-hand=dagger"),
]


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bands")

    def opened(content, suffix=".toml", encoding="utf-8"):
        path = folder / f"band{suffix}"
        path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return open_warband(path)

    opened.folder = folder
    return opened


def kits(found):
    return [(recruit.name, recruit.kit) for recruit in found.side.recruits]


def faults(read, *arguments):
    with pytest.raises(BadInput) as caught:
        read(*arguments)
    return [fault.split(": ", 1)[1] for fault in caught.value.faults]


def test_the_first_version_still_reads():
    assert read_warband(SAMPLES / "warband-1.toml") == Side(
        "Þóra's Crew",
        (
            Recruit(
                "Þóra",
                "erik=9 great-axe mail-vest helm hero base=1",
                paint=Paint("#a3362b", "#3d5a8a", "#b5541c", beard=False),
                weapon_name="Apology",
                kills=3,
            ),
            Recruit("Björn", "axe off-hand=dagger leg-wound leader"),
        ),
    )


@pytest.mark.parametrize(
    "text",
    [
        ROSTER,
        ROSTER.replace(",", ";").replace("\n", "\r\n"),
        ROSTER.replace(",", "\t").replace("\n", "\r"),
        "sep=|\n" + ROSTER.replace(",", " | "),
        "My lads, 1066,,\n,,\n" + ROSTER.replace("\nOrm", "\n,,\n\nOrm") + "Total,36,\n",
        ROSTER.replace("name,erik,kit", " Name ,ERIK,Kit").replace("mail-vest", "Mail Vest"),
        ROSTER.replace(",9,", ',"9,0",').replace(",7,", ",7.00,").replace(",,", ",-,"),
        ROSTER.replace("sword shield leather", "Sword & Shield,\xa0Leather"),
        "".join(f",{line}\n" for line in ROSTER.splitlines()),
    ],
    ids=range(9),
)
def test_a_roster_as_people_save_it(opened, text):
    assert kits(opened(text, ".csv")) == KITS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac-roman"])
def test_names_survive_any_encoding(opened, encoding):
    found = opened("name;kit\nBjörn Skægg;axe\nÅsa;sword\n", ".CSV", encoding)
    assert kits(found) == [("Björn Skægg", "axe"), ("Åsa", "sword")]
    assert bool(found.warnings) == ("utf" not in encoding)


def test_a_roster_with_a_column_for_everything(opened):
    found = opened(
        "The Neighbours\n"
        "Name,Qty,Weapon,Shield,Armor,Leader,Base (in),Tunic colour,Points\n"
        'Ulf,,Great Axe,no,Mail Vest,yes,"1,2",Dark Red,12\n'
        "Thrall,2,spear,x,-,,,,\n",
        ".csv",
    )
    assert kits(found) == [
        ("Ulf", "great-axe mail-vest leader base=1.2"),
        ("Thrall 1", "spear shield"),
        ("Thrall 2", "spear shield"),
    ]
    assert (found.side.name, found.side.recruits[0].paint.tunic) == ("The Neighbours", "#8b0000")
    assert "'Points' is ignored" in found.warnings[0]


def test_a_roster_for_another_rule_set(opened):
    found = opened("Name,Class,Level,HD,Kit\nUlf,Fighter,2,,Battle Axe\nTroll,,,4,\n", ".csv")
    assert kits(found) == [("Ulf", "fighter level=2 battle-axe"), ("Troll", "hd=4")]
    assert found.rules == "vikings"


def test_a_rosters_faults_come_at_once(opened):
    text = "Title\nname,erik,kit,erik\nUlf,7,swrod,\n\n,,axe,\nOdd,7.5,axe,,oops\n"
    assert faults(opened, text, ".csv") == [
        "line 2: there are two erik columns",
        "line 3: Ulf: unknown word 'swrod'; did you mean 'sword'?",
        "line 5: a figure has no name",
        "line 6: 'oops' is in a column with no heading",
        "line 6: Odd: 'erik=7.5': erik is a whole number from 1 to 40",
    ]


def test_toml_as_people_type_it(opened):
    typed = BAND.replace("[[figure]]", "[[Figures]]").replace("weapon-name", "Weapon_Name")
    typed = typed.replace('kit = "erik=9 great-axe', 'ERIK = 9\nKit\xa0= "Great Axe,')
    found = opened(typed.replace("\n", "\r\n"), encoding="utf-8-sig")
    assert found.side == read_warband(SAMPLES / "warband-1.toml")


def test_a_warbands_faults_come_at_once(opened):
    text = '''nmae = """two
lines = [1]"""  # [[figure]]
[[figure]]
name = "Ulf"
kit = "swrod helm leader"
tunic = "gren"
kills = -1
[[figure]]
name = "Odd"
kti = "axe"
beard = "maybe"
'''
    assert faults(opened, text) == [
        "line 1: unknown key 'nmae'; did you mean 'name'?",
        "line 5: Ulf: unknown word 'swrod'; did you mean 'sword'?",
        "line 6: Ulf: unknown colour 'gren'; did you mean 'green'?",
        "line 7: Ulf: kills must be a whole number from 0 to 9,999, not -1",
        'line 9: Odd: he has no kit; write kit = "" for bare hands',
        "line 10: Odd: unknown key 'kti'; did you mean 'kit'?",
        "line 11: Odd: unknown beard 'maybe'; the choices are true, false, none, short, full, "
        "bushy, forked, plait, long, moustache, drooping",
    ]


@pytest.mark.parametrize(
    ("content", "suffix", "cause"),
    [
        ("", ".toml", "no figures"),
        ("version = 3\nnovelty = 1", ".toml", "line 1: this is version 3"),
        ("\nname = “Ulf”", ".toml", "line 2: broken TOML.*straight quotes"),
        ("a = " + "[" * 9999, ".toml", "nested too deeply"),
        ("a." * 99999 + "b = 1", ".toml", "nested too deeply"),
        ("#" * 1_000_001, ".toml", "the limit is 1 MB"),
        ('[[figure]]\nname = "Ulf"\nkit = ""\n' * 25, ".toml", "the limit is 24"),
        ('[[side]]\nwarband = "x"', ".toml", "this is a scenario"),
        ("name,kit\n" + "Ulf,axe\n" * 25, ".csv", "line 26: too many figures"),
        ("name,kit\n" + "Ulf,axe leader\n" * 2, ".csv", "line 3: Ulf: a side has only one leader"),
        ("Ulf,7,axe\n", ".csv", "no row names the columns"),
        ('name,kit\n"Ulf,axe\nOdd,axe\n', ".csv", "line 2: .*quotation mark"),
        (b"PK\x03\x04", ".xlsx", "the workbook is damaged"),
        (b"\xd0\xcf\x11\xe0", ".xls", "save it as .xlsx, .ods or CSV"),
    ],
    ids=range(14),
)
def test_a_refusal_names_its_cause(opened, content, suffix, cause):
    with pytest.raises(BadInput, match=cause):
        opened(content, suffix)


@given(
    st.sampled_from([(BAND, ".toml"), (ROSTER, ".csv")]), st.integers(0, 300), st.text(max_size=4)
)
def test_a_mangled_band_is_read_or_refused_by_name(opened, sample, at, noise):
    text, suffix = sample
    try:
        assert opened(text[:at] + noise + text[at + 3 :], suffix).side.recruits
    except BadInput as bad:
        assert all(f"band{suffix}: " in fault for fault in bad.faults)


NAMES = st.text(st.characters(codec="utf-8"), max_size=12).map(tidy).filter(bool)


@given(NAMES, NAMES, st.sampled_from(["", "erik=3 axe leader base=1.1"]))
def test_any_names_are_written_and_read_back(opened, title, name, kit):
    side = Side(title, (Recruit(name, kit, paint=Paint(hair="#102030"), weapon_name=title),))
    write_warband(side, opened.folder / "saved.toml")
    assert read_warband(opened.folder / "saved.toml") == side


def test_a_band_may_mix_the_words_of_two_rule_sets(tmp_path):
    band = read_warband(SAMPLES / "warband-1.toml")
    vikings = RULE_SETS["vikings"]
    rearmed = with_kit(band.recruits[0], vikings, "Fighter, Battle Axe")
    assert (rearmed.kit, rearmed.kits) == (band.recruits[0].kit, {"vikings": "fighter battle-axe"})
    mixed = Side("Mixed", (rearmed, Recruit("Odd", "thief sax")))
    write_warband(mixed, tmp_path / "mixed.toml", "vikings")
    assert read_warband(tmp_path / "mixed.toml") == mixed


def test_a_bad_band_does_not_replace_a_good_file(tmp_path):
    good = read_warband(SAMPLES / "warband-1.toml")
    write_warband(good, path := tmp_path / "crew.toml")
    with pytest.raises(BadInput, match=r"^Ulf: unknown word 'swrod'"):
        write_warband(Side("Worse", (Recruit("Ulf", "swrod"),)), path)
    assert read_warband(path) == good
    assert list(tmp_path.iterdir()) == [path]


def test_a_photograph_becomes_an_upright_portrait_that_travels(tmp_path):
    photo, notes = Image.new("RGB", (900, 600), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 450, 600))
    notes[0x0112] = 6  # the camera was held on its side
    photo.save(tmp_path / "ulf.jpg", exif=notes)
    portrait = read_portrait(tmp_path / "ulf.jpg")
    image = Image.open(BytesIO(portrait))
    assert (image.size, dict(image.getexif())) == ((256, 256), {})
    assert image.getpixel((240, 10))[0] > 200 > image.getpixel((10, 240))[0]
    side = Side("Crew", (Recruit("Ulf", "axe", portrait=portrait),))
    write_warband(side, tmp_path / "own/crew.toml")
    assert read_warband(tmp_path / "own/crew.toml") == side


@pytest.mark.parametrize("name", ["scan.png", "scan.tif"])
def test_a_16_bit_scan_keeps_its_greys(tmp_path, name):
    Image.new("I;16", (60, 40), 128 * 257).save(tmp_path / name)
    portrait = Image.open(BytesIO(read_portrait(tmp_path / name)))
    assert portrait.getpixel((99, 99)) == pytest.approx((128, 128, 128), abs=1)


def test_a_lost_photograph_is_only_a_warning(opened):
    found = opened('[[figure]]\nname = "Ulf"\nkit = "axe"\nportrait = "gone.jpg"')
    assert "line 4: Ulf has no portrait" in found.warnings[0]


@pytest.mark.parametrize(("fate", "kills"), [("dead", 1), ("out", 1), ("fled", 0)])
def test_a_survivor_is_credited_with_the_dead_and_those_who_are_out(fate, kills):
    story = Story([("erik=8 axe", 1, 1)], [("erik=5 axe", 1, 9)])
    end = story.battle.with_figure(replace(story[1], fate=fate, hurt_by=0))
    assert survivors(story.rules, story.battle, end, 0).recruits[0].kills == kills


def test_survivors_are_rested_and_keep_their_kills_and_injuries():
    ours = [("erik=8 axe", 1, 1), ("erik=7 javelin axe shield base=1", 3, 1), ("erik=6 axe", 5, 1)]
    story = Story(ours, [("erik=5 axe", 1, 9), ("erik=5 axe", 3, 9)])
    start = end = story.battle
    battered = replace(story[1].profile, lost=4, leg_wound=True, weapons=("axe",), shield=False)
    for figure in (
        replace(story[0], fate="dead"),
        replace(story[1], profile=battered),
        replace(story[2], profile=replace(story[2].profile, mortal_wound=True)),
        replace(story[3], fate="dead", hurt_by=1),
        replace(story[4], hurt_by=1),
    ):
        end = end.with_figure(figure)
    assert survivors(story.rules, start, end, 0).recruits == (
        Recruit("Arn", "erik=7 javelin axe shield leg-wound base=1", kills=1),
    )


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_random_bands_are_rated_named_and_can_be_saved(rules, tmp_path):
    for people in recruiting.peoples(rules):
        band = recruiting.random_band(rules, Random(people), 24, people)
        assert band == recruiting.random_band(rules, Random(people), 24, people)
        assert len({recruit.name for recruit in band.recruits}) == 24
        assert all(recruiting.roll_ratings(rules, r.kit, Random(0)) == r.kit for r in band.recruits)
        write_warband(band, tmp_path / "rolled.toml", rules.name)
        found = open_warband(tmp_path / "rolled.toml")
        assert (found.side, found.rules) == (band, rules.name)


@pytest.mark.parametrize("kit", ["ERIK 9 axe", "erik: 9, axe", "axe erik9"])
def test_a_rating_needs_no_equals_sign(opened, kit):
    (ulf,) = opened(f'[[figure]]\nname = "Ulf"\nkit = "{kit}"').side.recruits
    assert ulf.kit == "erik=9 axe"


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('[[figure]]\nname = "Ulf"\narmor = "leather"', "'armor'; did you mean 'kit'?"),
        ('[figure]\nname = "Ulf"\n[figure]\nname = "Odd"', "two brackets, as in [[figure]]"),
    ],
)
def test_a_common_slip_gets_the_advice_that_fits(opened, text, advice):
    with pytest.raises(BadInput) as bad:
        opened(text)
    assert advice in str(bad.value)

"""Rosters as people really keep them."""

import shutil
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from game.core.errors import BadInput
from game.files import library
from game.files.warbands import open_warband, write_warband

BROUGHT = Path(__file__).parent / "samples" / "brought"
ULF, ORM = ("Ulf", "erik=7 axe"), ("Orm", "erik=4 longbow")
TWO = "name,erik,kit\nUlf,7,axe\nOrm,4,longbow\n"
SHEET = "xl/worksheets/sheet2.xml"


def read(path):
    found = open_warband(path)
    kits = [(recruit.name, recruit.kit) for recruit in found.side.recruits]
    return kits, [warning.removeprefix(f"{path}: ") for warning in found.warnings]


@pytest.fixture
def roster(tmp_path):
    def roster(text, encoding="utf-8"):
        (path := tmp_path / "band.csv").write_bytes(text.encode(encoding))
        return read(path)

    return roster


@pytest.mark.parametrize(
    ("name", "kits", "warned"),
    [
        ("totals", [ULF, ("Orm", "erik=4 axe")], ["line 4: 'Totals' is left out"]),
        ("subheadings", [ULF, ORM], ["line 2: 'Huscarls' is left", "line 4: 'Archers' is left"]),
        ("footnote", [ULF, ORM], ["line 5: 'Last updated in May' is left out"]),
        ("nickname", [ULF], ["the column 'nickname' is ignored"]),
        ("weapon-1-2", [("Ulf", "erik=7 axe dagger")], []),
        ("helmet", [("Ulf", "erik=7 axe shield leather metal-cap")], []),
        ("wahr", [("Ulf", "axe shield")], []),
        ("caps-cp1252", [(it, ULF[1]) for it in ("BJÖRN", "HÅKON", "SØREN")], ["Windows-1252"]),
        ("dash-cp1252", [("Ulf — the Red", ULF[1])], ["Windows-1252"]),
    ],
)
def test_a_roster_that_someone_brought(name, kits, warned):
    found, warnings = read(BROUGHT / f"{name}.csv")
    assert found == kits
    assert all(part in warning for part, warning in zip(warned, warnings, strict=True))


@pytest.mark.parametrize(
    "row",
    [
        *("Band total:,11,", "Average,5.5,", "Gesamtwert,11,", ",11,", "Total,11,2 weapons"),
        *("Reserves,-,-", "* on loan", "Name,ERIK,Kit", "# a comment", "So" + " long" * 30),
    ],
)
def test_a_row_that_is_no_figure_is_left_out_with_a_warning(roster, row):
    kits, (warning,) = roster(TWO + row)
    assert kits == [ULF, ORM]
    assert warning.startswith("line 4: ") and "is left out" in warning


def test_unticked_boxes_and_own_columns_do_not_make_a_subheading_a_figure(roster):
    kits, warnings = roster("name,kit,leader,cost\nHuscarls,,FALSE,12\nUlf,axe,FALSE,12")
    assert kits == [("Ulf", "axe")]
    assert "'Huscarls' is left out" in warnings[1]


@pytest.mark.parametrize("header", ["name,erik,kit", "Names"])
def test_bare_names_are_a_band(roster, header):
    kits, _ = roster(f"{header}\nUlf\nOrm the Red\nTotal\nLast updated in May\n")
    assert kits == [("Ulf", ""), ("Orm the Red", "")]


def test_a_figure_with_no_kit_is_kept_but_not_in_silence(roster):
    assert roster(TWO + "Odd,5,\nArn,,none") == (
        [ULF, ORM, ("Odd", "erik=5"), ("Arn", "")],
        ["line 4: 'Odd' is read as a figure with no kit"],
    )


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        *(("Skill", "3"), ("Weapon skill", "4"), ("Names used", "x"), ("Figure", "Foundry V12")),
        *(("Name (Norse)", "Úlfr"), ("Rating", "***"), ("Class", "Huscarl"), ("Level", "2")),
        *(("Move", '6"'), ("Spear", "needs glue"), ("", "needs glue")),
    ],
)
def test_a_column_of_ones_own_is_ignored_with_a_warning(roster, heading, cell):
    kits, (warning,) = roster(f"name,erik,kit,{heading}\nUlf,7,axe,{cell}")
    assert kits == [ULF]
    assert "is ignored" in warning and heading in warning


def test_full_width_digits_are_numbers(roster):
    assert roster("name,erik,kit,base\nUlf,７,axe,１．２") == ([("Ulf", "erik=7 axe base=1.2")], [])


def test_a_misspelt_heading_gets_advice(roster):
    warning = "the column 'eirk' is ignored; did you mean 'erik'?"
    assert roster("name,eirk,kit\nUlf,7,axe") == ([("Ulf", "axe")], [warning])


@pytest.mark.parametrize(
    ("text", "kit"),
    [
        ("Main weapon,Weapon #2,Body armour\nUlf,Axe,Dagger,Leather", "axe dagger leather"),
        ("Weapon,Off hand,Helmet\nUlf,Axe,Dagger,Leather", "axe off-hand=dagger leather-cap"),
        ("Weapon,Helmet,Shield?\nUlf,Axe,no,VRAI", "axe shield"),
        ("Spear,Longbow,Helm,Horse\nUlf,x,,ИСТИНА,ja", "spear helm mounted"),
        ("Class,Weapon,Helmet\nUlf,Fighter,Sax,Yes", "fighter sax helmet"),
        ("kit,,\nUlf,axe,shield,leather", "axe shield leather"),
    ],
)
def test_kit_in_several_columns(roster, text, kit):
    assert roster(f"Name,{text}") == ([("Ulf", kit)], [])


@pytest.mark.parametrize(
    ("encoding", "called", "names"),
    [
        ("cp1251", "Windows-1251", ["Рюрик", "Святослав", "Ольга"]),
        ("cp1252", "Windows-1252", ["Þóra", "Guðrún"]),
        ("mac-roman", "Mac-Roman", ["Søren", "Bjørn"]),
    ],
)
def test_a_guessed_encoding_is_named(roster, encoding, called, names):
    kits, (warning,) = roster("name,kit\n" + "".join(f"{it},axe\n" for it in names), encoding)
    assert [name for name, _ in kits] == names
    assert f"read as {called}" in warning


@pytest.mark.parametrize("name", ["band.xlsx", "band.ods"])
def test_a_workbook_opens_as_it_is(name, home):
    kits, warnings = read(BROUGHT / name)
    assert kits == [("Björn", "erik=7 axe shield base=1.2"), ("Ольга", "erik=4 longbow")]
    assert warnings == [
        "only the sheet 'Band' is read, and not 'Notes'",
        "the column 'Painted' is ignored",
        "line 6: 'Total' is left out: it is a row of totals",
    ]
    (home / "warbands").mkdir(parents=True)
    shutil.copy(BROUGHT / name, home / "warbands")
    assert open_warband(library.find("warband", "band")).side.name == "Sea wolves"


def altered(folder, name, member, old, new):
    with ZipFile(BROUGHT / name) as book, ZipFile(folder / name, "w", ZIP_DEFLATED) as copy:
        assert old in book.read(member).decode()
        for each in book.namelist():
            content = book.read(each)
            changed = content.replace(old.encode(), new.encode()) if each == member else content
            copy.writestr(each, changed)
    return folder / name


@pytest.mark.parametrize(
    ("name", "member", "old", "new", "cause"),
    [
        ("band.xlsx", SHEET, "<sheetData>", "<sheetData>" + " " * 10**6, "1 MB unpacked"),
        ("band.xlsx", SHEET, 'r="B6"', 'r="XFD1048576"', "row 1,048,576 and column 16,384"),
        ("band.xlsx", SHEET, "</sheetData>", "", "damaged"),
        (
            *("band.ods", "content.xml", 'repeated="16384"'),
            *('repeated="16384" office:value-type="float" office:value="1"', "1,000,000 cells"),
        ),
        ("band.ods", "content.xml", "Axe", '<text:s text:c="999999999"/>', "1 MB unpacked"),
    ],
    ids=range(5),
)
def test_a_workbook_past_the_limits_is_refused(tmp_path, name, member, old, new, cause):
    with pytest.raises(BadInput, match=f"{name}: .*{cause}"):
        open_warband(altered(tmp_path, name, member, old, new))


def test_a_formula_with_no_result_is_a_warning(tmp_path):
    kits, warnings = read(altered(tmp_path, "band.xlsx", SHEET, "<v>4</v>", "<f>2+2</f>"))
    assert kits[1] == ("Ольга", "longbow")
    assert warnings[1].endswith("is read as empty: B5")


def test_a_written_band_has_a_table_for_each_figure(tmp_path):
    write_warband(open_warband(BROUGHT / "totals.csv").side, path := tmp_path / "band.toml")
    assert path.read_text(encoding="utf-8").count("[[figure]]\n") == 2

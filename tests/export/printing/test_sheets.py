import re
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from game.cli import main
from game.core.board import Board
from game.core.setup import Recruit, Side
from game.export.printing import rule_book
from game.export.printing.paper import Paper
from game.files import rulebook
from game.rules import RULE_SETS
from game.scene.drawing import system_fonts
from tests.battles import HOSTILE, ford
from tests.export.printing.printed import Printed

PAGES = {"erik": ["table", "erik"], "vikings": ["table", "bx", "vikings"]}
PAGES["ice"] = ["table", "bx", "ice"]
NUMBER = rb"(-?[\d.]+)"


def letters(words):
    return re.sub(r"[^A-Za-z0-9]", "", words)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_word_of_a_modes_rules_fits_one_letter_page_legibly(printed, rules):
    assert [page.name for page in rule_book.pages_of(RULE_SETS[rules])] == PAGES[rules]
    sheet = printed(ford(rules), "rules", size="letter")
    assert len(sheet.pages) == 1
    everything = letters(sheet.words)
    for rule in (rule for name in PAGES[rules] for rule in rulebook.page(name).rules):
        assert letters(rule.words) in everything, rule.number
    assert min(size for *_, size in sheet.texts) >= 6.5
    sheet.assert_within_margins()


@pytest.mark.parametrize(
    ("rules", "kit", "true", "false"),
    [
        ("erik", "erik=9 sword", "Hits under his present ERIK", "under 9"),
        ("erik", "erik=9 sword", "Moves under his present ERIK", "9 of 9"),
        ("vikings", "fighter bow", "Arrows 6 at the start", "6 of 6"),
        ("vikings", "fighter sword", "(1 down, and no berserker standing)", "(1 down)"),
        ("ice", "magician dagger", "Talents 1 at the start", "1 of 1"),
        ("ice", "skald sword mounted", 'Move 8", or 4" in snow', 'Move 8" '),
        ("ice", "fighter sword shield defending", "AC 7", "AC 5"),
    ],
)
def test_a_roster_says_nothing_that_play_makes_false(printed, rules, kit, true, false):
    sides = tuple(Side(name, (Recruit(name, kit),)) for name in ("Arne", "Bo"))
    words = printed(replace(ford(rules), sides=sides), "rosters").words
    assert true in words and false not in words


def test_a_letter_that_the_games_fonts_lack_is_printed_from_the_machines(printed):
    if not system_fonts.with_letter("あ", (".ttf", ".otf", ".ttc")):
        pytest.skip("this machine has no Japanese font")
    sides = tuple(Side(name, (Recruit(name, "erik=7"),)) for name in ("Arne あ", "Bo"))
    sheet = printed(replace(ford(), sides=sides), "rosters")
    assert "Arne あ, the leader" in sheet.words
    sheet.assert_within_margins()


def test_the_switches_in_force_are_listed_and_the_other_values_struck_out(printed):
    sheet = printed(replace(ford(), switches={"bows": "slow"}), "rules")
    assert "bows=slow (E23)" in sheet.words
    assert "wounds=sap (E4)" in sheet.words
    words = rule_book.words_in_force(rulebook.rules()["E23"].blocks[-1], {"bows": "slow"})
    assert [(it.text, it.state) for it in words if it.state] == [("printed", "off"), ("slow", "on")]


@pytest.mark.parametrize(
    ("size", "page", "board", "sheets"),
    [
        ("a4", (b"595.28", b"841.89"), Board(), 4),
        ("letter", (b"612", b"792"), Board(1450, 700), 3),
    ],
)
def test_the_board_is_true_size_and_each_sheet_has_a_true_inch(printed, size, page, board, sheets):
    pdf = printed(replace(ford(), board=board, tie_break=""), "board", size=size)
    assert (pdf.sizes, len(pdf.pages)) == ({page}, sheets)
    tiles = []
    for drawing in pdf.pages:
        assert re.search(rb" 72\.00 -72\.00 re S", drawing)
        placing = rb"%b 0 0 %b [\d. ]+ cm /I" % (NUMBER, NUMBER)
        tiles += [(float(w) / 72, float(h) / 72) for w, h in re.findall(placing, drawing)]
    assert (
        tiles
        == {
            4: [(6.25, 6.25), (6, 6.25), (6.25, 6), (6, 6)],
            3: [(5.25, 7), (5.25, 7), (4.5, 7)],
        }[sheets]
    )
    pdf.assert_within_margins()


def test_a_roster_has_every_figure_with_a_box_for_each_point(printed):
    Image.new("RGB", (8, 8)).save(photo := BytesIO(), "JPEG")
    ogre = Recruit("Grendel", "hd=9 hp=200 ac=5 damage=d10", portrait=photo.getvalue())
    men = tuple(Recruit(f"Thrall {n}", "fighter hp=3 spear") for n in range(24))
    sides = Side("One", (ogre,)), Side("Many", men)
    pdf = printed(replace(ford("vikings"), board=Board(), sides=sides), "rosters")
    assert all(recruit.name in pdf.words for recruit in (ogre, *men))
    assert sum(page.count(b" 15.00 -15.00 re S") for page in pdf.pages) == 200 + 24 * 3
    assert sum(page.count(b" Do") for page in pdf.pages) == 25 + 1
    pdf.assert_within_margins()


def test_names_stay_text(printed):
    names = (*HOSTILE[:2], "{nb} **bold** --under--", r") Tj \ (", "Ярослав", "W" * 60)
    first, second = ford().sides
    recruits = (replace(it, name=name) for it, name in zip(first.recruits, names, strict=True))
    sides = replace(first, name="W" * 60, recruits=tuple(recruits)), second
    pdf = printed(replace(ford(), title="W" * 60, briefing="{nb} " * 999, sides=sides), "rosters")
    assert all(name in pdf.words for name in names[:-1])
    pdf.assert_within_margins()


@settings(max_examples=3)
@given(st.lists(st.text(max_size=60), min_size=20, max_size=30))
def test_any_text_can_be_printed(names):
    paper = Paper("a4", names[0])
    for name in names:
        paper.page(name, name)
    assert bytes(paper.pdf.output()).startswith(b"%PDF")


@pytest.mark.parametrize(
    ("flags", "fault"),
    [
        (["--output", "x.pdf", "--paper", "leter"], "did you mean 'letter'?"),
        (["--output", "x.pdf", "--only", "roster"], "did you mean 'rosters'?"),
        (["--output", "x.png"], "must end in .pdf"),
        ([], "--output"),
    ],
)
def test_bad_flags_exit_2_and_write_nothing(flags, fault, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="2"):
        main(["print", *flags])
    assert fault in capsys.readouterr().err
    assert not list(tmp_path.glob("x.*"))


def test_the_command_writes_the_parts_that_are_asked_for(tmp_path):
    path = tmp_path / "rules.pdf"
    with pytest.raises(SystemExit, match="0"):
        main(["print", "--rules", "ice", "--only", "rules", "--output", str(path)])
    assert len(Printed(path.read_bytes(), []).pages) == 1

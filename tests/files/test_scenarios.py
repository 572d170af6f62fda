import json
import re
import tomllib
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from game.ai import computer
from game.analysis.simulation import play_out
from game.cli import main
from game.core.board import Board
from game.core.errors import BadInput
from game.core.match import Match
from game.core.setup import Goal, GoalKind
from game.core.victory import progress
from game.files import library, saves
from game.files.positions import position, write_scenario
from game.files.readiness import check_setup
from game.files.scenarios import load_setup, on_board, open_scenario, read_scenario
from game.files.tiled import write_map
from game.files.toml_text import Lines
from game.files.warbands import open_warband
from game.rules import rule_set
from tests.story import box

SAMPLES = Path(__file__).parent / "samples"
SCENARIOS = sorted(path.stem for path in library.shipped_folder("scenario").glob("*.toml"))
WARBANDS = sorted(library.shipped_folder("warband").glob("*.toml"))


def erik(capsys, *arguments):
    with pytest.raises(SystemExit) as stopped:
        main([str(argument) for argument in arguments])
    return stopped.value.code, *capsys.readouterr()


def test_the_first_version_still_reads():
    found = open_scenario(SAMPLES / "scenario-1.toml")
    setup = found.setup
    assert (setup.title, setup.round_limit, setup.deploy) == ("The Midden", 12, False)
    assert setup.switches == {"shuffle": "on", "bows": "slow", "wounds": "separate"}
    assert [side.goals for side in setup.sides] == [
        (Goal("hold", "midden", 3), Goal("kill-leader")),
        (Goal("loot", "midden", 2, "bottom"),),
    ]
    sigrid, *thralls = check_setup(setup).side(1)
    assert (sigrid.at, sigrid.profile.life, sigrid.profile.start) == ((600, 850), 4, 7)
    assert [figure.name for figure in thralls] == ["Thrall 1", "Thrall 2"]
    assert {"starter.tmx", "terrain.tsx", "roster.csv"} < {path.name for path in found.sources}


def test_every_fault_comes_at_once_with_those_of_its_warbands(tmp_path):
    (lads := tmp_path / "lads.csv").write_text("name,kit\nUlf,swrod\n", encoding="utf-8")
    (path := tmp_path / "fight.toml").write_text(
        """map = "starter"
        round-limt = 9
        tie-break = "miden"
        switches = { shufle = true, bows = "fast" }
        [[side]]
        warband = "lads"
        wins = [
            "brake",
            { kind = "escape" },
        ]
        [[side]]
        warband = "sea-wolves"
        figures = ["Hrolf", "Sigird"]
        wins = { kind = "loot", place = "midden", edge = "top", count = 3 }
        """,
        encoding="utf-8",
    )
    with pytest.raises(BadInput) as caught:
        read_scenario(path)
    assert [fault.removeprefix(f"{path}: ") for fault in caught.value.faults] == [
        "line 2: unknown key 'round-limt'; did you mean 'round-limit'?",
        "line 3: unknown place 'miden'; did you mean 'midden'?",
        "line 4: unknown ERIK switch 'shufle'; did you mean 'shuffle'?",
        "line 4: unknown value of bows 'fast'; the choices are printed, slow",
        f"line 6: {lads}: line 2: Ulf: unknown word 'swrod'; did you mean 'sword'?",
        "line 8: unknown way to win 'brake'; did you mean 'break'?",
        "line 9: escape needs an edge",
        "line 13: Sigird: unknown figure 'Sigird'; did you mean 'Sigrid'?",
        "line 14: loot needs 3 figures to get away, and the side has 2",
    ]


VALUES = st.sampled_from(
    ['""', "-1", "1e999", "nan", "true", "[]", "[[1]]", "{}", '"."', "1979-05-27 07:32:00"]
)


@given(st.integers(0, 40), VALUES)
def test_any_value_in_any_place_is_read_or_refused(tmp_path_factory, index, value):
    folder = tmp_path_factory.getbasetemp()
    text = (SAMPLES / "scenario-1.toml").read_text(encoding="utf-8")
    lines = text.replace("warband-1.toml", "ravens").replace("roster.csv", "sea-wolves").split("\n")
    pairs = [n for n, line in enumerate(lines) if " = " in line]
    chosen = pairs[index % len(pairs)]
    lines[chosen] = f"{lines[chosen].partition(' = ')[0]} = {value}"
    (folder / "mangled.toml").write_text("\n".join(lines), encoding="utf-8")
    try:
        assert len(load_setup(str(folder / "mangled.toml")).sides) == 2
    except BadInput as bad:
        assert all("mangled.toml: " in fault for fault in bad.faults)


def test_lines_are_found_through_all_of_tomls_syntax():
    text = """a = '''x
    [no]''' # "
    "b.c" . d = [ 1979-05-27 07:32:00,
      { e = "]\\"" }, ]
    [[f]]
    [[f.g]]
    [[f]]
    [[f.g]]
    [[f.g]]
    h = 1
    """
    assert tomllib.loads(text)["f"][1]["g"][1] == {"h": 1}
    lines = Lines(text).of
    assert [lines["a",], lines["b.c", "d", 1, "e"], lines["f", 1, "g", 1, "h"]] == [1, 4, 10]


def river(gap):
    left = box("impassable", 0, 5, 6, 7, look="water")
    return Board(shapes=(left, box("impassable", 6 + gap, 5, 12, 7, look="water")))


def test_sides_that_can_never_meet(tmp_path):
    write_map(river(0.65), tmp_path / "narrow.tmx")
    with pytest.raises(BadInput, match=r"narrow\.tmx: the sides can never meet"):
        load_setup(board=str(tmp_path / "narrow.tmx"))
    assert check_setup(on_board(load_setup(), river(0.81))).figures


def test_a_wall_does_not_keep_the_sides_apart():
    pen = box("obstacle", -1, 6, 13, 14)
    assert check_setup(on_board(load_setup(), Board(shapes=(pen,)))).figures


def test_a_goal_that_cannot_be_reached():
    setup = on_board(load_setup(), Board(shapes=(box("impassable", 0, 11, 12, 12),)))
    leaving = replace(setup.sides[0], goals=(Goal("escape", edge="bottom"),))
    with pytest.raises(BadInput, match="Sea Wolves can never reach the bottom edge"):
        check_setup(replace(setup, sides=(leaving, setup.sides[1])))


def test_a_zone_too_small_for_its_band():
    with pytest.raises(BadInput, match=r"shield-wall on the-yard: .* holds only \d+ of 12"):
        load_setup("shield-wall", board="the-yard")


def test_another_map_must_have_the_places_that_decide_the_fight():
    assert load_setup(board="starter").tie_break == ""
    with pytest.raises(BadInput, match="unknown place 'the barrow'"):
        load_setup("the-barrow", board="starter")


def test_warnings_reach_the_caller():
    board, warnings = SAMPLES.parent / "tiled/samples/same-board/missing_image.tmx", []
    load_setup(board=str(board), warnings=warnings)
    assert ["absent.png" in warning for warning in warnings] == [True]


def test_a_chosen_preset_replaces_the_scenarios():
    assert load_setup("the-barrow").switches["shuffle"] == "on"
    assert load_setup("the-barrow", preset="printed").switches["shuffle"] == "off"


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_shipped_scenario_plays_and_its_position_can_be_saved(name, tmp_path):
    setup = load_setup(name)
    assert setup.briefing
    assert open_scenario(library.find("scenario", name)).warnings == ()
    rules = rule_set(setup.rules)
    match = Match.begin(rules, setup, 3)
    match.play(computer("thrall", 3, 0), computer("thrall", 3, 1))
    battle = next(e.after for e in match.record.line() if e.after.round == match.battle.round)
    saved = position(rules, battle)
    write_scenario(saved, tmp_path / "later.toml")
    assert load_setup(str(tmp_path / "later.toml")) == saved

    def state(battle):
        fighters = [figure for figure in battle.figures if figure.fighting]
        return [(f.name, f.at, f.radius, rules.strength(f.profile)[0]) for f in fighters]

    def scores(battle):
        ways = [way for side in (0, 1) for way in progress(battle, side)]
        return [(way.done, way.needed) for way in ways if not way.goal.kind.startswith("hold")]

    again = check_setup(saved)
    assert (state(again), scores(again), saved.first) == (
        state(battle),
        scores(battle),
        battle.turn,
    )
    assert {path.name for path in tmp_path.iterdir()} == {"later.toml", "later.tmx"}


MID_FIGHT = """map = "the-beach"
[[side]]
warband = "ravens"
wins = [{ kind = "loot", place = "the churchyard", edge = "bottom", count = 3 }, "break"]
sacks = [[2, 7]]
figures = [
    { name = "A", kit = "erik=7 axe", at = [6, 7], fate = "dead" },
    { name = "B", kit = "erik=7 axe", at = [6, 7], loot = true },
    { name = "C", kit = "erik=7 axe", fate = "escaped", loot = true },
    { name = "D", kit = "erik=7 axe" },
]
[[side]]
warband = "the-fyrd"
first = true
"""


def mid_fight(folder, old="", new="", rules="erik"):
    (folder / "mid.toml").write_text(MID_FIGHT.replace(old, new), encoding="utf-8")
    return load_setup(str(folder / "mid.toml"), rules=rules)


def test_a_scenario_starts_with_its_fallen_and_its_loot(tmp_path):
    battle = check_setup(mid_fight(tmp_path))
    assert [figure.fate for figure in battle.side(0)] == ["dead", "fighting", "escaped", "fighting"]
    assert [sack.carrier for sack in battle.loot] == [1, 2, -1]
    assert battle.loot[2].at == (200, 700)
    assert [(way.done, way.needed) for way in progress(battle, 0)[:1] + progress(battle, 1)] == [
        (1, 3),
        (1, 3),
    ]
    saved = position(rule_set("erik"), battle)
    write_scenario(saved, tmp_path / "again.toml")
    assert load_setup(str(tmp_path / "again.toml")) == saved
    assert (saved.first, saved.sides[0].sacks) == (1, ((200, 700),))


@pytest.mark.parametrize("rules", ["erik", "vikings", "ice"])
def test_the_named_side_starts_and_nobody_wavers_over_old_losses(tmp_path, rules):
    setup = mid_fight(tmp_path, rules=rules)
    book = rule_set(rules)
    under_way = book.under_way(replace(check_setup(setup), round=1))
    under_way |= {"morale": "printed"} if "morale" in setup.switches else {}
    for seed in range(3):
        match = Match.begin(book, replace(setup, switches=setup.switches | under_way), seed)
        match.play(computer("thrall", seed, 0), computer("thrall", seed, 1))
        assert next(event.after.turn for event in match.events if event.after.turn >= 0) == 1
        checks = [event for event in match.events if (event.kind, event.side) == ("waver", 0)]
        assert all(event.facts["lost"] > 1 for event in checks)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("sacks = [[2, 7]]", "first = true", "only one side can go first"),
        ("[[2, 7]]", "[2, 7]", "sacks must be a list of spots"),
        ("[[2, 7]]", "[[2, 70]]", "a sack lies off the board"),
        ("count = 3", "count = 2", "more sacks are placed (3) than its goals have (2)"),
        ('"dead"', '"ded"', "did you mean 'dead'?"),
        ('"escaped"', '"fled"', "C is out of the fight and can carry no loot"),
        ("first = true", 'wins = "kill-leader"', "have won before it starts"),
    ],
)
def test_a_position_that_makes_no_sense_is_refused(tmp_path, old, new, fault):
    with pytest.raises(BadInput, match=re.escape(fault)):
        mid_fight(tmp_path, old, new)


def test_a_folder_is_no_file_to_check(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fen").mkdir()
    assert erik(capsys, "check", "fen") == (2, "", "erik: fen: that is a folder\n")


def test_the_box_has_every_way_to_win():
    setups = [read_scenario(library.find("scenario", name)) for name in SCENARIOS]
    kinds = {goal.kind for setup in setups for side in setup.sides for goal in side.goals}
    assert kinds == set(get_args(GoalKind))


@pytest.mark.parametrize("path", WARBANDS, ids=lambda path: path.stem)
def test_a_shipped_warband_reads_without_a_warning(path):
    assert open_warband(path).warnings == ()


def test_the_players_files_never_hide_or_stop_others(home, capsys):
    (folder := home / "warbands").mkdir(parents=True)
    (folder / "broken.toml").write_bytes(b"\0\1\2")
    (folder / "ravens.csv").write_bytes((SAMPLES / "roster.csv").read_bytes())
    listed = json.loads(erik(capsys, "list", "--json")[1])["warbands"]
    assert {"broken", "ravens", "ravens.csv"} < set(listed)
    assert load_setup(warbands=["ravens.csv", "Sea Wolves"]).sides[0].recruits[0].name == "Hrolf"
    assert library.new_path("warband", "../Ravens") == folder / "ravens-2.toml"


def test_check_tells_each_kind_of_file(capsys, tmp_path):
    saves.write(tmp_path / "game.erik", play_out(load_setup("holmgang"), ("thrall",) * 2, 1).record)
    for path, kind, words in (
        (SAMPLES / "roster.csv", "warband", "erik=9 great-axe mail-vest helm hero"),
        (SAMPLES / "scenario-1.toml", "scenario", "Hold midden (3)"),
        ("starter", "map", "pond, hut"),
        (tmp_path / "game.erik", "save", "Holmgang"),
    ):
        assert words in erik(capsys, "check", path)[1]
        assert json.loads(erik(capsys, "check", path, "--json")[1])["kind"] == kind


@pytest.mark.parametrize("name", ["gone.toml", "the-frod", ".", "x" * 5000, __file__], ids=range(5))
def test_check_refuses_on_standard_error(capsys, name):
    code, out, error = erik(capsys, "check", name, "--json")
    assert (code, out) == (2, "")
    assert error.startswith("erik: ")


@pytest.mark.parametrize("page", ["warbands.md", "scenarios.md"])
def test_the_manuals_examples_check_out(capsys, tmp_path, page):
    text = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
    examples = re.findall(r"```(toml|csv)\n(.*?)```", text, re.DOTALL)
    assert examples
    for suffix, example in examples:
        (path := tmp_path / f"example.{suffix}").write_text(example, encoding="utf-8")
        code, _, warnings = erik(capsys, "check", path)
        assert (code, warnings) == (0, "")

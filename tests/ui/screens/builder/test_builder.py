import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace
from PIL import Image

from game.core.match import Match
from game.core.setup import Recruit, Side
from game.files import library
from game.files.warbands import read_warband, survivors
from game.rules import RULE_SETS
from game.ui.screens.builder import BuilderScreen, outfit
from game.ui.screens.result import ResultScreen
from game.ui.screens.setup import SetupScreen
from game.ui.screens.survivors import SurvivorsDialog
from game.ui.screens.title import TitleScreen
from tests.battles import fought
from tests.ui.driver import VIEWS

LONG = "Þorgerðr Hölgabrúðr the Extraordinarily Long-Winded of Møre"
WOLVES = library.shipped_folder("warband") / "sea-wolves.toml"


@pytest.fixture
def bench(driver):
    driver.show(TitleScreen(driver.app))
    driver.press("W")
    return driver.app.screen


def saved():
    return {path.stem: read_warband(path) for path in library.own_folder("warband").glob("*.toml")}


def retype(driver, label, words):
    driver.click(label)
    driver.press("Ctrl+U")
    driver.type(words)
    driver.press("Esc")


def test_a_band_is_built_and_saved_by_mouse(driver, bench, tmp_path):
    Image.new("RGB", (80, 60), "green").save(photo := tmp_path / "mine.png")
    bench.open(WOLVES)
    driver.run(0)
    retype(driver, "Band's name", "Wet Dogs")
    driver.click("Bjorn")
    retype(driver, "Figure's name", "Ulf")
    for label in ("Weapons: Javelin", "One more", "Off hand: Shield", "Headgear: Helm"):
        driver.click(label)
    retype(driver, "Weapon's name", "Tickler")
    for label in ("Ratings", "Roll each battle", "Base", '0.9"', "Paint"):
        driver.click(label)
    for label in ("Clothes", "Tunic: moss", "Hair", "Hair colour: woad", "Shield"):
        driver.click(label)
    driver.click("Shield colour: another")
    driver.type("gold")
    driver.press("Enter")
    driver.drop(photo)
    driver.click("Save")
    ulf = next(it for it in saved()["wet-dogs"].recruits if it.name == "Ulf")
    assert ulf.kit == "javelin axe javelin shield helm base=0.9"
    assert (ulf.paint.tunic, ulf.paint.shield, ulf.paint.hair) == ("#4f7a3a", "#ffd700", "#3d5a8a")
    assert (ulf.weapon_name, ulf.portrait[:2]) == ("Tickler", b"\xff\xd8")
    assert saved()["wet-dogs"] == bench.side
    assert read_warband(WOLVES).name == "Sea Wolves"


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_rolled_band_is_dressed_and_saved_by_keys_alone(driver, bench, rules):
    bench.choose_rules(rules)
    driver.press("R", "Enter", "A", "C", "Del", "L")
    before = bench.recruit
    while not (bench.controls.focus or ("",))[0].startswith("Weapons: S"):
        driver.press("Tab")
    driver.press("Space", "S")
    (band,) = saved().values()
    assert len(band.recruits) == 7
    assert band.recruits[0].name == before.name
    assert bench.rules.kit_of(band.recruits[0]) != bench.rules.kit_of(before)


def test_the_model_changes_as_he_is_dressed(driver, bench, monkeypatch):
    shown, showpiece = [], driver.app.studio.showpiece
    monkeypatch.setattr(
        driver.app.studio,
        "showpiece",
        lambda *it, **how: shown.append(it[0]) or showpiece(*it, **how),
    )
    bench.open(WOLVES)
    driver.run(0)
    for label in ("Weapons: Crossbow", "Armour: Hauberk", "Standing: Mounted"):
        driver.tap(label)
    hrolf = [model for model in shown if model.name == "Hrolf"][-1]
    assert (hrolf.weapon, hrolf.armour, hrolf.mount) == ("crossbow", "hauberk", "horse")


def test_a_typed_name_is_undone_whole(driver, bench):
    before = bench.side
    retype(driver, "Figure's name", "Snorri")
    driver.press("Z")
    assert bench.side == before
    driver.press("Y")
    assert bench.recruit.name == "Snorri"


def test_unsaved_work_outlasts_the_game_and_is_asked_about(driver, bench, home):
    driver.press("A")
    driver.run(0.6)
    again = driver.show(BuilderScreen(driver.app))  # as after a crash: the first was never closed
    assert again.side == bench.side
    again.open(WOLVES)
    driver.run(0)
    assert driver.sees("has unsaved changes")
    driver.press("Enter")
    assert list(saved().values()) == [bench.side]
    assert again.side.name == "Sea Wolves"
    assert not list((home / "unfinished").iterdir())


def test_work_that_was_thrown_away_can_be_undone(driver, bench):
    driver.press("A")
    mine = bench.side
    driver.press("N", "N", "Z")
    assert bench.side == mine
    driver.press("Esc", "N", "W")
    assert driver.app.screen is not bench
    assert driver.app.screen.side == mine


def test_a_saved_band_is_replaced_unless_it_is_renamed_and_both_are_kept(driver, bench):
    bench.open(WOLVES)
    driver.press("S", "A", "S")
    assert [len(band.recruits) for band in saved().values()] == [7]
    retype(driver, "Band's name", "Pups")
    driver.press("S")
    driver.click("Keep both")
    assert sorted(band.name for band in saved().values()) == ["Pups", "Sea Wolves"]


def test_a_nameless_figure_is_pointed_out_and_nothing_is_written(driver, bench):
    retype(driver, "Figure's name", " ")
    driver.press("A", "S")
    assert driver.sees("This figure needs a name.")
    assert (bench.index, saved()) == (0, {})


def test_a_folder_that_cannot_be_written_loses_nothing(driver, home):
    home.write_text("a file where the folder should be")
    bench = driver.show(BuilderScreen(driver.app))
    driver.press("A", "Esc", "Enter")
    assert driver.sees("cannot be written")
    assert (driver.app.screen, len(bench.side.recruits)) == (bench, 2)


def test_the_first_version_of_unfinished_work_is_still_read(driver, home):
    (home / "unfinished").mkdir(parents=True)
    sample = Path(__file__).with_name("samples") / "unfinished-warband-1.json"
    shutil.copy(sample, home / "unfinished" / "warband.json")
    recruit = BuilderScreen(driver.app).recruit
    assert (recruit.name, recruit.kits, recruit.kills) == ("Þórr", {"ice": "thief dagger"}, 2)


def test_the_second_version_of_unfinished_work_keeps_its_parts(driver, home):
    (home / "unfinished").mkdir(parents=True)
    sample = Path(__file__).with_name("samples") / "unfinished-warband-2.json"
    shutil.copy(sample, home / "unfinished" / "warband.json")
    recruit = BuilderScreen(driver.app).recruit
    assert (recruit.face, recruit.paint.banner) == ("Ulf", "serpent")


@pytest.mark.parametrize(
    "content",
    [
        "{",
        '{"version": 3, "work": {}}',
        '{"version": 1, "work": {"side": {"name": "", "recruits": []}, "rules": "erik"}}',
        '{"version":1,"work":{"side":{"name":"","recruits":[{"name":"","kit":"gun"}]},"rules":"ice"}}',
    ],
)
def test_damaged_unfinished_work_is_moved_aside(driver, home, content):
    (home / "unfinished").mkdir(parents=True)
    (home / "unfinished" / "warband.json").write_text(content)
    driver.show(BuilderScreen(driver.app))
    assert driver.sees("could not be read")
    assert (home / "unfinished" / "warband.unread").read_text() == content


def test_bad_files_are_named_and_change_nothing(driver, bench, tmp_path):
    before = bench.side
    (photo := tmp_path / "not-a.png").write_text("words")
    (band := tmp_path / "bad.toml").write_text('[[figure]]\nname = "Orm"\nkit = "swrod"')
    driver.drop(photo)
    assert driver.sees("the photograph is damaged")
    driver.drop(band)
    assert driver.sees("did you mean 'sword'?")
    assert bench.side == before


def test_every_shipped_band_opens_under_every_rule_set(driver, bench):
    for path in library.available("warband").values():
        bench.open(path)
        for rules in RULE_SETS.values():
            assert all(outfit.facts_of(rules, it, False) for it in bench.side.recruits)
        driver.run(0)
        assert not bench.unsaved


def test_a_band_edited_from_the_set_up_takes_its_sides_place(driver):
    setup = driver.show(SetupScreen(driver.app))
    driver.click("Edit", 1)
    driver.press("A", "Esc", "Enter")
    assert driver.app.screen is setup
    assert [len(side.recruits) for side in setup.preview.battle.setup.sides] == [6, 7]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_page_is_whole_with_long_names(driver, bench, rules):
    side = read_warband(WOLVES)
    recruits = [replace(it, name=LONG, weapon_name=LONG, kills=120) for it in side.recruits]
    bench.start_from(replace(side, name=LONG, recruits=tuple(recruits * 4)), rules)
    for page in "123":
        driver.press(page)
        driver.audit([LONG], VIEWS if (page, rules) == ("1", "ice") else VIEWS[:1])
    for key in ("R", "A", "N"):
        driver.press(key)
        driver.audit([LONG], VIEWS[:1])
        if driver.app.screen is not bench:
            driver.press("Esc")
        bench.remove()


@pytest.mark.parametrize("rules", RULE_SETS)
def test_survivors_are_saved_from_the_result(driver, rules):
    match = Match(RULE_SETS[rules], fought(rules))
    side = match.battle.result.winner
    driver.show(ResultScreen(driver.app, match))
    driver.click("Save the survivors", side)
    assert isinstance(driver.app.screen, SurvivorsDialog)
    driver.audit(views=VIEWS[:1])
    driver.press("Enter")
    (band,) = saved().values()
    assert band.name == f"{match.battle.setup.sides[side].name} (veterans)"
    assert band.recruits == survivors(match.rules, match.record.start, match.battle, side).recruits
    assert any(recruit.kills for recruit in band.recruits)


def test_many_survivors_with_long_names_are_whole_and_none_cannot_be_saved(driver):
    dialog = driver.show(SurvivorsDialog(driver.app, Match(RULE_SETS["erik"], fought()), 0))
    hurt = Recruit(LONG, "erik=9 axe mounted arm-wound leg-wound parrying", kills=120)
    dialog.band = Side(LONG, (hurt,) * 24)
    driver.audit([LONG], VIEWS[:3])
    dialog.band = Side(LONG, ())
    driver.run(0)
    driver.press("Enter")
    assert driver.sees("There is nobody left to save.")
    assert not saved()

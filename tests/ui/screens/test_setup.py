import os
import random
import shutil
from pathlib import Path

import pytest

from game import places
from game.analysis.simulation import play_out
from game.files import library
from game.files.scenarios import load_setup
from game.rules import RULE_SETS
from game.ui.screens.result import ResultScreen
from game.ui.screens.title import TitleScreen
from game.ui.toolkit.screen import Screen

LONG = "Ǫrvar-Oddr Grímsson the Unreasonably Tall"[:40]
CRAMPED = [((1024, 768), "largest")]


class Field(Screen):
    """Stands in for the battle, which has tests of its own."""

    def __init__(self, app, match):
        super().__init__(app)
        self.match = match

    def draw(self, ui):
        ui.page("A battle")


@pytest.fixture
def title(driver, monkeypatch):
    app = driver.app
    monkeypatch.setattr(app.go, "battle", lambda match: app.push(Field(app, match)))
    return driver.show(TitleScreen(driver.app))


@pytest.fixture
def setup(driver, title):
    driver.click("New battle")
    return driver.app.screen


def band(folder, name="Odd Band", kit="sword shield", men=6):
    figures = "".join(f'[[figure]]\nname = "{name[:37]} {n}"\nkit = "{kit}"\n' for n in range(men))
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "odd.toml"
    path.write_text(f'version = 1\nname = "{name}"\n{figures}', encoding="utf-8")
    return path


def test_a_quick_battle_is_one_click_from_the_title(driver, title):
    driver.audit()
    driver.click("Quick battle")
    match = driver.app.screen.match
    assert (match.battle.setup, match.players) == (load_setup(), ("human", "thrall"))


def test_escape_at_the_title_asks_before_it_quits(driver, title):
    driver.press("Esc")
    assert driver.app.running
    driver.press("Enter")
    assert not driver.app.running


def test_the_battle_is_the_one_that_was_set_up(driver, setup):
    driver.audit()
    for label in ("Brisk", "Computer: thrall", "Human", "Switches", "Separate", "To the last man"):
        driver.click(label)
    driver.audit(views=CRAMPED)
    driver.press("Esc", "D", "Ctrl+U")
    driver.type("1066")
    driver.press("Enter", "Enter")
    match = driver.app.screen.match
    assert (match.seed, match.players) == (1066, ("human", "human"))
    wanted = load_setup(preset="brisk", switches={"wounds": "separate"}, last_man=True)
    assert match.battle.setup == wanted
    assert setup.draft.seed == 1066


def test_printed_undoes_brisk(driver, setup):
    driver.click("Brisk")
    assert setup.preview.preset == "brisk"
    driver.click("Printed")
    assert setup.preview.battle.setup == load_setup()


def test_a_seed_must_be_a_number(driver, setup):
    seed = setup.draft.seed
    driver.press("D")
    driver.type("x")
    driver.press("Enter")
    assert driver.sees("A seed is a whole number")
    assert setup.draft.seed == seed


def test_rolled_ratings_show_both_totals_and_can_be_made_the_same(driver, setup, tmp_path):
    assert "Same rolls for both" not in driver.labels
    setup.match_up.change(seed=1)
    for place in ("In place of Sea Wolves", "In place of Men of Saltwick"):
        driver.drop(band(tmp_path))
        driver.click(place)
    first, second = (setup.preview.total(side) for side in (0, 1))
    assert first != second
    assert driver.sees(f"Total ERIK: {first} against {second}")
    driver.click("Same rolls for both")
    assert driver.sees(f"Total ERIK: {first} against {first}")
    driver.audit(views=CRAMPED)


def test_long_names_and_a_big_band_are_only_shortened(driver, setup, tmp_path):
    setup.match_up.choose_warband(
        0, str(band(tmp_path, LONG, "erik=7 spear axe dagger shield helm", 12))
    )
    assert not setup.preview.faults
    driver.audit(may_shorten=[LONG[:20]])
    driver.show(
        ResultScreen(driver.app, play_out(setup.preview.battle.setup, ("thrall", "thrall"), 1))
    )
    driver.audit(may_shorten=[LONG[:20]], views=CRAMPED)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_each_rule_set_has_whole_screens(driver, setup, rules):
    setup.match_up.change(rules=rules)
    driver.audit(views=CRAMPED)
    driver.press("W")
    driver.audit(views=CRAMPED)


def test_a_map_dropped_on_the_title_opens_and_reloads_when_it_is_saved(driver, title, tmp_path):
    maps = shutil.copytree(places.MAPS, tmp_path / "maps")
    path = maps / "the-ford.tmx"
    source = path.read_text(encoding="utf-8")
    driver.drop(path)
    setup = driver.app.screen
    assert setup.draft.board == str(path)

    path.write_text(source[:200], encoding="utf-8")
    driver.run(0.6, dt=0.3)
    driver.press("Enter")
    assert driver.app.screen is setup
    assert driver.sees("This cannot be fought yet")

    path.write_text(source.replace("marsh", "scree"), encoding="utf-8")
    driver.run(0.6, dt=0.3)
    assert "marsh" not in {shape.look for shape in setup.preview.battle.setup.board.shapes}

    path.write_text(source.replace('"rough"', '"ruogh"'), encoding="utf-8")
    driver.run(30, dt=10)  # long after any passing notice
    assert driver.sees("unknown class 'ruogh'")
    assert not driver.sees(str(maps))


@pytest.mark.parametrize("name", ["band.xlsx", "band.ods"])
def test_a_dropped_workbook_is_taken_and_its_warnings_stay_on_show(driver, setup, name):
    driver.drop(Path(__file__).parents[2] / "files" / "samples" / "brought" / name)
    driver.click(f"In place of {setup.preview.names[1]}")
    driver.run(30, dt=10)  # long after any passing notice
    assert [it.name for it in setup.preview.battle.setup.sides[1].recruits] == ["Björn", "Ольга"]
    assert driver.sees(f"{name}: only the sheet")


def test_a_scenario_reloads_when_one_of_its_warbands_is_saved(driver, setup, tmp_path):
    ford = library.find("scenario", "the-ford").read_text(encoding="utf-8")
    (tmp_path / "mine.toml").write_text(ford.replace("sea-wolves", "odd.toml"), encoding="utf-8")
    os.utime(band(tmp_path), (0, 0))
    driver.drop(tmp_path / "mine.toml")
    band(tmp_path, "New Band")
    driver.run(0.6, dt=0.3)
    assert setup.preview.battle.setup.sides[0].name == "New Band"


def test_a_broken_file_is_listed_with_its_fault_and_stops_no_other(driver, setup, home):
    band(home / "warbands")
    (home / "warbands" / "bad.toml").write_text("name = ", encoding="utf-8")
    driver.press("1")
    shelf = driver.app.screen
    driver.until(lambda: len(shelf.samples) == len(shelf.paths))
    driver.click("bad.toml")
    assert driver.sees("bad.toml is broken")
    driver.press("Enter")
    driver.click("Odd Band")
    assert driver.app.screen is setup
    assert setup.preview.battle.setup.sides[0].name == "Odd Band"


def test_gear_that_the_rules_refuse_is_explained(driver, setup, tmp_path):
    setup.match_up.choose_warband(1, str(band(tmp_path, kit="erik=7 swrod", men=1)))
    assert driver.sees("did you mean 'sword'?")
    driver.audit(views=CRAMPED)


def test_a_file_of_no_known_kind_is_refused(driver, setup, tmp_path):
    (tmp_path / "holiday.jpg").touch()
    driver.drop(tmp_path / "holiday.jpg")
    assert driver.sees("holiday.jpg: not a scenario, map or warband")


@pytest.fixture
def result(driver, title):
    match = play_out(load_setup(), ("thrall", "random"), 3)
    driver.show(Field(driver.app, match))
    return driver.show(ResultScreen(driver.app, match))


def test_the_result_names_the_winner_and_who_felled_whom(driver, result):
    battle = result.match.battle
    fallen = next(it for it in battle.figures if it.fallen and it.hurt_by not in (-1, it.id))
    assert driver.sees(f"{battle.setup.sides[battle.result.winner].name} win!")
    assert driver.sees(f"Felled by {battle.figures[fallen.hurt_by].name}")
    driver.audit()


@pytest.mark.parametrize(
    ("label", "players"), [("Rematch", ("thrall", "random")), ("Swap sides", ("random", "thrall"))]
)
def test_a_rematch_takes_the_place_of_the_old_battle(driver, title, result, label, players):
    driver.click(label)
    first, field = driver.app.screens
    assert first is title
    assert (field.match.players, field.match.battle.result) == (players, None)
    assert field.match.battle.setup == result.match.battle.setup


def test_a_visitor_who_presses_everything_breaks_nothing(driver, setup):
    monkey = random.Random(4)
    keys = ["Tab", "Enter", "Esc", "Down", "Right", "Space", "PgDn", "W", "N", "1", "D", "/"]
    met = set()
    for _ in range(200):
        if monkey.random() < 0.5:
            driver.press(monkey.choice(keys))
        else:
            spot = monkey.randrange(1024), monkey.randrange(768)
            driver.click_at(spot, touch=monkey.random() < 0.3)
        met.add(type(driver.app.screen))
    assert len(met) >= 5


def test_every_shipped_scenario_is_whole_on_the_screen(driver, setup):
    driver.resize(*CRAMPED[0])
    for name in library.available("scenario"):
        setup.match_up.choose_scenario(name)
        assert (name, setup.preview.faults, driver.proof().faults()) == (name, (), [])

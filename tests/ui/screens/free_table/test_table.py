import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from game.core.board import LOOKS, Board, Shape
from game.core.contact import CONTACT
from game.core.errors import BadInput
from game.core.geometry import distance
from game.core.movement import standing_refusal
from game.files import library
from game.files.scenarios import load_setup, read_scenario
from game.files.tiled import read_map, write_map
from game.files.warbands import read_warband
from game.rules import RULE_SETS
from game.ui.screens.battle.screen import ordinary_battle
from game.ui.screens.free_table.pencil import Pencil, area, untangled
from game.ui.screens.free_table.position import Position
from game.ui.screens.free_table.screen import FreeTable, edits
from game.ui.screens.title import TitleScreen
from tests.battles import begun, ford, fought
from tests.ui.driver import VIEWS

LONG = "Þorgerðr Hölgabrúðr the Extraordinarily Long-Winded of Møre"
CLASSES = {"rough": "Rough", "impassable": "Impassable", "obstacle": "Obstacle"}
CLASSES |= {"indoors": "Indoors", "objective": "Objective", "deploy": "Set-up zone"}


@pytest.fixture
def table(driver):
    driver.show(TitleScreen(driver.app))
    driver.press("F")
    return driver.app.screen


def pixel(table, point):
    x, y = table.board.view.camera.to_pixel(point)
    return round(x), round(y)


def standing(rules, battle):
    return [(f.name, f.at, rules.strength(f.profile)[0]) for f in battle.figures if f.fighting]


@pytest.mark.parametrize("touch", [False, True])
def test_a_figure_is_dragged_or_picked_and_set_down(driver, table, touch):
    start = table.position.battle.figures[2].at
    driver.drag(pixel(table, start), pixel(table, (600, 150)), touch)
    assert distance(table.position.battle.figures[2].at, (600, 150)) < 5
    driver.click_at(pixel(table, (400, 100)), touch)
    assert distance(table.position.battle.figures[2].at, (400, 100)) < 5
    driver.click("Undo")
    driver.click("Undo")
    assert table.position.battle.figures[2].at == start


def test_a_figure_dropped_on_a_foe_ends_in_contact_and_the_foe_stays():
    position = Position(ford())
    foe = position.battle.figures[6]
    position.select(0)
    position.move((foe.at[0], foe.at[1] - 30))
    assert position.battle.figures[6].at == foe.at
    assert 80 <= distance(position.battle.figures[0].at, foe.at) <= 80 + CONTACT


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_edited_position_is_what_is_played_and_what_is_saved(driver, table, rules):
    table.pages.choose_rules(rules)
    driver.run(0)
    driver.click("Pick Hakon")
    driver.run(0)  # the kit settles beside its scroll bar
    for label in ("Weapons: Spear", "Wounds leave", "2 of 8", "Copy", "Turncoat"):
        driver.click(label)
    driver.press("A", "]", "Del", "S", "Ctrl+U")
    driver.type("A Tiff")
    driver.press("Enter")
    shown = standing(table.position.rules, table.position.battle)
    assert [strength for name, _, strength in shown if name.startswith("Hakon")] == [2, 2]
    assert len(shown) == 13
    opened = Position(load_setup("a-tiff"))
    assert standing(opened.rules, opened.battle) == shown
    driver.click("Play on")
    match = driver.app.screen.match
    assert standing(match.rules, match.record.start) == shown
    hakon = next(f for f in match.record.start.figures if f.name == "Hakon")
    assert match.rules.model(match.record.start, hakon).weapon == "spear"


def test_every_class_and_look_is_sketched_saved_and_rubbed_out(driver, table):
    driver.press("3")
    driver.click("Sweep it bare")
    driver.press("2", "B")
    looks = [(terrain, look) for terrain in LOOKS for look in LOOKS[terrain] if terrain != "deploy"]
    spots = [(30 + 95 * (n % 12), (20, 1100, 1000)[n // 12]) for n in range(len(looks))]
    for (terrain, look), (x, y) in zip(looks, spots, strict=True):
        driver.click(CLASSES[terrain])
        driver.click("Unmarked" if look == "none" else look.capitalize(), int(look == "table"))
        driver.drag(pixel(table, (x, y)), pixel(table, (x + 60, y + 60)))
    driver.press("S", "Enter")
    board = read_map(next(library.own_folder("scenario").glob("*.tmx"))).board
    assert [(shape.terrain, shape.look) for shape in board.shapes] == looks
    assert board.shapes == table.position.setup.board.shapes
    driver.press("R")
    for x, y in spots:
        driver.click_at(pixel(table, (x + 10, y + 10)), touch=True)
    assert not table.position.setup.board.shapes


def test_the_keys_alone_move_a_figure_and_draw_a_wall(driver, table):
    x, y = table.position.battle.figures[0].at
    driver.press("]", "Up", "Up", "Up", "Up", "Space", "Shift+Left", "Space")
    assert table.position.battle.figures[0].at == (x - 5, y - 100)
    driver.press("2")
    while table.controls.focus != ("Obstacle", 0):
        driver.press("Tab")
    driver.press("Space", "Esc", *["Up"] * 4, "Space", *["Right"] * 4, "Space", "Space")
    wall = Shape("obstacle", ((x - 5, y - 200), (x + 95, y - 200)), "wall")
    assert table.position.setup.board.shapes[-1] == wall


def test_a_second_side_zone_does_not_become_the_firsts():
    bare = replace(ford(), board=Board())
    zone = Shape("deploy", ((0, 600), (300, 600), (300, 900)), "none")
    setup = edits.sketched(bare, zone, 1)
    assert (setup.board.zone(0), setup.board.zone(1)) == (bare.board.zone(0), zone.points)
    assert edits.rubbed_out(setup, setup.board.shapes[0]).board == bare.board


def test_figures_step_aside_for_terrain_unless_there_is_nowhere_to_go():
    position = Position(edits.resized(Position(ford()).setup, 600, 500))

    def flood(depth):
        lake = Shape("impassable", ((0, 0), (600, 0), (600, depth), (0, depth)), "water")
        position.change(edits.sketched(position.setup, lake, 0))

    flood(100)
    battle = position.battle
    assert not any(standing_refusal(battle, figure, figure.at) for figure in battle.figures)
    with pytest.raises(BadInput, match="nowhere to stand"):
        flood(500)
    assert position.battle is battle


def test_a_goal_goes_with_its_place():
    position = Position(load_setup("beach-raid"))
    loot = position.setup.sides[0].goals[0]
    position.change(edits.rubbed_out(position.setup, position.setup.board.place(loot.place)))
    assert [goal.kind for goal in position.finished().sides[0].goals] == ["break"]


def test_every_goal_on_offer_can_be_fought_for():
    position = Position(ford())
    for goals in edits.goals_for(position.setup, 0):
        position.change_side(0, goals=goals)
        assert position.finished().sides[0].goals == goals


def test_a_fight_that_cannot_be_fought_says_why(driver, table):
    river = Shape("impassable", ((0, 550), (1200, 550), (1200, 650), (0, 650)), "water")
    table.position.change(edits.sketched(table.position.setup, river, 0))
    driver.press("Enter")
    assert driver.sees("the sides can never meet")


def test_enter_ends_a_name_and_starts_no_battle(driver, table):
    driver.press("3")
    driver.click("Title")
    driver.type(" II")
    driver.press("Enter")
    assert (driver.app.screen, table.position.setup.title) == (table, "The Ford II")


def test_an_overshooting_stroke_keeps_its_loop():
    stroke = ((-20, 0), (100, 0), (100, 100), (0, 100), (0, -20))
    assert area(untangled(stroke)) == 100 * 100


@settings(max_examples=40)
@given(
    st.sampled_from(list(LOOKS)),
    st.lists(st.tuples(st.integers(0, 40), st.integers(0, 40)), max_size=30),
)
def test_any_scribble_is_refused_or_survives_the_map_file(tmp_path_factory, terrain, stroke):
    pencil = Pencil()
    pencil.choose(terrain, LOOKS[terrain][0])
    for x, y in stroke:
        pencil.trace((30 * x, 30 * y))
    try:
        shape = pencil.finish(Board())
    except BadInput:
        assert not pencil.points
        return
    write_map(Board(shapes=(shape,)), path := tmp_path_factory.mktemp("map") / "scribble.tmx")
    assert read_map(path).board.shapes == (shape,)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_battle_in_progress_comes_as_it_stands(driver, rules):
    line = fought(rules).line()
    battle = line[len(line) * 2 // 3].after
    table = driver.show(FreeTable(driver.app, battle))
    driver.press("Enter")
    match = driver.app.screen.match
    assert standing(match.rules, match.record.start) == standing(match.rules, battle)
    assert match.rules.weather(match.battle) == match.rules.weather(battle)
    assert match.battle.setup.switches.get("surprise", "off") == "off"
    assert not table.unsaved


def test_the_battle_menu_opens_it_and_asks_before_losing_changes(driver, home):
    battle = driver.show(ordinary_battle(driver.app, begun(players=("human", "human"))))
    driver.press("Esc", "F")
    driver.press("A", "Esc", "Esc")
    assert driver.sees("has unsaved changes")
    driver.press("N")
    assert driver.app.screen is battle
    assert not list((home / "unfinished").iterdir())


def test_the_table_is_as_it_was_left(driver, table):
    driver.press("B")
    driver.click("Back")
    driver.press("F")
    assert driver.app.screen is not table
    assert driver.app.screen.position.setup == table.position.setup


def test_the_first_version_of_an_unfinished_table_is_still_read(driver, home):
    (home / "unfinished").mkdir(parents=True)
    sample = Path(__file__).with_name("samples") / "unfinished-table-1.json"
    shutil.copy(sample, home / "unfinished" / "table.json")
    position = FreeTable(driver.app).position
    assert standing(position.rules, position.battle)[0] == ("Orm", (300, 200), 3)


def test_saving_replaces_only_its_own_file(driver, table):
    driver.press("S", "Enter", "A", "S", "Enter")
    (path,) = library.own_folder("scenario").glob("*.toml")
    assert path.stem == "the-ford-2"
    assert len(read_scenario(path).sides[0].recruits) == 7


def test_dropped_files_are_laid_on_the_table(driver, table):
    driver.drop(library.find("warband", "fulks-riders"))
    driver.click("In place of Sea Wolves")
    driver.drop(path := library.find("map", "the-common"))
    setup = table.position.setup
    assert (setup.sides[0].name, setup.board) == ("Fulk's Riders", read_map(path).board)


def test_every_shipped_scenario_can_be_edited_and_saved(driver, table):
    for name, path in library.available("scenario").items():
        table.open("scenario", path)
        driver.press("S", "Enter")
        assert not table.unsaved, name


def test_every_page_is_whole_with_long_names(driver, table):
    position = table.position
    table.pages.choose_rules("ice")
    for side, band in enumerate(position.setup.sides):
        recruits = tuple(replace(it, name=LONG, weapon_name=LONG) for it in band.recruits)
        position.change_side(side, name=LONG, recruits=recruits)
    position.change(replace(position.setup, title=LONG, briefing=LONG))
    for key in ("1", "]", "2", "3"):
        driver.press(key)
        driver.audit([LONG], VIEWS if key == "]" else VIEWS[::2])
    driver.press("2")
    for label in ("Objective", "Set-up zone"):
        driver.click(label)
        driver.audit([LONG], VIEWS[:1])


def test_a_carrier_who_is_laid_low_drops_his_sack_and_can_be_stood_up():
    setup = load_setup("beach-raid")
    side = next(n for n, band in enumerate(setup.sides) if band.goals[0].kind == "loot")
    position = Position(setup)
    position.select(carrier := position.battle.side(side)[1].id)
    position.change_figure(replace(position.recruit, loot=True))
    assert position.battle.loot[0].carrier == carrier

    position.wound(0)
    figure, sack = position.battle.figures[carrier], position.battle.loot[0]
    assert (figure.fate, sack.at, sack.carrier) == ("dead", figure.at, -1)
    position.finished()
    position.wound(1)
    assert (figure.name, figure.at, 1) in standing(position.rules, position.battle)


@pytest.mark.parametrize("another_map", [False, True])
def test_the_briefing_goes_with_its_ground(driver, table, another_map):
    briefing = table.position.setup.briefing
    if another_map:
        table.open("map", library.find("map", "the-mead-hall"))
    else:
        table.pages.clear_terrain()
    driver.press("S", "Ctrl+A")
    driver.type("Moor")
    driver.press("Enter")
    assert read_scenario(library.find("scenario", "moor")).briefing == ""
    driver.press("Z", "Z")
    assert table.position.setup.briefing == briefing != ""


def test_a_briefing_typed_here_stays(table):
    table.pages.write_briefing("Hold the moor.")
    table.pages.clear_terrain()
    assert table.position.setup.briefing == "Hold the moor."


def test_a_saved_table_is_there_next_time_until_its_file_goes(driver, table):
    driver.press("A", "S", "Enter")
    driver.click("Back")
    driver.press("F")
    again = driver.app.screen
    assert again.position.setup.sides == table.position.setup.sides
    assert not again.unsaved
    Path(driver.app.settings.last_table).unlink()
    driver.press("Esc", "F")
    assert driver.sees("will not open")
    assert len(driver.app.screen.position.battle.figures) == len(table.position.battle.figures) - 1


def test_real_dice_are_chosen_before_the_first_is_rolled(driver, table):
    driver.press("I")
    for side in table.position.setup.sides:
        driver.click(f"Real dice for {side.name}")
    driver.click("All dice")
    driver.press("Esc", "Enter")
    battle = driver.app.screen
    assert battle.play.throw
    assert not any(event.rolls for event in battle.match.events)


def test_a_band_renamed_on_the_table_is_kept_as_a_warband(driver, table):
    driver.click("Pick Orm")
    driver.click("Orm")
    driver.type("Thora")  # in place of the old name, with no need to delete that first
    driver.press("Enter", "3")
    driver.click("Keep")
    (path,) = library.own_folder("warband").glob("*.toml")
    names = [recruit.name for recruit in read_warband(path).recruits]
    assert names == ["Hrolf", "Sigrid", "Bjorn", "Hakon", "Ketil", "Thora"]


def test_the_first_page_leads_to_a_photograph(driver, table):
    driver.resize((1280, 720))
    assert driver.sees("A game that you really played") and not driver.proof().faults()
    driver.press("P")
    assert driver.sees("A photograph of your table")

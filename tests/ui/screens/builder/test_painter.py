import pytest

from game.art.poses import FACINGS
from game.files import library
from game.files.warbands import read_warband
from game.ui.parts.kit_editor.painter import GROUPS
from game.ui.screens.title import TitleScreen
from tests.ui.driver import VIEWS

MOSS = "#4f7a3a"


@pytest.fixture
def builder(driver):
    driver.show(TitleScreen(driver.app))
    driver.app.go.builder(band="sea-wolves", rules="erik")
    driver.run(0)
    driver.click("Paint")
    return driver.app.screen


def click(driver, *labels):
    for label in labels:
        driver.click(label)


def test_one_press_dresses_the_band_and_one_undoes_it(driver, builder):
    click(driver, "Man or woman: Woman", "Clothes", "Cloak: Fur", "Trousers: Skirt")
    click(driver, "Shield", "Design: Raven", "Banner", "Banner: Sun", "Base")
    driver.click("The band's colour: moss")
    before = builder.side
    driver.click("Dress the band alike")
    leader, *rest = (recruit.paint for recruit in builder.side.recruits)
    assert (leader.sex, leader.trousers, leader.banner) == ("woman", "skirt", "sun")
    assert {(it.cloak, it.design, it.rim) for it in rest} == {("fur", "raven", MOSS)}
    assert {(it.sex, it.trousers, it.banner) for it in rest} == {("", "", "")}
    driver.press("Z")
    assert builder.side == before
    driver.press("A")
    assert builder.recruit.paint.rim == MOSS


def test_a_new_name_leaves_his_face_and_is_saved_with_it(driver, builder):
    driver.press("M", "S")
    (path,) = library.own_folder("warband").glob("*.toml")
    leader = read_warband(path).recruits[0]
    assert (leader.name != "Hrolf", leader.face) == (True, "Hrolf")
    driver.click("Another face")
    assert builder.recruit.face != "Hrolf"


def test_a_woman_who_is_given_a_beard_stays_a_woman(driver, builder):
    click(driver, "Sigrid", "Hair", "Beard: Forked")
    assert (builder.recruit.paint.sex, builder.recruit.paint.beard_style) == ("woman", "forked")


def test_the_miniature_turns_by_arrows_and_by_dragging(driver, builder):
    turntable = builder.painter_state.turntable
    driver.click("Turn left")
    assert turntable.facing == FACINGS[-1]
    driver.drag((450, 300), (450 + round(120 * driver.app.scale), 300))
    assert turntable.facing == FACINGS[1]


def test_the_free_table_paints_in_a_room_that_can_be_read(driver):
    driver.show(TitleScreen(driver.app))
    driver.app.go.free_table()
    position = driver.app.screen.position
    position.select(7)
    position.rename("Bob")
    driver.run(0)
    driver.click("Paint")
    for group in GROUPS:
        driver.click(group)
        driver.audit(views=VIEWS[:1])
    click(driver, "The band's colour: moss", "Done")
    assert {recruit.paint.rim for recruit in position.setup.sides[1].recruits} == {MOSS}
    assert position.recruit.face == "Edith"

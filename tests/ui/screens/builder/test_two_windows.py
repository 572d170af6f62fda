"""Two builders on one folder stand for two windows."""

import pytest
from msgspec.structs import replace

from game.files import library
from game.files.warbands import read_warband
from game.ui.screens.builder import BuilderScreen


def named(builder, name):
    builder.change(replace(builder.side, name=name))
    builder.app.time += 1
    builder.update(0)
    return builder


@pytest.mark.parametrize("closes", [True, False])
def test_giving_up_a_band_in_one_window_leaves_it_in_the_other(driver, closes):
    first = named(BuilderScreen(driver.app), "Wolves")
    driver.show(BuilderScreen(driver.app))
    driver.press("N", "N")
    driver.run(1)
    if closes:
        first.closed()
    else:
        first.update(0)
    assert BuilderScreen(driver.app).side.name == "Wolves"


def test_each_windows_unsaved_band_comes_back_in_turn(driver):
    first, second = BuilderScreen(driver.app), BuilderScreen(driver.app)
    named(first, "Wolves").closed()
    named(second, "Ravens").closed()
    for _ in range(2):
        BuilderScreen(driver.app).save()
    saved = library.own_folder("warband").glob("*.toml")
    assert {read_warband(path).name for path in saved} == {"Wolves", "Ravens"}
    assert not BuilderScreen(driver.app).unsaved


def test_a_save_asks_before_it_replaces_the_other_windows(driver):
    first = named(BuilderScreen(driver.app), "Wolves")
    first.save()
    (path,) = library.own_folder("warband").glob("*.toml")
    second = driver.show(BuilderScreen(driver.app))
    second.open(path)
    first.rename("Ulf")
    first.save()
    second.rename("Orm")
    driver.press("S")
    driver.click("Keep both")
    assert {read_warband(it).recruits[0].name for it in path.parent.glob("*.toml")} == {
        "Ulf",
        "Orm",
    }

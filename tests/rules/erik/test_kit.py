"""Every row of the kit table works in the rules, the translation and the art."""

import pytest

from game.art.figures import ICONS
from game.rules import LAUNCHERS, rule_set
from game.rules.erik.fighter import LOCATIONS
from game.rules.erik.kit import ARMOUR, WEAPONS
from game.rules.translation import translate
from tests.story import Story


@pytest.mark.parametrize("name", WEAPONS)
def test_a_weapon_is_either_a_bow_or_for_melee(name):
    weapon = WEAPONS[name]
    assert bool(weapon.melee) != bool(weapon.shot)
    assert (name in LAUNCHERS) == bool(weapon.shot)
    assert weapon.thrown or not weapon.made_to_throw


@pytest.mark.parametrize("name", WEAPONS)
@pytest.mark.parametrize("mode", ["vikings", "ice"])
def test_a_weapon_is_still_a_weapon_in_the_other_modes(name, mode):
    assert translate(f"erik=7 {name}", mode).split()[-1] in rule_set(mode).mode.kit.weapons


@pytest.mark.parametrize("name", WEAPONS)
def test_the_art_has_a_shape_for_a_weapon(name):
    story = Story([(f"erik=7 {name}", 2, 2)], [("erik=7", 8, 8)])
    assert story.rules.model(story.battle, story[0]).weapon in ICONS


def test_a_weapon_may_borrow_a_shape(monkeypatch):
    monkeypatch.setitem(WEAPONS, "sword", WEAPONS["sword"]._replace(shape="club"))
    story = Story([("erik=7 sword sword off-hand=sword", 2, 2)], [("erik=7", 8, 8)])
    model = story.rules.model(story.battle, story[0])
    assert (model.weapon, model.off_hand, model.spares) == ("club", "club", ("club",))


@pytest.mark.parametrize("name", ARMOUR)
def test_armour_covers_only_real_locations(name):
    assert {*ARMOUR[name].covers, *ARMOUR[name].covers_if_long} <= set(LOCATIONS)

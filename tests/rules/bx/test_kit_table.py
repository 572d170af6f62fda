"""Each mode's kit table agrees with the art and with the other rule sets."""

import pytest

from game.art.figures import ICONS
from game.rules import rule_set
from game.rules.bx.ice.kit import RUINED
from game.rules.bx.kit_table import Ranges, WeaponType
from game.rules.bx.vikings.kit import KIT as VIKINGS_KIT
from game.rules.translation import translate

MODES = ("vikings", "ice")
ROWS = [(mode, row) for mode in MODES for row in rule_set(mode).mode.kit.items.values()]
each_row = pytest.mark.parametrize(
    ("mode", "row"), ROWS, ids=[f"{mode} {row.name}" for mode, row in ROWS]
)


@each_row
def test_the_art_has_its_shape(mode, row):
    assert rule_set(mode).shape_of(row.name) in ICONS


@each_row
def test_it_translates_into_erik_as_its_row_says(mode, row):
    only_this_mode_reads = {"vikings": "silver=1800", "ice": "major-wounds=1"}[mode]
    words = translate(f"fighter {only_this_mode_reads} {row.name}", "erik").split()
    assert words[1:] == [row.in_erik or row.name]


@each_row
def test_it_stands_only_for_words_that_its_mode_lacks(mode, row):
    assert not set(row.stands_for) & rule_set(mode).vocabulary.known


def test_l16_what_is_left_of_a_broken_weapon_is_in_the_table():
    weapons = rule_set("ice").mode.kit.weapons
    for row in weapons.values():
        assert len(row.remains) in (0, 6)
        assert set(row.remains) <= {RUINED, *weapons}


def test_the_rules_read_a_weapon_from_its_row(monkeypatch):
    row = WeaponType("hand-axe", die=12, ranges=Ranges(5, 10, 15), shape="throwing-axe")
    monkeypatch.setitem(VIKINGS_KIT._with_unarmed, "hand-axe", row)
    monkeypatch.setitem(VIKINGS_KIT.items, "hand-axe", row)
    rules = type(rule_set("vikings"))()  # a fresh one shares no cached odds
    odds = rules.odds("fighter hand-axe", "hp=7", {}, distance=1200)
    assert odds.summary == "Hand axe, d12. Hits on 11 or more."
    assert rules.shape_of("hand-axe") == "throwing-axe"

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from game.core.errors import BadInput
from game.core.setup import Recruit, Side
from game.files import outfit
from game.files.warbands import read_warband, with_kit, write_warband
from game.rules import RULE_SETS
from game.ui.parts.kit_editor import band

ERIK, VIKINGS, ICE = RULE_SETS["erik"], RULE_SETS["vikings"], RULE_SETS["ice"]


def click(rules, kit, word):
    slot = next(slot for slot in rules.slots if word in slot.words)
    return " ".join(outfit.toggled(rules, outfit.checked(rules, [kit]), slot, word))


@pytest.mark.parametrize(
    ("rules", "kit", "word", "after"),
    [
        (ERIK, "axe leather", "hauberk", "axe hauberk"),
        (ERIK, "axe leather", "leather", "axe"),
        (ERIK, "axe base=1 leader", "sword", "sword axe leader base=1"),
        (ERIK, "javelin javelin axe", "javelin", "axe"),
        (ERIK, "axe saxon", "viking", "axe"),
        (VIKINGS, "fighter sword shield chain", "thief", "thief sword"),
        (ICE, "fighter sword shield defending", "shield", "fighter sword"),
    ],
)
def test_a_click_changes_one_slot_and_sheds_what_no_longer_goes(rules, kit, word, after):
    assert click(rules, kit, word) == after


def test_gear_that_his_class_forbids_is_refused_with_its_rule():
    with pytest.raises(BadInput, match="B15"):
        click(VIKINGS, "thief sword", "chain")


def test_a_word_that_goes_without_saying_is_shown_as_chosen():
    people = next(slot for slot in ERIK.slots if "viking" in slot.words)
    assert [word for word in people.words if outfit.has(ERIK, ("axe",), people, word)] == ["viking"]


def test_unrolled_strength_is_a_span_and_hides_what_depends_on_it():
    assert outfit.facts_of(ERIK, Recruit("Orm", "axe"), False) == [
        ("ERIK", "4–10"),
        ("People", "Viking"),
    ]
    assert outfit.strength_of(VIKINGS, Recruit("Orm", "fighter level=2")) == (2, 16)


def test_rolling_gives_the_ratings_that_the_rules_could():
    random = Random(1)
    rolled = [outfit.rerolled(ERIK, ("erik=30", "axe"), random) for _ in range(300)]
    assert {outfit.value_of(words, "erik") for words in rolled} == set(map(str, range(4, 11)))
    giants = [outfit.rerolled(VIKINGS, ("half-giant",), random) for _ in range(30)]
    assert len({outfit.value_of(words, "dex") for words in giants}) > 5
    assert all(int(outfit.value_of(words, "str")) >= 16 for words in giants)


def test_rolling_leaves_a_monster_a_monster():
    words = outfit.checked(ICE, ["hd=4 hp=19 ac=5 damage=d10 move=3"])
    assert {"hd=4", "ac=5", "damage=d10", "move=3"} <= set(outfit.rerolled(ICE, words, Random(1)))


@settings(max_examples=12)
@given(st.lists(st.tuples(st.sampled_from(list(RULE_SETS.values())), st.integers(0, 999))))
def test_whatever_is_clicked_in_whatever_mode_is_what_the_file_holds(tmp_path_factory, clicks):
    side = Side("Lads", (Recruit("Orm", "erik=7 axe leader"),))
    for rules, number in clicks:
        index = number % len(side.recruits)
        if number % 7 == 0 and len(side.recruits) < 4:
            side = band.joined(side, band.newcomer(rules, side, Random(number), []))
        elif number % 11 == 0:
            side = band.led_by(side, index)
        choices = [(slot, word) for slot in rules.slots for word in slot.words]
        recruit = side.recruits[index]
        try:
            words = outfit.words_of(rules, recruit)
            words = outfit.toggled(rules, words, *choices[number % len(choices)])
        except BadInput:
            continue
        side = band.changed(side, index, with_kit(recruit, rules, " ".join(words)))
    write_warband(side, path := tmp_path_factory.mktemp("band") / "lads.toml", "erik")
    for rules in RULE_SETS.values():
        kits = [[rules.kit_of(it) for it in each.recruits] for each in (side, read_warband(path))]
        assert kits[0] == kits[1]


def test_a_band_holds_one_to_twenty_four():
    one = Side("Lads", (Recruit("Orm", "axe"),))
    with pytest.raises(BadInput, match="at least one"):
        band.without(one, 0)
    with pytest.raises(BadInput, match="at most 24"):
        band.joined(replace(one, recruits=one.recruits * 24), one.recruits[0])

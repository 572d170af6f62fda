"""B14: any figure in any rule set."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.errors import BadInput
from game.core.setup import Recruit
from game.rules import RULE_SETS
from game.rules.translation import translate


@pytest.mark.parametrize(
    ("erik", "level"), [(4, 1), (5, 1), (6, 2), (8, 2), (9, 3), (10, 3), (40, 5)]
)
def test_an_erik_figure_becomes_a_fighter_who_keeps_his_erik_as_hit_points(erik, level):
    expected = ["fighter", *[f"level={level}"] * (level > 1), f"hp={erik}", "sword"]
    assert translate(f"erik={erik} sword", "ice").split() == expected


@pytest.mark.parametrize(
    ("words", "into", "expected"),
    [
        ("axe off-hand=dagger leader", "vikings", "fighter level=2 hand-axe sax leader"),
        ("axe off-hand=dagger leather-cap", "ice", "fighter level=2 hand-axe off-hand=dagger"),
        ("erik=5 great-axe hauberk helm celt", "ice", "fighter hp=5 pole-arm chain full-helm"),
        ("dwarf sax helmet base=1", "ice", "dvergr short-sword base=1"),
        ("half-giant level=2 battle-axe berserk", "ice", "fighter level=2 str=16 battle-axe"),
        ("dvergr crossbow battle-axe shield", "vikings", "dwarf sling hand-axe shield"),
        ("skald plus=1 sword full-helm sled", "vikings", "fighter sword helmet mounted"),
        ("magician dagger", "vikings", "thief sax"),
        (
            "fighter level=3 str=13 battle-axe chain helmet",
            "erik",
            "erik=10 great-axe mail-vest metal-cap",
        ),
        ("alfr battle-axe off-hand=short-sword", "erik", "erik=5 axe off-hand=sword"),
        ("hd=7 ac=5 damage=d10", "erik", "erik=15 great-axe"),
        ("fighter sword shield", "ice", "fighter sword shield"),
    ],
)
def test_the_nearest_kit(words, into, expected):
    assert translate(words, into) == expected


@st.composite
def figures(draw):
    rules = draw(st.sampled_from(list(RULE_SETS.values())))
    words = []
    choices = [word for slot in rules.slots for word in slot.words]
    choices += [f"{r.name}={value}" for r in rules.ratings for value in (r.least, r.most)]
    for word in draw(st.lists(st.sampled_from(choices), max_size=16)):
        try:
            rules.read(" ".join([*words, word]))
        except BadInput:
            continue
        words.append(word)
    return " ".join(words)


@given(figures())
def test_whatever_one_rule_set_reads_plays_in_all(words):
    for rules in RULE_SETS.values():
        kit = rules.kit_of(Recruit("Orm", words))
        assert rules.read(" ".join(kit.words)).words == kit.words


def test_a_figures_own_words_for_a_mode_are_never_translated():
    recruit = Recruit("Orm", "erik=7 sword", {"ice": "skald spear", "vikings": "crossbow"})
    assert RULE_SETS["ice"].kit_of(recruit).words == ("skald", "spear")
    with pytest.raises(BadInput, match=r"\(V4\)"):
        RULE_SETS["vikings"].kit_of(recruit)


@pytest.mark.parametrize(
    ("words", "fault"),
    [("thief sax chain", "(B15)"), ("erik=7 swrod", "did you mean 'sword'"), ("plate", "plate")],
)
@pytest.mark.parametrize("into", RULE_SETS)
def test_words_that_no_rule_set_reads_get_the_likeliest_ones_fault(words, fault, into):
    with pytest.raises(BadInput) as bad:
        translate(words, into)
    assert fault in str(bad.value)

import pytest
from msgspec.structs import replace

from game.core.errors import BadInput
from game.core.ruling import Ruling
from game.saga.sentences import read_sentence, say_back
from tests.battles import begun

NAMES = {
    0: "Ulf",
    1: "Þórr the Red",
    2: "Thrall 1",
    3: "Thrall 2",
    6: "Orm",
    7: "Ulf's Bane",
    5: "Egil",
}
LEG = Ruling("hit", 0, 6, amount=4, place="legs")


@pytest.fixture(scope="module")
def table():
    match = begun()
    figures = tuple(replace(f, name=NAMES.get(f.id, f.name)) for f in match.battle.figures)
    return match.rules, replace(match.battle, figures=figures)


@pytest.mark.parametrize(
    ("sentence", "ruling"),
    [
        ("Ulf hit Orm in the leg for 4", LEG),
        ("  ULF hits orm, leg, four.", LEG),
        ("Orm was struck on the knee by Ulf for 4 damage", LEG),
        ("ulf orm leg 4", LEG),
        ("ulf orm 4", replace(LEG, place="")),
        ("Orm fell", Ruling("fall", 6)),
        ("Orm was killed", Ruling("fall", 6)),
        ("thorr killed cuthbret", Ruling("fell", 1, 11)),
        ("Thrall 2 hit Wulf for 1", Ruling("hit", 3, 8, amount=1)),
        ("Ulf’s Bane missed Ulf", Ruling("miss", 7, 0)),
        ("Egil hit Orm for 2", Ruling("hit", 5, 6, amount=2, missile=True)),
        ("Ketil threw at Orm and missed", Ruling("miss", 4, 6, missile=True)),
        ("Orm parried Ulf", Ruling("hit", 0, 6)),
        ("Ulf was blocked by Orm", Ruling("hit", 0, 6)),
        ("Ulf hit Orm but he blocked", Ruling("hit", 0, 6)),
        ("Ulf hit Orm in the head and he fell", Ruling("fell", 0, 6, place="head")),
        ("Egil may shoot Orm", Ruling("allow", 5, 6, missile=True)),
        ("Ulf charged Orm", Ruling("close", 0, 6)),
        ("Orm ran away", Ruling("flee", 6)),
        ("Orm got up again with 3", Ruling("stand", 6, amount=3)),
        ("Orm has 5 left", Ruling("stand", 6, amount=5)),
        ("Orm took 2", Ruling("hurt", 6, amount=2)),
        ("Orm was lamed", Ruling("injure", 6, place="leg")),
        ("Orm's shield broke", Ruling("injure", 6, place="shield")),
        ("next round", Ruling("round")),
        ("The Sea Wolves won", Ruling("win", side=0)),
        ("a draw", Ruling("win")),
    ],
)
def test_a_sentence_is_read_as_it_was_meant(table, sentence, ruling):
    assert read_sentence(*table, sentence) == ruling
    assert say_back(*table, ruling).endswith(".")


@pytest.mark.parametrize(
    ("sentence", "why"),
    [
        ("Ulf hit Orm", "for how much"),
        ("Ulf did not hit Orm", "“not” is no name"),
        ("Ulf hit Zebedee for 3", "“zebedee” is no name"),
        ("Thrall fell", "Thrall 1 or Thrall 2"),
        ("Ulf and Orm fell", "one thing at a time"),
        ("Ulf and Orm were killed", "one thing at a time"),
        ("Ulf hit Orm for 4 and Ulf fell", "one thing at a time"),
        ("Ulf hit Orm for 2 and 3", "one thing at a time"),
        ("Ulf hit Ulf for 2", "named twice"),
        ("Ulf missed Orm for 4", "one thing at a time"),
        ("", "Say who did what"),
        ("Ulf " * 40, "120 letters"),
    ],
)
def test_a_sentence_that_is_in_doubt_is_refused_with_the_reason(table, sentence, why):
    with pytest.raises(BadInput, match=why):
        read_sentence(*table, sentence)

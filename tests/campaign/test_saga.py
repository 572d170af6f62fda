import pytest
from msgspec.structs import replace

from game import campaign
from game.campaign import ledger, years
from game.campaign.outcome import Outcome, Part
from game.campaign.saga import book
from game.campaign.state import Entry
from game.saga import tell
from tests.campaign.feuds import at_a_fight, finished, ready_for, step
from tests.campaign.reading import repeated_sentences, strangers_in

FEUDS = [(1, "erik"), (1, "vikings"), (1, "ice"), (3, "erik", ("human", "human"))]


@pytest.mark.parametrize("which", FEUDS)
def test_a_saga_has_its_chapters_and_keeps_to_the_ledger(which):
    feud = finished(*which)
    saga = campaign.saga(feud)
    assert [chapter.battle for chapter in saga.chapters] == [1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9]
    assert all(80 <= len(each.text.split()) <= 150 for each in saga.chapters if each.battle)
    assert not repeated_sentences(saga)
    assert not strangers_in(feud)
    lines = dict(saga.closing)
    for man in (each for each in feud.men if each.origin == "founder"):
        assert lines[man.id].startswith(man.called)


@pytest.mark.parametrize(
    ("kind", "battle", "recalled"),
    [("felled", 1, ["first spring"]), ("swears", 1, []), ("blames", 0, [])],
)
def test_only_a_blow_is_recalled_as_an_earlier_meeting(kind, battle, recalled):
    feud = ready_for(3)
    man, foe = (feud.men[house.chief] for house in feud.houses)
    facts = {"name": man.name, "by": foe.name, "dead": "Orm"}
    earlier = Entry(kind, "F8", battle, 0, man.id, foe.id, facts=facts)
    fall = replace(earlier, kind="felled", battle=2)
    kept = [each for each in feud.ledger if each.kind == "founder"]
    text = campaign.saga(replace(feud, ledger=(*kept, earlier, fall))).chapters[1].text
    assert [when for when in ("first spring", "third autumn") if when in text] == recalled


def test_a_feuds_battle_tells_of_falls_and_not_of_deaths():
    said = []
    feud = at_a_fight(campaign.begin(1))
    step(feud, lambda match: said.extend(line.say for line in tell(match.events)))
    assert any("is felled by" in line for line in said)
    assert not any("slain" in line or "is dead" in line for line in said)


def test_an_unfinished_saga_tells_what_there_is():
    saga = campaign.saga(ready_for(3))
    assert (len(saga.chapters), saga.ending[0]) == (2, "Unfinished")
    assert not campaign.saga(campaign.begin(1)).chapters


def test_every_fact_with_a_weight_has_words():
    for kind in book().weights:
        assert kind in ledger.wording().words
        assert kind in book().decks or kind == "nickname"


def test_a_man_who_died_that_day_does_not_come_home_maimed():
    feud = ready_for(1, rules="vikings")
    name = feud.men[1].name
    part = Part(1, felled=True, outright=True, maimings=["eye"])
    text = campaign.saga(years.decided(feud, Outcome(0, [part]))).chapters[0].text
    assert name in text
    assert " eye" not in text

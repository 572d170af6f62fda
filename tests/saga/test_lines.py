import re
from collections import Counter
from string import Formatter

import pytest
from msgspec.structs import replace

from game.rules import RULE_SETS
from game.saga import line_of, tell
from game.saga.lines import book
from tests.scene.fights import duel, fought


@pytest.fixture(scope="module")
def scratch():
    story = duel().roll(attack=(6, 6), shield=1, spectacle=(4, 4))
    return next(event for event in story.match.events if event.kind == "scratch")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_deck_that_is_named_is_full_and_sound(rules):
    words = book(rules)
    for name in {entry.quips for entry in words.events.values()} - {""}:
        deck = words.quips[name]
        assert len(set(deck)) == len(deck) >= (12 if name in book("table").quips else 2), name
        for quip in deck:
            assert len(quip) <= 120
            blanks = {blank for _, blank, _, _ in Formatter().parse(quip) if blank}
            assert blanks <= {"actor", "target", "side", "enemy", "weapon", "item"}, quip
            assert not re.search(r"\{actor\} \w+ (his|her|himself|herself)\b", quip)


def test_every_spectacle_in_erik_has_a_title_and_quips():
    staged = [entry for entry in book("erik").events.values() if entry.cue == "spectacle"]
    assert len(staged) >= 12 and all(entry.title and entry.quips for entry in staged)


def test_a_deck_is_used_up_before_any_quip_comes_again(scratch):
    size = len(book("erik").quips["scratch"])
    said = Counter(line.quip for line in tell([scratch] * 2 * size))
    assert len(said) == size and set(said.values()) == {2}


def test_a_replay_says_the_same_and_another_battle_does_not():
    def quips(events):
        return [line.quip for line in tell(events) if line.quip]

    events = fought().events
    assert tell(events[:150]) == tell(events)[:150]
    assert len(set(quips(events)) & set(quips(fought(seed=4).events))) < len(quips(events)) / 2


def test_braces_in_a_name_stay_as_they_are(scratch):
    hero = replace(scratch.after.figures[0], name="{side.x}")
    line = line_of(replace(scratch, after=scratch.after.with_figure(hero)))
    assert line.say == "{side.x} has only a scratch." and not line.makeshift


def test_an_unknown_kind_or_a_missing_fact_gets_makeshift_words(scratch):
    unknown = line_of(replace(scratch, kind="trips-{over}"))
    assert (unknown.say, unknown.why) == ("Arne: trips over.", "The dice show 4+4.")
    lacking = line_of(replace(scratch, kind="changes-weapon"))
    assert lacking.say == "Arne takes up the ?."
    assert unknown.makeshift and lacking.makeshift

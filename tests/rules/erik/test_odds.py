import json
from pathlib import Path

import icepool
import pytest

from game.core.errors import BadInput
from game.core.questions import Choice
from game.rules import rule_set
from tests.story import Story

ERIK = rule_set("erik")
PRINTED = ERIK.settle_switches({})
LINES = (Path(__file__).parents[1] / "samples" / "odds.jsonl").read_text("utf-8").splitlines()
CASES = [case for case in map(json.loads, LINES) if case["rules"] == "erik"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["attacker"])
def test_odds_match_the_worked_cases(case):
    distance = case["range"] * 100 if "range" in case else None
    odds = ERIK.odds(case["attacker"], case["target"], PRINTED, distance)
    assert odds.chances == pytest.approx(case["odds"], abs=1e-6)
    assert sum(chance for *_, chance in odds.outcomes) == pytest.approx(1)
    assert sum(location.chance for location in odds.body) == pytest.approx(1)


@pytest.mark.parametrize("erik", range(2, 14))
def test_the_chance_to_hit_a_shield_agrees_with_icepool(erik):
    lands = icepool.map(
        lambda a, b, shield: a + b < erik and (a == shield) == (b == shield), *[icepool.d6] * 3
    )
    odds = ERIK.odds(f"erik={erik} sword", "erik=7 shield", PRINTED)
    assert odds.chances["hit"] == pytest.approx(float(lands.probability(True)), abs=1e-12)


def test_words_come_out_in_one_spelling_and_order():
    kit = ERIK.read("Helm, Mail Vest; Great Axe ERIK = 9 dagger viking off hand=Throwing-Axe")
    assert " ".join(kit.words) == "erik=9 great-axe dagger off-hand=throwing-axe mail-vest helm"


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("erik=7 swrod", "did you mean 'sword'"),
        ("erik=seven", "whole number from 1 to 40"),
        ("erik=0", "whole number from 1 to 40"),
        ("erik=7 erik=8", "twice"),
        ("erik=7 shield off-hand=dagger", "E18"),
        ("erik=7 off-hand=great-axe", "two hands"),
        ("erik=7 leather hauberk", "one body armour"),
        ("erik=7 base=nan", "inches across"),
        ("sword", "rating is missing"),
    ],
)
def test_bad_words_are_explained(words, complaint):
    with pytest.raises(BadInput, match=complaint):
        ERIK.odds(words, "erik=7", PRINTED)


def test_a_rating_of_another_mode_is_refused_with_what_to_give_instead():
    with pytest.raises(BadInput, match="only erik="):
        rule_set("erik").read("hp=4 sword")


@pytest.mark.parametrize("attacker", ["erik=9 great-axe", "erik=3 sword shield", "erik=7 longbow"])
@pytest.mark.parametrize("target", ["erik=8 sword shield mail-vest", "erik=2 axe off-hand=dagger"])
def test_a_preview_reads_the_same_as_the_whole_odds(attacker, target):
    battle = Story([(attacker, 5, 6)], [(target, 5.8, 6)]).battle
    strike, choice = ERIK.actions["strike"], Choice("strike", 0, 1)
    whole, brief = strike.odds(battle, choice), strike.preview(battle, choice)
    assert len(brief.outcomes) < len(whole.outcomes)
    for key in ("hit", "wound", "kill", "spectacular", "free_hack"):
        assert brief.chances[key] == pytest.approx(whole.chances[key], abs=1e-12)

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from game.cli.odds import odds
from game.core.errors import BadInput
from game.rules import rule_set

SAMPLES = Path(__file__).parents[1] / "samples" / "odds.jsonl"
LINES = map(json.loads, SAMPLES.read_text(encoding="utf-8").splitlines())
CASES = [case for case in LINES if case["rules"] != "erik"]


@pytest.mark.parametrize("case", CASES)
def test_the_command_matches_a_separate_programs_odds(case):
    flags = [f"--{name}={case[name]}" for name in ("rules", "range", "action") if name in case]
    result = CliRunner().invoke(odds, [case["attacker"], case["target"], "--json", *flags])
    assert json.loads(result.output) == pytest.approx(case["odds"], abs=1e-6)


@pytest.mark.parametrize(
    ("attacker", "target", "distance", "action", "fault"),
    [
        ("sword", "sword", None, None, "hit points are missing"),
        ("sword", "hp=4", 300, None, "nothing that can be thrown"),
        ("bow", "hp=4", 2101, None, "out of range"),
        ("bow", "hp=4", None, "shoot", "(T8)"),
        ("sword", "hp=4", None, "bash", "no shield in use"),
        ("sword", "hp=4 shield", None, "break-shield", "takes an axe"),
        ("sword", "hp=4", 200, "brawl", "contact"),
        ("sword", "hp=4", None, "bsah", "did you mean 'bash'"),
    ],
)
def test_an_impossible_attack_is_bad_input(attacker, target, distance, action, fault):
    with pytest.raises(BadInput) as bad:
        rule_set("vikings").odds(attacker, target, {}, distance, action)
    assert fault in str(bad.value)


def test_a_preview_names_each_modifier_and_its_outcomes_are_whole():
    shown = rule_set("vikings").odds("str=13 sword shield", "hp=6 chain helmet", {}, None, "bash")
    assert shown.summary == "Sword, d6+1. Hits on 12 or more."
    assert dict(shown.workings) == {
        "THAC0": "19",
        "AC": "4 (chain, helmet)",
        "Strength": "+1 (B2)",
        "Bash": "+2 (V12)",
    }
    assert sum(chance for *_, chance in shown.outcomes) == pytest.approx(1)

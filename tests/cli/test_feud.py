import json
from pathlib import Path

import pytest

from game.cli import main

SAMPLE = Path(__file__).parents[1] / "campaign" / "samples" / "version-1-finished.feud"


@pytest.fixture
def erik(capsys):
    def run(*words):
        with pytest.raises(SystemExit) as end:
            main(list(map(str, words)))
        return end.value.code, *capsys.readouterr()

    return run


def test_a_simulated_feud_is_kept_and_check_agrees(erik, tmp_path):
    flags = "--seed", 4, "--preset", "cunning", "--keep", tmp_path / "kept", "--json"
    code, out, _ = erik("feud", "--simulate", 1, *flags)
    (feud,) = json.loads(out)["feuds"]
    assert (code, list(feud)) == (0, ["seed", "won", "goals", "deaths", "fame", "ending"])
    assert (feud["seed"], len(feud["won"]), len(feud["goals"])) == (4, 9, 9)
    checked = json.loads(erik("check", tmp_path / "kept" / "erik-4.feud", "--json")[1])
    assert checked.items() >= {**feud, "kind": "feud", "records": 9}.items()


def test_a_damaged_feud_still_gives_its_saga_so_far(erik, tmp_path):
    (cut := tmp_path / "cut.feud").write_bytes(SAMPLE.read_bytes()[:25_000])
    code, _, error = erik("check", cut)
    assert (code, "cut off" in error) == (2, True)
    code, _, error = erik("feud", cut, "--saga", tmp_path / "saga.html")
    assert (code, "sound as far as battle" in error) == (0, True)
    assert "The first spring" in (tmp_path / "saga.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--saga", "x.html"], "needs a feud"),
        ([SAMPLE, "--saga", "x.feud"], "written as .html"),
        ([SAMPLE, "--simulate", 1], "takes no FILE"),
        (["--seed", 0], "goes with --simulate"),
        (["--simulate", 1, "--sides", "human,karl"], "unknown computer player"),
        (["--simulate", 1, "--rules", "ice", "--preset", "cunning"], "preset"),
        (["nowhere.feud"], "no such file"),
    ],
)
def test_bad_input_is_told(erik, words, message):
    code, _, error = erik("feud", *words)
    assert (code, message in error) == (2, True)

import json
import os
import signal
import subprocess
import sys
import time

import pytest

from game.cli import main
from game.files import saves


@pytest.fixture
def simulate(capsys):
    def run(*flags):
        with pytest.raises(SystemExit) as end:
            main(["simulate", "--games", "2", "--jobs", "1", "--seed", "1", *map(str, flags)])
        return end.value.code, *capsys.readouterr()

    return run


def test_all_rules_give_a_result_each_and_a_switch_holds_where_it_is_known(simulate):
    _, out, _ = simulate("--rules", "all", "--switch", "morale=off", "--preset", "brisk", "--json")
    results = json.loads(out)["results"]
    assert [result["rules"] for result in results] == ["erik", "vikings", "ice"]
    assert all(sum(r["wins"]) + r["draws"] == r["games"] == 2 for r in results)
    assert (results[0]["switches"]["shuffle"], results[2]["switches"]["morale"]) == ("on", "off")


def test_a_comparison_is_shown_side_by_side_and_its_games_are_kept(simulate, tmp_path):
    code, out, _ = simulate(
        "--compare", "bows", "--keep", tmp_path / "k", "--csv", tmp_path / "o.csv"
    )
    assert code == 0
    assert any("bows=printed" in line and "bows=slow" in line for line in out.splitlines())
    kept = [saves.read(path) for path in sorted((tmp_path / "k").iterdir())]
    assert [s.record.start.setup.switches["bows"] for s in kept] == ["printed"] * 2 + ["slow"] * 2
    assert "Hrolf" in (tmp_path / "o.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--sides", "human,thrall"], "no human side"),
        (["--sides", "carl,thrall"], "did you mean"),
        (["--compare", "shufle"], "'shuffle'"),
        (["--rules", "all", "--switch", "moral=off"], "'morale'"),
        (["--games", "0"], "--games"),
        (["--csv", "."], "--csv"),
        (["--keep", __file__], "test_simulate.py"),
    ],
)
def test_bad_input_gets_one_line(simulate, flags, said):
    code, out, err = simulate(*flags)
    assert (code, out, len(err.splitlines())) == (2, "", 1)
    assert said in err


@pytest.mark.skipif(sys.platform == "win32", reason="signals a process group")
def test_ctrl_c_leaves_the_results_so_far_and_no_process(tmp_path):
    flags = ["--games", "99999", "--jobs", "2", "--json", "--keep", tmp_path / "kept"]
    with subprocess.Popen(
        [sys.executable, "-m", "game", "simulate", *flags],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and len(list(tmp_path.glob("kept/*.erik"))) < 3:
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)  # the pipes close when every worker has gone
    assert process.returncode == 130
    games = json.loads(out)["results"][0]["games"]
    assert games >= 2
    assert err == f"erik: stopped after {games} of 99999 games\n"


def test_kit_is_weighed_in_one_run(simulate, tmp_path):
    code, out, _ = simulate("--kit", "Mail Shirt; shield", "--json", "--keep", tmp_path)
    whole = json.loads(out)
    assert (code, len(whole["results"])) == (0, 3)
    assert [each["name"] for each in whole["kit"]["worth"]] == ["Mail vest", "Shield"]
    assert (whole["kit"]["side"], whole["kit"]["men"]) == (0, 4)
    assert len(list(tmp_path.iterdir())) == 6


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--kit", "sheild"], "did you mean 'shield'"),
        (["--kit", ""], "name 1 to 4 pieces"),
        (["--kit", "shield", "--rules", "all"], "leave out --compare and --rules all"),
        (["--picture", "charts.gif"], "the name must end in .png"),
    ],
)
def test_bad_kit_or_pictures_are_refused_before_any_game(simulate, flags, said):
    code, out, errors = simulate(*flags)
    assert (code, out) == (2, "")
    assert said in errors

import json
import os
import subprocess
import sys

import pytest

from game.cli import main
from game.places import MAPS


@pytest.fixture
def erik(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main(list(arguments))
        return stopped.value.code, *capsys.readouterr()

    return run


def test_odds_as_json_are_one_object(erik):
    code, out, _ = erik("odds", "erik=7 sword", "erik=7 sword", "--json")
    assert code == 0
    assert json.loads(out)["hit"] == pytest.approx(15 / 36)


def test_odds_take_a_range_and_switches(erik):
    shot = "odds", "erik=8 longbow", "erik=7", "--range", "7", "--json"
    assert json.loads(erik(*shot)[1])["hit"] == pytest.approx(21 / 36)
    assert json.loads(erik(*shot, "--preset", "brisk")[1])["hit"] == pytest.approx(3 / 36)


def test_odds_for_people(erik):
    out = erik("odds", "erik=7 sword", "erik=7 sword")[1]
    assert "Hits under 7" in out
    assert "41.7%" in out


def test_list_names_the_default_scenario(erik):
    assert "the-ford" in json.loads(erik("list", "--json")[1])["scenarios"]


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["simulat"], "'simulate'"),
        (["odds", "erik=7", "erik=7", "--jsno"], "'--json'"),
        (["odds", "erik=7 swrod", "erik=7"], "'sword'"),
        (["odds", "erik=7 sword", "erik=7", "--range", "3"], "cannot reach"),
        (["odds", "erik=7 spear", "erik=7", "--range", "nan"], "--range"),
        (["odds", "erik=7", "erik=7", "--rules", "eric"], "'erik'"),
        (["odds", "erik=7"], "TARGET"),
        (["play", "the-fjord"], "'the-ford'"),
        (["play", "--map", "nowhere.tmx"], "nowhere.tmx"),
        (["play", "--sides", "human,thral"], "'thrall'"),
        (["play", "--sides", "human"], "two players"),
        (["play", "--switch", "shufle=on"], "'shuffle'"),
        (["play", "--switch", "shuffle=onn"], "'on'"),
        (["play", "--switch", "shuffle"], "NAME=VALUE"),
        (["play", "--preset", "brsk"], "'brisk'"),
        (["play", "--size", "big"], "1920x1080"),
        (["play", "--seed", "x"], "--seed"),
    ],
)
def test_bad_input_gets_one_line_with_the_nearest_name(erik, arguments, advice):
    code, out, err = erik(*arguments)
    assert (code, out, len(err.splitlines())) == (2, "", 1)
    assert advice in err


def run_apart(*arguments):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=environment, timeout=120)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_with_no_display_it_points_to_the_commands_that_need_none():
    done = run_apart("-m", "game")
    assert done.returncode == 2
    assert "erik odds" in done.stderr
    assert "Traceback" not in done.stderr


def test_the_command_line_starts_without_pygame_or_numpy():
    done = run_apart("-X", "importtime", "-m", "game", "odds", "erik=7", "erik=7")
    assert done.returncode == 0
    assert "pygame" not in done.stderr
    assert "numpy" not in done.stderr


def test_a_snapshot_is_the_whole_screen_and_leaves_no_save(erik, tmp_path, home):
    from PIL import Image

    picture = tmp_path / "first move.png"
    assert erik("play", "--seed", "1", "--size", "1024x768", "--snapshot", str(picture))[0] == 0
    assert Image.open(picture).size == (1024, 768)
    assert not list(home.rglob("*.erik"))


def test_a_maps_warnings_reach_the_command_line(erik, tmp_path):
    board = tmp_path / "typo.tmx"
    board.write_text((MAPS / "the-ford.tmx").read_text("utf-8").replace('"obstacle"', '"obstacel"'))
    code, out, err = erik("simulate", "--map", str(board), "--games", "1", "--jobs", "1", "--json")
    assert (code, json.loads(out)["results"][0]["games"]) == (0, 1)
    assert "warning" in err
    assert "'obstacle'" in err

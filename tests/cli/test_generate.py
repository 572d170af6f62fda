import pytest

import game
from game import cli
from game.files.library import find
from game.files.scenarios import read_scenario
from game.files.warbands import open_warband
from game.generate.battles import fresh_battle
from game.rules import RULE_SETS


def erik(*arguments):
    with pytest.raises(SystemExit) as stop:
        cli.main([str(it) for it in arguments])
    return stop.value.code


@pytest.mark.parametrize("rules", RULE_SETS)
def test_what_is_written_passes_the_check_and_plays(tmp_path, capsys, rules):
    out = tmp_path / "new" / "out"
    assert not erik("generate", "--rules", rules, "--seed", 4, "--games", 2, "--output", out)
    board, scenario = sorted(out.iterdir())
    assert (board.suffix, scenario.suffix) == (".tmx", ".toml")
    assert not erik("check", scenario)
    assert not erik("check", board)
    assert "warning" not in "".join(capsys.readouterr()).lower()
    assert read_scenario(scenario).board == fresh_battle(rules, 4, games=0).setup.board
    assert game.play(game.load_scenario(str(scenario)), seed=1).finished


def test_a_warband_takes_the_first_side_under_its_own_rules(tmp_path):
    assert not erik("generate", "--warband", "under-folk", "--games", 0, "--output", tmp_path)
    setup = read_scenario(next(tmp_path.glob("*.toml")))
    band = open_warband(find("warband", "under-folk")).side
    assert (setup.rules, setup.sides[0].recruits) == ("ice", band.recruits)


@pytest.mark.parametrize("flag", ["--rules", "--warband"])
def test_bad_input_is_named_and_nothing_is_written(tmp_path, capsys, flag):
    assert erik("generate", flag, "chess", "--output", tmp_path / "out") == cli.BAD_INPUT
    assert "chess" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()

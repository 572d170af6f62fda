import doctest
import subprocess
import sys
from pathlib import Path

import pytest

import game

PAGE = Path(__file__).parents[1] / "docs" / "api.md"


def test_the_examples_on_the_page_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(
        str(PAGE), module_relative=False, optionflags=doctest.ELLIPSIS, encoding="utf-8"
    )
    assert result.attempted > 10 and not result.failed


def test_every_public_name_exists_and_is_on_the_page():
    page = PAGE.read_text(encoding="utf-8")
    for name in game.__all__:
        assert getattr(game, name) and f"`{name}" in page
    assert not hasattr(game, "Match")


def test_importing_the_package_loads_nothing_else():
    code = "import sys, game; print([m for m in sys.modules if m.startswith(('game.', 'msgspec'))])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_a_simulation_is_its_games_one_by_one():
    ford = game.load_scenario()
    first = game.play(ford, ("thrall", "random"), seed=5)
    second = game.play(ford, ("random", "thrall"), seed=6)
    results = game.simulate(ford, ("thrall", "random"), games=2, seed=5, swap=True)
    assert results.wins[0] == (first.winner == 0) + (second.winner == 1)
    assert results.median_rounds == (first.rounds + second.rounds) / 2


def test_a_figures_kit_can_be_given_to_odds():
    figures = game.play(game.load_scenario(), seed=2).events[0].figures
    assert 0 < game.odds(figures[0].kit, figures[6].kit)["hit"] < 1


def test_a_move_to_a_point_ends_there():
    wanted = {}

    def stroller(decision):
        for own in decision.ready:
            x, y = decision.figures[own].at
            if not wanted and (step := decision.move(own, (x, y + 0.5))):
                wanted[own] = pytest.approx((x, y + 0.5))
                return step
        return decision.choices[-1]

    events = game.play(game.load_scenario(), (stroller, "thrall"), seed=1).events
    moved = next(event for event in events if event.kind == "moves" and event.side == 0)
    assert wanted == {moved.actor: moved.figures[moved.actor].at}


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda ford: game.play(ford, ("thrall", "thrawl")), "did you mean 'thrall'"),
        (lambda ford: game.play(ford, "thrall"), "a pair"),
        (lambda ford: game.play(ford, (lambda decision: None, "thrall")), "must return a Choice"),
        (lambda ford: game.play(ford, (lambda d: game.Choice("fly"), "thrall")), "not on offer"),
        (lambda ford: game.simulate(ford, games=0), "at least 1"),
        (lambda ford: game.load_scenario(warbands="one"), "a list"),
        (lambda ford: game.odds("erik=7 longbow", "erik=7", inches=-1), "from 0"),
        (lambda ford: game.read_replay("nowhere.erik"), "no such file"),
    ],
)
def test_bad_input_says_why(call, words):
    with pytest.raises(game.ErikError, match=words):
        call(game.load_scenario())

import hashlib
import math

import msgspec
import pytest

from game.core.errors import BadInput
from game.core.setup import Recruit, Side
from game.files import library
from game.files.readiness import check_setup
from game.files.warbands import open_warband
from game.generate import arithmetic, battles
from game.generate.boards import PLACES, make_board, with_cairn
from game.generate.foes import foe_band, kinds
from game.generate.goals import GOALS
from game.generate.marks import band_weight, par_words, side_weight
from game.generate.men import STARTING_GEAR, gear_in, man_words
from game.generate.ventures import ventures
from game.rules import RULE_SETS

modes = pytest.mark.parametrize("rules", RULE_SETS)


def band(men, kit=STARTING_GEAR):
    return Side("Ours", tuple(Recruit(f"Man {n}", kit) for n in range(men)))


@pytest.mark.parametrize("x", [0.05, 1, 7, 200])
def test_the_logarithm_is_near_the_true_one(x):
    assert arithmetic.log(x) == pytest.approx(math.log(x), abs=1e-4)


def test_boards_are_the_same_on_every_machine():
    boards = msgspec.json.encode([make_board(place, 1) for place in PLACES])
    assert hashlib.sha256(boards).hexdigest()[:12] == "e4888efafbf9"


@pytest.mark.parametrize(
    ("place", "looks"),
    [
        ("farm", [{"house"}, {"earth"}, {"fence", "wall"}]),
        ("river", [{"water"}, {"ford", "bridge"}]),
        ("shore", [{"water"}, {"sand"}, {"ship"}]),
        ("hall", [{"hearth"}, {"table"}]),
        ("fen", [{"marsh"}, {"water"}]),
    ],
)
def test_a_place_always_has_its_landmarks(place, looks):
    boards = {make_board(place, seed) for seed in range(20)}
    assert len(boards) == 20
    for board in boards:
        assert all(either & {shape.look for shape in board.shapes} for either in looks)


@modes
def test_seeds_in_a_row_deal_every_venture_at_even_odds(rules):
    dealt = [battles.fresh_battle(rules, seed, games=0) for seed in range(len(ventures()))]
    assert {it.venture for it in dealt} == set(ventures())
    for it in dealt:
        names = [man.name for side in it.setup.sides for man in side.recruits]
        assert len(set(names)) == len(names)
        assert 0.44 < it.odds < 0.56
        assert it.setup.board.width == 1200


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("attacker", [0, 1])
def test_either_side_can_attack_for_any_goal(goal, attacker):
    setup = battles.clash("erik", 3, "farm", goal, (band(6), band(6)), attacker)
    owner = 1 - attacker if goal == "hold-out" else attacker
    assert setup.sides[owner].goals[0].kind == goal
    battle = check_setup(setup)
    assert battle.side(attacker)[0].at[1] > battle.side(1 - attacker)[0].at[1]


@modes
def test_a_rank_or_a_man_more_weighs_more(rules):
    gear = gear_in(rules, STARTING_GEAR)
    weights = [band_weight(rules, [man_words(rules, rank, gear)] * 6) for rank in range(1, 6)]
    assert weights == sorted(set(weights))
    assert weights[1] == 0 < band_weight(rules, [par_words(rules)] * 7)


@modes
def test_every_kind_of_foe_comes_at_the_weight_wanted(rules):
    for kind in kinds():
        for weight in (-15, 0, 30):
            assert side_weight(rules, foe_band(rules, kind, weight, 1)) == pytest.approx(
                weight, abs=3.5
            ), kind


@modes
def test_any_warband_gets_a_battle(rules):
    shipped = [open_warband(path).side for path in library.available("warband").values()]
    odd = [band(1), band(24, "erik=12 sword shield mounted"), band(1, "erik=40 great-axe base=3")]
    for seed, side in enumerate([*shipped, *odd]):
        setup = battles.fresh_battle(rules, seed, side, games=0).setup
        assert setup.sides[0].recruits == side.recruits


@pytest.mark.parametrize(("share", "way"), [(0.9, 1), (0.1, -1)])
def test_checking_games_move_the_foes_towards_even(monkeypatch, share, way):
    monkeypatch.setattr(battles, "measure", lambda *_: share)
    unchecked, checked = (
        battles.deal_venture("erik", 1, band(6), "toll", games=n) for n in (0, 30)
    )
    before, after = (side_weight("erik", it.setup.sides[1]) for it in (unchecked, checked))
    assert (after - before) * way > 4
    assert checked.games == 30


def test_games_tell_a_strong_band_from_a_weak_one():
    sides = band(4, "erik=12 sword shield mail-vest"), band(2, "erik=4 dagger")
    assert battles.measure(battles.clash("erik", 1, "heath", "break", sides), 4) == 1


def test_cairns_leave_a_board_playable():
    board = make_board("farm", 1)
    for name in ("Ulf", "Odd", "Asa"):
        board = with_cairn(board, name)
    setup = battles.clash("erik", 1, "farm", "loot", (band(6), band(6)), board=board)
    assert sum(shape.name.endswith("cairn") for shape in setup.board.shapes) == 3


def test_an_unknown_place_is_named():
    with pytest.raises(BadInput, match="farm"):
        make_board("fram", 1)

import csv
import io
import multiprocessing
from statistics import median

import pytest
from msgspec.structs import replace

from game.analysis import fairness, findings
from game.analysis.simulation import Trial, battles, by_switch, simulate
from game.analysis.tally import Game, Tally
from game.core.deployment import muster
from game.core.errors import BadInput
from game.core.setup import Recruit
from game.files.scenarios import load_setup
from game.rules import RULE_SETS

THRALLS = ("thrall", "thrall")


def duel(first="erik=10 sword shield hauberk", second="erik=4", names=("Arne", "Bo")):
    setup = load_setup()
    men = zip(setup.sides, names, (first, second), strict=True)
    sides = tuple(replace(side, recruits=(Recruit(name, kit),)) for side, name, kit in men)
    return replace(setup, sides=sides)


def test_a_tally_agrees_with_the_battles_themselves():
    trial = Trial(load_setup(), THRALLS, 4)
    tally, ends = simulate(trial.setup, THRALLS, 8, 4), [trial.play(n).battle for n in range(8)]
    assert tally.side_wins == tuple(sum(b.result.winner == side for b in ends) for side in (0, 1))
    assert tally.median_rounds == median(battle.round for battle in ends)
    assert tally.shortest.rounds == min(battle.round for battle in ends)
    fallen = [figure for battle in ends for figure in battle.figures if figure.fallen]
    assert sum(tally.heat.values()) == sum(tally.causes.values()) == len(fallen)
    for number, career in enumerate(findings.careers(trial, tally)):
        assert career.survived == sum(not battle.figures[number].fallen for battle in ends)
        assert career.kills == sum(figure.hurt_by == number for figure in fallen)
    for game in findings.notable(tally).values():
        assert trial.play(game.number).battle.round == game.rounds


def test_wins_follow_the_players_when_they_change_seats():
    def game(winner, swapped, comeback=0.0):
        return Game(0, 0, swapped, winner, "break", False, 5, comeback, ())

    tally = Tally().plus(game(0, False)).plus(game(1, True, 0.4)).plus(game(None, True))
    assert (tally.wins, tally.side_wins, tally.draws) == ((2, 0), (1, 1), 1)
    assert tally.surprising.comeback == 0.4


def test_the_number_of_jobs_changes_nothing_and_stopping_leaves_no_process():
    trials = by_switch(Trial(duel(second="erik=9 axe"), ("random", "thrall"), 1, True), "shuffle")
    before = multiprocessing.active_children()
    run = battles(trials, 1000, jobs=2)
    assert [next(run) for _ in range(8)] == list(battles(trials, 4))
    run.close()
    assert set(multiprocessing.active_children()) <= set(before)


def test_runs_with_neighbouring_seeds_share_no_game():
    seeds = [{p.game.seed for p in battles([Trial(duel(), seed=seed)], 3)} for seed in (1, 2)]
    assert not seeds[0] & seeds[1]


def test_a_band_that_cannot_muster_is_refused_before_any_game():
    with pytest.raises(BadInput, match="swrod"):
        battles([Trial(duel("swrod"))], 10, jobs=2)


@pytest.mark.parametrize("name", ["=1+1", "+x", "-x", "@x", "007", "1-2", "\t=x", "TRUE"])
def test_names_stay_text_in_a_spreadsheet(name):
    setup = duel(names=(name, 'Þórr, "the Loud"'))
    sheet = findings.as_csv([(Trial(setup), simulate(setup, THRALLS, 1, 0))])
    rows = csv.DictReader(io.StringIO(sheet.decode("utf-8-sig")))
    assert [r["name"] for r in rows if r["measure"] == "kills"] == [f"'{name}", 'Þórr, "the Loud"']


def test_a_hopeless_match_is_soon_called_a_massacre():
    *_, tally = fairness.estimate(duel())
    assert fairness.in_a_word(tally) == "A massacre"
    assert tally.games < fairness.GAMES / 2


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_fairness_is_of_the_ratings_that_were_rolled(rules):
    battle = muster(rules, replace(duel("sword base=1.0", "axe"), rules=rules.name, switches={}), 1)
    assert muster(rules, fairness.as_mustered(rules, battle), 2).figures == battle.figures

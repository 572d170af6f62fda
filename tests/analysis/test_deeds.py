import pytest

from game.analysis.chronicle import Chronicle
from game.analysis.deeds import champion, deeds_of, strength_over_time
from game.core.match import Match
from game.rules import RULE_SETS
from tests.battles import begun, fought


@pytest.fixture(params=RULE_SETS)
def chronicle(request):
    return Chronicle(fought(request.param))


def test_every_fall_to_an_enemy_is_one_kill_and_one_mark(chronicle):
    deeds, fallen = deeds_of(chronicle), [f for f in chronicle.last.figures if f.fallen]
    kills = {victim: own.figure.id for own in deeds for victim in own.kills}
    foes = {f.id: f.hurt_by for f in fallen if f.hurt_by >= 0}
    assert kills == foes and kills
    assert {m.figure for m in chronicle.milestones if m.kind == "death"} == {f.id for f in fallen}
    assert len(champion(deeds).kills) == max(len(own.kills) for own in deeds)
    for victim, killer in kills.items():
        assert deeds[killer].figure.name in deeds[victim].fate and deeds[victim].left_in


def test_harm_dealt_was_taken_and_trails_end_where_figures_do(chronicle):
    deeds = deeds_of(chronicle)
    for side in (0, 1):
        dealt = sum(own.dealt for own in deeds if own.figure.side == side)
        assert dealt <= sum(own.taken for own in deeds if own.figure.side != side)
    assert any(own.dealt for own in deeds) and all(own.hits <= own.attacks for own in deeds)
    assert all(own.trail[-1][-1] == own.figure.at for own in deeds if own.trail)


def test_strength_runs_from_the_muster_to_those_left_standing(chronicle):
    points = strength_over_time(chronicle)
    for point, battle in ((points[0], chronicle.record.start), (points[-1], chronicle.last)):
        cards = ([chronicle.rules.card(battle, f) for f in battle.fighters(s)] for s in (0, 1))
        assert point[1:] == tuple(sum(max(0, c.strength) for c in side) for side in cards)
    assert (points[0][0], points[-1][0]) == (0, chronicle.end)


def test_play_can_go_on_from_any_moment_without_skipping_anything(chronicle):
    for moment in (*range(0, chronicle.end, 29), chronicle.end):
        match = Match(chronicle.rules, chronicle.record)
        kept = chronicle.steps_before(moment)
        assert chronicle.steps[kept] <= moment and kept < len(chronicle.record.line())
        match.rewind(kept)
        assert match.events[: chronicle.steps[kept]] == chronicle.events[: chronicle.steps[kept]]


def test_a_battle_not_yet_begun_has_nothing_to_tell():
    chronicle = Chronicle(begun().record)
    assert (chronicle.rounds, chronicle.milestones, chronicle.steps_before(0)) == ([], [], 0)
    assert champion(deeds_of(chronicle)) is None and len(strength_over_time(chronicle)) == 1

import random

import pytest
from msgspec.structs import replace

from game.analysis.reach import field_of
from game.core.deployment import muster
from game.core.geometry import COMPASS, offset
from game.core.routes import Router
from game.files.scenarios import load_setup
from game.rules import rule_set
from tests.story import Story, box, shape

ERIK = "erik=8 sword"


def disagreements(battle, figure, allowance, samples=250):
    """Places where the overlay and the priced route differ by more than a tenth of an inch."""
    router = Router(battle, figure, allowance)
    field, chance = field_of(router, allowance), random.Random(allowance)

    def shown(point):
        return field.at(point) <= allowance

    def allowed(point):
        return router.to_point(point) is not None

    wrong, inside = [], 0
    for _ in range(samples):
        point = tuple(c + chance.randint(-allowance, allowance) for c in figure.at)
        inside += shown(point)
        if shown(point) != allowed(point):
            near = [offset(point, way, far) for way in COMPASS for far in (5, 10)]
            if shown(point) not in map(allowed, near):
                wrong.append(point)
    assert inside
    return wrong


@pytest.mark.parametrize("rough", ["by-the-inch", "whole-move"])
@pytest.mark.parametrize(
    ("number", "allowance"), [(0, 300), (3, 200), (4, 500), (11, 400), (1, 700)]
)
def test_the_overlay_agrees_with_the_priced_route_on_the_ford(rough, number, allowance):
    battle = muster(rule_set("erik"), load_setup(switches={"rough": rough}), 0)
    assert disagreements(battle, battle.figures[number], allowance) == []


def test_the_overlay_stops_where_he_meets_an_enemy_over_a_wall():
    story = Story([(ERIK, 4, 5.45)], [(ERIK, 6, 6.55)], shape("obstacle", (2, 6), (10, 6)))
    assert disagreements(story.battle, story[0], 400, samples=500) == []


def test_the_overlay_does_not_leak_from_a_bend_that_just_clears_a_bench():
    setup = load_setup("the-mead-hall")
    battle = muster(rule_set(setup.rules), setup, 0)
    places = {0: (549, 362), 5: (643, 157), 6: (633, 358), 7: (694, 248), 11: (707, 431)}
    for number, at in places.items():
        battle = battle.with_figure(replace(battle.figures[number], at=at))
    assert field_of(Router(battle, battle.figures[7], 400)).at((850, 170)) > 400


def test_rough_ground_shortens_the_reach():
    story = Story([(ERIK, 6, 6)], [(ERIK, 1, 11)], box("rough", 7, 0, 12, 12))
    field = field_of(Router(story.battle, story[0], 300))
    assert field.at((400, 600)) == pytest.approx(200, abs=5)
    assert field.at((790, 600)) == pytest.approx(280, abs=8)
    assert field.at((820, 600)) > 300

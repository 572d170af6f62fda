"""L13."""

import pytest

from game.core.questions import Question
from tests.rules.bx.fray import duel
from tests.story import box, shape

POLE, SWORD = "skald hp=8 pole-arm", "skald hp=8 sword"


@pytest.mark.parametrize("initiative", [(1, 6), (3, 3)])
@pytest.mark.parametrize("holder", [POLE, "skald hp=8 bow pole-arm"])
def test_one_that_starts_in_contact_strikes_first(holder, initiative):
    fray = duel("ice", holder, SWORD).round(*initiative).roll(attack=15, damage=8)
    assert fray.battle.result.winner == 0


def test_it_is_his_attack_for_that_round_and_the_next_is_as_usual():
    fray = duel("ice", POLE, SWORD).round(1, 6).roll(attack=2)
    assert fray.attack("strike", 1, 0, attack=2).to().question.why == "initiative"
    assert fray.round(1, 6).to("melee").question.side == 1


def test_indoors_it_is_last_even_if_it_starts_in_contact():
    fray = duel("ice", POLE, SWORD, box("indoors", 0, 0, 12, 12)).round(1, 6)
    assert isinstance(fray.question, Question) and "pole-arm" not in fray.kinds


@pytest.mark.parametrize("initiative", [(6, 1), (1, 6), (3, 3)])
def test_two_that_start_in_contact_strike_together(initiative):
    fray = duel("ice", POLE, POLE).round(*initiative)
    fray.roll(attack=15, damage=8).roll(attack=15, damage=8)
    assert fray.battle.result.winner is None


@pytest.mark.parametrize("tied", [False, True])
def test_one_who_charges_a_pole_arm_with_his_own_has_his_blow(tied):
    fray = duel("ice", POLE, POLE, apart=2)
    fray.round(3, 3).roll(who_moves=1) if tied else fray.round()
    fray.do("move", 0, path=[(5, 4)]).roll(attack=15, damage=8).roll(attack=15, damage=3)
    assert (fray[0].fate, fray[1].profile.hp) == ("dead", 5)


def test_one_who_climbs_into_contact_is_first_when_the_blows_begin():
    wall = shape("obstacle", (0, 2.53), (12, 2.53))
    fray = duel("ice", POLE, "skald hp=8 sword", wall, apart=1.07).round(1, 6).to("move", 0)
    crossings = fray.rules.actions["cross"].choices(fray.battle, fray[0])
    fray.match.answer(next(crossings))
    fray.roll(cross=1).round(1, 6).roll(attack=15, damage=8)
    assert fray.battle.result.winner == 0

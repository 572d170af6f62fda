"""V11, T11: berserkers fight to the death. V17: what a monster has left in a brawl."""

import pytest

from game.analysis.simulation import play_out
from game.core.setup import Goal
from game.core.victory import progress
from tests.battles import ford
from tests.rules.bx.fray import Fray, duel
from tests.story import box

MAN = "fighter hp=30 sword"


def cut_down_to(last, goal="break"):
    """Two of the second side's three fall, its leader first."""
    foes = [("fighter hp=1", 2, 2.8), ("fighter hp=1", 5, 2.8), (f"{last} chain", 11, 11)]
    goals = ((Goal(goal),),) * 2
    fray = Fray("vikings", [(MAN, 2, 2), (MAN, 5, 2)], foes, goals=goals, morale="off").round()
    fray.attack("strike", 0, 2, attack=15, damage=1)
    return fray if fray.battle.result else fray.attack("strike", 1, 3, attack=15, damage=1)


def test_a_side_is_not_broken_while_its_berserker_stands():
    assert cut_down_to("fighter hp=9").battle.result.how == "break"
    fray = cut_down_to("fighter hp=9 berserk").round().round()
    assert fray.battle.result is None and fray.kinds.count("fights-on") == 1
    assert [(way.done, way.needed) for way in progress(fray.battle, 0)] == [(2, 3)]


def test_he_does_not_save_it_from_other_goals():
    assert cut_down_to("fighter hp=9 berserk", "kill-leader").battle.result.winner == 0


def test_no_broken_side_has_a_berserker_standing():
    battles = [play_out(ford("vikings"), ("thrall",) * 2, seed).battle for seed in range(8)]
    losers = [b.fighters(1 - b.result.winner) for b in battles if b.result.winner is not None]
    assert any("last-stand" in name for battle in battles for name in battle.marks)
    assert not any(figure.profile.berserk for band in losers for figure in band)


@pytest.mark.parametrize(("kit", "die"), [("", 3), ("sword", 3), ("sax", 6), ("spear sax", 6)])
def test_a_monster_in_a_brawl_has_nothing_longer_than_a_sax(kit, die):
    fray = duel("vikings", MAN, f"hd=4 hp=20 damage=d10 {kit}").round()
    assert fray.line(1, "Damage") == "d10"
    fray.attack("brawl", 0, 1, attack=15, damage=1)
    assert fray.line(1, "Damage") == f"d{die}"
    assert f", d{die}." in fray.odds("strike", 1, 0).summary
    assert fray.attack("strike", 1, 0, attack=15).question.sides == die


def test_a_club_is_as_awkward_indoors_as_any_long_weapon():
    hall, ogre = box("indoors", 0, 0, 12, 12), "hd=4 hp=20 damage=d10"
    frays = duel("vikings", ogre, MAN), duel("vikings", ogre, MAN, hall)
    assert [fray.round().attack("strike", 0, 1, attack=2).need for fray in frays] == [7, 9]

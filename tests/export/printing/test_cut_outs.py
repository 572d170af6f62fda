"""Cards, stand-ups and the key to the board."""

import re

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.art.figures import heads
from game.art.sculpt import vec
from game.core.board import LOOKS, Board, Shape
from game.core.deployment import muster
from game.core.match import Match
from game.core.model import Model
from game.core.setup import Recruit, Side
from game.export.printing import cards, key, likeness, stand_ups
from game.export.printing.wording import entry_of
from game.rules import RULE_SETS
from tests.battles import HOSTILE, ford

MM = 72 / 25.4


@pytest.fixture
def unpainted(monkeypatch):
    """A blank of a man's size for each figure, as painting one takes a third of a second."""
    blank = likeness.Likeness(pygame.Surface((7, 10)), 70, 110)
    for module in (cards, stand_ups):
        monkeypatch.setattr(module, "likeness", lambda *_: blank)


def between(rules, first, second, **changes):
    sides = Side("One", tuple(first)), Side("Two", tuple(second))
    return replace(ford(rules), board=Board(3600, 1400), tie_break="", sides=sides, **changes)


def test_a_man_is_28_mm_from_foot_to_eye_and_his_back_meets_his_front(monkeypatch):
    def green_eye(clay, who, x, mood):
        clay.ball((x * 3, 6.3, 0.6), 1.6, vec(0, 1, 0))

    monkeypatch.setattr(heads, "_eye", green_eye)
    monkeypatch.setattr(likeness, "PIXELS_A_UNIT", 3)
    man = Model(0, "Arne", people="norman", weapon="sword", shield="held")
    front, back = (likeness.likeness.__wrapped__(man, True, behind) for behind in (False, True))
    red, green, _ = np.moveaxis(pygame.surfarray.array3d(front.surface).astype(int), 2, 0)
    eyes = np.nonzero(green - red > 150)[1].mean()
    assert front.height * (1 - eyes / front.surface.height) / MM == pytest.approx(28, abs=0.5)
    seen, behind = (pygame.surfarray.array_alpha(it.surface) > 127 for it in (front, back))
    width = min(len(seen), len(behind))
    assert (seen[:width] == behind[::-1][:width]).mean() > 0.96


@pytest.mark.parametrize("size", ["a4", "letter"])
def test_every_figure_has_a_front_a_back_and_a_base_of_the_true_size(printed, unpainted, size):
    kits = {"fighter": 0.8, "half-giant": 1.2, "fighter mounted": 1.2, "hd=9 base=3": 3}
    large = [Recruit(f"Large {n}", kit) for n, kit in enumerate(kits)]
    many = [Recruit(f"Thrall {n}", "fighter base=0.4") for n in range(24)]
    pdf = printed(between("vikings", large, many), "stand-ups", size=size)
    assert sum(page.count(b" Do") for page in pdf.pages) == 2 * 28
    assert all(pdf.words.count(it.name) >= 2 for it in (*large, *many))
    # A disc is drawn from its rightmost point, and its first curve ends at its top.
    curve = rb"([\d.]+) [\d.]+ m\s(?:[\d.]+ ){4}([\d.]+) [\d.]+ c"
    across = [
        round((float(right) - float(middle)) * 2 / 72, 2)
        for page in pdf.pages
        for right, middle in re.findall(curve, page)
    ]
    assert [across.count(inches) for inches in (0.4, 0.8, 1.2, 3)] == [24, 1, 2, 1]
    assert all(b" 504.00 -26.00 re S" in page for page in pdf.pages)  # the ruler


@pytest.mark.parametrize("rules", RULE_SETS)
def test_each_sides_cards_are_on_its_own_sheets_and_names_stay_text(printed, unpainted, rules):
    names = (*HOSTILE[:2], "**bold**", "Ярослав", "Θεόδωρος", "Ketil", "W" * 60)
    first = [Recruit(name, "erik=7 spear shield", weapon_name="**x**") for name in names]
    pdf = printed(between(rules, first, [Recruit("Bo", "erik=40")]), "cards", size="letter")
    assert [page.count(b" Do") for page in pdf.pages] == [6, 1, 1]
    assert all(name in pdf.words for name in (*names[:-1], "“**x**”"))
    pdf.assert_within_margins()


@pytest.mark.parametrize(("hauberk", "legs"), [("short", "0"), ("long", "4")])
def test_a_card_has_his_damage_dice_and_the_armour_on_each_location(hauberk, legs):
    man = Recruit("Arne", "erik=9 great-axe dagger hauberk metal-cap")
    setup = between("erik", [man], [man], switches={"hauberk": hauberk})
    battle = muster(RULE_SETS["erik"], setup, 1)
    entry = entry_of(battle, battle.figures[0])
    assert [it.damage for it in entry.attacks] == ["d6+2", "½d6", "d6"]
    assert {it.place: it.value for it in entry.armour} == {
        "legs": legs, "torso": "4", "arms": "4", "chest": "4", "head": "3",
    }  # fmt: skip


def test_the_key_has_every_look_on_the_board_and_no_other(printed):
    looks = [(terrain, look) for terrain in LOOKS if terrain != "deploy" for look in LOOKS[terrain]]
    shapes = []
    for number, (terrain, look) in enumerate(looks):
        x = 20 * number
        shapes.append(Shape(terrain, ((x, 310), (x + 15, 310), (x + 15, 390), (x, 390)), look))
    shapes.append(replace(shapes[looks.index(("impassable", "water"))], low=True))
    setup = replace(ford(), board=Board(700, 700, tuple(shapes)), tie_break="")
    kinds = key.kinds_on(setup, "Roofed.")
    assert len(kinds) == len(shapes)
    words = printed(setup, "board").words
    assert all(kind.title in words for kind in kinds)
    assert "Wood: roughHalves movement" in words and "RoadOpen ground" in words
    assert "but not sight" in words and "Stops bases and sight" in words
    assert "Marsh: rough" in (titles := [it.title for it in key.kinds_on(ford(), "")])
    assert "Ship: impassable" not in titles


def test_gear_that_is_bought_as_the_battle_opens_is_on_the_cards(printed, unpainted):
    man = [Recruit("Arne", "fighter")]
    setup = between("vikings", man, man, switches={"gear": "bought"})
    bought = [
        it.profile.weapon for it in Match.begin(RULE_SETS["vikings"], setup, 1).battle.figures
    ]
    words = printed(setup, "cards").words
    assert "Fists" not in words and all(str(weapon).capitalize() in words for weapon in bought)

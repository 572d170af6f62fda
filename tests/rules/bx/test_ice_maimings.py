import pytest

from game.core.errors import BadInput
from game.rules import rule_set
from game.rules.bx.ice.mode import reputation
from game.rules.bx.warrior import Warrior

ICE = rule_set("ice")


def hit(words, distance=None):
    return ICE.odds(words, "fighter hp=9", {}, distance).chances["hit"]


@pytest.mark.parametrize(("scar", "melee", "missile"), [("lost-eye", 1, 2), ("disfigured", 1, 0)])
def test_a_maiming_spoils_his_aim(scar, melee, missile):
    assert hit("sword") - hit(f"sword {scar}") == pytest.approx(melee / 20)
    assert hit("bow", 800) - hit(f"bow {scar}", 800) == pytest.approx(missile / 20)


@pytest.mark.parametrize("gear", ["sword shield", "bow", "pole-arm", "sword off-hand=dagger"])
def test_one_hand_holds_one_thing(gear):
    with pytest.raises(BadInput, match="only one hand"):
        ICE.read(f"{gear} lost-hand")


def test_a_spoilt_face_is_remembered():
    assert reputation(Warrior("fighter", 2, 9, disfigured=True), "northmen") == 30

"""Where the hands, feet and weapons go, for a figure that faces right (+x).

The weapon hand leads and the shield hand is at the rear. Angles are degrees clockwise from
straight up on the screen.
"""

import math
from dataclasses import dataclass, replace

from game.art.figures.features import pick_by_name
from game.art.figures.weapons import WEAPONS
from game.art.sculpt import Array, pitch, roll, vec
from game.core.model import Model

Place = tuple[float, float, float]

# Figures are seen from lower down than the board is, so that their faces show.
ELEVATION = math.radians(32)
_ONE_HANDED = ("swung", "hurled", "thrust")


def flat_on(degrees: float = 0) -> Array:
    """Turn a weapon or shield flat to the viewer, where it can be read, and lean it."""
    matrix: Array = roll(math.radians(degrees)) @ pitch(ELEVATION)
    return matrix


@dataclass(frozen=True)
class Stance:
    """One way of standing."""

    lead: Place = (21, 8, 42)
    angle: float = 14
    rear: Place = (-16, 11, 39)
    rear_angle: float = -18
    lean: float = 0  # radians forward, from the hips
    turn: float = 0.3  # radians from the viewer towards the enemy
    stride: float = 10
    mood: str = "stern"


AT_EASE = Stance((20, 3, 30), rear=(-20, 3, 30), turn=0, stride=8)
SPRAWLED = Stance((24, 0, 62), rear=(-23, 0, 36), turn=0, stride=11, mood="dead")
_RAGING = Stance((23, 6, 53), 12, (-23, 8, 53), -12, stride=13)
_LUNGE = Stance(rear=(-18, 8, 42), rear_angle=-35, lean=0.2, turn=0.4, stride=15, mood="shouting")
_BRACE = Stance(lean=-0.13, turn=0.4, stride=13)

_STANDING = {
    "swung": Stance(),
    "hurled": Stance(),
    "thrust": Stance((21, 8, 41), 5),
    "two-hands": Stance((10, 15, 45), 30),
    "bow": Stance((26, 10, 43), 96, (-15, 7, 33)),
    "crossbow": Stance((9, 15, 43), 58),
}
_STRIKING = {
    "swung": replace(_LUNGE, lead=(24, 9, 52), angle=62),
    "hurled": replace(_LUNGE, lead=(23, 6, 60), angle=35),
    "thrust": replace(_LUNGE, lead=(15, 14, 53), angle=84),
    "two-hands": replace(_LUNGE, lead=(17, 15, 48), angle=72),
    "bow": replace(_LUNGE, lead=(27, 12, 53), angle=90, lean=0, mood="stern"),
    "crossbow": replace(_LUNGE, lead=(17, 14, 53), angle=88, lean=0.04, mood="stern"),
}
_BEHIND_SHIELD = replace(_BRACE, lead=(19, 3, 58), angle=-28, rear=(11, 17, 47))
_PARRYING = replace(_BRACE, lead=(16, 22, 37), angle=-80, rear=(-19, 9, 38))
_CROSSING = replace(_BRACE, lead=(28, 13, 46), angle=-14, rear=(11, 21, 46), rear_angle=68)
_BARRING = replace(_BRACE, lead=(15, 17, 41), angle=-60)


def stance_of(model: Model, pose: str) -> Stance:
    """How this model stands, strikes or guards."""
    grip = WEAPONS[model.weapon].grip if model.weapon else "swung"
    if both_hands(model) and grip not in ("bow", "crossbow"):
        grip = "two-hands"
    elif grip == "two-hands":
        grip = WEAPONS[model.weapon].one_hand_grip
    stance = _posed(model, grip, pose)
    if both_hands(model) and (grip != "bow" or pose == "strike"):
        stance = replace(stance, rear=_down_the_shaft(model, stance))
    if "mortal-wound" in model.signs:
        stance = replace(stance, lean=stance.lean + 0.16)
    return stance


def both_hands(model: Model) -> bool:
    """Whether the rear hand is free, and wanted on the weapon."""
    if not model.weapon or model.off_hand or model.shield == "held" or "lost-hand" in model.signs:
        return False
    return "two-hands" in model.signs or WEAPONS[model.weapon].grip not in _ONE_HANDED


def _posed(model: Model, grip: str, pose: str) -> Stance:
    if pose == "strike":
        return _STRIKING[grip]
    if pose == "guard" or "parrying" in model.signs:
        if grip == "bow":
            return replace(_BRACE, lead=(15, 17, 52), angle=50)
        if both_hands(model):
            return _BARRING
        if model.shield == "held":
            return _BEHIND_SHIELD
        return _CROSSING if model.off_hand else _PARRYING
    if grip not in _ONE_HANDED:
        return _STANDING[grip]
    return _RAGING if "berserk" in model.signs else _varied(model.name, _STANDING[grip])


def _varied(name: str, stance: Stance) -> Stance:
    """Vary a stance by his name, so that men in a rank do not all stand alike."""
    rise, tilt = pick_by_name(name, "carriage", ((0, 0), (8, -4), (-5, 16), (4, 8)))
    x, y, z = stance.lead
    stride = pick_by_name(name, "stride", (8, 10, 13))
    return replace(stance, lead=(x, y, z + rise), angle=stance.angle + tilt, stride=stride)


def _down_the_shaft(model: Model, stance: Stance) -> Place:
    weapon = WEAPONS[model.weapon]
    if stance.angle < 0:  # held across the body to guard, with the hands apart
        gap = -19.0 if weapon.long else -12.0
    elif weapon.grip == "bow":
        gap = 22
    else:
        gap = 12 if weapon.long else 5.5
    x, y, z = (vec(*stance.lead) - flat_on(stance.angle)[2] * gap).tolist()
    return x, y, z

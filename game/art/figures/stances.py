"""Where the hands, feet and weapons go, for a figure whose chest is towards +y.

His right hand, which holds the weapon, is at -x. A weapon's angle is in degrees from straight up
towards his foe.
"""

import math
from dataclasses import dataclass, replace

from game.art.figures.features import pick_by_name
from game.art.figures.views import View
from game.art.figures.weapons import WEAPONS
from game.art.poses import STRIDES
from game.art.sculpt import vec
from game.core.model import Model

Place = tuple[float, float, float]

RIGHT, LEFT = -1, 1
_ONE_HANDED = ("swung", "hurled", "thrust")


@dataclass(frozen=True)
class Stance:
    """One way of standing. Hands move with the hips, and feet stay on the ground."""

    right: Place = (-18, 12, 42)
    angle: float = 20
    left: Place = (16, 11, 41)
    left_angle: float = 20
    lean: float = 0  # radians forward, from the hips
    twist: float = 0  # radians by which the right shoulder comes forward
    right_foot: Place = (-8, -4, 0)
    left_foot: Place = (8, 5, 0)
    hips: Place = (0, 0, 0)  # how far they have moved
    nod: float = 0  # radians
    tip: float = 0  # radians by which the whole man has gone over backwards
    mood: str = "stern"
    drawn: bool = False  # his bow is
    thrown: bool = False  # his weapon has left his hand


AT_EASE = Stance((-20, 3, 30), left=(20, 3, 30), right_foot=(-8, 0, 0), left_foot=(8, 0, 0))
SPRAWLED = Stance(
    (-24, 0, 62), left=(23, 0, 36), right_foot=(-11, 0, 0), left_foot=(11, 0, 0), mood="dead"
)

_COILED = Stance(
    left=(13, 17, 45), lean=-0.2, twist=-0.45, right_foot=(-9, -11, 0), left_foot=(8, 12, 0),
    hips=(0, -3, -2),
)  # fmt: skip
_LUNGE = Stance(
    left=(20, -3, 42), left_angle=-25, lean=0.26, twist=0.4, right_foot=(-8, 16, 0),
    left_foot=(9, -13, 0), hips=(0, 4, -4), nod=-0.15, mood="shouting",
)  # fmt: skip
_SPENT = replace(_LUNGE, left=(20, -8, 46), lean=0.45, twist=0.55, hips=(0, 5, -6), nod=-0.25)
_AIMING = Stance(twist=0.5, right_foot=(-7, 10, 0), left_foot=(8, -10, 0), hips=(0, 0, -1))
_BRACE = Stance(lean=-0.1, right_foot=(-10, -11, 0), left_foot=(9, 9, 0), hips=(0, -2, -4), nod=0.1)

# By grip: the wind-up, the strike and the follow-through.
_BLOWS = {
    "swung": (
        replace(_COILED, right=(-19, -12, 69), angle=-40),
        replace(_LUNGE, right=(-9, 28, 52), angle=66),
        replace(_SPENT, right=(-3, 25, 36), angle=122),
    ),
    "hurled": (
        replace(_COILED, right=(-18, -16, 66), angle=-70),
        replace(_LUNGE, right=(-11, 26, 62), angle=40),
        replace(_SPENT, right=(-4, 26, 40), angle=110),
    ),
    "thrust": (
        replace(_COILED, right=(-20, -14, 52), angle=84),
        replace(_LUNGE, right=(-11, 22, 50), angle=88),
        replace(_SPENT, right=(-8, 29, 45), angle=95),
    ),
    "two-hands": (
        replace(_COILED, right=(-23, -8, 62), angle=-36, twist=-0.7),
        replace(_LUNGE, right=(-3, 27, 50), angle=64, twist=0.15),
        replace(_SPENT, right=(-1, 26, 33), angle=114, twist=0.2),
    ),
    "levelled": (
        replace(_COILED, right=(-10, 5, 43), angle=80),
        replace(_LUNGE, right=(-6, 26, 46), angle=86),
        replace(_SPENT, right=(-5, 30, 42), angle=93),
    ),
    "bow": (
        replace(_AIMING, right=(-1, 31, 54), angle=84, lean=-0.08, drawn=True),
        replace(_AIMING, right=(-1, 31, 54), angle=86, left=(14, -12, 60), mood="shouting"),
        replace(_AIMING, right=(-8, 25, 47), angle=98, left=(17, -7, 48)),
    ),
    "crossbow": (
        replace(_AIMING, right=(-4, 22, 53), angle=88, lean=0.08, nod=0.1),
        replace(_AIMING, right=(-4, 17, 57), angle=68, lean=-0.16, mood="shouting"),
        replace(_AIMING, right=(-4, 19, 48), angle=84),
    ),
}
_STANDING = {
    "swung": Stance(),
    "hurled": Stance(),
    "thrust": Stance((-19, 11, 41), 8),
    "two-hands": Stance((-4, 19, 43), 38),
    "levelled": Stance((-4, 19, 43), 42),
    "bow": Stance((-9, 25, 42), 98, (16, 4, 33)),
    "crossbow": Stance((-3, 18, 42), 60),
}
_RAGING = Stance((-23, 10, 54), 14, (23, 10, 54), 14, right_foot=(-12, -4, 0), left_foot=(12, 5, 0))
_BEHIND_SHIELD = replace(_BRACE, right=(-20, -4, 56), angle=-24, left=(6, 19, 52), twist=-0.3)
_PARRYING = replace(_BRACE, right=(-8, 24, 52), angle=-8, left=(19, 2, 40))
_CROSSING = replace(_BRACE, right=(-11, 24, 42), angle=48, left=(11, 24, 42), left_angle=34)
_BARRING = replace(_BRACE, right=(-3, 24, 55), angle=14)
_FLINCH = Stance(
    (-24, 3, 52), -30, (23, 5, 50), -20, lean=-0.42, right_foot=(-8, -8, 0), left_foot=(8, 11, 4),
    hips=(0, -3, -2), nod=-0.1, mood="hurt",
)  # fmt: skip
_THROWN_BACK = {
    "flinch": _FLINCH,
    "topple": replace(
        _FLINCH, right=(-25, 6, 62), left=(24, 9, 59), lean=-0.15, left_foot=(9, 16, 9), tip=0.55
    ),
    "tumble": replace(
        _FLINCH, right=(-27, 8, 64), angle=-5, left=(26, 9, 48), lean=0.1, tip=1.15,
        right_foot=(-10, 9, 3), left_foot=(11, 18, 10), mood="dead",
    ),
}  # fmt: skip


def stance_of(model: Model, pose: str, view: View) -> Stance:
    """How this model holds himself in a pose, when seen from this side."""
    if pose in _THROWN_BACK:
        return _THROWN_BACK[pose]
    grip = _grip(model)
    stance = _posed(model, grip, pose, view)
    if model.mount == "horse":
        stance = _over_the_horse(stance)
    if both_hands(model) and (grip != "bow" or stance.drawn):
        stance = replace(stance, left=_down_the_shaft(model, stance, view))
    if "mortal-wound" in model.signs:
        stance = replace(stance, lean=stance.lean + 0.16)
    return stance


def both_hands(model: Model) -> bool:
    """Whether the left hand is free, and wanted on the weapon."""
    if not model.weapon or model.off_hand or model.shield == "held" or "lost-hand" in model.signs:
        return False
    return "two-hands" in model.signs or WEAPONS[model.weapon].grip not in _ONE_HANDED


def _grip(model: Model) -> str:
    if not model.weapon:
        return "thrust"  # a punch
    weapon = WEAPONS[model.weapon]
    if both_hands(model) and weapon.grip not in ("bow", "crossbow"):
        return "levelled" if weapon.grip == "thrust" else "two-hands"
    return weapon.one_hand_grip if weapon.grip == "two-hands" else weapon.grip


def _posed(model: Model, grip: str, pose: str, view: View) -> Stance:
    if blow := dict(zip(("wind-up", "strike", "follow"), _BLOWS[grip], strict=True)).get(pose):
        if view.facing == 3 and blow.angle < 0:  # or the weapon would hide behind his head
            return replace(blow, right=(-25, -2, 68), angle=-12)
        return _at_his_foe(blow, view)
    if pose == "throw":
        return replace(_BLOWS["hurled"][1], thrown=True)
    if pose == "guard" or (pose == "stand" and "parrying" in model.signs):
        return _guarding(model, grip)
    stance = _STANDING[grip]
    if grip in _ONE_HANDED:
        stance = _RAGING if "berserk" in model.signs else _varied(model.name, stance)
        stance = _clear_of_his_face(stance, view)
    if pose in STRIDES:
        return _striding(stance, RIGHT if pose == "right-stride" else LEFT)
    if pose == "climb":
        return replace(
            stance, left=(15, 19, 33), lean=0.4, nod=-0.3, right_foot=(-8, 17, 16),
            left_foot=(7, -11, 0),
        )  # fmt: skip
    return stance


def _at_his_foe(stance: Stance, view: View) -> Stance:
    """The board is seen from above, so a level weapon must dip or rise to point along it."""
    if not 60 <= stance.angle <= 100:
        return stance
    return replace(stance, angle=stance.angle + {1: 18, 2: 0, 3: -10}[abs(view.facing)])


def _guarding(model: Model, grip: str) -> Stance:
    if grip == "bow":
        return replace(_BRACE, right=(-8, 22, 52), angle=70)
    if both_hands(model):
        return _BARRING
    if model.shield == "held":
        return _BEHIND_SHIELD
    return _CROSSING if model.off_hand else _PARRYING


def _varied(name: str, stance: Stance) -> Stance:
    """Vary a stance by his name, so that men in a rank do not all stand alike."""
    rise, tilt = pick_by_name(name, "carriage", ((0, 0), (7, -4), (-4, 12), (4, 6)))
    return replace(stance, right=_moved(stance.right, 0, rise), angle=stance.angle + tilt)


def _clear_of_his_face(stance: Stance, view: View) -> Stance:
    """A weapon on the side away from his foe leans outwards. Side on, both are held well out."""
    if view.facing == 2:
        right, left = _moved(stance.right, 4, -5), _moved(stance.left, 9, 2)
        return replace(stance, right=right, angle=stance.angle + 30, left=left)
    if view.facing == -2:
        right, left = _moved(stance.right, 7), _moved(stance.left, -3)
        return replace(stance, right=right, angle=stance.angle + 8, left=left, left_angle=48)
    if view.facing in (1, -3):
        return replace(stance, right=_moved(stance.right, -11), angle=-stance.angle)
    x, y, z = stance.left
    return replace(stance, left=(x + 4, y - 11, z), left_angle=-stance.left_angle)


def _over_the_horse(stance: Stance) -> Stance:
    """A rider holds his weapon wide of its neck."""
    x, y, z = stance.right
    return replace(stance, right=(min(x, -17), y, max(z, 46)), lean=min(stance.lean, 0.28))


def _striding(stance: Stance, side: int) -> Stance:
    """One foot well forward, with the other side's hand swung to match it."""
    ahead, behind = (side * 6, 15, 2), (-side * 6, -14, 4)
    return replace(
        stance,
        right=_moved(stance.right, side * 3),
        angle=stance.angle + side * 4,
        left=_moved(stance.left, -side * 3),
        right_foot=ahead if side == RIGHT else behind,
        left_foot=ahead if side == LEFT else behind,
        lean=0.08,
        twist=side * 0.16,
        hips=(0, 0, -1.5),
    )


def _moved(place: Place, forward: float, up: float = 0) -> Place:
    return place[0], place[1] + forward, place[2] + up


def _down_the_shaft(model: Model, stance: Stance, view: View) -> Place:
    weapon = WEAPONS[model.weapon]
    gap = 22 if weapon.grip == "bow" else 12 if weapon.long else 5.5
    x, y, z = (vec(*stance.right) - view.pointing(math.radians(stance.angle)) * gap).tolist()
    return x, y, z

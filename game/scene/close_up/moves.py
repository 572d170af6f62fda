"""How each kind of weapon is held, drawn back and brought down."""

from functools import cache
from typing import NamedTuple

from game.art.figures.paints import STEEL
from game.art.figures.stances import both_hands
from game.art.figures.weapons import WEAPONS
from game.art.sculpt import Sculpture
from game.art.sculpt.cloud import Cloud
from game.core.model import Model
from game.scene.close_up.pose import Pose


class Move(NamedTuple):
    """A blow lands in a pose between `high` and `low`, whichever meets the place that it hits."""

    name: str
    guard: Pose
    wind_up: Pose
    high: Pose
    low: Pose
    follow: float = 22  # degrees that it swings on by, when it meets nothing
    hop: float = 0
    cuts: bool = False


_BACK = Pose(x=-6, lean=-13, nod=8, crouch=5, front=15, back=-12, off_arm=95, off_reach=19)
_IN = Pose(lean=13, nod=-4, crouch=3, front=17, back=-17, off_arm=165, off_reach=15, reach=25.5)
_DOWN = _IN._replace(lean=30, crouch=10, front=21, back=-20)

CUT = Move(
    "cut",
    Pose(),
    _BACK._replace(arm=-52, reach=22, angle=-88),
    _IN._replace(arm=52, angle=62),
    _DOWN._replace(arm=132, angle=124),
    cuts=True,
)
CHOP = Move(
    "chop",
    Pose(arm=120, angle=18),
    _BACK._replace(arm=-14, reach=25, angle=-72, front_lift=7, front=11),
    _IN._replace(arm=52, angle=42),
    _DOWN._replace(arm=130, angle=108),
    hop=5,
    cuts=True,
)
CLOUT = Move(
    "clout",
    Pose(arm=135, reach=16, angle=-12),
    _BACK._replace(arm=-95, reach=24, angle=-175, lean=-20, front_lift=10, front=14),
    _IN._replace(arm=50, angle=55),
    _DOWN._replace(arm=130, angle=120),
    follow=35,
)
HEAVE = Move(
    "heave",
    Pose(arm=140, reach=18, angle=30, grip=1, crouch=4, front=15, back=-15),
    _BACK._replace(arm=-16, reach=23, angle=-92, grip=1, lean=-22, crouch=7),
    _IN._replace(arm=72, reach=22, angle=52, grip=1),
    _DOWN._replace(arm=135, reach=23, angle=108, grip=1, lean=36),
    follow=16,
    hop=12,
    cuts=True,
)
THRUST = Move(
    "thrust",
    Pose(arm=175, reach=17, angle=66),
    _BACK._replace(arm=238, reach=21, angle=84, lean=-8),
    _IN._replace(arm=84, angle=72, front=22, back=-20, crouch=6),
    _DOWN._replace(arm=125, angle=114),
    follow=0,
)
STAB = Move(
    "stab",
    Pose(arm=135, reach=17, angle=72, crouch=6, lean=12),
    _BACK._replace(arm=235, reach=20, angle=88, crouch=10, lean=10),
    _IN._replace(arm=58, angle=56),
    _DOWN._replace(arm=122, angle=110, crouch=14, lean=36),
    follow=0,
)
PUNCH = Move(
    "punch",
    Pose(arm=100, reach=13, off_arm=80, off_reach=14, lean=9, crouch=4),
    _BACK._replace(arm=225, reach=14),
    _IN._replace(arm=56, lean=-2, nod=-8, off_arm=215),
    _DOWN._replace(arm=122, crouch=15, lean=14, nod=-14, off_arm=215),
    follow=8,
)

BOW_GUARD = Pose(arm=135, reach=20, angle=122, off_arm=165, off_reach=19)
BOW_AIMED = Pose(arm=88, reach=25.5, angle=88, lean=-3, nod=5, grip=1, front=15, back=-15)
CROSSBOW_GUARD = Pose(arm=140, reach=17, angle=55, grip=1)
CROSSBOW_AIMED = Pose(arm=98, reach=19, angle=89, grip=1, lean=7, nod=10, crouch=6)
OVERARM = _BACK._replace(arm=-52, reach=22, angle=78, off_arm=72, off_reach=25, front_lift=6)
THROWN = _IN._replace(arm=62, angle=86, lean=22, back_lift=6)


def move_of(model: Model, weapon: str) -> Move:
    """How he strikes with a weapon. A bow makes a poor club."""
    if not weapon:
        return PUNCH
    shape = WEAPONS[weapon]
    two_hands = weapon == model.weapon and both_hands(model) and shape.outline != "bow"
    if shape.outline == "spear" and not (two_hands and shape.grip == "two-hands"):
        return _with_both_hands(THRUST) if two_hands else THRUST
    if two_hands:
        return HEAVE
    if shape.outline == "blade":
        return STAB if length_of(weapon) < 27 else CUT
    return CHOP if shape.outline == "axe" else CLOUT


def _with_both_hands(move: Move) -> Move:
    return move._replace(
        guard=move.guard._replace(grip=1),
        wind_up=move.wind_up._replace(grip=1, arm=205, reach=17),
        high=move.high._replace(grip=1, reach=17),
        low=move.low._replace(grip=1, reach=18),
    )


def guard_of(model: Model, weapon: str) -> Pose:
    grip = WEAPONS[weapon].grip if weapon else ""
    guards = {"bow": BOW_GUARD, "crossbow": CROSSBOW_GUARD}
    pose = guards.get(grip) or move_of(model, weapon).guard
    if model.shield == "held" or model.off_hand:
        pose = pose._replace(grip=0, off_angle=20 if model.off_hand else 0)
    if "mortal-wound" in model.signs:
        pose = pose._replace(lean=pose.lean + 14, crouch=7, nod=-6)
    return pose


@cache
def _extremes(weapon: str) -> tuple[float, float, float]:
    """The height of its tip, then the height and breadth of its edge at the widest."""
    clay = Sculpture()
    WEAPONS[weapon].sculpt(clay, STEEL)
    x, _, z = Cloud(clay.parts, 0.5).points
    return float(z.max()), float(z[x.argmax()]), float(x.max())


def length_of(weapon: str) -> float:
    return _extremes(weapon)[0] if weapon else 0


def striking_part(weapon: str, move: Move) -> tuple[float, float]:
    """What meets the foe: how far it is along the weapon, and how far in front of it."""
    if not weapon:
        return 0, 0
    tip, edge, out = _extremes(weapon)
    if not move.follow:
        return tip - 3, 0
    return (edge, out - 3) if WEAPONS[weapon].outline == "axe" else (tip * 0.82, 0)

"""How a jointed figure stands, and where that puts his joints.

Lengths are the sculpts' units, of which a man is about 76 tall. x is to the right and y is up from
the ground. Angles are degrees clockwise from straight up, for a figure who faces right.
"""

from dataclasses import dataclass
from math import acos, atan2, cos, degrees, radians, sin
from typing import NamedTuple

from pygame import Vector2

from game.art.figures.anatomy import HIPS
from game.art.figures.features import BUILDS
from game.art.piece_names import ANKLE, ARM_BONE, leg_bone
from game.core.model import Model

_SHOULDER_HEIGHT, _NECK_HEIGHT, _SHOULDER_APART = 21, 27, 6.0
_SADDLE, _DECK = 47, 9
_HIND_HOOVES = Vector2(-16, 0)
_MOUNT_AHEAD = {"horse": 6, "sled": 13}  # the mount's middle, from its rider


class Pose(NamedTuple):
    x: float = 0  # towards his foe
    lift: float = 0
    crouch: float = 2
    lean: float = 4
    nod: float = 0
    arm: float = 125  # from the shoulder to the weapon hand
    reach: float = 19
    angle: float = 35  # of the weapon
    off_arm: float = 118
    off_reach: float = 16
    off_angle: float = 0
    grip: float = 0  # 1 with the other hand on the weapon too
    front: float = 13  # the feet
    front_lift: float = 0
    back: float = -13
    back_lift: float = 0
    tumble: float = 0  # of the whole man about his hips
    seat: float = 1  # 0 once he has left his mount
    rear: float = 0  # of his mount
    bolt: float = 0  # how far it has run without him

    def towards(self, other: "Pose", share: float) -> "Pose":
        return Pose(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))


def way(angle: float, length: float = 1) -> Vector2:
    return Vector2(sin(radians(angle)), cos(radians(angle))) * length


def bearing(vector: Vector2) -> float:
    return degrees(atan2(vector.x, vector.y))


class Limb(NamedTuple):
    root: Vector2
    joint: Vector2
    end: Vector2


@dataclass(frozen=True)
class Joints:
    """Places on the stage. The angles are still those of a figure who faces right."""

    facing: int
    leads: bool
    size: float
    hips: Vector2
    neck: Vector2
    arm: Limb
    off_arm: Limb
    front_leg: Limb
    back_leg: Limb
    trunk: float
    head: float
    weapon: float
    off_weapon: float
    feet: float
    mount: Vector2
    mount_angle: float

    def along(self, start: Vector2, angle: float, length: float, ahead: float = 0) -> Vector2:
        """A place so far along something of his, and so far in front of it."""
        step = (way(angle, length) + way(angle + 90, ahead)) * self.size
        return start + Vector2(step.x * self.facing, step.y)

    def place(self, name: str) -> Vector2:
        """A hit location, or another place that things happen to."""
        match name:
            case "head":
                return self.along(self.neck, self.head, 11, 6)
            case "crown":
                return self.along(self.neck, self.head, 20)
            case "mouth":
                return self.along(self.neck, self.head, 3, 10)
            case "chest":
                return self.along(self.hips, self.trunk, 18, 6)
            case "torso":
                return self.along(self.hips, self.trunk, 6, 6)
            case "arms":
                return self.arm.joint.lerp(self.arm.end, 0.55)
            case "legs":
                return self.front_leg.joint.lerp(self.front_leg.end, 0.15)
            case "hand":
                return self.arm.end
            case "off-hand":
                return self.off_arm.end
            case "foot":
                return self.front_leg.end
        return Vector2(self.hips.x, 0)


def _bent(root: Vector2, wanted: Vector2, bone: float, side: int) -> Limb:
    """Two bones from a root to a place, or as near to it as they stretch."""
    span = wanted - root
    length, aim = min(span.length(), 1.999 * bone), bearing(span)
    bend = degrees(acos(length / (2 * bone)))
    return Limb(root, root + way(aim + side * bend, bone), root + way(aim, length))


def joints_of(
    pose: Pose, model: Model, facing: int, home: float, leads: bool, hands_apart: float
) -> Joints:
    """`leads`: the weapon is in the arm nearer his foe. `hands_apart` is along the weapon."""
    build, seat = BUILDS[model.body], pose.seat if model.mount else 0
    astride = seat if model.mount == "horse" else 0
    size, tall = build.size * (0.9 if model.mount == "horse" else 1), HIPS * build.legs
    hips = Vector2(0, tall - pose.crouch * build.legs * (1 - astride))

    def leg(hip: float, x: float, lift: float) -> Limb:
        foot = Vector2(x * build.legs, ANKLE + lift * build.legs)
        foot = foot.lerp(hips + Vector2(hip + 3, -0.72 * tall + lift / 3), astride)
        return _bent(hips + Vector2(hip, 0), foot, leg_bone(tall), -1)

    front, back = leg(3, pose.front, pose.front_lift), leg(-3, pose.back, pose.back_lift)
    neck = hips + way(pose.lean, _NECK_HEIGHT)
    chest = hips + way(pose.lean, _SHOULDER_HEIGHT)
    across = way(pose.lean + 90, _SHOULDER_APART * build.width * (1 if leads else -1))
    arm = _bent(chest + across, chest + across + way(pose.arm, pose.reach), ARM_BONE, 1)
    free = chest - across + way(pose.off_arm, pose.off_reach)
    gripping = arm.end + way(pose.angle, hands_apart)
    off_arm = _bent(chest - across, free + (gripping - free) * pose.grip, ARM_BONE, 1)

    def tumbled(point: Vector2) -> Vector2:
        return hips + (point - hips).rotate(-pose.tumble)

    # Whatever is lowest rests on the ground, so any fall ends on it.
    bulges = [(front.end, ANKLE), (back.end, ANKLE), (front.joint, 4.5), (back.joint, 4.5)]
    bulges += [(hips, 8), (chest, 9), (neck + way(pose.lean + pose.nod, 8), 9)]
    rise = -min(tumbled(point).y - radius for point, radius in bulges) * size
    seated = _SADDLE - hips.y * size if model.mount == "horse" else rise + _DECK
    rise += (seated - rise) * seat
    rear = pose.rear if model.mount else 0

    def staged(point: Vector2, turn: float, lift: float) -> Vector2:
        point = _HIND_HOOVES + (point - _HIND_HOOVES).rotate(turn)
        return Vector2(home + facing * (point.x + pose.x), point.y + lift)

    def placed(point: Vector2) -> Vector2:
        return staged(tumbled(point) * size + Vector2(0, rise), rear * seat, pose.lift)

    def limb(bones: Limb) -> Limb:
        return Limb(*map(placed, bones))

    turn = pose.tumble - rear * seat
    mount = Vector2(_MOUNT_AHEAD.get(model.mount, 0) + pose.bolt, 0)
    return Joints(
        facing, leads, size, placed(hips), placed(neck),
        limb(arm), limb(off_arm), limb(front), limb(back),
        trunk=pose.lean + turn,
        head=pose.lean / 2 + pose.nod + turn,
        weapon=pose.angle + turn,
        off_weapon=pose.off_angle + turn,
        feet=turn,
        mount=staged(mount, rear, pose.lift * seat),
        mount_angle=-rear,
    )  # fmt: skip

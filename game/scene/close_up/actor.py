"""One figure's part in a close-up: how he stands and looks at every instant."""

from bisect import bisect_right
from collections.abc import Callable
from math import sin
from typing import Any, NamedTuple

from pygame import Vector2

from game.art.figures.weapons import WEAPONS
from game.core.model import Model
from game.scene.close_up.moves import guard_of
from game.scene.close_up.pose import Joints, Pose, joints_of

Easing = Callable[[float], float]


def smooth(share: float) -> float:
    return share * share * (3 - 2 * share)


def faster(share: float) -> float:
    return share * share


def slower(share: float) -> float:
    return share * (2 - share)


def steady(share: float) -> float:
    return share


class Outfit(NamedTuple):
    """All of his looks that a pose does not give."""

    model: Model
    weapon: str  # in his hand, which may not be the model's
    mood: str = "stern"
    lost: frozenset[str] = frozenset()  # of shield, off-hand, headgear, head and body
    holds: str = ""  # a prop, in place of the weapon
    drawn: bool = False  # his bow
    snapped: bool = False  # only the butt of his weapon is left


class Actor:
    """Every movement starts from wherever he is at that instant, so no pose can snap."""

    def __init__(self, number: int, model: Model, facing: int, home: float) -> None:
        self.number, self.facing, self.home = number, facing, home
        self._times = [0.0]
        self._poses: list[tuple[Pose, Easing]] = [(guard_of(model, model.weapon), steady)]
        self._changes = [0.0]
        self.outfits = [Outfit(model, model.weapon)]
        self.down = False

    def start_as(self, pose: Pose) -> None:
        self._poses[0] = pose, steady

    def pose(self, time: float) -> Pose:
        index = bisect_right(self._times, time)
        if index == len(self._times):
            return self._poses[-1][0]
        start, (pose, easing) = self._times[index - 1], self._poses[index]
        share = (time - start) / (self._times[index] - start)
        return self._poses[index - 1][0].towards(pose, easing(share))

    def outfit(self, time: float) -> Outfit:
        return self.outfits[max(0, bisect_right(self._changes, time) - 1)]

    def move(
        self,
        start: float,
        end: float,
        to: Pose | None = None,
        easing: Easing = smooth,
        /,
        **by: float,
    ) -> float:
        """Go to a pose, or change part of the present one, in place of all that he had planned."""
        start = max(start, 0)
        now, kept = self.pose(start), bisect_right(self._times, start)
        if kept < len(self._times) or self._times[-1] < start:
            unfinished = self._poses[kept][1] if kept < len(self._times) else steady
            self._times[kept:], self._poses[kept:] = [start], [(now, unfinished)]
        self._times.append(max(end, start + 0.01))
        self._poses.append(((to or now)._replace(**by), easing))
        return self._times[-1]

    def then(
        self, seconds: float, to: Pose | None = None, easing: Easing = smooth, /, **by: float
    ) -> float:
        """Move on from the last movement."""
        return self.move(self._times[-1], self._times[-1] + seconds, to, easing, **by)

    def guard(self, time: float) -> Pose:
        outfit = self.outfit(time)
        return guard_of(outfit.model, outfit.weapon)

    def recover(self, start: float, seconds: float = 0.35) -> None:
        if not self.down:
            self.move(start, start + seconds, self.guard(start + seconds))
            self.change(start + seconds / 2, mood="stern")

    def change(self, time: float, **changes: Any) -> None:
        """Change his outfit from this time on."""
        index = bisect_right(self._changes, time)
        self._changes.insert(index, time)
        self.outfits.insert(index, self.outfits[max(0, index - 1)])
        self.outfits[index:] = [outfit._replace(**changes) for outfit in self.outfits[index:]]

    def lose(self, time: float, part: str) -> None:
        self.change(time)
        first = bisect_right(self._changes, time) - 1
        self.outfits[first:] = [it._replace(lost=it.lost | {part}) for it in self.outfits[first:]]

    def joints(self, time: float, pose: Pose | None = None) -> Joints:
        outfit = self.outfit(time)
        shape = WEAPONS[outfit.weapon] if outfit.weapon else None
        # His right arm is the nearer one when he faces right. A bow is held in the left.
        leads = self.facing < 0 or bool(shape and shape.grip == "bow")
        if shape and shape.grip == "bow":
            apart = -22.0
        elif shape and shape.long:
            apart = -11 if leads else 11
        else:
            apart = -6
        model = outfit.model
        return joints_of(pose or self.pose(time), model, self.facing, self.home, leads, apart)

    def breathing(self, time: float, clock: float) -> Joints:
        """His joints, with the slight rise and fall of a man who is alive."""
        pose = self.pose(time)
        if abs(pose.tumble) < 45:
            pose = pose._replace(crouch=pose.crouch + 0.5 * sin(clock * 4 + self.number))
        return self.joints(time, pose)

    def place(self, time: float, name: str) -> Vector2:
        return self.joints(time).place(name)

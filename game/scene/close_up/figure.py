"""A jointed figure as a list of pieces, from the back to the front."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Vector2

from game.art.figures.weapons import WEAPONS
from game.core.model import carries_banner
from game.scene.close_up.actor import Actor, Outfit
from game.scene.close_up.pieces import Named, Part, Pieces, View
from game.scene.close_up.pose import Joints, Limb, bearing
from game.scene.close_up.script import Script

# For each spare weapon: how far up his trunk it hangs, how far forward, its angle and its size.
_AT_BELT = ((5, 3, 205, 0.66), (5, -4, 228, 0.66))
_AT_BACK = ((14, -11, -24, 0.85), (12, -12, -42, 0.85))


class Placed(NamedTuple):
    named: Named
    at: Vector2
    angle: float
    size: float
    part: Part = "whole"

    def draw(self, pieces: Pieces, view: View, facing: int) -> None:
        pieces.draw(view, self.named, self.at, self.angle, facing, self.size, self.part)


def draw_figure(pieces: Pieces, view: View, outfit: Outfit, joints: Joints) -> None:
    for each in placed_pieces(outfit, joints):
        each.draw(pieces, view, joints.facing)


@lru_cache(maxsize=256)
def pieces_of(outfit: Outfit) -> tuple[Named, ...]:
    """Every piece that he shows in this outfit."""
    joints = Actor(0, outfit.model, 1, 0).joints(0)
    return tuple(dict.fromkeys(each.named for each in placed_pieces(outfit, joints)))


def pieces_in(script: Script) -> Iterator[Named]:
    for actor in script.actors.values():
        for outfit in actor.outfits:
            yield from pieces_of(outfit)
    yield from ((each.piece, each.model) for each in script.loose)


def placed_pieces(outfit: Outfit, joints: Joints) -> Iterator[Placed]:
    model, size = outfit.model, joints.size

    def bone(name: str, start: Vector2, end: Vector2) -> Placed:
        return Placed((name, model), start, bearing(end - start) * joints.facing - 180, size)

    def leg(limb: Limb, hurt: bool) -> Iterator[Placed]:
        yield Placed(("boot", model), limb.end, joints.feet, size)
        if "body" not in outfit.lost:
            yield bone("thigh", limb.root, limb.joint)
            yield bone("bound-shin" if hurt else "shin", limb.joint, limb.end)

    def weapon_arm() -> Iterator[Placed]:
        yield bone("upper-arm", joints.arm.root, joints.arm.joint)
        yield from _in_hand(outfit, joints)
        yield bone("forearm", joints.arm.joint, joints.arm.end)

    def other_arm() -> Iterator[Placed]:
        limb = joints.off_arm
        yield bone("upper-arm", limb.root, limb.joint)
        if model.off_hand and "off-hand" not in outfit.lost:
            yield Placed((f"weapon:{model.off_hand}", model), limb.end, joints.off_weapon, size)
        yield bone("stump" if "lost-hand" in model.signs else "forearm", limb.joint, limb.end)

    def shield() -> Iterator[Placed]:
        if model.shield == "held" and "shield" not in outfit.lost:
            yield Placed(("shield", model), joints.off_arm.end, joints.off_weapon, size)

    whole = "body" not in outfit.lost
    if whole:
        yield from _on_his_back(outfit, joints)
    if model.mount == "horse":
        yield from leg(joints.back_leg, hurt=False)
    if model.mount:
        yield Placed((model.mount, model), joints.mount, joints.mount_angle, 1)
    if whole:
        yield from weapon_arm() if joints.leads else other_arm()
    if model.mount != "horse":
        yield from leg(joints.back_leg, hurt=False)
    yield from leg(joints.front_leg, hurt="leg-wound" in model.signs)
    if not whole:
        return
    yield Placed(("trunk", model), joints.hips, joints.trunk, size)
    yield from _spares(outfit, joints, long=False)
    if "head" not in outfit.lost:
        wearer = replace(model, headgear="") if "headgear" in outfit.lost else model
        yield Placed((f"head:{outfit.mood}", wearer), joints.neck, joints.head, size)
    if joints.leads:
        yield from other_arm()
    yield from shield()
    if not joints.leads:
        yield from weapon_arm()


def _in_hand(outfit: Outfit, joints: Joints) -> Iterator[Placed]:
    name = outfit.holds
    if outfit.weapon and not name:
        name = f"{'drawn' if outfit.drawn else 'weapon'}:{outfit.weapon}"
    if name:
        part: Part = "butt" if outfit.snapped and not outfit.holds else "whole"
        yield Placed((name, outfit.model), joints.arm.end, joints.weapon, joints.size, part)


def _on_his_back(outfit: Outfit, joints: Joints) -> Iterator[Placed]:
    model = outfit.model

    def worn(name: str, up: float, forward: float, angle: float) -> Placed:
        at = joints.along(joints.hips, joints.trunk, up, forward)
        return Placed((name, model), at, joints.trunk + angle, joints.size)

    if carries_banner(model):
        yield worn("banner", 8, -12, -8)
    if model.weapon and WEAPONS[model.weapon].quiver:
        yield worn("quiver", 28, -13, -24)
    yield from _spares(outfit, joints, long=True)
    if model.shield == "slung":
        yield worn("shield", 16, -11, -10)


def _spares(outfit: Outfit, joints: Joints, long: bool) -> Iterator[Placed]:
    """Those at his back, or those at his belt. One that he has taken up is not there."""
    model = outfit.model
    spares = list(model.spares)
    if outfit.weapon != model.weapon and outfit.weapon in spares:
        spares.remove(outfit.weapon)
    words = (word for word in spares if WEAPONS[word].long == long)
    for word, (up, forward, angle, size) in zip(
        words, _AT_BACK if long else _AT_BELT, strict=False
    ):
        at = joints.along(joints.hips, joints.trunk, up, forward)
        angle -= 90 if WEAPONS[word].grip == "bow" else 0
        yield Placed((f"weapon:{word}", model), at, joints.trunk + angle, joints.size * size)

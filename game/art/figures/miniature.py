"""A whole miniature on its base, in the table's own units of 80 to the inch."""

import math
from dataclasses import replace

import numpy as np
from msgspec.structs import replace as changed

from game.art.figures import tokens
from game.art.figures.anatomy import HIPS, above_the_hips, anatomy
from game.art.figures.features import Features
from game.art.figures.gear import gear
from game.art.figures.mounts import horse, sled
from game.art.figures.paints import BONE, INK, SIDES, STEEL, shaded
from game.art.figures.shields import shield, splintered
from game.art.figures.stances import ELEVATION, SPRAWLED, stance_of
from game.art.figures.weapons import WEAPONS, broken_weapon
from game.art.sculpt import TILT, Array, Sculpture, grit, mix, pitch, rgb, spin, vec, xyz
from game.core.board import INCH

UNITS_PER_INCH = 80
# Lays on the table whatever was sculpted facing +y.
FACE_UP = pitch(math.pi / 2)

_TURF = 1.5
_RIM = 7
# Through the table's camera, this gives a true view from ELEVATION.
_UPRIGHT = np.diag(vec(1, math.sin(ELEVATION), math.cos(ELEVATION) / TILT)) * 1.22


def miniature(who: Features, pose: str, facing: int) -> Sculpture:
    """The figure in a pose, facing left (-1) or right (1)."""
    clay, radius = Sculpture(), who.model.radius * UNITS_PER_INCH / INCH
    _base(clay, who.model.side, radius, pose == "fallen")
    with clay.placed(np.diag(vec(facing, 1, 1)), (0, 0, _TURF)):
        if pose == "fallen":
            _fallen(clay, who)
        else:
            _litter(clay, who)
            with clay.placed(_UPRIGHT, (0, 15 if who.model.mount else 9, 0)):
                _standing(clay, who, pose)
    return clay


def _base(clay: Sculpture, side: int, radius: float, dull: bool) -> None:
    def surface(u: Array, v: Array) -> Array:
        angle = v * 2 * np.pi
        return xyz(radius * u * np.cos(angle), radius * u * np.sin(angle), _TURF)

    def paint(u: Array, v: Array, p: Array) -> Array:
        outwards = 1 - (1 - u) * radius / _RIM
        tooth = abs(v * round(radius / 2.3) % 1 - 0.5)
        pale = abs(outwards - 0.45) < 0.16 if side else outwards > 0.15 + tooth * 2.2
        rim = mix(SIDES[side], BONE, pale) * (0.48 if dull else 0.9)
        flock = np.sin(p[..., 0] * 0.2 + 1) * np.sin(p[..., 1] * 0.23) + grit(p, 1.1) * 0.6
        ground = mix(rgb("#4b402b"), rgb("#55612f"), flock > 0.3)
        return mix(shaded(ground, 0.9 + 0.15 * grit(p, 0.8)), rim, outwards > 0)

    clay.sheet(surface, radius, 6.3 * radius, paint, rough=0.02)
    clay.tube((0, 0, _TURF), (0, 0, -_TURF), radius, INK, side=(1, 0, 0))
    for x, y in ((-0.55, 0.25), (0.5, 0.4)):
        root = vec(x * radius, y * radius, _TURF)
        for spread in (-4, -2, 0, 2, 4):
            tip = root + vec(spread, 0, clay.random.uniform(5, 9))
            clay.tube(root, tip, [0.8, 0.3], rgb("#8d9a48") * clay.random.uniform(0.7, 1.1))


def _standing(clay: Sculpture, who: Features, pose: str) -> None:
    model, stance, size = who.model, stance_of(who.model, pose), who.build.size
    feet = vec(0, 0, 0)
    if model.mount == "horse":
        with clay.placed(spin(0.2), (-3, 0, 0)):
            horse(clay, model.name, who.tunic)
        size *= 0.9
        feet = vec(-9, -1, 46 - HIPS * who.build.legs * size)
    elif model.mount == "sled":
        with clay.placed(spin(0.12) * 0.95):
            sled(clay, who.tunic)
        feet, stance = vec(-13, -2, 8.5), replace(stance, stride=8)
    with clay.placed(np.eye(3) * size, feet):
        anatomy(clay, who, stance)
        with above_the_hips(clay, who, stance):
            gear(clay, who, stance, pose == "strike")


def _litter(clay: Sculpture, who: Features) -> None:
    """What lies at a standing figure's feet."""
    model = who.model
    with clay.placed(at=(0, 10 if model.mount else 0, 0.5)):
        if who.shows("mortal-wound"):
            tokens.blood(clay, (0, 13, 0), 13)
        if model.shield == "broken":
            with clay.placed(FACE_UP @ spin(1.2) * 0.9, (-2, 13, 0)):
                shield(clay, model.name, model.people, who.shield, lambda *at: ~splintered(*at))
        if who.shows("broken-weapon"):
            with clay.placed(FACE_UP @ spin(1.2) * 0.8, (-12, 19, 2)):
                broken_weapon(clay)
        if who.shows("loot"):
            with clay.placed(_UPRIGHT * 0.85, (15, 18, 0)):
                tokens.loot(clay)


def _fallen(clay: Sculpture, who: Features) -> None:
    """Flat on the back among the dropped kit. Any mount has bolted."""
    model = changed(who.model, mount="")
    who, size = replace(who, model=model), who.build.size
    tokens.blood(clay, (3, 5, 0.4), 17 * size)
    if model.shield in ("held", "slung"):
        with clay.placed(FACE_UP * 0.85, (15, -14, 1)):
            shield(clay, model.name, model.people, who.shield * 0.8)
    if model.weapon:
        with clay.placed(FACE_UP @ spin(-1.1) * 0.8, (2, 23, 2)):
            WEAPONS[model.weapon].sculpt(clay, STEEL)
    lying = FACE_UP @ np.diag(vec(1, 1, 0.55)) @ spin(-0.95) * 0.92 * size
    middle = 8 + HIPS * who.build.legs
    with clay.placed(lying, (0, 2, 5)), clay.placed(at=(0, 0, -middle)):
        anatomy(clay, who, SPRAWLED, chin=-0.2)

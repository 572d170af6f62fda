"""A whole miniature on its base, in the table's own units of 80 to the inch."""

import math
from dataclasses import replace

import numpy as np
from msgspec.structs import replace as changed

from game.art.figures import tokens
from game.art.figures.anatomy import HIPS, anatomy, with_the_hips
from game.art.figures.features import Features
from game.art.figures.gear import gear
from game.art.figures.mounts import horse, sled
from game.art.figures.paints import INK, SIDES, STEEL, shaded
from game.art.figures.shields import shield, splintered
from game.art.figures.stances import SPRAWLED, stance_of
from game.art.figures.views import ELEVATION, View
from game.art.figures.weapons import WEAPONS, broken_weapon
from game.art.sculpt import TILT, Array, Sculpture, grit, mix, pitch, rgb, spin, vec, xyz
from game.core.board import INCH
from game.core.colours import rim_of
from game.core.model import Model

UNITS_PER_INCH = 80
# Lays on the table whatever was sculpted facing +y.
FACE_UP = pitch(math.pi / 2)

_TURF = 1.5
_RIM = 7
# Through the table's camera, this gives a true view from ELEVATION.
_UPRIGHT = np.diag(vec(1, math.sin(ELEVATION), math.cos(ELEVATION) / TILT)) * 1.22


def miniature(who: Features, pose: str, facing: int) -> Sculpture:
    """The figure on his base."""
    clay = Sculpture()
    sculpt_base(clay, who, pose == "fallen")
    sculpt_figure(clay, who, pose, facing)
    return clay


def sculpt_base(clay: Sculpture, who: Features, fallen: bool) -> None:
    """His base, with whatever lies on it."""
    _base(clay, who.model, who.model.radius * UNITS_PER_INCH / INCH, fallen)
    with clay.placed(at=(0, 0, _TURF)):
        if not fallen:
            _litter(clay, who)
        elif not who.bloodless:
            tokens.blood(clay, (3, 5, 0.4), 17)


def sculpt_figure(clay: Sculpture, who: Features, pose: str, facing: int) -> None:
    """The man and his mount, as they stand on the base."""
    if pose in ("tumble", "fallen"):  # any mount has bolted
        who = replace(who, model=changed(who.model, mount=""))
    view = View(facing, bool(who.model.mount))
    with clay.placed(at=(0, 0, _TURF)):
        if pose == "fallen":
            _fallen(clay, who, view)
        else:
            with clay.placed(_UPRIGHT, (0, 12 if who.model.mount else 8, 0)):
                sculpt_upright(clay, who, pose, view)


def _base(clay: Sculpture, model: Model, radius: float, dull: bool) -> None:
    side, (colour, marks) = model.side, map(rgb, rim_of(model.side, model.paint))

    inmost = -0.24 if model.paint.rim else 0

    def surface(u: Array, v: Array) -> Array:
        angle = v * 2 * np.pi
        return xyz(radius * u * np.cos(angle), radius * u * np.sin(angle), _TURF)

    def paint(u: Array, v: Array, p: Array) -> Array:
        outwards = 1 - (1 - u) * radius / _RIM
        tooth = abs(v * round(radius / 2.3) % 1 - 0.5)
        pale = abs(outwards - 0.45) < 0.16 if side else outwards > 0.15 + tooth * 2.2
        rim = mix(colour, marks, pale)
        if model.paint.rim:
            # A line of red or blue inside the rim still ties him to his side's dice and panels.
            rim = mix(rim, SIDES[side], outwards < 0)
        rim = rim * (0.48 if dull else 0.9)
        flock = np.sin(p[..., 0] * 0.2 + 1) * np.sin(p[..., 1] * 0.23) + grit(p, 1.1) * 0.6
        ground = mix(rgb("#4b402b"), rgb("#55612f"), flock > 0.3)
        return mix(shaded(ground, 0.9 + 0.15 * grit(p, 0.8)), rim, outwards > inmost)

    clay.sheet(surface, radius, 6.3 * radius, paint, rough=0.02)
    clay.tube((0, 0, _TURF), (0, 0, -_TURF), radius, INK, side=(1, 0, 0))
    for x, y in ((-0.55, 0.25), (0.5, 0.4)):
        root = vec(x * radius, y * radius, _TURF)
        for spread in (-4, -2, 0, 2, 4):
            tip = root + vec(spread, 0, clay.random.uniform(5, 9))
            clay.tube(root, tip, [0.8, 0.3], rgb("#8d9a48") * clay.random.uniform(0.7, 1.1))


def sculpt_upright(clay: Sculpture, who: Features, pose: str, view: View) -> None:
    model, stance, size = who.model, stance_of(who.model, pose, view), who.build.size
    feet = vec(0, 0, 0)
    with clay.placed(view.lying if stance.tip and not model.mount else view.body):
        if model.mount:
            _mount(clay, who, pose)
            stance = replace(
                stance, right_foot=(-7, 0, 0), left_foot=(7, 2, 0), hips=(0, 0, 0), tip=0,
                lean=stance.lean - stance.tip,
            )  # fmt: skip
        if model.mount == "horse":
            size *= 0.9
            feet = vec(0, -7, 46 - HIPS * who.build.legs * size)
        elif model.mount == "sled":
            feet = vec(0, -13, 8.5)
        elif stance.tip:
            # His feet shoot out, so that he comes down on the middle of his base.
            feet = vec(0, 22, 6) * stance.tip * size
            size *= 1 - 0.13 * stance.tip
        with clay.placed(pitch(stance.tip) * size, feet):
            anatomy(clay, who, stance, glance=view.head_turn)
            with with_the_hips(clay, who, stance):
                gear(clay, who, stance, view)


def _mount(clay: Sculpture, who: Features, pose: str) -> None:
    step = {"right-stride": 1, "left-stride": -1, "climb": 1, "topple": -1}.get(pose, 0)
    with clay.placed(spin(math.pi / 2) * 0.96, (0, -2, 0)):
        if who.model.mount == "horse":
            horse(clay, who.model.name, who.tunic, step)
        else:
            sled(clay, who.tunic, step)


def _litter(clay: Sculpture, who: Features) -> None:
    """What lies at a standing figure's feet."""
    model = who.model
    with clay.placed(at=(0, (model.radius - 40) / 2, 0.5)):
        if who.shows("mortal-wound") and not who.bloodless:
            tokens.blood(clay, (0, 13, 0), 13)
        if model.shield == "broken":
            with clay.placed(FACE_UP @ spin(1.2) * 0.9, (-2, 13, 0)):
                shield(clay, who, lambda *at: ~splintered(*at))
        if who.shows("broken-weapon"):
            with clay.placed(FACE_UP @ spin(1.2) * 0.8, (-12, 19, 2)):
                broken_weapon(clay)
        if who.shows("loot"):
            with clay.placed(_UPRIGHT * 0.85, (17, 22, 0)):
                tokens.loot(clay)


def _fallen(clay: Sculpture, who: Features, view: View) -> None:
    """Flat on the back among the dropped kit."""
    model, size = who.model, who.build.size
    if model.shield in ("held", "slung"):
        with clay.placed(FACE_UP * 0.85, vec(22, 2, 1) @ view.lying):
            shield(clay, replace(who, shield=who.shield * 0.8))
    if model.weapon:
        with clay.placed(FACE_UP @ view.lying * 0.8, vec(-22, 10, 2) @ view.lying):
            WEAPONS[model.weapon].sculpt(clay, STEEL)
    lying = FACE_UP @ np.diag(vec(1, 1, 0.55)) @ view.lying * 1.04 * size
    middle = 8 + HIPS * who.build.legs
    with clay.placed(lying, (0, 2, 5)), clay.placed(at=(0, 0, -middle)):
        anatomy(clay, who, SPRAWLED, chin=-0.2)

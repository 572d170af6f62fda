"""Hang a figure's weapons, shield and tokens on its upper body."""

import math

import numpy as np

from game.art.figures import tokens
from game.art.figures.anatomy import hand_of, on_the_trunk
from game.art.figures.features import Features
from game.art.figures.paints import GLOW, STEEL, WOOD
from game.art.figures.shields import shield, splintered
from game.art.figures.stances import LEFT, RIGHT, Stance, both_hands
from game.art.figures.views import View, flat_on
from game.art.figures.weapons import WEAPONS, broken_hilt, quiver
from game.art.sculpt import Sculpture, spin, vec
from game.core.model import carries_banner

# The place and angle of each spare. More than these would hide the figure.
_AT_BELT = (((7, 12, 35), 158), ((-2, 13, 35), 196), ((-9, 11, 35), 215))
_AT_BACK = (((-10, -10, 48), -24), ((9, -12, 47), 14), ((-12, -11, 44), -44))


def gear(clay: Sculpture, who: Features, stance: Stance, view: View) -> None:
    """All that the figure holds and carries."""
    if not stance.thrown:
        _right_hand(clay, who, stance, view)
    _left_hand(clay, who, stance, view)
    with on_the_trunk(clay, stance):
        spare_weapons(clay, who)
        _back(clay, who, view)
    with clay.placed(view.to_viewer):
        if who.shows("singing"):
            with clay.placed(flat_on(8), (0, 4, 64)):
                tokens.note(clay, (-21, 0, 4))
                tokens.note(clay, (14, 0, 13))
        if who.shows("berserk"):
            with clay.placed(flat_on(), (0, -20, 42)):
                tokens.flames(clay)


def _right_hand(clay: Sculpture, who: Features, stance: Stance, view: View) -> None:
    word, enchanted = who.model.weapon, who.shows("enchanted")
    # An axe that leans back from a low hand would have its edge in his ear.
    edge_back = stance.angle < 0 and stance.right[2] < 60
    with clay.placed(view.weapon(stance.angle, edge_back), hand_of(who, stance, RIGHT)):
        if word:
            weapon = WEAPONS[word]
            sculpt = weapon.drawn if stance.drawn and weapon.drawn else weapon.sculpt
            sculpt(clay, GLOW if enchanted else STEEL)
        elif who.shows("broken-weapon"):
            broken_hilt(clay)
        if enchanted:
            for x, z, size in ((7, 13, 3.6), (-6, 23, 4.4), (6, 33, 3)):
                tokens.sparkle(clay, (x, 4, z), size)


def _left_hand(clay: Sculpture, who: Features, stance: Stance, view: View) -> None:
    model, hand = who.model, hand_of(who, stance, LEFT)
    if model.off_hand:
        with clay.placed(view.weapon(stance.left_angle, stance.left_angle < 0), hand):
            WEAPONS[model.off_hand].sculpt(clay, STEEL)
    free = not (model.off_hand or both_hands(model) or who.shows("lost-hand"))
    with clay.placed(view.shield, hand + view.shield[1] * 4.5 * who.build.width):
        if model.shield == "held":
            shield(clay, who)
        elif model.shield == "broken" and free:
            shield(clay, who, splintered)
        elif model.body == "magician" and free:
            clay.ball((0, -3, 7), 3.6, GLOW, 0.3)
            tokens.sparkle(clay, (-3, 1, 11), 3.4)


def spare_weapons(clay: Sculpture, who: Features) -> None:
    spares, broad = [WEAPONS[word] for word in who.model.spares], who.build.width
    for long, places, size in ((False, _AT_BELT, 0.68), (True, _AT_BACK, 0.85)):
        carried = [weapon for weapon in spares if weapon.long == long]
        for weapon, (place, angle) in zip(carried, places, strict=False):
            frame = flat_on(angle + np.sign(angle) * 90 if weapon.grip == "bow" else angle)
            at = vec(*place) * vec(broad, broad, 1)
            if weapon.grip in ("bow", "crossbow"):  # too short to show unless it rides high
                at += flat_on(angle)[2] * 12 + flat_on(angle)[0] * np.sign(angle) * 5
            with clay.placed(frame * size, at):
                weapon.sculpt(clay, STEEL)


def _back(clay: Sculpture, who: Features, view: View) -> None:
    model, broad = who.model, who.build.width
    if model.shield == "slung":
        with clay.placed(spin(math.pi - 0.35 * view.way), (-6 * view.way, -15 * broad, 47)):
            shield(clay, who)
    if model.weapon and WEAPONS[model.weapon].quiver:
        with clay.placed(flat_on(-24), (-10 * broad, -14 * broad, 58)):
            quiver(clay)
    if carries_banner(model):
        streaming = np.diag(vec(view.way, 1, 1)) @ view.to_viewer
        foot = (0, -15 * broad, 39 if abs(view.facing) == 1 else 45)
        if model.paint.banner:  # he may have no cloak to hide the gap
            clay.limb([(0, -7 * broad, 36), foot], 1.1, WOOD)
        with clay.placed(streaming, foot):
            tokens.banner(clay, who)

"""Hang a figure's weapons, shield and tokens on its upper body."""

import numpy as np

from game.art.figures import tokens
from game.art.figures.anatomy import hand_of
from game.art.figures.features import Features
from game.art.figures.paints import GLOW, STEEL
from game.art.figures.shields import shield, splintered
from game.art.figures.stances import Stance, both_hands, flat_on
from game.art.figures.weapons import WEAPONS, broken_hilt, quiver
from game.art.sculpt import Sculpture, vec

_EDGE_OUTWARDS = np.diag(vec(-1, 1, 1))
# The place and angle of each spare. More than these would hide the figure.
_AT_BELT = (((7, 12, 35), 158), ((-2, 13, 35), 196), ((-9, 11, 35), 215))
_AT_BACK = (((-10, -10, 48), -24), ((9, -12, 47), 14), ((-12, -11, 44), -44))


def gear(clay: Sculpture, who: Features, stance: Stance, striking: bool) -> None:
    """All that the figure holds and carries."""
    _lead_hand(clay, who, stance, striking)
    _rear_hand(clay, who, stance)
    spare_weapons(clay, who)
    _back(clay, who)
    if who.shows("singing"):
        with clay.placed(flat_on(8), (0, 4, 64)):
            tokens.note(clay, (-21, 0, 4))
            tokens.note(clay, (14, 0, 13))


def _lead_hand(clay: Sculpture, who: Features, stance: Stance, striking: bool) -> None:
    word, enchanted = who.model.weapon, who.shows("enchanted")
    with clay.placed(flat_on(stance.angle), hand_of(who, stance, 1)):
        if word:
            weapon = WEAPONS[word]
            sculpt = weapon.drawn if striking and weapon.drawn else weapon.sculpt
            sculpt(clay, GLOW if enchanted else STEEL)
        elif who.shows("broken-weapon"):
            broken_hilt(clay)
        if enchanted:
            for x, z, size in ((7, 13, 3.6), (-6, 23, 4.4), (6, 33, 3)):
                tokens.sparkle(clay, (x, 4, z), size)


def _rear_hand(clay: Sculpture, who: Features, stance: Stance) -> None:
    model, hand = who.model, hand_of(who, stance, -1)
    if model.off_hand:
        with clay.placed(_EDGE_OUTWARDS @ flat_on(stance.rear_angle), hand):
            WEAPONS[model.off_hand].sculpt(clay, STEEL)
    free = not (model.off_hand or both_hands(model) or who.shows("lost-hand"))
    with clay.placed(flat_on(-8), hand + flat_on()[1] * 6 * who.build.width):
        if model.shield == "held":
            shield(clay, model.name, model.people, who.shield)
        elif model.shield == "broken" and free:
            shield(clay, model.name, model.people, who.shield, splintered)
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


def _back(clay: Sculpture, who: Features) -> None:
    model, broad = who.model, who.build.width
    if model.shield == "slung":
        with clay.placed(flat_on(-15), (-14 * broad, -11 * broad, 47)):
            shield(clay, model.name, model.people, who.shield)
    if model.weapon and WEAPONS[model.weapon].quiver:
        with clay.placed(flat_on(-30), (-13 * broad, -6, 58)):
            quiver(clay)
    if who.shows("leader"):
        with clay.placed(at=(-9 * broad, -13, 37)):
            tokens.banner(clay, who.tunic)
    if who.shows("berserk"):
        with clay.placed(flat_on(), (0, -20, 42)):
            tokens.flames(clay)

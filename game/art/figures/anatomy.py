"""A dressed body with empty hands: feet at the origin, hips at z = 30, chest towards +y."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from game.art.figures import paints
from game.art.figures.features import Features
from game.art.figures.heads import head
from game.art.figures.paints import BLOOD, BONE, BRASS, GOLD, HIDE, LINEN, STRAP, dressing, hemmed
from game.art.figures.stances import LEFT, RIGHT, Stance
from game.art.sculpt import Array, Colouring, Sculpture, mix, pitch, rgb, spin, unit, vec, xyz

HIPS = 30
_TOWARDS_VIEWER = (0.01, 1, 0.4)
_USUAL_TROUSERS = {"viking": "wrapped", "saxon": "gartered", "norman": "booted", "celt": "tartan"}


@dataclass(frozen=True)
class Armour:
    """A coat: how far down it hangs, and how many of an arm's two lengths it covers."""

    paint: Colouring
    hem: float
    sleeves: int = 0
    shine: float = 0
    trim: Array | None = None


ARMOURS = {
    "leather": Armour(paints.leather, 27),
    "studded": Armour(paints.studded, 26),
    "mail-vest": Armour(paints.mail(1), 29, 0, 0.15),
    "chain": Armour(paints.mail(0.86), 24, 1, 0.15, BRASS),
    "hauberk": Armour(paints.mail(1), 20, 2, 0.15),
}


def anatomy(
    clay: Sculpture, who: Features, stance: Stance, chin: float = 0.3, glance: float = 0
) -> None:
    """Legs, trunk, arms and head. The head is tipped back by `chin` and turned by `glance`."""
    for side in (RIGHT, LEFT):
        leg(clay, who, stance, side)
    with with_the_hips(clay, who, stance):
        with on_the_trunk(clay, stance), clay.placed(_girth(who)):
            trunk(clay, who)
            mantle(clay, who)
            trunk_wounds(clay, who)
        for side in (RIGHT, LEFT):
            arm(clay, who, stance, side)
        shouting = stance.mood == "stern" and (who.shows("berserk") or who.shows("singing"))
        looking = pitch(chin) @ spin(glance) @ pitch(-stance.lean - stance.nod)
        neck = vec(0, 4, 60) if who.model.body == "ogre" else vec(0, 1.5, 64)
        with clay.placed(looking * 1.17 * who.build.head, _bent(neck, stance)):
            head(clay, who, "shouting" if shouting else stance.mood)


@contextmanager
def with_the_hips(clay: Sculpture, who: Features, stance: Stance) -> Iterator[None]:
    """Sculpt on the upper body, wherever the hips are and however long the legs."""
    with clay.placed(at=_hips(who, stance) - vec(0, 0, HIPS)):
        yield


@contextmanager
def on_the_trunk(clay: Sculpture, stance: Stance) -> Iterator[None]:
    """Within `with_the_hips`, sculpt what leans and twists with him."""
    with clay.placed(_bend(stance), (0, 0, HIPS)), clay.placed(at=(0, 0, -HIPS)):
        yield


def _hips(who: Features, stance: Stance) -> Array:
    place: Array = (vec(*stance.hips) + vec(0, 0, HIPS)) * who.build.legs
    return place


def _bend(stance: Stance) -> Array:
    matrix: Array = spin(-stance.twist) @ pitch(-stance.lean)
    return matrix


def _bent(place: Array, stance: Stance) -> Array:
    moved: Array = (place - vec(0, 0, HIPS)) @ _bend(stance) + vec(0, 0, HIPS)
    return moved


def _girth(who: Features) -> Array:
    return np.diag(vec(who.build.width, who.build.width, 1))


def bare_chested(who: Features) -> bool:
    return who.model.body == "ogre" or (who.shows("berserk") and not who.model.armour)


def is_robed(who: Features) -> bool:
    return who.model.body == "magician" and who.model.mount != "horse" and not trousers_of(who)


def trousers_of(who: Features) -> str:
    """The kind that the player chose, or that takes his colour. Empty if he chose neither."""
    paint = who.model.paint
    return paint.trousers or (_USUAL_TROUSERS[who.model.people] if paint.trousers_colour else "")


def leg_paints(who: Features) -> tuple[Colouring, Colouring, Colouring]:
    """Of his thighs, shins and boots."""
    model = who.model
    if kind := trousers_of(who):
        boots = who.skin if model.body == "ogre" or kind == "bare" else HIDE * 0.65
        return *_trousers(who, kind), boots
    if model.body == "ogre":
        return who.skin, who.skin, who.skin
    trews: Colouring = paints.tartan(rgb("#4d8a4a")) if model.people == "celt" else who.trews
    shins = {
        "viking": paints.banded(rgb("#cbbb98"), rgb("#8f8060"), 4, 1),
        "saxon": _cross_garters,
        "norman": hemmed(who.trews, HIDE * 0.65, 0.25),
    }.get(model.people, trews)
    return trews, shins, HIDE * 0.65


def _trousers(who: Features, kind: str) -> tuple[Colouring, Colouring]:
    wool, pale = who.trews, rgb("#d9cba4")

    def gartered(u: Array, v: Array, p: Array) -> Array:
        return mix(wool, pale, ((u * 2.5 + v * 2) % 1 < 0.2) | ((u * 2.5 - v * 2) % 1 < 0.2))

    def wrapped(u: Array, v: Array, p: Array) -> Array:
        return mix(wool, paints.banded(pale, pale * 0.62, 5, 1)(u, v, p), u > 0.35)

    if kind == "bare":
        return who.skin, who.skin
    if kind in ("striped", "tartan"):
        pattern = paints.striped(wool, pale, 6) if kind == "striped" else paints.tartan(wool)
        return pattern, pattern
    shins = {"wrapped": wrapped, "gartered": gartered, "booted": hemmed(wool, HIDE * 0.65, 0.35)}
    return wool, shins.get(kind, wool)


def leg(clay: Sculpture, who: Features, stance: Stance, side: int) -> None:
    model, stout, long = who.model, who.build.width, who.build.legs
    hip = _hips(who, stance) + vec(side * 5 * stout, 0, 0)
    step = vec(*(stance.right_foot if side == RIGHT else stance.left_foot))
    foot = step * vec(stout**0.5, long**0.5, long) + vec(0, 0, 4)
    slack = (HIPS * long - 3) ** 2 - float((hip - foot) @ (hip - foot))
    bend = math.sqrt(max(slack, 4)) * 0.42
    knee = mix(hip, foot, 0.5) + vec(side * 1.5, bend, bend * step[2] / 20)
    if model.mount == "horse":
        knee, foot = hip + vec(side * 11, 8, -8), hip + vec(side * 13, 4, -8 - 16 * long)
    trews, shins, boot = leg_paints(who)
    # The thigh starts thin, or it would burst through the skirt.
    if not is_robed(who):
        if trousers_of(who) != "skirt" or model.mount == "horse":
            clay.limb([mix(hip, knee, 0.3), knee], vec(4.4, 4.8) * stout, trews)
        clay.tube(knee, foot, vec(4.6, 4.4, 3.3) * stout, shins)
    clay.ball(foot + vec(0, 2, -1.2), vec(3.8, 6.2, 3.3) * stout, boot, turn=-side * 0.3)
    if who.shows("leg-wound") and side == RIGHT:
        out = vec(0, 4 * is_robed(who), 0)
        bind_up(clay, knee + 2 * out, foot + out, 5.8 * stout, who.bloodless)


def _cross_garters(u: Array, v: Array, p: Array) -> Array:
    straps = ((u * 2.5 + v * 2) % 1 < 0.26) | ((u * 2.5 - v * 2) % 1 < 0.26)
    return mix(rgb("#d9cba4"), STRAP, straps)


def bind_up(clay: Sculpture, start: Array, end: Array, radius: float, clean: bool = False) -> None:
    """Bandage the first part of a limb."""
    widths = vec(0.8, 1, 1, 0.8) * radius
    across = np.cross(unit(end - start), _TOWARDS_VIEWER)
    clay.tube(mix(start, end, -0.1), mix(start, end, 0.7), widths, dressing(clean), side=across)


def trunk(clay: Sculpture, who: Features) -> None:
    """Skirt, chest, armour and belt."""
    model, armour = who.model, ARMOURS.get(who.model.armour)
    robed = is_robed(who)
    skirt = hemmed(who.tunic, GOLD if robed else BONE, 0.88)
    if robed:
        hem = 6
    elif bare_chested(who) or model.mount == "horse":
        hem = 24
    elif trousers_of(who):  # a shorter tunic shows them off
        hem = 24 if who.build.legs >= 1 else 27
    else:
        hem = 19
    if trousers_of(who) == "skirt":
        ankles = HIPS - (12 if model.mount == "horse" else 23 * who.build.legs)
        pleats = hemmed(paints.cloth(who.trews), BONE, 0.9)
        clay.tube((0, 0, 35), (0, 0, ankles), [8, 11.4, 15, 17], pleats, flat=0.82, folds=0.07)
    if armour:
        hem = min(hem, int(armour.hem) - 4)
    clay.tube(
        (0, 0, 36), (0, 0, hem), [9.8, 12.4, 16 if robed else 14], skirt, flat=0.78, folds=0.07
    )
    chest = who.skin if bare_chested(who) else paints.cloth(who.tunic)
    if armour:
        chest, flare = armour.paint, 11.6 + (36 - armour.hem) * 0.24
        coat = chest if armour.trim is None else hemmed(chest, armour.trim)
        widths = [10.4, flare * 0.5 + 5.7, flare]
        clay.tube((0, 0, 36), (0, 0, armour.hem), widths, coat, armour.shine, flat=0.82)
    if who.shows("singing"):
        chest = paints.knitwear(who.tunic)
        clay.ball((0, 0.5, 56), (7.6, 7, 3), BONE)
    shine = armour.shine if armour else 0
    clay.tube((0, 0, 34), (0, 0, 57), [10, 10.4, 11.4, 12.4, 12.6, 11, 3], chest, shine, flat=0.72)
    if model.body == "ogre":
        clay.ball((0, 3, 41.5), (9.6, 7.6, 7.6), chest, shine)
    if bare_chested(who) and not armour:
        for x in (-1, 1):
            clay.ball((x * 4.8, 5.8, 49), (5.2, 3.8, 3.8), chest, rough=0.02)
    clay.tube((0, 0, 33.6), (0, 0, 37.2), [10.8, 11.4, 10.5], STRAP, flat=0.82)
    clay.ball((0, 9.2, 35.4), (2.3, 1, 2), BRASS, 0.6, power=3)


def _sash(clay: Sculpture, paint: Colouring, slope: float, height: float, width: float) -> None:
    def surface(u: Array, v: Array) -> Array:
        x, y = np.cos(v * 2 * np.pi), np.sin(v * 2 * np.pi)
        swell = np.sin(u * np.pi) * 0.8
        return xyz(x * (12.2 + swell), y * (9.4 + swell), height + x * slope + (u - 0.5) * width)

    clay.sheet(surface, width * 1.3, 90, paint)


def mantle(clay: Sculpture, who: Features) -> None:
    if who.model.people == "celt" and not who.shows("singing"):
        _sash(clay, paints.tartan(rgb("#4d8a4a")), 8, 46, 6.5)
    chosen = who.model.paint.cloak
    if chosen == "fur":
        _cloak(clay, who, paints.mottled(who.fur, 0.3, 1.6))
    elif who.mantle not in ("", "fur") or (who.shows("leader") and not chosen):
        _cloak(clay, who)
    if who.mantle == "fur":
        for angle in np.linspace(np.pi * 0.78, np.pi * 2.22, 20):
            out = vec(np.cos(angle), np.sin(angle), 0)
            root = out * vec(8, 5.5, 0) + vec(0, 0, clay.random.uniform(55, 58))
            tip = root + out * 10 + vec(0, 0, clay.random.uniform(-9, -3))
            clay.tube(root, tip, [2.8, 3.6, 2.6, 0.2], who.fur * clay.random.uniform(0.7, 1.25))


def _cloak(clay: Sculpture, who: Features, pelt: Colouring | None = None) -> None:
    drop = 28 if who.model.mount == "horse" else 14 + 28 * min(1, who.build.legs)
    if who.mantle == "short":
        drop *= 0.55

    def surface(u: Array, v: Array) -> Array:
        x = (10 + 10 * u**0.5) * np.cos(v * np.pi) - 4 * u
        y = -(5 + 11.5 * u**0.42) * np.sin(v * np.pi) - 1.8 * u * np.sin(v * 24)
        return xyz(x, y, 57 - drop * u**1.2)

    wool = rgb("#3f7a45") if who.model.body == "elf" else who.tunic * 0.78
    if who.model.paint.cloak_colour:
        wool = rgb(who.model.paint.cloak_colour)
    hem = GOLD if who.shows("leader") else BONE
    if pelt is not None or who.mantle == "ragged":
        tatters = paints.mottled(wool, 0.16) if pelt is None else pelt
        clay.sheet(
            surface, 62, 80, tatters, keep=lambda u, v, p: u < 1 - abs(v * 7 % 1 - 0.5) * 0.5
        )
    else:
        weave = paints.striped(wool, BONE, 6.5) if who.mantle == "striped" else wool
        clay.sheet(surface, 62, 80, hemmed(weave, hem, 0.92))
    for x in (-1, 1):
        clay.limb([(x * 10, -1, 55), (x * 6.5, 5.5, 54)], [3.2, 1.8], wool)
        clay.ball((x * 6.5, 7.2, 53.4), 1.8, BRASS, 0.7)


def trunk_wounds(clay: Sculpture, who: Features) -> None:
    belly = 1.15 if who.model.body == "ogre" else 1
    with clay.placed(np.diag(vec(1, belly, 1))):
        if who.shows("wounded"):
            _sash(clay, dressing(who.bloodless), -3, 42.5, 7)
        if who.shows("mortal-wound") and who.bloodless:
            _sash(clay, dressing(True), 6, 45, 7)
        elif who.shows("mortal-wound"):
            clay.limb([(-7, 7.6, 50), (0, 9.4, 43), (6, 8.6, 38)], [1.2, 2.8, 1.4], BLOOD, 0.3)
            for x, end in ((-3, 30), (1, 21), (5, 27)):
                run = [(x, 9.2, 42), (x, 10.2, 35), (x, 12, end)]
                clay.limb(run, [1.4, 1, 1.3], BLOOD, 0.3)


def arm(clay: Sculpture, who: Features, stance: Stance, side: int) -> None:
    """The `RIGHT` arm or the `LEFT`."""
    stout, hand = who.build.width, hand_of(who, stance, side)
    shoulder = _bent(vec(side * 11.6 * stout, 0, 51), stance)
    slack = max(0.0, 1 - float(np.linalg.norm(hand - shoulder)) / 26)
    elbow = (shoulder + hand) / 2 + vec(side * 10, -4, -11) * slack
    wrist = hand - unit(hand - elbow) * 2.6
    upper, lower = sleeve_paints(who)
    clay.limb([shoulder, elbow], vec(4.9, 3.9) * stout, upper)
    clay.tube(elbow, wrist, vec(3.9, 3.6, 2.9) * stout, lower)
    cuff = HIDE if bare_chested(who) else BONE
    clay.tube(mix(elbow, wrist, 0.78), wrist, vec(3.6, 3.3) * stout, cuff)
    if bare_chested(who):
        band = mix(shoulder, elbow, 0.55), mix(shoulder, elbow, 0.75)
        clay.tube(*band, 4.7 * stout, BRASS, 0.6)
    if who.shows("arm-wound"):
        bind_up(
            clay, mix(shoulder, elbow, 0.35), mix(elbow, wrist, 0.3), 5.7 * stout, who.bloodless
        )
    if side == LEFT and who.shows("lost-hand"):
        clay.ball(wrist, 4 * stout, LINEN)
        if not who.bloodless:
            clay.ball(wrist + vec(0, 2.6, 0.6) * stout, 2.5 * stout, BLOOD * 1.2)
    else:
        clay.ball(hand, vec(3.1, 3.3, 3.3) * stout, who.skin, power=2.6, rough=0.02)
        clay.ball(hand + vec(-side * 1.8, 2.2, 1.8) * stout, 1.4 * stout, who.skin)


def hand_of(who: Features, stance: Stance, side: int) -> Array:
    """Where a hand is. Broad figures hold both farther out, without changing a two-handed grip."""
    right, left = vec(*stance.right), vec(*stance.left)
    hand = right if side == RIGHT else left
    together = np.linalg.norm(right - left) < 23
    extra = (right if together else hand) * vec(0.6, 0.7, 0) * (who.build.width - 1)
    place: Array = hand + extra
    return place


def sleeve_paints(who: Features) -> tuple[Colouring, Colouring]:
    if who.shows("singing"):
        return paints.knitwear(who.tunic), paints.knitwear(who.tunic)
    bare = bare_chested(who) or who.model.body == "half-giant"
    under = who.skin if bare else paints.cloth(who.tunic)
    armour = ARMOURS.get(who.model.armour)
    if not armour:
        return under, under
    upper, lower = (armour.paint if armour.sleeves > length else under for length in (0, 1))
    return upper, lower

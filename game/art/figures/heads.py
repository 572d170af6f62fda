"""Faces, hair and beards, for a head at the origin that looks along +y."""

import numpy as np

from game.art.figures.features import Features
from game.art.figures.headgear import HEADGEAR, bobble_hat, pointed_hat
from game.art.figures.paints import BLOOD, BONE, BRASS, INK, LINEN, WOAD, banded, strands
from game.art.sculpt import Array, Pattern, Sculpture, mix, rgb, step, unit, vec, xyz

_MOUTH = rgb("#5a1512")


def head(clay: Sculpture, who: Features, mood: str) -> None:
    """The whole head. The mood is "stern", "shouting", "hurt", "smug" or "dead"."""
    model = who.model
    closed = model.headgear == "full-helm"
    hatless = not (model.headgear or who.shows("singing") or model.body == "magician")
    if not closed:
        _face(clay, who, mood)
        _hair(clay, who, hatless)
    with clay.placed(at=(0, -1, -3) if closed else (0, 0, 0)):
        _beard(clay, who)
    if model.headgear:
        HEADGEAR[model.headgear](clay)
    elif who.shows("singing"):
        bobble_hat(clay, who.tunic)
    elif model.body == "magician":
        pointed_hat(clay, who.tunic)
    if closed:
        _injuries(clay, who, 9.9)
    else:
        _injuries(clay, who, 8.7 if model.headgear == "helm" else 7.7)


def _complexion(who: Features) -> Pattern:
    def paint(u: Array, v: Array, p: Array) -> Array:
        x, z = abs(p[..., 0]), p[..., 2]
        skin = mix(
            who.skin, who.skin * vec(1, 0.76, 0.72), step(3, 0.5, np.hypot(x - 4.3, z + 2.2))
        )
        match who.model.paint.head:
            case "" if who.model.people == "celt":
                return mix(skin, WOAD, (abs(z + 0.2) < 2.3) * 0.85)
            case "war-paint":
                streaks = (z < 0) & (abs(x - 4.2) < 1.9) & (x % 1.9 < 1)
                return mix(skin, INK * 1.6, ((abs(z - 0.9) < 1.8) | streaks) * 0.9)
            case "freckled":
                spots = np.sin(x * 5.2 + np.sin(z * 3)) * np.sin(z * 5.6 + x) > 0.45
                return mix(skin, skin * vec(0.66, 0.42, 0.28), spots & (abs(z + 1.4) < 1.9))
            case "young":
                return mix(skin, skin * vec(1, 0.6, 0.58), step(2.4, 1, np.hypot(x - 4.3, z + 2)))
            case "old":
                furrows = (z > 3) & (z < 6.4) & (x < 4.4) & ((z + x * x * 0.03) % 1.2 < 0.4)
                bags = (abs(np.hypot(x - 3.1, z - 0.7) - 2.2) < 0.28) & (z < 0.2)
                jowls = (abs(x - 1.4 + z * 0.75) < 0.3) & (z < -1.6)
                return mix(skin, skin * 0.55, furrows | bags | jowls)
        return skin

    return paint


def _face(clay: Sculpture, who: Features, mood: str) -> None:
    ogre = who.model.body == "ogre"
    jaw, nose, chosen = who.jaw, who.nose, who.model.paint.head
    if ogre:
        jaw, nose = (jaw * 1.2, nose * 1.4) if chosen else (1.3, 1.5)
    breadth = {"broad": 7.7, "lean": 6.6}.get(chosen, 7.2)
    clay.ball((0, 0, 0), (breadth, 7.4, 8), _complexion(who), rough=0.015)
    if chosen == "lean":
        clay.ball((0, 4.2, -7.4), (2.6, 2.6, 2.8), who.skin, rough=0.015)
    if chosen == "scarred":
        seam = [(-2.2, 5.9, 4.8), (-3.3, 6.8, 2.2), (-4.3, 6.1, -1.2), (-4.6, 5.3, -4)]
        clay.limb(seam, [0.3, 0.6, 0.6, 0.3], who.skin * vec(0.72, 0.45, 0.45))
    clay.ball((0, 2, -4.2), (5.6 * jaw, 5.2, 4.4), who.skin, rough=0.015)
    clay.ball((0, 7.4, -1.3), vec(1.35, 1.7, 1.9) * nose, who.skin * vec(1, 0.9, 0.86))
    for x in (-1, 1):
        _eye(clay, who, x, mood)
        if who.model.body in ("elf", "ogre"):
            tip = (x * 13.5, 0, 1 if ogre else 6)
            clay.tube((x * 6.5, 2.5, -1), tip, [1.8, 2.3, 1.4, 0.1], who.skin, flat=0.6)
        else:
            clay.ball((x * 7.2, 0.6, -0.6), (1, 1.3, 2), who.skin)
        if ogre:
            clay.tube((x * 3.6, 7, -5.6), (x * 4.8, 8.8, -0.8), [1.4, 1.1, 0.2], BONE)
    forward = 8 if who.beard not in ("", "moustache", "drooping") else 6.8
    if mood == "stern" and who.model.paint.sex == "woman":
        clay.ball((0, forward, -4.8), (1.9, 0.8, 0.85), who.skin * vec(0.85, 0.42, 0.48))
    elif mood == "stern":
        clay.ball((0, forward, -4.9), (2.2 * jaw, 0.7, 0.5), _MOUTH * 1.4)
    elif mood == "smug":
        grin = [
            (-2.8 * jaw, forward - 0.6, -4.2),
            (0, forward + 0.3, -5.4),
            (2.8 * jaw, forward - 0.6, -4.2),
        ]
        clay.limb(grin, [0.5, 1, 0.5], LINEN)
    else:
        clay.ball((0, forward, -5.4), (2.4, 1.2, 2.1), _MOUTH * 0.7)
        clay.ball((0, forward + 0.8, -4.3), (1.7, 0.6, 0.5), LINEN)


def _eye(clay: Sculpture, who: Features, x: int, mood: str) -> None:
    wild = who.shows("berserk")
    if mood == "dead":
        for slant in (-1.3, 1.3):
            clay.tube((x * 1.8, 7.3, 0.7 + slant), (x * 4.4, 6.2, 0.7 - slant), 0.45, INK)
    elif mood == "hurt":
        clay.ball((x * 3, 6.4, 0.9), (2.1, 1.3, 2.3), LINEN)
        clay.ball((x * 2.7, 7.6, 0.9), 0.6, INK)
    elif who.shows("singing") or mood == "smug":
        clay.limb([(x * 1.8, 7.2, 0.3), (x * 3.1, 6.8, 1), (x * 4.4, 6, 0.3)], 0.4, INK)
    else:
        clay.ball((x * 3, 6.3, 0.6), (1.7, 1, 1.7 if wild else 1.15), LINEN)
        clay.ball((x * 2.9, 7.1, 0.6), (0.85, 0.5, 0.9), BLOOD if wild else who.eyes * 0.6)
        if who.model.paint.sex == "woman":
            lashes = [(x * 1.7, 7.2, 1.2), (x * 3.2, 7, 1.75), (x * 5.1, 5.7, 1.5)]
            clay.limb(lashes, [0.2, 0.32, 0.2], INK)
    inner, outer = (3.1, 2.4) if mood == "dead" or who.shows("singing") else (1.9, 2.9 + wild)
    if mood in ("hurt", "smug"):
        inner, outer = 4.3, 3.2
    thickness = 0.45 if who.woman or who.model.body == "elf" else 0.7
    thickness *= {"old": 1.5, "young": 0.7}.get(who.model.paint.head, 1)
    clay.limb([(x * 1.3, 7.2, inner), (x * 4.8, 5.6, outer)], thickness, who.hair * 0.62)


def _hair(clay: Sculpture, who: Features, hatless: bool) -> None:
    cut, combed = who.haircut, strands(who.hair)
    groomed = who.model.paint.haircut or who.model.paint.sex == "woman"  # so it is meant to be seen
    if hatless and who.shows("berserk"):
        cut = "spikes"
    if hatless and cut not in ("bald", "topknot"):
        # The hairline is high on the brow and low at the nape, but level for a Norman's crop.
        line, dip = (0.39, 0.02) if cut == "crop" else (0.52, 0.21)
        clay.ball(
            (0, -0.3, 1), (8, 8, 8.2), combed,
            keep=lambda u, v, p: u < line - dip * np.sin(v * 2 * np.pi) + 0.015 * np.sin(v * 75),
        )  # fmt: skip
    if hatless and cut == "topknot":
        clay.ball((0, -1, 6), (4, 5.5, 2.8), combed)
        clay.limb([(0, -1, 8), (0, -2, 11.5), (-3, -5, 11)], [1.8, 2.7, 1.4], combed)
        clay.tube((0, -1, 8.6), (0, -1.3, 9.8), 2.4, BRASS, 0.5)
    if hatless and cut == "spikes":
        for angle in np.linspace(-1.35, 1.35, 7):
            for back in (0.25, -0.4):
                out = unit((np.sin(angle + back * 0.3), back, np.cos(angle + back * 0.3)))
                clay.tube(out * 7, out * 14, [2.6, 1.7, 0.1], who.hair * (1.1 + back * 0.4))
    if cut == "bun":
        # Under a hat it is worn at the nape.
        knot = vec(0, -7, 7.5) if hatless else vec(0, -8.5, -3)
        clay.ball(knot, 4.3, strands(who.hair, 7))
        clay.tube(knot - vec(6.5, 0, 1.5), knot + vec(6.5, 0, 1.5), 0.6, BONE)
    if who.haircut == "long" and groomed:
        clay.tube((0, -4, 2), (0, -8.5, -14), [6, 7.2, 7, 5.6, 1], combed, flat=0.6, folds=0.08)
    if who.model.headgear != "helm" or groomed:
        for x in (-1, 1):
            _side_hair(clay, who, x)


def _side_hair(clay: Sculpture, who: Features, x: int) -> None:
    lock = strands(who.hair, 5)
    if who.haircut in ("long", "spikes"):
        joints = [(x * 5.6, -2.5, 0), (x * 7, -2.5, -5), (x * 8, -1, -9.5)]
        clay.limb(joints, [3, 3.1, 1.4], lock)
    elif who.haircut == "bob":
        clay.limb([(x * 6, -1, 0), (x * 6.8, -1, -4)], [2.8, 3.3], lock)
    elif who.haircut in ("plaits", "braids"):
        length, thickness = (17, 2.4) if who.haircut == "braids" else (11, 1.7)
        _plait(clay, who.hair, vec(x * 7, 1, 0), vec(x * 8, 8, -length), thickness)


def _plait(clay: Sculpture, hair: Array, start: Array, end: Array, thickness: float) -> None:
    knots = thickness * vec(1, 1.1, 0.8, 1.05, 0.75, 1, 0.7, 0.9, 0.5)
    clay.tube(start, end, knots, banded(hair * 1.05, hair * 0.72, 5, 1))
    clay.ball(end, thickness * 0.65, BRASS, 0.5)
    clay.tube(end, end + vec(0, 0.6, -3.5), [0.8, 1.4, 0.1], hair)


def _beard(clay: Sculpture, who: Features) -> None:
    style, combed = who.beard, strands(who.hair)
    if not style:
        return
    for x in (-1, 1):
        tip = (x * 5, 7.2, -10 if style == "drooping" else -5.4)
        whisker = [(x * 0.8, 8.1, -3.2), (x * 3.6, 7.4, -3.9), tip]
        clay.limb(whisker, [1, 1.25 if style == "drooping" else 1, 0.5], who.hair * 1.08)
    if style in ("moustache", "drooping"):
        return
    length = {"full": 15, "long": 24, "bushy": 13.5}.get(style, 10.5)
    widths = [6.3, 7.4, 6.8, 4.6, 0.5] if style in ("bushy", "long") else [6.3, 6.2, 5.2, 3.4, 0.6]
    tip = (0, 4 + length * 0.3, -length)
    clay.tube((0, 2, -3.6), tip, widths, combed, flat=0.76, folds=0.08)
    if style == "forked":
        for x in (-1, 1):
            clay.tube((x * 2.2, 5.5, -7), (x * 4, 9.5, -16.5), [3, 2.6, 0.3], strands(who.hair, 5))
    if style == "plait":
        _plait(clay, who.hair, vec(0, 6.5, -8), vec(0, 9.5, -16), 2.2)


def _injuries(clay: Sculpture, who: Features, radius: float) -> None:
    """Marks drawn at `radius` from the neck, so that they show over a helm too."""

    def across(u: Array, start: float, end: float, top: float, bottom: float) -> Array:
        angle = start + (end - start) * u
        return xyz(radius * np.sin(angle), radius * np.cos(angle), top + (bottom - top) * u)

    if who.shows("lost-eye"):
        clay.ball((-3, radius - 0.7, 0.5), (2.5, 1.2, 2.3), INK)
        clay.cord(lambda u: across(u, 1.4, -1.6, 5.5, -1.5), 30, 0.6, INK)
    if who.shows("disfigured"):
        scar = who.skin * 0.55 if who.bloodless else BLOOD * 1.15
        clay.cord(lambda u: across(u, 0.05, 0.75, 4.5, -4.5), 14, [0.4, 1.1, 0.4], scar)
        clay.cord(lambda u: across(u, -0.8, 0.8, -3.2, -1), 16, [0.4, 1, 0.4], scar)

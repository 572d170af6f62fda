"""The pieces of a jointed figure, seen from the side as he faces right.

Each has its joint at the origin. A limb hangs straight down from it, and a weapon points up.
"""

from collections.abc import Callable

import numpy as np

from game.art.figures import anatomy, props, tokens
from game.art.figures.features import Features, features_of
from game.art.figures.headgear import HEADGEAR
from game.art.figures.heads import head
from game.art.figures.miniature import UNITS_PER_INCH
from game.art.figures.mounts import horse, sled
from game.art.figures.paints import BLOOD, BONE, BRASS, GLOW, HIDE, LINEN, STEEL
from game.art.figures.shields import shield, splintered
from game.art.figures.weapons import WEAPONS, quiver
from game.art.piece_names import ARM_BONE, leg_bone
from game.art.sculpt import Look, Picture, Sculpture, camera, render, spin, unit, vec
from game.core.model import Model

NECK_TO_HEAD = 7.0
_SIDE_ON = Look(camera(6), unit((-0.4, 0.6, 0.68)), shadow=0, outline=0.8, fill=1.2, density=2.3)
# He is turned only part of the way to his foe, so that his face and his chest still show.
_TRUNK_TURN, _HEAD_TURN = spin(-0.7), spin(-0.72)


def piece(name: str, model: Model, ppi: float) -> Picture:
    """`name` is a piece, with a detail after a colon for some: "head:hurt", "weapon:axe"."""
    part, _, detail = name.partition(":")
    clay, who = Sculpture(), features_of(model)
    _SCULPTS[part](clay, who, detail)
    return render(clay, ppi / UNITS_PER_INCH, _SIDE_ON)


def _head(clay: Sculpture, who: Features, mood: str) -> None:
    size = 1.24 * who.build.head
    clay.limb([(0, 0, -1), (0.5, 0, 4)], 4 * size, who.skin * 0.85)
    with clay.placed(_HEAD_TURN * size, (1.5, 2, NECK_TO_HEAD)):
        head(clay, who, "shouting" if mood == "stern" and who.shows("berserk") else mood)


def _headgear(clay: Sculpture, who: Features, _: str) -> None:
    with clay.placed(_HEAD_TURN * 1.24, (0, 0, -7)):
        HEADGEAR[who.model.headgear](clay)


def _trunk(clay: Sculpture, who: Features, _: str) -> None:
    broad = np.diag(vec(who.build.width, who.build.width * 1.12, 1))
    with clay.placed(broad @ _TRUNK_TURN, (0, 0, -anatomy.HIPS)):
        anatomy.trunk(clay, who)
        anatomy.mantle(clay, who)
        anatomy.trunk_wounds(clay, who)


def _upper_arm(clay: Sculpture, who: Features, _: str) -> None:
    stout, elbow = who.build.width, vec(0, 0, -ARM_BONE)
    clay.limb([(0, 0, 0), elbow], vec(4.9, 3.9) * stout, anatomy.sleeve_paints(who)[0])
    if anatomy.bare_chested(who):
        clay.tube(elbow * 0.55, elbow * 0.75, 4.7 * stout, BRASS, 0.6)
    if who.shows("arm-wound"):
        anatomy.bind_up(clay, elbow * 0.3, elbow * 1.2, 5.5 * stout, who.bloodless)


def _sleeve(clay: Sculpture, who: Features) -> None:
    stout, wrist = who.build.width, vec(0, 0, 2.6 - ARM_BONE)
    clay.limb([(0, 0, 0), wrist], vec(3.9, 2.9) * stout, anatomy.sleeve_paints(who)[1])
    cuff = HIDE if anatomy.bare_chested(who) else BONE
    clay.tube(wrist * 0.76, wrist, vec(3.7, 3.4) * stout, cuff)


def _hand(clay: Sculpture, who: Features, _: str = "") -> None:
    stout = who.build.width
    clay.ball((0, 1, 0), vec(3.6, 3.5, 3.6) * stout, who.skin, power=2.6, rough=0.02)
    clay.ball(vec(2.4, 3, 0.6) * stout, 1.6 * stout, who.skin)


def _forearm(clay: Sculpture, who: Features, _: str) -> None:
    _sleeve(clay, who)
    with clay.placed(at=(0, 0, -ARM_BONE)):
        _hand(clay, who)


def _stump(clay: Sculpture, who: Features, _: str) -> None:
    _sleeve(clay, who)
    clay.ball((0, 0, 2.6 - ARM_BONE), 4 * who.build.width, LINEN)
    if not who.bloodless:
        clay.ball((0, 2.2, 1.2 - ARM_BONE), 2.4 * who.build.width, BLOOD * 1.2)


def _thigh(clay: Sculpture, who: Features, _: str) -> None:
    knee = (0, 0, -leg_bone(anatomy.HIPS * who.build.legs))
    clay.limb([(0, 0, 0), knee], vec(5, 4.8) * who.build.width, anatomy.leg_paints(who)[0])


def _shin(clay: Sculpture, who: Features, _: str = "") -> None:
    trews, shins, _boot = anatomy.leg_paints(who)
    ankle = (0, 0, -leg_bone(anatomy.HIPS * who.build.legs))
    clay.ball((0, 0, 0), 4.7 * who.build.width, trews)
    clay.tube((0, 0, -1), ankle, vec(4.8, 4.5, 3.4) * who.build.width, shins)


def _bound_shin(clay: Sculpture, who: Features, _: str) -> None:
    _shin(clay, who)
    ankle = vec(0, 0, -leg_bone(anatomy.HIPS * who.build.legs))
    anatomy.bind_up(clay, vec(0, 0, 0), ankle, 5.8 * who.build.width, who.bloodless)


def _boot(clay: Sculpture, who: Features, _: str) -> None:
    stout, leather = who.build.width, anatomy.leg_paints(who)[2]
    clay.ball((0, 0, 0.4), vec(3.8, 3.8, 3.4) * stout, leather)
    clay.ball((2.8 * stout, 0, -1.3), vec(6.6, 4, 2.9) * stout, leather)


def _weapon(clay: Sculpture, who: Features, word: str) -> None:
    WEAPONS[word].sculpt(clay, GLOW if who.shows("enchanted") else STEEL)


def _drawn(clay: Sculpture, who: Features, word: str) -> None:
    (WEAPONS[word].drawn or WEAPONS[word].sculpt)(clay, STEEL)


def _shield(clay: Sculpture, who: Features, half: str) -> None:
    masks = {"": None, "left": splintered, "right": lambda u, v, p: ~splintered(u, v, p)}
    with clay.placed(spin(-0.45) * 1.08):
        shield(clay, who, masks[half])


def _plain(sculpt: Callable[[Sculpture], None]) -> Callable[[Sculpture, Features, str], None]:
    return lambda clay, who, detail: sculpt(clay)


_SCULPTS: dict[str, Callable[[Sculpture, Features, str], None]] = {
    "head": _head,
    "headgear": _headgear,
    "trunk": _trunk,
    "upper-arm": _upper_arm,
    "forearm": _forearm,
    "stump": _stump,
    "hand": _hand,
    "thigh": _thigh,
    "shin": _shin,
    "bound-shin": _bound_shin,
    "boot": _boot,
    "weapon": _weapon,
    "drawn": _drawn,
    "shield": _shield,
    "banner": lambda clay, who, _: tokens.banner(clay, who),
    "horse": lambda clay, who, _: horse(clay, who.model.name, who.tunic),
    "sled": lambda clay, who, _: sled(clay, who.tunic),
    "quiver": _plain(quiver),
    "flames": _plain(tokens.flames),
    "note": _plain(lambda clay: tokens.note(clay, (0, 0, 0))),
    "arrow": _plain(props.arrow),
    "stone": _plain(props.stone),
    "thumb": _plain(props.thumb),
    "eye": _plain(props.eye),
    "tooth": _plain(props.tooth),
    "horn": _plain(props.drinking_horn),
    "knitting": _plain(props.knitting),
    "raven": _plain(lambda clay: props.raven(clay, flying=False)),
    "raven-flying": _plain(lambda clay: props.raven(clay, flying=True)),
}

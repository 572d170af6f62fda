"""The pictures that the game asks for."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
from msgspec.structs import replace as changed

from game.art.figures import shields, tokens
from game.art.figures.anatomy import ARMOURS, anatomy, arm, trunk
from game.art.figures.features import BUILDS, PEOPLES, Features, features_of
from game.art.figures.headgear import HEADGEAR
from game.art.figures.miniature import (
    FACE_UP,
    UNITS_PER_INCH,
    miniature,
    sculpt_base,
    sculpt_figure,
)
from game.art.figures.mounts import horse, sled
from game.art.figures.paints import INK, SIDES, STEEL
from game.art.figures.stances import AT_EASE
from game.art.figures.weapons import WEAPONS, broken_weapon
from game.art.poses import FACINGS, POSES
from game.art.sculpt import (
    Look,
    Picture,
    Sculpture,
    camera,
    render,
    render_to_fit,
    roll,
    spin,
    unit,
    vec,
)
from game.core.board import INCH
from game.core.errors import BadInput, unknown
from game.core.model import BLOODLESS, Model, Paint, carries_banner
from game.core.parts import PARTS

PROPS = ("loot", "broken-shield", "broken-weapon")
ICONS = (*WEAPONS, *ARMOURS, *HEADGEAR, "shield", "horse", "sled", "loot")
SIGNS = (
    "leader", "wounded", "arm-wound", "leg-wound", "mortal-wound", "berserk", "singing",
    "parrying", "two-hands", "broken-weapon", "enchanted", "lost-hand", "lost-eye", "disfigured",
    "loot", BLOODLESS,
)  # fmt: skip
# Where each hit location is on `body`, as fractions of its width and height.
BODY_POINTS = {
    "head": (0.55, 0.235),
    "chest": (0.62, 0.44),
    "arms": (0.765, 0.55),
    "torso": (0.57, 0.64),
    "legs": (0.61, 0.85),
}

_ON_TABLE = Look(light=unit((-0.55, 0.12, 0.82)), shadow=0.45, fill=1.55, density=2.4)
_LYING = replace(_ON_TABLE, fill=0.8)
FROM_FRONT = Look(
    camera(8), unit((-0.5, 0.55, 0.68)), shadow=0, outline=0.7, fill=1.15, density=2.2
)
_MOUNT_HEIGHTS = {"": 0, "horse": 24, "sled": 8}  # what each adds to a showpiece
# The body diagram's frame, in the figure's units.
_BODY_TOP, _BODY_HEIGHT, _BODY_WIDTH = 87, 90, 66


def figure(model: Model, pose: str, facing: int, ppi: float) -> Picture:
    """The miniature without his base. The origin is the base's centre."""
    _check("pose", [pose], POSES)
    _check("facing", [str(facing)], [str(known) for known in FACINGS])
    clay = Sculpture()
    sculpt_figure(clay, _features(model), pose, facing)
    return render(clay, ppi / UNITS_PER_INCH, _LYING if pose == "fallen" else _ON_TABLE)


def base(model: Model, fallen: bool, ppi: float) -> Picture:
    """What he stands or lies on. The origin is its centre."""
    clay = Sculpture()
    sculpt_base(clay, _features(model), fallen)
    return render(clay, ppi / UNITS_PER_INCH, _LYING if fallen else _ON_TABLE)


def showpiece(model: Model, facing: int, size: int) -> Picture:
    """The standing miniature in a square. A change of kit never moves him in it."""
    who, base = _features(model), max(model.radius, 40) * UNITS_PER_INCH / INCH
    tall = max(92 * who.build.size + _MOUNT_HEIGHTS[model.mount], base)
    scale = size / (max(tall + base, 2 * base) + 14)
    frame = (-size // 2, round((base + 8) * scale) - size, size, size)
    pixels = render(
        miniature(who, "stand", facing), scale, replace(_ON_TABLE, density=2), frame
    ).pixels
    # His shadow fades before the frame would cut it off.
    alpha, fade = pixels[..., 3], np.clip(np.linspace(7, 0, size), 0, 1)
    alpha[:] = np.where(alpha < 128, alpha * np.outer(fade, fade), alpha)
    return Picture(pixels, (size // 2, size // 2))


def portrait(model: Model, size: int) -> Picture:
    """Head and shoulders, on a clear square."""
    clay, who = Sculpture(), _at_mans_height(model)
    anatomy(clay, who, replace(AT_EASE, twist=0.25), chin=0.05, glance=-0.3)
    _own_colours(clay, who)
    hatted = not model.headgear and (model.body == "magician" or who.shows("singing"))
    if hatted or model.headgear == "horned-helmet":
        top, span = 85, 38
    else:
        top, span = 81 if model.headgear or who.haircut in ("spikes", "topknot", "bun") else 78, 33
    if model.body == "ogre":
        top -= 3
    scale = size / span
    frame = (-size // 2 + round(scale), -round(top * scale), size, size)
    return Picture(render(clay, scale, FROM_FRONT, frame).pixels, (size // 2, size // 2))


def _own_colours(clay: Sculpture, who: Features) -> None:
    """A banner or shield that the player has designed gets a corner of the portrait."""
    model, paint = who.model, who.model.paint
    if carries_banner(model) and (paint.banner or paint.banner_colour):
        with clay.placed(np.eye(3, dtype=np.float32) * 0.62, (-4, -16, 48)):
            tokens.banner(clay, who)
    if model.shield in ("held", "slung") and (paint.design or paint.design_colour):
        with clay.placed(spin(0.2) * 0.52, (11.5, 20, 50.5 if model.body == "ogre" else 53.5)):
            shields.shield(clay, who)


def body(model: Model, height: int) -> Picture:
    """The figure from the front with empty hands, to be marked at `BODY_POINTS`."""
    clay, scale = Sculpture(), height / _BODY_HEIGHT
    anatomy(clay, _at_mans_height(model), AT_EASE, chin=0.05)
    width = round(_BODY_WIDTH * scale)
    frame = (-width // 2, -round(_BODY_TOP * scale), width, height)
    return Picture(render(clay, scale, FROM_FRONT, frame).pixels)


def icon(word: str, side: int, size: int) -> Picture:
    """One piece of kit, filling a clear square."""
    _check("kit", [word], ICONS)
    clay, look = Sculpture(), FROM_FRONT
    if word in WEAPONS:
        # Long weapons are thickened, or their shafts would vanish in a small icon.
        weapon = WEAPONS[word]
        stout = {"thrust": 1.9, "two-hands": 1.3}.get(weapon.grip, 1)
        with clay.placed(np.diag(vec(stout, stout, 1)) @ roll(0.75)):
            (weapon.drawn or weapon.sculpt)(clay, STEEL)
    elif word in ARMOURS:
        _coat(clay, features_of(Model(side, "", armour=word)))
    elif word in HEADGEAR:
        with clay.placed(spin(-0.25)):
            HEADGEAR[word](clay)
            clay.ball((0, 0, 0), 6.8, INK * 2.5)
    elif word == "shield":
        shields.shield(clay, features_of(Model(side, "Erik")))
    else:
        look = replace(look, camera=camera(20))
        _large_icon(clay, word, side)
    return render_to_fit(clay, size, look)


def shield(name: str, side: int, people: str, paint: str | Paint, size: int) -> Picture:
    """One man's own shield, as an icon."""
    clay, own = Sculpture(), Paint(shield=paint) if isinstance(paint, str) else paint
    shields.shield(clay, _features(Model(side, name, people=people, paint=own)))
    return render_to_fit(clay, size, FROM_FRONT)


def prop(name: str, side: int, ppi: float) -> Picture:
    """Something left lying on the table. The origin is its middle."""
    _check("prop", [name], PROPS)
    clay = Sculpture()
    if name == "loot":
        with clay.placed(np.diag(vec(1.5, 1, 1.8)), (0, 4, 0)):
            tokens.loot(clay)
    elif name == "broken-shield":
        with clay.placed(FACE_UP @ spin(0.3) * 1.15, (0, 0, 1)):
            shields.broken_shield(clay, features_of(Model(side, "Erik")))
    else:
        with clay.placed(FACE_UP @ spin(0.8) * 1.2, (-15, 7, 2)):
            broken_weapon(clay)
    return render(clay, ppi / UNITS_PER_INCH, _ON_TABLE if name == "loot" else _LYING)


def _coat(clay: Sculpture, who: Features) -> None:
    trunk(clay, who)
    for side in (-1, 1):
        arm(clay, who, AT_EASE, side)


def _large_icon(clay: Sculpture, word: str, side: int) -> None:
    if word == "horse":
        horse(clay, "Erik", SIDES[side])
    elif word == "sled":
        sled(clay, SIDES[side])
    else:
        tokens.loot(clay)


def _at_mans_height(model: Model) -> Features:
    """On foot and with a man's legs, so that every figure fills the same frame."""
    who = _features(changed(model, mount=""))
    build = replace(
        who.build, legs=1, width=min(who.build.width, 1.25), head=min(who.build.head, 1)
    )
    return replace(who, build=build)


def _features(model: Model) -> Features:
    _check("body", [model.body], BUILDS)
    _check("people", [model.people], PEOPLES)
    _check("weapon", [*filter(None, (model.weapon, model.off_hand)), *model.spares], WEAPONS)
    _check("shield", [model.shield], ("", "held", "slung", "broken"))
    _check("armour", [model.armour], ("", *ARMOURS))
    _check("headgear", [model.headgear], ("", *HEADGEAR))
    _check("mount", [model.mount], ("", "horse", "sled"))
    _check("sign", model.signs, SIGNS)
    for part, words in PARTS.items():
        _check(part, [getattr(model.paint, part)], ("", *words))
    return features_of(model)


def _check(what: str, words: Collection[str], known: Collection[str]) -> None:
    if faults := [unknown(what, word, known) for word in words if word not in known]:
        raise BadInput(*faults)

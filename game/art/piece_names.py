"""The pieces of a jointed figure, and what of his model each depends on.

A piece is baked from as little of the model as it shows. So a wound to the leg leaves the head as
it was, and every sword is one picture.
"""

from functools import lru_cache

from game.art.requests import Request, shield_paint
from game.core.colours import without_rim
from game.core.model import BLOODY_SIGNS, Model, Paint, carries_banner

MOODS = ("stern", "shouting", "hurt", "smug", "dead")
PROPS = (
    "arrow", "stone", "eye", "tooth", "horn", "raven", "raven-flying", "knitting", "note", "quiver",
    "flames", "thumb",
)  # fmt: skip
ARM_BONE = 13.0  # from shoulder to elbow, and from elbow to the middle of the hand
ANKLE = 4.0

_COMPLEXION = ("berserk", "mortal-wound")
_DRESS = ("berserk", "singing")
_SIGNS = {
    "head": (*_COMPLEXION, "singing", "lost-eye", "disfigured"),
    "trunk": (*_DRESS, "leader", "wounded", "mortal-wound"),
    "upper-arm": (*_DRESS, "arm-wound"),
    "forearm": _DRESS,
    "stump": _DRESS,
    "thigh": (),
    "shin": (),
    "bound-shin": (),
    "boot": (),
    "hand": (),
}
_ON_A_BANNER = ("tunic", "banner", "banner_colour", "design_colour")
_BLOODY = ("stump", "bound-shin")
_ARMOURED = ("trunk", "upper-arm", "forearm", "stump")


def leg_bone(hips: float) -> float:
    """The length of a thigh or a shin, which leaves a standing man's knees a little bent."""
    return (hips - ANKLE) * 0.545


@lru_cache(maxsize=2048)
def piece_request(name: str, model: Model, size: int) -> Request:
    return Request("piece", (name, _what_shows(name, model)), size)


def usual_pieces(model: Model) -> list[tuple[str, Model]]:
    """All that a man needs to give or take an ordinary blow, each with whose it is."""
    names = ["trunk", "upper-arm", "forearm", "thigh", "shin", "boot"]
    names += [f"head:{mood}" for mood in MOODS]
    names += [f"weapon:{word}" for word in (model.weapon, model.off_hand, *model.spares) if word]
    extras = {"shield": model.shield, "banner": carries_banner(model), model.mount: model.mount}
    return [(name, model) for name in (*names, *(name for name, has in extras.items() if has))]


def _what_shows(name: str, model: Model) -> Model:
    part, _, _ = name.partition(":")
    if part in ("weapon", "drawn"):
        return Model(0, "", signs=_only(model, ("enchanted",)))
    if part in PROPS:
        return Model(0, "")
    if part == "headgear":
        return Model(0, "", headgear=model.headgear)
    if part == "shield":
        return Model(model.side, model.name, people=model.people, paint=shield_paint(model.paint))
    if part == "banner" and (model.paint.banner or model.paint.banner_colour):
        paint = Paint(**{field: getattr(model.paint, field) for field in _ON_A_BANNER})
        return Model(model.side, "", signs=_only(model, ("leader",)), paint=paint)
    if part in ("banner", "sled", "horse"):
        rider = model.name if part == "horse" else ""
        return Model(model.side, rider, paint=Paint(tunic=model.paint.tunic))
    signs = _only(model, _SIGNS[part])
    if part in _BLOODY or set(signs) & set(BLOODY_SIGNS):
        signs += _only(model, ("bloodless",))
    return Model(
        model.side,
        model.name,
        body=model.body,
        people=model.people,
        armour=model.armour if part in _ARMOURED else "",
        headgear=model.headgear if part == "head" else "",
        mount=model.mount if part == "trunk" else "",
        signs=signs,
        paint=without_rim(model).paint,
    )


def _only(model: Model, signs: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sign for sign in signs if sign in model.signs)

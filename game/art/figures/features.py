"""What a figure looks like, picked by its name and then fitted to its body and people."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import blake2s
from typing import TypeVar

from game.art.figures.paints import SIDES
from game.art.sculpt import Array, mix, rgb
from game.core.errors import BadInput
from game.core.model import BLOODLESS, Model, is_a_womans_name

T = TypeVar("T")


@dataclass(frozen=True)
class Build:
    """Proportions, against a man's."""

    size: float = 1
    width: float = 1
    legs: float = 1
    head: float = 1


BUILDS = {
    "man": Build(),
    "half-giant": Build(1.34, 1.2, 1, 0.88),
    "dwarf": Build(0.9, 1.22, 0.52, 1.14),
    "elf": Build(1, 0.84, 1.12, 0.96),
    "magician": Build(1, 0.92),
    "ogre": Build(1.34, 1.45, 0.8, 1.08),
}
# Each people's haircuts and beards.
PEOPLES = {
    "viking": (("long", "long", "plaits", "topknot", "bald"), ("full", "forked", "plait", "bushy")),
    "saxon": (("bob",), ("short", "short", "moustache")),
    "norman": (("crop",), ("",)),
    "celt": (("spikes",), ("drooping",)),
}
_HAIR = ("#d9a441", "#c4561e", "#ecc96a", "#5a3a22", "#8a5a2b", "#d8d2c2", "#3c2c20", "#a4481f")
_SKIN = ("#e8b089", "#efbd9a", "#dca078", "#e6a688")
_TREWS = ("#6b6150", "#4f5a48", "#7b6a48", "#56505a", "#6a4c3a")
_FURS = ("#54402e", "#8d8578", "#b5a78c")
# The nose and jaw of each head that has its own.
_HEADS = {
    "plain": (1, 1), "broad": (1.3, 1.3), "lean": (1.3, 0.72), "young": (0.65, 0.85),
    "old": (1.45, 0.92),
}  # fmt: skip
_EYES = ("#23486b", "#2c1d14", "#2f4f33")


@dataclass(frozen=True)
class Features:
    """A model, with every detail of its looks settled."""

    model: Model
    build: Build
    tunic: Array
    shield: Array
    trews: Array
    skin: Array
    hair: Array
    eyes: Array
    haircut: str
    beard: str
    nose: float
    jaw: float
    mantle: str  # fur, a kind of cloak, or nothing
    fur: Array
    woman: bool

    def shows(self, sign: str) -> bool:
        """Whether the model carries this sign."""
        return sign in self.model.signs

    @property
    def bloodless(self) -> bool:
        return self.shows(BLOODLESS)


def pick_by_name(name: str, what: str, choices: Sequence[T]) -> T:
    """One of the choices, the same for this name on every machine."""
    digest = blake2s(f"{what}:{name}".encode(errors="replace"), digest_size=4).digest()
    return choices[int.from_bytes(digest) % len(choices)]


def features_of(model: Model) -> Features:
    """The model's looks. The player's own paint comes first."""
    name, paint, side = model.name, model.paint, SIDES[model.side]
    haircut, beard = _grooming(model)
    woman = paint.sex == "woman" or haircut == "braids"
    nose, jaw = _nose_and_jaw(model, woman)
    build = BUILDS[model.body]
    hair = {"elf": ("#f4e9b8", "#e9edf2"), "magician": ("#e6e3da", "#b9b7b2")}.get(model.body)
    return Features(
        model,
        replace(build, width=build.width * 0.9) if paint.sex == "woman" else build,
        tunic=_painted(paint.tunic, side),
        shield=_painted(paint.shield, side),
        trews=_painted(paint.trousers_colour, rgb(pick_by_name(name, "trews", _TREWS))),
        skin=_skin(model),
        hair=_painted(paint.hair, rgb(pick_by_name(name, "hair", hair or _HAIR))),
        eyes=rgb(pick_by_name(name, "eyes", _EYES)),
        haircut=paint.haircut or haircut,
        beard=paint.beard_style or beard,
        nose=nose,
        jaw=jaw,
        mantle=_mantle(model),
        fur=_painted(paint.cloak_colour, rgb(pick_by_name(name, "fur", _FURS))),
        woman=woman,
    )


def _painted(choice: str, default: Array) -> Array:
    if choice and not re.fullmatch(r"#[0-9a-fA-F]{6}", choice):
        raise BadInput(f"the paint {choice[:60]!r} is not a colour such as '#b93226'")
    return rgb(choice) if choice else default


def _grooming(model: Model) -> tuple[str, str]:
    haircuts, beards = PEOPLES[model.people]
    haircut, beard = (
        pick_by_name(model.name, "haircut", haircuts),
        pick_by_name(model.name, "beard", beards),
    )
    if model.paint.sex == "woman":
        haircut, beard = "long" if model.body == "elf" else "braids", ""
    elif model.body == "ogre":
        haircut, beard = "topknot", ""
    elif model.body == "elf":
        haircut, beard = "long", ""
    elif model.body in ("dwarf", "magician"):
        beard = "long"
    elif is_a_womans_name(model.name, model.people) and not (model.paint.beard or model.paint.sex):
        haircut, beard = "braids", ""
    if model.paint.beard is None:
        return haircut, beard
    if not model.paint.beard:
        return haircut, ""
    return haircut, "full" if beard in ("", "moustache", "drooping") else beard


def _nose_and_jaw(model: Model, woman: bool) -> tuple[float, float]:
    if model.paint.head in _HEADS:
        nose, jaw = _HEADS[model.paint.head]
        return (nose * 0.75, jaw * 0.87) if woman else (nose, jaw)
    if woman:
        return 0.75, 0.85
    nose = pick_by_name(model.name, "nose", (0.9, 1, 1.15, 1.35))
    return nose, pick_by_name(model.name, "jaw", (0.92, 1, 1.08))


def _skin(model: Model) -> Array:
    tones = {"ogre": ("#8fa35a", "#9c9f5e"), "elf": ("#f5d9c0",), "half-giant": ("#c7a58f",)}
    usual = rgb(pick_by_name(model.name, "skin", tones.get(model.body, _SKIN)))
    skin = _painted(model.paint.skin, usual)
    if "mortal-wound" in model.signs:
        return mix(skin, rgb("#c9d2c4"), 0.7)
    return mix(skin, rgb("#f0604a"), 0.45) if "berserk" in model.signs else skin


def _mantle(model: Model) -> str:
    if model.paint.cloak:
        return "" if model.paint.cloak == "none" else model.paint.cloak
    usual = _usual_mantle(model)
    return usual or ("long" if model.paint.cloak_colour else "")


def _usual_mantle(model: Model) -> str:
    if model.body == "half-giant" or "berserk" in model.signs:
        return "fur"
    if model.body == "elf" or model.people == "saxon" or "leader" in model.signs:
        return "long"
    if model.body == "man" and model.people == "viking":
        return pick_by_name(model.name, "mantle", ("fur", "long", ""))
    return ""

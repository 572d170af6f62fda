"""What the picture of each part depends on, so that a new cloak repaints no heads."""

from functools import lru_cache

from msgspec.structs import replace

from game.core.model import Model, Paint
from game.core.parts import with_part

_HEAD = ("sex", "head", "skin", "hair", "haircut", "beard", "beard_style")
_SHOWN = {
    "sex": ("skin", "hair"),
    "head": ("sex", "skin", "hair", "haircut"),
    "haircut": _HEAD,
    "beard_style": _HEAD,
    "cloak": (*_HEAD, "tunic", "cloak_colour"),
    "trousers": ("skin", "tunic", "trousers_colour"),
    "design": ("shield", "design_colour"),
    "banner": ("tunic", "banner_colour", "design_colour"),
    "rim": ("rim", "rim_marks"),
}


@lru_cache(maxsize=512)
def sample_subject(model: Model, part: str, word: str) -> tuple[Model, str, str]:
    """The model wearing one part, with no kit to hide it. A rim's word is the side's number."""
    paint = Paint(**{field: getattr(model.paint, field) for field in _SHOWN[part]})
    if part == "rim":
        return Model(int(word), "", paint=paint), part, word
    if part == "head":
        paint = replace(paint, beard=False)
    on_the_head = part not in ("cloak", "trousers", "design", "banner")
    plain = Model(
        model.side,
        model.name,
        # A magician's hat would hide his hair.
        body=model.body if on_the_head and model.body != "magician" else "man",
        people=model.people,
        signs=("leader",) if "leader" in model.signs and part in ("cloak", "banner") else (),
        paint=with_part(paint, part, word),
    )
    return plain, part, word

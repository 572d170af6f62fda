"""The keys of a figure's entry that say how he looks: reading them, and writing them again."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from game.core.errors import BadInput, unknown
from game.core.model import Paint
from game.core.parts import COLOURS, PARTS, part_of, with_part
from game.files.documents import Section, plain, truth

# The painter's pots. In a file, a name that the web also has means the web's colour.
DYES = {
    "madder": "#a3362b", "rust": "#b5541c", "weld": "#d9b23a", "moss": "#4f7a3a",
    "teal": "#2a7a78", "woad": "#3d5a8a", "purple": "#6a3a78", "walnut": "#6a4c3a",
    "black": "#2c2a2a", "white": "#e6dcc2",
}  # fmt: skip
HAIR = {
    "flaxen": "#ecc96a", "golden": "#d9a441", "ginger": "#c4561e", "auburn": "#7a3418",
    "brown": "#8a5a2b", "dark": "#5a3a22", "black": "#241c18", "grey": "#9a968c",
    "white": "#e6e3da", "woad": "#3d5a8a",
}  # fmt: skip
SKIN = {
    "pale": "#f5d9c0", "fair": "#efbd9a", "ruddy": "#e6a088", "tanned": "#d39a6a",
    "olive": "#bd9060", "bronze": "#a66e44", "brown": "#845232", "dark": "#5c3a26",
    "troll": "#8fa35a", "frost": "#a9bfd0",
}  # fmt: skip
_OTHER_PAINTS = {
    **DYES, **HAIR, "blond": "#d9b866", "blonde": "#d9b866", "ginger": "#b5541c",
    "ochre": "#c08a2e", "cream": "#ecdfc0", "bone": "#f1e7cc",
}  # fmt: skip

_KEYS = {field: field.replace("_", "-") for field in (*PARTS, *COLOURS)} | {"beard_style": "beard"}
_OTHER_KEYS = {
    "gender": "sex", "face": "head", "hairstyle": "haircut", "hair-style": "haircut",
    "beard-style": "beard_style", "shield-design": "design", "shield-pattern": "design",
    "cape": "cloak", "flag": "banner", "base-colour": "rim", "band-colour": "rim",
    "rim-colour": "rim", "tunic-colour": "tunic", "hair-colour": "hair", "skin-colour": "skin",
    "shield-colour": "shield",
}  # fmt: skip
_FIELDS = {key: field for field, key in _KEYS.items()} | _OTHER_KEYS
_FIELDS |= {key.replace("colour", "color"): field for key, field in _FIELDS.items()}
KEYS = {"looks-like", *_FIELDS}
# Rosters had these columns from the first. Under the other headings, players may keep notes.
FIRST_KEYS = {key for key in _FIELDS if re.fullmatch("(tunic|shield|hair|beard)(-colou?r)?", key)}
# The parts that take a colour beside them, as in cloak = "long green".
_COLOUR_OF = {
    "cloak": "cloak_colour", "trousers": "trousers_colour", "banner": "banner_colour",
    "design": "design_colour", "haircut": "hair",
}  # fmt: skip
_SAME_AS = {
    "m": "man", "male": "man", "he": "man", "f": "woman", "w": "woman", "female": "woman",
    "she": "woman", "mustache": "moustache", "plaited": "plait", "braided": "braids",
    "spiky": "spikes", "cropped": "crop", "shaven": "none", "clean-shaven": "none",
    "warpaint": "war-paint", "quartered": "quarters", "halved": "halves", "spiral": "swirl",
    "chequered": "checks", "checkered": "checks", "plaid": "tartan", "boots": "booted",
    "dress": "skirt", "stripes": "striped", "striped": "stripes", "snake": "serpent",
}  # fmt: skip
_BEARDED = "any"  # a beard of no given style
_YES = {"cloak": "long", "banner": "raven"}
_NO = {"cloak": "none", "banner": "none", "design": "plain", "trousers": "bare", "haircut": "bald"}


def colour(text: str) -> str:
    """A colour as #rrggbb.

    >>> colour("#A33"), colour("Dark Green"), colour("woad")
    ('#aa3333', '#006400', '#3d5a8a')
    """
    word = re.sub(r"[\s_-]", "", text.casefold())
    if re.fullmatch("#?[0-9a-f]{6}", word):
        return f"#{word[-6:]}"
    from PIL import ImageColor

    if word in ImageColor.colormap or re.fullmatch("#[0-9a-f]{3}", word):
        return "#{:02x}{:02x}{:02x}".format(*ImageColor.getrgb(word))
    if word in _OTHER_PAINTS:
        return _OTHER_PAINTS[word]
    if word.startswith("#"):
        raise BadInput(f"{text[:30]!r} is not a colour: write six digits, as in #a3362b")
    raise BadInput(unknown("colour", text[:60], [*ImageColor.colormap, *_OTHER_PAINTS]))


def read_paint(entry: Section, start: Paint) -> Paint:
    """`start`, with whatever the entry gives."""
    given: dict[str, str] = {}
    for key in filter(_FIELDS.__contains__, entry.values):
        with entry.at(key):
            for part, word in _meaning(_FIELDS[key], _text(entry, key)):
                said = {word, given.get(part, word)}
                if "none" not in said and said != {_BEARDED}:
                    said.discard(_BEARDED)
                if len(said) > 1:
                    raise BadInput(f"{_KEYS[part]} is given twice, and differently")
                given[part] = said.pop()
    paint = replace(start, face=entry.name("looks-like", start.face))
    for part, word in given.items():
        paint = with_part(paint, part, word)
    return replace(paint, beard_style="") if paint.beard_style == _BEARDED else paint


def _text(entry: Section, key: str) -> str:
    value = entry.values[key]
    if key == "shield" and isinstance(value, bool):
        raise BadInput("shield is its colour; to carry one, put the word in his kit")
    if isinstance(value, bool | float):
        return str(value).lower()
    return entry.text(key, most=100)


def _meaning(field: str, text: str) -> Iterator[tuple[str, str]]:
    """The fields of his paint that one value sets."""
    if not (text := text.rstrip(". ")):
        return
    if field == "skin" and plain(text) in SKIN:
        yield field, SKIN[plain(text)]
    elif field == "hair":
        yield from _part_and_colour("haircut", text, "colour")
    elif field in COLOURS:
        yield field, colour(text)
    elif word := _part(field, text):
        yield field, word
    elif field == "beard_style" and (bearded := truth(text)) is not None:
        yield field, _BEARDED if bearded else "none"
    elif plain(text) == "none" and field in _NO:
        yield field, _NO[field]
    elif (ticked := truth(text)) is not None and field in (meant := _YES if ticked else _NO):
        yield field, meant[field]
    elif field == "beard_style":
        raise BadInput(unknown("beard", text[:60], ("true", "false", *PARTS[field])))
    elif field in _COLOUR_OF:
        yield from _part_and_colour(field, text, field)
    else:
        raise _no_such(field, text)


def _no_such(field: str, text: str) -> BadInput:
    fault = unknown(_KEYS[field], text[:60], PARTS[field])
    return BadInput(
        fault if "; " in fault else f"{fault}; the choices are {', '.join(PARTS[field])}"
    )


def _part(field: str, text: str) -> str:
    word = plain(text).removesuffix(f"-{_KEYS[field]}")
    return next((it for it in (word, _SAME_AS.get(word, "")) if it in PARTS[field]), "")


def _part_and_colour(field: str, text: str, likelier: str) -> Iterator[tuple[str, str]]:
    """Either or both, in any order: "long", "dark green", "long, dark green"."""
    words = [word for word in re.split(r"[\s,;]+", text) if plain(word) != _KEYS[field]]
    kind = next((word for word in words if _part(field, word)), "")
    if kind:
        words.remove(kind)
        yield field, _part(field, kind)
    if rest := " ".join(words):
        try:
            yield _COLOUR_OF[field], colour(rest)
        except BadInput:
            if kind or likelier == "colour" or rest.startswith("#"):
                raise
            raise _no_such(field, rest) from None


def fault_in(key: str, text: str) -> str:
    """Why a cell does not hold what the game means by a key, if it does not."""
    try:
        list(_meaning(_FIELDS[key], text[:100]) if key in _FIELDS else ())
    except BadInput as bad:
        return str(bad)
    return ""


def takes_none(key: str) -> bool:
    """Whether "none" is a choice under this key, and not just an empty cell."""
    return "none" in PARTS.get(_FIELDS.get(key, ""), ())


def paint_entry(paint: Paint) -> dict[str, Any]:
    entry: dict[str, Any] = {key: part_of(paint, field) for field, key in _KEYS.items()}
    return entry | {"beard": paint.beard_style or paint.beard}

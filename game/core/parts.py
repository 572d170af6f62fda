"""The words for the parts that a miniature is put together from, by their field of `Paint`."""

from msgspec.structs import replace

from game.core.model import Paint

PARTS = {
    "sex": ("man", "woman"),
    "head": ("plain", "broad", "lean", "young", "old", "scarred", "freckled", "war-paint"),
    "haircut": ("long", "plaits", "braids", "bob", "crop", "spikes", "topknot", "bun", "bald"),
    "beard_style": (
        "none", "short", "full", "bushy", "forked", "plait", "long", "moustache", "drooping",
    ),
    "cloak": ("none", "short", "long", "striped", "ragged", "fur"),
    "trousers": ("plain", "wrapped", "gartered", "booted", "striped", "tartan", "bare", "skirt"),
    "design": (
        "plain", "halves", "quarters", "rays", "swirl", "triskele", "cross", "saltire", "ring",
        "star", "chevrons", "spots", "stripes", "checks", "raven", "hammer",
    ),
    "banner": ("none", "raven", "hammer", "cross", "sun", "serpent", "stripes", "plain"),
}  # fmt: skip
COLOURS = (
    "tunic", "shield", "hair", "skin", "cloak_colour", "trousers_colour", "design_colour",
    "banner_colour", "rim", "rim_marks",
)  # fmt: skip


def with_part(paint: Paint, part: str, word: str) -> Paint:
    """With a part or a colour changed. An empty word leaves it to his name and side again."""
    if part == "beard_style":
        beard = word != "none" if word else None
        return replace(paint, beard=beard, beard_style=word if beard else "")
    return replace(paint, **{part: word})


def part_of(paint: Paint, part: str) -> str:
    """The word that `with_part` was given."""
    word: str = getattr(paint, part)
    return "none" if part == "beard_style" and paint.beard is False else word

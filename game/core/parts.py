"""The words for the parts that a miniature is put together from, by their field of `Paint`."""

PARTS = {
    "sex": ("man", "woman"),
    "head": ("plain", "broad", "lean", "young", "old", "scarred", "freckled", "war-paint"),
    "haircut": ("long", "plaits", "braids", "bob", "crop", "spikes", "topknot", "bun", "bald"),
    "beard_style": ("short", "full", "bushy", "forked", "plait", "long", "moustache", "drooping"),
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

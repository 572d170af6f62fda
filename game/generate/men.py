"""Men of a given rank, in any rule set's words."""

from functools import cache

from game.rules import rule_set
from game.rules.bx.warrior import TOP_LEVEL
from game.rules.translation import translate

STARTING_GEAR = "spear dagger shield leather"  # in ERIK's words
_CLASSES_WITH_SMALLER_DICE = {"huntsman": 1, "skald": 1, "alfr": 1, "thief": 2, "magician": 2}


@cache
def man_words(rules: str, rank: int, gear: str) -> str:
    """A man's words. `gear` is in that rule set's words, and may name a class.

    >>> man_words("erik", 3, "sword shield"), man_words("ice", 2, "skald sword")
    ('erik=8 sword shield', 'skald level=2 hp=7 sword')
    """
    if rules == "erik":
        ratings = f"erik={rank + 5}"
    else:
        level = min(max(rank, 1), TOP_LEVEL)
        smaller = max(_CLASSES_WITH_SMALLER_DICE.get(word, 0) for word in ("", *gear.split()))
        hit_points = max(1, 3 + 3 * rank - smaller * level)
        ratings = f"{'hd' if 'damage=' in gear else 'level'}={level} hp={hit_points}"
    kit = rule_set(rules).read(f"{ratings} {gear}")
    return " ".join((*kit.words, *kit.table_words()))


@cache
def gear_in(rules: str, erik_gear: str) -> str:
    """Gear in ERIK's words, as the nearest in another rule set's.

    >>> gear_in("vikings", STARTING_GEAR)
    'spear sax shield leather'
    """
    words = translate(erik_gear, rules).split()
    return " ".join(w for w in words if w != "fighter" and not w.startswith(("level=", "hp=")))

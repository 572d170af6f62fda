"""What a column's heading means."""

import re

from game.files import figures
from game.files.documents import plain
from game.rules import RULE_SETS

KIT = ("kit", "weapon", "armour", "headgear", "off-hand", "people", "class")  # words for his kit
TICKED = ("shield", "mounted", "hero")  # yes and no
KEYS = {*figures.KEYS, *KIT, *TICKED}
KIT_WORDS = {word for rules in RULE_SETS.values() for slot in rules.slots for word in slot.words}

_SYNONYMS = {
    "name": "names figure figure-name",
    "erik": "rating erik-rating",
    "base": "base-size",
    "portrait": "photo",
    "count": "qty quantity",
    "kit": "gear equipment",
    "weapon": "weapons sidearm",
    "armour": "armor",
    "headgear": "helmet helmets",
    "off-hand": "offhand off-hand-weapon",
    "mounted": "horse",
}
_MEANINGS = {word: key for key, words in _SYNONYMS.items() for word in words.split()}
_WHICH = (
    r"\d(st|nd|rd|th)|first|second|third|main|primary|secondary|other|extra|spare|backup"
    r"|melee|hand|missile|ranged|thrown|body"
)
# One of several such columns: "Weapon 2", "Main weapon", "Body armour".
_ONE_OF_SEVERAL = re.compile(
    rf"(({_WHICH})-)?(?P<key>weapons?|armou?r|kit|gear|equipment)"
    r"([-#.]*\d\d?|-(i+|[abc]|one|two|three|type))?"
)


def key_of(heading: str) -> str:
    """The heading in its standard spelling, which may be no key at all.

    >>> [key_of(it) for it in ("Weapon #2", "Base (in)", "Shield?", "Weapon skill")]
    ['weapon', 'base', 'shield', 'weapon-skill']
    """
    key = plain(re.sub(r"\(.*\)|\[.*\]|[:*?]", "", heading[:60]))
    if key not in KEYS:
        key = re.sub("-colou?r$", "", key)
    if several := _ONE_OF_SEVERAL.fullmatch(key):
        key = several["key"]
    return _MEANINGS.get(key, key)

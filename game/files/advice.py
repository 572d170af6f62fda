"""Synonyms, for suggesting the word that was meant when spelling alone would not find it."""

import re
from collections.abc import Collection

from game.core.errors import guessed, unknown

_INSTEAD_OF = {
    "kit": "weapon weapons armour armor headgear gear equipment class people",
    "title": "name",
    "name": "title",
    "briefing": "description story",
    "rules": "mode ruleset rule-set",
    "round-limit": "turns turn-limit limit",
    "wins": "victory goal goals objective objectives",
    "warband": "band army roster",
    "figure": "men man warrior warriors model models",
    "portrait": "photo photograph picture image",
    "tunic": "colour color",
    "at": "position",
    "erik": "rating",
    "top": "north up",
    "bottom": "south down",
    "left": "west",
    "right": "east",
    "marsh": "swamp bog fen mud",
    "trees": "tree wood woods forest thicket",
    "wood": "woods woodland forest copse grove orchard",
    "road": "roads path track lane street trail",
    "hill": "hills mound knoll rise slope ridge",
    "picture": "photo photograph image art",
    "paint": "painted terrain",
    "water": "river lake sea pond stream",
    "house": "building hut hall church",
    "ship": "boat longship",
    "rock": "cliff boulder stone",
    "crops": "field wheat",
    "deploy": "spawn spawns spawnpoint start setup set-up deployment entry",
    "impassable": "collision collisions collider solid blocked blocking blocker",
    "obstacle": "barrier barricade palisade",
    "rough": "difficult slow",
    "indoors": "inside interior room",
    "objective": "goal target flag loot treasure",
    "none": "invisible hidden transparent",
}


def not_known(what: str, word: str, known: Collection[str]) -> str:
    """Like `unknown`, but it knows what else people call a thing.

    >>> not_known("edge", "north", ["top", "right"])
    "unknown edge 'north'; did you mean 'top'?"
    >>> not_known("edge", "middle", ["top", "right"])
    "unknown edge 'middle'; the choices are top, right"
    """
    synonyms = [it for part in (word, *re.split(r"[\W_\d]+", word)) for it in meant(part, known)]
    return guessed(what, word, synonyms[0]) if synonyms else unknown(what, word, known)


def meant(word: str, known: Collection[str]) -> list[str]:
    """Those of the `known` words for which this is another name."""
    return [it for it in known if word == it or word in _INSTEAD_OF.get(it, "").split()]

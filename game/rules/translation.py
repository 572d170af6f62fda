"""Any figure in any rule set (B14). docs/modes.md gives these tables in words."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from game.core.errors import BadInput
from game.core.kit import Kit
from game.rules.bx.ice import Ice
from game.rules.bx.ice.mode import ONE_HANDED
from game.rules.bx.vikings import Vikings
from game.rules.bx.warrior import modifier
from game.rules.bx.words import MOST_WEAPONS, RATINGS, allowed, numbers
from game.rules.erik import words as erik_words
from game.rules.erik.kit import WEAPONS as ERIK_WEAPONS

_BX = {rules.name: rules for rules in (Vikings(), Ice())}
_READERS: dict[str, Callable[[str], Kit]] = {
    "erik": erik_words.read,
    **{name: rules.read for name, rules in _BX.items()},
}
_ERIK_BY_LEVEL = (4, 5, 7, 9, 11, 13)  # from an ordinary man up; then 1 more for each hit die
_TOP_ERIK_OF_LEVEL = (5, 8, 10, 12)
_UNROLLED_LEVEL = 2  # that of the usual ERIK, 7

# What a word becomes in each rule set. One that is neither here nor known there is dropped.
_NEAREST = {
    "erik": {
        "battle-axe": "great-axe",
        "pole-arm": "great-axe",
        "hand-axe": "axe",
        "sax": "dagger",
        "short-sword": "sword",
        "bow": "longbow",
        "sling": "javelin",
        "chain": "mail-vest",
        "helmet": "metal-cap",
        "horned-helmet": "metal-cap",
        "full-helm": "helm",
        "sled": "mounted",
        "defending": "parrying",
    },
    "vikings": {
        "great-axe": "battle-axe",
        "pole-arm": "battle-axe",
        "axe": "hand-axe",
        "throwing-axe": "hand-axe",
        "javelin": "spear",
        "dagger": "sax",
        "short-sword": "sax",
        "longbow": "bow",
        "crossbow": "bow",
        "studded": "leather",
        "mail-vest": "chain",
        "hauberk": "chain",
        "metal-cap": "helmet",
        "helm": "helmet",
        "full-helm": "helmet",
        "sled": "mounted",
        "dvergr": "dwarf",
        "magician": "thief",
    },
    "ice": {
        "great-axe": "pole-arm",
        "axe": "hand-axe",
        "throwing-axe": "hand-axe",
        "javelin": "spear",
        "sax": "short-sword",
        "longbow": "bow",
        "studded": "leather",
        "mail-vest": "chain",
        "hauberk": "chain",
        "helm": "full-helm",
        "dwarf": "dvergr",
    },
}


@lru_cache(maxsize=512)
def translate(text: str, into: str) -> str:
    """A figure's words, from whichever rule set reads them, in the words of another.

    >>> translate("erik=9 great-axe mail-vest helm hero", "vikings")
    'fighter level=3 hp=9 battle-axe chain helmet'
    >>> translate("thief level=2 sax sling leather", "erik")
    'erik=7 dagger javelin leather'
    """
    source, kit = _read(text, into)
    if source == into:
        words = list(kit.words)
    else:
        words = _to_erik(kit, source) if into == "erik" else _to_bx(kit, source, into)
    return " ".join((*_READERS[into](" ".join(words)).words, *kit.table_words()))


def _read(text: str, wanted: str) -> tuple[str, Kit]:
    """Words with no class or rating are ERIK's. Faults are those of the likeliest rule set."""
    failures = []
    one_handed_axe = {"battle-axe", "shield"} <= set(text.lower().split())
    for name in dict.fromkeys(("erik", wanted, *["ice"] * one_handed_axe, *_READERS)):
        try:
            return name, _READERS[name](text)
        except BadInput as bad:
            failures.append((len(bad.faults), name != wanted, bad))
    raise min(failures, key=lambda failure: failure[:2])[2]


def _nearest(words: Iterable[str], source: str, into: str) -> list[str]:
    # A Land of Ice battle axe is held in one hand.
    table = _NEAREST[into] | (
        {"battle-axe": "axe" if into == "erik" else "hand-axe"} if source == "ice" else {}
    )
    parts = (word.rpartition("off-hand=") for word in words)
    return [hand + table.get(word, word) for _, hand, word in parts]


def _to_erik(kit: Kit, source: str) -> list[str]:
    values = numbers(kit)
    level = values.get("level", values.get("hd", 1))
    top = len(_ERIK_BY_LEVEL) - 1
    strength = modifier(values.get("str", 10))
    erik = _ERIK_BY_LEVEL[min(level, top)] + max(0, level - top) + (strength > 0) - (strength < 0)
    words = [word for word in _nearest(kit.words, source, "erik") if word in erik_words.WORDS]
    if any(word.startswith("damage=") for word in kit.words):
        words = words if set(words) & set(ERIK_WEAPONS) else ["great-axe", *words]
    return [f"erik={erik}", *words]


def _to_bx(kit: Kit, source: str, into: str) -> list[str]:
    vocabulary = _BX[into].vocabulary
    words = _nearest(kit.words, source, into)
    rated = [word for word in words if word.partition("=")[0] in RATINGS]
    if source == "erik":
        erik = erik_words.fixed_rating(kit)
        level = 1 + sum(erik > top for top in _TOP_ERIK_OF_LEVEL) if erik else _UNROLLED_LEVEL
        rated = [f"level={level}", *[f"hp={erik}"] * bool(erik)]
    name = next((word for word in words if word in vocabulary.callings), "fighter")
    if not vocabulary.slot("Off hand")[1:] or not set(words) & set(ONE_HANDED):
        words.sort(key=lambda word: word.startswith("off-hand="))  # it becomes his last spare
        words = [word.removeprefix("off-hand=") for word in words]
    if "bow" in vocabulary.callings[name].forbidden:
        words = ["sling" if word == "bow" else word for word in words]
    known = vocabulary.known
    kept = [word for word in words if word in known and allowed(vocabulary.callings[name], word)]
    weapons = [word for word in kept if word in vocabulary.slot("Weapons")]
    return [*rated, *weapons[:MOST_WEAPONS], *(word for word in kept if word not in weapons)]

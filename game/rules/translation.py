"""Any figure in any rule set (B14). docs/modes.md gives these tables in words."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import lru_cache

from game.core.errors import BadInput
from game.core.kit import Kit
from game.rules.bx.ice import Ice
from game.rules.bx.vikings import Vikings
from game.rules.bx.warrior import modifier
from game.rules.bx.words import MOST_WEAPONS, RATINGS, allowed, numbers
from game.rules.erik import kit as erik_kit
from game.rules.erik import words as erik_words

_BX = {rules.name: rules for rules in (Vikings(), Ice())}
_READERS: dict[str, Callable[[str], Kit]] = {
    "erik": erik_words.read,
    **{name: rules.read for name, rules in _BX.items()},
}
_ERIK_BY_LEVEL = (4, 5, 7, 9, 11, 13)  # from an ordinary man up; then 1 more for each hit die
_TOP_ERIK_OF_LEVEL = (5, 8, 10, 12)
_UNROLLED_LEVEL = 2  # that of the usual ERIK, 7

# What the words that are not kit become. Weapons and armour say so in their own rows.
_OTHER_WORDS = {
    "erik": {"sled": "mounted", "defending": "parrying"},
    "vikings": {"sled": "mounted", "dvergr": "dwarf", "magician": "thief"},
    "ice": {"dwarf": "dvergr"},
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
    elif into == "erik":
        words = _to_erik(kit, source)
    else:
        words = _to_bx(kit, source, into)
    return " ".join((*_READERS[into](" ".join(words)).words, *kit.table_words()))


def _read(text: str, wanted: str) -> tuple[str, Kit]:
    """Words with no class or rating are ERIK's. Faults are those of the likeliest rule set."""
    likeliest = ["erik", wanted]
    if {"battle-axe", "shield"} <= set(text.lower().split()):
        likeliest.append("ice")  # only there is a battle axe held in one hand
    failures = []
    for name in dict.fromkeys((*likeliest, *_READERS)):
        try:
            return name, _READERS[name](text)
        except BadInput as bad:
            failures.append((len(bad.faults), name != wanted, bad))
    raise min(failures, key=lambda failure: failure[:2])[2]


def _nearest(words: Iterable[str], source: str, into: str) -> list[str]:
    """Each word's nearest. The caller drops those that the rule set still does not know."""
    table = _OTHER_WORDS[into] | _nearest_kit(source, into)
    parts = (word.rpartition("off-hand=") for word in words)
    return [hand + table.get(word, word) for _, hand, word in parts]


def _nearest_kit(source: str, into: str) -> dict[str, str]:
    if into == "erik":
        return _BX[source].mode.kit.into_erik()
    kit = _BX[into].mode.kit
    if source != "erik":
        return kit.from_other_rules() | _BX[source].mode.kit.into_other_mode()
    table = {}
    for name, row in (erik_kit.WEAPONS | erik_kit.ARMOUR).items():
        table[name] = next((word for word in (name, *row.nearest) if word in kit.items), name)
    return table


def _to_erik(kit: Kit, source: str) -> list[str]:
    words = [word for word in _nearest(kit.words, source, "erik") if word in erik_words.WORDS]
    monster = any(word.startswith("damage=") for word in kit.words)
    if monster and not any(word in erik_kit.WEAPONS for word in words):
        words.insert(0, "great-axe")
    return [f"erik={_erik_of(kit)}", *words]


def _erik_of(kit: Kit) -> int:
    """The ERIK of a B/X figure: by his level, and 1 either way for his strength."""
    values = numbers(kit)
    level = values.get("level", values.get("hd", 1))
    top = len(_ERIK_BY_LEVEL) - 1
    erik = _ERIK_BY_LEVEL[min(level, top)] + max(0, level - top)
    strength = modifier(values.get("str", 10))
    if strength > 0:
        erik += 1
    if strength < 0:
        erik -= 1
    return erik


def _bx_ratings(kit: Kit) -> list[str]:
    """The level and hit points of an ERIK figure."""
    erik = erik_words.fixed_rating(kit)
    if erik is None:
        return [f"level={_UNROLLED_LEVEL}"]
    level = 1 + bisect_left(_TOP_ERIK_OF_LEVEL, erik)
    return [f"level={level}", f"hp={erik}"]


def _to_bx(kit: Kit, source: str, into: str) -> list[str]:
    vocabulary = _BX[into].vocabulary
    words = _nearest(kit.words, source, into)
    if source == "erik":
        rated = _bx_ratings(kit)
    else:
        rated = [word for word in words if word.partition("=")[0] in RATINGS]
    name = next((word for word in words if word in vocabulary.callings), "fighter")
    calling = vocabulary.callings[name]
    allows_two_weapons = len(vocabulary.slot("Off hand")) > 1
    has_one_handed = any(word in _BX[into].mode.kit.one_handed for word in words)
    if not (allows_two_weapons and has_one_handed):
        words.sort(key=lambda word: word.startswith("off-hand="))  # it becomes his last spare
        words = [word.removeprefix("off-hand=") for word in words]
    if "bow" in calling.forbidden:
        words = ["sling" if word == "bow" else word for word in words]
    kept = [word for word in words if word in vocabulary.known and allowed(calling, word)]
    weapons = [word for word in kept if word in vocabulary.slot("Weapons")]
    return [*rated, *weapons[:MOST_WEAPONS], *(word for word in kept if word not in weapons)]

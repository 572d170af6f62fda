"""An ERIK figure in words."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from msgspec.structs import replace

from game.core.cards import Rating, Slot
from game.core.errors import BadInput, unknown
from game.core.kit import TABLE_WORDS, Kit, read_kit, whole_number
from game.core.table import Table
from game.rules.erik.fighter import PEOPLES, Fighter
from game.rules.erik.kit import BODY_ARMOUR, HEADGEAR, MELEE, TWO_HANDED, WEAPONS

AVERAGE_DIE = (2, 3, 3, 4, 4, 5)
ERIK = Rating("erik", "ERIK", 1, 40)
_OFF_HAND = tuple(f"off-hand={weapon}" for weapon in MELEE if weapon not in TWO_HANDED)
_STATES = ("parrying", "arm-wound", "leg-wound", "mortal-wound")

# In the standard order of a figure's words.
SLOTS = (
    Slot("Weapons", tuple(WEAPONS), most=6),
    Slot("Off hand", ("shield", *_OFF_HAND)),
    Slot("Armour", tuple(BODY_ARMOUR)),
    Slot("Headgear", tuple(HEADGEAR)),
    Slot("Standing", ("mounted", "hero"), most=2),
    Slot("People", PEOPLES),
    Slot("State", _STATES, most=len(_STATES)),
)
WORDS = frozenset(word for slot in SLOTS for word in slot.words)
_KNOWN = WORDS | {"erik=", "off-hand=", *TABLE_WORDS}
_BX_RATINGS = ("level=", "hp=", "hd=", "str=", "dex=")
_ONE_ONLY = {
    "Off hand": "a hand holds a shield or one weapon (E18)",
    "Armour": "he wears one body armour (E15)",
    "Headgear": "he wears one headgear (E15)",
    "People": "he is of one people",
}


@lru_cache(maxsize=256)
def read(text: str) -> Kit:
    kit = read_kit(text, _KNOWN)
    ratings = [word for word in kit.words if word.startswith("erik=")]
    faults = [_fault(word) for word in kit.words if word not in WORDS and word not in ratings]
    if len(ratings) > 1:
        faults.append("erik= is given twice")
    try:
        words = [f"erik={whole_number(word, ERIK.least, ERIK.most)}" for word in ratings]
    except BadInput as bad:
        words, faults = [], [*faults, *bad.faults]
    for slot in SLOTS:
        if slot.label == "Weapons":  # their order matters, and he may carry two alike
            chosen = [word for word in kit.words if word in WEAPONS]
        else:
            chosen = [word for word in slot.words if word in kit.words]
        if len(chosen) > slot.most:
            why = _ONE_ONLY.get(slot.label, f"he carries at most {slot.most} weapons")
            faults.append(f"{' and '.join(chosen)}: {why}")
        words += [word for word in chosen if word != PEOPLES[0]]
    if faults:
        raise BadInput(*faults)
    return replace(kit, words=tuple(words))


def _fault(word: str) -> str:
    if word.removeprefix("off-hand=") in TWO_HANDED:
        return f"{word}: that weapon takes two hands (E18)"
    if word.startswith(_BX_RATINGS):
        return f"{word[:60]}: that is a rating of the B/X modes; in ERIK he has only erik= (E1)"
    return unknown("word", word, _KNOWN)


def fixed_rating(kit: Kit) -> int | None:
    return next((int(w.removeprefix("erik=")) for w in kit.words if w.startswith("erik=")), None)


def roll_rating(table: Table) -> int:
    """E1: two average dice."""
    return sum(AVERAGE_DIE[face - 1] for face in table.roll(2, 6, "E1", "rating"))


def enlist(table: Table, kit: Kit, switches: Mapping[str, str]) -> Fighter:
    words = kit.words

    return Fighter(
        start=fixed_rating(kit) or roll_rating(table),
        weapons=tuple(word for word in words if word in WEAPONS),
        shield="shield" in words,
        off_hand=kit.one_of(_OFF_HAND).removeprefix("off-hand="),
        armour=kit.one_of(BODY_ARMOUR),
        headgear=kit.one_of(HEADGEAR),
        mounted="mounted" in words,
        hero="hero" in words,
        people=kit.one_of(PEOPLES) or PEOPLES[0],
        parrying="parrying" in words,
        arm_wound="arm-wound" in words,
        leg_wound="leg-wound" in words,
        mortal_wound="mortal-wound" in words,
        separate_wounds=switches["wounds"] == "separate",
        long_hauberk=switches["hauberk"] == "long",
    )


def gear(fighter: Fighter) -> Iterator[str]:
    """What he carries, wears and rides."""
    yield from fighter.weapons
    if fighter.shield:
        yield "shield"
    if fighter.off_hand:
        yield f"off-hand={fighter.off_hand}"
    if fighter.armour:
        yield fighter.armour
    if fighter.headgear:
        yield fighter.headgear
    if fighter.mounted:
        yield "mounted"


def injuries(fighter: Fighter) -> Iterator[str]:
    if fighter.arm_wound:
        yield "arm-wound"
    if fighter.leg_wound:
        yield "leg-wound"
    if fighter.mortal_wound:
        yield "mortal-wound"


def write(fighter: Fighter) -> str:
    words = [f"erik={min(max(fighter.erik, ERIK.least), ERIK.most)}", *gear(fighter)]
    if fighter.hero:
        words.append("hero")
    if fighter.people != PEOPLES[0]:
        words.append(fighter.people)
    if fighter.parrying:
        words.append("parrying")
    return " ".join([*words, *injuries(fighter)])

"""A Vikings figure in words."""

from game.core.cards import Rating, Slot
from game.core.errors import BadInput
from game.core.kit import Kit, read_kit
from game.rules.bx.vikings.kit import KIT
from game.rules.bx.vikings.mode import VikingsMode
from game.rules.bx.words import MOST_WEAPONS, NO_ERIK, RATINGS, Vocabulary, numbers

GIANT_STRENGTH = 16
_NO_SUCH_WEAPON = "Vikings has seven weapons, and that is none of them (V4)"
VOCABULARY = Vocabulary(
    VikingsMode.callings,
    KIT,
    (
        Slot("Weapons", tuple(KIT.weapons), MOST_WEAPONS),
        Slot("Off hand", ("shield",)),
        Slot("Armour", tuple(KIT.armour)),
        Slot("Headgear", tuple(KIT.headgear)),
        Slot("Mount", ("mounted",)),
        Slot("State", ("two-hands", "berserk", "unaware"), 3),
        Slot("Scars", ("lost-hand", "lost-eye", "disfigured"), 3),
    ),
    {**RATINGS, "silver": Rating("silver", "Silver", 300, 1800)},
    {
        **NO_ERIK,
        "plate": "there is no plate (V2)",
        "full-helm": "Vikings wear a helmet or a horned-helmet (V2)",
        "off-hand=": "the off hand holds a shield or nothing (V5)",
        "plus=": "each weapon does d6, and none is enchanted (V4)",
        "sled": "war sleds belong to Land of Ice (L18)",
        **dict.fromkeys(
            ("dagger", "short-sword", "pole-arm", "crossbow", "lance"), _NO_SUCH_WEAPON
        ),
        **dict.fromkeys(
            ("elf", "magic-user", "magician", "alfr", "dvergr", "huntsman", "skald"),
            "the classes are fighter, half-giant, dwarf and thief (V8)",
        ),
    },
)


def read(text: str) -> Kit:
    kit = VOCABULARY.read(text)
    words, values = kit.words, numbers(kit)
    weapons = [KIT.weapons[word] for word in words if word in KIT.weapons]
    faults = []
    if "half-giant" in words and not any(word.startswith("str=") for word in read_kit(text).words):
        return read(f"{text} str={GIANT_STRENGTH}")
    if "half-giant" in words and (strength := values.get("str", 10)) < GIANT_STRENGTH:
        faults.append(f"str={strength}: a half-giant has Strength 16 or more (V8)")
    if "two-hands" in words and not any(weapon.either_grip for weapon in weapons):
        faults.append("two-hands: only a spear may be held in one hand or two (V5)")
    if "berserk" in words and words[0] not in ("fighter", "half-giant"):
        faults.append("berserk: only fighters and half-giants go berserk (V9)")
    if "lost-hand" in words:
        needy = (*(weapon.name for weapon in weapons if weapon.two_handed), "shield", "two-hands")
        faults += [f"{word}: he has only one hand (V15)" for word in words if word in needy]
    cost = sum(KIT.items[word].price for word in VOCABULARY.gear(words))
    if cost > values.get("silver", cost):
        faults.append(f"his gear costs {cost} silver, and he has {values['silver']} (V1)")
    if faults:
        raise BadInput(*faults)
    return kit

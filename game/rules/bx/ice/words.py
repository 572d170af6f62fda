"""A Land of Ice figure in words."""

from game.core.cards import Rating, Slot
from game.core.errors import BadInput
from game.core.kit import Kit
from game.rules.bx.ice.kit import KIT
from game.rules.bx.ice.mode import IceMode
from game.rules.bx.words import MOST_WEAPONS, NO_ERIK, RATINGS, Vocabulary

MOST_WOUNDS = 20
VOCABULARY = Vocabulary(
    IceMode.callings,
    KIT,
    (
        Slot("Weapons", tuple(KIT.weapons), MOST_WEAPONS),
        Slot("Off hand", ("shield", *(f"off-hand={weapon}" for weapon in KIT.one_handed))),
        Slot("Armour", tuple(KIT.armour)),
        Slot("Headgear", tuple(KIT.headgear)),
        Slot("Mount", ("mounted", "sled")),
        Slot("State", ("defending", "unaware"), 2),
        Slot("Scars", ("lost-hand", "lost-eye", "disfigured"), 3),
    ),
    {
        **RATINGS,
        "plus": Rating("plus", "Enchantment", 0, 5, 0),
        "major-wounds": Rating("major-wounds", "Major wounds", 0, MOST_WOUNDS, 0),
    },
    {
        **NO_ERIK,
        "lance": "there are no lances (L18)",
        "plate": "armour is leather or chain (B3)",
        "sax": "that is no weapon of the Land of Ice; a short-sword is nearest (L4)",
        **dict.fromkeys(("helmet", "horned-helmet"), "only a full-helm counts here (L5)"),
        **dict.fromkeys(("berserk", "two-hands"), "that belongs to Vikings (L1)"),
        **{
            f"off-hand={weapon}": "two weapons must both be one-handed melee weapons (L20)"
            for weapon in KIT.weapons
            if weapon not in KIT.one_handed
        },
        **dict.fromkeys(
            ("half-giant", "dwarf", "elf", "magic-user"),
            f"the classes are {', '.join(IceMode.callings)} (L1)",
        ),
    },
)


def _takes_a_second_hand(word: str) -> bool:
    if word in KIT.weapons:
        return KIT.weapons[word].two_handed
    return word in VOCABULARY.slot("Off hand")


def read(text: str) -> Kit:
    kit = VOCABULARY.read(text)
    faults = []
    for word in kit.words:
        if word.startswith("plus=") and not any(each in KIT.weapons for each in kit.words):
            faults.append(f"{word}: he has no weapon to enchant (L4)")
        if word.startswith("off-hand=") and not any(each in KIT.one_handed for each in kit.words):
            faults.append(f"{word}: two weapons must both be one-handed (L20)")
        if word == "defending" and "shield" not in kit.words:
            faults.append("defending: shield defence takes a shield (L19)")
        if "lost-hand" in kit.words and _takes_a_second_hand(word):
            faults.append(f"{word}: he has only one hand (F7)")
    if faults:
        raise BadInput(*faults)
    return kit

"""The kit of Vikings (V1 to V7, V13, V15). A new weapon is one more row."""

from game.rules.bx.kit_table import (
    ArmourType,
    HeadgearType,
    KitTable,
    Ranges,
    ShieldType,
    WeaponType,
)

HAND, EYE, FACE = "take-hand", "take-eye", "disfigure"

KIT = KitTable(
    weapons=(
        WeaponType(
            "sword",
            unbreakable=True,
            breaks_hafts=True,
            injuries=(HAND, EYE, FACE),
            price=100,
            note="Never breaks. Maims well.",
        ),
        WeaponType(
            "battle-axe",
            two_handed=True,
            hafted=True,
            breaks_hafts=True,
            breaks_shields=True,
            injuries=(HAND, FACE),
            price=70,
            note="Best of 2d6. Slow, no shield.",
            in_erik="great-axe",
            stands_for=("great-axe", "pole-arm"),
        ),
        WeaponType(
            "hand-axe",
            ranges=Ranges(1, 2, 3),
            hafted=True,
            breaks_hafts=True,
            breaks_shields=True,
            injuries=(HAND, FACE),
            price=40,
            note='Breaks shields. Thrown to 3".',
            in_erik="axe",
            stands_for=("axe", "throwing-axe"),
        ),
        WeaponType(
            "spear",
            ranges=Ranges(2, 4, 6),
            either_grip=True,
            hafted=True,
            injuries=(EYE,),
            price=30,
            note='One hand or two. Thrown to 6".',
            stands_for=("javelin",),
        ),
        WeaponType(
            "sax",
            close_quarters=True,
            injuries=(EYE, FACE),
            price=30,
            note="Works indoors and in a brawl.",
            in_erik="dagger",
            stands_for=("dagger", "short-sword"),
        ),
        WeaponType(
            "bow",
            two_handed=True,
            launcher=True,
            ranges=Ranges(7, 14, 21),
            quiver=6,
            hafted=True,
            price=400,
            note='Reaches 21". Six arrows.',
            in_erik="longbow",
            stands_for=("longbow", "crossbow"),
        ),
        WeaponType(
            "sling",
            launcher=True,
            ranges=Ranges(3, 6, 9),
            price=20,
            note='Reaches 9". Never runs out.',
            in_erik="javelin",
        ),
    ),
    fists=WeaponType("fists", die=3, close_quarters=True, injuries=(FACE,)),
    club=WeaponType("club", close_quarters=True, injuries=(FACE,)),
    shield=ShieldType("shield", ac_bonus=2, price=100, note="AC 2 better. A fighter may bash."),
    armour=(
        ArmourType(
            "leather", ac=7, move=3, price=200, note='AC 7. Moves 3".', stands_for=("studded",)
        ),
        ArmourType(
            "chain",
            ac=5,
            move=2,
            price=400,
            note='AC 5. Moves 2".',
            in_erik="mail-vest",
            stands_for=("mail-vest", "hauberk"),
        ),
    ),
    headgear=(
        HeadgearType(
            "helmet",
            ac_bonus=1,
            price=100,
            note="AC 1 better.",
            in_erik="metal-cap",
            stands_for=("metal-cap", "helm", "full-helm"),
        ),
        HeadgearType(
            "horned-helmet",
            ac_bonus=1,
            charge_die=3,
            price=150,
            note="AC 1 better. +d3 on a charge.",
            in_erik="metal-cap",
        ),
    ),
)

"""The kit of Land of Ice (L4, L5, L8, L13, L15, L16). A new weapon is one more row."""

from game.rules.bx.kit_table import (
    ArmourType,
    HeadgearType,
    KitTable,
    Ranges,
    ShieldType,
    WeaponType,
)

RUINED = ""

KIT = KitTable(
    weapons=(
        WeaponType(
            "sword", remains=(RUINED, RUINED, "dagger", "dagger", "short-sword", "short-sword")
        ),
        WeaponType(
            "short-sword",
            remains=(RUINED, RUINED, RUINED, "dagger", "dagger", "dagger"),
            in_erik="sword",
            stands_for=("sax",),
        ),
        WeaponType("dagger", die=4, ranges=Ranges(1, 2, 3)),
        WeaponType(
            "battle-axe",
            remains=(RUINED, RUINED, RUINED, RUINED, "battle-axe", "battle-axe"),
            in_erik="axe",
            in_other_mode="hand-axe",  # the battle axe of Vikings takes two hands
        ),
        WeaponType("hand-axe", ranges=Ranges(1, 2, 3), in_erik="axe"),
        WeaponType("spear", ranges=Ranges(2, 4, 6)),
        WeaponType(
            "pole-arm",
            die=8,
            two_handed=True,
            long_reach=True,
            in_erik="great-axe",
        ),
        WeaponType(
            "bow",
            two_handed=True,
            launcher=True,
            ranges=Ranges(7, 14, 21),
            in_erik="longbow",
        ),
        WeaponType("sling", launcher=True, ranges=Ranges(4, 8, 16), in_erik="javelin"),
        WeaponType(
            "crossbow",
            die=8,
            two_handed=True,
            launcher=True,
            ranges=Ranges(8, 16, 24),
            needs_loading=True,
        ),
    ),
    fists=WeaponType("fists", die=2),
    club=WeaponType("club"),
    shield=ShieldType("shield", ac_bonus=1),
    armour=(
        ArmourType("leather", ac=7, move=4),
        ArmourType("chain", ac=5, move=4, in_erik="mail-vest"),
    ),
    headgear=(HeadgearType("full-helm", ac_bonus=1, surprised_on=3, in_erik="helm"),),
)

"""ERIK's weapons and armour (E12, E15, E18, E23).

The rules, a figure's words, the translation and the computer all read these tables.
"""

from typing import Literal, NamedTuple

Weight = Literal["light", "ordinary", "fearsome"]


class Weapon(NamedTuple):
    melee: Weight | None = None  # E12. None: it is no melee weapon
    thrown: Weight | None = None  # E23
    shot: Weight | None = None  # E23: it is a bow
    two_handed: bool = False
    made_to_throw: bool = False  # so a player is not asked before he parts with it
    nearest: tuple[str, ...] = ()  # B14: a B/X mode that lacks it takes the first that it has
    shape: str = ""  # the miniature's weapon, if the art has none of this name


class Armour(NamedTuple):
    value: int
    covers: tuple[str, ...]
    covers_if_long: tuple[str, ...] = ()  # as well, under the switch `hauberk=long`
    heavy: bool = False  # E6
    nearest: tuple[str, ...] = ()  # as for a weapon


WEAPONS = {
    "dagger": Weapon("light", thrown="ordinary", nearest=("sax",)),
    "sword": Weapon("ordinary"),
    "spear": Weapon("ordinary", thrown="ordinary"),
    "axe": Weapon("ordinary", thrown="ordinary", nearest=("hand-axe",)),
    "great-axe": Weapon("fearsome", two_handed=True, nearest=("pole-arm", "battle-axe")),
    "javelin": Weapon("ordinary", thrown="ordinary", made_to_throw=True, nearest=("spear",)),
    "throwing-axe": Weapon(
        "ordinary", thrown="ordinary", made_to_throw=True, nearest=("hand-axe",)
    ),
    "longbow": Weapon(shot="fearsome", two_handed=True, nearest=("bow",)),
    "crossbow": Weapon(shot="fearsome", two_handed=True, nearest=("bow",)),
}
BODY_ARMOUR = {
    "leather": Armour(1, ("chest", "torso")),
    "studded": Armour(2, ("chest", "torso"), nearest=("leather",)),
    "mail-vest": Armour(3, ("chest", "torso"), nearest=("chain",)),
    "hauberk": Armour(
        4, ("chest", "torso", "arms"), covers_if_long=("legs",), heavy=True, nearest=("chain",)
    ),
}
HEADGEAR = {
    "leather-cap": Armour(2, ("head",)),
    "metal-cap": Armour(3, ("head",), nearest=("helmet",)),
    "helm": Armour(4, ("head",), nearest=("full-helm", "helmet")),
}
ARMOUR = BODY_ARMOUR | HEADGEAR

# The weapons of each kind, read off the table.
MELEE = {name: weapon.melee for name, weapon in WEAPONS.items() if weapon.melee}
THROWN = {name: weapon.thrown for name, weapon in WEAPONS.items() if weapon.thrown}
BOWS = {name: weapon.shot for name, weapon in WEAPONS.items() if weapon.shot}
TWO_HANDED = {name for name, weapon in WEAPONS.items() if weapon.two_handed}
MADE_TO_THROW = {name for name, weapon in WEAPONS.items() if weapon.made_to_throw}

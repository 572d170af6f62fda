"""The columns of a mode's kit table. The rows are in `vikings/kit.py` and `ice/kit.py`."""

from collections.abc import Iterable

from msgspec import Struct

from game.core.board import INCH
from game.rules.bx.warrior import CLUB, FISTS, Warrior, Weapon


class Item(Struct, frozen=True):
    """What the table says of any piece of kit."""

    name: str  # its word in a figure's kit
    price: int = 0  # V1
    note: str = ""  # what the shop says of it
    shape: str = ""  # the word of `Model` that shows it, if that is not its name
    in_erik: str = ""  # B14: the nearest ERIK word, if that is not its name
    in_other_mode: str = ""  # B14: only if the other B/X mode means something else by its name
    stands_for: tuple[str, ...] = ()  # B14: the words of the other B/X mode that become this


class Ranges(Struct, frozen=True):
    """B9: in inches."""

    short: int
    medium: int
    long: int

    def band(self, apart: float) -> str:
        """The band for a distance on the board that is within reach."""
        if apart <= self.short * INCH:
            return "short"
        return "medium" if apart <= self.medium * INCH else "long"


class WeaponType(Item, frozen=True):
    die: int = 6
    two_handed: bool = False
    ranges: Ranges | None = None
    launcher: bool = False  # it shoots and is no use in melee; any other with ranges is thrown
    # Vikings
    either_grip: bool = False  # V5: it may be held in one hand or two
    unbreakable: bool = False  # V5
    close_quarters: bool = False  # V6, V17: it works indoors and in a brawl
    quiver: int = 0  # V7: its shots, if they can run out
    hafted: bool = False  # V13
    breaks_hafts: bool = False  # V13
    breaks_shields: bool = False  # V13
    injuries: tuple[str, ...] = ()  # V15: those that it can do in melee
    # Land of Ice
    long_reach: bool = False  # L13: it strikes first outdoors, and last indoors
    needs_loading: bool = False  # L15
    remains: tuple[str, ...] = ()  # L16: what each face of a d6 leaves; if empty, it just breaks

    @property
    def thrown(self) -> bool:
        return self.ranges is not None and not self.launcher


class ArmourType(Item, frozen=True, kw_only=True):
    ac: int  # B3
    move: int  # B7: in inches, on foot


class HeadgearType(Item, frozen=True, kw_only=True):
    ac_bonus: int
    charge_die: int = 0  # V3: added to the damage of a charge
    surprised_on: int = 0  # L8: the highest face that surprises him, if it is not the usual


class ShieldType(Item, frozen=True, kw_only=True):
    ac_bonus: int


NO_ARMOUR = ArmourType("no armour", ac=9, move=4)


class KitTable:
    """All that a mode knows of its weapons and armour, in the order in which it lists them."""

    def __init__(
        self,
        *,
        weapons: Iterable[WeaponType],
        fists: WeaponType,
        club: WeaponType,
        shield: ShieldType,
        armour: Iterable[ArmourType],
        headgear: Iterable[HeadgearType],
    ) -> None:
        self.weapons = {row.name: row for row in weapons}
        self.shield = shield
        self.armour = {row.name: row for row in armour}
        self.headgear = {row.name: row for row in headgear}
        self.items: dict[str, Item] = {
            **self.weapons,
            shield.name: shield,
            **self.armour,
            **self.headgear,
        }
        self.one_handed = tuple(
            row.name for row in self.weapons.values() if not (row.two_handed or row.launcher)
        )
        self._with_unarmed = {FISTS.name: fists, CLUB.name: club, **self.weapons}

    def of(self, weapon: Weapon) -> WeaponType:
        """The row for a weapon that somebody has, or for his fists."""
        return self._with_unarmed[weapon.name]

    def launchers(self, warrior: Warrior) -> list[Weapon]:
        return [weapon for weapon in warrior.weapons if self.of(weapon).launcher]

    def reach(self, weapon: Weapon) -> int:
        """Its long range, as a distance on the board."""
        return self.ranges(weapon).long * INCH

    def ranges(self, weapon: Weapon) -> Ranges:
        """Only for a weapon that shoots or is thrown."""
        ranges = self.of(weapon).ranges
        assert ranges
        return ranges

    def armour_of(self, warrior: Warrior) -> ArmourType:
        return self.armour.get(warrior.armour, NO_ARMOUR)

    def headgear_of(self, warrior: Warrior) -> HeadgearType | None:
        return self.headgear.get(warrior.headgear)

    def melee_weapon(self, warrior: Warrior) -> Weapon:
        """What he would strike with."""
        for weapon in warrior.weapons:
            if not self.of(weapon).launcher:
                return weapon
        return warrior.natural_weapon

    def brawl_weapon(self, warrior: Warrior) -> Weapon:
        """V17: what he can use in a brawl."""
        for weapon in warrior.weapons:
            if self.of(weapon).close_quarters:
                return weapon
        return FISTS

    def shape(self, word: str) -> str:
        """The word of `Model` that shows that piece of kit."""
        item = self.items.get(word)
        return item.shape if item and item.shape else word

    def into_erik(self) -> dict[str, str]:
        """B14: this mode's words that change on the way to ERIK."""
        return {name: item.in_erik for name, item in self.items.items() if item.in_erik}

    def into_other_mode(self) -> dict[str, str]:
        """B14: this mode's words that change although the other B/X mode has them too."""
        return {name: item.in_other_mode for name, item in self.items.items() if item.in_other_mode}

    def from_other_rules(self) -> dict[str, str]:
        """B14: what the other B/X mode's words become, where this one lacks them."""
        return {word: name for name, item in self.items.items() for word in item.stands_for}

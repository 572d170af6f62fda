"""An ERIK figure's profile, and the tables of his kit (E1, E2, E4, E12, E15)."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Weight = Literal["light", "ordinary", "fearsome"]

MELEE: dict[str, Weight] = {
    "dagger": "light",
    "sword": "ordinary",
    "spear": "ordinary",
    "axe": "ordinary",
    "great-axe": "fearsome",
    "javelin": "ordinary",
    "throwing-axe": "ordinary",
}
BOWS = ("longbow", "crossbow")
WEAPONS = (*MELEE, *BOWS)
MADE_TO_THROW = ("javelin", "throwing-axe")
THROWN = (*MADE_TO_THROW, "spear", "axe", "dagger")
TWO_HANDED = ("great-axe", *BOWS)
BODY_ARMOUR = {"leather": 1, "studded": 2, "mail-vest": 3, "hauberk": 4}
HEADGEAR = {"leather-cap": 2, "metal-cap": 3, "helm": 4}
PEOPLES = ("viking", "saxon", "norman", "celt")
LOCATIONS = ("head", "chest", "arms", "torso", "legs")
LOWEST_ROLL = 2

Cover = tuple[tuple[str, int], ...]  # the armour and its value on each of LOCATIONS


def halved(erik: int) -> int:
    return (erik + 1) // 2


class Fighter(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    start: int
    gained: int = 0
    lost: int = 0
    weapons: tuple[str, ...] = ()  # the first is in hand
    shield: bool = False
    shield_broken: bool = False
    off_hand: str = ""
    armour: str = ""
    headgear: str = ""
    mounted: bool = False
    hero: bool = False
    people: str = "viking"
    parrying: bool = False
    unloaded: bool = False
    arm_wound: bool = False
    leg_wound: bool = False
    mortal_wound: bool = False
    plucks: bool = False  # he will return the next missile
    # The switches that a blow needs, so that a profile alone decides its odds.
    separate_wounds: bool = False
    long_hauberk: bool = False

    @property
    def life(self) -> int:
        """What damage comes off: his ERIK, or under `wounds=separate` his pool."""
        return self.start + self.gained - self.lost

    @property
    def dead(self) -> bool:
        return self.lost >= self.start + self.gained

    @property
    def erik(self) -> int:
        return self.start + self.gained - (0 if self.separate_wounds else self.lost)

    @property
    def weapon(self) -> str:
        return self.weapons[0] if self.weapons else ""

    @property
    def weight(self) -> Weight:
        """How hard he strikes in melee."""
        return MELEE.get(self.weapon, "light")

    @property
    def vigour(self) -> int:
        """What any roll of his must be under."""
        return halved(self.erik) if self.mortal_wound else self.erik

    def skill(self, far: bool = False) -> int:
        """What his hit and parry rolls must be under."""
        return (halved(self.vigour) if far else self.vigour) - 2 * self.arm_wound

    def workings(self, far: bool = False) -> str:
        """How his skill comes from his ERIK, if they differ."""
        if not (far or self.mortal_wound or self.arm_wound):
            return ""
        parts = [f"ERIK {self.erik}"]
        parts += ["halved for dying"] * self.mortal_wound + ["halved for range"] * far
        return ", ".join(parts + ["−2 for a hurt arm"] * self.arm_wound)

    @property
    def spent(self) -> bool:
        """No roll of his can hit."""
        return self.skill() <= LOWEST_ROLL

    def guard(self, missile: bool) -> str:
        """What he rolls a shield die with: "shield", his off-hand weapon, or nothing."""
        if self.weapon in TWO_HANDED:
            return ""
        if self.shield:
            return "shield"
        return "" if missile else self.off_hand

    @property
    def cover(self) -> Cover:
        body = (self.armour, BODY_ARMOUR.get(self.armour, 0))
        sleeves = body if self.armour == "hauberk" else ("", 0)
        skirt = sleeves if self.long_hauberk else ("", 0)
        return (self.headgear, HEADGEAR.get(self.headgear, 0)), body, sleeves, body, skirt

    def hurt(self, damage: int) -> "Fighter":
        return replace(self, lost=self.lost + min(damage, self.life))

    def holding(self, weapon: str) -> "Fighter":
        others = list(self.weapons)
        others.remove(weapon)
        return replace(self, weapons=(weapon, *others))

"""An ERIK figure's profile, and what his rolls need (E1 to E4)."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.core.dice import Faces
from game.core.modifiers import Modifier, amounts_first, total
from game.rules.erik.kit import ARMOUR, MELEE, TWO_HANDED, Weight

PEOPLES = ("viking", "saxon", "norman", "celt")
LOCATIONS = ("head", "chest", "arms", "torso", "legs")
LOWEST_ROLL = 2

Stirring = Literal["berserk", "song", "takes-heart"]


class Need(NamedTuple):
    """What a roll must be under."""

    under: int
    workings: str = ""  # how that comes from his ERIK, if they differ


class Verdict(NamedTuple):
    success: bool
    critical: bool


class Protection(NamedTuple):
    """The armour on one location."""

    name: str = ""
    value: int = 0


Cover = tuple[Protection, ...]  # one for each of LOCATIONS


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
    resolute: bool = False  # E25: his next attack rolls three dice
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
        """E4: damage comes off ERIK, unless wounds are separate."""
        return self.start + self.gained if self.separate_wounds else self.life

    @property
    def weapon(self) -> str:
        return self.weapons[0] if self.weapons else ""

    @property
    def sidearm(self) -> str:
        """His first melee weapon, if he has one."""
        return next((weapon for weapon in self.weapons if weapon in MELEE), "")

    @property
    def weight(self) -> Weight:
        """E12: how hard he strikes in melee. With no melee weapon in hand it is light."""
        return MELEE.get(self.weapon, "light")

    @property
    def heavily_armoured(self) -> bool:
        return self.armour in ARMOUR and ARMOUR[self.armour].heavy

    @property
    def stirring(self) -> Stirring:
        """E22: how a 12 is told of him. The gain is the same for all."""
        if self.people == "celt":
            return "song"
        return "berserk" if self.hero or self.people == "viking" else "takes-heart"

    def need(self, far: bool = False) -> Need:
        """What his hit and parry rolls must be under."""
        return _need_to_hit(self, far)

    @property
    def need_to_move(self) -> Need:
        """What his move roll must be under. Of his hurts, only dying counts (E22)."""
        if self.mortal_wound:
            return Need(halved(self.erik), f"ERIK {self.erik} halved for dying")
        return Need(self.erik)

    @property
    def spent(self) -> bool:
        """No roll of his can hit."""
        return self.need().under <= LOWEST_ROLL

    def guard(self, missile: bool) -> str:
        """E18: what he rolls a shield die with: "shield", his off-hand weapon, or nothing."""
        if self.weapon in TWO_HANDED:
            return ""
        if self.shield:
            return "shield"
        return "" if missile else self.off_hand

    @property
    def cover(self) -> Cover:
        return _cover(self.armour, self.headgear, self.long_hauberk)

    def hurt(self, damage: int) -> "Fighter":
        return replace(self, lost=self.lost + min(damage, self.life))

    def killed(self) -> "Fighter":
        return self.hurt(self.life)

    def holding(self, weapon: str) -> "Fighter":
        others = list(self.weapons)
        others.remove(weapon)
        return replace(self, weapons=(weapon, *others))


def judge(dice: Faces, under: int) -> Verdict:
    """E2, E3: a roll succeeds if it is under the number, and is critical on a double."""
    return Verdict(success=dice[0] + dice[1] < under, critical=dice[0] == dice[1])


def halved(number: int) -> int:
    """E2, E12: halving rounds up."""
    return (number + 1) // 2


def hit_halvings(fighter: Fighter, far: bool) -> Iterator[str]:
    """E22, E23: what halves his ERIK for a hit or parry roll."""
    if fighter.mortal_wound:
        yield "halved for dying"
    if far:
        yield "halved for range"


def hit_modifiers(fighter: Fighter) -> Iterator[Modifier]:
    """E22: what changes his ERIK for a hit or parry roll, after any halving."""
    if fighter.arm_wound:
        yield Modifier(-2, "for a hurt arm")


@lru_cache(maxsize=4096)
def _need_to_hit(fighter: Fighter, far: bool) -> Need:
    under, steps = fighter.erik, []
    for reason in hit_halvings(fighter, far):
        under = halved(under)
        steps.append(reason)
    if modifiers := list(hit_modifiers(fighter)):
        under += total(modifiers)
        steps.append(amounts_first(modifiers))
    if not steps:
        return Need(under)
    return Need(under, ", ".join([f"ERIK {fighter.erik}", *steps]))


@cache
def _cover(armour: str, headgear: str, long_hauberk: bool) -> Cover:
    """E15."""
    cover = dict.fromkeys(LOCATIONS, Protection())
    for name, piece in ARMOUR.items():
        if name not in (armour, headgear):
            continue
        locations = piece.covers + piece.covers_if_long if long_hauberk else piece.covers
        for location in locations:
            cover[location] = Protection(name, piece.value)
    return tuple(cover.values())


def armour_on(cover: Cover, location: str) -> Protection:
    return cover[LOCATIONS.index(location)]

"""A B/X figure's profile, and the tables that both modes read (B2, B15)."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

TOP_LEVEL = 5
MORALE = 8
# B2: the highest score of each band, and its modifier.
_MODIFIERS = ((3, -3), (5, -2), (8, -1), (12, 0), (15, +1), (17, +2), (18, +3))
_REACTION_MODIFIERS = ((3, -2), (8, -1), (12, 0), (17, +1), (18, +2))


class Weapon(NamedTuple):
    name: str
    plus: int = 0

    def __str__(self) -> str:
        return self._with_plus(self.name.replace("-", " "))

    @property
    def word(self) -> str:
        """How a choice names it."""
        return self._with_plus(self.name)

    def _with_plus(self, name: str) -> str:
        return f"+{self.plus} {name}" if self.plus else name


FISTS = Weapon("fists")
CLUB = Weapon("club")  # whatever a monster with `damage=` and no weapon hits with


class Calling(NamedTuple):
    """A character class (B15). Python reserves the word `class`."""

    hit_die: int
    thac0: tuple[int, ...] = (19, 19, 19, 17, 17)  # by level
    save: tuple[int, ...] = (16, 16, 16, 14, 14)
    forbidden: tuple[str, ...] = ()
    only: tuple[str, ...] = ()  # if any, all the gear that he may have
    body: str = "man"


FIGHTER = Calling(hit_die=8)
DWARF = Calling(hit_die=8, save=(12, 12, 12, 10, 10), forbidden=("bow",), body="dwarf")
ELF = Calling(hit_die=6, save=(15, 15, 15, 12, 12), body="elf")
THIEF = Calling(
    hit_die=4, thac0=(19, 19, 19, 19, 17), save=(15, 15, 15, 15, 13), forbidden=("chain", "shield")
)
MAGIC_USER = Calling(
    hit_die=4,
    thac0=(19, 19, 19, 19, 19),
    save=(15, 15, 15, 15, 15),
    only=("dagger",),
    body="magician",
)


def modifier(score: int) -> int:
    """B2.

    >>> [modifier(score) for score in (3, 5, 6, 12, 13, 17, 18)]
    [-3, -2, -1, 0, 1, 2, 3]
    """
    return _look_up(_MODIFIERS, score)


def reaction_modifier(charisma: int) -> int:
    """B2: what Charisma adds to a reaction.

    >>> [reaction_modifier(score) for score in (3, 4, 8, 9, 13, 17, 18)]
    [-2, -1, -1, 0, 1, 1, 2]
    """
    return _look_up(_REACTION_MODIFIERS, charisma)


def _look_up(bands: tuple[tuple[int, int], ...], score: int) -> int:
    for highest, amount in bands:
        if score <= highest:
            return amount
    return bands[-1][1]


class Scores(NamedTuple):
    strength: int = 10
    dexterity: int = 10
    constitution: int = 10
    intelligence: int = 10
    wisdom: int = 10
    charisma: int = 10


class Warrior(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    calling: str  # his class; empty if he has hit dice instead (B16)
    level: int  # or hit dice
    start: int  # hit points
    lost: int = 0
    scores: Scores = Scores()
    morale: int = MORALE
    own_ac: int | None = None  # B16: a monster's own AC, damage die and move
    own_die: int = 0
    own_move: int | None = None
    weapons: tuple[Weapon, ...] = ()  # the first is in hand
    armour: str = ""
    headgear: str = ""
    shield: bool = False
    mount: str = ""  # horse or sled
    unaware: bool = False  # until the first round ends
    broken: tuple[str, ...] = ()  # gear that lies in pieces
    # Vikings
    silver: int = 0  # what he took to the shop
    two_hands: bool = False  # his usual grip on a spear
    lowered: str = ""  # why his shield does nothing for now: bash or two-hands
    arrows_shot: int = 0
    berserk: bool = False
    hands_lost: int = 0
    eyes_lost: int = 0
    disfigured: bool = False
    senseless: int = 0  # the rounds for which he was knocked out
    spared: bool = False
    # Land of Ice
    off_hand: str = ""
    major_wounds: int = 0
    talents: int = 0  # uses left
    unloaded: bool = False
    defending: bool = False

    @property
    def hp(self) -> int:
        return self.start - self.lost

    @property
    def down(self) -> bool:
        return self.lost >= self.start or self.hands_lost == 2

    @property
    def fights_to_the_death(self) -> bool:
        """V11, T11: while he stands, his side is not broken."""
        return self.berserk

    @property
    def current_morale(self) -> int:
        """His morale score as it now stands (V15)."""
        return self.morale - 2 if self.disfigured else self.morale

    @property
    def blind(self) -> bool:
        return self.eyes_lost == 2

    @property
    def monster(self) -> bool:
        """A figure with hit dice who is more than a follower (B16)."""
        return not self.calling and (self.level > 1 or self.own_die > 0 or self.own_ac is not None)

    @property
    def natural_weapon(self) -> Weapon:
        """What he hits with when he has no weapon."""
        return CLUB if self.own_die else FISTS

    @property
    def weapon(self) -> Weapon:
        return self.weapons[0] if self.weapons else self.natural_weapon

    def hurt(self, damage: int) -> "Warrior":
        return replace(self, lost=min(self.start, self.lost + damage))

    def holding(self, weapon: Weapon) -> "Warrior":
        """B14: with that weapon drawn, if it is a spare of his."""
        if weapon == self.weapon or weapon not in self.weapons:
            return self
        others = list(self.weapons)
        others.remove(weapon)
        return replace(self, weapons=(weapon, *others))

    def disarmed(self) -> "Warrior":
        """With the weapon in his hand broken, and the next one taken up (T10)."""
        return replace(self, weapons=self.weapons[1:], broken=(*self.broken, self.weapon.name))

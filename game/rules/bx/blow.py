"""The dice of one attack (B4, B5). A `Mode` works out the numbers."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from game.core.table import TARGET, Fact, Table
from game.rules.bx.warrior import FISTS, Warrior, Weapon

NOTABLE_FACES = (1, 18, 19, 20)  # no rule tells any other face from the rest, so odds merge them


class Swing(NamedTuple):
    """An attack, with all that the board has to say about it."""

    weapon: Weapon = FISTS
    manner: str = "strike"  # or missile, break-haft, break-shield, escape
    two_hands: bool = False
    bash: bool = False
    band: int = 0  # +1 at short range, −1 at long
    cover: bool = False
    indoors: bool = False
    charge: bool = False
    unaware: bool = False
    helpless: bool = False
    retreating: bool = False
    locked: bool = False  # the two are in a brawl

    @property
    def missile(self) -> bool:
        return self.manner == "missile"


class Mod(NamedTuple):
    """A modifier. One of no value is a remark."""

    value: int
    label: str
    rule: str

    def __str__(self) -> str:
        return f"{self.label} {signed(self.value)}" if self.value else self.label


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def number(value: int) -> str:
    return str(value).replace("-", "−")


def mod(value: int, label: str, rule: str) -> list[Mod]:
    """A modifier, unless it is nothing."""
    return [Mod(value, label, rule)] if value else []


def remark(true: object, label: str, rule: str) -> list[Mod]:
    return [Mod(0, label, rule)] if true else []


def total(mods: Iterable[Mod]) -> int:
    return sum(each.value for each in mods)


def spelt(mods: Iterable[Mod]) -> str:
    return ", ".join(map(str, mods))


def cited(mods: Iterable[Mod], *rules: str) -> str:
    """The rules behind some modifiers, for an event's fact `also`."""
    return " ".join(dict.fromkeys((*(each.rule for each in mods), *rules)))


class Needs(NamedTuple):
    """What an attack roll is up against."""

    thac0: Mod
    armour: tuple[Mod, ...]  # what the target's AC is made of
    bonuses: tuple[Mod, ...]
    also: tuple[str, ...] = ()  # other rules that bear on the attack

    @property
    def exactly(self) -> int:
        return self.thac0.value - total(self.armour) - total(self.bonuses)

    @property
    def face(self) -> int:
        """The lowest face that hits."""
        return min(20, max(2, self.exactly))

    def __str__(self) -> str:
        against = f"THAC0 {self.thac0.value} against AC {number(total(self.armour))}"
        notes = [*(each for each in self.armour if not each.value), *self.bonuses]
        notes += remark(self.exactly > 20, "a 20 always hits", "B4")
        notes += remark(self.exactly < 2, "a 1 always misses", "B4")
        return ", ".join((against, *map(str, notes)))


class Damage(NamedTuple):
    best_of: tuple[int, ...]  # the dice, of which the highest counts
    mods: tuple[Mod, ...] = ()
    extra: int = 0  # a die that is added
    doubled: bool = False

    def dealt(self, rolled: int) -> int:
        return max(1, rolled + total(self.mods)) * (2 if self.doubled else 1)

    @property
    def top(self) -> int:
        return self.dealt(max(self.best_of) + self.extra)

    def __str__(self) -> str:
        dice = [f"{n}d{sides}".removeprefix("1") for sides, n in Counter(self.best_of).items()]
        text = "best of " * (len(self.best_of) > 1) + " and ".join(dice)
        added = f"+d{self.extra}" * bool(self.extra) + signed(total(self.mods)).removesuffix("+0")
        text += ", " * bool(added and len(self.best_of) > 1) + added
        return text + ", doubled" * self.doubled


class Rolled(NamedTuple):
    hit: bool
    natural: int = 0  # the face, if it is one of NOTABLE_FACES


class Outcome(NamedTuple):
    attacker: Warrior
    target: Warrior
    hit: bool = False
    damage: int = 0  # not capped by his hit points
    knockout: bool = False
    breaks: bool = False


def roll_to_hit(table: Table, swing: Swing, needs: Needs, rule: str) -> Rolled:
    """B4."""
    if swing.helpless:
        table.tell("helpless", "B4", weapon=swing.weapon.name, passed=True)
        return Rolled(True)
    face = table.roll(1, 20, rule, "attack")[0]
    hit = face >= needs.face
    manner = "punch" if swing.manner == "strike" and swing.weapon == FISTS else swing.manner
    table.tell(
        f"{'bash' if swing.bash else manner}-{'hits' if hit else 'misses'}",
        rule,
        weapon=swing.weapon.name,
        test="at least",
        need=needs.face,
        passed=hit,
        mods=str(needs),
        also=cited((needs.thac0, *needs.armour, *needs.bonuses), *needs.also),
    )
    return Rolled(hit, face if face in NOTABLE_FACES else 0)


def roll_damage(table: Table, damage: Damage, top: bool) -> tuple[int, dict[str, Fact]]:
    """B5: the damage rolled, or the most that it can be, and the facts to tell of it."""
    facts: dict[str, Fact] = {
        "formula": str(damage),
        "mods": spelt(damage.mods),
        "also": cited(damage.mods),
    }
    if top:
        return damage.top, facts
    dice = Counter(damage.best_of).items()
    faces = [face for sides, count in dice for face in table.roll(count, sides, "B5", "damage")]
    extra = table.roll(1, damage.extra, "V3", "horns")[0] if damage.extra else 0
    facts["faces"] = ", ".join(map(str, faces)) + f" and {extra}" * bool(extra)
    return damage.dealt(max(faces) + extra), facts


def wound(table: Table, target: Warrior, damage: Damage, cause: str, top: bool = False) -> int:
    """Roll a hit's damage, or take the most that it can do, and tell of it."""
    dealt, facts = roll_damage(table, damage, top)
    target = table.change(TARGET, target.hurt(dealt), cause)
    kind, rule = ("top-wound", "V14") if top else ("wound", "B5")
    table.tell(kind, rule, damage=dealt, left=target.hp, **facts)
    return dealt

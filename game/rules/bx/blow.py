"""The dice of one attack (B4, B5). A `Mode` works out the numbers."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from game.core.modifiers import Modifier, reasons_first, signed, total
from game.core.table import TARGET, Fact, Table
from game.rules.bx.warrior import FISTS, Warrior, Weapon

NOTABLE_FACES = (1, 18, 19, 20)  # the rules treat all other faces alike, so odds merge them


class Swing(NamedTuple):
    """One blow or shot: its weapon, and the circumstances that the rules ask about."""

    weapon: Weapon = FISTS
    manner: str = "strike"  # or missile, break-haft, break-shield, escape
    two_hands: bool = False
    bash: bool = False
    range_band: str = "medium"  # or short, long
    cover: bool = False
    indoors: bool = False
    charge: bool = False
    unaware: bool = False  # this and the next two describe the target
    helpless: bool = False
    retreating: bool = False
    locked: bool = False  # the two are in a brawl

    @property
    def missile(self) -> bool:
        return self.manner == "missile"

    @property
    def unarmed(self) -> bool:
        return self.weapon == FISTS


def number(value: int) -> str:
    """With a true minus sign."""
    return str(value).replace("-", "−")


def cited(modifiers: Iterable[Modifier], *rules: str) -> str:
    """The rules behind some modifiers, for an event's fact `also`."""
    return " ".join(dict.fromkeys((*(each.rule for each in modifiers), *rules)))


class ToHit(NamedTuple):
    """B4: the numbers of an attack roll."""

    thac0: Modifier
    armour: tuple[Modifier, ...]  # what the target's AC is made of
    bonuses: tuple[Modifier, ...]
    also: tuple[str, ...] = ()  # other rules that bear on the attack

    @property
    def unbounded(self) -> int:
        """The face needed, if a 1 could hit and a 20 could miss."""
        return self.thac0.amount - total(self.armour) - total(self.bonuses)

    @property
    def face(self) -> int:
        """The lowest face that hits."""
        return min(20, max(2, self.unbounded))

    def __str__(self) -> str:
        against = f"THAC0 {self.thac0.amount} against AC {number(total(self.armour))}"
        notes = [Modifier(0, against), *(each for each in self.armour if not each.amount)]
        notes += self.bonuses
        if self.unbounded > 20:
            notes.append(Modifier(0, "a 20 always hits"))
        if self.unbounded < 2:
            notes.append(Modifier(0, "a 1 always misses"))
        return reasons_first(notes)


class Damage(NamedTuple):
    """B5: the dice and modifiers of a hit."""

    best_of: tuple[int, ...]  # the dice, of which the highest counts
    modifiers: tuple[Modifier, ...] = ()
    added_die: int = 0
    doubled: bool = False

    def dealt(self, rolled: int) -> int:
        damage = max(1, rolled + total(self.modifiers))
        return 2 * damage if self.doubled else damage

    @property
    def top(self) -> int:
        return self.dealt(max(self.best_of) + self.added_die)

    def __str__(self) -> str:
        dice = " and ".join(
            f"{count}d{sides}" if count > 1 else f"d{sides}"
            for sides, count in Counter(self.best_of).items()
        )
        added = f"+d{self.added_die}" if self.added_die else ""
        if bonus := total(self.modifiers):
            added += signed(bonus)
        if len(self.best_of) == 1:
            text = dice + added
        elif added:
            text = f"best of {dice}, {added}"
        else:
            text = f"best of {dice}"
        return f"{text}, doubled" if self.doubled else text


class AttackRoll(NamedTuple):
    hit: bool
    natural: int = 0  # the face, if it is one of NOTABLE_FACES


class Outcome(NamedTuple):
    attacker: Warrior
    target: Warrior
    hit: bool = False
    damage: int = 0  # not capped by his hit points
    knockout: bool = False
    breaks: bool = False


def roll_to_hit(table: Table, swing: Swing, to_hit: ToHit, rule: str) -> AttackRoll:
    """B4."""
    if swing.helpless:
        table.tell("helpless", "B4", weapon=swing.weapon.name, passed=True)
        return AttackRoll(hit=True)
    face = table.roll(1, 20, rule, "attack")[0]
    need, workings, also = _explained(to_hit)
    hit = face >= need
    table.tell(
        f"{_kind_of_attack(swing)}-{'hits' if hit else 'misses'}",
        rule,
        weapon=swing.weapon.name,
        test="at least",
        need=need,
        passed=hit,
        mods=workings,
        also=also,
    )
    return AttackRoll(hit, face if face in NOTABLE_FACES else 0)


@lru_cache(maxsize=256)
def _explained(to_hit: ToHit) -> tuple[int, str, str]:
    """The face needed, its workings and their rules. Odds ask for them with every face."""
    also = cited((to_hit.thac0, *to_hit.armour, *to_hit.bonuses), *to_hit.also)
    return to_hit.face, str(to_hit), also


def _kind_of_attack(swing: Swing) -> str:
    """The saga's word for it."""
    if swing.bash:
        return "bash"
    if swing.manner == "strike" and swing.unarmed:
        return "punch"
    return swing.manner


@lru_cache(maxsize=256)
def _damage_facts(damage: Damage) -> dict[str, Fact]:
    return {
        "formula": str(damage),
        "mods": reasons_first(damage.modifiers),
        "also": cited(damage.modifiers),
    }


def roll_damage(table: Table, damage: Damage, top: bool) -> tuple[int, dict[str, Fact]]:
    """B5: the damage rolled, or the most that it can be, and the facts to tell of it."""
    facts = _damage_facts(damage).copy()
    if top:
        return damage.top, facts
    dice = Counter(damage.best_of).items()
    faces = [face for sides, count in dice for face in table.roll(count, sides, "B5", "damage")]
    rolled, shown = max(faces), ", ".join(map(str, faces))
    if damage.added_die:
        added = table.roll(1, damage.added_die, "V3", "horns")[0]
        rolled += added
        shown += f" and {added}"
    facts["faces"] = shown
    return damage.dealt(rolled), facts


def wound(table: Table, target: Warrior, damage: Damage, cause: str, top: bool = False) -> int:
    """Roll a hit's damage, or take the most that it can do, and tell of it."""
    dealt, facts = roll_damage(table, damage, top)
    return take_damage(table, target, dealt, cause, facts, top)


def take_damage(
    table: Table, target: Warrior, dealt: int, cause: str, facts: dict[str, Fact], top: bool = False
) -> int:
    """B5, however the damage was arrived at."""
    target = table.change(TARGET, target.hurt(dealt), cause)
    kind, rule = ("top-wound", "V14") if top else ("wound", "B5")
    table.tell(kind, rule, damage=dealt, left=target.hp, **facts)
    return dealt

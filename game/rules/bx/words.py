"""A B/X figure in words."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from game.core.cards import Rating, Slot
from game.core.errors import BadInput, unknown
from game.core.kit import TABLE_WORDS, Kit, read_kit, whole_number
from game.core.table import Table
from game.rules.bx.kit_table import KitTable
from game.rules.bx.mode import MOST_HIT_DICE
from game.rules.bx.warrior import (
    MORALE,
    TOP_LEVEL,
    Calling,
    Scores,
    Warrior,
    Weapon,
    modifier,
)

SCORES = ("str", "dex", "con", "int", "wis", "cha")
RATINGS = {
    rating.name: rating
    for rating in (
        Rating("hd", "Hit dice", 0, MOST_HIT_DICE),
        Rating("level", "Level", 1, TOP_LEVEL, 1),
        Rating("hp", "Hit points", 1, 200),
        *(
            Rating(name, label.capitalize(), 3, 18, 10, 3)
            for name, label in zip(SCORES, Scores._fields, strict=True)
        ),
        Rating("morale", "Morale", 2, 12, MORALE),
        Rating("ac", "Armour class", -9, 9),
        Rating("move", "Move", 0, 24),
    )
}
DAMAGE = Slot("Damage", tuple(f"damage=d{sides}" for sides in (2, 3, 4, 6, 8, 10, 12, 20)))
MOST_WEAPONS = 6
_GEAR = ("Weapons", "Off hand", "Armour", "Headgear")
NO_ERIK = {"erik=": "in these rules he has level= and hp= instead (B14)"}
_ONE_ONLY = {
    "Class": "he is of one class (B2)",
    "Weapons": f"he carries at most {MOST_WEAPONS} weapons",
    "Off hand": "a hand holds a shield or one weapon (L20)",
    "Armour": "he wears one armour (B3)",
    "Headgear": "he wears one helmet (V2)",
    "Mount": "he rides a horse or a sled (L18)",
    "Damage": "he has one damage die (B16)",
}


def numbers(kit: Kit) -> dict[str, int]:
    """The ratings in a kit that has been read."""
    pairs = (word.partition("=") for word in kit.words)
    return {name: int(value) for name, _, value in pairs if value.lstrip("-").isdigit()}


class Vocabulary(Struct, frozen=True):
    """The words of one mode."""

    callings: Mapping[str, Calling]
    kit_table: KitTable
    slots: tuple[Slot, ...]  # in the standard order, after the class and ratings
    ratings: Mapping[str, Rating]
    banned: Mapping[str, str]  # words of other games, each with the rule against it

    @property
    def known(self) -> set[str]:
        slots = (word for slot in (DAMAGE, *self.slots) for word in slot.words)
        return {*self.callings, *slots, *(f"{name}=" for name in self.ratings), *TABLE_WORDS}

    @property
    def class_slot(self) -> Slot:
        return Slot("Class", tuple(self.callings))

    def slot(self, label: str) -> tuple[str, ...]:
        return next((slot.words for slot in self.slots if slot.label == label), ())

    def gear(self, words: tuple[str, ...]) -> list[str]:
        return [word for word in words if any(word in self.slot(label) for label in _GEAR)]

    def read(self, text: str) -> Kit:
        """His words in the standard order. Raises BadInput with every fault in them."""
        known = self.known
        kit = read_kit(text, {*known, *self.banned, "off-hand="})
        faults: list[str] = []
        values: dict[str, int] = {}
        for word in kit.words:
            name, equals, _ = word.partition("=")
            if equals and (rating := self.ratings.get(name)):
                if name in values:
                    faults.append(f"{name}= is given twice")
                try:
                    values[name] = whole_number(word, rating.least, rating.most)
                except BadInput as bad:
                    faults += bad.faults
            elif word not in known:
                why = self.banned.get(word) or self.banned.get(name + equals)
                faults.append(f"{word[:60]}: {why}" if why else unknown("word", word, known))
        groups = []
        for slot in (self.class_slot, DAMAGE, *self.slots):
            order = kit.words if slot.label == "Weapons" else slot.words
            groups.append([word for word in order if word in kit.words and word in slot.words])
            if len(groups[-1]) > slot.most:
                faults.append(f"{' and '.join(groups[-1])}: {_ONE_ONLY[slot.label]}")
        calling = groups[0]
        if not calling and "hd" not in values:
            calling = ["fighter"]
        rated = [
            f"{name}={values[name]}"
            for name, rating in self.ratings.items()
            if values.get(name, rating.default) != rating.default
        ]
        words = (*calling, *rated, *(word for group in groups[1:] for word in group))
        if faults := faults + self._class_faults(words, values):
            raise BadInput(*faults)
        return replace(kit, words=words)

    def _class_faults(self, words: tuple[str, ...], values: dict[str, int]) -> list[str]:
        calling = self.callings.get(words[0]) if words else None
        faults = []
        if calling is None:
            if "level" in values:
                faults.append("level=: hit dice take the place of a level (B16)")
            return faults
        if "hd" in values:
            faults.append(f"{words[0]} and hd=: hit dice take the place of a class (B16)")
        monstrous = [word for word in words if word.startswith(("ac=", "damage=", "move="))]
        faults += [f"{word}: only a figure with hd= has that (B16)" for word in monstrous]
        faults += [
            f"{word}: no {words[0]} may have that (B15)"
            for word in self.gear(words)
            if not allowed(calling, word)
        ]
        return faults

    def enlist(self, table: Table, kit: Kit) -> Warrior:
        words, values = kit.words, numbers(kit)
        calling = words[0] if words[0] in self.callings else ""
        level = values.get("level", values.get("hd", 1))
        scores = Scores(*(values.get(name, 10) for name in SCORES))
        die = self._hit_die(calling, level)
        weapons = [Weapon(word) for word in words if word in self.slot("Weapons")]
        if weapons:
            weapons[0] = Weapon(weapons[0].name, values.get("plus", 0))

        return Warrior(
            calling,
            level,
            values.get("hp") or _hit_points(table, max(level, 1), die, scores),
            scores=scores,
            morale=values.get("morale", MORALE),
            own_ac=values.get("ac"),
            own_die=int(kit.one_of(DAMAGE.words).removeprefix("damage=d") or 0),
            own_move=values.get("move"),
            weapons=tuple(weapons),
            armour=kit.one_of(self.slot("Armour")),
            headgear=kit.one_of(self.slot("Headgear")),
            shield="shield" in words,
            mount=kit.one_of(self.slot("Mount")).replace("mounted", "horse"),
            unaware="unaware" in words,
            silver=values.get("silver", 0),
            two_hands="two-hands" in words,
            berserk="berserk" in words,
            hands_lost=1 if "lost-hand" in words else 0,
            eyes_lost=1 if "lost-eye" in words else 0,
            disfigured="disfigured" in words,
            off_hand=kit.one_of(self.slot("Off hand")).partition("=")[2],
            major_wounds=values.get("major-wounds", 0),
            defending="defending" in words,
        )

    def _hit_die(self, calling: str, level: int) -> int:
        """B15, B16."""
        if calling:
            return self.callings[calling].hit_die
        return 8 if level else 4

    def write(self, warrior: Warrior) -> str:
        # Only the first weapon can be written as enchanted, and drawing is free (B14).
        warrior = warrior.holding(
            max(warrior.weapons, key=lambda w: w.plus, default=warrior.natural_weapon)
        )
        either_grip = any(self.kit_table.of(weapon).either_grip for weapon in warrior.weapons)
        values = {
            "level" if warrior.calling else "hd": warrior.level,
            "hp": max(warrior.hp, 1),
            **dict(zip(SCORES, warrior.scores, strict=True)),
            "morale": min(max(warrior.morale, 2), 12),
            "ac": warrior.own_ac,
            "move": warrior.own_move,
            "plus": warrior.weapon.plus or None,
            "major-wounds": warrior.major_wounds or None,
        }
        states = {
            f"damage=d{warrior.own_die}": warrior.own_die,
            "two-hands": warrior.two_hands and either_grip,
            "berserk": warrior.berserk,
            "lost-hand": warrior.hands_lost,
            "lost-eye": warrior.eyes_lost,
            "disfigured": warrior.disfigured,
            "defending": warrior.defending and warrior.shield,
            "unaware": warrior.unaware,
        }
        words = [warrior.calling, *(f"{k}={v}" for k, v in values.items() if v is not None)]
        words += [*gear(warrior), *(word for word, holds in states.items() if holds)]
        return " ".join(self.read(" ".join(words)).words)


def allowed(calling: Calling, word: str) -> bool:
    """B15."""
    item = word.removeprefix("off-hand=")
    return item not in calling.forbidden and (not calling.only or item in calling.only)


def _hit_points(table: Table, count: int, die: int, scores: Scores) -> int:
    bonus = modifier(scores.constitution)
    return sum(max(1, face + bonus) for face in table.roll(count, die, "B2", "hit-points"))


def gear(warrior: Warrior) -> list[str]:
    """What he carries, wears and rides."""
    words = [weapon.name for weapon in warrior.weapons]
    if warrior.shield:
        words.append("shield")
    if warrior.off_hand:
        words.append(f"off-hand={warrior.off_hand}")
    words += [warrior.armour, warrior.headgear, warrior.mount.replace("horse", "mounted")]
    return [word for word in words if word]

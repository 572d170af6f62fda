"""The base rules, as the hooks that Vikings and Land of Ice override."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from msgspec.structs import replace

from game.core.battle import Step
from game.core.board import INCH
from game.core.contact import sees
from game.core.table import ACTOR, Table
from game.rules.bx.blow import (
    Damage,
    Mod,
    Needs,
    Outcome,
    Rolled,
    Swing,
    mod,
    remark,
    roll_to_hit,
    total,
    wound,
)
from game.rules.bx.kit_table import KitTable
from game.rules.bx.marks import BxBattle, BxFigure, BxStage
from game.rules.bx.warrior import FIGHTER, FISTS, LAUNCHERS, TOP_LEVEL, Calling, Warrior, modifier

UNARMOURED = 9
ARMOUR = {"leather": 2, "chain": 4}
RANGES = MappingProxyType(
    {
        "hand-axe": (1, 2, 3),
        "dagger": (1, 2, 3),
        "spear": (2, 4, 6),
        "sling": (4, 8, 16),
        "bow": (7, 14, 21),
        "crossbow": (8, 16, 24),
    }
)
_MONSTER_THAC0 = (20, 19, 18, 17, 16, 15, 14, 13, 12, 12, 11, 11)
MOST_HIT_DICE = len(_MONSTER_THAC0) - 1


class Phase(NamedTuple):
    """A part of a turn in which attacks are made."""

    topic: str
    rule: str
    verbs: tuple[str, ...]


class Mode:
    callings: Mapping[str, Calling]
    kit: KitTable
    two_handed: tuple[str, ...]
    ranges: Mapping[str, tuple[int, int, int]] = RANGES
    phases: tuple[Phase, ...]  # melee is the last
    before_initiative: tuple[Step, ...] = ()
    after_moves: tuple[str, ...] = ()  # steps, each given the figures whose turn it is
    after_melee: tuple[str, ...] = ()
    after_slow: tuple[Step, ...] = ()
    fist_die = 2

    # A figure's numbers

    def calling(self, warrior: Warrior) -> Calling:
        return self.callings.get(warrior.calling, FIGHTER)

    def thac0(self, warrior: Warrior) -> Mod:
        if not warrior.calling:
            return Mod(_MONSTER_THAC0[warrior.level], "THAC0", "B16")
        return Mod(self.calling(warrior).thac0[warrior.level - 1], "THAC0", "B15")

    def save(self, warrior: Warrior) -> int:
        return self.calling(warrior).save[min(max(warrior.level, 1), TOP_LEVEL) - 1]

    def pace(self, battle: BxBattle, warrior: Warrior) -> int:
        """B7."""
        if warrior.own_move is not None:
            return warrior.own_move * INCH
        return INCH * (8 if warrior.mount else {"leather": 3, "chain": 2}.get(warrior.armour, 4))

    def in_both_hands(self, warrior: Warrior) -> bool:
        return warrior.weapon.name in self.two_handed

    def shield_in_hand(self, warrior: Warrior) -> bool:
        """T10."""
        return warrior.shield and not self.in_both_hands(warrior)

    def shield(self, warrior: Warrior) -> list[Mod]:
        return [Mod(-1, "shield", "B3")]

    def headgear(self, warrior: Warrior) -> list[Mod]:
        return []

    def armour(self, warrior: Warrior, swing: Swing | None = None) -> list[Mod]:
        """B3: what his AC is made of, against that attack or at large."""
        if warrior.own_ac is None:
            worn = warrior.armour or "no armour"
            parts = [Mod(UNARMOURED - ARMOUR.get(worn, 0), worn, "B3")]
        else:
            parts = [Mod(warrior.own_ac, "hide", "B16")]
        return parts + self.headgear(warrior) + self.guard(warrior, swing)

    def guard(self, warrior: Warrior, swing: Swing | None) -> list[Mod]:
        """The part of his AC that he does not wear."""
        parts = mod(-modifier(warrior.scores.dexterity), "Dexterity", "B2")
        if not self.shield_in_hand(warrior):
            return parts
        if swing and swing.retreating:
            return [*parts, Mod(0, "shield ignored", "B8")]
        return self.shield(warrior) + parts

    def armour_class(self, warrior: Warrior) -> int:
        return total(self.armour(warrior))

    # An attack

    def attack(self, table: Table, swing: Swing, attacker: Warrior, target: Warrior) -> Outcome:
        """One whole attack: all that play, odds and the computer know of fighting."""
        attacker = self.commit(table, swing, attacker)
        rolled = table.call(
            roll_to_hit, swing, self.needs(swing, attacker, target), self.rule_for(swing)
        )
        return self.land(table, swing, rolled, attacker, target)

    def commit(self, table: Table, swing: Swing, attacker: Warrior) -> Warrior:
        """What the attack costs him, hit or miss. A thrown weapon is spent (T10)."""
        if swing.missile and swing.weapon.name not in LAUNCHERS:
            return table.change(ACTOR, replace(attacker, weapons=attacker.weapons[1:]))
        return attacker

    def rule_for(self, swing: Swing) -> str:
        return "B9" if swing.missile else "B4"

    def needs(self, swing: Swing, attacker: Warrior, target: Warrior) -> Needs:
        return Needs(
            self.thac0(attacker),
            tuple(self.armour(target, swing)),
            tuple(self.bonuses(swing, attacker, target)),
            ("B1", *self.weapon_rules(swing)),
        )

    def weapon_rules(self, swing: Swing) -> tuple[str, ...]:
        """Those that let this weapon be used in this way."""
        return ()

    def bonuses(self, swing: Swing, attacker: Warrior, target: Warrior) -> list[Mod]:
        if swing.missile:
            mods = mod(modifier(attacker.scores.dexterity), "Dexterity", "B2")
            mods += mod(swing.band, "short range" if swing.band > 0 else "long range", "B9")
            mods += mod(-2 * swing.cover, "cover", "B9")
        else:
            mods = mod(modifier(attacker.scores.strength), "Strength", "B2")
            mods += mod(2 * swing.retreating, "retreating foe", "B8")
        if attacker.calling == "thief" and swing.unaware:
            mods += self.stealth(swing, attacker)
        return mods

    def stealth(self, swing: Swing, thief: Warrior) -> list[Mod]:
        return mod(0 if swing.missile else 4, "unaware foe", "B13")

    def dice(self, swing: Swing, attacker: Warrior) -> Damage:
        """The dice of his weapon, before Strength."""
        if attacker.own_die and not swing.missile and swing.weapon != FISTS:
            return Damage((attacker.own_die,))
        return Damage((self.fist_die if swing.weapon == FISTS else self.weapon_die(swing),))

    def weapon_die(self, swing: Swing) -> int:
        return 6

    def damage(self, swing: Swing, attacker: Warrior) -> Damage:
        dice = self.dice(swing, attacker)
        if swing.missile:
            return dice
        doubled = attacker.calling == "thief" and swing.unaware and swing.manner == "strike"
        mods = mod(modifier(attacker.scores.strength), "Strength", "B2")
        mods += remark(doubled, "backstab", "B13")
        return dice._replace(mods=(*dice.mods, *mods), doubled=doubled)

    def land(
        self, table: Table, swing: Swing, rolled: Rolled, attacker: Warrior, target: Warrior
    ) -> Outcome:
        """What comes of the attack roll."""
        if not rolled.hit:
            return Outcome(attacker, target)
        dealt = table.call(wound, target, self.damage(swing, attacker), swing.weapon.name)
        return Outcome(attacker, target.hurt(dealt), True, dealt)

    def odds_keys(self, swing: Swing) -> tuple[str, ...]:
        """What a blow's odds give besides hit, mean_damage and kill."""
        return ()

    def missile_refusal(self, warrior: Warrior, weapon: str) -> str:
        """Why he cannot loose that weapon, wherever he stands."""
        return ""

    # On the board

    def sight_refusal(self, battle: BxBattle, figure: BxFigure, other: BxFigure) -> str:
        if figure.profile.blind:
            return "He is blind (V15)."
        return "" if sees(battle, figure, other) else f"{other.name} is out of sight (T8)."

    def slow(self, swing: Swing, attacker: Warrior) -> str:
        """The rule by which that blow comes at the end of the round, if any."""
        return "B6" if swing.two_hands else ""

    def initiative_bonus(self, battle: BxBattle, figure: BxFigure) -> int:
        return 0

    def surprised_on(self, warrior: Warrior) -> int:
        """B10."""
        return 2

    def on_contact(self, stage: BxStage, mover: BxFigure, met: list[BxFigure]) -> None:
        """A figure is about to meet these foes. `mover` is as he stood before."""

    def card_lines(self, battle: BxBattle, figure: BxFigure) -> list[tuple[str, str]]:
        return []

"""The base rules, as the hooks that Vikings and Land of Ice override."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from game.core.battle import Step
from game.core.board import INCH
from game.core.contact import sees
from game.core.modifiers import Modifier, total
from game.core.table import ACTOR, Table
from game.rules.bx.blow import (
    AttackRoll,
    Damage,
    Outcome,
    Swing,
    ToHit,
    roll_to_hit,
    wound,
)
from game.rules.bx.kit_table import KitTable
from game.rules.bx.marks import BxBattle, BxFigure, BxStage, in_brawl
from game.rules.bx.warrior import (
    FIGHTER,
    TOP_LEVEL,
    Calling,
    Warrior,
    Weapon,
    modifier,
)

MOUNTED_MOVE = 8  # B7: in inches
SURPRISED_ON = 2  # B10: the highest face of the d6 that surprises
_MONSTER_THAC0 = (20, 19, 18, 17, 16, 15, 14, 13, 12, 12, 11, 11)  # B16: by hit dice, from 0
MOST_HIT_DICE = len(_MONSTER_THAC0) - 1


class Phase(NamedTuple):
    """A part of a turn in which attacks are made."""

    topic: str
    rule: str
    verbs: tuple[str, ...]


class Mode:
    callings: Mapping[str, Calling]
    kit: KitTable
    phases: tuple[Phase, ...]  # melee is the last
    before_initiative: tuple[Step, ...] = ()
    after_moves: tuple[str, ...] = ()  # steps, each given the figures whose turn it is
    after_melee: tuple[str, ...] = ()
    after_slow: tuple[Step, ...] = ()

    def __init__(self) -> None:
        # Odds play one attack again for each way that it can go, with the same numbers.
        self.to_hit = lru_cache(maxsize=1024)(self._to_hit)
        self.damage = lru_cache(maxsize=1024)(self._damage)

    # A figure's numbers

    def calling(self, warrior: Warrior) -> Calling:
        return self.callings.get(warrior.calling, FIGHTER)

    def thac0(self, warrior: Warrior) -> Modifier:
        if not warrior.calling:
            return Modifier(_MONSTER_THAC0[warrior.level], "THAC0", "B16")
        return Modifier(self.calling(warrior).thac0[warrior.level - 1], "THAC0", "B15")

    def save(self, warrior: Warrior) -> int:
        return self.calling(warrior).save[min(max(warrior.level, 1), TOP_LEVEL) - 1]

    def pace(self, battle: BxBattle, figure: BxFigure) -> int:
        """B7."""
        warrior = figure.profile
        if warrior.own_move is not None:
            return INCH * warrior.own_move
        if warrior.mount:
            return INCH * self.mounted_move(battle, figure)
        return INCH * self.kit.armour_of(warrior).move

    def mounted_move(self, battle: BxBattle, rider: BxFigure) -> int:
        return MOUNTED_MOVE

    def in_both_hands(self, warrior: Warrior) -> bool:
        return self.kit.of(warrior.weapon).two_handed

    def shield_in_hand(self, warrior: Warrior) -> bool:
        """T10."""
        return warrior.shield and not self.in_both_hands(warrior)

    def shield(self, warrior: Warrior) -> Iterator[Modifier]:
        yield Modifier(-self.kit.shield.ac_bonus, "shield", "B3")

    def headgear(self, warrior: Warrior) -> Iterator[Modifier]:
        """The base rules have none."""
        yield from ()

    def armour(self, warrior: Warrior, swing: Swing | None = None) -> Iterator[Modifier]:
        """B3: what his AC is made of, against that attack or in general."""
        if warrior.own_ac is None:
            worn = self.kit.armour_of(warrior)
            yield Modifier(worn.ac, worn.name, "B3")
        else:
            yield Modifier(warrior.own_ac, "hide", "B16")
        yield from self.headgear(warrior)
        yield from self.shield_and_dexterity(warrior, swing)

    def shield_and_dexterity(self, warrior: Warrior, swing: Swing | None) -> Iterator[Modifier]:
        """The part of his AC that he does not wear."""
        shielded = self.shield_in_hand(warrior)
        retreating = swing is not None and swing.retreating
        if shielded and not retreating:
            yield from self.shield(warrior)
        if dexterity := modifier(warrior.scores.dexterity):
            yield Modifier(-dexterity, "Dexterity", "B2")
        if shielded and retreating:
            yield Modifier(0, "shield ignored", "B8")

    def armour_class(self, warrior: Warrior) -> int:
        return total(self.armour(warrior))

    # An attack

    def attack(self, table: Table, swing: Swing, attacker: Warrior, target: Warrior) -> Outcome:
        """One whole attack. Play, the odds and the computer all use it."""
        attacker = self.pay_for_attack(table, swing, attacker)
        to_hit = self.to_hit(swing, attacker, target)
        rolled = table.call(roll_to_hit, swing, to_hit, self.rule_for(swing))
        return self.apply_roll(table, swing, rolled, attacker, target)

    def pay_for_attack(self, table: Table, swing: Swing, attacker: Warrior) -> Warrior:
        """What the attack costs him, hit or miss. A thrown weapon is spent (T10)."""
        if swing.missile and self.kit.of(swing.weapon).thrown:
            return table.change(ACTOR, replace(attacker, weapons=attacker.weapons[1:]))
        return attacker

    def rule_for(self, swing: Swing) -> str:
        return "B9" if swing.missile else "B4"

    def _to_hit(self, swing: Swing, attacker: Warrior, target: Warrior) -> ToHit:
        return ToHit(
            self.thac0(attacker),
            tuple(self.armour(target, swing)),
            tuple(self.hit_modifiers(swing, attacker, target)),
            ("B1", *self.weapon_rules(swing)),
        )

    def weapon_rules(self, swing: Swing) -> tuple[str, ...]:
        """The rules that let this weapon be used in this way."""
        return ()

    def hit_modifiers(self, swing: Swing, attacker: Warrior, target: Warrior) -> Iterator[Modifier]:
        """What is added to the d20."""
        if swing.missile:
            if dexterity := modifier(attacker.scores.dexterity):
                yield Modifier(dexterity, "Dexterity", "B2")
            if swing.range_band == "short":
                yield Modifier(+1, "short range", "B9")
            if swing.range_band == "long":
                yield Modifier(-1, "long range", "B9")
            if swing.cover:
                yield Modifier(-2, "cover", "B9")
        else:
            if strength := modifier(attacker.scores.strength):
                yield Modifier(strength, "Strength", "B2")
            if swing.retreating:
                yield Modifier(+2, "retreating foe", "B8")
        if attacker.calling == "thief" and swing.unaware:
            yield from self.thief_modifiers(swing, attacker)

    def thief_modifiers(self, swing: Swing, thief: Warrior) -> Iterator[Modifier]:
        """What a thief adds to the d20 against an unaware foe."""
        if not swing.missile:
            yield Modifier(+4, "unaware foe", "B13")

    def dice(self, swing: Swing, attacker: Warrior) -> Damage:
        """The dice of his weapon, before Strength."""
        die = self.weapon_die(swing.weapon)
        if attacker.own_die and not swing.missile and not swing.unarmed:
            # V17: in a brawl a monster's sax is only a sax.
            die = min(die, attacker.own_die) if swing.locked else attacker.own_die
        return Damage((die,))

    def weapon_die(self, weapon: Weapon) -> int:
        return self.kit.of(weapon).die

    def _damage(self, swing: Swing, attacker: Warrior) -> Damage:
        dice = self.dice(swing, attacker)
        if swing.missile:
            return dice
        modifiers = list(dice.modifiers)
        if strength := modifier(attacker.scores.strength):
            modifiers.append(Modifier(strength, "Strength", "B2"))
        backstab = attacker.calling == "thief" and swing.unaware and swing.manner == "strike"
        if backstab:
            modifiers.append(Modifier(0, "backstab", "B13"))
        return dice._replace(modifiers=tuple(modifiers), doubled=backstab)

    def apply_roll(
        self, table: Table, swing: Swing, rolled: AttackRoll, attacker: Warrior, target: Warrior
    ) -> Outcome:
        """What comes of the attack roll."""
        if not rolled.hit:
            return Outcome(attacker, target)
        dealt = table.call(wound, target, self.damage(swing, attacker), swing.weapon.name)
        return Outcome(attacker, target.hurt(dealt), hit=True, damage=dealt)

    def odds_keys(self, swing: Swing) -> tuple[str, ...]:
        """What a blow's odds give besides hit, mean_damage and kill."""
        return ()

    def missile_refusal(self, warrior: Warrior, weapon: Weapon) -> str:
        """Why he cannot shoot or throw that weapon, wherever he stands."""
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
        return SURPRISED_ON

    def on_contact(self, live: BxStage, mover: BxFigure, met: list[BxFigure]) -> None:
        """A figure is about to meet these foes. `mover` is as he stood before."""

    def before_turns(self, live: BxStage, scores: Mapping[int, int]) -> None:
        """The turns are about to begin. `scores` gives the initiative of each figure with one."""

    def weapon_in_hand(self, figure: BxFigure) -> Weapon:
        """V17: in a brawl it may not be his first."""
        return self.kit.brawl_weapon(figure.profile) if in_brawl(figure) else figure.profile.weapon

    def card_lines(self, battle: BxBattle, figure: BxFigure) -> Iterator[tuple[str, str]]:
        """The labels and values that the mode adds to his card."""
        yield from ()

    def printed_values(self, warrior: Warrior) -> Iterator[tuple[str, str]]:
        """What a printed roster says in place of lines that play would make false."""
        yield from ()

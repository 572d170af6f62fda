"""What Vikings changes in the base rules (V2 to V18)."""

from collections.abc import Iterator
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from game.core.battle import Step
from game.core.live_table import LiveTable
from game.core.modifiers import Modifier
from game.core.table import ACTOR, TARGET, Table
from game.rules.bx.blow import (
    AttackRoll,
    Damage,
    Outcome,
    Swing,
    roll_damage,
)
from game.rules.bx.kit_table import NO_ARMOUR
from game.rules.bx.marks import BRAWL, BxBattle, BxFigure, in_brawl, mark
from game.rules.bx.mode import Mode, Phase
from game.rules.bx.vikings.kit import DISFIGURE, KIT, TAKE_EYE
from game.rules.bx.vikings.maiming import choose_harm, harm
from game.rules.bx.warrior import DWARF, FIGHTER, THIEF, Calling, Warrior, Weapon

TO_BREAK = {"break-haft": 3, "break-shield": 5}  # V13: the damage needed
KNOCKOUT = 18  # V18: the lowest natural roll
_RULES = {"break-haft": "V13", "break-shield": "V13", "escape": "V19"}
_MELEE = ("strike", "two-hands", "bash", "break-haft", "break-shield", "brawl", "escape", "draw")


class VikingsMode(Mode):
    callings = MappingProxyType(
        {
            "fighter": FIGHTER,
            "half-giant": Calling(hit_die=10, body="half-giant"),
            "dwarf": DWARF,
            "thief": THIEF,
        }
    )
    kit = KIT
    phases = (Phase("missiles", "B9", ("shoot", "throw", "draw")), Phase("melee", "B4", _MELEE))
    before_initiative = (Step("rage", (0,)), Step("rage", (1,)))
    after_moves = ("drawn-on",)
    after_melee = ("frenzy",)
    after_slow = (Step("giants"), Step("waking"))

    def in_both_hands(self, warrior: Warrior) -> bool:
        row = KIT.of(warrior.weapon)
        return row.two_handed or (row.either_grip and warrior.two_hands)

    def shield_in_hand(self, warrior: Warrior) -> bool:
        return super().shield_in_hand(warrior) and warrior.lowered != "two-hands"

    def shield(self, warrior: Warrior) -> Iterator[Modifier]:
        if warrior.lowered:
            yield Modifier(0, "shield down", "V12")
        else:
            yield Modifier(-KIT.shield.ac_bonus, "shield", "V2")

    def headgear(self, warrior: Warrior) -> Iterator[Modifier]:
        if helmet := KIT.headgear_of(warrior):
            yield Modifier(-helmet.ac_bonus, "helmet", "V2")

    def armour(self, warrior: Warrior, swing: Swing | None = None) -> Iterator[Modifier]:
        if swing is None:
            return super().armour(warrior)
        if swing.manner in TO_BREAK:
            return self._ignoring_armour(replace(warrior, shield=False), swing, "V13")
        if swing.locked:
            return self._ignoring_armour(warrior, swing, "V17")
        if swing.unarmed:
            return self._ignoring_armour(warrior, swing, "V16")
        return super().armour(warrior, swing)

    def _ignoring_armour(self, warrior: Warrior, swing: Swing, rule: str) -> Iterator[Modifier]:
        yield Modifier(NO_ARMOUR.ac, "bare", "B3")
        yield Modifier(0, "armour ignored", rule)
        yield from self.shield_and_dexterity(warrior, swing)

    def rule_for(self, swing: Swing) -> str:
        if swing.bash:
            return "V12"
        if swing.manner == "strike" and swing.unarmed:
            return "V16"
        return _RULES.get(swing.manner) or super().rule_for(swing)

    def weapon_rules(self, swing: Swing) -> tuple[str, ...]:
        if KIT.of(swing.weapon).launcher:
            return ("V7",)
        if swing.missile or swing.two_hands:
            return ("V5",)
        return ()

    def pay_for_attack(self, table: Table, swing: Swing, attacker: Warrior) -> Warrior:
        row = KIT.of(swing.weapon)
        if swing.bash:  # V12
            return table.change(ACTOR, replace(attacker, lowered="bash"))
        if swing.two_hands and row.either_grip:  # V5
            return table.change(ACTOR, replace(attacker, lowered="two-hands"))
        if swing.missile and row.quiver:  # V7
            return table.change(ACTOR, replace(attacker, arrows_shot=attacker.arrows_shot + 1))
        return super().pay_for_attack(table, swing, attacker)

    def missile_refusal(self, warrior: Warrior, weapon: Weapon) -> str:
        if warrior.berserk:
            return "A berserker uses no missiles (V11)."
        quiver = KIT.of(weapon).quiver
        if quiver and warrior.arrows_shot >= quiver:
            return "His quiver is empty (V7)."
        return ""

    def hit_modifiers(self, swing: Swing, attacker: Warrior, target: Warrior) -> Iterator[Modifier]:
        yield from super().hit_modifiers(swing, attacker, target)
        if swing.bash:
            yield Modifier(+2, "bash", "V12")
        if swing.indoors and not KIT.of(swing.weapon).close_quarters:
            yield Modifier(-2, "indoors", "V6")
        if attacker.eyes_lost:
            yield Modifier(-2 if swing.missile else -1, "lost eye", "V15")

    def dice(self, swing: Swing, attacker: Warrior) -> Damage:
        weapon_dice = super().dice(swing, attacker)
        if swing.missile:
            return weapon_dice
        count, added_die, remarks = 1, 0, []
        if swing.two_hands and not swing.indoors:
            count += 1
            remarks.append(Modifier(0, "two hands", "V4"))
        if attacker.berserk:
            count += 1
            remarks.append(Modifier(0, "berserk", "V10"))
        if swing.two_hands and swing.indoors:
            remarks.append(Modifier(0, "no room for two hands", "V6"))
        helmet = KIT.headgear_of(attacker)
        if helmet and helmet.charge_die and swing.charge and swing.manner == "strike":
            added_die = helmet.charge_die
            remarks.append(Modifier(0, "horns", "V3"))
        return Damage(weapon_dice.best_of * count, tuple(remarks), added_die)

    def slow(self, swing: Swing, attacker: Warrior) -> str:
        """V10: a berserker's blow is never slow."""
        return "" if attacker.berserk else super().slow(swing, attacker)

    def odds_keys(self, swing: Swing) -> tuple[str, ...]:
        return ("knockout",) if swing.unarmed else ()

    def apply_roll(
        self, table: Table, swing: Swing, rolled: AttackRoll, attacker: Warrior, target: Warrior
    ) -> Outcome:
        if not rolled.hit:
            return Outcome(attacker, target)
        if swing.manner == "escape":  # V19: it does no damage
            return Outcome(attacker, target, hit=True)
        damage, natural_20 = self.damage(swing, attacker), rolled.natural == 20
        if swing.manner in TO_BREAK:
            after = table.call(_roll_to_break, swing.manner, damage, natural_20, target)
            return Outcome(attacker, after, hit=True, breaks=after != target)
        use = choose_harm(table, damage, injuries(swing, target)) if natural_20 else ""
        target, dealt = harm(table, use, damage, swing.weapon.name, target)
        knockout = swing.unarmed and rolled.natural >= KNOCKOUT
        if swing.unarmed:
            target = table.call(_after_a_punch, target, knockout)
        return Outcome(attacker, target, hit=True, damage=dealt, knockout=knockout)

    def card_lines(self, battle: BxBattle, figure: BxFigure) -> Iterator[tuple[str, str]]:
        warrior = figure.profile
        if quiver := _quiver(warrior):
            yield "Arrows", f"{quiver - warrior.arrows_shot} of {quiver}"
        if warrior.calling == "half-giant" and not warrior.berserk:
            yield "Keeps calm", f"on {self.save(warrior)} or more"

    def printed_values(self, warrior: Warrior) -> Iterator[tuple[str, str]]:
        if quiver := _quiver(warrior):
            yield "Arrows", f"{quiver - warrior.arrows_shot} at the start"


def _quiver(warrior: Warrior) -> int:
    return max((KIT.of(weapon).quiver for weapon in warrior.weapons), default=0)


def _roll_to_break(
    table: Table, manner: str, damage: Damage, top: bool, target: Warrior
) -> Warrior:
    """V13: the damage of a hit on a haft or a shield."""
    dealt, facts = roll_damage(table, damage, top)
    item = "shield" if manner == "break-shield" else target.weapon.name
    breaks = dealt >= TO_BREAK[manner]
    if breaks and item == "shield":
        broken = (*target.broken, item)
        target = table.change(TARGET, replace(target, shield=False, lowered="", broken=broken))
    elif breaks:
        target = table.change(TARGET, target.disarmed())
    kind = "gear-breaks" if breaks else "gear-holds"
    if top:
        kind = f"top-{kind}"
    table.tell(kind, "V13", TARGET, item=item, dealt=dealt, least=TO_BREAK[manner], **facts)
    return target


def injuries(swing: Swing, target: Warrior) -> tuple[str, ...]:
    """V15: those that the weapon can do, and that he has still to suffer."""
    possible = [TAKE_EYE] if swing.missile else list(KIT.of(swing.weapon).injuries)
    if target.blind and TAKE_EYE in possible:
        possible.remove(TAKE_EYE)
    if target.disfigured and DISFIGURE in possible:
        possible.remove(DISFIGURE)
    return tuple(possible)


def _after_a_punch(table: Table, target: Warrior, knockout: bool) -> Warrior:
    """V16 to V18."""
    if target.down:
        spared = table.choose("mercy", "V16", ("spare", "kill")) == "spare"
        return table.change(TARGET, replace(target, spared=spared))
    if knockout:
        rounds = sum(table.roll(2, 6, "V18", "knockout"))
        target = table.change(TARGET, replace(target, senseless=rounds))
        table.tell("knocked-out", "V18", rounds=rounds)
    elif not target.senseless:
        table.on_board(_lock_in_brawl)
    return target


def _lock_in_brawl(live: LiveTable[Any]) -> None:
    """V17."""
    attacker, target = live.actor, live.target
    if all(figure.fighting and not in_brawl(figure) for figure in (attacker, target)):
        mark(live, attacker.id, BRAWL, target.id + 1)
        mark(live, target.id, BRAWL, attacker.id + 1)
        live.tell("locked", "V17")

"""What Vikings changes in the base rules (V2 to V18)."""

from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from game.core.battle import NOBODY, Step
from game.core.stage import Stage
from game.core.table import ACTOR, TARGET, Table
from game.rules.bx.blow import (
    Damage,
    Mod,
    Outcome,
    Rolled,
    Swing,
    mod,
    remark,
    roll_damage,
)
from game.rules.bx.marks import BRAWL, BxBattle, BxFigure, brawling_with, mark
from game.rules.bx.mode import RANGES, UNARMOURED, Mode, Phase
from game.rules.bx.vikings.kit import KIT
from game.rules.bx.vikings.maiming import NEED_BOTH_HANDS, choose_harm, harm
from game.rules.bx.warrior import DWARF, FIGHTER, FISTS, LAUNCHERS, THIEF, Calling, Warrior

AXES = ("battle-axe", "hand-axe")
CLEAVERS: tuple[str, ...] = (*AXES, "sword")
HAFTED = (*AXES, "spear", "bow")
QUIVER = 6
TO_BREAK = {"break-haft": 3, "break-shield": 5}
KNOCKOUT = 18
_RULES = {"break-haft": "V13", "break-shield": "V13", "escape": "V19"}
_MELEE = ("strike", "two-hands", "bash", "break-haft", "break-shield", "brawl", "escape", "draw")


class VikingsMode(Mode):
    callings = MappingProxyType(
        {
            "fighter": FIGHTER,
            "half-giant": Calling(10, body="half-giant"),
            "dwarf": DWARF,
            "thief": THIEF,
        }
    )
    kit = KIT
    two_handed = NEED_BOTH_HANDS
    ranges = MappingProxyType({**RANGES, "sling": (3, 6, 9)})
    phases = (Phase("missiles", "B9", ("shoot", "throw", "draw")), Phase("melee", "B4", _MELEE))
    before_initiative = (Step("rage", (0,)), Step("rage", (1,)))
    after_moves = ("drawn-on",)
    after_melee = ("frenzy",)
    after_slow = (Step("giants"), Step("waking"))
    fist_die = 3

    def in_both_hands(self, warrior: Warrior) -> bool:
        gripped = warrior.two_hands and warrior.weapon.name == "spear"
        return gripped or super().in_both_hands(warrior)

    def shield_in_hand(self, warrior: Warrior) -> bool:
        return super().shield_in_hand(warrior) and warrior.lowered != "two-hands"

    def shield(self, warrior: Warrior) -> list[Mod]:
        return [Mod(0, "shield down", "V12") if warrior.lowered else Mod(-2, "shield", "V2")]

    def headgear(self, warrior: Warrior) -> list[Mod]:
        return mod(-bool(warrior.headgear), "helmet", "V2")

    def armour(self, warrior: Warrior, swing: Swing | None = None) -> list[Mod]:
        if swing is None:
            return super().armour(warrior)
        if swing.manner in TO_BREAK:
            guard = self.guard(replace(warrior, shield=False), swing)
            return [Mod(UNARMOURED, "bare", "B3"), Mod(0, "armour ignored", "V13"), *guard]
        if swing.locked or swing.weapon == FISTS:
            ignored = Mod(0, "armour ignored", "V17" if swing.locked else "V16")
            return [Mod(UNARMOURED, "bare", "B3"), ignored, *self.guard(warrior, swing)]
        return super().armour(warrior, swing)

    def rule_for(self, swing: Swing) -> str:
        if swing.manner == "strike" and (swing.bash or swing.weapon == FISTS):
            return "V12" if swing.bash else "V16"
        return _RULES.get(swing.manner) or super().rule_for(swing)

    def weapon_rules(self, swing: Swing) -> tuple[str, ...]:
        if swing.weapon.name in LAUNCHERS:
            return ("V7",)
        return ("V5",) * (swing.missile or swing.two_hands)

    def commit(self, table: Table, swing: Swing, attacker: Warrior) -> Warrior:
        if swing.bash:
            return table.change(ACTOR, replace(attacker, lowered="bash"))
        if swing.two_hands and swing.weapon.name == "spear":
            return table.change(ACTOR, replace(attacker, lowered="two-hands"))
        if swing.missile and swing.weapon.name == "bow":
            return table.change(ACTOR, replace(attacker, arrows_shot=attacker.arrows_shot + 1))
        return super().commit(table, swing, attacker)

    def missile_refusal(self, warrior: Warrior, weapon: str) -> str:
        if warrior.berserk:
            return "A berserker uses no missiles (V11)."
        return "His quiver is empty (V7)." * (weapon == "bow" and warrior.arrows_shot >= QUIVER)

    def bonuses(self, swing: Swing, attacker: Warrior, target: Warrior) -> list[Mod]:
        cramped = swing.indoors and swing.weapon.name not in ("sax", "fists", "club")
        squint = (2 if swing.missile else 1) * bool(attacker.eyes_lost)
        return [
            *super().bonuses(swing, attacker, target),
            *mod(2 * swing.bash, "bash", "V12"),
            *mod(-2 * cramped, "indoors", "V6"),
            *mod(-squint, "lost eye", "V15"),
        ]

    def dice(self, swing: Swing, attacker: Warrior) -> Damage:
        dice = super().dice(swing, attacker)
        if swing.missile:
            return dice
        more = remark(swing.two_hands and not swing.indoors, "two hands", "V4")
        more += remark(attacker.berserk, "berserk", "V10")
        horns = swing.charge and attacker.headgear == "horned-helmet" and swing.manner == "strike"
        cramped = remark(swing.two_hands and swing.indoors, "no room for two hands", "V6")
        mods = (*more, *cramped, *remark(horns, "horns", "V3"))
        return Damage(dice.best_of * (1 + len(more)), mods, 3 * horns)

    def slow(self, swing: Swing, attacker: Warrior) -> str:
        return "" if attacker.berserk else super().slow(swing, attacker)

    def odds_keys(self, swing: Swing) -> tuple[str, ...]:
        return ("knockout",) * (swing.weapon == FISTS)

    def land(
        self, table: Table, swing: Swing, rolled: Rolled, attacker: Warrior, target: Warrior
    ) -> Outcome:
        if not rolled.hit or swing.manner == "escape":
            return Outcome(attacker, target, rolled.hit)
        damage, top = self.damage(swing, attacker), rolled.natural == 20
        if swing.manner in TO_BREAK:
            after = table.call(_hew, swing.manner, damage, top, target)
            return Outcome(attacker, after, True, breaks=after != target)
        use = choose_harm(table, damage, injuries(swing, target)) if top else ""
        target, dealt = harm(table, use, damage, swing.weapon.name, target)
        knockout = swing.weapon == FISTS and rolled.natural >= KNOCKOUT
        if swing.weapon == FISTS:
            target = table.call(_after_a_punch, target, knockout)
        return Outcome(attacker, target, True, dealt, knockout)

    def card_lines(self, battle: BxBattle, figure: BxFigure) -> list[tuple[str, str]]:
        warrior = figure.profile
        lines = []
        if any(weapon.name == "bow" for weapon in warrior.weapons):
            lines.append(("Arrows", f"{QUIVER - warrior.arrows_shot} of {QUIVER}"))
        if warrior.calling == "half-giant" and not warrior.berserk:
            lines.append(("Keeps calm", f"on {self.save(warrior)} or more"))
        return lines


def _hew(table: Table, manner: str, damage: Damage, top: bool, target: Warrior) -> Warrior:
    """V13."""
    dealt, facts = roll_damage(table, damage, top)
    gear = "shield" if manner == "break-shield" else target.weapon.name
    if breaks := dealt >= TO_BREAK[manner]:
        splintered = replace(target, shield=False, lowered="", broken=(*target.broken, gear))
        target = table.change(TARGET, splintered if gear == "shield" else target.disarmed())
    kind = "top-" * top + ("gear-breaks" if breaks else "gear-holds")
    table.tell(kind, "V13", TARGET, item=gear, dealt=dealt, least=TO_BREAK[manner], **facts)
    return target


def injuries(swing: Swing, target: Warrior) -> tuple[str, ...]:
    """V15: those that the weapon can do, and that he has still to suffer."""
    weapon = "missile" if swing.missile else swing.weapon.name
    possible = {
        "take-hand": weapon in CLEAVERS,
        "take-eye": weapon in ("sax", "spear", "sword", "missile") and not target.blind,
        "disfigure": weapon not in ("spear", "missile") and not target.disfigured,
    }
    return tuple(verb for verb, true in possible.items() if true)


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
        table.on_board(_lock)
    return target


def _lock(stage: Stage[Any]) -> None:
    both = stage.actor, stage.target
    if all(figure.fighting and brawling_with(figure) == NOBODY for figure in both):
        mark(stage, both[0].id, BRAWL, both[1].id + 1)
        mark(stage, both[1].id, BRAWL, both[0].id + 1)
        stage.tell("locked", "V17")

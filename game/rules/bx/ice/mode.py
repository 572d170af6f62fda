"""What Land of Ice changes in the base rules (L1 to L5, L7, L8, L11 to L13, L15 to L20)."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType

from msgspec.structs import replace

from game.core.battle import Step
from game.core.board import INCH, inches
from game.core.contact import gap
from game.core.modifiers import Modifier
from game.core.table import ACTOR, Table
from game.rules.bx.blow import AttackRoll, Damage, Outcome, Swing
from game.rules.bx.ice import pole_arms
from game.rules.bx.ice.kit import KIT, RUINED
from game.rules.bx.ice.weather import blizzard_between, weather_at
from game.rules.bx.marks import BxBattle, BxFigure, BxStage
from game.rules.bx.mode import Mode, Phase
from game.rules.bx.warrior import (
    CLUB,
    DWARF,
    ELF,
    FIGHTER,
    FISTS,
    MAGIC_USER,
    THIEF,
    Calling,
    Warrior,
    Weapon,
)

ADEPTS = ("magician", "alfr")  # L14: the classes whose talents come in normal order
ALONE = 3 * INCH  # L12
OUTSTANDING = 14  # L9, L14: the lowest outstanding score
_NEXT_DIE = {2: 3, 3: 4, 4: 6, 6: 8, 8: 10, 10: 12}  # L4
_MOUNTED_IN_CLEAR = {"horse": 8, "sled": 4}  # L18: inches
_MOUNTED_IN_SNOW = {"horse": 4, "sled": 6}


def people(warrior: Warrior) -> str:
    """L1."""
    if warrior.monster:
        return "monsters"
    return {"alfr": "alfar", "dvergr": "dvergar"}.get(warrior.calling, "northmen")


def sight(warrior: Warrior) -> int:
    """L7: how far he sees in a blizzard."""
    return INCH * (6 if people(warrior) in ("alfar", "dvergar") else 3)


def reputation(warrior: Warrior, before: str) -> int:
    """L9: in percent, before that people."""
    if before == "monsters" or not warrior.calling:
        return 0
    fame = 20 * (warrior.level - 1) + 2 * warrior.major_wounds
    fame += 5 * len([score for score in warrior.scores if score >= OUTSTANDING])
    if warrior.disfigured:  # F7
        fame += 10
    return fame if before == people(warrior) else fame // 2


def talents(warrior: Warrior) -> int:
    """L14: uses in a battle."""
    if warrior.calling in ("", "dvergr"):
        return 0
    uses = 0
    if warrior.scores.intelligence >= OUTSTANDING:
        uses += 1
    if warrior.calling in ADEPTS:
        uses += warrior.level
    return uses


class IceMode(Mode):
    callings = MappingProxyType(
        {
            "fighter": FIGHTER,
            "huntsman": Calling(hit_die=6),
            "skald": Calling(hit_die=6),
            "thief": THIEF,
            "magician": MAGIC_USER,
            "alfr": ELF,
            "dvergr": DWARF,
        }
    )
    kit = KIT
    phases = (
        Phase("missiles", "B9", ("shoot", "throw", "reload", "draw")),
        Phase("talents", "L14", ("mind-blow", "mend")),
        Phase("melee", "B4", ("strike", "defend", "draw")),
    )
    after_slow = (Step("last-talents"),)

    def thac0(self, warrior: Warrior) -> Modifier:
        if warrior.calling:
            return Modifier(20 - warrior.level, "THAC0", "L2")
        return super().thac0(warrior)

    def mounted_move(self, battle: BxBattle, rider: BxFigure) -> int:
        moves = _MOUNTED_IN_SNOW if weather_at(battle, rider.at) else _MOUNTED_IN_CLEAR
        return moves[rider.profile.mount]

    def shield(self, warrior: Warrior) -> Iterator[Modifier]:
        if warrior.calling == "fighter":
            yield Modifier(-2, "shield", "L5")
        else:
            yield from super().shield(warrior)
        if warrior.defending:
            yield Modifier(-2, "shield defence", "L19")

    def headgear(self, warrior: Warrior) -> Iterator[Modifier]:
        if helm := KIT.headgear_of(warrior):
            yield Modifier(-helm.ac_bonus, helm.name.replace("-", " "), "L5")

    def surprised_on(self, warrior: Warrior) -> int:
        """L8."""
        helm = KIT.headgear_of(warrior)
        if helm and helm.surprised_on:
            return helm.surprised_on
        return super().surprised_on(warrior)

    def weapon_rules(self, swing: Swing) -> tuple[str, ...]:
        return ("L4", "L11") if swing.two_hands and not swing.indoors else ("L4",)

    def pay_for_attack(self, table: Table, swing: Swing, attacker: Warrior) -> Warrior:
        if KIT.of(swing.weapon).needs_loading:  # L15
            return table.change(ACTOR, replace(attacker, unloaded=True))
        return _swap_hands_if_needed(table, super().pay_for_attack(table, swing, attacker))

    def missile_refusal(self, warrior: Warrior, weapon: Weapon) -> str:
        if warrior.unloaded and KIT.of(weapon).needs_loading:
            return "He must load it first (L15)."
        return ""

    def hit_modifiers(self, swing: Swing, attacker: Warrior, target: Warrior) -> Iterator[Modifier]:
        yield from super().hit_modifiers(swing, attacker, target)
        if attacker.calling == "fighter":
            yield Modifier(attacker.level, "fighter", "L3")
        if attacker.calling == "huntsman" and swing.missile:
            yield Modifier(attacker.level, "huntsman", "L3")
        if swing.weapon.plus:
            yield Modifier(swing.weapon.plus, "enchanted", "L4")
        if attacker.mount and not target.mount and _one_weapon_in_one_hand(swing, attacker):
            yield Modifier(+2, attacker.mount, "L18")
        if attacker.eyes_lost:
            yield Modifier(-2 if swing.missile else -1, "lost eye", "F7")
        if attacker.disfigured and not swing.missile:
            yield Modifier(-1, "spoilt face", "F7")

    def thief_modifiers(self, swing: Swing, thief: Warrior) -> Iterator[Modifier]:
        yield Modifier(thief.level, "unaware foe", "L3")

    def weapon_die(self, weapon: Weapon) -> int:
        """L4: one size larger for each plus."""
        die = super().weapon_die(weapon)
        for _ in range(weapon.plus):
            die = _NEXT_DIE.get(die, die)
        return die

    def dice(self, swing: Swing, attacker: Warrior) -> Damage:
        best_of, remarks = super().dice(swing, attacker).best_of, []
        if swing.weapon.plus:
            remarks.append(Modifier(0, "enchanted", "L4"))
        if _two_weapons(swing, attacker):
            best_of += (self.weapon_die(Weapon(attacker.off_hand)),)
            remarks.append(Modifier(0, "two weapons", "L20"))
        return Damage(best_of, tuple(remarks))

    def odds_keys(self, swing: Swing) -> tuple[str, ...]:
        return ("breaks",)

    def apply_roll(
        self, table: Table, swing: Swing, rolled: AttackRoll, attacker: Warrior, target: Warrior
    ) -> Outcome:
        if rolled.natural == 1 and not swing.missile and swing.weapon not in (FISTS, CLUB):  # L16
            after = table.call(_roll_breakage, attacker, target, _two_weapons(swing, attacker))
            return Outcome(after, target, breaks=after != attacker)
        return super().apply_roll(table, swing, rolled, attacker, target)

    def sight_refusal(self, battle: BxBattle, figure: BxFigure, other: BxFigure) -> str:
        far = sight(figure.profile)
        if blizzard_between(battle, figure.at, other.at) and gap(figure, other) > far:
            return f"{other.name} is lost in the blizzard: {figure.name} sees {inches(far)} (L7)."
        return super().sight_refusal(battle, figure, other)

    def slow(self, swing: Swing, attacker: Warrior) -> str:
        """L11, L13: only a pole arm indoors is slow."""
        return "L13" if swing.indoors and KIT.of(swing.weapon).long_reach else ""

    def initiative_bonus(self, battle: BxBattle, figure: BxFigure) -> int:
        """L12."""
        if figure.profile.calling != "fighter" or not figure.fighting:
            return 0
        friends = (friend for friend in battle.fighters(figure.side) if friend.id != figure.id)
        return 0 if any(gap(figure, f) <= ALONE for f in friends) else figure.profile.level

    def on_contact(self, live: BxStage, mover: BxFigure, met: list[BxFigure]) -> None:
        pole_arms.on_contact(live, mover, met)

    def before_turns(self, live: BxStage, scores: Mapping[int, int]) -> None:
        pole_arms.before_turns(live, scores)

    def card_lines(self, battle: BxBattle, figure: BxFigure) -> Iterator[tuple[str, str]]:
        warrior = figure.profile
        if warrior.weapon.plus:
            yield "Weapon", str(warrior.weapon)
        if uses := talents(warrior):
            yield "Talents", f"{warrior.talents} of {uses}"
        if weather_at(battle, figure.at) == "blizzard":
            yield "Sees", inches(sight(warrior))
        if figure.leader and not battle.round:
            yield "Reputation", f"{reputation(warrior, audience(battle, figure))}%"

    def printed_values(self, warrior: Warrior) -> Iterator[tuple[str, str]]:
        if talents(warrior):
            yield "Talents", f"{warrior.talents} at the start"
        if warrior.mount and warrior.own_move is None:
            clear, snow = _MOUNTED_IN_CLEAR[warrior.mount], _MOUNTED_IN_SNOW[warrior.mount]
            yield "Move", f'{clear}", or {snow}" in snow'


def leader_of(battle: BxBattle, side: int) -> BxFigure:
    return next(figure for figure in battle.side(side) if figure.leader)


def audience(battle: BxBattle, speaker: BxFigure) -> str:
    """L9: the people of the enemy's leader."""
    return people(leader_of(battle, 1 - speaker.side).profile)


def _one_weapon_in_one_hand(swing: Swing, attacker: Warrior) -> bool:
    """L18."""
    return not (swing.missile or swing.unarmed or swing.two_hands or attacker.off_hand)


def _two_weapons(swing: Swing, attacker: Warrior) -> bool:
    """L20."""
    return bool(attacker.off_hand) and not (swing.missile or swing.two_hands)


def _swap_hands_if_needed(table: Table, warrior: Warrior) -> Warrior:
    """L20: left with only the second weapon, he takes it in his good hand."""
    if warrior.off_hand and not any(weapon.name in KIT.one_handed for weapon in warrior.weapons):
        weapons = (Weapon(warrior.off_hand), *warrior.weapons)
        return table.change(ACTOR, replace(warrior, weapons=weapons, off_hand=""))
    return warrior


def _enchantment_holds(weapon: Weapon, target: Warrior) -> bool:
    """L17."""
    mighty_monster = not target.calling and target.level > 3 * weapon.plus
    return weapon.plus > target.weapon.plus and not mighty_monster


def _roll_breakage(table: Table, attacker: Warrior, target: Warrior, two_weapons: bool) -> Warrior:
    """L16, L17, L20: the attacker after a natural 1."""
    off_hand = two_weapons and table.roll(1, 2, "L20", "which-weapon")[0] == 2
    weapon = Weapon(attacker.off_hand) if off_hand else attacker.weapon
    if two_weapons:
        table.tell("which-weapon", "L20", item=weapon.name)
    if _enchantment_holds(weapon, target):
        table.tell("enchantment-holds", "L17", item=weapon.name)
        return attacker
    if by_face := KIT.of(weapon).remains:
        remains = by_face[table.roll(1, 6, "L16", "breakage")[0] - 1]
        kind = "weapon-ruined" if remains == RUINED else "weapon-shortened"
    else:
        remains, kind = RUINED, "weapon-snaps"
    if remains == weapon.name:
        table.tell("weapon-survives", "L16", item=weapon.name)
        return attacker
    broken = (*attacker.broken, weapon.name)
    if off_hand:
        attacker = replace(attacker, off_hand=remains, broken=broken)
    else:
        stump = () if remains == RUINED else (Weapon(remains, weapon.plus),)
        attacker = replace(attacker, weapons=stump + attacker.weapons[1:], broken=broken)
    attacker = _swap_hands_if_needed(table, table.change(ACTOR, attacker))
    table.tell(kind, "L16", item=weapon.name, remains=remains)
    return attacker

"""What Land of Ice changes in the base rules (L1 to L5, L7, L8, L11 to L13, L15 to L20)."""

from types import MappingProxyType

from msgspec.structs import replace

from game.core.battle import Step
from game.core.board import INCH, inches
from game.core.contact import engaged, gap
from game.core.table import ACTOR, Table
from game.rules.bx.blow import Damage, Mod, Outcome, Rolled, Swing, mod, remark
from game.rules.bx.ice.kit import KIT
from game.rules.bx.marks import TOGETHER, BxBattle, BxFigure, BxStage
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

WEATHERS = ("", "snowfall", "blizzard")
WEATHER = "weather"  # a mark of the battle's: a place in WEATHERS
ONE_HANDED = KIT.one_handed
ADEPTS = ("magician", "alfr")
ALONE = 3 * INCH
_DICE = (4, 6, 8, 10, 12)
_WEAPON_DICE = {"dagger": 4, "pole-arm": 8, "crossbow": 8}
# What each face of the d6 leaves of a weapon. Any other is ruined with no roll.
_REMAINS = {
    "battle-axe": ("", "", "", "", "battle-axe", "battle-axe"),
    "short-sword": ("", "", "", "dagger", "dagger", "dagger"),
    "sword": ("", "", "dagger", "dagger", "short-sword", "short-sword"),
}


def weather(battle: BxBattle) -> str:
    return WEATHERS[battle.marks.get(WEATHER, 0)]


def under_sky(battle: BxBattle, sky: str | None) -> BxBattle:
    return battle.marked(WEATHER, WEATHERS.index(sky) if sky in WEATHERS else 0)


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
    fame += 5 * sum(score >= 14 for score in warrior.scores)
    return fame if before == people(warrior) else fame // 2


def talents(warrior: Warrior) -> int:
    """L14: uses in a battle."""
    if warrior.calling in ("", "dvergr"):
        return 0
    return (warrior.scores.intelligence >= 14) + warrior.level * (warrior.calling in ADEPTS)


class IceMode(Mode):
    callings = MappingProxyType(
        {
            "fighter": FIGHTER,
            "huntsman": Calling(6),
            "skald": Calling(6),
            "thief": THIEF,
            "magician": MAGIC_USER,
            "alfr": ELF,
            "dvergr": DWARF,
        }
    )
    kit = KIT
    two_handed = ("pole-arm", "bow", "crossbow")
    phases = (
        Phase("missiles", "B9", ("shoot", "throw", "reload", "draw")),
        Phase("talents", "L14", ("mind-blow", "mend")),
        Phase("melee", "B4", ("strike", "defend", "draw")),
    )
    after_slow = (Step("last-talents"),)

    def thac0(self, warrior: Warrior) -> Mod:
        return Mod(20 - warrior.level, "THAC0", "L2") if warrior.calling else super().thac0(warrior)

    def pace(self, battle: BxBattle, warrior: Warrior) -> int:
        if warrior.own_move is not None:
            return super().pace(battle, warrior)
        clear, snow = {"horse": (8, 4), "sled": (4, 6)}.get(warrior.mount, (4, 4))
        return INCH * (snow if weather(battle) else clear)

    def shield(self, warrior: Warrior) -> list[Mod]:
        parts = (
            [Mod(-2, "shield", "L5")] if warrior.calling == "fighter" else super().shield(warrior)
        )
        return parts + mod(-2 * warrior.defending, "shield defence", "L19")

    def headgear(self, warrior: Warrior) -> list[Mod]:
        return mod(-bool(warrior.headgear), "full helm", "L5")

    def surprised_on(self, warrior: Warrior) -> int:
        return 3 if warrior.headgear else 2

    def paired(self, swing: Swing, attacker: Warrior) -> bool:
        """L20: whether he fights with two weapons."""
        return bool(attacker.off_hand) and not (swing.missile or swing.two_hands)

    def weapon_rules(self, swing: Swing) -> tuple[str, ...]:
        return ("L4", "L11") if swing.two_hands and not swing.indoors else ("L4",)

    def commit(self, table: Table, swing: Swing, attacker: Warrior) -> Warrior:
        if swing.weapon.name == "crossbow":
            return table.change(ACTOR, replace(attacker, unloaded=True))
        return _rearmed(table, super().commit(table, swing, attacker))

    def missile_refusal(self, warrior: Warrior, weapon: str) -> str:
        return "He must load it first (L15)." * (weapon == "crossbow" and warrior.unloaded)

    def bonuses(self, swing: Swing, attacker: Warrior, target: Warrior) -> list[Mod]:
        skilled = attacker.calling == "fighter" or (
            attacker.calling == "huntsman" and swing.missile
        )
        single = not (
            swing.missile or swing.two_hands or attacker.off_hand or swing.weapon == FISTS
        )
        riding = bool(attacker.mount) and not target.mount and single
        return [
            *super().bonuses(swing, attacker, target),
            *mod(attacker.level * skilled, attacker.calling, "L3"),
            *mod(swing.weapon.plus, "enchanted", "L4"),
            *mod(2 * riding, attacker.mount, "L18"),
        ]

    def stealth(self, swing: Swing, thief: Warrior) -> list[Mod]:
        return mod(thief.level, "unaware foe", "L3")

    def weapon_die(self, swing: Swing) -> int:
        size = _DICE.index(_WEAPON_DICE.get(swing.weapon.name, 6)) + swing.weapon.plus
        return _DICE[min(size, len(_DICE) - 1)]

    def dice(self, swing: Swing, attacker: Warrior) -> Damage:
        dice = super().dice(swing, attacker)
        mods = remark(swing.weapon.plus, "enchanted", "L4")
        if not self.paired(swing, attacker):
            return dice._replace(mods=tuple(mods))
        second = self.weapon_die(Swing(Weapon(attacker.off_hand)))
        return Damage((*dice.best_of, second), (*mods, Mod(0, "two weapons", "L20")))

    def odds_keys(self, swing: Swing) -> tuple[str, ...]:
        return ("breaks",)

    def land(
        self, table: Table, swing: Swing, rolled: Rolled, attacker: Warrior, target: Warrior
    ) -> Outcome:
        if rolled.natural != 1 or swing.missile or swing.weapon in (FISTS, CLUB):
            return super().land(table, swing, rolled, attacker, target)
        after = table.call(_mishap, attacker, target, self.paired(swing, attacker))
        return Outcome(after, target, breaks=after != attacker)

    def sight_refusal(self, battle: BxBattle, figure: BxFigure, other: BxFigure) -> str:
        if weather(battle) == "blizzard" and gap(figure, other) > (far := sight(figure.profile)):
            return f"{other.name} is lost in the blizzard: {figure.name} sees {inches(far)} (L7)."
        return super().sight_refusal(battle, figure, other)

    def slow(self, swing: Swing, attacker: Warrior) -> str:
        return "L13" * (swing.weapon.name == "pole-arm" and swing.indoors)

    def initiative_bonus(self, battle: BxBattle, figure: BxFigure) -> int:
        """L12."""
        if figure.profile.calling != "fighter" or not figure.fighting:
            return 0
        friends = (friend for friend in battle.fighters(figure.side) if friend.id != figure.id)
        return 0 if any(gap(figure, f) <= ALONE for f in friends) else figure.profile.level

    def on_contact(self, stage: BxStage, mover: BxFigure, met: list[BxFigure]) -> None:
        """L13. In his own turn a pole arm that comes up strikes first anyway."""
        battle = stage.battle
        pairs = [(foe, mover) for foe in met] + [(mover, met[0])] * (TOGETHER in battle.marks)
        pairs = [
            (holder, foe)
            for holder, foe in pairs
            if holder.profile.weapon.name == "pole-arm" and not engaged(battle, holder)
        ]
        if pairs:
            stage.push(
                *(Step("pole-arm", (holder.id, foe.id)) for holder, foe in pairs),
                Step("casualties", tuple(foe.id for _, foe in pairs)),
            )

    def card_lines(self, battle: BxBattle, figure: BxFigure) -> list[tuple[str, str]]:
        warrior = figure.profile
        lines = {
            "Weapon": str(warrior.weapon) * bool(warrior.weapon.plus),
            "Talents": f"{warrior.talents} of {talents(warrior)}" * bool(talents(warrior)),
            "Sees": inches(sight(warrior)) * (weather(battle) == "blizzard"),
        }
        if figure.leader and not battle.round:
            lines["Reputation"] = f"{reputation(warrior, audience(battle, figure))}%"
        return [(label, value) for label, value in lines.items() if value]


def audience(battle: BxBattle, speaker: BxFigure) -> str:
    """The people of the enemy's leader."""
    return people(next(f for f in battle.side(1 - speaker.side) if f.leader).profile)


def _rearmed(table: Table, warrior: Warrior) -> Warrior:
    """A man left with nothing to pair with his off-hand weapon takes it in his good hand."""
    if warrior.off_hand and not any(weapon.name in ONE_HANDED for weapon in warrior.weapons):
        weapons = (Weapon(warrior.off_hand), *warrior.weapons)
        return table.change(ACTOR, replace(warrior, weapons=weapons, off_hand=""))
    return warrior


def _mishap(table: Table, attacker: Warrior, target: Warrior, paired: bool) -> Warrior:
    """L16, L17, L20: a natural 1."""
    left = paired and table.roll(1, 2, "L20", "which-weapon")[0] == 2
    weapon = Weapon(attacker.off_hand) if left else attacker.weapon
    if paired:
        table.tell("which-weapon", "L20", item=weapon.name)
    mighty = not target.calling and target.level > 3 * weapon.plus
    if weapon.plus > target.weapon.plus and not mighty:
        table.tell("enchantment-holds", "L17", item=weapon.name)
        return attacker
    faces = _REMAINS.get(weapon.name)
    remains = faces[table.roll(1, 6, "L16", "breakage")[0] - 1] if faces else ""
    if remains == weapon.name:
        table.tell("weapon-survives", "L16", item=weapon.name)
        return attacker
    broken = (*attacker.broken, weapon.name)
    if left:
        attacker = replace(attacker, off_hand=remains, broken=broken)
    else:
        stump = (Weapon(remains, weapon.plus),) if remains else ()
        attacker = replace(attacker, weapons=stump + attacker.weapons[1:], broken=broken)
    attacker = _rearmed(table, table.change(ACTOR, attacker))
    kind = "weapon-shortened" if remains else "weapon-ruined" if faces else "weapon-snaps"
    table.tell(kind, "L16", item=weapon.name, remains=remains)
    return attacker

"""What a B/X figure's miniature shows (T10)."""

from game.core.colours import paint_on_table
from game.core.model import Model
from game.core.victory import carrying
from game.rules.bx.marks import BxBattle, BxFigure
from game.rules.bx.mode import Mode
from game.rules.bx.warrior import FISTS, Warrior


def miniature(mode: Mode, battle: BxBattle, figure: BxFigure) -> Model:
    warrior, kit = figure.profile, mode.kit
    weapon = mode.weapon_in_hand(figure)
    armed = weapon != FISTS
    both_hands = armed and (mode.in_both_hands(warrior) or warrior.lowered == "two-hands")
    spares = [each.name for each in warrior.weapons]
    if weapon.name in spares:
        spares.remove(weapon.name)
    if both_hands and warrior.off_hand:
        spares.append(warrior.off_hand)
    signs = {
        "leader": figure.leader,
        "wounded": warrior.lost,
        "berserk": warrior.berserk,
        "parrying": warrior.defending,
        "two-hands": both_hands and kit.of(weapon).either_grip,
        "broken-weapon": any(piece != "shield" for piece in warrior.broken),
        "enchanted": warrior.weapon.plus,
        "lost-hand": warrior.hands_lost,
        "lost-eye": warrior.eyes_lost,
        "disfigured": warrior.disfigured,
        "loot": carrying(battle, figure),
    }
    return Model(
        side=figure.side,
        name=battle.recruit(figure).face,
        radius=figure.radius,
        body="ogre" if warrior.monster else mode.calling(warrior).body,
        weapon=kit.shape(weapon.name) if armed else "",
        off_hand="" if both_hands else kit.shape(warrior.off_hand),
        spares=tuple(map(kit.shape, spares)),
        shield=_shield(warrior, both_hands),
        armour=kit.shape(warrior.armour),
        headgear=kit.shape(warrior.headgear),
        mount=warrior.mount,
        signs=tuple(sign for sign, shown in signs.items() if shown),
        paint=paint_on_table(battle.setup, figure.side, battle.recruit(figure)),
    )


def _shield(warrior: Warrior, both_hands: bool) -> str:
    if "shield" in warrior.broken:
        return "broken"
    if not warrior.shield:
        return ""
    return "slung" if both_hands else "held"

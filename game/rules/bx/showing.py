"""A B/X figure's card and miniature."""

from game.core.battle import NOBODY
from game.core.board import inches
from game.core.cards import Card
from game.core.model import Model
from game.core.victory import carrying
from game.rules.bx import words
from game.rules.bx.blow import Swing, number, signed, total
from game.rules.bx.casualties import fearless
from game.rules.bx.marks import (
    CHARGED,
    OWED,
    SURPRISED,
    WAKES,
    BxBattle,
    BxFigure,
    brawling_with,
    declared,
)
from game.rules.bx.mode import Mode
from game.rules.bx.warrior import FISTS, LAUNCHERS, Warrior, Weapon


def _status(battle: BxBattle, figure: BxFigure) -> tuple[str, ...]:
    warrior, marks = figure.profile, figure.marks
    states = {
        "Fleeing": figure.fate == "fleeing",
        f"Out cold to round {marks.get(WAKES, battle.round)}": figure.fate == "senseless",
        "Surprised": SURPRISED in marks,
        "Unaware": warrior.unaware,
        "Blind": warrior.blind,
        "Berserk": warrior.berserk,
        "Brawling": brawling_with(figure) != NOBODY,
        "Acts last": declared(figure),
        "Charging": CHARGED in marks,
        "Attack spent": OWED in marks,
        "Defending": warrior.defending,
        "Shield down": warrior.lowered and warrior.shield,
        "One hand": warrior.hands_lost == 1,
        "One eye": warrior.eyes_lost == 1,
        "Disfigured": warrior.disfigured,
        "Unloaded": warrior.unloaded,
        "No shield": "shield" in warrior.broken,
        "Disarmed": warrior.weapon == FISTS and set(warrior.broken) - {"shield"},
        "Mounted": warrior.mount,
    }
    return tuple(word for word, true in states.items() if true)


def _rank(warrior: Warrior) -> tuple[str, str]:
    if warrior.calling:
        return warrior.calling.capitalize(), f"level {warrior.level}"
    if not warrior.level:
        return "Follower", "ordinary man"
    dice = "1 hit die" if warrior.level == 1 else f"{warrior.level} hit dice"
    return "Monster" if warrior.monster else "Follower", dice


def _in_hand(figure: BxFigure) -> Weapon:
    warrior = figure.profile
    return warrior.weapon if brawling_with(figure) == NOBODY else warrior.at_close_quarters


def _usual_swing(mode: Mode, battle: BxBattle, figure: BxFigure) -> Swing:
    """With what he holds, where he stands."""
    warrior, weapon = figure.profile, _in_hand(figure)
    indoors = battle.ground.indoors(figure.at)
    if weapon.name in LAUNCHERS:
        return Swing(weapon, "missile", indoors=indoors)
    two_hands = weapon == warrior.weapon and mode.in_both_hands(warrior)
    return Swing(weapon, two_hands=two_hands, indoors=indoors)


def card(mode: Mode, battle: BxBattle, figure: BxFigure) -> Card:
    warrior = figure.profile
    swing = _usual_swing(mode, battle, figure)
    bonus = total(mode.bonuses(swing, warrior, warrior))
    never = fearless(figure) or battle.setup.switches["morale"] == "off"
    lines = [
        _rank(warrior),
        ("AC", number(mode.armour_class(warrior))),
        ("THAC0", f"{mode.thac0(warrior).value}" + f", {signed(bonus)} to hit" * bool(bonus)),
        ("Damage", str(mode.damage(swing, warrior))),
        ("Move", inches(mode.pace(battle, warrior))),
        ("Morale", "never runs" if never else str(warrior.nerve)),
        ("Str, Dex", f"{warrior.scores.strength}, {warrior.scores.dexterity}"),
        *mode.card_lines(battle, figure),
    ]
    kit, status = tuple(words.gear(warrior)), _status(battle, figure)
    return Card(warrior.hp, warrior.start, kit, status, tuple(lines), warrior.blind)


def model(mode: Mode, battle: BxBattle, figure: BxFigure) -> Model:
    warrior = figure.profile
    held = _in_hand(figure).name.removesuffix(FISTS.name)
    names = [weapon.name for weapon in warrior.weapons]
    if held in names:
        names.remove(held)
    both_hands = bool(held) and (mode.in_both_hands(warrior) or warrior.lowered == "two-hands")
    signs = {
        "leader": figure.leader,
        "wounded": warrior.lost,
        "berserk": warrior.berserk,
        "parrying": warrior.defending,
        "two-hands": both_hands and held == "spear",
        "broken-weapon": any(piece != "shield" for piece in warrior.broken),
        "enchanted": warrior.weapon.plus,
        "lost-hand": warrior.hands_lost,
        "lost-eye": warrior.eyes_lost,
        "disfigured": warrior.disfigured,
        "loot": carrying(battle, figure),
    }
    shield = ("slung" if both_hands else "held") * warrior.shield
    return Model(
        side=figure.side,
        name=battle.recruit(figure).name,
        radius=figure.radius,
        body="ogre" if warrior.monster else mode.calling(warrior).body,
        weapon=held,
        off_hand="" if both_hands else warrior.off_hand,
        spares=(*names, *[warrior.off_hand] * bool(both_hands and warrior.off_hand)),
        shield="broken" if "shield" in warrior.broken else shield,
        armour=warrior.armour,
        headgear=warrior.headgear,
        mount=warrior.mount,
        signs=tuple(sign for sign, true in signs.items() if true),
        paint=battle.recruit(figure).paint,
    )

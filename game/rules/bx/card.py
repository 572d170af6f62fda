"""A B/X figure's card."""

from msgspec.structs import replace

from game.core.board import inches
from game.core.cards import Card
from game.core.modifiers import signed, total
from game.rules.bx import words
from game.rules.bx.blow import Swing, number
from game.rules.bx.casualties import checks_morale
from game.rules.bx.marks import (
    CHARGED,
    NEXT_ATTACK_SPENT,
    SURPRISED,
    WAKES,
    BxBattle,
    BxFigure,
    declared,
    in_brawl,
)
from game.rules.bx.mode import Mode
from game.rules.bx.warrior import FISTS, Warrior


def _status(battle: BxBattle, figure: BxFigure) -> tuple[str, ...]:
    warrior, marks = figure.profile, figure.marks
    states = {
        "Fleeing": figure.fate == "fleeing",
        f"Out cold to round {marks.get(WAKES, battle.round)}": figure.fate == "senseless",
        "Surprised": SURPRISED in marks,
        "Unaware": warrior.unaware,
        "Blind": warrior.blind,
        "Berserk": warrior.berserk,
        "Brawling": in_brawl(figure),
        "Acts last": declared(figure),
        "Charging": CHARGED in marks,
        "Attack spent": NEXT_ATTACK_SPENT in marks,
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
    return tuple(word for word, shown in states.items() if shown)


def _rank(warrior: Warrior) -> tuple[str, str]:
    if warrior.calling:
        return warrior.calling.capitalize(), f"level {warrior.level}"
    if not warrior.level:
        return "Follower", "ordinary man"
    dice = "1 hit die" if warrior.level == 1 else f"{warrior.level} hit dice"
    return "Monster" if warrior.monster else "Follower", dice


def _usual_swing(mode: Mode, battle: BxBattle, figure: BxFigure) -> Swing:
    """An attack with the weapon in his hand, from where he stands."""
    warrior, weapon = figure.profile, mode.weapon_in_hand(figure)
    indoors = battle.ground.indoors(figure.at)
    if mode.kit.of(weapon).launcher:
        return Swing(weapon, "missile", indoors=indoors)
    two_hands = weapon == warrior.weapon and mode.in_both_hands(warrior)
    return Swing(weapon, two_hands=two_hands, indoors=indoors, locked=in_brawl(figure))


def _lines(mode: Mode, battle: BxBattle, figure: BxFigure, swing: Swing) -> list[tuple[str, str]]:
    warrior = figure.profile
    thac0 = str(mode.thac0(warrior).amount)
    if bonus := total(mode.hit_modifiers(swing, warrior, warrior)):
        thac0 += f", {signed(bonus)} to hit"
    return [
        _rank(warrior),
        ("AC", number(mode.armour_class(warrior))),
        ("THAC0", thac0),
        ("Damage", str(mode.damage(swing, warrior))),
        ("Move", inches(mode.pace(battle, figure))),
        ("Morale", str(warrior.current_morale) if checks_morale(battle, figure) else "never runs"),
        ("Str, Dex", f"{warrior.scores.strength}, {warrior.scores.dexterity}"),
        *mode.card_lines(battle, figure),
    ]


def card(mode: Mode, battle: BxBattle, figure: BxFigure) -> Card:
    warrior = figure.profile
    lines = _lines(mode, battle, figure, _usual_swing(mode, battle, figure))
    kit, status = tuple(words.gear(warrior)), _status(battle, figure)
    return Card(warrior.hp, warrior.start, kit, status, tuple(lines), warrior.blind)


def printed_lines(mode: Mode, battle: BxBattle, figure: BxFigure) -> tuple[tuple[str, str], ...]:
    """Without what depends on where he stands, or lasts only for a turn."""
    warrior = replace(figure.profile, defending=False, lowered="")
    figure = replace(figure, profile=warrior)
    swing = _usual_swing(mode, battle, figure)._replace(indoors=False)
    lines = dict(_lines(mode, battle, figure, swing)) | dict(mode.printed_values(warrior))
    if len(warrior.weapons) > 1:
        lines["Damage"] += f" ({swing.weapon})"
    return tuple(lines.items())

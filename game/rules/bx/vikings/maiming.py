"""What a natural 20 may do, and the odds of each choice (V14, V15)."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from game.core.actions import Plain
from game.core.cards import Odds, percent
from game.core.chances import chances
from game.core.questions import Choice
from game.core.stage import Stage
from game.core.table import TARGET, Table
from game.rules.bx.attacks import pair
from game.rules.bx.blow import Damage, Mod, Outcome, total, wound
from game.rules.bx.casualties import fearless
from game.rules.bx.marks import SHAKEN, BxBattle, BxFigure, mark, unmarked
from game.rules.bx.odds import read_off
from game.rules.bx.warrior import Warrior

TOP = "top-damage"
NEED_BOTH_HANDS = ("battle-axe", "bow")
_EFFECTS = {
    "take-hand": ("A hand", "no shield, bow or two hands"),
    "take-eye": ("An eye", "−1 in melee, −2 with missiles"),
    "disfigure": ("The face", "checks morale, then 2 lower"),
}
_UNSHAKEN = {"disfigure": ("The face", "only a scar: never runs")}
# Marks that the attacker has only while he chooses: the dice in his hand, and each injury on offer.
_CHOOSING = "maim-"
_DICE = tuple(_CHOOSING + part for part in ("die", "dice", "bonus", "extra", "doubled"))


def choose_harm(table: Table, damage: Damage, injuries: tuple[str, ...]) -> str:
    """V14: top damage, or one of these injuries."""
    if not injuries:
        return TOP
    table.on_board(partial(_hold_dice, damage, injuries))
    use = table.choose("maim", "V14", (TOP, *injuries))
    table.on_board(lambda stage: stage.put(unmarked(stage.actor, _CHOOSING)))
    return use


def _hold_dice(damage: Damage, injuries: tuple[str, ...], stage: Stage[Any]) -> None:
    dice = damage.best_of
    values = dice[0], len(dice), total(damage.mods), damage.extra, int(damage.doubled)
    for name, value in zip(_DICE, values, strict=True):
        mark(stage, stage.actor.id, name, value)
    for injury in injuries:
        mark(stage, stage.actor.id, _CHOOSING + injury)


def _dice_held(figure: BxFigure) -> Damage | None:
    die, count, bonus, extra, doubled = (figure.marks.get(name, 0) for name in _DICE)
    return Damage((die,) * count, (Mod(bonus, "", "B2"),), extra, bool(doubled)) if die else None


def harm(
    table: Table, use: str, damage: Damage, cause: str, target: Warrior
) -> tuple[Warrior, int]:
    """The target after a hit, and its damage. `use` is what was chosen on a natural 20."""
    dealt = table.call(wound, target, damage, cause, use == TOP)
    target = target.hurt(dealt)
    return _maim(table, use, target) if use in _EFFECTS else target, dealt


def one_handed(warrior: Warrior) -> Warrior:
    weapons = tuple(weapon for weapon in warrior.weapons if weapon.name not in NEED_BOTH_HANDS)
    return replace(warrior, weapons=weapons, shield=False, two_hands=False, lowered="")


def _maim(table: Table, injury: str, target: Warrior) -> Warrior:
    if injury == "take-hand":
        target, kind = replace(one_handed(target), hands_lost=target.hands_lost + 1), "loses-hand"
    elif injury == "take-eye":
        target = replace(target, eyes_lost=target.eyes_lost + 1)
        kind = "blinded" if target.blind else "loses-eye"
    else:
        table.on_board(_shake)
        target, kind = replace(target, disfigured=True), "disfigured"
    table.change(TARGET, target)
    table.tell(kind, "V15")
    return target


def _shakeable(battle: BxBattle, figure: BxFigure) -> bool:
    return battle.setup.switches["morale"] != "off" and not fearless(figure)


def _shake(stage: Stage[Any]) -> None:
    victim = stage.target
    if _shakeable(stage.battle, victim):
        mark(stage, victim.id, SHAKEN, max(1, victim.profile.nerve))


class Maim(Plain[Warrior]):
    """One use of a natural 20. Its odds name the other uses too, to weigh it against."""

    does = "has a natural 20 on"

    def odds(self, battle: BxBattle, choice: Choice) -> Odds | None:
        figure, victim = pair(battle, choice)
        if (damage := _dice_held(figure)) is None:
            return None

        def of(use: str) -> Odds:
            results = tuple(
                (Outcome(figure.profile, after, True, dealt), chance)
                for (after, dealt), chance in chances(harm, use, damage, "", victim.profile)
            )
            return read_off(results, ("mean_damage", "kill"), "")

        offered = [use for use in _EFFECTS if _CHOOSING + use in figure.marks]
        if self.verb == TOP:
            summary = f"Top damage: {damage.top}, against {victim.profile.hp} hit points."
            other = "Or maim", f"{damage}, kills {percent(of(offered[0]).chances['kill'])}"
        else:
            summary = f"{str(damage).capitalize()}, and {_EFFECTS[self.verb][0].lower()}."
            other = "Or top damage", f"{damage.top}, kills {percent(of(TOP).chances['kill'])}"
        effects = _EFFECTS if _shakeable(battle, victim) else _EFFECTS | _UNSHAKEN
        workings = (other, *(effects[use] for use in offered))
        return replace(of(self.verb), summary=summary, workings=workings)

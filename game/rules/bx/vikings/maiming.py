"""What a natural 20 may do, and the odds of each choice (V14, V15)."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from game.core.actions import Plain
from game.core.cards import Odds, percent
from game.core.chances import chances
from game.core.live_table import LiveTable
from game.core.modifiers import Modifier, total
from game.core.questions import Choice
from game.core.table import TARGET, Table
from game.rules.bx.attacks import actor_and_target
from game.rules.bx.blow import Damage, Outcome, wound
from game.rules.bx.casualties import checks_morale
from game.rules.bx.marks import MORALE_DUE, BxBattle, BxFigure, mark, unmarked
from game.rules.bx.odds import odds_of
from game.rules.bx.vikings.kit import DISFIGURE, KIT, TAKE_EYE, TAKE_HAND
from game.rules.bx.warrior import Warrior

TOP_DAMAGE = "top-damage"
_EFFECTS = {
    TAKE_HAND: ("A hand", "no shield, bow or two hands"),
    TAKE_EYE: ("An eye", "−1 in melee, −2 with missiles"),
    DISFIGURE: ("The face", "checks morale, then 2 lower"),
}
_EFFECTS_WITHOUT_MORALE = {DISFIGURE: ("The face", "only a scar: never runs")}
# While the attacker chooses, marks hold his damage dice and the injuries on offer, for the odds.
_CHOOSING = "maim-"
_DICE = tuple(_CHOOSING + part for part in ("die", "dice", "bonus", "extra", "doubled"))


def choose_harm(table: Table, damage: Damage, injuries: tuple[str, ...]) -> str:
    """V14: top damage, or one of these injuries."""
    if not injuries:
        return TOP_DAMAGE
    table.on_board(partial(_mark_dice, damage, injuries))
    use = table.choose("maim", "V14", (TOP_DAMAGE, *injuries))
    table.on_board(lambda live: live.put(unmarked(live.actor, _CHOOSING)))
    return use


def _mark_dice(damage: Damage, injuries: tuple[str, ...], live: LiveTable[Any]) -> None:
    dice, doubled = damage.best_of, 1 if damage.doubled else 0
    values = dice[0], len(dice), total(damage.modifiers), damage.added_die, doubled
    for name, value in zip(_DICE, values, strict=True):
        mark(live, live.actor.id, name, value)
    for injury in injuries:
        mark(live, live.actor.id, _CHOOSING + injury)


def _marked_dice(figure: BxFigure) -> Damage | None:
    die, count, bonus, extra, doubled = (figure.marks.get(name, 0) for name in _DICE)
    if not die:
        return None
    return Damage((die,) * count, (Modifier(bonus, "", "B2"),), extra, bool(doubled))


def harm(
    table: Table, use: str, damage: Damage, cause: str, target: Warrior
) -> tuple[Warrior, int]:
    """The target after a hit, and its damage. `use` is what was chosen on a natural 20."""
    dealt = table.call(wound, target, damage, cause, use == TOP_DAMAGE)
    target = target.hurt(dealt)
    if use in _EFFECTS:
        target = maim(table, use, target)
    return target, dealt


def one_handed(warrior: Warrior) -> Warrior:
    """V15: without the kit that takes a second hand."""
    weapons = tuple(weapon for weapon in warrior.weapons if not KIT.of(weapon).two_handed)
    return replace(warrior, weapons=weapons, shield=False, two_hands=False, lowered="")


def maim(table: Table, injury: str, target: Warrior) -> Warrior:
    if injury == TAKE_HAND:
        target, kind = replace(one_handed(target), hands_lost=target.hands_lost + 1), "loses-hand"
    elif injury == TAKE_EYE:
        target = replace(target, eyes_lost=target.eyes_lost + 1)
        kind = "blinded" if target.blind else "loses-eye"
    else:
        table.on_board(_call_for_morale_check)
        target, kind = replace(target, disfigured=True), "disfigured"
    table.change(TARGET, target)
    table.tell(kind, "V15")
    return target


def _call_for_morale_check(live: LiveTable[Any]) -> None:
    victim = live.target
    if checks_morale(live.battle, victim):
        mark(live, victim.id, MORALE_DUE, max(1, victim.profile.current_morale))


class Maim(Plain[Warrior]):
    """One use of a natural 20. Its odds name the other uses too, to weigh it against."""

    does = "has a natural 20 on"

    def odds(self, battle: BxBattle, choice: Choice) -> Odds | None:
        figure, victim = actor_and_target(battle, choice)
        if (damage := _marked_dice(figure)) is None:
            return None

        def of(use: str) -> Odds:
            results = tuple(
                (Outcome(figure.profile, after, hit=True, damage=dealt), chance)
                for (after, dealt), chance in chances(harm, use, damage, "", victim.profile)
            )
            return odds_of(results, ("mean_damage", "kill"), "")

        offered = [use for use in _EFFECTS if _CHOOSING + use in figure.marks]
        if self.verb == TOP_DAMAGE:
            summary = f"Top damage: {damage.top}, against {victim.profile.hp} hit points."
            other = "Or maim", f"{damage}, kills {percent(of(offered[0]).chances['kill'])}"
        else:
            summary = f"{str(damage).capitalize()}, and {_EFFECTS[self.verb][0].lower()}."
            other = (
                "Or top damage",
                f"{damage.top}, kills {percent(of(TOP_DAMAGE).chances['kill'])}",
            )
        effects = _EFFECTS
        if not checks_morale(battle, victim):
            effects = _EFFECTS | _EFFECTS_WITHOUT_MORALE
        workings = (other, *(effects[use] for use in offered))
        return replace(of(self.verb), summary=summary, workings=workings)

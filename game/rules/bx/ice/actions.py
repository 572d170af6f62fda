"""Talents, loading and shield defence (L14, L15, L19), and the standing orders for them."""

from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from game.core.actions import Action, Aim, Plain
from game.core.battle import Step
from game.core.board import INCH, inches
from game.core.cards import ASK, NEVER, Odds, Order
from game.core.chances import chances, expected
from game.core.contact import engaged, gap, in_contact
from game.core.questions import Choice
from game.core.table import ACTOR, TARGET, Table
from game.rules.bx.attacks import Attack, ModeAction, Strike, actor_and_target, resolve
from game.rules.bx.blow import Damage, Outcome, wound
from game.rules.bx.casualties import queue_casualties
from game.rules.bx.ice.kit import KIT
from game.rules.bx.ice.meeting import Boast
from game.rules.bx.ice.mode import ADEPTS, talents
from game.rules.bx.marks import (
    ACTED,
    ENEMY_HAS_ACTED,
    SLOW_PHASE,
    BxBattle,
    BxFigure,
    BxStage,
    declare,
    declared,
    mark,
    no_attack_reason,
)
from game.rules.bx.mode import Mode
from game.rules.bx.odds import HARMFUL, odds_of
from game.rules.bx.turn import simultaneously
from game.rules.bx.warrior import Warrior, Weapon

MIND_REACH = 6 * INCH
ORDERS = (
    Order("idle", "Idle shields", {"defend": "Defend", NEVER: "Do nothing", ASK: "Ask me"}),
    Order("reload", "Empty crossbows", {"reload": "Load", ASK: "Ask me"}),
    Order("talent", "Warriors' talents", {ASK: "Ask me", NEVER: "Save them"}),
)


def _spend_talent(table: Table, adept: Warrior) -> Warrior:
    return table.change(ACTOR, replace(adept, talents=adept.talents - 1))


def mind_blow(table: Table, adept: Warrior, target: Warrior, save: int) -> Outcome:
    adept = _spend_talent(table, adept)
    saved = table.roll(1, 20, "L14", "save", TARGET)[0] >= save
    kind = "mind-resists" if saved else "mind-reels"
    table.tell(kind, "L14", TARGET, test="at least", need=save, passed=saved, also="B15")
    if saved:
        return Outcome(adept, target)
    dealt = table.call(wound, target, Damage((6,)), "mind-blow")
    return Outcome(adept, target.hurt(dealt), hit=True, damage=dealt)


def mend(table: Table, patient: Warrior) -> Warrior:
    healed = min(patient.lost, table.roll(1, 6, "L14", "mend")[0])
    patient = table.change(TARGET, replace(patient, lost=patient.lost - healed))
    table.tell("mends", "L14", healed=healed, left=patient.hp)
    return patient


@lru_cache(maxsize=128)
def _mind_odds(adept: Warrior, target: Warrior, save: int) -> Odds:
    summary = f"Mind-blow, d6, unless the enemy saves on {save} or more."
    if adept.calling not in ADEPTS:
        summary += " Comes last."
    return odds_of(chances(mind_blow, adept, target, save), HARMFUL, summary)


class _Talent(ModeAction):
    rule = "L14"
    cost = "His attack, and one use of his talent."

    def refusal(self, battle: BxBattle, figure: BxFigure) -> str:
        if figure.profile.talents:
            return no_attack_reason(figure)
        if talents(figure.profile):
            return "His talent is spent (L14)."
        return "He has no talent (L14)."

    def order(self, battle: BxBattle, figure: BxFigure) -> str:
        return "" if figure.profile.calling in ADEPTS else "talent"

    def use(self, live: BxStage) -> None:
        raise NotImplementedError

    def perform(self, live: BxStage, choice: Choice) -> None:
        if live.actor.profile.calling in ADEPTS or SLOW_PHASE in live.battle.marks:
            mark(live, choice.figure, ACTED)
            self.use(live)
        else:
            declare(live, choice)
            live.tell("concentrates", self.rule)


class MindBlow(_Talent, Attack):
    verb, label, key = "mind-blow", "Mind-blow", "b"
    does = "glares at"
    effect = 'He does d6 damage to an enemy in sight within 6", whatever the armour.'
    chance = "It works unless the enemy saves against spells."

    def fault(self, battle: BxBattle, choice: Choice) -> str:
        figure, target = actor_and_target(battle, choice)
        if gap(figure, target) > MIND_REACH:
            return f"{target.name} is beyond {inches(MIND_REACH)} (L14)."
        return self.mode.sight_refusal(battle, figure, target)

    def could_hit(self, battle: BxBattle, choice: Choice) -> bool:
        return super().could_hit(battle, choice) and battle.figures[choice.target].fighting

    def odds(self, battle: BxBattle, choice: Choice) -> Odds:
        figure, target = actor_and_target(battle, choice)
        return _mind_odds(figure.profile, target.profile, self.mode.save(target.profile))

    def use(self, live: BxStage) -> None:
        live.tell("mind-blow", self.rule)
        target = live.target.profile
        mind_blow(live, live.actor.profile, target, self.mode.save(target))
        queue_casualties(live)


class Mend(_Talent):
    verb, label, key, aim = "mend", "Mend", "g", Aim.FRIEND
    does = "mends"
    effect = "He heals himself, or a friend in contact, by d6."
    chance = "It always works."

    def fault(self, battle: BxBattle, choice: Choice) -> str:
        figure, patient = actor_and_target(battle, choice)
        if patient.profile.down:
            return f"{patient.name} is past mending (B5)."
        if not patient.profile.lost:
            return f"{patient.name} is unhurt (L14)."
        if not in_contact(battle, figure, patient):
            return f"{patient.name} is not in contact (L14)."
        return ""

    def odds(self, battle: BxBattle, choice: Choice) -> Odds:
        figure, patient = (each.profile for each in actor_and_target(battle, choice))
        results = chances(mend, patient)
        mean = expected(results, lambda after: after.hp - patient.hp)
        spent = replace(figure, talents=figure.talents - 1)
        outcomes = tuple((spent, after, chance) for after, chance in results)
        return Odds("Mend, d6, up to his start.", {}, (("Heals", f"{mean:.1f}"),), outcomes)

    def use(self, live: BxStage) -> None:
        _spend_talent(live, live.actor.profile)
        mend(live, live.target.profile)


class Reload(ModeAction):
    verb, label, rule, key = "reload", "Load", "L15", "r"
    effect = "His crossbow is ready to shoot next round."
    cost = "His attack."

    def _crossbow(self, warrior: Warrior) -> Weapon | None:
        return next((weapon for weapon in warrior.weapons if KIT.of(weapon).needs_loading), None)

    def refusal(self, battle: BxBattle, figure: BxFigure) -> str:
        if not (figure.profile.unloaded and self._crossbow(figure.profile)):
            return "He has no empty crossbow (L15)."
        if refusal := no_attack_reason(figure):
            return refusal
        return "He is engaged (T8)." if engaged(battle, figure) else ""

    def order(self, battle: BxBattle, figure: BxFigure) -> str:
        return "reload"

    def perform(self, live: BxStage, choice: Choice) -> None:
        mark(live, choice.figure, ACTED)
        warrior = live.actor.profile
        armed = warrior.holding(self._crossbow(warrior) or warrior.weapon)
        live.change(ACTOR, replace(armed, unloaded=False))
        live.tell("loads", self.rule)


class Defend(ModeAction):
    verb, label, rule, key = "defend", "Shield defence", "L19", "d"
    effect = "His armour class is 2 better until the enemy has next acted."
    cost = "His attack."
    chance = "No roll. Most attacks on him hit on two fewer faces of the d20."

    def refusal(self, battle: BxBattle, figure: BxFigure) -> str:
        if not self.mode.shield_in_hand(figure.profile):
            return "He has no shield in use (L19)."
        return no_attack_reason(figure)

    def order(self, battle: BxBattle, figure: BxFigure) -> str:
        return "idle"

    def perform(self, live: BxStage, choice: Choice) -> None:
        live.put(live.actor.marked(ACTED).marked(ENEMY_HAS_ACTED, 0))
        live.change(ACTOR, replace(live.actor.profile, defending=True))
        live.tell("defends", self.rule)


def actions(mode: Mode) -> list[Action[Warrior]]:
    return [
        *(each(mode) for each in (MindBlow, Mend, Reload, Defend)),
        Boast(),
        Plain(
            "keep-quiet",
            "Keep quiet",
            "L10",
            "q",
            effect="He says nothing. The enemy's morale is unchanged, and a free round is kept.",
            cost="His one chance to boast.",
        ),
    ]


def last_talents(mode: Mode, live: BxStage) -> None:
    """L14: the talents that come last in the round, all together."""
    waiting = [figure for figure in live.battle.figures if figure.fighting and declared(figure)]
    steps = [Step("declared", (figure.id,)) for figure in waiting]
    live.push(*simultaneously(steps, len(steps) > 1))


def pole_arm(mode: Mode, live: BxStage, holder: int, foe: int) -> None:
    """L13: outdoors, a pole arm strikes first in the first round of a melee."""
    battle, choice = live.battle, Choice("strike", holder, foe)
    figure, strike = battle.figures[holder], Strike(mode)
    able = not (battle.ground.indoors(figure.at) or strike.refusal(battle, figure))
    if able and strike.could_hit(battle, choice):
        live.cast(holder, foe)
        live.tell("pole-arm", "L13")
        mark(live, holder, ACTED)
        resolve(mode, live, strike.swing(battle, *actor_and_target(battle, choice)))


STEPS: dict[str, Callable[..., None]] = {"last-talents": last_talents, "pole-arm": pole_arm}

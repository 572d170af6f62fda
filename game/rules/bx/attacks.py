"""The attacks that both modes offer, and drawing a weapon."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.core.actions import Action, Aim
from game.core.battle import NOBODY
from game.core.board import INCH, OBSTACLE_THICKNESS, inches
from game.core.cards import Odds
from game.core.contact import (
    CONTACT,
    CONTACT_OVER_OBSTACLE,
    engaged,
    foes_touching,
    gap,
    in_contact,
    nearest_first,
    shot_refusal,
)
from game.core.geometry import comes_within
from game.core.questions import Choice
from game.core.table import ACTOR
from game.rules.bx.blow import Outcome, Swing
from game.rules.bx.casualties import queue_casualties
from game.rules.bx.marks import (
    ACTED,
    AWAITS_FIRST_BLOW,
    BACKSTAB,
    CHARGED,
    FOUGHT,
    SLOW_PHASE,
    SURPRISED,
    WITHDRAWING,
    BxBattle,
    BxFigure,
    BxStage,
    brawling_with,
    declare,
    in_brawl,
    mark,
    no_attack_reason,
    unmarked,
)
from game.rules.bx.mode import Mode
from game.rules.bx.odds import attack_odds
from game.rules.bx.warrior import Warrior, Weapon

CHARGE = INCH  # the least that a charge covers
BLIND = "He is blind, and cannot attack (V15)."
IN_A_BRAWL = "In a brawl only fists and saxes work (V17)."


class ModeAction(Action[Warrior]):
    """An action that goes by the rules of a mode."""

    def __init__(self, mode: Mode) -> None:
        self.mode = mode


def actor_and_target(battle: BxBattle, choice: Choice) -> tuple[BxFigure, BxFigure]:
    return battle.figures[choice.figure], battle.figures[choice.target]


def within_reach(battle: BxBattle, figure: BxFigure) -> list[BxFigure]:
    """The enemies in contact with him. The fleeing and the senseless come last."""
    (x, y), near = figure.at, figure.radius + CONTACT_OVER_OBSTACLE
    foes = [
        foe
        for foe in battle.side(1 - figure.side)
        if abs(foe.at[1] - y) - foe.radius <= near
        and abs(foe.at[0] - x) - foe.radius <= near
        and foe.on_table
        and in_contact(battle, figure, foe)
    ]
    return sorted(foes, key=lambda foe: not foe.fighting)


def _unaware(mode: Mode, battle: BxBattle, thief: BxFigure, target: BxFigure, melee: bool) -> bool:
    """B13. For melee, a thief who is not yet in contact is judged as if he had come up."""
    if thief.profile.calling != "thief":
        return False
    if target.profile.unaware or target.fate == "senseless" or target.profile.blind:
        return True
    if SURPRISED in target.marks or f"{BACKSTAB}{target.id}" in thief.marks:
        return True
    if melee:
        return not in_contact(battle, thief, target) and bool(foes_touching(battle, target))
    return bool(mode.sight_refusal(battle, target, thief))


def resolve(mode: Mode, live: BxStage, swing: Swing) -> Outcome:
    """The actor draws the weapon if he must, and attacks the target."""
    live.update(last_attack=live.battle.round)
    live.put(unmarked(live.actor, BACKSTAB, AWAITS_FIRST_BLOW).marked(FOUGHT))
    live.put(live.target.marked(AWAITS_FIRST_BLOW, 0).marked(FOUGHT))
    if (armed := live.actor.profile.holding(swing.weapon)) != live.actor.profile:
        live.change(ACTOR, armed)
        live.tell("draws", "B14", weapon=swing.weapon.name)
    return mode.attack(live, swing, armed, live.target.profile)


class Attack(ModeAction):
    aim, attack = Aim.ENEMY, True
    cost = "His attack."
    chance = "A d20 to hit, against the enemy's armour class."

    def swing(self, battle: BxBattle, figure: BxFigure, target: BxFigure) -> Swing:
        raise NotImplementedError

    def could_hit(self, battle: BxBattle, choice: Choice) -> bool:
        """A 20 always hits, but a target who is already at 0 hit points is not worth a blow."""
        return not battle.figures[choice.target].profile.down

    def odds(self, battle: BxBattle, choice: Choice) -> Odds:
        figure, target = actor_and_target(battle, choice)
        swing = self.swing(battle, figure, target)
        return attack_odds(self.mode, swing, figure.profile.holding(swing.weapon), target.profile)

    def perform(self, live: BxStage, choice: Choice) -> None:
        swing = self.swing(live.battle, live.actor, live.target)
        slow = self.mode.slow(swing, live.actor.profile)
        if slow and SLOW_PHASE not in live.battle.marks:
            declare(live, choice)
            live.tell("winds-up", slow, weapon=swing.weapon.name)
            return
        mark(live, choice.figure, ACTED)
        resolve(self.mode, live, swing)
        queue_casualties(live)


class Strike(Attack):
    verb, label, rule, key = "strike", "Strike", "B4", "s"
    does = "strikes"
    effect = "One blow at an enemy in contact. A slow weapon strikes last in the round."

    def weapon(self, figure: BxFigure) -> Weapon:
        if in_brawl(figure):
            return self.mode.kit.brawl_weapon(figure.profile)
        return self.mode.kit.melee_weapon(figure.profile)

    def swing(self, battle: BxBattle, figure: BxFigure, target: BxFigure) -> Swing:
        """If the two are apart, this is the blow that he would strike after moving up."""
        weapon = self.weapon(figure)
        armed = figure.profile.holding(weapon)
        apart = not in_contact(battle, figure, target)
        coming = apart and gap(figure, target) >= CHARGE and not engaged(battle, figure)
        return Swing(
            weapon,
            two_hands=weapon == armed.weapon and self.mode.in_both_hands(armed),
            indoors=battle.ground.indoors((target if apart else figure).at),
            charge=coming or CHARGED in figure.marks,
            unaware=_unaware(self.mode, battle, figure, target, melee=True),
            helpless=target.fate == "senseless",
            locked=brawling_with(figure) == target.id,
        )

    def unable(self, figure: BxFigure) -> str:
        """Why he could not make this attack even on a foe in contact."""
        return BLIND if figure.profile.blind else ""

    def refusal(self, battle: BxBattle, figure: BxFigure) -> str:
        if refusal := no_attack_reason(figure) or self.unable(figure):
            return refusal
        return "" if within_reach(battle, figure) else "No enemy is in contact (B1)."

    def candidates(self, battle: BxBattle, figure: BxFigure, target: int) -> Iterator[Choice]:
        return (Choice(self.verb, figure.id, foe.id) for foe in within_reach(battle, figure))

    def fault(self, battle: BxBattle, choice: Choice) -> str:
        figure, target = actor_and_target(battle, choice)
        if (other := brawling_with(figure)) not in (NOBODY, target.id):
            return f"He is locked in a brawl with {battle.figures[other].name} (V17)."
        if not in_contact(battle, figure, target):
            return f"{target.name} is not in contact (B1)."
        if WITHDRAWING in figure.marks and self.is_slow(battle, figure, target):
            return "That blow is too slow to strike before he withdraws (B6)."
        return ""

    def is_slow(self, battle: BxBattle, figure: BxFigure, target: BxFigure) -> bool:
        return bool(self.mode.slow(self.swing(battle, figure, target), figure.profile))


def _has_cover(battle: BxBattle, shooter: BxFigure, target: BxFigure) -> bool:
    """B9: he touches an obstacle that the shot crosses."""
    touching = target.radius + OBSTACLE_THICKNESS / 2 + CONTACT + 1e-6
    crossed = battle.ground.obstacles_between(shooter.at, target.at)
    return any(comes_within(target.at, *edge, touching) for _, edge in crossed)


class Shoot(Attack):
    verb, label, rule, key = "shoot", "Shoot", "B9", "f"
    does = "shoots at"
    effect = "A shot at an enemy in sight: +1 at short range, −1 at long, −2 into cover."
    lacking = "He has nothing to shoot with (B9)."

    def suits(self, weapon: Weapon) -> bool:
        return self.mode.kit.of(weapon).launcher

    def usable(self, warrior: Warrior) -> list[Weapon]:
        suited = filter(self.suits, warrior.weapons)
        return [w for w in suited if not self.mode.missile_refusal(warrior, w)]

    def weapon(self, figure: BxFigure, target: BxFigure) -> Weapon:
        """The first of his that reaches, or else the one that comes nearest."""
        apart = gap(figure, target)
        weapons = self.usable(figure.profile) or list(filter(self.suits, figure.profile.weapons))
        return max(weapons, key=lambda weapon: min(self.mode.kit.reach(weapon), apart))

    def swing(self, battle: BxBattle, figure: BxFigure, target: BxFigure) -> Swing:
        weapon, apart = self.weapon(figure, target), gap(figure, target)
        return Swing(
            weapon,
            "missile",
            range_band=self.mode.kit.ranges(weapon).band(apart),
            cover=_has_cover(battle, figure, target),
            indoors=battle.ground.indoors(figure.at),
            unaware=_unaware(self.mode, battle, figure, target, melee=False),
        )

    def refusal(self, battle: BxBattle, figure: BxFigure) -> str:
        warrior = figure.profile
        first = next(filter(self.suits, warrior.weapons), None)
        if first is None:
            return self.lacking
        if refusal := no_attack_reason(figure):
            return refusal
        if warrior.blind:
            return BLIND
        if not self.usable(warrior):
            return self.mode.missile_refusal(warrior, first)
        return "An engaged figure cannot shoot or throw (T8)." if engaged(battle, figure) else ""

    def candidates(self, battle: BxBattle, figure: BxFigure, target: int) -> Iterator[Choice]:
        foes = nearest_first(figure, (f for f in battle.side(1 - figure.side) if f.on_table))
        foes.sort(key=lambda foe: not foe.fighting)
        return (Choice(self.verb, figure.id, foe.id) for foe in foes)

    def fault(self, battle: BxBattle, choice: Choice) -> str:
        figure, target = actor_and_target(battle, choice)
        weapon = self.weapon(figure, target)
        reach = self.mode.kit.reach(weapon)
        if gap(figure, target) > reach:
            return f"{target.name} is out of range: the {weapon} reaches {inches(reach)} (B9)."
        return shot_refusal(battle, figure, target) or self.mode.sight_refusal(
            battle, figure, target
        )

    def could_hit(self, battle: BxBattle, choice: Choice) -> bool:
        """The game does not wait for shots at those who are running away."""
        return super().could_hit(battle, choice) and battle.figures[choice.target].fate != "fleeing"


class Throw(Shoot):
    verb, label, key = "throw", "Throw", "w"
    does = "throws at"
    effect = "He throws a weapon at an enemy in sight: +1 at short range, −1 at long."
    cost = "His attack, and the weapon."
    lacking = "He has nothing that can be thrown (B9)."

    def suits(self, weapon: Weapon) -> bool:
        return self.mode.kit.of(weapon).thrown

    def order(self, battle: BxBattle, figure: BxFigure) -> str:
        """A standing order holds back a last weapon, and any throw by a man who can shoot."""
        warrior = figure.profile
        spare = len(warrior.weapons) > 1 and not self.mode.kit.launchers(warrior)
        return "" if spare else "throw"


class Draw(ModeAction):
    verb, label, rule, key = "draw", "Draw", "B14", "x"
    effect = "He takes up another weapon that he carries."
    cost = "Nothing: he may still move and attack."

    def _spares(self, warrior: Warrior) -> dict[str, Weapon]:
        """A spear held in two hands may be taken up afresh, in one (V5)."""
        regrip = warrior.two_hands and self.mode.kit.of(warrior.weapon).either_grip
        return {each.word: each for each in warrior.weapons if regrip or each != warrior.weapon}

    def refusal(self, battle: BxBattle, figure: BxFigure) -> str:
        if not self._spares(figure.profile):
            return "He carries no other weapon (T10)."
        if in_brawl(figure):
            return IN_A_BRAWL
        return (
            "He may draw only at the start of his action (B14)." if no_attack_reason(figure) else ""
        )

    def candidates(self, battle: BxBattle, figure: BxFigure, target: int) -> Iterator[Choice]:
        return (Choice(self.verb, figure.id, target, item) for item in self._spares(figure.profile))

    def fault(self, battle: BxBattle, choice: Choice) -> str:
        carried = choice.item in self._spares(battle.figures[choice.figure].profile)
        return "" if carried else "He carries no such spare weapon (T10)."

    def order(self, battle: BxBattle, figure: BxFigure) -> str:
        return "draw"

    def perform(self, live: BxStage, choice: Choice) -> None:
        warrior = live.actor.profile
        weapon = self._spares(warrior)[choice.item]
        if weapon == warrior.weapon:
            live.change(ACTOR, replace(warrior, two_hands=False))
            live.tell("one-hand", "V5")
        else:
            live.change(ACTOR, warrior.holding(weapon))
            live.tell("draws", self.rule, weapon=weapon.name)

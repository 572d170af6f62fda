"""What the computer knows of Vikings and Land of Ice."""

from functools import lru_cache
from math import ceil, sqrt

from msgspec.structs import replace

from game.ai import bx
from game.ai.knowledge import Knowledge, Missile, Trade
from game.ai.objectives import task_of
from game.ai.turn_order import TurnOrder, bx_order
from game.core.actions import Action
from game.core.board import INCH
from game.core.chances import chances, expected
from game.core.contact import gap
from game.core.questions import DONE, Choice, Question
from game.core.ruleset import AnyRules
from game.rules.bx.attacks import Attack
from game.rules.bx.blow import Swing, roll_to_hit
from game.rules.bx.ice.actions import MIND_REACH, mind_blow
from game.rules.bx.kit_table import WeaponType
from game.rules.bx.marks import ACTED, MOVED, BxBattle, BxFigure, in_brawl, no_attack_reason
from game.rules.bx.mode import Mode
from game.rules.bx.ruleset import Bx
from game.rules.bx.warrior import FISTS, Warrior, Weapon

BODY = 0.5  # for being on his feet, and so counting against the enemy's victory
_OVERKILL = 2  # the hit points that a last blow usually wastes
_SLOW, _RAGING = 0.9, 1.1  # for striking last, and first
_BOW = 1.1  # for attacking from a distance
_TALENT = 0.15  # the damage a round that each use left is worth
_SPARE = 0.02  # for each weapon that he could throw or break and still be armed
_SENSELESS = 0.3  # the share of his worth that he keeps while knocked out
_BRAWL_ROUNDS = 2.0  # how long a brawl usually lasts
_TYPICAL_FOE = Warrior("fighter", 2, 8, weapons=(Weapon("sword"),), armour="chain")


def _swing(mode: Mode, warrior: Warrior) -> Swing:
    """His ordinary melee attack."""
    weapon = mode.kit.melee_weapon(warrior)
    both = weapon != FISTS and mode.in_both_hands(warrior.holding(weapon))
    return Swing(weapon, two_hands=both)


@lru_cache(maxsize=4096)
def _mean_damage(mode: Mode, swing: Swing, attacker: Warrior, target: Warrior) -> float:
    return expected(chances(mode.attack, swing, attacker, target), lambda result: result.damage)


def _allowing_for_slowness(mode: Mode, swing: Swing, attacker: Warrior, value: float) -> float:
    return value * _SLOW if mode.slow(swing, attacker) else value


def _damage_a_round(mode: Mode, warrior: Warrior) -> float:
    """With his best attack, against the typical foe."""
    if warrior.blind:
        return 0.0
    armed = warrior.holding(mode.kit.melee_weapon(warrior))
    swing = _swing(mode, armed)
    damage = _mean_damage(mode, swing, armed, _TYPICAL_FOE)
    if warrior.berserk:
        damage *= _RAGING
    else:
        damage = _allowing_for_slowness(mode, swing, armed, damage)
    for weapon in mode.kit.launchers(warrior):
        if not mode.missile_refusal(replace(warrior, unloaded=False), weapon):
            shot = Swing(weapon, "missile", range_band="short")
            damage = max(damage, _BOW * _mean_damage(mode, shot, warrior, _TYPICAL_FOE))
    return damage + _TALENT * warrior.talents


@lru_cache(maxsize=16384)
def _worth(mode: Mode, warrior: Warrior) -> float:
    """It grows with the damage that he does in a round, and the rounds that he would last."""
    if warrior.down:
        return 0.0
    # Wounds and passing states are left out, so that the cached enumerations are shared.
    plain = replace(warrior, start=1, lost=0, lowered="", defending=False, senseless=0)
    armed = plain.holding(mode.kit.melee_weapon(plain))
    damage_taken = _mean_damage(mode, _swing(mode, _TYPICAL_FOE), _TYPICAL_FOE, armed)
    rounds = (warrior.hp + _OVERKILL) / damage_taken
    spares = len(warrior.weapons[1:])
    worth = sqrt(_damage_a_round(mode, plain) * rounds / 8) + BODY + _SPARE * spares
    return worth * _SENSELESS if warrior.senseless else worth


def _repeats(weapon: WeaponType) -> float:
    """The share of later rounds in which he can use that missile again."""
    if weapon.thrown:
        return 0.0
    return 0.5 if weapon.needs_loading else 1.0


class BxKnowledge(Knowledge[Warrior]):
    guard_verb = "defend"
    typical = _TYPICAL_FOE

    def __init__(self, rules: Bx) -> None:
        self.mode, self._defends = rules.mode, "defend" in rules.actions
        self._brawls = "brawl" in rules.actions
        self._trade = lru_cache(maxsize=32768)(self._enumerate)
        self._missile = lru_cache(maxsize=32768)(self._best_missile)
        self._blow = lru_cache(maxsize=32768)(self._plain_blow)

    def turn_order(self, battle: BxBattle) -> TurnOrder:
        return bx_order(battle)

    def worth(self, profile: Warrior) -> float:
        return _worth(self.mode, profile)

    def _enumerate(self, swing: Swing, attacker: Warrior, target: Warrior) -> Trade:
        attacker = attacker.holding(swing.weapon)
        results = chances(self.mode.attack, swing, attacker, target)
        return self.weigh(attacker, target, tuple((r.attacker, r.target, p) for r, p in results))

    def _gain(self, swing: Swing, attacker: Warrior, target: Warrior) -> float:
        if attacker.blind or attacker.down or target.down:
            return 0.0
        # The attacker's own wounds change no odds, so they are left out of the cache's key.
        harm, risk = self._trade(
            swing, replace(attacker, lost=0, defending=False, lowered=""), target
        )
        return harm - risk

    def _plain_blow(self, attacker: Warrior, target: Warrior) -> float:
        swing = _swing(self.mode, attacker)
        gain = self._gain(swing, attacker, target)
        return _allowing_for_slowness(self.mode, swing, attacker, gain)

    def blow(self, attacker: Warrior, target: Warrior) -> float:
        return self._blow(attacker, target)

    def parting_blow(self, attacker: Warrior, target: Warrior) -> float:
        return self._gain(_swing(self.mode, attacker)._replace(retreating=True), attacker, target)

    def last_blow(self, attacker: Warrior, target: Warrior) -> float:
        slow = self.mode.slow(_swing(self.mode, attacker), attacker)
        return 0.0 if slow else self.blow(attacker, target)

    def missile(self, battle: BxBattle, shooter: BxFigure, target: BxFigure) -> Missile:
        inches = ceil(gap(shooter, target) / INCH)
        missile = self._missile(shooter.profile, target.profile, inches, cover=False)
        if not missile.gain:
            return missile
        if battle.marks and self.mode.sight_refusal(battle, shooter, target):
            return Missile()
        if any(battle.ground.obstacles_within(target.at, target.radius + 18)) and any(
            battle.ground.obstacles_between(shooter.at, target.at)
        ):
            return self._missile(shooter.profile, target.profile, inches, cover=True)
        return missile

    def shot(self, shooter: Warrior, target: Warrior, inches: int) -> Missile:
        return self._missile(shooter, target, inches, cover=False)

    def _best_missile(self, shooter: Warrior, target: Warrior, inches: int, cover: bool) -> Missile:
        mode, options = self.mode, [Missile()]
        for weapon in shooter.weapons:
            row = mode.kit.of(weapon)
            if row.ranges is None or inches > row.ranges.long:
                continue
            if mode.missile_refusal(replace(shooter, unloaded=False), weapon):
                continue
            band = row.ranges.band(inches * INCH)
            swing = Swing(weapon, "missile", range_band=band, cover=cover)
            ready = not mode.missile_refusal(shooter, weapon)
            options.append(Missile(self._gain(swing, shooter, target), ready, _repeats(row)))
        if shooter.talents and inches * INCH <= MIND_REACH:
            results = chances(mind_blow, shooter, target, mode.save(target))
            gain = self.worth(target) - expected(results, lambda r: self.worth(r.target))
            options.append(Missile(gain, True, 1 - 1 / shooter.talents))
        return max(options, key=lambda missile: missile.gain * (1 + missile.repeats))

    def stance(self, profile: Warrior, guarded: bool) -> Warrior:
        guarded = guarded and self._defends and self.mode.shield_in_hand(profile)
        if profile.defending == guarded and not profile.lowered:
            return profile
        return replace(profile, defending=guarded, lowered="")

    def after(self, profile: Warrior, choice: Choice) -> Warrior:
        if choice.verb in ("run", "retreat", "cross"):  # L19
            return replace(profile, defending=False)
        lowers = choice.verb in ("bash", "two-hands")
        return replace(profile, lowered=choice.verb) if lowers else profile

    def moved(self, figure: BxFigure, choice: Choice | None) -> BxFigure:
        if choice and choice.verb != "move":
            figure = replace(figure, profile=self.after(figure.profile, choice)).marked(ACTED)
        return figure.marked(MOVED)

    def acts(self, figure: BxFigure) -> bool:
        return not no_attack_reason(figure)

    def trade(self, action: Action[Warrior], battle: BxBattle, choice: Choice) -> Trade:
        if not isinstance(action, Attack) or choice.verb == "mind-blow":
            return super().trade(action, battle, choice)
        man, foe = battle.figures[choice.figure], battle.figures[choice.target]
        swing = action.swing(battle, man, foe)
        harm, risk = self._trade(swing, man.profile, foe.profile)
        free = not in_brawl(man) and not in_brawl(foe)
        starts_brawl = self._brawls and swing.unarmed and free and foe.fighting
        if choice.verb == "escape" or starts_brawl:
            to_hit = self.mode.to_hit(swing, man.profile, foe.profile)
            rolls = chances(roll_to_hit, swing, to_hit, "")
            change = expected(rolls, lambda r: r.hit) * self._gain_from_brawl(
                man.profile, foe.profile
            )
            risk += change if choice.verb == "escape" else -change
        return Trade(_allowing_for_slowness(self.mode, swing, man.profile, harm), risk)

    def _gain_from_brawl(self, man: Warrior, foe: Warrior) -> float:
        """How much better off he is in a brawl than out of it (V17)."""

        def edge(attacker: Warrior, target: Warrior) -> float:
            swing = Swing(self.mode.kit.brawl_weapon(attacker), locked=True)
            return self._gain(swing, attacker, target) - self.blow(attacker, target)

        return _BRAWL_ROUNDS * (edge(man, foe) - edge(foe, man))

    def advice(self, rules: AnyRules, battle: BxBattle, question: Question) -> Choice | None:
        if question.topic == "rage":
            men = (battle.figures[number] for number in question.figures)
            return next(
                (Choice("berserk", m.id) for m in men if self._rages(battle, m)), Choice(DONE)
            )
        return None if question.phase else bx.advice(rules, battle, question)

    def _rages(self, battle: BxBattle, man: BxFigure) -> bool:
        """He goes berserk unless he has a task, or is worth more with his bow."""
        task = task_of(battle, man)
        if task.destination or task.post:
            return False
        return self.worth(replace(man.profile, berserk=True)) > self.worth(man.profile)

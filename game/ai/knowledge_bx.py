"""What the computer knows of Vikings and Land of Ice."""

from functools import lru_cache
from math import ceil, sqrt

from msgspec.structs import replace

from game.ai import bx
from game.ai.knowledge import Knowledge, Missile, Trade
from game.ai.objectives import errand
from game.core.actions import Action
from game.core.battle import NOBODY
from game.core.board import INCH
from game.core.chances import chances, expected
from game.core.contact import gap
from game.core.questions import DONE, Choice, Question
from game.core.ruleset import AnyRules
from game.rules.bx.attacks import Attack
from game.rules.bx.blow import Swing, roll_to_hit
from game.rules.bx.ice.actions import MIND_REACH, mind_blow
from game.rules.bx.marks import BxBattle, BxFigure, brawling_with, busy
from game.rules.bx.mode import Mode
from game.rules.bx.ruleset import Bx
from game.rules.bx.warrior import FISTS, LAUNCHERS, Warrior, Weapon

BODY = 0.5  # for being on his feet, and so counting against the enemy's victory
_OVERKILL = 2  # the hit points that a last blow usually wastes
_SLOW, _RAGING = 0.9, 1.1  # for striking last, and first
_BOW = 1.1
_SPARE = 0.02  # for each weapon that he could throw or break and still be armed
_SENSELESS = 0.3
_BRAWL_ROUNDS = 2.0
_YARDSTICK = Warrior("fighter", 2, 8, weapons=(Weapon("sword"),), armour="chain")


def _swing(mode: Mode, warrior: Warrior, weapon: Weapon | None = None) -> Swing:
    weapon = weapon or warrior.sidearm
    both = weapon != FISTS and mode.in_both_hands(warrior.holding(weapon))
    return Swing(weapon, two_hands=both)


@lru_cache(maxsize=4096)
def _mean_damage(mode: Mode, swing: Swing, attacker: Warrior, target: Warrior) -> float:
    return expected(chances(mode.attack, swing, attacker, target), lambda result: result.damage)


@lru_cache(maxsize=16384)
def _worth(mode: Mode, warrior: Warrior) -> float:
    if warrior.down:
        return 0.0
    hale = replace(warrior, start=1, lost=0, lowered="", defending=False, senseless=0)
    armed = hale.holding(hale.sidearm)
    swing = _swing(mode, armed)
    hitting = _mean_damage(mode, swing, armed, _YARDSTICK)
    hitting *= _RAGING if warrior.berserk else _SLOW if mode.slow(swing, armed) else 1
    for weapon in warrior.weapons:
        if weapon.name in LAUNCHERS and not mode.missile_refusal(
            replace(hale, unloaded=False), weapon.name
        ):
            shot = _mean_damage(mode, Swing(weapon, "missile", band=1), hale, _YARDSTICK)
            hitting = max(hitting, _BOW * shot)
    hitting = (hitting + 0.15 * warrior.talents) * (not warrior.blind)
    lasting = (warrior.hp + _OVERKILL) / _mean_damage(
        mode, _swing(mode, _YARDSTICK), _YARDSTICK, armed
    )
    worth = sqrt(hitting * lasting / 8) + BODY + _SPARE * len(warrior.weapons[1:])
    return worth * (_SENSELESS if warrior.senseless else 1)


class BxKnowledge(Knowledge[Warrior]):
    guard_verb = "defend"

    def __init__(self, rules: Bx) -> None:
        self.mode, self._defends = rules.mode, "defend" in rules.actions
        self._trade = lru_cache(maxsize=32768)(self._enumerate)
        self._missile = lru_cache(maxsize=32768)(self._best_missile)
        self._blow = lru_cache(maxsize=32768)(self._plain_blow)

    def worth(self, profile: Warrior) -> float:
        return _worth(self.mode, profile)

    def _enumerate(self, swing: Swing, attacker: Warrior, target: Warrior) -> Trade:
        attacker = attacker.holding(swing.weapon)
        results = chances(self.mode.attack, swing, attacker, target)
        return self.weigh(attacker, target, tuple((r.attacker, r.target, p) for r, p in results))

    def _gain(self, swing: Swing, attacker: Warrior, target: Warrior) -> float:
        if attacker.blind or attacker.down or target.down:
            return 0.0
        # His own wounds make no odds, so the wounded share the enumerations of the whole.
        harm, risk = self._trade(
            swing, replace(attacker, lost=0, defending=False, lowered=""), target
        )
        return harm - risk

    def _plain_blow(self, attacker: Warrior, target: Warrior) -> float:
        swing = _swing(self.mode, attacker)
        return self._gain(swing, attacker, target) * (
            _SLOW if self.mode.slow(swing, attacker) else 1
        )

    def blow(self, attacker: Warrior, target: Warrior) -> float:
        return self._blow(attacker, target)

    def parting_blow(self, attacker: Warrior, target: Warrior) -> float:
        return self._gain(_swing(self.mode, attacker)._replace(retreating=True), attacker, target)

    def last_blow(self, attacker: Warrior, target: Warrior) -> float:
        slow = self.mode.slow(_swing(self.mode, attacker), attacker)
        return 0.0 if slow else self.blow(attacker, target)

    def missile(self, battle: BxBattle, shooter: BxFigure, target: BxFigure) -> Missile:
        inches = ceil(gap(shooter, target) / INCH)
        missile = self._missile(shooter.profile, target.profile, inches, False)
        if not missile.gain:
            return missile
        if battle.marks and self.mode.sight_refusal(battle, shooter, target):
            return Missile()
        if any(battle.ground.obstacles_within(target.at, target.radius + 18)) and any(
            battle.ground.obstacles_between(shooter.at, target.at)
        ):
            return self._missile(shooter.profile, target.profile, inches, True)
        return missile

    def _best_missile(self, shooter: Warrior, target: Warrior, inches: int, cover: bool) -> Missile:
        mode, options = self.mode, [Missile()]
        for weapon in shooter.weapons:
            short, medium, long = mode.ranges.get(weapon.name, (0, 0, -1))
            if inches > long or mode.missile_refusal(replace(shooter, unloaded=False), weapon.name):
                continue
            swing = Swing(
                weapon, "missile", band=(inches <= short) - (inches > medium), cover=cover
            )
            repeats = (0.5 if weapon.name == "crossbow" else 1.0) * (weapon.name in LAUNCHERS)
            ready = not mode.missile_refusal(shooter, weapon.name)
            options.append(Missile(self._gain(swing, shooter, target), ready, repeats))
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
        lowers = choice.verb in ("bash", "two-hands")
        return replace(profile, lowered=choice.verb) if lowers else profile

    def acts(self, figure: BxFigure) -> bool:
        return not busy(figure)

    def trade(self, action: Action[Warrior], battle: BxBattle, choice: Choice) -> Trade:
        if not isinstance(action, Attack) or choice.verb == "mind-blow":
            return super().trade(action, battle, choice)
        man, foe = battle.figures[choice.figure], battle.figures[choice.target]
        swing = action.swing(battle, man, foe)
        harm, risk = self._trade(swing, man.profile, foe.profile)
        free = brawling_with(man) == brawling_with(foe) == NOBODY
        if choice.verb == "escape" or (
            swing.weapon == FISTS and free and foe.fighting and self._brawls
        ):
            rolls = chances(
                roll_to_hit, swing, self.mode.needs(swing, man.profile, foe.profile), ""
            )
            change = expected(rolls, lambda r: r.hit) * self._locked(man.profile, foe.profile)
            risk += change if choice.verb == "escape" else -change
        return Trade(harm * (_SLOW if self.mode.slow(swing, man.profile) else 1), risk)

    @property
    def _brawls(self) -> bool:
        return not self._defends

    def _locked(self, man: Warrior, foe: Warrior) -> float:
        """How much better off he is in a brawl than out of it (V17)."""

        def edge(attacker: Warrior, target: Warrior) -> float:
            weapon = next((w for w in attacker.weapons if w.name == "sax"), attacker.bare)
            return self._gain(Swing(weapon, locked=True), attacker, target) - self.blow(
                attacker, target
            )

        return _BRAWL_ROUNDS * (edge(man, foe) - edge(foe, man))

    def advice(self, rules: AnyRules, battle: BxBattle, question: Question) -> Choice | None:
        if question.topic == "rage":
            men = (battle.figures[number] for number in question.figures)
            return next(
                (Choice("berserk", m.id) for m in men if self._rages(battle, m)), Choice(DONE)
            )
        return None if question.phase else bx.advice(rules, battle, question)

    def _rages(self, battle: BxBattle, man: BxFigure) -> bool:
        """Unless he would lose more by it: his bow, or the freedom to go about his errand."""
        task = errand(battle, man)
        if task.destination or task.post:
            return False
        return self.worth(replace(man.profile, berserk=True)) > self.worth(man.profile)

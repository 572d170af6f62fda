"""What the computer knows of ERIK."""

from functools import lru_cache
from math import sqrt

from msgspec.structs import replace

from game.ai.knowledge import Knowledge, Missile, Trade
from game.ai.turn_order import TurnOrder, erik_order
from game.core.actions import Action
from game.core.battle import Battle, Figure
from game.core.board import INCH
from game.core.chances import Chances, chances, expected
from game.core.contact import gap
from game.core.questions import Choice
from game.rules.erik.attacks import missile_refusal
from game.rules.erik.blow import Swing, attack_roll, blow, in_melee, roll_damage
from game.rules.erik.exchange import LONG_RANGE, Shot, as_missile, hack, melee
from game.rules.erik.fighter import LOWEST_ROLL, Fighter, Need
from game.rules.erik.kit import BOWS, MADE_TO_THROW, Weight
from game.rules.erik.spectacles import Fumble, spectacle
from game.rules.erik.turn import CROSSED

# Rules of thumb for a figure's worth.
_ALIVE = 0.9  # added for being alive, and so counting towards the enemy's victory
_LIFE = 0.06  # added for each point that he has left
_THROW = 0.5  # added to his damage for each weapon that he can spare to throw
_BOW = 1.3  # multiplies his damage, for striking from afar with no free hack in return
_SHIELD = 0.65  # the share of blows that get past it
_LAME = 0.93
_DYING = 0.6
_USUAL_ARMOUR = 0.8
_CRIPPLED = 4  # needing under this or less, he is better out of the melee


@lru_cache(maxsize=64)
def _chance_to_hit(skill: int) -> float:
    rolls = chances(attack_roll, Swing("hack", "", "light"), Need(skill), "")
    return expected(rolls, lambda attack: attack.success)


@lru_cache(maxsize=64)
def _mean_damage(weight: Weight, armour: float) -> float:
    return expected(chances(roll_damage, weight, False), lambda damage: max(0, damage - armour))


def _with_sidearm(fighter: Fighter) -> Fighter:
    """As he will stand once he is engaged (E5)."""
    if fighter.weapon in BOWS and fighter.sidearm:
        return fighter.holding(fighter.sidearm)
    return fighter


@lru_cache(maxsize=16384)
def worth(fighter: Fighter) -> float:
    if fighter.dead:
        return 0.0
    # His skill falls with every point that he loses, so add up what he does on each.
    hitting = 0.0
    for lost in range(fighter.life):
        hitting += _chance_to_hit(fighter.hurt(lost).need().under)
    damage = _mean_damage(_with_sidearm(fighter).weight, _USUAL_ARMOUR)
    if not fighter.arm_wound:
        spare = [weapon for weapon in fighter.weapons[:-1] if weapon in MADE_TO_THROW]
        damage += _THROW * len(spare)
        if bows := [BOWS[weapon] for weapon in fighter.weapons if weapon in BOWS]:
            damage = _BOW * _mean_damage(bows[0], _USUAL_ARMOUR)
    through = 0.0
    for _, value in fighter.cover:
        through += (
            _mean_damage("ordinary", value) / _mean_damage("ordinary", 0) / len(fighter.cover)
        )
    if fighter.guard(missile=False):
        through *= _SHIELD
    fighting = sqrt(hitting * damage / through / 3)
    if fighter.leg_wound:
        fighting *= _LAME
    whole = fighting + _ALIVE + _LIFE * fighter.life
    return whole * _DYING if fighter.mortal_wound else whole


@lru_cache(maxsize=4096)
def _simplified(fighter: Fighter) -> Fighter:
    """Without what makes no difference to a melee, so that like figures share their odds."""
    fighter = replace(fighter, hero=False, people="viking")
    if not fighter.separate_wounds:
        fighter = replace(fighter, start=fighter.life, gained=0, lost=0)
    return replace(fighter, shield_broken=False, unloaded=False, leg_wound=False)


@lru_cache(maxsize=16384)
def _first_blow(
    swing: Swing, skill: int, mounted: bool, target: Fighter
) -> tuple[float, float, Chances[Fighter]]:
    """The harm done, the chance of a fumble, and each state in which he gets a free hack."""
    results = chances(blow, swing, Fighter(max(skill, 1), mounted=mounted), target, False)
    hackers: dict[Fighter, float] = {}
    for result, chance in results:
        if result.free_hack and not result.target.dead:
            hacker = _simplified(result.target)
            hackers[hacker] = hackers.get(hacker, 0.0) + chance
    harm = worth(target) - expected(results, lambda result: worth(result.target))
    return harm, expected(results, lambda result: result.fumbled), tuple(hackers.items())


@lru_cache(maxsize=4096)
def _cost_of_fumble(fighter: Fighter) -> float:
    results = chances(spectacle, Fumble(fighter, fighter, foe_in_reach=False))
    return worth(fighter) - expected(results, lambda pair: worth(pair[0]))


@lru_cache(maxsize=32768)
def _forecast(attacker: Fighter, target: Fighter, swing: Swing) -> float:
    """An exchange taken part by part: much less work than the whole, and very nearly the same."""
    bare = swing._replace(weapon="", far=False)
    skill = attacker.need(swing.far).under
    harm, fumble, hackers = _first_blow(bare, skill, attacker.mounted, _simplified(target))
    hacks = expected(hackers, lambda him: _forecast(him, attacker, in_melee(him, "hack")))
    return harm - fumble * _cost_of_fumble(_simplified(attacker)) - hacks


@lru_cache(maxsize=32768)
def _blow(attacker: Fighter, target: Fighter) -> float:
    attacker = _simplified(_with_sidearm(attacker))
    return _forecast(attacker, _simplified(_with_sidearm(target)), in_melee(attacker))


@lru_cache(maxsize=16384)
def _missile(shooter: Fighter, target: Fighter, far: bool, slow: bool) -> Missile:
    if missile_refusal(replace(shooter, unloaded=False)):
        return Missile()
    swing = as_missile(shooter, Shot(LONG_RANGE + 1 if far else LONG_RANGE, slow))
    gain = _forecast(shooter, target, swing)
    if shooter.weapon in BOWS:
        return Missile(gain, ready=not shooter.unloaded, repeats=0.5 if slow else 1.0)
    gain -= worth(shooter) - worth(replace(shooter, weapons=shooter.weapons[1:]))
    return Missile(gain, ready=True)


@lru_cache(maxsize=32768)
def _exchange(verb: str, attacker: Fighter, target: Fighter) -> Trade:
    if verb == "hack":
        outcomes = [(*pair, chance) for pair, chance in chances(hack, attacker, target)]
    else:
        outcomes = [(r.attacker, r.target, p) for r, p in chances(melee, attacker, target, True)]
    return ERIK.weigh(attacker, target, tuple(outcomes))


class ErikKnowledge(Knowledge[Fighter]):
    guard_verb = "parry"
    typical = Fighter(8, weapons=("sword",), shield=True)

    def turn_order(self, battle: Battle[Fighter]) -> TurnOrder:
        return erik_order(battle)

    def worth(self, profile: Fighter) -> float:
        return worth(profile)

    def blow(self, attacker: Fighter, target: Fighter) -> float:
        return _blow(attacker, target)

    def parting_blow(self, attacker: Fighter, target: Fighter) -> float:
        return _forecast(attacker, target, in_melee(attacker, "hack"))

    def missile(
        self, battle: Battle[Fighter], shooter: Figure[Fighter], target: Figure[Fighter]
    ) -> Missile:
        far, slow = gap(shooter, target) > LONG_RANGE, battle.setup.switches["bows"] == "slow"
        return _missile(shooter.profile, target.profile, far, slow)

    def shot(self, shooter: Fighter, target: Fighter, inches: int) -> Missile:
        return _missile(shooter, target, inches * INCH > LONG_RANGE, False)

    def stance(self, profile: Fighter, guarded: bool) -> Fighter:
        return profile if profile.parrying == guarded else replace(profile, parrying=guarded)

    def moved(self, figure: Figure[Fighter], choice: Choice | None) -> Figure[Fighter]:
        figure = replace(figure, move=0)
        return figure.marked(CROSSED) if choice and choice.verb == "cross" else figure

    def misplaced(self, profile: Fighter) -> bool:
        archer = not profile.arm_wound and any(weapon in BOWS for weapon in profile.weapons)
        return profile.need_to_move.under > LOWEST_ROLL and (
            archer or profile.need().under <= _CRIPPLED
        )

    def guess(
        self, action: Action[Fighter], battle: Battle[Fighter], choice: Choice
    ) -> Trade | None:
        man, foe = battle.figures[choice.figure], battle.figures[choice.target]
        if choice.verb == "strike":
            return Trade(self.blow(man.profile, foe.profile), 0.0)
        if choice.verb == "hack":
            return Trade(self.parting_blow(man.profile, foe.profile), 0.0)
        return Trade(self.missile(battle, man, foe).gain, 0.0)

    def trade(self, action: Action[Fighter], battle: Battle[Fighter], choice: Choice) -> Trade:
        if choice.verb not in ("strike", "hack"):
            return super().trade(action, battle, choice)
        attacker, target = (battle.figures[n].profile for n in (choice.figure, choice.target))
        return _exchange(
            choice.verb, _simplified(self.stance(attacker, guarded=False)), _simplified(target)
        )


ERIK = ErikKnowledge()

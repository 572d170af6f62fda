"""The shout and resolve (E24, E25) for `karl` and `jarl`: by exact odds, and by what a move wins.

Values are in points of a man's ERIK.
"""

from functools import cached_property, lru_cache

from msgspec.structs import replace

from game.ai.approach import Wayfinder, to_enemy
from game.ai.house_obvious import exchanges, may_roll_again, may_steel
from game.ai.objectives import key_foes, task_of
from game.core.battle import NOBODY, AnyBattle, AnyFigure
from game.core.board import INCH
from game.core.chances import chances, expected
from game.core.contact import engaged, gap, nearest_first, shot_refusal
from game.core.questions import Choice, Question
from game.core.routes import as_far_as
from game.core.ruleset import AnyRules
from game.rules.erik import house, turn
from game.rules.erik.blow import Swing, blow, in_melee
from game.rules.erik.exchange import Shot, as_missile
from game.rules.erik.fighter import LOWEST_ROLL, Fighter
from game.rules.erik.house_actions import exchanged
from game.rules.erik.kit import BOWS

HOUSE_VERBS = ("shout", "re-roll", "resolve")

_ALIVE = 4.0  # a man's worth beyond his ERIK, for counting towards the enemy's victory
_FUMBLE, _FREE_HACK = 1.5, 1.5  # what each costs the attacker
_KEY_FOE = 2.0  # multiplies harm to an enemy who matters to a goal
_ARCHER_STOPPED = 0.7
_AN_INCH, _AN_INCH_ON_AN_ERRAND = 0.08, 0.4
_FIGHTING_DISTANCE = 3 * INCH  # from here on, getting nearer is worth nothing in itself
_WORTH_A_SHOUT = 0.05
_WORTH_A_POINT = 1.5  # while nobody is hurt. It falls to nothing as the battle nears its end.
_FOES_TRIED = 3


def without_house_rules(question: Question) -> Question:
    """The question, for a player who thinks only about the printed rules."""
    verbs = tuple(verb for verb in question.verbs if verb not in HOUSE_VERBS)
    return question if verbs == question.verbs else replace(question, verbs=verbs)


def before_moving(rules: AnyRules, battle: AnyBattle, question: Question) -> Choice | None:
    """The shout that achieves most, and then any new roll that is worth a point."""
    if "shout" not in question.verbs and "re-roll" not in question.verbs:
        return None
    prospects = {n: _Prospects(rules, battle, battle.figures[n]) for n in question.figures}

    def value(*men: AnyFigure) -> float:
        total = 0.0
        for man in men:
            total += prospects[man.id].of(man.move, turn.MAY_CROSS in man.marks)
        return total

    best, most = None, _WORTH_A_SHOUT
    for one, other in exchanges(battle, question):
        if (gain := value(*exchanged(battle, one, other)) - value(one, other)) > most:
            best, most = Choice("shout", one.id, other.id), gain
    if best:
        return best
    most = _price(battle, question.side)
    for man in may_roll_again(rules, battle, question):
        if (gain := prospects[man.id].of_a_new_roll() - value(man)) > most:
            best, most = Choice("re-roll", man.id), gain
    return best


def before_attacking(
    rules: AnyRules, battle: AnyBattle, question: Question, choice: Choice
) -> Choice:
    """Resolve first, if it adds enough to this attack. The attack is chosen again after it."""
    if not may_steel(rules, battle, question, choice):
        return choice
    man, foe = battle.figures[choice.figure], battle.figures[choice.target]
    swing = in_melee(man.profile)
    if choice.verb != "strike":
        shot = Shot(gap(man, foe), battle.setup.switches["bows"] == "slow")
        swing = as_missile(man.profile, shot)
    gain = _value_of_attack(battle, swing._replace(resolute=True), man, foe)
    gain -= _value_of_attack(battle, swing, man, foe)
    return Choice("resolve", man.id) if gain > _price(battle, man.side) else choice


def _price(battle: AnyBattle, side: int) -> float:
    """What a point should fetch. Few battles go on once a side has lost half its ERIK."""
    shares = []
    for each in (0, 1):
        start = sum(man.profile.start for man in battle.side(each))
        shares.append(sum(man.profile.life for man in battle.fighters(each)) / start)
    to_come = min(2 * min(shares) - 0.7, 1.0, (battle.setup.round_limit - battle.round) / 3)
    plenty = 1 + 0.1 * (house.resolve_left(battle, side) - 2)
    return _WORTH_A_POINT * max(to_come, 0.0) / plenty


def _worth(fighter: Fighter) -> float:
    return 0.0 if fighter.dead else _ALIVE + fighter.life


@lru_cache(maxsize=4096)
def _harm_and_risk(swing: Swing, need: int, mounted: bool, target: Fighter) -> tuple[float, float]:
    results = chances(blow, swing, Fighter(max(need, 1), mounted=mounted), target, False)
    harm = _worth(target) - expected(results, lambda result: _worth(result.target))
    risk = _FUMBLE * expected(results, lambda result: result.fumbled)
    risk += _FREE_HACK * expected(results, lambda r: r.free_hack and not r.target.dead)
    return harm, risk


def _value_of_attack(battle: AnyBattle, swing: Swing, man: AnyFigure, foe: AnyFigure) -> float:
    need, bare = man.profile.need(swing.far).under, swing._replace(weapon="", far=False)
    harm, risk = _harm_and_risk(bare, need, man.profile.mounted, foe.profile)
    return harm * (_KEY_FOE if foe.id in key_foes(battle, man.side) else 1.0) - risk


class _Prospects:
    """What one man could achieve with each move that dice might give him."""

    def __init__(self, rules: AnyRules, battle: AnyBattle, man: AnyFigure) -> None:
        self.rules, self.battle, self.man = rules, battle, man
        self._task = task_of(battle, man)
        self._foes = nearest_first(man, battle.fighters(1 - man.side))

    def of(self, allowance: int, may_cross: bool) -> float:
        if self._stays:
            return 0.0
        charges = (value for cost, value in self._charges if cost <= allowance)
        progress = self._progress(allowance)
        if may_cross and self._must_cross:
            progress = self._progress(3 * INCH)
        return progress + max(charges, default=0.0)

    def of_a_new_roll(self) -> float:
        rolls = chances(turn.move_roll, self.man.profile, turn.shuffling(self.battle))
        return expected(rolls, lambda roll: self.of(roll.allowance, roll.success))

    @cached_property
    def _stays(self) -> bool:
        """A man in a melee has no use for a move, nor has an archer with a target."""
        battle, man = self.battle, self.man
        if self._task.urgent:
            return False
        archer = man.profile.weapon in BOWS and not man.profile.arm_wound
        if archer and any(not shot_refusal(battle, man, foe) for foe in self._foes):
            return True
        return engaged(battle, man) or not self._foes

    def _progress(self, allowance: int) -> float:
        if self._task.destination:
            return _AN_INCH_ON_AN_ERRAND * allowance / INCH
        if self._task.waits or self.man.profile.spent:
            return 0.0
        to_go = max(gap(self.man, self._foes[0]) - _FIGHTING_DISTANCE, INCH)
        # Whoever is furthest behind gains most, so that the side arrives together.
        return _AN_INCH * min(allowance, to_go) / INCH * (0.5 + to_go / (8 * INCH))

    @cached_property
    def _must_cross(self) -> bool:
        man = self.man
        if self.rules.actions["cross"].refusal(self.battle, man.marked(turn.MAY_CROSS)):
            return False
        if not (self._task.destination or self._foes):
            return False
        goal = self._task.destination or to_enemy(man, self._foes[0])
        return Wayfinder(self.battle, man).way(goal, INCH).crossing is not None

    @cached_property
    def _charges(self) -> list[tuple[float, float]]:
        """The length and the value of each charge that his best roll would allow."""
        battle, man = self.battle, self.man
        furthest = turn.move_for(man.profile, LOWEST_ROLL, turn.shuffling(battle)).allowance
        if self._task.urgent:
            return []
        finder, charges = Wayfinder(battle, man, eager=True), []
        for foe in self._foes[:_FOES_TRIED]:
            if gap(man, foe) > furthest:
                break
            way = finder.way(to_enemy(man, foe), furthest)
            walked = as_far_as(battle, man, way.path, furthest) if way.arrives else None
            if walked and walked.meets != NOBODY:
                charges.append((walked.cost, self._value_of_charge(battle.figures[walked.meets])))
        return charges

    def _value_of_charge(self, foe: AnyFigure) -> float:
        value = _value_of_attack(self.battle, in_melee(self.man.profile), self.man, foe)
        if foe.profile.weapon in BOWS and not engaged(self.battle, foe):
            value += _ARCHER_STOPPED
        return max(value, 0.0)

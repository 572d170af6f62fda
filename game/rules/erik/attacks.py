"""The actions that attack in ERIK's fight phase: striking, shooting and throwing."""

from collections.abc import Container, Iterator

from msgspec.structs import replace

from game.core.actions import Action, Aim
from game.core.cards import Odds
from game.core.contact import engaged, foes_touching, gap, in_contact, shot_refusal
from game.core.questions import Choice
from game.rules.erik import house, turn
from game.rules.erik.exchange import Shot, as_missile, melee, missile
from game.rules.erik.fighter import LOWEST_ROLL, Fighter
from game.rules.erik.kit import BOWS, MADE_TO_THROW, THROWN
from game.rules.erik.odds import attack_odds, odds_either_way
from game.rules.erik.turn import (
    STUNNED_NOW,
    ErikBattle,
    ErikFigure,
    ErikStage,
)

_STUNNED = "He is stunned, and makes no attack this turn (E22)."


def _resolve_matters(battle: ErikBattle, choice: Choice) -> bool:
    figure = battle.figures[choice.figure]
    return figure.profile.resolute or house.resolve_left(battle, figure.side) > 0


class Strike(Action[Fighter]):
    verb, label, rule, key, aim, attack = "strike", "Strike", "E9", "s", Aim.ENEMY, True
    does = "strikes"
    effect = "One blow at an enemy in contact. Its damage comes off the enemy's ERIK."
    cost = "His action. He risks a free hack in return, and a spectacular event."
    chance = "He hits on two dice under his ERIK."

    def refusal(self, battle: ErikBattle, figure: ErikFigure) -> str:
        if STUNNED_NOW in figure.marks:
            return _STUNNED
        return "" if engaged(battle, figure) else "No enemy is in contact (T3)."

    def candidates(self, battle: ErikBattle, figure: ErikFigure, target: int) -> Iterator[Choice]:
        return (Choice(self.verb, figure.id, foe.id) for foe in foes_touching(battle, figure))

    def fault(self, battle: ErikBattle, choice: Choice) -> str:
        target = battle.figures[choice.target]
        touching = in_contact(battle, battle.figures[choice.figure], target)
        return "" if touching else f"{target.name} is not in contact (T3)."

    def could_hit(self, battle: ErikBattle, choice: Choice) -> bool:
        return not battle.figures[choice.figure].profile.spent

    def order(self, battle: ErikBattle, figure: ErikFigure) -> str:
        return "idle" if figure.profile.spent else ""

    def odds(self, battle: ErikBattle, choice: Choice) -> Odds:
        return attack_odds(*self._pair(battle, choice), None)

    def preview(self, battle: ErikBattle, choice: Choice) -> Odds:
        pair = self._pair(battle, choice)
        if _resolve_matters(battle, choice):
            return odds_either_way(*pair, None, whole=False)
        return attack_odds(*pair, None, whole=False)

    def _pair(self, battle: ErikBattle, choice: Choice) -> tuple[Fighter, Fighter]:
        attacker, target = battle.figures[choice.figure], battle.figures[choice.target]
        # A parry ends before its owner's next blow, and a preview may be asked for earlier.
        return replace(attacker.profile, parrying=False), target.profile

    def perform(self, live: ErikStage, choice: Choice) -> None:
        melee(live, live.actor.profile, live.target.profile)
        turn.queue_casualties(live)


def shot_between(battle: ErikBattle, shooter: ErikFigure, target: ErikFigure) -> Shot:
    return Shot(gap(shooter, target), battle.setup.switches["bows"] == "slow").banded()


def _shot(battle: ErikBattle, choice: Choice) -> Shot:
    return shot_between(battle, battle.figures[choice.figure], battle.figures[choice.target])


def missile_refusal(fighter: Fighter) -> str:
    """Why he cannot shoot or throw what is in his hand, wherever he stands."""
    if fighter.weapon not in BOWS and fighter.weapon not in THROWN:
        return "He has nothing in hand to shoot or throw (E23)."
    if fighter.arm_wound:
        return "With a hurt arm he cannot shoot or throw (E22)."
    return "He must reload first (E23)." if fighter.unloaded and fighter.weapon in BOWS else ""


class Shoot(Action[Fighter]):
    verb, label, rule, key, aim, attack = "shoot", "Shoot", "E23", "f", Aim.ENEMY, True
    does = "shoots at"
    effect = "A fearsome shot at an enemy in sight. A shield may block it, but no parry can."
    cost = "His action. A slow bow then takes a turn to reload."
    chance = "He hits on two dice under his ERIK."
    weapons: Container[str] = BOWS
    lacking = "He has no bow in hand (E23)."

    def refusal(self, battle: ErikBattle, figure: ErikFigure) -> str:
        if figure.profile.weapon not in self.weapons:
            return self.lacking
        if STUNNED_NOW in figure.marks:
            return _STUNNED
        if refusal := missile_refusal(figure.profile):
            return refusal
        return "An engaged figure cannot shoot or throw (T8)." if engaged(battle, figure) else ""

    def fault(self, battle: ErikBattle, choice: Choice) -> str:
        return shot_refusal(battle, battle.figures[choice.figure], battle.figures[choice.target])

    def could_hit(self, battle: ErikBattle, choice: Choice) -> bool:
        fighter = battle.figures[choice.figure].profile
        swing = as_missile(fighter, _shot(battle, choice))
        return fighter.need(swing.far).under > LOWEST_ROLL

    def order(self, battle: ErikBattle, figure: ErikFigure) -> str:
        return "idle" if figure.profile.spent else ""

    def odds(self, battle: ErikBattle, choice: Choice) -> Odds:
        attacker, target = battle.figures[choice.figure], battle.figures[choice.target]
        return attack_odds(attacker.profile, target.profile, _shot(battle, choice))

    def preview(self, battle: ErikBattle, choice: Choice) -> Odds:
        if not _resolve_matters(battle, choice):
            return self.odds(battle, choice)
        attacker, target = battle.figures[choice.figure], battle.figures[choice.target]
        return odds_either_way(attacker.profile, target.profile, _shot(battle, choice), whole=True)

    def perform(self, live: ErikStage, choice: Choice) -> None:
        missile(live, live.actor.profile, live.target.profile, _shot(live.battle, choice))
        turn.queue_casualties(live)


class ThrowWeapon(Shoot):
    verb, label, key = "throw", "Throw", "w"
    does = "throws at"
    effect = "He throws the weapon in his hand at an enemy in sight, for d6 damage."
    cost = "His action, and the weapon."
    chance = 'He hits on two dice under his ERIK, which is halved beyond 6".'
    weapons = THROWN
    lacking = "He has nothing in hand that can be thrown (E23)."

    def order(self, battle: ErikBattle, figure: ErikFigure) -> str:
        return super().order(battle, figure) if figure.profile.weapon in MADE_TO_THROW else "throw"

"""The actions of the house rules: the shout (E24) and the two uses of resolve (E25).

Each has a standing order, so that none holds a phase open.
"""

from msgspec.structs import replace

from game.core.actions import Action, Aim
from game.core.board import inches
from game.core.cards import ASK, NEVER, OBVIOUS, Odds, Order, percent
from game.core.chances import chances, expected
from game.core.questions import Choice
from game.core.table import ACTOR
from game.rules.erik import house, turn
from game.rules.erik.fighter import Fighter
from game.rules.erik.house import DICE, SHOUTED
from game.rules.erik.turn import MAY_CROSS, ROLLED, ErikBattle, ErikFigure, ErikStage

_VALUES = {OBVIOUS: "Space uses it", NEVER: "Only when I say", ASK: "Ask me"}
ORDERS = (
    Order("shout", "The shout", _VALUES, switch="shout"),
    Order("resolve", "Resolve", _VALUES, switch="resolve"),
)


def exchanged(
    battle: ErikBattle, one: ErikFigure, other: ErikFigure
) -> tuple[ErikFigure, ErikFigure]:
    """E24: the two men, each with the other's dice read against his own ERIK."""
    return (
        turn.with_dice(battle, one, other.marks[DICE]),
        turn.with_dice(battle, other, one.marks[DICE]),
    )


class Shout(Action[Fighter]):
    verb, label, rule, key, aim = "shout", "Shout", "E24", "b", Aim.FRIEND
    does = "swaps rolls with"
    effect = "He and a friend exchange their move rolls. Each reads the dice against his own ERIK."
    cost = "The leader's one shout of this turn. Both men may still move."

    def refusal(self, battle: ErikBattle, figure: ErikFigure) -> str:
        if refusal := house.shout_refusal(battle, figure.side):
            return refusal
        return "" if DICE in figure.marks else "An engaged man has no roll to exchange (E24)."

    def fault(self, battle: ErikBattle, choice: Choice) -> str:
        one, other = battle.figures[choice.figure], battle.figures[choice.target]
        if one.id == other.id:
            return "He needs a friend with another roll, who has not moved (E24)."
        if DICE not in other.marks:
            return f"{other.name} has moved, or began the turn engaged (E24)."
        return "They rolled the same (E24)." if one.marks[DICE] == other.marks[DICE] else ""

    def order(self, battle: ErikBattle, figure: ErikFigure) -> str:
        return "shout"

    def preview(self, battle: ErikBattle, choice: Choice) -> Odds:
        before = battle.figures[choice.figure], battle.figures[choice.target]
        after = exchanged(battle, *before)
        return Odds(
            "How far each may move, once they have exchanged rolls.",
            {},
            tuple((man.name, inches(man.move)) for man in after),
            (),
            workings=tuple(
                (man.name, f"rolled {man.marks[DICE]}, for {inches(man.move)}") for man in before
            ),
        )

    def odds_in_words(self, battle: ErikBattle, figure: ErikFigure, choice: Choice | None) -> str:
        return "No roll. Point at a friend to see how far each would go."

    def perform(self, live: ErikStage, choice: Choice) -> None:
        one, other = exchanged(live.battle, live.actor, live.target)
        live.put(one)
        live.put(other)
        leader = house.leader_standing(live.battle, one.side)
        assert leader
        live.put(leader.marked(SHOUTED))
        live.tell(
            "shout",
            self.rule,
            his_dice=one.marks[DICE],
            his_move=inches(one.move),
            other_dice=other.marks[DICE],
            other_move=inches(other.move),
        )


class _Resolve(Action[Fighter]):
    rule, key = "E25", "g"
    cost = f"One of the side's {house.RESOLVE_POINTS} points of resolve for the battle."

    def refusal(self, battle: ErikBattle, figure: ErikFigure) -> str:
        return "" if house.resolve_left(battle, figure.side) else "No resolve is left (E25)."

    def order(self, battle: ErikBattle, figure: ErikFigure) -> str:
        return "resolve"


class RollAgain(_Resolve):
    verb, label = "re-roll", "Roll again"
    effect = "He makes his failed move roll again."

    def refusal(self, battle: ErikBattle, figure: ErikFigure) -> str:
        if refusal := super().refusal(battle, figure):
            return refusal
        failed = ROLLED in figure.marks and MAY_CROSS not in figure.marks
        return "" if failed else "Only a failed move roll may be made again (E25)."

    def odds_in_words(self, battle: ErikBattle, figure: ErikFigure, choice: Choice | None) -> str:
        rolls = chances(turn.move_roll, figure.profile, turn.shuffling(battle))
        return f"{percent(expected(rolls, lambda roll: roll.success))} that it succeeds."

    def perform(self, live: ErikStage, choice: Choice) -> None:
        live.tell("rolls-again", self.rule, points=house.spend_resolve(live, live.actor.side))
        turn.roll_to_move(live, live.actor, exchangeable=DICE in live.actor.marks)


class Steel(_Resolve):
    verb, label = "resolve", "Resolve"
    effect = "His next attack keeps the two lowest of three dice, and no shield can stop it."
    chance = "He hits on the lowest two of three dice under his ERIK."

    def __init__(self, *attacks: Action[Fighter]) -> None:
        self._attacks = attacks

    def _nearest_attack(self, battle: ErikBattle, figure: ErikFigure) -> Choice | None:
        usable = (attack for attack in self._attacks if not attack.refusal(battle, figure))
        return next((choice for each in usable for choice in each.choices(battle, figure)), None)

    def refusal(self, battle: ErikBattle, figure: ErikFigure) -> str:
        if figure.profile.resolute:
            return "His next attack has its resolve already (E25)."
        if refusal := super().refusal(battle, figure):
            return refusal
        return "" if self._nearest_attack(battle, figure) else "He has no attack to make (E25)."

    def odds_in_words(self, battle: ErikBattle, figure: ErikFigure, choice: Choice | None) -> str:
        if not (choice and (blow := self._nearest_attack(battle, figure))):
            return self.chance
        attack = next(each for each in self._attacks if each.verb == blow.verb)
        steeled = replace(figure, profile=replace(figure.profile, resolute=True))
        odds = attack.preview(battle.with_figure(steeled), blow)
        assert odds
        return f"On {battle.figures[blow.target].name}: {odds.in_words}. {odds.otherwise}"

    def perform(self, live: ErikStage, choice: Choice) -> None:
        points = house.spend_resolve(live, live.actor.side)
        live.change(ACTOR, replace(live.actor.profile, resolute=True))
        live.tell("steels", self.rule, points=points)

"""The actions of ERIK's move phase: moving, crossing, and leaving a melee."""

from game.core.actions import Action, Crossing, Moving
from game.core.cards import percent
from game.core.chances import chances, expected
from game.core.questions import Choice
from game.rules.erik import turn
from game.rules.erik.fighter import Fighter
from game.rules.erik.turn import MAY_CROSS, ROLLED, ErikBattle, ErikFigure, ErikStage

_NOT_ROLLED = "He is engaged: he must roll to leave first (E8)."


class Move(Moving[Fighter]):
    verb, label, rule = "move", "Move", "E6"
    effect = "He goes as far as his move roll allows, and stops at the first enemy he meets."
    cost = "His move. Each enemy whom he leaves gets a free hack."
    chance = "His dice are already rolled."

    def refusal(self, battle: ErikBattle, figure: ErikFigure) -> str:
        if ROLLED not in figure.marks:
            return _NOT_ROLLED
        return "" if figure.move else "His move roll gave him no move (E6)."

    def perform(self, live: ErikStage, choice: Choice) -> None:
        turn.set_off(live, choice.path, crossing=False)


class Cross(Crossing[Fighter]):
    rule = "E7"
    cost = "His whole turn. Each enemy whom he leaves gets a free hack."
    chance = "Certain, if his move roll succeeded."

    def refusal(self, battle: ErikBattle, figure: ErikFigure) -> str:
        if ROLLED not in figure.marks:
            return _NOT_ROLLED
        if MAY_CROSS not in figure.marks:
            return "His move roll failed (E7)."
        return super().refusal(battle, figure)

    def perform(self, live: ErikStage, choice: Choice) -> None:
        turn.set_off(live, choice.path, crossing=True)


class Leave(Action[Fighter]):
    verb, label, rule, key = "leave", "Roll to leave", "E8", "l"
    effect = "He makes a move roll, and if it lets him he may walk out of the melee."
    cost = "Nothing to roll. If he goes, each enemy in contact gets a free hack."

    def refusal(self, battle: ErikBattle, figure: ErikFigure) -> str:
        return "He has made his move roll (E6)." if ROLLED in figure.marks else ""

    def order(self, battle: ErikBattle, figure: ErikFigure) -> str:
        return "engaged"

    def perform(self, live: ErikStage, choice: Choice) -> None:
        turn.roll_to_move(live, live.actor)

    def odds_in_words(self, battle: ErikBattle, figure: ErikFigure, choice: Choice | None) -> str:
        rolls = chances(turn.move_roll, figure.profile, turn.shuffling(battle))
        return f"{percent(expected(rolls, lambda roll: roll.allowance > 0))} that he may move."

"""Real dice: choosing whose they are."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from game.core.match import AnyMatch
from game.core.real_dice import RealDice
from game.ui.parts.battle.play import Play
from game.ui.toolkit.app import App
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.widgets import Ui


def dice_of(match: AnyMatch) -> RealDice:
    return match.by_hand if isinstance(match.by_hand, RealDice) else RealDice()


def choose_dice(play: Play) -> None:
    """Ask whose dice are real, in a battle that is under way."""

    def use(dice: RealDice) -> None:
        play.match.throw_by_hand(dice)
        play.runner.changed()

    names = [side.name for side in play.match.battle.setup.sides]
    play.app.push(RealDiceDialog(play.app, names, dice_of(play.match), use))


class RealDiceDialog(Dialog):
    def __init__(
        self, app: App, names: Sequence[str], dice: RealDice, on_done: Callable[[RealDice], object]
    ) -> None:
        super().__init__(app, "Real dice")
        self.names, self.dice, self.on_done = names, dice, on_done

    def set_side(self, side: int, real: bool) -> None:
        first, second = self.dice.sides
        self.dice = replace(self.dice, sides=(first, real) if side else (real, second))

    def set_every_die(self, every: bool) -> None:
        self.dice = replace(self.dice, every_die=every)

    def back(self) -> None:
        self.answer(partial(self.on_done, self.dice))

    def draw(self, ui: Ui) -> None:
        body, foot = ui.dialog(self.title, 860, 530)
        ui.prose(body, "The game asks for each roll, and you press what each die shows.", gap=14)
        for side, name in enumerate(self.names):
            real = self.dice.sides[side]
            ui.toggle(body.cut_top(50), f"Real dice for {name}", real, partial(self.set_side, side))
        kinds = {False: "Attacks and spectacular events", True: "All dice"}
        ui.tabs(body.cut_top(52, 14), self.dice.every_die, kinds, self.set_every_die)
        note = (
            "A whole game has over 300 dice." if self.dice.every_die else "The game rolls the rest."
        )
        ui.paragraph(body, f"{note} Undo takes back a roll that was entered wrongly.", 20)
        ui.button(foot.centred(260, 99), "Done", self.back, key="Esc", primary=True)

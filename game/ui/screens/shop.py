"""A rule set's shop. Every purse is rolled and spent, and the player changes what he likes."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from game.core.battle import AnyFigure
from game.core.deployment import muster
from game.core.dice import Generator
from game.core.english import capital
from game.core.errors import BadInput
from game.core.kit import Kit
from game.core.setup import Setup
from game.core.table import SetupTable
from game.rules import rule_set
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.ui.toolkit.app import App
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui


def _spelt(word: str) -> str:
    return word.replace("-", " ")


class ShopScreen(Screen):
    """`on_done` gets the set-up with the bought gear, or None if all keep their own."""

    def __init__(
        self, app: App, setup: Setup, seed: int, on_done: Callable[[Setup | None], None]
    ) -> None:
        super().__init__(app)
        self.rules, self.seed, self.on_done = rule_set(setup.rules), seed, on_done
        assert self.rules.shop
        self.shop = self.rules.shop
        self.battle = muster(self.rules, setup, seed)
        self.chosen = 0
        self.tastes: dict[int, int] = {}
        for side in (0, 1):
            self._roll_purses(side)

    def _roll_purses(self, side: int) -> None:
        dice = Generator(f"{self.seed} shop {0 if self.battle.setup.same_rolls else side}")
        first = dice.throw(1, self.shop.tastes)[0]
        for place, figure in enumerate(self.battle.side(side)):
            kit, purse = self.kit(figure), self.shop.roll_purse(SetupTable(dice.throw))
            self.tastes[figure.id] = first + place  # so that a band is not all alike
            if self.shop.serves(kit) and not self.shop.receipt(kit):
                self._dress(figure, purse, self.shop.suggest(kit, purse, first + place))

    @property
    def figure(self) -> AnyFigure:
        return self.battle.figures[self.chosen]

    def kit(self, figure: AnyFigure) -> Kit:
        return self.rules.kit_of(self.battle.recruit(figure))

    def _dress(self, figure: AnyFigure, purse: int, goods: Sequence[str]) -> None:
        words = self.shop.dress(self.kit(figure), purse, goods)
        sides, recruit = list(self.battle.setup.sides), self.battle.recruit(figure)
        recruits = list(sides[figure.side].recruits)
        place = figure.id - self.battle.side(figure.side)[0].id
        recruits[place] = replace(recruit, kits={**recruit.kits, self.rules.name: words})
        sides[figure.side] = replace(sides[figure.side], recruits=tuple(recruits))
        setup = replace(self.battle.setup, sides=(sides[0], sides[1]))
        self.battle = muster(self.rules, setup, self.seed)

    def choose(self, number: int) -> None:
        self.chosen = number

    def suggest(self, purse: int) -> None:
        self.tastes[self.chosen] += 1
        goods = self.shop.suggest(self.kit(self.figure), purse, self.tastes[self.chosen])
        self._dress(self.figure, purse, goods)

    def _with(self, goods: Sequence[str], word: str) -> tuple[str, ...]:
        """A new weapon goes into his hand, and new armour is traded for the old."""
        rivals = next((s.words for s in self.rules.slots if word in s.words and s.most == 1), ())
        return (word, *(old for old in goods if old == word or old not in rivals))

    def _refusal(self, purse: int, goods: Sequence[str]) -> str:
        try:
            self.shop.dress(self.kit(self.figure), purse, goods)
        except BadInput as bad:
            return f"{capital(bad.faults[0])}."
        return ""

    def finish(self, setup: Setup | None) -> None:
        self.app.pop()
        self.on_done(setup)

    def back(self) -> None:
        """Leaving keeps what was bought."""
        self.finish(self.battle.setup)

    def draw(self, ui: Ui) -> None:
        body, foot = ui.page(self.shop.title)
        band, stock, sheet = body.columns(5, 9, 5)
        self._draw_band(ui, band)
        self._draw_customer(ui, ui.panel(sheet, furniture.PARCHMENT))
        ui.button(foot.cut_right(200), "Done", self.back, "Enter", primary=True)
        ui.button(foot.cut_right(270), "All keep own gear", partial(self.finish, None), "O")
        rule = self.shop.rule
        ui.button(foot.cut_right(130), f"Rule {rule}", partial(self.app.go.rules, rule))
        if receipt := self.shop.receipt(self.kit(self.figure)):
            self._draw_stock(ui, stock, *receipt)
        else:
            ui.paragraph(stock, f"{self.figure.name} has no {self.shop.coin}, and makes do.")

    def _draw_band(self, ui: Ui, box: Box) -> None:
        side = self.figure.side
        names = {number: band.name for number, band in enumerate(self.battle.setup.sides)}
        ui.chooser(
            box.cut_top(48), "", side, names, lambda s: self.choose(self.battle.side(s)[0].id)
        )
        for figure, row in ui.rows(box, f"band {side}", self.battle.side(side), 52):
            receipt = self.shop.receipt(self.kit(figure))
            note = f"{receipt[0] - self.shop.cost(receipt[1])} left" if receipt else ""
            ui.item(row, figure.name, partial(self.choose, figure.id), figure is self.figure, note)

    def _draw_stock(self, ui: Ui, box: Box, purse: int, goods: tuple[str, ...]) -> None:
        head = box.cut_top(48)
        ui.button(head.cut_right(190), "Buy for me", partial(self.suggest, purse), "B")
        left = f"{purse - self.shop.cost(goods)} of {purse} {self.shop.coin} left"
        ui.label(head, left, 24, palette.GOLD, "bold")
        height = max(48, min(64, box.units[1] / len(self.shop.prices) - 4.5))
        for word, row in ui.rows(box, "stock", list(self.shop.prices), height):
            self._draw_ware(ui, row, word, purse, goods)

    def _draw_ware(self, ui: Ui, row: Box, word: str, purse: int, goods: tuple[str, ...]) -> None:
        owned, dress = goods.count(word), partial(self._dress, self.figure, purse)
        if owned:
            ui.plate(row, furniture.CHOSEN._replace(shadow=False))
        row = row.inset(3)
        icon = row.cut_left(row.units[1], 6)
        ui.studio.icon(self.rules.shape_of(word), self.figure.side, icon.height).draw(
            ui.surface, icon.center
        )
        more, fewer = self._with(goods, word), list(goods)
        price = f"Buy {self.shop.prices[word]}"
        ui.button(
            row.cut_right(104, 4), price, partial(dress, more), disabled=self._refusal(purse, more)
        )
        sell = row.cut_right(70, 4)
        if owned:
            fewer.remove(word)
            ui.button(sell, "Sell", partial(dress, fewer))
        upper, lower = row.rows(1, 1, gap=0)
        name = _spelt(word).capitalize()
        ui.label(upper, f"{name} × {owned}" if owned > 1 else name, 20, face="bold")
        ui.label(lower, self.shop.notes[word], 17, palette.DIM)

    def _draw_customer(self, ui: Ui, box: Box) -> None:
        figure = self.figure
        card, model = self.rules.card(self.battle, figure), self.rules.model(self.battle, figure)
        ui.heading(box.cut_top(44, 4), figure.name, align="centre")
        for label, value in reversed(
            ((self.rules.strength_name.capitalize(), str(card.strength)), *card.lines)
        ):
            row = box.cut_bottom(28, 2)
            ui.label(row.cut_left(row.units[0] * 0.42), label, 19)
            ui.label(row, value, 19, face="bold")
        ppi = min(box.width / 2, box.height / 2.4) * 40 / max(40, figure.radius * 0.8)
        sprite = self.app.studio.figure(model, "stand", 1, ppi)
        sprite.draw(ui.surface, (box.centerx, box.centery + ppi * 0.6))

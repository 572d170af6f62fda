"""How a visitors' battle ends: with a card for each of them, to be photographed."""

from collections.abc import Callable
from datetime import date
from functools import partial

from pygame import Rect

from game.core.record import Record
from game.export.visitors.cards import Card
from game.export.visitors.kept import Outing
from game.export.visitors.picture import SIZE, CardPicture
from game.scene.drawing import furniture
from game.scene.drawing.boxes import Box
from game.scene.drawing.visitor_marks import Visitor, draw_mark
from game.ui.screens.convention.claims import LONGEST_NAME
from game.ui.screens.convention.organiser import Organiser
from game.ui.toolkit.controls import Action
from game.ui.toolkit.dialogs import Ask
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui

PHOTOGRAPH = 180  # seconds, at the least, for which a card is left in peace
_SAFE = 1.0  # seconds in which a press meant for the battle cannot dismiss the card
_PACE = 0.7  # of the best moment, as it is acted again
_MOST_IN_A_ROW = 6


class CardScreen(Screen):
    """Any battle's cards, one at a time, each as large as the window allows."""

    def __init__(self, convention: Organiser, record: Record, outing: Outing) -> None:
        super().__init__(convention.app)
        self.convention, self.record, self.cards = convention, record, list(outing.cards)
        self.day: date = outing.ended.date()
        self.seen: set[int] = set()
        # All are made now, so that their art is being painted while the first is admired.
        self._pictures = [CardPicture(self.app.studio, record, card) for card in self.cards]
        self.show(0)

    @property
    def card(self) -> Card:
        return self.cards[self.number]

    def show(self, number: int) -> None:
        self.number = number % len(self.cards)
        self.seen.add(self.number)
        self.picture = self._pictures[self.number]
        self.picture.prepare(self._pictures)
        self._early = 0 if self.app.settings.reduced_motion else self.picture.run_up

    def update(self, dt: float) -> None:
        if self.picture.ready:
            self._early = max(0, self._early - dt * _PACE)
        self.animated = self._early > 0 and self.picture.ready

    def draw(self, ui: Ui) -> None:
        furniture.backdrop(ui.surface, ui.scale)
        room = ui.window.inset(12)
        foot = room.cut_bottom(60, 10)
        if len(self.cards) > 1:
            self._draw_names(ui, room)
        place, banner = Rect((0, 0), SIZE).fit(room), self.convention.records.host.banner
        self.draw_buttons(
            ui,
            foot.move_to(
                width=min(room.width, max(place.width, ui.px(1080))), centerx=place.centerx
            ),
        )
        self.picture.draw(ui.surface, place, self.card, banner, self.day, self._early)
        ui.key("Left", partial(self.show, self.number - 1))
        ui.key("Right", partial(self.show, self.number + 1))

    def _draw_names(self, ui: Ui, room: Box) -> None:
        """Beside the card on a wide screen, and else under it."""
        count = len(self.cards)
        if room.units[0] - 250 > room.units[1] * SIZE[0] / SIZE[1] * 0.97:
            column = room.cut_left(250, 12).centred(250, 84 * count)
            cells = column.rows(*[1] * count)
        else:
            rows = -(-count // _MOST_IN_A_ROW)
            strips = room.cut_bottom(58 * rows - 6, 8).rows(*[1] * rows, gap=6)
            cells = [cell for it in strips for cell in it.columns(*[1] * -(-count // rows), gap=8)]
        for number, (card, cell) in enumerate(zip(self.cards, cells, strict=False)):
            if card.mark is not None:
                mark = cell.cut_left(40, 4).centred(40, 40)
                draw_mark(ui.surface, mark, Visitor(card.visitor, card.mark))
            show = partial(self.show, number)
            ui.button(cell, card.visitor or card.name, show, lit=number == self.number)

    def draw_buttons(self, ui: Ui, foot: Box) -> None:
        ui.button(foot.centred(240, 99), "Back", self.back, "Esc")


class FreshCards(CardScreen):
    """For those who have just played. `sign` is given a card's number and a name for it."""

    def __init__(
        self,
        convention: Organiser,
        record: Record,
        outing: Outing,
        sign: Callable[[int, str], Card],
        again: Action,
    ) -> None:
        super().__init__(convention, record, outing)
        self._sign, self._again, self._opened = sign, again, self.app.time
        self.app.idle = 0
        self.app.sound.play("fanfare")

    def back(self) -> None:
        self._leave(self.convention.next_visitor)

    def _leave(self, way: Action) -> None:
        if self.app.time - self._opened >= _SAFE:
            way()

    def ask_name(self) -> None:
        def take(name: str) -> None:
            self.cards[self.number] = self._sign(self.number, " ".join(name.split()))

        self.app.push(Ask(self.app, "Your name", self.card.visitor, take, LONGEST_NAME))

    def draw_buttons(self, ui: Ui, foot: Box) -> None:
        unseen = [number for number in range(len(self.cards)) if number not in self.seen]
        unsigned = not self.card.visitor
        ui.button(foot.cut_right(280), "Next visitor", self.back, "Esc")
        ui.button(foot.cut_right(200), "Again", partial(self._leave, self._again), "G")
        if self.card.mark is None:
            label = "Put your name on it" if unsigned else "Change the name"
            ui.button(foot.cut_left(360), label, self.ask_name, "S", primary=unsigned)
        if unseen:
            show = partial(self.show, unseen[0])
            ui.button(foot.cut_left(240), "Next card", show, "Enter", primary=not unsigned)
        elif foot.units[0] > 230:
            ui.label(foot, "Take a photograph!", 28, face="title", align="centre")

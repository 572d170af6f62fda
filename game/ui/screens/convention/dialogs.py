"""What convention mode asks of visitors."""

from functools import partial
from math import ceil
from typing import TYPE_CHECKING

import pygame
from pygame.event import Event

from game.core.match import HUMAN, AnyMatch
from game.core.victory import last_round
from game.saga import line_of
from game.ui.parts import launch
from game.ui.parts.battle.board_view import ZOOM_STEP
from game.ui.parts.captions import order_art
from game.ui.parts.lessons.rehearsal import Rehearsal
from game.ui.parts.lessons.stagings import lesson
from game.ui.screens.convention.claims import LONGEST_NAME, MOST_VISITORS
from game.ui.screens.convention.day import STRANGER, Deed
from game.ui.screens.convention.day_board import draw_deed
from game.ui.screens.lesson import choose_lesson, learn
from game.ui.screens.rules import RulesScreen
from game.ui.toolkit.controls import Action
from game.ui.toolkit.dialogs import Ask, Confirm, Dialog
from game.ui.toolkit.widgets import Ui

if TYPE_CHECKING:
    from game.ui.screens.convention.battles import Visit
    from game.ui.screens.convention.screen import Convention

GRACE = 15  # seconds in which to say that one is still there


class Invitation(Dialog):
    def __init__(self, convention: "Convention", match: AnyMatch | None) -> None:
        super().__init__(convention.app, "Pick up an axe")
        self.convention = convention
        ending = match and (match.battle.result or last_round(match.battle))
        self.match = None if ending else match
        self._lesson = Rehearsal(lesson("erik")[0])

    def draw(self, ui: Ui) -> None:
        convention, app = self.convention, self.app
        body, foot = ui.dialog(self.title, 1040, 740 if self.match else 610)
        order_art(ui, self._lesson.rules, self._lesson.start)
        solo = partial(convention.fight_briefly, launch.SOLO)
        row = body.cut_top(96, 12)
        more = partial(self.answer, partial(choose_lesson, app, solo))
        ui.button(row.cut_right(260), "Other lessons", more, "O")
        first = partial(self.answer, partial(learn, app, "erik", solo))
        ui.button(row, "Learn to play, step by step", first, "L", primary=True)
        ui.heading(body.cut_top(44, 4), "A five-minute fight")
        one, two = body.cut_top(70, 12).columns(1, 1)
        ui.button(one, "One player", partial(self.answer, solo), "1")
        duel = partial(convention.fight_briefly, (HUMAN, HUMAN))
        ui.button(two, "Two players", partial(self.answer, duel), "2")
        if self.match:
            ui.heading(body.cut_top(44, 4), "Take over this battle")
            for side, box in enumerate(body.cut_top(70, 12).columns(1, 1)):
                name = f"{('Red', 'Blue')[side]}: {self.match.battle.setup.sides[side].name}"
                take = partial(convention.take_over, self.match, side)
                ui.button(box, name, partial(self.answer, take), "RB"[side])
        ui.heading(body.cut_top(44, 4), "Up to six players")
        party = partial(self.answer, convention.gather)
        ui.button(body.cut_top(70), "Claim a figure each", party, "C")
        ui.button(foot.cut_left(190), "Host", partial(self.answer, convention.ask_for_key), "F10")
        ui.button(foot.cut_right(300), "Just watching", self.back, "Esc")


class StillThere(Dialog):
    def __init__(self, convention: "Convention") -> None:
        super().__init__(convention.app, "Still there?")
        self.convention, self.left = convention, float(GRACE)

    def update(self, dt: float) -> None:
        self.left -= dt
        if self.left <= 0:
            self.convention.go_back_to_showing()

    def handle(self, event: Event) -> bool:
        if answered := event.type in (pygame.MOUSEBUTTONUP, pygame.KEYDOWN):
            self.back()
        return answered

    def draw(self, ui: Ui) -> None:
        body, foot = ui.dialog(self.title, 720, 300)
        ui.label(body, f"The ravens get the table in {ceil(self.left)}.", 28, align="centre")
        ui.button(foot.centred(340, 99), "Not dead yet", self.back, primary=True)


class VisitorsMenu(Dialog):
    def __init__(self, visit: "Visit") -> None:
        super().__init__(visit.app, visit.match.battle.setup.title)
        self.visit = visit

    def give_up(self) -> None:
        words = "The battle ends here, and the show goes on."
        self.app.push(Confirm(self.app, "Leave?", words, "Leave", self.visit.convention.rest))

    def draw(self, ui: Ui) -> None:
        visit, app = self.visit, self.app
        entries: list[tuple[str, str, Action]] = [
            ("Rules", "F1", lambda: app.push(RulesScreen(app))),
            ("Real dice", "D", visit.pad.choose_dice),
            ("Host", "F10", visit.convention.ask_for_key),
            ("Zoom in", "+", partial(visit.view.zoom, ZOOM_STEP**2)),
            ("Zoom out", "-", partial(visit.view.zoom, ZOOM_STEP**-2)),
            ("Whole board", "0", visit.view.fit),
        ]
        body, foot = ui.dialog(self.title, 900, 360)
        boxes = [box for row in body.rows(1, 1) for box in row.columns(1, 1, 1)]
        for (label, key, action), box in zip(entries, boxes, strict=True):
            ui.button(box, label, partial(self.answer, action), key)
        leave, back = foot.columns(1, 1)
        ui.button(leave, "Leave the battle", partial(self.answer, self.give_up), "Q")
        ui.button(back, "Fight on", self.back, "Esc", primary=True)


class Verdict(Dialog):
    """How a visitors' battle ended. `deeds` are those that have got onto the board of the day."""

    def __init__(self, convention: "Convention", match: AnyMatch, deeds: list[Deed]) -> None:
        self.ending = line_of(match.events[-1])
        super().__init__(convention.app, self.ending.say)
        self.convention = convention
        self.deeds = [deed for deed in deeds if deed.visitor][:MOST_VISITORS]

    def back(self) -> None:
        self.convention.rest()

    def sign(self, deed: Deed, name: str) -> None:
        deed.visitor = name
        self.convention.store(self.convention.day)

    def draw(self, ui: Ui) -> None:
        body, foot = ui.dialog(self.title, 960, 290 + bool(self.deeds) * 50 + 76 * len(self.deeds))
        ui.paragraph(body.cut_top(62, 0), self.ending.why, 24, align="centre")
        if self.deeds:
            ui.heading(body.cut_top(44, 6), "On the board of the day")
        for deed in self.deeds:
            row = body.cut_top(70, 6)
            if deed.visitor == STRANGER:
                ask = Ask(self.app, "Your name", "", partial(self.sign, deed), LONGEST_NAME)
                ui.button(row.cut_right(150).inset(0, 10), "Sign it", partial(self.app.push, ask))
            draw_deed(ui, row, deed)
        ui.button(foot.centred(300, 99), "Done", self.back, "Enter", primary=True)

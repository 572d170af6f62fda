"""What convention mode asks of visitors."""

from functools import partial
from math import ceil

import pygame
from pygame.event import Event

from game.core.match import HUMAN, AnyMatch
from game.core.victory import last_round
from game.ui.draft import SOLO
from game.ui.parts.captions import order_art
from game.ui.parts.lessons.staged_battle import StagedBattle
from game.ui.parts.lessons.stagings import lesson
from game.ui.screens.convention.organiser import Organiser
from game.ui.toolkit.app import App
from game.ui.toolkit.controls import Action
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.widgets import Ui

GRACE = 15  # seconds in which to say that one is still there


class Invitation(Dialog):
    def __init__(self, convention: Organiser, match: AnyMatch | None) -> None:
        super().__init__(convention.app, "Pick up an axe")
        self.convention = convention
        ending = match and (match.battle.result or last_round(match.battle))
        self.match = None if ending else match
        self._lesson = StagedBattle(lesson("erik")[0])

    def draw(self, ui: Ui) -> None:
        convention, app = self.convention, self.app
        body, foot = ui.dialog(self.title, 1040, 740 if self.match else 610)
        order_art(ui, self._lesson.rules, self._lesson.start)
        solo = partial(convention.fight_briefly, SOLO)
        row = body.cut_top(96, 12)
        more = partial(self.answer, partial(app.go.lessons, solo))
        ui.button(row.cut_right(260), "Other lessons", more, "O")
        first = partial(self.answer, partial(app.go.lesson, "erik", solo))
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
        party = partial(self.answer, convention.start_party)
        ui.button(body.cut_top(70), "Claim a figure each", party, "C")
        ui.button(foot.cut_left(190), "Host", partial(self.answer, convention.ask_for_key), "F10")
        ui.button(foot.cut_right(300), "Just watching", self.back, "Esc")


class StillThere(Dialog):
    def __init__(self, app: App, nobody_there: Action) -> None:
        super().__init__(app, "Still there?")
        self.nobody_there, self.left = nobody_there, float(GRACE)

    def update(self, dt: float) -> None:
        self.left -= dt
        if self.left <= 0:
            self.nobody_there()

    def handle(self, event: Event) -> bool:
        if answered := event.type in (pygame.MOUSEBUTTONUP, pygame.KEYDOWN):
            self.back()
        return answered

    def draw(self, ui: Ui) -> None:
        body, foot = ui.dialog(self.title, 720, 300)
        ui.label(body, f"The ravens get the table in {ceil(self.left)}.", 28, align="centre")
        ui.button(foot.centred(340, 99), "Not dead yet", self.back, primary=True)

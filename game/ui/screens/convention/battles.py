"""The battles of convention mode: one that plays itself, and one for visitors. Neither is saved."""

from collections.abc import Mapping
from functools import partial
from math import ceil
from typing import TYPE_CHECKING

import pygame
from pygame.event import Event

from game.core import victory
from game.core.actions import Aim
from game.core.battle import NOBODY
from game.core.errors import ErikError
from game.core.match import HUMAN, AnyMatch
from game.files.saves import Keeper
from game.scene.battle_scene import Places
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.scene.layout import Layout
from game.ui.parts.battle.flow import Flow
from game.ui.parts.captions import draw_caption, with_caption
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.convention.commentary import Commentary
from game.ui.screens.convention.day import STRANGER
from game.ui.screens.convention.dialogs import Verdict, VisitorsMenu
from game.ui.toolkit.widgets import Ui

if TYPE_CHECKING:
    from game.ui.screens.convention.screen import Convention

FIVE_MINUTES = 300
_STUCK = 60  # seconds in which the computer has shown nothing


class Captioned(BattleScreen):
    """`clock` is the seconds before the last round is called. `joined`: it is under way."""

    def __init__(
        self,
        convention: "Convention",
        match: AnyMatch,
        clock: float | None = FIVE_MINUTES,
        joined: bool = False,
        flow: Flow | None = None,
    ) -> None:
        super().__init__(convention.app, match, Keeper(match) if joined else None, flow)
        self.convention, self.clock = convention, clock
        first, second = (side.name for side in match.battle.setup.sides)
        opening = f"{first} against {second}, by the {match.rules.title} rules."
        self.commentary = Commentary(opening, self.playback.told)
        self._caption = Box()
        self._silence = 0.0

    def keep(self) -> None:
        """The player's own battles are not to be crowded out by the day's."""

    def bookmark(self) -> None:
        """Files are the host's."""

    @property
    def between_steps(self) -> bool:
        """Whether the battle can be edited with no die or choice lost."""
        return self.match.question is not None and not self.match.record.pending

    def update(self, dt: float) -> None:
        told = self.playback.told
        try:
            self._run_clock(dt)
            super().update(dt)
        except ErikError as error:  # nobody is there to read a notice
            raise RuntimeError("The battle cannot go on.") from error
        self.commentary.follow(self.playback.events, self.playback.told, dt)
        waiting = self.flow.asking or self.pad.throw or self.playback.paused
        self._silence = 0 if waiting or self.playback.told != told else self._silence + dt
        if self._silence > _STUCK:
            raise RuntimeError(f"Nothing has happened for {_STUCK} seconds.")

    def _run_clock(self, dt: float) -> None:
        if self.clock is None:
            return
        self.clock = max(0, self.clock - dt)
        if not (self.clock or victory.last_round(self.match.battle)) and self.between_steps:
            self.match.edit("clock", victory.call_last_round)
            self.flow.changed()
            self.app.sound.play("horn")
            self.app.notify("Time! This is the last round (T12).")

    def prompt(self) -> tuple[int, str]:
        """While the computer plays, the saga's latest line is of more use to a crowd."""
        for_people = self.flow.asking or self.pad.throw or self.view.measuring
        return super().prompt() if for_people else (NOBODY, "")

    def layout(self, ui: Ui) -> Layout:
        layout, self._caption = with_caption(ui)
        self.view.show_in(layout.view)
        return layout


class Show(Captioned):
    def show_result(self) -> None:
        self.convention.count(self.match, {})
        self.convention.rest()

    def handle(self, event: Event) -> bool:
        if event.type in (pygame.MOUSEBUTTONUP, pygame.KEYDOWN):
            self.convention.invite(self.match)
        return True

    def draw_controls(self, ui: Ui, layout: Layout, places: Places) -> None:
        draw_caption(ui, self._caption, self.commentary.words, self.commentary.rule)
        box = Box(layout.controls)
        if self.convention.host.banner:
            self.convention.draw_banner(ui, box.cut_top(80, 8), 28)
        ui.button(box, "Touch to play!", partial(self.convention.invite, self.match), primary=True)


class Visit(Captioned):
    @property
    def visitors(self) -> Mapping[int, str]:
        """Who has played each figure that is not the computer's."""
        figures = self.match.battle.figures
        return {each.id: STRANGER for each in figures if self.match.players[each.side] == HUMAN}

    def open_menu(self) -> None:
        self.app.push(VisitorsMenu(self))

    def show_result(self) -> None:
        deeds = self.convention.count(self.match, self.visitors)
        self.app.push(Verdict(self.convention, self.match, deeds))

    def advice(self) -> str:
        """How to answer the question, for someone who has never seen the game."""
        question = self.flow.asking
        if not (question and question.phase and not self.playback.busy):
            return ""
        aims = {self.match.rules.actions[verb].aim for verb in question.verbs}
        if Aim.ROUTE in aims:
            return "Press a marked figure, then a place or an enemy. Or press Advance all."
        if Aim.ENEMY in aims:
            return "Press a marked figure, then an enemy. Or press Attack all."
        return ""

    def draw_beside_caption(self, ui: Ui, caption: Box) -> None:
        if self.clock is not None:
            dial = caption.cut_right(130, 6)
            ui.plate(dial, furniture.WELL)
            last = victory.last_round(self.match.battle)
            words = "Last" if last else "{}:{:02}".format(*divmod(ceil(self.clock), 60))
            ui.label(dial, words, 42, palette.WARNING if last else palette.GOLD, "title", "centre")

    def draw_controls(self, ui: Ui, layout: Layout, places: Places) -> None:
        super().draw_controls(ui, layout, places)
        caption, advice = Box(self._caption), self.advice()
        self.draw_beside_caption(ui, caption)
        rule, words = ("", advice) if advice else (self.commentary.rule, self.commentary.words)
        draw_caption(ui, caption, words, rule)

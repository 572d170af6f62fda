"""The battles of convention mode: one that plays itself, and one for visitors."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from functools import partial
from math import ceil

import pygame
from msgspec import structs
from pygame.event import Event

from game.analysis.chronicle import Chronicle
from game.core import victory
from game.core.actions import Aim
from game.core.battle import NOBODY, AnyFigure
from game.core.errors import ErikError
from game.core.match import HUMAN, AnyMatch
from game.export.visitors.cards import Card, Participant, cards_of
from game.export.visitors.exploits import Stint
from game.export.visitors.kept import Outing
from game.scene.battle_scene import Panels, Places
from game.scene.board.marks import Marks
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.scene.layout import Layout
from game.ui.parts.battle.menu import Entry, ShortMenu, zoom_entries
from game.ui.parts.battle.occasion import Occasion
from game.ui.parts.battle.play import Play
from game.ui.parts.captions import draw_caption
from game.ui.parts.real_dice import choose_dice
from game.ui.screens.convention.card_screen import FreshCards
from game.ui.screens.convention.commentary import Commentary
from game.ui.screens.convention.day import STRANGER, Deed
from game.ui.screens.convention.day_board import draw_banner
from game.ui.screens.convention.organiser import Organiser
from game.ui.toolkit.dialogs import Confirm
from game.ui.toolkit.widgets import Ui

FIVE_MINUTES = 300
_STUCK = 60  # seconds in which the computer has shown nothing


@contextmanager
def _errors_are_fatal() -> Iterator[None]:
    """The app shows an ErikError as a notice, which nobody is there to read. This one is logged."""
    try:
        yield
    except ErikError as error:
        raise RuntimeError("The battle cannot go on.") from error


class ConventionBattle(Occasion):
    """It is not saved, so that the player's own battles are not crowded out by the day's.

    `clock` is the seconds before the last round is called.
    """

    captioned = True

    def __init__(
        self, convention: Organiser, play: Play, clock: float | None = FIVE_MINUTES
    ) -> None:
        super().__init__(play)
        self.convention, self.match, self.clock = convention, play.match, clock
        first, second = (side.name for side in self.match.battle.setup.sides)
        opening = f"{first} against {second}, by the {self.match.rules.title} rules."
        self.commentary = Commentary(opening)
        self._silence = 0.0
        play.start()

    @property
    def between_steps(self) -> bool:
        """Whether the battle can be edited with no die or choice lost."""
        return self.match.question is not None and not self.match.record.pending

    def update(self, dt: float) -> None:
        play, playback = self.play, self.play.playback
        told = playback.told
        with _errors_are_fatal():
            self._run_clock(dt)
            play.update(dt)
        self.commentary.follow(playback.frame, playback.playing_number)
        waiting = play.runner.asking or play.throw or playback.paused
        self._silence = 0 if waiting or playback.told != told else self._silence + dt
        if self._silence > _STUCK:
            raise RuntimeError(f"Nothing has happened for {_STUCK} seconds.")

    def count(self, visitors: Mapping[int, str]) -> list[Deed]:
        with _errors_are_fatal():
            return self.convention.records.count(self.match, visitors)

    def _run_clock(self, dt: float) -> None:
        if self.clock is None:
            return
        self.clock = max(0, self.clock - dt)
        if not (self.clock or victory.last_round(self.match.battle)) and self.between_steps:
            self.match.edit("clock", victory.call_last_round)
            self.play.runner.changed()
            self.app.sound.play("horn")
            self.app.notify("Time! This is the last round (T12).")

    def draw_caption(self, ui: Ui, box: Box) -> None:
        said = self.commentary
        draw_caption(ui, box, said.words, said.rule, said.lesson, self.match.rules.title)


class Show(ConventionBattle):
    """The computer plays both sides, and any touch or key brings up the invitation."""

    needs_board = False

    def __init__(self, convention: Organiser, match: AnyMatch) -> None:
        super().__init__(convention, Play(convention.app, match))
        self.guide, self.play.whole_screen = self, True

    @property
    def shows_chance(self) -> bool:
        return True

    def finish(self) -> None:
        self.count({})
        self.convention.show_day_board()

    def handle(self, event: Event) -> bool:
        if event.type in (pygame.MOUSEBUTTONUP, pygame.KEYDOWN):
            self.convention.invite(self.match)
        return True

    def picture(self) -> tuple[Marks, Panels]:
        return Marks(spent=self.play.spent), Panels(players=self.play.player_names)

    def draw_controls(self, ui: Ui, layout: Layout, places: Places) -> None:
        box = ui.box(layout.controls)
        if banner := self.convention.records.host.banner:
            draw_banner(ui, box.cut_top(80, 8), banner, 28)
        self._draw_invitation(ui, box)

    def draw_under_close_up(self, ui: Ui, box: Box) -> None:
        corner = box.cut_right(min(340, box.units[0] / 4))
        if banner := self.convention.records.host.banner:
            draw_banner(ui, corner.cut_top(50, 6), banner, 22)
        self._draw_invitation(ui, corner)
        said = self.commentary
        draw_caption(ui, box, said.words, said.rule, said.lesson)

    def _draw_invitation(self, ui: Ui, box: Box) -> None:
        ui.button(box, "Touch to play!", partial(self.convention.invite, self.match), primary=True)


class Visit(ConventionBattle):
    """A battle that visitors play."""

    def __init__(
        self, convention: Organiser, play: Play, clock: float | None = FIVE_MINUTES
    ) -> None:
        self._since = play.playback.told  # in a battle that is taken over, the rest is not his
        super().__init__(convention, play, clock)

    @property
    def players(self) -> list[Participant]:
        """Those who get a card."""
        sides = (side for side, player in enumerate(self.match.players) if player == HUMAN)
        return [
            Participant("", [Stint(figure.id, self._since) for figure in self._band(side)])
            for side in sides
        ]

    def _band(self, side: int) -> Sequence[AnyFigure]:
        """Those who were still there when he sat down."""
        then = self.match.events[self._since - 1].after if self._since else self.match.record.start
        return [figure for figure in then.side(side) if figure.on_table] or then.side(side)

    def again(self) -> None:
        self.convention.fight(self.match.record.start.setup, self.match.players)

    def open_menu(self) -> None:
        entries = [
            Entry("Rules", "F1", self.app.go.rules),
            Entry("Real dice", "D", partial(choose_dice, self.play)),
            Entry("Host", "F10", self.convention.ask_for_key),
            *zoom_entries(self.play.view),
        ]
        self.app.push(ShortMenu(self.play, entries, self._ask_to_leave))

    def _ask_to_leave(self) -> None:
        words = "The battle ends here, and the show goes on."
        self.app.push(Confirm(self.app, "Leave?", words, "Leave", self.convention.show_day_board))

    def finish(self) -> None:
        players, record, records = self.players, self.match.record, self.convention.records
        deeds = self.count(
            {stint.figure: each.visitor or STRANGER for each in players for stint in each.stints}
        )
        chronicle = Chronicle(record)
        cards = cards_of(chronicle, players)
        outing = Outing(
            ended=datetime.now().replace(microsecond=0),
            title=chronicle.setup.title,
            outcome=chronicle.lines[-1].say,
            cards=tuple(cards),
        )
        kept = records.keep(outing, record)

        def sign(number: int, name: str) -> Card:
            cards[number] = structs.replace(cards[number], visitor=name)
            side = record.start.figures[cards[number].figure].side
            for deed in deeds:
                if deed.visitor and deed.model.side == side:
                    deed.visitor = name
            records.store(records.day)
            if kept:
                records.amend(kept._replace(outing=structs.replace(outing, cards=tuple(cards))))
            return cards[number]

        self.app.push(FreshCards(self.convention, record, outing, sign, self.again))

    def amend(self, marks: Marks, panels: Panels) -> tuple[Marks, Panels]:
        """While the computer plays, the saga's latest line is of more use than a prompt."""
        if self.play.runner.asking or self.play.throw or self.play.view.measuring:
            return marks, panels
        return marks, replace(panels, prompt="", asking=NOBODY)

    def advice(self) -> str:
        """How to answer the question, for someone who has never seen the game."""
        question = self.play.runner.asking
        if not (question and question.phase and not self.play.playback.busy):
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

    def draw_caption(self, ui: Ui, box: Box) -> None:
        self.draw_beside_caption(ui, box)
        if advice := self.advice():
            draw_caption(ui, box, advice)
        else:
            super().draw_caption(ui, box)

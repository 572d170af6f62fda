"""Stagings on the board, one after another. No match is in play, so nothing is saved or tallied."""

from collections.abc import Sequence
from functools import partial
from math import sin
from typing import TYPE_CHECKING

import pygame
from msgspec.structs import replace
from pygame.event import Event

from game.core.battle import NOBODY
from game.core.board import Point
from game.core.geometry import distance
from game.files import rulebook
from game.rules import RULE_SETS
from game.scene.battle_scene import Page, Panels, Preview, Scene
from game.scene.board.camera import Camera, figure_at
from game.scene.board.marks import Ghost, Marks, Tape, Tip
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.scene.playback import Playback
from game.ui.parts.battle.hand import Hand
from game.ui.parts.captions import draw_caption, with_caption
from game.ui.parts.lessons.rehearsal import Rehearsal, Stop
from game.ui.parts.lessons.stagings import Staging, lesson, lessons, stagings
from game.ui.screens.battle.marking import reach_of
from game.ui.toolkit.controls import Action
from game.ui.toolkit.dialogs import Menu
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui

if TYPE_CHECKING:
    from game.ui.toolkit.app import App

PACE = 0.7  # of a battle's
_LEAD_IN = 1.2  # seconds to take in a new position
_GLANCE = 0.6  # seconds for which a sentence is safe from a stray tap
_NEAR = 75  # hundredths of an inch from the mark
_SHORT_RULE = 300  # letters that the sheet has room for


def show_me(app: "App", number: str) -> None:
    rule = rulebook.rules()[number]
    parts = [replace(each, title=each.title or rule.title) for each in stagings()[number]]
    app.push(LessonScreen(app, parts, rule=number))


def learn(app: "App", rules: str, to_battle: Action | None = None) -> None:
    app.push(LessonScreen(app, lesson(rules), to_battle))


def choose_lesson(app: "App", to_battle: Action | None = None) -> None:
    first, *others = lessons()
    captions = {first: f"{RULE_SETS[first].title}: start here"}
    captions |= {name: f"{RULE_SETS[name].title}: what differs" for name in others}
    entries = {
        caption: partial(learn, app, name, to_battle if name == first else None)
        for name, caption in captions.items()
    }
    app.push(Menu(app, "Learn to play", entries))


class LessonScreen(Screen):
    """`to_battle` is offered at the end. With `rule`, the parts are that rule's."""

    animated = True

    def __init__(
        self, app: "App", parts: Sequence[Staging], to_battle: Action | None = None, rule: str = ""
    ) -> None:
        super().__init__(app)
        self.parts, self.to_battle, self.rule = parts, to_battle, rule
        self.begin(0)

    def begin(self, part: int) -> None:
        self.part, self.rehearsal = part, Rehearsal(self.parts[part])
        played = self.rehearsal
        self.scene = Scene(played.rules, self.app.studio)
        self.camera = Camera.fit(played.start.setup.board, pygame.Rect(0, 0, 600, 600))
        self.playback = Playback(played.start, played.events[: played.first])
        self.playback.hurries = False
        self.words = played.staging.say or played.staging.title
        self._waiting_to_begin = _LEAD_IN if self.rule else 0.0
        self._head_for(0)

    def _head_for(self, index: int) -> None:
        self.index, self.stop = index, self.rehearsal.stops[index]
        self.playback.follow(self.rehearsal.events[: self.stop.moment])
        self._stood = 0.0
        self._missed: Point | None = None
        stop = self.stop
        self.hand: Hand | None = None
        if stop.battle and stop.question and (choice := stop.choice):
            self.hand = Hand(
                self.rehearsal.rules, stop.battle, stop.question, choice.figure, choice.verb
            )

    @property
    def waiting(self) -> Stop | None:
        return None if self.playback.busy else self.stop

    @property
    def mark(self) -> Point | None:
        """Where the choice now waiting points."""
        if not (self.waiting and self.hand and (choice := self.stop.choice)):
            return None
        battle = self.hand.battle
        if choice.target != NOBODY:
            return battle.figures[choice.target].at
        if not choice.path:
            return self.hand.figure.at
        after = self.rehearsal.events[self.stop.moment : self.stop.moment + 1]
        meets = after[0].target if after and not self.stop.refused else NOBODY
        return choice.path[-1] if meets == NOBODY else battle.figures[meets].at

    @property
    def learners_move(self) -> bool:
        return bool(self.mark) and not self.stop.refused

    @property
    def _part_over(self) -> bool:
        return bool(self.waiting) and self.stop is self.rehearsal.stops[-1]

    @property
    def finished(self) -> bool:
        return self._part_over and self.part == len(self.parts) - 1

    def go_on(self) -> None:
        if not self.waiting:
            self._waiting_to_begin = 0
            self.playback.skip()
        elif not self._part_over:
            self._head_for(self.index + 1)
        elif not self.finished:
            self.begin(self.part + 1)
        else:
            self.app.pop()
            if self.to_battle:
                self.to_battle()

    def contents(self) -> None:
        entries = [(part.title, partial(self.begin, n)) for n, part in enumerate(self.parts)]
        self.app.push(Menu(self.app, "Contents", entries, self.parts[self.part].title))

    def update(self, dt: float) -> None:
        self._waiting_to_begin -= dt
        playback, settings = self.playback, self.app.settings
        playback.speed, playback.reduced_motion = PACE * settings.speed, settings.reduced_motion
        if self._waiting_to_begin <= 0:
            for sound in playback.advance(dt):
                self.app.sound.play(sound)
        if self.waiting:
            self._stood += dt
            if self.stop.words and not self.stop.refused:
                self.words = self.stop.words
            elif not (self.rule or self.stop.words or self.finished) and self._stood > _LEAD_IN:
                self.go_on()

    def handle(self, event: Event) -> bool:
        pressed = event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT
        if not (pressed and self.camera.view.collidepoint(event.pos)):
            return False
        if self.learners_move and self.hand and (mark := self.mark):
            point = self.camera.to_board(event.pos)
            over = figure_at(self.camera, self.hand.battle, event.pos)
            on_him = over != NOBODY and self.hand.battle.figures[over].at == mark
            if on_him or distance(point, mark) <= _NEAR:
                self.go_on()
            else:
                self._missed = point
        elif self.waiting and self._stood > _GLANCE and not self.finished:
            self.go_on()
        return True

    def _page(self) -> Page | int:
        """The rule itself if it is short, or else the first figure's card."""
        rule = rulebook.rules().get(self.rule)
        return Page(rule.title, rule.words) if rule and len(rule.words) <= _SHORT_RULE else 0

    def _picture(self) -> tuple[Marks, Preview | Page | int | None]:
        hand, choice, mark = self.hand, self.stop.choice, self.mark
        if not (hand and choice and mark):
            return Marks(names=True), None if self.playback.frame.blow else self._page()
        figure, refused = hand.figure, self.stop.refused
        tape, ghost, tip, preview = None, None, None, None
        if refused:
            tape, tip = Tape((figure.at, mark), "", legal=False), Tip(mark, self.stop.words)
            ghost = Ghost(figure.id, mark, legal=False) if choice.path else None
        else:
            foes = (foe.id for foe in hand.battle.side(1 - figure.side) if foe.at == mark)
            intent = hand.intent(choice.path[-1] if choice.path else mark, next(foes, NOBODY))
            tape, preview = intent.tape, hand.standing_preview() or intent.preview
            tip = self._missed and Tip(self._missed, "Not there: press the gold ring")
        marks = Marks(
            selected=figure.id,
            overlay=reach_of(hand),
            tapes=(tape,) if tape and tape.path[0] != tape.path[-1] else (),
            ghost=ghost,
            tip=tip,
            names=not refused,
        )
        return marks, preview or self._page()

    def draw(self, ui: Ui) -> None:
        layout, caption = with_caption(ui)
        self.camera = self.camera.within(layout.view)
        marks, sheet = self._picture()
        asking = 0 if self.learners_move else NOBODY
        panels = Panels(asking=asking, players=("" if self.rule else "You", ""), sheet=sheet)
        self.scene.draw(ui.surface, layout, self.camera, self.playback.frame, marks, panels)
        draw_caption(ui, caption, self.words, self.rule)
        if self.learners_move and (mark := self.mark):
            self._draw_ring(ui, mark)
        ui.button(Box(layout.menu), "Leave", self.back)
        self._draw_buttons(ui, Box(layout.controls))

    def _draw_ring(self, ui: Ui, mark: Point) -> None:
        beat = 0 if self.app.settings.reduced_motion else sin(5 * self.app.time)
        at, radius = self.camera.to_pixel(mark), self.camera.length(56 + 5 * beat)
        pygame.draw.aacircle(ui.surface, palette.SOOT, at, radius + ui.px(2), ui.px(11))
        pygame.draw.aacircle(ui.surface, palette.GOLD, at, radius, ui.px(7))
        x, y, size = at.x, at.y + radius + ui.px(36), ui.px(22)
        for colour, by in ((palette.SOOT, size + ui.px(5)), (palette.GOLD, size)):
            points = [(x - by, y + by * 0.7), (x + by, y + by * 0.7), (x, y - by)]
            furniture.polygon(ui.surface, points, colour)

    def _draw_buttons(self, ui: Ui, box: Box) -> None:
        top, middle, bottom = box.rows(7, 5, 4, gap=6)
        label = "Next" if self.waiting else "Skip"
        if self.learners_move:
            label = "Do it for me"
        elif self.finished:
            label = "Now fight!" if self.to_battle else "Done"
        ui.button(top, label, self.go_on, "Space", primary=label not in ("Skip", "Do it for me"))
        ui.key("Enter", self.go_on)
        if len(self.parts) > 1:
            ui.button(middle.cut_right(middle.units[0] / 2, 6), "Contents", self.contents, "C")
            ui.progress(bottom, (self.part + 1) / len(self.parts), self.parts[self.part].title)
        ui.button(middle, "Again", partial(self.begin, self.part), "A")

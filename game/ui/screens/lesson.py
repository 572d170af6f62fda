"""Stagings on the battle screen, one after another. Nothing is saved or tallied."""

from collections.abc import Sequence
from functools import partial
from math import sin

import pygame
from msgspec.structs import replace
from pygame.event import Event

from game.core.battle import NOBODY
from game.core.board import Point
from game.core.geometry import distance
from game.files import rulebook
from game.rules import RULE_SETS
from game.scene.battle_scene import Page, Panels, Places, Preview
from game.scene.board.camera import figure_at
from game.scene.board.marks import Ghost, Marks, Tape, Tip
from game.scene.close_up.headline import headline
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.scene.layout import Layout
from game.ui.parts.battle.occasion import Occasion
from game.ui.parts.battle.play import Play
from game.ui.parts.battle.selection import Selection
from game.ui.parts.captions import draw_caption
from game.ui.parts.lessons.staged_battle import StagedBattle, Step
from game.ui.parts.lessons.stagings import Staging, lesson, lessons, stagings
from game.ui.toolkit.app import App
from game.ui.toolkit.controls import Action
from game.ui.toolkit.dialogs import Menu
from game.ui.toolkit.widgets import Ui

PACE = 0.9  # of the convention show's
_LEAD_IN = 1.2  # seconds to take in a new position
_GLANCE = 0.6  # seconds for which a sentence is safe from a stray tap
_NEAR = 75  # hundredths of an inch from the mark
_SHORT_RULE = 300  # letters that the sheet has room for


def rule_lesson(app: App, number: str) -> "Lesson":
    """What "Show me" plays for one rule."""
    rule = rulebook.rules()[number]
    parts = [replace(each, title=each.title or rule.title) for each in stagings()[number]]
    return Lesson(app, parts, rule=number)


def mode_lesson(app: App, rules: str, to_battle: Action | None = None) -> "Lesson":
    return Lesson(app, lesson(rules), to_battle)


def lesson_menu(app: App, to_battle: Action | None = None) -> Menu:
    first, *others = lessons()
    captions = {first: f"{RULE_SETS[first].title}: start here"}
    captions |= {name: f"{RULE_SETS[name].title}: what differs" for name in others}
    entries = {
        caption: partial(app.go.lesson, name, to_battle if name == first else None)
        for name, caption in captions.items()
    }
    return Menu(app, "Learn to play", entries)


class Lesson(Occasion):
    """`to_battle` is offered at the end. With `rule`, the parts are that rule's."""

    captioned = True

    def __init__(
        self, app: App, parts: Sequence[Staging], to_battle: Action | None = None, rule: str = ""
    ) -> None:
        self.app, self.parts, self.to_battle, self.rule = app, parts, to_battle, rule
        self.begin(0)
        super().__init__(self.play)
        self.guide = self

    def begin(self, part: int) -> None:
        """The part is played through at once, and then shown a step at a time."""
        self.part, self.staged = part, StagedBattle(self.parts[part])
        self.play = Play(self.app, self.staged.match, told=self.staged.first)
        self.play.playback.hurries, self.play.whole_screen = False, True
        self.words = self.staged.staging.say or self.staged.staging.title
        self._waiting_to_begin = _LEAD_IN if self.rule else 0.0
        self._head_for(0)

    def _head_for(self, index: int) -> None:
        step = self.staged.steps[index]
        self.index, self.step = index, step
        self.play.playback.follow(self.staged.events[: step.moment])
        self._stood = 0.0
        self._missed: Point | None = None
        self.selection: Selection | None = None
        if step.battle and step.question and (choice := step.choice):
            self.selection = Selection(
                self.staged.rules, step.battle, step.question, choice.figure, choice.verb
            )

    @property
    def waiting(self) -> Step | None:
        return None if self.play.playback.busy else self.step

    @property
    def mark(self) -> Point | None:
        """Where the choice now waiting points."""
        if not (self.waiting and self.selection and (choice := self.step.choice)):
            return None
        battle = self.selection.battle
        if choice.target != NOBODY:
            return battle.figures[choice.target].at
        if not choice.path:
            return self.selection.figure.at
        after = self.staged.events[self.step.moment : self.step.moment + 1]
        meets = after[0].target if after and not self.step.refused else NOBODY
        return choice.path[-1] if meets == NOBODY else battle.figures[meets].at

    @property
    def learners_move(self) -> bool:
        return bool(self.mark) and not self.step.refused

    @property
    def _part_over(self) -> bool:
        return bool(self.waiting) and self.step is self.staged.steps[-1]

    @property
    def finished(self) -> bool:
        return self._part_over and self.part == len(self.parts) - 1

    def go_on(self) -> None:
        if not self.waiting:
            self._waiting_to_begin = 0
            self.play.playback.skip()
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
        if self._waiting_to_begin <= 0:
            self.play.animate(dt, PACE)
        if self.waiting:
            self._stood += dt
            if self.step.words and not self.step.refused:
                self.words = self.step.words
            elif not (self.rule or self.step.words or self.finished) and self._stood > _LEAD_IN:
                self.go_on()

    def handle(self, event: Event) -> bool:
        pressed = event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT
        if not (pressed and self.play.view.camera.view.collidepoint(event.pos)):
            return False
        if self.learners_move and self.selection and (mark := self.mark):
            point = self.play.view.camera.to_board(event.pos)
            over = figure_at(self.play.view.camera, self.selection.battle, event.pos)
            on_him = over != NOBODY and self.selection.battle.figures[over].at == mark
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

    def _marks(self) -> tuple[Marks, Preview | Page | int | None]:
        selection, choice, mark = self.selection, self.step.choice, self.mark
        if not (selection and choice and mark):
            return Marks(names=True), None if self.play.playback.frame.blow else self._page()
        figure, refused = selection.figure, self.step.refused
        tape, ghost, tip, preview = None, None, None, None
        if refused:
            tape, tip = Tape((figure.at, mark), "", legal=False), Tip(mark, self.step.words)
            ghost = Ghost(figure.id, mark, legal=False) if choice.path else None
        else:
            foes = (foe.id for foe in selection.battle.side(1 - figure.side) if foe.at == mark)
            intent = selection.intent(choice.path[-1] if choice.path else mark, next(foes, NOBODY))
            tape, preview = intent.tape, selection.settled_attack.preview or intent.preview
            tip = self._missed and Tip(self._missed, "Not there: press the gold ring")
        marks = Marks(
            selected=figure.id,
            overlay=selection.reach_overlay,
            tapes=(tape,) if tape and tape.path[0] != tape.path[-1] else (),
            ghost=ghost,
            tip=tip,
            names=not refused,
        )
        return marks, preview or self._page()

    def picture(self) -> tuple[Marks, Panels]:
        marks, sheet = self._marks()
        asking = 0 if self.learners_move else NOBODY
        return marks, Panels(asking=asking, players=("" if self.rule else "You", ""), sheet=sheet)

    def draw_controls(self, ui: Ui, layout: Layout, places: Places) -> None:
        ui.button(ui.box(layout.menu), "Leave", self.app.pop)
        ui.key("0", self.play.view.toggle_whole_board)
        self._draw_buttons(ui, ui.box(layout.controls))

    @property
    def needs_board(self) -> bool:
        """For a choice, and for words that come before the next blow and not after the last."""
        shot = self.play.playback.frame.shot
        latest = self.staged.events[self.step.moment - 1 : self.step.moment]
        stale = shot and self.waiting and not any(event is shot.current.event for event in latest)
        return bool(self.mark or stale)

    def draw_under_close_up(self, ui: Ui, box: Box) -> None:
        buttons = box.cut_right(min(400, box.units[0] / 3))
        again, leave = buttons.cut_bottom(44, 6).columns(1, 1, gap=6)
        self._draw_go_on(ui, buttons)
        ui.button(again, "Again", partial(self.begin, self.part), "A")
        ui.button(leave, "Leave", self.app.pop)
        if len(self.parts) > 1:
            ui.key("C", self.contents)
        shot = self.play.playback.frame.shot
        now = headline(shot) if shot and not (self.waiting and self.step.words) else ""
        if now and self.rule:
            draw_caption(ui, box, now, self.rule, self.words)
        else:
            draw_caption(ui, box, now or self.words, self.rule)

    def draw_caption(self, ui: Ui, box: Box) -> None:
        draw_caption(ui, box, self.words, self.rule)
        # The ring's arrow may reach below the board, so it goes over the caption.
        if self.learners_move and (mark := self.mark):
            self._draw_ring(ui, mark)

    def _draw_ring(self, ui: Ui, mark: Point) -> None:
        beat = 0 if self.app.settings.reduced_motion else sin(5 * self.app.time)
        at, radius = (
            self.play.view.camera.to_pixel(mark),
            self.play.view.camera.length(56 + 5 * beat),
        )
        pygame.draw.aacircle(ui.surface, palette.SOOT, at, radius + ui.px(2), ui.px(11))
        pygame.draw.aacircle(ui.surface, palette.GOLD, at, radius, ui.px(7))
        x, y, size = at.x, at.y + radius + ui.px(36), ui.px(22)
        for colour, by in ((palette.SOOT, size + ui.px(5)), (palette.GOLD, size)):
            points = [(x - by, y + by * 0.7), (x + by, y + by * 0.7), (x, y - by)]
            furniture.polygon(ui.surface, points, colour)

    def _draw_go_on(self, ui: Ui, box: Box) -> None:
        label = "Next" if self.waiting else "Skip"
        if self.learners_move:
            label = "Do it for me"
        elif self.finished:
            label = "Now fight!" if self.to_battle else "Done"
        ui.button(box, label, self.go_on, "Space", primary=label not in ("Skip", "Do it for me"))
        ui.key("Enter", self.go_on)

    def _draw_buttons(self, ui: Ui, box: Box) -> None:
        top, middle, bottom = box.rows(7, 5, 4, gap=6)
        self._draw_go_on(ui, top)
        if len(self.parts) > 1:
            ui.button(middle.cut_right(middle.units[0] / 2, 6), "Contents", self.contents, "C")
            ui.progress(bottom, (self.part + 1) / len(self.parts), self.parts[self.part].title)
        ui.button(middle, "Again", partial(self.begin, self.part), "A")

"""Pointing and picking: from presses, drags and keys on the board to a figure and a choice."""

import pygame
from pygame.event import Event

from game.core.actions import Aim
from game.core.battle import NOBODY
from game.core.board import Point
from game.core.geometry import distance
from game.core.victory import LOOT_RADIUS
from game.scene.board.camera import figure_at
from game.ui.parts.battle.play import Play
from game.ui.parts.battle.selection import Selection
from game.ui.parts.battle.surveyor import Surveyor
from game.ui.screens.battle.threat import Threats
from game.ui.toolkit import keys
from game.ui.toolkit.controls import Controls

_SAME_TAP = 40  # hundredths of an inch


class Pointer:
    """The mouse, a finger or the keyboard's aim, and the figure that it has picked up."""

    def __init__(self, play: Play, controls: Controls) -> None:
        self.play, self.view, self.controls = play, play.view, controls
        self.surveyor = Surveyor(play.app.jobs)
        self.threats = Threats(self.surveyor)
        self.undecided: list[int] = []  # the figures for whom the standing orders have no answer
        self.selection: Selection | None = None
        self.inspected = NOBODY  # whose card the player has asked for
        self.awaiting_second_tap = False
        self.explaining = False  # a click was refused, and the pointer has stayed by it
        self._dragging_figure = False
        self._clicked = NOBODY  # the picked figure, if it was a click that picked him
        self._tapped = (0, 0)

    def start_afresh(self) -> None:
        """For a new question: keep hold of the same figure if he is among those waiting."""
        battle, question = self.play.match.battle, self.play.runner.asking
        self.undecided = self.play.runner.orders.undecided(battle, question) if question else []
        waiting = self.undecided or (question.figures if question else ())
        before = self.selection.figure.id if self.selection else NOBODY
        self.selection, self.inspected = None, NOBODY
        self.awaiting_second_tap = self.explaining = False
        if self.play.app.pointer is None or self.view.keyboard:
            self.view.aim = None
        if waiting:
            self.pick(before if before in waiting else waiting[0])

    def pick(self, number: int, verb: str = "") -> None:
        """Pick a figure up if he may act, and else show his card."""
        match, question = self.play.match, self.play.runner.asking
        self.awaiting_second_tap, self._clicked = False, NOBODY
        if question and number in question.figures:
            self.selection = Selection(
                match.rules, match.battle, question, number, verb, self.surveyor
            )
            self.inspected = NOBODY
        else:
            self.inspected = NOBODY if number == self.inspected else number

    def pick_next(self) -> None:
        """The undecided come first, and then those for whom the standing orders would answer."""
        if self.selection:
            self.play.catch_up()
            first = self.undecided
            figures = [*first, *(n for n in self.selection.question.figures if n not in first)]
            self.pick(figures[(figures.index(self.selection.figure.id) + 1) % len(figures)])
            self.jump(self.selection.figure.at)

    def aim_next(self) -> None:
        if self.selection and (points := self.selection.points_of_interest()):
            self.play.catch_up()
            aim = self.view.aim
            self.jump(points[(points.index(aim) + 1) % len(points) if aim in points else 0])

    def jump(self, point: Point) -> None:
        """Aim there, and take the focus off any button, so that Enter goes to the board."""
        self.controls.focus = None
        self.view.jump(point)

    @property
    def over(self) -> int:
        """The figure pointed at. One who is being dragged passes over all but an enemy."""
        play, camera, selection = self.play, self.view.camera, self.selection
        if self.view.aim is None:
            return NOBODY
        battle = play.match.battle if play.up_to_date else play.playback.frame.battle
        number = figure_at(camera, battle, camera.to_pixel(self.view.aim))
        if self._dragging_figure and selection and number != NOBODY:
            closing = selection.reach and battle.figures[number].side != selection.figure.side
            return number if closing else NOBODY
        if selection and number != NOBODY and (sack := selection.sack_at(self.view.aim)):
            # A body may stand in front of a sack, and a click right on the sack is meant for it.
            from_feet = distance(self.view.aim, battle.figures[number].at)
            if distance(self.view.aim, sack) < min(LOOT_RADIUS, from_feet):
                return NOBODY
        return number

    @property
    def lingering(self) -> bool:
        """Whether the aim is still where the last click was."""
        return self.view.aim is not None and distance(self.view.aim, self._tapped) <= _SAME_TAP

    @property
    def choosing(self) -> bool:
        """Whether the aim is on a friend whom a click would pick, and so gives no order."""
        aim, over, selection = self.view.aim, self.over, self.selection
        if not (aim and selection) or over == NOBODY:
            return False
        other = selection.battle.figures[over]
        if other.side != selection.figure.side or selection.aims_at(other):
            return False
        # His body hides ground that he may step to, but a first or double click only picks him.
        moved_on = self._clicked == over and not self.lingering
        deliberate = moved_on or self.view.keyboard or self.awaiting_second_tap
        return not (other is selection.figure and deliberate and selection.intent(aim, over).tape)

    def click(self, touch: bool = False) -> None:
        """Do what the aim is on. A finger cannot hover, so its first tap only previews."""
        aim, over, selection = self.view.aim, self.over, self.selection
        if aim is None:
            return
        seen, choosing = self.play.up_to_date, self.choosing
        confirmed = self.awaiting_second_tap and self.lingering
        self.awaiting_second_tap, self.explaining, self._tapped = False, seen, aim
        self.play.catch_up()
        # A click made before the question was on show cannot have been meant as its answer.
        intent = selection.intent(aim, over) if selection and seen else None
        if over != NOBODY and (choosing or not intent):
            self.pick(over)
            self._clicked = over
        elif not (intent and intent.choice and selection):
            self.inspected = NOBODY
        elif touch and not confirmed and not selection.armed(Aim.ZONE):
            self.awaiting_second_tap = True
        else:
            self.play.runner.answer(intent.choice)

    def handle(self, event: Event) -> bool:
        view = self.view
        key = keys.name_of(event) if event.type == pygame.KEYDOWN else ""
        if key == "Enter" and view.aim:
            view.pin_tape(view.aim) if view.measuring else self.click()
            return True
        if key.removeprefix("Shift+") in keys.ARROWS:
            self.controls.focus = None  # the arrows belong to the board
            if view.aim is None and self.selection:
                view.aim = self.selection.figure.at
        if view.handle(event, pans=not self._dragging_figure):
            self.explaining = view.keyboard
            return True
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._start_drag(event)
        elif event.type == pygame.MOUSEBUTTONUP:
            dropped = self._dragging_figure and view.dragging
            if view.clicked(event) or dropped:
                self._dragging_figure = dropped
                self.click(touch=getattr(event, "touch", False) and not dropped)
            self._dragging_figure = False
        elif event.type == pygame.MOUSEMOTION and view.aim and self.explaining:
            self.explaining = self.lingering
        return False

    def _start_drag(self, event: Event) -> None:
        """A press on a figure who may be moved starts to drag him."""
        over, selection = self.over, self.selection
        on_board = self.view.camera.view.collidepoint(event.pos) and not self.view.measuring
        if (
            on_board
            and selection
            and over in selection.question.figures
            and not selection.armed(Aim.FRIEND)
        ):
            self.play.catch_up()
            if over != selection.figure.id:
                self.pick(over)
            self._dragging_figure = bool(
                self.selection and self.selection.armed(Aim.ZONE, Aim.ROUTE)
            )

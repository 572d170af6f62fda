"""Pointing and picking: from presses, drags and keys on the board to a figure and a choice."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pygame
from pygame.event import Event

from game.core.actions import Aim
from game.core.battle import NOBODY
from game.core.board import Point
from game.core.geometry import distance
from game.scene.board.camera import figure_at
from game.ui.parts.battle.hand import Hand
from game.ui.toolkit import keys

if TYPE_CHECKING:
    from game.ui.screens.battle.screen import BattleScreen

_SAME_TAP = 40  # hundredths of an inch


class Pointer:
    """The mouse, a finger or the keyboard's aim, and the figure that it has picked up."""

    def __init__(self, screen: "BattleScreen") -> None:
        self.screen, self.view = screen, screen.view
        self.hand: Hand | None = None
        self.inspected = NOBODY  # whose card the player has asked for
        self.awaiting_second_tap = False
        self.explaining = False  # a click was refused, and the pointer has stayed by it
        self._carrying = False
        self._clicked = NOBODY  # the man in hand, if it was a click on him that put him there
        self._tapped = (0, 0)

    def start_afresh(self, waiting: Sequence[int]) -> None:
        """For a new question: keep hold of the same figure if he is among those waiting."""
        before = self.hand.figure.id if self.hand else NOBODY
        self.hand, self.inspected = None, NOBODY
        self.awaiting_second_tap = self.explaining = False
        if self.screen.app.pointer is None or self.view.keyboard:
            self.view.aim = None
        if waiting:
            self.pick(before if before in waiting else waiting[0])

    def pick(self, number: int, verb: str = "") -> None:
        """Pick a figure up if he may act, and else show his card."""
        match, question = self.screen.match, self.screen.flow.asking
        self.awaiting_second_tap, self._clicked = False, NOBODY
        if question and number in question.figures:
            self.hand = Hand(match.rules, match.battle, question, number, verb)
            self.inspected = NOBODY
        else:
            self.inspected = NOBODY if number == self.inspected else number

    def pick_next(self) -> None:
        """Those who hold the phase open come before those whom the orders would see to."""
        if self.hand:
            self.screen.catch_up()
            first = self.screen.marker.undecided
            figures = [*first, *(n for n in self.hand.question.figures if n not in first)]
            self.pick(figures[(figures.index(self.hand.figure.id) + 1) % len(figures)])
            self.jump(self.hand.figure.at)

    def aim_next(self) -> None:
        if self.hand and (points := self.hand.points_of_interest()):
            self.screen.catch_up()
            aim = self.view.aim
            self.jump(points[(points.index(aim) + 1) % len(points) if aim in points else 0])

    def jump(self, point: Point) -> None:
        """Aim there, and take the focus off any button, so that Enter goes to the board."""
        self.screen.controls.focus = None
        self.view.jump(point)

    @property
    def over(self) -> int:
        """The figure pointed at. One who is being dragged passes over all but an enemy."""
        screen, camera, hand = self.screen, self.view.camera, self.hand
        if self.view.aim is None:
            return NOBODY
        battle = screen.match.battle if screen.up_to_date else screen.playback.frame.battle
        number = figure_at(camera, battle, camera.to_pixel(self.view.aim))
        if self._carrying and hand and number != NOBODY:
            closing = hand.reach and battle.figures[number].side != hand.figure.side
            return number if closing else NOBODY
        return number

    @property
    def lingering(self) -> bool:
        """Whether the aim is still where the last click was."""
        return self.view.aim is not None and distance(self.view.aim, self._tapped) <= _SAME_TAP

    @property
    def choosing(self) -> bool:
        """Whether the aim is on a friend whom a click would pick, and so gives no order."""
        aim, over, hand = self.view.aim, self.over, self.hand
        if not (aim and hand) or over == NOBODY:
            return False
        other = hand.battle.figures[over]
        if other.side != hand.figure.side or hand.aims_at(other):
            return False
        # His body hides ground that he may step to, but a first or double click only picks him.
        moved_on = self._clicked == over and not self.lingering
        deliberate = moved_on or self.view.keyboard or self.awaiting_second_tap
        return not (other is hand.figure and deliberate and hand.intent(aim, over).tape)

    def click(self, touch: bool = False) -> None:
        """Do what the aim is on. A finger cannot hover, so its first tap only previews."""
        aim, over, hand = self.view.aim, self.over, self.hand
        if aim is None:
            return
        seen, choosing = self.screen.up_to_date, self.choosing
        confirmed = self.awaiting_second_tap and self.lingering
        self.awaiting_second_tap, self.explaining, self._tapped = False, seen, aim
        self.screen.catch_up()
        # A click made before the question was on show cannot have been meant as its answer.
        intent = hand.intent(aim, over) if hand and seen else None
        if over != NOBODY and (choosing or not intent):
            self.pick(over)
            self._clicked = over
        elif not (intent and intent.choice and hand):
            self.inspected = NOBODY
        elif touch and not confirmed and not hand.armed(Aim.ZONE):
            self.awaiting_second_tap = True
        else:
            self.screen.flow.answer(intent.choice)

    def handle(self, event: Event) -> bool:
        view = self.view
        key = keys.name_of(event) if event.type == pygame.KEYDOWN else ""
        if key == "Enter" and view.aim:
            view.pin_tape(view.aim) if view.measuring else self.click()
            return True
        if key.removeprefix("Shift+") in keys.ARROWS:
            self.screen.controls.focus = None  # the arrows belong to the board
            if view.aim is None and self.hand:
                view.aim = self.hand.figure.at
        if view.handle(event, pans=not self._carrying):
            self.explaining = view.keyboard
            return True
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._lift(event)
        elif event.type == pygame.MOUSEBUTTONUP:
            dropped = self._carrying and view.dragging
            if view.clicked(event) or dropped:
                self._carrying = dropped
                self.click(touch=getattr(event, "touch", False) and not dropped)
            self._carrying = False
        elif event.type == pygame.MOUSEMOTION and view.aim and self.explaining:
            self.explaining = self.lingering
        return False

    def _lift(self, event: Event) -> None:
        """A press on a figure who may be moved starts to drag him."""
        over, hand = self.over, self.hand
        on_board = self.view.camera.view.collidepoint(event.pos) and not self.view.measuring
        if on_board and hand and over in hand.question.figures and not hand.armed(Aim.FRIEND):
            self.screen.catch_up()
            if over != hand.figure.id:
                self.pick(over)
            self._carrying = bool(self.hand and self.hand.armed(Aim.ZONE, Aim.ROUTE))

"""What a screen declared in its last drawing, and how the pointer and keys work it."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame
from pygame import Rect, Vector2
from pygame.event import Event

from game.ui.toolkit import keys

Action = Callable[[], object]
Spot = tuple[int, int]

_DRAG_THRESHOLD = 12  # units that a press may wander before it becomes a drag
_NOTCH = 70  # units scrolled by one notch of the wheel, or one arrow key


@dataclass
class Scroller:
    """A view onto something taller. Lengths are pixels."""

    view: Rect
    height: int = 0
    offset: float = 0

    @property
    def limit(self) -> int:
        return max(0, self.height - self.view.height)

    def move(self, by: float) -> None:
        self.offset = max(0, min(self.offset + by, self.limit))

    def reveal(self, rect: Rect) -> None:
        if rect.top < self.view.top:
            self.move(rect.top - self.view.top)
        elif rect.bottom > self.view.bottom:
            self.move(min(rect.bottom - self.view.bottom, rect.top - self.view.top))


@dataclass
class Cursor:
    """Where typing goes in the focused field. Places are counts of letters."""

    caret: int | None = None  # None is the end
    anchor: int | None = None  # the other end of the selection, if there is one
    first_shown: int = 0


@dataclass
class Control:
    """Something that can be pressed. With no label it is skipped by the keyboard."""

    label: str
    rect: Rect
    action: Action | None = None
    nudge: Callable[[int], object] | None = None  # Left and Right
    slide: Callable[[Spot], object] | None = None  # follows a drag
    edit: Callable[[Event], bool] | None = None  # takes typing while focused
    select: Callable[[Spot, int], object] | None = None  # so many clicks in text, or 0 to extend
    scroller: Scroller | None = None
    name: tuple[str, int] = ("", 0)  # tells it from others with its label, between frames

    @property
    def visible(self) -> Rect:
        return self.rect.clip(self.scroller.view) if self.scroller else self.rect


@dataclass
class _Press:
    start: Spot
    last: Spot
    control: Control | None
    scroller: Scroller | None
    dragging: bool = False
    selecting: bool = False


class Controls:
    """One screen's controls, with the focus and the scroll positions that outlive a frame."""

    def __init__(self, dialog: bool = False) -> None:
        self.dialog = dialog  # Esc closes it at once, even from a field
        self.declared: list[Control] = []
        self.shortcuts: dict[str, Action] = {}
        self.scrollers: dict[str, Scroller] = {}
        self.in_view: list[Scroller] = []
        self.focus: tuple[str, int] | None = None
        self.cursor = Cursor()
        self.keeps_cursor = False  # when a button is pressed, as on the on-screen keyboard
        self.scale = 1.0
        self.enter_taken = False  # by the focused control, from a button that shows that key
        self._focus_rect: Rect | None = None
        self._left_at: tuple[str, int] | None = None  # a field, from which Tab goes on
        self._counts: dict[str, int] = {}
        self._press: _Press | None = None

    def begin(self, scale: float) -> None:
        """Forget the last drawing's controls."""
        self.declared, self.shortcuts, self.in_view, self._counts = [], {}, [], {}
        for scroller in self.scrollers.values():
            scroller.offset *= scale / self.scale
        self.scale = scale

    def declare(self, control: Control) -> Control:
        count = self._counts[control.label] = self._counts.get(control.label, -1) + 1
        control.name = (control.label, count)
        self.declared.append(control)
        return control

    @property
    def focused(self) -> Control | None:
        return next((each for each in self.declared if each.name == self.focus), None)

    def is_held(self, control: Control) -> bool:
        press = self._press
        held = press.control if press and not press.dragging else None
        return held is not None and held.name == control.name

    def let_go(self) -> None:
        self._press = None

    def take(self, event: Event, pointer: Spot | None) -> bool:
        """Give an event to the control that it is meant for, if any."""
        if event.type in (pygame.KEYDOWN, pygame.TEXTINPUT):
            return self._take_key(event)
        if event.type == pygame.MOUSEWHEEL:
            if scroller := self._scroller_at(pointer):
                scroller.move(-getattr(event, "precise_y", event.y) * _NOTCH * self.scale)
            return scroller is not None
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            return self._down(event)
        if self._press and event.type == pygame.MOUSEMOTION:
            self._drag(self._press, event.pos)
            return True
        if (
            self._press
            and event.type == pygame.MOUSEBUTTONUP
            and event.button == pygame.BUTTON_LEFT
        ):
            self._up(self._press, event.pos)
            return True
        return False

    def _control_at(self, spot: Spot) -> Control | None:
        return next((each for each in self.declared[::-1] if each.visible.collidepoint(spot)), None)

    def _scroller_at(self, spot: Spot | None) -> Scroller | None:
        return next((it for it in self.in_view[::-1] if spot and it.view.collidepoint(spot)), None)

    def _down(self, event: Event) -> bool:
        spot = event.pos
        control, scroller = self._control_at(spot), self._scroller_at(spot)
        was_focused = control is not None and control.name == self.focus
        if not (was_focused or self.keeps_cursor):
            self.cursor = Cursor()
        self.focus = control.name if control and control.edit else None
        if not (control or scroller):
            self._press = None
            return False
        self._press = _Press(spot, spot, control, scroller)
        if control and control.slide:
            control.slide(spot)
        elif control and control.select and not getattr(event, "touch", False):  # a finger scrolls
            clicks = getattr(event, "clicks", 1)
            extends = was_focused and pygame.key.get_mods() & pygame.KMOD_SHIFT
            control.select(spot, 0 if extends else clicks)
            self._press.selecting = clicks == 1
        return True

    def _drag(self, press: _Press, spot: Spot) -> None:
        if press.control and press.control.slide:
            press.control.slide(spot)
        elif press.selecting and (field := self.focused) and field.select:
            field.select(spot, 0)
        elif press.scroller and press.scroller.limit:
            press.dragging |= abs(spot[1] - press.start[1]) > _DRAG_THRESHOLD * self.scale
            if press.dragging:
                press.scroller.move(press.last[1] - spot[1])
                press.last = spot

    def _up(self, press: _Press, spot: Spot) -> None:
        self._press = None
        # The control as now drawn: the one pressed may hold a callback for a moment gone by.
        control = self._control_at(spot)
        same = control and press.control and control.name == press.control.name
        if control and same and control.action and not press.dragging:
            control.action()

    def _take_key(self, event: Event) -> bool:
        focused = self.focused
        if focused and focused.edit and focused.edit(event):
            return True
        key = keys.name_of(event) if event.type == pygame.KEYDOWN else ""
        if key == "Esc" and focused and focused.edit and not self.dialog:
            self.focus = None
        elif key == "Enter" and focused and focused.action and not focused.edit:
            focused.action()
        elif key in ("Left", "Right") and focused and focused.nudge:
            focused.nudge(keys.ARROWS[key][0])
        elif key in self.shortcuts:
            self.shortcuts[key]()
        elif key in ("F6", "Shift+F6"):
            self._walk(1 if key == "F6" else -1)
        else:
            return False
        return True

    def navigate(self, key: str) -> bool:
        """Move the focus or scroll, for a key that nothing else wanted."""
        focused = self.focused
        if key in ("Tab", "Shift+Tab"):
            self._walk(1 if key == "Tab" else -1)
        elif key == "Space" and focused and focused.action:
            focused.action()
        elif key == "Enter" and focused and focused.edit:
            self.focus = None
        elif key in keys.ARROWS:
            self._step(focused, Vector2(keys.ARROWS[key]))
        elif key in ("PgUp", "PgDn", "Home", "End") and self.in_view:
            scroller = (focused and focused.scroller) or self.in_view[-1]
            distance = scroller.view.height * 0.85 if key.startswith("Pg") else scroller.height
            scroller.move(-distance if key in ("PgUp", "Home") else distance)
        else:
            return False
        return True

    def _stops(self) -> list[Control]:
        return [each for each in self.declared if each.label]

    def _walk(self, by: int) -> None:
        if not (stops := self._stops()):
            return
        focused = self.focused or next((it for it in stops if it.name == self._left_at), None)
        index = stops.index(focused) + by if focused else min(by, 0)
        self._give_focus(stops[index % len(stops)])

    def _step(self, start: Control | None, way: Vector2) -> None:
        """Focus the nearest control that lies that way."""
        if start is None:
            self._walk(1)
            return
        if (scroller := start.scroller) and way.y and start.rect == scroller.view:
            before = scroller.offset
            scroller.move(way.y * _NOTCH * self.scale)
            if scroller.offset != before:
                return

        def distance(other: Control) -> tuple[bool, float]:
            a, b = start.rect, other.rect
            x, y = max(a.left - b.right, b.left - a.right), max(a.top - b.bottom, b.top - a.bottom)
            along, aside = (x, y) if way.x else (y, x)
            leaves_list = bool(way.y and start.scroller and other.scroller is not start.scroller)
            drift = Vector2(a.center).distance_to(b.center) / 100
            return leaves_list, along + 3 * max(aside, 0) + drift

        def lies_that_way(other: Control) -> bool:
            reach = (start.rect.width if way.x else start.rect.height) / 2
            in_sight = other.scroller is start.scroller or bool(other.visible)
            return in_sight and (Vector2(other.rect.center) - start.rect.center).dot(way) > reach

        if ahead := list(filter(lies_that_way, self._stops())):
            self._give_focus(min(ahead, key=distance))

    def _give_focus(self, control: Control) -> None:
        self.focus, self.cursor = control.name, Cursor()
        if control.scroller:
            control.scroller.reveal(control.rect)

    def end(self) -> None:
        """Keep the focus on a button that has only changed its label, as Pause does."""
        focused = self.focused
        self.enter_taken = bool(focused and focused.action and not focused.edit)
        if focused:
            self._focus_rect, self._left_at = focused.rect, focused.name if focused.edit else None
        elif self.focus:
            heirs = (each.name for each in self._stops() if each.rect == self._focus_rect)
            self.focus = next(heirs, None)

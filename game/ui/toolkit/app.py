"""The window's loop, and its stack of screens."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from math import dist
from pathlib import Path
from typing import Protocol

import msgspec
import pygame
from pygame.event import Event

from game.art.studio import Studio
from game.core.errors import ErikError
from game.scene.drawing import fonts, furniture, text
from game.scene.drawing.boxes import scale_for
from game.scene.drawing.cache import cached_surface
from game.ui.toolkit import display, garbage, keys, settings
from game.ui.toolkit.controls import Spot
from game.ui.toolkit.icon import icon
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.navigator import Navigator
from game.ui.toolkit.notices import Notices
from game.ui.toolkit.pacing import Pacing
from game.ui.toolkit.sound import Speaker
from game.workers import Jobs

_POINTING = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_DECISIVE = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.KEYDOWN, pygame.TEXTINPUT)
_INPUT = (*_POINTING, *_DECISIVE, pygame.MOUSEWHEEL, pygame.DROPFILE)
# Any other key acts once however long it is held, so that it cannot skip screens or turns.
_REPEATING = (*keys.ARROWS, "Tab", "PgUp", "PgDn", "Backspace", "Del", "+", "=", "-")
_DOUBLE_CLICK = 0.45  # seconds between its presses, at most
_CLICK_SLOP = 6  # and pixels
_LONGEST_FRAME = 0.1  # seconds: after a stall, animation carries on from where it was
_SETTLING = 0.5  # seconds for which settings must rest before they are written


class Kiosk(Protocol):
    """Minds a window that strangers use, whichever screen is on top."""

    def intercepts(self, event: Event) -> bool: ...

    def around_frame(self) -> AbstractContextManager[None]:
        """Surrounds each frame."""


class App:
    """One window. `run` plays in it; a test calls `frame` with a clock of its own."""

    def __init__(
        self,
        navigator: Callable[["App"], Navigator],
        size: tuple[int, int] | None = None,
        hidden: bool = False,
        studio: Studio | None = None,
        monitor: int | None = None,
    ) -> None:
        display.check_pygame()
        display.start(hidden)
        self.settings, faults = settings.load()
        if monitor:
            display.check_monitor(monitor)
        self.monitor = monitor or self._chosen_monitor()
        self._remembers_size = size is None and not hidden
        size_now = size or display.opening_size(self.monitor, self.settings.window_size)
        self.window = display.open_window(size_now, hidden, self.monitor)
        self.window.set_icon(icon(64))
        self.studio = studio or Studio(blocking=hidden)
        self.jobs, self.sound, self.notices = Jobs(), Speaker(), Notices()
        self.go = navigator(self)
        self.screens: list[Layer] = []
        self.kiosk: Kiosk | None = None
        self.pointer: Spot | None = None  # None after a touch: a finger does not hover
        self.time = self.idle = 0.0
        self.running = True
        self.last_folder = Path()
        self._stale, self._scene_changed = True, False
        self._held: set[int] = set()
        self._key_was_typing = True
        self._save_at: float | None = None
        self._changed: set[str] = set()  # settings that are not yet written
        self._click: tuple[float, Spot, int] | None = None  # when, where, and which of a run
        self.pacing = Pacing()
        for fault in faults:
            self.notify(fault)
        self._apply_sound_and_blood()
        garbage.postpone()
        if self.settings.full_screen and size is None and not hidden:
            self._apply_full_screen()

    @property
    def surface(self) -> pygame.Surface:
        return self.window.get_surface()

    @property
    def scale(self) -> float:
        return scale_for(self.surface.size, settings.TEXT_SIZES[self.settings.text_size])

    @property
    def screen(self) -> Layer:
        return self.screens[-1]

    @property
    def resting(self) -> bool:
        """Whether all has been quiet for so long that the window is seldom drawn."""
        return self.pacing.resting

    def push(self, screen: Layer) -> None:
        self.pacing.wake()
        self._click = None
        if self.screens:
            self.screen.controls.let_go()
        self.screens.append(screen)
        self._stale = True

    def pop(self) -> None:
        """Leave the top screen. Leaving the last ends the game."""
        self.pacing.wake()
        self._scene_changed |= not self.screen.dialog
        self.screens.pop().closed()
        self._stale = True
        if self.screens:
            self.screen.uncovered()

    def replace(self, screen: Layer) -> None:
        self.pop()
        self.push(screen)

    def home(self) -> None:
        """Leave every screen but the first."""
        while len(self.screens) > 1:
            self.pop()

    def quit(self) -> None:
        self.running = False

    def notify(self, words: str) -> None:
        self.notices.add(words)
        self.pacing.draw_soon()

    def change(self, **changes: object) -> None:
        """Change settings, for now and for the next time."""
        before = self.settings
        self.settings = msgspec.structs.replace(before, **changes)
        self._changed |= {name for name, value in changes.items() if value != getattr(before, name)}
        self._save_at = self.time + _SETTLING
        self._apply_sound_and_blood()
        if "monitor" in changes and self._chosen_monitor() != self.monitor:
            self._change_monitor()
        elif self.settings.full_screen != before.full_screen:
            self._apply_full_screen()

    def _chosen_monitor(self) -> int:
        """The setting is kept while its monitor is unplugged."""
        return self.settings.monitor if self.settings.monitor in display.monitors() else 1

    def _change_monitor(self) -> None:
        self.monitor = self._chosen_monitor()
        with suppress(pygame.error):
            self.window.set_windowed()  # a window that fills a screen cannot be moved
        display.move_to(self.window, self.monitor)
        self._apply_full_screen()

    def _remember_size(self) -> None:
        size = self.window.size
        fills_screen = self.settings.full_screen or size in display.monitors().values()
        if self._remembers_size and not fills_screen:
            self.change(window_size=size)

    def _apply_sound_and_blood(self) -> None:
        self.studio.blood = self.settings.blood
        self.sound.volume = 0 if self.settings.mute else self.settings.volume

    def _apply_full_screen(self) -> None:
        try:
            if self.settings.full_screen:
                self.window.set_fullscreen(desktop=True)
            else:
                self.window.set_windowed()
        except pygame.error as error:
            self.notify(f"The screen would not change: {error}")

    def _save_settings(self) -> None:
        self._save_at = None
        try:
            settings.save_changes(self.settings, self._changed)
            self._changed.clear()
        except OSError as error:
            self.notify(f"Settings will last until you quit. {settings.path()}: {error.strerror}")

    def run(self, *screens: Layer) -> None:
        """Show these screens, the last on top, until the player leaves."""
        for screen in screens:
            self.push(screen)
        clock, dt = pygame.Clock(), 0.0
        try:
            while self.running and self.screens:
                self.turn(dt)
                dt = min(clock.tick(self.pacing.rate) / 1000, _LONGEST_FRAME)
        finally:
            self.close()

    def close(self) -> None:
        try:
            while self.screens:
                self.pop()
        finally:
            if self._save_at is not None:
                self._save_settings()
            self.jobs.close()
            self.studio.close()
            self.sound.close()
            self.window.destroy()
            garbage.resume()

    def frame(self, dt: float) -> None:
        """Take the waiting events, let `dt` seconds pass, and draw."""
        with self.kiosk.around_frame() if self.kiosk else nullcontext():
            self._advance(dt)
            self.draw()

    def turn(self, dt: float) -> None:
        """One turn of the loop: a frame that is drawn and shown only if it is worth it."""
        with self.kiosk.around_frame() if self.kiosk else nullcontext():
            self._advance(dt)
            if not self.pacing.due:
                self._stale = True
                return
            began = time.process_time()
            self.draw()
            self.window.flip()
            self.pacing.drawn(time.process_time() - began)

    def _advance(self, dt: float) -> None:
        self.pacing.advance(dt)
        self.time += dt
        self.idle += dt
        if self._scene_changed:
            self._scene_changed = False
            garbage.catch_up()
        for event in pygame.event.get():
            if self.screens:
                self._dispatch(event)
        if self._save_at is not None and self.time >= self._save_at:
            self._save_settings()
        if self.studio.poll():
            self.pacing.draw_soon()
        self.notices.update(dt)
        with self._telling_faults():
            self.jobs.poll()
        if self.screens:
            with self._telling_faults():
                self.screen.update(dt)
        if self.screens and self.screen.animated:
            self.pacing.wake()
        elif self.jobs.busy:
            self.pacing.stay_awake()

    def draw(self) -> None:
        """Draw the top screen, over those that show beneath it."""
        opaque = [index for index, screen in enumerate(self.screens) if not screen.dialog]
        if not opaque:
            furniture.backdrop(self.surface, self.scale)
        for screen in self.screens[max(opaque, default=0) :]:
            if screen.dialog:
                _dim(self.surface)
            screen.render()
        self.notices.draw(self.surface, self.scale)
        self._stale = False
        for warning in fonts.take_warnings():
            self.notify(warning)

    @contextmanager
    def _telling_faults(self) -> Iterator[None]:
        try:
            yield
        except ErikError as error:
            self.notify(str(error))

    def _dispatch(self, event: Event) -> None:
        if self.kiosk and self.kiosk.intercepts(event):
            return
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
            return
        if not self._note(event):
            return
        if event.type in _DECISIVE and self._stale:
            self.draw()  # a second press in one frame must meet the screen that the first one made
        with self._telling_faults():
            if event.type == pygame.DROPFILE:
                self.go.dropped_file(Path(event.file))
            else:
                self._offer(event)
        self._stale |= event.type in _DECISIVE

    def _note(self, event: Event) -> bool:
        """Keep track of the pointer and the keys, and say whether an event is to be acted on."""
        self.pacing.note(event)
        if event.type in _INPUT:
            self.idle = 0
            self.pacing.wake()
        if event.type in _POINTING:
            # A high-DPI window has more pixels than points.
            density = self.surface.width / max(1, self.window.size[0])
            event.pos = (round(event.pos[0] * density), round(event.pos[1] * density))
            self.pointer = None if getattr(event, "touch", False) else event.pos
            if event.type == pygame.MOUSEBUTTONDOWN:
                event.clicks = self._count_click(event.pos)
        elif event.type == pygame.WINDOWRESIZED:
            self._remember_size()
        elif event.type == pygame.WINDOWLEAVE and self.pointer:
            self.pointer = (-1, -1)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._held.clear()
        elif event.type == pygame.KEYUP:
            self._held.discard(_place_of(event))
            self._key_was_typing = True
        elif event.type == pygame.KEYDOWN:
            repeated = _place_of(event) in self._held
            self._held.add(_place_of(event))
            self._click = None
            key = keys.name_of(event).removeprefix("Ctrl+").removeprefix("Shift+")
            return not repeated or key in _REPEATING
        elif event.type == pygame.TEXTINPUT:
            return self._key_was_typing  # the key that opens a field is not typed into it
        return True

    def _count_click(self, spot: Spot) -> int:
        """1 for a single click, 2 for the second of a double click, and so on."""
        count = 1
        if self._click:
            when, where, before = self._click
            if self.time - when <= _DOUBLE_CLICK and dist(spot, where) <= _CLICK_SLOP:
                count += before
        self._click = self.time, spot, count
        return count

    def _offer(self, event: Event) -> None:
        screen = self.screen
        key = keys.name_of(event) if event.type == pygame.KEYDOWN else ""
        if event.type == pygame.KEYDOWN:  # named or not: Å has no name
            focused = screen.controls.focused
            # Under a Russian layout, X11 sends Ctrl+A's letter as text too.
            self._key_was_typing = bool(focused and focused.edit) and "Ctrl+" not in key
        if screen.intercepts(event):
            return
        if screen.controls.take(event, self.pointer) or screen.handle(event):
            return
        if key == "F11":
            self.change(full_screen=not self.settings.full_screen)
        elif key == "Esc":
            screen.back()
        elif key:
            screen.controls.navigate(key)


def _place_of(event: Event) -> int:
    """Tells keys apart, even if the layout is switched while one is held."""
    return int(getattr(event, "scancode", 0) or event.key)


@cached_surface(megabytes=4)
def _veil(width: int) -> pygame.Surface:
    veil = pygame.Surface((width, 64), pygame.SRCALPHA)
    veil.fill((8, 5, 3, 165))
    return veil


def _dim(surface: pygame.Surface) -> None:
    veil = _veil(surface.width)
    surface.fblits([(veil, (0, y)) for y in range(0, surface.height, veil.height)])
    text.cover(surface, surface.get_rect())

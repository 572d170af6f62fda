"""Plays the game as a person does, through pygame's event queue, on a clock of its own."""

import time

import msgspec
import pygame
from pygame.event import Event

from game.art.studio import Studio
from game.scene.drawing import text
from game.ui.navigation import new_app
from game.ui.toolkit import keys

FRAME = 1 / 30
# The least room in units, the smallest letters, the usual, and the most pixels.
VIEWS = (
    ((1024, 768), "largest"),
    ((1024, 768), "small"),
    ((1920, 1080), "normal"),
    ((3840, 2160), "largest"),
)


class Driver:
    def __init__(self, size=(1024, 768), studio=None):
        self.app = new_app(size, studio=studio or Studio(bakes=False))
        self.inputs = 0  # clicks, drags and key presses so far
        pygame.event.clear()

    def close(self):
        self.app.close()

    def show(self, screen):
        self.app.push(screen)
        self.app.frame(0)
        return screen

    def send(self, *events):
        """Post events, and run the frame that takes them."""
        for event in events:
            pygame.event.post(event)
        self.app.frame(FRAME)

    def run(self, seconds, dt=FRAME):
        for _ in range(max(1, round(seconds / dt))):
            self.app.frame(dt)

    def until(self, condition, seconds=60, dt=0.1):
        """Run frames until something is so. The clock stands still while a job is at work."""
        deadline = time.monotonic() + 120
        while not condition():
            assert seconds > 0 and time.monotonic() < deadline, "it never happened"
            if self.app.jobs.busy:
                time.sleep(0.03)
            else:
                seconds -= dt
            self.app.frame(dt)

    def press(self, *names):
        for name in names:
            self.inputs += 1
            self.send(*key_events(name))

    def type(self, words):
        for letter in words:
            self.send(*key_events("Space" if letter == " " else letter, letter))

    def point_at(self, spot):
        self.send(_motion(spot, 0, False))

    def click_at(self, spot, touch=False, button=pygame.BUTTON_LEFT):
        self.inputs += 1
        press = {"pos": tuple(spot), "button": button, "touch": touch}
        self.send(
            _motion(spot, 0, touch),
            Event(pygame.MOUSEBUTTONDOWN, dict(press)),
            Event(pygame.MOUSEBUTTONUP, dict(press)),
        )

    def drag(self, start, end, touch=False):
        self.inputs += 1
        press = {"button": pygame.BUTTON_LEFT, "touch": touch}
        self.send(
            _motion(start, 0, touch), Event(pygame.MOUSEBUTTONDOWN, pos=tuple(start), **press)
        )
        self.send(_motion(pygame.Vector2(start).lerp(end, 0.5), 1, touch), _motion(end, 1, touch))
        self.send(Event(pygame.MOUSEBUTTONUP, pos=tuple(end), **press))

    def wheel(self, spot, notches):
        self.send(_motion(spot, 0, False), Event(pygame.MOUSEWHEEL, x=0, y=notches))

    def drop(self, path):
        self.send(Event(pygame.DROPFILE, file=str(path)))

    @property
    def labels(self):
        """The labels of the top screen's controls."""
        return [each.label for each in self.app.screen.controls.declared if each.label]

    def find(self, label, nth=0):
        """Where a control is, once it has been scrolled into view."""
        for control in self.app.screen.controls.declared:
            if control.name == (label, nth):
                if control.scroller and not control.visible.collidepoint(control.rect.center):
                    control.scroller.reveal(control.rect)
                    self.app.draw()
                    return next(
                        each.visible
                        for each in self.app.screen.controls.declared
                        if each.name == control.name
                    )
                return control.visible
        raise AssertionError(f"no control {label!r} among {self.labels}")

    def click(self, label, nth=0):
        self.click_at(self.find(label, nth).center)

    def tap(self, label, nth=0):
        self.click_at(self.find(label, nth).center, touch=True)

    def proof(self):
        with text.audit() as seen:
            self.app.draw()
        return seen

    def sees(self, words):
        """Whether these words are on the screen, on one line or over several."""
        return " ".join(words.split()) in " ".join(" ".join(self.proof().words).split())

    def resize(self, size, text_size=None):
        self.app.window.size = size
        if text_size:
            self.app.settings = msgspec.structs.replace(self.app.settings, text_size=text_size)
        self.app.frame(0)

    def audit(self, may_shorten=(), views=VIEWS):
        """Assert that all text can be read, and every control reached, in each view."""
        before = self.app.window.size, self.app.settings.text_size
        for view in views:
            self.resize(*view)
            faults = self.proof().faults(may_shorten)
            faults += [
                f"out of reach: {each.label!r} at {each.rect}"
                for each in self.app.screen.controls.declared
                if not each.scroller
                and not (each.rect and self.app.surface.get_rect().contains(each.rect))
            ]
            assert not faults, f"at {view}: " + "\n".join(faults)
        self.resize(*before)

    def save(self, path):
        pygame.image.save(self.app.surface, path)


def key_events(name, typed=None):
    """What SDL sends for one press of a key such as "A", "Enter" or "Ctrl+Z"."""
    mod = 0
    for prefix, flag in (("Ctrl+", pygame.KMOD_LCTRL), ("Shift+", pygame.KMOD_LSHIFT)):
        if name.startswith(prefix):
            name, mod = name.removeprefix(prefix), mod | flag
    if typed is None:
        typed = " " if name == "Space" else name.lower() if len(name) == 1 else ""
        typed = "" if mod & pygame.KMOD_CTRL else typed
    key = keys.NAMED.get(name) or ord(name.lower())
    return [
        Event(pygame.KEYDOWN, key=key, mod=mod, unicode=typed),
        *([Event(pygame.TEXTINPUT, text=typed)] if typed else []),
        Event(pygame.KEYUP, key=key, mod=mod, unicode=typed),
    ]


def _motion(spot, held, touch):
    spot = round(spot[0]), round(spot[1])
    return Event(pygame.MOUSEMOTION, pos=spot, rel=(0, 0), buttons=(held, 0, 0), touch=touch)

"""Convention mode on a virtual clock, with visitors who press anything.

    python -m tests.benchmarks.soak [BATTLES] [SEED]

It fails on an error, on a hang, or if memory grows by a tenth over the second half of a long run.
"""

import faulthandler
import gc
import os
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

import pygame
from pygame.event import Event

from game import places
from game.ui.screens.convention import host_files
from game.ui.screens.convention.battles import Show, Visit
from game.ui.screens.convention.claims import ClaimsScreen
from game.ui.screens.convention.screen import Convention
from game.ui.toolkit import keys
from tests.ui.driver import Driver

STEP = 0.8  # virtual seconds to a frame
DRAWN = 40  # while nobody touches it, one frame in so many is drawn
LONGEST_GAP = 4 * 3600  # virtual seconds with no battle finished
LONG_RUN = 200  # battles, after half of which the caches are full
SIZES = ((800, 600), (1024, 768), (1280, 720), (900, 1200), (1366, 768), (1920, 1080))
KEYS = [*keys.NAMED, *"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-.", "Ctrl+Z", "Ctrl+Q"]
WAYS_OUT = ("Quit", "Leave convention mode")  # on the host's desk


def on_top(app):
    """The top screen, or if that is the battle screen, its occasion."""
    return getattr(app.screen, "occasion", app.screen)


class Soak:
    def __init__(self, driver, seed):
        self.driver, self.app, self.random = driver, driver.app, Random(seed)
        self.convention = Convention(self.app, self.app.go.open_battle, seed)
        self.finished, self.seen = Counter(), Counter()
        self.last_finish = 0
        count = self.convention.records.count

        def counting(match, visitors):
            self.finished[match.rules.name, bool(visitors)] += 1
            self.last_finish = self.app.time
            return count(match, visitors)

        self.convention.records.count = counting
        self.convention.open(full_screen=False)

    def run_until(self, battles, crowd=0.15):
        """`crowd` is the chance of a visitor in each half minute."""
        while self.finished.total() < battles:
            assert self.app.running and self.app.kiosk, "a visitor got out"
            assert self.app.time - self.last_finish < LONGEST_GAP, "no battle ever ends"
            self.wait(DRAWN)
            if self.random.random() < crowd:
                self.visit()

    def interval(self):
        """Go to the board of the day at one size, so that measurements are alike."""
        self.driver.resize(SIZES[1])
        self.convention.show_day_board()
        self.wait(2)

    def wait(self, frames):
        self.app.draw = lambda: None
        for _ in range(frames - 1):
            self.app.frame(STEP)
        del self.app.draw
        self.app.frame(STEP)
        self.seen[type(on_top(self.app)).__name__] += 1

    def visit(self):
        """Somebody comes to play or to fiddle, and may stay to the end of a battle."""
        driver, random = self.driver, self.random
        if random.random() < 0.3:
            driver.resize(random.choice(SIZES))
        if random.random() < 0.1:
            driver.press("F10", *self.convention.records.host.key)
        elif isinstance(on_top(self.app), Show | Convention):
            driver.press("X", random.choice("LO12RBCC"))
        self.claim_figures()
        for _ in range(random.randrange(20)):
            self.fiddle()
        while self.fighting and random.random() > 0.005:
            self.claim_figures()
            driver.press("Space" if isinstance(on_top(self.app), Visit) else "Esc")
            if random.random() < 0.2:
                self.fiddle()
            self.wait(12)

    @property
    def fighting(self):
        return isinstance(self.convention.battle, Visit) and not self.convention.unlocked

    def claim_figures(self):
        if isinstance(self.app.screen, ClaimsScreen):
            for name in self.random.sample("ABCDEFG", 3):
                self.press_one_of([it for it in self.driver.labels if it.startswith("Figure")])
                self.driver.type(name)
                self.driver.press("Enter")
            self.driver.press("Enter")

    def press_one_of(self, labels):
        controls = [it for it in self.app.screen.controls.declared if it.label in labels]
        if controls := [it for it in controls if it.visible]:
            spot = self.random.choice(controls).visible.center
            self.driver.click_at(spot, touch=self.random.random() < 0.5)

    def fiddle(self):
        driver, random, roll = self.driver, self.random, self.random.random()
        self.seen[type(on_top(self.app)).__name__] += 1
        at_the_desk = self.convention.unlocked
        here, there = ([random.randrange(n) for n in self.app.surface.size] for _ in range(2))
        if roll < 0.5 or at_the_desk:
            self.press_one_of(set(driver.labels) - {*WAYS_OUT})
        elif roll < 0.7:
            driver.click_at(here, touch=roll < 0.6)
        elif roll < 0.9:
            driver.press(random.choice(KEYS))
        elif roll < 0.94:
            driver.drag(here, there)
        elif roll < 0.97:
            driver.wheel(here, random.choice((-2, 2)))
        elif roll < 0.99:
            driver.drop(__file__)
        else:
            driver.send(Event(pygame.QUIT))


def megabytes():
    """What the process holds now, or where that cannot be read, the most that it has held."""
    gc.collect()
    if (status := Path("/proc/self/statm")).exists():
        return int(status.read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20  # macOS counts in bytes


def main(battles=500, seed=1):
    driver = Driver()
    soak, memory = Soak(driver, seed), {}
    for battle in range(1, battles + 1):
        faulthandler.dump_traceback_later(600, exit=True)  # a frame that never ends
        soak.run_until(battle)
        if battle in (battles // 2, battles) or battle % 50 == 0:
            soak.interval()
            memory[battle] = megabytes()
            print(f"{battle} battles: {memory[battle]:.0f} MB", flush=True)
    faulthandler.cancel_dump_traceback_later()
    hours, inputs, errors = driver.app.time / 3600, driver.inputs, soak.convention.errors
    driver.close()
    growth = memory[battles] / memory[battles // 2 or battles] - 1
    disk = sum(path.stat().st_size for path in places.home().rglob("*") if path.is_file())
    print(f"{hours:.1f} virtual hours, {inputs} inputs, {time.process_time():.0f} s of CPU")
    print(f"Finished, by rules and whether visitors played: {dict(soak.finished)}")
    print(f"Screens met: {dict(soak.seen)}")
    print(f"Errors: {errors}. Memory {growth:+.1%} over the second half. Disk: {disk} bytes")
    for path in host_files.errors():
        print(path.read_text(encoding="utf-8"))
    return bool(errors or (battles >= LONG_RUN and growth > 0.1))


if __name__ == "__main__":
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    with tempfile.TemporaryDirectory() as home:
        os.environ["ERIK_HOME"] = home
        sys.exit(main(*map(int, sys.argv[1:])))

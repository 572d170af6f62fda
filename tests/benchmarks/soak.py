"""Convention mode on a virtual clock, with visitors who press anything.

    python -m tests.benchmarks.soak [BATTLES] [SEED]

It fails on an error, on a hang, or if memory grows by a tenth over the second half of a long run.
Memory counts the art worker and every other, and is read with psutil, of the `benchmark` extra.
"""

import faulthandler
import gc
import os
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import contextmanager
from random import Random

import pygame
from pygame.event import Event

from game import places
from game.art.bake_queue import BakeQueue
from game.art.studio import Studio
from game.scene.close_up.picture import CloseUp
from game.scene.close_up.placement import PlacedCloseUp
from game.ui.screens.convention import host_files
from game.ui.screens.convention.battles import Show, Visit
from game.ui.screens.convention.card_screen import FreshCards
from game.ui.screens.convention.claims_screen import ClaimsScreen
from game.ui.screens.convention.kept_screen import KeptScreen
from game.ui.screens.convention.offer import OfferDialog
from game.ui.screens.convention.party import Party
from game.ui.screens.convention.screen import Convention
from game.ui.toolkit import keys
from tests.ui.driver import Driver

STEP = 0.8  # virtual seconds to a frame
DRAWN = 40  # while nobody touches it, one frame in so many is drawn
LONGEST_GAP = 4 * 3600  # virtual seconds with no battle finished
LONG_RUN = 200  # battles, after half of which the caches are full
SIZES = ((800, 600), (1024, 768), (1280, 720), (900, 1200), (1366, 768), (1920, 1080))
KEYS = [*keys.NAMED, *"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-.", "Ctrl+Z", "Ctrl+Q"]
NAMES = ("Ann", "<b>{0}", "W" * 20)
# On the host's desk. Exports are tried in `FullSoak.host`, and not at random.
LEFT_ALONE = ("Quit", "Leave convention mode", "Visitors' cards", "Print sheets")
FRAMES_OF_A_BLOW = 2
LONGEST_BAKE = 120  # real seconds


def on_top(app):
    """The top screen, or if that is the battle screen, its occasion."""
    return getattr(app.screen, "occasion", app.screen)


class Soak:
    drawn_one_in = DRAWN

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
        """`crowd` is the chance of a visitor after each frame that is drawn."""
        while self.finished.total() < battles:
            assert self.app.running and self.app.kiosk, "a visitor got out"
            assert self.app.time - self.last_finish < LONGEST_GAP, "no battle ever ends"
            self.wait(self.drawn_one_in)
            if self.random.random() < crowd:
                self.visit()

    def interval(self):
        """Go to the board of the day at one size, so that measurements are alike."""
        self.driver.resize(SIZES[1])
        self.convention.show_day_board()
        self.wait(2)

    @contextmanager
    def undrawn(self):
        self.app.draw = lambda: None
        try:
            yield
        finally:
            del self.app.draw

    def wait(self, frames):
        with self.undrawn():
            for _ in range(frames - 1):
                self.app.frame(STEP)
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
        self.play_on(leaving=0.005)

    def play_on(self, leaving, fiddling=0.2):
        """The chances are those at each press."""
        driver, random = self.driver, self.random
        while self.fighting and random.random() > leaving:
            self.claim_figures()
            top = on_top(self.app)
            with self.undrawn():  # the wait below ends on a drawn frame
                driver.press(
                    {Visit: "Space", Party: "Space", OfferDialog: "Enter"}.get(type(top), "Esc")
                )
            if random.random() < fiddling:
                self.app.draw()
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
            self.press_one_of(set(driver.labels) - {*LEFT_ALONE})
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


class FullSoak(Soak):
    """With the real art worker, for which it waits so that close-ups and cards are truly drawn.

    Left alone, the worker would bake ahead for the whole run and double its cost. So it is given
    work only while it is waited for, and throughout every tenth battle.
    """

    drawn_one_in = 3 * DRAWN

    def __init__(self, driver, seed):
        super().__init__(driver, seed)
        self.drawn, self._watched = Counter(), None
        self.may_bake, bake = threading.Event(), BakeQueue._bake
        BakeQueue._bake = lambda *args: self.may_bake.wait() and bake(*args)
        close = BakeQueue.close
        BakeQueue.close = lambda queue: (self.may_bake.set(), close(queue))
        for name, what in (("draw", "close-up frames"), ("draw_figures", "card frames")):
            setattr(CloseUp, name, self._counted(getattr(CloseUp, name), what))

    def _counted(self, draw, what):
        def counting(*args, **more):
            self.drawn[what] += 1
            return draw(*args, **more)

        return counting

    def wait(self, frames):
        if self.finished.total() % 10:
            self.may_bake.clear()
        else:
            self.may_bake.set()
        super().wait(frames)
        if isinstance(top := on_top(self.app), Show) and self._watched is not top:
            self._watched = top
            self.watch_a_blow(top)
        elif isinstance(top, FreshCards) and self._watched is not top:
            self._watched = top
            self.admire(top)

    def draw_when(self, baked):
        """Hold the picture until the worker has baked its figures, and then let it move."""
        deadline = time.monotonic() + LONGEST_BAKE
        while not baked():
            assert time.monotonic() < deadline, "the art worker never delivered"
            self.may_bake.set()
            time.sleep(0.05)
            self.app.studio.poll()
        self.may_bake.clear()
        self.driver.run(0.3 * FRAMES_OF_A_BLOW, 0.3)

    def watch_a_blow(self, show):
        """The first blow of a show: always if its art is at hand, and else in one of three."""
        self.app.change(close_ups="some")  # somebody may have been at the settings
        playback = show.play.playback
        with self.undrawn():
            self.app.frame(0)
            while on_top(self.app) is show and not getattr(playback.frame.shot, "grown", 0):
                self.app.frame(STEP)
        if on_top(self.app) is show:
            close_up = PlacedCloseUp(show.match.rules, self.app.studio)
            if close_up.shot_of(playback.frame) or not self.finished.total() % 3:
                self.draw_when(lambda: close_up.shot_of(playback.frame))
                self.drawn["shows watched close up"] += 1

    def admire(self, cards):
        for _ in cards.cards:
            self.draw_when(lambda: cards.picture.ready)
            self.drawn["cards"] += 1
            self.driver.press("Right")
        if cards.card.mark is None and self.random.random() < 0.5:
            self.driver.press("S")
            self.driver.type(self.random.choice(NAMES))
            self.driver.press("Enter")
        if self.random.random() < 0.1:
            self.driver.press("G")

    def gather(self):
        """A group that stays to the end, which few do by chance."""
        self.interval()
        self.convention.start_party()
        self.app.frame(0)
        self.claim_figures()
        self.play_on(leaving=0.001, fiddling=0)

    def host(self, export, erase):
        """At the desk, he opens the latest battle and prints its cards."""
        driver, records = self.driver, self.convention.records
        self.interval()
        self.convention.show_day_board()
        driver.press("F10", *records.host.key)
        driver.click("Visitors' cards")
        desk = self.app.screen
        assert isinstance(desk, KeptScreen) and not records.shelf.read()[1]
        if not desk.battles:
            return
        for label in ("Cards", "Watch"):
            driver.click(label)
            driver.run(1, 0.5)
            while self.app.screen is not desk:
                self.app.pop()
            self.app.frame(0)
        for label in ("Print", *["Export the day"] * export):
            driver.click(label)
            while desk.exporter.job:
                time.sleep(0.2)
                self.app.jobs.poll()
            assert desk.exporter.written, desk.exporter.news
            self.drawn["exports"] += 1
            desk.exporter.written.unlink()
            self.app.frame(0)
        # Erasing takes the logged errors too, which are still to be printed.
        if erase and not self.convention.errors:
            driver.click("Erase the day")
            driver.press("Enter")
            assert not records.shelf.read()[0]


def usage():
    """Megabytes held now by the window and by its workers, and the CPU seconds of each so far."""
    import psutil

    gc.collect()
    window = psutil.Process()
    workers, times = window.children(recursive=True), window.cpu_times()
    held = [each.memory_info().rss / 2**20 for each in (window, *workers)]
    ended = times.children_user + times.children_system
    working = sum(each.cpu_times().user + each.cpu_times().system for each in workers)
    return held[0], sum(held[1:]), times.user + times.system, ended + working


def main(battles=500, seed=1):
    driver = Driver(studio=Studio())
    soak, memory = FullSoak(driver, seed), {}
    for battle in range(1, battles + 1):
        faulthandler.dump_traceback_later(600, exit=True)  # a frame that never ends
        if battle % 40 == 1:
            soak.gather()
        soak.run_until(battle, crowd=0.08)
        if (halfway := battle in (battles // 2, battles)) or battle % 50 == 0:
            soak.host(export=not memory, erase=halfway)
            soak.interval()
            window, workers, *seconds = usage()
            memory[battle] = window + workers
            print(
                f"{battle} battles: window {window:.0f} MB, {seconds[0]:.0f} s of CPU; "
                f"workers {workers:.0f} MB, {seconds[1]:.0f} s",
                flush=True,
            )
    faulthandler.cancel_dump_traceback_later()
    hours, inputs, errors = driver.app.time / 3600, driver.inputs, soak.convention.errors
    driver.close()
    growth = memory[battles] / memory[battles // 2 or battles] - 1
    disk = sum(path.stat().st_size for path in places.home().rglob("*") if path.is_file())
    print(f"{hours:.1f} virtual hours, {inputs} inputs, {sum(seconds):.0f} s of CPU in all")
    print(f"Finished, by rules and whether visitors played: {dict(soak.finished)}")
    print(f"Screens met: {dict(soak.seen)}")
    print(f"Drawn: {dict(soak.drawn)}")
    print(f"Errors: {errors}. Memory {growth:+.1%} over the second half. Disk: {disk} bytes")
    for path in host_files.errors():
        print(path.read_text(encoding="utf-8"))
    return bool(errors or (battles >= LONG_RUN and growth > 0.1))


if __name__ == "__main__":
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    with tempfile.TemporaryDirectory() as home:
        os.environ["ERIK_HOME"] = home
        sys.exit(main(*map(int, sys.argv[1:])))

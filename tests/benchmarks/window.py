"""The window's speed and memory, as ratios in one run: python -m tests.benchmarks.window"""

import os
import subprocess
import sys
import tempfile
import threading
import time
from functools import partial
from pathlib import Path
from statistics import median, quantiles

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

SIZE = (1920, 1080)
# Every mode, and the boards with horses, weather and the most terrain.
FIGHTS = (
    ("the-ford", "erik"),
    ("the-ford", "vikings"),
    ("a-meeting-in-the-snow", "ice"),
    ("riders-at-the-wall", "erik"),
    ("the-barrow", None),
)
BARE = f"""
import os, numpy, pygame
pygame.display.init()
pygame.display.set_mode({SIZE})
pygame.display.flip()
os._exit(0)
"""
# The real command, given the one key press that starts a quick battle.
LAUNCH = """
import os, pygame
from game import cli
from game.ui.toolkit import app, display

open_window = display.open_window
display.open_window = lambda size, *rest: open_window((1920, 1080), *rest)
turn = app.App.turn

def watched(self, dt):
    turn(self, dt)
    if not hasattr(self.screen, "match"):
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, unicode=""))
    elif not self.studio.busy:
        assert self.surface.size == (1920, 1080)
        os._exit(0)

app.App.turn = watched
cli.main([])
"""


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def unit():
    import pygame

    source, target = pygame.Surface(SIZE).convert(), pygame.Surface(SIZE).convert()
    return max(0.0005, median(timed(lambda: target.blit(source)) for _ in range(200)))


def launch_ratio():
    """Both programs run from compiled bytecode, as they do once installed."""

    def run(code):
        with tempfile.TemporaryDirectory() as home:
            environment = {**os.environ, "ERIK_HOME": home, "PYTHONPYCACHEPREFIX": bytecode}
            environment.pop("PYTHONDONTWRITEBYTECODE", None)
            command = [sys.executable, "-c", code]
            return timed(lambda: subprocess.run(command, env=environment, check=True, timeout=120))

    with tempfile.TemporaryDirectory() as bytecode:
        _, *pairs = [(run(BARE), run(LAUNCH)) for _ in range(10)]
    bare, launch = (median(times) for times in zip(*pairs, strict=True))
    return launch / bare, launch, bare


def show(app, match):
    """Open a battle, and wait for its art."""
    from game.ui.screens.battle.screen import ordinary_battle

    app.push(screen := ordinary_battle(app, match))
    app.frame(0)
    until = time.monotonic() + 300
    while app.studio.busy and time.monotonic() < until:
        time.sleep(0.1)
        app.frame(0)
    return screen


def frames(app, setup, saga_lines):
    """Frame times in mid-animation, over a whole battle between two computers."""
    from game.analysis.simulation import play_out
    from game.scene.playback import Playback

    match = play_out(setup, ("thrall", "thrall"), 3)
    fought = match.events[:-1]
    earlier = (fought * 99)[:saga_lines]
    match.events[:0] = earlier
    screen = show(app, match)
    screen.play.playback = Playback(match.record.start, earlier)
    screen.play.playback.follow(match.events, match.battle)
    screen.play.playback.hurries = False
    times = []
    while screen.play.playback.busy and len(times) < 4000:
        times.append(timed(lambda: app.frame(1 / 60)))
    app.pop()
    return median(times), quantiles(times, n=100)[-1]


def answers(app, setup):
    """From picking a figure up to the frame with his reach, and from pointing to the odds."""
    from game.ai import computer
    from game.core import chances
    from game.rules.erik.odds import attack_odds
    from game.scene.panels.sheet import Preview
    from game.ui.parts.battle.surveyor import Surveyor
    from game.ui.parts.launch import begin

    def trial(number):
        chances.forget()
        attack_odds.cache_clear()
        match.battle.ground.rough_length.cache_clear()
        screen.player.pointer.surveyor = Surveyor(app.jobs)
        screen.play.view.aim = None
        picking = timed(lambda: (screen.player.pointer.pick(number), app.draw()))
        return picking, timed(lambda: (screen.player.pointer.aim_next(), app.draw()))

    reach, odds = [], []
    for seed in range(3):
        match = begin(setup, ("human", "human"), seed)
        screen = show(app, match)
        while question := screen.play.runner.asking:
            app.draw()
            screen.play.playback.skip()
            app.draw()
            for number in screen.player.pointer.undecided[:1]:
                picking, pointing = zip(*(trial(number) for _ in range(3)), strict=True)
                reach += (
                    [picking] if screen.player.selection and screen.player.selection.reach else []
                )
                odds += [pointing] if isinstance(screen.player.marks.marks()[1], Preview) else []
            screen.play.runner.answer(
                computer("thrall", 0, 0).choose(match.rules, match.battle, question)
            )
        app.pop()
    return reach, odds


def large_battle(app, setup, rounds=4):
    """Every frame of a game against `thrall`: picking, pointing, a hint, then the gold button."""
    from game.ui.parts.launch import begin

    times = {}

    def step(name, act=lambda: None):
        times.setdefault(name, []).append(timed(lambda: (act(), app.frame(1 / 60))))

    def wait(name, busy):
        step(name)
        while busy():
            time.sleep(1 / 120)
            step(name)

    def explore():
        step("picking", pointer.pick_next)
        wait("reach", lambda: app.jobs.busy)
        x, y = pointer.selection.figure.at
        for far in (-500, -200, 200, 500):
            step("pointing", partial(pointer.jump, (x + 30, y + far)))
        step("pointing", pointer.aim_next)
        for _ in range(12):
            wait("threat", lambda: app.jobs.busy)

    screen = show(app, match := begin(setup, ("human", "thrall"), 1))
    play, pointer, hinted = screen.play, screen.player.pointer, 0
    while not match.battle.result and match.battle.round <= rounds:
        step("skipping", play.skip)
        if not (question := play.runner.asking):
            wait("thinking", lambda: play.runner.thinking)
            continue
        explore()
        if hinted < match.battle.round < 3:
            hinted = match.battle.round
            step("hint", screen.player.hint)
            wait("hint", lambda: app.jobs.busy)
        if question.phase:
            step("orders", partial(play.runner.finish, doing_the_obvious=True))
            wait("orders", lambda: play.runner.thinking)
        else:
            step("orders", screen.player.action_lines()[0].take)
    while app.screens:
        app.pop()
    return {name: max(seconds) for name, seconds in times.items()}


def large_boards(app, blit):
    from tests.large_boards import large_setup

    for rules in ("erik", "vikings", "ice"):
        slowest = large_battle(app, large_setup(rules))
        print(f'36" board, 300 shapes, 24 a side, {rules}: the slowest frames, of 200 allowed')
        print("  " + ", ".join(f"{name} {seconds / blit:.0f}" for name, seconds in slowest.items()))


def resident(pid):
    """Megabytes held by a process and all its children. Linux only."""
    try:
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        lists = [path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")]
    except OSError:
        return 0
    children = " ".join(lists).split()
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6 + sum(resident(child) for child in children)


def new_fights(app):
    """Boards and figures that have to be baked, while the strongest computer thinks."""
    from game.files.scenarios import load_setup
    from game.ui.parts.launch import begin
    from game.ui.screens.battle.screen import ordinary_battle

    for scenario, rules in (("the-bridge", "vikings"), ("beach-raid", None)):
        app.push(
            ordinary_battle(app, begin(load_setup(scenario, rules=rules), ("jarl", "karl"), 1))
        )
        until = time.monotonic() + 20
        while time.monotonic() < until and hasattr(app.screen, "play"):
            app.frame(1 / 20)
            time.sleep(1 / 60)
        while app.screens:
            app.pop()


def speeds(app):
    from game.files.scenarios import load_setup

    blit = unit()
    print(f"unit: {blit * 1000:.2f} ms")
    for scenario, rules in FIGHTS:
        setup = load_setup(scenario, rules=rules)
        print(f"{scenario}, {setup.rules}")
        for lines in (0, 2000):
            middle, worst = (seconds / blit for seconds in frames(app, setup, lines))
            print(f"  frame after {lines} lines: median {middle:.1f}, 99th percentile {worst:.1f}")
        for name, cases in zip(("reach", "odds"), answers(app, setup), strict=True):
            costs = [median(trials) / blit for trials in cases]
            singles = [seconds / blit for trials in cases for seconds in trials]
            print(
                f"  {name}, uncached: median {median(costs):.0f}, worst case {max(costs):.0f};",
                f"{sum(each > 100 for each in singles)} of {len(singles)} trials over 100,",
                f"the slowest {max(singles):.0f}",
            )


def main():
    ratio, launch, bare = launch_ratio()
    print(
        f"launch to a quick battle: {ratio:.1f} times a bare window ({launch:.2f} s, {bare:.2f} s)"
    )
    from game.ui.navigation import new_app

    peak = 0

    def watch():
        nonlocal peak
        while True:
            peak = max(peak, resident(os.getpid()))
            time.sleep(0.1)

    threading.Thread(target=watch, daemon=True).start()
    with tempfile.TemporaryDirectory() as home:
        os.environ["ERIK_HOME"] = home
        app = new_app(SIZE)
        speeds(app)
        new_fights(app)
        print(f"peak memory, workers included: {peak:.0f} MB")
        large_boards(app, unit())
        app.close()


if __name__ == "__main__":
    main()

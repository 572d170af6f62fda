"""Saving, opening and scrubbing as a battle grows: python -m tests.benchmarks.long_battles"""

import os
import tempfile
from random import Random
from statistics import median
from time import process_time

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

from game.files.saves import Autosaver, read
from game.ui.screens.viewer.screen import ViewerScreen
from tests.battles import answer, long_battle
from tests.ui.driver import Driver


def cost(work):
    start = process_time()
    work()
    return 1000 * (process_time() - start)


def measure(driver, rounds):
    autosaver, saves = Autosaver(long_battle(rounds)), []
    while autosaver.match.question:
        answer(autosaver.match)
        saves.append(cost(autosaver.save))
    record, random = autosaver.match.record, Random(1)
    opening = cost(lambda: driver.show(ViewerScreen(driver.app, read(autosaver.path).record)))
    viewer, frames = driver.app.screen, []
    for _ in range(300):
        moment = random.randrange(viewer.chronicle.end)
        frames.append(cost(lambda: (viewer.seek(moment), driver.app.frame(0))))  # noqa: B023
    return {
        "events": len(record.events()),
        "file, kB": autosaver.path.stat().st_size / 1000,
        "autosave near the end, ms": median(saves[-100:]),
        "opening in the viewer, ms": opening,
        "a frame of scrubbing, ms": median(frames[100:]),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ERIK_HOME"] = folder
        driver = Driver((1920, 1080))
        _, usual, long = (measure(driver, rounds) for rounds in (2, 8, 80))
        driver.close()
    for name in usual:
        print(f"{name:28}{usual[name]:9.2f}{long[name]:9.2f}   x{long[name] / usual[name]:.1f}")

"""Kill a playing game at random moments: python -m tests.files.saves.kills 200

Each life continues the battle of the life before. The player reports every decision before it is
saved, and the save that is found afterwards must be the last one reported or the one before.
"""

import multiprocessing
import os
import sys
import tempfile
import time
from contextlib import suppress
from random import Random

from game.core.record import fingerprint
from game.files.saves import Autosaver, kept_battles, latest, read
from tests.battles import answer, begun


def position(match):
    return match.seed, len(match.record.entries), match.record.pending, fingerprint(match.battle)


def live(home, seed, pipe):
    os.environ["ERIK_HOME"] = home
    found = latest()
    autosaver = Autosaver.resume(read(found.path)) if found else Autosaver(begun(seed=seed))
    if not found:
        autosaver.save()
    while True:
        pipe.send(position(autosaver.match))
        assert not autosaver.save()
        if autosaver.match.question:
            answer(autosaver.match)
        else:
            seed += 1
            autosaver = Autosaver(begun(seed=seed))


def _context():
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")  # which saves importing the game each time
    context.set_forkserver_preload(["tests.battles", "game.files.saves"])
    return context


def kill(times, random):
    """Returns how many times the last decision was lost. Any greater loss is an AssertionError."""
    lost, context = 0, _context()
    for life in range(times):
        ear, mouth = context.Pipe(duplex=False)
        player = context.Process(target=live, args=(os.environ["ERIK_HOME"], life * 1000, mouth))
        player.start()
        mouth.close()
        # The first answers are slow, so a plain wait would end among them every time.
        reported = [ear.recv() for _ in range(random.randint(1, 12))]
        time.sleep(random.uniform(0, 0.004))
        assert player.is_alive()
        player.kill()
        player.join()
        with ear, suppress(EOFError, OSError):
            while True:
                reported.append(ear.recv())
        battles = kept_battles()
        assert not any(battle.fault for battle in battles)
        newest = max(battles, key=lambda battle: battle.path.stat().st_mtime_ns)
        resumed = position(read(newest.path).resume())
        assert resumed in reported[-2:], f"life {life}: {resumed} after {reported[-3:]}"
        lost += resumed != reported[-1]
    return lost


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ERIK_HOME"] = folder
        lost = kill(int(sys.argv[1]), Random())
    print(f"Resumed after all {sys.argv[1]} kills, {lost} times one decision back.")

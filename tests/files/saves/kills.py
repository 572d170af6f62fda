"""Kill a playing game at random moments: python -m tests.files.saves.kills 200

Each life continues the battle of the life before. The player reports every decision before it is
saved, and the save that is found afterwards must be the last one reported or the one before.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from game.core.record import fingerprint
from game.files.saves import Keeper, kept_battles, latest, read

ROOT = Path(__file__).parents[3]


def position(match):
    return f"{match.seed}:{len(match.record.entries)}:{len(match.record.pending)}:" + fingerprint(
        match.battle
    )


def live(seed):
    from tests.battles import answer, begun

    found = latest()
    keeper = Keeper.resume(read(found.path)) if found else Keeper(begun(seed=seed))
    if not found:
        keeper.save()
    while True:
        print(position(keeper.match), flush=True)
        assert not keeper.save()
        if keeper.match.question:
            answer(keeper.match)
        else:
            seed += 1
            keeper = Keeper(begun(seed=seed))


def kill(times, random):
    """Returns how many times the last decision was lost. Any greater loss is an AssertionError."""
    lost = 0
    for life in range(times):
        command = [sys.executable, "-m", "tests.files.saves.kills", "--live", str(life * 1000)]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as player:
            first = player.stdout.readline()
            time.sleep(random.uniform(0, 0.08))
            player.kill()
            reported = (first + player.stdout.read()).split()
        assert reported, "the game did not start"
        battles = kept_battles()
        assert not any(battle.fault for battle in battles)
        newest = max(battles, key=lambda battle: battle.path.stat().st_mtime_ns)
        resumed = position(read(newest.path).resume())
        assert resumed in reported[-2:], f"life {life}: {resumed} after {reported[-3:]}"
        lost += resumed != reported[-1]
    return lost


if __name__ == "__main__":
    if sys.argv[1] == "--live":
        live(int(sys.argv[2]))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ERIK_HOME"] = folder
        lost = kill(int(sys.argv[1]), Random())
    print(f"Resumed after all {sys.argv[1]} kills, {lost} times one decision back.")

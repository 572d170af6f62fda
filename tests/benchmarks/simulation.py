"""How fast battles are simulated: python tests/benchmarks/simulation.py [peer jobs memory size]

With no argument it runs all four. `peer` needs `pip install catanatron==3.2.1`, and `jobs` needs
two idle cores.
"""

import multiprocessing
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import median

from msgspec.structs import replace

from game.analysis.simulation import Trial, simulate
from game.core.questions import Choice
from game.core.record import Played
from game.files.scenarios import load_setup
from game.rules import rule_set
from game.workers import ordered_map

THRALLS = ("thrall", "thrall")


def timed(clock, work, *args):
    start = clock()
    work(*args)
    return clock() - start


def peer(batches=8, games=25):
    """Whole games a processor second, in alternating batches. Nothing is warmed up first."""
    try:
        from catanatron import Color, Game, RandomPlayer
    except ImportError:
        print("peer: skipped; pip install catanatron==3.2.1")
        return

    def catan(batch):
        for number in range(games):
            Game([RandomPlayer(colour) for colour in Color], seed=1 + batch * games + number).play()

    setup, ours, theirs = load_setup("the-ford"), [], []
    for batch in range(batches):
        ours.append(timed(time.process_time, simulate, setup, THRALLS, games, batch))
        theirs.append(timed(time.process_time, catan, batch))
    ratios = [b / a for a, b in zip(ours, theirs, strict=True)]
    print(
        f"peer: {batches * games / sum(ours):.1f} games a second against catanatron's"
        f" {batches * games / sum(theirs):.1f}: {sum(theirs) / sum(ours):.2f} times"
        f" (batches {min(ratios):.2f} to {max(ratios):.2f}; wanted 4)"
    )


def spin(number):
    total = 0
    for step in range(4_000_000):
        total += step & number
    return total


def jobs(rounds=3, games=600, spins=40):
    """Wall-clock gain from a second job, starting the processes included."""
    setup, ours, plain = load_setup("the-ford"), [], []

    def fresh(count):  # in a new process, so that neither run starts with the board charted
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            return pool.submit(
                timed, time.perf_counter, simulate, setup, THRALLS, games, 1, False, count
            ).result()

    def loop(count):
        return timed(time.perf_counter, lambda: list(ordered_map(spin, spins, count)))

    for _ in range(rounds):
        ours.append(fresh(1) / fresh(2))
        plain.append(loop(1) / loop(2))
    print(
        f"jobs: two run {median(ours):.2f} times as fast as one, and a plain loop"
        f" {median(plain):.2f}: {median(ours) / median(plain):.0%} (wanted 85%)"
    )


def peak(games):
    import resource  # Unix only

    simulate(load_setup("the-ford"), THRALLS, games, 1)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )


def memory(games=200):
    """Peak resident memory, each run in a process of its own."""
    peaks = []
    for count in (games, 10 * games):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            peaks.append(pool.submit(peak, count).result())
    print(f"memory: {peaks[0]:.1f} MB for {games} games and {peaks[1]:.1f} MB for {10 * games}")


def cost_of_a_deed(trial, numbers):
    actions, deeds, spent = rule_set(trial.setup.rules).actions, 0, 0.0
    for number in numbers:
        start = time.process_time()
        match = trial.play(number)
        spent += time.process_time() - start
        steps = (entry for entry in match.record.entries if isinstance(entry, Played))
        choices = (a for step in steps for a in step.answers if isinstance(a, Choice))
        deeds += sum(
            bool(c.path) or (c.verb in actions and actions[c.verb].attack) for c in choices
        )
    return spent, deeds


def size(batches=6):
    """All of a game's processor time, over its moves and attacks."""
    setup = load_setup("the-ford")
    crowd = replace(setup, sides=tuple(replace(s, recruits=s.recruits * 4) for s in setup.sides))
    trials = ((Trial(setup), 30), (Trial(crowd), 4))
    totals = [[0.0, 0], [0.0, 0]]
    for batch in range(batches + 1):
        for total, (trial, games) in zip(totals, trials, strict=True):
            spent, deeds = cost_of_a_deed(trial, range(batch * games, (batch + 1) * games))
            if batch:  # the first charts the board
                total[:] = total[0] + spent, total[1] + deeds
    few, many = (1000 * spent / deeds for spent, deeds in totals)
    print(
        f"size: a move or attack costs {few:.2f} ms with 6 a side and {many:.2f} ms with 24:"
        f" {many / few:.2f} times (wanted at most 3)"
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (peer, jobs, memory, size)}
    for name in sys.argv[1:] or parts:
        parts[name]()

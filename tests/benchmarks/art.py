"""What art costs at 1080p: a 36" board and 24 figures from an empty cache, zoomed right in.

Run it as a script, on Linux or macOS. Times are this thread's CPU time, in units of one opaque
1080p blit (counted as at least 0.5 ms).
"""

import os
import statistics
import sys
import tempfile
import time

os.environ |= {"SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}

import pygame

from game.art.studio import Studio
from game.core.board import LOOKS, Board, Shape
from game.core.model import Model

VIEW = pygame.Rect(0, 0, 960, 960)
MODELS = [Model(n % 2, f"Man {n}", weapon="axe", shield="held") for n in range(24)]


def crowded_board():
    """Every look there is, each 5" across."""
    kinds = [(terrain, look) for terrain, looks in LOOKS.items() for look in looks]
    shapes = []
    for number, (terrain, look) in enumerate(kinds):
        x, y = 50 + number % 6 * 600, 50 + number // 6 * 700
        points = (x, y + 40), (x + 460, y), (x + 500, y + 460), (x + 40, y + 500)
        shapes.append(Shape(terrain, points, look))
    return Board(3600, 3600, tuple(shapes))


def timed(work, *arguments):
    start = time.thread_time()
    work(*arguments)
    return time.thread_time() - start


def frame(studio, board, ppi, pan=0):
    studio.poll()
    whole = pygame.Rect(0, 0, round(36 * ppi), round(36 * ppi))
    studio.board_part(board, ppi, VIEW.move_to(center=whole.center).move(pan, 0).clip(whole))
    for model in MODELS:
        studio.figure(model, "stand", 1, ppi)


def main():
    screen = pygame.display.set_mode((1920, 1080))
    copy, board = screen.copy(), crowded_board()
    unit = max(0.0005, statistics.median(timed(screen.blit, copy) for _ in range(99)))
    frames = {"while art arrives": []}
    with Studio() as studio:
        for ppi in (26.6, 288):
            frames["while art arrives"].append(timed(frame, studio, board, ppi))
            while studio.busy:
                time.sleep(1 / 60)
                frames["while art arrives"].append(timed(frame, studio, board, ppi))
        frames["at rest"] = [timed(frame, studio, board, 288) for _ in range(200)]
        frames["panning"] = [timed(frame, studio, board, 288, 9 * n) for n in range(200)]
        frames["zooming"] = [timed(frame, studio, board, 288 * 0.988**n) for n in range(200)]
    for name, times in frames.items():
        median, worst = statistics.median(times), statistics.quantiles(times, n=100)[-1]
        print(f"{name}: median {median / unit:.2f} units, 99th percentile {worst / unit:.1f}")
    import resource  # Unix only

    per_megabyte = 2**20 if sys.platform == "darwin" else 2**10
    game, worker = (
        resource.getrusage(who).ru_maxrss // per_megabyte
        for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    print(f"unit {unit * 1000:.2f} ms; peak memory: game {game} MB, worker at most {worker} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["ERIK_HOME"]:
        main()

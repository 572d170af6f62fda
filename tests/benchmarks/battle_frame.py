"""What a battle's picture costs, in opaque 1080p blits: python tests/benchmarks/battle_frame.py

A whole battle is played back at 60 frames a second with finished art. Times are CPU time.
"""

import os
import tempfile
import time
from statistics import median, quantiles

os.environ["SDL_VIDEODRIVER"] = "dummy"

import pygame

from game.analysis.reach import field_of
from game.analysis.simulation import play_out
from game.art.studio import Studio
from game.core.routes import Router
from game.files.scenarios import load_setup
from game.scene.camera import Camera
from game.scene.contours import draw_contours
from game.scene.layout import Layout
from game.scene.marks import Overlay
from game.scene.playback import Playback
from game.scene.stagecraft import Scene

SIZE = (1920, 1080)
FRAMES = 4000


def timed(work):
    start = time.thread_time()
    work()
    return time.thread_time() - start


def playback_of(match, earlier_lines):
    earlier = (match.events * earlier_lines)[:earlier_lines]
    playback = Playback(match.record.start, earlier)
    playback.hurries = False
    playback.feed(match.events)
    return playback


def frame_times(screen, studio, match, earlier_lines, step):
    layout, scene = Layout.of(SIZE, 1), Scene(match.rules, studio)
    camera = Camera.fit(match.battle.setup.board, layout.view)
    playback, times = playback_of(match, earlier_lines), []

    def frame():
        playback.advance(step)
        scene.draw(screen, layout, camera, playback.frame)

    while playback.busy and len(times) < FRAMES:
        times.append(timed(frame))
    return times


def main():
    screen = pygame.display.set_mode(SIZE)
    source = screen.copy()
    blit = median(timed(lambda: screen.blit(source)) for _ in range(200))
    unit = max(blit, 0.0005)
    print(f"One blit takes {blit * 1000:.2f} ms, so the unit is {unit * 1000:.2f} ms.")
    studio = Studio(patient=True)
    for scenario, lines in (("the-ford", 0), ("the-ford", 2000), ("a-meeting-in-the-snow", 0)):
        match = play_out(load_setup(scenario), ("thrall", "thrall"), 3)
        frame_times(screen, studio, match, 0, 1 / 30)  # bakes the art
        times = frame_times(screen, studio, match, lines, 1 / 60)
        typical, slow = median(times) / unit, quantiles(times, n=100)[98] / unit
        print(
            f"{scenario}, {lines} earlier lines: median {typical:.1f}, 99th percentile {slow:.1f}"
        )
    battle = match.record.start
    camera = Camera.fit(battle.setup.board, Layout.of(SIZE, 1).view)
    for far in (300, 600):
        overlay = Overlay(field_of(Router(battle, battle.figures[0], far)), ((far, ""),))
        cost = timed(lambda overlay=overlay: draw_contours(screen, camera, overlay, 1))
        print(f'Contours of a {far // 100}" reach, uncached: {cost / unit:.1f}')


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.setdefault("ERIK_HOME", home)
        main()

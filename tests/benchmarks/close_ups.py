"""What showing a fight costs: python -m tests.benchmarks.close_ups [frames] [cold] [length]"""

import os
import sys
import tempfile
import time
from collections import defaultdict
from statistics import median, quantiles

from tests.benchmarks.window import FIGHTS, SIZE, timed, unit

FRAME = 1 / 60


def summary(times, blit):
    middle, worst = median(times) / blit, quantiles(times, n=100)[-1] / blit
    return f"{len(times)} frames, median {middle:.1f}, 99th percentile {worst:.1f}"


def fought(scenario, rules, seed=3):
    from game.analysis.simulation import play_out
    from game.files.scenarios import load_setup

    return play_out(load_setup(scenario, rules=rules), ("thrall", "thrall"), seed)


def watch(app, match, whole_screen):
    """Open a battle as the convention show does, or as an ordinary one."""
    from game.ui.parts.battle.occasion import Occasion
    from game.ui.parts.battle.play import Play
    from game.ui.screens.battle.screen import BattleScreen
    from game.ui.screens.convention.battles import Show
    from game.ui.screens.convention.screen import Convention

    occasion = Show(Convention(app, None), match) if whole_screen else Occasion(Play(app, match))
    occasion.finish = lambda: None
    app.push(BattleScreen(app, occasion))
    occasion.play.start()
    occasion.play.playback.follow(match.events, match.battle)
    occasion.play.playback.hurries = False
    return occasion.play


def frames(app):
    """Each battle is first run through with its art baked on the spot, and then timed."""
    blit, pooled = unit(), defaultdict(list)
    for scenario, rules in FIGHTS:
        print(scenario, rules or "")
        match = fought(scenario, rules)
        for whole_screen in (True, False):
            kinds = {"whole-screen close-up": [], "grown close-up": [], "camera moving": []}
            for dt in (0.11, FRAME):
                app.studio.blocking = dt != FRAME
                play = watch(app, match, whole_screen)
                for _ in range(round(45 / dt)):
                    seconds, shot = timed(lambda dt=dt: app.frame(dt)), play.playback.frame.shot
                    if dt == FRAME and shot and shot.grown:
                        kind = "whole-screen close-up" if whole_screen else "grown close-up"
                        kinds[kind].append(seconds)
                    elif dt == FRAME and play.view.camera.glide and not whole_screen:
                        kinds["camera moving"].append(seconds)
                app.pop()
            for kind, times in kinds.items():
                if len(times) > 1:
                    print(f"  {kind}: {summary(times, blit)}")
                    pooled[kind] += times
    for kind, times in pooled.items():
        print(f"all fights, {kind}: {summary(times, blit)}")


def cold(app):
    """Newly rolled bands, by the wall clock. Is each close-up there, and sharp, as it begins?"""
    from msgspec.structs import replace

    from game.analysis.simulation import play_out
    from game.art.piece_names import piece_request
    from game.files.scenarios import load_setup
    from game.scene.close_up.figure import pieces_of

    def has(script, size):
        pieces = (named for man in script.actors.values() for named in pieces_of(man.outfit(0)))
        return all(app.studio.exactly(piece_request(*each, size), ask=False) for each in pieces)

    fights = (("bad-blood", "erik"), ("the-bridge", "vikings"), ("holmgang", "ice"))
    for seed, (scenario, rules) in enumerate(fights):
        setup = load_setup(scenario, rules=rules)
        sides = tuple(
            replace(s, recruits=tuple(replace(r, name=f"{r.name} {seed}") for r in s.recruits))
            for s in setup.sides
        )
        match = play_out(replace(setup, sides=sides), ("thrall", "thrall"), seed)
        play, start, seen = watch(app, match, False), time.monotonic(), {}
        last, grown = start, {}
        while play.playback.busy and time.monotonic() < start + 25:
            time.sleep(max(0, last + FRAME - time.monotonic()))
            now = time.monotonic()
            app.frame(now - last)
            last, shot = now, play.playback.frame.shot
            if shot and shot.script not in seen:
                seen[shot.script] = now - start, has(shot.script, 200), has(shot.script, 400)
            if shot and shot.grown and shot.script not in grown:
                grown[shot.script] = has(shot.script, 400)
        times, small, large = zip(*seen.values(), strict=True)
        print(
            f"{scenario}: first blow at {times[0]:.1f} s, ready for the card: {small[0]};",
            f"of {len(times)} close-ups, {sum(small)} were ready for the card",
            f"and {sum(large)} for the whole screen;",
            f"of {len(grown)} that grew, {sum(grown.values())} were sharp",
        )
        app.pop()


def length(app):
    from game.scene.playback import Playback

    for how in ("none", "some", "show"):
        seconds = 0
        for scenario, rules in FIGHTS:
            match = fought(scenario, rules)
            playback = Playback(match.record.start)
            playback.close_ups, playback.hurries = how, False
            playback.feed(match.events)
            while playback.busy:
                playback.advance(0.1)
                seconds += 0.1
        print(f"close-ups {how!r}: {seconds:.0f} s to watch {len(FIGHTS)} battles")


def main(parts):
    from game.ui.navigation import new_app

    for part in (cold, frames, length):
        if part.__name__ in parts or not parts:
            with tempfile.TemporaryDirectory() as home:
                os.environ["ERIK_HOME"] = home
                app = new_app(SIZE)
                part(app)
                app.close()


if __name__ == "__main__":
    main(sys.argv[1:])

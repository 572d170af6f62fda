"""Battles to draw, and a way to draw them."""

from functools import cache

from msgspec.structs import replace
from pygame import Surface

from game.analysis.simulation import play_out
from game.art.studio import Studio
from game.core.board import Board
from game.files.scenarios import load_setup
from game.saga import line_of
from game.scene.battle_scene import Panels, Scene
from game.scene.board.camera import Camera
from game.scene.board.marks import Marks
from game.scene.layout import Layout
from game.scene.playback import Playback
from tests.story import Story

STUDIO = Studio(bakes=False)
LONG = "Thorgrim Wolfmother the Unwashed"


@cache
def fought(scenario="the-ford", seed=3):
    return play_out(load_setup(scenario), ("thrall", "thrall"), seed)


@cache
def crowded():
    """Twenty-four a side, with long names."""
    setup = load_setup("the-ford")
    sides = tuple(
        replace(
            side,
            name=f"{LONG}'s very own {side.name}",
            recruits=tuple(
                replace(side.recruits[n % 6], name=f"{LONG} {n}", at=None) for n in range(24)
            ),
        )
        for side in setup.sides
    )
    setup = replace(setup, sides=sides, board=Board(2400, 1000), tie_break="", round_limit=3)
    return play_out(setup, ("thrall", "thrall"), 1)


def duel():
    """A great axe against a shield, with the first blow about to be rolled."""
    story = Story([("erik=9 great-axe", 5, 6)], [("erik=8 sword shield", 5.8, 6)], deploy=False)
    story.roll(start1=6, start2=1).done()
    return story.do("strike", 0, 1)


def first(match, cue):
    return next(n for n, event in enumerate(match.events) if line_of(event).cue == cue)


def playing(match, index, seconds=0.0):
    """A playback that is so far into an event."""
    playback = Playback(match.record.start, match.events[:index])
    playback.hurries = False
    playback.feed(match.events[index:])
    if seconds:
        playback.advance(seconds)
    return playback


def draw(match, frame, marks=None, panels=None, size=(1920, 1080), scale=1, scene=None):
    surface, layout = Surface(size, 0, 32), Layout.of(size, scale)
    camera = Camera.fit(match.battle.setup.board, layout.view)
    scene = scene or Scene(match.rules, STUDIO)
    places = scene.draw(surface, layout, camera, frame, marks or Marks(), panels or Panels())
    return surface, places

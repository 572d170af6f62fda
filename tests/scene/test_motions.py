from itertools import groupby, pairwise

import pytest
from pygame import Rect, Surface, image, surfarray

from game.art.poses import STRIDES, turns_between
from game.core.board import Board, Shape
from game.scene.board import motions
from game.scene.board.camera import Camera
from game.scene.board.effects import draw_effect, draw_weather
from game.scene.board.facing import at_rest, remembered_facings
from game.scene.board.placing import Effect
from game.scene.drawing.canvas import Canvas
from tests.scene.fights import STUDIO, duel, first, fought, playing
from tests.story import Story


def frames_of(playback, step=1 / 60):
    while playback.busy:
        playback.advance(step)
        yield playback.frame


def blow(**dice):
    story = duel()
    before = len(story.match.events)
    return list(frames_of(playing(story.roll(**dice).match, before)))


def pose(frame, number):
    placing = frame.placings.get(number) or at_rest(frame.battle, frame.battle.figures[number])
    return placing.passing_pose or placing.pose


def facing(frame, number):
    remembered = remembered_facings(frame.battle, frame.events, frame.told).get(number)
    rest = remembered or at_rest(frame.battle, frame.battle.figures[number]).facing
    placing = frame.placings.get(number)
    return (placing and (placing.passing_facing or placing.facing)) or rest


def in_turn(poses):
    return [each for each, _ in groupby(poses)]


@pytest.mark.parametrize(
    ("dice", "lands"),
    [
        ({"attack": (1, 2), "shield": 4, "location": 6, "damage": 1}, "wound"),
        ({"attack": (1, 2), "shield": 2, "break1": 1}, "shield-blocks"),
        ({"attack": (2, 2), "shield": 2, "break1": 1, "location": 6, "damage": 1}, "wound"),
        ({"attack": (6, 5), "shield": 1}, "strike-misses"),
    ],
)
def test_the_wind_up_is_held_until_the_blow_lands(dice, lands):
    frames = blow(**dice)
    impact = next(n for n, f in enumerate(frames) if f.events[f.told - 1].kind.startswith(lands))
    assert in_turn(pose(f, 0) for f in frames)[:5] == [
        "guard", "wind-up", "strike", "follow", "stand",
    ]  # fmt: skip
    assert [pose(frames[impact - back], 0) for back in (6, 0)] == ["wind-up", "strike"]


def test_a_blunted_blow_is_not_called_blocked():
    frames = blow(attack=(2, 2), shield=2, break1=1, location=6, damage=1)
    words = {effect.words for frame in frames for effect in frame.effects}
    assert "Blunted" in words and "Blocked" not in words


def test_the_slain_go_over_backwards_and_stay_as_they_fell():
    match = fought()
    index = next(n for n, event in enumerate(match.events) if event.kind == "slain")
    event = match.events[index]
    frames = list(frames_of(playing(match, index), 1 / 30))
    poses = in_turn(pose(frame, event.actor) for frame in frames)
    assert poses == ["flinch", "topple", "tumble", "fallen"]
    (way,) = {facing(f, event.actor) for f in frames if pose(f, event.actor) == "fallen"}
    slain = event.after.figures[event.actor]
    assert way * (event.after.figures[slain.hurt_by].at[0] - slain.at[0]) >= 0


def test_a_man_between_two_foes_faces_the_one_he_last_fought():
    foes = [("erik=8 sword", 5.8, 6), ("erik=8 sword", 4.2, 6)]
    for foe, way in (1, 2), (2, -2):
        story = Story([("erik=9 sword", 5, 6)], foes, deploy=False)
        story.roll(start1=6, start2=1).done()
        match = story.do("strike", 0, foe).roll(attack=(6, 5)).match
        frame = playing(match, len(match.events)).frame
        assert [facing(frame, number) for number in range(3)] == [way, -2, 2]


def test_a_walker_takes_each_stride_in_turn_and_faces_along_his_path():
    path = (100, 100), (400, 100), (400, 400)
    steps = [motions.walking(path, n / 100, 0.7) for n in range(71)]
    assert in_turn(s.passing_pose for s in steps if s.passing_pose in STRIDES) == [*STRIDES] * 2
    assert in_turn(step.passing_facing for step in steps) == [2, 1]
    assert (steps[0].at, steps[-1].at) == (path[0], path[-1])


def test_a_climber_is_highest_over_the_middle_and_comes_down():
    steps = [motions.climbing(((0, 0), (100, 0)), n / 50) for n in range(51)]
    assert max(steps, key=lambda step: step.lift).at[0] == pytest.approx(50)
    assert (steps[0].passing_pose, steps[-1].lift, steps[-1].at) == ("climb", 0, (100, 0))


def test_men_turn_by_steps_and_hardly_ever_flip():
    match = fought()
    men = range(len(match.battle.figures))
    playback = playing(match, first(match, "move"))
    ways = [[facing(frame, n) for n in men] for frame in frames_of(playback, 1 / 25)]
    turns = [abs(turns_between(*t)) for pair in pairwise(ways) for t in zip(*pair, strict=True)]
    assert turns.count(1) > 40
    assert turns.count(2) + turns.count(3) < turns.count(1) / 20


def test_reduced_motion_shows_no_strides_or_tumbles():
    playback = playing(fought(), 0)
    playback.reduced_motion = True
    poses = {pose(frame, n) for frame in frames_of(playback, 0.1) for n in frame.placings}
    assert poses == {"stand", "wind-up", "strike", "throw", "guard", "flinch", "fallen"}


def test_a_blow_that_breaks_a_shield_and_goes_on_is_pressed_home():
    frames = blow(attack=(2, 2), shield=2, break1=6, location=6, damage=1)
    hurt = next(frame for frame in frames if frame.saga[frame.told - 1].cue == "wound")
    assert pose(hurt, 0) == "follow"


def test_no_snow_falls_indoors():
    hall = Shape("indoors", ((0, 0), (200, 0), (200, 400), (0, 400)), "floor")
    surface = Surface((400, 400))
    camera = Camera.fit(Board(400, 400, (hall,)), surface.get_rect())
    draw_weather(Canvas(surface, 1, STUDIO), camera, "snowfall", 3)
    flakes = surfarray.array3d(surface)
    assert flakes[200:].any() and not flakes[15:185, 15:].any()


def test_a_wound_throws_sparks_when_blood_is_off():
    def drawn(kind, blood):
        surface = Surface((200, 200))
        camera = Camera.fit(Board(400, 400), Rect(0, 0, 200, 200))
        effect = Effect(kind, (200, 200), 1, share=0.5)
        draw_effect(Canvas(surface, 1, STUDIO), camera, effect, blood)
        return image.tobytes(surface, "RGB")

    assert drawn("blood", True) != drawn("blood", False) == drawn("sparks", True)

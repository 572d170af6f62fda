"""The close-up in a playback and on a screen."""

import weakref

import pygame
import pytest
from pygame import Rect, Surface, Vector2

from game.art.piece_names import piece_request, usual_pieces
from game.art.shipped import quick_battle_men
from game.art.studio import Studio
from game.core.board import Board, Shape
from game.scene.battle_scene import Panels, Scene
from game.scene.close_up import backdrop, work_ahead
from game.scene.close_up.actor import Outfit
from game.scene.close_up.figure import pieces_of
from game.scene.close_up.picture import CloseUp
from game.scene.close_up.pieces import View
from game.scene.drawing import text
from game.scene.drawing.canvas import Canvas
from game.scene.layout import Layout
from tests.scene.close_up.scripts import matches
from tests.scene.fights import STUDIO, draw, first, fought, playing


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def whole(match, frame, size=(640, 360), scene=None):
    surface = Surface(size, 0, 32)
    scene = scene or Scene(match.rules, STUDIO)
    assert scene.draw_close_up(
        Canvas(surface, size[1] / 1080, scene.studio), Rect((0, 0), size), frame
    )
    return surface


def shown(match, cue, how, seconds):
    kinds = [event.kind for event in match.events]
    playback = playing(match, kinds.index(cue) if cue in kinds else first(match, cue))
    playback.close_ups = how
    playback.advance(seconds)
    return playback


@pytest.mark.parametrize(
    ("how", "blow", "kill"), [("card", 0, 0), ("some", 0, 1), ("all", 1, 1), ("show", 1, 1)]
)
def test_the_setting_says_what_grows(how, blow, kill):
    match = fought()
    assert shown(match, "wound", how, 0.3).frame.shot.grown == blow
    assert shown(match, "slain", how, 0.3).frame.shot.grown == kill


def test_with_none_the_card_tells_the_blow_in_words():
    playback = shown(fought(), "wound", "none", 0.5)
    assert playback.frame.shot is None
    with text.audit() as proof:
        draw(fought(), playback.frame)
    assert any(words.endswith("damage") for words in proof.words)


def test_it_runs_in_the_cards_place_unless_the_player_is_using_the_card():
    match, sheet = fought(), Layout.of((1920, 1080), 1).sheet
    early, late = (shown(match, "wound", "some", seconds).frame for seconds in (0.1, 0.4))

    def card(frame, panels):
        return pixels(draw(match, frame, panels=panels)[0].subsurface(sheet))

    assert card(early, Panels()) != card(late, Panels())
    bystander = next(n for n in range(12) if n not in early.shot.script.actors)
    assert card(early, Panels(sheet=bystander)) == card(late, Panels(sheet=bystander))


def test_a_kill_covers_the_board_in_place_of_its_plaque():
    frame = shown(fought(), "slain", "some", 1.5).frame
    with text.audit() as proof:
        _, places = draw(fought(), frame)
    assert Layout.of((1920, 1080), 1).view.contains(places.close_up) and not places.moment
    assert frame.moment.line.title in proof.words and not proof.faults()


@pytest.mark.parametrize("size", [(1920, 956), (1024, 660)])
def test_every_word_can_be_read_on_the_whole_screen(size):
    match = fought()
    playback, scene = playing(match, 0), Scene(match.rules, STUDIO)
    playback.close_ups = "show"
    for told in range(len(match.events)):
        playback.seek(told)
        if (shot := playback.frame.shot) and shot.current.event is match.events[told - 1]:
            with text.audit() as proof:
                whole(match, playback.frame, size, scene)
            assert "ERIK rules" in proof.words and not proof.faults()


def test_scrubbing_back_gives_the_same_picture_as_scrubbing_on():
    match = fought()
    playback, index = playing(match, 0), first(match, "wound")

    def at(share):
        playback.scrub(index, share)
        return pixels(whole(match, playback.frame))

    onwards = [at(share) for share in (0.1, 0.35, 0.7)]
    assert len(set(onwards)) == 3
    assert [at(share) for share in (0.7, 0.35, 0.1)] == onwards[::-1]


def test_reduced_motion_gets_one_still_for_each_step():
    match = fought()
    playback = playing(match, first(match, "wound"))
    playback.reduced_motion, seen = True, set()
    for _ in range(16):
        playback.advance(0.05)
        seen.add(pixels(whole(match, playback.frame)))
    assert len(seen) == 2


def test_skipping_goes_to_the_end_of_the_blow():
    match = fought()
    playback = shown(match, "slain", "some", 0.1)
    playback.skip_blow()
    assert (
        playback.told == [event.kind for event in match.events].index("slain") + 1
        and not playback.frame.shot.grown
    )


def test_close_ups_add_no_time_in_play():
    def seconds(how):
        playback, ticks = playing(fought(), 0), 0
        playback.close_ups = how
        while playback.busy:
            playback.advance(0.25)
            ticks += 1
        return ticks / 4

    assert seconds("some") == seconds("none") < seconds("show")


def test_until_its_pieces_are_baked_the_board_and_the_plaque_serve():
    match = fought("bad-blood")
    frame = shown(match, "slain", "some", 1.5).frame
    _, places = draw(match, frame)
    assert places.moment and not places.close_up


def test_what_is_baked_ahead_is_what_is_drawn():
    for model in quick_battle_men():
        ahead = {piece_request(*piece, 200) for piece in usual_pieces(model)}
        drawn = {piece_request(*piece, 200) for piece in pieces_of(Outfit(model, model.weapon))}
        assert {request.subject[0] for request in drawn - ahead} <= {"quiver"}


def test_men_far_apart_each_stand_on_their_own_ground():
    def blue_at_their_feet(*places):
        river = Shape("impassable", ((0, 450), (1200, 450), (1200, 750), (0, 750)), "water")
        spots = tuple(zip(places, (-80, 80), strict=True))
        place = backdrop.Place(Board(shapes=(river,)), (600, 600), False, "", spots)
        view = View(Surface((0, 0)), Vector2(400, 380), 2.5)
        small = backdrop.paint_small(STUDIO, place, (800, 400), view)
        return [small.get_at((x, 190)).b > small.get_at((x, 190)).r for x in (100, 300)]

    assert blue_at_their_feet((300, 600), (900, 1000)) == [True, False]
    assert blue_at_their_feet((300, 200), (900, 600)) == [False, True]
    shot = shown(fought(), "shoot", "show", 0.1).frame.shot.script
    assert len(backdrop.place_of(shot).spots) == 2


def played_on(scene, match, playback, until):
    while not until(playback.frame):
        if playback.frame.shot:
            whole(match, playback.frame, scene=scene)
        playback.advance(1 / 60)


def test_the_next_close_up_is_painted_ahead_and_looks_the_same(monkeypatch):
    monkeypatch.setattr(work_ahead, "_SECONDS", 60)
    match = fought()
    scene, playback = Scene(match.rules, STUDIO), shown(match, "wound", "show", 0.1)
    coming = playback.frame.coming[0]
    played_on(scene, match, playback, lambda frame: frame.shot.script is coming)
    afresh = pixels(whole(match, playback.frame))
    monkeypatch.delattr(backdrop, "paint_small")
    monkeypatch.setattr(CloseUp, "work_ahead", lambda *_: None)
    assert pixels(whole(match, playback.frame, scene=scene)) == afresh


def test_a_scene_that_is_dropped_frees_its_pictures_without_a_collection():
    match = fought()
    scene = Scene(match.rules, STUDIO)
    whole(match, shown(match, "wound", "show", 0.3).frame, scene=scene)
    pieces = weakref.ref(scene._close_up._picture._pieces)
    del scene
    assert pieces() is None


def test_every_act_can_be_drawn(home):
    studio, seen = Studio(blocking=True), set()
    for match in reversed(matches()):
        playback = playing(match, 0)
        for index in range(len(match.events)):
            playback.scrub(index, 0.4)
            shot = playback.frame.shot
            if (
                shot
                and shot.current.event is match.events[index]
                and shot.current.caption.act not in seen
            ):
                seen.add(shot.current.caption.act)
                picture = whole(match, playback.frame, (320, 180), Scene(match.rules, studio))
                assert len(set(pixels(picture))) > 200
    assert len(seen) > 30

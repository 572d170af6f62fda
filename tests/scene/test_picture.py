from functools import cache
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from msgspec.structs import replace
from pygame import Rect, Surface

from game.analysis.reach import Field
from game.art.studio import Studio
from game.core.board import Board
from game.scene.battle_scene import Page, Panels, Preview, Scene
from game.scene.board.camera import Camera
from game.scene.board.contours import draw_contours
from game.scene.board.markings import TAPE
from game.scene.board.marks import Ghost, Marks, Overlay, Tape, Tip
from game.scene.board.ruler import draw_ruler
from game.scene.drawing import furniture, text
from game.scene.drawing.canvas import Canvas
from game.scene.frame import Frame
from game.scene.layout import Layout
from tests.art.test_studio import settle
from tests.scene.fights import LONG, STUDIO, crowded, draw, duel, first, fought, playing
from tests.story import Story

WINDOWS = [((1024, 768), 0.925), ((1920, 1080), 1), ((1920, 1080), 1.3)]
# What is left of linear RGB.
BLINDNESS = {
    "protanopia": [[0.11238, 0.88762, 0], [0.11238, 0.88762, 0], [0.004, -0.004, 1]],
    "deuteranopia": [[0.29275, 0.70725, 0], [0.29275, 0.70725, 0], [-0.02234, 0.02234, 1]],
    "no colour": [[0.2126, 0.7152, 0.0722]] * 3,
}


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(int)


def words_in(*args, **options):
    with text.audit() as seen:
        draw(*args, **options)
    return seen.words


def preview(match):
    rules, battle = match.rules, match.record.start
    ends = battle.figures[0], battle.figures[-1]
    odds = rules.odds(*(rules.write(each.profile) for each in ends), battle.setup.switches)
    return Preview(ends[0].id, ends[1].id, "strikes", odds)


@cache
def moments(match):
    """A frame for each way of staging an event, with each kind of sheet."""
    saga = playing(match, 0).saga
    firsts = {(line.cue, bool(line.title)): n for n, line in reversed(list(enumerate(saga)))}
    sheets = [None, preview(match), None, 1, None, Page("A page", "Some words. " * 12)]
    found = []
    for turn, index in enumerate(sorted(firsts.values())):
        late = saga[index].title or saga[index].cue in ("spectacle", "end")
        frame = playing(match, index, 1.2 if late else 0.33).frame
        found.append((frame, sheets[turn % len(sheets)]))
    return found


def faults(match, frame, sheet, size, scale, may_shorten):
    panels = Panels("Pick a figure, then a target.", 0, ("You", "Thrall"), sheet=sheet)
    with text.audit() as seen:
        draw(match, frame, Marks(0, ready={0: '3"', 1: ""}), panels, size, scale)
    return seen.faults(may_shorten)


@pytest.mark.parametrize("scenario", ["the-ford", "bad-blood", "a-meeting-in-the-snow"])
@pytest.mark.parametrize(("size", "scale"), WINDOWS)
def test_no_text_is_clipped_or_overlaps(scenario, size, scale):
    match = fought(scenario)
    names = [figure.name for figure in match.battle.figures]
    for frame, sheet in moments(match):
        assert not faults(match, frame, sheet, size, scale, names)


@pytest.mark.parametrize(("size", "scale"), [*WINDOWS, ((3840, 2160), 2)])
def test_nor_with_long_names_and_24_a_side(size, scale):
    match = crowded()
    for frame, sheet in moments(match)[:: 1 if scale < 2 else 9]:
        assert not faults(match, frame, sheet, size, scale, [LONG])


@pytest.mark.parametrize(("size", "scale"), WINDOWS[:2])
def test_scrolling_a_roster_reaches_every_figure(size, scale):
    match, seen = crowded(), set()
    frame = Frame.of(match.battle)
    most = draw(match, frame, size=size, scale=scale)[1].roster_most[0]
    for scroll in range(0, most + 150, 150):
        panels = Panels(roster_scroll=(scroll, scroll))
        seen |= draw(match, frame, None, panels, size, scale)[1].figures.keys()
    assert seen == set(range(48))


def test_six_a_side_never_scroll():
    for size, scale in WINDOWS:
        places = draw(fought(), Frame.of(fought().battle), size=size, scale=scale)[1]
        assert (len(places.figures), places.roster_most) == (12, (0, 0))


def test_a_kept_scene_draws_what_a_fresh_one_does():
    match = fought()
    scene = Scene(match.rules, STUDIO)
    for turn, (frame, sheet) in enumerate(moments(match)):
        marks, panels = Marks(selected=turn % 12), Panels("Well?" * (turn % 2), 0, sheet=sheet)
        kept, fresh = (
            draw(match, frame, marks, panels, (1024, 768), 0.71, each)[0] for each in (scene, None)
        )
        assert pygame.image.tobytes(kept, "RGB") == pygame.image.tobytes(fresh, "RGB")


def test_the_sheet_gives_the_odds_and_each_location():
    match = fought()
    shown = preview(match)
    words = words_in(match, Frame.of(match.record.start), panels=Panels(sheet=shown))
    assert {part for pair in shown.odds.headline for part in pair} <= set(words)
    assert {"Head", "Chest", "Arms", "Torso", "Legs", "33%"} <= set(words)


@pytest.mark.parametrize(("size", "scale"), WINDOWS)
def test_a_card_with_a_body_shows_its_armour(size, scale):
    match = fought()
    words = words_in(match, Frame.of(match.record.start), None, Panels(sheet=0), size, scale)
    assert {"Head", "Legs", "Unarmoured"} <= set(words)


def test_real_dice_and_a_visitors_name_are_shown():
    match = duel().roll(attack=(6, 5), shield=1).match
    frame = playing(match, len(match.events)).frame
    assert {"Real dice", "Anna"} <= set(words_in(match, frame, panels=Panels(captions={0: "Anna"})))


def test_saga_lines_lead_to_their_rules_and_scroll():
    match = fought()
    frame = playing(match, 100).frame
    for back in (0, 40):
        lines = draw(match, frame, panels=Panels(saga_scroll=back))[1].lines
        assert lines[-1][1] == 99 - back
        assert all(rule == match.events[index].rule for _, index, rule, _ in lines)
        assert all(Layout.of((1920, 1080), 1).saga.contains(line.rect) for line in lines)


def test_a_plaque_leaves_its_figure_in_sight():
    match = fought()
    index = first(match, "spectacle")
    playback = playing(match, index, 1.5)
    playback.close_ups = "card"
    frame = playback.frame
    camera = Camera.fit(frame.battle.setup.board, Layout.of((1920, 1080), 1).view)
    plaque = draw(match, frame)[1].moment
    assert camera.view.contains(plaque)
    assert not plaque.collidepoint(
        camera.to_pixel(frame.battle.figures[match.events[index].actor].at)
    )


def test_badges_in_a_scrum_all_show():
    ranks = [[("erik=7 sword", 4 + 0.8 * n, y) for n in range(6)] for y in (6, 6.8)]
    match = Story(*ranks).match
    surface = Surface((960, 960))
    with text.audit() as seen:
        camera = Camera.fit(Board(), surface.get_rect())
        Scene(match.rules, STUDIO).draw_board(surface, camera, Frame.of(match.battle))
    badges = [each.ink.inflate(14, 14) for each in seen.placed if each.words == "7"]
    assert len(badges) == 12
    assert not any(a.colliderect(b) for a, b in combinations(badges, 2))


@pytest.mark.parametrize(
    "marks",
    [
        Marks(selected=0), Marks(target=7), Marks(ready={0: ""}), Marks(spent=frozenset({0})),
        Marks(tapes=(Tape(((100, 100), (300, 100), (1900, 400)), "Too far", False),)),
        Marks(ghost=Ghost(0, (20, 20), False)), Marks(spots=((600, 600),)), Marks(names=True),
        Marks(fallen=frozenset({1})),
        Marks(zone=((0, 0), (1200, 0), (1200, 300))), Marks(tip=Tip((1200, 1200), "Marsh " * 30)),
        Marks(trails=((0, ((100, 100), (500, 500))), (1, ((5, 5), (5, 5))))),
    ],
)  # fmt: skip
def test_each_mark_shows_and_keeps_within_the_view(marks):
    match, view = fought(), Rect(40, 40, 400, 400)
    pictures = [Surface((480, 480)) for _ in range(2)]
    for surface, shown in zip(pictures, (Marks(), marks), strict=True):
        camera = Camera.fit(match.battle.setup.board, view)
        Scene(match.rules, STUDIO).draw_board(surface, camera, Frame.of(match.record.start), shown)
    changed = np.argwhere((pixels(pictures[0]) != pixels(pictures[1])).any(2))
    assert len(changed) and changed.min() >= 40 and changed.max() < 440


def by_a_wall():
    """The costs from the middle of the board, with barred ground an inch to the left."""
    y, x = np.mgrid[:150, :150].astype(np.float32) * 8 + 4
    return Field((0, 0), 8, np.where(x < 500, np.inf, np.hypot(x - 600, y - 600)), x - 500)


@pytest.mark.parametrize("zoom", [1, 2.5])
def test_a_contour_lies_at_its_cost_and_along_barred_ground(zoom):
    surface = Surface((960, 960))
    camera = Camera.fit(Board(), surface.get_rect()).zoomed(zoom)
    draw_contours(surface, camera, Overlay(by_a_wall(), ((200, ""),)), 1)
    row = pixels(surface)[:, 480, 0]
    left, right = row[:480].argmax(), 480 + row[480:].argmax()
    assert camera.to_board((left, 0))[0] == pytest.approx(500, abs=4)
    assert camera.to_board((right, 0))[0] == pytest.approx(800, abs=2)
    assert row[480] > 20 and row[left - 20] == row[right + 20] == 0


def test_weather_is_seen_and_moves():
    match = fought("a-meeting-in-the-snow")
    looks = set()
    for weather, time in (("", 0), ("snowfall", 0), ("snowfall", 1), ("blizzard", 0)):
        rules = SimpleNamespace(card=match.rules.card, model=match.rules.model, shape_of=str)
        rules.weather = lambda battle, weather=weather: weather
        surface = Surface((300, 200))
        camera = Camera.fit(match.battle.setup.board, surface.get_rect())
        Scene(rules, STUDIO).draw_board(surface, camera, Frame(match.battle, time=time))
        looks.add(pygame.image.tobytes(surface, "RGB"))
    assert len(looks) == 4


@pytest.mark.parametrize("blindness", BLINDNESS)
def test_the_sides_differ_without_their_colours(blindness):
    def seen(paint, side):
        surface = Surface((40, 40))
        surface.fill((96, 112, 60))
        paint(surface, side)
        return (((pixels(surface) / 255) ** 2.2) @ np.array(BLINDNESS[blindness]).T).mean(2)

    for paint in (
        lambda surface, side: furniture.badge(surface, (20, 20), side, "7", 1),
        lambda surface, side: furniture.banner(surface, surface.get_rect(), side, 1),
    ):
        assert (abs(seen(paint, 0) - seen(paint, 1)) > 0.3).sum() > 60


def test_an_event_from_an_older_version_is_still_drawn():
    match = fought()
    swing = match.events[first(match, "swing")]
    old = [replace(swing, facts={}), replace(swing, kind="trips-over")]
    playback = playing(SimpleNamespace(record=match.record, events=old), 0, 9)
    assert any("trips over" in words for words in words_in(match, playback.frame))


@pytest.mark.parametrize(
    ("dice", "pictured"),
    [
        ({"attack": (5, 6), "shield": 1}, 1),
        ({"attack": (5, 5), "shield": 1, "spectacle": (2, 3)}, 0),
    ],
)
def test_the_sheet_pictures_the_man_to_whom_it_happened(monkeypatch, dice, pictured):
    story, shown = duel().roll(**dice), []
    monkeypatch.setattr(
        "game.scene.panels.sheet._beside",
        lambda _, box, player, *rest: shown.append(player.figure.id) or box,
    )
    draw(story.match, playing(story.match, len(story.match.events)).frame)
    assert shown == [pictured]


def test_a_knockout_pictures_the_man_who_went_down(monkeypatch):
    match, shown = fought("the-mead-hall", 0), []
    index = next(n for n, event in enumerate(match.events) if event.kind == "knocked-out")
    monkeypatch.setattr(
        "game.scene.panels.sheet._beside",
        lambda _, box, player, *rest: shown.append(player.figure.id) or box,
    )
    draw(match, playing(match, index, 1.2).frame)
    assert shown == [match.events[index].target]


def test_only_the_free_tape_lies_over_the_figures():
    match, camera = duel().match, Camera.fit(Board(), Rect(0, 0, 960, 960))
    seen = []
    for free in (False, True):
        surface, tape = Surface((960, 960)), Tape(((300, 585), (800, 585)), free=free)
        scene = Scene(match.rules, STUDIO)
        scene.draw_board(surface, camera, Frame.of(match.record.start), Marks(tapes=(tape,)))
        seen.append(surface.get_at(camera.to_pixel((505, 590)))[:3] == TAPE)
    assert seen == [False, True]


@pytest.mark.parametrize("blindness", BLINDNESS)
@pytest.mark.parametrize(("look", "ground"), [("grass", (96, 122, 60)), ("snow", (205, 215, 232))])
def test_a_threat_shows_without_its_colour(blindness, look, ground):
    overlay = Overlay(by_a_wall(), ((200, ""),), True)
    surface = Surface((960, 960))
    surface.fill(ground)
    draw_contours(surface, Camera.fit(Board(look=look), surface.get_rect()), overlay, 1)
    light = (((pixels(surface)[:, 480] / 255) ** 2.2) @ np.array(BLINDNESS[blindness]).T).mean(1)
    line, outside = sorted((light[640] + 0.05, light[700] + 0.05))
    assert outside / line > 3


@pytest.mark.parametrize("board", [Board(1800, 1200), Board(600, 1200), Board()])
def test_the_ruler_runs_along_the_edge_of_any_board(board):
    layout, surface = Layout.of((1920, 1080), 1), Surface((1920, 1080))
    camera = Camera.fit(board, layout.view)
    with text.audit() as seen:
        draw_ruler(Canvas(surface, 1, STUDIO), layout.table, camera, layout.prompt)
    near = camera.board_rect.inflate(80, 80)
    assert seen.placed and all(near.contains(each.ink) for each in seen.placed)


@pytest.mark.parametrize("scenario", ["shield-wall", "a-meeting-in-the-snow", "the-mead-hall"])
@pytest.mark.parametrize(("size", "scale"), [*WINDOWS, ((1024, 768), 0.71)])
def test_rosters_cut_no_shipped_name_short(scenario, size, scale):
    match = fought(scenario)
    assert not faults(match, Frame.of(match.record.start), Page("", ""), size, scale, [])


def test_the_sheet_names_a_blow_as_it_is_swung_and_gives_nothing_away():
    match = duel().roll(attack=(6, 5), shield=1).match
    swung, landed = (playing(match, first(match, "swing"), time).frame for time in (0.01, 9))
    before, after = (set(words_in(match, frame)) for frame in (swung, landed))
    assert " strikes at " in before & after or " v " in before & after
    assert "A miss" in after - before


def test_a_parry_of_a_miss_blocks_nothing():
    match = fought("shield-wall")
    index = next(
        n for n, event in enumerate(match.events)
        if event.kind == "parry-opens" and match.events[n - 2].kind == "strike-misses"
    )  # fmt: skip
    playback = playing(match, index + 1)
    assert "A miss" in words_in(match, playback.frame)


def test_a_kept_scene_sharpens_as_its_art_arrives():
    match = duel().match
    frame, panels = Frame.of(match.record.start), Panels(sheet=0)

    def picture(scene):
        return pygame.image.tobytes(
            draw(match, frame, None, panels, (480, 270), 0.25, scene)[0], "RGB"
        )

    with Studio() as studio:
        scene = Scene(match.rules, studio)
        rough = picture(scene)
        settle(studio)
        assert rough != picture(scene) == picture(Scene(match.rules, studio))
